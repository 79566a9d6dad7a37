// What the files of the world's terrain share.
#ifndef REEL_WORLD_TERRAINS_H
#define REEL_WORLD_TERRAINS_H

#include <reel/entity_terrain.h>
#include <reel/terrain.h>

#include "world/physics/bodies.h"

// Indices of assets, or WORLD_NONE. It holds nothing else, so that it can be walked as an array.
typedef struct terrain_assets {
    int landscape, detail_map, megatexture;
    int textures[REEL_MAX_TERRAIN_LAYERS], models[REEL_MAX_SCATTER];
} terrain_assets;

// An entity's part of WORLD_SYSTEM_TERRAIN.
typedef struct world_terrain {
    reel_terrain terrain;
    terrain_assets assets;
    reel_collider_def collider;
} world_terrain;

typedef struct world_terrains {
    // The indices of the entities that are terrain.
    int *owners;
    int count, capacity;
} world_terrains;

static inline world_terrains *world_terrains_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_TERRAIN];
}

// NULL if the entity is not terrain.
static inline world_terrain *world_terrain_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_TERRAIN];
}

// system.c

// What a camera frames: all of each terrain that has a size, and a few hills of an endless one.
reel_bounds world_terrains_bounds(reel_world *world);
bool world_has_endless_terrain(const reel_world *world);

// setup.c

// Gives a terrain the landscape of a def and all that it names, or fails the world and leaves it as
// it was.
bool world_terrain_configure(reel_world *world, int index, const reel_terrain_def *def);
void world_terrain_release(reel_world *world, const terrain_assets *assets);
// Makes its body anew, which wakes what rests on it.
void world_terrain_make_body(reel_world *world, int index);
// The same after a change, unless the game has taken its body away.
void world_terrain_changed(reel_world *world, int index);

#endif
