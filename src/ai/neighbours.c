#include "ai/neighbours.h"

#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

typedef struct query {
    reel_vec3 center;
    float reach;
    ai_neighbour_test test;
    void *context;
    ai_neighbour *found;
    int count, capacity;
} query;

void ai_neighbours_free(ai_neighbours *grid) {
    free(grid->added);
    free(grid->sorted);
    free(grid->starts);
}

bool ai_neighbours_add(ai_neighbours *grid, reel_vec3 position, int item) {
    if (!REEL_RESERVE(NULL, grid->added, grid->added_capacity, grid->count + 1))
        return false;
    grid->added[grid->count++] = (ai_point){position, item};
    return true;
}

static int line_at(const ai_neighbours *grid, float offset, int count) {
    return (int)reel_clamp(offset / grid->cell_size, 0, (float)(count - 1));
}

static int cell_of(const ai_neighbours *grid, reel_vec3 position) {
    return line_at(grid, position.z - grid->back, grid->rows) * grid->columns +
           line_at(grid, position.x - grid->left, grid->columns);
}

bool ai_neighbours_sort(ai_neighbours *grid) {
    reel_bounds box = grid->count ? REEL_BOUNDS_EMPTY : (reel_bounds){0};
    for (int i = 0; i < grid->count; i++)
        box = reel_bounds_add(box, grid->added[i].position);
    // About one point a cell, and never many more cells than points.
    float width = reel_min(box.max.x - box.min.x, 1e9f), points = (float)grid->count + 1;
    float depth = reel_min(box.max.z - box.min.z, 1e9f);
    grid->cell_size = reel_max(sqrtf(width * depth / points), (width + depth) / points) + 0.01f;
    grid->left = box.min.x;
    grid->back = box.min.z;
    grid->columns = (int)(width / grid->cell_size) + 1;
    grid->rows = (int)(depth / grid->cell_size) + 1;
    int cells = grid->columns * grid->rows;
    if (!REEL_RESERVE(NULL, grid->starts, grid->start_capacity, cells + 1) ||
        !REEL_RESERVE(NULL, grid->sorted, grid->sorted_capacity, grid->count))
        return false;
    memset(grid->starts, 0, (size_t)(cells + 1) * sizeof(int));
    for (int i = 0; i < grid->count; i++)
        grid->starts[cell_of(grid, grid->added[i].position)]++;
    for (int cell = 1; cell <= cells; cell++)
        grid->starts[cell] += grid->starts[cell - 1];
    for (int i = grid->count - 1; i >= 0; i--)
        grid->sorted[--grid->starts[cell_of(grid, grid->added[i].position)]] = grid->added[i];
    return true;
}

static void search_cells(const ai_neighbours *grid, query *ask, int row, int first, int last) {
    first = first < 0 ? 0 : first;
    last = last >= grid->columns ? grid->columns - 1 : last;
    if (row < 0 || row >= grid->rows || first > last)
        return;
    const int *starts = grid->starts + row * grid->columns;
    for (int at = starts[first]; at < starts[last + 1]; at++) {
        const ai_point *point = &grid->sorted[at];
        float distance = reel_vec3_distance(point->position, ask->center);
        if (!(distance < ask->reach) || !ask->test(ask->context, point, distance))
            continue;
        int slot = ask->count < ask->capacity ? ask->count++ : ask->capacity - 1;
        for (; slot > 0 && ask->found[slot - 1].distance > distance; slot--)
            ask->found[slot] = ask->found[slot - 1];
        ask->found[slot] = (ai_neighbour){point->item, distance};
        if (ask->count == ask->capacity)
            ask->reach = ask->found[ask->count - 1].distance;
    }
}

int ai_neighbours_find(const ai_neighbours *grid, reel_vec3 center, float reach,
                       ai_neighbour_test test, void *context, ai_neighbour *found, int capacity) {
    query ask = {center, reach, test, context, found, 0, capacity};
    int column = line_at(grid, center.x - grid->left, grid->columns);
    int row = line_at(grid, center.z - grid->back, grid->rows);
    int last_ring = grid->columns > grid->rows ? grid->columns : grid->rows;
    // Ring by ring outwards, until no point of the next could be near enough.
    for (int ring = 0; ring < last_ring && (float)(ring - 1) * grid->cell_size < ask.reach;
         ring++) {
        for (int step = -ring; step <= ring; step++) {
            if (abs(step) == ring) {
                search_cells(grid, &ask, row + step, column - ring, column + ring);
            } else {
                search_cells(grid, &ask, row + step, column - ring, column - ring);
                search_cells(grid, &ask, row + step, column + ring, column + ring);
            }
        }
    }
    return ask.count;
}
