// Convex polyhedra.
#ifndef REEL_PHYSICS_HULL_H
#define REEL_PHYSICS_HULL_H

#include <reel/geometry.h>

#include "physics/vector.h"

enum {
    HULL_MAX_CORNERS = REEL_MAX_HULL_CORNERS,
    HULL_MAX_FACES = 2 * HULL_MAX_CORNERS - 4,
    HULL_MAX_EDGES = 3 * HULL_MAX_CORNERS - 6,
    ROUND_SIDES = 24,
};

typedef struct hull_edge {
    uint8_t corners[2], faces[2];
} hull_edge;

// How a solid of unit density fills space. The inertia is about the centre.
typedef struct solid {
    float volume;
    vec3 center;
    mat3 inertia;
} solid;

typedef struct hull {
    vec3 *corners;
    plane *planes;
    hull_edge *edges;
    // Face f runs anticlockwise through loops[loop_starts[f]] to loops[loop_starts[f + 1] - 1].
    uint16_t *loop_starts;
    uint8_t *loops;
    int corner_count, face_count, edge_count;
} hull;

// A hull and its arrays in one block of `size` bytes.
typedef struct stored_hull {
    hull form;
    solid mass;
    reel_bounds bounds;
    int size;
} stored_hull;

// Room for a hull that has been moved. It shares its faces and edges with the original.
typedef struct placed_hull {
    hull form;
    vec3 corners[HULL_MAX_CORNERS];
    plane planes[HULL_MAX_FACES];
} placed_hull;

// A NULL arena is the C heap.
stored_hull *phys_hull_allocate(reel_arena *arena, int corners, int faces, int edges,
                                reel_error *error);
void phys_hull_free(reel_arena *arena, stored_hull *stored);

// Works out its mass and bounds.
void phys_hull_measure(stored_hull *stored);

stored_hull *phys_hull_wrap(reel_arena *arena, const vec3 *points, int count, reel_error *error);
stored_hull *phys_hull_prism(reel_arena *arena, const vec3 *outline, int count, float thickness,
                             reel_error *error);
stored_hull *phys_hull_cylinder(reel_arena *arena, vec3 half, reel_error *error);
stored_hull *phys_hull_cone(reel_arena *arena, vec3 half, reel_error *error);

// `place` may be NULL.
void phys_hull_of_box(placed_hull *placed, vec3 half, const frame *place);
void phys_hull_place(placed_hull *placed, const hull *form, const frame *place);

// Copies out the corners of a face, and counts them.
static inline int hull_face_corners(const hull *form, int face, vec3 *corners) {
    int start = form->loop_starts[face];
    int count = form->loop_starts[face + 1] - start;
    for (int i = 0; i < count; i++)
        corners[i] = form->corners[form->loops[start + i]];
    return count;
}

// The point that is farthest in a direction.
ALWAYS_INLINE int farthest_point(const vec3 *points, int count, vec3 direction) {
    int best = 0;
    float most = dot(points[0], direction);
    for (int i = 1; i < count; i++) {
        float along = dot(points[i], direction);
        best = along > most ? i : best;
        most = reel_max(along, most);
    }
    return best;
}

// The least dot product of a direction with any of the points.
ALWAYS_INLINE float least_along(const vec3 *points, int count, vec3 direction) {
    float least = dot(points[0], direction);
    for (int i = 1; i < count; i++)
        least = reel_min(dot(points[i], direction), least);
    return least;
}

#endif
