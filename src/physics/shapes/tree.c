// Changing and searching a tree.
#include "physics/shapes/tree.h"

enum {
    ALL_SLOTS = (1 << TREE_WIDTH) - 1
};

static void set_slot_bounds(tree_node *node, int slot, reel_bounds box) {
    node->min[0][slot] = box.min.x;
    node->min[1][slot] = box.min.y;
    node->min[2][slot] = box.min.z;
    node->max[0][slot] = box.max.x;
    node->max[1][slot] = box.max.y;
    node->max[2][slot] = box.max.z;
}

static float least_of_slots(const float *values) {
    quad least = quad_min(quad_load(values), quad_load(values + 4));
    return reel_min(reel_min(least[0], least[1]), reel_min(least[2], least[3]));
}

static float greatest_of_slots(const float *values) {
    quad most = quad_max(quad_load(values), quad_load(values + 4));
    return reel_max(reel_max(most[0], most[1]), reel_max(most[2], most[3]));
}

reel_bounds phys_tree_node_bounds(const tree_node *node) {
    return (reel_bounds){
        {least_of_slots(node->min[0]), least_of_slots(node->min[1]), least_of_slots(node->min[2])},
        {greatest_of_slots(node->max[0]), greatest_of_slots(node->max[1]),
         greatest_of_slots(node->max[2])}};
}

void phys_tree_clear_node(tree_node *node, int height) {
    *node = (tree_node){.height = height};
    for (int axis = 0; axis < 3; axis++) {
        for (int slot = 0; slot < TREE_WIDTH; slot++) {
            node->min[axis][slot] = REEL_BOUNDS_EMPTY.min.x;
            node->max[axis][slot] = REEL_BOUNDS_EMPTY.max.x;
        }
    }
}

void phys_tree_fill_slot(tree *boxes, int place, int child, reel_bounds box) {
    tree_node *node = &boxes->nodes[place / TREE_WIDTH];
    int slot = place % TREE_WIDTH;
    set_slot_bounds(node, slot, box);
    node->children[slot] = child;
    node->used |= 1U << slot;
    if (node->height > 0)
        boxes->nodes[child].parent = place;
    else if (boxes->places)
        boxes->places[child] = place;
}

static int take_node(tree *boxes, int height) {
    int index = boxes->free_node;
    if (index)
        boxes->free_node = boxes->nodes[index].parent;
    else
        index = ++boxes->node_count;
    phys_tree_clear_node(&boxes->nodes[index], height);
    return index;
}

// The slot whose box grows least in holding another, and of those the smallest.
static int cheapest_slot(const tree_node *node, reel_bounds box) {
    const float low[3] = {box.min.x, box.min.y, box.min.z};
    const float high[3] = {box.max.x, box.max.y, box.max.z};
    float costs[TREE_WIDTH];
    for (int first = 0; first < TREE_WIDTH; first += 4) {
        quad cost = {0};
        for (int axis = 0; axis < 3; axis++) {
            quad min = quad_load(&node->min[axis][first]);
            quad max = quad_load(&node->max[axis][first]);
            quad joined =
                quad_max(max, quad_splat(high[axis])) - quad_min(min, quad_splat(low[axis]));
            cost += joined - (max - min) * 0.9f;
        }
        memcpy(&costs[first], &cost, sizeof cost);
    }
    // An unused slot's empty box makes its cost huge.
    int best = 0;
    float least = costs[0];
    for (int slot = 1; slot < TREE_WIDTH; slot++) {
        best = costs[slot] < least ? slot : best;
        least = reel_min(costs[slot], least);
    }
    return best;
}

// Moves the farther half of a full node's children to a new node.
static int split_node(tree *boxes, int index) {
    tree_node *node = &boxes->nodes[index];
    int axis = greatest_axis(bounds_half(phys_tree_node_bounds(node)));
    float keys[TREE_WIDTH];
    for (int slot = 0; slot < TREE_WIDTH; slot++)
        keys[slot] = node->min[axis][slot] + node->max[axis][slot];
    int sibling = take_node(boxes, node->height);
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        int rank = 0;
        for (int other = 0; other < TREE_WIDTH; other++)
            rank += (keys[other] < keys[slot]) | ((keys[other] == keys[slot]) & (other < slot));
        if (rank < TREE_WIDTH / 2)
            continue;
        phys_tree_fill_slot(boxes, sibling * TREE_WIDTH + rank - TREE_WIDTH / 2,
                            node->children[slot], tree_slot_bounds(node, slot));
        set_slot_bounds(node, slot, REEL_BOUNDS_EMPTY);
        node->used &= ~(1U << slot);
    }
    return sibling;
}

static void add_child(tree *boxes, int index, int child, reel_bounds box) {
    int slot = __builtin_ctz(~boxes->nodes[index].used);
    phys_tree_fill_slot(boxes, index * TREE_WIDTH + slot, child, box);
}

// Its parent must have room.
static void split_child(tree *boxes, int child) {
    int sibling = split_node(boxes, child);
    int place = boxes->nodes[child].parent;
    phys_tree_fill_slot(boxes, place, child, phys_tree_node_bounds(&boxes->nodes[child]));
    add_child(boxes, place / TREE_WIDTH, sibling, phys_tree_node_bounds(&boxes->nodes[sibling]));
}

static void make_room_in_root(tree *boxes) {
    int old_root = boxes->root;
    if (!old_root) {
        boxes->root = take_node(boxes, 0);
    } else if (boxes->nodes[old_root].used == ALL_SLOTS) {
        boxes->root = take_node(boxes, boxes->nodes[old_root].height + 1);
        add_child(boxes, boxes->root, old_root, REEL_BOUNDS_EMPTY);
        split_child(boxes, old_root);
    }
}

bool phys_tree_insert(tree *boxes, reel_arena *arena, int item, reel_bounds box) {
    if (boxes->root && boxes->nodes[boxes->root].height >= TREE_MAX_HEIGHT - 2 &&
        !phys_tree_rebuild(boxes, arena))
        return false;
    int height = boxes->root ? boxes->nodes[boxes->root].height : 0;
    if (!REEL_RESERVE(arena, boxes->places, boxes->place_capacity, item + 1) ||
        !REEL_RESERVE(arena, boxes->nodes, boxes->node_capacity, boxes->node_count + height + 4))
        return false;
    phys_tree_refit(boxes);
    make_room_in_root(boxes);
    int index = boxes->root;
    while (boxes->nodes[index].height > 0) {
        tree_node *node = &boxes->nodes[index];
        int slot = cheapest_slot(node, box);
        if (boxes->nodes[node->children[slot]].used == ALL_SLOTS) {
            int sibling_slot = __builtin_ctz(~node->used);
            split_child(boxes, node->children[slot]);
            slot = cheapest_slot(node, box) == sibling_slot ? sibling_slot : slot;
        }
        set_slot_bounds(node, slot, reel_bounds_union(tree_slot_bounds(node, slot), box));
        index = node->children[slot];
    }
    add_child(boxes, index, item, box);
    boxes->item_count++;
    boxes->wear += 4;
    return true;
}

static void mark_stale(tree *boxes, int index) {
    for (int place = boxes->nodes[index].parent; place;) {
        tree_node *parent = &boxes->nodes[place / TREE_WIDTH];
        bool known = parent->stale != 0;
        parent->stale |= 1U << place % TREE_WIDTH;
        place = known ? 0 : parent->parent;
    }
}

void phys_tree_remove(tree *boxes, int item) {
    boxes->item_count--;
    boxes->wear++;
    for (int place = boxes->places[item]; place;) {
        int index = place / TREE_WIDTH;
        tree_node *node = &boxes->nodes[index];
        set_slot_bounds(node, place % TREE_WIDTH, REEL_BOUNDS_EMPTY);
        node->used &= ~(1U << place % TREE_WIDTH);
        node->stale &= node->used;
        if (node->used) {
            mark_stale(boxes, index);
            return;
        }
        place = node->parent;
        node->parent = boxes->free_node;
        boxes->free_node = index;
    }
    boxes->root = 0;
}

void phys_tree_move(tree *boxes, int item, reel_bounds box) {
    int place = boxes->places[item];
    set_slot_bounds(&boxes->nodes[place / TREE_WIDTH], place % TREE_WIDTH, box);
    mark_stale(boxes, place / TREE_WIDTH);
    boxes->wear++;
}

static void refit_node(tree *boxes, tree_node *node) {
    for (; node->stale; node->stale &= node->stale - 1) {
        int slot = __builtin_ctz(node->stale);
        tree_node *child = &boxes->nodes[node->children[slot]];
        refit_node(boxes, child);
        set_slot_bounds(node, slot, phys_tree_node_bounds(child));
    }
}

void phys_tree_refit(tree *boxes) {
    if (boxes->root)
        refit_node(boxes, &boxes->nodes[boxes->root]);
}

void phys_tree_overlap(const tree *boxes, reel_bounds box, tree_visitor visit, void *context) {
    int stack[TREE_STACK];
    stack[0] = boxes->root;
    for (int depth = boxes->root != 0; depth > 0;) {
        const tree_node *node = &boxes->nodes[stack[--depth]];
        for (unsigned hits = tree_overlaps(node, box); hits; hits &= hits - 1) {
            int child = node->children[__builtin_ctz(hits)];
            if (node->height > 0)
                stack[depth++] = child;
            else if (!visit(context, child))
                return;
        }
    }
}

typedef struct slab_test {
    // The moving box's sides that lead and that trail.
    float front[3], back[3], rate[3];
    bool is_reversed[3];
} slab_test;

static slab_test make_slab_test(const box_sweep *sweep) {
    slab_test test;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float center = component(sweep->center, axis);
        float motion = component(sweep->motion, axis);
        // The padding keeps rounding from losing a ray that runs along a box's side.
        float half = component(sweep->half, axis) + 1e-6f * (1 + fabsf(center) + fabsf(motion));
        test.rate[axis] = fabsf(motion) > 1e-20f ? 1 / motion : 1e20f;
        test.is_reversed[axis] = test.rate[axis] < 0;
        test.front[axis] = center + copysignf(half, test.rate[axis]);
        test.back[axis] = center - copysignf(half, test.rate[axis]);
    }
    return test;
}

// A bit for each slot that is met before `fraction`, and when each is.
static unsigned enter_slots(const tree_node *node, const slab_test *test, float fraction,
                            float *entries) {
    unsigned hits = 0;
#pragma GCC unroll 2
    for (int first = 0; first < TREE_WIDTH; first += 4) {
        quad enter = {0};
        quad leave = quad_splat(fraction);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const float *near = test->is_reversed[axis] ? node->max[axis] : node->min[axis];
            const float *far = test->is_reversed[axis] ? node->min[axis] : node->max[axis];
            enter =
                quad_max(enter, (quad_load(near + first) - test->front[axis]) * test->rate[axis]);
            leave = quad_min(leave, (quad_load(far + first) - test->back[axis]) * test->rate[axis]);
        }
        memcpy(&entries[first], &enter, sizeof enter);
        hits |= quad_bits(enter <= leave) << first;
    }
    return hits & node->used;
}

void phys_tree_sweep(const tree *boxes, const box_sweep *sweep, tree_visitor visit, void *context) {
    slab_test test = make_slab_test(sweep);
    // Items are stacked as their complements.
    struct {
        int child;
        float entry;
    } stack[TREE_STACK];
    stack[0].child = boxes->root;
    stack[0].entry = 0;
    for (int depth = boxes->root != 0; depth > 0;) {
        int child = stack[--depth].child;
        if (stack[depth].entry > sweep->fraction)
            continue;
        if (child < 0) {
            if (!visit(context, ~child))
                return;
            continue;
        }
        const tree_node *node = &boxes->nodes[child];
        float entries[TREE_WIDTH];
        int base = depth;
        for (unsigned hits = enter_slots(node, &test, sweep->fraction, entries); hits;
             hits &= hits - 1) {
            int slot = __builtin_ctz(hits);
            int at = depth++;
            for (; at > base && stack[at - 1].entry < entries[slot]; at--)
                stack[at] = stack[at - 1];
            stack[at].child = node->height > 0 ? node->children[slot] : ~node->children[slot];
            stack[at].entry = entries[slot];
        }
    }
}
