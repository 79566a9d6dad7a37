// Makes a landscape's grid from an array, a height map or a fractal.
#include "landscape.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "asset/height_map.h"
#include "terrain/internal.h"
#include "terrain/island/island.h"

enum {
    MOST_HEIGHTS_A_SIDE = 16385,
    MOST_FRACTAL_A_SIDE = 8193,
    LEAST_ISLAND_A_SIDE = 65,
    MOST_ISLAND_A_SIDE = 2049,
    // Finer levels must be able to count their samples in an int.
    ENDLESS_CELLS = 4000000,
    STORAGE_SIZE = 256 << 20
};

#define ENDLESS_REACH 4e5f
#define ISLAND_WIDTH 512
#define MOST_HEIGHT 1e5f

static int nearest_level(float cells, int lowest) {
    int level = lowest;
    while (level < 16 && (float)(1 << level) * 1.4142f < cells)
        level++;
    return level;
}

static void make_grain(reel_landscape *land) {
    fractal grain = {(uint32_t)land->def.seed ^ 0x51ed270bU, 5, 0.75f, 0.68f, GRAIN_LEVEL};
    for (int z = 0; z < GRAIN_SIZE; z += FRACTAL_CHUNK)
        for (int x = 0; x < GRAIN_SIZE; x += FRACTAL_CHUNK)
            fractal_read(&grain, (reel_terrain_rect){x, z, FRACTAL_CHUNK, FRACTAL_CHUNK},
                         land->grain + z * GRAIN_SIZE + x, GRAIN_SIZE);
    for (int i = 0; i < GRAIN_SIZE * GRAIN_SIZE; i++)
        land->grain[i] /= sqrtf(land->grain[i] * land->grain[i] + 0.8f);
}

static bool start_grid(reel_landscape *land, int columns, int rows, reel_error *error) {
    reel_terrain_def *def = &land->def;
    if (columns < 2 || rows < 2 || columns > MOST_HEIGHTS_A_SIDE || rows > MOST_HEIGHTS_A_SIDE)
        return reel_fail(error, "a terrain has 2 to %d heights each way, not %d by %d",
                         MOST_HEIGHTS_A_SIDE, columns, rows);
    if ((def->height_count > 0 || def->height_map) && def->size.x > 0)
        def->spacing = def->size.x / (float)(columns - 1);
    reel_vec2 half = {(float)(columns - 1) * def->spacing / 2,
                      (float)(rows - 1) * def->spacing / 2};
    if (def->spacing < 0.01f || reel_max(half.x, half.y) > ENDLESS_REACH)
        return reel_fail(error, "heights must be at least 0.01 m apart, and cover at most %g km",
                         2 * ENDLESS_REACH / 1000);
    land->columns = columns;
    land->rows = rows;
    land->grid = (reel_terrain_grid){0, 0, columns - 1, rows - 1, {-half.x, -half.y}, def->spacing};
    land->heights = malloc(sizeof(float) * columns * rows);
    return land->heights || reel_fail(error, "out of memory for %d by %d heights", columns, rows);
}

static reel_terrain_rect whole_grid(const reel_landscape *land) {
    return (reel_terrain_rect){0, 0, land->columns, land->rows};
}

static bool take_array(reel_landscape *land, reel_error *error) {
    reel_terrain_def *def = &land->def;
    int columns = def->columns ? def->columns : (int)sqrt(def->height_count);
    int rows = def->columns ? def->height_count / columns : columns;
    if (def->height_map)
        return reel_fail(error, "give heights or a height_map, not both");
    if (rows * columns != def->height_count)
        return reel_fail(error, "%d heights do not fill %s", def->height_count,
                         def->columns ? "whole rows" : "a square; give columns");
    for (int i = 0; i < def->height_count; i++)
        if (!(fabsf(def->heights[i]) <= MOST_HEIGHT))
            return reel_fail(error, "heights: item %d is not within %g m", i + 1, MOST_HEIGHT);
    if (!start_grid(land, columns, rows, error))
        return false;
    def->heights = memcpy(land->heights, def->heights, sizeof(float) * def->height_count);
    relief_carve(land, whole_grid(land), land->heights, columns);
    return true;
}

static bool take_height_map(reel_landscape *land, reel_source source, reel_error *error) {
    height_map map = {0};
    if (!height_map_load(source, land->def.height_map, land->def.columns, &map, error))
        return false;
    bool is_made = start_grid(land, map.columns, map.rows, error) ||
                   reel_fail_within(error, "%s", land->def.height_map);
    for (int i = 0; is_made && i < map.columns * map.rows; i++)
        land->heights[i] = (float)map.levels[i] / 65535 * land->def.height;
    if (is_made)
        relief_carve(land, whole_grid(land), land->heights, map.columns);
    free(map.levels);
    return is_made;
}

static bool make_fractal(reel_landscape *land, reel_error *error) {
    const reel_terrain_def *def = &land->def;
    int columns = (int)(def->size.x / def->spacing + 1.5f);
    int rows = (int)(def->size.y / def->spacing + 1.5f);
    if (columns > MOST_FRACTAL_A_SIDE || rows > MOST_FRACTAL_A_SIDE)
        return reel_fail(error,
                         "size: may be at most %d spacings; raise spacing, or leave size out for "
                         "an endless terrain",
                         MOST_FRACTAL_A_SIDE - 1);
    if (!start_grid(land, columns, rows, error))
        return false;
    relief_read(land, whole_grid(land), land->heights, columns);
    return true;
}

static bool make_island(reel_landscape *land, reel_error *error) {
    const reel_terrain_def *def = &land->def;
    bool has_size = def->size.x > 0 || def->size.y > 0;
    int columns = (int)((has_size ? def->size.x : ISLAND_WIDTH) / def->spacing + 1.5f);
    int rows = (int)((has_size ? def->size.y : ISLAND_WIDTH) / def->spacing + 1.5f);
    if (def->height_count > 0 || def->height_map || def->paint_count > 0 || def->tiles > 0 ||
        def->valley.width > 0)
        return reel_fail(error, "an island makes its own shape: leave out heights, height_map, "
                                "paint, tiles and valley");
    if (columns < LEAST_ISLAND_A_SIDE || rows < LEAST_ISLAND_A_SIDE ||
        columns > MOST_ISLAND_A_SIDE || rows > MOST_ISLAND_A_SIDE)
        return reel_fail(error, "size: an island's must be from %d to %d spacings each way",
                         LEAST_ISLAND_A_SIDE - 1, MOST_ISLAND_A_SIDE - 1);
    return start_grid(land, columns, rows, error) && island_make(land, error);
}

static bool make_endless(reel_landscape *land, reel_error *error) {
    const reel_terrain_def *def = &land->def;
    if (def->megatexture)
        return reel_fail(error, "a terrain with a megatexture needs a size");
    int reach = (int)reel_min(ENDLESS_REACH / def->spacing, ENDLESS_CELLS);
    land->grid = (reel_terrain_grid){-reach,
                                     -reach,
                                     reach,
                                     reach,
                                     .spacing = def->spacing,
                                     .high = def->height,
                                     .is_endless = true};
    if (def->valley.width > 0) {
        float bumps = def->height / 25;
        land->grid.low = reel_min(def->valley.floor - bumps, 0);
        land->grid.high = reel_max(def->valley.floor + bumps, def->height);
    }
    land->cache = calloc(1, sizeof *land->cache);
    if (land->cache)
        system_lock_start(&land->cache->lock);
    return land->cache || reel_fail(error, "out of memory");
}

static void measure_grid(reel_landscape *land) {
    int count = land->columns * land->rows;
    land->grid.low = land->grid.high = land->heights[0];
    for (int i = 1; i < count; i++) {
        land->grid.low = reel_min(land->grid.low, land->heights[i]);
        land->grid.high = reel_max(land->grid.high, land->heights[i]);
    }
    land->hash = reel_hash_bytes(land->hash, land->heights, sizeof(float) * count);
}

static bool take_paint(reel_landscape *land, reel_error *error) {
    reel_terrain_def *def = &land->def;
    if (land->island)
        return island_paint(land, error);
    if (def->paint_count == 0)
        return true;
    if (def->paint_count != land->columns * land->rows)
        return reel_fail(error, "paint: has %d items, but there are %d heights", def->paint_count,
                         land->columns * land->rows);
    for (int i = 0; i < def->paint_count; i++)
        if (def->paint[i] > def->layer_count)
            return reel_fail(error, "paint: item %d is %d, but there are %d layers", i + 1,
                             def->paint[i], def->layer_count);
    uint8_t *paint = malloc(def->paint_count);
    if (!paint)
        return reel_fail(error, "out of memory");
    def->paint = land->paint = memcpy(paint, def->paint, def->paint_count);
    land->hash = reel_hash_bytes(land->hash, paint, def->paint_count);
    return true;
}

static bool make_grid(reel_landscape *land, reel_source source, reel_error *error) {
    const reel_terrain_def *def = &land->def;
    land->hill_level = nearest_level(def->hill_size / def->spacing, 1);
    land->tile_level = def->tiles ? nearest_level(def->tile_size / def->spacing, GRAIN_LEVEL) : 0;
    make_grain(land);
    bool is_made;
    if (def->island)
        is_made = make_island(land, error);
    else if (def->height_count > 0)
        is_made = take_array(land, error);
    else if (def->height_map)
        is_made = take_height_map(land, source, error);
    else if (def->size.x > 0 || def->size.y > 0)
        is_made = make_fractal(land, error);
    else
        is_made = make_endless(land, error);
    if (is_made && land->heights)
        measure_grid(land);
    is_made = is_made && (!def->tile_set || landscape_load_tiles(land, source, error));
    return (is_made && landscape_choose_layers(land, error) && take_paint(land, error)) ||
           (def->file && reel_fail_within(error, "%s", def->file));
}

reel_landscape *reel_landscape_create(const reel_terrain_def *def, reel_source source,
                                      reel_error *error) {
    reel_landscape *land = calloc(1, sizeof *land);
    if (!land) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    land->storage = reel_arena_create(STORAGE_SIZE, error);
    if (land->storage && landscape_take_def(land, def, source, error) &&
        make_grid(land, source, error))
        return land;
    reel_landscape_destroy(land);
    return NULL;
}

void reel_landscape_destroy(reel_landscape *landscape) {
    if (!landscape)
        return;
    if (landscape->cache)
        system_lock_end(&landscape->cache->lock);
    landscape_free_tiles(landscape);
    reel_arena_destroy(landscape->storage);
    free(landscape->cache);
    free(landscape->island);
    free(landscape->heights);
    free((void *)landscape->paint);
    free(landscape);
}

const reel_terrain_def *reel_landscape_settings(const reel_landscape *landscape) {
    return &landscape->def;
}

reel_terrain_def reel_landscape_recipe(const reel_landscape *landscape) {
    const reel_terrain_def *def = &landscape->def, *given = &landscape->additions;
    if (!def->file)
        return *def;
    return (reel_terrain_def){def->file,
                              .megatexture = given->megatexture ? def->megatexture : NULL,
                              .edits = given->edits ? def->edits : NULL, .strokes = def->strokes,
                              .stroke_count = given->stroke_count};
}

const reel_terrain_grid *reel_landscape_grid(const reel_landscape *landscape) {
    return &landscape->grid;
}

uint64_t reel_landscape_hash(const reel_landscape *landscape) {
    return landscape->hash;
}

reel_image *reel_terrain_grain(reel_error *error) {
    reel_image *image = reel_image_create(GRAIN_SIZE, GRAIN_SIZE, error);
    const fractal grain = {1, 5, 1, 1.08f, GRAIN_LEVEL};
    float values[FRACTAL_CHUNK * FRACTAL_CHUNK];
    const int side = GRAIN_SIZE / FRACTAL_CHUNK;
    for (int chunk = 0; image && chunk < side * side; chunk++) {
        reel_terrain_rect rect = {chunk % side * FRACTAL_CHUNK, chunk / side * FRACTAL_CHUNK,
                                  FRACTAL_CHUNK, FRACTAL_CHUNK};
        fractal_read(&grain, rect, values, FRACTAL_CHUNK);
        for (int i = 0; i < REEL_COUNT(values); i++) {
            int x = rect.x + i % FRACTAL_CHUNK, y = rect.z + i / FRACTAL_CHUNK;
            uint8_t *pixel = image->pixels + 4 * (y * GRAIN_SIZE + x);
            memset(pixel, clamp_int((int)(160 + 17 * values[i]), 0, 255), 3);
            pixel[3] = 255;
        }
    }
    return image;
}

reel_vec3 reel_terrain_mean_color(const reel_image *image) {
    enum {
        MOST_SAMPLES = 4096
    };
    size_t count = (size_t)image->width * image->height, step = count / MOST_SAMPLES | 1;
    reel_vec3 sum = {0};
    float samples = 0;
    for (size_t i = 0; i < count; i += step) {
        const uint8_t *pixel = image->pixels + 4 * i;
        reel_vec4 light = reel_color_to_linear(reel_rgb(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
        sum = reel_vec3_add(sum, reel_v3(light.x, light.y, light.z));
        samples++;
    }
    return reel_vec3_max(reel_vec3_scale(sum, 1 / samples), reel_v3(1e-3f, 1e-3f, 1e-3f));
}
