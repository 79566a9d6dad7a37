// Where a point is on a mesh, and how far a straight walk gets.
#include "ai/navmesh/mesh.h"

// Points are kept this far inside their polygons, so that no walk starts on an edge.
#define INSET 0.01f

static int cell_at(float offset, float cell_size, int count) {
    return (int)reel_clamp(offset / cell_size, 0, (float)(count - 1));
}

nav_cells nav_cells_under(const reel_navmesh *mesh, reel_bounds box) {
    return (nav_cells){cell_at(box.min.x - mesh->left, mesh->cell_size, mesh->columns),
                       cell_at(box.max.x - mesh->left, mesh->cell_size, mesh->columns),
                       cell_at(box.min.z - mesh->back, mesh->cell_size, mesh->rows),
                       cell_at(box.max.z - mesh->back, mesh->cell_size, mesh->rows)};
}

static bool holds(const nav_polygon *polygon, reel_vec3 point) {
    for (int edge = 0; edge < polygon->corner_count; edge++)
        if (nav_side(polygon->corners[edge], nav_edge_end(polygon, edge), point) < 0)
            return false;
    return polygon->area > 0;
}

static float height_at(const reel_navmesh *mesh, const nav_polygon *polygon, reel_vec3 point) {
    const nav_triangle *triangles = nav_triangles(mesh) + polygon->first_triangle;
    float height = polygon->center.y, best = -INFINITY;
    for (int i = 0; i < polygon->triangle_count && best < 0; i++) {
        const reel_vec3 *at = triangles[i].corners;
        float whole = nav_side(at[0], at[1], at[2]);
        if (fabsf(whole) < 1e-6f)
            continue;
        float a = nav_side(at[1], at[2], point) / whole, b = nav_side(at[2], at[0], point) / whole;
        float depth = reel_min(reel_min(a, b), 1 - a - b);
        if (depth > best) {
            best = depth;
            height = at[2].y + a * (at[0].y - at[2].y) + b * (at[1].y - at[2].y);
        }
    }
    return reel_clamp(height, polygon->bounds.min.y, polygon->bounds.max.y);
}

static reel_vec3 nearest_on_outline(const nav_polygon *polygon, reel_vec3 point) {
    reel_vec3 best = polygon->center;
    for (int edge = 0; edge < polygon->corner_count; edge++) {
        reel_vec3 start = polygon->corners[edge];
        reel_vec3 along = nav_towards(start, nav_edge_end(polygon, edge));
        float share = reel_vec3_dot(nav_towards(start, point), along) /
                      reel_max(reel_vec3_dot(along, along), 1e-12f);
        reel_vec3 on_edge = reel_vec3_add_scaled(start, along, reel_clamp(share, 0, 1));
        if (nav_apart(on_edge, point) < nav_apart(best, point))
            best = on_edge;
    }
    return reel_vec3_add(best, nav_limit(nav_towards(best, polygon->center), INSET));
}

nav_place nav_place_in(const reel_navmesh *mesh, int polygon, reel_vec3 point) {
    const nav_polygon *shape = &nav_polygons(mesh)[polygon];
    if (!holds(shape, point))
        point = nearest_on_outline(shape, point);
    point.y = height_at(mesh, shape, point);
    return (nav_place){point, polygon};
}

static float distance_to_box(reel_bounds box, reel_vec3 point) {
    return reel_vec3_distance(point, reel_vec3_min(reel_vec3_max(point, box.min), box.max));
}

static nav_place nearest_within(const nav_map *map, reel_vec3 point, float reach) {
    const reel_navmesh *mesh = map->mesh;
    const int *starts = nav_cell_starts(mesh), *entries = nav_cell_entries(mesh);
    reel_vec3 half = {reach, reach, reach};
    nav_cells cells = nav_cells_under(
        mesh, (reel_bounds){reel_vec3_sub(point, half), reel_vec3_add(point, half)});
    nav_place best = {point, NAV_NONE};
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        const int *row_starts = starts + row * mesh->columns;
        for (int at = row_starts[cells.first_column]; at < row_starts[cells.last_column + 1];
             at++) {
            int polygon = entries[at];
            if (distance_to_box(nav_polygons(mesh)[polygon].bounds, point) > reach ||
                nav_cost(map, polygon) == 0)
                continue;
            nav_place place = nav_place_in(mesh, polygon, point);
            float distance = reel_vec3_distance(place.position, point);
            if (distance <= reach) {
                best = place;
                reach = distance;
            }
        }
    }
    return best;
}

nav_place nav_nearest(const nav_map *map, reel_vec3 point, float reach) {
    if (!reel_vec3_is_finite(point) || !(reach >= 0))
        return (nav_place){.polygon = NAV_NONE};
    // Most points are near the mesh, and a small search is much quicker.
    float first_reach = reel_min(reach, map->mesh->height / 2);
    nav_place near = nearest_within(map, point, first_reach);
    return near.polygon != NAV_NONE ? near : nearest_within(map, point, reach);
}

nav_place nav_locate(const nav_map *map, reel_vec3 feet, int hint) {
    const reel_navmesh *mesh = map->mesh;
    if (hint != NAV_NONE && nav_cost(map, hint) > 0 && holds(&nav_polygons(mesh)[hint], feet)) {
        nav_place place = nav_place_in(mesh, hint, feet);
        if (fabsf(place.position.y - feet.y) <= mesh->height / 2)
            return place;
    }
    return nav_locate_goal(map, feet);
}

nav_place nav_under(const reel_navmesh *mesh, reel_vec3 point, float depth) {
    nav_cells cells = nav_cells_under(mesh, (reel_bounds){point, point});
    const int *start = nav_cell_starts(mesh) + cells.first_row * mesh->columns + cells.first_column;
    nav_place best = {{point.x, point.y - depth, point.z}, NAV_NONE};
    for (int at = start[0]; at < start[1]; at++) {
        int polygon = nav_cell_entries(mesh)[at];
        if (!holds(&nav_polygons(mesh)[polygon], point))
            continue;
        nav_place place = nav_place_in(mesh, polygon, point);
        if (place.position.y <= point.y && place.position.y >= best.position.y)
            best = place;
    }
    return best;
}

nav_place nav_locate_goal(const nav_map *map, reel_vec3 goal) {
    const reel_navmesh *mesh = map->mesh;
    reel_vec3 raised = {goal.x, goal.y + mesh->step_height, goal.z};
    nav_place under = nav_under(mesh, raised, mesh->height);
    bool is_good = under.polygon != NAV_NONE && nav_cost(map, under.polygon) > 0;
    return is_good ? under : nav_nearest(map, goal, 2 * mesh->height);
}

nav_place nav_random_in(const reel_navmesh *mesh, int polygon, reel_rng *rng) {
    const nav_polygon *shape = &nav_polygons(mesh)[polygon];
    const reel_vec3 *corners = shape->corners;
    float left = reel_rng_range(rng, 0, 2 * shape->area);
    int second = 1;
    for (; second < shape->corner_count - 2; second++) {
        left -= nav_side(corners[0], corners[second], corners[second + 1]);
        if (left <= 0)
            break;
    }
    reel_vec3 far = reel_vec3_lerp(corners[second], corners[second + 1], reel_rng_range(rng, 0, 1));
    return nav_place_in(mesh, polygon,
                        reel_vec3_lerp(corners[0], far, sqrtf(reel_rng_range(rng, 0, 1))));
}

static bool is_open(const nav_map *map, int polygon) {
    return polygon != NAV_NONE && nav_cost(map, polygon) > 0;
}

// The edge through which a line leaves a polygon before its end, or NAV_NONE.
static int exit_edge(const nav_polygon *polygon, reel_vec3 from, reel_vec3 to, float *fraction) {
    int found = NAV_NONE;
    float found_miss = INFINITY;
    for (int edge = 0; edge < polygon->corner_count; edge++) {
        reel_vec3 start = polygon->corners[edge], end = nav_edge_end(polygon, edge);
        float before = nav_side(start, end, from), after = nav_side(start, end, to);
        if (after >= 0 || after >= before)
            continue;
        // Edges may be in line with each other, so it counts where the line passes their ends.
        float miss = reel_max(nav_side(from, to, start), -nav_side(from, to, end));
        if (miss < found_miss) {
            found = edge;
            found_miss = miss;
            *fraction = reel_max(before / (before - after), 0);
        }
    }
    return found;
}

nav_trace nav_walk(const nav_map *map, nav_place from, reel_vec3 to) {
    nav_trace trace = {.polygon = from.polygon};
    for (int steps = 0; steps <= map->mesh->polygon_count; steps++) {
        const nav_polygon *polygon = &nav_polygons(map->mesh)[trace.polygon];
        trace.dearest = reel_max(trace.dearest, nav_cost(map, trace.polygon));
        int edge = exit_edge(polygon, from.position, to, &trace.fraction);
        if (edge == NAV_NONE) {
            trace.fraction = 1;
            break;
        }
        if (!is_open(map, polygon->neighbours[edge])) {
            trace.normal = nav_edge_inward(polygon, edge);
            break;
        }
        trace.polygon = polygon->neighbours[edge];
    }
    return trace;
}

bool nav_is_straight(const nav_map *map, nav_place from, nav_place to, float dearest) {
    if (from.polygon == NAV_NONE || to.polygon == NAV_NONE)
        return false;
    nav_trace trace = nav_walk(map, from, to.position);
    if ((1 - trace.fraction) * nav_apart(from.position, to.position) > INSET ||
        trace.dearest > dearest)
        return false;
    // It may have come out on another floor.
    return trace.polygon == to.polygon ||
           fabsf(nav_place_in(map->mesh, trace.polygon, to.position).position.y - to.position.y) <
               map->mesh->height / 2;
}

bool reel_navmesh_nearest(const reel_navmesh *mesh, reel_vec3 point, float reach,
                          reel_vec3 *nearest) {
    nav_place place = nav_nearest(&(nav_map){mesh}, point, reach);
    *nearest = place.position;
    return place.polygon != NAV_NONE;
}
