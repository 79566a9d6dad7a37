// From outlines in pixels to colliders: prisms that go through the plane of the map.
#include "tiles.h"

#include <stdlib.h>

#include "world/physics/bodies.h"

// As shares of a cell.
#define LINE_WIDTH 0.05f
#define LEAST_AREA 1e-4f

enum {
    // Cutting an outline into triangles takes the cube of its length, at worst.
    MOST_CORNERS = 1024
};

// X and Y of a prism. One on a flat map is then turned so that its Y is -Z.
static reel_vec3 to_plane(const solid_list *list, reel_vec2 pixel) {
    reel_vec3 point =
        reel_vec3_sub(map_from_pixels(list->map, pixel), map_from_pixels(list->map, list->origin));
    return reel_v3(point.x, list->map->state->def.flat ? -point.z : point.y, 0);
}

static float turn(reel_vec3 a, reel_vec3 b, reel_vec3 c) {
    return reel_vec3_cross(reel_vec3_sub(b, a), reel_vec3_sub(c, a)).z;
}

static float area_of(const reel_vec3 *points, int count) {
    float area = 0;
    for (int i = 2; i < count; i++)
        area += turn(points[0], points[i - 1], points[i]) / 2;
    return area;
}

// The points are convex and anticlockwise.
static void add_prism(solid_list *list, const reel_vec3 *points, int count) {
    const reel_map_def *def = &list->map->state->def;
    if (!(area_of(points, count) > LEAST_AREA * def->cell_size * def->cell_size))
        return;
    reel_collider_def collider = list->base;
    collider.shape = REEL_COLLIDER_SHAPE_PRISM;
    collider.size = reel_v3(1, 1, def->depth);
    collider.point_count = count;
    collider.position = points[0];
    for (int i = 0; i < count; i++) {
        reel_vec3 own = reel_vec3_sub(points[i], points[0]);
        reel_bytes_append(&list->points, &own, sizeof own);
    }
    if (def->flat) {
        collider.position = reel_v3(points[0].x, def->depth / 2, -points[0].y);
        collider.rotation = reel_quat_axis_angle(reel_v3(1, 0, 0), -(float)REEL_PI / 2);
    }
    reel_bytes_append(&list->colliders, &collider, sizeof collider);
}

static bool is_convex(const reel_vec3 *points, int count) {
    for (int edge = 0; edge < count; edge++) {
        for (int i = 2; i < count; i++) {
            if (turn(points[edge], points[(edge + 1) % count], points[(edge + i) % count]) <= 1e-7f)
                return false;
        }
    }
    return true;
}

static bool is_ear(const reel_vec3 *points, int count, int tip) {
    reel_vec3 a = points[(tip + count - 1) % count], b = points[tip], c = points[(tip + 1) % count];
    for (int i = 2; i < count - 1; i++) {
        reel_vec3 other = points[(tip + i) % count];
        if (turn(a, b, other) > 0 && turn(b, c, other) > 0 && turn(c, a, other) >= 0)
            return false;
    }
    return turn(a, b, c) >= 0;
}

// Cuts off triangles until what is left is one prism. Edges that cross leave a part out.
static void cut_up(solid_list *list, reel_vec3 *points, int count) {
    while (count >= 3) {
        if (count <= REEL_MAX_PRISM_CORNERS && is_convex(points, count)) {
            add_prism(list, points, count);
            return;
        }
        int tip = 0;
        while (tip < count && !is_ear(points, count, tip))
            tip++;
        if (tip == count)
            return;
        add_prism(list,
                  (reel_vec3[]){points[(tip + count - 1) % count], points[tip],
                                points[(tip + 1) % count]},
                  3);
        for (count--; tip < count; tip++)
            points[tip] = points[tip + 1];
    }
}

void solids_add_area(solid_list *list, const reel_vec2 *points, int count) {
    reel_vec3 outline[MOST_CORNERS];
    if (count > MOST_CORNERS) {
        reel_world_fail(list->map->world, "a solid polygon may have %d points, not %d",
                        MOST_CORNERS, count);
        return;
    }
    for (int i = 0; i < count; i++)
        outline[i] = to_plane(list, points[i]);
    bool is_clockwise = area_of(outline, count) < 0;
    for (int i = 0; is_clockwise && i < count; i++)
        outline[i] = to_plane(list, points[count - 1 - i]);
    cut_up(list, outline, count);
}

void solids_add_line(solid_list *list, const reel_vec2 *points, int count) {
    float half = LINE_WIDTH * list->map->state->def.cell_size / 2;
    for (int i = 1; i < count; i++) {
        reel_vec3 from = to_plane(list, points[i - 1]), to = to_plane(list, points[i]);
        reel_vec3 along = reel_vec3_scale(reel_vec3_normalize(reel_vec3_sub(to, from)), half);
        reel_vec3 left = {-along.y, along.x, 0};
        add_prism(list,
                  (reel_vec3[]){reel_vec3_sub(from, left), reel_vec3_sub(to, left),
                                reel_vec3_add(to, left), reel_vec3_add(from, left)},
                  4);
    }
}

void solids_finish(solid_list *list, reel_entity entity) {
    reel_world *world = list->map->world;
    reel_collider_def *colliders = (reel_collider_def *)list->colliders.data;
    int count = (int)(list->colliders.size / sizeof *colliders), index = world_entity_index(entity);
    const reel_vec3 *points = (const reel_vec3 *)list->points.data;
    if (list->colliders.failed || list->points.failed)
        reel_world_fail(world, "out of memory");
    for (int i = 0; i < count && !world->has_failed; i++) {
        colliders[i].points = points;
        points += colliders[i].point_count;
    }
    if (count > 0 && !world->has_failed)
        world_body_make(world, index,
                        (reel_body_def){REEL_BODY_TYPE_STATIC, .colliders = colliders,
                                        .collider_count = count});
    else if (world_body_at(world, index))
        world_body_remove(world, index);
    reel_bytes_free(&list->colliders);
    reel_bytes_free(&list->points);
}
