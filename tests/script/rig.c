#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/script.h>

static void receive(void *context, const reel_message *message) {
    rig *game = context;
    reel_bytes *log = strcmp(message->topic, "print") == 0 ? &game->printed : &game->warned;
    reel_bytes_append(log, message->data, message->size);
    reel_bytes_print(log, "\n");
}

rig *rig_create_with(const char *script, reel_world_def def) {
    rig *game = calloc(1, sizeof *game);
    snprintf(game->folder, sizeof game->folder, "%s", def.folder ? def.folder : test_folder());
    if (script)
        test_write(game->folder, "main.lua", script);
    def.game = reel_script_game();
    def.folder = game->folder;
    def.host = (reel_host){.send = receive, .context = game};
    game->world = reel_world_create(&def, &game->error);
    assert_non_null(game->world);
    return game;
}

rig *rig_create(const char *script) {
    return rig_create_with(script, (reel_world_def){0});
}

void rig_destroy(rig *game) {
    reel_world_destroy(game->world);
    reel_bytes_free(&game->printed);
    reel_bytes_free(&game->warned);
    reel_bytes_free(&game->taken);
    free(game);
}

bool rig_try(rig *game, int ticks) {
    for (int i = 0; i < ticks; i++) {
        if (!reel_world_step(game->world, NULL, &game->error))
            return false;
    }
    return true;
}

void rig_run(rig *game, int ticks) {
    if (!rig_try(game, ticks))
        fail_msg("%s", game->error.message);
}

void rig_edit(rig *game, const char *path, const char *text) {
    reel_file_change change = {path, text, strlen(text)};
    reel_tick_input input = {.changes = &change, .change_count = 1};
    if (!reel_world_step(game->world, &input, &game->error))
        fail_msg("%s", game->error.message);
}

static const char *take(rig *game, reel_bytes *log) {
    reel_bytes_free(&game->taken);
    game->taken = *log;
    *log = (reel_bytes){0};
    return game->taken.data ? (const char *)game->taken.data : "";
}

const char *rig_printed(rig *game) {
    return take(game, &game->printed);
}

const char *rig_warned(rig *game) {
    return take(game, &game->warned);
}

void expect_ok(const char *script, int ticks) {
    rig *game = rig_create(script);
    rig_run(game, ticks);
    assert_string_equal(rig_printed(game), "ok\n");
    rig_destroy(game);
}

void expect_failure(const char *script, const char *part) {
    rig *game = rig_create(script);
    assert_false(rig_try(game, 10));
    assert_contains(game->error.message, part);
    rig_destroy(game);
}
