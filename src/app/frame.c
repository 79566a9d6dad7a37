// One frame in a window: events, the ticks that are due, drawing, and rest.
#include <reel/camera.h>
#include <string.h>

#include <reel/input.h>
#include <reel/playback.h>

#include "app/app_private.h"
#include "render/internal.h"
#include "world/internal.h"

// The most time that one frame catches up on. After one long gap, far less: see `elapsed_time`.
#define LONGEST_FRAME 0.25
#define SHORT_CATCH_UP 0.05
// Ticks that take longer than this in one frame slow the game down instead of piling up.
#define MOST_TICKING 0.05
#define WATCH_INTERVAL 0.1
#define SHORTEST_FRAME 0.001

// Steadily slow frames are caught up on; a stall, such as a stopped process, is not.
static double elapsed_time(app_pace *pace) {
    double now = reel_clock_now();
    double elapsed = pace->last_frame > 0 ? now - pace->last_frame : 0;
    elapsed = fmin(elapsed, fmin(LONGEST_FRAME, fmax(SHORT_CATCH_UP, 2 * pace->last_elapsed)));
    pace->last_frame = now;
    pace->last_elapsed = elapsed;
    return elapsed;
}

static void run_due_ticks(reel_app *app, double elapsed) {
    app_pace *pace = &app->pace;
    if (app->online)
        pace->speed = app_online_pace(app);
    pace->progress += elapsed * pace->speed * reel_world_settings(app->world)->tick_rate;
    if (reel_ticks(app->world) < 0)
        pace->progress = 1;
    double deadline = reel_clock_now() + MOST_TICKING;
    while (pace->progress >= 1 && app->mode != APP_FROZEN && !app->is_over) {
        if (!app_online_update(app)) {
            pace->progress = 1;
            return;
        }
        pace->progress -= 1;
        // The picture before the last tick is what the frame moves from.
        if (pace->progress < 1)
            reel_world_picture(app->world);
        app_tick(app);
        if (reel_clock_now() > deadline)
            pace->progress -= floor(pace->progress);
    }
    if (app->online)
        reel_uplink_flush(app_online_link(app));
}

static reel_vec3 pivot_of(const reel_picture_camera *camera) {
    return reel_vec3_add(camera->position,
                         reel_quat_rotate(camera->rotation, reel_v3(0, 0, -camera->distance)));
}

// Turning the view does not wait for a tick.
static reel_picture_camera player_camera(const reel_app *app, const reel_frame *frame, int player) {
    const reel_picture_camera *now = &frame->current->cameras[player];
    const reel_picture_camera *before =
        frame->previous && !now->cut ? &frame->previous->cameras[player] : now;
    reel_picture_camera camera = reel_camera_between(before, now, frame->blend);
    if (!now->follows_look)
        return camera;
    reel_look look = reel_input_look(app->world, player);
    if (!app_is_on_rollback(app))
        look = reel_look_turn(look, reel_controls_pending_look(app->input.controls, player));
    camera.rotation = reel_quat_euler(look.yaw, look.pitch, 0);
    camera.position =
        reel_vec3_add(reel_vec3_lerp(pivot_of(before), pivot_of(now), frame->blend),
                      reel_quat_rotate(camera.rotation, reel_v3(0, 0, camera.distance)));
    return camera;
}

static reel_frame still_frame(reel_app *app, int width, int height) {
    reel_quality preferred = reel_settings_preferences(app->settings)->quality;
    return (reel_frame){.assets = reel_world_assets(app->world),
                        .current = reel_world_picture(app->world),
                        .blend = 1,
                        .width = width,
                        .height = height,
                        .controls = app->input.controls,
                        .translation = app_current_language(app)->translation,
                        .camera = app->camera.is_on ? &app->camera.view : NULL,
                        .quality = app->def.quality ? app->def.quality : preferred};
}

// `past` must last as long as the frame.
static void show_playback(reel_app *app, reel_frame *frame, reel_playback_moment *past) {
    if (!reel_playback_show(app->world, frame->blend, past))
        return;
    frame->previous = &past->previous;
    frame->current = &past->current;
    frame->blend = past->blend;
    frame->player_cameras = NULL;
}

static void map_pointer(reel_app *app, const reel_frame *frame) {
    const reel_world_def *world = reel_world_settings(app->world);
    reel_drawing_clear(app->overlay);
    reel_drawing_set_design(app->overlay, world->design_width, world->design_height,
                            world->pixel_art);
    reel_viewport part = reel_frame_viewport(frame, 0);
    reel_drawing_fit fit = reel_drawing_fit_window(app->overlay, part.width, part.height);
    reel_drawing_set_design(app->overlay, 0, 0, false);
    reel_controls_map_pointer(app->input.controls, (reel_vec2){1 / fit.scale, 1 / fit.scale},
                              (reel_vec2){-fit.offset.x / fit.scale, -fit.offset.y / fit.scale});
}

static void report_shader_problem(reel_app *app) {
    const char *problem = reel_renderer_problem(app->renderer);
    if (problem && strcmp(problem, app->shader_problem.message) != 0)
        app_warn(app, problem);
    reel_fail(&app->shader_problem, "%s", problem ? problem : "");
}

// Begins the profiler's next outermost zone, or for NULL only ends the last.
static void begin_part(const reel_app *app, const char *name) {
    reel_profiler_leave(app->profiler, 0);
    if (name)
        reel_profiler_enter(app->profiler, name);
}

static void draw(reel_app *app, reel_window_status window) {
    begin_part(app, "picture");
    reel_frame frame = still_frame(app, window.width, window.height);
    frame.is_live = true;
    app_view_show(app, &frame);
    if (app->mode != APP_FROZEN) {
        frame.previous = reel_world_previous_picture(app->world);
        frame.blend = (float)app->pace.progress;
    }
    reel_picture_camera cameras[REEL_MAX_PLAYERS];
    if (app->mode == APP_LIVE) {
        for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
            cameras[player] = player_camera(app, &frame, player);
            reel_camera_keep_clear(app->world, player, &cameras[player]);
        }
        frame.player_cameras = cameras;
    }
    reel_playback_moment past;
    show_playback(app, &frame, &past);
    app_online_show(app, &frame);
    map_pointer(app, &frame);
    begin_part(app, "overlays");
    app_show_bots(app, &frame);
    if (!app->def.shipped)
        app_draw_overlay(app, window.width, window.height);
    app_overlays_show(app, &frame);
    frame.overlay = app->overlay;
    frame.to_window = true;
    reel_error error;
    begin_part(app, "render");
    bool is_drawn =
        reel_render(app->renderer, &frame, &error) || app_overlays_survive(app, &frame, &error);
    begin_part(app, "present");
    if (is_drawn)
        reel_window_present(app->input.window);
    else
        app_fail(app, &error);
    report_shader_problem(app);
    begin_part(app, NULL);
    app->needs_drawing = app->notice.until > reel_clock_now();
    app_overlays_drawn(app);
}

static double shortest_frame(const reel_app *app, reel_window_status window) {
    const reel_preferences_def *preferences = reel_settings_preferences(app->settings);
    // A little under the display's period, for drivers that ignore vsync.
    double shortest =
        preferences->vsync == REEL_VSYNC_ON ? 0.95 / window.refresh_rate : SHORTEST_FRAME;
    return preferences->frame_cap > 0 ? fmax(shortest, 1.0 / preferences->frame_cap) : shortest;
}

static void read_events(reel_app *app) {
    reel_device_event event;
    while (!app->is_over && reel_window_poll(app->input.window, &event)) {
        app->needs_drawing = true;
        if (app->def.shipped || !app_keys_feed(app, &event))
            app_input_feed(&app->input, &event);
        app->is_shift_down = reel_controls_value(app->input.controls, "key:shift", 0) != 0;
    }
    app_follow_drag(app);
}

void app_window_frame(reel_app *app) {
    reel_window_status before = reel_window_get_status(app->input.window);
    begin_part(app, "input");
    read_events(app);
    reel_window_status window = reel_window_get_status(app->input.window);
    app->is_over |= window.closing;
    if (reel_clock_now() - app->pace.last_watch >= WATCH_INTERVAL && !app->is_over &&
        !app->def.shipped && !app->online) {
        app_watch_files(app);
        app->pace.last_watch = reel_clock_now();
    }
    double elapsed = elapsed_time(&app->pace);
    app_input_frame(&app->input, app->world, (float)elapsed,
                    app->mode == APP_LIVE && !app->camera.is_on && !app_overlays_need_mouse(app));
    begin_part(app, NULL);
    if (app->mode != APP_FROZEN)
        run_due_ticks(app, elapsed);
    else if (app->commands.texts.size > 0 && app_is_in_present(app) && !app->failure.message[0])
        app_tick(app); // A change enters the world with a tick.
    begin_part(app, "view");
    app_view_frame(app, (float)elapsed, window.width, window.height);
    if (app->camera.is_on)
        free_camera_fly(&app->camera, (float)elapsed);
    app->needs_drawing |= app->mode != APP_FROZEN || (app->camera.is_on && app->camera.keys) ||
                          app->notice.until > reel_clock_now() || window.width != before.width ||
                          window.height != before.height || before.minimized;
    if (app->is_over)
        return;
    begin_part(app, "sound");
    app_sound_frame(app);
    begin_part(app, NULL);
    if (window.minimized || !app->needs_drawing) {
        reel_window_wait(app->input.window, SHORT_CATCH_UP / 2);
        return;
    }
    draw(app, window);
    reel_clock_sleep(
        fmax(0, app->pace.last_frame + shortest_frame(app, window) - reel_clock_now()));
}

bool app_save_screenshot(reel_app *app, const char *path, reel_error *error) {
    if (!app->renderer) {
        app->offscreen = reel_offscreen_create(REEL_GL_API_ANY, error);
        app->renderer = app->offscreen ? reel_renderer_create(error) : NULL;
        if (!app->renderer)
            return false;
    }
    reel_window_status size = {.width = app->def.width, .height = app->def.height};
    if (app->input.window)
        size = reel_window_get_status(app->input.window);
    reel_frame frame = still_frame(app, size.width, size.height);
    app_view_show(app, &frame);
    reel_playback_moment past;
    show_playback(app, &frame, &past);
    app_online_show(app, &frame);
    if (!app->overlay)
        app->overlay = reel_drawing_create();
    else
        reel_drawing_clear(app->overlay);
    app_show_bots(app, &frame);
    reel_image *image =
        reel_render(app->renderer, &frame, error) ? reel_renderer_read(app->renderer, error) : NULL;
    bool is_saved = image && reel_image_save(image, path, error);
    reel_image_destroy(image);
    const char *problem = reel_renderer_problem(app->renderer);
    return is_saved && (!problem || reel_fail(error, "%s", problem));
}
