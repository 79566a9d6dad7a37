// What is inside a reel_geometry, and how to get at the triangles of a mesh or a height field.
#ifndef REEL_PHYSICS_GEOMETRY_H
#define REEL_PHYSICS_GEOMETRY_H

#include "physics/shapes/hull.h"
#include "physics/shapes/tree.h"

typedef struct mesh_triangle {
    uint32_t corners[3], wings[3];
    // Its number among the triangles that were given.
    int number;
    int surface;
} mesh_triangle;

// Its arrays follow it in one block of `size` bytes.
struct reel_geometry {
    reel_arena *arena;
    size_t size;
    reel_bounds bounds;
    int skipped;
    // A hull.
    stored_hull *hull;
    // A mesh.
    vec3 *positions;
    mesh_triangle *triangles;
    tree boxes;
    // A height field, whose spacing is above 0. It has `heights`, or else its grid can be read.
    reel_height_source grid;
    float *heights;
    uint8_t *surfaces;
};

typedef struct triangle {
    vec3 corners[3];
    // The far corner of the neighbour across the edge from corner i to the next. Where there is no
    // neighbour it is the triangle's own far corner, as if it were folded back.
    vec3 wings[3];
    int number, surface;
    // Whether all that is under it is solid.
    bool is_ground;
} triangle;

typedef void (*triangle_visitor)(void *context, const triangle *found);

reel_geometry *phys_geometry_allocate(reel_arena *arena, size_t extra_size, reel_error *error);

// Visits the triangles that may be in a box, or that a sweep may meet.
void phys_triangles_in(const reel_geometry *geometry, reel_bounds box, triangle_visitor visit,
                       void *context);
void phys_triangles_along(const reel_geometry *geometry, const box_sweep *sweep,
                          triangle_visitor visit, void *context);

void phys_heights_in(const reel_geometry *field, reel_bounds box, triangle_visitor visit,
                     void *context);
void phys_heights_along(const reel_geometry *field, const box_sweep *sweep, triangle_visitor visit,
                        void *context);

#endif
