// The box of the model at rest.
#include "gltf.h"

// After this many vertices, a rigid primitive is measured by its own box, which may be too large.
#define EXACT_VERTICES 20000000

typedef struct measurer {
    gltf_reader *reader;
    const reel_node *node;
    const reel_mat4 *joint_matrices; // NULL without a skin.
    const float *weights;
    int target_count; // Up to the last target with any weight.
    int64_t vertices_placed;
} measurer;

static reel_vec3 place_vertex(const measurer *state, const reel_primitive *primitive, int vertex) {
    reel_vec3 position = primitive->positions[vertex];
    for (int i = 0; i < state->target_count; i++) {
        if (primitive->targets[i].positions)
            position = reel_vec3_add_scaled(position, primitive->targets[i].positions[vertex],
                                            state->weights[i]);
    }
    if (!state->joint_matrices || primitive->influences == 0)
        return reel_mat4_point(&state->node->rest_matrix, position);
    reel_vec3 sum = {0, 0, 0};
    size_t first = (size_t)vertex * primitive->influences;
    for (size_t i = first; i < first + primitive->influences && primitive->weights[i] > 0; i++) {
        reel_vec3 moved = reel_mat4_point(&state->joint_matrices[primitive->joints[i]], position);
        sum = reel_vec3_add_scaled(sum, moved, primitive->weights[i]);
    }
    return sum;
}

static void add_point(measurer *state, reel_vec3 point) {
    gltf_reader *reader = state->reader;
    if (!reel_vec3_is_finite(point))
        gltf_fail(reader, NULL, "nodes[%d]: its vertices are too far away to hold",
                  state->node->file_index);
    reader->model->bounds = reel_bounds_add(reader->model->bounds, point);
}

static void measure_primitive(measurer *state, const reel_primitive *primitive) {
    gltf_reader *reader = state->reader;
    state->vertices_placed += primitive->vertex_count;
    bool rigid = !state->joint_matrices && state->target_count == 0;
    uint64_t work = rigid ? 0
                          : (uint64_t)primitive->vertex_count *
                                (1 + primitive->influences + state->target_count);
    if (!gltf_spend(reader, gltf_member(reader->root, "nodes"), sizeof *primitive + 4 * work))
        return;
    if (rigid && state->vertices_placed > EXACT_VERTICES) {
        reel_bounds box = reel_bounds_transform(primitive->bounds, &state->node->rest_matrix);
        add_point(state, box.min);
        add_point(state, box.max);
        return;
    }
    for (int i = 0; i < primitive->vertex_count; i++)
        add_point(state, place_vertex(state, primitive, i));
}

static const reel_mat4 *bind_joints(gltf_reader *reader, const reel_skin *skin) {
    reel_mat4 *matrices = gltf_alloc_scratch(reader, NULL, skin->joint_count, sizeof *matrices);
    for (int i = 0; matrices && i < skin->joint_count; i++)
        matrices[i] = reel_mat4_mul(&reader->model->nodes[skin->joints[i]].rest_matrix,
                                    &skin->inverse_binds[i]);
    return matrices;
}

void gltf_measure(gltf_reader *reader) {
    reel_model *model = reader->model;
    measurer state = {.reader = reader};
    model->bounds = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < model->node_count && !reader->failed; i++) {
        const reel_node *node = state.node = &model->nodes[i];
        if (node->mesh < 0)
            continue;
        const reel_mesh *mesh = &model->meshes[node->mesh];
        state.joint_matrices =
            node->skin < 0 ? NULL : bind_joints(reader, &model->skins[node->skin]);
        state.weights = model->weights + node->first_weight;
        state.target_count = mesh->target_count;
        while (state.target_count > 0 && state.weights[state.target_count - 1] == 0)
            state.target_count--;
        for (int part = 0; part < mesh->primitive_count && !reader->failed; part++)
            measure_primitive(&state, &mesh->primitives[part]);
    }
}
