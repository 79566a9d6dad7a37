// A 512 x 512 grid of waves under rain: one step, and then every height and normal for drawing.
#include <stdio.h>
#include <stdlib.h>

#include <reel/random.h>

#include "bench.h"
#include "water/plain_waves.h"

enum {
    SIDE = 512,
    VERTICES = SIDE * SIDE,
    DROPS = 3000,
    FRAMES = 20,
    ROUNDS = 9
};

#define DT (1.0f / 60)

typedef struct surface {
    float heights[VERTICES];
    reel_wave_normal normals[VERTICES];
} surface;

typedef struct pond {
    reel_waves *waves;
    reel_jobs *jobs;
    plain_waves plain;
    surface shown, plain_shown;
} pond;

static void run_reel(void *context) {
    pond *scene = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        reel_waves_step(scene->waves, DT, scene->jobs);
        reel_waves_write_surface(scene->waves, scene->shown.heights, scene->shown.normals,
                                 scene->jobs);
    }
}

static void run_peer(void *context) {
    pond *scene = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        plain_waves_step(&scene->plain, DT);
        plain_waves_write_surface(&scene->plain, scene->plain_shown.heights,
                                  scene->plain_shown.normals);
    }
}

static void report(const pond *scene, const char *name, bench_times times) {
    double error = 0, tilt = 0, volume = 0;
    for (int i = 0; i < VERTICES; i++) {
        reel_wave_normal own = scene->shown.normals[i], plain = scene->plain_shown.normals[i];
        error = fmax(error, fabsf(scene->shown.heights[i] - scene->plain_shown.heights[i]));
        tilt = fmax(tilt, hypot(own.x - plain.x, own.z - plain.z) / 32767);
        volume += scene->shown.heights[i];
    }
    bench_report(&(bench_row){.name = name,
                              .peer_name = "plain C",
                              .unit = "ms/frame",
                              .reel = times.reel * 1e3 / FRAMES,
                              .peer = times.peer * 1e3 / FRAMES,
                              .figures = {{"error_mm", error * 1e3},
                                          {"normal_error_degrees", tilt * 180 / REEL_PI},
                                          {"level_drift_mm", volume / VERTICES * 1e3}}});
}

static bool measure(pond *scene, const char *name, reel_simd simd, reel_error *error) {
    const reel_waves_def def = {.columns = SIDE, .rows = SIDE, .viscosity = 0.004f};
    scene->jobs = reel_jobs_create(1, simd, error);
    scene->waves = reel_waves_create(NULL, &def, error);
    bool is_ready = scene->jobs && scene->waves;
    reel_rng rng = {1};
    for (int i = 0; is_ready && i < DROPS; i++) {
        reel_vec2 place = {reel_rng_range(&rng, -64, 64), 0};
        place.y = reel_rng_range(&rng, -64, 64);
        reel_waves_dent(scene->waves, place, 0.6f, 0.2f);
    }
    is_ready = is_ready && plain_waves_copy(&scene->plain, scene->waves);
    if (is_ready && (simd == REEL_SIMD_BEST || reel_jobs_simd(scene->jobs) == simd))
        report(scene, name,
               bench_compare((bench_side){NULL, run_reel, scene},
                             (bench_side){NULL, run_peer, scene}, ROUNDS));
    plain_waves_free(&scene->plain);
    reel_waves_destroy(scene->waves);
    reel_jobs_destroy(scene->jobs);
    return is_ready;
}

bool bench_water(void) {
    reel_error error = {"out of memory"};
    pond *scene = calloc(1, sizeof *scene);
    bool passed = scene && measure(scene, "water", REEL_SIMD_BEST, &error) &&
                  measure(scene, "water/avx2", REEL_SIMD_AVX2, &error) &&
                  measure(scene, "water/portable", REEL_SIMD_PORTABLE, &error);
    if (!passed)
        fprintf(stderr, "water: %s\n", error.message);
    free(scene);
    return passed;
}
