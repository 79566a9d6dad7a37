// Models of panes and of their pieces. They have no normals, so they are shaded flat.
#include "asset/model_private.h"
#include "panes.h"

// Seen edge on, glass is nearly opaque and a little green. So is a crack.
#define EDGE_COLOR ((reel_vec4){0.8f, 1, 0.95f, 0.85f})
#define CRACK_WIDTH 0.005f

enum {
    INFLUENCES = 4,
    // A crack is a flat strip on each face.
    CRACK_VERTICES = 8,
    CRACK_INDICES = 12
};

typedef struct mesh_builder {
    const pane_style *style;
    reel_model *model;
    reel_primitive *primitive;
    // The point of the pane that is the origin of the vertices, and the joint that they follow.
    reel_vec2 origin;
    int joint;
} mesh_builder;

static bool allocate_vertices(mesh_builder *builder, int vertex_count, int index_count) {
    reel_model *model = builder->model;
    reel_primitive *primitive = builder->primitive;
    primitive->positions = model_alloc(model, vertex_count, sizeof(reel_vec3));
    primitive->uvs[0] = model_alloc(model, vertex_count, sizeof(reel_vec2));
    primitive->colors = model_alloc(model, vertex_count, sizeof(reel_vec4));
    primitive->indices = model_alloc(model, index_count, sizeof(uint32_t));
    return primitive->positions && primitive->uvs[0] && primitive->colors && primitive->indices;
}

// A model whose first node carries one empty primitive.
static bool begin_model(mesh_builder *builder, int node_count) {
    reel_model *model = builder->model = model_create();
    if (!model)
        return false;
    model->nodes = model_alloc(model, node_count, sizeof(reel_node));
    model->meshes = model_alloc(model, 1, sizeof(reel_mesh));
    model->materials = model_alloc(model, 1, sizeof(reel_material));
    builder->primitive = model_alloc(model, 1, sizeof(reel_primitive));
    if (!model->nodes || !model->meshes || !model->materials || !builder->primitive)
        return false;
    model->node_count = node_count;
    model->mesh_count = model->material_count = 1;
    for (int i = 0; i < node_count; i++)
        model->nodes[i] = (reel_node){.name = "",
                                      .parent = -1,
                                      .file_index = i,
                                      .mesh = i == 0 ? 0 : -1,
                                      .skin = -1,
                                      .light = -1,
                                      .rest = REEL_TRANSFORM_IDENTITY,
                                      .rest_matrix = REEL_MAT4_IDENTITY};
    model->meshes[0] =
        (reel_mesh){.name = "", .primitive_count = 1, .primitives = builder->primitive};
    reel_material *material = model->materials;
    *material = model_default_material();
    material->name = "glass";
    material->alpha_mode = REEL_ALPHA_MODE_BLEND;
    material->metallic = 0.1f;
    material->roughness = 0.12f;
    return true;
}

static reel_model *end_model(mesh_builder *builder) {
    const pane_style *style = builder->style;
    reel_primitive *primitive = builder->primitive;
    primitive->bounds = model_bounds_of_points(primitive->positions, primitive->vertex_count);
    builder->model->bounds =
        (reel_bounds){{style->shape->low.x, style->shape->low.y, -style->thickness / 2},
                      {style->shape->high.x, style->shape->high.y, style->thickness / 2}};
    return builder->model;
}

// Returns the first of the new vertices.
static int add_outline(mesh_builder *builder, const reel_vec2 *corners, int count, float depth,
                       reel_vec4 color) {
    reel_primitive *primitive = builder->primitive;
    int first = primitive->vertex_count;
    primitive->vertex_count += count;
    for (int i = 0; i < count; i++) {
        size_t vertex = first + i;
        primitive->positions[vertex] =
            reel_v3(corners[i].x - builder->origin.x, corners[i].y - builder->origin.y, depth);
        primitive->uvs[0][vertex] = reel_pane_uv(builder->style->shape, corners[i]);
        primitive->colors[vertex] = color;
        if (primitive->joints) {
            primitive->joints[vertex * INFLUENCES] = (uint16_t)builder->joint;
            primitive->weights[vertex * INFLUENCES] = 1;
        }
    }
    return first;
}

static void add_triangle(reel_primitive *primitive, int a, int b, int c) {
    primitive->indices[primitive->index_count++] = a;
    primitive->indices[primitive->index_count++] = b;
    primitive->indices[primitive->index_count++] = c;
}

// Takes two vertices a corner, and fewer than six indices.
static void add_faces(mesh_builder *builder, const reel_vec2 *corners, int count, reel_vec4 color) {
    float half = builder->style->thickness / 2;
    int front = add_outline(builder, corners, count, half, color);
    int back = add_outline(builder, corners, count, -half, color);
    for (int i = 2; i < count; i++) {
        add_triangle(builder->primitive, front, front + i - 1, front + i);
        add_triangle(builder->primitive, back, back + i, back + i - 1);
    }
}

// Takes two vertices and six indices a corner.
static void add_rim(mesh_builder *builder, const reel_vec2 *corners, int count) {
    float half = builder->style->thickness / 2;
    int front = add_outline(builder, corners, count, half, EDGE_COLOR);
    int back = add_outline(builder, corners, count, -half, EDGE_COLOR);
    for (int i = 0, last = count - 1; i < count; last = i++) {
        add_triangle(builder->primitive, front + last, back + last, back + i);
        add_triangle(builder->primitive, front + last, back + i, front + i);
    }
}

static void add_crack(mesh_builder *builder, reel_crack crack) {
    reel_vec3 aside = reel_v3(crack.from.y - crack.to.y, crack.to.x - crack.from.x, 0);
    aside = reel_vec3_scale(reel_vec3_normalize(aside), CRACK_WIDTH / 2);
    const reel_vec2 corners[] = {{crack.from.x - aside.x, crack.from.y - aside.y},
                                 {crack.to.x - aside.x, crack.to.y - aside.y},
                                 {crack.to.x + aside.x, crack.to.y + aside.y},
                                 {crack.from.x + aside.x, crack.from.y + aside.y}};
    add_faces(builder, corners, REEL_COUNT(corners), EDGE_COLOR);
}

static reel_vec4 face_color(const pane_style *style) {
    return style->is_tinted ? (reel_vec4){0.55f, 0.82f, 1, style->opacity}
                            : (reel_vec4){1, 1, 1, style->opacity};
}

static int count_corners(const reel_fracture *fracture) {
    int count = 0;
    for (int i = 0; i < fracture->piece_count; i++)
        count += fracture->pieces[i].corner_count;
    return count;
}

reel_model *pane_model_whole(const pane_style *style, const reel_fracture *fracture) {
    mesh_builder builder = {style};
    int corners = count_corners(fracture) + style->shape->corner_count;
    if (!begin_model(&builder, 1) ||
        !allocate_vertices(&builder, 2 * corners + CRACK_VERTICES * fracture->crack_count,
                           6 * corners + CRACK_INDICES * fracture->crack_count)) {
        reel_model_destroy(builder.model);
        return NULL;
    }
    add_rim(&builder, style->shape->corners, style->shape->corner_count);
    for (int i = 0; i < fracture->piece_count; i++)
        add_faces(&builder, fracture->pieces[i].corners, fracture->pieces[i].corner_count,
                  face_color(style));
    for (int i = 0; i < fracture->crack_count; i++)
        add_crack(&builder, fracture->cracks[i]);
    return end_model(&builder);
}

static bool add_skin(mesh_builder *builder, int vertex_count) {
    reel_model *model = builder->model;
    reel_primitive *primitive = builder->primitive;
    reel_skin skin = {model->node_count, model_alloc(model, model->node_count, sizeof(int)),
                      model_alloc(model, model->node_count, sizeof(reel_mat4))};
    model->skins = model_alloc(model, 1, sizeof skin);
    primitive->joints = model_alloc(model, vertex_count, INFLUENCES * sizeof(uint16_t));
    primitive->weights = model_alloc(model, vertex_count, INFLUENCES * sizeof(float));
    if (!skin.joints || !skin.inverse_binds || !model->skins || !primitive->joints ||
        !primitive->weights)
        return false;
    for (int joint = 0; joint < skin.joint_count; joint++) {
        skin.joints[joint] = joint;
        skin.inverse_binds[joint] = REEL_MAT4_IDENTITY;
    }
    model->skins[model->skin_count++] = skin;
    model->nodes[0].skin = 0;
    primitive->influences = INFLUENCES;
    return true;
}

reel_model *pane_model_pieces(const pane_style *style, const reel_fracture *fracture) {
    mesh_builder builder = {style};
    int corners = count_corners(fracture);
    if (!begin_model(&builder, fracture->piece_count) ||
        !allocate_vertices(&builder, 4 * corners, 12 * corners) ||
        !add_skin(&builder, 4 * corners)) {
        reel_model_destroy(builder.model);
        return NULL;
    }
    for (int i = 0; i < fracture->piece_count; i++) {
        const reel_piece *piece = &fracture->pieces[i];
        reel_node *node = &builder.model->nodes[i];
        node->rest.position = reel_v3(piece->center.x, piece->center.y, 0);
        node->rest_matrix = reel_transform_matrix(&node->rest);
        builder.origin = piece->center;
        builder.joint = i;
        add_faces(&builder, piece->corners, piece->corner_count, face_color(style));
        add_rim(&builder, piece->corners, piece->corner_count);
    }
    return end_model(&builder);
}
