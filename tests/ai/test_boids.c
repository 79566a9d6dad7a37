#include <string.h>

#include <reel/fields.h>
#include <reel/memory.h>
#include <reel/random.h>

#include "plain_boids.h"
#include "testing.h"

#define TICK (1 / 60.0f)

enum {
    COUNT = 700
};

static const reel_boids_def rules = {.speed = 8,
                                     .agility = 1000,
                                     .sight = 3,
                                     .spacing = 1.5f,
                                     .separation = 12,
                                     .alignment = 2,
                                     .cohesion = 1,
                                     .wander = REEL_ZERO,
                                     .pull = 1e-4f,
                                     .spread = 5};

static reel_vec3 random_in(reel_rng *rng, reel_vec3 half) {
    float x = reel_rng_range(rng, -half.x, half.x), y = reel_rng_range(rng, -half.y, half.y);
    return reel_v3(x, y, reel_rng_range(rng, -half.z, half.z));
}

// Clouds of one size, far apart, so that with several the grid has to wrap around.
static void scatter(reel_boid *boids, uint64_t seed, reel_vec3 half, int clouds) {
    reel_rng rng = {seed};
    for (int i = 0; i < COUNT; i++) {
        reel_vec3 center = reel_vec3_scale(reel_v3(307, -211, 149), (float)(i % clouds));
        boids[i].position = reel_vec3_add(center, random_in(&rng, half));
        boids[i].velocity = random_in(&rng, reel_v3(8, 8, 8));
        boids[i].push = reel_v3(0, 0, 0);
    }
}

static const struct {
    reel_vec3 half;
    int clouds;
} shapes[] = {{{9, 9, 9}, 1}, {{1, 1, 1}, 1}, {{300, 1, 1}, 1}, {{1, 0, 200}, 1}, {{14, 4, 9}, 3}};

static void the_grid_finds_what_all_pairs_find(void **state) {
    (void)state;
    reel_flocker *flocker = reel_flocker_create();
    for (int shape = 0; shape < REEL_COUNT(shapes); shape++) {
        reel_boid boids[COUNT], plain[COUNT];
        reel_vec3 wishes[COUNT];
        scatter(boids, (uint64_t)shape, shapes[shape].half, shapes[shape].clouds);
        memcpy(plain, boids, sizeof boids);
        assert_true(plain_boids_step(&rules, plain, wishes, COUNT, TICK) > 3);
        assert_true(reel_flocker_step(flocker, &rules, &(reel_boids_scene){true}, boids, COUNT,
                                      TICK, NULL, NULL));
        for (int i = 0; i < COUNT; i++)
            assert_vec3_near(boids[i].velocity, plain[i].velocity, 5e-4);
    }
    reel_flocker_destroy(flocker);
}

static void every_path_and_thread_count_gives_the_same_bits(void **state) {
    (void)state;
    for (int shape = 0; shape < REEL_COUNT(shapes); shape++) {
        reel_boid first[COUNT], boids[COUNT];
        for (reel_simd path = REEL_SIMD_PORTABLE; path <= REEL_SIMD_AVX512; path++) {
            reel_flocker *flocker = reel_flocker_create();
            reel_jobs *jobs = reel_jobs_create((int)path, path, NULL);
            scatter(boids, 7, shapes[shape].half, shapes[shape].clouds);
            for (int tick = 0; tick < 8; tick++)
                assert_true(reel_flocker_step(flocker, NULL, NULL, boids, COUNT, TICK, jobs, NULL));
            if (path == REEL_SIMD_PORTABLE)
                memcpy(first, boids, sizeof boids);
            assert_memory_equal(first, boids, sizeof boids);
            reel_jobs_destroy(jobs);
            reel_flocker_destroy(flocker);
        }
    }
}

// They start in one point, and have to fly through a ball to get to their goal.
static void a_flock_spreads_out_lines_up_and_dodges(void **state) {
    (void)state;
    reel_boid boids[120] = {0};
    reel_flocker *flocker = reel_flocker_create();
    reel_boid_obstacle ball = {{40, 0, 0}, 5};
    reel_boids_scene scene = {true, {200, 0, 0}, .obstacles = &ball, .obstacle_count = 1};
    reel_boids_def def = {.pull = 0.05f};
    for (int tick = 0; tick < 480; tick++) {
        scene.seed = (uint64_t)tick / 30;
        assert_true(
            reel_flocker_step(flocker, &def, &scene, boids, REEL_COUNT(boids), TICK, NULL, NULL));
        for (int i = 0; i < REEL_COUNT(boids); i++)
            assert_true(reel_vec3_distance(boids[i].position, ball.center) > ball.radius);
    }
    reel_vec3 heading = {0};
    for (int i = 0; i < REEL_COUNT(boids); i++) {
        assert_true(boids[i].position.x > 50);
        heading = reel_vec3_add(heading, reel_vec3_normalize(boids[i].velocity));
        for (int other = 0; other < i; other++)
            assert_true(reel_vec3_distance(boids[i].position, boids[other].position) > 0.6f);
    }
    assert_true(reel_vec3_length(heading) > 0.95f * REEL_COUNT(boids));
    reel_flocker_destroy(flocker);
}

static void bad_numbers_change_nothing(void **state) {
    (void)state;
    reel_flocker *flocker = reel_flocker_create();
    reel_boid boids[2] = {{.velocity = {1, 0, 0}}, {.position = {NAN, 0, 0}}};
    reel_error error;
    assert_false(reel_flocker_step(flocker, NULL, NULL, boids, 2, TICK, NULL, &error));
    assert_contains(error.message, "boid 1");
    assert_false(reel_flocker_step(flocker, NULL, NULL, boids, 1, 2, NULL, &error));
    assert_false(reel_flocker_step(flocker, &(reel_boids_def){.sight = -1}, NULL, boids, 1, 1, NULL,
                                   &error));
    assert_contains(error.message, "sight");
    assert_vec3_near(boids[0].position, reel_v3(0, 0, 0), 0);
    boids[1].position = reel_v3(3e7f, -3e7f, 3e7f);
    assert_true(reel_flocker_step(flocker, &(reel_boids_def){.sight = 0.001f}, NULL, boids, 2, TICK,
                                  NULL, NULL));
    assert_true(reel_flocker_step(flocker, NULL, NULL, NULL, 0, TICK, NULL, NULL));
    reel_flocker_destroy(flocker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_what_all_pairs_find),
        cmocka_unit_test(every_path_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(a_flock_spreads_out_lines_up_and_dodges),
        cmocka_unit_test(bad_numbers_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
