// A few of one emitter's particles, laid out for vector code.
#ifndef REEL_EFFECT_BATCH_H
#define REEL_EFFECT_BATCH_H

#include <reel/effect_data.h>

#include "base/simd.h"

enum {
    BATCH_SIZE = 128,
    WIDEST_LANES = 16
};

typedef struct particle_batch {
    const reel_emitter_def *emitter;
    uint32_t seed;
    float scale;
    // The cosines of `hollow` and `spread`, and two directions across the emitter's.
    float nearest, widest;
    reel_vec3 across[2];
    // Lanes past the count, up to a multiple of the widest vector, hold finite numbers.
    int count;

    // Each particle's number and age, and the effect's pose and velocity at its birth.
    uint32_t number[BATCH_SIZE];
    float age[BATCH_SIZE], origin[3][BATCH_SIZE], rotation[4][BATCH_SIZE], motion[3][BATCH_SIZE];

    // What the kernel works out. A particle whose share is 1 or more is dead.
    float position[3][BATCH_SIZE], velocity[3][BATCH_SIZE];
    float life[BATCH_SIZE], share[BATCH_SIZE], size[BATCH_SIZE], angle[BATCH_SIZE];
    float chance[BATCH_SIZE];
} particle_batch;

SIMD_DECLARE(void, particle_batch_run, particle_batch *batch);

// What accelerates a particle that stands still.
static inline reel_vec3 emitter_pull(const reel_emitter_def *emitter, float scale) {
    reel_vec3 gravity = {0, -emitter->gravity, 0};
    return reel_vec3_scale(reel_vec3_add_scaled(gravity, emitter->wind, emitter->drag), scale);
}

#endif
