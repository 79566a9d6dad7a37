// The inside of a navigation mesh, and the questions that agents ask of it.
#ifndef REEL_AI_MESH_H
#define REEL_AI_MESH_H

#include <reel/navmesh.h>
#include <reel/random.h>

#include "ai/navmesh/recast.h"

enum {
    // Raise it when the same level would give other bytes.
    NAV_VERSION = 3,
    NAV_NONE = -1
};

// Seen from above, `nav_side` of each edge is positive inside it.
typedef struct nav_polygon {
    reel_vec3 corners[RECAST_CORNERS];
    int neighbours[RECAST_CORNERS];
    int corner_count, zone;
    int first_triangle, triangle_count, first_link, link_count;
    reel_vec3 center;
    reel_bounds bounds;
    float area;
    // The area of all the ground that it leads to and that leads back to it.
    float realm;
} nav_polygon;

typedef struct nav_triangle {
    reel_vec3 corners[3];
} nav_triangle;

// A point of the mesh. Its polygon is NAV_NONE if there is no such point.
typedef struct nav_place {
    reel_vec3 position;
    int polygon;
} nav_place;

typedef struct nav_link {
    nav_place from, to;
    reel_path_move move;
    // One that it passes through.
    int zone;
} nav_link;

// The arrays follow it, in the order of the functions below. It has no padding.
struct reel_navmesh {
    char magic[4];
    uint32_t version;
    // The checksum is of all that follows it.
    uint64_t checksum, key;
    int polygon_count, triangle_count, link_count, zone_count;
    // A grid over it, with the polygons that reach into each cell.
    int columns, rows, entry_count;
    float left, back, cell_size;
    // Of its character.
    float radius, height, step_height, jump_speed;
};

static inline nav_polygon *nav_polygons(const reel_navmesh *mesh) {
    return (nav_polygon *)(mesh + 1);
}
static inline nav_triangle *nav_triangles(const reel_navmesh *mesh) {
    return (nav_triangle *)(nav_polygons(mesh) + mesh->polygon_count);
}
// One more than there are cells.
static inline int *nav_cell_starts(const reel_navmesh *mesh) {
    return (int *)(nav_triangles(mesh) + mesh->triangle_count);
}
static inline int *nav_cell_entries(const reel_navmesh *mesh) {
    return nav_cell_starts(mesh) + mesh->columns * mesh->rows + 1;
}
static inline nav_link *nav_links(const reel_navmesh *mesh) {
    return (nav_link *)(nav_cell_entries(mesh) + mesh->entry_count);
}

static inline reel_vec3 nav_level(reel_vec3 v) {
    return reel_v3(v.x, 0, v.z);
}
static inline reel_vec3 nav_towards(reel_vec3 from, reel_vec3 to) {
    return nav_level(reel_vec3_sub(to, from));
}
static inline float nav_apart(reel_vec3 a, reel_vec3 b) {
    return reel_vec3_length(nav_towards(a, b));
}
static inline reel_vec3 nav_limit(reel_vec3 v, float most) {
    float length = reel_vec3_length(v);
    return length > most ? reel_vec3_scale(v, most / length) : v;
}
// Twice the area of the triangle as seen from above, with a sign for the side that `point` is on.
static inline float nav_side(reel_vec3 from, reel_vec3 to, reel_vec3 point) {
    return (point.x - from.x) * (to.z - from.z) - (to.x - from.x) * (point.z - from.z);
}
static inline reel_vec3 nav_edge_end(const nav_polygon *polygon, int edge) {
    return polygon->corners[edge + 1 == polygon->corner_count ? 0 : edge + 1];
}
static inline reel_vec3 nav_edge_inward(const nav_polygon *polygon, int edge) {
    reel_vec3 along = reel_vec3_sub(nav_edge_end(polygon, edge), polygon->corners[edge]);
    return reel_vec3_normalize(reel_v3(along.z, 0, -along.x));
}

// A mesh as one traveller sees it.
typedef struct nav_map {
    const reel_navmesh *mesh;
    // As for reel_pathfinder_find.
    const float *zone_costs;
    bool no_jumps;
    // Unless NULL, a place where it has been stuck. It would rather not go that way.
    const reel_vec3 *trouble;
} nav_map;

static inline float nav_zone_cost(const nav_map *map, int zone) {
    return zone == NAV_NONE || !map->zone_costs ? 1 : map->zone_costs[zone];
}
static inline float nav_cost(const nav_map *map, int polygon) {
    return nav_zone_cost(map, nav_polygons(map->mesh)[polygon].zone);
}

// How far a straight walk gets.
typedef struct nav_trace {
    // The last polygon that it is in.
    int polygon;
    // The share of the way that is free, and the highest cost of a metre on it.
    float fraction, dearest;
    // The direction out of the edge that ends it.
    reel_vec3 normal;
} nav_trace;

// queries.c

typedef struct nav_cells {
    int first_column, last_column, first_row, last_row;
} nav_cells;

nav_cells nav_cells_under(const reel_navmesh *mesh, reel_bounds box);
// The nearest point that is not shut, a little inside its polygon.
nav_place nav_nearest(const nav_map *map, reel_vec3 point, float reach);
// The same for feet that were last in polygon `hint`, which may be NAV_NONE.
nav_place nav_locate(const nav_map *map, reel_vec3 feet, int hint);
// The same for a goal, which may be up in the air.
nav_place nav_locate_goal(const nav_map *map, reel_vec3 goal);
// The highest point of the mesh that is under `point` by at most `depth`.
nav_place nav_under(const reel_navmesh *mesh, reel_vec3 point, float depth);
nav_place nav_place_in(const reel_navmesh *mesh, int polygon, reel_vec3 point);
nav_place nav_random_in(const reel_navmesh *mesh, int polygon, reel_rng *rng);
// Only the X and Z of `to` count.
nav_trace nav_walk(const nav_map *map, nav_place from, reel_vec3 to);
// Whether a straight walk gets there, on ground whose cost is at most `dearest`.
bool nav_is_straight(const nav_map *map, nav_place from, nav_place to, float dearest);

// search.c and funnel.c

typedef struct nav_corner {
    nav_place place;
    reel_path_move move;
} nav_corner;

typedef struct nav_route {
    const nav_corner *corners;
    int count;
    float length;
    bool is_whole;
} nav_route;

// It has no corners if `from` is nowhere, or if memory runs out. It is sought no farther than
// `longest`.
nav_route nav_find(reel_pathfinder *finder, const nav_map *map, nav_place from, nav_place to,
                   float longest);
// The polygons that can be reached without going farther than `radius` from the start, soonest
// first.
const int *nav_flood(reel_pathfinder *finder, const nav_map *map, nav_place from, float radius,
                     int *count);

// All that can be reached, with the start first. It is much quicker than a flood.
const int *nav_reachable(reel_pathfinder *finder, const nav_map *map, nav_place from, int *count);

// draw.c

void nav_draw_move(reel_vec3 from, reel_vec3 to, reel_path_move move, reel_color color,
                   reel_line_sink sink, void *context);

// leap.c

// A jump or a drop under way.
typedef struct nav_leap {
    reel_vec3 to;
    reel_path_move move;
    float time;
    bool has_jumped, has_left;
    // The direction in which it set out.
    reel_vec3 way;
} nav_leap;

// What the character is to do in the next `seconds`; false once the leap is over.
bool nav_leap_step(nav_leap *leap, const reel_character *character, float gravity, float speed,
                   float seconds, reel_character_input *input);

#endif
