// Keeps what can be shared between questions: which cells are joined, and a search from each goal
// that has spread only as far as anyone has asked.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "search.h"

enum {
    // Goals are kept in sets of this many, each of which forgets its oldest.
    SET_SIZE = 8,
    SETS = 512,
    KEPT_GRIDS = 4
};

typedef struct kept_goal {
    uint64_t key, last_used;
    grid_search search;
} kept_goal;

// The number, from 1, of the open region that each cell of a grid is in.
typedef struct kept_regions {
    uint64_t key, last_used;
    int *numbers, capacity;
} kept_regions;

struct reel_grid_finder {
    size_t budget, used;
    uint64_t clock;
    bool has_failed;
    kept_goal goals[SETS * SET_SIZE];
    kept_regions regions[KEPT_GRIDS];
    grid_search single;
    // A route, or the queue of a flood.
    int *cells, cell_capacity;
};

static uint64_t cell_hash(int cell, int cost) {
    return cost ? reel_hash_number((uint64_t)cell, (uint64_t)cost) : 0;
}

void reel_cost_grid_set(reel_cost_grid *grid, int cell, int cost) {
    cost = cost < 0 ? 0 : cost > UINT8_MAX ? UINT8_MAX : cost;
    grid->hash += cell_hash(cell, cost) - cell_hash(cell, grid->costs[cell]);
    grid->costs[cell] = (uint8_t)cost;
}

static bool is_open(const reel_cost_grid *grid, int cell) {
    return cell >= 0 && cell < grid->columns * grid->rows && grid->costs[cell] > 0;
}

int reel_cost_grid_snap(const reel_cost_grid *grid, int cell) {
    if (is_open(grid, cell))
        return cell;
    int nearest = -1, least = REEL_GRID_SNAP * REEL_GRID_SNAP + 1;
    for (int z = -REEL_GRID_SNAP; cell >= 0 && z <= REEL_GRID_SNAP; z++) {
        for (int x = -REEL_GRID_SNAP; x <= REEL_GRID_SNAP; x++) {
            int column = cell % grid->columns + x, other = cell + z * grid->columns + x;
            if (column >= 0 && column < grid->columns && x * x + z * z < least &&
                is_open(grid, other)) {
                least = x * x + z * z;
                nearest = other;
            }
        }
    }
    return nearest;
}

reel_grid_finder *reel_grid_finder_create(size_t bytes, reel_error *error) {
    reel_grid_finder *finder = calloc(1, sizeof *finder);
    if (finder)
        finder->budget = bytes;
    else
        reel_fail(error, "out of memory");
    return finder;
}

void reel_grid_finder_destroy(reel_grid_finder *finder) {
    if (!finder)
        return;
    for (int i = 0; i < REEL_COUNT(finder->goals); i++)
        grid_search_free(&finder->goals[i].search);
    for (int i = 0; i < KEPT_GRIDS; i++)
        free(finder->regions[i].numbers);
    grid_search_free(&finder->single);
    free(finder->cells);
    free(finder);
}

bool reel_grid_finder_failed(reel_grid_finder *finder) {
    bool has_failed = finder->has_failed;
    finder->has_failed = false;
    return has_failed;
}

// Never 0, which marks what is not in use.
static uint64_t key_of(const reel_cost_grid *grid, int goal) {
    uint64_t size = (uint64_t)grid->columns << 32 | (uint64_t)grid->rows;
    return reel_hash_number(reel_hash_number(grid->hash, size), (uint64_t)goal) | 1;
}

// No step cuts a corner, so straight steps alone join all that any do.
static void flood(const reel_cost_grid *grid, int *numbers, int *queue, int first) {
    int end = 0;
    queue[end++] = first;
    numbers[first] = first + 1;
    for (int next = 0; next < end; next++) {
        int cell = queue[next], column = cell % grid->columns;
        const int others[] = {column > 0 ? cell - 1 : -1,
                              column + 1 < grid->columns ? cell + 1 : -1, cell - grid->columns,
                              cell + grid->columns};
        for (int i = 0; i < REEL_COUNT(others); i++) {
            if (is_open(grid, others[i]) && numbers[others[i]] == 0) {
                numbers[others[i]] = first + 1;
                queue[end++] = others[i];
            }
        }
    }
}

static const int *find_regions(reel_grid_finder *finder, const reel_cost_grid *grid) {
    uint64_t key = key_of(grid, -1);
    kept_regions *kept = finder->regions;
    for (int i = 1; i < KEPT_GRIDS && kept->key != key; i++)
        if (finder->regions[i].key == key || finder->regions[i].last_used < kept->last_used)
            kept = &finder->regions[i];
    kept->last_used = ++finder->clock;
    if (kept->key == key)
        return kept->numbers;
    int count = grid->columns * grid->rows;
    if (!REEL_RESERVE(NULL, kept->numbers, kept->capacity, count) ||
        !REEL_RESERVE(NULL, finder->cells, finder->cell_capacity, count)) {
        finder->has_failed = true;
        return NULL;
    }
    kept->key = key;
    memset(kept->numbers, 0, sizeof(int) * count);
    for (int cell = 0; cell < count; cell++)
        if (grid->costs[cell] > 0 && kept->numbers[cell] == 0)
            flood(grid, kept->numbers, finder->cells, cell);
    return kept->numbers;
}

bool reel_grid_finder_joins(reel_grid_finder *finder, const reel_cost_grid *grid, int from,
                            int to) {
    const int *regions =
        is_open(grid, from) && is_open(grid, to) ? find_regions(finder, grid) : NULL;
    return regions && regions[from] == regions[to];
}

const int *reel_grid_finder_route(reel_grid_finder *finder, const reel_cost_grid *grid, int from,
                                  int to, int *count) {
    grid_search *search = &finder->single;
    *count = 0;
    // It searches from the goal, so that the way back is the way to go.
    if (!reel_grid_finder_joins(finder, grid, from, to) ||
        !grid_search_start(search, grid, to, from) || !grid_search_settle(search, grid, from)) {
        finder->has_failed |= search->has_failed;
        search->has_failed = false;
        return NULL;
    }
    for (int cell = from; cell != to; cell = grid_search_back(search, grid, cell))
        finder->cells[(*count)++] = cell;
    finder->cells[(*count)++] = to;
    return finder->cells;
}

static void forget(reel_grid_finder *finder, kept_goal *goal) {
    finder->used -= sizeof(uint32_t) * goal->search.cell_capacity;
    grid_search_free(&goal->search);
    *goal = (kept_goal){0};
}

static void make_room(reel_grid_finder *finder, size_t bytes) {
    while (finder->used > 0 && finder->used + bytes > finder->budget) {
        kept_goal *oldest = NULL;
        for (kept_goal *goal = finder->goals; goal < finder->goals + REEL_COUNT(finder->goals);
             goal++)
            if (goal->key && (!oldest || goal->last_used < oldest->last_used))
                oldest = goal;
        if (!oldest)
            return;
        forget(finder, oldest);
    }
}

static kept_goal *find_goal(reel_grid_finder *finder, const reel_cost_grid *grid, int cell) {
    uint64_t key = key_of(grid, cell);
    kept_goal *set = finder->goals + (key >> 8) % SETS * SET_SIZE, *kept = set;
    for (int i = 1; i < SET_SIZE && kept->key != key; i++)
        if (set[i].key == key || set[i].last_used < kept->last_used)
            kept = &set[i];
    if (kept->key != key) {
        forget(finder, kept);
        make_room(finder, sizeof(uint32_t) * grid->columns * grid->rows);
        grid_search_start(&kept->search, grid, cell, -1);
        finder->used += sizeof(uint32_t) * kept->search.cell_capacity;
        kept->key = key;
    }
    kept->last_used = ++finder->clock;
    return kept;
}

int reel_grid_finder_next(reel_grid_finder *finder, const reel_cost_grid *grid, int from, int to,
                          float *cost) {
    if (!reel_grid_finder_joins(finder, grid, from, to))
        return -1;
    kept_goal *goal = find_goal(finder, grid, to);
    if (goal->search.has_failed || !grid_search_settle(&goal->search, grid, from)) {
        finder->has_failed |= goal->search.has_failed;
        forget(finder, goal);
        return -1;
    }
    if (cost)
        *cost = (float)goal->search.costs[from] / (2 * GRID_STRAIGHT);
    return grid_search_back(&goal->search, grid, from);
}
