// Terrain on the screen: no cracks, its changes, what stands on it, and megatextures.
#include "lab.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <reel/megatexture.h>
#include <reel/probe.h>

enum {
    VIEW = 96,
    // How many pixels of the megatexture a metre has.
    DENSITY = 8
};

static const reel_terrain_layer_def white = {"white", .bumps = REEL_ZERO};

static reel_entity spawn_unlit(reel_world *world, reel_terrain_def def) {
    def.detail = REEL_ZERO;
    return reel_spawn(world, &(reel_entity_def){.terrain = &def, .unlit = true, .no_shadow = true});
}

static void look_down(reel_world *world, reel_vec3 from, float height, float fov) {
    reel_camera_set(world, &(reel_camera_def){.position = from,
                                              .target = {from.x, from.y - 1, from.z},
                                              .up = {0, 0, -1},
                                              .height = height,
                                              .fov = fov,
                                              .far_clip = 9000,
                                              .cut = true});
}

static bool is_black(const reel_image *image, int x, int y) {
    return image->pixels[4 * (y * image->width + x) + 1] < 8;
}

// A ray that points down meets the ground, and so does each one below a ray that has.
static void the_sky_never_shows_through(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_entity land = spawn_unlit(world, (reel_terrain_def){.height = 160,
                                                             .roughness = 0.6f,
                                                             .layers = &white,
                                                             1,
                                                             .fineness = 0.4f,
                                                             .distance = 600});
    set->frame.width = 320;
    set->frame.height = 120;
    set->frame.is_live = true;
    for (int i = 0; i < 3 * test_seeds(100); i++) {
        reel_vec3 eye = {200000 + 37.7f * (float)i, 0, -13.3f * (float)i};
        eye.y = reel_entity_height_at(world, land, eye.x, eye.z) + 12;
        // The far clip cuts it off before its ragged last nodes, under whose edges one would see.
        reel_vec3 ahead = {cosf((float)i), 0, sinf((float)i)};
        reel_camera_set(world, &(reel_camera_def){eye, reel_vec3_add(eye, ahead), .far_clip = 450,
                                                  .cut = true});
        lab_draw(set, world, 1);
        for (int x = 0; x < 320; x++) {
            for (int y = 1; y < 120; y++)
                assert_false(is_black(set->image, x, y) && !is_black(set->image, x, y - 1));
            assert_false(is_black(set->image, x, 119));
        }
    }
    // The finest level alone would be 280,000 triangles in this view.
    assert_in_range(reel_renderer_stats(set->renderer).scene.triangles, 500, 8000);
    reel_world_destroy(world);
}

static void changes_and_textures_show(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/stripes.png", reel_world_settings(world)->folder);
    reel_image *stripes = reel_image_create(16, 1, NULL);
    for (int i = 0; i < 16 * 4; i++)
        stripes->pixels[i] = i % 4 == 3 || i % 4 == (i < 32 ? 1 : 2) ? 255 : 0;
    assert_true(reel_image_save(stripes, path, NULL));
    reel_image_destroy(stripes);
    const reel_terrain_layer_def layers[] = {
        {"red", {1, 0, 0, 1}, .bumps = REEL_ZERO},
        {"striped", .texture = "stripes.png", 8, .only_painted = true, .bumps = REEL_ZERO}};
    reel_entity land =
        spawn_unlit(world, (reel_terrain_def){.size = {30, 50}, 1, REEL_ZERO, .layers = layers, 2});
    look_down(world, reel_v3(0, 20, 0), 40, 0);
    lab_draw(set, world, 1);
    assert_covers(set, -0.75f, -1, 0.75f, 1);
    reel_snapshot *plain = reel_world_snapshot(world, NULL);
    reel_entity_brush(
        world, land,
        &(reel_brush_def){REEL_BRUSH_MODE_PAINT, {0, 0, -10}, 8, 1, .layer = "striped"});
    lab_draw(set, world, 1);
    assert_vec3_near(studio_color(set, 0.1f, 0.5f), reel_v3(0, 1, 0), 0.03);
    assert_vec3_near(studio_color(set, -0.1f, 0.5f), reel_v3(0, 0, 1), 0.03);
    assert_color(set, 0, -0.5f, reel_v3(1, 0, 0));
    assert_true(reel_world_restore(world, plain, NULL));
    lab_draw(set, world, 1);
    assert_color(set, 0.1f, 0.5f, reel_v3(1, 0, 0));
    reel_snapshot_destroy(plain);
    reel_world_destroy(world);
}

static void it_is_lit_as_a_matt_mesh_is(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_sun(world,
             &(reel_sun_def){{0.6f, -0.5f, 0.3f}, .intensity = 0.8f, .shadow_distance = REEL_ZERO});
    float heights[41 * 41];
    for (int i = 0; i < 41 * 41; i++)
        heights[i] = 0.25f * (float)(i % 41);
    reel_terrain_def slope = {
        .heights = heights, 41 * 41, .spacing = 1, .layers = &white, 1, .detail = REEL_ZERO};
    reel_spawn(world, &(reel_entity_def){.terrain = &slope});
    look_down(world, reel_v3(0, 20, 0), 4, 0);
    lab_draw(set, world, 1);
    float facing = reel_vec3_dot(reel_vec3_normalize(reel_v3(-0.25f, 1, 0)),
                                 reel_vec3_normalize(reel_v3(-0.6f, 0.5f, -0.3f)));
    assert_near(studio_color(set, 0, 0).x, 0.8 * 1.1 * facing, 0.02);
    reel_world_destroy(world);
}

static void scatter_takes_one_call_and_all_is_freed(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    look_down(world, reel_v3(0, 20, 0), 20, 0);
    const reel_vec3 corners[] = {{0, 1, 0}, {0, 1, 0.3f}, {0.3f, 1, 0}};
    reel_define_mesh(world, "leaf", &(reel_mesh_def){corners, 3});
    reel_terrain_def def = {.size = {16, 16}, .height = REEL_ZERO, .layers = &white, 1};
    reel_entity land = spawn_unlit(world, def);
    lab_draw(set, world, 1);
    reel_render_stats bare = reel_renderer_stats(set->renderer);
    def.scatter = &(reel_scatter_def){"leaf", 0.5f};
    def.scatter_count = 1;
    reel_entity_configure_terrain(world, land, &def);
    lab_draw(set, world, 1);
    reel_render_stats strewn = reel_renderer_stats(set->renderer);
    assert_int_equal(strewn.scene.draw_calls, bare.scene.draw_calls + 1);
    assert_int_equal(strewn.scene.triangles, bare.scene.triangles + 32 * 32);
    reel_entity_remove(world, land);
    lab_draw(set, world, 1);
    int objects = reel_renderer_stats(set->renderer).gl_objects;
    land = spawn_unlit(world, def);
    lab_draw(set, world, 1);
    reel_entity_remove(world, land);
    lab_draw(set, world, 1);
    assert_int_equal(reel_renderer_stats(set->renderer).gl_objects, objects);
    reel_world_destroy(world);
}

// Red and green tell where it is, and blue tells neighbours apart.
static void source_pixel(int x, int y, uint8_t *pixel) {
    pixel[0] = (uint8_t)(x / 64);
    pixel[1] = (uint8_t)(y / 64);
    pixel[2] = (uint8_t)(x % 2 * 150 + y % 4 * 30);
}

// 16,384 pixels square in the long tests; otherwise only as wide. Returns its path.
static const char *bake_source(reel_world *world, int *height) {
    static uint8_t row[16384 * 4];
    static char path[REEL_PATH_SIZE];
    *height = test_seeds(3) == 3 ? 16384 : 256;
    snprintf(path, sizeof path, "%s/big.mega", reel_world_settings(world)->folder);
    reel_megatexture_writer *writer = reel_megatexture_begin(path, 16384, *height, false, NULL);
    for (int y = 0; y < *height; y++) {
        for (int x = 0; x < 16384; x++)
            source_pixel(x, y, row + 4 * x);
        assert_true(reel_megatexture_add_row(writer, row, NULL));
    }
    assert_true(reel_megatexture_finish(writer, NULL));
    return path;
}

// Puts the camera where a pixel of the frame is one of the source, from (x, y) on.
static void fly_to(reel_world *world, int x, int y, int height) {
    const float side = (float)VIEW / DENSITY;
    reel_vec3 eye = {(float)(x - 8192) / DENSITY + side / 2, side,
                     ((float)y - (float)height / 2) / DENSITY + side / 2};
    look_down(world, eye, 0, 2 * atanf(0.5f));
}

// The most that the first `channels` of the frame differ from the source.
static int worst_error(const studio *set, int x, int y, int channels) {
    int worst = 0;
    for (int i = 0; i < VIEW * VIEW; i++) {
        uint8_t pixel[3];
        source_pixel(x + i % VIEW, y + i / VIEW, pixel);
        for (int channel = 0; channel < channels; channel++) {
            int error = abs(set->image->pixels[4 * i + channel] - pixel[channel]);
            worst = error > worst ? error : worst;
        }
    }
    return worst;
}

static void a_flight_shows_the_source_within_20_mb(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    int height, worst = 0, stops = 3 * test_seeds(40);
    const char *path = bake_source(world, &height);
    set->frame.width = set->frame.height = VIEW;
    reel_bloom(world, &(reel_bloom_def){REEL_ZERO});
    spawn_unlit(world, (reel_terrain_def){.size = {16384.0f / DENSITY, (float)height / DENSITY},
                                          4,
                                          REEL_ZERO,
                                          .megatexture = "big.mega"});
    int64_t most_bytes = 0;
    for (int i = 0; i < stops; i++) {
        int x = (16384 - VIEW) * i / (stops - 1), y = i * 4001 % (height - VIEW);
        fly_to(world, x, y, height);
        lab_draw(set, world, 1);
        int error = worst_error(set, x, y, 3);
        int64_t bytes = reel_renderer_costs(set->renderer).texture_bytes;
        worst = error > worst ? error : worst;
        most_bytes = bytes > most_bytes ? bytes : most_bytes;
    }
    print_message("16384 x %d: off by %d of 255, with %.2f MB of textures and frames\n", height,
                  worst, (double)most_bytes / 1e6);
    assert_in_range(worst, 0, 3);
    assert_in_range(most_bytes, 10000000, 20000000);

    // A live frame takes in fewer pages than a jump needs, and shows the right place coarsely.
    set->frame.is_live = true;
    fly_to(world, 3000, 100, height);
    lab_draw(set, world, 1);
    assert_in_range(worst_error(set, 3000, 100, 2), 0, 3);
    assert_in_range(worst_error(set, 3000, 100, 3), 50, 255);
    for (int i = 0; i < 5000 && worst_error(set, 3000, 100, 3) > 3; i++)
        lab_draw(set, world, 1);
    assert_in_range(worst_error(set, 3000, 100, 3), 0, 3);

    // So does one whose pages will never come.
    assert_int_equal(truncate(path, 1000), 0);
    set->frame.is_live = false;
    fly_to(world, 11000, 100, height);
    lab_draw(set, world, 1);
    assert_in_range(worst_error(set, 11000, 100, 2), 0, 3);
    assert_contains(reel_renderer_problem(set->renderer), "the file is cut off");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_flight_shows_the_source_within_20_mb),
        STUDIO_TEST(the_sky_never_shows_through),
        STUDIO_TEST(changes_and_textures_show),
        STUDIO_TEST(it_is_lit_as_a_matt_mesh_is),
        STUDIO_TEST(scatter_takes_one_call_and_all_is_freed),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
