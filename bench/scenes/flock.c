// Steps of a flock that has settled, against each boid looking at every other.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/fields.h>
#include <reel/memory.h>
#include <reel/random.h>

#include "ai/plain_boids.h"
#include "bench.h"

#define TICK (1 / 60.0f)

enum {
    SMALL = 5000,
    LARGE = 50000,
    SETTLING_STEPS = 180,
    STEPS = 4,
    ROUNDS = 7
};

typedef struct cloud {
    int count;
    reel_boids_def def;
    reel_boid *start, *boids;
    reel_vec3 *wishes;
    reel_flocker *flocker;
    reel_jobs *jobs;
    float neighbours;
} cloud;

static void reset(void *context) {
    cloud *flock = context;
    memcpy(flock->boids, flock->start, (size_t)flock->count * sizeof(reel_boid));
}

static void step(cloud *flock, int steps) {
    for (int i = 0; i < steps; i++)
        reel_flocker_step(flock->flocker, &flock->def, &(reel_boids_scene){.has_goal = true},
                          flock->boids, flock->count, TICK, flock->jobs, NULL);
}

static void run_grid(void *context) {
    step(context, STEPS);
}

// As much work as a round of the large flock.
static void run_grid_longer(void *context) {
    step(context, STEPS * LARGE / SMALL);
}

static void run_plain(void *context) {
    cloud *flock = context;
    for (int i = 0; i < STEPS; i++)
        flock->neighbours =
            plain_boids_step(&flock->def, flock->boids, flock->wishes, flock->count, TICK);
}

// The default rules without their randomness, in a ball as wide as the default spread.
static bool open_cloud(cloud *flock, int count) {
    float spread = 1.5f * (float)reel_pow(count, 1 / 3.0);
    *flock = (cloud){count,
                     {8, 25, 3, 1.5f, 12, 2, 1, REEL_ZERO, 1, spread},
                     calloc((size_t)count, sizeof(reel_boid)),
                     calloc((size_t)count, sizeof(reel_boid)),
                     calloc((size_t)count, sizeof(reel_vec3)),
                     reel_flocker_create()};
    if (!flock->start || !flock->boids || !flock->wishes || !flock->flocker)
        return false;
    reel_rng rng = {1};
    for (int i = 0; i < count;) {
        float numbers[6];
        for (int at = 0; at < REEL_COUNT(numbers); at++)
            numbers[at] = reel_rng_range(&rng, -1, 1);
        reel_vec3 place = {numbers[0], numbers[1], numbers[2]};
        if (reel_vec3_length(place) <= 1)
            flock->boids[i++] = (reel_boid){reel_vec3_scale(place, spread),
                                            {8 * numbers[3], 8 * numbers[4], 8 * numbers[5]}};
    }
    step(flock, SETTLING_STEPS);
    memcpy(flock->start, flock->boids, (size_t)count * sizeof(reel_boid));
    return true;
}

static void close_cloud(cloud *flock) {
    free(flock->start);
    free(flock->boids);
    free(flock->wishes);
    reel_flocker_destroy(flock->flocker);
}

static void race(cloud *flock, const char *name, reel_simd path) {
    flock->jobs = reel_jobs_create(1, path, NULL);
    bench_times times = bench_compare((bench_side){reset, run_grid, flock},
                                      (bench_side){reset, run_plain, flock}, ROUNDS);
    reset(flock);
    run_plain(flock);
    for (int i = 0; i < flock->count; i++)
        flock->wishes[i] = flock->boids[i].position;
    reset(flock);
    run_grid(flock);
    float error = 0;
    for (int i = 0; i < flock->count; i++)
        error = reel_max(error, reel_vec3_distance(flock->wishes[i], flock->boids[i].position));
    bench_report(&(bench_row){name,
                              "all pairs",
                              "ms/step",
                              times.reel * 1000 / STEPS,
                              times.peer * 1000 / STEPS,
                              {{"neighbours", flock->neighbours}, {"error_mm", 1000 * error}}});
    reel_jobs_destroy(flock->jobs);
    flock->jobs = NULL;
}

bool bench_flock(void) {
    cloud small, large;
    bool is_open = open_cloud(&small, SMALL);
    is_open = open_cloud(&large, LARGE) && is_open;
    if (is_open) {
        race(&small, "flock", REEL_SIMD_BEST);
        race(&small, "flock/avx2", REEL_SIMD_AVX2);
        race(&small, "flock/portable", REEL_SIMD_PORTABLE);
        bench_times times = bench_compare((bench_side){reset, run_grid, &large},
                                          (bench_side){reset, run_grid_longer, &small}, ROUNDS);
        double each = times.reel * 1e9 / STEPS / LARGE, base = times.peer * 1e9 / STEPS / LARGE;
        bench_report(&(bench_row){
            "flock/50000", "5,000 boids", "ns/boid", each, base, {{"growth", each / base}}});
    } else {
        fprintf(stderr, "flock: out of memory\n");
    }
    close_cloud(&small);
    close_cloud(&large);
    return is_open;
}
