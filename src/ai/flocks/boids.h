// What a step of boids shares with its vector kernel.
#ifndef REEL_AI_BOIDS_H
#define REEL_AI_BOIDS_H

#include "base/simd.h"

enum {
    // Room after each array for the lanes of the last block.
    BOIDS_PADDING = 16
};

// Boids by cell, with X running fastest. The grid wraps around, so it has room for any spread; it
// has at least three cells each way.
typedef struct boids_grid {
    float *positions[3], *velocities[3];
    // What their neighbours make them do, three numbers for each.
    float *accelerations;
    // The cell along X of each boid.
    int *columns;
    int *starts;
    int size[3];
    float sight, spacing, separation, alignment, cohesion;
} boids_grid;

// For the rows of cells from `begin` to `end - 1`.
SIMD_DECLARE(void, boids_meet, const boids_grid *grid, int begin, int end);

#endif
