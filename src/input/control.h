// The physical controls, numbered, and the names of actions.
#ifndef REEL_CONTROL_H
#define REEL_CONTROL_H

#include <reel/device_event.h>
#include <reel/error.h>

// A key's number is its USB usage.
typedef enum control_id {
    CONTROL_NONE = 0,
    CONTROL_ESCAPE = 41,
    CONTROL_LEFT_CTRL = 224,
    CONTROL_RIGHT_CTRL = 228,
    // Either key of a pair, in the order of their usages.
    CONTROL_CTRL = 232,
    CONTROL_SHIFT,
    CONTROL_ALT,

    CONTROL_MOUSE_LEFT,
    CONTROL_MOUSE_RIGHT,
    CONTROL_MOUSE_MIDDLE,
    CONTROL_MOUSE_BACK,
    CONTROL_MOUSE_FORWARD,
    CONTROL_WHEEL_UP,
    CONTROL_WHEEL_DOWN,
    CONTROL_MOUSE_X,
    CONTROL_MOUSE_Y,
    CONTROL_WHEEL,
    CONTROL_WHEEL_X,

    CONTROL_FIRST_PAD,
    CONTROL_LEFT_TRIGGER = CONTROL_FIRST_PAD + 15,
    CONTROL_RIGHT_TRIGGER,
    CONTROL_LEFT_X,
    CONTROL_LEFT_Y,
    CONTROL_RIGHT_X,
    CONTROL_RIGHT_Y,
    // Each stick axis again, as its negative and its positive half.
    CONTROL_FIRST_HALF,
    CONTROL_COUNT = CONTROL_FIRST_HALF + 8,
} control_id;

// CONTROL_NONE if no control has that name.
control_id control_find(const char *name);

// Finds a key by its name without "key:".
control_id control_find_key(const char *name);

// As control_find, with an error that names the nearest control.
control_id control_require(const char *name, reel_error *error);

// NULL for a number that no control has.
const char *control_name(control_id control);

// What a player is shown, on a US keyboard.
void control_label(control_id control, char label[REEL_INPUT_NAME_SIZE]);

bool control_check_action_name(const char *name, reel_error *error);

static inline bool control_is_pad(control_id control) {
    return control >= CONTROL_FIRST_PAD;
}

// Whether it reports movements and has no position.
static inline bool control_is_relative(control_id control) {
    return control >= CONTROL_MOUSE_X && control <= CONTROL_WHEEL_X;
}

static inline bool control_is_stick(control_id control) {
    return control >= CONTROL_LEFT_X && control <= CONTROL_RIGHT_Y;
}

static inline control_id control_half(control_id stick, bool positive) {
    return (control_id)(CONTROL_FIRST_HALF + 2 * (stick - CONTROL_LEFT_X) + positive);
}

// Which way a value counts as down: -1, 0 or 1. It comes up a little later than it goes down, so
// that a trembling stick presses once.
static inline int control_side(int previous_side, float value) {
    if ((float)previous_side * value >= 0.4f) {
        return previous_side;
    }
    return (value >= 0.5f) - (value <= -0.5f);
}

typedef struct control_default {
    const char *action;
    const char *bindings;
} control_default;

// The actions that every game has. The list ends with a NULL action.
extern const control_default control_defaults[];

#endif
