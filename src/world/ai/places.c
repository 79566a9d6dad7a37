// A game's questions about the navigation mesh.
#include "world/ai/navigation.h"

enum {
    // How many random points it draws before it gives up, and how many hiding places it tries.
    MOST_DRAWS = 32,
    MOST_HIDING_PLACES = 160
};

static bool check_point(reel_world *world, const char *what, reel_vec3 point) {
    return world_check_finite(world, what, &point, sizeof point) &&
           (reel_vec3_length(point) < 2 * REEL_PHYSICS_RANGE ||
            reel_world_fail(world, "%s: it is too far from the origin", what));
}

static bool check_length(reel_world *world, const char *what, float length) {
    return length >= 0 || reel_world_fail(world, "%s: expected 0 or more, not %g", what, length);
}

reel_navmesh_counts reel_nav_counts(reel_world *world) {
    const reel_navmesh *mesh = world_navigation_of(world)->mesh;
    return mesh ? reel_navmesh_count(mesh) : (reel_navmesh_counts){0};
}

bool reel_nav_nearest(reel_world *world, reel_vec3 point, float reach, reel_vec3 *result) {
    nav_setting setting;
    if (!check_point(world, "point", point) || !check_length(world, "reach", reach) ||
        !world_nav_setting(world, &setting))
        return false;
    nav_place place = nav_nearest(&setting.map, point, reach);
    *result = place.position;
    return place.polygon != NAV_NONE;
}

static reel_path find_path(reel_world *world, reel_vec3 from, reel_vec3 to) {
    nav_setting setting;
    if (!check_point(world, "from", from) || !check_point(world, "to", to) ||
        !world_nav_setting(world, &setting))
        return (reel_path){0};
    reel_path path =
        reel_pathfinder_find(setting.finder, setting.map.mesh, setting.map.zone_costs, from, to);
    return path.is_whole ? path : (reel_path){0};
}

int reel_nav_path(reel_world *world, reel_vec3 from, reel_vec3 to, reel_path_corner *corners,
                  int capacity) {
    reel_path path = find_path(world, from, to);
    for (int i = 0; i < path.count && i < capacity; i++)
        corners[i] = path.corners[i];
    return path.count;
}

bool reel_nav_distance(reel_world *world, reel_vec3 from, reel_vec3 to, float *result) {
    reel_path path = find_path(world, from, to);
    *result = path.length;
    return path.is_whole;
}

bool reel_nav_is_clear(reel_world *world, reel_vec3 from, reel_vec3 to) {
    nav_setting setting;
    if (!check_point(world, "from", from) || !check_point(world, "to", to) ||
        !world_nav_setting(world, &setting))
        return false;
    nav_place end = nav_locate_goal(&setting.map, to);
    return nav_apart(end.position, to) <= 2 * setting.map.mesh->radius &&
           nav_is_straight(&setting.map, nav_locate(&setting.map, from, NAV_NONE), end, INFINITY);
}

// The polygons around a point.
typedef struct surroundings {
    nav_map map;
    const int *polygons;
    int count;
} surroundings;

static bool look_around(reel_world *world, reel_vec3 from, float radius, bool is_ordered,
                        surroundings *around) {
    nav_setting setting;
    if (!check_point(world, "from", from) || !check_length(world, "radius", radius) ||
        !world_nav_setting(world, &setting))
        return false;
    around->map = setting.map;
    nav_place start = nav_locate(&setting.map, from, NAV_NONE);
    around->polygons = radius == INFINITY && !is_ordered
                           ? nav_reachable(setting.finder, &setting.map, start, &around->count)
                           : nav_flood(setting.finder, &setting.map, start, radius, &around->count);
    return around->count > 0;
}

// Its area, or 0 if it is no place to go to.
static float welcome(const surroundings *around, int at) {
    const nav_polygon *polygons = nav_polygons(around->map.mesh);
    const nav_polygon *polygon = &polygons[around->polygons[at]];
    bool is_good = nav_cost(&around->map, around->polygons[at]) == 1 &&
                   polygon->realm >= polygons[around->polygons[0]].realm;
    return is_good ? polygon->area : 0;
}

bool reel_nav_random_point(reel_world *world, reel_vec3 from, float radius, reel_vec3 *result) {
    surroundings around;
    radius = radius == 0 ? INFINITY : radius;
    if (!look_around(world, from, radius, false, &around))
        return false;
    float total = 0;
    for (int at = 0; at < around.count; at++)
        total += welcome(&around, at);
    reel_rng *rng = &world->state->rng;
    for (int draws = 0; total > 0 && draws < MOST_DRAWS; draws++) {
        float left = reel_rng_range(rng, 0, total);
        int at = 0;
        for (; at < around.count - 1 && left >= welcome(&around, at); at++)
            left -= welcome(&around, at);
        const reel_navmesh *mesh = around.map.mesh;
        nav_place place = nav_random_in(mesh, around.polygons[at], rng);
        // Polygons may be much larger than the circle, so later draws are made in that.
        if (draws >= MOST_DRAWS / 2 && radius < INFINITY) {
            reel_vec3 offset = {reel_rng_range(rng, -radius, radius), 0, 0};
            offset.z = reel_rng_range(rng, -radius, radius);
            place = nav_place_in(mesh, place.polygon, reel_vec3_add(from, offset));
        }
        *result = place.position;
        if (welcome(&around, at) > 0 && reel_vec3_distance(place.position, from) <= radius)
            return true;
    }
    return false;
}

static bool hides(reel_world *world, const reel_navmesh *mesh, reel_vec3 feet, reel_vec3 threat) {
    reel_vec3 way = reel_vec3_normalize(nav_towards(threat, feet)), side = {way.z, 0, -way.x};
    reel_vec3 head = {feet.x, feet.y + 0.9f * mesh->height, feet.z};
    for (int sign = -1; sign <= 1; sign += 2)
        if (world_line_is_open(
                world, threat, reel_vec3_add_scaled(head, side, 0.9f * (float)sign * mesh->radius),
                world_navigation_of(world)->mask, (reel_entity){0}, (reel_entity){0}))
            return false;
    return true;
}

bool reel_nav_cover(reel_world *world, reel_vec3 from, reel_vec3 threat, float radius,
                    reel_vec3 *result) {
    surroundings around;
    if (!check_point(world, "threat", threat) || !look_around(world, from, radius, true, &around))
        return false;
    const reel_navmesh *mesh = around.map.mesh;
    // A threat that is given by its feet looks from its head.
    nav_place ground = nav_nearest(&around.map, threat, mesh->height / 3);
    if (ground.polygon != NAV_NONE)
        threat.y = ground.position.y + 0.9f * mesh->height;
    int tries = 0;
    for (int at = 0; at < around.count && tries < MOST_HIDING_PLACES; at++) {
        const nav_polygon *polygon = &nav_polygons(mesh)[around.polygons[at]];
        for (int edge = 0; welcome(&around, at) > 0 && edge < polygon->corner_count; edge++) {
            // Hiding places are behind walls that face away from the threat.
            reel_vec3 middle =
                reel_vec3_lerp(polygon->corners[edge], nav_edge_end(polygon, edge), 0.5f);
            reel_vec3 inward = nav_edge_inward(polygon, edge);
            if (polygon->neighbours[edge] != NAV_NONE ||
                reel_vec3_dot(inward, nav_towards(threat, middle)) <= 0 ||
                reel_vec3_distance(middle, from) > radius - mesh->radius)
                continue;
            tries++;
            *result = nav_place_in(mesh, around.polygons[at],
                                   reel_vec3_add_scaled(middle, inward, mesh->radius / 2))
                          .position;
            if (hides(world, mesh, *result, threat))
                return true;
        }
    }
    return false;
}
