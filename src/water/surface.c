// Reading a grid: at one place, along a line, and all of it for drawing.
#include "water/grid.h"

enum {
    HALVINGS = 20
};

// The vertex before a place, and how far on from it the place is, in cells.
typedef struct wave_cell {
    int column, row;
    float across, down;
} wave_cell;

static wave_cell cell_at(const reel_waves *waves, reel_vec2 place) {
    reel_vec2 spot = waves_locate(waves, place);
    float last_column = (float)(waves->def.columns - 1), last_row = (float)(waves->def.rows - 1);
    spot = (reel_vec2){reel_clamp(spot.x, 0, last_column), reel_clamp(spot.y, 0, last_row)};
    float column = reel_min(floorf(spot.x), last_column - 1);
    float row = reel_min(floorf(spot.y), last_row - 1);
    return (wave_cell){(int)column, (int)row, spot.x - column, spot.y - row};
}

static float blend(const float *upper, const float *lower, wave_cell cell) {
    return reel_lerp(reel_lerp(upper[0], upper[1], cell.across),
                     reel_lerp(lower[0], lower[1], cell.across), cell.down);
}

static float read_plane(const reel_waves *waves, const float *plane, wave_cell cell) {
    const float *upper = plane + waves_index(waves, cell.column, cell.row);
    return blend(upper, upper + waves->stride, cell);
}

float reel_waves_height(const reel_waves *waves, reel_vec2 place) {
    wave_cell cell = cell_at(waves, place);
    float corners[2][2];
    for (int i = 0; i < 2; i++) {
        memcpy(corners[i], waves->heights + waves_index(waves, cell.column, cell.row + i),
               sizeof corners[i]);
        waves_raise_spouts(waves, cell.row + i, cell.column, cell.column + 1, corners[i]);
    }
    return blend(corners[0], corners[1], cell);
}

static reel_color stain_at(const reel_waves *waves, reel_vec2 place) {
    wave_patch near = waves_patch(waves, waves_locate(waves, place), 1);
    if (!waves->stains || near.left > near.right || near.top > near.bottom)
        return (reel_color){0};
    float values[STAIN_PLANES];
    for (size_t plane = 0; plane < STAIN_PLANES; plane++)
        values[plane] = read_plane(waves, waves->stains + plane * waves_plane_size(waves),
                                   cell_at(waves, place));
    float alpha = values[3];
    if (!(alpha > 1e-6f))
        return (reel_color){0};
    return (reel_color){reel_min(values[0] / alpha, 1), reel_min(values[1] / alpha, 1),
                        reel_min(values[2] / alpha, 1), reel_min(alpha, 1)};
}

reel_wave_sample reel_waves_sample(const reel_waves *waves, reel_vec2 place) {
    const float step = waves->def.cell;
    reel_vec3 normal = {reel_waves_height(waves, (reel_vec2){place.x - step, place.y}) -
                            reel_waves_height(waves, (reel_vec2){place.x + step, place.y}),
                        2 * step,
                        reel_waves_height(waves, (reel_vec2){place.x, place.y - step}) -
                            reel_waves_height(waves, (reel_vec2){place.x, place.y + step})};
    wave_cell cell = cell_at(waves, place);
    reel_vec3 velocity = waves_spout_velocity(waves, place);
    velocity.y += read_plane(waves, waves->velocities, cell);
    return (reel_wave_sample){reel_waves_height(waves, place), reel_vec3_normalize(normal),
                              velocity, stain_at(waves, place),
                              read_plane(waves, waves->viscosities, cell)};
}

static bool is_above(const reel_waves *waves, reel_vec3 from, reel_vec3 to, float part) {
    reel_vec3 point = reel_vec3_lerp(from, to, part);
    return point.y > reel_waves_height(waves, (reel_vec2){point.x, point.z});
}

// Narrows the parts of a line, from `span.x` to `span.y`, to those within `reach` of `middle`.
static reel_vec2 clip(reel_vec2 span, float from, float to, float middle, float reach) {
    if (from == to)
        return fabsf(from - middle) <= reach ? span : (reel_vec2){1, 0};
    float low = (middle - reach - from) / (to - from), high = (middle + reach - from) / (to - from);
    return (reel_vec2){reel_max(span.x, reel_min(low, high)),
                       reel_min(span.y, reel_max(low, high))};
}

// It takes half a cell at a time where there may be waves, and the rest of the line at once.
bool reel_waves_raycast(const reel_waves *waves, reel_vec3 from, reel_vec3 to, float *part) {
    const reel_waves_def *def = &waves->def;
    float peak = reel_waves_peak(waves);
    reel_vec3 motion = reel_vec3_sub(to, from);
    if (!reel_vec3_is_finite(motion) || reel_min(from.y, to.y) > peak ||
        reel_max(from.y, to.y) < -peak)
        return false;
    reel_vec2 center = reel_waves_center(waves);
    reel_vec2 span = clip((reel_vec2){0, 1}, from.y, to.y, 0, peak);
    span = clip(span, from.x, to.x, center.x, (float)def->columns * def->cell / 2);
    span = clip(span, from.z, to.z, center.y, (float)def->rows * def->cell / 2);
    float cells = (span.y - span.x) * reel_max(fabsf(motion.x), fabsf(motion.z)) / def->cell;
    int strides = (int)reel_clamp(ceilf(2 * cells), 1, 4 * REEL_MAX_WAVE_VERTICES);
    bool starts_above = is_above(waves, from, to, 0);
    float before = 0, after = 0;
    for (int i = span.x <= span.y ? 0 : strides + 1;; i++) {
        after = i > strides ? 1 : reel_lerp(span.x, span.y, (float)i / (float)strides);
        if (is_above(waves, from, to, after) != starts_above)
            break;
        if (i > strides)
            return false;
        before = after;
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (before + after) / 2;
        if (is_above(waves, from, to, middle) == starts_above)
            before = middle;
        else
            after = middle;
    }
    *part = (before + after) / 2;
    return true;
}

void reel_waves_write_surface(const reel_waves *waves, float *heights, reel_wave_normal *normals,
                              const reel_jobs *jobs) {
    SIMD_PICK(reel_jobs_simd(jobs), waves_shade)(waves, heights, normals);
    (void)jobs; // where there is only one path
}

bool reel_waves_write_stains(const reel_waves *waves, uint8_t *stains) {
    if (!waves->stains)
        return false;
    const size_t plane_size = waves_plane_size(waves);
    for (int row = 0; row < waves->def.rows; row++) {
        const float *values = waves->stains + waves_index(waves, 0, row);
        for (int column = 0; column < waves->def.columns; column++, values++)
            for (size_t plane = 0; plane < STAIN_PLANES; plane++)
                *stains++ = (uint8_t)(reel_min(values[plane * plane_size], 1) * 255 + 0.5f);
    }
    return true;
}
