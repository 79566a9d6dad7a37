// Geysers and vortexes. A wave equation would flatten such shapes at once, or be wrecked by what it
// took to hold them, so they stand on the waves and pass them only a little of their motion.
#include "water/grid.h"

#include "reel_fields.h"

// In cells.
#define NARROWEST_SPOUT 2.0f
// Where a geyser's foot ends, in radii. A vortex ends at one.
#define GEYSER_REACH 2.0f
// The part of its rise and fall that the waves feel, and the part of its height that it churns by.
#define SPILL 0.1f
#define CHURN 0.025f
// A vortex turns fastest this far out, in radii.
#define VORTEX_CORE 0.3f
// The outward speed of a geyser and the inward speed of a vortex, over their own.
#define RADIAL_SHARE 0.3f

bool reel_waves_add_spout(reel_waves *waves, uint64_t id, const reel_spout_def *def,
                          reel_error *error) {
    reel_spout_def settings = def ? *def : (reel_spout_def){0};
    if (!reel_fields_resolve(&reel_spout_def_fields, &settings, error))
        return false;
    settings.radius = reel_max(settings.radius, NARROWEST_SPOUT * waves->def.cell);
    if (waves->spout_count == REEL_MAX_SPOUTS)
        memmove(waves->spouts, waves->spouts + 1,
                (size_t)--waves->spout_count * sizeof *waves->spouts);
    waves->spouts[waves->spout_count++] = (reel_spout_state){id, settings};
    return true;
}

reel_spout_state *reel_waves_spouts(reel_waves *waves, int *count) {
    *count = waves->spout_count;
    return waves->spouts;
}

static float strength_of(const reel_spout_state *spout) {
    return spout->progress * spout->progress * (3 - 2 * spout->progress);
}

// How far the spout has moved the waves at its middle, all told.
static float stirring_of(const reel_waves *waves, const reel_spout_state *spout) {
    float height = reel_clamp(spout->def.height, -spout->def.radius / 2, 3 * spout->def.radius);
    float pitch = 2 * waves->def.speed / spout->def.radius;
    return height * strength_of(spout) * (SPILL + CHURN * (float)reel_sin(spout->age * pitch));
}

void waves_step_spouts(reel_waves *waves, float seconds) {
    int kept = 0;
    for (int i = 0; i < waves->spout_count; i++) {
        reel_spout_state spout = waves->spouts[i];
        float stirred = stirring_of(waves, &spout);
        spout.is_stopped |= spout.def.duration > 0 && spout.age >= spout.def.duration;
        spout.age += seconds;
        spout.progress += spout.is_stopped ? -seconds / spout.def.fall : seconds / spout.def.rise;
        spout.progress = reel_clamp(spout.progress, 0, 1);
        spout.height = spout.def.height * strength_of(&spout);
        reel_waves_dent(waves, spout.def.place, spout.def.radius,
                        stirred - stirring_of(waves, &spout));
        if (spout.progress > 0 || !spout.is_stopped)
            waves->spouts[kept++] = spout;
    }
    waves->spout_count = kept;
}

// The part of its height that it has at a distance, whose square is given in radii.
static float profile(const reel_spout_state *spout, float square) {
    if (spout->def.height < 0) {
        float left = reel_max(1 - square, 0);
        return left * left / (1 + 4 * square);
    }
    float left = reel_max(1 - square / (GEYSER_REACH * GEYSER_REACH), 0);
    return left * left / (1 + 2 * square * square);
}

static int gap_to_edge(int index, int count) {
    return index < count - 1 - index ? index : count - 1 - index;
}

void waves_raise_spouts(const reel_waves *waves, int row, int first, int last, float *heights) {
    for (int i = 0; i < waves->spout_count; i++) {
        const reel_spout_state *spout = &waves->spouts[i];
        float radius = spout->def.radius / waves->def.cell;
        reel_vec2 spot = waves_locate(waves, spout->def.place);
        wave_patch patch = waves_patch(waves, spot, radius * GEYSER_REACH);
        if (row < patch.top || row > patch.bottom)
            continue;
        int end = patch.right < last ? patch.right : last;
        for (int column = patch.left > first ? patch.left : first; column <= end; column++) {
            float x = ((float)column - spot.x) / radius, z = ((float)row - spot.y) / radius;
            float gap = reel_min((float)gap_to_edge(column, waves->def.columns),
                                 (float)gap_to_edge(row, waves->def.rows));
            float rim = waves->def.open ? reel_min(gap / WAVE_BEACH, 1) : 1;
            heights[column - first] += spout->height * profile(spout, x * x + z * z) * rim;
        }
    }
}

reel_vec3 waves_spout_velocity(const reel_waves *waves, reel_vec2 place) {
    reel_vec3 sum = {0};
    for (int i = 0; i < waves->spout_count; i++) {
        const reel_spout_state *spout = &waves->spouts[i];
        float x = (place.x - spout->def.place.x) / spout->def.radius;
        float z = (place.y - spout->def.place.y) / spout->def.radius;
        float square = x * x + z * z, speed = spout->def.speed * strength_of(spout);
        if (!(square < GEYSER_REACH * GEYSER_REACH))
            continue;
        if (spout->def.height > 0) {
            reel_vec3 way = {x * RADIAL_SHARE, 1, z * RADIAL_SHARE};
            sum = reel_vec3_add_scaled(sum, way, speed * profile(spout, square));
        } else if (square < 1) {
            float inward = speed < 0 ? -RADIAL_SHARE : RADIAL_SHARE;
            reel_vec3 way = {z - x * inward, 0, -x - z * inward};
            float swirl = 2 * VORTEX_CORE / (VORTEX_CORE * VORTEX_CORE + square);
            sum = reel_vec3_add_scaled(sum, way, speed * swirl * (1 - square * square));
        }
    }
    return sum;
}
