// An app's start and end.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/navigation.h>
#include <reel/playback.h>

#include "app/app_private.h"
#include "reel_fields.h"
#include "world/internal.h"

enum {
    WINDOW_PATIENCE = 5,
    HEADLESS_PATIENCE = 30,
    // The profiler keeps ten seconds of frames, or for a trace ten minutes.
    RECENT_FRAMES = 600,
    TRACED_FRAMES = 36000,
};

void app_fail(reel_app *app, const reel_error *error) {
    app->failure = *error;
    app->is_over = true;
}

static void name_sources(const reel_app *app) {
    const reel_builder *builder = &app->def.builder;
    const char *path;
    for (int i = 0; builder->source && (path = builder->source(builder->context, i)); i++) {
        reel_bytes text = {0};
        if (reel_source_read(reel_world_source(app->world), path, &text, NULL))
            reel_bytes_free(&text);
    }
}

bool app_start_timeline(reel_app *app, const reel_take *take, reel_error *error) {
    const reel_settings_def *game = reel_settings_game(app->settings);
    reel_timeline_def def = {.world = {.game = app->def.game,
                                       .folder = app->folder,
                                       .importer = app->def.importer,
                                       .seed = app->def.seed,
                                       .tick_rate = game->tick_rate,
                                       .memory = game->world_memory,
                                       .design_width = game->design_width,
                                       .design_height = game->design_height,
                                       .pixel_art = game->pixel_art,
                                       .demo = app->def.demo,
                                       .unsafe = app->def.unsafe,
                                       .jobs = app->jobs,
                                       .host = app_online_host(app)},
                             .take = take,
                             .record = app->overwritten_tick < 0 ? app->def.record : NULL,
                             .history_budget = app->def.headless || app->def.shipped || app->online
                                                   ? 0
                                                   : (size_t)game->history_memory << 20};
    reel_timeline *timeline = reel_timeline_create(&def, error);
    if (!timeline)
        return false;
    reel_timeline_destroy(app->timeline);
    app->timeline = timeline;
    app->world = reel_timeline_world(timeline);
    reel_world_set_profiler(app->world, app->profiler);
    char cache[REEL_PATH_SIZE];
    if (!app->def.forget_saves && app_find_save(app, "cache", cache, NULL))
        reel_nav_set_cache(app->world, cache);
    name_sources(app);
    app_online_begin(app);
    return true;
}

static bool check_take(reel_app *app, const reel_take *take, reel_error *error) {
    const reel_app_def *def = &app->def;
    reel_take_facts facts = reel_take_describe(take);
    char from[REEL_PATH_SIZE], to[REEL_PATH_SIZE];
    if (def->record && reel_path_absolute(def->replay, from, NULL) &&
        reel_path_absolute(def->record, to, NULL) && strcmp(from, to) == 0)
        app->overwritten_tick = facts.last_tick;
    app->ending = facts.ending;
    reel_fail(&app->damage, "%s", facts.damage);
    if (facts.last_tick < 0)
        return *facts.damage ? reel_fail(error, "%s", facts.damage)
                             : reel_fail(error, "%s: holds no tick", def->replay);
    if (def->seek > facts.last_tick)
        return reel_fail(error, "%s: there is no tick %" PRId64 ": the last is %" PRId64,
                         def->replay, def->seek, facts.last_tick);
    if (facts.world.unsafe && !def->unsafe)
        return reel_fail(error,
                         "%s: was recorded with --unsafe; if you trust its game, give that "
                         "flag again",
                         def->replay);
    if (def->verify && facts.simulation_version != REEL_SIMULATION_VERSION)
        return reel_fail(error,
                         "%s: is of simulation version %d and this Reel's is %d, so it "
                         "plays but cannot be verified",
                         def->replay, facts.simulation_version, REEL_SIMULATION_VERSION);
    return true;
}

static uint64_t stamp_settings(const reel_app *app) {
    char path[REEL_PATH_SIZE];
    bool is_read = !app->def.settings && reel_folder_find(app->folder, "game.reel", path, NULL);
    return is_read ? reel_file_stamp(path) : 0;
}

void app_watch_settings(reel_app *app) {
    uint64_t stamp = stamp_settings(app);
    if (stamp == app->settings_stamp)
        return;
    app->settings_stamp = stamp;
    reel_error error;
    reel_settings *edited = reel_settings_load(app->folder, &error);
    app_warn(app, edited ? "game.reel has changed: close the game and run it again to use it"
                         : error.message);
    reel_settings_destroy(edited);
}

static bool load_settings(reel_app *app, const char *folder, reel_error *error) {
    if (!reel_folder_exists(folder))
        return reel_fail(error, "%s: no such folder", folder);
    if (!reel_path_absolute(folder, app->folder, error))
        return false;
    app->settings_stamp = stamp_settings(app);
    reel_bytes text = {0};
    if (app->def.settings)
        reel_bytes_print(&text, "%s", app->def.settings);
    app->settings = app->def.settings ? reel_settings_parse(app->folder, &text, error)
                                      : reel_settings_load(folder, error);
    reel_bytes_free(&text);
    if (!app->settings)
        return false;
    // A screenshot without a window has the game's size, whatever the player's window has.
    const reel_preferences_def *suggested = reel_settings_preferences(app->settings);
    if (app->def.headless && !(app->def.width && app->def.height)) {
        app->def.width = suggested->width;
        app->def.height = suggested->height;
    }
    if (!reel_save_folder(reel_settings_game(app->settings)->id, app->save_folder, NULL))
        app->save_folder[0] = 0;
    return true;
}

static bool open_window(reel_app *app, reel_error *error) {
    if (!app_input_open_window(&app->input, app->folder, app->def.width, app->def.height, error))
        return false;
    app->renderer = reel_renderer_create(error);
    app->overlay = reel_drawing_create();
    if (app->renderer && (!app->overlay || (!app->def.shipped && !app_overlays_start(app))))
        return reel_fail(error, "out of memory");
    app->notice = (app_notice){"F1 shows the developer's keys", reel_clock_now() + 3};
    return app->renderer != NULL;
}

static void start_replay(reel_app *app) {
    const char *changed = reel_timeline_get_status(app->timeline).changed_files;
    if (*changed) {
        reel_error warning;
        reel_fail(&warning, "%s: changed since it was recorded: %s", app->def.replay, changed);
        app_warn(app, warning.message);
    }
    app->is_replay = true;
    app->mode = APP_WATCHING;
    app->is_muted = true;
    while (app->def.seek > 0 && reel_ticks(app->world) < app->def.seek && !app->is_over &&
           app->mode == APP_WATCHING)
        app_tick(app);
    app->is_muted = false;
    app_sound_jump(app);
}

static bool start(reel_app *app, const reel_take *take, reel_error *error) {
    const reel_app_def *def = &app->def;
    const char *folder = take ? reel_take_describe(take).world.folder : ".";
    if ((take && !check_take(app, take, error)) ||
        !load_settings(app, def->folder ? def->folder : folder, error))
        return false;
    double patience = def->headless ? HEADLESS_PATIENCE : WINDOW_PATIENCE;
    app->dog = watchdog_start(def->patience > 0 ? def->patience : patience);
    if (!app->dog)
        return reel_fail(error, "cannot start a thread");
    if (def->trace || (!def->headless && !def->shipped)) {
        app->profiler = reel_profiler_create(def->trace ? TRACED_FRAMES : RECENT_FRAMES);
        if (!app->profiler)
            return reel_fail(error, "out of memory");
    }
    app->jobs = reel_jobs_create(def->threads, def->simd, error);
    const char *player_folder = app->save_folder[0] && !def->forget_saves ? app->save_folder : NULL;
    if (!app->jobs || !app_online_start(app, error) || !app_sound_start(app, error) ||
        !app_input_start(&app->input, app->settings, player_folder, def->input, error) ||
        (!def->headless && !open_window(app, error)) || !app_start_timeline(app, take, error))
        return false;
    app->last_tick = def->ticks < 0 ? -1 : def->seek + def->ticks;
    if (take)
        start_replay(app);
    return true;
}

reel_app *reel_app_create(const reel_app_def *def, reel_error *error) {
    reel_app *app = calloc(1, sizeof *app);
    if (!app) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    *app = (reel_app){.def = *def, .pace.speed = 1, .dragged_to = -1, .overwritten_tick = -1};
    reel_take *take = NULL;
    bool is_started = reel_fields_resolve(&reel_app_def_fields, &app->def, error) &&
                      (!def->replay || (take = reel_take_load(def->replay, error))) &&
                      start(app, take, error);
    reel_take_destroy(take);
    if (is_started)
        return app;
    reel_app_destroy(app);
    return NULL;
}

static void pass_on_input_warning(reel_app *app) {
    if (app->input.warning.message[0])
        app_warn(app, app->input.warning.message);
    app->input.warning.message[0] = 0;
}

// With no window nothing else asks for the pictures that a playback in the screenshot would show.
static void store_picture_for_screenshot(reel_app *app) {
    double kept = reel_playback_kept(app->world) * reel_world_settings(app->world)->tick_rate;
    if (app->def.screenshot && kept > 0 && !reel_world_failure(app->world) &&
        (double)(app->last_tick - reel_ticks(app->world)) <= kept)
        reel_world_picture(app->world);
}

bool reel_app_frame(reel_app *app) {
    if (app->is_over)
        return false;
    if (app->def.headless) {
        float seconds = 1.0f / (float)reel_world_settings(app->world)->tick_rate;
        app_input_frame(&app->input, app->world, seconds, app->mode == APP_LIVE);
        bool may_tick = app_online_update(app);
        if (may_tick) {
            app_tick(app);
            store_picture_for_screenshot(app);
            app_view_frame(app, seconds, app->def.width, app->def.height);
            app_sound_frame(app);
        }
        app_online_rest(app, may_tick);
    } else {
        app_window_frame(app);
    }
    reel_profiler_next_frame(app->profiler, app_overlays_keep_frame(app));
    pass_on_input_warning(app);
    app->is_over |= watchdog_wants_end();
    return !app->is_over;
}

// A take is replaced by its own replay only if none of it is lost.
static bool finish_take(reel_app *app, reel_error *error) {
    if (app->overwritten_tick < 0)
        return reel_timeline_finish(app->timeline, error);
    if (reel_ticks(app->world) < app->overwritten_tick || app->failure.message[0])
        return reel_fail(
            error,
            "%s: is left as it was, because the replay did not get through its %" PRId64 " ticks",
            app->def.record, app->overwritten_tick);
    return reel_timeline_save(app->timeline, app->def.record, error);
}

bool reel_app_finish(reel_app *app, reel_error *error) {
    reel_error problem;
    app_online_finish(app);
    bool is_written =
        finish_take(app, &problem) &&
        (!app->def.trace || reel_profiler_save(app->profiler, app->def.trace, &problem)) &&
        (!app->sound.file || reel_sound_writer_finish(app->sound.file, &problem)) &&
        (!app->def.screenshot || reel_ticks(app->world) < 0 ||
         app_save_screenshot(app, app->def.screenshot, &problem));
    if (app->failure.message[0] && !is_written)
        app_warn(app, problem.message);
    if (app->failure.message[0])
        return reel_fail(error, "%s%s%s", app->failure.message,
                         app->error_take[0] ? "\nA take of this run is in " : "", app->error_take);
    if (!is_written)
        return reel_fail(error, "%s", problem.message);
    if (app->ending == REEL_TAKE_ENDING_DAMAGED)
        return reel_fail(error, "%s", app->damage.message);
    if (app->ending == REEL_TAKE_ENDING_UNFINISHED)
        app_warn(app, app->damage.message);
    return true;
}

reel_world *reel_app_world(const reel_app *app) {
    return app->world;
}

reel_controls *reel_app_controls(const reel_app *app) {
    return app->input.controls;
}

bool reel_app_was_told_to_end(void) {
    return watchdog_wants_end();
}

void reel_app_destroy(reel_app *app) {
    if (!app)
        return;
    app_overlays_stop(app);
    app_view_stop(app);
    app_sound_stop(app);
    reel_translation_destroy(app->language.translation);
    app_online_stop(app);
    reel_timeline_destroy(app->timeline);
    reel_drawing_destroy(app->overlay);
    reel_bytes_free(&app->bots.lines);
    reel_renderer_destroy(app->renderer);
    reel_offscreen_destroy(app->offscreen);
    app_input_stop(&app->input);
    pass_on_input_warning(app);
    watchdog_stop(app->dog);
    reel_jobs_destroy(app->jobs);
    reel_settings_destroy(app->settings);
    app_free_saves(app);
    reel_bytes_free(&app->redo.events);
    reel_bytes_free(&app->redo.counts);
    reel_bytes_free(&app->redo.commands);
    app_free_commands(app);
    reel_profiler_destroy(app->profiler);
    free(app);
}

bool reel_app_run(const reel_app_def *def, reel_error *error) {
    reel_app *app = reel_app_create(def, error);
    if (!app)
        return false;
    while (reel_app_frame(app))
        continue;
    bool is_done = reel_app_finish(app, error);
    reel_app_destroy(app);
    return is_done;
}
