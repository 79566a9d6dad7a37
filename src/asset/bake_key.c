#include "bake_key.h"

#include <inttypes.h>
#include <stdio.h>

#include <reel/hash.h>

static bool needs_second_set(const reel_material *material) {
    const reel_texture_use *maps[] = {&material->base_color_map, &material->metallic_roughness_map,
                                      &material->normal_map, &material->emissive_map};
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        if (maps[i]->image >= 0 && maps[i]->uv_set == 1)
            return true;
    }
    return false;
}

static uint64_t hash_array(uint64_t hash, const void *items, int count, size_t item_size) {
    return items ? reel_hash_bytes(hash, items, (size_t)count * item_size) : hash;
}

// The bake is drawn in place of these vertices, so it is stale if any part of them changes.
static uint64_t hash_primitive(uint64_t hash, const reel_primitive *primitive) {
    int count = primitive->vertex_count;
    hash = hash_array(hash, primitive->indices, primitive->index_count, sizeof(uint32_t));
    hash = hash_array(hash, primitive->positions, count, sizeof(reel_vec3));
    hash = hash_array(hash, primitive->normals, count, sizeof(reel_vec3));
    hash = hash_array(hash, primitive->uvs[0], count, sizeof(reel_vec2));
    return hash_array(hash, primitive->colors, count, sizeof(reel_vec4));
}

bake_key bake_key_of(const reel_model *model) {
    bake_key key = {""};
    uint64_t hash = 0;
    if (model->skin_count > 0 || model->clip_count > 0 || model->weight_count > 0)
        return key;
    for (const reel_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        for (int i = 0; node->mesh >= 0 && i < model->meshes[node->mesh].primitive_count; i++) {
            const reel_primitive *primitive = &model->meshes[node->mesh].primitives[i];
            if (primitive->index_count == 0 ||
                needs_second_set(&model->materials[primitive->material]))
                return key;
            hash = hash_primitive(hash, primitive);
        }
    }
    if (hash)
        snprintf(key.text, sizeof key.text, " #%016" PRIx64, hash);
    return key;
}
