// What the files of the world's navigation share.
#ifndef REEL_WORLD_NAVIGATION_H
#define REEL_WORLD_NAVIGATION_H

#include <reel/navigation.h>

#include "ai/agents/agent.h"
#include "world/physics/bodies.h"

enum {
    WORLD_CACHED_MESHES = 4
};

// An entity's part of WORLD_SYSTEM_NAVIGATION.
typedef struct world_traveller {
    bool is_agent, is_passable;
    nav_agent agent;
    // Whom it follows, if anyone.
    reel_entity leader;
    char *doing;
} world_traveller;

// What makes a zone of the mesh.
typedef struct world_zone {
    // None for a place to avoid.
    reel_entity door;
    reel_vec3 center;
} world_zone;

typedef struct world_navigation {
    // NULL until one is built.
    reel_navmesh *mesh;
    // One of each for each zone of the mesh.
    world_zone *zones;
    float *zone_costs;
    uint32_t doors_version;
    uint64_t mask;
    int part_count;
    bool is_shown;
} world_navigation;

typedef struct world_navigation_scratch {
    reel_pathfinder *finder;
    ai_neighbours grid;
    nav_walker *walkers;
    int walker_capacity;
    // The meshes that were used last, newest first.
    reel_navmesh *cached[WORLD_CACHED_MESHES];
    char *cache_folder;
} world_navigation_scratch;

static inline world_navigation *world_navigation_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_NAVIGATION];
}

static inline world_navigation_scratch *world_navigation_scratch_of(const reel_world *world) {
    return world->scratch[WORLD_SYSTEM_NAVIGATION];
}

static inline world_traveller *world_traveller_at(const reel_world *world, int index) {
    const world_entity *entity = &world->state->entities[index];
    return entity->alive ? entity->parts[WORLD_SYSTEM_NAVIGATION] : NULL;
}

// NULL unless the entity is a character.
static inline reel_character *world_controller_at(reel_world *world, int index) {
    const world_body *body = world_body_at(world, index);
    return body && body->character
               ? reel_entity_controller(world, world_entity_handle(world, index))
               : NULL;
}

// navigation.c

// The entity's part, made if need be; or NULL, and the world has failed.
world_traveller *world_traveller_get(reel_world *world, reel_entity entity);
// Brings the doors up to date. If there is no mesh, fails the world and returns false.
bool world_nav_setting(reel_world *world, nav_setting *setting);
void world_nav_drop_mesh(reel_world *world);

// agents.c

void world_agents_step(reel_world *world, float dt);

// sight.c

// Whether nothing but glass and characters is between two points, or between one and an entity
// that is at the other. Either entity may be none.
bool world_line_is_open(reel_world *world, reel_vec3 from, reel_vec3 to, uint64_t mask,
                        reel_entity looker_entity, reel_entity seen);

#endif
