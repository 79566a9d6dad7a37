// Takes an island through its steps, and says what grows where.
#include "island.h"

#include <stdlib.h>
#include <string.h>

// The tangents of the steepest slopes that plants hold, and that can be built on.
#define BARE_SLOPE 0.95f
#define LEVEL_SLOPE 0.2f
// The least rain for grass and for forest, and the highest forest as a share of the peak.
#define GRASS_RAIN 0.3f
#define FOREST_RAIN 0.56f
#define TREE_LINE 0.75f

// In the order of `reel_biome`.
static const char *const biome_layers[] = {"deep",  "sand",   "sand", "scrub",
                                           "grass", "forest", "rock", "river"};

void island_noise(const island_maker *maker, uint32_t salt, float share, float roughness,
                  float *out) {
    int level = 1;
    while ((float)(1 << level) * 1.4f * maker->spacing < share * maker->width)
        level++;
    fractal noise = {lattice_hash(maker->seed, salt, 3), level, roughness, roughness};
    for (int z = 0; z < maker->rows; z += FRACTAL_CHUNK)
        for (int x = 0; x < maker->columns; x += FRACTAL_CHUNK)
            fractal_read(&noise,
                         (reel_terrain_rect){x, z, clamp_int(maker->columns - x, 1, FRACTAL_CHUNK),
                                             clamp_int(maker->rows - z, 1, FRACTAL_CHUNK)},
                         out + z * maker->columns + x, maker->columns);
}

// A running mean along each line.
static void blur_lines(const float *from, float *to, int lines, int line_step, int length, int step,
                       int radius) {
    for (int line = 0; line < lines; line++, from += line_step, to += line_step) {
        double sum = 0;
        for (int i = -radius; i < radius; i++)
            sum += from[clamp_int(i, 0, length - 1) * step];
        for (int i = 0; i < length; i++) {
            sum += from[clamp_int(i + radius, 0, length - 1) * step];
            to[i * step] = (float)(sum / (2 * radius + 1));
            sum -= from[clamp_int(i - radius, 0, length - 1) * step];
        }
    }
}

void island_blur(const island_maker *maker, float *values, float metres) {
    int radius = (int)reel_max(metres / maker->spacing, 1);
    for (int pass = 0; pass < (radius > 1 ? 2 : 1); pass++) {
        blur_lines(values, maker->scratch[1], maker->rows, maker->columns, maker->columns, 1,
                   radius);
        blur_lines(maker->scratch[1], values, maker->columns, 1, maker->rows, maker->columns,
                   radius);
    }
}

static float steepness_at(const island_maker *maker, int cell) {
    const float *at = maker->heights + cell;
    float x = at[1] - at[-1], z = at[maker->columns] - at[-maker->columns];
    return sqrtf(x * x + z * z) / (2 * maker->spacing);
}

// Erosion has taken some of the peak. Only the mountains grow back.
static void restore_peak(island_maker *maker) {
    float highest = 0;
    for (int i = 0; i < maker->count; i++)
        highest = reel_max(highest, maker->heights[i]);
    float plain = reel_min(highest, maker->peak) / 6;
    for (int i = 0; maker->def->ranges > 0 && maker->peak > 1 && i < maker->count; i++)
        if (maker->heights[i] > plain)
            maker->heights[i] =
                plain + (maker->heights[i] - plain) * (maker->peak - plain) / (highest - plain);
}

static reel_biome choose_biome(const island_maker *maker, int cell, float noise) {
    float height = maker->heights[cell];
    if (maker->inland[cell] < 0)
        return height < -maker->def->sea_depth / 3 ? REEL_BIOME_SEA : REEL_BIOME_SHALLOWS;
    float steepness = steepness_at(maker, cell);
    if (steepness > BARE_SLOPE)
        return REEL_BIOME_ROCK;
    if (maker->inland[cell] < maker->def->beach * (1 + 0.3f * noise) && steepness < 2 * LEVEL_SLOPE)
        return REEL_BIOME_BEACH;
    float rain = maker->cells[cell].rain * (1 + 0.16f * noise);
    if (rain < GRASS_RAIN)
        return REEL_BIOME_SCRUB;
    bool is_wooded = rain > FOREST_RAIN && height < TREE_LINE * reel_max(maker->peak, 40);
    return is_wooded ? REEL_BIOME_FOREST : REEL_BIOME_GRASS;
}

static void grow(island_maker *maker) {
    island_noise(maker, 4, 0.04f, 0.7f, maker->scratch[0]);
    for (int cell = 0; cell < maker->count; cell++)
        if (maker->cells[cell].biome != REEL_BIOME_RIVER)
            maker->cells[cell].biome = (uint8_t)choose_biome(maker, cell, maker->scratch[0][cell]);
}

// The level place behind a beach that has the most level land around it.
static reel_island_facts survey(island_maker *maker, reel_vec2 corner) {
    reel_island_facts facts = {0};
    float *room = maker->scratch[0], area = maker->spacing * maker->spacing, most = -1;
    for (int cell = 0; cell < maker->count; cell++) {
        const island_cell *own = &maker->cells[cell];
        bool is_land = maker->inland[cell] > 0, is_river = own->biome == REEL_BIOME_RIVER;
        room[cell] = is_land && !is_river && own->biome != REEL_BIOME_BEACH &&
                     steepness_at(maker, cell) < LEVEL_SLOPE;
        facts.land += is_land ? area : 0;
        facts.level_land += room[cell] * area;
    }
    island_blur(maker, room, maker->width * 0.04f);
    for (int cell = 0; cell < maker->count; cell++) {
        float behind = maker->inland[cell] - maker->def->beach;
        if (maker->inland[cell] < 0 || maker->cells[cell].biome == REEL_BIOME_RIVER)
            continue;
        bool is_site =
            behind > 0 && behind < maker->width * 0.04f && steepness_at(maker, cell) < LEVEL_SLOPE;
        if (room[cell] + (float)is_site <= most)
            continue;
        most = room[cell] + (float)is_site;
        int column = cell % maker->columns, row = cell / maker->columns;
        facts.start = reel_v3(corner.x + (float)column * maker->spacing, maker->heights[cell],
                              corner.y + (float)row * maker->spacing);
    }
    return facts;
}

bool island_make(reel_landscape *land, reel_error *error) {
    int count = land->columns * land->rows,
        side = land->columns < land->rows ? land->columns : land->rows;
    island_maker maker = {land->def.island,
                          land->columns,
                          land->rows,
                          count,
                          land->grid.spacing,
                          (float)(side - 1) * land->grid.spacing,
                          land->def.height,
                          (uint32_t)land->def.seed,
                          {(uint64_t)land->def.seed},
                          memset(land->heights, 0, sizeof(float) * count),
                          .heap =
                              malloc((sizeof(uint64_t) + 3 * sizeof(float) + sizeof(int)) * count)};
    maker.cells = land->island = calloc(count, sizeof *land->island);
    bool has_memory = maker.heap && maker.cells;
    if (has_memory) {
        maker.inland = (float *)(maker.heap + count);
        maker.scratch[0] = maker.inland + count;
        maker.scratch[1] = maker.scratch[0] + count;
        maker.order = (int *)(maker.scratch[1] + count);
        island_draw_coast(&maker);
        island_raise_land(&maker);
        island_rain(&maker);
        island_erode(&maker);
        restore_peak(&maker);
        island_cut_rivers(&maker);
        grow(&maker);
        land->island_facts = survey(&maker, land->grid.corner);
    }
    free(maker.heap);
    return has_memory || reel_fail(error, "out of memory for an island");
}

bool island_paint(reel_landscape *land, reel_error *error) {
    uint8_t layers[REEL_COUNT(biome_layers)], *paint = malloc((size_t)land->columns * land->rows);
    for (int biome = 0, index; biome < REEL_COUNT(biome_layers); biome++)
        layers[biome] =
            landscape_find_layer(land, biome_layers[biome], &index, NULL) ? index + 1 : 0;
    for (int i = 0; paint && i < land->columns * land->rows; i++)
        paint[i] = layers[land->island[i].biome];
    land->paint = paint;
    return paint || reel_fail(error, "out of memory for an island");
}

bool reel_terrain_island(const reel_terrain *terrain, reel_island_facts *facts) {
    *facts = terrain->landscape->island_facts;
    return terrain->landscape->island != NULL;
}

reel_climate reel_terrain_climate(const reel_terrain *terrain, float x, float z) {
    const reel_landscape *land = terrain->landscape;
    const reel_terrain_grid *grid = &land->grid;
    if (!land->island || !isfinite(x + z))
        return (reel_climate){0};
    int column =
        (int)reel_clamp((x - grid->corner.x) / grid->spacing + 0.5f, 0, (float)grid->last_column);
    int row =
        (int)reel_clamp((z - grid->corner.y) / grid->spacing + 0.5f, 0, (float)grid->last_row);
    const island_cell *cell = &land->island[row * land->columns + column];
    reel_climate climate = {(reel_biome)cell->biome, cell->rain, cell->flow};
    if (cell->downstream != NO_WAY)
        climate.downstream = reel_v3((float)island_ways[cell->downstream][0] * grid->spacing, 0,
                                     (float)island_ways[cell->downstream][1] * grid->spacing);
    return climate;
}
