// Names for every clip and morph weight, so that those of a file that gives none can be asked for.
#include <stdio.h>
#include <string.h>

#include <reel/hash.h>

#include "anim/internal.h"
#include "base/hash_index.h"
#include "rig.h"

static const char *number_name(reel_rig *rig, int index, reel_error *error) {
    enum {
        SIZE = sizeof "-2147483648"
    };
    char *name = anim_rig_alloc(rig, SIZE, 1, error);
    if (name)
        snprintf(name, SIZE, "%d", index + 1);
    return name;
}

static bool name_clips(reel_rig *rig, reel_error *error) {
    const reel_model *model = rig->model;
    hash_index seen = {0};
    bool is_good = true;
    for (int clip = 0; is_good && clip < model->clip_count; clip++) {
        const char *name = model->clips[clip].name;
        uint64_t hash = reel_hash_text(0, name);
        bool is_usable = name[0] && hash_index_get(&seen, hash) < 0;
        rig->clip_names[clip] = is_usable ? name : number_name(rig, clip, error);
        is_good = rig->clip_names[clip] &&
                  (hash_index_put(&seen, hash, clip) || reel_fail(error, "out of memory"));
    }
    hash_index_free(&seen);
    return is_good;
}

static bool name_weights(reel_rig *rig, const reel_node *node, reel_error *error) {
    const reel_mesh *mesh = &rig->model->meshes[node->mesh];
    for (int target = 0; target < mesh->target_count; target++) {
        const char *name = mesh->target_names[target];
        name = name[0] ? name : number_name(rig, target, error);
        if (!name)
            return false;
        rig->weight_names[node->first_weight + target] = name;
    }
    return true;
}

bool anim_prepare_names(reel_rig *rig, reel_error *error) {
    const reel_model *model = rig->model;
    rig->clip_names = anim_rig_alloc(rig, model->clip_count, sizeof(const char *), error);
    rig->weight_names = anim_rig_alloc(rig, model->weight_count, sizeof(const char *), error);
    if (!rig->clip_names || !rig->weight_names || !name_clips(rig, error))
        return false;
    for (int weight = 0; weight < model->weight_count; weight++)
        rig->weight_names[weight] = "";
    for (int node = 0; node < model->node_count; node++)
        if (model->nodes[node].mesh >= 0 && !name_weights(rig, &model->nodes[node], error))
            return false;
    return true;
}

const char *reel_rig_clip_name(const reel_rig *rig, int clip) {
    return clip >= 0 && clip < rig->model->clip_count ? rig->clip_names[clip] : "";
}

const char *reel_rig_weight_name(const reel_rig *rig, int weight) {
    return weight >= 0 && weight < rig->model->weight_count ? rig->weight_names[weight] : "";
}

int reel_rig_find_clip(const reel_rig *rig, const char *name) {
    for (int clip = 0; clip < rig->model->clip_count; clip++)
        if (strcmp(rig->clip_names[clip], name) == 0)
            return clip;
    return -1;
}

// Some rigs hang their fingers from the forearm, at the wrist. The nearest then stands for the
// hand.
static int node_of_part(const reel_rig *rig, reel_body_part part) {
    const reel_humanoid *body = &rig->humanoid;
    int best = body->nodes[part];
    if (best >= 0 || (part != REEL_BODY_PART_LEFT_HAND && part != REEL_BODY_PART_RIGHT_HAND))
        return best;
    float nearest = INFINITY;
    for (int index = 0; index < rig->model->node_count; index++) {
        const reel_node *node = &rig->model->nodes[index];
        float distance = reel_vec3_distance(reel_mat4_point(&node->rest_matrix, reel_v3(0, 0, 0)),
                                            body->places[part]);
        if (node->parent == body->nodes[reel_body_part_parent(part)] && node->mesh < 0 &&
            distance < nearest) {
            best = index;
            nearest = distance;
        }
    }
    return best;
}

int reel_rig_find_node(const reel_rig *rig, const char *name) {
    const reel_model *model = rig->model;
    int first = reel_model_find_node(model, name);
    for (int node = first; first >= 0 && node < model->node_count; node++)
        if (model->nodes[node].mesh < 0 && strcmp(model->nodes[node].name, name) == 0)
            return node;
    for (int bone = 0; first < 0 && rig->is_humanoid && bone < REEL_BODY_PARTS; bone++)
        if (strcmp(reel_body_part_name(bone), name) == 0)
            return node_of_part(rig, bone);
    return first;
}

int reel_rig_require_node(const reel_rig *rig, const char *name, reel_error *error) {
    reel_suggestion nearest = {.wanted = name ? name : ""};
    int found = nearest.wanted[0] ? reel_rig_find_node(rig, nearest.wanted) : -1;
    if (found >= 0)
        return found;
    for (int node = 0; node < rig->model->node_count; node++)
        reel_suggestion_offer(&nearest, rig->model->nodes[node].name);
    for (int bone = 0; rig->is_humanoid && bone < REEL_BODY_PARTS; bone++)
        if (node_of_part(rig, bone) >= 0)
            reel_suggestion_offer(&nearest, reel_body_part_name(bone));
    reel_fail(error, "the model has no node '%s'%s", nearest.wanted, nearest.hint);
    return -1;
}
