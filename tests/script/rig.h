// A Lua game in a scratch folder, with all that it prints and warns of.
#ifndef REEL_TEST_SCRIPT_RIG_H
#define REEL_TEST_SCRIPT_RIG_H

#include <reel/file.h>
#include <reel/world.h>

#include "testing.h"

typedef struct rig {
    char folder[REEL_PATH_SIZE];
    reel_world *world;
    reel_bytes printed, warned, taken;
    reel_error error;
} rig;

// Writes `main.lua`, unless `script` is NULL, and makes a world that has not loaded yet.
rig *rig_create(const char *script);
rig *rig_create_with(const char *script, reel_world_def def);
void rig_destroy(rig *game);

// Runs ticks; the first loads the game. False if one fails, with the cause in `error`.
bool rig_try(rig *game, int ticks);

// `rig_try` that fails the test.
void rig_run(rig *game, int ticks);

// Runs one tick in which a file gets new text.
void rig_edit(rig *game, const char *path, const char *text);

// What has been printed or warned of since the last call, with a line break after each message.
const char *rig_printed(rig *game);
const char *rig_warned(rig *game);

// Runs a script, whose own `assert`s are the checks, for some ticks. It must end by printing "ok".
void expect_ok(const char *script, int ticks);

// Expects the script to fail within some ticks, with a message that holds `part`.
void expect_failure(const char *script, const char *part);

#endif
