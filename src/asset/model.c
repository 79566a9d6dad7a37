#include "model_private.h"

#include <stdlib.h>
#include <string.h>

// One allocation in the model's list.
struct reel_model_storage {
    struct reel_model_storage *next;
    max_align_t contents[];
};

reel_model *model_create(void) {
    return calloc(1, sizeof(reel_model));
}

void *model_alloc(reel_model *model, size_t count, size_t item_size) {
    struct reel_model_storage *block = NULL;
    if (count <= (SIZE_MAX - sizeof *block) / item_size)
        block = calloc(1, sizeof *block + count * item_size);
    if (!block)
        return NULL;
    block->next = model->storage;
    model->storage = block;
    return block->contents;
}

reel_model *model_derive(const reel_model *base, const reel_model *other) {
    reel_model *model = malloc(sizeof *model);
    if (!model)
        return NULL;
    *model = *base;
    model->storage = NULL;
    model->sharers = model->warning_count = 0;
    model->upright = (reel_quat){0};
    model->bases[0] = (reel_model *)base;
    model->bases[1] = (reel_model *)other;
    for (int i = 0; i < REEL_COUNT(model->bases) && model->bases[i]; i++)
        model->bases[i]->sharers++;
    return model;
}

reel_model *model_keep_if(reel_model *model, bool is_good) {
    if (is_good)
        return model;
    reel_model_destroy(model);
    return NULL;
}

void reel_model_destroy(reel_model *model) {
    if (!model || model->sharers-- > 0)
        return;
    for (int i = 0; i < model->image_count && !model->bases[0]; i++)
        reel_image_destroy(model->images[i]);
    for (int i = 0; i < REEL_COUNT(model->bases); i++)
        reel_model_destroy(model->bases[i]);
    while (model->storage) {
        struct reel_model_storage *next = model->storage->next;
        free(model->storage);
        model->storage = next;
    }
    free(model);
}

reel_material model_default_material(void) {
    const reel_texture_use none = {.image = -1, .transform = {1, 0, 0, 1, 0, 0}};
    return (reel_material){.name = "",
                           .base_color = {1, 1, 1, 1},
                           .metallic = 1,
                           .roughness = 1,
                           .normal_scale = 1,
                           .occlusion_strength = 1,
                           .alpha_cutoff = 0.5f,
                           .base_color_map = none,
                           .metallic_roughness_map = none,
                           .normal_map = none,
                           .occlusion_map = none,
                           .emissive_map = none};
}

reel_bounds model_bounds_of_points(const reel_vec3 *points, int count) {
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        bounds = reel_bounds_add(bounds, points[i]);
    return bounds;
}

int reel_model_find_node(const reel_model *model, const char *name) {
    for (int i = 0; name && i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0)
            return i;
    }
    return -1;
}

bool reel_model_is_within(const reel_model *model, int node, int top) {
    while (node > top)
        node = model->nodes[node].parent;
    return top >= 0 && node == top;
}

int model_find_joint(const reel_model *model, const char *name) {
    int found = -1;
    for (int i = 0; name && i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) != 0)
            continue;
        if (model->nodes[i].mesh < 0)
            return i;
        found = found < 0 ? i : found;
    }
    return found;
}

int reel_model_find_clip(const reel_model *model, const char *name) {
    for (int i = 0; name && i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0)
            return i;
    }
    return -1;
}
