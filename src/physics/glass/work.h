// A fracture's working memory.
#ifndef REEL_GLASS_WORK_H
#define REEL_GLASS_WORK_H

#include "web.h"

// What is left of a triangle of the web inside the pane, or of several that have been joined.
typedef struct glass_cell {
    // Its corners among the work's. None once it has been joined to another.
    int first, count;
    // The cell that it has been joined to, or itself.
    int owner;
} glass_cell;

// The cells on the two sides of a crack, or -1.
typedef struct glass_edge {
    int cells[2];
} glass_edge;

// Each knot of the web has one edge of each kind, so edge numbers are `knot * KINDS + kind`.
typedef enum glass_edge_kind {
    GLASS_EDGE_DIAGONAL,
    GLASS_EDGE_CROSS,
    GLASS_EDGE_RADIAL,
    GLASS_EDGE_KINDS
} glass_edge_kind;

typedef struct reel_fracture_work {
    glass_web web;
    // For each knot, a bit for each side of the pane that it is not inside.
    uint32_t *outside;
    glass_corner *corners;
    glass_cell *cells;
    glass_edge *edges;
    int *order;
    int corner_count, cell_count, edge_count;
    int outside_capacity, corner_capacity, cell_capacity, edge_capacity, order_capacity;
} glass_work;

// Empties a fracture and gives it working memory. NULL if memory runs out.
glass_work *glass_begin(reel_fracture *fracture);

// Joins random neighbours, where that leaves a convex cell, until `wanted` cells are left or no
// more can be joined. Returns how many are left, or -1 if memory runs out.
int glass_join_cells(glass_work *work, int wanted, reel_rng *rng);

#endif
