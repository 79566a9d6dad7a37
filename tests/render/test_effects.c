// Particles and decals, on pixels.
#include <stdio.h>

#include "lab.h"

#define ORIGIN reel_v3(0, 0, 0)
#define UP reel_v3(0, 1, 0)
#define TO_CAMERA reel_v3(0, 0, 1)
// Mid grey in linear light, which tone mapping leaves alone.
#define HALF "0.73536"

static void smoke_in_red_light_turns_red(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    lab_play(world, "emitter { burst 1; life 9; sprite square; size 2; lit true }", ORIGIN, UP);
    lab_draw(set, world, 1);
    assert_color(set, 0, 0, grey(0));
    for (int side = -1; side <= 1; side += 2) {
        reel_light_def lamp = {
            .color = reel_rgb(side < 0 ? 0xff0000 : 0x0000ff), .intensity = 0.1f, .range = 0.9f};
        reel_spawn(world,
                   &(reel_entity_def){.position = {0.6f * (float)side, 0, 0.4f}, .light = &lamp});
    }
    lab_draw(set, world, 1);
    reel_vec3 left = studio_color(set, -0.6f, 0), right = studio_color(set, 0.6f, 0);
    assert_true(left.x > 0.3f && left.y + left.z < 0.01f);
    assert_true(right.z > 0.3f && right.x + right.y < 0.01f);
    // One quad is lit pixel by pixel, in one draw call besides the sky's.
    assert_true(studio_color(set, -0.6f, 0.5f).x < left.x / 3);
    assert_int_equal(reel_renderer_stats(set->renderer).scene.draw_calls, 2);
    reel_world_destroy(world);
}

static void a_soft_particle_fades_with_its_distance_from_the_wall(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    lab_box(world, reel_v3(0, 0, -0.5f), reel_v3(4, 4, 1), 0);
    // It leaves the wall at 1 m/s, and fades within 1 m.
    lab_play(world,
             "emitter { burst 1; life 9; speed 1; sprite square; size 2; soft 0.5\n"
             "color " HALF " " HALF " " HALF " }",
             ORIGIN, TO_CAMERA);
    for (int quarter = 1; quarter <= 5; quarter++) {
        lab_draw(set, world, 15);
        assert_color(set, 0, 0, grey(0.5f * reel_min((float)quarter / 4, 1)));
    }
    reel_world_destroy(world);
}

static void a_flash_ends_on_time(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .size = {4, 4, 0.1f}});
    lab_play(world, "light { intensity 0.5; delay 0.05; duration 0.1 }", TO_CAMERA, UP);
    for (int tick = 1; tick <= 10; tick++) {
        lab_draw(set, world, 1);
        assert_int_equal(studio_color(set, 0, 0).x > 0.3f, tick >= 3 && tick < 9);
    }
    assert_color(set, 0, 0, grey(0));
    reel_world_destroy(world);
}

static void curves_and_sheets_play_over_a_life(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/sheet.png", reel_world_settings(world)->folder);
    reel_image *sheet = reel_image_create(32, 32, NULL);
    for (int i = 0; i < 32 * 32 * 4; i++) {
        int frame = i / 4 % 32 / 16 + i / 4 / 32 / 16 * 2;
        sheet->pixels[i] = i % 4 == 3 ? 255 : i % 4 == frame ? 188 : 0;
    }
    assert_true(reel_image_save(sheet, path, NULL));
    reel_image_destroy(sheet);
    lab_play(world,
             "emitter { burst 1; texture sheet.png; columns 2; rows 2; size 0.4 2; alpha 1 1 0\n"
             "soft 0 }",
             ORIGIN, UP);
    lab_draw(set, world, 6);
    assert_color(set, 0, 0, reel_v3(0.5f, 0, 0));
    assert_covers(set, -0.28f, -0.28f, 0.28f, 0.28f);
    lab_draw(set, world, 18);
    assert_color(set, 0, 0, reel_v3(0, 0.5f, 0));
    assert_covers(set, -0.52f, -0.52f, 0.52f, 0.52f);
    lab_draw(set, world, 18);
    assert_color(set, 0, 0, reel_v3(0, 0, 0.5f * 0.6f));
    reel_world_destroy(world);
}

static void particles_and_glass_are_sorted_from_either_side(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    lab_play(world,
             "emitter { burst 1; offset 0 0 1; sprite square; size 2; soft 0; alpha 0.5\n"
             "color " HALF " 0 0 }\n"
             "emitter { burst 1; offset 0 0 -1; sprite square; size 2; soft 0; alpha 0.5\n"
             "color 0 0 " HALF " }",
             ORIGIN, UP);
    reel_entity pane = lab_box(world, ORIGIN, reel_v3(4, 4, 0.1f), 0);
    reel_entity_set_color(world, pane, (reel_color){0, 0, 0, 0.5f});
    lab_draw(set, world, 1);
    reel_vec3 front = studio_color(set, 0, 0);
    assert_near(front.x, 0.25, 0.01);
    assert_true(front.z > 0.02f && front.z < 0.07f);
    reel_camera_set(world, &(reel_camera_def){.position = {0, 0, -5}, .height = 2});
    lab_draw(set, world, 1);
    assert_color(set, 0, 0, reel_v3(front.z, 0, front.x));
    reel_world_destroy(world);
}

static void sparks_streak_and_ribbons_join(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    lab_play(world,
             "emitter { burst 1; speed 2; sprite square; facing motion; stretch 0.3; size 0.2\n"
             "soft 0 }",
             reel_v3(-0.5f, 0, 0), reel_v3(1, 0, 0));
    lab_draw(set, world, 30);
    assert_covers(set, -0.2f, -0.1f, 0.6f, 0.1f);
    reel_effect_clear(world);
    reel_effect band =
        lab_play(world, "emitter { trail 2; sprite square; facing ribbon; size 0.2; soft 0 }",
                 reel_v3(-0.6f, 0, 0), UP);
    reel_effect_set_position(world, band, reel_v3(0.7f, 0, 0));
    lab_draw(set, world, 1);
    assert_covers(set, -0.6f, -0.1f, 0.7f, 0.1f);
    for (int i = 0; i < 12; i++)
        assert_true(studio_color(set, (float)i / 10 - 0.55f, 0).x > 0.7f);
    reel_world_destroy(world);
}

static void haze_shifts_only_what_is_behind_it(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    lab_box(world, reel_v3(1, 0, -3), reel_v3(2, 4, 1), 0x00ff00);
    lab_box(world, reel_v3(-0.5f, 0, 2), reel_v3(0.2f, 4, 0.2f), 0xff0000);
    lab_play(world, "emitter { burst 1; sprite square; size 3; haze 0.3; soft 0 }", ORIGIN, UP);
    lab_draw(set, world, 1);
    int crossed = 0;
    for (int row = 0; row < STUDIO_SIZE; row++) {
        float y = (float)row * 2 / STUDIO_SIZE - 0.975f;
        crossed += studio_color(set, -0.03f, y).y > 0.5f;
        assert_true(studio_color(set, -0.5f, y).x > 0.99f);
        assert_true(studio_color(set, -0.32f, y).x < 0.5f);
    }
    assert_in_range(crossed, 5, STUDIO_SIZE - 5);
    reel_world_destroy(world);
}

static void light_evenly(reel_world *world) {
    const reel_color white = {1, 1, 1, 1};
    reel_sky(world, &(reel_sky_def){white, white, white, .light = 0.5f});
}

static bool is_marked(const studio *set, float x, float y) {
    reel_vec3 color = studio_color(set, x, y);
    return color.x > 0.3f && color.y < 0.1f;
}

static void a_decal_wraps_a_corner_and_moves_with_its_body(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    light_evenly(world);
    reel_entity box = lab_box(world, ORIGIN, reel_v3(2, 1, 1), 0);
    // It is 0.8 wide and 0.1 below the top edge, so 0.3 of it goes over.
    lab_play(world, "decal { sprite square; size 0.8; color #ff0000 }", reel_v3(0, 0.4f, 0.5f),
             TO_CAMERA);
    lab_draw(set, world, 1);
    assert_true(is_marked(set, 0.3f, 0.1f) && is_marked(set, -0.3f, 0.47f));
    assert_false(is_marked(set, 0.48f, 0.3f) || is_marked(set, 0, -0.08f) ||
                 is_marked(set, 0, 0.6f));
    lab_look_down(world, 2);
    lab_draw(set, world, 1);
    assert_true(is_marked(set, 0.3f, -0.47f) && is_marked(set, 0, -0.28f));
    assert_false(is_marked(set, 0, -0.13f));
    reel_entity_turn(world, box, (float)REEL_PI / 2, UP);
    reel_entity_move(world, box, reel_v3(0.3f, 0, 0));
    lab_draw(set, world, 1);
    assert_true(is_marked(set, 0.77f, 0.3f) && is_marked(set, 0.58f, 0));
    assert_false(is_marked(set, 0.43f, 0) || is_marked(set, 0, -0.4f));
    reel_world_destroy(world);
}

static reel_vec3 middle_of_mark(const studio *set) {
    reel_vec3 sum = {0};
    for (int i = 0; i < STUDIO_SIZE * STUDIO_SIZE; i++) {
        int column = i % STUDIO_SIZE, row = i / STUDIO_SIZE;
        float x = ((float)column + 0.5f) * 2 / STUDIO_SIZE - 1;
        float y = ((float)row + 0.5f) * 2 / STUDIO_SIZE - 1;
        if (is_marked(set, x, y))
            sum = reel_vec3_add(sum, reel_v3(x, y, 1));
    }
    assert_true(sum.z > 0);
    return reel_v3(sum.x / sum.z, sum.y / sum.z, 0);
}

static void a_decal_moves_with_a_skin(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    light_evenly(world);
    char path[REEL_PATH_SIZE];
    reel_bytes model = {0};
    snprintf(path, sizeof path, "%s/runner.glb", reel_world_settings(world)->folder);
    assert_true(reel_file_read("examples/animation/athlete.glb", &model, NULL));
    assert_true(reel_file_write(path, model.data, model.size, NULL));
    reel_bytes_free(&model);
    reel_entity runner =
        reel_spawn(world, &(reel_entity_def){.model = "runner.glb",
                                             .position = {0, -0.7f, 0},
                                             .rotation = reel_quat_euler(-1.57f, 0, 0),
                                             .color = {0, 0, 0, 1}});
    reel_entity foot =
        reel_spawn(world, &(reel_entity_def){.parent = runner, .parent_node = "LeftFoot"});
    reel_entity_play(world, runner, "Run", NULL);
    lab_run(world, 30);
    reel_decal_def paint = {REEL_EFFECT_SPRITE_SQUARE, .size = 0.25f, .color = {1, 0, 0, 1}};
    reel_effect_define(world, "paint", &(reel_effect_def){.decal = &paint, .decal_count = 1});
    reel_vec3 start = reel_entity_world_position(world, foot);
    reel_effect_play(world, "paint", start, &(reel_effect_play_def){TO_CAMERA, .mark = runner});
    lab_draw(set, world, 14);
    reel_vec3 end = reel_entity_world_position(world, foot);
    assert_true(reel_vec3_distance(start, end) > 0.3f);
    assert_vec3_near(middle_of_mark(set), reel_v3(end.x, end.y, 0), 0.1);
    reel_world_destroy(world);
}

static void a_frozen_scene_stands_still_from_any_side(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    lab_play(world, "emitter { rate 20; speed 1; spread 3; sprite puff; size 0.4; spin 5; soft 0 }",
             ORIGIN, UP);
    lab_draw(set, world, 50);
    reel_image *front = lab_keep(set);
    reel_set_paused(world, true);
    reel_picture_camera side = {
        {5, 0, 0}, reel_quat_euler(1.57f, 0, 0), .height = 2, .near_clip = 1, .far_clip = 9};
    set->frame.camera = &side;
    lab_draw(set, world, 5);
    assert_true(lab_difference(set, front) > 50);
    set->frame.camera = NULL;
    set->frame.blend = 0.3f;
    lab_draw(set, world, 5);
    assert_int_equal(lab_difference(set, front), 0);
    reel_image_destroy(front);
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(smoke_in_red_light_turns_red),
        STUDIO_TEST(a_soft_particle_fades_with_its_distance_from_the_wall),
        STUDIO_TEST(a_flash_ends_on_time),
        STUDIO_TEST(curves_and_sheets_play_over_a_life),
        STUDIO_TEST(particles_and_glass_are_sorted_from_either_side),
        STUDIO_TEST(sparks_streak_and_ribbons_join),
        STUDIO_TEST(haze_shifts_only_what_is_behind_it),
        STUDIO_TEST(a_decal_wraps_a_corner_and_moves_with_its_body),
        STUDIO_TEST(a_decal_moves_with_a_skin),
        STUDIO_TEST(a_frozen_scene_stands_still_from_any_side),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
