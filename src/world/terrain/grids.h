// A world's grids of costs.
#ifndef REEL_WORLD_PATH_GRIDS_H
#define REEL_WORLD_PATH_GRIDS_H

#include <reel/cost_grid.h>
#include <reel/path_grid.h>

#include "world/world_private.h"

typedef struct world_path_grid {
    uint64_t id;
    reel_cost_grid costs;
    // The outer corner of its first cell.
    reel_vec3 corner;
    float cell_size;
    reel_entity terrain;
} world_path_grid;

typedef struct world_path_grids {
    world_path_grid *items;
    int count, capacity;
    uint64_t last_id;
} world_path_grids;

// For a stale handle, fails the world and returns NULL.
world_path_grid *world_path_grid_get(reel_world *world, reel_path_grid grid);

// The middle of a cell, on the grid's terrain if it has one.
reel_vec3 world_path_grid_point(reel_world *world, const world_path_grid *grid, int cell);

#endif
