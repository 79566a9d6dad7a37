// The inside of a window, shared by the files that make it up.
#ifndef REEL_PLATFORM_H
#define REEL_PLATFORM_H

#include <SDL.h>

#include <reel/window.h>

struct reel_window {
    SDL_Window *handle;
    SDL_GLContext context;
    reel_window_status status;
    bool has_pad_system, wants_mouse;
    // A pad keeps its place while others come and go.
    SDL_GameController *pads[REEL_MAX_PLAYERS];
    // Events that wait to be polled, from `next_event` on.
    reel_device_event *events;
    int next_event, event_count, event_capacity;
};

// display.c

// Starts SDL's video, or says why there is no display. SDL_QuitSubSystem undoes it.
bool display_connect(reel_error *error);

// window.c

void window_refresh_status(reel_window *window);

// events.c

// When memory runs out, the event is dropped.
void events_push(reel_window *window, reel_device_event event);
void events_push_control(reel_window *window, int pad, const char *control, float value);

// keyboard.c

void keyboard_report_key(reel_window *window, const SDL_KeyboardEvent *event);
void keyboard_report_layout(reel_window *window);

// pads.c

void pads_open(reel_window *window);
void pads_close(reel_window *window);
void pads_handle(reel_window *window, const SDL_Event *event);
// Reports what the pads hold when the focus returns, and stops their motors when it goes.
void pads_follow_focus(reel_window *window);

#endif
