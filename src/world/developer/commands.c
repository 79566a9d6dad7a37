// The developer's commands: those that enter a tick, and those that are only tried.
#include <string.h>

#include <reel/drawing.h>

#include "tuning.h"

typedef struct trial {
    reel_world *world;
    void (*call)(reel_world *world, void *state, const char *line);
    const char *line;
    reel_bytes *printed;
} trial;

static void run_line(reel_world *world, void *state, const char *line) {
    if (world->def.game.command)
        world->def.game.command(world, state, line);
    else
        reel_world_fail(world, "this game has no `command` callback");
}

// Like a broken edit, a broken command is only a warning.
void world_run_commands(reel_world *world, const reel_tick_input *input) {
    for (int i = 0; i < input->command_count && !world->has_failed; i++) {
        const reel_command *command = &input->commands[i];
        const char *text = command->text ? command->text : "";
        if (command->panel && command->panel[0])
            tuning_apply(world, command->panel, text);
        else
            run_line(world, world->state->game, text);
        if (reel_world_is_interrupted(world))
            return;
        if (world->has_failed)
            world_warn(world, "%s", world->failure.message);
        reel_world_forgive(world);
    }
}

static void keep_print(void *context, const reel_message *message) {
    const trial *tried = context;
    if (strcmp(message->topic, "print") != 0 && strcmp(message->topic, "warning") != 0)
        return;
    reel_bytes_append(tried->printed, message->data, message->size);
    reel_bytes_append(tried->printed, "\n", 1);
}

static void run_trial(void *context) {
    const trial *tried = context;
    tried->call(tried->world, tried->world->state->game, tried->line);
}

// The picture on show is set aside, since the trial may draw and a restore would empty it.
static bool run_and_undo(trial tried, const reel_snapshot *before, reel_picture *spare,
                         reel_error *error) {
    reel_world *world = tried.world;
    reel_world_picture(world);
    reel_picture *shown = world->pictures[0];
    bool had_previous = world->is_picture_finished[1];
    reel_host host = world->def.host;
    reel_profiler *profiler = world->profiler;
    world->pictures[0] = spare;
    world->def.host = (reel_host){keep_print, .context = &tried};
    world->profiler = NULL;
    if (world->def.game.protect)
        world->def.game.protect(world, run_trial, &tried);
    else
        run_trial(&tried);
    bool is_done = !world->has_failed || reel_fail(error, "%s", world->failure.message);
    is_done &= reel_world_restore(world, before, error);
    world->profiler = profiler;
    world->def.host = host;
    world->pictures[0] = shown;
    world->is_picture_finished[0] = true;
    world->is_picture_finished[1] = had_previous;
    return is_done;
}

static bool try_out(trial tried, reel_error *error) {
    if (tried.world->def.unsafe)
        return reel_fail(error, "a game that runs with --unsafe cannot be put back");
    if (tried.world->state->tick < 0)
        return reel_fail(error, "the game has not loaded");
    reel_snapshot *before = reel_world_snapshot(tried.world, error);
    reel_picture spare = {.drawing = reel_drawing_create()};
    bool is_done = before && (spare.drawing || reel_fail(error, "out of memory")) &&
                   run_and_undo(tried, before, &spare, error);
    reel_picture_free(&spare);
    reel_snapshot_destroy(before);
    return is_done;
}

bool reel_world_try(reel_world *world, const char *line, reel_bytes *printed, reel_error *error) {
    return try_out((trial){world, run_line, line, printed}, error);
}

void reel_world_complete(reel_world *world, const char *line, reel_bytes *names) {
    if (world->def.game.complete)
        try_out((trial){world, world->def.game.complete, line, names}, NULL);
}
