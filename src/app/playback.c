// Which tick comes next: a new one, a recorded one or none. And what follows an error or an edit.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "app/app_private.h"

enum {
    REDO_SECONDS = 5,
    // An honest tick that was interrupted gets this much longer the next time.
    PATIENCE_GROWTH = 2
};

static int64_t last_good_tick(const reel_app *app) {
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    return status.last_tick - status.ends_in_failure;
}

bool app_is_in_present(const reel_app *app) {
    return app->mode == APP_LIVE || (app->mode == APP_FROZEN && !app->is_replay &&
                                     reel_ticks(app->world) == last_good_tick(app));
}

void app_set_mode(reel_app *app, app_mode mode) {
    if (mode != APP_LIVE && app_online_forbids(app))
        return;
    if (mode == APP_LIVE && app->mode != APP_LIVE)
        app_input_resume(&app->input, app->world);
    if (mode != APP_FROZEN)
        app->failure.message[0] = app->error_take[0] = 0;
    app->is_replay &= mode != APP_LIVE && mode != APP_REDOING;
    app->mode = mode;
    app->pace.progress = 0;
    app->needs_drawing = true;
}

static bool seek(reel_app *app, int64_t tick) {
    if (app_online_forbids(app))
        return false;
    reel_error error;
    // A seek may run many ticks, so only Ctrl+C stops it.
    double patience = watchdog_patience(app->dog);
    watchdog_set_patience(app->dog, INFINITY);
    watchdog_enter(app->dog, app->world);
    bool is_there = reel_timeline_seek(app->timeline, tick, &error);
    watchdog_leave(app->dog);
    watchdog_set_patience(app->dog, patience);
    if (!is_there)
        app_warn(app, error.message);
    app_sound_jump(app);
    app->needs_drawing = true;
    return is_there;
}

void app_seek(reel_app *app, int64_t tick) {
    int64_t last = last_good_tick(app);
    app_set_mode(app, APP_FROZEN);
    tick = tick < 0 ? 0 : tick;
    if (!seek(app, tick < last ? tick : last) && reel_world_failure(app->world))
        seek(app, reel_ticks(app->world) - 1);
}

void app_restart(reel_app *app) {
    if (!seek(app, -1))
        return;
    app_set_mode(app, APP_FROZEN);
    app_set_mode(app, APP_LIVE);
}

static void save_error_take(reel_app *app) {
    reel_error problem;
    if (app->is_replay || !app->save_folder[0] ||
        !reel_folder_find(app->save_folder, "takes/error.take", app->error_take, &problem) ||
        !reel_timeline_save(app->timeline, app->error_take, &problem))
        app->error_take[0] = 0;
}

// Nobody is there to mend a run that has no window or a set end, and an unsafe one cannot go back.
bool app_ends_on_failure(const reel_app *app) {
    return app->def.headless || app->last_tick >= 0 || app->def.verify || app->def.unsafe ||
           app->def.shipped || app->online;
}

static void handle_failure(reel_app *app, const reel_error *error) {
    int64_t tick = reel_ticks(app->world);
    save_error_take(app);
    if (app_ends_on_failure(app)) {
        app_fail(app, error);
        return;
    }
    app->failure = *error;
    app_log(app, APP_LOG_WARNING, error->message);
    fflush(stdout);
    fprintf(stderr, "%s\nFrozen before tick %" PRId64 ".%s%s\n", error->message, tick,
            app->error_take[0] ? " A take of this run is in " : "", app->error_take);
    app_set_mode(app, APP_FROZEN);
    seek(app, tick - 1);
}

static void report_difference(reel_app *app) {
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    if (status.first_difference < 0 || app->has_reported_difference)
        return;
    app->has_reported_difference = true;
    reel_bytes report = {0};
    reel_bytes_print(&report, "%s: tick %" PRId64 " differs from the recording", app->def.replay,
                     status.first_difference);
    if (status.last_agreement >= 0)
        reel_bytes_print(&report, " (the game's own variables last agreed at tick %" PRId64 ")",
                         status.last_agreement);
    if (*status.changed_files)
        reel_bytes_print(&report, "; changed since then: %s", status.changed_files);
    if (reel_world_failure(app->world) && app->def.verify)
        reel_bytes_print(&report, "\n%s", reel_world_failure(app->world));
    reel_error error;
    reel_fail(&error, "%s", report.failed ? "out of memory" : (const char *)report.data);
    reel_bytes_free(&report);
    if (app->def.verify)
        app_fail(app, &error);
    else
        app_warn(app, error.message);
}

static void take_redone_input(reel_app *app, reel_tick_input *input) {
    app_redo *redo = &app->redo;
    memcpy(&input->event_count, redo->counts.data + redo->next_count, sizeof input->event_count);
    redo->next_count += sizeof input->event_count;
    if (input->event_count > 0)
        input->events = (const reel_input_event *)redo->events.data + redo->next_event;
    redo->next_event += (size_t)input->event_count;
    size_t size;
    memcpy(&size, redo->counts.data + redo->next_count, sizeof size);
    redo->next_count += sizeof size;
    if (size > 0)
        reel_bytes_append(&app->commands.texts, redo->commands.data + redo->next_command, size);
    redo->next_command += size;
}

static bool run_new_tick(reel_app *app, reel_error *error) {
    reel_tick_input input = {0};
    if (app->mode == APP_REDOING) {
        take_redone_input(app, &input);
    } else if (app_input_take(&app->input, app->world, &input, error)) {
        app_view_add_events(app, &input);
    } else {
        app_fail(app, error);
        return false;
    }
    if (app_is_on_rollback(app)) {
        app_online_step(app, &input);
        return true;
    }
    if (!app->def.headless)
        reel_timeline_edits(app->timeline, &input);
    app_take_commands(app, &input);
    int warning_count = app->warning_count;
    bool is_done = reel_timeline_step(app->timeline, &input, error);
    // An edit that was refused has had its warning.
    for (int i = 0; i < input.change_count && is_done && app->warning_count == warning_count; i++)
        app_tell(app, "Read %s again at tick %" PRId64, input.changes[i].path,
                 reel_ticks(app->world));
    return is_done;
}

static void after_tick(reel_app *app) {
    int64_t tick = reel_ticks(app->world);
    bool is_at_end = tick == reel_timeline_get_status(app->timeline).last_tick;
    // A match on rollback ends when its last tick is confirmed.
    app->is_over |= app->last_tick >= 0 && tick >= app->last_tick && !app_is_on_rollback(app);
    if (app->mode == APP_WATCHING && is_at_end) {
        app->is_over |=
            app->is_replay && (app->def.headless || app->last_tick >= 0 || app->def.verify);
        app_set_mode(app, APP_FROZEN);
    }
    if (app->mode == APP_REDOING && app->redo.next_count == app->redo.counts.size) {
        app_set_mode(app, APP_FROZEN);
        app_tell(app, "Redone up to tick %" PRId64, tick);
    }
}

void app_tick(reel_app *app) {
    bool is_recorded = app->mode == APP_WATCHING ||
                       (app->mode == APP_FROZEN && reel_ticks(app->world) < last_good_tick(app));
    if (app->mode == APP_FROZEN && !is_recorded) {
        app_set_mode(app, APP_LIVE);
        app->mode = APP_FROZEN;
    }
    reel_error error;
    watchdog_enter(app->dog, app->world);
    int depth = reel_profiler_enter(app->profiler, "tick");
    bool is_done =
        is_recorded ? reel_timeline_replay(app->timeline, &error) : run_new_tick(app, &error);
    reel_profiler_leave(app->profiler, depth);
    if (watchdog_leave(app->dog) && !is_done) {
        double patience = watchdog_patience(app->dog);
        reel_error cause = error;
        reel_fail(&error, "%s\nTick %" PRId64 " ran for over %g seconds; --patience allows more.",
                  cause.message, reel_ticks(app->world), patience);
        watchdog_set_patience(app->dog, patience * PATIENCE_GROWTH);
    }
    app->needs_drawing = true;
    if (app->is_replay)
        report_difference(app);
    if (is_done)
        after_tick(app);
    else if (!(app->is_over && app->failure.message[0]))
        handle_failure(app, &error);
}

void app_redo_last_seconds(reel_app *app) {
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    app_redo *redo = &app->redo;
    int64_t end = status.tick + (status.ends_in_failure && status.tick == status.last_tick - 1);
    int64_t start = end - (int64_t)REDO_SECONDS * reel_world_settings(app->world)->tick_rate;
    start = start < 0 ? -1 : start;
    if (app->mode == APP_REDOING || end <= start)
        return;
    redo->events.size = redo->counts.size = redo->next_event = redo->next_count = 0;
    redo->commands.size = redo->next_command = 0;
    for (int64_t tick = start + 1; tick <= end; tick++) {
        size_t before = redo->events.size;
        reel_take_events(reel_timeline_take(app->timeline), tick, &redo->events);
        int count = (int)((redo->events.size - before) / sizeof(reel_input_event));
        reel_bytes_append(&redo->counts, &count, sizeof count);
        before = redo->commands.size;
        reel_take_commands(reel_timeline_take(app->timeline), tick, &redo->commands);
        reel_bytes_append(&redo->counts, &(size_t){redo->commands.size - before}, sizeof(size_t));
    }
    if (!redo->events.failed && !redo->counts.failed && !redo->commands.failed && seek(app, start))
        app_set_mode(app, APP_REDOING);
}

// New code cannot use the state of the old, so the whole run is played again through it.
static void rebuild_game(reel_app *app) {
    const reel_builder *builder = &app->def.builder;
    reel_error problem = {""};
    if (!builder->rebuild || !builder->rebuild(builder->context, &app->def.game, &problem) ||
        app->def.unsafe) {
        if (problem.message[0])
            app_warn(app, problem.message);
        return;
    }
    int64_t tick = reel_ticks(app->world);
    app_mode mode = app->mode == APP_REDOING ? APP_FROZEN : app->mode;
    if (!app_start_timeline(app, reel_timeline_take(app->timeline), &problem)) {
        app_warn(app, problem.message);
        return;
    }
    app->has_reported_difference = app->is_muted = true;
    app_set_mode(app, APP_WATCHING);
    while (reel_ticks(app->world) < tick && app->mode == APP_WATCHING && !app->is_over)
        app_tick(app);
    app->is_muted = false;
    app_sound_jump(app);
    if (app->failure.message[0])
        return;
    app_set_mode(app, tick < 0 ? APP_LIVE : mode);
    app_tell(app, "Built the game again and replayed it up to tick %" PRId64, tick);
}

void app_watch_files(reel_app *app) {
    app_view_watch(app);
    app_watch_language(app);
    app_watch_settings(app);
    rebuild_game(app);
    if (app->is_replay || !reel_timeline_watch(app->timeline) || app->mode != APP_FROZEN)
        return;
    reel_tick_input edits = {0};
    reel_timeline_edits(app->timeline, &edits);
    if (edits.change_count == 0)
        return;
    // An edit enters the world with a tick. In the past, that tick would replace the future.
    if (reel_ticks(app->world) < 0)
        app_set_mode(app, APP_LIVE);
    else if (reel_ticks(app->world) == last_good_tick(app))
        app_tick(app);
    else
        app_tell(app, "%s has changed: F5 plays on with it", edits.changes[0].path);
}
