/// Finding the way for thousands, over a level grid of costs such as a map's tiles or a terrain's
/// walkable ground. A start or goal in a blocked cell counts as the nearest open one within eight.
#ifndef REEL_PATH_GRID_H
#define REEL_PATH_GRID_H

#include <reel/game.h>

/// A grid of costs. It lasts until it is removed or the level ends.
typedef struct reel_path_grid {
    /// 0 is no grid.
    uint64_t id;
} reel_path_grid;

/// What it costs to cross one of a terrain's layers.
typedef struct reel_layer_cost_def {
    /// The name of the layer.
    const char *layer;
    /// Its cost; 0 blocks it. @range 0..255
    int cost;
} reel_layer_cost_def;

/// A grid of costs.
typedef struct reel_path_grid_def {
    /// Its middle. With a terrain, it counts from that one's origin. @range -1000000..1000000
    /// @unit m
    reel_vec3 position;
    /// Its size along X and Z. Without one it is that of `terrain`. @range 0..1000000 @unit m
    reel_vec2 size;
    /// The side of a cell. Without one it is the terrain's spacing, or else 1. @range 0..10000
    /// @unit m
    float cell_size;
    /// What a cell costs unless something else says. @default 1 @range 0..255
    int cost;
    /// Each cell's cost, row after row; 0 is blocked. @count cost_count
    const uint8_t *costs;
    /// How many there are.
    int cost_count;
    /// A terrain that gives costs as it is now, and the heights of paths.
    reel_entity terrain;
    /// Ground that is steeper than this is blocked. @default 0.6 @range 0..1.5708 @unit rad
    float max_slope;
    /// Ground that is lower than this is blocked. @default -1000000 @range -1000000..1000000
    /// @unit m
    float min_height;
    /// What the terrain's layers cost. @count layer_count
    const reel_layer_cost_def *layers;
    /// How many there are.
    int layer_count;
} reel_path_grid_def;

/// Makes a grid of at most 1,048,576 cells. @lua path_grid
reel_path_grid reel_make_path_grid(reel_world *world, const reel_path_grid_def *def);

/// Whether it has not been removed. Only this may be asked of a stale handle.
bool reel_path_grid_exists(reel_world *world, reel_path_grid grid);

/// Removes it.
void reel_path_grid_remove(reel_world *world, reel_path_grid grid);

/// What a metre costs at a point; 0 if it is blocked or outside.
int reel_path_grid_cost_at(reel_world *world, reel_path_grid grid, reel_vec3 point);

/// Gives a cost, from 0 to 255, to the cells from the one at a corner to the one at another.
void reel_path_grid_fill(reel_world *world, reel_path_grid grid, reel_vec3 corner,
                         reel_vec3 other_corner, int cost);

/// Whether a path joins two points. It takes no search.
bool reel_path_grid_joins(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to);

/// The corners of a cheapest path, at the middles of cells; none if no path gets there. @list
int reel_path_grid_route(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                         reel_vec3 *corners, int capacity);

/// The middle of the next cell on a cheapest path, or the goal itself from its own cell; if a path
/// gets there. All who head for one cell share one search. @maybe
bool reel_path_grid_toward(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                           reel_vec3 *result);

/// The length of that path with each metre times its cost, if there is one. @maybe
bool reel_path_grid_distance(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                             float *result);

#endif
