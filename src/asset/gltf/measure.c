// The box of the model at rest.
#include "gltf.h"

#include <stdlib.h>

// After this many vertices, a rigid primitive is measured by its own box, which may be too large.
#define EXACT_VERTICES 20000000

typedef struct measurer {
    gltf_reader *reader;
    model_placement placement;
    int64_t vertices_placed;
} measurer;

static void add_point(measurer *state, reel_vec3 point) {
    gltf_reader *reader = state->reader;
    if (!reel_vec3_is_finite(point))
        gltf_fail(reader, NULL, "nodes[%d]: its vertices are too far away to hold",
                  state->placement.node->file_index);
    reader->model->bounds = reel_bounds_add(reader->model->bounds, point);
}

static void measure_primitive(measurer *state, const reel_primitive *primitive) {
    gltf_reader *reader = state->reader;
    state->vertices_placed += primitive->vertex_count;
    bool rigid = !state->placement.joint_matrices && state->placement.target_count == 0;
    uint64_t work = rigid ? 0
                          : (uint64_t)primitive->vertex_count *
                                (1 + primitive->influences + state->placement.target_count);
    if (!gltf_spend(reader, gltf_member(reader->root, "nodes"), sizeof *primitive + 4 * work))
        return;
    if (rigid && state->vertices_placed > EXACT_VERTICES) {
        reel_bounds box =
            reel_bounds_transform(primitive->bounds, &state->placement.node->rest_matrix);
        add_point(state, box.min);
        add_point(state, box.max);
        return;
    }
    for (int i = 0; i < primitive->vertex_count; i++)
        add_point(state, model_place_vertex(&state->placement, primitive, i));
}

void gltf_measure(gltf_reader *reader) {
    reel_model *model = reader->model;
    measurer state = {.reader = reader};
    model->bounds = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < model->node_count && !reader->failed; i++) {
        const reel_node *node = &model->nodes[i];
        size_t joints = node->skin < 0 ? 0 : (size_t)model->skins[node->skin].joint_count;
        if (node->mesh < 0 || !gltf_spend(reader, NULL, joints * sizeof(reel_mat4)))
            continue;
        if (!model_start_placement(model, i, &state.placement))
            gltf_fail(reader, NULL, "out of memory");
        const reel_mesh *mesh = &model->meshes[node->mesh];
        for (int part = 0; part < mesh->primitive_count && !reader->failed; part++)
            measure_primitive(&state, &mesh->primitives[part]);
        free(state.placement.joint_matrices);
    }
}
