/// Games in Lua. The Lua state lives in the world's arena, so it is saved, rewound and hashed with
/// the rest of the world.
#ifndef REEL_SCRIPT_H
#define REEL_SCRIPT_H

#include <reel/game.h>

/// The callbacks that run `main.lua` from a world's folder. Put them in `reel_world_def.game`.
reel_game reel_script_game(void);

/// The callbacks that run another file of the folder, such as "view.lua". The path must outlive
/// them.
reel_game reel_script_game_from(const char *path);

/// The whole Lua API as a definition file for the Lua language server, which gives editors
/// completion and type checks.
const char *reel_script_stubs(void);

#endif
