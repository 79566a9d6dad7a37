// The inside of a landscape, and what the files of terrain share.
#ifndef REEL_TERRAIN_LANDSCAPE_H
#define REEL_TERRAIN_LANDSCAPE_H

#include "base/system.h"
#include "terrain/fractal.h"

enum {
    PATCH = REEL_TERRAIN_PATCH,
    PATCH_SHIFT = 5,
    LAYERS = REEL_MAX_TERRAIN_LAYERS,
    // The side of the table of noise.
    GRAIN_LEVEL = 8,
    GRAIN_SIZE = 1 << GRAIN_LEVEL,
    // The side of the square of blocks that are kept of an endless landscape.
    CACHE_SIDE = 16
};

typedef struct height_block {
    int x, z;
    bool is_filled;
    float heights[PATCH * PATCH];
} height_block;

typedef struct height_cache {
    system_lock lock;
    height_block blocks[CACHE_SIDE * CACHE_SIDE];
} height_cache;

struct reel_landscape {
    // It points into `storage`.
    reel_terrain_def def;
    // Of a def that named a file: which of the fields that it may add were given.
    reel_terrain_def additions;
    reel_arena *storage;
    reel_terrain_grid grid;
    uint64_t hash;
    // One that has a size has heights, and may have paint; an endless one has a cache.
    float *heights;
    const uint8_t *paint;
    height_cache *cache;
    // NULL unless it is an island.
    struct island_cell *island;
    reel_island_facts island_facts;
    int columns, rows;
    // Hills and tiles are 2 to the power of these many cells wide; `tile_level` is 0 for no tiles.
    int hill_level, tile_level;
    reel_vec3 colors[LAYERS], mottles[LAYERS];
    // NULL without a tile set.
    struct landscape_tiles *tiles;
    // The layer that each kind of scatter keeps to, or -1.
    int scatter_layers[REEL_MAX_SCATTER];
    // Smooth noise from -1 to 1 that repeats.
    float grain[GRAIN_SIZE * GRAIN_SIZE];
};

// What decides the layers at a place.
typedef struct ground_sample {
    // In cells from column 0, row 0.
    float x, z;
    float height;
    // The tangent of its slope.
    float steepness;
    // Each layer's painted share, or NULL.
    const float *paint;
} ground_sample;

static inline int clamp_int(int64_t value, int low, int high) {
    return value < low ? low : value > high ? high : (int)value;
}

static inline float smooth_step(float amount) {
    amount = reel_clamp(amount, 0, 1);
    return amount * amount * (3 - 2 * amount);
}

// The grain at a place that is counted in its texels.
static inline float grain_at(const reel_landscape *land, float x, float z) {
    const int mask = GRAIN_SIZE - 1;
    int left = (int)x - (x < 0), top = (int)z - (z < 0);
    const float *upper = land->grain + (top & mask) * GRAIN_SIZE;
    const float *lower = land->grain + ((top + 1) & mask) * GRAIN_SIZE;
    float across = x - (float)left;
    return reel_lerp(reel_lerp(upper[left & mask], upper[(left + 1) & mask], across),
                     reel_lerp(lower[left & mask], lower[(left + 1) & mask], across),
                     z - (float)top);
}

// def.c

// Copies a def, or reads the file that it names, and fills in and checks all of it but its heights.
bool landscape_take_def(reel_landscape *land, const reel_terrain_def *def, reel_source source,
                        reel_error *error);
bool landscape_find_layer(const reel_landscape *land, const char *name, int *index,
                          reel_error *error);
// For a def with no layers, once the range of its heights is known.
bool landscape_choose_layers(reel_landscape *land, reel_error *error);

// tile_set.c. The first two are for a def with a tile set: before it has its layers, and after.

bool landscape_load_tiles(reel_landscape *land, reel_source source, reel_error *error);
bool landscape_match_tiles(reel_landscape *land, reel_error *error);
void landscape_free_tiles(reel_landscape *land);

// relief.c

// Writes the fractal's heights, with its valley, for a rectangle of level 0 or more.
void relief_read(const reel_landscape *land, reel_terrain_rect rect, float *out, int stride);
// Cuts the valley into such a rectangle.
void relief_carve(const reel_landscape *land, reel_terrain_rect rect, float *heights, int stride);

// heights.c

// The heights of a rectangle of level 0 or more, without any changes.
void landscape_read(const reel_landscape *land, reel_terrain_rect rect, float *out, int stride);
// Where a patch is in `order`, or would be.
int terrain_patch_place(const reel_terrain *terrain, int x, int z);
// NULL if that square has not changed.
reel_terrain_patch *terrain_find_patch(const reel_terrain *terrain, int x, int z);

// layers.c

// Writes each layer's share of a place. They add up to 1. Returns the grain there.
float layers_weigh(const reel_landscape *land, const ground_sample *sample, float shares[LAYERS]);
// Writes the painted shares at a height. False, with all of them zero, if it has no paint.
bool layers_paint_at(const reel_terrain *terrain, int column, int row, float paint[LAYERS]);
// `reel_terrain_ground`, which also gives the layers' shares.
reel_ground terrain_survey(const reel_terrain *terrain, float x, float z, float shares[LAYERS]);

// shadows.c

// Writes how much of the sun clears the hills at each sample of a rectangle of level 0 or more.
// False if memory runs out.
bool shadows_trace(const reel_terrain *terrain, reel_terrain_rect rect, reel_vec3 sun,
                   float *clear);

// edit.c

// Fills in the heights and paint that a patch has before it changes.
void terrain_patch_start(const reel_landscape *land, reel_terrain_patch *patch);
// The patch, made if need be; NULL if memory runs out. Seal it after changing it.
reel_terrain_patch *terrain_patch_open(reel_terrain *terrain, int x, int z);
void terrain_patch_seal(reel_terrain *terrain, reel_terrain_patch *patch);

#endif
