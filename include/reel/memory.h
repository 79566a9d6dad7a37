/// Memory. An arena is one reserved address range with its allocator inside it, so that copying
/// its used bytes saves everything in it, pointers included.
#ifndef REEL_MEMORY_H
#define REEL_MEMORY_H

#include <stddef.h>
#include <stdint.h>

#include <reel/error.h>

/// An address range and its allocator. One thread may allocate from it at a time.
typedef struct reel_arena reel_arena;

/// Reserves `capacity` bytes of addresses. Pages cost memory only once they are used.
reel_arena *reel_arena_create(size_t capacity, reel_error *error);

/// Frees the arena and everything in it. Accepts NULL.
void reel_arena_destroy(reel_arena *arena);

/// Returns `size` zeroed bytes, or NULL if the arena is full. Blocks are aligned to 16 bytes, and
/// those of more than 512 bytes to 64.
void *reel_arena_alloc(reel_arena *arena, size_t size);

/// Frees a block, given the size that it was allocated with. Accepts NULL.
void reel_arena_free(reel_arena *arena, void *block, size_t size);

/// Resizes a block, which may be NULL, and zeroes what is added. If the arena is full it returns
/// NULL and leaves the block as it was.
void *reel_arena_resize(reel_arena *arena, void *block, size_t old_size, size_t new_size);

/// Grows the array whose pointer is at `items` until it has room for `count` items; new items are
/// zero. A NULL arena means the C heap. Returns false, with nothing changed, if memory runs out.
bool reel_array_reserve(reel_arena *arena, void *items, int *capacity, int count, size_t item_size);

/// `reel_array_reserve` for a typed pointer and its capacity.
#define REEL_RESERVE(arena, items, capacity, count)                                                \
    ((count) <= (capacity) ||                                                                      \
     reel_array_reserve(arena, &(items), &(capacity), count, sizeof(__typeof__(*(items)))))

/// The number of items in an array of fixed size.
#define REEL_COUNT(array) ((int)(sizeof(array) / sizeof(__typeof__((array)[0]))))

/// Whether the arena has refused an allocation, and granted none as large since.
bool reel_arena_is_full(const reel_arena *arena);

/// The size of the reserved range.
size_t reel_arena_capacity(const reel_arena *arena);

/// The bytes in live blocks.
size_t reel_arena_used(const reel_arena *arena);

/// The bytes that a snapshot takes: everything up to the highest block that was handed out.
size_t reel_arena_extent(const reel_arena *arena);

/// Copies the arena into `snapshot`, which has room for `reel_arena_extent` bytes.
void reel_arena_save(const reel_arena *arena, void *snapshot);

/// Puts back a snapshot. Fails, with nothing changed, if another arena made it.
bool reel_arena_restore(reel_arena *arena, const void *snapshot, size_t size, reel_error *error);

/// Bytes on the C heap that grow as they are appended to. Starts zeroed.
typedef struct reel_bytes {
    /// The bytes, followed by a zero that `size` does not count. NULL before the first append.
    uint8_t *data;
    /// How many bytes it holds.
    size_t size;
    /// How many it has room for.
    size_t capacity;
    /// Set for good when memory runs out, so that a run of appends needs only one check.
    bool failed;
} reel_bytes;

/// Adds `size` unset bytes and returns where they start, or NULL if memory runs out.
void *reel_bytes_extend(reel_bytes *bytes, size_t size);

/// Appends a copy of `data`.
void reel_bytes_append(reel_bytes *bytes, const void *data, size_t size);

/// Appends formatted text.
void reel_bytes_print(reel_bytes *bytes, const char *format, ...) REEL_PRINTF(2);

/// Frees the bytes and leaves the buffer empty.
void reel_bytes_free(reel_bytes *bytes);

#endif
