// What is done to a round patch of a grid: dents, furrows, stains and viscosity.
#include "water/grid.h"

// In cells.
#define NARROWEST_DENT 1.5f
#define NARROWEST_STAIN 1.2f
// Where a dent's hollow and its rim end, in radii.
#define HOLLOW_REACH 1.5f
#define RIM_REACH 2.4f
#define DEEPEST_DENT 1000.0f
#define WIDEST_MARK 1e6f
// What a furrow's dents add up to along one radius, in depths.
#define FURROW_GAIN 1.2f
#define MOST_DENTS_IN_A_FURROW 256

// 1 in the middle, and smoothly down to 0 at `reach`.
static float bump(reel_vec2 spot, int column, int row, float reach) {
    float x = (float)column - spot.x, z = (float)row - spot.y;
    float left = reel_max(1 - (x * x + z * z) / (reach * reach), 0);
    return left * left;
}

static bool is_usable(reel_vec2 place, float radius, float amount) {
    return reel_vec3_is_finite(reel_v3(place.x, place.y, amount)) && radius > 0 &&
           radius <= WIDEST_MARK;
}

void reel_waves_dent(reel_waves *waves, reel_vec2 place, float radius, float depth) {
    if (!is_usable(place, radius, depth) || depth == 0)
        return;
    float given = radius / waves->def.cell, cells = reel_max(given, NARROWEST_DENT);
    reel_vec2 spot = waves_locate(waves, place);
    wave_patch patch = waves_patch(waves, spot, cells * RIM_REACH);
    double hollow = 0, rim = 0;
    for (int row = patch.top; row <= patch.bottom; row++) {
        for (int column = patch.left; column <= patch.right; column++) {
            hollow += bump(spot, column, row, cells * HOLLOW_REACH);
            rim += bump(spot, column, row, cells * RIM_REACH);
        }
    }
    if (!(hollow > 0))
        return;
    // Summing over the vertices makes the two volumes equal even at an edge.
    float balance = (float)(hollow / rim);
    depth = reel_clamp(depth, -DEEPEST_DENT, DEEPEST_DENT) * (given / cells);
    depth /= 1 - HOLLOW_REACH * HOLLOW_REACH / (RIM_REACH * RIM_REACH);
    for (int row = patch.top; row <= patch.bottom; row++) {
        for (int column = patch.left; column <= patch.right; column++) {
            float *height = &waves->heights[waves_index(waves, column, row)];
            *height += depth * (balance * bump(spot, column, row, cells * RIM_REACH) -
                                bump(spot, column, row, cells * HOLLOW_REACH));
            waves->peak = reel_max(waves->peak, fabsf(*height));
        }
    }
    waves->is_still = false;
}

void reel_waves_plough(reel_waves *waves, reel_vec2 from, reel_vec2 to, float radius, float depth) {
    float length = reel_vec3_length(reel_v3(to.x - from.x, 0, to.y - from.y));
    if (!is_usable(to, radius, length) || length == 0)
        return;
    float radii = length / reel_max(radius, NARROWEST_DENT * waves->def.cell);
    int count = (int)reel_clamp(ceilf(2 * radii), 1, MOST_DENTS_IN_A_FURROW);
    for (int i = 0; i < count; i++) {
        float part = ((float)i + 0.5f) / (float)count;
        reel_vec2 place = {reel_lerp(from.x, to.x, part), reel_lerp(from.y, to.y, part)};
        reel_waves_dent(waves, place, radius,
                        depth * FURROW_GAIN * reel_min(radii / (float)count, 0.5f));
    }
}

void reel_waves_set_viscosity(reel_waves *waves, reel_vec2 place, float radius, float viscosity) {
    if (!is_usable(place, radius, viscosity))
        return;
    float reach = reel_max(radius / waves->def.cell, 0.75f);
    reel_vec2 spot = waves_locate(waves, place);
    wave_patch patch = waves_patch(waves, spot, reach);
    for (int row = patch.top; row <= patch.bottom; row++)
        for (int column = patch.left; column <= patch.right; column++)
            if (bump(spot, column, row, reach) > 0)
                waves->viscosities[waves_index(waves, column, row)] = reel_max(viscosity, 0);
}

bool reel_waves_stain(reel_waves *waves, reel_vec2 place, float radius, reel_color color) {
    if (!is_usable(place, radius, color.r + color.g + color.b + color.a) || color.a <= 0)
        return true;
    float reach = reel_max(radius / waves->def.cell, NARROWEST_STAIN);
    reel_vec2 spot = waves_locate(waves, place);
    wave_patch patch = waves_patch(waves, spot, reach);
    if (patch.left > patch.right || patch.top > patch.bottom)
        return true;
    if (!waves->stains)
        waves->stains = waves_allocate(waves, STAIN_PLANES);
    if (!waves->stains)
        return false;
    const float paint[STAIN_PLANES] = {reel_clamp(color.r, 0, 1), reel_clamp(color.g, 0, 1),
                                       reel_clamp(color.b, 0, 1), 1};
    for (int row = patch.top; row <= patch.bottom; row++) {
        for (int column = patch.left; column <= patch.right; column++) {
            float cover = reel_min(2 * bump(spot, column, row, reach), 1) * reel_min(color.a, 1);
            float *value = &waves->stains[waves_index(waves, column, row)];
            for (size_t plane = 0; plane < STAIN_PLANES; plane++) {
                float *channel = value + plane * waves_plane_size(waves);
                *channel = reel_lerp(*channel, paint[plane], cover);
            }
        }
    }
    return true;
}
