// A sample map. It is laid by the engine's own tiler, from the tile set as the engine reads it.
#include "tiles.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>
#include <reel/tile_map.h>

enum {
    WIDEST_PICTURE = 4096
};

// An island: the first ground lies around it, and the last at its heart.
static void raise_island(uint8_t *corners, int columns, int rows, int grounds, uint64_t seed) {
    for (int i = 0; i < columns * rows; i++) {
        int x = i % columns, y = i / columns;
        reel_vec3 off = {2.0f * x / (columns - 1) - 1, 2.0f * y / (rows - 1) - 1, 0};
        float noise = texel_noise(reel_v3(x / 3.0f, y / 3.0f, 0), seed) - 0.5f;
        float height = 1.15f - reel_vec3_length(off) + 0.9f * noise;
        corners[i] = (uint8_t)(1 + reel_clamp(height * (float)grounds, 0, (float)grounds - 1));
    }
}

static void stamp(const reel_tile_set *set, const reel_image *sheet, uint32_t cell,
                  reel_image *picture, int column, int row) {
    reel_vec4 source = set->tiles[(cell & REEL_TILE_ID) - set->first_id].source;
    int size = (int)source.z;
    for (int i = 0; i < size * size; i++) {
        int x = i % size, y = i / size;
        int u = cell & REEL_TILE_FLIP_X ? size - 1 - x : x;
        int v = cell & REEL_TILE_FLIP_Y ? size - 1 - y : y;
        bool swaps = cell & REEL_TILE_SWAP;
        memcpy(texel_at(picture, column * size + x, row * size + y),
               texel_at(sheet, (int)source.x + (swaps ? v : u), (int)source.y + (swaps ? u : v)),
               4);
    }
}

bool tiles_make_preview(const reel_tile_set *set, const reel_image *sheet, uint64_t seed,
                        reel_bytes *cells, int *columns, int *rows, reel_image **picture,
                        reel_error *error) {
    int size = (int)set->tiles[0].source.z;
    *columns = (int)fmin(4 + 4 * set->ground_count, floor((double)WIDEST_PICTURE / size));
    *rows = *columns * 5 / 8;
    int stride = *columns + 1;
    uint8_t *corners = calloc((size_t)stride * (*rows + 1), 1);
    reel_tiler *tiler = reel_tiler_create(set, error);
    *picture = tiler ? reel_image_create(*columns * size, *rows * size, error) : NULL;
    if (corners)
        raise_island(corners, stride, *rows + 1, set->ground_count, seed);
    bool is_laid = *picture && ((corners && reel_tiler_settle(tiler, corners, stride, *rows + 1)) ||
                                reel_fail(error, "out of memory"));
    for (int i = 0; is_laid && i < *columns * *rows; i++) {
        int column = i % *columns, row = i / *columns;
        const uint8_t *at = corners + row * stride + column;
        uint32_t cell =
            reel_tiler_choose(tiler, (uint8_t[]){at[0], at[1], at[stride], at[stride + 1]},
                              reel_hash_number(seed, (uint64_t)i));
        stamp(set, sheet, cell, *picture, column, row);
        reel_bytes_print(cells, "%s%s%u", i ? "," : "", column ? "" : "\n", cell);
    }
    reel_tiler_destroy(tiler);
    free(corners);
    return is_laid;
}
