// A balanced tree of boxes with eight children to a node, which are tested together. Items are
// added as in an R-tree; after many moves a rebuild makes it tight again.
#ifndef REEL_PHYSICS_TREE_H
#define REEL_PHYSICS_TREE_H

#include <string.h>
#ifdef __aarch64__
#include <arm_neon.h>
#endif

#include <reel/memory.h>

#include "physics/vector.h"

enum {
    TREE_WIDTH = 8,
    TREE_MAX_HEIGHT = 24,
    TREE_STACK = TREE_MAX_HEIGHT * TREE_WIDTH,
};

// A place is a node's number times TREE_WIDTH, plus a slot. Node 0 is none.
typedef struct tree_node {
    // Unused slots hold an empty box.
    float min[3][TREE_WIDTH], max[3][TREE_WIDTH];
    // Items if `height` is 0, and otherwise nodes.
    int children[TREE_WIDTH];
    // Its place in its parent; for a free node, the next free one.
    int parent;
    int height;
    // A bit for each slot that is in use, and for each whose box has to be fitted again.
    unsigned used, stale;
    int padding[4];
} tree_node;

typedef struct tree {
    tree_node *nodes;
    // The place of each item. A tree that never changes has none.
    int *places;
    int node_count, node_capacity, place_capacity;
    int root, free_node, item_count;
    // Changes since it was last built.
    int wear;
} tree;

typedef struct tree_entry {
    reel_bounds box;
    int item;
} tree_entry;

// Returns false to end the search.
typedef bool (*tree_visitor)(void *context, int item);

// A box on the move. A visitor that finds something lowers `fraction`.
typedef struct box_sweep {
    vec3 center, half, motion;
    float fraction;
} box_sweep;

// A NULL arena is the C heap. All of these change nothing if memory runs out.
bool phys_tree_build(tree *boxes, reel_arena *arena, const tree_entry *entries, int count);
bool phys_tree_rebuild(tree *boxes, reel_arena *arena);
bool phys_tree_insert(tree *boxes, reel_arena *arena, int item, reel_bounds box);

void phys_tree_remove(tree *boxes, int item);

// Searches may miss a moved item until the next refit.
void phys_tree_move(tree *boxes, int item, reel_bounds box);
void phys_tree_refit(tree *boxes);

void phys_tree_overlap(const tree *boxes, reel_bounds box, tree_visitor visit, void *context);

// Visits what the sweep may meet, roughly in order.
void phys_tree_sweep(const tree *boxes, const box_sweep *sweep, tree_visitor visit, void *context);

// The box of the slots that are in use.
reel_bounds phys_tree_node_bounds(const tree_node *node);
void phys_tree_clear_node(tree_node *node, int height);
void phys_tree_fill_slot(tree *boxes, int place, int child, reel_bounds box);

ALWAYS_INLINE reel_bounds tree_slot_bounds(const tree_node *node, int slot) {
    return (reel_bounds){{node->min[0][slot], node->min[1][slot], node->min[2][slot]},
                         {node->max[0][slot], node->max[1][slot], node->max[2][slot]}};
}

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_mask __attribute__((vector_size(16)));

ALWAYS_INLINE quad quad_load(const float *values) {
    quad loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE quad quad_splat(float value) {
    return (quad){value, value, value, value};
}

#if defined(__x86_64__)
ALWAYS_INLINE unsigned quad_bits(quad_mask mask) {
    return (unsigned)__builtin_ia32_movmskps((quad)mask);
}

ALWAYS_INLINE quad quad_min(quad a, quad b) {
    return __builtin_ia32_minps(a, b);
}

ALWAYS_INLINE quad quad_max(quad a, quad b) {
    return __builtin_ia32_maxps(a, b);
}
#else
ALWAYS_INLINE unsigned quad_bits(quad_mask mask) {
    quad_mask bits = mask & (quad_mask){1, 2, 4, 8};
#ifdef __aarch64__
    return (unsigned)vaddvq_s32(bits);
#else
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

ALWAYS_INLINE quad quad_min(quad a, quad b) {
    return (quad)(((a < b) & (quad_mask)a) | (~(a < b) & (quad_mask)b));
}

ALWAYS_INLINE quad quad_max(quad a, quad b) {
    return (quad)(((a > b) & (quad_mask)a) | (~(a > b) & (quad_mask)b));
}
#endif

ALWAYS_INLINE unsigned tree_half_overlaps(const tree_node *node, int first, reel_bounds box) {
    return quad_bits((quad_load(&node->min[0][first]) <= quad_splat(box.max.x)) &
                     (quad_load(&node->min[1][first]) <= quad_splat(box.max.y)) &
                     (quad_load(&node->min[2][first]) <= quad_splat(box.max.z)) &
                     (quad_load(&node->max[0][first]) >= quad_splat(box.min.x)) &
                     (quad_load(&node->max[1][first]) >= quad_splat(box.min.y)) &
                     (quad_load(&node->max[2][first]) >= quad_splat(box.min.z)));
}

// A bit for each slot that overlaps the box.
ALWAYS_INLINE unsigned tree_overlaps(const tree_node *node, reel_bounds box) {
    return (tree_half_overlaps(node, 0, box) | tree_half_overlaps(node, 4, box) << 4) & node->used;
}

#endif
