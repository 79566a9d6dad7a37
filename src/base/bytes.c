// Growing arrays and byte buffers.
#include <reel/memory.h>

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool reel_array_reserve(reel_arena *arena, void *items, int *capacity, int count,
                        size_t item_size) {
    if (count <= *capacity)
        return true;
    int doubled = *capacity > INT_MAX / 2 ? INT_MAX : *capacity * 2;
    int grown = doubled > count ? doubled : count;
    if (grown < 4)
        grown = 4;
    size_t old_size = (size_t)*capacity * item_size, new_size = (size_t)grown * item_size;
    char *block;
    memcpy(&block, items, sizeof block);
    char *moved =
        arena ? reel_arena_resize(arena, block, old_size, new_size) : realloc(block, new_size);
    if (!moved)
        return false;
    if (!arena)
        memset(moved + old_size, 0, new_size - old_size);
    memcpy(items, &moved, sizeof moved);
    *capacity = grown;
    return true;
}

void *reel_bytes_extend(reel_bytes *bytes, size_t size) {
    bytes->failed |= size > SIZE_MAX / 4;
    if (bytes->failed)
        return NULL;
    size_t needed = bytes->size + size + 1;
    if (needed > bytes->capacity) {
        size_t capacity = bytes->capacity * 2 > needed ? bytes->capacity * 2 : needed + 63;
        uint8_t *moved = realloc(bytes->data, capacity);
        if (!moved) {
            bytes->failed = true;
            return NULL;
        }
        bytes->data = moved;
        bytes->capacity = capacity;
    }
    bytes->size += size;
    bytes->data[bytes->size] = 0;
    return bytes->data + bytes->size - size;
}

void reel_bytes_append(reel_bytes *bytes, const void *data, size_t size) {
    void *end = reel_bytes_extend(bytes, size);
    if (end && size)
        memcpy(end, data, size);
}

void reel_bytes_print(reel_bytes *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    bytes->failed |= length < 0;
    char *end = reel_bytes_extend(bytes, (size_t)length);
    if (!end)
        return;
    va_start(arguments, format);
    vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void reel_bytes_free(reel_bytes *bytes) {
    free(bytes->data);
    *bytes = (reel_bytes){0};
}
