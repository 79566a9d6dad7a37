// A thousand characters, each mixing two clips at its own times.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>
#include <reel/mixer.h>
#include <reel/random.h>

#include "anim/exact.h"
#include "anim/plain.h"
#include "bench.h"

enum {
    CHARACTERS = 1000,
    FRAMES = 5,
    ROUNDS = 11
};

#define FRAME_SECONDS (1.0f / 60)
#define BLEND_WEIGHT 0.3f

typedef struct variant {
    const char *name;
    bool seeking;
    figure_def def;
} variant;

typedef struct crowd {
    _Alignas(64) reel_mat4 matrices[CHARACTERS][FIGURE_JOINTS];
    reel_mat4 peer_matrices[CHARACTERS][FIGURE_JOINTS];
    figure_stage stage;
    bool seeking, failed;
    // Random times: where the characters start, or where they jump to in each frame.
    float times[FRAMES][CHARACTERS][FIGURE_CLIPS];
    // Holds the mixer and the mixes, in which each clip has a layer.
    reel_arena *arena;
    reel_mix *mixes[CHARACTERS];
    reel_pose_task tasks[CHARACTERS];
    float peer_times[CHARACTERS][FIGURE_CLIPS];
} crowd;

static void jump(crowd *scene, int frame, int character) {
    for (int clip = 0; clip < FIGURE_CLIPS; clip++)
        reel_mix_seek(scene->mixes[character], clip, scene->times[frame][character][clip]);
}

static void prepare_reel(void *context) {
    crowd *scene = context;
    for (int i = 0; i < CHARACTERS; i++)
        jump(scene, 0, i);
}

static void run_reel(void *context) {
    crowd *scene = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CHARACTERS; i++) {
            if (scene->seeking)
                jump(scene, frame, i);
            else
                reel_mix_advance(scene->mixes[i], FRAME_SECONDS);
        }
        scene->failed |= !reel_poser_run(scene->stage.poser, scene->tasks, CHARACTERS, NULL);
    }
}

static void prepare_peer(void *context) {
    crowd *scene = context;
    memcpy(scene->peer_times, scene->times[0], sizeof scene->peer_times);
}

static void run_peer(void *context) {
    crowd *scene = context;
    const figure *posed = scene->stage.figure;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CHARACTERS; i++) {
            float *times = scene->peer_times[i];
            for (int clip = 0; clip < FIGURE_CLIPS; clip++)
                times[clip] = scene->seeking
                                  ? scene->times[frame][i][clip]
                                  : fmodf(times[clip] + FRAME_SECONDS, posed->clips[clip].duration);
            plain_pose(posed, times, BLEND_WEIGHT, scene->peer_matrices[i]);
        }
    }
}

static bool set_up(crowd *scene, reel_error *error) {
    const reel_rig *rig = scene->stage.rig;
    reel_layer_def second = {.motion = reel_rig_clip_name(rig, 1), .weight = BLEND_WEIGHT};
    reel_mixer_def def = {.start = reel_rig_clip_name(rig, 0), .layers = &second, .layer_count = 1};
    scene->arena = reel_arena_create((size_t)64 << 20, error);
    const reel_mixer *mixer =
        scene->arena ? reel_mixer_create(rig, &def, scene->arena, error) : NULL;
    if (!mixer)
        return false;

    reel_rng rng = {2};
    for (int i = 0; i < CHARACTERS; i++) {
        scene->mixes[i] = reel_mix_create(rig, mixer, scene->arena, error);
        if (!scene->mixes[i])
            return false;
        scene->tasks[i] =
            (reel_pose_task){.rig = rig, .mix = scene->mixes[i], .matrices = scene->matrices[i]};
        for (int frame = 0; frame < FRAMES; frame++)
            for (int clip = 0; clip < FIGURE_CLIPS; clip++)
                scene->times[frame][i][clip] =
                    reel_rng_range(&rng, 0, scene->stage.figure->clips[clip].duration);
    }
    return true;
}

// The worst errors of the last frame: of a local rotation, and of a number in a matrix.
typedef struct errors {
    double degrees, matrix, peer_matrix;
} errors;

static void compare_character(const crowd *scene, int character, const reel_pose *pose,
                              errors *worst) {
    const reel_model *model = &scene->stage.figure->model;
    const reel_mix *mix = scene->mixes[character];
    exact_pose exact;
    exact_pose other;
    exact_matrix matrices[FIGURE_JOINTS];
    exact_sample(model, 0, reel_mix_status(mix, 0).time, &exact);
    exact_sample(model, 1, reel_mix_status(mix, 1).time, &other);
    exact_blend(model, &exact, &other, BLEND_WEIGHT);
    exact_matrices(model, &exact, matrices);
    for (int joint = 0; joint < FIGURE_JOINTS; joint++) {
        reel_quat rotation = reel_pose_local(pose, joint).rotation;
        const reel_mat4 *ours = &scene->matrices[character][joint];
        const reel_mat4 *peers = &scene->peer_matrices[character][joint];
        worst->degrees = fmax(worst->degrees, exact_degrees(exact.nodes[joint].rotation, rotation));
        worst->matrix = fmax(worst->matrix, exact_matrix_error(&matrices[joint], ours));
        worst->peer_matrix = fmax(worst->peer_matrix, exact_matrix_error(&matrices[joint], peers));
    }
}

static bool find_errors(const crowd *scene, errors *worst, reel_error *error) {
    reel_pose *pose = reel_pose_create(scene->stage.rig, scene->stage.jobs, error);
    bool made = pose != NULL;
    for (int i = 0; made && i < CHARACTERS; i++) {
        reel_pose_task task = {scene->stage.rig, scene->mixes[i], .pose = pose};
        made = reel_poser_run(scene->stage.poser, &task, 1, error);
        compare_character(scene, i, pose, worst);
    }
    reel_pose_destroy(pose);
    return made;
}

static bool measure(crowd *scene, const variant *chosen, reel_error *error) {
    if (!figure_stage_open(&scene->stage, chosen->def, error) || !set_up(scene, error))
        return false;
    if (!figure_stage_has_path(&scene->stage, chosen->def))
        return true;
    bench_times times = bench_compare((bench_side){prepare_reel, run_reel, scene},
                                      (bench_side){prepare_peer, run_peer, scene}, ROUNDS);
    errors worst = {0};
    if (scene->failed || !find_errors(scene, &worst, error))
        return false;
    bench_report(&(bench_row){.name = chosen->name,
                              .peer_name = "cglm",
                              .unit = "ms/frame",
                              .reel = times.reel * 1000 / FRAMES,
                              .peer = times.peer * 1000 / FRAMES,
                              .figures = {{"error_degrees", worst.degrees},
                                          {"matrix_error", worst.matrix},
                                          {"peer_matrix_error", worst.peer_matrix}}});
    return true;
}

bool bench_pose(void) {
    static const variant variants[] = {
        {"pose"},
        {"pose/seek", .seeking = true},
        {"pose/uneven-seek", .seeking = true, .def.uneven_keys = true},
        {"pose/avx2", .def.simd = REEL_SIMD_AVX2},
        {"pose/avx2-seek", .seeking = true, .def.simd = REEL_SIMD_AVX2},
        {"pose/portable", .def.simd = REEL_SIMD_PORTABLE},
        {"pose/portable-seek", .seeking = true, .def.simd = REEL_SIMD_PORTABLE},
    };
    reel_error error = {"out of memory"};
    crowd *scene = aligned_alloc(_Alignof(crowd), sizeof *scene);
    bool passed = scene != NULL;
    for (int i = 0; passed && i < REEL_COUNT(variants); i++) {
        memset(scene, 0, sizeof *scene);
        scene->seeking = variants[i].seeking;
        passed = measure(scene, &variants[i], &error);
        reel_arena_destroy(scene->arena);
        figure_stage_close(&scene->stage);
    }
    free(scene);
    if (!passed)
        fprintf(stderr, "pose: %s\n", error.message);
    return passed;
}
