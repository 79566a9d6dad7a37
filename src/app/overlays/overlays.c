// The overlays' keys, their bar, and their place in a frame.
#include "overlays.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Under the time controls and the error screen.
#define LAYER (-10000.0f)

typedef struct overlay {
    const char *name, *control;
    bool with_shift;
    void (*show)(reel_app *app);
} overlay;

static const overlay all_overlays[OVERLAY_COUNT] = {
    [OVERLAY_CONSOLE] = {"Console", "key:grave", false, console_show},
    [OVERLAY_TUNING] = {"Tuning", "key:f11", false, tuning_show},
    [OVERLAY_DASHBOARD] = {"Dashboard", "key:f3", false, dashboard_show},
    [OVERLAY_PROFILER] = {"Profiler", "key:f3", true, profile_show},
    [OVERLAY_DEBUGGER] = {"Frame", "key:f11", true, debugger_show},
};

static void copy(void *window, const char *text) {
    reel_window_set_clipboard(window, text);
}

static void paste(void *window, reel_bytes *text) {
    reel_window_get_clipboard(window, text);
}

bool app_overlays_start(reel_app *app) {
    app_overlays *overlays = app->overlays = calloc(1, sizeof *overlays);
    if (!overlays)
        return false;
    overlays->widgets =
        reel_widgets_create(&(reel_widgets_def){NULL, copy, paste, app->input.window});
    overlays->images = reel_assets_create();
    reel_renderer_next_message(app->renderer, NULL);
    return overlays->widgets && overlays->images;
}

void app_overlays_stop(reel_app *app) {
    if (!app->overlays)
        return;
    console_free(&app->overlays->console);
    reel_widgets_destroy(app->overlays->widgets);
    reel_assets_destroy(app->overlays->images);
    free(app->overlays);
    app->overlays = NULL;
}

bool app_overlays_are_shown(const reel_app *app) {
    const app_overlays *overlays = app->overlays;
    return overlays && memchr(overlays->is_shown, true, sizeof overlays->is_shown) != NULL;
}

static void toggle(reel_app *app, overlay_kind kind) {
    app_overlays *overlays = app->overlays;
    overlays->is_shown[kind] ^= true;
    if (kind == OVERLAY_PROFILER)
        overlays->profile = (overlay_profile){0};
    if (kind == OVERLAY_DEBUGGER && overlays->is_shown[kind]) {
        overlays->debugger.subject = 0;
        app_set_mode(app, APP_FROZEN);
    }
}

static bool run_key(reel_app *app, const reel_device_event *event) {
    app_overlays *overlays = app->overlays;
    // In a field, the grave key with Shift types a tilde.
    for (int kind = 0; kind < OVERLAY_COUNT; kind++) {
        if (strcmp(all_overlays[kind].control, event->control) != 0 ||
            all_overlays[kind].with_shift != overlays->is_shift_down)
            continue;
        if (event->kind == REEL_DEVICE_EVENT_KIND_CONTROL)
            toggle(app, kind);
        overlays->drops_text = kind == OVERLAY_CONSOLE;
        return true;
    }
    bool closes_console =
        overlays->is_shown[OVERLAY_CONSOLE] && strcmp(event->control, "key:escape") == 0;
    overlays->is_shown[OVERLAY_CONSOLE] &= !closes_console;
    overlays->drops_text = false;
    return closes_console;
}

bool app_overlays_feed(reel_app *app, const reel_device_event *event) {
    app_overlays *overlays = app->overlays;
    bool is_control = event->kind == REEL_DEVICE_EVENT_KIND_CONTROL;
    bool is_press =
        (is_control && event->value != 0) || event->kind == REEL_DEVICE_EVENT_KIND_REPEAT;
    bool is_key = strncmp(event->control, "key:", 4) == 0;
    bool is_shift = strstr(event->control, "_shift"), is_ctrl = strstr(event->control, "_ctrl");
    overlays->is_shift_down = is_shift ? is_press : overlays->is_shift_down;
    overlays->is_shift_down &= event->kind != REEL_DEVICE_EVENT_KIND_FOCUS;
    if (is_press && is_key && run_key(app, event))
        return true;
    if (event->kind == REEL_DEVICE_EVENT_KIND_TEXT && overlays->drops_text) {
        overlays->drops_text = false;
        return true;
    }
    bool is_function_key =
        is_key && event->control[4] == 'f' && isdigit((unsigned char)event->control[5]);
    bool is_state = is_shift || is_ctrl || event->kind == REEL_DEVICE_EVENT_KIND_POINTER ||
                    event->kind == REEL_DEVICE_EVENT_KIND_FOCUS;
    bool is_captured = reel_window_get_status(app->input.window).mouse_captured;
    if (is_function_key ||
        (!is_state && (!app_overlays_are_shown(app) || (is_captured && !is_key && is_control))))
        return false;
    // The console has the keyboard even before a frame has shown it.
    bool is_typing = overlays->is_shown[OVERLAY_CONSOLE] &&
                     ((is_key && is_press) || event->kind == REEL_DEVICE_EVENT_KIND_TEXT);
    return (reel_widgets_feed(overlays->widgets, event) || is_typing) && !is_state;
}

bool app_overlays_need_mouse(const reel_app *app) {
    const bool *shown = app->overlays ? app->overlays->is_shown : NULL;
    return shown && (shown[OVERLAY_CONSOLE] || shown[OVERLAY_TUNING] || shown[OVERLAY_PROFILER]);
}

bool overlay_window(app_overlays *overlays, overlay_kind kind, const char *title,
                    reel_panel_def def) {
    def.closable = true;
    bool is_open = reel_widgets_window(overlays->widgets, title, &def);
    overlays->is_shown[kind] &= !reel_widgets_last(overlays->widgets).closed;
    return is_open;
}

void overlay_note(reel_widgets *widgets, const char *text) {
    reel_widgets_label(widgets, text, &(reel_label_def){.faint = true, .wrap = true});
}

int overlay_frame_count(const reel_app *app) {
    int count = reel_profiler_frame_count(app->profiler);
    return count < OVERLAY_FRAMES ? count : OVERLAY_FRAMES;
}

reel_profile_frame overlay_frame(const reel_app *app, int index) {
    int first = reel_profiler_frame_count(app->profiler) - overlay_frame_count(app);
    return reel_profiler_frame(app->profiler, index < 0 ? -1 : first + index);
}

static void show_bar(reel_app *app) {
    reel_widgets *widgets = app->overlays->widgets;
    reel_panel_def def = {{OVERLAY_MARGIN, OVERLAY_MARGIN}, 372, .fixed = true, .bare = true};
    if (!reel_widgets_window(widgets, "Overlays", &def))
        return;
    reel_widgets_row(widgets, (float[OVERLAY_COUNT]){68, 59, 86, 62, 0}, OVERLAY_COUNT);
    for (int kind = 0; kind < OVERLAY_COUNT; kind++)
        if (reel_widgets_item(widgets, all_overlays[kind].name, app->overlays->is_shown[kind],
                              NULL))
            toggle(app, kind);
    reel_widgets_pop(widgets);
    reel_widgets_pop(widgets);
}

void app_overlays_show(reel_app *app, reel_frame *frame) {
    app_overlays *overlays = app->overlays;
    if (!overlays)
        return;
    reel_widgets_frame page = {app->overlay, .layer = LAYER, .time = reel_clock_now()};
    page.scale = app_overlay_room(app, frame->width, frame->height, &page.size);
    overlays->probe = (reel_render_probe){.profiler = app->profiler};
    reel_widgets_begin(overlays->widgets, &page);
    if (app_overlays_are_shown(app))
        show_bar(app);
    for (int kind = 0; kind < OVERLAY_COUNT; kind++)
        if (overlays->is_shown[kind])
            all_overlays[kind].show(app);
    reel_error error;
    if (!reel_widgets_end(overlays->widgets, &error))
        app_log(app, APP_LOG_WARNING, error.message);
    frame->overlay_assets = overlays->images;
    frame->probe = &overlays->probe;
}

void app_overlays_drawn(reel_app *app) {
    app_overlays *overlays = app->overlays;
    if (!overlays)
        return;
    reel_error message;
    while (reel_renderer_next_message(app->renderer, &message))
        app_log(app, APP_LOG_WARNING, message.message);
    dashboard_measure(app);
    const overlay_debugger *debugger = &overlays->debugger;
    overlays->has_drawn = true;
    app->needs_drawing |= reel_widgets_are_busy(overlays->widgets) ||
                          overlays->is_shown[OVERLAY_DASHBOARD] ||
                          (overlays->is_shown[OVERLAY_DEBUGGER] && app->mode == APP_FROZEN &&
                           (overlays->probe.captures || debugger->pictured != debugger->chosen));
}

bool app_overlays_survive(reel_app *app, const reel_frame *frame, const reel_error *error) {
    if (!app->overlays || app_ends_on_failure(app))
        return false;
    if (strcmp(app->drawing_failure.message, error->message) != 0) {
        app_warn(app, error->message);
        app->overlays->is_shown[OVERLAY_CONSOLE] = true;
    }
    app->drawing_failure = *error;
    reel_drawing *black = reel_drawing_create();
    if (black)
        reel_drawing_fill(black, &(reel_figure_def){.color = {0, 0, 0, 1}});
    reel_frame bare = {.current = &(reel_picture){.drawing = black},
                       .blend = 1,
                       .width = frame->width,
                       .height = frame->height,
                       .overlay = frame->overlay,
                       .to_window = true};
    bool is_drawn = black && reel_render(app->renderer, &bare, NULL);
    reel_drawing_destroy(black);
    return is_drawn;
}

bool app_overlays_keep_frame(reel_app *app) {
    app_overlays *overlays = app->overlays;
    if (!overlays)
        return true;
    bool is_held = overlays->is_shown[OVERLAY_PROFILER] && overlays->profile.is_held;
    bool is_kept = overlays->has_drawn && !is_held &&
                   (app->mode != APP_FROZEN || overlays->is_shown[OVERLAY_DASHBOARD]);
    // The first frame is loading, and would dwarf the others in a graph.
    is_kept &= overlays->has_loaded || app->def.trace;
    overlays->has_loaded |= overlays->has_drawn;
    overlays->has_drawn = false;
    return is_kept;
}
