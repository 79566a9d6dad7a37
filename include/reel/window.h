/// The window, with its OpenGL context, the devices, and the clock. Use a window only on the thread
/// that opened it, and open one at a time.
#ifndef REEL_WINDOW_H
#define REEL_WINDOW_H

#include <reel/device_event.h>
#include <reel/image.h>
#include <reel/memory.h>

/// A window.
typedef struct reel_window reel_window;

/// How a window opens.
typedef struct reel_window_def {
    /// Its title. @default "Reel"
    const char *title;
    /// Its width, in the desktop's units. @default 1280 @range 1..16384
    int width;
    /// Its height, in the desktop's units. @default 720 @range 1..16384
    int height;
    /// Whether it covers the screen.
    bool fullscreen;
    /// Whether frames are shown without waiting for the display.
    bool no_vsync;
    /// Whether to ask for OpenGL ES 3.0 without trying OpenGL 3.3 first.
    bool gl_es;
} reel_window_def;

/// How a window is now.
typedef struct reel_window_status {
    /// The size of what is drawn, in pixels; at least 1.
    int width, height;
    /// Pixels to one of the desktop's units; above 1 on a high-DPI display.
    float pixel_ratio;
    /// The display's frames a second; 60 if it does not say.
    int refresh_rate;
    /// Whether it gets the keyboard.
    bool focused;
    /// Whether it is minimised or hidden, so that drawing is wasted.
    bool minimized;
    /// Whether the desktop has made it as large as a window can be.
    bool maximized;
    /// Whether it covers the screen.
    bool fullscreen;
    /// Whether it has the mouse.
    bool mouse_captured;
    /// Whether the user has asked to close it, or the process was told to end.
    bool closing;
} reel_window_status;

/// Whether a window would be seen. If not, the error says why.
bool reel_display_available(reel_error *error);

/// Opens a window and makes its context current: OpenGL 3.3 core, or else OpenGL ES 3.0. Fails if
/// there is no display.
reel_window *reel_window_open(const reel_window_def *def, reel_error *error);

/// Closes a window. Accepts NULL.
void reel_window_close(reel_window *window);

/// Takes the next device event, or returns false if there is none. Call it until then each frame:
/// it also keeps the status up to date.
bool reel_window_poll(reel_window *window, reel_device_event *event);

/// Sleeps until there is something to poll, or for `seconds`.
void reel_window_wait(reel_window *window, double seconds);

/// How the window is, as of the last poll.
reel_window_status reel_window_get_status(const reel_window *window);

/// Shows what was drawn to framebuffer 0. Some drivers ignore vsync, so do not pace by it alone.
void reel_window_present(reel_window *window);

/// Changes the title.
void reel_window_set_title(reel_window *window, const char *title);

/// Changes the icon.
bool reel_window_set_icon(reel_window *window, const reel_image *icon, reel_error *error);

/// Changes the size, in the desktop's units. One that is too large for the screen shrinks to fit.
void reel_window_set_size(reel_window *window, int width, int height);

/// Covers the screen, at the desktop's resolution, or stops.
void reel_window_set_fullscreen(reel_window *window, bool fullscreen);

/// Says whether presenting waits for the display. False if the driver refuses.
bool reel_window_set_vsync(reel_window *window, bool vsync);

/// Hides the pointer and reports the mouse as "mouse:x" and "mouse:y", or stops. The mouse is free
/// while the window has no focus.
void reel_window_capture_mouse(reel_window *window, bool capture);

/// Puts text on the desktop's clipboard.
void reel_window_set_clipboard(reel_window *window, const char *text);

/// Appends the text on the desktop's clipboard, if it has any.
void reel_window_get_clipboard(reel_window *window, reel_bytes *text);

/// Runs a gamepad's slow and fast motors, each from 0 to 1. False if it has none, or the window
/// has no focus.
bool reel_window_rumble(reel_window *window, int pad, float low, float high, float seconds);

/// Seconds since some moment. It never goes back.
double reel_clock_now(void);

/// Sleeps for `seconds`, or until a signal arrives.
void reel_clock_sleep(double seconds);

#endif
