// Walkers on an island's grid of costs head for 50 places, against an A* search for each of them.
#include <stdlib.h>
#include <string.h>

#include <reel/cost_grid.h>
#include <reel/random.h>
#include <reel/terrain.h>

#include "bench.h"

enum {
    SIDE = 256,
    GOALS = 50,
    WALKERS = 5000,
    ROUNDS = 3
};

typedef struct crowd {
    reel_cost_grid grid;
    reel_grid_finder *finder;
    int starts[WALKERS], goals[GOALS];
    double steps;
} crowd;

static void forget(void *context) {
    crowd *all = context;
    reel_grid_finder_destroy(all->finder);
    all->finder = reel_grid_finder_create((size_t)128 << 20, NULL);
}

static void walk_together(void *context) {
    crowd *all = context;
    all->steps = 0;
    for (int i = 0; all->finder && i < WALKERS; i++)
        for (int cell = all->starts[i], goal = all->goals[i % GOALS]; cell >= 0 && cell != goal;
             all->steps++)
            cell = reel_grid_finder_next(all->finder, &all->grid, cell, goal, NULL);
}

static void route_each(void *context) {
    crowd *all = context;
    for (int i = 0, count; all->finder && i < WALKERS; i++)
        reel_grid_finder_route(all->finder, &all->grid, all->starts[i], all->goals[i % GOALS],
                               &count);
}

static void lay_costs(reel_cost_grid *grid, const reel_terrain *land) {
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        int column = cell % SIDE, row = cell / SIDE;
        reel_ground ground =
            reel_terrain_ground(land, 2.0f * (float)column - 255, 2.0f * (float)row - 255);
        int cost = strcmp(ground.layer, "forest") == 0  ? 3
                   : strcmp(ground.layer, "river") == 0 ? 12
                                                        : 1;
        reel_cost_grid_set(grid, cell, ground.height > 0 && ground.slope < 0.6f ? cost : 0);
    }
}

bool bench_paths(void) {
    static uint8_t costs[SIDE * SIDE];
    static crowd all;
    all = (crowd){{SIDE, SIDE, memset(costs, 0, sizeof costs)}};
    double start = bench_cpu_seconds();
    reel_landscape *island = reel_landscape_create(
        &(reel_terrain_def){.island = &(reel_island_def){0}, .seed = 1}, (reel_source){0}, NULL);
    double making = bench_cpu_seconds() - start;
    if (!island)
        return false;
    lay_costs(&all.grid, &(reel_terrain){island});
    reel_landscape_destroy(island);
    reel_rng rng = {1};
    for (int i = 0; i < WALKERS + GOALS; i++) {
        int *cell = i < WALKERS ? &all.starts[i] : &all.goals[i - WALKERS];
        while (costs[*cell] == 0)
            *cell = (int)reel_rng_int(&rng, 0, SIDE * SIDE - 1);
    }
    bench_times times = bench_compare((bench_side){forget, walk_together, &all},
                                      (bench_side){forget, route_each, &all}, ROUNDS);
    bench_report(&(bench_row){"paths",
                              "A* for each walker",
                              "us/walker",
                              times.reel * 1e6 / WALKERS,
                              times.peer * 1e6 / WALKERS,
                              {{"steps", all.steps / WALKERS}, {"island_ms", making * 1e3}}});
    reel_grid_finder_destroy(all.finder);
    return true;
}
