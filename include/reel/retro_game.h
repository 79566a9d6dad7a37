/// The retro machine in a world, for a program with a `main` of its own.
#ifndef REEL_RETRO_GAME_H
#define REEL_RETRO_GAME_H

#include <reel/cartridge.h>
#include <reel/game.h>

/// A game that runs a cartridge, which must outlive it: one frame in each tick after the first.
reel_game reel_retro_game(const reel_cartridge *cartridge);

/// Writes the 240 x 160 pixels of the last frame, in rows from the top: red, green, blue and alpha.
/// False if the world has no retro machine. @c_only
bool reel_retro_game_pixels(reel_world *world, uint8_t *pixels);

#endif
