// Finds the colliders that have come near each other. A pair is new if its boxes overlap now and
// did not before, so there is no table of pairs to search.
#include "physics/step.h"

// How far a moving collider's box reaches beyond it, and for how many steps of its travel.
#define ROOM 0.04f
#define LOOK_AHEAD 3.0f

enum {
    LEAVES_PER_SLICE = 32,
    BODIES_PER_SLICE = 256,
};

static reel_bounds snug_box(const simulation *sim, int collider_index) {
    return bounds_grow(collider_bounds(sim, collider_at(sim, collider_index)), CONTACT_MARGIN / 2);
}

static void mark_fresh(simulation *sim, int collider_index) {
    sim->proxies[collider_index].before = REEL_BOUNDS_EMPTY;
    bitset_add(&sim->moved, collider_index);
    bitset_add(&sim->fresh, collider_index);
}

bool phys_add_proxy(simulation *sim, int collider_index, tree *boxes) {
    reel_bounds box = snug_box(sim, collider_index);
    if (!REEL_RESERVE(sim->arena, sim->proxies, sim->proxy_capacity, collider_index + 1) ||
        !bitset_reserve(&sim->moved, sim->arena, collider_index + 1) ||
        !bitset_reserve(&sim->fresh, sim->arena, collider_index + 1) ||
        !phys_tree_insert(boxes, sim->arena, collider_index, box))
        return false;
    sim->proxies[collider_index].box = box;
    mark_fresh(sim, collider_index);
    return true;
}

bool phys_outgrown_box(const simulation *sim, int collider_index, vec3 travel, reel_bounds *box) {
    reel_bounds snug = snug_box(sim, collider_index);
    const reel_bounds *current = &sim->proxies[collider_index].box;
    *box = bounds_sweep(bounds_grow(snug, ROOM), limit_length(scale(travel, LOOK_AHEAD), 2));
    // A body that has been stopped would otherwise keep the long box of its flight.
    vec3 excess = sub(bounds_half(*current), bounds_half(*box));
    return !bounds_contain(current, &snug) || greatest_component(excess) > 2 * ROOM;
}

void phys_move_proxy(simulation *sim, int collider_index, reel_bounds box) {
    proxy *own = &sim->proxies[collider_index];
    if (!bitset_has(&sim->moved, collider_index))
        own->before = own->box;
    own->box = box;
    bitset_add(&sim->moved, collider_index);
    phys_tree_move(tree_of(sim, body_at(sim, collider_at(sim, collider_index)->body)),
                   collider_index, box);
}

void phys_refilter(simulation *sim, int body_index) {
    const rigid_body *owner = body_at(sim, body_index);
    EACH_PAIR (at, sim, owner) {
        const int *colliders = pair_at(sim, at / 2)->colliders;
        if (phys_may_meet(sim, collider_at(sim, colliders[0]), collider_at(sim, colliders[1])))
            phys_refresh_pair(sim, at / 2);
        else
            phys_destroy_pair(sim, at / 2);
    }
    EACH_COLLIDER (at, sim, owner)
        mark_fresh(sim, at);
}

static bool has_pair(const simulation *sim, int first, int second) {
    const rigid_body *a = body_at(sim, collider_at(sim, first)->body);
    const rigid_body *b = body_at(sim, collider_at(sim, second)->body);
    EACH_PAIR (at, sim, a->pair_count < b->pair_count ? a : b) {
        const int *colliders = pair_at(sim, at / 2)->colliders;
        if ((colliders[0] == first && colliders[1] == second) ||
            (colliders[0] == second && colliders[1] == first))
            return true;
    }
    return false;
}

// The moved colliders of one leaf, which search a tree together.
typedef struct search {
    step *work;
    slice_output *slice;
    int colliders[TREE_WIDTH];
    reel_bounds boxes[TREE_WIDTH], whole;
    int count;
} search;

static void consider(const search *seek, int own, int other) {
    const simulation *sim = seek->work->sim;
    bool other_moved = bitset_has(&sim->moved, other);
    if (other_moved && other <= own)
        return;
    const proxy *known = &sim->proxies[other];
    if (bounds_overlap(&sim->proxies[own].before, other_moved ? &known->before : &known->box) ||
        !phys_may_meet(sim, collider_at(sim, own), collider_at(sim, other)))
        return;
    bool fresh = bitset_has(&sim->fresh, own) || bitset_has(&sim->fresh, other);
    if (fresh && has_pair(sim, own, other))
        return;
    slice_add(seek->work, seek->slice, own);
    slice_add(seek->work, seek->slice, other);
}

static void search_tree(const search *seek, const tree *boxes) {
    int stack[TREE_STACK];
    stack[0] = boxes->root;
    for (int depth = boxes->root != 0; depth > 0;) {
        const tree_node *node = &boxes->nodes[stack[--depth]];
        unsigned near = tree_overlaps(node, seek->whole);
        if (node->height > 0) {
            for (; near; near &= near - 1)
                stack[depth++] = node->children[__builtin_ctz(near)];
            continue;
        }
        uint64_t hits = 0;
        for (int i = 0; near && i < seek->count; i++)
            hits |= (uint64_t)tree_overlaps(node, seek->boxes[i]) << i * TREE_WIDTH;
        for (; hits; hits &= hits - 1) {
            int hit = __builtin_ctzll(hits);
            consider(seek, seek->colliders[hit / TREE_WIDTH], node->children[hit % TREE_WIDTH]);
        }
    }
}

static void search_from_leaves(void *context, int begin, int end, int thread) {
    step *work = context;
    const simulation *sim = work->sim;
    search seek = {work, begin_slice(work, begin / LEAVES_PER_SLICE, thread)};
    for (int i = begin; i < end; i++) {
        int home = work->spare.items[i] % 2;
        const tree_node *leaf = &sim->trees[home].nodes[work->spare.items[i] / 2];
        seek.count = 0;
        seek.whole = REEL_BOUNDS_EMPTY;
        for (unsigned used = leaf->used; used; used &= used - 1) {
            int slot = __builtin_ctz(used);
            if (!bitset_has(&sim->moved, leaf->children[slot]))
                continue;
            seek.colliders[seek.count] = leaf->children[slot];
            seek.boxes[seek.count] = tree_slot_bounds(leaf, slot);
            seek.whole = reel_bounds_union(seek.whole, seek.boxes[seek.count++]);
        }
        search_tree(&seek, &sim->trees[MOVING_TREE]);
        if (home == MOVING_TREE)
            search_tree(&seek, &sim->trees[STATIC_TREE]);
    }
}

// Lists the leaves that hold a moved collider, each as its number times two plus its tree's.
static bool list_leaves(step *work, int home, const tree_node *node, int index) {
    const simulation *sim = work->sim;
    for (unsigned used = node->used; used; used &= used - 1) {
        int child = node->children[__builtin_ctz(used)];
        if (node->height == 0 && bitset_has(&sim->moved, child))
            return int_list_add(&work->spare, index * 2 + home);
        if (node->height > 0 && !list_leaves(work, home, &sim->trees[home].nodes[child], child))
            return false;
    }
    return true;
}

bool phys_find_pairs(step *work) {
    simulation *sim = work->sim;
    bool changed[2] = {false, false};
    for (int at = phys_bitset_next(&sim->moved, 0); at && !(changed[0] && changed[1]);
         at = phys_bitset_next(&sim->moved, at))
        changed[tree_of(sim, body_at(sim, collider_at(sim, at)->body)) - sim->trees] = true;
    work->spare.count = 0;
    for (int home = 0; home < 2; home++) {
        tree *boxes = &sim->trees[home];
        phys_tree_refit(boxes);
        if (boxes->wear > 3 * boxes->item_count + 32 && !phys_tree_rebuild(boxes, sim->arena))
            return false;
        if (changed[home] && !list_leaves(work, home, &boxes->nodes[boxes->root], boxes->root))
            return false;
    }
    if (!phys_run_slices(work, work->spare.count, LEAVES_PER_SLICE, search_from_leaves))
        return false;
    for (int i = 0; i < slice_count(work->spare.count, LEAVES_PER_SLICE); i++) {
        const slice_output *slice = &work->slices[i];
        for (int k = 0; k < slice->number_count; k += 2) {
            if (!phys_create_pair(sim, slice_number(work, slice, k),
                                  slice_number(work, slice, k + 1))) {
                // The next search must not make a second copy of the pairs that were made.
                BITSET_EACH (at, &sim->moved)
                    mark_fresh(sim, at);
                return false;
            }
        }
    }
    return true;
}

static void follow_bodies(void *context, int begin, int end, int thread) {
    step *work = context;
    simulation *sim = work->sim;
    slice_output *slice = begin_slice(work, begin / BODIES_PER_SLICE, thread);
    for (int i = begin; i < end; i++) {
        int index = work->awake.items[i];
        vec3 travel = scale(sim->motions[index].velocity, work->seconds);
        EACH_COLLIDER (at, sim, body_at(sim, index))
            if (phys_outgrown_box(sim, at, travel, &work->boxes[at]))
                slice_add(work, slice, at);
    }
}

bool phys_follow_bodies(step *work) {
    simulation *sim = work->sim;
    if (!REEL_RESERVE(NULL, work->boxes, work->box_capacity, pool_end(&sim->colliders)) ||
        !phys_run_slices(work, work->awake.count, BODIES_PER_SLICE, follow_bodies))
        return false;
    for (int i = 0; i < slice_count(work->awake.count, BODIES_PER_SLICE); i++) {
        for (int k = 0; k < work->slices[i].number_count; k++) {
            int at = slice_number(work, &work->slices[i], k);
            phys_move_proxy(sim, at, work->boxes[at]);
        }
    }
    phys_tree_refit(&sim->trees[MOVING_TREE]);
    return true;
}
