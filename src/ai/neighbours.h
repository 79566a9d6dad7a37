// Finds the points that are near a place, in a grid over X and Z. It is working memory on the C
// heap, and starts zeroed.
#ifndef REEL_AI_NEIGHBOURS_H
#define REEL_AI_NEIGHBOURS_H

#include <reel/math.h>

typedef struct ai_point {
    reel_vec3 position;
    int item;
} ai_point;

typedef struct ai_neighbours {
    // As they were added, and by cell.
    ai_point *added, *sorted;
    int *starts;
    int count, added_capacity, sorted_capacity, start_capacity;
    int columns, rows;
    float left, back, cell_size;
} ai_neighbours;

typedef struct ai_neighbour {
    int item;
    float distance;
} ai_neighbour;

// Whether an item counts.
typedef bool (*ai_neighbour_test)(void *context, const ai_point *point, float distance);

void ai_neighbours_free(ai_neighbours *grid);

// Set `count` to 0, add the points and sort them. Both fail only if memory runs out.
bool ai_neighbours_add(ai_neighbours *grid, reel_vec3 position, int item);
bool ai_neighbours_sort(ai_neighbours *grid);

// Lists the nearest that are within `reach` and pass the test, nearest first, and counts them.
int ai_neighbours_find(const ai_neighbours *grid, reel_vec3 center, float reach,
                       ai_neighbour_test test, void *context, ai_neighbour *found, int capacity);

#endif
