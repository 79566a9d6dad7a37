// Models from arrays.
#include "model_private.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

enum {
    MAX_VERTICES = 1 << 24,
    MAX_INDICES = 1 << 26
};

// Keeps areas and squared lengths within a float's range.
#define LARGEST_NUMBER 1e9f

static bool check_attribute(const char *name, const void *array, int count, int width,
                            int vertex_count, reel_error *error) {
    if (count == 0)
        return true;
    if (!array)
        return reel_fail(error, "%s: the array is NULL but its count is %d", name, count);
    if (count != vertex_count)
        return reel_fail(error, "%s: there are %d for %d positions; give one for each", name, count,
                         vertex_count);
    const float *numbers = array;
    for (int i = 0; i < count * width; i++) {
        if (!(fabsf(numbers[i]) <= LARGEST_NUMBER))
            return reel_fail(error,
                             "%s: vertex %d of %d holds %g; numbers must be finite, up to %g", name,
                             i / width + 1, count, numbers[i], LARGEST_NUMBER);
    }
    return true;
}

// The wording counts from one, so that it is true in Lua and in C.
static bool check_indices(const reel_mesh_def *def, reel_error *error) {
    if (def->index_count == 0)
        return def->position_count % 3 == 0 ||
               reel_fail(error,
                         "positions: without indices, each three make a triangle, but there "
                         "are %d",
                         def->position_count);
    if (def->index_count < 0 || def->index_count > MAX_INDICES || def->index_count % 3 != 0)
        return reel_fail(error, "indices: there are %d; give three for each triangle, up to %d",
                         def->index_count, MAX_INDICES);
    if (!def->indices)
        return reel_fail(error, "indices: the array is NULL but its count is %d", def->index_count);
    for (int i = 0; i < def->index_count; i++) {
        if (def->indices[i] >= (uint32_t)def->position_count)
            return reel_fail(error,
                             "indices: triangle %d of %d has a corner outside the %d positions",
                             i / 3 + 1, def->index_count / 3, def->position_count);
    }
    return true;
}

static bool check_def(const reel_mesh_def *def, reel_error *error) {
    int count = def->position_count;
    if (count < 3 || count > MAX_VERTICES)
        return reel_fail(error, "positions: there are %d; a mesh needs from 3 to %d", count,
                         MAX_VERTICES);
    return check_attribute("positions", def->positions, count, 3, count, error) &&
           check_attribute("normals", def->normals, def->normal_count, 3, count, error) &&
           check_attribute("uvs", def->uvs, def->uv_count, 2, count, error) &&
           check_attribute("colors", def->colors, def->color_count, 4, count, error) &&
           check_indices(def, error);
}

// For each vertex, the first one in the same place. The caller frees the array.
static int *weld(const reel_vec3 *positions, int count) {
    size_t slot_count = (size_t)count * 2;
    int *firsts = calloc(count + slot_count, sizeof *firsts);
    if (!firsts)
        return NULL;
    int *slots = firsts + count; // A hash table of vertex numbers plus one.
    for (int i = 0; i < count; i++) {
        // Adding zero turns -0 into 0, which has other bits.
        reel_vec3 place = reel_vec3_add(positions[i], reel_v3(0, 0, 0));
        size_t slot = reel_hash_bytes(0, &place, sizeof place) % slot_count;
        while (slots[slot] && reel_vec3_distance(positions[slots[slot] - 1], place) > 0)
            slot = (slot + 1) % slot_count;
        if (!slots[slot])
            slots[slot] = i + 1;
        firsts[i] = slots[slot] - 1;
    }
    return firsts;
}

// Weighting by each corner's angle makes the result independent of how faces were cut up.
static bool smooth_normals(reel_primitive *primitive) {
    const reel_vec3 *positions = primitive->positions;
    reel_vec3 *normals = primitive->normals;
    int *firsts = weld(positions, primitive->vertex_count);
    if (!firsts)
        return false;
    for (int i = 0; i < primitive->index_count; i++) {
        const uint32_t *triangle = primitive->indices + i / 3 * 3;
        uint32_t corner = primitive->indices[i];
        reel_vec3 out = reel_vec3_sub(positions[triangle[(i + 1) % 3]], positions[corner]);
        reel_vec3 back = reel_vec3_sub(positions[triangle[(i + 2) % 3]], positions[corner]);
        reel_vec3 face = reel_vec3_cross(out, back);
        float angle = (float)reel_atan2(reel_vec3_length(face), reel_vec3_dot(out, back));
        reel_vec3 *sum = &normals[firsts[corner]];
        *sum = reel_vec3_add_scaled(*sum, reel_vec3_normalize(face), angle);
    }
    for (int i = 0; i < primitive->vertex_count; i++)
        normals[i] = normals[firsts[i]];
    free(firsts);
    return true;
}

static void *copy_array(reel_model *model, const void *items, int count, size_t item_size) {
    void *copy = model_alloc(model, count, item_size);
    return copy && items ? memcpy(copy, items, count * item_size) : copy;
}

static bool add_normals(reel_model *model, reel_primitive *primitive, const reel_vec3 *given) {
    primitive->normals = copy_array(model, given, primitive->vertex_count, sizeof(reel_vec3));
    if (!primitive->normals || (!given && !smooth_normals(primitive)))
        return false;
    for (int i = 0; i < primitive->vertex_count; i++) {
        reel_vec3 normal = reel_vec3_normalize(primitive->normals[i]);
        primitive->normals[i] = reel_vec3_length(normal) > 0 ? normal : reel_v3(0, 1, 0);
    }
    return true;
}

bool model_smooth_normals(reel_model *model, reel_primitive *primitive) {
    return add_normals(model, primitive, NULL);
}

static bool add_colors(reel_model *model, reel_primitive *primitive, const reel_mesh_def *def) {
    primitive->colors = model_alloc(model, def->color_count, sizeof(reel_vec4));
    for (int i = 0; primitive->colors && i < def->color_count; i++) {
        primitive->colors[i] = reel_color_to_linear(def->colors[i]);
        if (def->colors[i].a < 1)
            model->materials[0].alpha_mode = REEL_ALPHA_MODE_BLEND;
    }
    return primitive->colors != NULL;
}

static bool fill_primitive(reel_model *model, reel_primitive *primitive, const reel_mesh_def *def) {
    int count = def->position_count;
    primitive->vertex_count = count;
    primitive->index_count = def->index_count ? def->index_count : count;
    primitive->positions = copy_array(model, def->positions, count, sizeof(reel_vec3));
    primitive->indices = model_alloc(model, primitive->index_count, sizeof(uint32_t));
    if (!primitive->positions || !primitive->indices)
        return false;
    for (int i = 0; i < primitive->index_count; i++)
        primitive->indices[i] = def->index_count ? def->indices[i] : (uint32_t)i;
    model->bounds = primitive->bounds = model_bounds_of_points(def->positions, count);
    if (def->uv_count) {
        primitive->uvs[0] = copy_array(model, def->uvs, count, sizeof(reel_vec2));
        if (!primitive->uvs[0])
            return false;
    }
    if (def->color_count && !add_colors(model, primitive, def))
        return false;
    return (def->normal_count == 0 && !def->smooth) ||
           add_normals(model, primitive, def->normal_count ? def->normals : NULL);
}

static bool fill_model(reel_model *model, const reel_mesh_def *def) {
    struct {
        reel_node node;
        reel_mesh mesh;
        reel_primitive primitive;
        reel_material material;
    } *parts = model_alloc(model, 1, sizeof *parts);
    if (!parts)
        return false;
    parts->node = (reel_node){.name = "",
                              .parent = -1,
                              .skin = -1,
                              .light = -1,
                              .rest = REEL_TRANSFORM_IDENTITY,
                              .rest_matrix = REEL_MAT4_IDENTITY};
    parts->mesh = (reel_mesh){.name = "", .primitive_count = 1, .primitives = &parts->primitive};
    parts->material = model_default_material();
    parts->material.metallic = 0;
    parts->material.roughness = 0.8f;
    parts->material.double_sided = def->double_sided;
    model->node_count = model->mesh_count = model->material_count = 1;
    model->nodes = &parts->node;
    model->meshes = &parts->mesh;
    model->materials = &parts->material;
    return fill_primitive(model, &parts->primitive, def);
}

reel_model *reel_model_from_mesh(const reel_mesh_def *def, reel_error *error) {
    if (!check_def(def, error))
        return NULL;
    reel_model *model = model_create();
    if (model && fill_model(model, def))
        return model;
    reel_model_destroy(model);
    reel_fail(error, "out of memory for a mesh of %d vertices", def->position_count);
    return NULL;
}
