// From triangles to polygons, by way of Recast's voxels.
#include <stdlib.h>
#include <string.h>

#include <reel/physics_query.h>

#include "ai/navmesh/builder.h"

enum {
    MOST_CELLS = 4096 * 4096,
    LONGEST_SIDE = 32768,
    // What Recast's heights can count.
    MOST_LAYERS = 8191
};

static bool choose_grid(nav_builder *builder, reel_bounds box) {
    const reel_character_def *character = &builder->def.character;
    float cell = builder->def.cell_size > 0 ? builder->def.cell_size : character->radius / 2;
    float layer = reel_min(cell / 4, character->height / 32);
    // Off the grid's lines, on which round numbers would put most walls and floors.
    box.min = reel_vec3_sub(box.min, reel_v3(cell / 2, 1.9f * layer, cell / 2));
    box.max = reel_vec3_add(box.max, reel_v3(cell, character->height, cell));
    reel_vec3 size = reel_vec3_sub(box.max, box.min);
    float columns = ceilf(size.x / cell), rows = ceilf(size.z / cell);
    if (columns * rows > MOST_CELLS || reel_max(columns, rows) > LONGEST_SIDE ||
        size.y / layer > MOST_LAYERS)
        return reel_fail(builder->error,
                         "a level of %.0f x %.0f x %.0f m is too large for cells of %g m; keep to "
                         "a part of it with size, or raise cell_size",
                         size.x, size.y, size.z, cell);
    builder->grid = (recast_grid){
        .min = {box.min.x, box.min.y, box.min.z},
        .max = {box.min.x + columns * cell, box.max.y, box.min.z + rows * cell},
        .cell_size = cell,
        .cell_height = layer,
        .columns = (int)columns,
        .rows = (int)rows,
        .height = (int)reel_min(ceilf(character->height / layer), 255),
        // Two heights are rounded, so a step may be up to one layer higher than it seems.
        .climb = (int)reel_clamp(character->step_height / layer - 0.99f, 0, 254),
        .radius = (int)reel_min(ceilf(character->radius / cell - 0.01f), 127),
    };
    return true;
}

static reel_vec3 normal_of(const reel_vec3 *corners) {
    return reel_vec3_normalize(reel_vec3_cross(reel_vec3_sub(corners[1], corners[0]),
                                               reel_vec3_sub(corners[2], corners[0])));
}

// The heights between which an upright line is inside a convex solid.
static reel_vec2 solid_span(const reel_vec3 *corners, const reel_vec3 *normals, int face_count,
                            reel_vec3 foot) {
    reel_vec2 span = {-INFINITY, INFINITY};
    for (int face = 0; face < face_count && span.x < span.y; face++) {
        float room = reel_vec3_dot(normals[face], reel_vec3_sub(corners[3 * face], foot));
        if (normals[face].y > 1e-4f)
            span.y = reel_min(span.y, room / normals[face].y);
        else if (normals[face].y < -1e-4f)
            span.x = reel_max(span.x, room / normals[face].y);
        else if (room < 0)
            span.y = -INFINITY;
    }
    return span;
}

// Recast sees only surfaces, and would find a floor inside every tall box.
static bool fill_solid(const nav_builder *builder, recast_voxels *voxels, const reel_vec3 *corners,
                       int face_count) {
    const recast_grid *grid = &builder->grid;
    reel_bounds box = REEL_BOUNDS_EMPTY;
    reel_vec3 center = {0};
    for (int i = 0; i < 3 * face_count; i++) {
        box = reel_bounds_add(box, corners[i]);
        center = reel_vec3_add_scaled(center, corners[i], 1 / (3 * (float)face_count));
    }
    if (box.max.y - box.min.y < builder->def.character.height / 2)
        return true;
    reel_vec3 *normals = malloc((size_t)face_count * sizeof *normals);
    bool is_good = normals != NULL;
    for (int face = 0; is_good && face < face_count; face++) {
        normals[face] = normal_of(&corners[3 * face]);
        if (reel_vec3_dot(normals[face], reel_vec3_sub(corners[3 * face], center)) < 0)
            normals[face] = reel_vec3_negate(normals[face]);
    }
    float cell = grid->cell_size, left = grid->min[0], back = grid->min[2];
    int last_row = (int)reel_min((box.max.z - back) / cell, (float)grid->rows - 1);
    int last_column = (int)reel_min((box.max.x - left) / cell, (float)grid->columns - 1);
    for (int row = (int)reel_max((box.min.z - back) / cell, 0); row <= last_row; row++) {
        for (int column = (int)reel_max((box.min.x - left) / cell, 0);
             is_good && column <= last_column; column++) {
            reel_vec3 foot = {left + ((float)column + 0.5f) * cell, 0,
                              back + ((float)row + 0.5f) * cell};
            reel_vec2 span = solid_span(corners, normals, face_count, foot);
            is_good = span.x >= span.y || recast_fill(voxels, column, row, span.x, span.y);
        }
    }
    free(normals);
    return is_good;
}

static bool add_level(const nav_builder *builder, recast_voxels *voxels) {
    const reel_navmesh_level *level = builder->level;
    for (int first = 0, end = 0; level->solids && first < level->triangle_count; first = end) {
        while (end < level->triangle_count && level->solids[end] == level->solids[first])
            end++;
        if (level->solids[first] &&
            !fill_solid(builder, voxels, &level->corners[3 * first], end - first))
            return false;
    }
    float flattest = (float)reel_cos(builder->def.character.max_slope);
    for (int i = 0; i < level->triangle_count; i++) {
        float corners[9];
        memcpy(corners, &level->corners[3 * i], sizeof corners);
        if (!recast_add(voxels, corners, fabsf(normal_of(&level->corners[3 * i]).y) >= flattest))
            return false;
    }
    return true;
}

static nav_zone zone_of(const reel_transform *cube, const reel_character_def *character) {
    const reel_vec3 halves[3] = {
        {cube->scale.x / 2, 0, 0}, {0, cube->scale.y / 2, 0}, {0, 0, cube->scale.z / 2}};
    reel_vec3 axes[3], longest = {1e-9f, 0, 0};
    for (int i = 0; i < 3; i++) {
        axes[i] = reel_quat_rotate(reel_quat_normalize(cube->rotation), halves[i]);
        if (reel_vec3_length(nav_level(axes[i])) > reel_vec3_length(longest))
            longest = nav_level(axes[i]);
    }
    nav_zone zone = {cube->position,
                     reel_vec3_normalize(longest),
                     character->radius,
                     character->radius,
                     cube->position.y - character->height * 0.9f,
                     cube->position.y - character->step_height};
    for (int i = 0; i < 3; i++) {
        zone.half_length += fabsf(reel_vec3_dot(axes[i], zone.along));
        zone.half_width += fabsf(axes[i].x * zone.along.z - axes[i].z * zone.along.x);
        zone.bottom -= fabsf(axes[i].y);
        zone.top += fabsf(axes[i].y);
    }
    // A flat one, such as a puddle, holds the ground that it lies on.
    zone.top = reel_max(zone.top, cube->position.y + character->step_height);
    return zone;
}

float nav_zone_gap(const nav_zone *zone, reel_vec3 point) {
    reel_vec3 offset = nav_towards(zone->center, point);
    reel_vec3 gaps = {fabsf(reel_vec3_dot(offset, zone->along)) - zone->half_length,
                      reel_max(zone->bottom - point.y, point.y - zone->top),
                      fabsf(offset.x * zone->along.z - offset.z * zone->along.x) -
                          zone->half_width};
    return reel_vec3_length(reel_vec3_max(gaps, reel_v3(0, 0, 0)));
}

static recast_mark mark_of(const nav_zone *zone, int number) {
    static const float signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    recast_mark mark = {
        .bottom = zone->bottom, .top = zone->top, .area = 1 + number % RECAST_AREAS};
    for (int i = 0; i < 4; i++) {
        float along = signs[i][0] * zone->half_length, across = signs[i][1] * zone->half_width;
        mark.corners[i][0] = zone->center.x + along * zone->along.x + across * zone->along.z;
        mark.corners[i][2] = zone->center.z + along * zone->along.z - across * zone->along.x;
    }
    return mark;
}

// Recast has few areas, so zones share them.
static int zone_with_area(const nav_builder *builder, int area, reel_vec3 point) {
    int best = area - 1;
    for (int zone = best; area > 0 && zone < builder->level->zone_count; zone += RECAST_AREAS)
        if (nav_zone_gap(&builder->zones[zone], point) <=
            nav_zone_gap(&builder->zones[best], point))
            best = zone;
    return best;
}

// Voxels are rounded up, so this looks for the true ground under one.
static reel_vec3 settle(const nav_builder *builder, const float *point) {
    float layer = builder->grid.cell_height;
    reel_vec3 above = {point[0], point[1] + 4 * layer, point[2]};
    reel_physics_hit hit;
    bool is_met = reel_physics_ray(builder->physics, above, reel_v3(0, -16 * layer, 0), NULL, &hit);
    return reel_v3(point[0], is_met ? hit.point.y : point[1], point[2]);
}

static bool take_polygon(void *context, const recast_polygon *given) {
    nav_builder *builder = context;
    nav_polygon polygon = {.corner_count = given->corner_count,
                           .first_triangle = builder->triangle_count,
                           .bounds = REEL_BOUNDS_EMPTY};
    for (int i = 0; i < given->corner_count; i++) {
        reel_vec3 corner = polygon.corners[i] = settle(builder, given->corners[i]);
        polygon.neighbours[i] = given->neighbours[i];
        polygon.bounds = reel_bounds_add(polygon.bounds, corner);
        polygon.center =
            reel_vec3_add_scaled(polygon.center, corner, 1 / (float)given->corner_count);
        if (i >= 2)
            polygon.area += nav_side(polygon.corners[0], polygon.corners[i - 1], corner) / 2;
    }
    polygon.zone = zone_with_area(builder, given->area, polygon.center);
    if (!REEL_RESERVE(NULL, builder->polygons, builder->polygon_capacity,
                      builder->polygon_count + 1))
        return false;
    builder->polygons[builder->polygon_count++] = polygon;
    return true;
}

static bool take_triangle(void *context, const float *a, const float *b, const float *c) {
    nav_builder *builder = context;
    if (!REEL_RESERVE(NULL, builder->triangles, builder->triangle_capacity,
                      builder->triangle_count + 1))
        return false;
    nav_triangle triangle = {{settle(builder, a), settle(builder, b), settle(builder, c)}};
    builder->triangles[builder->triangle_count++] = triangle;
    nav_polygon *polygon = &builder->polygons[builder->polygon_count - 1];
    polygon->triangle_count++;
    for (int i = 0; i < 3; i++)
        polygon->bounds = reel_bounds_add(polygon->bounds, triangle.corners[i]);
    return true;
}

bool nav_build_polygons(nav_builder *builder) {
    const reel_navmesh_level *level = builder->level;
    reel_bounds box = reel_geometry_bounds(builder->geometry);
    if (level->limits) {
        box.min = reel_vec3_max(box.min, level->limits->min);
        box.max = reel_vec3_max(reel_vec3_min(box.max, level->limits->max), box.min);
    }
    if (!choose_grid(builder, box))
        return false;
    builder->zones = calloc((size_t)level->zone_count + 1, sizeof(nav_zone));
    recast_mark *marks = calloc((size_t)level->zone_count + 1, sizeof *marks);
    recast_voxels *voxels = builder->zones && marks ? recast_create(&builder->grid) : NULL;
    for (int i = 0; voxels && i < level->zone_count; i++) {
        builder->zones[i] = zone_of(&level->zones[i], &builder->def.character);
        marks[i] = mark_of(&builder->zones[i], i);
    }
    bool is_built = voxels && add_level(builder, voxels) &&
                    recast_finish(voxels, marks, level->zone_count,
                                  &(recast_sink){take_polygon, take_triangle, builder});
    recast_destroy(voxels);
    free(marks);
    return is_built ||
           reel_fail(builder->error, "the level has too much detail for one mesh; raise cell_size");
}
