// Changes to text that keep its syntax, and so get past the parser to what it feeds.
#ifndef REEL_FUZZ_MUTATE_H
#define REEL_FUZZ_MUTATE_H

#include <reel/random.h>

#include "fuzz.h"

// Appends a changed copy of the input, or nothing if the change that it tried does not apply.
void fuzz_mutate(const fuzz_target *target, reel_rng *rng, const uint8_t *data, size_t size,
                 reel_bytes *changed);

#endif
