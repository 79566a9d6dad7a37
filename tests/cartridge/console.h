// A cartridge in the emulator, and the same game in a world, a frame at a time.
#ifndef REEL_TEST_CONSOLE_H
#define REEL_TEST_CONSOLE_H

#include "testing.h"
#include "tools/cartridge/meters.h"
#include "world/retro/retro.h"

typedef struct console {
    struct mCore *core;
    uint32_t screen[REEL_RETRO_WIDTH * REEL_RETRO_HEIGHT];
    reel_world *world;
    // The desktop's save file.
    reel_bytes save;
    // Of the frame that the emulator has just drawn, and the most of each since `worst` was zeroed.
    cartridge_meters meters, worst;
} console;

// Runs `reel gba`, and reads the file that it writes.
reel_bytes console_build(const char *folder);
// `save` may be NULL. The game's `demo` presses the buttons of both.
console *console_start(const reel_bytes *rom, const char *folder, const reel_cartridge *game,
                       const reel_bytes *save);
// Runs both for a frame. Fails unless their machines and pixels are equal, and none was dropped.
void console_step(console *both);
// The emulator's save memory.
reel_bytes console_save(console *both);
// Appends what its left speaker has played since the last call, 32,768 samples a second.
int console_listen(console *both, int16_t *samples, int capacity);
void console_stop(console *both);

static inline double console_share(uint32_t cycles) {
    return 100.0 * cycles / FRAME_CYCLES;
}

#endif
