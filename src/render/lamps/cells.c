// Cuts the view into cells, by tiles of the screen and slices of depth, and lists in each the lamps
// that may reach it.
#include <float.h>
#include <string.h>

#include <reel/memory.h>

#include "lamps.h"

// The shader finds its cell with other roundings than these.
#define SLACK 1.002f

typedef struct cell_grid {
    lamp_set *set;
    const camera_view *view;
    int most_in_cell;
    float depths[LAMP_SLICES + 1];
} cell_grid;

typedef struct interval {
    float low, high;
} interval;

// A ball in the camera's space, with z ahead.
typedef struct ball {
    reel_vec3 center;
    float radius;
} ball;

static float distance_to(interval span, float value) {
    return reel_max(reel_max(span.low - value, value - span.high), 0);
}

static float remaining_radius(float radius, float distance) {
    return sqrtf(reel_max(radius * radius - distance * distance, 0));
}

static int tile_at(float spot, int count) {
    return (int)reel_clamp((spot * 0.5f + 0.5f) * (float)count, 0, (float)count - 1);
}

// The tiles that some of `center` +- `radius` is in, where half the screen spans `half` metres.
static void find_tiles(float center, float radius, interval half, int count, int tiles[2]) {
    float low = center - radius, high = center + radius;
    tiles[0] = tile_at(low / (low < 0 ? half.low : half.high), count);
    tiles[1] = tile_at(high / (high < 0 ? half.high : half.low), count);
}

static interval half_span(const camera_view *view, float half_size, interval depth) {
    if (view->orthographic)
        return (interval){half_size, half_size};
    return (interval){half_size * reel_max(depth.low, 1e-6f), half_size * depth.high};
}

static interval row_span(int row, interval half) {
    float low = (float)row * 2 / LAMP_ROWS - 1, high = low + 2.0f / LAMP_ROWS;
    return (interval){low * (low < 0 ? half.high : half.low),
                      high * (high < 0 ? half.low : half.high)};
}

// The ball is cut down to the slice and then to each row, which leaves a round patch of tiles.
static void add_to_slice(const cell_grid *grid, int lamp, ball reach, int slice) {
    const camera_view *view = grid->view;
    interval depth = {reel_max(grid->depths[slice], reach.center.z - reach.radius),
                      reel_min(grid->depths[slice + 1], reach.center.z + reach.radius)};
    if (depth.low > depth.high || (depth.high <= 0 && !view->orthographic))
        return;
    float radius = remaining_radius(reach.radius, distance_to(depth, reach.center.z));
    interval half_width = half_span(view, view->half_size.x, depth);
    interval half_height = half_span(view, view->half_size.y, depth);
    int rows[2], columns[2];
    find_tiles(reach.center.y, radius, half_height, LAMP_ROWS, rows);
    for (int row = rows[0]; row <= rows[1]; row++) {
        float gap = distance_to(row_span(row, half_height), reach.center.y);
        find_tiles(reach.center.x, remaining_radius(radius, gap), half_width, LAMP_COLUMNS,
                   columns);
        for (int column = columns[0]; column <= columns[1]; column++) {
            int cell = column + LAMP_COLUMNS * (row + LAMP_ROWS * slice);
            uint8_t *count = &grid->set->cell_counts[cell];
            if (*count < grid->most_in_cell)
                grid->set->cell_lamps[cell * grid->most_in_cell + (*count)++] = (uint16_t)lamp;
        }
    }
}

// The depths that lamps of a limited range reach.
static interval lit_depths(const lamp_set *set, const camera_view *view) {
    interval lit = {FLT_MAX, 0};
    for (const view_lamp *lamp = set->lamps; lamp < set->lamps + set->count; lamp++) {
        float depth = reel_vec3_dot(lamp->center, view->forward);
        if (isfinite(lamp->radius))
            lit = (interval){reel_min(lit.low, depth - lamp->radius),
                             reel_max(lit.high, depth + lamp->radius)};
    }
    lit.high = reel_clamp(lit.high, 2 * view->near_clip, 2 * view->far_clip);
    lit.low = reel_clamp(lit.low, lit.high / 32, lit.high * 0.9f);
    return lit;
}

bool lamps_fill_cells(lamp_set *set, const camera_view *view, int most_in_cell,
                      frame_uniforms *uniforms) {
    if (!REEL_RESERVE(NULL, set->cell_lamps, set->cell_capacity, LAMP_CELLS * most_in_cell))
        return false;
    memset(set->cell_counts, 0, sizeof set->cell_counts);
    interval lit = lit_depths(set, view);
    float density = LAMP_SLICES / log2f(lit.high / lit.low);
    uniforms->cells = (reel_vec4){LAMP_COLUMNS, LAMP_ROWS, density, 1 / lit.low};
    uniforms->lamp_maps.x = LAMP_SLICES;
    cell_grid grid = {set, view, most_in_cell, {[0] = -FLT_MAX, [LAMP_SLICES] = FLT_MAX}};
    for (int slice = 1; slice < LAMP_SLICES; slice++)
        grid.depths[slice] = lit.low * exp2f((float)slice / density);
    for (int i = 0; i < set->count; i++) {
        reel_vec3 center = set->lamps[i].center;
        ball reach = {{reel_vec3_dot(center, view->right), reel_vec3_dot(center, view->up),
                       reel_vec3_dot(center, view->forward)},
                      reel_min(set->lamps[i].radius * SLACK, 1e12f)};
        for (int slice = 0; slice < LAMP_SLICES; slice++)
            add_to_slice(&grid, i, reach, slice);
    }
    return true;
}
