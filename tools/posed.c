#include "posed.h"

#include <stdlib.h>

#include "texels.h"

// What moves the vertices of one node.
typedef struct mover {
    const reel_mat4 *matrix;
    // NULL without a skin.
    reel_mat4 *joints;
    const float *weights;
    int target_count;
} mover;

static reel_mat4 matrix_of(const mover *move, const reel_primitive *primitive, int vertex) {
    if (!move->joints || primitive->influences == 0)
        return *move->matrix;
    reel_mat4 sum = {0};
    size_t first = (size_t)vertex * primitive->influences;
    for (size_t i = first; i < first + primitive->influences && primitive->weights[i] > 0; i++) {
        for (int term = 0; term < 16; term++)
            sum.m[term] += move->joints[primitive->joints[i]].m[term] * primitive->weights[i];
    }
    return sum;
}

// Returns whether the vertex is mirrored.
static bool place_vertex(const mover *move, posed_piece *piece, int vertex) {
    const reel_primitive *primitive = piece->primitive;
    reel_vec3 position = primitive->positions[vertex];
    reel_vec3 normal = primitive->normals ? primitive->normals[vertex] : reel_v3(0, 0, 0);
    for (int i = 0; i < move->target_count; i++) {
        const reel_morph_target *target = &primitive->targets[i];
        if (target->positions)
            position = reel_vec3_add_scaled(position, target->positions[vertex], move->weights[i]);
        if (target->normals && primitive->normals)
            normal = reel_vec3_add_scaled(normal, target->normals[vertex], move->weights[i]);
    }
    reel_mat4 matrix = matrix_of(move, primitive, vertex);
    const float *m = matrix.m;
    reel_vec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    bool is_mirrored = reel_vec3_dot(x, reel_vec3_cross(y, z)) < 0;
    reel_vec3 turned = reel_vec3_scale(reel_vec3_cross(y, z), normal.x);
    turned = reel_vec3_add_scaled(turned, reel_vec3_cross(z, x), normal.y);
    turned = reel_vec3_add_scaled(turned, reel_vec3_cross(x, y), normal.z);
    piece->positions[vertex] = reel_mat4_point(&matrix, position);
    piece->normals[vertex] = reel_vec3_normalize(is_mirrored ? reel_vec3_negate(turned) : turned);
    if (piece->tangents) {
        reel_vec4 own = primitive->tangents[vertex];
        reel_vec3 along =
            reel_vec3_normalize(reel_mat4_direction(&matrix, reel_v3(own.x, own.y, own.z)));
        piece->tangents[vertex] =
            (reel_vec4){along.x, along.y, along.z, is_mirrored ? -own.w : own.w};
    }
    return is_mirrored;
}

static bool add_piece(posed_model *posed, const mover *move, const reel_primitive *primitive) {
    if (primitive->topology != REEL_TOPOLOGY_TRIANGLES || primitive->index_count == 0)
        return true;
    posed_piece *piece = &posed->pieces[posed->piece_count++];
    size_t room = (size_t)primitive->vertex_count + 1;
    *piece = (posed_piece){primitive,
                           &posed->model->materials[primitive->material],
                           calloc(room, sizeof(reel_vec3)),
                           calloc(room, sizeof(reel_vec3)),
                           .first_triangle = posed->triangle_count,
                           .target_count = move->target_count};
    piece->tangents = primitive->tangents ? calloc(room, sizeof(reel_vec4)) : NULL;
    if (!piece->positions || !piece->normals || (primitive->tangents && !piece->tangents) ||
        posed_triangle_count(piece) > INT32_MAX / 4 - posed->triangle_count)
        return false;
    posed->triangle_count += posed_triangle_count(piece);
    for (int i = 0; i < primitive->vertex_count; i++) {
        piece->is_mirrored = place_vertex(move, piece, i);
        posed->bounds = reel_bounds_add(posed->bounds, piece->positions[i]);
    }
    return true;
}

static bool add_node(posed_model *posed, int index, const reel_mat4 *matrices,
                     const float *weights) {
    const reel_model *model = posed->model;
    const reel_node *node = &model->nodes[index];
    const reel_mesh *mesh = &model->meshes[node->mesh];
    mover move = {matrices ? &matrices[index] : &node->rest_matrix,
                  .weights = mesh->target_count ? weights + node->first_weight : NULL,
                  .target_count = mesh->target_count};
    if (node->skin >= 0) {
        const reel_skin *skin = &model->skins[node->skin];
        move.joints = calloc((size_t)skin->joint_count + 1, sizeof(reel_mat4));
        if (!move.joints)
            return false;
        for (int i = 0; i < skin->joint_count; i++) {
            int joint = skin->joints[i];
            move.joints[i] =
                reel_mat4_mul(matrices ? &matrices[joint] : &model->nodes[joint].rest_matrix,
                              &skin->inverse_binds[i]);
        }
    }
    bool is_added = true;
    for (int i = 0; is_added && i < mesh->primitive_count; i++)
        is_added = add_piece(posed, &move, &mesh->primitives[i]);
    free(move.joints);
    return is_added;
}

bool posed_model_init(posed_model *posed, const reel_model *model, const reel_mat4 *matrices,
                      const float *weights, reel_error *error) {
    size_t most = 1;
    for (int i = 0; i < model->node_count; i++)
        most += model->nodes[i].mesh < 0 ? 0 : model->meshes[model->nodes[i].mesh].primitive_count;
    *posed = (posed_model){model, calloc(most, sizeof(posed_piece)), .bounds = REEL_BOUNDS_EMPTY};
    bool is_made = posed->pieces != NULL;
    for (int i = 0; is_made && i < model->node_count; i++) {
        if (model->nodes[i].mesh >= 0)
            is_made = add_node(posed, i, matrices, weights ? weights : model->weights);
    }
    return is_made || reel_fail(error, "out of memory");
}

void posed_model_free(posed_model *posed) {
    for (int i = 0; i < posed->piece_count; i++) {
        free(posed->pieces[i].positions);
        free(posed->pieces[i].normals);
        free(posed->pieces[i].tangents);
    }
    free(posed->pieces);
    *posed = (posed_model){0};
}

reel_vec3 posed_face(const posed_piece *piece, int triangle) {
    const uint32_t *corners = posed_corners(piece, triangle);
    reel_vec3 first = piece->positions[corners[0]];
    reel_vec3 face = reel_vec3_cross(reel_vec3_sub(piece->positions[corners[1]], first),
                                     reel_vec3_sub(piece->positions[corners[2]], first));
    return piece->is_mirrored ? reel_vec3_negate(face) : face;
}

static reel_vec3 posed_blend(const posed_place *place, const reel_vec3 *vectors) {
    const uint32_t *corners = posed_corners(place->piece, place->triangle);
    reel_vec3 first = vectors[corners[0]], sum = first;
    for (int i = 1; i < 3; i++)
        sum =
            reel_vec3_add_scaled(sum, reel_vec3_sub(vectors[corners[i]], first), place->weights[i]);
    return sum;
}

posed_point posed_point_at(const posed_place *place) {
    posed_point point = {posed_blend(place, place->piece->positions),
                         reel_vec3_normalize(posed_blend(place, place->piece->normals)),
                         reel_vec3_normalize(posed_face(place->piece, place->triangle))};
    if (reel_vec3_dot(point.normal, point.normal) == 0)
        point.normal = point.face;
    return point;
}

reel_vec2 posed_uv(const posed_place *place, int set) {
    const reel_vec2 *uvs = place->piece->primitive->uvs[set];
    const uint32_t *corners = posed_corners(place->piece, place->triangle);
    reel_vec2 sum = {0, 0};
    for (int i = 0; uvs && i < 3; i++) {
        sum.x += uvs[corners[i]].x * place->weights[i];
        sum.y += uvs[corners[i]].y * place->weights[i];
    }
    return sum;
}

reel_vec4 posed_color(const posed_model *posed, const posed_place *place) {
    const reel_vec2 uvs[2] = {posed_uv(place, 0), posed_uv(place, 1)};
    reel_vec4 color = texel_base_color(posed->model, place->piece->material, uvs), own = {0};
    const reel_vec4 *colors = place->piece->primitive->colors;
    if (!colors)
        return color;
    for (int i = 0; i < 3; i++) {
        reel_vec4 corner = colors[posed_corners(place->piece, place->triangle)[i]];
        float weight = place->weights[i];
        own = (reel_vec4){own.x + corner.x * weight, own.y + corner.y * weight,
                          own.z + corner.z * weight, own.w + corner.w * weight};
    }
    return (reel_vec4){color.x * own.x, color.y * own.y, color.z * own.z, color.w * own.w};
}
