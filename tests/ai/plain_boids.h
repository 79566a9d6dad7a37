// Boids the plain way: each looks at every other. It is the tests' truth and the benchmark's peer.
#ifndef REEL_TEST_PLAIN_BOIDS_H
#define REEL_TEST_PLAIN_BOIDS_H

#include <reel/boids.h>

// `def` has every field set, and no `wander`. The goal is the origin. `wishes` has room for
// `count`. Returns how many neighbours a boid has on average.
float plain_boids_step(const reel_boids_def *def, reel_boid *boids, reel_vec3 *wishes, int count,
                       float seconds);

#endif
