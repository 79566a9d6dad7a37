#include "input/control.h"

#include <stdio.h>
#include <string.h>

// clang-format off
static const char *const names[CONTROL_COUNT] = {
    [4] = "key:a", "key:b", "key:c", "key:d", "key:e", "key:f", "key:g", "key:h", "key:i", "key:j",
    "key:k", "key:l", "key:m", "key:n", "key:o", "key:p", "key:q", "key:r", "key:s", "key:t",
    "key:u", "key:v", "key:w", "key:x", "key:y", "key:z", "key:1", "key:2", "key:3", "key:4",
    "key:5", "key:6", "key:7", "key:8", "key:9", "key:0", "key:enter", "key:escape",
    "key:backspace", "key:tab", "key:space", "key:minus", "key:equals", "key:left_bracket",
    "key:right_bracket", "key:backslash", [51] = "key:semicolon", "key:apostrophe", "key:grave",
    "key:comma", "key:period", "key:slash", "key:caps_lock", "key:f1", "key:f2", "key:f3", "key:f4",
    "key:f5", "key:f6", "key:f7", "key:f8", "key:f9", "key:f10", "key:f11", "key:f12",
    "key:print_screen", "key:scroll_lock", "key:pause", "key:insert", "key:home", "key:page_up",
    "key:delete", "key:end", "key:page_down", "key:right", "key:left", "key:down", "key:up",
    "key:num_lock", "key:keypad_divide", "key:keypad_multiply", "key:keypad_minus",
    "key:keypad_plus", "key:keypad_enter", "key:keypad_1", "key:keypad_2", "key:keypad_3",
    "key:keypad_4", "key:keypad_5", "key:keypad_6", "key:keypad_7", "key:keypad_8", "key:keypad_9",
    "key:keypad_0", "key:keypad_period", "key:iso_backslash", "key:menu",
    [103] = "key:keypad_equals", [135] = "key:ro", [137] = "key:yen",
    [224] = "key:left_ctrl", "key:left_shift", "key:left_alt", "key:left_super", "key:right_ctrl",
    "key:right_shift", "key:right_alt", "key:right_super", "key:ctrl", "key:shift", "key:alt",

    [CONTROL_MOUSE_LEFT] = "mouse:left", "mouse:right", "mouse:middle", "mouse:back",
    "mouse:forward", "mouse:wheel_up", "mouse:wheel_down", "mouse:x", "mouse:y", "mouse:wheel",
    "mouse:wheel_x",

    [CONTROL_FIRST_PAD] = "pad:a", "pad:b", "pad:x", "pad:y", "pad:back", "pad:guide", "pad:start",
    "pad:left_stick", "pad:right_stick", "pad:left_bumper", "pad:right_bumper", "pad:up",
    "pad:down", "pad:left", "pad:right", "pad:left_trigger", "pad:right_trigger", "pad:left_x",
    "pad:left_y", "pad:right_x", "pad:right_y", "pad:left_stick_left", "pad:left_stick_right",
    "pad:left_stick_down", "pad:left_stick_up", "pad:right_stick_left", "pad:right_stick_right",
    "pad:right_stick_down", "pad:right_stick_up",
};
// clang-format on

const control_default control_defaults[] = {
    {"move_x", "-key:a key:d -key:left key:right pad:left_x -pad:left pad:right"},
    {"move_y", "key:w -key:s key:up -key:down pad:left_y pad:up -pad:down"},
    {"look_x", "mouse:x pad:right_x"},
    {"look_y", "mouse:y pad:right_y"},
    {"jump", "key:space pad:a"},
    {"fire", "mouse:left pad:right_trigger"},
    {"use", "key:e pad:x"},
    {"run", "key:shift pad:left_stick"},
    {"pause", "key:escape pad:start"},
    {"restart", "key:r pad:back"},
    {"confirm", "key:enter key:keypad_enter key:space pad:a"},
    {"cancel", "key:escape pad:b"},
    {NULL, NULL},
};

const char *reel_key_control(int usage) {
    return usage > 0 && usage < CONTROL_CTRL ? names[usage] : NULL;
}

const char *control_name(control_id control) {
    return names[control];
}

control_id control_find(const char *name) {
    int first = name[0] == 'p' ? CONTROL_FIRST_PAD : name[0] == 'm' ? CONTROL_MOUSE_LEFT : 1;
    for (int control = first; control < CONTROL_COUNT; control++) {
        if (names[control] && strcmp(names[control], name) == 0) {
            return (control_id)control;
        }
    }
    return CONTROL_NONE;
}

control_id control_find_key(const char *name) {
    char full[2 * REEL_INPUT_NAME_SIZE];
    snprintf(full, sizeof full, "key:%s", name);
    return control_find(full);
}

static void offer_controls(reel_suggestion *suggestion) {
    for (int control = 1; control < CONTROL_COUNT; control++) {
        if (names[control]) {
            reel_suggestion_offer(suggestion, names[control]);
        }
    }
}

control_id control_require(const char *name, reel_error *error) {
    control_id control = control_find(name);
    if (control == CONTROL_NONE) {
        char as_key[2 * REEL_INPUT_NAME_SIZE];
        snprintf(as_key, sizeof as_key, "key:%s", name);
        reel_suggestion suggestion = {.wanted = strchr(name, ':') ? name : as_key};
        offer_controls(&suggestion);
        reel_fail(error, "there is no control '%s'%s", name, suggestion.hint);
    }
    return control;
}

// "left_shift" becomes "Left Shift".
static void capitalize(char *text) {
    for (char *letter = text; *letter; letter++) {
        if (*letter == '_' || *letter == ':') {
            *letter = ' ';
        } else if ((letter == text || letter[-1] == ' ') && *letter >= 'a' && *letter <= 'z') {
            *letter = (char)(*letter - 'a' + 'A');
        }
    }
}

void control_label(control_id control, char label[REEL_INPUT_NAME_SIZE]) {
    const char *name = names[control];
    const char *part = strchr(name, ':') + 1;
    if (control_is_stick(control)) {
        part = control < CONTROL_RIGHT_X ? "left_stick" : "right_stick";
    } else if (control == CONTROL_MOUSE_X || control == CONTROL_MOUSE_Y) {
        part = "mouse";
    } else if (control >= CONTROL_MOUSE_LEFT && control <= CONTROL_MOUSE_FORWARD) {
        part = name;
    }
    bool is_dpad = control >= CONTROL_LEFT_TRIGGER - 4 && control < CONTROL_LEFT_TRIGGER;
    snprintf(label, REEL_INPUT_NAME_SIZE, "%s%s", is_dpad ? "D-pad " : "", part);
    capitalize(label);
}

static bool is_name_character(unsigned char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character >= 0x80;
}

bool control_check_action_name(const char *name, reel_error *error) {
    size_t length = 0;
    while (is_name_character((unsigned char)name[length])) {
        length++;
    }
    if (length == 0 || length >= REEL_INPUT_NAME_SIZE || name[length]) {
        return reel_fail(error, "'%s' cannot name an action: use 1 to %d letters, digits and '_'",
                         name, REEL_INPUT_NAME_SIZE - 1);
    }
    return true;
}
