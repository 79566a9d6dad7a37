// What the files of the world's effects share.
#ifndef REEL_WORLD_EFFECTS_H
#define REEL_WORLD_EFFECTS_H

#include <reel/effect.h>
#include <reel/particles.h>
#include <reel/sound.h>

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

static inline world_effects *world_effects_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_EFFECTS];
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

#endif
