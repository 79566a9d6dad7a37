// Entities that are agents: their calls, and the step that drives their characters.
#include "reel_fields.h"
#include "world/ai/navigation.h"
#include "world/character/third_person.h"

// Agents walk through loose things that weigh less than this, in kilograms.
#define LIGHTEST_OBSTACLE 5.0f

// If the entity is no agent, fails the world and returns NULL.
static world_traveller *agent_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    world_traveller *part = found ? found->parts[WORLD_SYSTEM_NAVIGATION] : NULL;
    if (found && !(part && part->is_agent))
        reel_world_fail(world, "the entity is not an agent; call add_agent on it first");
    return part && part->is_agent ? part : NULL;
}

static reel_vec3 feet_of(reel_world *world, reel_entity entity) {
    int index = world_entity_index(entity);
    const reel_character *character = world_controller_at(world, index);
    return character && !world_body_at(world, index)->is_suspended
               ? character->position
               : world_entity_transform(world, index).position;
}

void reel_entity_add_agent(reel_world *world, reel_entity entity, const reel_agent_def *def) {
    reel_agent_def resolved;
    if (!world_entity_get(world, entity) ||
        !world_resolve(world, &reel_agent_def_fields, def, &resolved, sizeof resolved))
        return;
    if (!world_controller_at(world, world_entity_index(entity)))
        reel_entity_add_character(world, entity, NULL);
    world_traveller *part = world->has_failed ? NULL : world_traveller_get(world, entity);
    if (!part)
        return;
    if (!part->is_agent)
        nav_agent_lose_place(&part->agent);
    // Its ways change, as they do when a door opens.
    part->agent.doors_version -= resolved.no_jumps != part->agent.def.no_jumps;
    part->agent.def = resolved;
    part->is_agent = true;
}

void reel_entity_remove_agent(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    world_traveller *part = found ? found->parts[WORLD_SYSTEM_NAVIGATION] : NULL;
    if (!part)
        return;
    nav_agent_free(&part->agent, world->arena);
    part->agent = (nav_agent){0};
    part->leader = (reel_entity){0};
    part->is_agent = false;
}

static bool send(reel_world *world, reel_entity entity, reel_vec3 goal, reel_entity leader,
                 const reel_trip_def *def) {
    world_traveller *part = agent_get(world, entity);
    reel_trip_def trip;
    nav_setting setting;
    if (!part || !world_check_finite(world, "goal", &goal, sizeof goal) ||
        !world_resolve(world, &reel_trip_def_fields, def, &trip, sizeof trip) ||
        !world_nav_setting(world, &setting))
        return false;
    if (reel_vec3_length(goal) > 2 * REEL_PHYSICS_RANGE)
        return reel_world_fail(world, "goal: it is too far from the origin");
    part->leader = leader;
    nav_agent_aim(&part->agent, &setting, feet_of(world, entity), goal, trip);
    return setting.is_out_of_memory ? reel_world_fail_full(world) : part->agent.is_whole;
}

bool reel_entity_go_to(reel_world *world, reel_entity entity, reel_vec3 goal,
                       const reel_trip_def *def) {
    return send(world, entity, goal, (reel_entity){0}, def);
}

void reel_entity_follow(reel_world *world, reel_entity entity, reel_entity other,
                        const reel_trip_def *def) {
    if (world_entity_get(world, other))
        send(world, entity, feet_of(world, other), other, def);
}

void reel_entity_halt(reel_world *world, reel_entity entity) {
    world_traveller *part = agent_get(world, entity);
    if (!part)
        return;
    part->leader = (reel_entity){0};
    nav_agent_halt(&part->agent);
}

bool reel_entity_strafe(reel_world *world, reel_entity entity, reel_vec3 velocity) {
    world_traveller *part = agent_get(world, entity);
    nav_setting setting;
    if (!part || !world_check_finite(world, "velocity", &velocity, sizeof velocity) ||
        !world_nav_setting(world, &setting))
        return false;
    part->agent.strafe = nav_limit(nav_level(velocity), 1000);
    nav_place place = nav_locate(&setting.map, feet_of(world, entity), part->agent.place.polygon);
    reel_vec3 way = reel_vec3_normalize(part->agent.strafe);
    reel_vec3 ahead = reel_vec3_add_scaled(place.position, way, setting.map.mesh->radius);
    return place.polygon != NAV_NONE && nav_walk(&setting.map, place, ahead).fraction == 1;
}

reel_trip reel_entity_trip(reel_world *world, reel_entity entity) {
    const world_traveller *part = agent_get(world, entity);
    if (!part)
        return (reel_trip){0};
    const nav_agent *agent = &part->agent;
    reel_vec3 feet = feet_of(world, entity);
    return (reel_trip){
        .state = agent->state,
        .goal = agent->has_goal ? agent->goal : feet,
        .corner = agent->is_leaping         ? agent->leap.to
                  : agent->corner_count > 0 ? agent->corners[agent->next].place.position
                                            : feet,
        .distance = nav_agent_distance(agent, feet),
        .stuck_time = agent->stuck_time,
        .velocity = agent->input.walk,
        .jump = agent->input.jump,
    };
}

int reel_entity_path(reel_world *world, reel_entity entity, reel_path_corner *corners,
                     int capacity) {
    const world_traveller *part = agent_get(world, entity);
    if (!part || part->agent.state == REEL_TRIP_STATE_ARRIVED)
        return 0;
    const nav_agent *agent = &part->agent;
    int count = agent->corner_count - agent->next;
    for (int i = 0; i < count && i < capacity; i++) {
        const nav_corner *corner = &agent->corners[agent->next + i];
        corners[i] = (reel_path_corner){corner->place.position, corner->move};
    }
    return count;
}

static bool describe_prop(reel_world *world, const world_body *body, nav_walker *walker) {
    const reel_physics *physics = reel_world_physics(world);
    reel_body_state state = reel_body_get_state(physics, body->handle);
    if (state.mass < LIGHTEST_OBSTACLE ||
        !(reel_body_get_filter(physics, body->handle).layers & world_navigation_of(world)->mask))
        return false;
    reel_bounds box = reel_body_bounds(physics, body->handle);
    reel_vec3 size = reel_vec3_sub(box.max, box.min);
    *walker = (nav_walker){.position = {box.min.x + size.x / 2, box.min.y, box.min.z + size.z / 2},
                           .velocity = state.velocity,
                           .radius = 0.28f * (size.x + size.z),
                           .height = size.y};
    return true;
}

static bool describe(reel_world *world, int index, nav_walker *walker) {
    const world_body *body = world_body_at(world, index);
    world_traveller *part = world_traveller_at(world, index);
    if (body->type != REEL_BODY_TYPE_DYNAMIC || body->is_suspended) {
        if (part && part->is_agent)
            nav_agent_lose_place(&part->agent);
        return false;
    }
    const reel_character *character = world_controller_at(world, index);
    if (!character)
        return describe_prop(world, body, walker);
    *walker = (nav_walker){.position = character->position,
                           .velocity = character->velocity,
                           .radius = character->def.radius,
                           .height = character->def.height,
                           .agent = part && part->is_agent ? &part->agent : NULL,
                           .character = character,
                           .rank = NAV_URGENT - 1 - index};
    return walker->agent || (character->def.layers & world_navigation_of(world)->mask);
}

static void keep_up_with_leader(reel_world *world, int index, nav_setting *setting) {
    world_traveller *part = world_traveller_at(world, index);
    reel_entity entity = world_entity_handle(world, index);
    if (!part->leader.id)
        return;
    if (reel_entity_exists(world, part->leader))
        nav_agent_aim(&part->agent, setting, feet_of(world, entity), feet_of(world, part->leader),
                      part->agent.trip);
    else
        reel_entity_halt(world, entity);
}

static void drive(reel_world *world, const nav_walker *walker, float dt) {
    reel_entity entity = {
        reel_body_get_state(reel_world_physics(world), walker->character->self).user};
    const player_rig *rig =
        world->state->entities[world_entity_index(entity)].parts[WORLD_SYSTEM_THIRD_PERSON];
    reel_vec3 walk = walker->input.walk;
    if (rig) {
        reel_vec3 move = reel_vec3_scale(walk, 1 / reel_max(rig->mover.def.run_speed, 0.01f));
        reel_entity_steer(world, entity,
                          &(reel_steer_def){move, .run = true, .jump = walker->input.jump});
        return;
    }
    reel_entity_walk(world, entity, walk);
    if (walker->input.jump)
        reel_entity_jump(world, entity);
    float turn = walker->agent->def.turn_speed * dt;
    if (turn > 0 && reel_vec3_length(walk) > 0.2f * walker->agent->def.speed)
        reel_entity_face(world, entity, walk, turn);
}

void world_agents_step(reel_world *world, float dt) {
    world_navigation_scratch *scratch = world_navigation_scratch_of(world);
    const world_bodies *bodies = world_bodies_of(world);
    nav_setting setting;
    if (!world_navigation_of(world)->mesh || !world_nav_setting(world, &setting) ||
        world_navigation_of(world)->part_count == 0)
        return;
    if (!REEL_RESERVE(NULL, scratch->walkers, scratch->walker_capacity, bodies->owner_count)) {
        reel_world_fail(world, "out of memory");
        return;
    }
    int count = 0;
    for (int i = 0; i < bodies->owner_count; i++)
        if (describe(world, bodies->owners[i], &scratch->walkers[count]) &&
            scratch->walkers[count++].agent)
            keep_up_with_leader(world, bodies->owners[i], &setting);
    nav_crowd_step(scratch->walkers, count, &setting, &scratch->grid, dt);
    if (setting.is_out_of_memory)
        reel_world_fail_full(world);
    for (int i = 0; i < count && !world->has_failed; i++) {
        const nav_walker *walker = &scratch->walkers[i];
        if (walker->agent)
            walker->agent->input = walker->input;
        if (walker->agent && walker->is_driven && !walker->agent->def.manual)
            drive(world, walker, dt);
    }
}
