// From SDL's events to device events.
#include "platform/platform.h"

#include <stdio.h>

void events_push(reel_window *window, reel_device_event event) {
    if (REEL_RESERVE(NULL, window->events, window->event_capacity, window->event_count + 1)) {
        window->events[window->event_count++] = event;
    }
}

void events_push_control(reel_window *window, int pad, const char *control, float value) {
    reel_device_event event = {.kind = REEL_DEVICE_EVENT_KIND_CONTROL, .pad = pad, .value = value};
    snprintf(event.control, sizeof event.control, "%s", control);
    events_push(window, event);
}

static void report_movement(reel_window *window, const char *control, float amount) {
    if (amount != 0) {
        events_push_control(window, 0, control, amount);
    }
}

static void report_pointer(reel_window *window, int x, int y) {
    float ratio = window->status.pixel_ratio;
    if (!window->status.mouse_captured) {
        events_push(window, (reel_device_event){.kind = REEL_DEVICE_EVENT_KIND_POINTER,
                                                .position = {(float)x * ratio, (float)y * ratio}});
    }
}

static void report_motion(reel_window *window, const SDL_MouseMotionEvent *motion) {
    report_pointer(window, motion->x, motion->y);
    if (window->status.mouse_captured) {
        report_movement(window, "mouse:x", (float)motion->xrel);
        report_movement(window, "mouse:y", (float)-motion->yrel);
    }
}

static void report_button(reel_window *window, const SDL_MouseButtonEvent *button) {
    static const char *const names[] = {
        [SDL_BUTTON_LEFT] = "mouse:left",   [SDL_BUTTON_MIDDLE] = "mouse:middle",
        [SDL_BUTTON_RIGHT] = "mouse:right", [SDL_BUTTON_X1] = "mouse:back",
        [SDL_BUTTON_X2] = "mouse:forward",
    };
    if (button->button < REEL_COUNT(names) && names[button->button]) {
        report_pointer(window, button->x, button->y);
        events_push_control(window, 0, names[button->button], button->state == SDL_PRESSED);
    }
}

static void report_text(reel_window *window, const char *text) {
    reel_device_event event = {.kind = REEL_DEVICE_EVENT_KIND_TEXT};
    SDL_utf8strlcpy(event.text, text, sizeof event.text);
    events_push(window, event);
}

static void change_window(reel_window *window, const SDL_WindowEvent *change) {
    window_refresh_status(window);
    if (change->event == SDL_WINDOWEVENT_FOCUS_GAINED ||
        change->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        window->status.focused = change->event == SDL_WINDOWEVENT_FOCUS_GAINED;
        events_push(window, (reel_device_event){.kind = REEL_DEVICE_EVENT_KIND_FOCUS,
                                                .value = window->status.focused});
        reel_window_capture_mouse(window, window->wants_mouse);
        pads_follow_focus(window);
    }
}

static void translate(reel_window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        window->status.closing = true;
        break;
    case SDL_WINDOWEVENT:
        change_window(window, &event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        keyboard_report_key(window, &event->key);
        break;
    case SDL_KEYMAPCHANGED:
        keyboard_report_layout(window);
        break;
    case SDL_TEXTINPUT:
        report_text(window, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        report_motion(window, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        report_button(window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        report_movement(window, "mouse:wheel", event->wheel.preciseY);
        report_movement(window, "mouse:wheel_x", event->wheel.preciseX);
        break;
    default:
        pads_handle(window, event);
        break;
    }
}

bool reel_window_poll(reel_window *window, reel_device_event *event) {
    while (window->next_event == window->event_count) {
        window->next_event = window->event_count = 0;
        SDL_Event next;
        if (!SDL_PollEvent(&next)) {
            return false;
        }
        translate(window, &next);
    }
    *event = window->events[window->next_event++];
    return true;
}
