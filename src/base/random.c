#include <reel/random.h>

uint64_t reel_rng_bits(reel_rng *rng) {
    rng->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = rng->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

double reel_rng_unit(reel_rng *rng) {
    return (double)(reel_rng_bits(rng) >> 11) * 0x1p-53;
}

float reel_rng_range(reel_rng *rng, float low, float high) {
    return (float)(low + ((double)high - low) * reel_rng_unit(rng));
}

int64_t reel_rng_int(reel_rng *rng, int64_t low, int64_t high) {
    if (high <= low)
        return low;
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = UINT64_MAX >> __builtin_clzll(span);
    uint64_t offset;
    do { // Taking a remainder instead would favour low numbers.
        offset = reel_rng_bits(rng) & mask;
    } while (offset > span);
    return (int64_t)((uint64_t)low + offset);
}
