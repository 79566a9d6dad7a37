// Cuts a decal from the triangles of a model at rest, and finds those triangles again in a pose.
#ifndef REEL_RENDER_DECAL_SHAPE_H
#define REEL_RENDER_DECAL_SHAPE_H

#include "render/effects/effects.h"
#include "render/moment.h"

// Places the vertices of one node's mesh. It starts zeroed; free `joints` afterwards.
typedef struct vertex_poser {
    reel_mat4 rigid;
    bool is_skinned;
    reel_mat4 *joints;
    int joint_capacity;
} vertex_poser;

typedef struct posed_triangle {
    reel_vec3 positions[3], normals[3];
} posed_triangle;

// False if memory runs out.
bool vertex_poser_aim(vertex_poser *poser, const item_moment *moment, int node);

posed_triangle vertex_poser_triangle(const vertex_poser *poser, const reel_primitive *primitive,
                                     int first_index);

// Fills an empty shape. False if memory runs out.
bool decal_shape_cut(decal_shape *shape, const reel_model *model, const reel_mat4 *from_model);

static inline reel_vec3 mix_corners(const reel_vec3 corners[3], reel_vec3 shares) {
    reel_vec3 sum = reel_vec3_scale(corners[0], shares.x);
    return reel_vec3_add_scaled(reel_vec3_add_scaled(sum, corners[1], shares.y), corners[2],
                                shares.z);
}

#endif
