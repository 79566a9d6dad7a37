// Saving and restoring the settled pile, against a plain copy of the bytes that are in use.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "physics/own_world.h"

enum {
    ROUNDS = 100
};

typedef struct copying {
    reel_arena *arena;
    char *snapshot, *source, *copy;
    size_t used, extent;
} copying;

static void save(void *context) {
    const copying *work = context;
    reel_arena_save(work->arena, work->snapshot);
}

static void restore(void *context) {
    const copying *work = context;
    reel_arena_restore(work->arena, work->snapshot, work->extent, NULL);
}

static void copy(void *context) {
    const copying *work = context;
    memcpy(work->copy, work->source, work->used);
}

static void report(copying *work, const char *name, void (*run)(void *)) {
    bench_times times =
        bench_compare((bench_side){NULL, run, work}, (bench_side){NULL, copy, work}, ROUNDS);
    bench_report(&(bench_row){.name = name,
                              .peer_name = "memcpy",
                              .unit = "ms",
                              .reel = times.reel * 1000,
                              .peer = times.peer * 1000,
                              .figures = {{"used_mb", (double)work->used / 1e6},
                                          {"snapshot_mb", (double)work->extent / 1e6}}});
}

static bool measure(reel_arena *arena, reel_error *error) {
    copying work = {arena, .used = reel_arena_used(arena), .extent = reel_arena_extent(arena)};
    work.snapshot = malloc(work.extent + 2 * work.used);
    if (!work.snapshot)
        return reel_fail(error, "out of memory");
    memset(work.snapshot, 1, work.extent + 2 * work.used);
    work.source = work.snapshot + work.extent;
    work.copy = work.source + work.used;
    report(&work, "snapshot", save);
    report(&work, "snapshot/restore", restore);
    free(work.snapshot);
    return true;
}

bool bench_snapshot(void) {
    layout scene = layout_pile(20);
    own_world world;
    reel_error error;
    bool passed = own_world_open(&world, &scene, &error);
    for (int step = 0; passed && step < scene.steps; step++)
        passed = reel_physics_step(world.physics, LAYOUT_STEP, NULL, &error);
    passed = passed && measure(world.arena, &error);
    if (!passed)
        fprintf(stderr, "snapshot: %s\n", error.message);
    own_world_close(&world);
    free(scene.bodies);
    return passed;
}
