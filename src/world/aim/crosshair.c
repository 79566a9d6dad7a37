// Crosshairs: how they move and what they lock on to. And shots that lead their targets.
#include <reel/input.h>

#include "ai/shots.h"
#include "reel_fields.h"
#include "world/aim/aim.h"

// In seconds: how long a lock takes to fade, and the drawn distance to follow the true one.
#define FADE_TIME 0.6f
#define DEPTH_TIME 0.06f

static world_crosshair *crosshairs_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_AIM];
}

const world_crosshair *world_crosshair_at(const reel_world *world, int player) {
    bool is_set = player >= 0 && player < REEL_MAX_PLAYERS && crosshairs_of(world)[player].is_set;
    return is_set ? &crosshairs_of(world)[player] : NULL;
}

world_crosshair *world_crosshair_get(reel_world *world, int player) {
    if (world_crosshair_at(world, player))
        return &crosshairs_of(world)[player];
    reel_world_fail(world, "the player has no crosshair; call reel.aim.set_crosshair first");
    return NULL;
}

float world_crosshair_lock_strength(const world_crosshair *crosshair) {
    float hold = crosshair->def.hold;
    if (crosshair->off_time == 0)
        return 1;
    return reel_clamp((hold - crosshair->off_time) / reel_clamp(hold, 1e-6f, FADE_TIME), 0, 1);
}

static void set_def(reel_world *world, world_crosshair *crosshair, reel_crosshair_def def) {
    char *targets = (char *)crosshair->def.pick.targets;
    world_set_text(world, &targets, def.pick.targets);
    crosshair->def = def;
    crosshair->def.pick.targets = targets;
}

void reel_aim_set_crosshair(reel_world *world, const reel_crosshair_def *def) {
    reel_crosshair_def resolved;
    if (!world_resolve(world, &reel_crosshair_def_fields, def, &resolved, sizeof resolved) ||
        (resolved.gun.id && !world_entity_get(world, resolved.gun)))
        return;
    world_crosshair *crosshair = &crosshairs_of(world)[resolved.pick.player];
    if (!crosshair->is_set)
        crosshair->position =
            (reel_vec2){(float)world->def.design_width / 2, (float)world->def.design_height / 2};
    if (resolved.control == REEL_CROSSHAIR_CONTROL_LOOK &&
        crosshair->def.control != resolved.control)
        reel_input_set_look(world, 0, 0, resolved.pick.player);
    crosshair->is_set = true;
    set_def(world, crosshair, resolved);
}

void reel_aim_move(reel_world *world, reel_vec2 offset, int player) {
    world_crosshair *crosshair = world_crosshair_get(world, player);
    if (!crosshair || !world_check_finite(world, "offset", &offset, sizeof offset))
        return;
    crosshair->glide.x = reel_clamp(crosshair->glide.x + offset.x, -1e6f, 1e6f);
    crosshair->glide.y = reel_clamp(crosshair->glide.y + offset.y, -1e6f, 1e6f);
}

reel_crosshair reel_aim_crosshair(reel_world *world, int player) {
    const world_crosshair *crosshair = world_crosshair_get(world, player);
    if (!crosshair)
        return (reel_crosshair){0};
    reel_crosshair told = {
        crosshair->position,
        world_pick(world, crosshair->position, &crosshair->def.pick, crosshair->def.gun)};
    if (reel_entity_exists(world, crosshair->locked)) {
        told.locked = crosshair->locked;
        told.lock_time = crosshair->lock_time;
        told.lock_strength = world_crosshair_lock_strength(crosshair);
    }
    return told;
}

reel_vec3 reel_aim_shot(reel_world *world, const reel_aim_shot_def *def) {
    reel_aim_shot_def shot;
    if (!world_resolve(world, &reel_aim_shot_def_fields, def, &shot, sizeof shot))
        return reel_v3(0, 0, 1);
    reel_vec3 way = ai_scatter(&world->state->rng, reel_vec3_sub(shot.to, shot.from), shot.radius,
                               shot.accuracy);
    return ai_lead(way, shot.velocity, shot.speed);
}

// What it would glide past an edge is lost, so that it comes back at once.
static void glide_along(float *position, float *glide, float share, float margin, int size) {
    margin = reel_min(margin, (float)size / 2);
    float end = reel_clamp(*position + *glide, margin, (float)size - margin);
    *position = reel_lerp(*position, end, share);
    *glide = end - *position;
}

static void move(reel_world *world, world_crosshair *crosshair, int player, float dt) {
    const reel_crosshair_def *def = &crosshair->def;
    if (def->control == REEL_CROSSHAIR_CONTROL_POINTER) {
        crosshair->position = reel_input_pointer(world, player);
        crosshair->glide = (reel_vec2){0, 0};
        return;
    }
    if (def->control == REEL_CROSSHAIR_CONTROL_LOOK) {
        reel_look turn = reel_input_look(world, player);
        reel_input_set_look(world, 0, 0, player);
        reel_vec2 offset = {-def->sensitivity * turn.yaw, -def->sensitivity * turn.pitch};
        reel_aim_move(world, offset, player);
    }
    float share = def->glide > 0 ? 1 - (float)reel_exp(-dt / def->glide) : 1;
    glide_along(&crosshair->position.x, &crosshair->glide.x, share, def->margin,
                world->def.design_width);
    glide_along(&crosshair->position.y, &crosshair->glide.y, share, def->margin,
                world->def.design_height);
}

static void watch(reel_world *world, world_crosshair *crosshair, float dt) {
    reel_pick pick =
        world_pick(world, crosshair->position, &crosshair->def.pick, crosshair->def.gun);
    float share = crosshair->shown_distance > 0 ? 1 - (float)reel_exp(-dt / DEPTH_TIME) : 1;
    crosshair->shown_distance = reel_lerp(crosshair->shown_distance, pick.distance, share);
    crosshair->lock_time += dt;
    crosshair->off_time += dt;
    if (pick.is_target) {
        crosshair->lock_time = pick.entity.id == crosshair->locked.id ? crosshair->lock_time : 0;
        crosshair->locked = pick.entity;
        crosshair->off_time = 0;
    } else if (crosshair->off_time > crosshair->def.hold) {
        crosshair->locked = (reel_entity){0};
    }
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_AIM] =
        world_alloc(world, REEL_MAX_PLAYERS * sizeof(world_crosshair));
}

static void step(reel_world *world, float dt) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        world_crosshair *crosshair = &crosshairs_of(world)[player];
        if (!crosshair->is_set)
            continue;
        move(world, crosshair, player, dt);
        watch(world, crosshair, dt);
    }
}

static void level_ended(reel_world *world) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        set_def(world, &crosshairs_of(world)[player], (reel_crosshair_def){0});
        crosshairs_of(world)[player] = (world_crosshair){0};
    }
}

static uint64_t hash(reel_world *world, uint64_t running) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        const world_crosshair *crosshair = world_crosshair_at(world, player);
        if (!crosshair)
            continue;
        const reel_vec2 values[] = {
            crosshair->position, crosshair->glide, {crosshair->lock_time, crosshair->off_time}};
        running = reel_hash_bytes(running + crosshair->locked.id, values, sizeof values);
    }
    return running;
}

const world_system world_aim_system = {
    .name = "aim",
    .create = create,
    .step = step,
    .level_ended = level_ended,
    .hash = hash,
};
