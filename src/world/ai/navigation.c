// The navigation system: its parts, its doors and its hooks.
#include "world/ai/navigation.h"

#include <stdlib.h>

world_traveller *world_traveller_get(reel_world *world, reel_entity entity) {
    world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_NAVIGATION]) {
        found->parts[WORLD_SYSTEM_NAVIGATION] = world_alloc(world, sizeof(world_traveller));
        world_navigation_of(world)->part_count += found->parts[WORLD_SYSTEM_NAVIGATION] != NULL;
    }
    return found ? found->parts[WORLD_SYSTEM_NAVIGATION] : NULL;
}

static const world_traveller *peek(reel_world *world, reel_entity entity) {
    static const world_traveller plain;
    const world_entity *found = world_entity_get(world, entity);
    const world_traveller *part = found ? found->parts[WORLD_SYSTEM_NAVIGATION] : NULL;
    return part ? part : &plain;
}

bool reel_entity_is_agent(reel_world *world, reel_entity entity) {
    return peek(world, entity)->is_agent;
}

bool reel_entity_passable(reel_world *world, reel_entity entity) {
    return peek(world, entity)->is_passable;
}

void reel_entity_set_passable(reel_world *world, reel_entity entity, bool passable) {
    world_traveller *part = world_traveller_get(world, entity);
    if (part)
        part->is_passable = passable;
}

const char *reel_entity_doing(reel_world *world, reel_entity entity) {
    const char *doing = peek(world, entity)->doing;
    return doing ? doing : "";
}

void reel_entity_set_doing(reel_world *world, reel_entity entity, const char *doing) {
    world_traveller *part = world_traveller_get(world, entity);
    if (part)
        world_set_text(world, &part->doing, doing);
}

static bool is_shut(reel_world *world, const world_zone *zone) {
    if (!reel_entity_exists(world, zone->door) || reel_entity_passable(world, zone->door))
        return false;
    const world_body *body = world_body_at(world, world_entity_index(zone->door));
    if (!body || body->is_suspended)
        return false;
    const reel_physics *physics = reel_world_physics(world);
    reel_bounds box = reel_body_bounds(physics, body->handle);
    reel_vec3 nearest = reel_vec3_min(reel_vec3_max(zone->center, box.min), box.max);
    return reel_vec3_distance(nearest, zone->center) < 0.01f &&
           (reel_body_get_filter(physics, body->handle).layers & world_navigation_of(world)->mask);
}

bool world_nav_setting(reel_world *world, nav_setting *setting) {
    world_navigation *navigation = world_navigation_of(world);
    if (!navigation->mesh)
        return reel_world_fail(world, "there is no navigation mesh; call reel.nav.build first");
    for (int i = 0; i < navigation->mesh->zone_count; i++) {
        if (!navigation->zones[i].door.id)
            continue;
        float cost = is_shut(world, &navigation->zones[i]) ? 0 : 1;
        navigation->doors_version += cost != navigation->zone_costs[i];
        navigation->zone_costs[i] = cost;
    }
    *setting = (nav_setting){.map = {navigation->mesh, navigation->zone_costs},
                             .finder = world_navigation_scratch_of(world)->finder,
                             .arena = world->arena,
                             .doors_version = navigation->doors_version,
                             .gravity = -reel_gravity(world).y};
    return true;
}

void world_nav_drop_mesh(reel_world *world) {
    world_navigation *navigation = world_navigation_of(world);
    if (!navigation->mesh)
        return;
    size_t zones = (size_t)navigation->mesh->zone_count + 1;
    reel_arena_free(world->arena, navigation->zones, zones * sizeof(world_zone));
    reel_arena_free(world->arena, navigation->zone_costs, zones * sizeof(float));
    reel_arena_free(world->arena, navigation->mesh, reel_navmesh_size(navigation->mesh));
    navigation->mesh = NULL;
    for (int index = 0; index < world->state->entity_slots; index++)
        if (world_traveller_at(world, index))
            nav_agent_lose_place(&world_traveller_at(world, index)->agent);
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_NAVIGATION] = world_alloc(world, sizeof(world_navigation));
    world_navigation_scratch *scratch = calloc(1, sizeof *scratch);
    world->scratch[WORLD_SYSTEM_NAVIGATION] = scratch;
    if (scratch)
        scratch->finder = reel_pathfinder_create();
    if (!scratch || !scratch->finder)
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    world_navigation_scratch *scratch = world_navigation_scratch_of(world);
    if (!scratch)
        return;
    reel_pathfinder_destroy(scratch->finder);
    ai_neighbours_free(&scratch->grid);
    for (int i = 0; i < WORLD_CACHED_MESHES; i++)
        reel_navmesh_destroy(scratch->cached[i]);
    free(scratch->walkers);
    free(scratch->cache_folder);
    free(scratch);
}

static void moved(reel_world *world, int index, bool is_teleport) {
    if (is_teleport)
        nav_agent_lose_place(&world_traveller_at(world, index)->agent);
}

static void removed(reel_world *world, int index) {
    world_traveller *part = world->state->entities[index].parts[WORLD_SYSTEM_NAVIGATION];
    nav_agent_free(&part->agent, world->arena);
    world_set_text(world, &part->doing, NULL);
    reel_arena_free(world->arena, part, sizeof *part);
    world->state->entities[index].parts[WORLD_SYSTEM_NAVIGATION] = NULL;
    world_navigation_of(world)->part_count--;
}

static void level_ended(reel_world *world) {
    for (int index = 0; index < world->state->entity_slots; index++)
        if (world_traveller_at(world, index) && world_traveller_at(world, index)->is_agent)
            reel_entity_halt(world, world_entity_handle(world, index));
    world_nav_drop_mesh(world);
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_navigation *navigation = world_navigation_of(world);
    if (navigation->mesh)
        running = reel_hash_bytes(running + navigation->mesh->checksum, navigation->zone_costs,
                                  (size_t)navigation->mesh->zone_count * sizeof(float));
    for (int index = 0; navigation->part_count > 0 && index < world->state->entity_slots; index++) {
        const world_traveller *part = world_traveller_at(world, index);
        if (!part)
            continue;
        running = reel_hash_number(running + part->is_passable, part->leader.id);
        running = reel_hash_text(running, part->doing);
        if (part->is_agent)
            running = nav_agent_hash(&part->agent, running);
    }
    return running;
}

const world_system world_navigation_system = {
    .name = "navigation",
    .create = create,
    .destroy = destroy,
    .step = world_agents_step,
    .moved = moved,
    .removed = removed,
    .level_ended = level_ended,
    .hash = hash,
};
