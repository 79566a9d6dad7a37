// Whole ticks of a world full of characters, each with its picture. The peer is the time that a
// tick may take at 60 a second.
#include <stdio.h>

#include <reel/reel.h>

#include "bench.h"

#define FOLDER "examples/mixer"

enum {
    CHARACTERS = 1000,
    ROW = 40,
    WARM_UP_TICKS = 30,
    TICKS = 20,
    ROUNDS = 7
};

typedef struct variant {
    const char *name;
    bool has_ik;
} variant;

typedef struct crowd {
    reel_entity characters[CHARACTERS];
} crowd;

static const variant *variant_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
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
}

// Each blends three clips for its legs and four for its aim, and half the time adds a recoil.
static void tick(reel_world *world, void *state, float dt) {
    (void)dt;
    const crowd *scene = state;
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
                                     {"nodes_posed", reel_world_picture(world)->matrix_count}}});
    reel_world_destroy(world);
    return is_good;
}

bool bench_crowd(void) {
    reel_error error = {"no picture"};
    if (measure((variant){"crowd"}, &error) && measure((variant){"crowd/ik", true}, &error))
        return true;
    fprintf(stderr, "crowd: %s\n", error.message);
    return false;
}
