#include "stage.h"

static void projection_matches_the_closed_form(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_camera_set(world, &(reel_camera_def){.position = {0, 0, 10}, .fov = (float)REEL_PI / 2});
    reel_vec2 point;
    // At 10 m, a right angle shows 10 m above the middle in 360 units.
    assert_true(reel_camera_project(world, reel_v3(5, 10, 0), 0, &point));
    assert_near(point.x, 640 + 180, 1e-2);
    assert_near(point.y, 0, 1e-2);
    assert_false(reel_camera_project(world, reel_v3(0, 0, 11), 0, &point));

    reel_camera_set(world, &(reel_camera_def){.position = {0, 0, 10}, .height = 4});
    assert_true(reel_camera_project(world, reel_v3(1, -2, -500), 0, &point));
    assert_near(point.x, 640 + 180, 1e-2);
    assert_near(point.y, 720, 1e-2);
    reel_world_destroy(world);
}

static void a_ray_passes_through_what_it_points_at(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    for (int height = 0; height <= 9; height += 9) {
        reel_camera_set(world, &(reel_camera_def){.position = {3, 8, 5},
                                                  .target = {1, 0, -2},
                                                  .height = (float)height});
        reel_vec3 thing = {2, 1, -4};
        reel_vec2 point;
        assert_true(reel_camera_project(world, thing, 0, &point));
        reel_ray ray = reel_camera_ray(world, point, 0);
        float distance = reel_vec3_distance(thing, ray.origin);
        assert_vec3_near(reel_vec3_add_scaled(ray.origin, ray.direction, distance), thing, 1e-4);
    }
    reel_world_destroy(world);
}

static void steering_is_level_and_follows_the_view(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_camera_set(world, &(reel_camera_def){.position = {-5, 9, 0}});
    assert_vec3_near(reel_camera_steer(world, (reel_vec2){0, 1}, 0), reel_v3(1, 0, 0), 1e-6);
    assert_vec3_near(reel_camera_steer(world, (reel_vec2){0.5f, 0}, 0), reel_v3(0, 0, 0.5f), 1e-6);
    reel_camera_set(world, &(reel_camera_def){.position = {0, 9, 0}});
    assert_near(reel_vec3_length(reel_camera_steer(world, (reel_vec2){0, 1}, 0)), 1, 1e-6);

    reel_camera_set(world, &(reel_camera_def){.look = true, .distance = 4, .target = {0, 1, 0}});
    reel_input_set_look(world, (float)REEL_PI / 2, 0, 0);
    assert_vec3_near(reel_camera_position(world, 0), reel_v3(4, 1, 0), 1e-5);
    reel_world_destroy(world);
}

static void following_catches_up_in_its_time(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity hero = reel_spawn(world, NULL);
    reel_camera_set(world, &(reel_camera_def){.follow = hero, .smoothing = 0.5f});
    reel_entity_set_position(world, hero, reel_v3(10, 0, 0));
    stage_run(world, 30);
    assert_near(reel_camera_position(world, 0).x, 10 * (1 - exp(-3)), 1e-4);
    reel_entity_remove(world, hero);
    stage_run(world, 30);
    assert_near(reel_camera_position(world, 0).x, 10 * (1 - exp(-3)), 1e-4);
    reel_world_destroy(world);
}

static void a_scene_of_any_size_is_framed(void **unused) {
    (void)unused;
    const float sizes[] = {0.01f, 1, 100};
    for (int i = 0; i < REEL_COUNT(sizes); i++) {
        float size = sizes[i];
        reel_world *world = stage_open((reel_world_def){0});
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                             .size = {size * 99, 1, size * 99}});
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                             .size = {size, size, size},
                                             .position = {size * 7, 0, 0}});
        stage_run(world, 1);
        reel_vec2 top, bottom;
        assert_true(reel_camera_project(world, reel_v3(size * 7, size / 2, 0), 0, &top));
        assert_true(reel_camera_project(world, reel_v3(size * 7, -size / 2, 0), 0, &bottom));
        assert_near(top.x, 640, 1);
        assert_in_range((int)(bottom.y - top.y), 720 / 5, 720 * 2 / 3);
        reel_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_matches_the_closed_form),
        cmocka_unit_test(a_ray_passes_through_what_it_points_at),
        cmocka_unit_test(steering_is_level_and_follows_the_view),
        cmocka_unit_test(following_catches_up_in_its_time),
        cmocka_unit_test(a_scene_of_any_size_is_framed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
