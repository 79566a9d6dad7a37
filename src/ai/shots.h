// Aiming at what moves, and missing it as often as is wanted.
#ifndef REEL_AI_SHOTS_H
#define REEL_AI_SHOTS_H

#include <reel/math.h>
#include <reel/random.h>

// A direction whose line passes within `radius` of `offset` with the chance `accuracy`.
reel_vec3 ai_scatter(reel_rng *rng, reel_vec3 offset, float radius, float accuracy);

// The direction in which a shot of this speed goes `way`, as seen from something with this
// velocity. If that is too fast to catch, it is `way`.
reel_vec3 ai_lead(reel_vec3 way, reel_vec3 velocity, float speed);

#endif
