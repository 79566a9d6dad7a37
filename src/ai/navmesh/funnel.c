// From a row of polygons to corners: the funnel algorithm, short cuts, and room at each corner.
#include "ai/navmesh/pathfinder.h"

enum {
    // How many corners a short cut may leave out at once.
    LONGEST_CUT = 3
};

// One side of the funnel: where it ends, and the step of the corridor at which that is.
typedef struct funnel_side {
    reel_vec3 point;
    int step;
} funnel_side;

static bool add_corner(reel_pathfinder *finder, nav_place place, reel_path_move move) {
    if (!REEL_RESERVE(NULL, finder->corners, finder->corner_capacity, finder->corner_count + 1))
        return false;
    finder->corners[finder->corner_count++] = (nav_corner){place, move};
    return true;
}

static bool is_same(reel_vec3 a, reel_vec3 b) {
    return a.x == b.x && a.z == b.z;
}

// Adds the corners between two points, of which the first is in the corridor's polygon `first` and
// the second in `last`.
static bool run_funnel(reel_pathfinder *finder, const reel_navmesh *mesh, reel_vec3 apex, int first,
                       reel_vec3 end, int last) {
    funnel_side left = {apex, first}, right = left;
    for (int step = first + 1; step <= last + 1; step++) {
        reel_vec3 next_left = end, next_right = end;
        if (step <= last) {
            const nav_polygon *before = &nav_polygons(mesh)[finder->visited[step - 1]];
            int edge = finder->nodes[finder->visited[step]].edge;
            next_left = before->corners[edge];
            next_right = nav_edge_end(before, edge);
        }
        const funnel_side *crossed = nav_side(apex, left.point, next_right) < 0   ? &left
                                     : nav_side(apex, right.point, next_left) > 0 ? &right
                                                                                  : NULL;
        if (!crossed) {
            if (nav_side(apex, right.point, next_right) <= 0)
                right = (funnel_side){next_right, step};
            if (nav_side(apex, left.point, next_left) >= 0)
                left = (funnel_side){next_left, step};
            continue;
        }
        left = right = *crossed;
        step = left.step;
        if (!is_same(apex, left.point) &&
            !add_corner(finder, (nav_place){left.point, finder->visited[step]},
                        REEL_PATH_MOVE_WALK))
            return false;
        apex = left.point;
    }
    return true;
}

static float cost_at(const nav_map *map, const nav_corner *a, const nav_corner *b) {
    return reel_min(nav_cost(map, a->place.polygon), nav_cost(map, b->place.polygon));
}

static bool is_straight(const nav_map *map, const nav_corner *a, const nav_corner *b) {
    return nav_is_straight(map, a->place, b->place, cost_at(map, a, b));
}

// Moves a corner off the vertex that it bends around, by up to half the character's radius.
static void make_room(const nav_map *map, nav_corner *corner) {
    const reel_navmesh *mesh = map->mesh;
    reel_vec3 vertex = corner->place.position;
    reel_vec3 in = reel_vec3_normalize(nav_towards(corner[-1].place.position, vertex));
    reel_vec3 out = reel_vec3_normalize(nav_towards(vertex, corner[1].place.position));
    reel_vec3 away = reel_vec3_normalize(reel_vec3_sub(in, out));
    reel_vec3 inward = nav_towards(vertex, nav_polygons(mesh)[corner->place.polygon].center);
    nav_place inside = {reel_vec3_add(vertex, nav_limit(inward, 0.01f)), corner->place.polygon};
    corner->place = inside;
    for (int halves = 2; halves <= 8; halves *= 4) {
        reel_vec3 wanted = reel_vec3_add_scaled(vertex, away, mesh->radius / (float)halves);
        nav_trace trace = nav_walk(map, inside, wanted);
        nav_place moved = nav_place_in(mesh, trace.polygon, wanted);
        if (trace.fraction == 1 && nav_is_straight(map, corner[-1].place, moved, INFINITY)) {
            corner->place = moved;
            return;
        }
    }
}

// The search compares ways by where they cross edges, so it may pass a vertex on the longer side.
static int cut_corners(const nav_map *map, nav_corner *corners, int count) {
    int kept = 0;
    for (int at = 0; at < count;) {
        corners[kept++] = corners[at];
        int next = at + 1;
        for (int far = at + 2; far < count && far <= at + 1 + LONGEST_CUT; far++)
            if (is_straight(map, &corners[at], &corners[far]))
                next = far;
        at = next;
    }
    return kept;
}

static bool add_walk(reel_pathfinder *finder, const nav_map *map, nav_place from, int first,
                     nav_corner end, int last) {
    int start = finder->corner_count;
    if (!add_corner(finder, from, REEL_PATH_MOVE_WALK) ||
        !run_funnel(finder, map->mesh, from.position, first, end.place.position, last) ||
        !add_corner(finder, end.place, end.move))
        return false;
    for (int i = start + 1; i < finder->corner_count - 1; i++)
        make_room(map, &finder->corners[i]);
    finder->corner_count =
        start + cut_corners(map, finder->corners + start, finder->corner_count - start);
    return true;
}

bool nav_pull_taut(reel_pathfinder *finder, const nav_map *map, nav_place from, nav_place to) {
    int first = 0;
    for (int step = 1; step < finder->visited_count; step++) {
        int number = finder->nodes[finder->visited[step]].link;
        if (number == NAV_NONE)
            continue;
        const nav_link *link = &nav_links(map->mesh)[number];
        if (!add_walk(finder, map, from, first, (nav_corner){link->from, link->move}, step - 1))
            return false;
        from = link->to;
        first = step;
    }
    return add_walk(finder, map, from, first, (nav_corner){to}, finder->visited_count - 1);
}
