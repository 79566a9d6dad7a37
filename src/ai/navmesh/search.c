// A* over polygons, and floods, which are the same with no goal.
#include <stdlib.h>
#include <string.h>

#include "ai/navmesh/pathfinder.h"

// The metres that a link counts as beyond its length, so that paths do not jump to save a step.
#define LINK_PENALTY 2.0f
#define TROUBLE_PENALTY 20.0f

typedef struct search {
    reel_pathfinder *finder;
    const nav_map *map;
    nav_place from;
    // NULL in a flood.
    const nav_place *to;
    float limit;
    bool is_out_of_memory;
} search;

reel_pathfinder *reel_pathfinder_create(void) {
    return calloc(1, sizeof(reel_pathfinder));
}

void reel_pathfinder_destroy(reel_pathfinder *finder) {
    if (!finder)
        return;
    free(finder->nodes);
    free(finder->open);
    free(finder->visited);
    free(finder->corners);
    free(finder->told);
    free(finder);
}

static bool push(reel_pathfinder *finder, nav_candidate added) {
    if (!REEL_RESERVE(NULL, finder->open, finder->open_capacity, finder->open_count + 1))
        return false;
    int at = finder->open_count++;
    for (; at > 0 && finder->open[(at - 1) / 2].estimate > added.estimate; at = (at - 1) / 2)
        finder->open[at] = finder->open[(at - 1) / 2];
    finder->open[at] = added;
    return true;
}

static int pop(reel_pathfinder *finder) {
    nav_candidate *open = finder->open, last = open[--finder->open_count];
    int first = open[0].polygon, at = 0;
    for (int child = 1; child < finder->open_count; at = child, child = 2 * at + 1) {
        child += child + 1 < finder->open_count && open[child + 1].estimate < open[child].estimate;
        if (open[child].estimate >= last.estimate)
            break;
        open[at] = open[child];
    }
    open[at] = last;
    return first;
}

static void offer(search *work, int polygon, nav_node node) {
    nav_node *known = &work->finder->nodes[polygon];
    float ahead = work->to ? reel_vec3_distance(node.position, work->to->position) : 0;
    float extent =
        work->to ? node.cost + ahead : reel_vec3_distance(node.position, work->from.position);
    if (nav_cost(work->map, polygon) == 0 || extent > work->limit)
        return;
    node.search = work->finder->search;
    if (known->search == node.search) {
        // The two come in at different points, so what is ahead of each counts too.
        float known_ahead = work->to ? reel_vec3_distance(known->position, work->to->position) : 0;
        if (known->is_closed || known->cost + known_ahead <= node.cost + ahead)
            return;
    }
    *known = node;
    work->is_out_of_memory |= !push(work->finder, (nav_candidate){node.cost + ahead, polygon});
}

// The point of an edge through which the way from one point to another is shortest.
static reel_vec3 crossing(reel_vec3 start, reel_vec3 end, reel_vec3 from, reel_vec3 to) {
    reel_vec3 along = nav_towards(start, end);
    float before = fabsf(nav_side(start, end, from)), after = fabsf(nav_side(start, end, to));
    reel_vec3 met = reel_vec3_lerp(from, to, before / reel_max(before + after, 1e-9f));
    float share = reel_vec3_dot(nav_towards(start, met), along) /
                  reel_max(reel_vec3_dot(along, along), 1e-12f);
    return reel_vec3_lerp(start, end, reel_clamp(share, 0, 1));
}

// What a metre of a link counts as, or 0 if it cannot be taken.
static float link_rate(const nav_map *map, const nav_link *link) {
    return map->no_jumps && link->move != REEL_PATH_MOVE_CUSTOM ? 0
                                                                : nav_zone_cost(map, link->zone);
}

static float trouble_at(const nav_map *map, reel_vec3 point) {
    bool is_near = map->trouble && reel_vec3_distance(*map->trouble, point) < map->mesh->height / 2;
    return is_near ? TROUBLE_PENALTY : 0;
}

static void expand(search *work, int index) {
    const nav_map *map = work->map;
    const nav_polygon *polygon = &nav_polygons(map->mesh)[index];
    nav_node here = work->finder->nodes[index];
    float rate = nav_cost(map, index);
    reel_vec3 aim = work->to ? work->to->position : work->from.position;
    for (int edge = 0; edge < polygon->corner_count; edge++) {
        if (polygon->neighbours[edge] == NAV_NONE)
            continue;
        reel_vec3 gate = crossing(polygon->corners[edge], nav_edge_end(polygon, edge),
                                  work->to ? here.position : aim, aim);
        float cost =
            here.cost + rate * reel_vec3_distance(here.position, gate) + trouble_at(map, gate);
        offer(work, polygon->neighbours[edge], (nav_node){gate, cost, index, edge, NAV_NONE});
    }
    for (int at = polygon->first_link; at < polygon->first_link + polygon->link_count; at++) {
        const nav_link *link = &nav_links(map->mesh)[at];
        if (link_rate(map, link) == 0)
            continue;
        float cost =
            here.cost + rate * reel_vec3_distance(here.position, link->from.position) +
            link_rate(map, link) * reel_vec3_distance(link->from.position, link->to.position);
        cost += trouble_at(map, link->from.position);
        offer(work, link->to.polygon,
              (nav_node){link->to.position, cost + LINK_PENALTY, index, NAV_NONE, at});
    }
}

static bool begin(reel_pathfinder *finder, const reel_navmesh *mesh, nav_place from) {
    finder->open_count = finder->visited_count = finder->corner_count = 0;
    if (from.polygon == NAV_NONE ||
        !REEL_RESERVE(NULL, finder->nodes, finder->node_capacity, mesh->polygon_count) ||
        !REEL_RESERVE(NULL, finder->visited, finder->visited_capacity, mesh->polygon_count))
        return false;
    if (++finder->search == 0) {
        memset(finder->nodes, 0, (size_t)finder->node_capacity * sizeof(nav_node));
        finder->search = 1;
    }
    return true;
}

// Closes polygons into `visited`, until the last of them holds the goal or none is left.
static bool run(search *work) {
    reel_pathfinder *finder = work->finder;
    if (!begin(finder, work->map->mesh, work->from))
        return false;
    offer(work, work->from.polygon,
          (nav_node){work->from.position, 0, NAV_NONE, NAV_NONE, NAV_NONE});
    while (finder->open_count > 0) {
        int polygon = pop(finder);
        if (finder->nodes[polygon].is_closed)
            continue;
        finder->nodes[polygon].is_closed = true;
        finder->visited[finder->visited_count++] = polygon;
        if (work->to && polygon == work->to->polygon)
            break;
        expand(work, polygon);
    }
    return finder->visited_count > 0 && !work->is_out_of_memory;
}

const int *nav_flood(reel_pathfinder *finder, const nav_map *map, nav_place from, float radius,
                     int *count) {
    *count = run(&(search){finder, map, from, NULL, radius}) ? finder->visited_count : 0;
    return finder->visited;
}

static void reach(reel_pathfinder *finder, const nav_map *map, int polygon) {
    if (polygon == NAV_NONE || finder->nodes[polygon].search == finder->search ||
        nav_cost(map, polygon) == 0)
        return;
    finder->nodes[polygon].search = finder->search;
    finder->visited[finder->visited_count++] = polygon;
}

const int *nav_reachable(reel_pathfinder *finder, const nav_map *map, nav_place from, int *count) {
    if (begin(finder, map->mesh, from))
        reach(finder, map, from.polygon);
    for (int at = 0; at < finder->visited_count; at++) {
        const nav_polygon *polygon = &nav_polygons(map->mesh)[finder->visited[at]];
        const nav_link *links = nav_links(map->mesh) + polygon->first_link;
        for (int edge = 0; edge < polygon->corner_count; edge++)
            reach(finder, map, polygon->neighbours[edge]);
        for (int i = 0; i < polygon->link_count; i++)
            if (link_rate(map, &links[i]) > 0)
                reach(finder, map, links[i].to.polygon);
    }
    *count = finder->visited_count;
    return finder->visited;
}

// It is never a place with no way back to as much ground as the start has.
static nav_place nearest_reached(const reel_pathfinder *finder, const reel_navmesh *mesh,
                                 reel_vec3 goal) {
    const nav_polygon *polygons = nav_polygons(mesh);
    nav_place best = {0};
    float least = INFINITY;
    for (int i = 0; i < finder->visited_count; i++) {
        if (polygons[finder->visited[i]].realm < polygons[finder->visited[0]].realm)
            continue;
        nav_place place = nav_place_in(mesh, finder->visited[i], goal);
        float distance = reel_vec3_distance(place.position, goal);
        if (i == 0 || distance < least) {
            best = place;
            least = distance;
        }
    }
    return best;
}

static void list_corridor(reel_pathfinder *finder, int last) {
    int count = 0;
    for (int at = last; at != NAV_NONE; at = finder->nodes[at].parent)
        count++;
    finder->visited_count = count;
    for (int at = last; at != NAV_NONE; at = finder->nodes[at].parent)
        finder->visited[--count] = at;
}

nav_route nav_find(reel_pathfinder *finder, const nav_map *map, nav_place from, nav_place to,
                   float longest) {
    if (!run(&(search){finder, map, from, &to, longest}))
        return (nav_route){0};
    nav_route route = {.is_whole = finder->visited[finder->visited_count - 1] == to.polygon};
    nav_place end = route.is_whole ? to : nearest_reached(finder, map->mesh, to.position);
    list_corridor(finder, end.polygon);
    if (!nav_pull_taut(finder, map, from, end))
        return (nav_route){0};
    route.corners = finder->corners;
    route.count = finder->corner_count;
    for (int i = 1; i < route.count; i++)
        route.length += reel_vec3_distance(route.corners[i - 1].place.position,
                                           route.corners[i].place.position);
    return route;
}

reel_path reel_pathfinder_find(reel_pathfinder *finder, const reel_navmesh *mesh,
                               const float *zone_costs, reel_vec3 from, reel_vec3 to) {
    nav_map map = {mesh, zone_costs};
    if (!(reel_vec3_length(to) < 2 * REEL_PHYSICS_RANGE))
        return (reel_path){0};
    nav_route route = nav_find(finder, &map, nav_locate(&map, from, NAV_NONE),
                               nav_locate_goal(&map, to), INFINITY);
    if (!REEL_RESERVE(NULL, finder->told, finder->told_capacity, route.count))
        return (reel_path){0};
    for (int i = 0; i < route.count; i++)
        finder->told[i] =
            (reel_path_corner){route.corners[i].place.position, route.corners[i].move};
    return (reel_path){finder->told, route.count, route.length, route.is_whole};
}
