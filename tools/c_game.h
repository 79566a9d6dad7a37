// Compiles and loads a folder of C as a game.
#ifndef REEL_TOOL_C_GAME_H
#define REEL_TOOL_C_GAME_H

#include <reel/app.h>

typedef struct c_game c_game;

// The compiler's own messages go to stderr.
c_game *c_game_load(const char *folder, reel_game *game, reel_error *error);
reel_builder c_game_builder(c_game *compiled);
void c_game_unload(c_game *compiled);

// Writes the game's library, without debugging information, and does not load it.
bool c_game_compile(const char *folder, const char *library, const char *scratch,
                    reel_error *error);

// The folder that holds reel/reel.h.
bool c_game_find_headers(char folder[REEL_PATH_SIZE], reel_error *error);

#endif
