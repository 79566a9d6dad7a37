// The facts of a model, at rest or at one moment of a clip.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/anim.h>

#include "import/import.h"
#include "inspect.h"

// The shortest decimal that gives the float back, so that 0.1f is not shown as 0.100000001.
static cJSON *json_float(float value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value)
            break;
    }
    return cJSON_CreateNumber(strtod(text, NULL));
}

static cJSON *json_floats(const float *values, int count) {
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(array, json_float(values[i]));
    return array;
}

static cJSON *add_named(cJSON *array, const char *name) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddStringToObject(item, "name", name);
    cJSON_AddItemToArray(array, item);
    return item;
}

static void add_sizes(const reel_model *model, cJSON *facts) {
    double triangles = 0, vertices = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        for (int part = 0; part < model->meshes[i].primitive_count; part++) {
            const reel_primitive *primitive = &model->meshes[i].primitives[part];
            vertices += primitive->vertex_count;
            if (primitive->topology == REEL_TOPOLOGY_TRIANGLES)
                triangles += primitive->index_count / 3.0;
        }
    }
    int images = 0;
    for (int i = 0; i < model->image_count; i++)
        images += model->images[i] != NULL;
    cJSON_AddNumberToObject(facts, "triangles", triangles);
    cJSON_AddNumberToObject(facts, "vertices", vertices);
    cJSON_AddNumberToObject(facts, "meshes", model->mesh_count);
    cJSON_AddNumberToObject(facts, "images", images);
    cJSON_AddNumberToObject(facts, "lights", model->light_count);
    cJSON_AddNumberToObject(facts, "skins", model->skin_count);
}

static bool add_joints(const reel_model *model, cJSON *facts, reel_error *error) {
    bool *counted = calloc((size_t)model->node_count + 1, sizeof *counted);
    if (!counted)
        return reel_fail(error, "out of memory");
    int joints = 0;
    for (int i = 0; i < model->skin_count; i++) {
        for (int joint = 0; joint < model->skins[i].joint_count; joint++) {
            int node = model->skins[i].joints[joint];
            joints += !counted[node];
            counted[node] = true;
        }
    }
    free(counted);
    cJSON_AddNumberToObject(facts, "joints", joints);
    return true;
}

static void add_clips(const reel_model *model, cJSON *facts) {
    cJSON *clips = cJSON_AddArrayToObject(facts, "clips");
    for (int i = 0; i < model->clip_count; i++)
        cJSON_AddItemToObject(add_named(clips, model->clips[i].name), "duration",
                              json_float(model->clips[i].duration));
}

static void add_bounds(reel_bounds box, cJSON *facts) {
    if (box.min.x > box.max.x)
        box = (reel_bounds){0};
    cJSON *bounds = cJSON_AddArrayToObject(facts, "bounds");
    cJSON_AddItemToArray(bounds, json_floats((float[]){box.min.x, box.min.y, box.min.z}, 3));
    cJSON_AddItemToArray(bounds, json_floats((float[]){box.max.x, box.max.y, box.max.z}, 3));
}

// Whole matrices are for programs; people get the position.
static void add_nodes(const reel_posed_model *posed, bool with_matrices, cJSON *facts) {
    const reel_model *model = reel_rig_model(posed->rig);
    cJSON *nodes = cJSON_AddArrayToObject(facts, "nodes");
    for (int i = 0; i < model->node_count; i++) {
        const reel_node *node = &model->nodes[i];
        const float *matrix = posed->matrices[i].m;
        cJSON *item = add_named(nodes, node->name);
        if (node->parent >= 0)
            cJSON_AddNumberToObject(item, "parent", node->parent);
        if (with_matrices)
            cJSON_AddItemToObject(item, "matrix", json_floats(matrix, 16));
        else
            cJSON_AddItemToObject(item, "position", json_floats(matrix + 12, 3));
        if (node->mesh < 0)
            continue;
        cJSON_AddNumberToObject(item, "mesh", node->mesh);
        int count = model->meshes[node->mesh].target_count;
        if (count > 0)
            cJSON_AddItemToObject(item, "weights",
                                  json_floats(posed->weights + node->first_weight, count));
    }
}

static bool add_pose(const reel_model *model, int clip, const tool_options *options, cJSON *facts,
                     reel_error *error) {
    reel_fail(error, "out of memory");
    reel_mat4 *matrices = calloc((size_t)model->node_count + 1, sizeof *matrices);
    reel_rig *rig = matrices ? reel_rig_create(model, error) : NULL;
    reel_pose *pose = rig ? reel_pose_create(rig, NULL, error) : NULL;
    reel_poser *poser = pose ? reel_poser_create(NULL, error) : NULL;
    bool done = poser != NULL;
    if (done) {
        reel_pose_sample(pose, clip, (float)fmin(fmax(options->time, 0), 1e30));
        reel_pose_matrices(pose, matrices);
        reel_posed_model posed = {rig, matrices, reel_pose_weights(pose), NULL};
        reel_bounds bounds = REEL_BOUNDS_EMPTY;
        done = reel_poser_bounds(poser, &posed, -1, &bounds, error);
        add_bounds(bounds, facts);
        add_nodes(&posed, options->json, facts);
    }
    reel_poser_destroy(poser);
    reel_pose_destroy(pose);
    reel_rig_destroy(rig);
    free(matrices);
    return done;
}

bool inspect_find_clip(const reel_model *model, const char *text, int *clip, reel_error *error) {
    if (model->clip_count == 0)
        return reel_fail(error, "it has no clips");
    bool is_number = strspn(text, "0123456789") == strlen(text);
    long index = strtol(text, NULL, 10);
    *clip = is_number && index < model->clip_count ? (int)index : reel_model_find_clip(model, text);
    if (*clip >= 0)
        return true;
    if (is_number)
        return reel_fail(error, "there is no clip %s; they run from 0 to %d", text,
                         model->clip_count - 1);
    reel_suggestion suggestion = {.wanted = text};
    for (int i = 0; i < model->clip_count; i++)
        reel_suggestion_offer(&suggestion, model->clips[i].name);
    return reel_fail(error, "there is no clip '%s'%s", text, suggestion.hint);
}

bool inspect_model(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_model *model = import_model((reel_source){0}, options->path, error);
    if (!model)
        return false;
    for (int i = 0; i < model->warning_count; i++)
        fprintf(stderr, "warning: %s\n", model->warnings[i]);
    int clip = REEL_REST_POSE;
    add_sizes(model, facts);
    bool done = add_joints(model, facts, error);
    add_clips(model, facts);
    done = done && (!options->clip || inspect_find_clip(model, options->clip, &clip, error)) &&
           add_pose(model, clip, options, facts, error);
    reel_model_destroy(model);
    return done || reel_fail_within(error, "%s", options->path);
}
