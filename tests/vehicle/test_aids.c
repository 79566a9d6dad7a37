// The control layer: steering, balance, slides, the reflex and righting.
#include "yard.h"

#include <reel/physics_mass.h>
#include <reel/random.h>

// Its yaw rate over that of the steering equation, after some time at full lock.
static float yaw_share(reel_vehicle_def car, float speed, float seconds) {
    car.steer_rate = REEL_ZERO;
    car.top_speed = speed;
    yard place = yard_open(&(yard_def){car});
    yard_launch(&place, speed);
    yard_drive(&place, (reel_pedals){.throttle = 0.8f, .steer = 1}, seconds);
    reel_body_state body = yard_body(&place);
    float forward = reel_vec3_dot(body.velocity, reel_quat_rotate(body.rotation, reel_v3(0, 0, 1)));
    float share = -body.spin.y / (forward * yard_status(&place).steer_angle / YARD_WHEELBASE);
    yard_close(&place);
    return share;
}

static void full_balance_follows_the_steering_equation(void **state) {
    (void)state;
    for (int speed = 20; speed <= 80; speed += 15)
        for (int steps = 5; steps < 200; steps *= 6)
            assert_near(
                yaw_share((reel_vehicle_def){.balance = 1}, (float)speed, (float)steps * YARD_STEP),
                1, 0.02);
    // On poor tyres a car ploughs on, and less so with each step of balance.
    float before = 1;
    for (int tenths = 0; tenths <= 9; tenths += 3) {
        reel_vehicle_def car = {
            .balance = tenths ? (float)tenths / 10 : REEL_ZERO, .cornering = 40, .grip = 0.2f};
        float miss = fabsf(1 - yaw_share(car, 40, 0.2f));

        assert_true(miss < before && (tenths > 0 || miss > 0.5f));
        before = miss;
    }
}

static void the_steer_angle_narrows_with_speed(void **state) {
    (void)state;
    for (int speed = 0; speed <= 45; speed += 15) {
        yard place = yard_open(&(yard_def){{.steer_rate = REEL_ZERO, .cornering = 20}});
        yard_launch(&place, (float)speed);
        yard_step(&place);
        yard_drive(&place, (reel_pedals){.steer = 1}, YARD_STEP);
        double expected = 1 / (1 / 0.6 + speed * speed / (YARD_WHEELBASE * 20));
        assert_near(yard_status(&place).steer_angle, expected, expected / 100);
        yard_close(&place);
    }
}

static float steer_for_a_step(yard *place, reel_pedals pedals) {
    float before = yard_status(place).steer_angle;
    yard_drive(place, pedals, YARD_STEP);
    return (yard_status(place).steer_angle - before) / 0.6f / YARD_STEP;
}

static void keys_turn_at_a_rate_and_sticks_on_a_spring(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){{.steer_curve = 1, .steer_spring = 10}});
    assert_near(steer_for_a_step(&place, (reel_pedals){.steer = 1}), 2.5, 0.01);
    while (yard_status(&place).steer_angle < 0.5f)
        yard_step(&place);
    assert_near(steer_for_a_step(&place, (reel_pedals){.steer = 1}), 4.8, 0.2);
    assert_near(steer_for_a_step(&place, (reel_pedals){.steer = -1}), -8, 0.01);
    yard_drive(&place, (reel_pedals){0}, 1);
    yard_drive(&place, (reel_pedals){.steer = 0.5f, .analog = true}, 0.1f);
    assert_near(yard_status(&place).steer_angle / (0.6 * 0.125), 1 - exp(-1), 0.04);
    float push = reel_vehicle_steer_for(place.car, -0.1f);
    yard_drive(&place, (reel_pedals){.steer = push, .analog = true}, 2);
    assert_near(yard_status(&place).steer_angle, -0.1 * YARD_WHEELBASE, 1e-3);
    yard_close(&place);
}

static void extra_drive_and_brake_add_what_they_say(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){{.drag = REEL_ZERO,
                                        .torque = REEL_ZERO,
                                        .brake = REEL_ZERO,
                                        .burnout = REEL_ZERO,
                                        .extra_drive = 12,
                                        .extra_brake = 20}});
    const float rolling = 0.012f * YARD_GRAVITY;
    yard_drive(&place, (reel_pedals){.throttle = 1}, 3);
    assert_near(yard_status(&place).speed, 3 * (12 - rolling), 0.2);
    yard_drive(&place, (reel_pedals){.brake = 1}, 1);
    assert_near(yard_status(&place).speed, 3 * 12 - 20 - 4 * rolling, 0.2);
    assert_true(yard_upness(&place) > 0.9999f);
    yard_close(&place);
}

static void a_burnout_lasts_while_the_wheel_is_turned(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){{.torque = 150}});
    yard_drive(&place, (reel_pedals){.throttle = 1, .steer = 1}, 10);
    assert_true(reel_vehicle_wheel(place.car, 3).skid > 0.9f);
    assert_true(reel_vec3_length(yard_body(&place).position) < 15);
    for (int tap = 0; tap < 20; tap++)
        yard_drive(&place, (reel_pedals){.throttle = 1, .steer = tap % 2 ? 1 : -1}, 0.1f);
    assert_near(reel_vehicle_wheel(place.car, 3).skid, 0, 0);
    yard_close(&place);
    place = yard_open(&(yard_def){{.torque = 150, .burnout = REEL_ZERO}});
    yard_drive(&place, (reel_pedals){.throttle = 1}, 0.2f);
    assert_false(reel_vehicle_wheel(place.car, 3).sliding);
    yard_close(&place);
}

static void side_friction_ends_a_slide_at_its_rate(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){{.grip = REEL_ZERO, .drag = REEL_ZERO, .side_friction = 2}});
    reel_body_set_velocity(place.physics, place.body, reel_v3(10, 0, 0));
    yard_drive(&place, (reel_pedals){0}, 1);
    assert_near(yard_body(&place).velocity.x, 10 * exp(-2), 0.06);
    yard_close(&place);
}

static void roll_control_keeps_a_tall_car_on_its_wheels(void **state) {
    (void)state;
    for (int is_on = 0; is_on < 2; is_on++) {
        yard_def def = {{NO_AIDS, .grip = 1.6f, .center_of_mass = {0, 0.6f, 0}}};
        def.car.roll_limit = is_on ? 0.15f : REEL_ZERO;
        yard place = yard_open(&def);
        yard_launch(&place, 25);
        reel_vehicle_press(place.car, &(reel_pedals){.steer = 0.3f});
        float least = 1;
        for (int step = 0; step < 180; step++) {
            yard_step(&place);
            least = reel_min(least, yard_upness(&place));
        }
        assert_true(is_on ? least > cosf(0.2f) : least < 0.2f);
        yard_close(&place);
    }
}

static void the_hand_brake_swings_the_tail(void **state) {
    (void)state;
    float drifts[3];
    for (int i = 0; i < 3; i++) {
        yard place = yard_open(&(yard_def){{.hand_brake = i == 2 ? REEL_ZERO : 1}});
        yard_launch(&place, 25);
        yard_drive(&place, (reel_pedals){.steer = 1, .hand_brake = i > 0}, 1);
        drifts[i] = -yard_status(&place).drift;
        yard_close(&place);
    }
    assert_true(drifts[1] > 2 * drifts[0] && drifts[0] > 0);
    assert_near(drifts[2], drifts[0], 0);
}

static reel_vec3 random_vector(reel_rng *rng, float x, float y, float z) {
    reel_vec3 drawn;
    drawn.x = reel_rng_range(rng, -x, x);
    drawn.y = reel_rng_range(rng, -y, y);
    drawn.z = reel_rng_range(rng, -z, z);
    return drawn;
}

static double energy_of(const yard *place) {
    reel_body_state body = yard_body(place);
    reel_body_mass mass = reel_body_get_mass(place->physics, place->body);
    reel_vec3 spin = reel_quat_rotate(reel_quat_inverse(body.rotation), body.spin);
    reel_vec3 mixed = {spin.x * spin.y, spin.x * spin.z, spin.y * spin.z};
    double energy = mass.mass * (reel_vec3_dot(body.velocity, body.velocity) / 2.0 +
                                 YARD_GRAVITY * body.center.y) +
                    reel_vec3_dot(reel_vec3_mul(spin, spin), mass.inertia) / 2.0 +
                    reel_vec3_dot(mixed, mass.products);
    double spring = mass.mass / 4 * YARD_GRAVITY / (YARD_RADIUS / 4);
    for (int i = 0; i < 4; i++)
        energy += spring * pow(reel_vehicle_wheel(place->car, i).compression, 2) / 2;
    return energy;
}

typedef struct jump {
    bool is_on_wheels;
    // Its top as it came down, and the most energy that it had afterwards over what it had then.
    reel_vec3 top;
    double energy_share;
} jump;

// Righting is off, so that only the reflex can save it.
static jump make_jump(int seed, float reflex) {
    reel_rng rng = {(uint64_t)seed};
    yard_def def = {{.reflex = reflex, .righting = REEL_ZERO, .drag = REEL_ZERO}};
    if (seed % 2)
        def.collider_offset =
            reel_vec3_add(random_vector(&rng, 0.3f, 0.1f, 0.6f), reel_v3(0, 0.1f, 0));
    yard place = yard_open(&def);
    reel_vec3 angles = random_vector(&rng, 0.5f, 0.3f, 0.3f);
    reel_body_teleport(place.physics, place.body, reel_v3(0, 2, 0),
                       reel_quat_euler(angles.x, angles.y, angles.z));
    reel_body_set_velocity(place.physics, place.body,
                           reel_vec3_add(reel_v3(0, 6, 24), random_vector(&rng, 3, 5, 20)));
    reel_body_set_spin(place.physics, place.body, random_vector(&rng, 3, 1, 3));
    jump made = {0};
    double in_the_air = 0;
    while (reel_body_bounds(place.physics, place.body).min.y > 0.7f ||
           yard_body(&place).velocity.y > 0) {
        in_the_air = energy_of(&place);
        yard_step(&place);
    }
    made.top = reel_quat_rotate(yard_body(&place).rotation, reel_v3(0, 1, 0));
    in_the_air = in_the_air > 0 ? in_the_air : energy_of(&place);
    for (int step = 0; step < 180; step++) {
        yard_step(&place);
        made.energy_share = fmax(made.energy_share, energy_of(&place) / in_the_air);
    }
    made.is_on_wheels = yard_status(&place).grounded == 4 && yard_upness(&place) > 0.95f;
    yard_close(&place);
    return made;
}

static void jumps_end_on_the_wheels_and_gain_no_energy(void **state) {
    (void)state;
    enum {
        JUMPS = 500
    };
    int upright = 0, lucky = 0, attitudes[9] = {0};
    double most_energy = 0;
    for (int seed = 0; seed < JUMPS; seed++) {
        jump made = make_jump(seed, 40);
        upright += made.is_on_wheels;
        int roll = (made.top.x > -0.25f) + (made.top.x > 0.25f);
        int pitch = (made.top.z > -0.25f) + (made.top.z > 0.25f);
        attitudes[3 * roll + pitch]++;
        most_energy = fmax(most_energy, made.energy_share);
        lucky += seed % 5 == 0 && make_jump(seed, REEL_ZERO).is_on_wheels;
    }
    print_message("%d of %d on their wheels, and %d%% without the reflex; energy at most x%.6f\n",
                  upright, JUMPS, lucky, most_energy);
    assert_true(upright >= JUMPS * 99 / 100);
    assert_true(lucky < 80);
    assert_true(most_energy <= 1);
    // Level, nose or tail first, on either side, and on each corner.
    for (int i = 0; i < REEL_COUNT(attitudes); i++)
        assert_in_range(attitudes[i], 3, JUMPS / 4);
}

static void the_reflex_leaves_small_angles_alone(void **state) {
    (void)state;
    yard place = yard_open(&(yard_def){0});
    reel_body_teleport(place.physics, place.body, reel_v3(0, 50, 0), REEL_QUAT_IDENTITY);
    reel_body_set_spin(place.physics, place.body, reel_v3(0, 0, 1));
    yard_drive(&place, (reel_pedals){0}, 0.45f);
    assert_near(yard_body(&place).spin.z, 1, 0.03);
    yard_drive(&place, (reel_pedals){0}, 1);
    assert_near(acosf(yard_upness(&place)), 0.53, 0.03);
    yard_close(&place);
}

static void a_blown_up_car_soon_drives_again(void **state) {
    (void)state;
    int overturned = 0;
    float slowest = 0;
    for (int seed = 0; seed < 200; seed++) {
        reel_rng rng = {(uint64_t)seed};
        yard place = yard_open(&(yard_def){0});
        reel_vehicle_toss(place.car);
        reel_body_set_velocity(place.physics, place.body,
                               reel_vec3_add(reel_v3(0, 10, 15), random_vector(&rng, 6, 3, 15)));
        reel_body_set_spin(place.physics, place.body, random_vector(&rng, 4, 3, 8));
        while (yard_status(&place).poise == REEL_POISE_TOSSED)
            yard_step(&place);
        overturned += yard_upness(&place) < 0;
        float seconds = 0;
        for (int steady = 0; steady < 15 && seconds < 10; seconds += YARD_STEP) {
            yard_step(&place);
            reel_vehicle_status status = yard_status(&place);
            steady = status.grounded == 4 && status.poise == REEL_POISE_DRIVING ? steady + 1 : 0;
        }
        slowest = reel_max(slowest, seconds);
        yard_close(&place);
    }
    print_message("%d of 200 came down on their roofs; the slowest drove after %.2f s\n",
                  overturned, slowest);
    assert_true(overturned > 50);
    assert_true(slowest < 3);
}

static void it_rolls_on_the_way_that_it_was_turning(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        yard place = yard_open(&(yard_def){0});
        reel_body_teleport(place.physics, place.body, reel_v3(0, 2, 0),
                           reel_quat_euler(0, 0, 1.5f * (float)way));
        reel_body_set_spin(place.physics, place.body, reel_v3(0, 0, (float)way));
        reel_vehicle_toss(place.car);
        float rolled = 1.5f * (float)way;
        for (int step = 0; step < 240; step++) {
            yard_step(&place);
            rolled += yard_body(&place).spin.z * YARD_STEP;
        }
        assert_near(rolled, 2 * REEL_PI * way, 0.3);
        yard_close(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_balance_follows_the_steering_equation),
        cmocka_unit_test(the_steer_angle_narrows_with_speed),
        cmocka_unit_test(keys_turn_at_a_rate_and_sticks_on_a_spring),
        cmocka_unit_test(extra_drive_and_brake_add_what_they_say),
        cmocka_unit_test(a_burnout_lasts_while_the_wheel_is_turned),
        cmocka_unit_test(side_friction_ends_a_slide_at_its_rate),
        cmocka_unit_test(roll_control_keeps_a_tall_car_on_its_wheels),
        cmocka_unit_test(the_hand_brake_swings_the_tail),
        cmocka_unit_test(jumps_end_on_the_wheels_and_gain_no_energy),
        cmocka_unit_test(the_reflex_leaves_small_angles_alone),
        cmocka_unit_test(a_blown_up_car_soon_drives_again),
        cmocka_unit_test(it_rolls_on_the_way_that_it_was_turning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
