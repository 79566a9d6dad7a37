// The developer's keys, and the timeline's handle.
#include <inttypes.h>
#include <string.h>

#include "app/app_private.h"

enum {
    SLOW_MOTION_STEP = 4,
    SLOWEST = 16
};

typedef struct key_command {
    const char *control;
    void (*run)(reel_app *app);
    // Whether it works only while the game does not have the keyboard, and whether it repeats.
    bool needs_stop, repeats;
} key_command;

static void toggle_help(reel_app *app) {
    app->shows_help = !app->shows_help;
}

static void toggle_free_camera(reel_app *app) {
    if (app->camera.is_on) {
        app->camera.is_on = false;
        return;
    }
    free_camera_start(&app->camera, &reel_world_picture(app->world)->cameras[0]);
    app->camera.pointer = app->pointer;
    // The game will not hear of the keys that are let go from now on.
    for (int focus = 0; focus <= 1; focus++)
        app_input_feed(&app->input, &(reel_device_event){.kind = REEL_DEVICE_EVENT_KIND_FOCUS,
                                                         .value = (float)focus});
}

static void toggle_camera_or_bots(reel_app *app) {
    if (app->is_shift_down)
        app->bots.is_toggled = !app->bots.is_toggled;
    else
        toggle_free_camera(app);
}

static void freeze(reel_app *app) {
    if (app_online_forbids(app))
        return;
    app_set_mode(app, APP_FROZEN);
    app_tell(app, "Frozen at tick %" PRId64, reel_ticks(app->world));
    app->notice.until = 0;
}

static void take_over(reel_app *app) {
    app_set_mode(app, APP_LIVE);
}

static void watch_or_freeze(reel_app *app) {
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    if (app->mode != APP_FROZEN)
        freeze(app);
    else if (status.tick < status.last_tick)
        app_set_mode(app, APP_WATCHING);
}

static void play_or_freeze(reel_app *app) {
    if (app->mode == APP_FROZEN && !app->is_replay)
        take_over(app);
    else
        watch_or_freeze(app);
}

static void slow_down(reel_app *app) {
    double speed = app->pace.speed / SLOW_MOTION_STEP;
    app->pace.speed = speed * SLOWEST < 1 ? 1 : speed;
}

static int64_t stride(const reel_app *app) {
    return app->is_shift_down ? reel_world_settings(app->world)->tick_rate : 1;
}

static void step_back(reel_app *app) {
    app_seek(app, reel_ticks(app->world) - stride(app));
}

static void step_forward(reel_app *app) {
    if (app_online_forbids(app))
        return;
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    app_set_mode(app, APP_FROZEN);
    if (stride(app) > 1 ||
        (app->is_replay && status.tick >= status.last_tick - status.ends_in_failure))
        app_seek(app, status.tick + stride(app));
    else
        app_tick(app);
}

static void go_to_start(reel_app *app) {
    app_seek(app, 0);
}

static void go_to_end(reel_app *app) {
    app_seek(app, INT64_MAX);
}

static void save_take(reel_app *app) {
    char path[REEL_PATH_SIZE];
    reel_error error;
    if (app_new_file(app, "takes", ".take", path, &error) &&
        reel_timeline_save(app->timeline, path, &error))
        app_tell(app, "Saved %s", path);
    else
        app_warn(app, error.message);
}

static void save_screenshot(reel_app *app) {
    char path[REEL_PATH_SIZE];
    reel_error error;
    if (app_new_file(app, "screenshots", ".png", path, &error) &&
        app_save_screenshot(app, path, &error))
        app_tell(app, "Saved %s", path);
    else
        app_warn(app, error.message);
}

static const key_command commands[] = {
    {"key:f1", toggle_help},
    {"key:f2", toggle_camera_or_bots},
    {"key:f4", app_restart},
    {"key:f5", play_or_freeze},
    {"key:f6", slow_down},
    {"key:f7", step_back, .repeats = true},
    {"key:f8", step_forward, .repeats = true},
    {"key:f9", app_redo_last_seconds},
    {"key:f10", save_take},
    {"key:f12", save_screenshot},
    {"key:left", step_back, .needs_stop = true, .repeats = true},
    {"key:right", step_forward, .needs_stop = true, .repeats = true},
    {"key:home", go_to_start, .needs_stop = true},
    {"key:end", go_to_end, .needs_stop = true},
    {"key:space", watch_or_freeze, .needs_stop = true},
    {"key:enter", take_over, .needs_stop = true},
};

void app_follow_drag(reel_app *app) {
    if (app->dragged_to >= 0)
        app_seek(app, app->dragged_to);
    app->dragged_to = -1;
}

static bool run_command(reel_app *app, const reel_device_event *event) {
    bool is_press = event->kind == REEL_DEVICE_EVENT_KIND_CONTROL && event->value != 0;
    bool is_repeat = event->kind == REEL_DEVICE_EVENT_KIND_REPEAT;
    // Alt+F4 and Alt+Enter mean something else.
    if ((!is_press && !is_repeat) || reel_controls_value(app->input.controls, "key:alt", 0) != 0)
        return false;
    for (int i = 0; i < REEL_COUNT(commands); i++) {
        const key_command *command = &commands[i];
        if (strcmp(command->control, event->control) != 0 ||
            (command->needs_stop && app->mode == APP_LIVE))
            continue;
        app_follow_drag(app);
        if (is_press || command->repeats)
            command->run(app);
        return true;
    }
    return false;
}

static bool drag_timeline(reel_app *app, const reel_device_event *event) {
    if (event->kind == REEL_DEVICE_EVENT_KIND_POINTER)
        app->pointer = event->position;
    int64_t tick;
    bool is_on_timeline = app_tick_at_pointer(app, &tick);
    bool is_button =
        event->kind == REEL_DEVICE_EVENT_KIND_CONTROL && strcmp(event->control, "mouse:left") == 0;
    if (is_button || event->kind == REEL_DEVICE_EVENT_KIND_FOCUS)
        app->is_dragging = is_button && event->value != 0 && is_on_timeline;
    if (app->is_dragging)
        app->dragged_to = tick;
    return app->is_dragging && is_button;
}

bool app_keys_feed(reel_app *app, const reel_device_event *event) {
    return app_overlays_feed(app, event) || drag_timeline(app, event) || run_command(app, event) ||
           (app->camera.is_on && free_camera_feed(&app->camera, event));
}
