// The game in a library that was compiled from a folder of C.
#ifndef REEL_TOOL_GAME_LIBRARY_H
#define REEL_TOOL_GAME_LIBRARY_H

#include <reel/world.h>

// `library` is from dlopen. False if it defines neither a game nor a cartridge.
bool game_library_read(void *library, reel_game *game);

#endif
