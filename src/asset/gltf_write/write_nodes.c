// Nodes, skins, the scene and clips.
#include "writer.h"

#include <stdlib.h>

static int top_of(const reel_model *model, int node) {
    while (model->nodes[node].parent >= 0)
        node = model->nodes[node].parent;
    return node;
}

// glTF wants the joints of a skin to hang from one node.
static bool needs_common_root(const reel_model *model) {
    for (int index = 0; index < model->skin_count; index++) {
        const reel_skin *skin = &model->skins[index];
        for (int i = 1; i < skin->joint_count; i++) {
            if (top_of(model, skin->joints[i]) != top_of(model, skin->joints[0]))
                return true;
        }
    }
    return false;
}

static void put_skin(gltf_writer *writer, const reel_skin *skin) {
    cJSON *json = gltf_put_item(writer, writer->root, "skins");
    for (int i = 0; i < skin->joint_count; i++) {
        reel_mat4 bind = skin->inverse_binds[i];
        bind.m[3] = bind.m[7] = bind.m[11] = 0;
        bind.m[15] = 1;
        reel_bytes_append(&writer->scratch, &bind, sizeof bind);
        gltf_put_integer(writer, gltf_put_array(writer, json, "joints"), NULL, skin->joints[i]);
    }
    gltf_put_integer(writer, json, "inverseBindMatrices",
                     gltf_put_accessor(writer, (gltf_layout){GLTF_FLOAT, 16}));
}

static reel_quat unit_rotation(reel_quat rotation) {
    bool is_unit = fabsf(reel_quat_dot(rotation, rotation) - 1) < 1e-6f;
    rotation = is_unit ? rotation : reel_quat_normalize(rotation);
    return (reel_quat){reel_clamp(rotation.x, -1, 1), reel_clamp(rotation.y, -1, 1),
                       reel_clamp(rotation.z, -1, 1), reel_clamp(rotation.w, -1, 1)};
}

static void put_place(gltf_writer *writer, cJSON *json, const reel_transform *rest) {
    reel_quat rotation = unit_rotation(rest->rotation);
    if (rest->position.x != 0 || rest->position.y != 0 || rest->position.z != 0)
        gltf_put_floats(writer, json, "translation", &rest->position, 3);
    if (rotation.x != 0 || rotation.y != 0 || rotation.z != 0)
        gltf_put_floats(writer, json, "rotation", &rotation, 4);
    if (rest->scale.x != 1 || rest->scale.y != 1 || rest->scale.z != 1)
        gltf_put_floats(writer, json, "scale", &rest->scale, 3);
}

static bool has_mesh(const gltf_writer *writer, const reel_node *node) {
    return node->mesh >= 0 && writer->meshes[node->mesh] >= 0;
}

static void put_node(gltf_writer *writer, cJSON *json, const reel_node *node) {
    const reel_model *model = writer->model;
    gltf_put_text(writer, json, "name", node->name);
    put_place(writer, json, &node->rest);
    if (node->light >= 0)
        gltf_put_integer(writer, gltf_put_extension(writer, json, "KHR_lights_punctual"), "light",
                         node->light);
    if (!has_mesh(writer, node))
        return;
    const reel_mesh *mesh = &model->meshes[node->mesh];
    gltf_put_integer(writer, json, "mesh", writer->meshes[node->mesh]);
    if (node->skin >= 0 && mesh->primitives[0].influences > 0)
        gltf_put_integer(writer, json, "skin", node->skin);
    if (mesh->target_count > 0)
        gltf_put_floats(writer, json, "weights", model->weights + node->first_weight,
                        mesh->target_count);
}

void gltf_write_nodes(gltf_writer *writer) {
    const reel_model *model = writer->model;
    cJSON **nodes = (cJSON **)calloc((size_t)model->node_count + 1, sizeof(cJSON *));
    writer->failed |= !nodes;
    gltf_put_integer(writer, writer->root, "scene", 0);
    cJSON *scene = gltf_put_item(writer, writer->root, "scenes"), *root = NULL;
    for (int i = 0; nodes && i < model->node_count; i++) {
        nodes[i] = gltf_put_item(writer, writer->root, "nodes");
        put_node(writer, nodes[i], &model->nodes[i]);
    }
    if (needs_common_root(model)) {
        root = gltf_put_item(writer, writer->root, "nodes");
        gltf_put_integer(writer, gltf_put_array(writer, scene, "nodes"), NULL, model->node_count);
    }
    for (int i = 0; nodes && i < model->node_count; i++) {
        cJSON *parent = model->nodes[i].parent >= 0 ? nodes[model->nodes[i].parent] : root;
        cJSON *list = parent ? gltf_put_array(writer, parent, "children")
                             : gltf_put_array(writer, scene, "nodes");
        gltf_put_integer(writer, list, NULL, i);
    }
    free((void *)nodes);
    for (int i = 0; i < model->skin_count; i++)
        put_skin(writer, &model->skins[i]);
}

// Times must rise, so keys that share one are moved apart by the least amount.
static int put_times(gltf_writer *writer, const reel_track *track) {
    float time = 0;
    for (int i = 0; i < track->key_count; i++) {
        time = reel_max(track->times[i], i ? nextafterf(reel_max(time, 1e-30f), INFINITY) : 0);
        reel_bytes_append(&writer->scratch, &time, sizeof time);
    }
    return gltf_put_accessor(writer, (gltf_layout){GLTF_FLOAT, 1, .has_bounds = true});
}

// A spline of one key is written as that key alone.
static int put_values(gltf_writer *writer, const reel_track *track) {
    bool is_spline = track->interpolation == REEL_INTERPOLATION_CUBIC;
    for (int i = 0; i < track->key_count * (is_spline ? 3 : 1); i++) {
        const float *value = track->values + (size_t)i * track->width;
        bool is_tangent = is_spline && i % 3 != 1;
        if (is_tangent && track->key_count == 1)
            continue;
        if (track->target == REEL_TRACK_TARGET_ROTATION && !is_tangent) {
            reel_quat unit = unit_rotation((reel_quat){value[0], value[1], value[2], value[3]});
            reel_bytes_append(&writer->scratch, &unit, sizeof unit);
        } else {
            reel_bytes_append(&writer->scratch, value, sizeof(float) * track->width);
        }
    }
    int width = track->target == REEL_TRACK_TARGET_WEIGHTS ? 1 : track->width;
    return gltf_put_accessor(writer, (gltf_layout){GLTF_FLOAT, width});
}

// Of two tracks of one property, the later wins.
static bool is_wanted(const gltf_writer *writer, const reel_clip *clip, int index) {
    const reel_track *track = &clip->tracks[index];
    for (int i = index + 1; i < clip->track_count; i++) {
        if (clip->tracks[i].node == track->node && clip->tracks[i].target == track->target)
            return false;
    }
    return track->target != REEL_TRACK_TARGET_WEIGHTS ||
           (track->width > 0 && has_mesh(writer, &writer->model->nodes[track->node]));
}

static void put_track(gltf_writer *writer, cJSON *json, const reel_track *track, int index) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    cJSON *sampler = gltf_put_item(writer, json, "samplers");
    gltf_put_integer(writer, sampler, "input", put_times(writer, track));
    gltf_put_integer(writer, sampler, "output", put_values(writer, track));
    gltf_put_text(writer, sampler, "interpolation",
                  interpolations[track->key_count > 1 ? track->interpolation : 0]);
    cJSON *channel = gltf_put_item(writer, json, "channels");
    gltf_put_integer(writer, channel, "sampler", index);
    cJSON *target = gltf_put_object(writer, channel, "target");
    gltf_put_integer(writer, target, "node", track->node);
    gltf_put_text(writer, target, "path", paths[track->target]);
}

// A clip that moves nothing is left out.
void gltf_write_clips(gltf_writer *writer) {
    for (int index = 0; index < writer->model->clip_count; index++) {
        const reel_clip *clip = &writer->model->clips[index];
        cJSON *json = NULL;
        for (int i = 0, written = 0; i < clip->track_count; i++) {
            if (!is_wanted(writer, clip, i))
                continue;
            json = json ? json : gltf_put_item(writer, writer->root, "animations");
            put_track(writer, json, &clip->tracks[i], written++);
        }
        if (json)
            gltf_put_text(writer, json, "name", clip->name);
    }
}
