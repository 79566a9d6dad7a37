// The hierarchy, the default scene, skins, and what each node carries.
#include "gltf.h"

#include <string.h>

// A node as the file has it. Indices are the file's.
typedef struct file_node {
    const cJSON *json;
    int parent, first_child, next_sibling;
    bool in_scene;
} file_node;

static void link_children(gltf_reader *reader, file_node *nodes, int parent) {
    const cJSON *children = gltf_array(reader, nodes[parent].json, "children");
    int *link = &nodes[parent].first_child, index;
    GLTF_EACH (reader, item, index, children) {
        int child = gltf_as_index(reader, item, "nodes", reader->model->node_count);
        if (child >= 0 && nodes[child].parent >= 0)
            gltf_fail(reader, item, "nodes[%d] is already a child of nodes[%d]", child,
                      nodes[child].parent);
        if (reader->failed)
            return;
        nodes[child].parent = parent;
        *link = child;
        link = &nodes[child].next_sibling;
    }
}

// A file without scenes shows all its nodes.
static void mark_scene(gltf_reader *reader, file_node *nodes) {
    const cJSON *scenes = gltf_objects(reader, reader->root, "scenes");
    int scene_count = cJSON_GetArraySize(scenes), index;
    int scene = gltf_index(reader, reader->root, "scene", "scenes", scene_count);
    for (int i = 0; i < reader->model->node_count; i++)
        nodes[i].in_scene = scene_count == 0;
    const cJSON *roots =
        gltf_array(reader, cJSON_GetArrayItem(scenes, scene < 0 ? 0 : scene), "nodes");
    GLTF_EACH (reader, item, index, roots) {
        int root = gltf_as_index(reader, item, "nodes", reader->model->node_count);
        if (root >= 0)
            nodes[root].in_scene = true;
    }
}

// Depth first, without recursion: a chain of nodes may be longer than the stack.
static int next_in_tree(const file_node *nodes, int node) {
    if (nodes[node].first_child >= 0)
        return nodes[node].first_child;
    while (node >= 0 && nodes[node].next_sibling < 0)
        node = nodes[node].parent;
    return node < 0 ? -1 : nodes[node].next_sibling;
}

static void sort_nodes(gltf_reader *reader, file_node *nodes) {
    reel_model *model = reader->model;
    int placed = 0;
    for (int root = 0; root < model->node_count; root++) {
        for (int node = nodes[root].parent < 0 ? root : -1; node >= 0;
             node = next_in_tree(nodes, node)) {
            int parent = nodes[node].parent;
            nodes[node].in_scene |= parent >= 0 && nodes[parent].in_scene;
            reader->node_places[node] = placed;
            model->nodes[placed].file_index = node;
            model->nodes[placed++].parent = parent < 0 ? -1 : reader->node_places[parent];
        }
    }
    if (placed == model->node_count)
        return;
    // What no root reaches is on a cycle or hangs from one; going up far enough ends on it.
    int node = 0;
    while (reader->node_places[node] >= 0)
        node++;
    for (int i = 0; i < model->node_count; i++)
        node = nodes[node].parent;
    gltf_fail(reader, nodes[node].json, "the node is its own ancestor");
}

static void read_skin(gltf_reader *reader, const cJSON *json, reel_skin *skin) {
    const cJSON *joints = gltf_array(reader, json, "joints");
    skin->joint_count = cJSON_GetArraySize(joints);
    if (skin->joint_count == 0)
        gltf_fail(reader, json, "it has no joints");
    skin->joints = gltf_alloc(reader, json, skin->joint_count, sizeof(int));
    int index;
    GLTF_EACH (reader, item, index, joints) {
        int node = gltf_as_index(reader, item, "nodes", reader->model->node_count);
        skin->joints[index] = node < 0 ? 0 : reader->node_places[node];
    }
    const cJSON *place = gltf_member(json, "inverseBindMatrices");
    gltf_accessor *binds = gltf_find_accessor(reader, place, 16, 0);
    if (binds && binds->count < skin->joint_count)
        gltf_fail(reader, place, "there are %d matrices for %d joints", binds->count,
                  skin->joint_count);
    skin->inverse_binds = binds ? gltf_decode(reader, binds, GLTF_FORM_NUMBERS)
                                : gltf_alloc(reader, json, skin->joint_count, sizeof(reel_mat4));
    for (int i = 0; !binds && !reader->failed && i < skin->joint_count; i++)
        skin->inverse_binds[i] = REEL_MAT4_IDENTITY;
}

static void read_skins(gltf_reader *reader) {
    reel_model *model = reader->model;
    const cJSON *skins = gltf_objects(reader, reader->root, "skins");
    model->skin_count = cJSON_GetArraySize(skins);
    model->skins = gltf_alloc(reader, skins, model->skin_count, sizeof(reel_skin));
    int index;
    GLTF_EACH (reader, json, index, skins) {
        read_skin(reader, json, &model->skins[index]);
    }
}

static void read_pose(gltf_reader *reader, const cJSON *json, reel_node *node) {
    reel_mat4 matrix;
    node->rest = gltf_numbers(reader, json, "matrix", matrix.m, 16) ? reel_mat4_decompose(&matrix)
                                                                    : REEL_TRANSFORM_IDENTITY;
    gltf_numbers(reader, json, "translation", &node->rest.position, 3);
    gltf_numbers(reader, json, "rotation", &node->rest.rotation, 4);
    gltf_numbers(reader, json, "scale", &node->rest.scale, 3);
    node->rest.rotation = reel_quat_normalize(node->rest.rotation);
    matrix = reel_transform_matrix(&node->rest);
    node->rest_matrix =
        node->parent < 0 ? matrix
                         : reel_mat4_mul(&reader->model->nodes[node->parent].rest_matrix, &matrix);
    bool usable = reel_quat_dot(node->rest.rotation, node->rest.rotation) > 0;
    for (int i = 0; i < 16; i++)
        usable = usable && isfinite(node->rest_matrix.m[i]);
    if (!usable)
        gltf_fail(reader, json, "its transform is too large to hold");
}

static void read_cargo(gltf_reader *reader, const file_node *source, reel_node *node) {
    reel_model *model = reader->model;
    const cJSON *json = source->json, *light = gltf_extension(reader, json, "KHR_lights_punctual");
    node->mesh = gltf_index(reader, json, "mesh", "meshes", model->mesh_count);
    node->skin = gltf_index(reader, json, "skin", "skins", model->skin_count);
    node->light = gltf_index(reader, light, "light", "lights", model->light_count);
    if (!source->in_scene)
        node->mesh = node->light = -1;
    int needed = node->mesh < 0 ? 0 : reader->mesh_notes[node->mesh].joints_needed;
    if (needed == 0)
        node->skin = -1;
    if (node->skin >= 0 && needed > model->skins[node->skin].joint_count)
        gltf_fail(reader, json, "meshes[%d] uses joint %d, but skins[%d] has only %d", node->mesh,
                  needed - 1, node->skin, model->skins[node->skin].joint_count);
}

static int target_count(const reel_model *model, const reel_node *node) {
    return node->mesh < 0 ? 0 : model->meshes[node->mesh].target_count;
}

static void read_weights(gltf_reader *reader, const file_node *nodes) {
    reel_model *model = reader->model;
    size_t total = 0;
    for (int i = 0; i < model->node_count; i++)
        total += target_count(model, &model->nodes[i]);
    model->weights = gltf_alloc(reader, gltf_member(reader->root, "nodes"), total, sizeof(float));
    for (int i = 0; i < model->node_count && !reader->failed; i++) {
        reel_node *node = &model->nodes[i];
        int count = target_count(model, node);
        float *weights = model->weights + model->weight_count;
        node->first_weight = model->weight_count;
        model->weight_count += count;
        if (count > 0 &&
            !gltf_numbers(reader, nodes[node->file_index].json, "weights", weights, count))
            memcpy(weights, reader->mesh_notes[node->mesh].weights, count * sizeof *weights);
    }
}

void gltf_read_nodes(gltf_reader *reader) {
    reel_model *model = reader->model;
    const cJSON *list = gltf_objects(reader, reader->root, "nodes");
    int count = model->node_count = cJSON_GetArraySize(list), index;
    model->nodes = gltf_alloc(reader, list, count, sizeof(reel_node));
    reader->node_places = gltf_alloc_scratch(reader, list, count, sizeof(int));
    file_node *nodes = gltf_alloc_scratch(reader, list, count, sizeof *nodes);
    GLTF_EACH (reader, json, index, list) {
        nodes[index] = (file_node){json, -1, -1, -1};
        reader->node_places[index] = -1;
    }
    for (int i = 0; i < count && !reader->failed; i++)
        link_children(reader, nodes, i);
    if (reader->failed)
        return;
    mark_scene(reader, nodes);
    sort_nodes(reader, nodes);
    read_skins(reader);
    for (int i = 0; i < count && !reader->failed; i++) {
        reel_node *node = &model->nodes[i];
        const file_node *source = &nodes[node->file_index];
        node->name = gltf_copy_text(reader, gltf_member(source->json, "name"));
        read_pose(reader, source->json, node);
        read_cargo(reader, source, node);
    }
    if (!reader->failed)
        read_weights(reader, nodes);
}
