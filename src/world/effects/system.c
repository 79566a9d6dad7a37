// The part that effects play in a tick: their poses are noted, and what has ended is dropped.
#include "world/effects/effects.h"

#include <string.h>

enum {
    USUAL_DECAL_LIMIT = 256
};

static void create(reel_world *world) {
    world_effects *all = world_alloc(world, sizeof *all);
    world->state->systems[WORLD_SYSTEM_EFFECTS] = all;
    if (all)
        all->decal_limit = USUAL_DECAL_LIMIT;
}

static bool is_same_place(const reel_effect_pose *a, const reel_effect_pose *b) {
    return reel_vec3_distance(a->position, b->position) == 0 && a->rotation.x == b->rotation.x &&
           a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w;
}

static void note_pose(reel_world *world, world_effect *effect) {
    int *count = &effect->shown.pose_count;
    reel_effect_pose pose = world_effect_locate(world, effect), last = effect->poses[*count - 1];
    double watched = effect->watched;
    effect->watched = pose.time;
    if (is_same_place(&pose, &last) || !reel_vec3_is_finite(pose.position) ||
        !WORLD_RESERVE(world, effect->poses, effect->pose_capacity, *count + 2))
        return;
    pose.distance = last.distance;
    if (pose.time == last.time) {
        effect->poses[*count - 1] = pose;
        return;
    }
    bool has_jumped =
        pose.time == watched ||
        (effect->entity.id && world_entity_is_cut(world, world_entity_index(effect->entity)));
    // It stood at the last pose until the tick before, or until the very moment of a jump.
    double left = has_jumped ? pose.time : watched;
    if (last.time < left) {
        last.time = left;
        effect->poses[(*count)++] = last;
    }
    if (!has_jumped)
        pose.distance += reel_vec3_distance(pose.position, last.position);
    effect->poses[(*count)++] = pose;
}

// Keeps the last pose before `time`, and all after it.
static void forget_poses(world_effect *effect, double time) {
    int old = 0;
    while (old + 1 < effect->shown.pose_count && effect->poses[old + 1].time < time)
        old++;
    if (old == 0)
        return;
    effect->shown.pose_count -= old;
    memmove(effect->poses, effect->poses + old,
            (size_t)effect->shown.pose_count * sizeof *effect->poses);
}

static double end_of(const world_effect *effect, const reel_effect_data *data) {
    double end = effect->shown.start + data->length;
    return data->is_endless ? fmax(end, effect->shown.stop + data->longest_life) : end;
}

// Frames show moments up to a tick ago, so what they need is kept for that much longer.
static bool carry_on(reel_world *world, world_effect *effect) {
    const world_state *state = world->state;
    const reel_effect_data *data = world_effect_data(world, effect->asset);
    double earliest = state->time - state->dt;
    if (effect->entity.id && !reel_entity_exists(world, effect->entity)) {
        const reel_effect_pose *last = &effect->poses[effect->shown.pose_count - 1];
        effect->entity = (reel_entity){0};
        effect->position = last->position;
        effect->direction = reel_quat_rotate(last->rotation, reel_v3(0, 1, 0));
        effect->shown.stop = fmin(effect->shown.stop, effect->watched);
    }
    if (effect->shown.stop <= state->time)
        world_effect_stop(world, effect);
    if (effect->shown.effect != state->assets[effect->asset].id) {
        effect->shown.effect = state->assets[effect->asset].id;
        world_effect_drop_colliding(world, effect);
    }
    if (earliest >= end_of(effect, data))
        return false;
    note_pose(world, effect);
    world_effect_collide(world, effect);
    forget_poses(effect, earliest - data->longest_life);
    return true;
}

static void end_tick(reel_world *world) {
    world_effects *all = world_effects_of(world);
    int kept = 0;
    for (int i = 0; i < all->effect_count; i++) {
        if (carry_on(world, &all->effects[i]))
            all->effects[kept++] = all->effects[i];
        else
            world_effect_free(world, &all->effects[i]);
    }
    all->effect_count = kept;
    world_decals_sweep(world, all->decal_limit);
}

static void level_ended(reel_world *world) {
    const world_effects *all = world_effects_of(world);
    for (int i = all->effect_count - 1; i >= 0; i--)
        if (!reel_entity_exists(world, all->effects[i].entity))
            reel_effect_remove(world, (reel_effect){all->effects[i].id});
}

// Only what a game can read back.
static uint64_t hash_effects(reel_world *world, uint64_t hash) {
    const world_effects *all = world_effects_of(world);
    for (int i = 0; i < all->effect_count; i++) {
        const world_effect *effect = &all->effects[i];
        const reel_vec3 place[] = {effect->position, effect->direction};
        hash = reel_hash_bytes(reel_hash_number(hash, effect->id), place, sizeof place);
    }
    return hash;
}

const world_system world_effect_system = {.create = create,
                                          .end_tick = end_tick,
                                          .level_ended = level_ended,
                                          .hash = hash_effects,
                                          .picture = world_effects_picture};
