// The grid by itself, against the wave equation, the diffusion equation and a plain version.
#include <reel/random.h>

#include "plain_waves.h"
#include "testing.h"

#define DT (1.0f / 60)
#define MIDDLE ((reel_vec2){0, 0})

enum {
    MOST_VERTICES = 160 * 160
};

static float heights[MOST_VERTICES];
static reel_wave_normal normals[MOST_VERTICES];

static reel_waves *make(reel_waves_def def) {
    reel_waves *waves = reel_waves_create(NULL, &def, NULL);
    assert_non_null(waves);
    return waves;
}

static void run(reel_waves *waves, int steps) {
    for (int i = 0; i < steps; i++)
        reel_waves_step(waves, DT, NULL);
}

static reel_vec2 anywhere(reel_rng *rng, float reach) {
    float x = reel_rng_range(rng, -reach, reach);
    return (reel_vec2){x, reel_rng_range(rng, -reach, reach)};
}

// The sum of all heights, and of their squares.
static reel_vec2 sums_of(const reel_waves *waves) {
    const reel_waves_def *def = reel_waves_settings(waves);
    reel_waves_write_surface(waves, heights, normals, NULL);
    double sum = 0, squares = 0;
    for (int i = 0; i < def->columns * def->rows; i++) {
        sum += heights[i];
        squares += (double)heights[i] * heights[i];
    }
    return (reel_vec2){(float)sum, (float)squares};
}

// The distance of the highest crest along a direction.
static float crest_along(const reel_waves *waves, reel_vec2 way, float reach) {
    float best = 0, highest = 0;
    for (int i = 0; i < 2000; i++) {
        float distance = reach * (float)i / 2000;
        float height = reel_waves_height(waves, (reel_vec2){way.x * distance, way.y * distance});
        if (height > highest) {
            highest = height;
            best = distance;
        }
    }
    return best;
}

static void a_ripple_travels_at_the_wave_speed_in_every_direction(void **state) {
    (void)state;
    const reel_vec2 ways[] = {{1, 0}, {0, -1}, {0.70711f, 0.70711f}, {-0.92388f, 0.38268f}};
    // The last needs several steps for each tick.
    const float speeds[] = {1.5f, 3, 12};
    for (int i = 0; i < REEL_COUNT(speeds); i++) {
        reel_waves *waves = make((reel_waves_def){160, 160, 0.1f, speeds[i], .damping = REEL_ZERO});
        int steps = (int)(2 / speeds[i] / DT + 0.5f);
        float first[REEL_COUNT(ways)];
        reel_waves_dent(waves, MIDDLE, 0.6f, -0.1f);
        run(waves, steps);
        for (int way = 0; way < REEL_COUNT(ways); way++)
            first[way] = crest_along(waves, ways[way], 8);
        run(waves, 2 * steps);
        for (int way = 0; way < REEL_COUNT(ways); way++)
            assert_near((crest_along(waves, ways[way], 8) - first[way]) / (2 * (float)steps * DT),
                        speeds[i], 0.025 * speeds[i]);
        reel_waves_destroy(waves);
    }
}

static void the_volume_holds_whatever_is_done_to_it(void **state) {
    (void)state;
    reel_waves *waves = make((reel_waves_def){50, 37, .damping = 0.05f});
    reel_rng rng = {7};
    for (int step = 0; step < 3000; step++) {
        if (step % 5 == 0)
            reel_waves_dent(waves, anywhere(&rng, 7), reel_rng_range(&rng, 0.1f, 2), 0.2f);
        if (step % 50 == 0) {
            reel_waves_set_viscosity(waves, anywhere(&rng, 6), 1, reel_rng_range(&rng, 0, 0.1f));
            reel_waves_plough(waves, anywhere(&rng, 7), MIDDLE, 0.5f, 0.1f);
        }
        run(waves, 1);
    }
    reel_vec2 sums = sums_of(waves);
    assert_true(sqrtf(sums.y / (50 * 37)) > 0.02f);
    assert_near(sums.x / (50 * 37), 0, 1e-5);
    reel_waves_destroy(waves);
}

static void every_path_gives_the_bits_of_the_others_and_the_plain_result(void **state) {
    (void)state;
    static float plain_heights[MOST_VERTICES];
    static reel_wave_normal plain_normals[MOST_VERTICES];
    uint64_t first_hash = 0;
    for (reel_simd path = REEL_SIMD_PORTABLE; path <= REEL_SIMD_AVX512; path++) {
        reel_jobs *jobs = reel_jobs_create(1, path, NULL);
        reel_waves *waves = make((reel_waves_def){45, 23, .viscosity = 0.01f, .flow = {1, -0.5f}});
        reel_waves_dent(waves, (reel_vec2){5, 1}, 0.7f, 0.4f);
        reel_waves_set_viscosity(waves, (reel_vec2){2, 0}, 1.5f, 0.3f);
        reel_waves_stain(waves, (reel_vec2){4, -2}, 1, (reel_color){1, 0.5f, 0, 1});
        plain_waves plain;
        assert_true(plain_waves_copy(&plain, waves));
        for (int step = 0; step < 200; step++) {
            reel_waves_step(waves, DT, jobs);
            plain_waves_step(&plain, DT);
        }
        reel_waves_write_surface(waves, heights, normals, jobs);
        plain_waves_write_surface(&plain, plain_heights, plain_normals);
        for (int i = 0; i < 45 * 23; i++) {
            assert_near(heights[i], plain_heights[i], 1e-6);
            assert_near(normals[i].x, plain_normals[i].x, 1);
            assert_near(normals[i].z, plain_normals[i].z, 1);
        }
        first_hash = first_hash ? first_hash : reel_waves_hash(waves, 0);
        assert_int_equal(reel_waves_hash(waves, 0), first_hash);
        plain_waves_free(&plain);
        reel_waves_destroy(waves);
        reel_jobs_destroy(jobs);
    }
}

static void a_thick_patch_calms_only_the_waves_that_cross_it(void **state) {
    (void)state;
    reel_waves *waves = make((reel_waves_def){128, 64, 0.1f, .damping = REEL_ZERO});
    reel_waves_set_viscosity(waves, (reel_vec2){3, 0}, 2.2f, 1000);
    reel_waves_dent(waves, MIDDLE, 0.3f, 0.1f);
    run(waves, 140);
    float thin = 0, thick = 0;
    for (int i = 35; i < 60; i++) {
        thin = fmaxf(thin, fabsf(reel_waves_height(waves, (reel_vec2){-0.1f * (float)i, 0})));
        thick = fmaxf(thick, fabsf(reel_waves_height(waves, (reel_vec2){0.1f * (float)i, 0})));
    }
    assert_true(thin > 0.005f && thick < thin / 3);
    reel_waves_destroy(waves);
}

static void an_open_grid_lets_waves_leave(void **state) {
    (void)state;
    float left[2];
    for (int is_open = 0; is_open < 2; is_open++) {
        reel_waves *waves = make((reel_waves_def){.damping = REEL_ZERO, .open = is_open});
        reel_waves_dent(waves, MIDDLE, 0.8f, 0.2f);
        run(waves, 480);
        left[is_open] = sums_of(waves).y;
        reel_waves_destroy(waves);
    }
    assert_true(left[1] < 0.03f * left[0]);
}

// The amount of stain, its middle along X, and its variance along X.
static reel_vec3 moments_of(const reel_waves *waves) {
    double sum = 0, first = 0, second = 0;
    for (int i = 0; i < 64 * 64; i++) {
        int column = i % 64, row = i / 64;
        reel_vec2 place = {((float)column - 31.5f) * 0.25f, ((float)row - 31.5f) * 0.25f};
        double alpha = reel_waves_sample(waves, place).stain.a;
        sum += alpha;
        first += alpha * place.x;
        second += alpha * place.x * place.x;
    }
    return reel_v3((float)sum, (float)(first / sum), (float)(second / sum - pow(first / sum, 2)));
}

static void stains_spread_fade_and_drift_as_their_equations_say(void **state) {
    (void)state;
    reel_waves *waves = make((reel_waves_def){.spread = 0.3f, .fade = 0.25f});
    reel_waves_stain(waves, MIDDLE, 1, (reel_color){1, 0.25f, 0, 1});
    reel_vec3 before = moments_of(waves);
    run(waves, 120);
    reel_vec3 after = moments_of(waves);
    assert_near(after.x / before.x, exp(-0.25 * 2), 1e-3);
    assert_near(after.z - before.z, 2 * 0.3 * 2, 0.01);
    reel_color far = reel_waves_sample(waves, (reel_vec2){2, 0}).stain;
    assert_vec3_near(reel_v3(far.r, far.g, far.b), reel_v3(1, 0.25f, 0), 1e-4);

    assert_true(reel_waves_configure(waves, &(reel_waves_def){.fade = 1, .flow = {-1.5f}}, NULL));
    run(waves, 60);
    assert_near(moments_of(waves).y, -1.5, 0.02);
    run(waves, 400);
    assert_false(reel_waves_write_stains(waves, NULL));
    reel_waves_destroy(waves);
}

static void a_shift_leaves_waves_and_stains_at_their_places(void **state) {
    (void)state;
    reel_waves *waves = make((reel_waves_def){50, 40});
    const reel_vec2 place = {1.1f, -0.7f};
    reel_waves_dent(waves, MIDDLE, 1, 0.3f);
    reel_waves_stain(waves, place, 1, (reel_color){0, 1, 0, 0.5f});
    run(waves, 20);
    reel_wave_sample before = reel_waves_sample(waves, place);
    const int shifts[][2] = {{7, -5}, {-12, 9}, {0, -3}, {4, 0}};
    for (int i = 0; i < REEL_COUNT(shifts); i++) {
        reel_waves_shift(waves, shifts[i][0], shifts[i][1]);
        reel_wave_sample after = reel_waves_sample(waves, place);
        assert_near(after.height, before.height, 1e-6);
        assert_vec3_near(after.velocity, before.velocity, 1e-5);
        assert_near(after.stain.a, before.stain.a, 1e-5);
    }
    reel_waves_shift(waves, -1000, 0);
    assert_near(sums_of(waves).y, 0, 0);
    reel_waves_destroy(waves);
}

static void spouts_hold_their_shape_and_leave_the_rest_nearly_level(void **state) {
    (void)state;
    const reel_spout_def spouts[] = {{.height = 8, .radius = 1, .rise = 0.2f, .speed = 5},
                                     {.height = -3, .radius = 3, .speed = 5}};
    for (int i = 0; i < REEL_COUNT(spouts); i++) {
        reel_waves *waves = make((reel_waves_def){97, 97});
        const float height = spouts[i].height;
        assert_true(reel_waves_add_spout(waves, 1, &spouts[i], NULL));
        float stirred = 0;
        for (int step = 0; step < 1200; step++) {
            run(waves, 1);
            stirred = fmaxf(stirred, fabsf(reel_waves_height(waves, (reel_vec2){4, 3})));
            if (step > 120)
                assert_near(reel_waves_height(waves, MIDDLE), height, 0.04 * fabsf(height));
        }
        assert_true(stirred > 0.003f && stirred < 0.02f * fabsf(height));
        // A geyser runs up; a vortex turns anticlockwise from above, and draws in.
        reel_vec3 flow = reel_waves_sample(waves, (reel_vec2){0.5f, 0}).velocity;
        assert_true(height > 0 ? flow.y > 3 : flow.z < -3 && flow.x < -0.5f);
        reel_waves_destroy(waves);
    }
}

static void rays_stop_where_a_fine_march_does(void **state) {
    (void)state;
    reel_waves *waves = make((reel_waves_def){.open = true});
    reel_waves_add_spout(waves, 1, &(reel_spout_def){.height = 4}, NULL);
    reel_waves_add_spout(waves, 2, &(reel_spout_def){{3, 3}, .height = -2, .radius = 3}, NULL);
    run(waves, 90);
    reel_rng rng = {3};
    int hits = 0, grazes = 0;
    for (int i = 0; i < 200; i++) {
        reel_vec2 start = anywhere(&rng, 12), end = anywhere(&rng, 4);
        reel_vec3 from = {start.x, reel_rng_range(&rng, 4.5f, 6), start.y};
        reel_vec3 to = {end.x, reel_rng_range(&rng, -2, 1), end.y};
        float truth = 2, part = 2;
        for (int step = 2000; step >= 0; step--) {
            reel_vec3 point = reel_vec3_lerp(from, to, (float)step / 2000);
            if (point.y <= reel_waves_height(waves, (reel_vec2){point.x, point.z}))
                truth = (float)step / 2000;
        }
        hits += reel_waves_raycast(waves, from, to, &part);
        grazes += fabsf(part - truth) > 1e-3f;
    }
    assert_in_range(hits, 100, 190);
    assert_in_range(grazes, 0, 1);
    reel_waves_destroy(waves);
}

static void a_hundred_thousand_ticks_of_geysers_stay_finite_and_settle(void **state) {
    (void)state;
    // The short run has a smaller pond, and as many ticks.
    const int side = test_seeds(3) == 3 ? 96 : 16;
    reel_waves *waves = make((reel_waves_def){side, side, .viscosity = 0.004f});
    reel_rng rng = {11};
    float highest = 0;
    for (int tick = 0; tick < 100000; tick++) {
        if (reel_rng_unit(&rng) < 1.0 / 60) {
            reel_spout_def def = {anywhere(&rng, (float)side / 8)};
            def.height = reel_rng_range(&rng, -3, 12);
            def.radius = reel_rng_range(&rng, 0.2f, 1.5f);
            def.rise = def.fall = reel_rng_range(&rng, 0.01f, 1);
            def.duration = reel_rng_range(&rng, 0.1f, 3);
            assert_true(reel_waves_add_spout(waves, 1, &def, NULL));
        }
        run(waves, 1);
        int count;
        const reel_spout_state *spouts = reel_waves_spouts(waves, &count);
        float waves_alone = reel_waves_peak(waves);
        for (int i = 0; i < count; i++)
            waves_alone -= fabsf(spouts[i].height);
        highest = fmaxf(highest, waves_alone);
    }
    assert_true(isfinite(sums_of(waves).y) && highest > 0.1f && highest < 2);
    int ticks = 0;
    for (; !reel_waves_are_still(waves) && ticks < 3600; ticks++)
        run(waves, 1);
    print_message("the highest wave was %.2f m, and it was still after %.1f s\n", highest,
                  ticks / 60.0);
    assert_true(reel_waves_are_still(waves));
    assert_near(sums_of(waves).y, 0, 0);
    reel_waves_destroy(waves);
}

static void bad_numbers_are_refused_or_ignored(void **state) {
    (void)state;
    reel_error error;
    assert_null(reel_waves_create(NULL, &(reel_waves_def){.columns = 5000}, &error));
    assert_contains(error.message, "columns");
    reel_waves *waves = make((reel_waves_def){2, 2});
    assert_false(reel_waves_add_spout(waves, 1, &(reel_spout_def){.height = NAN}, &error));
    reel_waves_dent(waves, (reel_vec2){NAN, 0}, 1, 1);
    reel_waves_dent(waves, (reel_vec2){3e38f, 0}, 1, 1);
    reel_waves_plough(waves, MIDDLE, (reel_vec2){INFINITY, 0}, 1, 1);
    reel_waves_stain(waves, MIDDLE, NAN, (reel_color){1, 1, 1, 1});
    reel_waves_step(waves, NAN, NULL);
    assert_true(reel_waves_are_still(waves));
    assert_near(reel_waves_sample(waves, (reel_vec2){NAN, -INFINITY}).normal.y, 1, 0);
    reel_waves_destroy(waves);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ripple_travels_at_the_wave_speed_in_every_direction),
        cmocka_unit_test(the_volume_holds_whatever_is_done_to_it),
        cmocka_unit_test(every_path_gives_the_bits_of_the_others_and_the_plain_result),
        cmocka_unit_test(a_thick_patch_calms_only_the_waves_that_cross_it),
        cmocka_unit_test(an_open_grid_lets_waves_leave),
        cmocka_unit_test(stains_spread_fade_and_drift_as_their_equations_say),
        cmocka_unit_test(a_shift_leaves_waves_and_stains_at_their_places),
        cmocka_unit_test(spouts_hold_their_shape_and_leave_the_rest_nearly_level),
        cmocka_unit_test(rays_stop_where_a_fine_march_does),
        cmocka_unit_test(a_hundred_thousand_ticks_of_geysers_stay_finite_and_settle),
        cmocka_unit_test(bad_numbers_are_refused_or_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
