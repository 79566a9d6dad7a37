// The frames in which a normal map is read. They are stored, so that every program uses the same.
#include "bake.h"

#include <stdlib.h>

#include "asset/model_private.h"

// Adds up, at each vertex, the ways in which u grows and v shrinks.
static void add_triangle(reel_primitive *primitive, const uint32_t *corners, int set,
                         reel_vec3 *flat_normals, reel_vec3 *sums) {
    const reel_vec3 *positions = primitive->positions;
    const reel_vec2 *uvs = primitive->uvs[set], origin = uvs[corners[0]];
    reel_vec3 first = reel_vec3_sub(positions[corners[1]], positions[corners[0]]);
    reel_vec3 second = reel_vec3_sub(positions[corners[2]], positions[corners[0]]);
    reel_vec2 a = {uvs[corners[1]].x - origin.x, uvs[corners[1]].y - origin.y};
    reel_vec2 b = {uvs[corners[2]].x - origin.x, uvs[corners[2]].y - origin.y};
    float side = a.x * b.y - a.y * b.x < 0 ? -1 : 1;
    reel_vec3 right = reel_vec3_add_scaled(reel_vec3_scale(first, b.y * side), second, -a.y * side);
    reel_vec3 up = reel_vec3_add_scaled(reel_vec3_scale(first, b.x * side), second, -a.x * side);
    for (int i = 0; i < 3; i++) {
        reel_vec3 *sum = sums + 2 * (size_t)corners[i];
        sum[0] = reel_vec3_add(sum[0], reel_vec3_normalize(right));
        sum[1] = reel_vec3_add(sum[1], reel_vec3_normalize(up));
        if (flat_normals)
            flat_normals[corners[i]] = reel_vec3_normalize(reel_vec3_cross(first, second));
    }
}

static reel_vec4 make_tangent(reel_vec3 normal, reel_vec3 right, reel_vec3 up) {
    reel_vec3 along,
        tangent =
            reel_vec3_normalize(reel_vec3_add_scaled(right, normal, -reel_vec3_dot(right, normal)));
    if (reel_vec3_dot(tangent, tangent) == 0)
        tracer_basis(normal, &tangent, &along);
    float side = reel_vec3_dot(reel_vec3_cross(normal, tangent), up) < 0 ? -1 : 1;
    return (reel_vec4){tangent.x, tangent.y, tangent.z, side};
}

bool bake_add_tangents(bake_job *job, reel_primitive *primitive, int set) {
    size_t count = (size_t)primitive->vertex_count;
    reel_vec3 *sums = calloc(2 * count, sizeof *sums), *flat_normals = NULL;
    if (!primitive->normals)
        primitive->normals = flat_normals = model_alloc(job->model, count, sizeof(reel_vec3));
    primitive->tangents = model_alloc(job->model, count, sizeof(reel_vec4));
    bool has_room = sums && primitive->normals && primitive->tangents;
    for (int i = 0; has_room && i < primitive->index_count; i += 3)
        add_triangle(primitive, primitive->indices + i, set, flat_normals, sums);
    for (size_t i = 0; has_room && i < count; i++)
        primitive->tangents[i] = make_tangent(primitive->normals[i], sums[2 * i], sums[2 * i + 1]);
    free(sums);
    return has_room;
}

reel_vec3 bake_into_tangent_space(const posed_place *place, reel_vec3 direction) {
    const uint32_t *corners = posed_corners(place->piece, place->triangle);
    reel_vec3 normal = posed_point_at(place).normal, sum = {0};
    for (int i = 0; i < 3; i++) {
        reel_vec4 own = place->piece->tangents[corners[i]];
        sum = reel_vec3_add_scaled(sum, reel_v3(own.x, own.y, own.z), place->weights[i]);
    }
    reel_vec3 right =
        reel_vec3_normalize(reel_vec3_add_scaled(sum, normal, -reel_vec3_dot(sum, normal)));
    reel_vec3 up =
        reel_vec3_scale(reel_vec3_cross(normal, right), place->piece->tangents[corners[0]].w);
    return reel_v3(reel_vec3_dot(direction, right), reel_vec3_dot(direction, up),
                   reel_vec3_dot(direction, normal));
}
