// What effects add to a picture: their events, their lights, and the shake of the cameras.
#include "drawing/internal.h"
#include "world/effects/effects.h"

#include <string.h>

#define FLICKERS_A_SECOND 11
// A time that a tick should meet exactly is met to within rounding.
#define TIME_SLACK 1e-6

// Smooth noise from -1 to 1, which takes a new value at each whole number.
static float waver(uint64_t seed, double place) {
    double whole = floor(place);
    float part = (float)(place - whole), ends[2];
    for (int i = 0; i < 2; i++) {
        reel_rng rng = {reel_hash_number(seed, (uint64_t)(int64_t)whole + (uint64_t)i)};
        ends[i] = reel_rng_range(&rng, -1, 1);
    }
    return reel_lerp(ends[0], ends[1], part * part * (3 - 2 * part));
}

static void add_light(reel_picture *picture, const world_effect *effect,
                      const reel_effect_light_def *def, int part) {
    const reel_picture_effect *shown = &effect->shown;
    double age = picture->time - shown->start - def->delay + TIME_SLACK;
    if (age < 0 || (def->duration > 0 ? age >= def->duration : picture->time >= shown->stop))
        return;
    float share = def->duration > 0 ? (float)(age / def->duration) : 0;
    float strength = reel_curve_at(def->intensity, def->intensity_count, share);
    float dip = waver(shown->seed + (uint64_t)part, age * FLICKERS_A_SECOND) / 2 + 0.5f;
    strength *= (1 - def->flicker * dip) * shown->scale * shown->scale * shown->tint.w;
    reel_vec4 color = reel_color_to_linear(def->color);
    const reel_effect_pose *pose = &effect->poses[shown->pose_count - 1];
    reel_picture_light light = {
        .key = reel_hash_number(reel_hash_text(effect->id, "effect"), (uint64_t)part),
        .position = reel_vec3_add_scaled(
            pose->position, reel_quat_rotate(pose->rotation, def->offset), shown->scale),
        .rotation = REEL_QUAT_IDENTITY,
        .light = reel_vec3_scale(
            reel_v3(color.x * shown->tint.x, color.y * shown->tint.y, color.z * shown->tint.z),
            strength),
        .range = def->range * shown->scale,
        .softness = 0.3f,
        .bleed_reduction = 0.3f,
        .shadows = def->shadows,
        .cut = shown->pose_count > 1 && pose[-1].time == picture->time};
    reel_picture_add_light(picture, &light);
}

static void add_shake(reel_picture *picture, const world_effect *effect,
                      const reel_shake_def *def) {
    const reel_picture_effect *shown = &effect->shown;
    double age = picture->time - shown->start - def->delay;
    if (age < 0 || age >= def->duration)
        return;
    float left = 1 - (float)(age / def->duration);
    reel_vec3 swing = {waver(shown->seed, age * def->rate * 2),
                       waver(shown->seed + 1U, age * def->rate * 2),
                       waver(shown->seed + 2U, age * def->rate * 2) / 2};
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        reel_picture_camera *camera = &picture->cameras[player];
        float distance =
            reel_vec3_distance(camera->position, effect->poses[shown->pose_count - 1].position);
        float nearness = reel_max(1 - distance / (def->range * shown->scale), 0);
        camera->shake =
            reel_vec3_add_scaled(camera->shake, swing, def->angle * left * left * nearness);
    }
}

static void add_events(reel_picture_effects *all, const world_effect *effect) {
    reel_picture_effect shown = effect->shown;
    shown.first_pose = all->pose_count;
    shown.first_colliding = all->colliding_count;
    if (!REEL_RESERVE(NULL, all->effects, all->effect_capacity, all->effect_count + 1) ||
        !REEL_RESERVE(NULL, all->poses, all->pose_capacity, all->pose_count + shown.pose_count) ||
        !REEL_RESERVE(NULL, all->colliding, all->colliding_capacity,
                      all->colliding_count + shown.colliding_count))
        return;
    all->effects[all->effect_count++] = shown;
    memcpy(all->poses + all->pose_count, effect->poses,
           (size_t)shown.pose_count * sizeof *effect->poses);
    all->pose_count += shown.pose_count;
    for (int i = 0; i < shown.colliding_count; i++)
        all->colliding[all->colliding_count++] = effect->colliding[i];
}

void world_effects_picture(reel_world *world, reel_picture *picture) {
    const world_effects *all = world_effects_of(world);
    reel_picture_effects *shown = &picture->effects;
    for (int i = 0; i < all->effect_count; i++) {
        const world_effect *effect = &all->effects[i];
        const reel_effect_def *parts = &world_effect_data(world, effect->asset)->def;
        if (parts->emitter_count > 0)
            add_events(shown, effect);
        for (int part = 0; part < parts->light_count; part++)
            add_light(picture, effect, &parts->light[part], part);
        for (int part = 0; part < parts->shake_count; part++)
            add_shake(picture, effect, &parts->shake[part]);
    }
    if (!REEL_RESERVE(NULL, shown->decals, shown->decal_capacity, all->decal_count))
        return;
    for (int i = 0; i < all->decal_count; i++) {
        shown->decals[i] = all->decals[i].shown;
        shown->decals[i].effect = world->state->assets[all->decals[i].asset].id;
    }
    shown->decal_count = all->decal_count;
}
