// The rows of a terrain's look, baked a band at a time on all threads.
#include "rows.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <reel/terrain.h>

enum {
    BAND_ROWS = 128,
    PIECE_COLUMNS = 256
};

typedef struct terrain_rows {
    row_source source;
    terrain_rows_def def;
    reel_landscape *landscape;
    reel_terrain terrain;
    reel_image *textures[REEL_MAX_TERRAIN_LAYERS];
    int level, next_row;
    // Piece after piece, each with its rows together.
    uint8_t *band;
    atomic_bool has_failed;
} terrain_rows;

static uint8_t *piece_at(const terrain_rows *rows, int piece) {
    return rows->band + (size_t)piece * PIECE_COLUMNS * BAND_ROWS * 4;
}

static void bake_pieces(void *context, int begin, int end, int thread) {
    terrain_rows *rows = context;
    (void)thread;
    for (int piece = begin; piece < end; piece++) {
        reel_terrain_rect rect = {piece * PIECE_COLUMNS, rows->next_row, PIECE_COLUMNS, BAND_ROWS,
                                  rows->level};
        reel_terrain_bake_job job = {.textures = (const reel_image *const *)rows->textures,
                                     .sun = rows->def.sun,
                                     .is_lit = rows->def.is_lit,
                                     .has_shadows = rows->def.is_lit,
                                     .colors = piece_at(rows, piece)};
        if (!reel_terrain_bake(&rows->terrain, rect, &job, NULL))
            atomic_store(&rows->has_failed, true);
    }
}

static int piece_count(const terrain_rows *rows) {
    return (rows->source.width + PIECE_COLUMNS - 1) / PIECE_COLUMNS;
}

static bool read_row(row_source *source, uint8_t *pixels, reel_error *error) {
    terrain_rows *rows = (terrain_rows *)source;
    int row = rows->next_row % BAND_ROWS;
    if (row == 0)
        reel_jobs_run(rows->def.jobs, piece_count(rows), 1, bake_pieces, rows);
    if (atomic_load(&rows->has_failed))
        return reel_fail(error, "out of memory");
    for (int x = 0; x < source->width; x += PIECE_COLUMNS) {
        int columns = source->width - x < PIECE_COLUMNS ? source->width - x : PIECE_COLUMNS;
        memcpy(pixels + (size_t)x * 4, piece_at(rows, x / PIECE_COLUMNS) + row * PIECE_COLUMNS * 4,
               (size_t)columns * 4);
    }
    rows->next_row++;
    return true;
}

static void close_rows(row_source *source) {
    terrain_rows *rows = (terrain_rows *)source;
    for (int i = 0; i < REEL_MAX_TERRAIN_LAYERS; i++)
        reel_image_destroy(rows->textures[i]);
    reel_terrain_reset(&rows->terrain);
    reel_landscape_destroy(rows->landscape);
    free(rows->band);
    free(rows);
}

// Halves an image in place. It repeats, so an odd last row or column can go.
static void halve(reel_image *image) {
    size_t stride = (size_t)image->width * 4;
    image->width /= 2;
    image->height /= 2;
    uint8_t *out = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int i = 0; i < image->width * 4; i++) {
            const uint8_t *at = image->pixels + 2 * y * stride + i / 4 * 8 + i % 4;
            *out++ = (uint8_t)((at[0] + at[4] + at[stride] + at[stride + 4] + 2) / 4);
        }
    }
}

// A texture that is finer than the bake would turn to noise in it.
static bool load_textures(terrain_rows *rows, reel_error *error) {
    const reel_terrain_def *def = reel_landscape_settings(rows->landscape);
    float pixel = ldexpf(def->spacing, rows->level);
    for (int i = 0; i < def->layer_count; i++) {
        if (!def->layers[i].texture)
            continue;
        reel_image *image = reel_image_load((reel_source){0}, def->layers[i].texture, error);
        if (!image)
            return false;
        rows->textures[i] = image;
        while (image->width > 1 && image->height > 1 &&
               (float)image->width * pixel > 1.5f * def->layers[i].texture_size)
            halve(image);
    }
    return true;
}

static int pixels_over(int cells, int level) {
    return level < 0 ? cells << -level : (cells - 1) / (1 << level) + 1;
}

static bool start(terrain_rows *rows, const char *path, reel_error *error) {
    rows->landscape = reel_landscape_create(&(reel_terrain_def){path}, (reel_source){0}, error);
    rows->terrain.landscape = rows->landscape;
    if (!rows->landscape || !reel_terrain_start(&rows->terrain, (reel_source){0}, error))
        return false;
    const reel_terrain_grid *grid = reel_landscape_grid(rows->landscape);
    if (grid->is_endless)
        return reel_fail(error, "%s: the terrain is endless; give it a size", path);
    rows->level = (int)lround(log2((double)grid->last_column / rows->def.width));
    rows->level = rows->level > REEL_TERRAIN_FINEST_LEVEL ? rows->level : REEL_TERRAIN_FINEST_LEVEL;
    rows->source.width = pixels_over(grid->last_column, rows->level);
    rows->source.height = pixels_over(grid->last_row, rows->level);
    rows->band = malloc((size_t)piece_count(rows) * PIECE_COLUMNS * BAND_ROWS * 4);
    return (rows->band || reel_fail(error, "out of memory")) && load_textures(rows, error);
}

row_source *terrain_rows_open(const char *path, const terrain_rows_def *def, reel_error *error) {
    terrain_rows *rows = calloc(1, sizeof *rows);
    if (!rows) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    rows->source = (row_source){.read = read_row, .close = close_rows};
    rows->def = *def;
    if (start(rows, path, error))
        return &rows->source;
    close_rows(&rows->source);
    return NULL;
}
