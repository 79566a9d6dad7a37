// A model's triangles in its own space, in one pose, for tools that trace or draw them.
#ifndef REEL_TOOL_POSED_H
#define REEL_TOOL_POSED_H

#include <reel/model.h>

// One primitive of one node.
typedef struct posed_piece {
    const reel_primitive *primitive;
    const reel_material *material;
    // One for each vertex, and room for one more. A zero normal stands for that of the face.
    reel_vec3 *positions, *normals;
    // With handedness in `w`; NULL if the primitive has none.
    reel_vec4 *tangents;
    // Whether its node mirrors it, so that its triangles run clockwise.
    bool is_mirrored;
    // The number of its first triangle among those of all the pieces.
    int first_triangle;
    // How many morph targets its mesh has.
    int target_count;
} posed_piece;

typedef struct posed_model {
    const reel_model *model;
    posed_piece *pieces;
    int piece_count, triangle_count;
    reel_bounds bounds;
} posed_model;

// A place on a piece: one of its triangles, and the weights of the corners.
typedef struct posed_place {
    const posed_piece *piece;
    int triangle;
    float weights[3];
} posed_place;

// A point of a surface. `normal` is the smooth one, and `face` that of its triangle.
typedef struct posed_point {
    reel_vec3 position, normal, face;
} posed_point;

// `matrices`, one a node, and morph `weights` may be NULL for the rest pose. Free it even if this
// fails.
bool posed_model_init(posed_model *posed, const reel_model *model, const reel_mat4 *matrices,
                      const float *weights, reel_error *error);
void posed_model_free(posed_model *posed);

static inline const uint32_t *posed_corners(const posed_piece *piece, int triangle) {
    return piece->primitive->indices + 3 * (size_t)triangle;
}

static inline int posed_triangle_count(const posed_piece *piece) {
    return piece->primitive->index_count / 3;
}

// Points out of its front, and is twice as long as its area.
reel_vec3 posed_face(const posed_piece *piece, int triangle);
posed_point posed_point_at(const posed_place *place);
// Zero if the piece lacks the set.
reel_vec2 posed_uv(const posed_place *place, int set);
// Linear, with its texture and vertex colours.
reel_vec4 posed_color(const posed_model *posed, const posed_place *place);

#endif
