/// Hashes of values, equal on every machine. They detect change; they are not for security.
#ifndef REEL_HASH_H
#define REEL_HASH_H

#include <stddef.h>
#include <stdint.h>

/// Folds bytes into a running hash, which starts at 0. Pass no pointers and no padding.
uint64_t reel_hash_bytes(uint64_t hash, const void *data, size_t size);

/// Folds text into a running hash. NULL counts as empty.
uint64_t reel_hash_text(uint64_t hash, const char *text);

/// Folds one number into a running hash.
static inline uint64_t reel_hash_number(uint64_t hash, uint64_t number) {
    hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9U + number + 0x9e3779b97f4a7c15U;
    hash = (hash ^ (hash >> 32)) * 0x94d049bb133111ebU;
    return hash ^ (hash >> 31);
}

#endif
