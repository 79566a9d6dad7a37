// Rain. Air takes up water over the sea, drops it where the land makes it rise, and is dry where it
// sinks again.
#include "island.h"

// What falls on level ground, and how much more for each unit of rise along the wind.
#define DRIZZLE 0.45f
#define UPLIFT 1.8f
// Over this share of the island's width, the air loses as much as falls on it, or the sea fills it.
#define DRYING_WIDTH 0.8f
#define SOAKING_WIDTH 0.15f

// A walk over the grid line by line, down the wind.
typedef struct wind_sweep {
    int lines, length;
    // The first cell, and the steps to the next line and along one.
    int first, line_step, cell_step;
    // How many cells the wind slips sideways in each line, and how far it goes.
    float slip, distance;
} wind_sweep;

static wind_sweep plan_sweep(const island_maker *maker) {
    reel_vec2 wind = maker->def->wind;
    bool is_along_x = fabsf(wind.x) >= fabsf(wind.y);
    float ahead = is_along_x ? wind.x : wind.y, side = is_along_x ? wind.y : wind.x;
    wind_sweep sweep = {
        is_along_x ? maker->columns : maker->rows, is_along_x ? maker->rows : maker->columns,
        .line_step = is_along_x ? 1 : maker->columns, .cell_step = is_along_x ? maker->columns : 1,
        .slip = ahead == 0 ? 0 : side / fabsf(ahead)};
    if (ahead < 0) {
        sweep.first = (sweep.lines - 1) * sweep.line_step;
        sweep.line_step = -sweep.line_step;
    }
    sweep.distance = maker->spacing * sqrtf(1 + sweep.slip * sweep.slip);
    return sweep;
}

// A value where the wind was one line before.
static float upwind(const wind_sweep *sweep, const float *values, int cell, int along) {
    int beside = clamp_int(along + (sweep->slip > 0 ? -1 : 1), 0, sweep->length - 1) - along;
    const float *before = values + cell - sweep->line_step;
    return reel_lerp(before[0], before[beside * sweep->cell_step], fabsf(sweep->slip));
}

static void blow(island_maker *maker, const float *relief, float *humidity) {
    wind_sweep sweep = plan_sweep(maker);
    for (int line = 0; line < sweep.lines; line++) {
        for (int along = 0; along < sweep.length; along++) {
            int cell = sweep.first + line * sweep.line_step + along * sweep.cell_step;
            float water = line > 0 ? upwind(&sweep, humidity, cell, along) : 1;
            float rise = line > 0
                             ? (relief[cell] - upwind(&sweep, relief, cell, along)) / sweep.distance
                             : 0;
            float rain = water * (rise > 0 ? DRIZZLE + UPLIFT * rise : DRIZZLE / (1 - 3 * rise));
            float share = sweep.distance / maker->width;
            maker->cells[cell].rain = rain;
            humidity[cell] = maker->inland[cell] > 0
                                 ? reel_max(water - rain * share / DRYING_WIDTH, 0)
                                 : reel_lerp(water, 1, share / SOAKING_WIDTH);
        }
    }
}

void island_rain(island_maker *maker) {
    float *values = maker->scratch[0], sum = 0, land = 0;
    for (int i = 0; i < maker->count; i++)
        values[i] = reel_max(maker->heights[i], 0);
    island_blur(maker, values, maker->width * 0.015f);
    blow(maker, values, maker->scratch[1]);
    for (int i = 0; i < maker->count; i++)
        values[i] = maker->cells[i].rain;
    island_blur(maker, values, maker->width * 0.02f);
    for (int i = 0; i < maker->count; i++) {
        sum += maker->inland[i] > 0 ? values[i] : 0;
        land += maker->inland[i] > 0;
    }
    for (int i = 0; i < maker->count; i++)
        maker->cells[i].rain = values[i] * maker->def->rain * land / reel_max(sum, 1e-9f);
}
