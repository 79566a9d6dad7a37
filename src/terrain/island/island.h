// Makes an island in steps, each of which reads what those before it have written.
#ifndef REEL_TERRAIN_ISLAND_H
#define REEL_TERRAIN_ISLAND_H

#include <reel/random.h>

#include "terrain/landscape.h"

enum {
    // The `downstream` of the sea.
    NO_WAY = 8
};

// What an island keeps of each of its heights.
typedef struct island_cell {
    float rain, flow;
    // A `reel_biome`, and which of `island_ways` water leaves by.
    uint8_t biome, downstream;
} island_cell;

typedef struct island_maker {
    const reel_island_def *def;
    int columns, rows, count;
    // `width` is the shorter side, and `peak` the height of the highest mountain; in metres.
    float spacing, width, peak;
    uint32_t seed;
    reel_rng rng;
    float *heights;
    island_cell *cells;
    // The distance from the coast in metres, which at sea is below 0.
    float *inland;
    // For any step to use.
    float *scratch[2];
    // The land, each cell after the one that it drains into.
    int *order, land_count;
    uint64_t *heap;
} island_maker;

// The steps to the eight neighbours; the first four are straight.
static const int island_ways[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                      {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

// The two outer rings of cells are always sea, so land has all its neighbours.
static inline int island_neighbour(const island_maker *maker, int cell, int way) {
    return cell + island_ways[way][1] * maker->columns + island_ways[way][0];
}

static inline float island_step(const island_maker *maker, int way) {
    return way < 4 ? maker->spacing : maker->spacing * 1.41421356f;
}

// make.c

// Fills in a landscape's heights and its island.
bool island_make(reel_landscape *land, reel_error *error);
// Paints each biome with the layer of its name.
bool island_paint(reel_landscape *land, reel_error *error);
// Writes a fractal from about -1 to 1, whose largest features are this share of the island's width.
void island_noise(const island_maker *maker, uint32_t salt, float share, float roughness,
                  float *out);
// Blurs by about a number of metres. It uses the second scratch.
void island_blur(const island_maker *maker, float *values, float metres);

// shape.c

void island_draw_coast(island_maker *maker);
void island_raise_land(island_maker *maker);

// weather.c

void island_rain(island_maker *maker);

// rivers.c

void island_erode(island_maker *maker);
void island_cut_rivers(island_maker *maker);

#endif
