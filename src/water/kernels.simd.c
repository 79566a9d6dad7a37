// The loops over every vertex. Each keeps copies of three rows, with a neighbour beyond each end,
// so it works in place and reads the grid once.
#include "water/grid.h"

typedef struct row_window {
    _Alignas(64) float room[3][WAVE_LONGEST_ROW];
} row_window;

static float *window_row(row_window *window, int row) {
    return window->room[row % 3] + WAVE_PADDING;
}

// Lanes past the last column read what is here, though nothing comes of them.
static void window_clear(row_window *window, int stride) {
    for (int row = 0; row < 3; row++)
        memset(window_row(window, row) + stride - WAVE_PADDING, 0,
               sizeof(float) * 2 * WAVE_PADDING);
}

static wide_int lanes_before(int count) {
    static const int32_t numbers[WAVE_PADDING] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
    wide_int lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes < count;
}

static wide_float keep(wide_int mask, wide_float value) {
    return (wide_float)(mask & (wide_int)value);
}

static float largest_lane(wide_float values) {
    float largest = 0;
    for (int lane = 0; lane < SIMD_LANES; lane++)
        largest = reel_max(largest, values[lane]);
    return largest;
}

static void find_pressures(const reel_waves *waves, const wave_step *step, int row, float *out) {
    const size_t first = waves_index(waves, 0, row);
    const float *heights = waves->heights + first, *velocities = waves->velocities + first;
    const float *viscosities = waves->viscosities + first;
    const float stiffness = step->stiffness, mobility = step->mobility;
    const wide_float most = wide_splat(step->most_viscosity);
    const int columns = waves->def.columns;
    for (int i = 0; i < columns; i += SIMD_LANES) {
        wide_float friction = wide_min(wide_load(viscosities + i), most) * mobility;
        wide_store(out + i,
                   wide_load(heights + i) * stiffness + wide_load(velocities + i) * friction);
    }
    out[-1] = out[0];
    out[columns] = out[columns - 1];
}

// What one vertex gains its neighbours lose, so the volume holds whatever the viscosities are.
reel_vec2 SIMD_NAME(waves_advance)(reel_waves *waves, const wave_step *step) {
    const int columns = waves->def.columns, rows = waves->def.rows;
    const float kept = step->kept, dt = step->dt;
    wide_float highest = {0}, fastest = {0};
    row_window window;
    window_clear(&window, waves->stride);
    find_pressures(waves, step, 0, window_row(&window, 0));
    for (int row = 0; row < rows; row++) {
        const float *here = window_row(&window, row);
        const float *above = row > 0 ? window_row(&window, row - 1) : here, *below = here;
        if (row + 1 < rows) {
            find_pressures(waves, step, row + 1, window_row(&window, row + 1));
            below = window_row(&window, row + 1);
        }
        float *heights = waves->heights + waves_index(waves, 0, row);
        float *velocities = waves->velocities + waves_index(waves, 0, row);
        for (int i = 0; i < columns; i += SIMD_LANES) {
            wide_float around = (wide_load(here + i - 1) + wide_load(here + i + 1)) +
                                (wide_load(above + i) + wide_load(below + i));
            wide_float velocity =
                (wide_load(velocities + i) + (around - wide_load(here + i) * 4)) * kept;
            if (i + SIMD_LANES > columns)
                velocity = keep(lanes_before(columns - i), velocity);
            wide_float speed = wide_abs(velocity);
            velocity = keep(speed > NEGLIGIBLE, velocity);
            wide_float height = wide_load(heights + i) + velocity * dt;
            wide_store(velocities + i, velocity);
            wide_store(heights + i, height);
            highest = wide_max(highest, wide_abs(height));
            fastest = wide_max(fastest, speed);
        }
    }
    return (reel_vec2){largest_lane(highest), largest_lane(fastest)};
}

static void copy_stains(const float *from, int columns, const stain_step *step, float *to) {
    memcpy(to, from, (size_t)columns * sizeof *to);
    to[-1] = to[0] * step->left_edge;
    to[columns] = to[columns - 1] * step->right_edge;
}

float SIMD_NAME(waves_diffuse)(const reel_waves *waves, float *plane, const stain_step *step) {
    const int columns = waves->def.columns, rows = waves->def.rows;
    const float own = step->own, left = step->left, right = step->right;
    wide_float largest = {0};
    row_window window;
    window_clear(&window, waves->stride);
    copy_stains(plane, columns, step, window_row(&window, 0));
    for (int row = 0; row < rows; row++) {
        const float *here = window_row(&window, row);
        const float *above = row > 0 ? window_row(&window, row - 1) : here, *below = here;
        if (row + 1 < rows) {
            copy_stains(plane + waves_index(waves, 0, row + 1), columns, step,
                        window_row(&window, row + 1));
            below = window_row(&window, row + 1);
        }
        const float from_above = step->above * (row > 0 ? 1 : step->top_edge);
        const float from_below = step->below * (row + 1 < rows ? 1 : step->bottom_edge);
        float *values = plane + waves_index(waves, 0, row);
        for (int i = 0; i < columns; i += SIMD_LANES) {
            wide_float value =
                wide_load(here + i) * own +
                (wide_load(here + i - 1) * left + wide_load(here + i + 1) * right) +
                (wide_load(above + i) * from_above + wide_load(below + i) * from_below);
            value = keep(lanes_before(columns - i) & (value > NEGLIGIBLE), value);
            wide_store(values + i, value);
            largest = wide_max(largest, value);
        }
    }
    return largest_lane(largest);
}

static void find_heights(const reel_waves *waves, int row, float *out) {
    const int columns = waves->def.columns;
    memcpy(out, waves->heights + waves_index(waves, 0, row), (size_t)columns * sizeof *out);
    waves_raise_spouts(waves, row, 0, columns - 1, out);
    out[-1] = out[0];
    out[columns] = out[columns - 1];
}

void SIMD_NAME(waves_shade)(const reel_waves *waves, float *heights, reel_wave_normal *normals) {
    const int columns = waves->def.columns, rows = waves->def.rows;
    const float rise = 2 * waves->def.cell;
    row_window window;
    window_clear(&window, waves->stride);
    find_heights(waves, 0, window_row(&window, 0));
    for (int row = 0; row < rows; row++, heights += columns, normals += columns) {
        const float *here = window_row(&window, row);
        const float *above = row > 0 ? window_row(&window, row - 1) : here, *below = here;
        if (row + 1 < rows) {
            find_heights(waves, row + 1, window_row(&window, row + 1));
            below = window_row(&window, row + 1);
        }
        memcpy(heights, here, (size_t)columns * sizeof *heights);
        for (int i = 0; i < columns; i += SIMD_LANES) {
            wide_float x = wide_load(here + i - 1) - wide_load(here + i + 1);
            wide_float z = wide_load(above + i) - wide_load(below + i);
            wide_float scale = NORMAL_SCALE / wide_sqrt(x * x + z * z + rise * rise);
            wide_int packed = (__builtin_convertvector(x * scale, wide_int) & 0xffff) |
                              __builtin_convertvector(z * scale, wide_int) * 0x10000;
            if (i + SIMD_LANES <= columns)
                memcpy(normals + i, &packed, sizeof packed);
            else
                memcpy(normals + i, &packed, (size_t)(columns - i) * sizeof *normals);
        }
    }
}
