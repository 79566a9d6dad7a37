// Timers and tweens for games in C. A timer is a tween that changes nothing.
#include <reel/tween.h>

#include <string.h>

#include <reel/slerp.h>

#include "reel_fields.h"
#include "world/world_private.h"

// Sums of tick lengths miss round times by a hair, which must not cost a whole tick.
#define TIME_SLACK 1e-6
// So many steps of a slerp drift by less than 0.01 degrees.
#define MOST_SLERP_STEPS 1000

typedef struct timer {
    // 0 once it has stopped.
    uint64_t number;
    double start;
    reel_tween_def def;
    reel_vec4 from;
    // A steady turn goes in equal steps for as long as the ticks last `stride` seconds.
    reel_chebyshev_slerp turn;
    float stride;
    int steps_left;
    bool is_tween, repeat;
} timer;

typedef struct timer_list {
    timer *items;
    int count, capacity;
    uint64_t last_number;
} timer_list;

static timer_list *timers_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_TIMERS];
}

static uint64_t add(reel_world *world, timer added) {
    timer_list *timers = timers_of(world);
    if ((added.def.entity.id && !world_entity_get(world, added.def.entity)) ||
        !WORLD_RESERVE(world, timers->items, timers->capacity, timers->count + 1))
        return 0;
    added.number = ++timers->last_number;
    added.start = world->state->time;
    timers->items[timers->count++] = added;
    return added.number;
}

uint64_t reel_start_timer(reel_world *world, const reel_timer_def *def) {
    reel_timer_def resolved;
    if (!world_resolve(world, &reel_timer_def_fields, def, &resolved, sizeof resolved))
        return 0;
    if (!resolved.call)
        return reel_world_fail(world, "a timer needs something to call");
    reel_tween_def wait = {
        .entity = resolved.entity, .seconds = resolved.seconds, .done = resolved.call};
    return add(world, (timer){.def = wait, .repeat = resolved.repeat});
}

static reel_vec4 read_target(reel_world *world, const reel_tween_def *def) {
    reel_vec4 value = {0};
    const world_entity *entity =
        def->target == REEL_TWEEN_TARGET_VALUE ? NULL : world_entity_get(world, def->entity);
    if (!entity)
        value.x = def->value ? *def->value : 0;
    else if (def->target == REEL_TWEEN_TARGET_POSITION)
        memcpy(&value, &entity->local.position, sizeof(reel_vec3));
    else if (def->target == REEL_TWEEN_TARGET_ROTATION)
        memcpy(&value, &entity->local.rotation, sizeof(reel_quat));
    else if (def->target == REEL_TWEEN_TARGET_SCALE)
        memcpy(&value, &entity->local.scale, sizeof(reel_vec3));
    else
        memcpy(&value, &entity->color, sizeof(reel_color));
    return value;
}

static bool is_in_arena(const reel_world *world, const void *address) {
    return (uintptr_t)address - (uintptr_t)world->arena < reel_arena_extent(world->arena);
}

static bool has_same_target(const reel_tween_def *a, const reel_tween_def *b) {
    return a->target == b->target &&
           (a->target == REEL_TWEEN_TARGET_VALUE ? a->value == b->value
                                                 : a->entity.id == b->entity.id);
}

uint64_t reel_start_tween(reel_world *world, const reel_tween_def *def) {
    timer tween = {.is_tween = true};
    if (!world_resolve(world, &reel_tween_def_fields, def, &tween.def, sizeof tween.def))
        return 0;
    if (tween.def.target == REEL_TWEEN_TARGET_VALUE && !is_in_arena(world, tween.def.value))
        return reel_world_fail(world, "value: a tween changes a float in the game's state");
    tween.from = read_target(world, &tween.def);
    if (world->has_failed)
        return 0;
    timer_list *timers = timers_of(world);
    for (int i = 0; i < timers->count; i++)
        if (timers->items[i].is_tween && has_same_target(&timers->items[i].def, &tween.def))
            timers->items[i].number = 0;
    return add(world, tween);
}

void reel_cancel(reel_world *world, uint64_t number) {
    timer_list *timers = timers_of(world);
    for (int i = 0; i < timers->count; i++)
        if (timers->items[i].number == number)
            timers->items[i].number = 0;
}

static reel_quat next_rotation(const reel_world *world, timer *tween, float amount) {
    if (tween->steps_left > 0 && tween->stride == world->state->dt && amount < 1) {
        tween->steps_left--;
        return reel_chebyshev_slerp_next(&tween->turn);
    }
    reel_vec4 first = tween->from, last = tween->def.to;
    reel_quat from = {first.x, first.y, first.z, first.w}, to = {last.x, last.y, last.z, last.w};
    reel_quat now = reel_quat_slerp(from, to, amount);
    if (tween->def.easing == REEL_EASING_LINEAR && amount < 1) {
        tween->stride = world->state->dt;
        double share = tween->stride / tween->def.seconds;
        tween->steps_left = (int)fmin((1 - amount) / share, MOST_SLERP_STEPS);
        reel_quat end = reel_quat_slerp(from, to, (float)(amount + share * tween->steps_left));
        tween->turn = reel_chebyshev_slerp_begin(now, end, tween->steps_left);
    }
    return now;
}

static void write_target(reel_world *world, timer *tween, float amount) {
    const reel_tween_def *def = &tween->def;
    reel_vec4 from = tween->from, to = def->to, now = to;
    if (amount != 1)
        now = (reel_vec4){reel_lerp(from.x, to.x, amount), reel_lerp(from.y, to.y, amount),
                          reel_lerp(from.z, to.z, amount), reel_lerp(from.w, to.w, amount)};
    if (def->target == REEL_TWEEN_TARGET_VALUE)
        *def->value = now.x;
    else if (def->target == REEL_TWEEN_TARGET_POSITION)
        reel_entity_set_position(world, def->entity, reel_v3(now.x, now.y, now.z));
    else if (def->target == REEL_TWEEN_TARGET_SCALE)
        reel_entity_set_scale(world, def->entity, reel_v3(now.x, now.y, now.z));
    else if (def->target == REEL_TWEEN_TARGET_COLOR)
        reel_entity_set_color(world, def->entity, (reel_color){now.x, now.y, now.z, now.w});
    else
        reel_entity_set_rotation(world, def->entity, next_rotation(world, tween, amount));
}

static void advance(reel_world *world, timer *running) {
    reel_tween_def def = running->def;
    if (def.entity.id && !reel_entity_exists(world, def.entity))
        running->number = 0;
    if (!running->number)
        return;
    double elapsed = world->state->time - running->start;
    bool is_due = elapsed + TIME_SLACK >= def.seconds;
    if (running->is_tween)
        write_target(world, running,
                     is_due ? 1 : (float)reel_easing_at(def.easing, elapsed / def.seconds));
    if (!is_due)
        return;
    if (running->repeat)
        running->start = fmax(running->start + def.seconds, world->state->time - def.seconds);
    else
        running->number = 0;
    if (def.done)
        def.done(world, world->state->game, def.entity);
}

static void step(reel_world *world, float dt) {
    (void)dt;
    timer_list *timers = timers_of(world);
    // What a callback starts waits for the next tick.
    for (int i = 0, count = timers->count; i < count && !world->has_failed; i++)
        advance(world, &timers->items[i]);
    int kept = 0;
    for (int i = 0; i < timers->count; i++)
        if (timers->items[i].number)
            timers->items[kept++] = timers->items[i];
    timers->count = kept;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_TIMERS] = world_alloc(world, sizeof(timer_list));
}

static void level_ended(reel_world *world) {
    timers_of(world)->count = 0;
}

static uint64_t hash_timers(reel_world *world, uint64_t hash) {
    const timer_list *timers = timers_of(world);
    for (int i = 0; i < timers->count; i++) {
        const timer *running = &timers->items[i];
        double times[] = {running->start, running->def.seconds};
        hash = reel_hash_bytes(reel_hash_number(hash, running->number), times, sizeof times);
    }
    return hash;
}

const world_system world_timer_system = {.name = "timers",
                                         .create = create,
                                         .step = step,
                                         .level_ended = level_ended,
                                         .hash = hash_timers};
