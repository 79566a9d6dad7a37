#include "lab.h"

static const reel_body world = {0};

static reel_joint_status status_of(const laboratory *lab, reel_joint joint) {
    return reel_physics_joint_status(lab->physics, joint);
}

static float gap_of(const laboratory *lab, reel_joint joint) {
    return reel_vec3_distance(status_of(lab, joint).anchor, status_of(lab, joint).other_anchor);
}

// The time between the first and the fourth time that a body crosses x = 0 to the right, over
// three.
static double period_of(const laboratory *lab, reel_body body) {
    double times[4];
    int crossings = 0;
    for (int step = 0; crossings < 4; step++) {
        assert_true(step < 2000);
        float before = lab_get(lab, body).position.x;
        lab_run(lab, 1);
        float after = lab_get(lab, body).position.x;
        if (before < 0 && after >= 0)
            times[crossings++] = (step + before / (double)(before - after)) * LAB_STEP;
    }
    return (times[3] - times[0]) / 3;
}

static void a_pendulum_keeps_its_period_and_its_swing(void **state) {
    laboratory *lab = *state;
    const reel_joint_kind kinds[] = {REEL_JOINT_KIND_BALL, REEL_JOINT_KIND_HINGE,
                                     REEL_JOINT_KIND_DISTANCE};
    for (int i = 0; i < REEL_COUNT(kinds); i++) {
        lab_reset(lab, (reel_physics_def){0});
        bool string = kinds[i] == REEL_JOINT_KIND_DISTANCE;
        reel_vec3 start = {2 * (float)sin(0.3), -2 * (float)cos(0.3), 0};
        reel_body bob = lab_add(lab, (reel_body_def){.position = start,
                                                     .collider = lab_sphere(0.4f),
                                                     .spin_damping = REEL_ZERO});
        lab_join(lab, bob, world,
                 (reel_joint_def){kinds[i], string ? start : reel_v3(0, 0, 0), .axis = {0, 0, 1}});
        double length = string ? 2 : 2 + 0.4 * 0.2 * 0.2 / 2;
        assert_near(period_of(lab, bob), 2 * REEL_PI * sqrt(length / LAB_GRAVITY) * (1 + 0.09 / 16),
                    0.003);
        assert_near(reel_vec3_length(lab_get(lab, bob).velocity),
                    sqrt(2 * LAB_GRAVITY * 4 * (1 - cos(0.3)) / length), 0.015);
    }
}

// A bar from the origin to x = 2.
static reel_body add_bar(const laboratory *lab) {
    return lab_add(lab, (reel_body_def){.position = {1, 0, 0},
                                        .collider.size = {2, 0.1f, 0.1f},
                                        .mass = 10,
                                        .spin_damping = REEL_ZERO});
}

static void a_hinge_stops_at_its_limits(void **state) {
    laboratory *lab = *state;
    reel_body bar = add_bar(lab);
    reel_joint hinge = lab_join(
        lab, bar, world,
        (reel_joint_def){REEL_JOINT_KIND_HINGE, .axis = {0, 0, 1}, .lower = -0.5f, .upper = 0.25f});
    for (int i = 0; i < 90; i++) {
        lab_run(lab, 1);
        assert_true(status_of(lab, hinge).value > -0.505f);
    }
    assert_near(status_of(lab, hinge).value, -0.5, 0.002);
    assert_vec3_near(status_of(lab, hinge).force, reel_v3(0, 10 * LAB_GRAVITY, 0), 0.5);
    assert_vec3_near(status_of(lab, hinge).torque,
                     reel_v3(0, 0, (float)(10 * LAB_GRAVITY * cos(0.5))), 0.5);
    reel_body_add_impulse(lab->physics, bar, reel_v3(0, 40, 5), reel_v3(2, -1, 0));
    for (int i = 0; i < 30; i++) {
        lab_run(lab, 1);
        assert_true(status_of(lab, hinge).value < 0.26f);
        assert_true(status_of(lab, hinge).swing < 0.005f);
        assert_true(gap_of(lab, hinge) < 0.003f);
    }
    assert_true(reel_physics_limit_joint(lab->physics, hinge, 0.1f, 0.1f, NULL));
    lab_run(lab, 30);
    assert_near(status_of(lab, hinge).value, 0.1, 0.002);
}

static void a_motor_speeds_up_by_its_torque_and_holds_its_speed(void **state) {
    laboratory *lab = *state;
    reel_body bar = add_bar(lab);
    reel_joint hinge = lab_join(
        lab, bar, world,
        (reel_joint_def){REEL_JOINT_KIND_HINGE, .drive = {.motor_force = 20, .motor_speed = 3}});
    lab_run(lab, 60);
    assert_near(lab_get(lab, bar).spin.y, 20 / (10 * 4.0 / 3), 0.01);
    lab_run(lab, 120);
    assert_near(lab_get(lab, bar).spin.y, 3, 0.005);
    assert_true(reel_physics_drive_joint(lab->physics, hinge,
                                         &(reel_joint_drive_def){.motor_force = 80}, NULL));
    lab_run(lab, 40);
    assert_near(lab_get(lab, bar).spin.y, 0, 1e-3);
}

static void springs_swing_as_often_as_they_are_asked(void **state) {
    laboratory *lab = *state;
    const reel_joint_def joints[] = {
        {REEL_JOINT_KIND_HINGE, {0, 0, 1}},
        {REEL_JOINT_KIND_FIXED, {0, 0, 1}},
        {REEL_JOINT_KIND_SLIDER, .axis = {1, 0, 0}},
        {REEL_JOINT_KIND_DISTANCE, .other_anchor = {3, 0, 0}},
    };
    for (int i = 0; i < REEL_COUNT(joints); i++) {
        lab_weightless(lab);
        reel_body body =
            lab_add(lab, (reel_body_def){.velocity = {1, 0, 0}, .spin_damping = REEL_ZERO});
        reel_joint_def def = joints[i];
        def.drive = (reel_joint_drive_def){.spring = 0.8f, .damping = REEL_ZERO};
        lab_join(lab, body, world, def);
        assert_near(period_of(lab, body), 1.25, 0.005);
    }
}

static void a_slider_moves_only_along_its_axis(void **state) {
    laboratory *lab = *state;
    reel_body bar = add_bar(lab);
    reel_joint slider = lab_join(
        lab, bar, world,
        (reel_joint_def){REEL_JOINT_KIND_SLIDER, .axis = {3, -4, 0}, .lower = -1, .upper = 2});
    lab_run(lab, 30);
    assert_near(status_of(lab, slider).value, 0.8 * LAB_GRAVITY / 8, 0.01);
    lab_run(lab, 60);
    assert_vec3_near(lab_get(lab, bar).position, reel_v3(2.2f, -1.6f, 0), 0.003);
    assert_near(reel_quat_angle(lab_get(lab, bar).rotation, REEL_QUAT_IDENTITY), 0, 0.003);
    reel_physics_drive_joint(lab->physics, slider,
                             &(reel_joint_drive_def){.motor_force = 500, .motor_speed = -4}, NULL);
    lab_run(lab, 90);
    assert_near(status_of(lab, slider).value, -1, 0.003);
}

static void a_rope_is_slack_until_its_length(void **state) {
    laboratory *lab = *state;
    reel_body body = lab_add(lab, (reel_body_def){.position = {0, -1, 0}, .mass = 5});
    reel_joint rope = lab_join(lab, body, world,
                               (reel_joint_def){REEL_JOINT_KIND_DISTANCE, {0, -1, 0}, .upper = 3});
    lab_run(lab, 20);
    assert_near(lab_get(lab, body).velocity.y, -LAB_GRAVITY / 3, 1e-3);
    lab_run(lab, 60);
    assert_near(status_of(lab, rope).value, 3, 0.002);
    assert_near(status_of(lab, rope).force.y, 5 * LAB_GRAVITY, 0.1);
}

static void a_fixed_joint_makes_two_bodies_one(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_body first = lab_add(lab, (reel_body_def){.position = {0, 3, 0}, .spin = {3, 2, 5}});
    reel_body second = lab_add(
        lab, (reel_body_def){.position = {0.9f, 3.4f, 0}, .collider.size = {2, 0.3f, 0.3f}});
    lab_join(lab, second, first, (reel_joint_def){REEL_JOINT_KIND_FIXED, {0.5f, 3, 0}});
    lab_run(lab, 300);
    reel_body_state a = lab_get(lab, first);
    reel_body_state b = lab_get(lab, second);
    assert_near(reel_quat_angle(a.rotation, b.rotation), 0, 0.005);
    assert_vec3_near(
        b.position, reel_vec3_add(a.position, reel_quat_rotate(a.rotation, reel_v3(0.9f, 0.4f, 0))),
        0.005);
    assert_false(a.awake || b.awake);
}

static void a_shoulder_stays_in_its_cone_and_twist(void **state) {
    laboratory *lab = *state;
    reel_body bar = add_bar(lab);
    reel_joint shoulder = lab_join(lab, bar, world,
                                   (reel_joint_def){REEL_JOINT_KIND_CONE_TWIST, .axis = {1, 0, 0},
                                                    .lower = -0.2f, .upper = 0.4f, .cone = 0.7f});
    reel_rng rng = {5};
    float widest = 0;
    float least = 0;
    float most = 0;
    for (int i = 0; i < 600; i++) {
        reel_body_state now = lab_get(lab, bar);
        if (i % 20 == 0)
            reel_body_set_spin(lab->physics, bar,
                               reel_vec3_add(now.spin, lab_random_point(&rng, 8)));
        lab_run(lab, 1);
        widest = reel_max(widest, status_of(lab, shoulder).swing);
        least = reel_min(least, status_of(lab, shoulder).value);
        most = reel_max(most, status_of(lab, shoulder).value);
    }
    assert_near(widest, 0.7, 0.02);
    assert_near(least, -0.2, 0.02);
    assert_near(most, 0.4, 0.02);
}

static void a_ball_joint_is_driven_to_a_rotation(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body bar = add_bar(lab);
    reel_quat target = reel_quat_euler(1.2f, 0.5f, -0.8f);
    lab_join(lab, bar, world,
             (reel_joint_def){.axis = {1, 2, 3},
                              .drive = {.spring = 2, .damping = 1, .target_rotation = target}});
    lab_run(lab, 240);
    assert_near(reel_quat_angle(lab_get(lab, bar).rotation, target), 0, 0.005);
}

static void a_soft_limit_gives_by_its_spring(void **state) {
    laboratory *lab = *state;
    lab_reset(lab, (reel_physics_def){.never_sleeps = true});
    reel_joint slider = lab_join(
        lab, add_bar(lab), world,
        (reel_joint_def){REEL_JOINT_KIND_SLIDER, .lower = -0.5f, .upper = 1, .limit_spring = 2});
    lab_run(lab, 240);
    assert_near(status_of(lab, slider).value, -0.5 - LAB_GRAVITY / pow(4 * REEL_PI, 2), 1e-3);
}

static void a_joint_breaks_over_its_strength_and_says_so(void **state) {
    laboratory *lab = *state;
    reel_body held = lab_add(lab, (reel_body_def){.mass = 10});
    reel_body dropped = lab_add(lab, (reel_body_def){.position = {5, 0, 0}, .mass = 10, .user = 7});
    reel_joint strong =
        lab_join(lab, held, world, (reel_joint_def){.anchor = {0, 1, 0}, .break_force = 110});
    reel_joint weak =
        lab_join(lab, dropped, world, (reel_joint_def){.anchor = {5, 1, 0}, .break_force = 90});
    lab_run(lab, 1);
    int count;
    const reel_physics_event *events = reel_physics_events(lab->physics, &count);
    assert_int_equal(count, 1);
    assert_int_equal(events->kind, REEL_PHYSICS_EVENT_KIND_BREAK);
    assert_int_equal(events->joint, weak.id);
    assert_int_equal(events->users[0], 7);
    lab_run(lab, 60);
    assert_true(reel_physics_has_joint(lab->physics, strong));
    assert_false(reel_physics_has_joint(lab->physics, weak));
    assert_true(lab_get(lab, dropped).position.y < -4);
    reel_body_destroy(lab->physics, held);
    assert_false(reel_physics_unjoin(lab->physics, strong));
}

static void joined_bodies_collide_again_once_parted(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body first = lab_add(lab, (reel_body_def){0});
    reel_body second = lab_add(lab, (reel_body_def){.position = {0.8f, 0, 0}});
    reel_joint slider =
        lab_join(lab, second, first, (reel_joint_def){REEL_JOINT_KIND_SLIDER, .axis = {1, 0, 0}});
    lab_run(lab, 30);
    assert_near(lab_get(lab, second).position.x, 0.8, 1e-5);
    assert_true(reel_physics_unjoin(lab->physics, slider));
    lab_run(lab, 60);
    assert_near(lab_get(lab, second).position.x - lab_get(lab, first).position.x, 1, 0.02);
}

static void a_kinematic_body_drags_and_wakes_what_is_joined_to_it(void **state) {
    laboratory *lab = *state;
    reel_body hand = lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_KINEMATIC});
    reel_body bar = add_bar(lab);
    lab_join(lab, bar, hand, (reel_joint_def){REEL_JOINT_KIND_FIXED});
    lab_run(lab, 60);
    assert_false(lab_get(lab, bar).awake);
    reel_body_move_to(lab->physics, hand, reel_v3(0, 2, 0),
                      reel_quat_euler((float)REEL_PI / 2, 0, 0), 1);
    lab_run(lab, 60);
    assert_vec3_near(lab_get(lab, bar).position, reel_v3(0, 2, -1), 0.003);
}

static void a_light_chain_bears_a_hundred_times_a_link(void **state) {
    laboratory *lab = *state;
    reel_joint joints[20];
    reel_body last = world;
    for (int i = 0; i < REEL_COUNT(joints); i++) {
        bool is_weight = i == REEL_COUNT(joints) - 1;
        float thickness = is_weight ? 0.5f : 0.1f;
        reel_body link = lab_add(lab, (reel_body_def){.position = {0.5f * (float)i + 0.25f, 0, 0},
                                                      .velocity = {0, 0, 1},
                                                      .collider.size = {0.5f, thickness, thickness},
                                                      .mass = is_weight ? 100 : 1,
                                                      .group = 1});
        joints[i] = lab_join(lab, link, last, (reel_joint_def){.anchor = {0.5f * (float)i, 0, 0}});
        last = link;
    }
    for (int step = 0; step < 400; step++) {
        lab_run(lab, 1);
        assert_true(reel_vec3_length(lab_get(lab, last).velocity) < sqrt(2 * LAB_GRAVITY * 11));
        for (int i = 0; i < REEL_COUNT(joints); i++)
            assert_true(gap_of(lab, joints[i]) < 0.06f);
    }
}

static void a_heap_of_jointed_figures_comes_to_rest_whole(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_rng rng = {2};
    reel_joint joints[8 * 7];
    int count = 0;
    for (int figure = 0; figure < 8; figure++) {
        reel_vec3 at = lab_random_point(&rng, 0.5f);
        reel_body last = world;
        for (int limb = 0; limb < 8; limb++) {
            at.y = 1 + 3.3f * (float)figure + 0.4f * (float)limb;
            reel_body part =
                lab_add(lab, (reel_body_def){.position = at,
                                             .spin = lab_random_point(&rng, 9),
                                             .collider = {REEL_COLLIDER_SHAPE_CAPSULE,
                                                          {limb == 4 ? 0.35f : 0.12f, 0.45f, 0}}});
            reel_joint_def def = {limb % 2 ? REEL_JOINT_KIND_CONE_TWIST : REEL_JOINT_KIND_HINGE,
                                  {at.x, at.y - 0.2f, at.z},
                                  .axis = {limb % 2 == 0, limb % 2, 0},
                                  .lower = -0.5f,
                                  .upper = 0.8f,
                                  .drive.motor_force = 0.3f};
            if (limb > 0)
                joints[count++] = lab_join(lab, part, last, def);
            last = part;
        }
    }
    lab_run(lab, 900);
    assert_int_equal(reel_physics_count(lab->physics).awake, 0);
    for (int i = 0; i < count; i++) {
        assert_true(gap_of(lab, joints[i]) < 0.003f);
        assert_near(status_of(lab, joints[i]).value, 0.15, 0.67);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_pendulum_keeps_its_period_and_its_swing),
        LAB_TEST(a_hinge_stops_at_its_limits),
        LAB_TEST(a_motor_speeds_up_by_its_torque_and_holds_its_speed),
        LAB_TEST(springs_swing_as_often_as_they_are_asked),
        LAB_TEST(a_slider_moves_only_along_its_axis),
        LAB_TEST(a_rope_is_slack_until_its_length),
        LAB_TEST(a_fixed_joint_makes_two_bodies_one),
        LAB_TEST(a_shoulder_stays_in_its_cone_and_twist),
        LAB_TEST(a_ball_joint_is_driven_to_a_rotation),
        LAB_TEST(a_soft_limit_gives_by_its_spring),
        LAB_TEST(a_joint_breaks_over_its_strength_and_says_so),
        LAB_TEST(joined_bodies_collide_again_once_parted),
        LAB_TEST(a_kinematic_body_drags_and_wakes_what_is_joined_to_it),
        LAB_TEST(a_light_chain_bears_a_hundred_times_a_link),
        LAB_TEST(a_heap_of_jointed_figures_comes_to_rest_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
