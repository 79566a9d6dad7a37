#include "render/effects/decal_shape.h"

#include <stdlib.h>

#include <reel/memory.h>

// Faces that turn further away from the decal than this cosine are left bare.
#define STEEPEST_FACE (-0.35f)

enum {
    // A triangle gains at most one corner from each side of a box.
    MOST_CORNERS = 9,
    MOST_TRIANGLES = 20000
};

bool vertex_poser_aim(vertex_poser *poser, const item_moment *moment, int node) {
    const reel_model *model = moment->model;
    reel_mat4 local = moment_node(moment, node);
    poser->rigid = reel_mat4_mul(&moment->placement, &local);
    poser->is_skinned = model->nodes[node].skin >= 0;
    if (!poser->is_skinned)
        return true;
    const reel_skin *skin = &model->skins[model->nodes[node].skin];
    if (!REEL_RESERVE(NULL, poser->joints, poser->joint_capacity, skin->joint_count))
        return false;
    for (int i = 0; i < skin->joint_count; i++) {
        reel_mat4 joint = moment_node(moment, skin->joints[i]);
        joint = reel_mat4_mul(&joint, &skin->inverse_binds[i]);
        poser->joints[i] = reel_mat4_mul(&moment->placement, &joint);
    }
    return true;
}

static reel_mat4 vertex_matrix(const vertex_poser *poser, const reel_primitive *primitive,
                               uint32_t vertex) {
    if (!poser->is_skinned || primitive->influences == 0)
        return poser->rigid;
    reel_mat4 sum = {0};
    for (int i = 0; i < primitive->influences; i++) {
        size_t pull = (size_t)vertex * (size_t)primitive->influences + (size_t)i;
        for (int k = 0; k < 16; k++)
            sum.m[k] += poser->joints[primitive->joints[pull]].m[k] * primitive->weights[pull];
    }
    return sum;
}

// It stays square to its surface under any scale.
static reel_vec3 turn_normal(const reel_mat4 *matrix, reel_vec3 normal) {
    const float *m = matrix->m;
    reel_vec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    const reel_vec3 faces[] = {reel_vec3_cross(y, z), reel_vec3_cross(z, x), reel_vec3_cross(x, y)};
    reel_vec3 turned = reel_vec3_normalize(mix_corners(faces, normal));
    return reel_vec3_dot(x, faces[0]) < 0 ? reel_vec3_negate(turned) : turned;
}

posed_triangle vertex_poser_triangle(const vertex_poser *poser, const reel_primitive *primitive,
                                     int first_index) {
    const uint32_t *vertices = primitive->indices + first_index;
    const reel_vec3 *points = primitive->positions;
    reel_vec3 flat = reel_vec3_cross(reel_vec3_sub(points[vertices[1]], points[vertices[0]]),
                                     reel_vec3_sub(points[vertices[2]], points[vertices[0]]));
    posed_triangle posed;
    for (int i = 0; i < 3; i++) {
        reel_mat4 matrix = vertex_matrix(poser, primitive, vertices[i]);
        posed.positions[i] = reel_mat4_point(&matrix, points[vertices[i]]);
        posed.normals[i] =
            turn_normal(&matrix, primitive->normals ? primitive->normals[vertices[i]] : flat);
    }
    return posed;
}

// Corners are held as their shares of the triangle's. Returns how many are left.
static int clip_side(const reel_vec3 positions[3], reel_vec3 side, reel_vec3 *corners, int count) {
    reel_vec3 rooms = {1 - reel_vec3_dot(positions[0], side), 1 - reel_vec3_dot(positions[1], side),
                       1 - reel_vec3_dot(positions[2], side)};
    reel_vec3 kept[2 * MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        reel_vec3 from = corners[i], to = corners[(i + 1) % count];
        float room = reel_vec3_dot(from, rooms), next_room = reel_vec3_dot(to, rooms);
        if (room >= 0)
            kept[kept_count++] = from;
        if ((room >= 0) != (next_room >= 0))
            kept[kept_count++] = reel_vec3_lerp(from, to, room / (room - next_room));
    }
    kept_count = kept_count < MOST_CORNERS ? kept_count : MOST_CORNERS;
    for (int i = 0; i < kept_count; i++)
        corners[i] = kept[i];
    return kept_count;
}

// A face is unfolded into the decal's plane about the line where the two meet, so the image goes
// around a corner without streaks. What lies parallel to the decal but apart from it fades.
static decal_corner unfold(const posed_triangle *posed, reel_vec3 shares) {
    reel_vec3 point = mix_corners(posed->positions, shares);
    reel_vec3 normal = reel_vec3_normalize(mix_corners(posed->normals, shares));
    float slide = point.z / (1 + reel_max(normal.z, STEEPEST_FACE));
    return (decal_corner){
        shares, {point.x - normal.x * slide, point.y - normal.y * slide}, point.z * normal.z};
}

static bool cut_triangle(decal_shape *shape, decal_triangle source, const posed_triangle *posed) {
    static const reel_vec3 sides[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    if (!(posed->normals[0].z + posed->normals[1].z + posed->normals[2].z > 3 * STEEPEST_FACE))
        return true;
    reel_vec3 corners[MOST_CORNERS] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int count = 3;
    for (int i = 0; i < REEL_COUNT(sides); i++)
        count = clip_side(posed->positions, sides[i], corners, count);
    for (int i = 2; i < count && shape->count < MOST_TRIANGLES; i++) {
        if (!REEL_RESERVE(NULL, shape->triangles, shape->capacity, shape->count + 1))
            return false;
        source.corners[0] = unfold(posed, corners[0]);
        source.corners[1] = unfold(posed, corners[i - 1]);
        source.corners[2] = unfold(posed, corners[i]);
        shape->triangles[shape->count++] = source;
    }
    return true;
}

// A bit for each side of the decal's box that a point is beyond.
static uint8_t sides_beyond(reel_vec3 point) {
    return (uint8_t)((point.x > 1) | (point.x < -1) << 1 | (point.y > 1) << 2 |
                     (point.y < -1) << 3 | (point.z > 1) << 4 | (point.z < -1) << 5);
}

static bool cut_primitive(decal_shape *shape, const vertex_poser *poser,
                          const reel_primitive *primitive, decal_triangle source) {
    reel_bounds bounds = reel_bounds_transform(primitive->bounds, &poser->rigid);
    if (primitive->index_count == 0 ||
        (!poser->is_skinned && sides_beyond(bounds.min) & sides_beyond(bounds.max)))
        return true;
    uint8_t *beyond = malloc((size_t)primitive->vertex_count);
    bool is_cut = beyond != NULL;
    for (int i = 0; beyond && i < primitive->vertex_count; i++) {
        reel_mat4 matrix = vertex_matrix(poser, primitive, (uint32_t)i);
        beyond[i] = sides_beyond(reel_mat4_point(&matrix, primitive->positions[i]));
    }
    for (; is_cut && source.first_index + 2 < primitive->index_count; source.first_index += 3) {
        const uint32_t *vertices = primitive->indices + source.first_index;
        if (beyond[vertices[0]] & beyond[vertices[1]] & beyond[vertices[2]])
            continue;
        posed_triangle posed = vertex_poser_triangle(poser, primitive, source.first_index);
        is_cut = cut_triangle(shape, source, &posed);
    }
    free(beyond);
    return is_cut;
}

bool decal_shape_cut(decal_shape *shape, const reel_model *model, const reel_mat4 *from_model) {
    item_moment at_rest = {.model = model, .placement = *from_model};
    vertex_poser poser = {0};
    bool is_cut = true;
    for (int node = 0; is_cut && node < model->node_count; node++) {
        if (model->nodes[node].mesh < 0)
            continue;
        const reel_mesh *mesh = &model->meshes[model->nodes[node].mesh];
        is_cut = vertex_poser_aim(&poser, &at_rest, node);
        for (int i = 0; is_cut && i < mesh->primitive_count; i++) {
            const reel_primitive *primitive = &mesh->primitives[i];
            // A mark would hang in the holes of a cut-out.
            if (primitive->topology == REEL_TOPOLOGY_TRIANGLES &&
                model->materials[primitive->material].alpha_mode != REEL_ALPHA_MODE_MASK)
                is_cut = cut_primitive(shape, &poser, primitive, (decal_triangle){node, i});
        }
    }
    free(poser.joints);
    return is_cut;
}
