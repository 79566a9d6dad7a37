// Animation done plainly and in double precision, one track and one vertex at a time, as the glTF
// specification words it. The tests and the benchmarks take it as the truth.
#ifndef REEL_TESTS_EXACT_H
#define REEL_TESTS_EXACT_H

#include <reel/model.h>

enum {
    EXACT_MAX_NODES = 256,
    EXACT_MAX_WEIGHTS = 256
};

typedef struct exact_node {
    double position[3], rotation[4], scale[3];
} exact_node;

typedef struct exact_pose {
    exact_node nodes[EXACT_MAX_NODES];
    double weights[EXACT_MAX_WEIGHTS];
} exact_pose;

typedef struct exact_matrix {
    double m[16];
} exact_matrix;

typedef struct exact_vertex {
    reel_vec3 position, normal;
} exact_vertex;

// A clip of -1 gives the rest pose.
void exact_sample(const reel_model *model, int clip, double time, exact_pose *pose);

void exact_blend(const reel_model *model, exact_pose *pose, const exact_pose *other, double amount);

void exact_matrices(const reel_model *model, const exact_pose *pose, exact_matrix *matrices);

// The angle between two rotations.
double exact_degrees(const double expected[4], reel_quat actual);

// The greatest difference between two matrices' numbers.
double exact_matrix_error(const exact_matrix *expected, const reel_mat4 *actual);

exact_vertex exact_skin(const reel_model *model, const reel_mat4 *matrices, const float *weights,
                        int node, int primitive, int vertex);

#endif
