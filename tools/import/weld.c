// Assimp gives each corner of each face a vertex, and its own joining ignores weights.
#include "scene.h"

#include <string.h>

#include <reel/hash.h>

// One of a primitive's arrays.
typedef struct attribute {
    void *items;
    size_t size;
} attribute;

typedef struct welder {
    attribute *attributes;
    int count;
} welder;

static void add_attribute(welder *state, void *items, size_t size) {
    if (items)
        state->attributes[state->count++] = (attribute){items, size};
}

static void *item_of(const attribute *array, size_t vertex) {
    return (char *)array->items + vertex * array->size;
}

static uint64_t hash_of(const welder *state, size_t vertex) {
    uint64_t hash = 0;
    for (const attribute *array = state->attributes; array < state->attributes + state->count;
         array++)
        hash = reel_hash_bytes(hash, item_of(array, vertex), array->size);
    return hash;
}

static bool are_equal(const welder *state, size_t first, size_t second) {
    for (const attribute *array = state->attributes; array < state->attributes + state->count;
         array++) {
        if (memcmp(item_of(array, first), item_of(array, second), array->size) != 0)
            return false;
    }
    return true;
}

static void list_attributes(welder *state, const reel_primitive *primitive, int target_count) {
    add_attribute(state, primitive->positions, sizeof(reel_vec3));
    add_attribute(state, primitive->normals, sizeof(reel_vec3));
    add_attribute(state, primitive->uvs[0], sizeof(reel_vec2));
    add_attribute(state, primitive->uvs[1], sizeof(reel_vec2));
    add_attribute(state, primitive->colors, sizeof(reel_vec4));
    add_attribute(state, primitive->joints, primitive->influences * sizeof(uint16_t));
    add_attribute(state, primitive->weights, primitive->influences * sizeof(float));
    for (int i = 0; i < target_count; i++)
        add_attribute(state, primitive->targets[i].positions, sizeof(reel_vec3));
}

void import_weld(importer *in, reel_primitive *primitive, int target_count) {
    size_t count = (size_t)primitive->vertex_count, slot_count = 2 * count + 1;
    welder state = {model_alloc(in->scratch, 7 + (size_t)target_count, sizeof(attribute))};
    // A slot holds a kept vertex, counted from 1.
    uint32_t *slots = model_alloc(in->scratch, slot_count, sizeof *slots);
    uint32_t *places = model_alloc(in->scratch, count, sizeof *places), kept = 0;
    if (in->problem || !state.attributes || !slots || !places)
        return;
    list_attributes(&state, primitive, target_count);
    for (size_t vertex = 0; vertex < count; vertex++) {
        size_t slot = hash_of(&state, vertex) % slot_count;
        while (slots[slot] && !are_equal(&state, slots[slot] - 1, vertex))
            slot = (slot + 1) % slot_count;
        for (int i = 0; i < state.count && !slots[slot]; i++)
            memmove(item_of(&state.attributes[i], kept), item_of(&state.attributes[i], vertex),
                    state.attributes[i].size);
        slots[slot] = slots[slot] ? slots[slot] : ++kept;
        places[vertex] = slots[slot] - 1;
    }
    primitive->vertex_count = (int)kept;
    for (int i = 0; i < primitive->index_count; i++)
        primitive->indices[i] = places[primitive->indices[i]];
}
