// Shows a bare skeleton: one skinned mesh with a spindle from each joint to each of its children.
#include <reel/model_edit.h>

#include "asset/model_private.h"

enum {
    // The two tips, then four corners around the waist.
    SPINDLE_VERTICES = 6,
    SPINDLE_INDICES = 24,
};

static void add_spindle(reel_primitive *primitive, reel_vec3 start, reel_vec3 end, int joint) {
    reel_vec3 along = reel_vec3_sub(end, start);
    reel_quat turn = reel_quat_between(reel_v3(0, 0, 1), reel_vec3_normalize(along));
    float radius = 0.11f * reel_vec3_length(along);
    uint32_t first = (uint32_t)primitive->vertex_count;
    primitive->positions[first] = start;
    primitive->positions[first + 1] = end;
    for (uint32_t side = 0; side < 4; side++) {
        static const reel_vec3 around[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
        uint32_t corner = first + 2 + side, next = first + 2 + (side + 1) % 4;
        primitive->positions[corner] = reel_vec3_add_scaled(
            reel_vec3_lerp(start, end, 0.2f), reel_quat_rotate(turn, around[side]), radius);
        uint32_t triangles[] = {first, next, corner, first + 1, corner, next};
        for (int i = 0; i < REEL_COUNT(triangles); i++)
            primitive->indices[primitive->index_count++] = triangles[i];
    }
    for (int i = 0; i < SPINDLE_VERTICES; i++)
        model_add_influence(primitive, primitive->vertex_count++, joint, 1);
}

static bool make_spindles(reel_model *model, reel_primitive *primitive) {
    const reel_skin *skin = &model->skins[0];
    size_t room = (size_t)model->node_count;
    int *joint_of = model_alloc(model, room, sizeof *joint_of);
    primitive->vertex_count = SPINDLE_VERTICES * model->node_count;
    primitive->positions = model_alloc(model, SPINDLE_VERTICES * room, sizeof(reel_vec3));
    primitive->indices = model_alloc(model, SPINDLE_INDICES * room, sizeof(uint32_t));
    if (!joint_of || !primitive->positions || !primitive->indices ||
        !model_make_influences(model, primitive, 1))
        return false;
    primitive->vertex_count = 0;
    for (int joint = 0; joint < skin->joint_count && joint <= UINT16_MAX; joint++)
        joint_of[skin->joints[joint]] = joint + 1;
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent, joint = parent < 0 ? -1 : joint_of[parent] - 1;
        if (joint < 0 || reel_vec3_length(model->nodes[node].rest.position) == 0)
            continue;
        reel_mat4 to_mesh = model_invert(&skin->inverse_binds[joint]);
        add_spindle(primitive, reel_mat4_point(&to_mesh, reel_v3(0, 0, 0)),
                    reel_mat4_point(&to_mesh, model->nodes[node].rest.position), joint);
    }
    primitive->bounds = model_bounds_of_points(primitive->positions, primitive->vertex_count);
    return true;
}

static bool add_mesh(reel_model *model) {
    reel_primitive primitive = {0};
    if (!make_spindles(model, &primitive))
        return false;
    if (primitive.vertex_count == 0)
        return true;
    reel_material material = model_default_material();
    material.base_color = (reel_vec4){0.9f, 0.55f, 0.2f, 1};
    material.metallic = 0;
    reel_mesh mesh = {"", 1, 0, MODEL_COPY(model, &primitive, 1, 0)};
    model->materials = MODEL_COPY(model, &material, 1, 0);
    model->meshes = MODEL_COPY(model, &mesh, 1, 0);
    model->material_count = model->mesh_count = 1;
    if (!mesh.primitives || !model->materials || !model->meshes)
        return false;
    reel_node *carrier = model_add_node(model, "", -1);
    carrier->mesh = carrier->skin = 0;
    return true;
}

reel_model *reel_model_with_bones(const reel_model *model, reel_error *error) {
    reel_model *result = model_derive(model, NULL);
    if (result && (model->mesh_count > 0 || model->skin_count == 0))
        return result;
    if (result)
        result->nodes = MODEL_COPY(result, model->nodes, model->node_count, 1);
    bool is_done =
        (result && result->nodes && add_mesh(result)) || reel_fail(error, "out of memory");
    return model_keep_if(result, is_done && model_finish(result, error));
}
