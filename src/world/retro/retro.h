// The retro machine as a system of a world.
#ifndef REEL_WORLD_RETRO_H
#define REEL_WORLD_RETRO_H

#include <reel/retro_art.h>
#include <reel/sound.h>

#include "retro/display.h"
#include "world/world_private.h"

// In the arena, from the first use on.
typedef struct world_retro {
    reel_retro machine;
    retro_bulk bulk;
    retro_display display;
    // NULL unless a cartridge runs the machine.
    const reel_cartridge *cartridge;
    // Of the art, and of every frame so far.
    uint64_t art_hash, hash;
    // The world's voice for each of the mixer's, and which of its notes that plays.
    reel_voice voices[VOICES];
    uint32_t serials[VOICES];
    bool is_in_frame;
} world_retro;

static inline world_retro *world_retro_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_RETRO];
}

// system.c

// The same, and begins a frame unless one is open. The system's step ends it.
reel_retro *world_retro_frame(reel_world *world);
// Hands the machine's failure, if it has one, to the world.
bool world_retro_check(reel_world *world);

// voices.c

// Makes the world's voices do what the mixer's did in the frame that has just been made.
void world_retro_sound(reel_world *world, world_retro *retro);

#endif
