// Debug drawing.
#include "ai/navmesh/mesh.h"

enum {
    BORDER_COLOR = 0x22d3ee,
    INNER_COLOR = 0x2b8ea3,
    SHUT_COLOR = 0xff4a3d,
    DEAR_COLOR = 0xffa92b,
    DOORWAY_COLOR = 0x5be37d,
    JUMP_COLOR = 0xe07bff,
    DROP_COLOR = 0x8f9bff,
    CUSTOM_COLOR = 0xffffff,
    ARC_LINES = 8,
};

static uint32_t edge_color(const nav_map *map, const nav_polygon *polygon, int edge) {
    if (polygon->zone == NAV_NONE)
        return polygon->neighbours[edge] == NAV_NONE ? BORDER_COLOR : INNER_COLOR;
    float cost = nav_zone_cost(map, polygon->zone);
    return cost == 0 ? SHUT_COLOR : cost > 1 ? DEAR_COLOR : DOORWAY_COLOR;
}

static void draw_polygon(const nav_map *map, int index, reel_line_sink sink, void *context) {
    const nav_polygon *polygons = nav_polygons(map->mesh), *polygon = &polygons[index];
    reel_vec3 lift = {0, map->mesh->height / 40, 0};
    for (int edge = 0; edge < polygon->corner_count; edge++) {
        // An edge is drawn once, and by a zone if it has one.
        int other = polygon->neighbours[edge];
        if (other != NAV_NONE && (polygons[other].zone > polygon->zone ||
                                  (polygons[other].zone == polygon->zone && other < index)))
            continue;
        sink(context, reel_vec3_add(polygon->corners[edge], lift),
             reel_vec3_add(nav_edge_end(polygon, edge), lift),
             reel_rgb(edge_color(map, polygon, edge)));
    }
}

void nav_draw_move(reel_vec3 from, reel_vec3 to, reel_path_move move, reel_color color,
                   reel_line_sink sink, void *context) {
    bool is_flight = move == REEL_PATH_MOVE_JUMP || move == REEL_PATH_MOVE_DROP;
    int lines = is_flight ? ARC_LINES : 1;
    float bulge = fabsf(to.y - from.y) + (move == REEL_PATH_MOVE_JUMP ? nav_apart(from, to) : 0);
    reel_vec3 last = from;
    for (int i = 1; i <= lines; i++) {
        float share = (float)i / (float)lines;
        reel_vec3 next = reel_vec3_lerp(from, to, share);
        next.y += bulge * share * (1 - share);
        sink(context, last, next, color);
        last = next;
    }
}

void reel_navmesh_draw(const reel_navmesh *mesh, const float *zone_costs, reel_line_sink sink,
                       void *context) {
    static const uint32_t colors[] = {[REEL_PATH_MOVE_JUMP] = JUMP_COLOR,
                                      [REEL_PATH_MOVE_DROP] = DROP_COLOR,
                                      [REEL_PATH_MOVE_CUSTOM] = CUSTOM_COLOR};
    nav_map map = {mesh, zone_costs};
    for (int index = 0; index < mesh->polygon_count; index++)
        draw_polygon(&map, index, sink, context);
    for (const nav_link *link = nav_links(mesh); link < nav_links(mesh) + mesh->link_count;
         link++) {
        uint32_t color = nav_zone_cost(&map, link->zone) == 0 ? SHUT_COLOR : colors[link->move];
        nav_draw_move(link->from.position, link->to.position, link->move, reel_rgb(color), sink,
                      context);
    }
}
