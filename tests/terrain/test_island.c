// Islands, judged from their heights alone: playable, wetter to windward, with rivers to the sea.
#include "ground.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 257,
    CELLS = SIDE * SIDE
};

typedef struct island {
    reel_terrain land;
    float *heights;
} island;

// The least or the most that each measure has been.
typedef struct extremes {
    double land, buildable, reached, wetness, rivers, forest, scrub;
} extremes;

static reel_climate climate_of(const island *made, int cell) {
    int column = cell % SIDE, row = cell / SIDE;
    return reel_terrain_climate(&made->land, 2.0f * (float)column - 256, 2.0f * (float)row - 256);
}

static reel_vec2 rise_at(const island *made, int cell) {
    const float *at = made->heights + cell;
    return (reel_vec2){(at[1] - at[-1]) / 4, (at[SIDE] - at[-SIDE]) / 4};
}

static bool is_level(const island *made, int cell) {
    reel_vec2 rise = rise_at(made, cell);
    return made->heights[cell] > 0.5f && hypotf(rise.x, rise.y) < 0.2f;
}

// From the start, by slopes of under 30 degrees, one reaches most level land and a beach.
static void check_playable(const island *made, extremes *least) {
    static int queue[CELLS];
    static bool is_reached[CELLS];
    reel_island_facts facts;
    assert_true(reel_terrain_island(&made->land, &facts));
    int end = 0, land = 0, level = 0, reached = 0, beach = 0;
    memset(is_reached, 0, sizeof is_reached);
    queue[end++] = (int)(facts.start.z / 2 + 128) * SIDE + (int)(facts.start.x / 2 + 128);
    assert_true(is_level(made, queue[0]));
    is_reached[queue[0]] = true;
    for (int next = 0; next < end; next++) {
        const int cell = queue[next], others[] = {cell - 1, cell + 1, cell - SIDE, cell + SIDE};
        reached += is_level(made, cell);
        beach += climate_of(made, cell).biome == REEL_BIOME_BEACH;
        for (int i = 0; i < 4; i++) {
            float height = made->heights[others[i]];
            if (!is_reached[others[i]] && height > 0 &&
                fabsf(height - made->heights[cell]) < 1.15f) {
                is_reached[others[i]] = true;
                queue[end++] = others[i];
            }
        }
    }
    for (int cell = 0; cell < CELLS; cell++) {
        int x = cell % SIDE, z = cell / SIDE;
        if (x < 4 || z < 4 || x >= SIDE - 4 || z >= SIDE - 4)
            assert_true(made->heights[cell] < -1);
        else if (made->heights[cell] > 0)
            level += is_level(made, cell);
        land += made->heights[cell] > 0;
    }
    assert_near(facts.land, 4.0 * land, 0.02 * facts.land);
    assert_true(beach > 500);
    least->land = fmin(least->land, (double)land / CELLS);
    least->buildable = fmin(least->buildable, (double)level / land);
    least->reached = fmin(least->reached, (double)reached / level);
}

static void check_rain(const island *made, reel_vec2 wind, extremes *least) {
    double rain[2] = {0}, counts[2] = {0}, biomes[8] = {0}, biome_rain[8] = {0}, land = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (made->heights[cell] <= 0)
            continue;
        reel_vec2 rise = rise_at(made, cell);
        reel_climate climate = climate_of(made, cell);
        float uphill = rise.x * wind.x + rise.y * wind.y;
        rain[uphill > 0] += fabsf(uphill) > 0.2f ? climate.rain : 0;
        counts[uphill > 0] += fabsf(uphill) > 0.2f;
        biomes[climate.biome]++;
        biome_rain[climate.biome] += climate.rain;
        land++;
        if (climate.biome == REEL_BIOME_FOREST)
            assert_true(hypotf(rise.x, rise.y) < 1 && made->heights[cell] < 60);
    }
    assert_true(biome_rain[REEL_BIOME_FOREST] / biomes[REEL_BIOME_FOREST] >
                2 * biome_rain[REEL_BIOME_SCRUB] / biomes[REEL_BIOME_SCRUB]);
    least->wetness = fmin(least->wetness, rain[1] / counts[1] / (rain[0] / counts[0]));
    least->forest = fmin(least->forest, biomes[REEL_BIOME_FOREST] / land);
    least->scrub = fmin(least->scrub, biomes[REEL_BIOME_SCRUB] / land);
}

static bool is_at_sea(const island *made, int cell) {
    return climate_of(made, cell).biome <= REEL_BIOME_SHALLOWS;
}

// Every part of a river runs only downhill, and only through river, into the sea.
static void check_rivers(const island *made, extremes *least) {
    int longest = 0;
    for (int source = 0; source < CELLS; source++) {
        int length = 0, cell = source;
        for (; climate_of(made, cell).biome == REEL_BIOME_RIVER; length++) {
            reel_vec3 step = climate_of(made, cell).downstream;
            int below = cell + (int)step.z / 2 * SIDE + (int)step.x / 2;
            assert_true(made->heights[below] < made->heights[cell] ||
                        (is_at_sea(made, below) && made->heights[cell] <= 0));
            cell = below;
        }
        assert_true(length == 0 || (is_at_sea(made, cell) && made->heights[cell] < 0));
        longest = length > longest ? length : longest;
    }
    least->rivers = fmin(least->rivers, 2.0 * longest);
}

static void every_seed_is_a_good_island(void **state) {
    (void)state;
    extremes least = {1, 1, 1, 100, 1000, 1, 1};
    for (int seed = 0; seed < test_seeds(100); seed++) {
        reel_vec2 wind = {cosf((float)seed * 2.4f), sinf((float)seed * 2.4f)};
        island made = {ground_make(
            (reel_terrain_def){.island = &(reel_island_def){.wind = wind}, .seed = seed})};
        made.heights = ground_read(&made.land, (reel_terrain_rect){0, 0, SIDE, SIDE});
        assert_near(reel_landscape_grid(made.land.landscape)->high, 80, 1);
        assert_near(reel_landscape_grid(made.land.landscape)->low, -16, 1);
        check_playable(&made, &least);
        check_rain(&made, wind, &least);
        check_rivers(&made, &least);
        free(made.heights);
        ground_free(&made.land);
    }
    print_message(
        "At least: land %.2f; of it level %.2f, forest %.2f, scrub %.2f; level land reached "
        "%.2f; windward rain %.2f times leeward; longest river %.0f m\n",
        least.land, least.buildable, least.forest, least.scrub, least.reached, least.wetness,
        least.rivers);
    assert_true(least.land > 0.3 && least.buildable > 0.35 && least.reached > 0.8);
    assert_true(least.wetness > 1.3 && least.rivers > 40 && least.forest > 0.05 &&
                least.scrub > 0.02);
}

static void any_settings_give_finite_heights(void **state) {
    (void)state;
    const reel_island_def defs[] = {
        {0.05f, 2, 8, 10, {REEL_ZERO, REEL_ZERO}, 2, 10, 10000, 0.1f},
        {0.6f, REEL_ZERO, REEL_ZERO_INT, REEL_ZERO, {0, 1}, REEL_ZERO, REEL_ZERO, REEL_ZERO, 10000},
        {0.6f, 2, .rivers = 10, .beach = REEL_ZERO}};
    const float spacings[] = {0.01f, 1000, 2}, peaks[] = {100000, REEL_ZERO, 2};
    for (int i = 0; i < 3 * REEL_COUNT(defs); i++) {
        float spacing = spacings[i / 3];
        reel_terrain land = ground_make((reel_terrain_def){.island = &defs[i % 3],
                                                           .size = {64 * spacing, 90 * spacing},
                                                           spacing,
                                                           peaks[(i + i / 3) % 3],
                                                           i});
        float *heights = ground_read(&land, (reel_terrain_rect){0, 0, 65, 91});
        for (int cell = 0; cell < 65 * 91; cell++)
            assert_true(fabsf(heights[cell]) < 2e5f);
        free(heights);
        ground_free(&land);
    }
    ground_refuse((reel_terrain_def){.island = defs, .size = {20, 20}}, "from 64 to 2048 spacings");
    ground_refuse((reel_terrain_def){.island = defs, .valley = {9}}, "makes its own shape");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_is_a_good_island),
        cmocka_unit_test(any_settings_give_finite_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
