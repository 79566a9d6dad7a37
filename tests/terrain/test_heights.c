// Where heights come from: the fractal, its tiles and valley, arrays and height maps.
#include "ground.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terrain/fractal.h"

enum {
    PLAIN_SIDE = 64,
    TILES = 10,
    TILE = 256,
    // Baked edges have 4 texels a cell.
    EDGE_LEVEL = -2,
    EDGE = TILE * 4 + 1
};

static float *plain_at(float *grid, int x, int z) {
    return &grid[(z & (PLAIN_SIDE - 1)) * PLAIN_SIDE + (x & (PLAIN_SIDE - 1))];
}

static float plain_cubic(float *grid, int x, int z, int dx, int dz) {
    return (9 * (*plain_at(grid, x - dx, z - dz) + *plain_at(grid, x + dx, z + dz)) -
            *plain_at(grid, x - 3 * dx, z - 3 * dz) - *plain_at(grid, x + 3 * dx, z + 3 * dz)) /
           16;
}

// Diamond-square as it is usually written: in place, on a whole grid that wraps.
static void plain_diamond_square(float *grid, uint32_t seed, int top) {
    float amplitude = 1;
    for (int level = top; level >= 0; level--) {
        int s = 1 << level;
        for (int odd_axes = level == top ? 0 : 2; odd_axes >= (level < top); odd_axes--) {
            for (int i = 0; i < PLAIN_SIDE * PLAIN_SIDE; i++) {
                int x = i % PLAIN_SIDE, z = i / PLAIN_SIDE;
                if (x % s || z % s || (level < top && x / s % 2 + z / s % 2 != odd_axes))
                    continue;
                float sum =
                    odd_axes == 2 ? plain_cubic(grid, x, z, s, s) + plain_cubic(grid, x, z, s, -s)
                    : odd_axes    ? plain_cubic(grid, x, z, s, 0) + plain_cubic(grid, x, z, 0, s)
                                  : 0;
                grid[i] =
                    sum / 2 + amplitude * lattice_noise(lattice_hash(seed, level, 0), x / s, z / s);
            }
        }
        amplitude /= 2;
    }
}

static void the_fractal_is_diamond_square(void **state) {
    (void)state;
    static float plain[PLAIN_SIDE * PLAIN_SIDE], made[PLAIN_SIDE * PLAIN_SIDE];
    plain_diamond_square(plain, 7, 4);
    fractal_read(&(fractal){7, 4, 0.5f, 0.5f, 6}, (reel_terrain_rect){-19, 1003, 64, 64}, made, 64);
    for (int i = 0; i < REEL_COUNT(made); i++)
        assert_near(made[i], *plain_at(plain, i % 64 - 19, i / 64 + 1003), 1e-5);
}

static void every_rectangle_and_level_agrees(void **state) {
    (void)state;
    for (int tiles = 0; tiles <= 3; tiles += 3) {
        reel_terrain land = ground_make(
            (reel_terrain_def){.seed = 3, .tiles = tiles, .valley = {20, -4, .meander = 30}});
        const reel_terrain_grid *grid = reel_landscape_grid(land.landscape);
        for (int level = -3; level <= 9; level++) {
            float *coarse = ground_read(&land, (reel_terrain_rect){-40, 7, 75, 9, level + 1});
            float *fine = ground_read(&land, (reel_terrain_rect){-83, 13, 153, 18, level});
            for (int i = 0; i < 75 * 9; i++) {
                assert_true(coarse[i] == fine[(i / 75 * 2 + 1) * 153 + i % 75 * 2 + 3]);
                assert_true(level < 0 || (coarse[i] >= grid->low && coarse[i] <= grid->high));
            }
            free(coarse);
            free(fine);
        }
        ground_free(&land);
    }
}

// A tile's left, right, top and bottom edge, and a line through its middle.
typedef struct tile_lines {
    float heights[5][TILE + 1];
    uint8_t colors[5][EDGE * 4], normals[5][EDGE * 4];
} tile_lines;

// Of the tile that is `along` tiles down Z.
static void read_lines(const reel_terrain *land, int along, tile_lines *lines) {
    static const int starts[5][2] = {{0, 0}, {TILE, 0}, {0, 0}, {0, TILE}, {0, TILE / 2}};
    for (int i = 0; i < 5; i++) {
        int x = starts[i][0] - TILE / 2, z = starts[i][1] - TILE / 2 + along * TILE;
        reel_terrain_read(land,
                          (reel_terrain_rect){x, z, i < 2 ? 1 : TILE + 1, i < 2 ? TILE + 1 : 1},
                          lines->heights[i]);
        reel_terrain_rect rect = {4 * x, 4 * z, i < 2 ? 1 : EDGE, i < 2 ? EDGE : 1, EDGE_LEVEL};
        reel_terrain_bake_job job = {.sun = {0.5f, -0.7f, -0.4f},
                                     .is_lit = true,
                                     .colors = lines->colors[i],
                                     .normals = lines->normals[i]};
        assert_true(reel_terrain_bake(land, rect, &job, NULL));
    }
}

static reel_terrain make_tiles(const int *order, int count) {
    return ground_make((reel_terrain_def){.seed = 5,
                                          .tiles = TILES,
                                          .tile_order = order,
                                          .tile_order_count = count,
                                          .valley = {30, -3, .meander = 40}});
}

static void assert_lines_equal(const tile_lines *a, int one, const tile_lines *b, int other) {
    assert_memory_equal(a->heights[one], b->heights[other], sizeof a->heights[0]);
    assert_memory_equal(a->colors[one], b->colors[other], sizeof a->colors[0]);
    assert_memory_equal(a->normals[one], b->normals[other], sizeof a->normals[0]);
}

static void all_100_pairings_of_10_tiles_meet(void **state) {
    (void)state;
    static tile_lines tiles[TILES], placed;
    for (int i = 0; i < TILES; i++) {
        reel_terrain alone = make_tiles(&i, 1);
        read_lines(&alone, 0, &tiles[i]);
        ground_free(&alone);
    }
    for (int a = 0; a < TILES; a++) {
        for (int b = 0; b < TILES; b++) {
            assert_lines_equal(&tiles[a], 1, &tiles[b], 0);
            assert_lines_equal(&tiles[a], 3, &tiles[b], 2);
            if (a != b)
                assert_memory_not_equal(tiles[a].heights[4], tiles[b].heights[4],
                                        sizeof(float) * TILE);
        }
    }
    // Edges are no flat rim, and a tile is the same among others as it is alone.
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i <= TILE; i++) {
        low = reel_min(low, tiles[0].heights[0][i]);
        high = reel_max(high, tiles[0].heights[0][i]);
    }
    assert_true(high - low > 10);
    const int order[] = {7, 2, 9};
    reel_terrain mixed = make_tiles(order, 3);
    for (int along = -2; along <= 0; along++) {
        read_lines(&mixed, along, &placed);
        for (int line = 0; line < 5; line++)
            assert_lines_equal(&placed, line, &tiles[order[(along + 3) % 3]], line);
    }
    ground_free(&mixed);
}

static void a_valley_runs_for_ever(void **state) {
    (void)state;
    reel_terrain land = ground_make((reel_terrain_def){.height = 100, .valley = {40, -6, 50, 70}});
    float widest = 0, hills = 0;
    for (int i = 0; i < 100; i++) {
        float z = -3991.3f * (float)i, middle = reel_terrain_valley(&land, z);
        widest = reel_max(widest, fabsf(middle));
        for (int side = -1; side <= 1; side++)
            assert_near(reel_terrain_height(&land, middle + 17.0f * (float)side, z), -6, 1);
        hills += reel_terrain_height(&land, middle + 90, z) / 100;
    }
    assert_in_range(widest, 50, 70);
    assert_in_range(hills, 20, 70);
    ground_free(&land);
}

static void an_array_gives_its_triangles(void **state) {
    (void)state;
    const float heights[] = {0, 4, 8, 2, 10, 8};
    reel_terrain land = ground_make((reel_terrain_def){.heights = heights, 6, 3, .spacing = 2});
    assert_near(reel_terrain_height(&land, -2, -1), 0, 0);
    assert_near(reel_terrain_height(&land, -1.5f, -0.5f), 1.5, 1e-6);
    assert_near(reel_terrain_height(&land, -0.5f, 0.5f), 6.5, 1e-6);
    assert_near(reel_terrain_height(&land, 1e30f, -1e30f), 8, 0);
    reel_ground ground = reel_terrain_ground(&land, -1.5f, -0.5f);
    assert_vec3_near(ground.normal, reel_vec3_normalize(reel_v3(-2, 1, -1)), 1e-6);
    assert_near(ground.slope, atan(sqrt(5)), 1e-6);
    assert_string_equal(ground.layer, "rock");
    ground_free(&land);
}

static void a_raw_height_map_keeps_16_bits(void **state) {
    (void)state;
    const uint8_t bytes[] = {0, 0, 1, 0, 0, 128, 255, 255, 0, 1, 0, 0};
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/höhe.R16", test_folder());
    assert_true(reel_file_write(path, bytes, sizeof bytes, NULL));
    ground_refuse((reel_terrain_def){.height_map = path}, "höhe.R16: 12 bytes are not a square");
    reel_terrain land = ground_make(
        (reel_terrain_def){.height_map = path, .columns = 3, .height = 655.35f, .size = {20, 0}});
    float *heights = ground_read(&land, (reel_terrain_rect){0, 0, 3, 2});
    const float expected[] = {0, 0.01f, 327.68f, 655.35f, 2.56f, 0};
    for (int i = 0; i < 6; i++)
        assert_near(heights[i], expected[i], 1e-4);
    assert_near(reel_landscape_grid(land.landscape)->spacing, 10, 0);
    free(heights);
    ground_free(&land);
}

static void bad_defs_are_refused(void **state) {
    (void)state;
    const float heights[] = {0, 0, NAN, 0, 0};
    const reel_terrain_layer_def many[9] = {0};
    ground_refuse((reel_terrain_def){.heights = heights, 2}, "2 heights do not fill a square");
    ground_refuse((reel_terrain_def){.heights = heights, 4}, "heights");
    ground_refuse((reel_terrain_def){.heights = heights, 2, 2}, "not 2 by 1");
    ground_refuse((reel_terrain_def){.size = {1e5f, 10}}, "leave size out");
    ground_refuse((reel_terrain_def){.layers = many, 9}, "there may be 8, not 9");
    ground_refuse((reel_terrain_def){.tiles = 2, .tile_order = (int[]){2}, 1},
                  "one of the 2 tiles");
    ground_refuse((reel_terrain_def){.scatter = &(reel_scatter_def){"a", .layer = "gras"}, 1},
                  "scatter 1: the terrain has no layer 'gras' (did you mean 'grass'?)");
    ground_refuse((reel_terrain_def){.megatexture = "a.mega"}, "needs a size");
    ground_refuse((reel_terrain_def){.size = {4, 4}, .paint = (uint8_t[9]){5}, 9},
                  "there are 4 layers");
    const char *folder = test_folder();
    ground_refuse((reel_terrain_def){test_write(folder, "a.terrain", "seed 1\nhieght 3")},
                  "a.terrain:2:1: unknown name 'hieght' (did you mean 'height'?)");
    ground_refuse((reel_terrain_def){test_write(folder, "a.terrain", "file a.terrain")},
                  "cannot name another");
    ground_refuse((reel_terrain_def){.height_map = test_write(folder, "a.png", "text")},
                  "a.png: this is not a PNG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fractal_is_diamond_square),
        cmocka_unit_test(every_rectangle_and_level_agrees),
        cmocka_unit_test(all_100_pairings_of_10_tiles_meet),
        cmocka_unit_test(a_valley_runs_for_ever),
        cmocka_unit_test(an_array_gives_its_triangles),
        cmocka_unit_test(a_raw_height_map_keeps_16_bits),
        cmocka_unit_test(bad_defs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
