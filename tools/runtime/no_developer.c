// What an app calls of the developer's keys, time controls and overlays, doing nothing. With these
// defined here, the linker takes none of that code from the library.
#include "app/app_private.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

bool app_keys_feed(reel_app *app, const reel_device_event *event) {
    return false;
}

void app_follow_drag(reel_app *app) {
}

void app_draw_overlay(reel_app *app, int width, int height) {
}

bool app_overlays_start(reel_app *app) {
    return true;
}

void app_overlays_stop(reel_app *app) {
}

bool app_overlays_are_shown(const reel_app *app) {
    return false;
}

bool app_overlays_need_mouse(const reel_app *app) {
    return false;
}

void app_overlays_show(reel_app *app, reel_frame *frame) {
}

void app_overlays_drawn(reel_app *app) {
}

bool app_overlays_survive(reel_app *app, const reel_frame *frame, const reel_error *error) {
    return false;
}

bool app_overlays_keep_frame(reel_app *app) {
    return true;
}

void app_log(reel_app *app, app_log_kind kind, const char *text) {
}

// NOLINTEND(misc-unused-parameters)
