#include "base/hash_index.h"

#include <stdlib.h>

#include <reel/hash.h>

typedef struct hash_slot {
    uint64_t hash;
    int number;
    bool is_used;
} hash_slot;

// The capacity is a power of two, and at most half is used.
static hash_slot *slot_of(const hash_index *index, uint64_t hash) {
    for (uint64_t at = reel_hash_number(0, hash);; at++) {
        hash_slot *slot = &index->slots[at & (uint64_t)(index->capacity - 1)];
        if (!slot->is_used || slot->hash == hash)
            return slot;
    }
}

int hash_index_get(const hash_index *index, uint64_t hash) {
    const hash_slot *slot = index->capacity > 0 ? slot_of(index, hash) : NULL;
    return slot && slot->is_used ? slot->number : -1;
}

static bool grow(hash_index *index) {
    if (index->capacity > INT32_MAX / 2)
        return false;
    int capacity = index->capacity > 0 ? 2 * index->capacity : 16;
    hash_index grown = {calloc((size_t)capacity, sizeof(hash_slot)), index->count, capacity};
    if (!grown.slots)
        return false;
    for (int i = 0; i < index->capacity; i++)
        if (index->slots[i].is_used)
            *slot_of(&grown, index->slots[i].hash) = index->slots[i];
    free(index->slots);
    *index = grown;
    return true;
}

bool hash_index_put(hash_index *index, uint64_t hash, int number) {
    bool is_new = index->capacity == 0 || !slot_of(index, hash)->is_used;
    if (is_new && index->count >= index->capacity / 2 && !grow(index))
        return false;
    index->count += is_new;
    *slot_of(index, hash) = (hash_slot){hash, number, true};
    return true;
}

void hash_index_free(hash_index *index) {
    free(index->slots);
    *index = (hash_index){0};
}

uint64_t hash_any_case(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash =
            reel_hash_number(hash, (uint8_t)(*text >= 'A' && *text <= 'Z' ? *text | ' ' : *text));
    return hash;
}
