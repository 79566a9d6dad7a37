// A world that has spawned and removed ten million entities, 1,000 a tick, against a new one.
#include <reel/entity.h>
#include <reel/world.h>

#include "bench.h"

enum {
    EACH_TICK = 1000,
    TICKS = 10000,
    ROUNDS = 100
};

static void tick(reel_world *world, void *state, float dt) {
    (void)dt;
    reel_entity *sparks = state;
    for (int i = 0; i < EACH_TICK; i++) {
        if (sparks[i].id)
            reel_entity_remove(world, sparks[i]);
        sparks[i] = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .tags = "spark"});
    }
}

static void step(void *world) {
    reel_world_step(world, NULL, NULL);
}

static void compare(reel_world *old, reel_world *young) {
    for (int i = 0; i <= TICKS; i++)
        step(old);
    step(young);
    step(young);
    bench_times times =
        bench_compare((bench_side){NULL, step, old}, (bench_side){NULL, step, young}, ROUNDS);
    double growth = (double)reel_arena_extent(reel_world_arena(old)) -
                    (double)reel_arena_extent(reel_world_arena(young));
    bench_report(&(bench_row){"churn",
                              "a new world",
                              "ms a tick",
                              times.reel * 1e3,
                              times.peer * 1e3,
                              {{"arena_growth_bytes", growth}}});
}

bool bench_churn(void) {
    reel_world_def def = {.game = {.state_size = EACH_TICK * sizeof(reel_entity), .tick = tick}};
    reel_world *old = reel_world_create(&def, NULL), *young = reel_world_create(&def, NULL);
    if (old && young)
        compare(old, young);
    bool is_done = old && young && !reel_world_failure(old);
    reel_world_destroy(old);
    reel_world_destroy(young);
    return is_done;
}
