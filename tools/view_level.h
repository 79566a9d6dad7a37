// Shows a scene or a race track from all sides.
#ifndef REEL_VIEW_LEVEL_H
#define REEL_VIEW_LEVEL_H

#include <reel/game.h>

// `name` counts from the world's folder, and must outlive the game.
reel_game view_level_game(const char *name);

#endif
