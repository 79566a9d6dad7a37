// Meshes: attributes, indices and morph targets.
#include "gltf.h"

#include <stdio.h>

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
};

static void *read_attribute(gltf_reader *reader, const cJSON *attributes, const char *name,
                            int width, gltf_form form, int count) {
    return gltf_decode(
        reader, gltf_find_accessor(reader, gltf_member(attributes, name), width, count), form);
}

static reel_vec4 *read_colors(gltf_reader *reader, const cJSON *attributes, int count) {
    const gltf_accessor *accessor =
        gltf_find_accessor(reader, gltf_member(attributes, "COLOR_0"), 0, count);
    int width = accessor && accessor->width == 3 ? 3 : 4;
    return read_attribute(reader, attributes, "COLOR_0", width, GLTF_FORM_COLORS, count);
}

static void read_vertices(gltf_reader *reader, const cJSON *attributes, reel_primitive *primitive) {
    gltf_accessor *positions =
        gltf_find_accessor(reader, gltf_member(attributes, "POSITION"), 3, 0);
    primitive->positions = gltf_decode(reader, positions, GLTF_FORM_NUMBERS);
    if (!primitive->positions)
        return;
    int count = primitive->vertex_count = positions->count;
    if (!positions->measured)
        positions->bounds = model_bounds_of_points(primitive->positions, count);
    positions->measured = true;
    primitive->bounds = positions->bounds;
    primitive->normals = read_attribute(reader, attributes, "NORMAL", 3, GLTF_FORM_NORMALS, count);
    if (primitive->normals)
        primitive->tangents =
            read_attribute(reader, attributes, "TANGENT", 4, GLTF_FORM_NUMBERS, count);
    for (int set = 0; set < 2; set++) {
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%d",
                 reader->uv_sets[primitive->material].sources[set]);
        primitive->uvs[set] = read_attribute(reader, attributes, name, 2, GLTF_FORM_NUMBERS, count);
    }
    primitive->colors = read_colors(reader, attributes, count);
}

// Which of the file's `count` corners is the `at`th of the unrolled list.
static size_t unrolled_corner(int mode, size_t at, size_t count) {
    size_t triangle = at / 3, corner = at % 3;
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (at + 1) / 2 % count;
    case TRIANGLE_STRIP:
        // Every other triangle is turned over, to keep them all anticlockwise.
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return at;
    }
}

static size_t unrolled_count(int mode, size_t count) {
    if (mode == LINE_LOOP || mode == LINE_STRIP)
        return 2 * (mode == LINE_LOOP ? count : count - 1);
    return mode > TRIANGLES ? 3 * (count - 2) : count;
}

static bool check_indices(gltf_reader *reader, const cJSON *place, const uint32_t *indices,
                          int count, int vertex_count) {
    if (!indices || !gltf_spend(reader, place, count))
        return false;
    for (int i = 0; i < count; i++) {
        if (indices[i] >= (uint32_t)vertex_count)
            return gltf_fail(reader, place, "index %d is %u, but there are only %d vertices", i,
                             indices[i], vertex_count);
    }
    return true;
}

static void read_indices(gltf_reader *reader, const cJSON *json, reel_primitive *primitive) {
    int mode = gltf_integer(reader, json, "mode", 0, TRIANGLES);
    if (mode > TRIANGLE_FAN)
        gltf_fail(reader, gltf_member(json, "mode"), "%d is not a primitive mode", mode);
    const cJSON *place = gltf_member(json, "indices");
    gltf_accessor *accessor = gltf_find_accessor(reader, place, 1, 0);
    uint32_t *given = gltf_decode(reader, accessor, GLTF_FORM_INTEGERS);
    int count = accessor ? accessor->count : primitive->vertex_count;
    if (accessor && !check_indices(reader, place, given, count, primitive->vertex_count))
        return;
    int corners = mode >= TRIANGLES ? 3 : mode == POINTS ? 1 : 2;
    bool is_list = mode == POINTS || mode == LINES || mode == TRIANGLES;
    if (count < corners || (is_list && count % corners != 0))
        gltf_fail(reader, json, "%d corners do not make whole %s", count,
                  corners == 3 ? "triangles" : "lines");
    if (reader->failed)
        return;
    static const reel_topology topologies[] = {REEL_TOPOLOGY_POINTS, REEL_TOPOLOGY_LINES,
                                               REEL_TOPOLOGY_TRIANGLES};
    size_t total = unrolled_count(mode, count);
    primitive->topology = topologies[corners - 1];
    primitive->indices = given && is_list ? given : gltf_alloc(reader, json, total, sizeof *given);
    primitive->index_count = primitive->indices ? (int)total : 0;
    for (int i = 0; primitive->indices != given && i < primitive->index_count; i++) {
        size_t corner = unrolled_corner(mode, i, count);
        primitive->indices[i] = given ? given[corner] : (uint32_t)corner;
    }
}

// A primitive with no targets, in a mesh whose others have some, stays as it is.
static void read_targets(gltf_reader *reader, const cJSON *json, int count,
                         reel_primitive *primitive) {
    const cJSON *targets = gltf_objects(reader, json, "targets");
    int given = cJSON_GetArraySize(targets), index;
    if (given > 0 && given != count)
        gltf_fail(reader, targets, "it has %d morph targets, but another primitive has %d", given,
                  count);
    if (count > 0)
        primitive->targets = gltf_alloc(reader, json, count, sizeof(reel_morph_target));
    GLTF_EACH (reader, target, index, targets) {
        int vertices = primitive->vertex_count;
        reel_morph_target *offsets = &primitive->targets[index];
        offsets->positions =
            read_attribute(reader, target, "POSITION", 3, GLTF_FORM_NUMBERS, vertices);
        if (primitive->normals)
            offsets->normals =
                read_attribute(reader, target, "NORMAL", 3, GLTF_FORM_NUMBERS, vertices);
    }
}

static void read_primitive(gltf_reader *reader, const cJSON *json, int mesh_index) {
    reel_mesh *mesh = &reader->model->meshes[mesh_index];
    gltf_require(reader, json, "attributes");
    const cJSON *attributes = gltf_object(reader, json, "attributes");
    if (!gltf_member(attributes, "POSITION")) {
        gltf_warn(reader, json, "it has no POSITION, so it is left out");
        return;
    }
    reel_primitive *primitive = &mesh->primitives[mesh->primitive_count++];
    primitive->material =
        gltf_index(reader, json, "material", "materials", reader->file_material_count);
    if (primitive->material < 0) {
        primitive->material = reader->file_material_count;
        reader->model->material_count = primitive->material + 1;
    }
    read_vertices(reader, attributes, primitive);
    read_indices(reader, json, primitive);
    read_targets(reader, json, mesh->target_count, primitive);
    int joints = gltf_read_influences(reader, attributes, primitive);
    if (joints > reader->mesh_notes[mesh_index].joints_needed)
        reader->mesh_notes[mesh_index].joints_needed = joints;
}

// Not in the standard, but where every exporter puts them.
static void read_target_names(gltf_reader *reader, const cJSON *json, reel_mesh *mesh) {
    const cJSON *names = gltf_member(gltf_member(json, "extras"), "targetNames");
    const cJSON *name = cJSON_IsArray(names) ? names->child : NULL;
    mesh->target_names = gltf_alloc(reader, json, mesh->target_count, sizeof(const char *));
    for (int i = 0; i < mesh->target_count && !reader->failed; i++, name = name ? name->next : NULL)
        mesh->target_names[i] = gltf_copy_text(reader, name);
}

static void read_mesh(gltf_reader *reader, const cJSON *json, int mesh_index) {
    reel_mesh *mesh = &reader->model->meshes[mesh_index];
    mesh->name = gltf_copy_text(reader, gltf_member(json, "name"));
    gltf_require(reader, json, "primitives");
    const cJSON *primitives = gltf_objects(reader, json, "primitives");
    mesh->primitives =
        gltf_alloc(reader, json, cJSON_GetArraySize(primitives), sizeof(reel_primitive));
    int index;
    GLTF_EACH (reader, primitive, index, primitives) {
        if (mesh->target_count == 0)
            mesh->target_count = cJSON_GetArraySize(gltf_array(reader, primitive, "targets"));
    }
    GLTF_EACH (reader, primitive, index, primitives) {
        read_primitive(reader, primitive, mesh_index);
    }
    if (mesh->target_count == 0)
        return;
    read_target_names(reader, json, mesh);
    float *weights = gltf_alloc_scratch(reader, json, mesh->target_count, sizeof(float));
    gltf_numbers(reader, json, "weights", weights, mesh->target_count);
    reader->mesh_notes[mesh_index].weights = weights;
}

void gltf_read_meshes(gltf_reader *reader) {
    reel_model *model = reader->model;
    const cJSON *meshes = gltf_objects(reader, reader->root, "meshes");
    model->mesh_count = cJSON_GetArraySize(meshes);
    model->meshes = gltf_alloc(reader, meshes, model->mesh_count, sizeof(reel_mesh));
    reader->mesh_notes =
        gltf_alloc_scratch(reader, meshes, model->mesh_count, sizeof(gltf_mesh_note));
    int index;
    GLTF_EACH (reader, json, index, meshes) {
        read_mesh(reader, json, index);
    }
}
