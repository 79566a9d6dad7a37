// The view: a second world, which steps once a frame and is drawn over the game.
#include <stdio.h>
#include <string.h>

#include <reel/input.h>
#include <reel/preferences.h>
#include <reel/view.h>

#include "app/app_private.h"
#include "input/internal.h"
#include "world/files.h"
#include "world/internal.h"

static bool has_view(const reel_app *app) {
    const reel_game *view = &app->def.view;
    return view->load || view->tick || view->draw;
}

static bool is_running(const reel_app *app) {
    return app->view.world && !reel_world_failure(app->view.world);
}

// The game must ask again for a setting that the view has changed.
static void receive(void *context, const reel_message *message) {
    reel_app *app = context;
    app_host(app).send(app, message);
    if (strcmp(message->topic, REEL_TOPIC_SETTING) == 0)
        reel_controls_drive(app->input.controls,
                            &(reel_input_event){.kind = REEL_INPUT_EVENT_KIND_SETTINGS}, NULL);
}

static bool start(reel_app *app, reel_error *error) {
    const reel_world_def *game = reel_world_settings(app->world);
    reel_world_def def = {.game = app->def.view,
                          .folder = app->folder,
                          .importer = app->def.importer,
                          .seed = game->seed,
                          .memory = game->memory,
                          .design_width = game->design_width,
                          .design_height = game->design_height,
                          .pixel_art = game->pixel_art,
                          .demo = game->demo,
                          .unsafe = app->def.unsafe,
                          .is_view = true,
                          .host = app_host(app)};
    def.host.send = receive;
    app->view.world = reel_world_create(&def, error);
    if (app->view.world)
        reel_world_set_profiler(app->view.world, app->profiler);
    app->view.bindings_hash = 0;
    reel_controls_start_view(app->input.controls);
    return app->view.world != NULL;
}

// The view's own actions are under the game's, so that the game's code can rebind them.
static void follow_bindings(reel_app *app) {
    const reel_binding *bindings;
    int count;
    uint64_t hash = reel_world_bindings(app->view.world, &bindings, &count);
    for (int i = 0; i < count && hash != app->view.bindings_hash; i++)
        reel_controls_bind(app->input.controls, REEL_BINDING_LAYER_ENGINE, bindings[i].action,
                           bindings[i].player, bindings[i].controls, &app->input.warning);
    app->view.bindings_hash = hash;
}

static void join_events(reel_bytes *joined, const reel_input_event *events, int count) {
    joined->size = 0;
    if (count > 0)
        reel_bytes_append(joined, events, (size_t)count * sizeof *events);
}

static void use_events(const reel_bytes *joined, reel_tick_input *input) {
    if (joined->failed)
        return;
    input->events = (const reel_input_event *)joined->data;
    input->event_count = (int)(joined->size / sizeof(reel_input_event));
}

static bool step(reel_app *app, reel_error *error) {
    app_view *view = &app->view;
    reel_tick_input input = {0};
    input.events = reel_controls_take_for_view(app->input.controls, &input.event_count);
    join_events(&view->events, input.events, input.event_count);
    // The game may have changed a setting, and nothing records what the view asks.
    reel_input_event notice = {.kind = REEL_INPUT_EVENT_KIND_SETTINGS};
    reel_bytes_append(&view->events, &notice, sizeof notice);
    use_events(&view->events, &input);
    world_files_changes(view->world, &view->changes, &input);
    int warning_count = app->warning_count;
    watchdog_enter(app->dog, view->world);
    bool is_done = reel_world_step(view->world, &input, error);
    watchdog_leave(app->dog);
    for (int i = 0; i < input.change_count && is_done && app->warning_count == warning_count; i++)
        app_tell(app, "Read %s again in the view", input.changes[i].path);
    return is_done;
}

// The game goes on without a view that has failed, until an edit starts it again.
static void handle_failure(reel_app *app, const reel_error *error) {
    if (app_ends_on_failure(app) || !app->view.world) {
        app_fail(app, error);
        return;
    }
    app_warn(app, error->message);
    fputs("The view has stopped. It starts again when one of its files is saved.\n", stderr);
}

void app_view_frame(reel_app *app, float seconds, int width, int height) {
    if (!has_view(app) || reel_ticks(app->world) < 0 || (app->is_over && app->failure.message[0]))
        return;
    reel_error error;
    app_input_prepare_view(&app->input, app->world);
    if (!app->view.world && !start(app, &error)) {
        handle_failure(app, &error);
    } else if (is_running(app)) {
        reel_view_begin_frame(app->view.world, &(reel_view_frame){app->world, seconds, width,
                                                                  height, app->mode == APP_LIVE});
        if (step(app, &error))
            follow_bindings(app);
        else
            handle_failure(app, &error);
        app->input.is_withheld = reel_view_keeps_input(app->view.world);
        app->needs_drawing = true;
    }
}

void app_view_add_events(reel_app *app, reel_tick_input *input) {
    if (!app->view.world)
        return;
    join_events(&app->view.events, input->events, input->event_count);
    reel_view_take_events(app->view.world, app->world, &app->view.events);
    use_events(&app->view.events, input);
}

void app_view_watch(reel_app *app) {
    if (!app->view.world || !world_files_poll(app->view.world) || is_running(app))
        return;
    reel_world_destroy(app->view.world);
    app->view.world = NULL;
    app_tell(app, "Started the view again");
}

void app_view_show(reel_app *app, reel_frame *frame) {
    if (!is_running(app))
        return;
    frame->view = reel_world_picture(app->view.world);
    frame->view_assets = reel_world_assets(app->view.world);
}

void app_view_stop(reel_app *app) {
    reel_world_destroy(app->view.world);
    reel_bytes_free(&app->view.events);
    reel_bytes_free(&app->view.changes);
}
