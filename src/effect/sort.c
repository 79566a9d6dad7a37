// Orders particles by depth, with a radix sort over all the bits of it.
#include <reel/particles.h>

#include <string.h>

#include <reel/memory.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    DIGITS = 3
};

// The greater a depth, the smaller its key.
static uint32_t depth_key(float depth) {
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : ~bits & INT32_MAX;
}

static uint32_t digit_of(uint32_t key, int digit) {
    return key >> (digit * DIGIT_BITS) & (DIGIT_VALUES - 1);
}

bool reel_particles_sort(reel_particles *list, reel_vec3 forward) {
    int count = list->count;
    if (count == 0)
        return true;
    if (!REEL_RESERVE(NULL, list->order, list->order_capacity, count) ||
        !REEL_RESERVE(NULL, list->spare, list->spare_capacity, 3 * count))
        return false;
    uint32_t *keys = list->spare, *moved_keys = keys + count, *moved = moved_keys + count;
    uint32_t *order = list->order, next[DIGITS][DIGIT_VALUES] = {0};
    for (int i = 0; i < count; i++) {
        uint32_t key = keys[i] = depth_key(reel_vec3_dot(list->items[i].position, forward) + 0.0f);
        next[0][digit_of(key, 0)]++;
        next[1][digit_of(key, 1)]++;
        next[2][digit_of(key, 2)]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t total = 0;
        for (int value = 0; value < DIGIT_VALUES; value++) {
            total += next[digit][value];
            next[digit][value] = total - next[digit][value];
        }
    }
    for (int i = 0; i < count; i++) {
        uint32_t place = next[0][digit_of(keys[i], 0)]++;
        moved_keys[place] = keys[i];
        order[place] = (uint32_t)i;
    }
    for (int i = 0; i < count; i++) {
        uint32_t place = next[1][digit_of(moved_keys[i], 1)]++;
        keys[place] = moved_keys[i];
        moved[place] = order[i];
    }
    for (int i = 0; i < count; i++)
        order[next[2][digit_of(keys[i], 2)]++] = moved[i];
    return true;
}
