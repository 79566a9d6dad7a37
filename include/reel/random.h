/// Seeded random numbers, equal on every machine.
#ifndef REEL_RANDOM_H
#define REEL_RANDOM_H

#include <stdint.h>

/// A stream of random numbers (SplitMix64). Start one with `(reel_rng){seed}`.
typedef struct reel_rng {
    /// Any value is a good seed.
    uint64_t state;
} reel_rng;

/// The next 64 random bits.
uint64_t reel_rng_bits(reel_rng *rng);

/// A number from 0 up to, but not including, 1.
double reel_rng_unit(reel_rng *rng);

/// A number between `low` and `high`.
float reel_rng_range(reel_rng *rng, float low, float high);

/// A whole number from `low` to `high`, both included, each as likely as any other.
int64_t reel_rng_int(reel_rng *rng, int64_t low, int64_t high);

#endif
