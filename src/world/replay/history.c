// A key snapshot is compressed whole. Those that follow it are compressed as their XOR with it,
// which is mostly zeros, so any one of them can be dropped and restoring one unpacks two.
#include "world/replay/history.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <zstd.h>

#include "base/system.h"

enum {
    MOST_SNAPSHOTS_A_KEY = 20,
    DENSE_SECONDS = 60,
    COMPRESSION_LEVEL = 1,
    // zstd's own tables at that level.
    COMPRESSOR_BYTES = 1 << 20,
};

typedef struct moment {
    int64_t tick;
    bool is_key;
    size_t size, packed_size;
    void *packed;
    world_pins *pins;
} moment;

struct history {
    reel_world *world;
    size_t budget, other_bytes, packed_bytes;
    moment *moments;
    int count, capacity;
    // The image of the last key; empty if the next snapshot must be one.
    reel_bytes key;
    int since_key;
    // While `is_busy`, the worker owns these and reads `key`.
    reel_bytes image;
    moment pending;
    system_thread worker;
    bool is_busy, is_pending;
};

static void mix(uint8_t *restrict image, size_t size, const reel_bytes *key) {
    size_t shared = size < key->size ? size : key->size, at = 0;
    for (; at + sizeof(uint64_t) <= shared; at += sizeof(uint64_t)) {
        uint64_t word, other;
        memcpy(&word, image + at, sizeof word);
        memcpy(&other, key->data + at, sizeof other);
        word ^= other;
        memcpy(image + at, &word, sizeof word);
    }
    for (; at < shared; at++)
        image[at] ^= key->data[at];
}

static void compress_pending(void *context) {
    history *past = context;
    moment *pending = &past->pending;
    if (!pending->is_key)
        mix(past->image.data, pending->size, &past->key);
    size_t room = ZSTD_compressBound(pending->size);
    void *frame = malloc(room);
    size_t size =
        frame ? ZSTD_compress(frame, room, past->image.data, pending->size, COMPRESSION_LEVEL) : 0;
    // A copy, because shrinking the block in place would leave holes in the heap.
    pending->packed = size && !ZSTD_isError(size) ? malloc(size) : NULL;
    if (pending->packed)
        memcpy(pending->packed, frame, size);
    pending->packed_size = size;
    free(frame);
}

static size_t moment_bytes(const moment *kept) {
    return sizeof *kept + kept->packed_size + sizeof(world_pins) +
           (size_t)kept->pins->count * sizeof(world_pin);
}

static void drop(history *past, int index) {
    moment *dropped = &past->moments[index];
    past->packed_bytes -= moment_bytes(dropped);
    free(dropped->packed);
    world_pins_release(dropped->pins);
    if (dropped->is_key && index == past->count - 1)
        past->key.size = 0;
    memmove(dropped, dropped + 1, (size_t)(--past->count - index) * sizeof *dropped);
}

size_t history_bytes(const history *past) {
    // Compressing needs room for a frame as big as the image.
    size_t working = past->key.capacity + past->image.capacity * 2;
    return past->packed_bytes + working + (working ? COMPRESSOR_BYTES : 0) + past->other_bytes +
           past->world->pinned_bytes;
}

// The snapshot that seeks would miss least: gaps may grow in proportion to age. 0 if there is none.
static int least_needed(const history *past) {
    int64_t now = past->moments[past->count - 1].tick;
    int64_t dense = (int64_t)DENSE_SECONDS * past->world->def.tick_rate;
    int least = past->count - 1;
    double least_cost = INFINITY;
    for (int i = 1; i < past->count - 1; i++) {
        const moment *kept = &past->moments[i];
        if (kept->is_key && !kept[1].is_key)
            continue;
        double cost = (double)(kept[1].tick - kept[-1].tick) / (double)(now - kept->tick);
        if (now - kept[1].tick <= dense)
            cost *= 1e6;
        if (cost < least_cost) {
            least = i;
            least_cost = cost;
        }
    }
    return least;
}

static void thin(history *past) {
    while (history_bytes(past) > past->budget && past->count > 1) {
        drop(past, least_needed(past));
        if (past->world->pinned_bytes > 0)
            world_assets_sweep(past->world);
    }
}

// Waits for the worker, and files what it made.
static void settle(history *past) {
    if (past->is_busy)
        system_thread_join(&past->worker);
    past->is_busy = false;
    if (!past->is_pending)
        return;
    past->is_pending = false;
    moment made = past->pending;
    if (!made.packed || !REEL_RESERVE(NULL, past->moments, past->capacity, past->count + 1)) {
        free(made.packed);
        world_pins_release(made.pins);
        return;
    }
    past->moments[past->count++] = made;
    past->packed_bytes += moment_bytes(&made);
    past->since_key = made.is_key ? 1 : past->since_key + 1;
    if (made.is_key) {
        reel_bytes spare = past->key;
        past->key = past->image;
        past->image = spare;
    }
    thin(past);
}

// Unlike appending, this takes little more memory than is asked for.
static bool resize(reel_bytes *buffer, size_t size) {
    if (size > buffer->capacity) {
        reel_bytes_free(buffer);
        buffer->data = malloc(size + size / 16);
        buffer->capacity = buffer->data ? size + size / 16 : 0;
    }
    buffer->size = buffer->data ? size : 0;
    return buffer->data != NULL;
}

static void begin_snapshot(history *past) {
    reel_world *world = past->world;
    size_t size = reel_arena_extent(world->arena);
    world_pins *pins = resize(&past->image, size) ? world_pins_take(world) : NULL;
    if (!pins)
        return;
    reel_arena_save(world->arena, past->image.data);
    bool is_key = past->count <= 1 || !past->key.size || past->since_key >= MOST_SNAPSHOTS_A_KEY;
    past->pending = (moment){world->state->tick, is_key, size, .pins = pins};
    past->is_pending = true;
    past->is_busy = system_thread_start(&past->worker, compress_pending, past);
    if (!past->is_busy)
        compress_pending(past);
}

static void free_buffers(history *past) {
    reel_bytes_free(&past->key);
    reel_bytes_free(&past->image);
}

history *history_create(reel_world *world, size_t budget) {
    history *past = calloc(1, sizeof *past);
    if (!past)
        return NULL;
    *past = (history){.world = world, .budget = budget};
    begin_snapshot(past);
    settle(past);
    free_buffers(past);
    if (past->count == 1)
        return past;
    history_destroy(past);
    return NULL;
}

void history_destroy(history *past) {
    if (!past)
        return;
    settle(past);
    while (past->count > 0)
        drop(past, past->count - 1);
    free_buffers(past);
    free(past->moments);
    free(past);
}

void history_keep(history *past, size_t other_bytes) {
    past->other_bytes = other_bytes;
    settle(past);
    if (past->world->state->tick <= past->moments[past->count - 1].tick)
        return;
    // The key, the image, its frame and one snapshot.
    if (reel_arena_extent(past->world->arena) * 4 + COMPRESSOR_BYTES + other_bytes > past->budget)
        free_buffers(past);
    else
        begin_snapshot(past);
}

void history_forget_after(history *past, int64_t tick) {
    settle(past);
    while (past->count > 1 && past->moments[past->count - 1].tick > tick)
        drop(past, past->count - 1);
}

static int index_before(const history *past, int64_t tick) {
    int index = past->count - 1;
    while (index > 0 && past->moments[index].tick >= tick)
        index--;
    return index;
}

int64_t history_find(history *past, int64_t tick) {
    settle(past);
    return past->moments[index_before(past, tick)].tick;
}

static bool unpack(const moment *kept, reel_bytes *image) {
    return resize(image, kept->size) &&
           ZSTD_decompress(image->data, kept->size, kept->packed, kept->packed_size) == kept->size;
}

bool history_restore(history *past, int64_t tick, reel_error *error) {
    settle(past);
    const moment *wanted = &past->moments[index_before(past, tick + 1)], *key = wanted;
    while (!key->is_key)
        key--;
    reel_bytes key_image = {0};
    bool is_unpacked = unpack(wanted, &past->image) && (key == wanted || unpack(key, &key_image));
    if (is_unpacked)
        mix(past->image.data, wanted->size, &key_image);
    reel_bytes_free(&key_image);
    if (!is_unpacked)
        return reel_fail(error, "out of memory for the snapshot of tick %" PRId64, tick);
    return world_restore(past->world, past->image.data, wanted->size, error);
}

int history_count(const history *past) {
    return past->count + past->is_pending;
}
