// An island's coast, plains, mountain ranges and sea floor.
#include "island.h"

enum {
    RANGE_POINTS = 9,
    SITES_TRIED = 12
};

// The height of the top of a beach, in metres.
#define BEACH_TOP 1.3f

static int count_above(const float *values, int count, float level) {
    int above = 0;
    for (int i = 0; i < count; i++)
        above += values[i] > level;
    return above;
}

// Gives the land that is joined to a cell the label `mark` in place of 1, and returns its size.
static int flood(island_maker *maker, float *labels, int first, float mark) {
    int end = 0;
    maker->order[end++] = first;
    labels[first] = mark;
    for (int next = 0; next < end; next++) {
        for (int way = 0; way < 4; way++) {
            int other = island_neighbour(maker, maker->order[next], way);
            if (labels[other] != 1)
                continue;
            labels[other] = mark;
            maker->order[end++] = other;
        }
    }
    return end;
}

// Leaves 1 on the largest piece of land and on the lakes in it, and 0 elsewhere.
static void keep_mainland(island_maker *maker, float *labels) {
    float mark = 1, largest = 0;
    for (int i = 0, most = 0; i < maker->count; i++) {
        int size = labels[i] == 1 ? flood(maker, labels, i, ++mark) : 0;
        largest = size > most ? mark : largest;
        most = size > most ? size : most;
    }
    for (int i = 0; i < maker->count; i++) {
        int x = i % maker->columns, z = i / maker->columns;
        bool is_rim = x == 0 || z == 0 || x == maker->columns - 1 || z == maker->rows - 1;
        labels[i] = !is_rim && labels[i] != largest;
    }
    flood(maker, labels, maker->columns + 1, 2);
    for (int i = 0; i < maker->count; i++) {
        int x = i % maker->columns, z = i / maker->columns;
        labels[i] =
            x > 0 && z > 0 && x < maker->columns - 1 && z < maker->rows - 1 && labels[i] != 2;
    }
}

// Each cell's distance from the coast, by two sweeps that take it from their neighbours.
static void measure_inland(island_maker *maker, const float *is_land) {
    static const int behind[4] = {1, 3, 6, 7};
    float *away = maker->inland;
    for (int i = 0; i < maker->count; i++)
        away[i] = maker->width;
    for (int turn = 1; turn >= -1; turn -= 2) {
        for (int step = 0; step < maker->count; step++) {
            int cell = turn > 0 ? step : maker->count - 1 - step;
            for (int i = 0; i < 4; i++) {
                int x = cell % maker->columns + turn * island_ways[behind[i]][0];
                int z = cell / maker->columns + turn * island_ways[behind[i]][1];
                if (x < 0 || z < 0 || x >= maker->columns || z >= maker->rows)
                    continue;
                int other = z * maker->columns + x;
                float length = island_step(maker, behind[i]);
                away[cell] =
                    reel_min(away[cell],
                             is_land[other] != is_land[cell] ? length / 2 : away[other] + length);
            }
        }
    }
    for (int i = 0; i < maker->count; i++)
        away[i] = is_land[i] > 0 ? away[i] : -away[i];
}

void island_draw_coast(island_maker *maker) {
    float *field = maker->scratch[0], low = -20, high = 20;
    island_noise(maker, 1, 0.25f, 0.56f, field);
    for (int i = 0; i < maker->count; i++) {
        int column = i % maker->columns, row = i / maker->columns;
        float x = 2 * (float)column / (float)(maker->columns - 1) - 1;
        float z = 2 * (float)row / (float)(maker->rows - 1) - 1;
        float out = x * x + z * z, edge = reel_max(reel_max(fabsf(x), fabsf(z)) - 0.72f, 0) / 0.2f;
        field[i] =
            edge < 1 ? maker->def->bays * 0.95f * field[i] - out - 2 * edge * edge * edge : -100;
    }
    for (int step = 0; step < 20; step++) {
        float level = (low + high) / 2;
        bool is_too_much =
            (float)count_above(field, maker->count, level) > maker->def->land * (float)maker->count;
        *(is_too_much ? &low : &high) = level;
    }
    for (int i = 0; i < maker->count; i++)
        field[i] = field[i] > low;
    keep_mainland(maker, field);
    measure_inland(maker, field);
}

// A place well inland: the best of a few.
static int choose_site(island_maker *maker) {
    int best = 0;
    for (int tried = 0; tried < SITES_TRIED || maker->inland[best] < 0; tried++) {
        int cell = (int)reel_rng_int(&maker->rng, 0, maker->count - 1);
        best = maker->inland[cell] > maker->inland[best] ? cell : best;
    }
    return best;
}

// X and Z are in metres from the first cell, and Y is the height of the crest as a share.
static void lay_range(island_maker *maker, float tallness, reel_vec3 points[RANGE_POINTS]) {
    const int middle = RANGE_POINTS / 2;
    int site = choose_site(maker), column = site % maker->columns, row = site / maker->columns;
    float first_heading = reel_rng_range(&maker->rng, 0, (float)REEL_PI);
    points[middle] = reel_v3((float)column * maker->spacing, tallness, (float)row * maker->spacing);
    for (int side = -1; side <= 1; side += 2) {
        float heading = first_heading, stride = (float)side * maker->width * 0.05f;
        for (int i = 1; i <= middle; i++) {
            heading += reel_rng_range(&maker->rng, -0.45f, 0.45f);
            reel_vec3 last = points[middle + side * (i - 1)];
            float crest =
                tallness * (1 - 0.13f * (float)i) * reel_rng_range(&maker->rng, 0.65f, 1.05f);
            points[middle + side * i] = reel_v3(last.x + stride * (float)reel_cos(heading), crest,
                                                last.z + stride * (float)reel_sin(heading));
        }
    }
}

static float range_height(const reel_vec3 points[RANGE_POINTS], float x, float z, float reach) {
    float highest = 0;
    for (const reel_vec3 *from = points; from < points + RANGE_POINTS - 1; from++) {
        reel_vec3 along = reel_vec3_sub(from[1], *from);
        float share = ((x - from->x) * along.x + (z - from->z) * along.z) /
                      (along.x * along.x + along.z * along.z);
        reel_vec3 crest = reel_vec3_add_scaled(*from, along, reel_clamp(share, 0, 1));
        float gap = sqrtf((x - crest.x) * (x - crest.x) + (z - crest.z) * (z - crest.z));
        float rise = reel_max(1 - gap / (reach * (0.5f + 0.5f * crest.y)), 0);
        highest = reel_max(highest, crest.y * rise * (0.25f + 0.75f * rise));
    }
    return highest;
}

// Leaves the mountains in `heights`, as shares of the peak.
static void raise_ranges(island_maker *maker) {
    float *spurs = maker->scratch[0], reach = maker->width * 0.15f;
    island_noise(maker, 2, 0.06f, 0.55f, spurs);
    for (int range = 0; range < maker->def->ranges; range++) {
        reel_vec3 points[RANGE_POINTS];
        lay_range(maker, range == 0 ? 1 : reel_rng_range(&maker->rng, 0.45f, 0.8f), points);
        for (int i = 0; i < maker->count; i++) {
            int column = i % maker->columns, row = i / maker->columns;
            if (maker->inland[i] > 0)
                maker->heights[i] =
                    reel_max(maker->heights[i], range_height(points, (float)column * maker->spacing,
                                                             (float)row * maker->spacing,
                                                             reach * (1 + 0.2f * spurs[i])));
        }
    }
    // Crags stand where the noise passes through zero.
    island_noise(maker, 5, 0.06f, 0.5f, spurs);
    for (int i = 0; i < maker->count; i++)
        maker->heights[i] *= 0.62f + 0.38f / (1 + 2.5f * fabsf(spurs[i]));
}

// A sandy shelf out to a reef, and then a drop.
static float sea_floor(const island_maker *maker, float out, float noise) {
    float shelf = maker->width * 0.045f * reel_clamp(1 + 0.6f * noise, 0.3f, 2);
    float shallows = reel_min(2.2f, maker->def->sea_depth / 2);
    return -shallows * out / (out + shelf / 2) -
           (maker->def->sea_depth - shallows) * smooth_step((out - shelf) / (maker->width * 0.07f));
}

void island_raise_land(island_maker *maker) {
    raise_ranges(maker);
    float *swell = maker->scratch[0], *smooth = maker->scratch[1], beach = maker->def->beach;
    // The coast is a staircase of cells until its distances are blurred.
    for (int i = 0; i < maker->count; i++)
        swell[i] = maker->inland[i];
    island_blur(maker, swell, maker->spacing);
    for (int i = 0; i < maker->count; i++)
        smooth[i] = maker->inland[i] > 0 ? reel_max(swell[i], 0.05f) : reel_min(swell[i], -0.05f);
    island_noise(maker, 3, 0.07f, 0.5f, swell);
    for (int i = 0; i < maker->count; i++) {
        if (smooth[i] < 0) {
            maker->heights[i] = sea_floor(maker, -smooth[i], swell[i]);
            continue;
        }
        float ashore = smooth_step((smooth[i] - beach / 2) / (maker->width * 0.07f));
        float plain = 0.022f * smooth[i] + maker->width * 0.0028f * (1.2f + swell[i]) * ashore;
        maker->heights[i] = BEACH_TOP * smooth[i] / (smooth[i] + beach / 2 + 0.1f) +
                            reel_max(plain, 0) + maker->peak * maker->heights[i] * ashore;
    }
}
