// A table on the C heap from 64-bit hashes to numbers, for readers that would otherwise search a
// list for each item. It starts zeroed. Things whose hashes are equal count as one.
#ifndef REEL_BASE_HASH_INDEX_H
#define REEL_BASE_HASH_INDEX_H

#include <stdbool.h>
#include <stdint.h>

typedef struct hash_index {
    struct hash_slot *slots;
    int count, capacity;
} hash_index;

// -1 if the hash has no number.
int hash_index_get(const hash_index *index, uint64_t hash);
// `number` is -1 or more. False, with nothing changed, if memory runs out.
bool hash_index_put(hash_index *index, uint64_t hash, int number);
void hash_index_free(hash_index *index);

// A hash of text in which the case of ASCII letters does not count.
uint64_t hash_any_case(uint64_t hash, const char *text);

#endif
