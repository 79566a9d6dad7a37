// Terrains for tests.
#ifndef REEL_TEST_GROUND_H
#define REEL_TEST_GROUND_H

#include <reel/terrain.h>

#include "testing.h"

reel_terrain ground_make(reel_terrain_def def);
void ground_free(reel_terrain *terrain);

// Expects the def to be refused with a message that holds `part`.
void ground_refuse(reel_terrain_def def, const char *part);

// Free the result.
float *ground_read(const reel_terrain *terrain, reel_terrain_rect rect);

#endif
