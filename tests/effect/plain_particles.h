// Particles worked out one at a time with the C library: the truth for the tests, and the peer of
// the benchmark. It knows streams and bursts of an effect that stands still.
#ifndef REEL_TEST_PLAIN_PARTICLES_H
#define REEL_TEST_PLAIN_PARTICLES_H

#include <reel/particles.h>

// Writes the particles that live at a time, oldest first, and returns how many there are.
int plain_particles_at(const reel_emission *emission, double time, reel_particle *particles);

typedef struct plain_rank {
    float depth;
    uint32_t index;
} plain_rank;

// From the farthest to the nearest, with qsort.
void plain_particles_sort(const reel_particle *particles, int count, reel_vec3 forward,
                          plain_rank *ranks);

#endif
