// Springs against a fine numerical solution, and integrators against closed forms.
#include "testing.h"

#include <reel/integrate.h>
#include <reel/spring.h>

static const double dampings[] = {0, 0.2, 0.999999, 1, 1.000001, 1.5, 40};

static void oscillator(void *context, double time, const double *state, double *rates) {
    (void)time;
    double rate = 2 * REEL_PI * 1.5, damping = *(const double *)context;
    rates[0] = state[1];
    rates[1] = -rate * rate * (state[0] - 3) - 2 * damping * rate * state[1];
}

static void one_step_solves_the_equation(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof dampings / sizeof dampings[0]; i++) {
        double damping = dampings[i], truth[] = {1, -4};
        for (int n = 0; n < 7000; n++)
            reel_integrate(REEL_INTEGRATOR_RK4, oscillator, &damping, truth, 2, 0, 1e-4, NULL);
        float value = 1, velocity = -4;
        reel_spring_number(reel_spring_over(1.5, damping, 0.7), &value, &velocity, 3);
        assert_near(value, truth[0], 1e-6);
        assert_near(velocity, truth[1], 1e-5);
    }
}

static void many_short_steps_equal_one_long_one(void **state) {
    (void)state;
    const reel_quat turned = reel_quat_euler(2, 0.5, -1);
    for (size_t i = 1; i < sizeof dampings / sizeof dampings[0]; i++) {
        reel_vec3 point[2] = {0}, velocity[2] = {0}, spin[2] = {{1, 0, 2}, {1, 0, 2}};
        reel_quat rotation[2] = {REEL_QUAT_IDENTITY, REEL_QUAT_IDENTITY};
        reel_color color[2] = {0};
        reel_vec4 color_rate[2] = {0};
        for (int run = 0; run < 2; run++) {
            int count = run ? 97 : 1;
            reel_spring_step step = reel_spring_over(1, dampings[i], 0.4 / count);
            for (int n = 0; n < count; n++) {
                reel_spring_vec3(step, &point[run], &velocity[run], reel_v3(1, -2, 3));
                reel_spring_quat(step, &rotation[run], &spin[run], turned);
                reel_spring_color(step, &color[run], &color_rate[run], reel_rgb(0xff8040));
            }
        }
        assert_vec3_near(point[1], point[0], 1e-5);
        assert_vec3_near(spin[1], spin[0], 2e-4);
        assert_near(reel_quat_angle(rotation[0], rotation[1]), 0, 1e-4);
        assert_near(color[1].g, color[0].g, 1e-5);
        assert_near(color[0].r, point[0].x, 1e-6);
    }
}

static void any_step_is_safe(void **state) {
    (void)state;
    for (size_t i = 1; i < sizeof dampings / sizeof dampings[0]; i++) {
        float value = 1, velocity = 100;
        reel_spring_number(reel_spring_over(1000, dampings[i], 1e6), &value, &velocity, 5);
        assert_true(value == 5 && velocity == 0);
    }
    const double bad[] = {-1, NAN, INFINITY};
    float value = 1, velocity = 2;
    for (int i = 0; i < 3; i++) {
        reel_spring_number(reel_spring_over(bad[i], 1, 1), &value, &velocity, 5);
        reel_spring_number(reel_spring_over(1, bad[i], 1), &value, &velocity, 5);
        reel_spring_number(reel_spring_over(1, 1, bad[i]), &value, &velocity, 5);
        assert_true(value == 1 && velocity == 2);
    }
    reel_spring_number(reel_spring_over(0, 1, 3), &value, &velocity, 5);
    assert_near(value, 7, 1e-6);
}

static void angles_and_rotations_go_the_short_way(void **state) {
    (void)state;
    reel_spring_step step = reel_spring_over(1, 1, 0.2);
    double left = (1 + 2 * REEL_PI * 0.2) * exp(-2 * REEL_PI * 0.2);
    double expected = 3 + (2 * REEL_PI - 6) * (1 - left);
    float angle = 3, velocity = 0;
    reel_spring_angle(step, &angle, &velocity, -3);
    assert_near(angle, expected, 1e-6);
    reel_quat rotation = reel_quat_euler(3, 0, 0);
    reel_vec3 spin = {0};
    reel_spring_quat(step, &rotation, &spin, reel_quat_euler(-3, 0, 0));
    assert_near(reel_quat_angle(rotation, reel_quat_euler((float)expected, 0, 0)), 0, 1e-5);
    assert_vec3_near(spin, reel_v3(0, velocity, 0), 1e-5);
}

// y = exp(sin t), which depends on the time as well as on the state.
static void swelling(void *context, double time, const double *state, double *rates) {
    (void)context;
    rates[0] = state[0] * cos(time);
}

static double error_after(reel_integrator method, int steps) {
    double value = 1, seconds = 1.0 / steps;
    for (int n = 0; n < steps; n++)
        assert_true(reel_integrate(method, swelling, NULL, &value, 1, n * seconds, seconds, NULL));
    return fabs(value - exp(sin(1)));
}

static void each_integrator_has_its_order(void **state) {
    (void)state;
    const int orders[] = {
        [REEL_INTEGRATOR_EULER] = 1, [REEL_INTEGRATOR_MIDPOINT] = 2, [REEL_INTEGRATOR_RK4] = 4};
    for (reel_integrator method = 0; method < 3; method++)
        assert_near(log2(error_after(method, 64) / error_after(method, 128)), orders[method], 0.05);
}

static reel_vec3 toward_the_sun(void *context, double time, reel_vec3 position,
                                reel_vec3 velocity) {
    (void)context, (void)time, (void)velocity;
    float distance = reel_vec3_length(position);
    return reel_vec3_scale(position, -1 / (distance * distance * distance));
}

static void an_orbit_closes_and_a_singularity_is_refused(void **state) {
    (void)state;
    reel_vec3 position = {1, 0, 0}, velocity = {0, 0, 1};
    for (int n = 0; n < 100; n++)
        reel_integrate_point(REEL_INTEGRATOR_RK4, toward_the_sun, NULL, &position, &velocity, 0,
                             2 * REEL_PI / 100, NULL);
    assert_vec3_near(position, reel_v3(1, 0, 0), 2e-5);
    reel_error error;
    position = reel_v3(0, 0, 0);
    assert_false(reel_integrate_point(REEL_INTEGRATOR_EULER, toward_the_sun, NULL, &position,
                                      &velocity, 0, 0.1, &error));
    assert_contains(error.message, "no longer finite");
    assert_vec3_near(position, reel_v3(0, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_solves_the_equation),
        cmocka_unit_test(many_short_steps_equal_one_long_one),
        cmocka_unit_test(any_step_is_safe),
        cmocka_unit_test(angles_and_rotations_go_the_short_way),
        cmocka_unit_test(each_integrator_has_its_order),
        cmocka_unit_test(an_orbit_closes_and_a_singularity_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
