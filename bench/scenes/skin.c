// One posed character's positions and normals, with four joints pulling on every vertex.
#include <stdio.h>
#include <stdlib.h>

#include <reel/memory.h>

#include "anim/exact.h"
#include "anim/plain.h"
#include "bench.h"

enum {
    REPEATS = 20,
    ROUNDS = 25
};

typedef struct variant {
    const char *name;
    figure_def def;
} variant;

typedef struct fitting {
    _Alignas(16) reel_mat4 matrices[FIGURE_JOINTS];
    reel_vec3 positions[FIGURE_VERTICES], normals[FIGURE_VERTICES];
    reel_vec3 peer_positions[FIGURE_VERTICES], peer_normals[FIGURE_VERTICES];
    figure_stage stage;
    bool failed;
} fitting;

static void run_reel(void *context) {
    fitting *scene = context;
    reel_posed_model posed = {.rig = scene->stage.rig, .matrices = scene->matrices};
    for (int i = 0; i < REPEATS; i++)
        scene->failed |= !reel_poser_skin(scene->stage.poser, &posed, 0, 0, scene->positions,
                                          scene->normals, NULL);
}

static void run_peer(void *context) {
    fitting *scene = context;
    for (int i = 0; i < REPEATS; i++)
        plain_skin(scene->stage.figure, scene->matrices, scene->peer_positions,
                   scene->peer_normals);
}

static void report(const fitting *scene, const char *name, bench_times times) {
    double position = 0;
    double normal = 0;
    double peer_position = 0;
    for (int i = 0; i < FIGURE_VERTICES; i++) {
        exact_vertex exact =
            exact_skin(&scene->stage.figure->model, scene->matrices, NULL, 0, 0, i);
        position = fmax(position, reel_vec3_distance(exact.position, scene->positions[i]));
        normal = fmax(normal, reel_vec3_distance(exact.normal, scene->normals[i]));
        peer_position =
            fmax(peer_position, reel_vec3_distance(exact.position, scene->peer_positions[i]));
    }
    double per_vertex = 1e9 / REPEATS / FIGURE_VERTICES;
    bench_report(&(bench_row){.name = name,
                              .peer_name = "cglm",
                              .unit = "ns/vertex",
                              .reel = times.reel * per_vertex,
                              .peer = times.peer * per_vertex,
                              .figures = {{"error_mm", position * 1000},
                                          {"normal_error_degrees", normal * 180 / REEL_PI},
                                          {"peer_error_mm", peer_position * 1000}}});
}

static bool measure(fitting *scene, const variant *chosen, reel_error *error) {
    if (!figure_stage_open(&scene->stage, chosen->def, error))
        return false;
    if (!figure_stage_has_path(&scene->stage, chosen->def))
        return true;
    plain_pose(scene->stage.figure, (const float[]){0.5f, 1.2f}, 0.3f, scene->matrices);
    bench_times times = bench_compare((bench_side){NULL, run_reel, scene},
                                      (bench_side){NULL, run_peer, scene}, ROUNDS);
    if (!scene->failed)
        report(scene, chosen->name, times);
    return !scene->failed;
}

bool bench_skin(void) {
    static const variant variants[] = {
        {"skin"},
        {"skin/shuffled", .def.shuffled_vertices = true},
        {"skin/avx2", .def.simd = REEL_SIMD_AVX2},
        {"skin/portable", .def.simd = REEL_SIMD_PORTABLE},
    };
    for (int i = 0; i < REEL_COUNT(variants); i++) {
        reel_error error = {"out of memory"};
        fitting *scene = calloc(1, sizeof *scene);
        bool passed = scene && measure(scene, &variants[i], &error);
        if (scene)
            figure_stage_close(&scene->stage);
        free(scene);
        if (!passed) {
            fprintf(stderr, "skin: %s\n", error.message);
            return false;
        }
    }
    return true;
}
