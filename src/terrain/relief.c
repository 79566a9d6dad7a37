// The shape of a fractal landscape: hills and ridges, tiles, and a valley.
#include "landscape.h"

// This many cells inside its edges, every tile is the same, so that what is worked out from
// neighbouring heights matches too.
#define TILE_RIM 16

// From the fractal, which is mostly within -1 to 1, to between 0 and 1.
static float shape(float value, float ridges) {
    float bent = value / sqrtf(value * value + 0.7f);
    float crest = 1 - sqrtf(bent * bent + 0.002f) * 0.999f;
    float hill = 0.5f + 0.5f * bent;
    return reel_lerp(hill * (0.4f + 0.6f * hill), crest * crest, ridges);
}

// Ridges have a fractal of their own, and stand tallest on the hills.
static void read_hills(const reel_landscape *land, uint32_t seed, int period_level,
                       reel_terrain_rect rect, float *out, int stride) {
    float roughness = land->def.roughness, crests[FRACTAL_CHUNK * FRACTAL_CHUNK];
    fractal hills = {seed, land->hill_level, roughness, roughness, period_level, true};
    fractal_read(&hills, rect, out, stride);
    hills.seed = ~seed;
    hills.has_smooth_lows = false;
    hills.amplitude *= 0.8f;
    fractal_read(&hills, rect, crests, FRACTAL_CHUNK);
    for (int z = 0; z < rect.rows; z++) {
        for (int x = 0; x < rect.columns; x++) {
            float hill = shape(out[z * stride + x], 0);
            float crest = shape(crests[z * FRACTAL_CHUNK + x], 1);
            float ridge = reel_min(1.25f * hill, 1) * (0.3f + 0.7f * crest);
            out[z * stride + x] = reel_lerp(hill, ridge, land->def.ridges);
        }
    }
}

static int choose_tile(const reel_terrain_def *def, int x, int z) {
    int count = def->tile_order_count;
    if (count > 0)
        return def->tile_order[((x + z) % count + count) % count];
    return (int)(lattice_hash((uint32_t)def->seed, (uint32_t)x, (uint32_t)z) % def->tiles);
}

// How much of a tile's own fractal shows, at a number of cells from its first edge.
static float inwardness(int cells, int side) {
    int from_edge = cells < side - cells ? cells : side - cells;
    return smooth_step((float)(from_edge - TILE_RIM) / ((float)side / 5));
}

// For a rectangle inside one tile, which `rect` counts from the corner of.
static void read_tile(const reel_landscape *land, int tile, reel_terrain_rect rect, float *out,
                      int stride) {
    float own[FRACTAL_CHUNK * FRACTAL_CHUNK];
    uint32_t seed = (uint32_t)land->def.seed;
    int side = 1 << land->tile_level;
    read_hills(land, seed, land->tile_level, rect, out, stride);
    read_hills(land, lattice_hash(seed, (uint32_t)tile, 1), 0, rect, own, FRACTAL_CHUNK);
    for (int z = 0; z < rect.rows; z++) {
        float along = inwardness((rect.z + z) << rect.level, side);
        for (int x = 0; x < rect.columns; x++)
            out[z * stride + x] = reel_lerp(out[z * stride + x], own[z * FRACTAL_CHUNK + x],
                                            along * inwardness((rect.x + x) << rect.level, side));
    }
}

// Shrinks a run of samples to those in its first one's tile. Returns the tile's number along that
// axis, and makes `first` count from its edge. Tile 0 lies around column 0.
static int enter_tile(int tile_level, int level, int *first, int *count) {
    int64_t cell = (int64_t)*first * ((int64_t)1 << level) + (1 << (tile_level - 1));
    int inside = (int)(cell & ((1 << tile_level) - 1));
    int room = level < tile_level ? ((1 << tile_level) - inside) >> level : 1;
    *first = inside >> (level < tile_level ? level : tile_level - 1);
    *count = *count < room ? *count : room;
    return (int)(cell >> tile_level);
}

// Writes as much of a rectangle's first corner as can be made at once, and returns that part.
static reel_terrain_rect read_corner(const reel_landscape *land, reel_terrain_rect rect, float *out,
                                     int stride) {
    rect.columns = clamp_int(rect.columns, 1, FRACTAL_CHUNK);
    rect.rows = clamp_int(rect.rows, 1, FRACTAL_CHUNK);
    if (land->tile_level == 0) {
        read_hills(land, (uint32_t)land->def.seed, 0, rect, out, stride);
        return rect;
    }
    int x = enter_tile(land->tile_level, rect.level, &rect.x, &rect.columns);
    int z = enter_tile(land->tile_level, rect.level, &rect.z, &rect.rows);
    rect.level = clamp_int(rect.level, 0, land->tile_level - 1);
    read_tile(land, choose_tile(&land->def, x, z), rect, out, stride);
    return rect;
}

void relief_read(const reel_landscape *land, reel_terrain_rect rect, float *out, int stride) {
    reel_terrain_rect done = {0};
    for (int z = 0; z < rect.rows; z += done.rows) {
        for (int x = 0; x < rect.columns; x += done.columns) {
            reel_terrain_rect rest = {rect.x + x, rect.z + z, rect.columns - x, rect.rows - z,
                                      rect.level};
            done = read_corner(land, rest, out + z * stride + x, stride);
        }
    }
    for (int z = 0; z < rect.rows; z++)
        for (int x = 0; x < rect.columns; x++)
            out[z * stride + x] *= land->def.height;
    relief_carve(land, rect, out, stride);
}

static float valley_middle(const reel_landscape *land, double z) {
    const reel_valley_def *valley = &land->def.valley;
    if (valley->meander == 0)
        return 0;
    if (land->tile_level > 0) {
        double turns = z / (land->grid.spacing * (double)(1 << land->tile_level));
        return valley->meander * (float)reel_sin(2 * REEL_PI * (turns - floor(turns)));
    }
    double angle = z / (4.0 * valley->meander + valley->width);
    return valley->meander * (float)(0.65 * reel_sin(angle) + 0.35 * reel_sin(0.37 * angle));
}

float reel_terrain_valley(const reel_terrain *terrain, float z) {
    return isfinite(z) ? valley_middle(terrain->landscape, z) : 0;
}

void relief_carve(const reel_landscape *land, reel_terrain_rect rect, float *heights, int stride) {
    const reel_valley_def *valley = &land->def.valley;
    double step = (double)(1 << rect.level), spacing = land->grid.spacing;
    // The grain repeats with the tiles.
    float grain_scale = land->tile_level == GRAIN_LEVEL ? 1 : 0.5f;
    for (int z = 0; valley->width > 0 && z < rect.rows; z++) {
        double row = (rect.z + z) * step;
        float middle = valley_middle(land, land->grid.corner.y + row * spacing);
        for (int x = 0; x < rect.columns; x++) {
            double column = (rect.x + x) * step;
            float away = fabsf((float)(land->grid.corner.x + column * spacing) - middle);
            float climb = (away - valley->width / 2) / valley->sides;
            if (climb >= 1)
                continue;
            // Spurs and gullies keep the sides from being two even ramps.
            float grain = grain_at(land, (float)column * grain_scale, (float)row * grain_scale);
            float share = smooth_step(climb);
            share += 0.5f * grain * share * (1 - share);
            float *height = &heights[z * stride + x];
            *height = reel_lerp(valley->floor + grain * land->def.height / 100, *height, share);
        }
    }
}
