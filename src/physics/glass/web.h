// The web of possible cracks round an impact: rings that grow by a constant factor, tied together
// by radial cracks that wander and fork.
#ifndef REEL_GLASS_WEB_H
#define REEL_GLASS_WEB_H

#include <reel/random.h>

#include "polygon.h"

typedef struct glass_web_def {
    // How many radial cracks leave the impact; at least five.
    int spokes;
    double first_radius;
    // How much larger each ring is than the one before.
    double growth;
    // The last ring holds a circle of this radius.
    double reach;
    // How likely a crack is to fork at a ring.
    double forking;
    double jaggedness;
} glass_web_def;

typedef struct glass_knot {
    // From the impact.
    glass_point point;
    // Where its radial crack comes from.
    int parent;
} glass_knot;

// Ring 0 is knot 0, the impact. Each other ring runs anticlockwise. Two neighbours in it and their
// parents make a convex cell: a triangle if they have the same parent.
typedef struct glass_web {
    glass_knot *knots;
    // Where each ring starts among the knots, and where the last one ends.
    int *rings;
    int knot_count, knot_capacity, ring_count, ring_capacity;
} glass_web;

// False if memory runs out.
bool glass_web_spin(glass_web *web, const glass_web_def *def, reel_rng *rng);

// The knot after one in its ring.
static inline int glass_web_next(const glass_web *web, int ring, int knot) {
    return knot + 1 < web->rings[ring + 1] ? knot + 1 : web->rings[ring];
}

#endif
