// Finds out what kind of game a folder holds.
#ifndef REEL_TOOL_GAME_FOLDER_H
#define REEL_TOOL_GAME_FOLDER_H

#include "c_game.h"

// Gives `def` the game and the view in its `folder`. Unload `compiled`, which is NULL for a game in
// Lua, after the last app.
bool game_folder_open(reel_app_def *def, c_game **compiled, reel_error *error);

// A file, and the game that it belongs to.
typedef struct game_file {
    // The nearest folder above it that holds a game, or else its own; and its path from there.
    char folder[REEL_PATH_SIZE], name[REEL_PATH_SIZE];
} game_file;

bool game_folder_around(const char *path, game_file *file, reel_error *error);

#endif
