#include "physics/pool.h"

static bool add_page(pool *to, reel_arena *arena, size_t item_size) {
    if (!REEL_RESERVE(arena, to->pages, to->page_capacity, to->page_count + 1) ||
        !bitset_reserve(&to->used, arena, pool_end(to) + POOL_PAGE_ITEMS))
        return false;
    char *page = reel_arena_alloc(arena, item_size * POOL_PAGE_ITEMS);
    if (!page)
        return false;
    to->pages[to->page_count++] = page;
    return true;
}

int phys_pool_take(pool *from, reel_arena *arena, size_t item_size) {
    for (;; from->first_open_page++) {
        int page = from->first_open_page;
        if (page == from->page_count && !add_page(from, arena, item_size))
            return 0;
        uint64_t open = ~(from->used.words[page] | (page == 0));
        if (open) {
            int index = page * POOL_PAGE_ITEMS + __builtin_ctzll(open);
            bitset_add(&from->used, index);
            from->count++;
            return index;
        }
    }
}

void phys_pool_give_back(pool *to, int index) {
    bitset_remove(&to->used, index);
    to->count--;
    if (index >> POOL_PAGE_BITS < to->first_open_page)
        to->first_open_page = index >> POOL_PAGE_BITS;
}

int phys_bitset_next(const bitset *set, int index) {
    index++;
    uint64_t wanted = ~(uint64_t)0 << (index & 63);
    for (int word = index >> 6; word < set->capacity; word++) {
        if (set->words[word] & wanted)
            return word * 64 + __builtin_ctzll(set->words[word] & wanted);
        wanted = ~(uint64_t)0;
    }
    return 0;
}

int phys_bitset_count(const bitset *set) {
    int count = 0;
    for (int word = 0; word < set->capacity; word++)
        count += __builtin_popcountll(set->words[word]);
    return count;
}

bool phys_bitset_list(const bitset *set, int_list *list) {
    list->count = 0;
    if (!REEL_RESERVE(NULL, list->items, list->capacity, set->capacity * 64))
        return false;
    int count = 0;
    for (int word = 0; word < set->capacity; word++)
        for (uint64_t bits = set->words[word]; bits; bits &= bits - 1)
            list->items[count++] = word * 64 + __builtin_ctzll(bits);
    list->count = count;
    return true;
}
