// What the input system keeps in the arena.
#ifndef REEL_WORLD_INPUT_H
#define REEL_WORLD_INPUT_H

#include <reel/input.h>

#include "world/world_private.h"

// What the host said of a setting. It is kept so that a take holds each answer once.
typedef struct world_setting {
    char name[REEL_INPUT_NAME_SIZE];
    bool has_value;
    char *value;
} world_setting;

typedef struct world_input {
    reel_input_state *state;
    reel_binding *bindings;
    int binding_count, binding_capacity;
    uint64_t bindings_hash;
    bool wants_mouse;
    world_setting *settings;
    int setting_count, setting_capacity;
} world_input;

static inline world_input *world_input_of(reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_INPUT];
}

// These fail the world and return false for a player or a name that does not exist.
bool world_input_check_player(reel_world *world, int player);
bool world_input_check(reel_world *world, const char *name, int player);

void world_settings_forget(reel_world *world);

#endif
