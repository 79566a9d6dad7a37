// Springs, tyres and the engine, against closed forms.
#include "yard.h"

#include <reel/physics_mass.h>

#define DEGREE ((float)REEL_PI / 180)

static void it_sags_by_its_weight_over_its_springs(void **state) {
    (void)state;
    for (int quarters = 4; quarters <= 16; quarters += 6) {
        float hertz = (float)quarters / 4, turn_rate = 2 * (float)REEL_PI * hertz;
        float sag = YARD_GRAVITY / (turn_rate * turn_rate);
        yard place = yard_open(&(yard_def){{NO_AIDS, .spring = hertz, .travel = 0.3f,
                                            .ride_height = 0.1f, .center_of_mass = {0, 0, 0.26f}}});
        yard_drive(&place, (reel_pedals){0}, 5);
        assert_near(yard_body(&place).position.y, 0.1, 2e-4);
        for (int i = 0; i < 4; i++) {
            reel_wheel_status wheel = reel_vehicle_wheel(place.car, i);
            assert_near(wheel.compression, sag, sag / 100);
            assert_near(wheel.load, 1200 * YARD_GRAVITY * (wheel.front ? 0.3 : 0.2), 5);
        }
        // Hooke: half as much weight again sinks it by half its sag.
        reel_body_set_gravity_scale(place.physics, place.body, 1.5f);
        yard_drive(&place, (reel_pedals){0}, 5);
        assert_near(0.1 - yard_body(&place).position.y, sag / 2, sag / 100);
        yard_close(&place);
    }
}

static void a_hard_landing_bottoms_out(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){{NO_AIDS, .travel = 0.1f}});
    reel_body_teleport(place.physics, place.body, reel_v3(0, 3, 0), REEL_QUAT_IDENTITY);
    float lowest = 0;
    bool has_bottomed = false;
    for (int step = 0; step < 180; step++) {
        yard_step(&place);
        lowest = reel_min(lowest, yard_body(&place).position.y);
        has_bottomed |= reel_vehicle_wheel(place.car, 0).bottomed;
    }
    assert_true(has_bottomed);
    assert_near(lowest, -0.125, 0.03);
    assert_near(yard_body(&place).position.y, 0, 1e-3);
    yard_close(&place);
}

static float braking_distance(yard_def def, float speed) {
    def.car.engine_brake = REEL_ZERO;
    yard place = yard_open(&def);
    yard_launch(&place, speed);
    float start = yard_body(&place).center.z;
    yard_drive(&place, (reel_pedals){.brake = 1}, 20);
    float distance = yard_body(&place).center.z - start;
    assert_near(yard_body(&place).center.x, 0, 0.1);
    yard_close(&place);
    return distance;
}

static void braking_distance_follows_from_friction(void **state) {
    (void)state;
    const float speed = 30, half_squared = speed * speed / 2;
    yard_def locked = {{NO_AIDS, .brake = 50, .grip = 1, .slide_grip = 0.7f}};
    float expected = half_squared / (0.7f * YARD_GRAVITY);
    assert_near(braking_distance(locked, speed), expected, expected * 0.015);
    locked.surface = "ice";
    locked.car.slide_grip = 0.9f;
    expected = half_squared / (0.22f * 0.9f * YARD_GRAVITY);
    assert_near(braking_distance(locked, speed), expected, expected * 0.015);
    // Just short of locking, static friction holds, and stops it sooner than sliding would.
    yard_def holding = {{NO_AIDS, .brake = 9, .grip = 1, .slide_grip = 0.7f}};
    expected = half_squared / (9 + 0.012f * YARD_GRAVITY);
    assert_near(braking_distance(holding, speed), expected, expected * 0.015);
}

static void a_braked_car_holds_still_on_a_slope(void **state) {
    (void)state;
    for (int turn = 0; turn < 10; turn++) {
        yard_def def = {.tilt = reel_quat_euler(0, 20 * DEGREE, 0),
                        .yaw = (float)turn * 45 * DEGREE};
        if (turn % 2)
            def.car = (reel_vehicle_def){NO_AIDS};
        reel_pedals braked = {.brake = turn < 8, .hand_brake = turn >= 8};
        yard place = yard_open(&def);
        yard_drive(&place, braked, 4);
        reel_vec3 parked = yard_body(&place).center;
        yard_drive(&place, braked, 30);
        assert_near(reel_vec3_distance(yard_body(&place).center, parked), 0, 1e-3);
        yard_drive(&place, (reel_pedals){0}, 2);
        assert_true(turn % 4 == 2 || reel_vec3_distance(yard_body(&place).center, parked) > 2);
        yard_close(&place);
    }
}

static void side_force_grows_with_slip_angle(void **state) {
    (void)state;
    yard place =
        yard_open(&(yard_def){{NO_AIDS, .engine_brake = REEL_ZERO, .grip = 1, .slip_angle = 0.1f}});
    yard_launch(&place, 15);
    yard_drive(&place, (reel_pedals){.steer = 0.08f}, 3);
    reel_body_state body = yard_body(&place);
    float turning = -body.spin.y * reel_vec3_length(body.velocity);
    assert_true(turning > 3);
    for (int i = 0; i < 4; i++)
        assert_near(reel_vehicle_wheel(place.car, i).slip_angle, -0.1 * turning / YARD_GRAVITY,
                    0.003);
    yard_close(&place);
}

static void the_engine_pulls_by_its_curve_and_gear(void **state) {
    (void)state;
    yard place =
        yard_open(&(yard_def){{NO_AIDS, .gearbox = REEL_GEARBOX_MANUAL, .torque = 100,
                               .torque_curve = {0, 1}, .torque_curve_count = 2, .gears = {2, 1},
                               .gear_count = 2, .top_speed = 40, .red_line = 6000}});
    yard_launch(&place, 12);
    yard_drive(&place, (reel_pedals){.throttle = 1}, 1);
    float before = yard_status(&place).speed;
    yard_drive(&place, (reel_pedals){.throttle = 1}, 0.5f);
    float after = yard_status(&place).speed, share = (before + after) / 2 / 20;
    float force = 100 * share * (6000 * (float)REEL_PI / 30) / 20;
    assert_near((after - before) / 0.5, force / 1200 - 0.012 * YARD_GRAVITY, 0.02);
    yard_drive(&place, (reel_pedals){.throttle = 1}, 10);
    assert_near(yard_status(&place).speed, 20, 0.1);
    assert_near(yard_status(&place).revs, 6000, 30);
    yard_drive(&place, (reel_pedals){.throttle = 1, .shift = 1}, 40);
    assert_int_equal(yard_status(&place).gear, 2);
    assert_near(yard_status(&place).speed, 40, 0.2);
    yard_close(&place);
}

static void an_automatic_goes_up_through_its_gears_and_reverses(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){0});
    yard_drive(&place, (reel_pedals){.throttle = 1}, 40);
    assert_int_equal(yard_status(&place).gear, 5);
    assert_near(yard_status(&place).speed, 50, 0.25);
    assert_near(yard_body(&place).center.x, 0, 1);
    yard_drive(&place, (reel_pedals){.throttle = -1}, 8);
    assert_int_equal(yard_status(&place).gear, -1);
    assert_true(yard_status(&place).speed < -8);
    yard_close(&place);
}

static void it_revs_downhill_and_brakes_in_a_low_gear(void **state) {
    (void)state;
    reel_vehicle_status rolled[3];
    const int shifts[] = {-1, 0, 3};
    for (int i = 0; i < 3; i++) {
        yard place = yard_open(&(yard_def){{NO_AIDS, .gearbox = REEL_GEARBOX_MANUAL},
                                           .tilt = reel_quat_euler(0, 8 * DEGREE, 0)});
        yard_drive(&place, (reel_pedals){.shift = shifts[i]}, 40);
        rolled[i] = yard_status(&place);
        yard_close(&place);
    }
    float pull = YARD_GRAVITY * (sinf(8 * DEGREE) - 0.012f * cosf(8 * DEGREE));
    assert_near(rolled[0].speed, pull * 40, 0.5);
    assert_near(rolled[0].revs, 900, 1);
    // In first gear it settles where the engine's drag equals the slope's pull.
    float top = 50 / 3.3f, drag = 0.2f * 280 * (6500 * (float)REEL_PI / 30) / top;
    assert_near(rolled[1].revs, 6500 * 1200 * pull / drag, 60);
    assert_true(rolled[1].speed < rolled[2].speed / 3);
}

static void four_driven_wheels_pull_best_on_ice(void **state) {
    (void)state;
    float speeds[3];
    for (reel_drive drive = 0; drive < 3; drive++) {
        yard place = yard_open(&(yard_def){{NO_AIDS, .drive = drive}, .surface = "ice"});
        yard_drive(&place, (reel_pedals){.throttle = 1}, 2);
        speeds[drive] = yard_status(&place).speed;
        assert_int_equal(reel_vehicle_wheel(place.car, 0).sliding, drive != REEL_DRIVE_REAR);
        assert_int_equal(reel_vehicle_wheel(place.car, 3).sliding, drive != REEL_DRIVE_FRONT);
        assert_true(yard_status(&place).revs > 6000);
        yard_close(&place);
    }
    assert_near(speeds[REEL_DRIVE_ALL], 2 * 1.15 * 0.88 * 0.22 * YARD_GRAVITY, 0.1);
    assert_true(speeds[REEL_DRIVE_FRONT] < speeds[REEL_DRIVE_REAR]);
    assert_true(speeds[REEL_DRIVE_REAR] < 0.55 * speeds[REEL_DRIVE_ALL]);
}

static void surfaces_hold_back_and_shake(void **state) {
    (void)state;
    const char *const names[] = {"tarmac", "sand"};
    for (int i = 0; i < 2; i++) {
        yard place =
            yard_open(&(yard_def){{NO_AIDS, .engine_brake = REEL_ZERO}, .surface = names[i]});
        const reel_ground_def *ground =
            reel_grounds_at(place.grounds, reel_grounds_find(place.grounds, names[i], NULL));
        assert_int_equal(place.grounds->count, 20);
        yard_launch(&place, 10);
        float shaking = 0;
        for (int step = 0; step < 180; step++) {
            yard_step(&place);
            shaking = reel_max(shaking, step > 60 ? fabsf(yard_body(&place).velocity.y) : 0);
        }
        assert_near(yard_status(&place).speed, 10 - 3 * ground->resistance * YARD_GRAVITY, 0.05);
        assert_int_equal(shaking > 0.01f, ground->roughness > 0);
        yard_close(&place);
    }
}

static void a_moving_floor_carries_it_and_a_loose_one_feels_it(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){.car.drag = REEL_ZERO});
    reel_body_def deck = {.position = {0, 0.3f, 0},
                          .velocity = {0, 0, 4},
                          .mass = 3600,
                          .collider.size = {10, 0.4f, 200},
                          .lock_position = REEL_AXES_XY,
                          .lock_rotation = REEL_AXES_XYZ};
    reel_body_create(place.physics, &deck, NULL);
    reel_body_teleport(place.physics, place.body, reel_v3(0, 0.5f, 0), REEL_QUAT_IDENTITY);
    yard_drive(&place, (reel_pedals){.hand_brake = true}, 4);
    assert_near(yard_body(&place).velocity.z, 4 * 3600.0 / (3600 + 1200), 0.02);
    assert_near(yard_status(&place).speed, 0, 0.01);
    yard_close(&place);
}

static void retuning_moves_the_mass_and_not_the_car(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){0});
    yard_launch(&place, 10);
    reel_body_state before = yard_body(&place);
    reel_vehicle_def def = *reel_vehicle_settings(place.car);
    def.mass = 2000;
    def.center_of_mass = reel_v3(0, 0.2f, -0.3f);
    reel_vehicle_configure(place.car, place.physics, &def);
    assert_vec3_near(yard_body(&place).position, before.position, 1e-5);
    assert_vec3_near(reel_body_get_mass(place.physics, place.body).center,
                     reel_v3(0, YARD_RADIUS + 0.2f, -0.3f), 1e-5);
    yard_drive(&place, (reel_pedals){.brake = 1}, 5);
    assert_near(reel_vehicle_wheel(place.car, 3).load, 1000 * YARD_GRAVITY * 1.6 / 2.6, 30);
    yard_close(&place);
}

static void bad_wheels_and_pedals_do_no_harm(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){0});
    const reel_wheel_def in_line[] = {{{0, 0, 1}}, {{0, 0, 0}}, {{0, 0, -1}}};
    reel_error error;
    assert_null(
        reel_vehicle_create(place.arena, place.physics, place.body, NULL, in_line, 2, &error));
    assert_contains(error.message, "from 3 to 8 wheels, not 2");
    assert_null(
        reel_vehicle_create(place.arena, place.physics, place.body, NULL, in_line, 3, &error));
    assert_contains(error.message, "one line");
    yard_drive(&place, (reel_pedals){NAN, INFINITY, -5, INT_MAX}, 1);
    assert_near(reel_vec3_length(yard_body(&place).position), 0, 1e-3);
    yard_close(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sags_by_its_weight_over_its_springs),
        cmocka_unit_test(a_hard_landing_bottoms_out),
        cmocka_unit_test(braking_distance_follows_from_friction),
        cmocka_unit_test(a_braked_car_holds_still_on_a_slope),
        cmocka_unit_test(side_force_grows_with_slip_angle),
        cmocka_unit_test(the_engine_pulls_by_its_curve_and_gear),
        cmocka_unit_test(an_automatic_goes_up_through_its_gears_and_reverses),
        cmocka_unit_test(it_revs_downhill_and_brakes_in_a_low_gear),
        cmocka_unit_test(four_driven_wheels_pull_best_on_ice),
        cmocka_unit_test(surfaces_hold_back_and_shake),
        cmocka_unit_test(a_moving_floor_carries_it_and_a_loose_one_feels_it),
        cmocka_unit_test(retuning_moves_the_mass_and_not_the_car),
        cmocka_unit_test(bad_wheels_and_pedals_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
