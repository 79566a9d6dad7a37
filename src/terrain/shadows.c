// The shadows that hills cast. Rays step over ever coarser grids as they go, so that a shadow a
// kilometre long costs little more than a short one.
#include "landscape.h"

#include <stdlib.h>

enum {
    GRIDS = 4,
    // Each grid is this many levels above the last, and a ray crosses this many of its cells.
    LEVELS_A_GRID = 2,
    GRID_REACH = 8,
    COARSEST_LEVEL = 20
};

// How quickly the light comes in as a ray clears the ground, by the tangent of the gap.
#define EDGE_SHARPNESS 7

typedef struct tracer {
    reel_terrain_rect rect;
    const float *heights;
    // Towards the sun: level, and the rise along that.
    reel_vec2 heading;
    float rise, spacing;
} tracer;

static float height_between(const float *heights, int stride, float x, float z) {
    const float *at = heights + (int)z * stride + (int)x;
    float across = x - floorf(x);
    return reel_lerp(reel_lerp(at[0], at[1], across), reel_lerp(at[stride], at[stride + 1], across),
                     z - floorf(z));
}

static bool trace_grid(const reel_terrain *terrain, const tracer *rays, int shift, float *clear) {
    static const float steps[] = {2.5f, 3.6f, 5.2f, 7.4f};
    reel_terrain_rect rect = rays->rect;
    reel_terrain_rect grid = {(rect.x >> shift) - (rays->heading.x < 0 ? GRID_REACH : 0),
                              (rect.z >> shift) - (rays->heading.y < 0 ? GRID_REACH : 0),
                              (rect.columns >> shift) + GRID_REACH + 3,
                              (rect.rows >> shift) + GRID_REACH + 3, rect.level + shift};
    float *ground = malloc(sizeof(float) * grid.columns * grid.rows);
    if (!ground)
        return false;
    reel_terrain_read(terrain, grid, ground);
    float scale = ldexpf(1, -shift), cell = ldexpf(rays->spacing, grid.level);
    for (int i = 0; i < rect.columns * rect.rows; i++) {
        int column = rect.x + i % rect.columns, row = rect.z + i / rect.columns;
        float x = (float)(column - grid.x * (1 << shift)) * scale;
        float z = (float)(row - grid.z * (1 << shift)) * scale;
        for (int step = 0; step < REEL_COUNT(steps); step++) {
            float height = height_between(ground, grid.columns, x + rays->heading.x * steps[step],
                                          z + rays->heading.y * steps[step]);
            float gap = rays->rise - (height - rays->heights[i]) / (steps[step] * cell);
            clear[i] = reel_clamp(0.6f + EDGE_SHARPNESS * gap, 0, clear[i]);
        }
    }
    free(ground);
    return true;
}

bool shadows_trace(const reel_terrain *terrain, reel_terrain_rect rect, reel_vec3 sun,
                   float *clear) {
    const reel_terrain_grid *grid = &terrain->landscape->grid;
    float level = sqrtf(sun.x * sun.x + sun.z * sun.z);
    for (int i = 0; i < rect.columns * rect.rows; i++)
        clear[i] = 1;
    if (!(level > 1e-3f * fabsf(sun.y)))
        return true;
    float *heights = malloc(sizeof(float) * rect.columns * rect.rows);
    if (!heights)
        return false;
    reel_terrain_read(terrain, rect, heights);
    tracer rays = {rect, heights, {-sun.x / level, -sun.z / level}, -sun.y / level, grid->spacing};
    bool is_traced = true;
    for (int i = 0; is_traced && i < GRIDS && rect.level + i * LEVELS_A_GRID <= COARSEST_LEVEL;
         i++) {
        float nearest = ldexpf(2 * grid->spacing, rect.level + i * LEVELS_A_GRID);
        if (terrain->patch_count == 0 && nearest * (rays.rise - 0.06f) > grid->high - grid->low)
            break;
        is_traced = trace_grid(terrain, &rays, i * LEVELS_A_GRID, clear);
    }
    free(heights);
    return is_traced;
}
