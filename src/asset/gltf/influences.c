// A primitive's joints and weights, from any number of sets.
#include "gltf.h"

#include <stdio.h>
#include <stdlib.h>

// 256 joints a vertex. Sorting them takes time that grows with the square.
enum {
    MAX_SETS = 64
};

// Exporters leave rounding errors this small below zero.
#define LEAST_WEIGHT (-1e-4f)

static const cJSON *set_member(const cJSON *attributes, const char *prefix, int set) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", prefix, set);
    return gltf_member(attributes, name);
}

static int count_sets(gltf_reader *reader, const cJSON *attributes) {
    for (int set = 0; set <= MAX_SETS; set++) {
        bool has_joints = set_member(attributes, "JOINTS", set);
        bool has_weights = set_member(attributes, "WEIGHTS", set);
        if (has_joints != has_weights)
            gltf_fail(reader, attributes, "it has only one of JOINTS_%d and WEIGHTS_%d", set, set);
        if (!has_joints)
            return set;
    }
    gltf_fail(reader, attributes, "it has more than %d joints a vertex", MAX_SETS * 4);
    return 0;
}

// A joint with no weight becomes joint 0, as exporters fill such places with anything.
static void read_set(gltf_reader *reader, const cJSON *attributes, int set,
                     reel_primitive *primitive) {
    const cJSON *joint_place = set_member(attributes, "JOINTS", set);
    const cJSON *weight_place = set_member(attributes, "WEIGHTS", set);
    const gltf_accessor *joint_accessor =
        gltf_find_accessor(reader, joint_place, 4, primitive->vertex_count);
    const gltf_accessor *weight_accessor =
        gltf_find_accessor(reader, weight_place, 4, primitive->vertex_count);
    if (reader->failed)
        return;
    uint32_t *joints = gltf_decode_copy(reader, joint_accessor, true);
    float *weights = gltf_decode_copy(reader, weight_accessor, false);
    for (size_t i = 0; !reader->failed && i < (size_t)primitive->vertex_count * 4; i++) {
        size_t vertex = i / 4;
        if (weights[i] < LEAST_WEIGHT)
            gltf_fail(reader, weight_place, "vertex %zu has a negative weight", vertex);
        else if (weights[i] > 0 && joints[i] > UINT16_MAX)
            gltf_fail(reader, joint_place, "vertex %zu uses joint %u; the limit is %d", vertex,
                      joints[i], UINT16_MAX);
        else if (weights[i] > 0)
            model_add_influence(primitive, (int)vertex, (int)joints[i], weights[i]);
    }
    free(joints);
    free(weights);
}

int gltf_read_influences(gltf_reader *reader, const cJSON *attributes, reel_primitive *primitive) {
    int sets = count_sets(reader, attributes);
    if (sets == 0)
        return 0;
    primitive->influences = sets * 4;
    size_t total = (size_t)primitive->vertex_count * primitive->influences;
    primitive->joints = gltf_alloc(reader, attributes, total, sizeof(uint16_t));
    primitive->weights = gltf_alloc(reader, attributes, total, sizeof(float));
    for (int set = 0; set < sets; set++)
        read_set(reader, attributes, set, primitive);
    if (reader->failed)
        return 0;
    int highest = 0;
    for (size_t i = 0; i < total; i++)
        highest = primitive->joints[i] > highest ? primitive->joints[i] : highest;
    model_normalize_influences(primitive);
    return highest + 1;
}
