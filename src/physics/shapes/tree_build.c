// Builds a full tree from the top, by halving along the longest axis.
#include <stdlib.h>

#include "physics/shapes/tree.h"

// An entry's doubled centre and its number, which move together as one vector.
typedef struct sort_key {
    float center[3];
    int entry;
} sort_key;

typedef struct builder {
    tree *boxes;
    const tree_entry *entries;
} builder;

static int longest_axis(const sort_key *keys, int count) {
    vec3 low = splat(INFINITY);
    vec3 high = splat(-INFINITY);
    int stride = 1 + count / 64;
    for (int i = 0; i < count; i += stride) {
        vec3 center = {keys[i].center[0], keys[i].center[1], keys[i].center[2]};
        low = reel_vec3_min(low, center);
        high = reel_vec3_max(high, center);
    }
    return greatest_axis(sub(high, low));
}

// Moves the keys below `limit` to the front, with no branch to mispredict, and counts them.
static int partition(sort_key *keys, int count, int axis, float limit) {
    int below = 0;
    for (int i = 0; i < count; i++) {
        sort_key key = keys[i];
        bool is_below = keys[i].center[axis] < limit;
        keys[i] = keys[below];
        keys[below] = key;
        below += is_below;
    }
    return below;
}

// Puts the `wanted` lowest keys first.
static void select_lowest(sort_key *keys, int count, int wanted) {
    int axis = longest_axis(keys, count);
    while (wanted > 0 && wanted < count) {
        float a = keys[count / 4].center[axis];
        float b = keys[count / 2].center[axis];
        float c = keys[count - 1 - count / 4].center[axis];
        float pivot = reel_max(reel_min(a, b), reel_min(reel_max(a, b), c));
        int below = partition(keys, count, axis, pivot);
        if (below == 0) {
            below = partition(keys, count, axis, nextafterf(pivot, INFINITY));
            if (wanted <= below)
                return;
        }
        if (wanted <= below) {
            count = below;
        } else {
            keys += below;
            count -= below;
            wanted -= below;
        }
    }
}

static int build_node(const builder *build, sort_key *keys, int count, int height);

// Shares keys among the slots from `place` on, whose children each hold `room` of them.
static void fill_slots(const builder *build, int place, sort_key *keys, int count, int room) {
    tree *boxes = build->boxes;
    int slots = (count - 1) / room + 1;
    if (slots == 1) {
        int child = build_node(build, keys, count, boxes->nodes[place / TREE_WIDTH].height - 1);
        phys_tree_fill_slot(boxes, place, child, phys_tree_node_bounds(&boxes->nodes[child]));
        return;
    }
    int first_part = slots / 2 * room;
    select_lowest(keys, count, first_part);
    fill_slots(build, place, keys, first_part, room);
    fill_slots(build, place + slots / 2, keys + first_part, count - first_part, room);
}

static int build_node(const builder *build, sort_key *keys, int count, int height) {
    int index = ++build->boxes->node_count;
    phys_tree_clear_node(&build->boxes->nodes[index], height);
    if (height > 0) {
        fill_slots(build, index * TREE_WIDTH, keys, count, 1 << 3 * height);
        return index;
    }
    for (int slot = 0; slot < count; slot++) {
        const tree_entry *entry = &build->entries[keys[slot].entry];
        phys_tree_fill_slot(build->boxes, index * TREE_WIDTH + slot, entry->item, entry->box);
    }
    return index;
}

bool phys_tree_build(tree *boxes, reel_arena *arena, const tree_entry *entries, int count) {
    int height = -1;
    int nodes = 1;
    for (int level = count; height < 0 || level > 1; height++) {
        level = (level + TREE_WIDTH - 1) / TREE_WIDTH;
        nodes += level;
    }
    sort_key *keys = malloc(sizeof *keys * ((size_t)count + 1));
    if (!keys || !REEL_RESERVE(arena, boxes->nodes, boxes->node_capacity, nodes)) {
        free(keys);
        return false;
    }
    for (int i = 0; i < count; i++) {
        vec3 center = add(entries[i].box.min, entries[i].box.max);
        keys[i] = (sort_key){{center.x, center.y, center.z}, i};
    }
    boxes->node_count = boxes->free_node = boxes->wear = 0;
    boxes->item_count = count;
    boxes->root = count ? build_node(&(builder){boxes, entries}, keys, count, height) : 0;
    free(keys);
    return true;
}

bool phys_tree_rebuild(tree *boxes, reel_arena *arena) {
    tree_entry *entries = malloc(sizeof *entries * ((size_t)boxes->item_count + 1));
    if (!entries)
        return false;
    int count = 0;
    for (int index = 1; index <= boxes->node_count; index++) {
        const tree_node *node = &boxes->nodes[index];
        for (unsigned used = node->height == 0 ? node->used : 0; used; used &= used - 1) {
            int slot = __builtin_ctz(used);
            entries[count++] = (tree_entry){tree_slot_bounds(node, slot), node->children[slot]};
        }
    }
    bool built = phys_tree_build(boxes, arena, entries, count);
    free(entries);
    return built;
}
