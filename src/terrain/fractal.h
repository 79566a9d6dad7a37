// Diamond-square on a lattice without end. Each point's displacement is a hash of where it is, so
// any rectangle can be made alone, at any level, and agrees with every other to the last bit.
#ifndef REEL_TERRAIN_FRACTAL_H
#define REEL_TERRAIN_FRACTAL_H

#include <reel/terrain.h>

enum {
    // The longest side of a rectangle that is made at once.
    FRACTAL_CHUNK = 64
};

typedef struct fractal {
    uint32_t seed;
    // The level that it starts from, and the displacement of the level below that.
    int top_level;
    float amplitude;
    // Each level's displacement, as a share of the one above.
    float roughness;
    // Above 0, it repeats after 2 to the power of this many samples of level 0.
    int period_level;
    // Whether low ground is smoother than high ground.
    bool has_smooth_lows;
    // Gives the heights of the top level, which without it are random from -1 to 1.
    const reel_terrain *top;
} fractal;

// Writes a rectangle whose sides are at most FRACTAL_CHUNK, with `stride` floats from row to row.
void fractal_read(const fractal *def, reel_terrain_rect rect, float *out, int stride);

static inline uint32_t lattice_hash(uint32_t seed, uint32_t x, uint32_t z) {
    uint32_t hash = seed + x * 0x9e3779b1U;
    hash = (hash ^ hash >> 15) * 0x85ebca6bU + z * 0xc2b2ae35U;
    hash = (hash ^ hash >> 13) * 0x27d4eb2fU;
    hash = (hash ^ hash >> 16) * 0x165667b1U;
    return hash ^ hash >> 15;
}

// From -1 to 1.
static inline float lattice_noise(uint32_t seed, uint32_t x, uint32_t z) {
    return (float)(int32_t)(lattice_hash(seed, x, z) >> 8) * 0x1p-23F - 1;
}

#endif
