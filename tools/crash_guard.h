// Turns a crash in a tick of a compiled game into a failure of that tick, which can be rewound.
#ifndef REEL_TOOL_CRASH_GUARD_H
#define REEL_TOOL_CRASH_GUARD_H

#include <reel/world.h>

// For `reel_game.protect`.
void crash_guard(reel_world *world, void (*run)(void *context), void *context);

#endif
