// The shape of a collider or a probe, in its own space.
#ifndef REEL_PHYSICS_SHAPE_H
#define REEL_PHYSICS_SHAPE_H

#include <reel/physics.h>

#include "physics/shapes/geometry.h"

// When two shapes meet, the first is never of an earlier kind than the second.
typedef enum shape_kind {
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_BOX,
    SHAPE_HULL,
    SHAPE_TRIANGLES,
} shape_kind;

// A convex shape is all that lies within `radius` of its core: a point, a segment or a polyhedron.
typedef struct shape {
    union {
        stored_hull *hull;
        const reel_geometry *triangles;
    };
    // Half the size of the core of a sphere, capsule or box.
    vec3 half;
    float radius;
    shape_kind kind;
    bool owns_hull;
} shape;

// `def` has been resolved. Hulls that it makes are in `arena`.
bool phys_shape_make(shape *made, reel_arena *arena, const reel_collider_def *def,
                     reel_error *error);
void phys_shape_free(shape *form, reel_arena *arena);

// Triangles have no volume.
solid phys_shape_mass(const shape *form);

reel_bounds phys_shape_bounds(const shape *form, const frame *place);

// The radius of the largest ball about its centre that it holds.
float phys_shape_inner_radius(const shape *form);

// The greatest distance from a point to its core.
float phys_shape_reach(const shape *form, vec3 from);

// Writes the corners of a convex shape's core, at most HULL_MAX_CORNERS, and counts them.
int phys_shape_core(const shape *form, const frame *place, vec3 *points);

// A box or hull as a hull. `place` may be NULL.
const hull *phys_shape_hull(const shape *form, const frame *place, placed_hull *room);

static inline vec3 shape_center(const shape *form) {
    return form->kind == SHAPE_HULL ? form->hull->mass.center : splat(0);
}

#endif
