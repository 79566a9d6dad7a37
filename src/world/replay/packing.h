// Numbers and text as bytes: whole numbers in seven-bit groups, the rest little-endian.
#ifndef REEL_WORLD_PACKING_H
#define REEL_WORLD_PACKING_H

#include <reel/memory.h>

// Reads bytes. Once it has failed, by running out or by a bad value, everything reads as zero.
typedef struct unpacker {
    const uint8_t *at, *end;
    bool failed;
} unpacker;

void pack_number(reel_bytes *bytes, uint64_t number);
void pack_fixed(reel_bytes *bytes, uint64_t number, int size);
// The size, then the bytes.
void pack_block(reel_bytes *bytes, const void *data, size_t size);
// With its ending zero, so that a reader can point at it.
void pack_text(reel_bytes *bytes, const char *text);

void put_fixed(uint8_t *at, uint64_t number, int size);

unpacker unpacker_of(const void *data, size_t size);
uint64_t unpack_number(unpacker *from, uint64_t most);
uint64_t unpack_fixed(unpacker *from, int size);
unpacker unpack_block(unpacker *from);
// Never NULL.
const char *unpack_text(unpacker *from);

static inline size_t unpacker_left(const unpacker *from) {
    return (size_t)(from->end - from->at);
}

#endif
