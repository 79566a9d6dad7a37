// A mesh in the making.
#ifndef REEL_AI_BUILDER_H
#define REEL_AI_BUILDER_H

#include "ai/navmesh/mesh.h"

// The upright box in which a character's feet are when it touches a zone.
typedef struct nav_zone {
    reel_vec3 center, along;
    float half_length, half_width, bottom, top;
} nav_zone;

typedef struct nav_builder {
    const reel_navmesh_level *level;
    // With its defaults filled in.
    reel_navmesh_def def;
    float gravity;
    recast_grid grid;
    nav_zone *zones;
    // The level's triangles alone, for rays and for trying jumps.
    reel_arena *arena;
    reel_geometry *geometry;
    reel_physics *physics;
    reel_pathfinder *finder;
    nav_polygon *polygons;
    nav_triangle *triangles;
    nav_link *links;
    int polygon_count, triangle_count, link_count;
    int polygon_capacity, triangle_capacity, link_capacity;
    // It has no links until the end.
    reel_navmesh *mesh;
    reel_error *error;
} nav_builder;

// How far a point is outside a zone; 0 inside it.
float nav_zone_gap(const nav_zone *zone, reel_vec3 point);

// voxels.c: makes `zones`, `polygons` and `triangles`.
bool nav_build_polygons(nav_builder *builder);

// links.c
bool nav_build_links(nav_builder *builder);

// realms.c: sets each polygon's `realm`. False if memory runs out.
bool nav_measure_realms(reel_navmesh *mesh);

// stored.c: the checksum that a mesh should have.
uint64_t nav_checksum(const reel_navmesh *mesh);

#endif
