// Meshes. What glTF forbids and the reader forgives, such as a zero normal, is mended on the way.
#include "writer.h"

#include <stdio.h>
#include <string.h>

static void put_attribute(gltf_writer *writer, cJSON *attributes, const char *name, int component,
                          int width) {
    gltf_layout layout = {component, width, GLTF_VERTEX_BUFFER, strcmp(name, "POSITION") == 0};
    gltf_put_integer(writer, attributes, name, gltf_put_accessor(writer, layout));
}

// NULL `floats` are written as zeros.
static void put_plain(gltf_writer *writer, cJSON *attributes, const char *name, const void *floats,
                      int count, int width) {
    size_t size = sizeof(float) * count * width;
    void *copy = reel_bytes_extend(&writer->scratch, size);
    if (copy && floats)
        memcpy(copy, floats, size);
    else if (copy)
        memset(copy, 0, size);
    put_attribute(writer, attributes, name, GLTF_FLOAT, width);
}

static void append_unit(gltf_writer *writer, reel_vec3 direction) {
    if (fabsf(reel_vec3_length(direction) - 1) > 1e-5f)
        direction = reel_vec3_normalize(direction);
    if (!(fabsf(reel_vec3_length(direction) - 1) < 1e-3f))
        direction = reel_v3(0, 1, 0);
    reel_bytes_append(&writer->scratch, &direction, sizeof direction);
}

static void put_directions(gltf_writer *writer, cJSON *attributes,
                           const reel_primitive *primitive) {
    for (int i = 0; i < primitive->vertex_count; i++)
        append_unit(writer, primitive->normals[i]);
    put_attribute(writer, attributes, "NORMAL", GLTF_FLOAT, 3);
    if (!primitive->tangents)
        return;
    for (int i = 0; i < primitive->vertex_count; i++) {
        reel_vec4 tangent = primitive->tangents[i];
        float side = tangent.w < 0 ? -1 : 1;
        append_unit(writer, reel_v3(tangent.x, tangent.y, tangent.z));
        reel_bytes_append(&writer->scratch, &side, sizeof side);
    }
    put_attribute(writer, attributes, "TANGENT", GLTF_FLOAT, 4);
}

static void put_colors(gltf_writer *writer, cJSON *attributes, const reel_primitive *primitive) {
    for (size_t i = 0; i < 4 * (size_t)primitive->vertex_count; i++) {
        float share = reel_clamp(((const float *)primitive->colors)[i], 0, 1);
        reel_bytes_append(&writer->scratch, &share, sizeof share);
    }
    put_attribute(writer, attributes, "COLOR_0", GLTF_FLOAT, 4);
}

// A joint that a vertex names twice gets both weights in its first place.
static float merged_weight(const reel_primitive *primitive, int vertex, int place) {
    size_t first = (size_t)vertex * primitive->influences;
    float sum = 0;
    for (int i = 0; i < primitive->influences; i++) {
        if (primitive->joints[first + i] != primitive->joints[first + place])
            continue;
        if (i < place)
            return 0;
        sum += primitive->weights[first + i];
    }
    return reel_min(sum, 1);
}

static void put_influences(gltf_writer *writer, cJSON *attributes, const reel_primitive *primitive,
                           int set) {
    char name[32];
    for (int vertex = 0; vertex < primitive->vertex_count; vertex++) {
        const uint16_t *joints = primitive->joints + (size_t)vertex * primitive->influences;
        for (int i = 4 * set; i < 4 * set + 4; i++) {
            uint16_t joint = merged_weight(primitive, vertex, i) > 0 ? joints[i] : 0;
            reel_bytes_append(&writer->scratch, &joint, sizeof joint);
        }
    }
    snprintf(name, sizeof name, "JOINTS_%d", set);
    put_attribute(writer, attributes, name, GLTF_UNSIGNED_SHORT, 4);
    for (int vertex = 0; vertex < primitive->vertex_count; vertex++) {
        for (int i = 4 * set; i < 4 * set + 4; i++) {
            float weight = merged_weight(primitive, vertex, i);
            reel_bytes_append(&writer->scratch, &weight, sizeof weight);
        }
    }
    snprintf(name, sizeof name, "WEIGHTS_%d", set);
    put_attribute(writer, attributes, name, GLTF_FLOAT, 4);
}

// Every set that the material reads must be there, and so must the sets before it.
static int count_uv_sets(const reel_material *material, const reel_primitive *primitive) {
    const reel_texture_use *maps[] = {&material->base_color_map, &material->metallic_roughness_map,
                                      &material->normal_map, &material->occlusion_map,
                                      &material->emissive_map};
    int count = primitive->uvs[1] ? 2 : primitive->uvs[0] != NULL;
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        if (maps[i]->image >= 0 && maps[i]->uv_set >= count)
            count = maps[i]->uv_set + 1;
    }
    return count;
}

static int put_indices(gltf_writer *writer, const reel_primitive *primitive) {
    bool is_narrow = primitive->vertex_count <= UINT16_MAX;
    for (int i = 0; i < primitive->index_count; i++) {
        uint16_t narrow = (uint16_t)primitive->indices[i];
        if (is_narrow)
            reel_bytes_append(&writer->scratch, &narrow, sizeof narrow);
        else
            reel_bytes_append(&writer->scratch, &primitive->indices[i], sizeof(uint32_t));
    }
    int component = is_narrow ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT;
    return gltf_put_accessor(writer, (gltf_layout){component, 1, GLTF_INDEX_BUFFER});
}

static void put_primitive(gltf_writer *writer, cJSON *json, const reel_primitive *primitive,
                          int target_count) {
    static const int modes[] = {
        [REEL_TOPOLOGY_TRIANGLES] = 4, [REEL_TOPOLOGY_LINES] = 1, [REEL_TOPOLOGY_POINTS] = 0};
    int count = primitive->vertex_count;
    cJSON *attributes = gltf_put_object(writer, json, "attributes");
    put_plain(writer, attributes, "POSITION", primitive->positions, count, 3);
    if (primitive->normals)
        put_directions(writer, attributes, primitive);
    int uv_sets = count_uv_sets(&writer->model->materials[primitive->material], primitive);
    for (int set = 0; set < uv_sets; set++)
        put_plain(writer, attributes, set ? "TEXCOORD_1" : "TEXCOORD_0", primitive->uvs[set], count,
                  2);
    if (primitive->colors)
        put_colors(writer, attributes, primitive);
    for (int set = 0; set < primitive->influences / 4; set++)
        put_influences(writer, attributes, primitive, set);
    gltf_put_integer(writer, json, "indices", put_indices(writer, primitive));
    gltf_put_integer(writer, json, "material", primitive->material);
    gltf_put_integer(writer, json, "mode", modes[primitive->topology]);
    for (int i = 0; i < target_count; i++) {
        cJSON *target = gltf_put_item(writer, json, "targets");
        put_plain(writer, target, "POSITION", primitive->targets[i].positions, count, 3);
        if (primitive->normals && primitive->targets[i].normals)
            put_plain(writer, target, "NORMAL", primitive->targets[i].normals, count, 3);
    }
}

// A mesh with nothing to draw is left out.
void gltf_write_meshes(gltf_writer *writer) {
    int written = 0;
    for (int index = 0; index < writer->model->mesh_count; index++) {
        const reel_mesh *mesh = &writer->model->meshes[index];
        cJSON *json = NULL;
        for (int i = 0; i < mesh->primitive_count; i++) {
            if (mesh->primitives[i].index_count == 0)
                continue;
            json = json ? json : gltf_put_item(writer, writer->root, "meshes");
            put_primitive(writer, gltf_put_item(writer, json, "primitives"), &mesh->primitives[i],
                          mesh->target_count);
        }
        writer->meshes[index] = json ? written++ : -1;
        if (json)
            gltf_put_text(writer, json, "name", mesh->name);
        for (int i = 0; json && i < mesh->target_count; i++) {
            cJSON *extras = gltf_put_object(writer, json, "extras");
            gltf_put_text(writer, gltf_put_array(writer, extras, "targetNames"), NULL,
                          mesh->target_names[i]);
        }
    }
}
