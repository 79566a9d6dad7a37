// Gamepads: plugging, buttons, sticks and motors.
#include "platform/platform.h"

#define LONGEST_RUMBLE 60.0f

// In the order of SDL_GameControllerButton and SDL_GameControllerAxis.
static const char *const button_names[] = {
    "pad:a",
    "pad:b",
    "pad:x",
    "pad:y",
    "pad:back",
    "pad:guide",
    "pad:start",
    "pad:left_stick",
    "pad:right_stick",
    "pad:left_bumper",
    "pad:right_bumper",
    "pad:up",
    "pad:down",
    "pad:left",
    "pad:right",
};
static const char *const axis_names[] = {
    "pad:left_x",  "pad:left_y",       "pad:right_x",
    "pad:right_y", "pad:left_trigger", "pad:right_trigger",
};

// -1 if no place has it. NULL finds a free place.
static int place_of(const reel_window *window, const SDL_GameController *controller) {
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        if (window->pads[pad] == controller) {
            return pad;
        }
    }
    return -1;
}

static int place_of_instance(const reel_window *window, SDL_JoystickID instance) {
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(instance);
    return controller ? place_of(window, controller) : -1;
}

static void report_button(reel_window *window, int pad, int button, bool is_down) {
    if (pad >= 0 && window->status.focused && button < REEL_COUNT(button_names)) {
        events_push_control(window, pad, button_names[button], is_down);
    }
}

static void report_axis(reel_window *window, int pad, int axis, int position) {
    if (pad >= 0 && window->status.focused && axis < REEL_COUNT(axis_names)) {
        bool counts_down = axis == SDL_CONTROLLER_AXIS_LEFTY || axis == SDL_CONTROLLER_AXIS_RIGHTY;
        float value = (float)(counts_down ? -position : position) / SDL_JOYSTICK_AXIS_MAX;
        events_push_control(window, pad, axis_names[axis], reel_clamp(value, -1, 1));
    }
}

static void report_held(reel_window *window, int pad) {
    for (int button = 0; button < REEL_COUNT(button_names); button++) {
        if (SDL_GameControllerGetButton(window->pads[pad], button)) {
            report_button(window, pad, button, true);
        }
    }
    for (int axis = 0; axis < REEL_COUNT(axis_names); axis++) {
        int position = SDL_GameControllerGetAxis(window->pads[pad], axis);
        if (position != 0) {
            report_axis(window, pad, axis, position);
        }
    }
}

static void set_place(reel_window *window, int pad, SDL_GameController *controller) {
    window->pads[pad] = controller;
    events_push(window, (reel_device_event){.kind = REEL_DEVICE_EVENT_KIND_PAD,
                                            .pad = pad,
                                            .value = controller != NULL});
}

// Gives the free places to the pads that have none.
static void seat_pads(reel_window *window) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        int pad = place_of(window, NULL);
        bool is_seated = place_of_instance(window, SDL_JoystickGetDeviceInstanceID(device)) >= 0;
        if (pad < 0 || is_seated || !SDL_IsGameController(device)) {
            continue;
        }
        SDL_GameController *controller = SDL_GameControllerOpen(device);
        if (controller) {
            SDL_GameControllerSetPlayerIndex(controller, pad);
            set_place(window, pad, controller);
        }
    }
}

static void unseat_pad(reel_window *window, int pad) {
    if (pad >= 0) {
        SDL_GameControllerClose(window->pads[pad]);
        set_place(window, pad, NULL);
        seat_pads(window);
    }
}

void pads_open(reel_window *window) {
    // SDL would not track pads without the focus, and so not know what is held when it returns.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // "pad:a" is the lowest face button, whatever is printed on it.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    window->has_pad_system = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void pads_close(reel_window *window) {
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        if (window->pads[pad]) {
            SDL_GameControllerClose(window->pads[pad]);
        }
    }
    if (window->has_pad_system) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

void pads_handle(reel_window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        seat_pads(window);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unseat_pad(window, place_of_instance(window, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        report_button(window, place_of_instance(window, event->cbutton.which),
                      event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        report_axis(window, place_of_instance(window, event->caxis.which), event->caxis.axis,
                    event->caxis.value);
        break;
    default:
        break;
    }
}

void pads_follow_focus(reel_window *window) {
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        if (window->pads[pad] && window->status.focused) {
            report_held(window, pad);
        } else if (window->pads[pad]) {
            SDL_GameControllerRumble(window->pads[pad], 0, 0, 0);
        }
    }
}

// What is not a number counts as zero.
static float limited(float value, float most) {
    return value > 0 ? fminf(value, most) : 0;
}

bool reel_window_rumble(reel_window *window, int pad, float low, float high, float seconds) {
    if (pad < 0 || pad >= REEL_MAX_PLAYERS || !window->pads[pad] || !window->status.focused) {
        return false;
    }
    Uint32 milliseconds = (Uint32)ceilf(limited(seconds, LONGEST_RUMBLE) * 1000);
    // To SDL, no time at all means for ever.
    float full = milliseconds > 0 ? UINT16_MAX : 0;
    return SDL_GameControllerRumble(window->pads[pad], (Uint16)(limited(low, 1) * full),
                                    (Uint16)(limited(high, 1) * full), milliseconds) == 0;
}
