// The window and its OpenGL context.
#include "platform/platform.h"

#include <stdlib.h>

#include "reel_fields.h"

// A larger icon is of no use, and may not fit in one request to the display.
#define LARGEST_ICON 256
#define LONGEST_WAIT 3600.0

// A size that was saved on a larger screen would leave the title bar out of reach.
static SDL_Point fit_display(int display, int width, int height) {
    SDL_Rect room = {0, 0, REEL_MAX_IMAGE_SIZE, REEL_MAX_IMAGE_SIZE};
    SDL_GetDisplayUsableBounds(display, &room);
    double across = SDL_max(width, 1);
    double down = SDL_max(height, 1);
    double scale = fmin(1, fmin(room.w / across, room.h / down));
    return (SDL_Point){(int)fmax(1, round(across * scale)), (int)fmax(1, round(down * scale))};
}

static bool create_with_context(reel_window *window, const reel_window_def *def, bool gl_es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        gl_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gl_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_Point size = fit_display(0, def->width, def->height);
    Uint32 flags =
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    window->handle = SDL_CreateWindow(def->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.x, size.y, flags);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->handle && !window->context) {
        SDL_DestroyWindow(window->handle);
        window->handle = NULL;
    }
    return window->context != NULL;
}

static bool create(reel_window *window, const reel_window_def *def, reel_error *error) {
    // By default SDL turns the desktop's compositor off, even for a game in a small window.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if ((def->gl_es || !create_with_context(window, def, false)) &&
        !create_with_context(window, def, true)) {
        return reel_fail(error, "cannot open a window with %sOpenGL ES 3.0: %s",
                         def->gl_es ? "" : "OpenGL 3.3 or ", SDL_GetError());
    }
    reel_window_set_vsync(window, !def->no_vsync);
    reel_window_set_fullscreen(window, def->fullscreen);
    SDL_ShowWindow(window->handle);
    window_refresh_status(window);
    window->status.focused = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_INPUT_FOCUS;
    keyboard_report_layout(window);
    pads_open(window);
    return true;
}

reel_window *reel_window_open(const reel_window_def *def, reel_error *error) {
    reel_window_def resolved = def ? *def : (reel_window_def){0};
    if (!reel_fields_resolve(&reel_window_def_fields, &resolved, error) ||
        !display_connect(error)) {
        return NULL;
    }
    reel_window *window = calloc(1, sizeof *window);
    if (!window) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        reel_fail(error, "out of memory");
        return NULL;
    }
    if (!create(window, &resolved, error)) {
        reel_window_close(window);
        return NULL;
    }
    return window;
}

void reel_window_close(reel_window *window) {
    if (!window) {
        return;
    }
    pads_close(window);
    if (window->handle) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
        SDL_GL_DeleteContext(window->context);
        SDL_DestroyWindow(window->handle);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window->events);
    free(window);
}

void window_refresh_status(reel_window *window) {
    reel_window_status *status = &window->status;
    SDL_Point pixels, units;
    SDL_GL_GetDrawableSize(window->handle, &pixels.x, &pixels.y);
    SDL_GetWindowSize(window->handle, &units.x, &units.y);
    status->width = SDL_max(pixels.x, 1);
    status->height = SDL_max(pixels.y, 1);
    status->pixel_ratio = (float)status->width / (float)SDL_max(units.x, 1);

    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    status->refresh_rate = mode.refresh_rate > 0 ? mode.refresh_rate : 60;

    Uint32 flags = SDL_GetWindowFlags(window->handle);
    status->minimized = flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    status->maximized = flags & SDL_WINDOW_MAXIMIZED;
    status->fullscreen = flags & SDL_WINDOW_FULLSCREEN;
}

reel_window_status reel_window_get_status(const reel_window *window) {
    return window->status;
}

void reel_window_wait(reel_window *window, double seconds) {
    if (window->next_event == window->event_count && seconds > 0) {
        SDL_WaitEventTimeout(NULL, (int)ceil(fmin(seconds, LONGEST_WAIT) * 1000));
    }
}

void reel_window_present(reel_window *window) {
    SDL_GL_SwapWindow(window->handle);
}

void reel_window_set_title(reel_window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

bool reel_window_set_icon(reel_window *window, const reel_image *icon, reel_error *error) {
    int longest = SDL_max(LARGEST_ICON, SDL_max(icon->width, icon->height));
    int width = SDL_max(1, icon->width * LARGEST_ICON / longest);
    int height = SDL_max(1, icon->height * LARGEST_ICON / longest);
    SDL_Surface *whole = SDL_CreateRGBSurfaceWithFormatFrom(
        icon->pixels, icon->width, icon->height, 32, 4 * icon->width, SDL_PIXELFORMAT_RGBA32);
    SDL_Surface *fitted =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    bool is_made = whole && fitted && SDL_SoftStretch(whole, NULL, fitted, NULL) == 0;
    if (is_made) {
        SDL_SetWindowIcon(window->handle, fitted);
    }
    SDL_FreeSurface(whole);
    SDL_FreeSurface(fitted);
    return is_made || reel_fail(error, "cannot set the window's icon: %s", SDL_GetError());
}

void reel_window_set_size(reel_window *window, int width, int height) {
    SDL_Point size = fit_display(SDL_GetWindowDisplayIndex(window->handle), width, height);
    SDL_SetWindowSize(window->handle, size.x, size.y);
    window_refresh_status(window);
}

void reel_window_set_fullscreen(reel_window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window_refresh_status(window);
}

bool reel_window_set_vsync(reel_window *window, bool vsync) {
    return SDL_GL_MakeCurrent(window->handle, window->context) == 0 &&
           SDL_GL_SetSwapInterval(vsync) == 0;
}

void reel_window_capture_mouse(reel_window *window, bool capture) {
    window->wants_mouse = capture;
    bool captures = capture && window->status.focused;
    if (captures != window->status.mouse_captured) {
        bool is_done = SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE) == 0;
        window->status.mouse_captured = captures && is_done;
    }
}
