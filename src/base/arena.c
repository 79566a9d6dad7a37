// Blocks come in size classes, each with a free list; new ones are cut from the top. The lists live
// in the arena's first bytes, so a snapshot holds the allocator too.
#include <reel/memory.h>

#include <string.h>

#include "base/internal.h"
#include "base/system.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum {
    POISONS = 1
};
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum {
    POISONS = 0
};
#endif

enum {
    GRAIN = 16,
    SMALL_BITS = 9,
    SMALL_LIMIT = 1 << SMALL_BITS,
    SMALL_CLASSES = SMALL_LIMIT / GRAIN,
    CLASSES_PER_DOUBLING = 4,
    CLASS_COUNT = SMALL_CLASSES + CLASSES_PER_DOUBLING * 40,
    LARGE_ALIGNMENT = 64,
    SMALL_WORLD = 4 << 20,
    COMMIT_STEP = 1 << 20,
};

typedef struct free_block {
    struct free_block *next;
} free_block;

struct reel_arena {
    // With `self`, tells this arena's snapshots from those of an earlier one at the same address.
    uint64_t birth;
    const reel_arena *self;
    size_t capacity, top, used;
    // The size of the last allocation that failed, until one as large succeeds.
    size_t refused;
    free_block *free[CLASS_COUNT];
};

static int class_of(size_t size) {
    if (size <= SMALL_LIMIT)
        return size ? (int)((size - 1) / GRAIN) : 0;
    int bits = 63 - __builtin_clzll(size - 1);
    int quarter = (int)((size - 1) >> (bits - 2)) & 3;
    return SMALL_CLASSES + (bits - SMALL_BITS) * CLASSES_PER_DOUBLING + quarter;
}

static size_t class_size(int size_class) {
    if (size_class < SMALL_CLASSES)
        return (size_t)(size_class + 1) * GRAIN;
    int large = size_class - SMALL_CLASSES;
    size_t quarter = (size_t)SMALL_LIMIT / 4 << (large / CLASSES_PER_DOUBLING);
    return quarter * (5 + large % CLASSES_PER_DOUBLING);
}

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

// Makes the addresses from `top` up to `end` usable.
static bool commit(reel_arena *arena, size_t capacity, size_t top, size_t end) {
    size_t from = round_up(top, COMMIT_STEP), to = round_up(end, COMMIT_STEP);
    return end <= from ||
           system_commit((char *)arena + from, (to < capacity ? to : capacity) - from);
}

reel_arena *reel_arena_create(size_t capacity, reel_error *error) {
    if (capacity < sizeof(reel_arena) * 2 || capacity > (size_t)1 << 40) {
        reel_fail(error, "an arena cannot hold %zu bytes: the range is 4 KiB to 1 TiB", capacity);
        return NULL;
    }
    reel_arena *arena = system_reserve(capacity);
    if (!arena || !commit(arena, capacity, 0, sizeof *arena)) {
        if (arena)
            system_release(arena, capacity);
        reel_fail(error, "cannot reserve %zu MiB of addresses", capacity >> 20);
        return NULL;
    }
    if (capacity > SMALL_WORLD)
        system_prefer_large_pages((char *)arena + SMALL_WORLD, capacity - SMALL_WORLD);
    arena->birth = system_nanoseconds();
    arena->self = arena;
    arena->capacity = capacity;
    arena->top = round_up(sizeof *arena, LARGE_ALIGNMENT);
    return arena;
}

void reel_arena_destroy(reel_arena *arena) {
    if (!arena)
        return;
    ASAN_UNPOISON_MEMORY_REGION(arena, arena->top);
    system_release(arena, arena->capacity);
}

static void push_free(reel_arena *arena, void *memory, int size_class) {
    free_block *block = memory;
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block);
    block->next = arena->free[size_class];
    arena->free[size_class] = block;
    ASAN_POISON_MEMORY_REGION(block, class_size(size_class));
}

static void *cut_from_top(reel_arena *arena, size_t size) {
    size_t start = size > SMALL_LIMIT ? round_up(arena->top, LARGE_ALIGNMENT) : arena->top;
    if (start + size > arena->capacity || !commit(arena, arena->capacity, arena->top, start + size))
        return NULL;
    if (start > arena->top)
        push_free(arena, (char *)arena + arena->top, class_of(start - arena->top));
    arena->top = start + size;
    return (char *)arena + start;
}

static void *refuse(reel_arena *arena, size_t size) {
    arena->refused = size;
    return NULL;
}

void *reel_arena_alloc(reel_arena *arena, size_t size) {
    if (size > arena->capacity)
        return refuse(arena, size);
    int size_class = class_of(size);
    free_block *block = arena->free[size_class];
    if (block) {
        ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block);
        arena->free[size_class] = block->next;
        // A free list is scattered, so reading its next link would miss the cache.
        __builtin_prefetch(block->next, 1);
    } else {
        block = cut_from_top(arena, class_size(size_class));
        if (!block)
            return refuse(arena, size);
    }
    if (size >= arena->refused)
        arena->refused = 0;
    arena->used += class_size(size_class);
    ASAN_POISON_MEMORY_REGION(block, class_size(size_class));
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return memset(block, 0, size);
}

void reel_arena_free(reel_arena *arena, void *block, size_t size) {
    if (!block)
        return;
    arena->used -= class_size(class_of(size));
    push_free(arena, block, class_of(size));
}

void *reel_arena_resize(reel_arena *arena, void *block, size_t old_size, size_t new_size) {
    if (block && new_size <= arena->capacity && class_of(old_size) == class_of(new_size)) {
        ASAN_UNPOISON_MEMORY_REGION(block, new_size);
        if (new_size > old_size)
            memset((char *)block + old_size, 0, new_size - old_size);
        return block;
    }
    void *moved = reel_arena_alloc(arena, new_size);
    if (moved && block) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        reel_arena_free(arena, block, old_size);
    }
    return moved;
}

bool reel_arena_is_full(const reel_arena *arena) {
    return arena->refused > 0;
}

bool reel_arena_fail(const reel_arena *arena, reel_error *error) {
    if (!arena || !reel_arena_is_full(arena))
        return reel_fail(error, "out of memory");
    return reel_fail(error, "the arena has used up its %zu bytes; give reel_arena_create more",
                     arena->capacity);
}

size_t reel_arena_capacity(const reel_arena *arena) {
    return arena->capacity;
}

size_t reel_arena_used(const reel_arena *arena) {
    return arena->used;
}

size_t reel_arena_extent(const reel_arena *arena) {
    return arena->top;
}

static void poison_free_blocks(const reel_arena *arena) {
    for (int size_class = 0; POISONS && size_class < CLASS_COUNT; size_class++) {
        for (free_block *block = arena->free[size_class], *next; block; block = next) {
            next = block->next;
            ASAN_POISON_MEMORY_REGION(block, class_size(size_class));
        }
    }
}

void reel_arena_save(const reel_arena *arena, void *snapshot) {
    ASAN_UNPOISON_MEMORY_REGION(arena, arena->top);
    memcpy(snapshot, arena, arena->top);
    poison_free_blocks(arena);
}

bool reel_arena_restore(reel_arena *arena, const void *snapshot, size_t size, reel_error *error) {
    reel_arena saved;
    if (size < sizeof saved)
        return reel_fail(error, "the snapshot is cut off");
    memcpy(&saved, snapshot, sizeof saved);
    if (saved.self != arena || saved.birth != arena->birth)
        return reel_fail(error, "a snapshot restores only into the world that made it");
    if (saved.top != size)
        return reel_fail(error, "the snapshot has %zu bytes, not %zu", size, saved.top);
    ASAN_UNPOISON_MEMORY_REGION(arena, size > arena->top ? size : arena->top);
    memcpy(arena, snapshot, size);
    poison_free_blocks(arena);
    return true;
}
