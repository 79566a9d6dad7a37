// One pane into 200 pieces and their bodies, against Bullet making only the hulls and bodies.
#include <stdio.h>
#include <stdlib.h>

#include <reel/memory.h>
#include <reel/random.h>
#include <reel/shards.h>

#include "bench.h"
#include "physics/bullet_shards.h"

enum {
    PIECES = 200,
    SHATTERS = 100,
    ROUNDS = 5
};

#define THICKNESS 0.01f
#define FRAME_SECONDS (1.0 / 60)

typedef struct window {
    reel_arena *arena;
    reel_physics *physics;
    reel_shards *shards;
    reel_pane pane;
    reel_fracture fracture;
    reel_fracture_def def;
    bool failed;
    reel_error error;
    bullet_shards *peer;
    bullet_piece pieces[2 * PIECES];
    int body_count;
} window;

static void prepare_reel(void *context) {
    window *scene = context;
    reel_shards_remove(scene->shards, scene->physics, 0);
    scene->failed |= !reel_physics_step(scene->physics, FRAME_SECONDS, NULL, &scene->error);
}

static void run_pattern(void *context) {
    window *scene = context;
    scene->failed |=
        !reel_fracture_shatter(&scene->fracture, &scene->pane, &scene->def, &scene->error);
}

static void run_reel(void *context) {
    window *scene = context;
    run_pattern(scene);
    reel_burst_def burst = {
        .thickness = THICKNESS, .impact = scene->def.impact, .push = {0, 0, -5}};
    scene->failed |=
        !reel_shards_add(scene->shards, scene->physics, &scene->fracture, &burst, &scene->error);
}

// The peer gets the pieces that Reel has just made bodies of.
static void prepare_peer(void *context) {
    window *scene = context;
    bullet_shards_clear(scene->peer);
    const reel_shard *shards = reel_shards_list(scene->shards, &scene->body_count);
    for (int i = 0; i < scene->body_count; i++) {
        const reel_piece *piece = &scene->fracture.pieces[shards[i].piece];
        bullet_piece *copy = &scene->pieces[i];
        *copy = (bullet_piece){{piece->center.x, piece->center.y},
                               piece->area * THICKNESS * REEL_GLASS_DENSITY,
                               2 * piece->corner_count};
        for (int point = 0; point < copy->point_count; point++) {
            copy->points[point][0] = piece->corners[point / 2].x - piece->center.x;
            copy->points[point][1] = piece->corners[point / 2].y - piece->center.y;
            copy->points[point][2] = THICKNESS * (point % 2 ? 0.5f : -0.5f);
        }
    }
}

static void run_peer(void *context) {
    window *scene = context;
    bullet_shards_add(scene->peer, scene->pieces, scene->body_count);
}

static void measure(window *scene) {
    bench_side peer = {prepare_peer, run_peer, scene};
    bench_times total = {0};
    double pattern = 0;
    int bodies = 0;
    reel_rng rng = {1};
    for (int seed = 0; seed < SHATTERS && !scene->failed; seed++) {
        scene->def = (reel_fracture_def){.pieces = PIECES, .seed = seed};
        scene->def.impact.x = reel_rng_range(&rng, scene->pane.low.x, scene->pane.high.x);
        scene->def.impact.y = reel_rng_range(&rng, scene->pane.low.y, scene->pane.high.y);
        bench_times times =
            bench_compare((bench_side){prepare_reel, run_reel, scene}, peer, ROUNDS);
        total.reel += times.reel / SHATTERS;
        total.peer += times.peer / SHATTERS;
        pattern +=
            bench_compare((bench_side){NULL, run_pattern, scene}, peer, ROUNDS).reel / SHATTERS;
        bodies += scene->body_count;
    }
    if (!scene->failed)
        bench_report(&(bench_row){.name = "shatter",
                                  .peer_name = "Bullet",
                                  .unit = "us/pane",
                                  .reel = total.reel * 1e6,
                                  .peer = total.peer * 1e6,
                                  .figures = {{"frame_percent", total.reel / FRAME_SECONDS * 100},
                                              {"pattern_us", pattern * 1e6},
                                              {"bodies", (double)bodies / SHATTERS}}});
}

static bool set_up(window *scene) {
    reel_error *error = &scene->error;
    scene->peer = bullet_shards_create();
    scene->arena = reel_arena_create((size_t)1 << 28, error);
    scene->physics = scene->arena ? reel_physics_create(scene->arena, NULL, error) : NULL;
    scene->shards = scene->physics ? reel_shards_create(scene->arena, NULL, error) : NULL;
    return scene->shards && reel_pane_init_rectangle(&scene->pane, (reel_vec2){2, 1.5f}, error);
}

bool bench_shatter(void) {
    window *scene = calloc(1, sizeof *scene);
    if (!scene)
        return false;
    scene->failed = !set_up(scene);
    measure(scene);
    bool passed = !scene->failed;
    if (!passed)
        fprintf(stderr, "shatter: %s\n", scene->error.message);
    bullet_shards_destroy(scene->peer);
    reel_fracture_free(&scene->fracture);
    reel_physics_destroy(scene->physics);
    reel_arena_destroy(scene->arena);
    free(scene);
    return passed;
}
