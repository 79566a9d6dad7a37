// Reads a terrain's heights: those of its landscape, its changes over them, and the finer fractal.
#include "landscape.h"
#include "terrain/internal.h"

#include <string.h>

#include <reel/hash.h>

// The displacement of the finer fractal's first level, as a share of the spacing.
#define FINE_AMPLITUDE 0.055f
#define FINE_ROUGHNESS 0.52f

static void read_grid(const reel_landscape *land, reel_terrain_rect rect, float *out, int stride) {
    int64_t step = (int64_t)1 << rect.level;
    for (int z = 0; z < rect.rows; z++) {
        const float *row =
            land->heights +
            (size_t)clamp_int((rect.z + z) * step, 0, land->rows - 1) * land->columns;
        for (int x = 0; x < rect.columns; x++)
            out[z * stride + x] = row[clamp_int((rect.x + x) * step, 0, land->columns - 1)];
    }
}

static const height_block *find_block(const reel_landscape *land, int x, int z) {
    height_block *block =
        &land->cache->blocks[(z & (CACHE_SIDE - 1)) * CACHE_SIDE + (x & (CACHE_SIDE - 1))];
    if (!block->is_filled || block->x != x || block->z != z) {
        relief_read(land, (reel_terrain_rect){x * PATCH, z * PATCH, PATCH, PATCH}, block->heights,
                    PATCH);
        block->x = x;
        block->z = z;
        block->is_filled = true;
    }
    return block;
}

static void read_cached(const reel_landscape *land, reel_terrain_rect rect, float *out,
                        int stride) {
    system_lock_take(&land->cache->lock);
    for (int z = 0; z < rect.rows; z++) {
        for (int x = 0, run; x < rect.columns; x += run) {
            int column = rect.x + x, row = rect.z + z, inside = column & (PATCH - 1);
            const height_block *block = find_block(land, column >> PATCH_SHIFT, row >> PATCH_SHIFT);
            run = clamp_int(rect.columns - x, 1, PATCH - inside);
            // Most runs are a few heights, for which an inlined `memcpy` is slow to start.
            const float *heights = block->heights + (row & (PATCH - 1)) * PATCH + inside;
            for (int i = 0; i < run; i++)
                out[z * stride + x + i] = heights[i];
        }
    }
    system_lock_give(&land->cache->lock);
}

void landscape_read(const reel_landscape *land, reel_terrain_rect rect, float *out, int stride) {
    if (land->heights)
        read_grid(land, rect, out, stride);
    else if (rect.level == 0 && rect.columns <= PATCH * (CACHE_SIDE - 1))
        read_cached(land, rect, out, stride);
    else
        relief_read(land, rect, out, stride);
}

int terrain_patch_place(const reel_terrain *terrain, int x, int z) {
    int low = 0, high = terrain->patch_count;
    while (low < high) {
        int middle = (low + high) / 2;
        const reel_terrain_patch *patch = &terrain->patches[terrain->order[middle]];
        if (patch->z < z || (patch->z == z && patch->x < x))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

reel_terrain_patch *terrain_find_patch(const reel_terrain *terrain, int x, int z) {
    int place = terrain_patch_place(terrain, x, z);
    if (place == terrain->patch_count)
        return NULL;
    reel_terrain_patch *patch = &terrain->patches[terrain->order[place]];
    return patch->x == x && patch->z == z ? patch : NULL;
}

static void overlay_changes(const reel_terrain *terrain, reel_terrain_rect rect, float *out) {
    const reel_terrain_grid *grid = &terrain->landscape->grid;
    int64_t step = (int64_t)1 << rect.level;
    for (int z = 0; z < rect.rows; z++) {
        int row = clamp_int((rect.z + z) * step, grid->first_row, grid->last_row);
        const reel_terrain_patch *patch = NULL;
        int patch_x = INT32_MIN;
        for (int x = 0; x < rect.columns; x++) {
            int column = clamp_int((rect.x + x) * step, grid->first_column, grid->last_column);
            if (column >> PATCH_SHIFT != patch_x) {
                patch_x = column >> PATCH_SHIFT;
                patch = terrain_find_patch(terrain, patch_x, row >> PATCH_SHIFT);
            }
            if (patch)
                out[z * rect.columns + x] =
                    patch->heights[(row & (PATCH - 1)) * PATCH + (column & (PATCH - 1))];
        }
    }
}

static void read_finer(const reel_terrain *terrain, reel_terrain_rect rect, float *out) {
    const reel_landscape *land = terrain->landscape;
    fractal finer = {(uint32_t)land->def.seed,
                     0,
                     FINE_AMPLITUDE * land->grid.spacing,
                     FINE_ROUGHNESS,
                     land->tile_level,
                     .top = terrain};
    for (int z = 0; z < rect.rows; z += FRACTAL_CHUNK) {
        for (int x = 0; x < rect.columns; x += FRACTAL_CHUNK) {
            reel_terrain_rect part = {rect.x + x, rect.z + z,
                                      clamp_int(rect.columns - x, 1, FRACTAL_CHUNK),
                                      clamp_int(rect.rows - z, 1, FRACTAL_CHUNK), rect.level};
            fractal_read(&finer, part, out + (size_t)z * rect.columns + x, rect.columns);
        }
    }
}

void reel_terrain_read(const reel_terrain *terrain, reel_terrain_rect rect, float *heights) {
    if (rect.level < 0) {
        read_finer(terrain, rect, heights);
        return;
    }
    landscape_read(terrain->landscape, rect, heights, rect.columns);
    if (terrain->patch_count > 0)
        overlay_changes(terrain, rect, heights);
}

uint64_t reel_terrain_stamp(const reel_terrain *terrain, reel_terrain_rect rect) {
    int first_x = rect.x >> PATCH_SHIFT, last_x = (rect.x + rect.columns - 1) >> PATCH_SHIFT;
    int last_z = (rect.z + rect.rows - 1) >> PATCH_SHIFT;
    uint64_t stamp = 0;
    for (int i = terrain_patch_place(terrain, first_x, rect.z >> PATCH_SHIFT);
         i < terrain->patch_count && terrain->patches[terrain->order[i]].z <= last_z; i++) {
        const reel_terrain_patch *patch = &terrain->patches[terrain->order[i]];
        if (patch->x >= first_x && patch->x <= last_x)
            stamp = reel_hash_number(stamp, patch->hash);
    }
    return stamp;
}
