// A search over a grid of costs that can be stopped and taken up again.
#ifndef REEL_AI_GRID_SEARCH_H
#define REEL_AI_GRID_SEARCH_H

#include <reel/cost_grid.h>

// The length of a straight step and of a diagonal one, each times the sum of two costs. Their ratio
// is the root of 2 within 0.2%.
enum {
    GRID_STRAIGHT = 12,
    GRID_DIAGONAL = 17
};

#define GRID_UNREACHED UINT32_MAX

typedef struct grid_search {
    // What each cell costs from the start: final once the cell is settled.
    uint32_t *costs;
    int cell_capacity;
    // The cells that wait, as a heap.
    uint64_t *waiting;
    int waiting_count, waiting_capacity;
    // With a target the search leans towards it, and can settle no other cell on demand.
    int target, target_column, target_row;
    bool has_failed;
} grid_search;

// `target` is -1 to spread evenly.
bool grid_search_start(grid_search *search, const reel_cost_grid *grid, int start, int target);
// Goes on until a cell is settled. False if it cannot be reached.
bool grid_search_settle(grid_search *search, const reel_cost_grid *grid, int cell);
// The neighbour that a settled cell was reached from; for the start, itself.
int grid_search_back(const grid_search *search, const reel_cost_grid *grid, int cell);
void grid_search_free(grid_search *search);

#endif
