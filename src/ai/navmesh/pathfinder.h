// What the search and the funnel share.
#ifndef REEL_AI_PATHFINDER_H
#define REEL_AI_PATHFINDER_H

#include "ai/navmesh/mesh.h"

// How a search got into a polygon.
typedef struct nav_node {
    reel_vec3 position;
    float cost;
    // The polygon before, and the edge or link by which that is left; the other is NAV_NONE.
    int parent, edge, link;
    // It means something only while this is the number of the search.
    uint32_t search;
    bool is_closed;
} nav_node;

typedef struct nav_candidate {
    float estimate;
    int polygon;
} nav_candidate;

struct reel_pathfinder {
    nav_node *nodes;
    // A binary heap, in which a polygon may be more than once.
    nav_candidate *open;
    // Polygons: those that a flood closed, or those that a path goes through.
    int *visited;
    nav_corner *corners;
    reel_path_corner *told;
    int open_count, visited_count, corner_count;
    int node_capacity, open_capacity, visited_capacity, corner_capacity, told_capacity;
    uint32_t search;
};

// Makes `corners` from the polygons in `visited`. False if memory runs out.
bool nav_pull_taut(reel_pathfinder *finder, const nav_map *map, nav_place from, nav_place to);

#endif
