// id Software's .md5mesh: joints in model space, and vertices as weighted offsets from them.
#include "skeletal.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_WEIGHTS = 64
};

typedef struct md5_weight {
    int joint;
    float bias;
    reel_vec3 offset;
} md5_weight;

typedef struct md5_vertex {
    int first_weight, weight_count, line;
} md5_vertex;

typedef struct md5_part {
    reel_primitive *primitive;
    md5_vertex *vertices;
    md5_weight *weights;
    int weight_count;
} md5_part;

void md5_read_header(scanner *in) {
    // Z is up and X is the front.
    in->model->upright = (reel_quat){-0.5f, -0.5f, -0.5f, 0.5f};
    if (!scanner_accept(in, "MD5Version"))
        scanner_fail(in, "not an MD5 file: it does not start with MD5Version");
    double version = scanner_number(in);
    if (version != 10)
        scanner_fail(in, "it is MD5 version %g; only 10 is supported", version);
    if (scanner_accept(in, "commandline"))
        scanner_name(in, false);
}

reel_vec3 md5_read_vector(scanner *in) {
    scanner_expect(in, "(");
    reel_vec3 vector = scanner_vec3(in);
    scanner_expect(in, ")");
    return vector;
}

reel_quat md5_rotation(reel_vec3 stored) {
    float w = -sqrtf(reel_max(1 - reel_vec3_dot(stored, stored), 0));
    return reel_quat_normalize((reel_quat){stored.x, stored.y, stored.z, w});
}

static void read_joints(scanner *in, int count) {
    reel_transform *placed = scanner_alloc(in, in->scratch, (size_t)count + 1, sizeof *placed);
    scanner_expect(in, "joints");
    if (!scanner_expect(in, "{"))
        return;
    placed[0] = REEL_TRANSFORM_IDENTITY;
    for (int joint = 0; joint < count && !in->failed; joint++) {
        scanner_about(in, "joint %d of %d", joint + 1, count);
        const char *name = scanner_name(in, false);
        if (!in->failed)
            scanner_about(in, "joint '%s'", name);
        int parent = 1 + scanner_integer(in, "its parent", -1, joint - 1);
        placed[joint + 1] = (reel_transform){md5_read_vector(in), .scale = {1, 1, 1}};
        placed[joint + 1].rotation = md5_rotation(md5_read_vector(in));
        model_add_node(in->model, name, parent)->rest =
            reel_transform_relative(&placed[parent], &placed[joint + 1]);
    }
    scanner_about(in, "after %d joints", count);
    scanner_expect(in, "}");
    skeleton_bind(in, NULL, count);
}

static void read_vertices(scanner *in, md5_part *part) {
    reel_primitive *primitive = part->primitive;
    scanner_expect(in, "numverts");
    int count = primitive->vertex_count = scanner_count(in, "numverts");
    part->vertices = scanner_alloc(in, in->scratch, (size_t)count, sizeof *part->vertices);
    primitive->uvs[0] = scanner_alloc(in, in->model, (size_t)count, sizeof(reel_vec2));
    for (int i = 0; i < count && scanner_expect(in, "vert"); i++) {
        int index = scanner_integer(in, "the number of a vert", 0, count - 1);
        md5_vertex *vertex = &part->vertices[index];
        scanner_expect(in, "(");
        primitive->uvs[0][index].x = (float)scanner_number(in);
        primitive->uvs[0][index].y = (float)scanner_number(in);
        scanner_expect(in, ")");
        vertex->first_weight = scanner_integer(in, "the first weight of a vert", 0, INT32_MAX);
        vertex->weight_count = scanner_integer(in, "the weight count of a vert", 1, MOST_WEIGHTS);
        if (vertex->line)
            scanner_fail(in, "vert %d is given twice", index);
        vertex->line = in->line;
        if (vertex->weight_count > primitive->influences)
            primitive->influences = (vertex->weight_count + 3) / 4 * 4;
    }
}

// Its triangles run clockwise.
static void read_triangles(scanner *in, reel_primitive *primitive) {
    scanner_expect(in, "numtris");
    int count = scanner_count(in, "numtris");
    primitive->indices = scanner_alloc(in, in->model, 3 * (size_t)count, sizeof(uint32_t));
    for (int i = 0; i < count && scanner_expect(in, "tri"); i++) {
        scanner_number(in);
        for (int corner = 2; corner >= 0; corner--)
            primitive->indices[3 * i + corner] =
                (uint32_t)scanner_integer(in, "a corner of a tri", 0, primitive->vertex_count - 1);
        primitive->index_count += 3;
    }
}

static void read_weights(scanner *in, md5_part *part) {
    scanner_expect(in, "numweights");
    int count = part->weight_count = scanner_count(in, "numweights");
    part->weights = scanner_alloc(in, in->scratch, (size_t)count, sizeof *part->weights);
    for (int i = 0; i < count && scanner_expect(in, "weight"); i++) {
        md5_weight *weight =
            &part->weights[scanner_integer(in, "the number of a weight", 0, count - 1)];
        weight->joint =
            scanner_integer(in, "the joint of a weight", 0, in->model->skins->joint_count - 1);
        weight->bias = (float)scanner_number(in);
        weight->offset = md5_read_vector(in);
    }
}

static void bind_vertex(scanner *in, const md5_part *part, int index) {
    const md5_vertex *vertex = &part->vertices[index];
    if (vertex->first_weight > part->weight_count - vertex->weight_count) {
        in->line = vertex->line;
        scanner_fail(in, "vert %d has a weight count of %d from weight %d, but there are only %d",
                     index, vertex->weight_count, vertex->first_weight, part->weight_count);
        return;
    }
    reel_vec3 *position = &part->primitive->positions[index];
    for (int i = 0; i < vertex->weight_count; i++) {
        const md5_weight *weight = &part->weights[vertex->first_weight + i];
        const reel_mat4 *joint = &in->model->nodes[weight->joint + 1].rest_matrix;
        *position =
            reel_vec3_add_scaled(*position, reel_mat4_point(joint, weight->offset), weight->bias);
        model_add_influence(part->primitive, index, weight->joint, weight->bias);
    }
}

static void bind_vertices(scanner *in, const md5_part *part) {
    reel_primitive *primitive = part->primitive;
    size_t count = (size_t)primitive->vertex_count;
    primitive->positions = scanner_alloc(in, in->model, count, sizeof(reel_vec3));
    if (!in->failed && !model_make_influences(in->model, primitive, primitive->influences))
        scanner_fail(in, "out of memory");
    for (int i = 0; i < primitive->vertex_count && !in->failed; i++)
        bind_vertex(in, part, i);
    if (in->failed)
        return;
    model_normalize_influences(primitive);
    primitive->bounds = model_bounds_of_points(primitive->positions, primitive->vertex_count);
    if (!model_smooth_normals(in->model, primitive))
        scanner_fail(in, "out of memory");
}

// A shader is named like its image, without the extension.
static int find_image(scanner *in, const char *shader) {
    static const char *const endings[] = {".png", ".jpg", ".tga", "_d.png", "_d.tga", ""};
    char name[REEL_PATH_SIZE];
    for (int i = 0; shader[0] && i < REEL_COUNT(endings); i++) {
        snprintf(name, sizeof name, "%s%s", shader, endings[i]);
        int image = model_find_image(in->model, in->source, in->path, name);
        if (image >= 0)
            return image;
    }
    if (shader[0])
        model_warn(in->model, "%s: there is no image for the shader '%.200s'", in->path, shader);
    return -1;
}

static int find_material(scanner *in, const char *shader) {
    reel_model *model = in->model;
    for (int i = 0; i < model->material_count; i++) {
        if (strcmp(model->materials[i].name, shader) == 0)
            return i;
    }
    reel_material *material = &model->materials[model->material_count];
    *material = model_default_material();
    material->name = shader;
    material->metallic = 0;
    material->roughness = 0.8f;
    material->base_color_map.image = find_image(in, shader);
    return model->material_count++;
}

static void read_part(scanner *in, reel_mesh *mesh) {
    md5_part part = {&mesh->primitives[mesh->primitive_count]};
    *part.primitive = (reel_primitive){0};
    scanner_expect(in, "mesh");
    scanner_expect(in, "{");
    const char *shader = scanner_accept(in, "shader") ? scanner_name(in, false) : "";
    read_vertices(in, &part);
    read_triangles(in, part.primitive);
    read_weights(in, &part);
    if (!scanner_expect(in, "}") || part.primitive->index_count == 0)
        return;
    bind_vertices(in, &part);
    part.primitive->material = find_material(in, shader);
    mesh->primitive_count++;
}

void md5_read_mesh(scanner *in) {
    reel_model *model = in->model;
    md5_read_header(in);
    scanner_expect(in, "numJoints");
    int joint_count = scanner_integer(in, "numJoints", 1, SKELETAL_MAX_JOINTS);
    scanner_expect(in, "numMeshes");
    int part_count = scanner_integer(in, "numMeshes", 0, 4096);
    reel_mesh *mesh = scanner_alloc(in, model, 1, sizeof *mesh);
    model->materials = scanner_alloc(in, model, (size_t)part_count, sizeof(reel_material));
    model->images =
        (reel_image **)scanner_alloc(in, model, (size_t)part_count, sizeof(reel_image *));
    if (!skeleton_start(in, joint_count + 1))
        return;
    *mesh = (reel_mesh){
        "", .primitives = scanner_alloc(in, model, (size_t)part_count, sizeof(reel_primitive))};
    read_joints(in, joint_count);
    for (int i = 0; i < part_count && !in->failed; i++) {
        scanner_about(in, "mesh %d of %d", i + 1, part_count);
        read_part(in, mesh);
    }
    if (in->failed || mesh->primitive_count == 0)
        return;
    model->meshes = mesh;
    model->mesh_count = 1;
    reel_node *node = model_add_node(model, "", 0);
    node->mesh = node->skin = 0;
}
