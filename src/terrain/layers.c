// What the ground is at a place: its height, its slope, and the share of each layer.
#include "landscape.h"

#include <string.h>

// The angle over which a layer's edge fades, and by which it wanders.
#define SLOPE_BLEND 0.13f

// The angle of a tangent, within 0.005, and much faster than the exact one.
static float slope_of(float steepness) {
    if (steepness <= 1)
        return steepness / (1 + 0.28f * steepness * steepness);
    return (float)REEL_PI / 2 - steepness / (steepness * steepness + 0.28f);
}

static inline float ramp(float amount) {
    return reel_clamp(0.5f + amount, 0, 1);
}

static float coverage(const reel_terrain_layer_def *layer, float height, float slope, float grain) {
    float wandering = height + grain * layer->blend;
    float inside = reel_min(wandering - layer->min_height, layer->max_height - wandering);
    float share = ramp(inside / layer->blend);
    if (layer->min_slope > 0)
        share *= ramp((slope - layer->min_slope) * (1 / SLOPE_BLEND));
    if (layer->max_slope < 1.57f)
        share *= ramp((layer->max_slope - slope) * (1 / SLOPE_BLEND));
    return share;
}

float layers_weigh(const reel_landscape *land, const ground_sample *sample, float shares[LAYERS]) {
    // Two sizes of grain hide each other's repeats, and both repeat with the tiles.
    float broad = land->tile_level > 0 ? 1 : 0.37f;
    float grain = 0.7f * grain_at(land, sample->x * broad, sample->z * broad) +
                  0.4f * grain_at(land, sample->z * 5, sample->x * 5);
    float slope = slope_of(sample->steepness) + grain * SLOPE_BLEND * 0.5f, rest = 1;
    int count = land->def.layer_count;
    for (int i = 0; sample->paint && i < count; i++)
        rest -= sample->paint[i];
    rest = reel_max(rest, 0);
    for (int i = count - 1; i > 0; i--) {
        const reel_terrain_layer_def *layer = &land->def.layers[i];
        shares[i] = layer->only_painted ? 0 : rest * coverage(layer, sample->height, slope, grain);
        rest -= shares[i];
    }
    shares[0] = rest;
    for (int i = 0; sample->paint && i < count; i++)
        shares[i] += sample->paint[i];
    return grain;
}

bool layers_paint_at(const reel_terrain *terrain, int column, int row, float paint[LAYERS]) {
    const reel_landscape *land = terrain->landscape;
    column = clamp_int(column, land->grid.first_column, land->grid.last_column);
    row = clamp_int(row, land->grid.first_row, land->grid.last_row);
    memset(paint, 0, sizeof(float) * LAYERS);
    const reel_terrain_patch *patch =
        terrain_find_patch(terrain, column >> PATCH_SHIFT, row >> PATCH_SHIFT);
    if (!patch) {
        int layer = land->paint ? land->paint[row * land->columns + column] : 0;
        if (layer > 0)
            paint[layer - 1] = 1;
        return layer > 0;
    }
    const uint8_t *bytes =
        patch->paint + ((row & (PATCH - 1)) * PATCH + (column & (PATCH - 1))) * LAYERS;
    int sum = 0;
    for (int i = 0; i < land->def.layer_count; i++) {
        paint[i] = (float)bytes[i] / 255;
        sum += bytes[i];
    }
    return sum > 0;
}

// A place in a cell of the grid.
typedef struct cell_place {
    int column, row;
    float across, along;
} cell_place;

static int enter_cell(double cells, int first, int last, float *inside) {
    cells = cells > first ? (cells < last ? cells : last) : first;
    int cell = clamp_int((int64_t)floor(cells), first, last - 1);
    *inside = (float)(cells - cell);
    return cell;
}

static cell_place find_cell(const reel_terrain_grid *grid, float x, float z) {
    cell_place at;
    at.column = enter_cell(((double)x - grid->corner.x) / grid->spacing, grid->first_column,
                           grid->last_column, &at.across);
    at.row = enter_cell(((double)z - grid->corner.y) / grid->spacing, grid->first_row,
                        grid->last_row, &at.along);
    return at;
}

// The height of a cell's triangle, and its rise over one cell along X and Z. As in physics, the
// cut runs from the +X corner to the +Z corner.
static float measure_triangle(const reel_terrain *terrain, cell_place at, reel_vec2 *rise) {
    float corners[4];
    reel_terrain_read(terrain, (reel_terrain_rect){at.column, at.row, 2, 2}, corners);
    if (at.across + at.along <= 1) {
        *rise = (reel_vec2){corners[1] - corners[0], corners[2] - corners[0]};
        return corners[0] + rise->x * at.across + rise->y * at.along;
    }
    *rise = (reel_vec2){corners[3] - corners[2], corners[3] - corners[1]};
    return corners[3] - rise->x * (1 - at.across) - rise->y * (1 - at.along);
}

float reel_terrain_height(const reel_terrain *terrain, float x, float z) {
    reel_vec2 rise;
    return measure_triangle(terrain, find_cell(&terrain->landscape->grid, x, z), &rise);
}

reel_ground terrain_survey(const reel_terrain *terrain, float x, float z, float shares[LAYERS]) {
    const reel_landscape *land = terrain->landscape;
    cell_place at = find_cell(&land->grid, x, z);
    reel_vec2 rise;
    float paint[LAYERS], spacing = land->grid.spacing;
    reel_ground ground = {.height = measure_triangle(terrain, at, &rise)};
    bool is_painted =
        layers_paint_at(terrain, at.column + (at.across > 0.5f), at.row + (at.along > 0.5f), paint);
    ground_sample sample = {(float)at.column + at.across, (float)at.row + at.along, ground.height,
                            sqrtf(rise.x * rise.x + rise.y * rise.y) / spacing,
                            is_painted ? paint : NULL};
    layers_weigh(land, &sample, shares);
    int most = 0;
    for (int i = 1; i < land->def.layer_count; i++)
        most = shares[i] > shares[most] ? i : most;
    ground.normal = reel_vec3_normalize(reel_v3(-rise.x, spacing, -rise.y));
    ground.slope = (float)reel_atan2(sample.steepness, 1);
    ground.layer = land->def.layers[most].name;
    ground.surface = land->def.layers[most].surface;
    return ground;
}

reel_ground reel_terrain_ground(const reel_terrain *terrain, float x, float z) {
    float shares[LAYERS];
    return terrain_survey(terrain, x, z, shares);
}
