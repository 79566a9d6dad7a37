// 100,000 particles of a fountain with drag, wind and wander, brought to a frame's time and sorted
// by depth.
#include <stdio.h>
#include <stdlib.h>

#include <reel/memory.h>

#include "bench.h"
#include "effect/plain_particles.h"

enum {
    LIVING = 100000,
    ROOM = 2 * LIVING,
    FRAMES = 5,
    ROUNDS = 9
};

#define LIFE 2.0f
#define START 3.0

typedef struct fountain {
    reel_emission emission;
    reel_particles list;
    reel_particle plain[ROOM];
    plain_rank ranks[ROOM];
    int plain_count;
    bool sorts, failed;
} fountain;

static const reel_vec3 forward = {0.48f, -0.36f, -0.8f};

static void run_reel(void *context) {
    fountain *scene = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        scene->list.count = 0;
        scene->failed |=
            !reel_particles_add(&scene->list, &scene->emission, START + frame / 60.0, ROOM) ||
            (scene->sorts && !reel_particles_sort(&scene->list, forward));
    }
}

static void run_peer(void *context) {
    fountain *scene = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        scene->plain_count =
            plain_particles_at(&scene->emission, START + frame / 60.0, scene->plain);
        if (scene->sorts)
            plain_particles_sort(scene->plain, scene->plain_count, forward, scene->ranks);
    }
}

static void report(const fountain *scene, const char *name, bench_times times) {
    const reel_particles *list = &scene->list;
    double error = 0;
    int unsorted = 0;
    for (int i = 0; i < list->count && i < scene->plain_count; i++)
        error = fmax(error, reel_vec3_distance(list->items[i].position, scene->plain[i].position));
    for (int i = 1; scene->sorts && i < list->count; i++)
        unsorted += reel_vec3_dot(list->items[list->order[i]].position, forward) >
                    reel_vec3_dot(list->items[list->order[i - 1]].position, forward);
    bench_report(&(bench_row){.name = name,
                              .peer_name = scene->sorts ? "plain C with qsort" : "plain C",
                              .unit = "ms/frame",
                              .reel = times.reel * 1e3 / FRAMES,
                              .peer = times.peer * 1e3 / FRAMES,
                              .figures = {{"particles", list->count},
                                          {"error_mm", error * 1e3},
                                          {"out_of_order", unsorted}}});
}

static bool measure(fountain *scene, const char *name, reel_simd simd, reel_error *error) {
    reel_jobs *jobs = reel_jobs_create(1, simd, error);
    if (!jobs)
        return false;
    scene->list.jobs = jobs;
    if (simd == REEL_SIMD_BEST || reel_jobs_simd(jobs) == simd) {
        bench_times times = bench_compare((bench_side){NULL, run_reel, scene},
                                          (bench_side){NULL, run_peer, scene}, ROUNDS);
        if (!scene->failed)
            report(scene, name, times);
    }
    reel_jobs_destroy(jobs);
    return !scene->failed;
}

bool bench_particles(void) {
    static const struct {
        const char *name;
        reel_simd simd;
        bool sorts;
    } variants[] = {{"particles", REEL_SIMD_BEST, true},
                    {"particles/avx2", REEL_SIMD_AVX2, true},
                    {"particles/portable", REEL_SIMD_PORTABLE, true},
                    {"particles/unsorted", REEL_SIMD_BEST, false}};
    const reel_emitter_def emitter = {.rate = LIVING / LIFE,
                                      .life = LIFE,
                                      .life_vary = 0.2f,
                                      .area = {1, 0, 1},
                                      .spread = 0.5f,
                                      .speed = 12,
                                      .speed_vary = 0.3f,
                                      .gravity = 9.8f,
                                      .drag = 0.5f,
                                      .wind = {2, 0, 0},
                                      .wander = 0.3f,
                                      .spin = 2,
                                      .size_vary = 0.3f};
    const reel_effect_pose pose = {.rotation = {0, 0, 0, 1}};
    const reel_picture_effect playing = {.stop = INFINITY, .scale = 1, .pose_count = 1};
    reel_error error = {"out of memory"};
    reel_effect_data *effect = reel_effect_data_create(
        (reel_source){0}, &(reel_effect_def){.emitter = &emitter, .emitter_count = 1}, &error);
    fountain *scene = calloc(1, sizeof *scene);
    bool passed = effect && scene;
    for (int i = 0; passed && i < REEL_COUNT(variants); i++) {
        scene->emission = (reel_emission){effect, 0, &playing, &pose};
        scene->sorts = variants[i].sorts;
        passed = measure(scene, variants[i].name, variants[i].simd, &error);
    }
    if (!passed)
        fprintf(stderr, "particles: %s\n", error.message);
    if (scene)
        reel_particles_free(&scene->list);
    free(scene);
    reel_effect_data_destroy(effect);
    return passed;
}
