// The inside of an input state, which controls read when they resynchronise it.
#ifndef REEL_INPUT_STATE_PRIVATE_H
#define REEL_INPUT_STATE_PRIVATE_H

#include <reel/input_state.h>

typedef struct state_slot {
    float held;     // By the devices.
    float injected; // By the game.
    float delta;
    float tap; // The value at which it went down during this tick.
    int8_t side;
    bool pressed, released;
} state_slot;

typedef struct state_channel {
    char name[REEL_INPUT_NAME_SIZE];
    state_slot slots[REEL_MAX_PLAYERS];
} state_channel;

struct reel_input_state {
    reel_arena *arena;
    state_channel *channels; // Sorted by name.
    int channel_count, channel_capacity, action_count;
    reel_input_event *injected; // For the next tick.
    int injected_count, injected_capacity;
    reel_input_player players[REEL_MAX_PLAYERS];
};

#endif
