// Whole ticks of a world full of characters, each with its picture. The peer is the time that a
// tick may take at 60 a second.
#include <stdio.h>

#include <reel/reel.h>

#include "bench.h"

#define FOLDER "examples/mixer"

enum {
    CHARACTERS = 1000,
    RAGDOLLS = 100,
    TICKS_BETWEEN_BLOWS = 45,
    ROW = 40,
    WARM_UP_TICKS = 30,
    TICKS = 20,
    ROUNDS = 7
};

typedef struct variant {
    const char *name;
    bool has_ik;
    int ragdoll_count;
} variant;

typedef struct crowd {
    reel_entity characters[CHARACTERS], ragdolls[RAGDOLLS];
} crowd;

static const variant *variant_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static void spawn_ragdolls(reel_world *world, crowd *scene) {
    for (int i = 0; i < variant_of(world)->ragdoll_count; i++) {
        int column = i % 10, row = i / 10;
        reel_entity_def def = {.model = "ranger.glb",
                               .position = {3 * (float)column, 0, -10 - 3 * (float)row}};
        scene->ragdolls[i] = reel_spawn(world, &def);
        reel_entity_play(world, scene->ragdolls[i], "Run", NULL);
    }
}

// Each is thrown up again before it can come to rest.
static void strike_ragdolls(reel_world *world, const crowd *scene) {
    for (int i = 0; i < variant_of(world)->ragdoll_count; i++)
        if (reel_ticks(world) == 1 || (reel_ticks(world) + i) % TICKS_BETWEEN_BLOWS == 0)
            reel_entity_ragdoll(world, scene->ragdolls[i],
                                &(reel_ragdoll_def){.impulse = {30, 150, 0}});
}

static void load(reel_world *world, void *state) {
    crowd *scene = state;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {200, 1, 200},
                                         .position = {0, -0.5f, 0},
                                         .body = REEL_BODY_TYPE_STATIC});
    for (int i = 0; i < CHARACTERS; i++) {
        int column = i % ROW, row = i / ROW;
        reel_entity_def def = {.model = "ranger.glb",
                               .position = {2 * (float)column, 0, 2 * (float)row}};
        scene->characters[i] = reel_spawn(world, &def);
        reel_entity_load_mixer(world, scene->characters[i], "ranger.mixer");
        reel_entity_set_clip_time(world, scene->characters[i], i * 0.37);
        if (variant_of(world)->has_ik)
            reel_entity_plant_feet(world, scene->characters[i], NULL);
    }
    spawn_ragdolls(world, scene);
}

// Each blends three clips for its legs and four for its aim, and half the time adds a recoil.
static void tick(reel_world *world, void *state, float dt) {
    (void)dt;
    const crowd *scene = state;
    strike_ragdolls(world, scene);
    for (int i = 0; i < CHARACTERS; i++) {
        reel_entity each = scene->characters[i];
        double angle = reel_time(world) + i;
        float sine = (float)reel_sin(angle), cosine = (float)reel_cos(angle);
        reel_entity_set_mix(world, each, "left", 3 * sine);
        reel_entity_set_mix(world, each, "ahead", 3 * cosine);
        reel_entity_set_mix(world, each, "yaw", 0.8f * cosine);
        reel_entity_set_mix(world, each, "pitch", 0.5f * sine);
        if ((reel_ticks(world) + i) % 36 == 0)
            reel_entity_set_mix_flag(world, each, "fire", true);
        if (variant_of(world)->has_ik)
            reel_entity_aim(world, each, "head", reel_v3(40, 5, 100), NULL);
    }
}

static bool run_ticks(reel_world *world, int count, reel_error *error) {
    for (int i = 0; i < count; i++)
        if (!reel_world_step(world, NULL, error) || !reel_world_picture(world))
            return false;
    return true;
}

static bool measure(variant chosen, reel_error *error) {
    reel_world_def def = {.game = {sizeof(crowd), load, tick, .context = &chosen},
                          .folder = FOLDER};
    reel_world *world = reel_world_create(&def, error);
    bool is_good = world && run_ticks(world, WARM_UP_TICKS, error);
    double least = INFINITY;
    for (int round = 0; is_good && round < ROUNDS; round++) {
        double start = bench_cpu_seconds();
        is_good = run_ticks(world, TICKS, error);
        least = fmin(least, bench_cpu_seconds() - start);
    }
    if (is_good)
        bench_report(
            &(bench_row){.name = chosen.name,
                         .peer_name = "a tick at 60 Hz",
                         .unit = "ms/tick",
                         .reel = least * 1000 / TICKS,
                         .peer = 1000.0 / 60,
                         .figures = {{"characters", CHARACTERS},
                                     {"ragdolls", chosen.ragdoll_count},
                                     {"nodes_posed", reel_world_picture(world)->matrix_count}}});
    reel_world_destroy(world);
    return is_good;
}

bool bench_crowd(void) {
    static const variant variants[] = {
        {"crowd", .ragdoll_count = RAGDOLLS}, {"crowd/mixed"}, {"crowd/ik", .has_ik = true}};
    reel_error error = {"no picture"};
    for (int i = 0; i < REEL_COUNT(variants); i++) {
        if (!measure(variants[i], &error)) {
            fprintf(stderr, "crowd: %s\n", error.message);
            return false;
        }
    }
    return true;
}
