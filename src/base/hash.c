#include <reel/hash.h>

#include <string.h>
#include <xxhash.h>

uint64_t reel_hash_bytes(uint64_t hash, const void *data, size_t size) {
    return XXH3_64bits_withSeed(data, size, hash);
}

uint64_t reel_hash_text(uint64_t hash, const char *text) {
    return reel_hash_bytes(hash, text, text ? strlen(text) : 0);
}
