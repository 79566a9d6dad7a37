// Starting, steering and stopping effects.
#include "world/effects/effects.h"

#include <string.h>

#include "reel_fields.h"
#include "world/water/waters.h"

enum {
    MOST_DECALS = 8192,
    MOST_VOICES_OF_A_SOUND = 12
};

#define SOUND_FADE 0.1f

reel_effect_pose world_effect_locate(reel_world *world, const world_effect *effect) {
    reel_effect_pose pose = {.time = world->state->time,
                             .position = effect->position,
                             .rotation = reel_quat_between(reel_v3(0, 1, 0), effect->direction)};
    if (effect->entity.id) {
        reel_transform place = world_entity_transform(world, world_entity_index(effect->entity));
        pose.position = reel_transform_point(&place, pose.position);
        pose.rotation = reel_quat_normalize(reel_quat_mul(place.rotation, pose.rotation));
    }
    return pose;
}

static void start_sounds(reel_world *world, world_effect *effect, float head_start) {
    const reel_effect_def *parts = &world_effect_data(world, effect->asset)->def;
    if (!WORLD_RESERVE(world, effect->voices, effect->voice_capacity, parts->sound_count))
        return;
    for (int i = 0; i < parts->sound_count; i++) {
        const reel_effect_sound_def *sound = &parts->sound[i];
        if (head_start > sound->delay && !sound->loop)
            continue;
        reel_voice_def def = {.volume = sound->volume > 0 ? sound->volume : REEL_ZERO,
                              .pitch = sound->pitch,
                              .vary = sound->vary,
                              .delay = reel_max(sound->delay - head_start, 0),
                              .radius =
                                  reel_clamp(sound->radius * effect->shown.scale, 0.01f, 1e6f),
                              .limit = sound->loop ? 0 : MOST_VOICES_OF_A_SOUND,
                              .loop = sound->loop};
        reel_voice voice = effect->entity.id
                               ? reel_entity_play_sound(world, effect->entity, sound->name, &def)
                               : reel_sound_play_at(world, sound->name, effect->position, &def);
        if (sound->loop)
            effect->voices[effect->voice_count++] = voice;
    }
}

static void start_ripples(reel_world *world, const world_effect *effect) {
    const reel_effect_def *parts = &world_effect_data(world, effect->asset)->def;
    for (int i = 0; i < parts->ripple_count; i++) {
        reel_ripple_def ripple = {parts->ripple[i].depth * effect->shown.scale,
                                  parts->ripple[i].radius * effect->shown.scale};
        world_waters_ripple(world, effect->poses[0].position, ripple);
    }
}

static void remove_at(reel_world *world, int index) {
    world_effects *all = world_effects_of(world);
    world_effect_free(world, &all->effects[index]);
    all->effect_count--;
    memmove(all->effects + index, all->effects + index + 1,
            (size_t)(all->effect_count - index) * sizeof *all->effects);
}

static void make_room(reel_world *world) {
    const world_effects *all = world_effects_of(world);
    if (all->effect_count < REEL_MAX_EFFECTS)
        return;
    for (int i = 0; i < all->effect_count; i++) {
        const world_effect *effect = &all->effects[i];
        if (isfinite(effect->shown.stop) || !world_effect_data(world, effect->asset)->is_endless) {
            remove_at(world, i);
            return;
        }
    }
    remove_at(world, 0);
}

// A direction of zero is upwards.
static reel_vec3 unit_direction(reel_vec3 direction) {
    reel_vec3 unit = reel_vec3_normalize(direction);
    return reel_vec3_length(unit) > 0.5f ? unit : reel_v3(0, 1, 0);
}

reel_effect world_effect_start(reel_world *world, int asset, reel_entity entity, reel_vec3 position,
                               const reel_effect_play_def *def) {
    world_effects *all = world_effects_of(world);
    double now = world->state->time, start = now - def->head_start;
    world_effect effect = {
        .id = ++all->last_id,
        .asset = asset,
        .shown = {.effect = world->state->assets[asset].id,
                  .start = start,
                  .stop = def->duration > 0 ? start + def->duration : INFINITY,
                  .tint = reel_color_to_linear(def->color),
                  .scale = def->scale,
                  .seed = (uint32_t)reel_hash_number(world->def.seed, all->last_id),
                  .pose_count = 1},
        .entity = entity,
        .position = reel_vec3_add(position, def->offset),
        .direction = unit_direction(def->direction),
        .watched = now,
        .traced = -INFINITY};
    if (!WORLD_RESERVE(world, all->effects, all->effect_capacity, all->effect_count + 1) ||
        !WORLD_RESERVE(world, effect.poses, effect.pose_capacity, 1))
        return (reel_effect){0};
    world_asset_hold(world, asset);
    make_room(world);
    effect.poses[0] = world_effect_locate(world, &effect);
    if (!def->silent)
        start_sounds(world, &effect, def->head_start);
    start_ripples(world, &effect);
    world_decals_leave(world, &effect, def->mark);
    all->effects[all->effect_count++] = effect;
    return (reel_effect){effect.id};
}

static reel_effect play(reel_world *world, const char *name, reel_entity entity, reel_vec3 position,
                        const reel_effect_play_def *def) {
    reel_effect_play_def how;
    if (!name || !name[0])
        reel_world_fail(world, "an effect needs a name");
    else if (world_check_finite(world, "position", &position, sizeof position) &&
             world_resolve(world, &reel_effect_play_def_fields, def, &how, sizeof how)) {
        int asset = world_asset_load(world, REEL_ASSET_KIND_EFFECT, name);
        if (asset != WORLD_NONE)
            return world_effect_start(world, asset, entity, position, &how);
    }
    return (reel_effect){0};
}

reel_effect reel_effect_play(reel_world *world, const char *name, reel_vec3 position,
                             const reel_effect_play_def *def) {
    return play(world, name, (reel_entity){0}, position, def);
}

reel_effect reel_entity_play_effect(reel_world *world, reel_entity entity, const char *name,
                                    const reel_effect_play_def *def) {
    if (!world_entity_get(world, entity))
        return (reel_effect){0};
    return play(world, name, entity, (reel_vec3){0}, def);
}

void reel_effect_define(reel_world *world, const char *name, const reel_effect_def *def) {
    if (!name || !name[0]) {
        reel_world_fail(world, "an effect needs a name");
        return;
    }
    reel_error error;
    reel_effect_data *effect = reel_effect_data_create(reel_world_source(world), def, &error);
    if (effect)
        world_asset_define(world, REEL_ASSET_KIND_EFFECT, name,
                           reel_hash_text(effect->hash, "effect"), effect);
    else
        reel_world_fail(world, "%s: %s", name, error.message);
}

static world_effect *find(const reel_world *world, reel_effect effect) {
    const world_effects *all = world_effects_of(world);
    int low = 0, high = all->effect_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (all->effects[middle].id < effect.id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < all->effect_count && all->effects[low].id == effect.id ? &all->effects[low] : NULL;
}

void world_effect_stop(reel_world *world, world_effect *effect) {
    effect->shown.stop = fmin(effect->shown.stop, world->state->time);
    for (int i = 0; i < effect->voice_count; i++)
        reel_voice_stop(world, effect->voices[i], SOUND_FADE);
    effect->voice_count = 0;
}

void world_effect_free(reel_world *world, world_effect *effect) {
    world_effect_stop(world, effect);
    world_effect_drop_colliding(world, effect);
    reel_arena_free(world->arena, effect->poses,
                    (size_t)effect->pose_capacity * sizeof *effect->poses);
    reel_arena_free(world->arena, effect->voices,
                    (size_t)effect->voice_capacity * sizeof *effect->voices);
    world_asset_release(world, effect->asset);
}

bool reel_effect_is_playing(reel_world *world, reel_effect effect) {
    return find(world, effect) != NULL;
}

void reel_effect_stop(reel_world *world, reel_effect effect) {
    world_effect *found = find(world, effect);
    if (found)
        world_effect_stop(world, found);
}

void reel_effect_remove(reel_world *world, reel_effect effect) {
    const world_effect *found = find(world, effect);
    if (found)
        remove_at(world, (int)(found - world_effects_of(world)->effects));
}

reel_vec3 reel_effect_position(reel_world *world, reel_effect effect) {
    const world_effect *found = find(world, effect);
    return found ? found->position : (reel_vec3){0};
}

void reel_effect_set_position(reel_world *world, reel_effect effect, reel_vec3 position) {
    world_effect *found = find(world, effect);
    if (!world_check_finite(world, "position", &position, sizeof position) || !found)
        return;
    found->position = position;
    for (int i = 0; !found->entity.id && i < found->voice_count; i++)
        reel_voice_set_position(world, found->voices[i], position);
}

reel_vec3 reel_effect_direction(reel_world *world, reel_effect effect) {
    const world_effect *found = find(world, effect);
    return found ? found->direction : (reel_vec3){0};
}

void reel_effect_set_direction(reel_world *world, reel_effect effect, reel_vec3 direction) {
    world_effect *found = find(world, effect);
    if (world_check_finite(world, "direction", &direction, sizeof direction) && found)
        found->direction = unit_direction(direction);
}

int reel_effect_count(reel_world *world) {
    return world_effects_of(world)->effect_count;
}

void reel_effect_set_decal_limit(reel_world *world, int decals) {
    if (decals < 0 || decals > MOST_DECALS) {
        reel_world_fail(world, "decals must be from 0 to %d, not %d", MOST_DECALS, decals);
        return;
    }
    world_effects_of(world)->decal_limit = decals;
    world_decals_sweep(world, decals);
}

void reel_effect_clear(reel_world *world) {
    for (int i = reel_effect_count(world) - 1; i >= 0; i--)
        remove_at(world, i);
    world_decals_sweep(world, 0);
}
