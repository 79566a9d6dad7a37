// What lies on a terrain and how it changes: layers, light, scatter, brushes and their file.
#include "ground.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 129
};

static const reel_terrain_layer_def layers[] = {
    {"low", {1, 0, 0, 1}, .bumps = REEL_ZERO},
    {"high", {0, 1, 0, 1}, .min_height = 20, .blend = 0.5f, .bumps = REEL_ZERO, .surface = 3},
    {"steep", {0, 0, 1, 1}, .min_slope = 0.7f, .bumps = REEL_ZERO, .surface = 4},
    {"road", {0.5f, 0.5f, 0.5f, 1}, .only_painted = true, .bumps = REEL_ZERO, .surface = 5}};

// Level at 0 up to x = -15, then a slope of 45 degrees up to 30 m, then level again.
static reel_terrain make_step(const reel_scatter_def *scatter) {
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = reel_clamp((float)(i % SIDE) - 49, 0, 30);
    return ground_make((reel_terrain_def){.heights = heights,
                                          SIDE * SIDE,
                                          .spacing = 1,
                                          .layers = layers,
                                          REEL_COUNT(layers),
                                          .scatter = scatter,
                                          scatter != NULL});
}

static uint32_t baked_at(const reel_terrain *land, int x, reel_terrain_bake_job job,
                         uint8_t *normal) {
    uint8_t color[4];
    job.colors = color;
    job.normals = normal;
    assert_true(
        reel_terrain_bake(land, (reel_terrain_rect){4 * (x + 64), 256, 1, 1, -2}, &job, NULL));
    return (uint32_t)color[0] << 16 | color[1] << 8 | color[2];
}

static void layers_lie_by_height_and_slope(void **state) {
    (void)state;
    reel_terrain land = make_step(NULL);
    const int xs[] = {-40, 40, 0};
    for (int i = 0; i < 3; i++) {
        reel_ground ground = reel_terrain_ground(&land, (float)xs[i], 3);
        assert_string_equal(ground.layer, layers[i].name);
        assert_int_equal(ground.surface, layers[i].surface);
        assert_int_equal(baked_at(&land, xs[i], (reel_terrain_bake_job){0}, NULL),
                         0xff0000 >> 8 * i);
    }
    uint8_t normal[4];
    baked_at(&land, 0, (reel_terrain_bake_job){0}, normal);
    assert_near(normal[0], 127.5 * (1 - sqrt(0.5)), 1);
    assert_near(normal[1], 127.5 * (1 + sqrt(0.5)), 1);
    ground_free(&land);
}

static void a_hill_casts_a_shadow_of_its_length(void **state) {
    (void)state;
    reel_terrain land = make_step(NULL);
    // From the crest at x = 15, it reaches 60 m.
    reel_terrain_bake_job job = {.sun = {-2, -1, 0}, .is_lit = true, .has_shadows = true};
    uint8_t shaded[4], sunny[4];
    uint32_t dark = baked_at(&land, -25, job, shaded);
    job.sun = reel_v3(-1, -1.2f, 0);
    assert_true(baked_at(&land, -25, job, sunny) > dark + 0x400000);
    assert_int_equal(shaded[3], 0);
    assert_int_equal(sunny[3], 255);
    ground_free(&land);
}

static void scatter_keeps_to_its_layer_and_spacing(void **state) {
    (void)state;
    static reel_scattered all[2000], part[2000];
    reel_terrain land = make_step(&(reel_scatter_def){"pine", 2, .layer = "high"});
    int count = reel_terrain_scatter(&land, 0, (reel_vec2){-1e9f, -1e9f}, (reel_vec2){1e9f, 1e9f},
                                     all, 2000);
    assert_near(count, 49.0 * 128 / 4, 40);
    for (int i = 0; i < count; i++)
        assert_true(all[i].position.x >= 15 && all[i].position.x <= 64 && all[i].position.y == 30);
    int first =
        reel_terrain_scatter(&land, 0, (reel_vec2){-64, -64}, (reel_vec2){64, 0.7f}, part, 2000);
    assert_int_equal(first + reel_terrain_scatter(&land, 0, (reel_vec2){-64, 0.7f},
                                                  (reel_vec2){64, 64}, NULL, 0),
                     count);
    assert_memory_equal(all, part, sizeof all[0] * 100);
    reel_brush_def road = {REEL_BRUSH_MODE_PAINT, {40, 0, 0}, 12, 1, .layer = "road"};
    assert_true(reel_terrain_brush(&land, &road, NULL));
    assert_int_equal(
        reel_terrain_scatter(&land, 0, (reel_vec2){33, -7}, (reel_vec2){47, 7}, NULL, 0), 0);
    ground_free(&land);
}

static void brushes_sculpt(void **state) {
    (void)state;
    reel_terrain land = ground_make((reel_terrain_def){.height = REEL_ZERO, .spacing = 0.5f});
    assert_true(reel_terrain_brush(
        &land, &(reel_brush_def){.position = {-1, 0, 1}, 10, .amount = 3}, NULL));
    float *heights = ground_read(&land, (reel_terrain_rect){-30, -30, 60, 60});
    double volume = 0;
    for (int i = 0; i < 60 * 60; i++)
        volume += heights[i] * 0.25;
    free(heights);
    // The integral of a smooth step around an axis is 0.3 of the cylinder.
    assert_near(volume, 0.3 * REEL_PI * 100 * 3, 0.5);
    assert_near(reel_terrain_height(&land, -1, 1), 3, 1e-6);
    assert_int_equal(land.patch_count, 4);
    assert_true(reel_terrain_brush(
        &land, &(reel_brush_def){REEL_BRUSH_MODE_FLATTEN, {0, -2, 0}, 30, 1}, NULL));
    assert_near(reel_terrain_height(&land, 7, 7), -2, 0);
    assert_true(
        reel_terrain_write(&land, &(reel_terrain_area_def){4, 4, .heights = &(float){7}, 1}, NULL));
    assert_true(reel_terrain_brush(
        &land, &(reel_brush_def){REEL_BRUSH_MODE_SMOOTH, {2, 0, 2}, 5, 1}, NULL));
    assert_near(reel_terrain_height(&land, 2.5f, 1.5f), -1, 1e-6);
    reel_error error;
    assert_false(reel_terrain_brush(&land, &(reel_brush_def){.radius = 300}, &error));
    assert_contains(error.message, "at most 256 m");
    assert_false(reel_terrain_brush(&land, &(reel_brush_def){.layer = "rock"}, &error));
    assert_contains(error.message, "mode \"paint\"");
    ground_free(&land);
}

static void faint_paint_adds_up_and_comes_off(void **state) {
    (void)state;
    reel_terrain land = make_step(NULL);
    reel_brush_def dab = {REEL_BRUSH_MODE_PAINT, {-40, 0, 0}, 4, 1, 0.002f, "road"};
    for (int i = 0; i < 255; i++)
        assert_true(reel_terrain_brush(&land, &dab, NULL));
    assert_int_equal(reel_terrain_ground(&land, -40, 0).surface, 5);
    assert_near(baked_at(&land, -40, (reel_terrain_bake_job){0}, NULL) >> 16, 127.5, 1);
    assert_true(reel_terrain_brush(
        &land, &(reel_brush_def){REEL_BRUSH_MODE_ERASE, {-40, 0, 0}, 4, 1}, NULL));
    assert_string_equal(reel_terrain_ground(&land, -40, 0).layer, "low");
    // What is past an edge changes nothing.
    int patches = land.patch_count;
    assert_true(reel_terrain_brush(&land, &(reel_brush_def){.position = {-900, 0, 0}}, NULL));
    assert_true(reel_terrain_brush(&land, &(reel_brush_def){.position = {0, 0, 900}}, NULL));
    assert_int_equal(land.patch_count, patches);
    ground_free(&land);
}

static void changes_come_back_from_their_file(void **state) {
    (void)state;
    reel_terrain land = make_step(NULL), same = make_step(NULL);
    reel_terrain flat = ground_make((reel_terrain_def){.size = {128, 128}, 1, REEL_ZERO});
    reel_terrain other = ground_make((reel_terrain_def){0});
    assert_true(
        reel_terrain_brush(&land, &(reel_brush_def){.position = {60, 0, 60}, .amount = -9}, NULL));
    assert_true(
        reel_terrain_brush(&land, &(reel_brush_def){REEL_BRUSH_MODE_PAINT, .layer = "road"}, NULL));
    reel_bytes file = {0};
    reel_error error;
    assert_true(reel_terrain_encode(&land, &file, NULL));
    assert_true(reel_terrain_decode(&same, file.data, file.size, NULL));
    assert_in_range(same.patch_count, 2, land.patch_count);
    assert_string_equal(reel_terrain_ground(&same, 0, 0).layer, "road");
    // The array is in the file too.
    assert_true(reel_terrain_decode(&flat, file.data, file.size, NULL));
    const reel_terrain *terrains[] = {&land, &same, &flat};
    float *heights[3];
    for (int i = 0; i < 3; i++)
        heights[i] = ground_read(terrains[i], (reel_terrain_rect){0, 0, SIDE, SIDE});
    for (int i = 2; i >= 0; i--) {
        assert_memory_equal(heights[i], heights[0], sizeof(float) * SIDE * SIDE);
        free(heights[i]);
    }
    assert_false(reel_terrain_decode(&other, file.data, file.size, &error));
    assert_contains(error.message, "saved from 129 by 129 heights 1 m apart");
    uint64_t hash = same.edit_hash;
    for (size_t at = 0; at < file.size; at += 1 + at / 40) {
        assert_false(reel_terrain_decode(&same, file.data, at, NULL));
        file.data[at] ^= 0x10;
        assert_false(reel_terrain_decode(&same, file.data, file.size, NULL));
        file.data[at] ^= 0x10;
    }
    assert_int_equal(same.edit_hash, hash);
    reel_bytes_free(&file);
    ground_free(&land);
    ground_free(&same);
    ground_free(&flat);
    ground_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_lie_by_height_and_slope),
        cmocka_unit_test(a_hill_casts_a_shadow_of_its_length),
        cmocka_unit_test(scatter_keeps_to_its_layer_and_spacing),
        cmocka_unit_test(brushes_sculpt),
        cmocka_unit_test(faint_paint_adds_up_and_comes_off),
        cmocka_unit_test(changes_come_back_from_their_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
