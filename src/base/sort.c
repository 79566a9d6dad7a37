#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_ROOM = 1024
};

typedef int (*comparison)(const void *first, const void *second);

// `room` holds half of the items.
static void merge_sort(char *items, size_t count, size_t size, comparison compare, char *room) {
    if (count < 2)
        return;
    size_t half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(items, half, size, compare, room);
    merge_sort(right, count - half, size, compare, room);
    memcpy(room, items, half * size);
    for (char *left = room; left < room + half * size; items += size) {
        char **next = right < end && compare(right, left) < 0 ? &right : &left;
        memcpy(items, *next, size);
        *next += size;
    }
}

// Slow, but it needs no memory.
static void insertion_sort(char *items, size_t count, size_t size, comparison compare) {
    for (size_t i = 1; i < count; i++) {
        for (char *at = items + i * size; at > items && compare(at, at - size) < 0; at -= size) {
            for (char *byte = at, *before = at - size; before < at; byte++, before++) {
                char kept = *byte;
                *byte = *before;
                *before = kept;
            }
        }
    }
}

void sort_stably(void *items, size_t count, size_t size, comparison compare) {
    _Alignas(max_align_t) char small[SMALL_ROOM];
    char *room = count / 2 * size <= sizeof small ? small : malloc(count / 2 * size);
    if (room)
        merge_sort(items, count, size, compare, room);
    else
        insertion_sort(items, count, size, compare);
    if (room != small)
        free(room);
}
