// Moves the entities of members, and flies those of free flocks.
#include <reel/body.h>
#include <reel/physics_query.h>

#include "reel_fields.h"
#include "world/flocks/flocks.h"

// How quickly a member turns to where it should face, in 1/s.
#define TURN_RATE 10.0f
// It banks as if gravity were this strong.
#define BANKING 14.0f
// How many seconds ahead it looks for walls, and for how many it strays the same way.
#define LOOK_AHEAD 0.8f
#define STRAY_TIME 0.5

static reel_vec3 front_of(reel_world *world, const world_flock *flock, const world_member *member,
                          world_track next) {
    const world_dive *dive = world_flocking_at(world, member->entity)->dive;
    if (flock->facing == REEL_MEMBER_FACING_FLIGHT || !flock->is_ring)
        return next.velocity;
    if (dive)
        return dive->way;
    if (member->state == REEL_MEMBER_STATE_FLOCKING &&
        reel_entity_exists(world, flock->course.target))
        return reel_vec3_sub(reel_entity_world_position(world, flock->course.target),
                             next.position);
    return next.velocity;
}

void world_member_move(reel_world *world, const world_flock *flock, world_member *member,
                       world_track next, float dt) {
    reel_quat rotation = world_entity_transform(world, member->entity).rotation;
    reel_vec3 front = front_of(world, flock, member, next);
    if (flock->facing != REEL_MEMBER_FACING_NONE && reel_vec3_length(front) > 1e-3f) {
        reel_vec3 lean = reel_vec3_scale(reel_vec3_sub(next.velocity, member->velocity), 1 / dt);
        reel_quat wanted = reel_quat_facing(front, reel_v3(lean.x, BANKING, lean.z));
        float kept = 1 / (TURN_RATE * dt) * (reel_quat_dot(rotation, wanted) < 0 ? -1.0f : 1.0f);
        rotation = reel_quat_normalize(
            (reel_quat){wanted.x + kept * rotation.x, wanted.y + kept * rotation.y,
                        wanted.z + kept * rotation.z, wanted.w + kept * rotation.w});
    }
    member->velocity = next.velocity;
    if (!world_check_finite(world, "a member's position", &next, sizeof next))
        return;
    world_entity_place(world, member->entity, next.position, rotation);
    world_entity_moved(world, member->entity, false);
}

static int list_fears(reel_world *world, const world_flock *flock, world_flock_scratch *scratch) {
    int count = 0;
    for (int index = 0; flock->fears && index < world->state->entity_slots; index++) {
        const world_entity *entity = &world->state->entities[index];
        if (!entity->alive || !entity->tags ||
            !reel_entity_has_tag(world, world_entity_handle(world, index), flock->fears))
            continue;
        if (!REEL_RESERVE(NULL, scratch->obstacles, scratch->obstacle_capacity, count + 1))
            return reel_world_fail(world, "out of memory");
        scratch->obstacles[count++] =
            (reel_boid_obstacle){world_entity_transform(world, index).position, flock->fear_radius};
    }
    return count;
}

// Finds the wall ahead, and passes over other members.
static bool find_wall(reel_world *world, const world_flock *flock, reel_vec3 from, reel_vec3 motion,
                      reel_physics_hit *hit) {
    reel_query_filter filter = {.mask = flock->mask, .ignore_dynamic = true};
    reel_vec3 end = reel_vec3_add(from, motion), start = from;
    for (int passed = 0; passed < 8; passed++) {
        if (!reel_physics_ray(reel_world_physics(world), from, reel_vec3_sub(end, from), &filter,
                              hit))
            return false;
        hit->distance = reel_vec3_distance(start, hit->point);
        reel_entity met = {hit->user};
        if (!reel_entity_exists(world, met) || !reel_entity_membership(world, met).flock.id)
            return true;
        from = reel_vec3_add_scaled(hit->point, reel_vec3_normalize(motion), 1e-3f);
        filter.ignore = hit->body;
    }
    return false;
}

// Steers away from a wall in the next step, and slides along one that this step would cross.
static void mind_walls(reel_world *world, const world_flock *flock, const reel_boids_def *def,
                       reel_vec3 from, reel_boid *boid, float dt) {
    float speed = reel_vec3_length(boid->velocity), clearance = def->spacing / 4;
    float reach = speed * reel_max(LOOK_AHEAD, dt) + clearance;
    reel_physics_hit wall;
    boid->push = reel_v3(0, 0, 0);
    if (!find_wall(world, flock, from, reel_vec3_scale(reel_vec3_normalize(boid->velocity), reach),
                   &wall))
        return;
    reel_vec3 along = reel_vec3_add_scaled(boid->velocity, wall.normal,
                                           -reel_vec3_dot(boid->velocity, wall.normal));
    // Around a wall rather than up or down it, since most are taller than they are wide.
    reel_vec3 around = reel_vec3_normalize(reel_v3(along.x, along.y / 10, along.z));
    boid->push = reel_vec3_scale(reel_vec3_add(wall.normal, around),
                                 2 * def->agility * (1 - wall.distance / reach));
    if (wall.distance < speed * dt + clearance) {
        boid->position = from;
        boid->velocity = reel_vec3_add_scaled(along, wall.normal, 0.1f * speed);
    }
}

void world_boids_step(reel_world *world, world_flock *flock, float dt) {
    world_flock_scratch *scratch = world->scratch[WORLD_SYSTEM_FLOCKS];
    reel_boids_def def;
    if (!world_resolve(world, &reel_boids_def_fields, &flock->boids, &def, sizeof def))
        return;
    reel_error error = {"out of memory"};
    bool is_good = REEL_RESERVE(NULL, scratch->boids, scratch->boid_capacity, flock->member_count);
    int count = 0;
    for (int i = 0; is_good && i < flock->member_count; i++) {
        const world_member *member = &flock->members[i];
        if (member->state != REEL_MEMBER_STATE_DIVING)
            scratch->boids[count++] =
                (reel_boid){world_entity_transform(world, member->entity).position,
                            member->velocity, member->push};
    }
    // They make their own way along a path, but a target carries them.
    reel_boids_scene scene = {.has_goal = true,
                              .goal = flock->leader.position,
                              .goal_velocity = flock->base.velocity,
                              .seed = (uint64_t)(world->state->time / STRAY_TIME)};
    if (!flock->course.target.id)
        scene.goal_velocity = reel_v3(0, 0, 0);
    scene.obstacle_count = list_fears(world, flock, scratch);
    scene.obstacles = scratch->obstacles;
    if (!is_good || !reel_flocker_step(scratch->flocker, &flock->boids, &scene, scratch->boids,
                                       count, dt, world->def.jobs, &error)) {
        reel_world_fail(world, "flock: %s", error.message);
        return;
    }
    float home =
        def.sight + reel_max(def.spread, 2 * def.spacing * (float)reel_pow(count, 1 / 3.0));
    reel_boid *boid = scratch->boids;
    for (int i = 0; i < flock->member_count; i++) {
        world_member *member = &flock->members[i];
        if (member->state == REEL_MEMBER_STATE_DIVING)
            continue;
        mind_walls(world, flock, &def, world_entity_transform(world, member->entity).position, boid,
                   dt);
        member->push = boid->push;
        if (reel_vec3_distance(boid->position, scene.goal) < home)
            member->state = REEL_MEMBER_STATE_FLOCKING;
        world_member_move(world, flock, member, (world_track){boid->position, boid->velocity}, dt);
        boid++;
    }
}
