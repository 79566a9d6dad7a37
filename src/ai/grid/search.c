// Dijkstra's search, or A* when it has a target.
#include "search.h"

#include <stdlib.h>
#include <string.h>

enum {
    // An entry of the heap is a cell's promise, then how far it is from the target, then the cell.
    CELL_BITS = 20,
    NEARNESS_BITS = 12,
    MOST_NEARNESS = (1 << NEARNESS_BITS) - 1
};

// Paths that cost more than this count as blocked, so that sums stay within 32 bits.
#define MOST_COST 0xf0000000U

// The neighbours that one step reaches, and what each step costs.
typedef struct cell_steps {
    int cells[8], columns[8], rows[8];
    uint32_t costs[8];
    int count;
} cell_steps;

static inline void find_steps(const reel_cost_grid *grid, int cell, cell_steps *steps) {
    static const int ways[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    int column = cell % grid->columns, row = cell / grid->columns;
    bool is_open[4] = {column + 1 < grid->columns, row + 1 < grid->rows, column > 0, row > 0};
    steps->count = 0;
    for (int way = 0; way < 8; way++) {
        if (way < 4 ? !is_open[way] : !is_open[way - 4] || !is_open[(way - 3) % 4])
            continue;
        int other = cell + ways[way][1] * grid->columns + ways[way][0], cost = grid->costs[other];
        if (way < 4)
            is_open[way] = cost > 0;
        if (cost == 0)
            continue;
        steps->cells[steps->count] = other;
        steps->columns[steps->count] = column + ways[way][0];
        steps->rows[steps->count] = row + ways[way][1];
        steps->costs[steps->count++] =
            (uint32_t)((grid->costs[cell] + cost) * (way < 4 ? GRID_STRAIGHT : GRID_DIAGONAL));
    }
}

// What the way to the target would cost if all of it were as cheap as can be.
static inline uint32_t least_left(const grid_search *search, int column, int row) {
    if (search->target < 0)
        return 0;
    int across = abs(column - search->target_column), along = abs(row - search->target_row);
    int shorter = across < along ? across : along;
    return (uint32_t)(2 *
                      (GRID_STRAIGHT * (across + along - 2 * shorter) + GRID_DIAGONAL * shorter));
}

// Of equal promises the nearest to the target goes first, which spares open ground.
static inline void push(grid_search *search, int cell, uint32_t cost, uint32_t left) {
    uint64_t nearness = left / (2 * GRID_STRAIGHT), *heap = search->waiting;
    nearness = nearness < MOST_NEARNESS ? nearness : MOST_NEARNESS;
    uint64_t entry = (uint64_t)(cost + left) << 32 | nearness << CELL_BITS | (uint64_t)cell;
    int at = search->waiting_count++;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
    search->costs[cell] = cost;
}

static inline uint64_t pop(grid_search *search) {
    int count = --search->waiting_count, at = 0;
    uint64_t *heap = search->waiting, top = heap[0], last = heap[count];
    for (int child = 1; child < count; at = child, child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

bool grid_search_start(grid_search *search, const reel_cost_grid *grid, int start, int target) {
    int count = grid->columns * grid->rows;
    if (count > search->cell_capacity) {
        free(search->costs);
        search->costs = malloc(sizeof *search->costs * count);
        search->cell_capacity = search->costs ? count : 0;
    }
    search->has_failed =
        !search->costs || !REEL_RESERVE(NULL, search->waiting, search->waiting_capacity, 1);
    if (search->has_failed)
        return false;
    memset(search->costs, 0xff, sizeof *search->costs * count);
    search->waiting_count = 0;
    search->target = target;
    search->target_column = target % grid->columns;
    search->target_row = target / grid->columns;
    push(search, start, 0, least_left(search, start % grid->columns, start / grid->columns));
    return true;
}

bool grid_search_settle(grid_search *search, const reel_cost_grid *grid, int cell) {
    uint32_t *costs = search->costs;
    while (search->waiting_count > 0 && search->waiting[0] >> 32 < costs[cell]) {
        if (!REEL_RESERVE(NULL, search->waiting, search->waiting_capacity,
                          search->waiting_count + 8)) {
            search->has_failed = true;
            return false;
        }
        uint64_t entry = pop(search);
        int at = (int)(entry & ((1 << CELL_BITS) - 1));
        // A cell that has since been reached more cheaply has another entry.
        if (entry >> 32 != costs[at] + least_left(search, at % grid->columns, at / grid->columns))
            continue;
        cell_steps steps;
        find_steps(grid, at, &steps);
        for (int i = 0; i < steps.count; i++) {
            uint32_t cost = costs[at] + steps.costs[i];
            if (cost < costs[steps.cells[i]] && cost < MOST_COST)
                push(search, steps.cells[i], cost,
                     least_left(search, steps.columns[i], steps.rows[i]));
        }
    }
    return costs[cell] != GRID_UNREACHED;
}

int grid_search_back(const grid_search *search, const reel_cost_grid *grid, int cell) {
    cell_steps steps;
    find_steps(grid, cell, &steps);
    for (int i = 0; i < steps.count; i++)
        if ((uint64_t)search->costs[steps.cells[i]] + steps.costs[i] == search->costs[cell])
            return steps.cells[i];
    return cell;
}

void grid_search_free(grid_search *search) {
    free(search->costs);
    free(search->waiting);
    *search = (grid_search){0};
}
