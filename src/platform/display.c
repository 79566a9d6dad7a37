// Finding a display. Left to itself, SDL would settle for a window that nobody can see.
#include "platform/platform.h"

#include <stdlib.h>
#include <string.h>

// NULL if it is unset or empty.
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static bool connect_chosen(const char *driver, reel_error *error) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return reel_fail(error, "there is no display: SDL_VIDEODRIVER is '%s', but %s", driver,
                         SDL_GetError());
    }
    return true;
}

bool display_connect(reel_error *error) {
    const char *chosen = variable("SDL_VIDEODRIVER");
    const char *x11 = variable("DISPLAY");
    const char *wayland = variable("WAYLAND_DISPLAY");
    if (chosen) {
        return connect_chosen(chosen, error);
    }
    if (!x11 && !wayland) {
        return reel_fail(error, "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    const char *drivers = wayland ? "x11,wayland" : "x11";
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers, SDL_HINT_OVERRIDE);
    bool is_connected = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    return is_connected ||
           reel_fail(error, "there is no display: %s is '%s', which does not answer",
                     x11 ? "DISPLAY" : "WAYLAND_DISPLAY", x11 ? x11 : wayland);
}

bool reel_display_available(reel_error *error) {
    if (!display_connect(error)) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_seen = true;
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        is_seen = reel_fail(error, "there is no display: SDL_VIDEODRIVER is '%s'", driver);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return is_seen;
}
