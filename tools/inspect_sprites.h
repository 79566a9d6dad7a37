// `reel inspect` and `reel view` for sprite sets.
#ifndef REEL_TOOL_INSPECT_SPRITES_H
#define REEL_TOOL_INSPECT_SPRITES_H

#include <reel/game.h>

#include "inspect.h"

bool inspect_sprites(const tool_options *options, cJSON *facts, reel_error *error);

// `name` is the file's in its own folder, and must outlive the game.
bool view_sprites_prepare(const char *path, const char *name, reel_game *game, reel_error *error);

#endif
