// Prunes skin weights, and makes them from the distances to bones.
#include <reel/model_edit.h>

#include <stdlib.h>

#include "asset/humanoid/joint_names.h"
#include "asset/model_private.h"
#include "reel_fields.h"

// What automatic weights are pruned to.
#define LEAST_AUTOMATIC 0.02f

// A stretch of the skeleton that moves with one joint of the new skin.
typedef struct bone {
    reel_vec3 start, end;
    int joint;
} bone;

typedef struct binder {
    reel_model *result;
    reel_auto_skin_def def;
    // Those of one joint follow each other.
    bone *bones;
    int bone_count;
} binder;

static bool prune(reel_model *owner, reel_primitive *primitive, reel_prune_def def) {
    const reel_primitive old = *primitive;
    int kept = def.influences < old.influences ? def.influences : old.influences;
    if (!model_make_influences(owner, primitive, kept))
        return false;
    for (int vertex = 0; vertex < old.vertex_count; vertex++) {
        size_t first = (size_t)vertex * old.influences;
        for (int i = 0; i < kept && (i == 0 || old.weights[first + i] >= def.least); i++)
            model_add_influence(primitive, vertex, old.joints[first + i], old.weights[first + i]);
    }
    model_normalize_influences(primitive);
    return true;
}

static bool prune_meshes(reel_model *model, reel_prune_def def) {
    model->meshes = MODEL_COPY(model, model->meshes, model->mesh_count, 0);
    for (int i = 0; model->meshes && i < model->mesh_count; i++) {
        reel_mesh *mesh = &model->meshes[i];
        mesh->primitives = MODEL_COPY(model, mesh->primitives, mesh->primitive_count, 0);
        for (int part = 0; part < mesh->primitive_count; part++) {
            if (!mesh->primitives ||
                (mesh->primitives[part].influences && !prune(model, &mesh->primitives[part], def)))
                return false;
        }
    }
    return model->meshes != NULL;
}

reel_model *reel_model_with_pruned_weights(const reel_model *model, const reel_prune_def *def,
                                           reel_error *error) {
    reel_prune_def limits = def ? *def : (reel_prune_def){0};
    if (!reel_fields_resolve(&reel_prune_def_fields, &limits, error))
        return NULL;
    reel_model *result = model_derive(model, NULL);
    bool is_done = (result && prune_meshes(result, limits)) || reel_fail(error, "out of memory");
    return model_keep_if(result, is_done);
}

// The joints that bend a mesh, or if none does, those that are not named as controls.
static void choose_joints(const reel_model *skeleton, bool *is_chosen) {
    bool has_weights = false;
    for (int node = 0; node < skeleton->node_count; node++) {
        const reel_node *carrier = &skeleton->nodes[node];
        if (carrier->mesh < 0 || carrier->skin < 0)
            continue;
        const reel_mesh *mesh = &skeleton->meshes[carrier->mesh];
        for (int part = 0; part < mesh->primitive_count; part++) {
            const reel_primitive *primitive = &mesh->primitives[part];
            for (size_t i = 0; i < (size_t)primitive->vertex_count * primitive->influences; i++)
                is_chosen[skeleton->skins[carrier->skin].joints[primitive->joints[i]]] |=
                    primitive->weights[i] > 0;
            has_weights |= primitive->influences > 0;
        }
    }
    for (int i = 0; i < skeleton->skin_count && !has_weights; i++) {
        for (int joint = 0; joint < skeleton->skins[i].joint_count; joint++) {
            int node = skeleton->skins[i].joints[joint];
            is_chosen[node] = joint_name_meaning(skeleton->nodes[node].name).role != JOINT_HELPER;
        }
    }
}

// A joint reaches to each of its children. One without any goes on as its parent came.
static void add_bones(binder *state, const reel_model *skeleton, int node, int joint) {
    reel_vec3 start = model_node_place(skeleton, node);
    int first = state->bone_count, parent = skeleton->nodes[node].parent;
    for (int child = node + 1; child < skeleton->node_count; child++) {
        if (skeleton->nodes[child].parent == node && skeleton->nodes[child].mesh < 0)
            state->bones[state->bone_count++] =
                (bone){start, model_node_place(skeleton, child), joint};
    }
    reel_vec3 before = parent < 0 ? start : model_node_place(skeleton, parent);
    if (state->bone_count == first)
        state->bones[state->bone_count++] =
            (bone){start, reel_vec3_lerp(before, start, 1.5f), joint};
}

static bool make_skin(binder *state, const reel_model *skeleton, reel_model *scratch) {
    reel_model *result = state->result;
    size_t room = (size_t)skeleton->node_count;
    bool *is_chosen = model_alloc(scratch, room, sizeof *is_chosen);
    state->bones = model_alloc(scratch, 2 * room, sizeof *state->bones);
    reel_skin skin = {0, model_alloc(result, room, sizeof(int)),
                      model_alloc(result, room, sizeof(reel_mat4))};
    if (!is_chosen || !state->bones || !skin.joints || !skin.inverse_binds)
        return false;
    choose_joints(skeleton, is_chosen);
    for (int node = 0; node < skeleton->node_count && skin.joint_count <= UINT16_MAX; node++) {
        if (!is_chosen[node])
            continue;
        add_bones(state, skeleton, node, skin.joint_count);
        skin.inverse_binds[skin.joint_count] = model_invert(&skeleton->nodes[node].rest_matrix);
        skin.joints[skin.joint_count++] = node;
    }
    result->skins = MODEL_COPY(result, &skin, 1, 0);
    result->skin_count = 1;
    return result->skins != NULL;
}

static float distance_to(const bone *near, reel_vec3 point) {
    reel_vec3 along = reel_vec3_sub(near->end, near->start);
    float length = reel_vec3_dot(along, along);
    float share = length > 0 ? reel_vec3_dot(reel_vec3_sub(point, near->start), along) / length : 0;
    return reel_vec3_distance(point,
                              reel_vec3_lerp(near->start, near->end, reel_clamp(share, 0, 1)));
}

// Weights are relative to the nearest bone's, so that no power overflows.
static void weigh(const binder *state, reel_primitive *primitive, int vertex) {
    reel_vec3 point = primitive->positions[vertex];
    float nearest = INFINITY;
    for (int i = 0; i < state->bone_count; i++)
        nearest = reel_min(nearest, distance_to(&state->bones[i], point));
    for (int i = 0; i < state->bone_count;) {
        int joint = state->bones[i].joint;
        float distance = INFINITY, weight = 1;
        for (; i < state->bone_count && state->bones[i].joint == joint; i++)
            distance = reel_min(distance, distance_to(&state->bones[i], point));
        for (int power = 0; power < state->def.falloff && distance > nearest; power++)
            weight *= nearest / distance;
        model_add_influence(primitive, vertex, joint, weight);
    }
}

// Copies a primitive into model space.
static bool bake(reel_model *owner, const model_placement *placement, reel_primitive *primitive) {
    const reel_primitive old = *primitive;
    size_t count = (size_t)old.vertex_count;
    primitive->targets = NULL;
    primitive->tangents = NULL;
    primitive->positions = model_alloc(owner, count, sizeof(reel_vec3));
    primitive->normals = old.normals ? model_alloc(owner, count, sizeof(reel_vec3)) : NULL;
    if (!primitive->positions || (old.normals && !primitive->normals))
        return false;
    for (int i = 0; i < old.vertex_count; i++) {
        primitive->positions[i] = model_place_vertex(placement, &old, i);
        const reel_mat4 *matrix =
            placement->joint_matrices && old.influences
                ? &placement->joint_matrices[old.joints[(size_t)i * old.influences]]
                : &placement->node->rest_matrix;
        if (old.normals)
            primitive->normals[i] =
                reel_vec3_normalize(reel_mat4_direction(matrix, old.normals[i]));
    }
    primitive->bounds = model_bounds_of_points(primitive->positions, old.vertex_count);
    return true;
}

static bool bind_primitive(const binder *state, const model_placement *placement,
                           reel_primitive *primitive) {
    if (!bake(state->result, placement, primitive) ||
        !model_make_influences(state->result, primitive, state->def.influences))
        return false;
    for (int vertex = 0; vertex < primitive->vertex_count; vertex++)
        weigh(state, primitive, vertex);
    model_normalize_influences(primitive);
    return prune(state->result, primitive,
                 (reel_prune_def){state->def.influences, LEAST_AUTOMATIC});
}

static bool bind_node(const binder *state, const reel_model *model, int node) {
    reel_model *result = state->result;
    const reel_mesh *old = &model->meshes[model->nodes[node].mesh];
    reel_mesh *mesh = &result->meshes[result->mesh_count];
    *mesh = (reel_mesh){old->name, old->primitive_count, 0,
                        MODEL_COPY(result, old->primitives, old->primitive_count, 0)};
    reel_node *carrier = model_add_node(result, model->nodes[node].name, -1);
    carrier->mesh = result->mesh_count++;
    carrier->skin = 0;
    model_placement placement = {0};
    bool is_bound = mesh->primitives && model_start_placement(model, node, &placement);
    for (int part = 0; part < mesh->primitive_count && is_bound; part++)
        is_bound = bind_primitive(state, &placement, &mesh->primitives[part]);
    free(placement.joint_matrices);
    return is_bound;
}

// Takes the nodes and clips, without the meshes and the tracks that move their morph targets.
static bool take_skeleton(reel_model *result, const reel_model *skeleton, int more_nodes) {
    result->node_count = skeleton->node_count;
    result->nodes = MODEL_COPY(result, skeleton->nodes, skeleton->node_count, more_nodes);
    result->clip_count = skeleton->clip_count;
    result->clips = MODEL_COPY(result, skeleton->clips, skeleton->clip_count, 0);
    result->meshes = model_alloc(result, (size_t)more_nodes, sizeof(reel_mesh));
    result->mesh_count = result->weight_count = result->light_count = 0;
    if (!result->nodes || !result->clips || !result->meshes)
        return false;
    for (int i = 0; i < result->node_count; i++) {
        reel_node *node = &result->nodes[i];
        node->name = node->mesh < 0 ? node->name : "";
        node->mesh = node->skin = node->light = -1;
        node->first_weight = 0;
    }
    for (int i = 0; i < result->clip_count; i++) {
        const reel_clip *old = &skeleton->clips[i];
        reel_clip *clip = &result->clips[i];
        clip->tracks = model_alloc(result, (size_t)old->track_count, sizeof(reel_track));
        clip->track_count = 0;
        if (!clip->tracks)
            return false;
        for (int track = 0; track < old->track_count; track++) {
            if (old->tracks[track].target != REEL_TRACK_TARGET_WEIGHTS)
                clip->tracks[clip->track_count++] = old->tracks[track];
        }
    }
    return true;
}

reel_model *reel_model_with_auto_skin(const reel_model *model, const reel_model *skeleton,
                                      const reel_auto_skin_def *def, reel_error *error) {
    binder state = {.def = def ? *def : (reel_auto_skin_def){0}};
    if (!reel_fields_resolve(&reel_auto_skin_def_fields, &state.def, error))
        return NULL;
    reel_model *scratch = model_create();
    state.result = model_derive(model, skeleton);
    bool is_done = scratch && state.result &&
                   take_skeleton(state.result, skeleton, model->node_count) &&
                   make_skin(&state, skeleton, scratch);
    bool has_joints = !is_done || state.bone_count > 0;
    for (int node = 0; node < model->node_count && is_done && has_joints; node++)
        is_done = model->nodes[node].mesh < 0 || bind_node(&state, model, node);
    reel_model_destroy(scratch);
    if (!is_done || !has_joints)
        reel_fail(error, has_joints ? "out of memory" : "the skeleton has no joints");
    return model_keep_if(state.result, is_done && has_joints && model_finish(state.result, error));
}
