// Bodies against closed forms.
#include "lab.h"

static void free_fall_follows_the_parabola(void **state) {
    laboratory *lab = *state;
    reel_body body = lab_add(lab, (reel_body_def){.position = {0, 100, 0}, .velocity = {3, 0, 0}});
    lab_run(lab, 120);
    assert_vec3_near(lab_get(lab, body).velocity, reel_v3(3, -2 * LAB_GRAVITY, 0), 1e-3);
    // Each substep moves at the speed of its end, which adds half a substep's fall.
    double drop = LAB_GRAVITY * 2 * (2 + LAB_STEP / 4) / 2;
    assert_vec3_near(lab_get(lab, body).position, reel_v3(6, (float)(100 - drop), 0), 1e-3);
}

static void forces_and_impulses_follow_newton(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body body = lab_add(
        lab, (reel_body_def){.collider.size = {1, 2, 3}, .mass = 12, .spin_damping = REEL_ZERO});
    reel_body_add_impulse(lab->physics, body, reel_v3(0, 6, 0), reel_v3(0.5f, 0, 0));
    assert_vec3_near(lab_get(lab, body).velocity, reel_v3(0, 0.5f, 0), 1e-6);
    assert_vec3_near(lab_get(lab, body).spin, reel_v3(0, 0, 3.0f / 5), 1e-4);
    assert_near(
        reel_body_inverse_mass_at(lab->physics, body, reel_v3(0.5f, 0, 0), reel_v3(0, 1, 0)),
        1.0 / 12 + 0.25 / 5, 1e-5);
    for (int i = 0; i < 60; i++) {
        reel_body_add_force(lab->physics, body, reel_v3(24, 0, 0), lab_get(lab, body).center);
        reel_body_add_torque(lab->physics, body, reel_v3(0, 0, 10));
        lab_run(lab, 1);
    }
    lab_run(lab, 10);
    assert_vec3_near(lab_get(lab, body).velocity, reel_v3(2, 0.5f, 0), 1e-4);
    assert_vec3_near(lab_get(lab, body).spin, reel_v3(0, 0, 2.6f), 1e-3);
}

static void damping_is_exponential(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body body = lab_add(
        lab, (reel_body_def){
                 .velocity = {10, 0, 0}, .spin = {0, 5, 0}, .damping = 1, .spin_damping = 2});
    lab_run(lab, 60);
    assert_near(lab_get(lab, body).velocity.x, 10 * exp(-1), 0.02);
    assert_near(lab_get(lab, body).spin.y, 5 * exp(-2), 0.01);
}

static reel_body put_on_slope(laboratory *lab, float angle, reel_collider_def collider) {
    lab_reset(lab, (reel_physics_def){0});
    reel_quat tilt = reel_quat_axis_angle(reel_v3(0, 0, 1), angle);
    lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_STATIC,
                                 .rotation = tilt,
                                 .collider.size = {100, 1, 10}});
    return lab_add(lab, (reel_body_def){.position = reel_quat_rotate(
                                            tilt, reel_v3(0, 0.5f + collider.size.y / 2, 0)),
                                        .rotation = tilt,
                                        .collider = collider,
                                        .spin_damping = REEL_ZERO});
}

static void a_box_sticks_below_the_angle_of_friction_and_slides_above(void **state) {
    laboratory *lab = *state;
    reel_collider_def slab = {.size = {1, 0.4f, 1}};
    reel_body body = put_on_slope(lab, (float)atan(0.6) - 0.02f, slab);
    reel_vec3 start = lab_get(lab, body).position;
    lab_run(lab, 180);
    assert_vec3_near(lab_get(lab, body).position, start, 0.005);
    assert_false(lab_get(lab, body).awake);

    double angle = atan(0.6) + 0.1;
    body = put_on_slope(lab, (float)angle, slab);
    lab_run(lab, 120);
    assert_near(reel_vec3_length(lab_get(lab, body).velocity),
                2 * LAB_GRAVITY * (sin(angle) - 0.6 * cos(angle)), 0.03);
}

static void a_ball_rolls_down_at_five_sevenths_of_sliding(void **state) {
    laboratory *lab = *state;
    reel_body ball = put_on_slope(lab, 0.3f, lab_sphere(0.6f));
    lab_run(lab, 120);
    double speed = 2 * LAB_GRAVITY * sin(0.3) * 5 / 7;
    assert_near(reel_vec3_length(lab_get(lab, ball).velocity), speed, 0.02);
    assert_near(lab_get(lab, ball).spin.z, speed / 0.3, 0.1);
}

static void a_bounce_reaches_the_square_of_its_restitution(void **state) {
    laboratory *lab = *state;
    const reel_collider_shape shapes[] = {REEL_COLLIDER_SHAPE_SPHERE, REEL_COLLIDER_SHAPE_BOX};
    for (int i = 0; i < 6; i++) {
        float restitution = 0.5f + 0.2f * (float)(i % 3);
        lab_reset(lab, (reel_physics_def){0});
        lab_floor(lab);
        reel_body body =
            lab_add(lab, (reel_body_def){.position = {0, 4.5f, 0},
                                         .collider = {shapes[i / 3], .restitution = restitution}});
        while (lab_get(lab, body).velocity.y <= 0)
            lab_run(lab, 1);
        while (lab_get(lab, body).velocity.y > 0)
            lab_run(lab, 1);
        assert_near(lab_get(lab, body).position.y - 0.5, 4 * restitution * restitution, 0.1);
        assert_near(reel_vec3_length(lab_get(lab, body).spin), 0, 0.1);
    }
}

static void an_elastic_collision_shares_momentum_as_it_should(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_collider_def ball = {REEL_COLLIDER_SHAPE_SPHERE, .restitution = 1};
    reel_body light =
        lab_add(lab, (reel_body_def){.velocity = {4, 0, 0}, .collider = ball, .mass = 1});
    reel_body heavy =
        lab_add(lab, (reel_body_def){.position = {2, 0, 0}, .collider = ball, .mass = 3});
    lab_run(lab, 60);
    assert_vec3_near(lab_get(lab, light).velocity, reel_v3(-2, 0, 0), 1e-3);
    assert_vec3_near(lab_get(lab, heavy).velocity, reel_v3(2, 0, 0), 1e-3);
}

static void a_glancing_collision_keeps_both_momenta(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body_def cube = {.velocity = {3, 0, 0}, .mass = 6, .spin_damping = REEL_ZERO};
    reel_body bodies[2] = {lab_add(lab, cube)};
    cube.velocity.x = 0;
    cube.position = reel_v3(2, 0.6f, 0.3f);
    cube.rotation = reel_quat_euler(0.4f, 0.3f, 0.2f);
    bodies[1] = lab_add(lab, cube);
    lab_run(lab, 90);
    reel_vec3 momentum = {0};
    reel_vec3 angular = {0};
    for (int i = 0; i < 2; i++) {
        reel_body_state now = lab_get(lab, bodies[i]);
        assert_true(reel_vec3_length(now.spin) > 0.1f);
        momentum = reel_vec3_add_scaled(momentum, now.velocity, 6);
        angular = reel_vec3_add_scaled(reel_vec3_add(angular, now.spin),
                                       reel_vec3_cross(now.center, now.velocity), 6);
    }
    assert_vec3_near(momentum, reel_v3(18, 0, 0), 1e-3);
    assert_vec3_near(angular, reel_v3(0, 0, 0), 0.1);
}

static void floating_bodies_have_the_draught_that_archimedes_gives(void **state) {
    laboratory *lab = *state;
    lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_STATIC,
                                 .position = {0, -5, 0},
                                 .collider = {.size = {50, 10, 50}, .liquid_density = 1000}});
    reel_body raft =
        lab_add(lab, (reel_body_def){.position = {0, 1, 0},
                                     .rotation = reel_quat_euler(0, 0.3f, 0),
                                     .collider = {.size = {3, 0.5f, 3}, .density = 700}});
    reel_collider_def ball = lab_sphere(1);
    // A cap a quarter as high as its sphere has 5/32 of the volume.
    ball.density = 1000 * 5.0f / 32;
    reel_body buoy = lab_add(lab, (reel_body_def){.position = {5, -2, 0}, .collider = ball});
    reel_body log =
        lab_add(lab, (reel_body_def){.position = {-5, 0, 0},
                                     .rotation = reel_quat_euler(0, 0.4f, 0),
                                     .collider = {REEL_COLLIDER_SHAPE_CAPSULE, {0.5f, 3, 0.5f}}});
    reel_body stone =
        lab_add(lab, (reel_body_def){.position = {10, 0, 0}, .collider.density = 2000});
    lab_run(lab, 100);
    assert_true(lab_get(lab, stone).position.y < -3);
    lab_run(lab, 700);
    assert_near(lab_get(lab, raft).position.y, 0.25 - 0.35, 0.005);
    assert_near(reel_quat_rotate(lab_get(lab, raft).rotation, reel_v3(0, 1, 0)).y, 1, 1e-3);
    assert_near(lab_get(lab, buoy).position.y, 0.25, 0.005);
    assert_near(lab_get(lab, log).position.y, 0, 0.01);
    assert_near(reel_quat_rotate(lab_get(lab, log).rotation, reel_v3(0, 1, 0)).y, 0, 0.02);
}

static void a_moving_surface_floats_a_body_and_carries_it(void **state) {
    laboratory *lab = *state;
    reel_body raft =
        lab_add(lab, (reel_body_def){.collider = {.size = {2, 0.5f, 2}, .density = 400}});
    reel_liquid river = {{0, 1, 0}, {0, 1, 0}, {2, 0, 0}, 1000, 2};
    assert_near(reel_body_immerse(lab->physics, raft, &river), 2, 1e-5);
    for (int i = 0; i < 600; i++) {
        lab_run(lab, 1);
        reel_body_immerse(lab->physics, raft, &river);
    }
    assert_near(lab_get(lab, raft).position.y, 1.05, 0.002);
    assert_near(lab_get(lab, raft).velocity.x, 2, 0.01);
}

static void a_body_rests_on_one_a_hundred_times_lighter(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_body light = lab_add(lab, (reel_body_def){.position = {0, 0.5f, 0}, .mass = 1});
    reel_body heavy = lab_add(lab, (reel_body_def){.position = {0.1f, 1.5f, 0.05f}, .mass = 100});
    lab_run(lab, 300);
    assert_vec3_near(lab_get(lab, light).position, reel_v3(0, 0.5f, 0), 0.02);
    assert_vec3_near(lab_get(lab, heavy).position, reel_v3(0.1f, 1.5f, 0.05f), 0.04);
    assert_false(lab_get(lab, heavy).awake);
}

static void a_pile_sleeps_and_wakes_when_its_support_goes(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_body table = lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_STATIC,
                                                   .position = {0, 2.5f, 0},
                                                   .collider.size = {12, 1, 12}});
    reel_body apart = lab_add(lab, (reel_body_def){.position = {20, 0.5f, 0}});
    reel_rng rng = {1};
    reel_body boxes[27];
    for (int i = 0; i < 27; i++) {
        int column = i % 3;
        int row = i / 3 % 3;
        int level = i / 9;
        reel_vec3 place = {1.2f * (float)(column - 1), 3.6f + 1.2f * (float)level,
                           1.2f * (float)(row - 1)};
        boxes[i] = lab_add(
            lab, (reel_body_def){.position = reel_vec3_add(place, lab_random_point(&rng, 0.09f))});
    }
    lab_run(lab, 200);
    assert_int_equal(reel_physics_count(lab->physics).awake, 0);
    uint64_t hash = reel_physics_hash(lab->physics, 0);
    lab_run(lab, 20);
    assert_int_equal(reel_physics_hash(lab->physics, 0), hash);
    assert_true(reel_body_destroy(lab->physics, table));
    assert_int_equal(reel_physics_count(lab->physics).awake, 27);
    assert_false(lab_get(lab, apart).awake);
    lab_run(lab, 400);
    for (int i = 0; i < 27; i++)
        assert_true(lab_get(lab, boxes[i]).position.y < 2.6f);
    assert_int_equal(reel_physics_count(lab->physics).awake, 0);
}

static void a_blow_wakes_a_sleeping_stack_at_once(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_body low = lab_add(lab, (reel_body_def){.position = {0, 0.5f, 0}});
    reel_body high = lab_add(lab, (reel_body_def){.position = {0, 1.5f, 0}});
    lab_run(lab, 60);
    assert_false(lab_get(lab, low).awake);
    lab_add(lab, (reel_body_def){
                     .position = {-2, 1.7f, 0}, .velocity = {8, 0, 0}, .collider = lab_sphere(1)});
    while (lab_get(lab, high).velocity.x == 0)
        lab_run(lab, 1);
    assert_true(lab_get(lab, low).awake);
    assert_near(lab_get(lab, low).position.y, 0.5, 0.01);
}

static void a_kinematic_platform_carries_its_load(void **state) {
    laboratory *lab = *state;
    reel_body platform =
        lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_KINEMATIC, .collider.size = {6, 1, 6}});
    reel_body load = lab_add(lab, (reel_body_def){.position = {1, 1, 0}});
    lab_run(lab, 60);
    assert_int_equal(reel_physics_count(lab->physics).awake, 0);
    reel_quat turn = reel_quat_axis_angle(reel_v3(0, 1, 0), 1);
    reel_body_move_to(lab->physics, platform, reel_v3(0.1f, 1, 0), turn, 5);
    lab_run(lab, 300);
    assert_vec3_near(lab_get(lab, platform).position, reel_v3(0.1f, 1, 0), 1e-4);
    assert_near(reel_quat_angle(lab_get(lab, platform).rotation, turn), 0, 1e-3);
    assert_vec3_near(lab_get(lab, load).position, reel_v3(0.1f + (float)cos(1), 2, -(float)sin(1)),
                     0.02);
}

static void a_body_changes_type(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_body shelf =
        lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_STATIC, .position = {0, 2, 0}});
    reel_body load = lab_add(lab, (reel_body_def){.position = {0, 3, 0}});
    lab_run(lab, 60);
    assert_near(lab_get(lab, load).position.y, 3, 0.003);
    assert_true(reel_body_set_type(lab->physics, shelf, REEL_BODY_TYPE_DYNAMIC));
    lab_run(lab, 120);
    assert_near(lab_get(lab, load).position.y, 1.5, 0.01);
    assert_true(reel_body_set_type(lab->physics, load, REEL_BODY_TYPE_STATIC));
    assert_true(reel_body_destroy(lab->physics, shelf));
    lab_run(lab, 30);
    assert_near(lab_get(lab, load).position.y, 1.5, 0.01);
}

static void locked_axes_keep_a_game_flat(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_rng rng = {3};
    reel_body bodies[12];
    for (int i = 0; i < 12; i++) {
        reel_vec3 jitter = lab_random_point(&rng, 0.3f);
        bodies[i] = lab_add(lab, (reel_body_def){.position = {jitter.x, 1 + 1.5f * (float)i,
                                                              0.25f * (float)(i % 2)},
                                                 .velocity = {0, 0, 5},
                                                 .spin = {1, 2, 3},
                                                 .lock_position = REEL_AXES_Z,
                                                 .lock_rotation = REEL_AXES_XY});
    }
    lab_run(lab, 500);
    for (int i = 0; i < 12; i++) {
        reel_body_state now = lab_get(lab, bodies[i]);
        assert_near(now.position.z, 0.25 * (i % 2), 0);
        assert_near(fabsf(now.rotation.x) + fabsf(now.rotation.y), 0, 0);
        assert_true(now.position.y > 0.49f);
        assert_false(now.awake);
    }
}

static void a_gyroscopic_body_keeps_its_angular_momentum(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body book = lab_add(lab, (reel_body_def){.spin = {0.05f, 4, 0},
                                                  .collider.size = {1, 2, 3},
                                                  .mass = 12,
                                                  .spin_damping = REEL_ZERO,
                                                  .gyroscopic = true});
    float least_upright = 1;
    for (int i = 0; i < 400; i++) {
        lab_run(lab, 1);
        reel_body_state now = lab_get(lab, book);
        reel_vec3 own = reel_quat_rotate(reel_quat_inverse(now.rotation), now.spin);
        reel_vec3 momentum = reel_quat_rotate(now.rotation, reel_vec3_mul(own, reel_v3(13, 10, 5)));
        assert_vec3_near(momentum, reel_v3(0.65f, 40, 0), 1);
        least_upright = reel_min(least_upright, own.y / 4);
    }
    // Spun about its middle axis, it flips over.
    assert_true(least_upright < -0.9f);
}

static void an_explosion_pushes_by_area_and_fades(void **state) {
    laboratory *lab = *state;
    reel_body near = lab_add(lab, (reel_body_def){.position = {1.5f, 0, 0}, .mass = 100});
    reel_body far = lab_add(
        lab, (reel_body_def){.position = {0, 0, -4}, .collider = lab_sphere(2), .mass = 100});
    reel_body beyond = lab_add(lab, (reel_body_def){.position = {4.5f, 4.5f, 0}});
    reel_body feather = lab_add(lab, (reel_body_def){.position = {0, 2, 0}, .mass = 0.01f});
    assert_true(reel_physics_explode(lab->physics, &(reel_explosion_def){.impulse = 1000}, NULL));
    assert_vec3_near(lab_get(lab, near).velocity, reel_v3(8, 0, 0), 1e-3);
    assert_vec3_near(lab_get(lab, far).velocity, reel_v3(0, 0, (float)(-4 * REEL_PI)), 1e-3);
    assert_vec3_near(lab_get(lab, beyond).velocity, reel_v3(0, 0, 0), 0);
    assert_vec3_near(lab_get(lab, feather).velocity, reel_v3(0, 30, 0), 1e-3);
}

static void a_tray_bears_more_bodies_than_there_are_colours(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    lab_add(lab, (reel_body_def){.position = {0, 0.25f, 0}, .collider.size = {14, 0.5f, 14}});
    reel_body last = {0};
    for (int x = -6; x <= 6; x++)
        for (int z = -6; z <= 6; z++)
            last = lab_add(lab, (reel_body_def){.position = {(float)x, 0.8f, (float)z},
                                                .collider.size = {0.5f, 0.5f, 0.5f}});
    lab_run(lab, 90);
    assert_vec3_near(lab_get(lab, last).position, reel_v3(6, 0.75f, 6), 0.005);
    assert_int_equal(reel_physics_count(lab->physics).awake, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(free_fall_follows_the_parabola),
        LAB_TEST(forces_and_impulses_follow_newton),
        LAB_TEST(damping_is_exponential),
        LAB_TEST(a_box_sticks_below_the_angle_of_friction_and_slides_above),
        LAB_TEST(a_ball_rolls_down_at_five_sevenths_of_sliding),
        LAB_TEST(a_bounce_reaches_the_square_of_its_restitution),
        LAB_TEST(an_elastic_collision_shares_momentum_as_it_should),
        LAB_TEST(a_glancing_collision_keeps_both_momenta),
        LAB_TEST(floating_bodies_have_the_draught_that_archimedes_gives),
        LAB_TEST(a_moving_surface_floats_a_body_and_carries_it),
        LAB_TEST(a_body_rests_on_one_a_hundred_times_lighter),
        LAB_TEST(a_pile_sleeps_and_wakes_when_its_support_goes),
        LAB_TEST(a_blow_wakes_a_sleeping_stack_at_once),
        LAB_TEST(a_kinematic_platform_carries_its_load),
        LAB_TEST(a_body_changes_type),
        LAB_TEST(locked_axes_keep_a_game_flat),
        LAB_TEST(a_gyroscopic_body_keeps_its_angular_momentum),
        LAB_TEST(an_explosion_pushes_by_area_and_fades),
        LAB_TEST(a_tray_bears_more_bodies_than_there_are_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
