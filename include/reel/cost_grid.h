/// Finding the way over a grid of costs, with no world. Steps go to the eight neighbours and never
/// cut the corner of a blocked cell. A step costs its length times the mean of its two cells'
/// costs.
#ifndef REEL_COST_GRID_H
#define REEL_COST_GRID_H

#include <reel/memory.h>

/// The most cells that a grid has.
#define REEL_MAX_GRID_CELLS (1 << 20)

/// How many cells away a blocked start or goal looks for an open one to stand for it.
#define REEL_GRID_SNAP 8

/// Cells are numbered row after row. @c_only
typedef struct reel_cost_grid {
    /// How many cells it has each way.
    int columns, rows;
    /// Each cell's cost, from 1; 0 is blocked. Change them with `reel_cost_grid_set`.
    uint8_t *costs;
    /// A hash of them, which is 0 while all are.
    uint64_t hash;
} reel_cost_grid;

/// Working memory, and what it remembers of goals. Answers never depend on what it remembers. One
/// serves any number of grids, on one thread at a time.
typedef struct reel_grid_finder reel_grid_finder;

/// Changes the cost of a cell.
void reel_cost_grid_set(reel_cost_grid *grid, int cell, int cost);

/// The nearest open cell within `REEL_GRID_SNAP`, or -1.
int reel_cost_grid_snap(const reel_cost_grid *grid, int cell);

/// Makes a finder that remembers about `bytes` of goals: four for each cell of a goal's grid.
reel_grid_finder *reel_grid_finder_create(size_t bytes, reel_error *error);

/// Frees a finder. Accepts NULL.
void reel_grid_finder_destroy(reel_grid_finder *finder);

/// Whether memory has run out since this was last asked, which makes answers wrong.
bool reel_grid_finder_failed(reel_grid_finder *finder);

/// Whether a path joins two open cells. After the first call for a grid it takes no search.
bool reel_grid_finder_joins(reel_grid_finder *finder, const reel_cost_grid *grid, int from, int to);

/// Finds a cheapest path, and returns its cells from start to goal until the next call; or NULL.
const int *reel_grid_finder_route(reel_grid_finder *finder, const reel_cost_grid *grid, int from,
                                  int to, int *count);

/// The next cell of a cheapest path, or -1 if there is none; and, unless `cost` is NULL, what the
/// whole of it costs. All who head for one goal share one search.
int reel_grid_finder_next(reel_grid_finder *finder, const reel_cost_grid *grid, int from, int to,
                          float *cost);

#endif
