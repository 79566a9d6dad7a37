// The engine's maths against the C library's and against closed forms.
#include "testing.h"

#include <reel/random.h>

static void assert_within_ulps(double actual, double expected, double ulps) {
    if (isnan(expected))
        assert_true(isnan(actual));
    else if (isinf(expected) || expected == 0)
        assert_memory_equal(&actual, &expected, sizeof actual);
    else
        assert_near(actual, expected, fmax(fabs(expected) * 0x1p-52 * ulps, 0x1p-1073));
}

static void functions_agree_with_the_c_library(void **state) {
    (void)state;
    reel_rng rng = {1};
    for (int i = 0; i < 20000 * test_seeds(50); i++) {
        double unit = reel_rng_unit(&rng) * 2 - 1;
        double wide = (reel_rng_unit(&rng) * 2 - 1) * pow(10, i % 12 - 6);
        assert_within_ulps(reel_sin(wide), sin(wide), 3);
        assert_within_ulps(reel_cos(wide), cos(wide), 3);
        assert_within_ulps(reel_tan(wide), tan(wide), 5);
        assert_within_ulps(reel_asin(unit), asin(unit), 4);
        assert_within_ulps(reel_acos(unit), acos(unit), 4);
        assert_within_ulps(reel_atan2(wide, unit), atan2(wide, unit), 4);
        assert_within_ulps(reel_exp(unit * 700), exp(unit * 700), 1);
        assert_within_ulps(reel_log(fabs(wide)), log(fabs(wide)), 1);
        assert_within_ulps(reel_pow(fabs(wide), unit * 30), pow(fabs(wide), unit * 30), 1);
    }
}

static void special_values_agree_with_the_c_library(void **state) {
    (void)state;
    const double values[] = {0,  -0.0,  1,      -1,     0.5,      -0.5,      2,  3,
                             -3, 1e300, -1e300, 1e-310, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        assert_within_ulps(reel_log(values[i]), log(values[i]), 1);
        assert_within_ulps(reel_exp(values[i]), exp(values[i]), 1);
        assert_within_ulps(reel_asin(values[i]), asin(values[i]), 2);
        for (size_t j = 0; j < sizeof values / sizeof values[0]; j++) {
            assert_within_ulps(reel_pow(values[i], values[j]), pow(values[i], values[j]), 1);
            assert_within_ulps(reel_atan2(values[i], values[j]), atan2(values[i], values[j]), 2);
        }
    }
}

static void whole_powers_are_exact(void **state) {
    (void)state;
    for (int base = 2; base < 200; base++) {
        uint64_t exact = (uint64_t)base;
        for (int exponent = 1; exact < (uint64_t)1 << 53; exponent++, exact *= (uint64_t)base)
            assert_near(reel_pow(base, exponent), (double)exact, 0);
    }
}

static reel_vec3 random_vector(reel_rng *rng, float low, float high) {
    reel_vec3 vector;
    vector.x = reel_rng_range(rng, low, high);
    vector.y = reel_rng_range(rng, low, high);
    vector.z = reel_rng_range(rng, low, high);
    return vector;
}

static reel_transform random_transform(reel_rng *rng) {
    reel_vec3 angles = random_vector(rng, -4, 4);
    reel_transform transform = {.rotation = reel_quat_euler(angles.x, angles.y, angles.z)};
    transform.position = random_vector(rng, -3, 3);
    transform.scale = random_vector(rng, 0.5f, 2);
    return transform;
}

static void rotations_turn_the_stated_way(void **state) {
    (void)state;
    const float quarter = (float)(REEL_PI / 2);
    reel_vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    assert_vec3_near(reel_quat_rotate(reel_quat_axis_angle(z, quarter), x), y, 1e-6);
    assert_vec3_near(reel_quat_rotate(reel_quat_euler(quarter, 0, 0), z), x, 1e-6);
    assert_vec3_near(reel_quat_rotate(reel_quat_euler(quarter, quarter, 0), y), x, 1e-6);
    assert_vec3_near(reel_quat_rotate(reel_quat_facing(y, y), z), y, 1e-6);
    assert_vec3_near(reel_quat_rotate(reel_quat_between(x, reel_v3(-2, 0, 0)), x),
                     reel_v3(-1, 0, 0), 1e-6);
    reel_quat third = reel_quat_slerp(REEL_QUAT_IDENTITY, reel_quat_axis_angle(y, 3), 1.0f / 3);
    assert_near(reel_quat_angle(third, reel_quat_axis_angle(y, 1)), 0, 1e-6);
    reel_rng rng = {2};
    for (int i = 0; i < 500; i++) {
        reel_vec3 from = reel_vec3_normalize(random_vector(&rng, -1, 1));
        reel_vec3 to = reel_vec3_normalize(random_vector(&rng, -1, 1));
        assert_vec3_near(reel_quat_rotate(reel_quat_between(from, to), from), to, 1e-5);
        assert_vec3_near(reel_quat_rotate(reel_quat_facing(to, y), z), to, 1e-5);
        assert_near(reel_quat_rotate(reel_quat_facing(to, y), x).y, 0, 1e-5);
    }
}

static void matrices_and_transforms_agree(void **state) {
    (void)state;
    reel_rng rng = {3};
    for (int i = 0; i < 500; i++) {
        reel_transform outer = random_transform(&rng), inner = random_transform(&rng);
        inner.scale.y *= i % 2 ? -1 : 1;
        reel_vec3 point = random_vector(&rng, -1, 1);
        reel_mat4 outer_matrix = reel_transform_matrix(&outer),
                  inner_matrix = reel_transform_matrix(&inner);
        reel_mat4 both = reel_mat4_mul(&outer_matrix, &inner_matrix);
        reel_vec3 moved = reel_transform_point(&inner, point);
        assert_vec3_near(reel_mat4_point(&both, point), reel_transform_point(&outer, moved), 1e-4);
        reel_transform parts = reel_mat4_decompose(&inner_matrix);
        assert_vec3_near(reel_transform_point(&parts, point), moved, 1e-4);
        reel_transform placed = reel_transform_combine(&outer, &inner);
        reel_transform back = reel_transform_relative(&outer, &placed);
        assert_vec3_near(reel_transform_point(&back, point), moved, 1e-4);

        reel_bounds corners = REEL_BOUNDS_EMPTY;
        for (int corner = 0; corner < 8; corner++)
            corners = reel_bounds_add(
                corners, reel_mat4_point(&both, reel_v3(corner & 1, corner & 2, corner & 4)));
        reel_bounds box = reel_bounds_transform((reel_bounds){{0, 0, 0}, {1, 2, 4}}, &both);
        assert_vec3_near(box.min, corners.min, 1e-4);
        assert_vec3_near(box.max, corners.max, 1e-4);
    }
}

static void dice_are_fair(void **state) {
    (void)state;
    reel_rng rng = {4};
    int counts[6] = {0};
    for (int i = 0; i < 60000; i++) {
        int64_t face = reel_rng_int(&rng, 1, 6);
        assert_in_range(face, 1, 6);
        counts[face - 1]++;
    }
    for (int face = 0; face < 6; face++)
        assert_near(counts[face], 10000, 4 * sqrt(60000 * 5.0 / 36));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_the_c_library),
        cmocka_unit_test(special_values_agree_with_the_c_library),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(rotations_turn_the_stated_way),
        cmocka_unit_test(matrices_and_transforms_agree),
        cmocka_unit_test(dice_are_fair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
