// When and where each particle of an emitter is born.
#ifndef REEL_EFFECT_BIRTHS_H
#define REEL_EFFECT_BIRTHS_H

#include <reel/particles.h>

#include "effect/batch.h"

static inline const reel_emitter_def *emitter_of(const reel_emission *emission) {
    return &emission->effect->def.emitter[emission->emitter];
}

// Fills in what all the batches of an emission share.
void births_describe(particle_batch *batch, const reel_emission *emission);

// Fills in the batch's `count` particles from the one numbered `first`, as of `time` and counting
// from `origin`. Their times of birth go to `births`.
void births_fill(particle_batch *batch, const reel_emission *emission, int64_t first, double time,
                 reel_vec3 origin, double births[BATCH_SIZE]);

#endif
