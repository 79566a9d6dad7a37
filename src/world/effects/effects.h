// What the files of the world's effects and water share.
#ifndef REEL_WORLD_EFFECTS_H
#define REEL_WORLD_EFFECTS_H

#include <reel/effect.h>
#include <reel/particles.h>
#include <reel/sound.h>
#include <reel/water.h>

#include "world/world_private.h"

typedef struct world_effect {
    uint64_t id;
    int asset;
    // What pictures get, but for where its arrays start.
    reel_picture_effect shown;
    // Where it is: in the space of its entity, if it has one.
    reel_entity entity;
    reel_vec3 position, direction;
    reel_effect_pose *poses;
    int pose_capacity;
    reel_colliding_particle *colliding;
    int colliding_capacity;
    // When its pose was last looked at, and up to when its particles have collided.
    double watched, traced;
    reel_voice *voices;
    int voice_count, voice_capacity;
} world_effect;

typedef struct world_decal {
    // But for its `effect`, which `asset` gives.
    reel_picture_decal shown;
    int asset;
    reel_asset_id model;
} world_decal;

// Both lists are oldest first.
typedef struct world_effects {
    world_effect *effects;
    int effect_count, effect_capacity;
    world_decal *decals;
    int decal_count, decal_capacity, decal_limit;
    int colliding_count;
    uint64_t last_id;
} world_effects;

// An entity's part of WORLD_SYSTEM_WATER.
typedef struct world_water {
    // But for `splash`, which is an asset or WORLD_NONE.
    reel_water_def def;
    int splash;
    reel_picture_ripple *ripples;
    int ripple_count, ripple_capacity;
} world_water;

typedef struct world_waters {
    // The indices of the entities that are water.
    int *owners;
    int count, capacity;
} world_waters;

static inline world_effects *world_effects_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_EFFECTS];
}

static inline world_waters *world_waters_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_WATER];
}

static inline world_water *world_water_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_WATER];
}

static inline const reel_effect_data *world_effect_data(const reel_world *world, int asset) {
    return reel_assets_find(world->assets, world->state->assets[asset].id, REEL_ASSET_KIND_EFFECT);
}

// playing.c

// `entity` may be none, and `def` has its defaults filled in.
reel_effect world_effect_start(reel_world *world, int asset, reel_entity entity, reel_vec3 position,
                               const reel_effect_play_def *def);
// Where it is in the world now.
reel_effect_pose world_effect_locate(reel_world *world, const world_effect *effect);
void world_effect_stop(reel_world *world, world_effect *effect);
// Frees what it holds; the caller takes it off the list.
void world_effect_free(reel_world *world, world_effect *effect);

// collisions.c

void world_effect_collide(reel_world *world, world_effect *effect);
void world_effect_drop_colliding(reel_world *world, world_effect *effect);

// decals.c

void world_decals_leave(reel_world *world, const world_effect *effect, reel_entity only);
// Takes away those that have ended, and the oldest past the limit.
void world_decals_sweep(reel_world *world, int limit);

// picture.c

void world_effects_picture(reel_world *world, reel_picture *picture);

// water.c

// What a picture shows of a water, but for its ripples.
reel_picture_water world_water_describe(reel_world *world, int index);

// splashes.c

// Dents the waters near a point. `ripple` has its defaults filled in.
void world_waters_ripple(reel_world *world, reel_vec3 point, reel_ripple_def ripple);
// Lets the bodies that cross a surface splash, and those that move along it leave wakes.
void world_waters_stir(reel_world *world, float dt);

#endif
