// The steps that makers of models share.
#include "model_private.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *print_list(reel_model *model, const char *format, va_list arguments) {
    char text[sizeof(reel_error)];
    vsnprintf(text, sizeof text, format, arguments);
    return model_copy(model, text, strlen(text) + 1, strlen(text) + 1, 1);
}

char *model_print(reel_model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = print_list(model, format, arguments);
    va_end(arguments);
    return text;
}

void model_warn(reel_model *model, const char *format, ...) {
    if (!model->warnings)
        model->warnings = (const char **)model_alloc(model, MODEL_MAX_WARNINGS, sizeof(char *));
    if (!model->warnings || model->warning_count == MODEL_MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    model->warnings[model->warning_count] = print_list(model, format, arguments);
    va_end(arguments);
    model->warning_count += model->warnings[model->warning_count] != NULL;
}

void *model_copy(reel_model *model, const void *items, size_t count, size_t capacity,
                 size_t item_size) {
    void *copy = model_alloc(model, capacity, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

static const char *last_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

char *model_copy_stem(reel_model *model, const char *path) {
    const char *name = last_name(path), *dot = strrchr(name, '.');
    return model_print(model, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

// Exporters write the paths of their own machine, so only the name may be of use.
int model_find_image(reel_model *model, reel_source source, const char *path, const char *name) {
    char places[4][REEL_PATH_SIZE] = {""}, inside[REEL_PATH_SIZE];
    snprintf(inside, sizeof inside, "textures/%s", last_name(name));
    bool is_usable[] = {reel_path_beside(path, name, places[0], NULL),
                        reel_path_beside(path, last_name(name), places[1], NULL),
                        reel_path_beside(path, inside, places[2], NULL),
                        reel_path_clean(name, places[3], NULL)};
    for (int i = 0; i < REEL_COUNT(places); i++) {
        reel_bytes file = {0};
        if (!is_usable[i] || !reel_source_read(source, places[i], &file, NULL))
            continue;
        reel_error error;
        reel_image *image = reel_image_decode(places[i], file.data, file.size, &error);
        reel_bytes_free(&file);
        if (!image) {
            model_warn(model, "%s: %s", path, error.message);
            return -1;
        }
        model->images[model->image_count] = image;
        return model->image_count++;
    }
    return -1;
}

reel_node *model_add_node(reel_model *model, const char *name, int parent) {
    int index = model->node_count++;
    model->nodes[index] = (reel_node){.name = name,
                                      .parent = parent,
                                      .file_index = index,
                                      .mesh = -1,
                                      .skin = -1,
                                      .light = -1,
                                      .rest = REEL_TRANSFORM_IDENTITY};
    return &model->nodes[index];
}

void model_place_nodes(reel_model *model) {
    for (int i = 0; i < model->node_count; i++) {
        reel_node *node = &model->nodes[i];
        reel_mat4 local = reel_transform_matrix(&node->rest);
        node->rest_matrix = node->parent < 0
                                ? local
                                : reel_mat4_mul(&model->nodes[node->parent].rest_matrix, &local);
    }
}

reel_mat4 model_invert(const reel_mat4 *matrix) {
    const float *m = matrix->m;
    reel_vec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    reel_vec3 rows[] = {reel_vec3_cross(y, z), reel_vec3_cross(z, x), reel_vec3_cross(x, y)};
    float volume = reel_vec3_dot(x, rows[0]);
    reel_mat4 inverse = REEL_MAT4_IDENTITY;
    for (int i = 0; i < 3 && isnormal(volume); i++) {
        reel_vec3 row = reel_vec3_scale(rows[i], 1 / volume);
        inverse.m[i] = row.x;
        inverse.m[4 + i] = row.y;
        inverse.m[8 + i] = row.z;
        inverse.m[12 + i] = -reel_vec3_dot(row, reel_v3(m[12], m[13], m[14]));
    }
    return inverse;
}

bool model_make_influences(reel_model *model, reel_primitive *primitive, int count) {
    primitive->influences = (count + 3) / 4 * 4;
    size_t total = (size_t)primitive->vertex_count * primitive->influences;
    primitive->joints = model_alloc(model, total, sizeof(uint16_t));
    primitive->weights = model_alloc(model, total, sizeof(float));
    return primitive->joints && primitive->weights;
}

void model_add_influence(reel_primitive *primitive, int vertex, int joint, float weight) {
    uint16_t *joints = primitive->joints + (size_t)vertex * primitive->influences;
    float *weights = primitive->weights + (size_t)vertex * primitive->influences;
    int place = primitive->influences - 1;
    if (!(weight > weights[place]))
        return;
    for (; place > 0 && weights[place - 1] < weight; place--) {
        weights[place] = weights[place - 1];
        joints[place] = joints[place - 1];
    }
    weights[place] = weight;
    joints[place] = (uint16_t)joint;
}

void model_normalize_influences(reel_primitive *primitive) {
    for (int vertex = 0; vertex < primitive->vertex_count; vertex++) {
        float *weights = primitive->weights + (size_t)vertex * primitive->influences;
        double sum = 0;
        for (int i = 0; i < primitive->influences; i++)
            sum += weights[i];
        for (int i = 0; i < primitive->influences; i++)
            weights[i] = sum > 0 ? (float)(weights[i] / sum) : (float)(i == 0);
    }
}

reel_vec3 model_place_vertex(const model_placement *placement, const reel_primitive *primitive,
                             int vertex) {
    reel_vec3 position = primitive->positions[vertex];
    for (int i = 0; i < placement->target_count; i++) {
        if (primitive->targets[i].positions)
            position = reel_vec3_add_scaled(position, primitive->targets[i].positions[vertex],
                                            placement->weights[i]);
    }
    if (!placement->joint_matrices || primitive->influences == 0)
        return reel_mat4_point(&placement->node->rest_matrix, position);
    reel_vec3 sum = {0, 0, 0};
    size_t first = (size_t)vertex * primitive->influences;
    for (size_t i = first; i < first + primitive->influences && primitive->weights[i] > 0; i++) {
        reel_vec3 moved =
            reel_mat4_point(&placement->joint_matrices[primitive->joints[i]], position);
        sum = reel_vec3_add_scaled(sum, moved, primitive->weights[i]);
    }
    return sum;
}

bool model_start_placement(const reel_model *model, int node, model_placement *placement) {
    const reel_node *placed = &model->nodes[node];
    *placement = (model_placement){.node = placed};
    int target_count = model->meshes[placed->mesh].target_count;
    if (target_count > 0)
        placement->weights = model->weights + placed->first_weight;
    for (int i = 0; i < target_count; i++)
        placement->target_count = placement->weights[i] != 0 ? i + 1 : placement->target_count;
    if (placed->skin < 0)
        return true;
    const reel_skin *skin = &model->skins[placed->skin];
    placement->joint_matrices = calloc((size_t)skin->joint_count + 1, sizeof(reel_mat4));
    for (int i = 0; placement->joint_matrices && i < skin->joint_count; i++)
        placement->joint_matrices[i] =
            reel_mat4_mul(&model->nodes[skin->joints[i]].rest_matrix, &skin->inverse_binds[i]);
    return placement->joint_matrices != NULL;
}

static bool measure_node(reel_model *model, int node, reel_error *error) {
    model_placement placement;
    if (!model_start_placement(model, node, &placement))
        return reel_fail(error, "out of memory");
    bool is_finite = true;
    const reel_mesh *mesh = &model->meshes[model->nodes[node].mesh];
    for (int part = 0; part < mesh->primitive_count; part++) {
        for (int i = 0; i < mesh->primitives[part].vertex_count; i++) {
            reel_vec3 point = model_place_vertex(&placement, &mesh->primitives[part], i);
            is_finite &= reel_vec3_is_finite(point);
            model->bounds = reel_bounds_add(model->bounds, point);
        }
    }
    free(placement.joint_matrices);
    return is_finite || reel_fail(error, "the vertices of '%s' are too far away to hold",
                                  model->nodes[node].name);
}

bool model_finish(reel_model *model, reel_error *error) {
    model_place_nodes(model);
    model->bounds = REEL_BOUNDS_EMPTY;
    for (int node = 0; node < model->node_count; node++) {
        if (model->nodes[node].mesh >= 0 && !measure_node(model, node, error))
            return false;
    }
    return true;
}
