// What a cartridge measures of itself with the console's timers. It is at the start of the fast
// RAM, where an emulator's memory view, or a test, can read it.
#ifndef REEL_CARTRIDGE_METERS_H
#define REEL_CARTRIDGE_METERS_H

#include "retro/machine.h"

enum {
    METERS_ADDRESS = 0x03000000,
    FRAME_CYCLES = 280896,
    BLANK_CYCLES = 83776,
};

typedef struct cartridge_meters {
    // The pictures that have been shown, and the frames in which none was ready.
    uint32_t shown, dropped;
    // The cycles of the last picture that was shown: making it, and copying it to the hardware.
    uint32_t making, copying;
    // The parts of both that each zone took.
    uint32_t zones[RETRO_ZONE_COUNT];
    // Where the machine is.
    uint32_t machine;
} cartridge_meters;

#endif
