// The incremental slerps against the closed form in double precision.
#include <reel/memory.h>
#include <reel/random.h>
#include <reel/slerp.h>

#include "testing.h"

// A turn about an axis after a start, and the worst error of each of the four, in degrees.
typedef struct trial {
    reel_quat from;
    reel_vec3 axis;
    double worst[4];
} trial;

static void turn_exactly(const trial *test, double angle, double *q) {
    reel_quat a = test->from;
    double s = sin(angle / 2), w = cos(angle / 2);
    double x = test->axis.x * s, y = test->axis.y * s, z = test->axis.z * s;
    q[0] = w * a.x + x * a.w + y * a.z - z * a.y;
    q[1] = w * a.y - x * a.z + y * a.w + z * a.x;
    q[2] = w * a.z + x * a.y - y * a.x + z * a.w;
    q[3] = w * a.w - x * a.x - y * a.y - z * a.z;
}

// The chord between two quaternions counts a wrong length too.
static void note_error(double *worst, const double *exact, reel_quat q) {
    double chord =
        hypot(hypot(q.x - exact[0], q.y - exact[1]), hypot(q.z - exact[2], q.w - exact[3]));
    *worst = isfinite(chord) ? fmax(*worst, 2 * chord * 180 / REEL_PI) : INFINITY;
}

static void run_trial(trial *test, double angle, int steps, float sign) {
    double exact[4];
    turn_exactly(test, angle, exact);
    reel_quat to = {sign * exact[0], sign * exact[1], sign * exact[2], sign * exact[3]};
    reel_power_slerp power = reel_power_slerp_begin(test->from, to, steps);
    reel_tangent_slerp tangent = reel_tangent_slerp_begin(test->from, to, steps);
    reel_complex_slerp complex = reel_complex_slerp_begin(test->from, to, steps);
    reel_chebyshev_slerp chebyshev = reel_chebyshev_slerp_begin(test->from, to, steps);
    for (int step = 1; step <= steps; step++) {
        turn_exactly(test, angle * step / steps, exact);
        note_error(&test->worst[0], exact, reel_power_slerp_next(&power));
        note_error(&test->worst[1], exact, reel_tangent_slerp_next(&tangent));
        note_error(&test->worst[2], exact, reel_complex_slerp_next(&complex));
        note_error(&test->worst[3], exact, reel_chebyshev_slerp_next(&chebyshev));
    }
}

static trial run_arcs(int steps, int rounds) {
    static const double degrees[] = {0, 1e-4, 0.1, 1, 10, 30, 45, 90, 170, 179.9};
    reel_rng rng = {7};
    trial test = {0};
    for (int round = 0; round < rounds * REEL_COUNT(degrees); round++) {
        float v[6];
        for (int i = 0; i < REEL_COUNT(v); i++)
            v[i] = reel_rng_range(&rng, -3, 3);
        test.from = reel_quat_normalize(reel_quat_euler(v[0], v[1], v[2]));
        test.axis = reel_vec3_normalize(reel_v3(v[3], v[4], v[5]));
        run_trial(&test, degrees[round % REEL_COUNT(degrees)] * REEL_PI / 180, steps,
                  round % 3 ? 1 : -1);
    }
    return test;
}

static void all_stay_within_a_hundredth_of_a_degree(void **state) {
    (void)state;
    static const int steps[] = {1, 2, 30, 1000};
    for (int i = 0; i < REEL_COUNT(steps); i++) {
        trial test = run_arcs(steps[i], 5 * test_seeds(100));
        for (int method = 0; method < 4; method++)
            assert_near(test.worst[method], 0, 0.01);
    }
}

static void the_complex_one_lasts_ten_times_as_long(void **state) {
    (void)state;
    assert_near(run_arcs(10000, test_seeds(20)).worst[2], 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_stay_within_a_hundredth_of_a_degree),
        cmocka_unit_test(the_complex_one_lasts_ten_times_as_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
