/// Everything that a game for the retro machine uses. Its `main.c` defines
/// `const reel_cartridge cartridge`; `reel run` plays it, and `reel gba` makes a cartridge file.
#ifndef REEL_CARTRIDGE_H
#define REEL_CARTRIDGE_H

#include <reel/retro.h>
#include <reel/retro_iso.h>
#include <reel/retro_mode7.h>
#include <reel/retro_tower.h>

/// A game's callbacks, any of which may be NULL. Keep all that changes in `state`. @c_only
typedef struct reel_cartridge {
    /// The size of the zeroed struct that is passed as `state`.
    size_t state_size;
    /// Runs once, at the start of the first frame.
    void (*start)(reel_retro *retro, void *state);
    /// Runs in each frame, to move things and draw them.
    void (*tick)(reel_retro *retro, void *state);
    /// Under `--demo`, runs before each `tick` but the first, and returns the buttons to hold.
    unsigned (*demo)(reel_retro *retro, void *state);
} reel_cartridge;

#endif
