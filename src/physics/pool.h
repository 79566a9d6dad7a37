// Pools hand out numbered items from pages in an arena. Items never move, and growth leaves no dead
// copies behind for snapshots to carry. Number 0 is never handed out, so it can mean "none".
#ifndef REEL_PHYSICS_POOL_H
#define REEL_PHYSICS_POOL_H

#include <reel/memory.h>

enum {
    POOL_PAGE_BITS = 6,
    POOL_PAGE_ITEMS = 1 << POOL_PAGE_BITS,
};

// A set of small numbers.
typedef struct bitset {
    uint64_t *words;
    int capacity;
} bitset;

typedef struct pool {
    char **pages;
    bitset used;
    int page_count, page_capacity;
    // No page before this one has room.
    int first_open_page;
    int count;
} pool;

// Numbers on the C heap.
typedef struct int_list {
    int *items;
    int count, capacity;
} int_list;

static inline void *pool_item(const pool *from, int index, size_t item_size) {
    return from->pages[index >> POOL_PAGE_BITS] + item_size * (index & (POOL_PAGE_ITEMS - 1));
}

// The lowest free number, or 0 if the arena is full. Its item is as it was last left, or zero.
int phys_pool_take(pool *from, reel_arena *arena, size_t item_size);
void phys_pool_give_back(pool *to, int index);

// One more than the highest number that could be in use.
static inline int pool_end(const pool *items) {
    return items->page_count * POOL_PAGE_ITEMS;
}

// Makes room for the numbers below `end`.
static inline bool bitset_reserve(bitset *set, reel_arena *arena, int end) {
    return REEL_RESERVE(arena, set->words, set->capacity, (end + 63) / 64);
}

static inline bool bitset_has(const bitset *set, int index) {
    return set->words[index >> 6] >> (index & 63) & 1;
}

static inline void bitset_add(bitset *set, int index) {
    set->words[index >> 6] |= (uint64_t)1 << (index & 63);
}

static inline void bitset_remove(bitset *set, int index) {
    set->words[index >> 6] &= ~((uint64_t)1 << (index & 63));
}

// The least member above `index`, or 0.
int phys_bitset_next(const bitset *set, int index);
int phys_bitset_count(const bitset *set);

// Replaces the list with the members, in order.
bool phys_bitset_list(const bitset *set, int_list *list);

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its variable.
#define BITSET_EACH(index, set)                                                                    \
    for (int index = phys_bitset_next(set, 0); (index) != 0; (index) = phys_bitset_next(set, index))
// NOLINTEND(bugprone-macro-parentheses)

static inline bool int_list_add(int_list *list, int value) {
    if (!REEL_RESERVE(NULL, list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = value;
    return true;
}

#endif
