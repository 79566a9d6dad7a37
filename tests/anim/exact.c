#include "exact.h"

static double dot4(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalize4(double *q) {
    double length = sqrt(dot4(q, q));
    for (int i = 0; i < 4; i++)
        q[i] /= length;
}

static void lerp(double *value, const double *other, int width, double amount) {
    for (int i = 0; i < width; i++)
        value[i] = value[i] * (1 - amount) + other[i] * amount;
}

static void slerp(double *value, const double *other, double amount) {
    double cosine = dot4(value, other);
    double angle = acos(fmin(fabs(cosine), 1));
    if (angle < 1e-7)
        return;
    double keep = sin((1 - amount) * angle) / sin(angle);
    double take = sin(amount * angle) / sin(angle) * (cosine < 0 ? -1 : 1);
    for (int i = 0; i < 4; i++)
        value[i] = value[i] * keep + other[i] * take;
}

static void read_key(const reel_track *track, int key, double *value) {
    int index = track->interpolation == REEL_INTERPOLATION_CUBIC ? 3 * key + 1 : key;
    for (int i = 0; i < track->width; i++)
        value[i] = track->values[index * track->width + i];
    if (track->target == REEL_TRACK_TARGET_ROTATION)
        normalize4(value);
}

static void read_spline(const reel_track *track, int key, double t, double span, double *value) {
    int width = track->width;
    const float *from = track->values + 3 * key * width;
    const float *to = from + 3 * width;
    for (int i = 0; i < width; i++)
        value[i] = (2 * t * t * t - 3 * t * t + 1) * from[width + i] +
                   span * (t * t * t - 2 * t * t + t) * from[2 * width + i] +
                   (-2 * t * t * t + 3 * t * t) * to[width + i] +
                   span * (t * t * t - t * t) * to[i];
    if (track->target == REEL_TRACK_TARGET_ROTATION)
        normalize4(value);
}

static void sample_track(const reel_track *track, double time, double *value) {
    int key = 0;
    while (key + 1 < track->key_count && track->times[key + 1] <= time)
        key++;
    read_key(track, key, value);
    if (time < track->times[0] || key + 1 == track->key_count ||
        track->interpolation == REEL_INTERPOLATION_STEP)
        return;

    double span = (double)track->times[key + 1] - track->times[key];
    double amount = (time - track->times[key]) / span;
    double next[EXACT_MAX_WEIGHTS];
    read_key(track, key + 1, next);
    if (track->interpolation == REEL_INTERPOLATION_CUBIC)
        read_spline(track, key, amount, span, value);
    else if (track->target == REEL_TRACK_TARGET_ROTATION)
        slerp(value, next, amount);
    else
        lerp(value, next, track->width, amount);
}

static double *target_of(const reel_model *model, const reel_track *track, exact_pose *pose) {
    switch (track->target) {
    case REEL_TRACK_TARGET_POSITION:
        return pose->nodes[track->node].position;
    case REEL_TRACK_TARGET_ROTATION:
        return pose->nodes[track->node].rotation;
    case REEL_TRACK_TARGET_SCALE:
        return pose->nodes[track->node].scale;
    default:
        return pose->weights + model->nodes[track->node].first_weight;
    }
}

void exact_sample(const reel_model *model, int clip, double time, exact_pose *pose) {
    for (int node = 0; node < model->node_count; node++) {
        reel_transform rest = model->nodes[node].rest;
        pose->nodes[node] =
            (exact_node){{rest.position.x, rest.position.y, rest.position.z},
                         {rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w},
                         {rest.scale.x, rest.scale.y, rest.scale.z}};
        normalize4(pose->nodes[node].rotation);
    }
    for (int i = 0; i < model->weight_count; i++)
        pose->weights[i] = model->weights[i];
    for (int i = 0; clip >= 0 && i < model->clips[clip].track_count; i++) {
        const reel_track *track = &model->clips[clip].tracks[i];
        sample_track(track, time, target_of(model, track, pose));
    }
}

void exact_blend(const reel_model *model, exact_pose *pose, const exact_pose *other,
                 double amount) {
    for (int node = 0; node < model->node_count; node++) {
        lerp(pose->nodes[node].position, other->nodes[node].position, 3, amount);
        slerp(pose->nodes[node].rotation, other->nodes[node].rotation, amount);
        lerp(pose->nodes[node].scale, other->nodes[node].scale, 3, amount);
    }
    lerp(pose->weights, other->weights, model->weight_count, amount);
}

static exact_matrix multiply(const exact_matrix *a, const exact_matrix *b) {
    exact_matrix product = {0};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int k = 0; k < 4; k++)
                product.m[4 * column + row] += a->m[4 * k + row] * b->m[4 * column + k];
    return product;
}

// R = (w² - v·v) I + 2 v vᵀ + 2 w [v]×, with each column then scaled.
static exact_matrix local_matrix(const exact_node *node) {
    const double *q = node->rotation;
    exact_matrix matrix = {.m[15] = 1};
    for (int column = 0; column < 3; column++) {
        double *axis = matrix.m + 4 * column;
        int next = (column + 1) % 3;
        int last = (column + 2) % 3;
        axis[column] = 2 * q[3] * q[3] - 1;
        axis[next] = 2 * q[3] * q[last];
        axis[last] = -2 * q[3] * q[next];
        for (int row = 0; row < 3; row++)
            axis[row] = (axis[row] + 2 * q[row] * q[column]) * node->scale[column];
        matrix.m[12 + column] = node->position[column];
    }
    return matrix;
}

void exact_matrices(const reel_model *model, const exact_pose *pose, exact_matrix *matrices) {
    for (int node = 0; node < model->node_count; node++) {
        exact_matrix local = local_matrix(&pose->nodes[node]);
        int parent = model->nodes[node].parent;
        matrices[node] = parent < 0 ? local : multiply(&matrices[parent], &local);
    }
}

double exact_degrees(const double expected[4], reel_quat actual) {
    double other[4] = {actual.x, actual.y, actual.z, actual.w};
    normalize4(other);
    double sign = dot4(expected, other) < 0 ? -1 : 1;
    double chord[4];
    for (int i = 0; i < 4; i++)
        chord[i] = expected[i] - sign * other[i];
    return 4 * asin(sqrt(dot4(chord, chord)) / 2) * 180 / REEL_PI;
}

double exact_matrix_error(const exact_matrix *expected, const reel_mat4 *actual) {
    double worst = 0;
    for (int i = 0; i < 16; i++) {
        double error = fabs(expected->m[i] - actual->m[i]);
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    return worst;
}

static exact_matrix widen(const reel_mat4 *matrix) {
    exact_matrix wide;
    for (int i = 0; i < 16; i++)
        wide.m[i] = matrix->m[i];
    return wide;
}

static exact_matrix skin_matrix(const reel_skin *skin, const reel_mat4 *matrices,
                                const reel_primitive *primitive, int vertex) {
    exact_matrix sum = {0};
    for (int i = vertex * primitive->influences; i < (vertex + 1) * primitive->influences; i++) {
        exact_matrix joint = widen(&matrices[skin->joints[primitive->joints[i]]]);
        exact_matrix bind = widen(&skin->inverse_binds[primitive->joints[i]]);
        exact_matrix product = multiply(&joint, &bind);
        for (int k = 0; k < 16; k++)
            sum.m[k] += product.m[k] * primitive->weights[i];
    }
    return sum;
}

static void add_vector(double *sum, const reel_vec3 *vectors, int vertex, double weight) {
    if (!vectors)
        return;
    sum[0] += vectors[vertex].x * weight;
    sum[1] += vectors[vertex].y * weight;
    sum[2] += vectors[vertex].z * weight;
}

static double determinant(const double *m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
           m[8] * (m[1] * m[6] - m[2] * m[5]);
}

// Solves Mᵀ n = normal by Cramer's rule.
static reel_vec3 carry_normal(const exact_matrix *matrix, const double *normal) {
    double solved[4] = {0};
    for (int row = 0; row < 3; row++) {
        exact_matrix replaced = *matrix;
        for (int column = 0; column < 3; column++)
            replaced.m[4 * column + row] = normal[column];
        solved[row] = determinant(replaced.m) / determinant(matrix->m);
    }
    normalize4(solved);
    return reel_v3(solved[0], solved[1], solved[2]);
}

exact_vertex exact_skin(const reel_model *model, const reel_mat4 *matrices, const float *weights,
                        int node, int primitive, int vertex) {
    const reel_node *owner = &model->nodes[node];
    const reel_mesh *mesh = &model->meshes[owner->mesh];
    const reel_primitive *source = &mesh->primitives[primitive];
    exact_matrix point = {.m[3] = 1};
    double normal[3] = {0};
    add_vector(point.m, source->positions, vertex, 1);
    add_vector(normal, source->normals, vertex, 1);
    for (int target = 0; target < mesh->target_count; target++) {
        double weight = weights[owner->first_weight + target];
        add_vector(point.m, source->targets[target].positions, vertex, weight);
        add_vector(normal, source->targets[target].normals, vertex, weight);
    }
    exact_matrix matrix = owner->skin >= 0 && source->influences > 0
                              ? skin_matrix(&model->skins[owner->skin], matrices, source, vertex)
                              : widen(&matrices[node]);
    exact_matrix moved = multiply(&matrix, &point);
    return (exact_vertex){reel_v3(moved.m[0], moved.m[1], moved.m[2]),
                          carry_normal(&matrix, normal)};
}
