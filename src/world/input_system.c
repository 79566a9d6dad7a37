// Feeds each tick's events to the world's input state.
#include "world/world_private.h"

reel_input_state *world_input(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_INPUT];
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_INPUT] = reel_input_state_create(world->arena);
    if (!world_input(world))
        reel_world_fail_full(world);
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    if (!reel_input_state_tick(world_input(world), input->events, input->event_count,
                               1.0f / (float)world->def.tick_rate))
        reel_world_fail_full(world);
}

static uint64_t hash_input(reel_world *world, uint64_t hash) {
    return reel_input_state_hash(world_input(world), hash);
}

const world_system world_input_system = {
    .create = create, .begin_tick = begin_tick, .hash = hash_input};
