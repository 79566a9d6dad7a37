// Realms: the sets of polygons that all lead to each other. They tell a floor from a pit with no
// way out. This is Tarjan's algorithm for strongly connected components, without recursion.
#include <stdlib.h>

#include "ai/navmesh/builder.h"

typedef struct visit {
    // When it was first met, from 1, and the earliest unfinished polygon that it leads back to.
    int order, lowest;
    // The polygon that it was met from, and the one under it in the pile of the unfinished.
    int parent, under;
    // How many of its edges and links have been followed.
    int followed;
    bool is_finished;
} visit;

typedef struct walker {
    reel_navmesh *mesh;
    visit *visits;
    int clock, top;
} walker;

static void meet(walker *walk, int polygon, int parent) {
    walk->clock++;
    walk->visits[polygon] = (visit){walk->clock, walk->clock, parent, walk->top};
    walk->top = polygon;
}

static void finish_realm(walker *walk, int root) {
    nav_polygon *polygons = nav_polygons(walk->mesh);
    int end = walk->visits[root].under;
    float area = 0;
    for (int at = walk->top; at != end; at = walk->visits[at].under)
        area += polygons[at].area;
    for (; walk->top != end; walk->top = walk->visits[walk->top].under) {
        polygons[walk->top].realm = area;
        walk->visits[walk->top].is_finished = true;
    }
}

// Follows one more way out of a polygon, or goes back from it. Returns the polygon to go on with.
static int advance(walker *walk, int at) {
    const nav_polygon *polygon = &nav_polygons(walk->mesh)[at];
    visit *here = &walk->visits[at];
    int way = here->followed++, link = way - polygon->corner_count;
    if (link == polygon->link_count) {
        if (here->lowest == here->order)
            finish_realm(walk, at);
        else if (here->lowest < walk->visits[here->parent].lowest)
            walk->visits[here->parent].lowest = here->lowest;
        return here->parent;
    }
    int next = link < 0 ? polygon->neighbours[way]
                        : nav_links(walk->mesh)[polygon->first_link + link].to.polygon;
    if (next == NAV_NONE || walk->visits[next].is_finished)
        return at;
    if (walk->visits[next].order == 0) {
        meet(walk, next, at);
        return next;
    }
    if (walk->visits[next].order < here->lowest)
        here->lowest = walk->visits[next].order;
    return at;
}

bool nav_measure_realms(reel_navmesh *mesh) {
    walker walk = {mesh, calloc((size_t)mesh->polygon_count, sizeof(visit)), .top = NAV_NONE};
    if (!walk.visits)
        return false;
    for (int start = 0; start < mesh->polygon_count; start++) {
        if (walk.visits[start].order > 0)
            continue;
        meet(&walk, start, NAV_NONE);
        for (int at = start; at != NAV_NONE;)
            at = advance(&walk, at);
    }
    free(walk.visits);
    return true;
}
