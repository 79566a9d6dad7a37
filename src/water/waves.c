// Making, stepping and shifting a grid.
#include "water/grid.h"

#include <stdlib.h>

#include <reel/hash.h>

#include "base/internal.h"
#include "base/system.h"
#include "reel_fields.h"

// A step is stable while stride^2 + 2 * blur is below 1/2. Both are in cells.
#define LONGEST_STRIDE 0.5f
#define MOST_BLUR 0.11f
// The most of its stain that a vertex passes on in a step.
#define MOST_PASSED 0.8f
#define MOST_STAIN_STEPS 64
// Water within this of level, in metres and in metres a second, comes to rest.
#define STILLNESS 1e-4f
#define FAINTEST_STAIN 0.002f
// The damping at the very edge of an open grid, in speeds over the width of the beach.
#define BEACH_DAMPING 6.0f

static void *allocate(reel_arena *arena, size_t size) {
    return arena ? reel_arena_alloc(arena, size) : calloc(1, size);
}

static void release(reel_arena *arena, void *block, size_t size) {
    if (arena)
        reel_arena_free(arena, block, size);
    else
        system_free_aligned(block);
}

static size_t bytes_of(const reel_waves *waves, int planes) {
    return waves_plane_size(waves) * (size_t)planes * sizeof(float);
}

float *waves_allocate(const reel_waves *waves, int planes) {
    size_t size = bytes_of(waves, planes);
    if (waves->arena)
        return reel_arena_alloc(waves->arena, size);
    float *block = system_alloc_aligned(WAVE_PADDING * sizeof(float), size);
    return block ? memset(block, 0, size) : NULL;
}

static void fill_row(float *values, int first, int end, float value) {
    for (int column = first; column < end; column++)
        values[column] = value;
}

static void reset_viscosities(reel_waves *waves) {
    for (int row = 0; row < waves->def.rows; row++)
        fill_row(waves->viscosities + waves_index(waves, 0, row), 0, waves->def.columns,
                 waves->def.viscosity);
}

reel_waves *reel_waves_create(reel_arena *arena, const reel_waves_def *def, reel_error *error) {
    reel_waves_def settings = def ? *def : (reel_waves_def){0};
    if (!reel_fields_resolve(&reel_waves_def_fields, &settings, error))
        return NULL;
    reel_waves *waves = allocate(arena, sizeof *waves);
    if (waves) {
        waves->arena = arena;
        waves->def = settings;
        waves->stride = (settings.columns + WAVE_PADDING - 1) / WAVE_PADDING * WAVE_PADDING;
        waves->is_still = true;
        waves->heights = waves_allocate(waves, WAVE_PLANES);
    }
    if (!waves || !waves->heights) {
        reel_waves_destroy(waves);
        reel_arena_fail(arena, error);
        return NULL;
    }
    waves->velocities = waves->heights + waves_plane_size(waves);
    waves->viscosities = waves->velocities + waves_plane_size(waves);
    reset_viscosities(waves);
    return waves;
}

void reel_waves_destroy(reel_waves *waves) {
    if (!waves)
        return;
    release(waves->arena, waves->heights, bytes_of(waves, WAVE_PLANES));
    release(waves->arena, waves->stains, bytes_of(waves, STAIN_PLANES));
    release(waves->arena, waves, sizeof *waves);
}

const reel_waves_def *reel_waves_settings(const reel_waves *waves) {
    return &waves->def;
}

bool reel_waves_configure(reel_waves *waves, const reel_waves_def *def, reel_error *error) {
    reel_waves_def settings = def ? *def : (reel_waves_def){0};
    settings.columns = waves->def.columns;
    settings.rows = waves->def.rows;
    settings.cell = waves->def.cell;
    if (!reel_fields_resolve(&reel_waves_def_fields, &settings, error))
        return false;
    bool is_thickened = settings.viscosity != waves->def.viscosity;
    waves->def = settings;
    if (is_thickened)
        reset_viscosities(waves);
    return true;
}

// Damping heights as well as velocities sends little back.
static void swallow_at_edges(reel_waves *waves, float dt) {
    const int columns = waves->def.columns, rows = waves->def.rows;
    float kept[WAVE_BEACH] = {0};
    float damping = BEACH_DAMPING * waves->def.speed / (WAVE_BEACH * waves->def.cell);
    for (int gap = 1; gap < WAVE_BEACH; gap++) {
        float share = (float)(WAVE_BEACH - gap) / WAVE_BEACH;
        kept[gap] = 1 / (1 + damping * share * share * dt);
    }
    for (int row = 0; row < rows; row++) {
        int row_gap = row < rows - 1 - row ? row : rows - 1 - row;
        for (int column = 0; column < columns; column++) {
            int gap = column < columns - 1 - column ? column : columns - 1 - column;
            gap = gap < row_gap ? gap : row_gap;
            if (gap >= WAVE_BEACH) {
                column = columns - 1 - WAVE_BEACH;
                continue;
            }
            size_t at = waves_index(waves, column, row);
            float height = waves->heights[at] * kept[gap];
            waves->heights[at] = fabsf(height) > NEGLIGIBLE ? height : 0;
            waves->velocities[at] *= kept[gap];
        }
    }
}

static void step_heights(reel_waves *waves, float seconds, reel_simd path) {
    const reel_waves_def *def = &waves->def;
    int count = (int)ceilf(def->speed * seconds / (def->cell * LONGEST_STRIDE));
    count = count > 1 ? count : 1;
    float dt = seconds / (float)count, mobility = dt / (def->cell * def->cell);
    const wave_step step = {dt, def->speed * def->speed * mobility, mobility, MOST_BLUR / mobility,
                            1 / (1 + def->damping * dt)};
    reel_vec2 largest = {0};
    for (int i = 0; i < count; i++) {
        largest = SIMD_PICK(path, waves_advance)(waves, &step);
        if (def->open)
            swallow_at_edges(waves, dt);
    }
    (void)path; // where there is only one
    waves->peak = largest.x;
    if (largest.x < STILLNESS && largest.y < STILLNESS) {
        memset(waves->heights, 0, bytes_of(waves, 2));
        waves->peak = 0;
        waves->is_still = true;
    }
}

// Stains do not spread through the edges, and the current brings none in.
static void step_stains(reel_waves *waves, float seconds, reel_simd path) {
    const reel_waves_def *def = &waves->def;
    float blur = def->spread * seconds / (def->cell * def->cell);
    reel_vec2 drift = {def->flow.x * seconds / def->cell, def->flow.y * seconds / def->cell};
    float passed = 4 * blur + fabsf(drift.x) + fabsf(drift.y);
    float needed = reel_max(ceilf(passed / MOST_PASSED), 1);
    int count = (int)reel_min(needed, MOST_STAIN_STEPS);
    float kept = (float)reel_exp(-def->fade * seconds / (float)count), share = kept / needed;
    const float gains[] = {blur + reel_max(drift.x, 0), blur + reel_max(-drift.x, 0),
                           blur + reel_max(drift.y, 0), blur + reel_max(-drift.y, 0)};
    float edges[REEL_COUNT(gains)];
    for (int side = 0; side < REEL_COUNT(gains); side++)
        edges[side] = gains[side] > 0 ? blur / gains[side] : 0;
    const stain_step step = {kept - passed * share,
                             gains[0] * share,
                             gains[1] * share,
                             gains[2] * share,
                             gains[3] * share,
                             edges[0],
                             edges[1],
                             edges[2],
                             edges[3]};
    float strongest = 0;
    for (int plane = 0; plane < STAIN_PLANES; plane++)
        for (int i = 0; i < count; i++)
            strongest = SIMD_PICK(path, waves_diffuse)(
                waves, waves->stains + waves_plane_size(waves) * (size_t)plane, &step);
    (void)path;
    // The last plane is alpha.
    if (strongest < FAINTEST_STAIN) {
        release(waves->arena, waves->stains, bytes_of(waves, STAIN_PLANES));
        waves->stains = NULL;
    }
}

void reel_waves_step(reel_waves *waves, float seconds, const reel_jobs *jobs) {
    if (!(seconds > 1e-9f))
        return;
    seconds = reel_min(seconds, 1);
    waves_step_spouts(waves, seconds);
    if (!waves->is_still)
        step_heights(waves, seconds, reel_jobs_simd(jobs));
    if (waves->stains)
        step_stains(waves, seconds, reel_jobs_simd(jobs));
}

bool reel_waves_are_still(const reel_waves *waves) {
    return waves->is_still && waves->spout_count == 0;
}

float reel_waves_peak(const reel_waves *waves) {
    float peak = waves->peak;
    for (int i = 0; i < waves->spout_count; i++)
        peak += fabsf(waves->spouts[i].height);
    return peak;
}

static void shift_plane(const reel_waves *waves, float *plane, int across, int down, float fresh) {
    const int columns = waves->def.columns, rows = waves->def.rows;
    int width = abs(across) < columns ? columns - abs(across) : 0;
    int first = across < 0 ? columns - width : 0;
    for (int i = 0; i < rows; i++) {
        int row = down > 0 ? i : rows - 1 - i;
        float *values = plane + waves_index(waves, 0, row);
        bool is_kept = width > 0 && row + down >= 0 && row + down < rows;
        if (is_kept)
            memmove(values + first, plane + waves_index(waves, first + across, row + down),
                    (size_t)width * sizeof *values);
        fill_row(values, 0, first, fresh);
        fill_row(values, is_kept ? first + width : first, columns, fresh);
    }
}

void reel_waves_shift(reel_waves *waves, int columns, int rows) {
    const int64_t farthest = 1 << 29;
    if ((columns == 0 && rows == 0) || llabs((int64_t)waves->column_shift + columns) > farthest ||
        llabs((int64_t)waves->row_shift + rows) > farthest)
        return;
    waves->column_shift += columns;
    waves->row_shift += rows;
    shift_plane(waves, waves->heights, columns, rows, 0);
    shift_plane(waves, waves->velocities, columns, rows, 0);
    shift_plane(waves, waves->viscosities, columns, rows, waves->def.viscosity);
    for (size_t plane = 0; waves->stains && plane < STAIN_PLANES; plane++)
        shift_plane(waves, waves->stains + waves_plane_size(waves) * plane, columns, rows, 0);
}

reel_vec2 reel_waves_center(const reel_waves *waves) {
    return (reel_vec2){(float)waves->column_shift * waves->def.cell,
                       (float)waves->row_shift * waves->def.cell};
}

reel_vec2 waves_locate(const reel_waves *waves, reel_vec2 place) {
    reel_vec2 center = reel_waves_center(waves);
    return (reel_vec2){(place.x - center.x) / waves->def.cell + (float)(waves->def.columns - 1) / 2,
                       (place.y - center.y) / waves->def.cell + (float)(waves->def.rows - 1) / 2};
}

wave_patch waves_patch(const reel_waves *waves, reel_vec2 spot, float reach) {
    float columns = (float)waves->def.columns, rows = (float)waves->def.rows;
    return (wave_patch){(int)reel_clamp(ceilf(spot.x - reach), 0, columns),
                        (int)reel_clamp(floorf(spot.x + reach), -1, columns - 1),
                        (int)reel_clamp(ceilf(spot.y - reach), 0, rows),
                        (int)reel_clamp(floorf(spot.y + reach), -1, rows - 1)};
}

uint64_t reel_waves_hash(const reel_waves *waves, uint64_t hash) {
    hash = reel_hash_number(hash, (uint64_t)waves->column_shift);
    hash = reel_hash_number(hash, (uint64_t)waves->row_shift);
    hash = reel_hash_bytes(hash, waves->heights, bytes_of(waves, WAVE_PLANES));
    if (waves->stains)
        hash = reel_hash_bytes(hash, waves->stains, bytes_of(waves, STAIN_PLANES));
    for (int i = 0; i < waves->spout_count; i++) {
        const reel_spout_state *spout = &waves->spouts[i];
        hash = reel_hash_bytes(reel_hash_number(hash, spout->id), &spout->def, sizeof spout->def);
        hash = reel_hash_bytes(hash, &spout->progress, sizeof spout->progress);
    }
    return hash;
}
