// The inside of the controls, shared by the files that make them up.
#ifndef REEL_CONTROLS_PRIVATE_H
#define REEL_CONTROLS_PRIVATE_H

#include "input/bindings.h"
#include "input/queue.h"

typedef struct controls_action {
    char name[REEL_INPUT_NAME_SIZE];
    bindings_list lists[REEL_MAX_PLAYERS];
    float driven[REEL_MAX_PLAYERS];
    float values[REEL_MAX_PLAYERS];
    bool in_game_file;
} controls_action;

typedef struct controls_pad {
    bool plugged;
    float reported[CONTROL_COUNT];
    // What is pushed while the player chooses a control counts as zero until it is let go.
    bool muted[CONTROL_COUNT];
    float raw[CONTROL_COUNT];
} controls_pad;

typedef struct controls_listening {
    bool active, chosen, negative;
    reel_binding binding;
} controls_listening;

struct reel_controls {
    reel_controls_tuning tuning;
    bindings_table table;
    controls_action *actions; // The engine's come first, in the order of control_defaults.
    int action_count, action_capacity;

    float desk[CONTROL_FIRST_PAD]; // The keyboard and mouse, as they report.
    controls_pad pads[REEL_MAX_PLAYERS];
    float values[REEL_MAX_PLAYERS][CONTROL_COUNT]; // After dead zones. The desk is player 0's.
    bool used_pad_last[REEL_MAX_PLAYERS];
    float wheel_remainder;
    bool pointer_seen;
    reel_vec2 pointer, pointer_scale, pointer_offset;
    char key_labels[CONTROL_CTRL][8];

    controls_listening listening;
    input_queue queue, view_queue;
};

static inline bool controls_is_player(int player) {
    return player >= 0 && player < REEL_MAX_PLAYERS;
}

controls_action *controls_find_action(const reel_controls *controls, const char *name);

// As controls_find_action, with an error that names the nearest action.
controls_action *controls_require_action(const reel_controls *controls, const char *name,
                                         int player, reel_error *error);

// The view turns by deltas, which every frame shows, so what these actions hold is never queued.
bool controls_is_look(const char *action);

// Works out every control and action from what the devices hold, and queues what has changed.
void controls_refresh(reel_controls *controls);

// Whether the wait for a new control uses up this change of a control.
bool controls_overhear(reel_controls *controls, control_id control, int player, float before,
                       float value);

void controls_stop_listening(reel_controls *controls);

void controls_send_pointer(reel_controls *controls);

#endif
