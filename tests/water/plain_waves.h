// A closed grid of waves, one vertex at a time: the truth for the tests, and the peer of the
// benchmark. It takes a step as it is given, so that must be short enough to be stable.
#ifndef REEL_TEST_PLAIN_WAVES_H
#define REEL_TEST_PLAIN_WAVES_H

#include <reel/waves.h>

typedef struct plain_waves {
    reel_waves_def def;
    float *heights, *velocities, *viscosities, *pressures;
} plain_waves;

// Copies the heights and viscosities of a grid that has not been stepped. False without memory.
bool plain_waves_copy(plain_waves *plain, const reel_waves *waves);
void plain_waves_free(plain_waves *plain);
void plain_waves_step(plain_waves *plain, float dt);
void plain_waves_write_surface(const plain_waves *plain, float *heights, reel_wave_normal *normals);

#endif
