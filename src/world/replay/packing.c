#include "world/replay/packing.h"

#include <string.h>

void pack_number(reel_bytes *bytes, uint64_t number) {
    for (; number >= 128; number >>= 7)
        pack_fixed(bytes, number | 128, 1);
    pack_fixed(bytes, number, 1);
}

void put_fixed(uint8_t *at, uint64_t number, int size) {
    for (int i = 0; i < size; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

void pack_fixed(reel_bytes *bytes, uint64_t number, int size) {
    uint8_t *at = reel_bytes_extend(bytes, (size_t)size);
    if (at)
        put_fixed(at, number, size);
}

void pack_block(reel_bytes *bytes, const void *data, size_t size) {
    pack_number(bytes, size);
    reel_bytes_append(bytes, data, size);
}

void pack_text(reel_bytes *bytes, const char *text) {
    reel_bytes_append(bytes, text, strlen(text) + 1);
}

unpacker unpacker_of(const void *data, size_t size) {
    const uint8_t *start = data ? data : (const void *)"";
    return (unpacker){start, start + size};
}

static uint64_t give_up(unpacker *from) {
    from->at = from->end;
    from->failed = true;
    return 0;
}

uint64_t unpack_fixed(unpacker *from, int size) {
    if (unpacker_left(from) < (size_t)size)
        return give_up(from);
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint64_t)*from->at++ << 8 * i;
    return number;
}

uint64_t unpack_number(unpacker *from, uint64_t most) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t group = unpack_fixed(from, 1);
        number |= (group & 127) << shift;
        if (group < 128)
            return number <= most && !from->failed ? number : give_up(from);
    }
    return give_up(from);
}

unpacker unpack_block(unpacker *from) {
    size_t size = unpack_number(from, SIZE_MAX);
    if (size > unpacker_left(from))
        size = give_up(from);
    from->at += size;
    return (unpacker){from->at - size, from->at, from->failed};
}

const char *unpack_text(unpacker *from) {
    const uint8_t *text = from->at, *zero = memchr(text, 0, unpacker_left(from));
    if (!zero) {
        give_up(from);
        return "";
    }
    from->at = zero + 1;
    return (const char *)text;
}
