// Paths over grids, against costs that are found by relaxing every step until none changes.
#include "testing.h"

#include <stdlib.h>

#include <reel/cost_grid.h>
#include <reel/random.h>

enum {
    COLUMNS = 37,
    ROWS = 23,
    CELLS = COLUMNS * ROWS
};

// Infinite unless the cells are neighbours that a step joins.
static double step_cost(const uint8_t *costs, int from, int to) {
    int x = to % COLUMNS - from % COLUMNS, z = to / COLUMNS - from / COLUMNS;
    if (abs(x) > 1 || abs(z) > 1 || !costs[from] || !costs[to] || !costs[from + x] ||
        !costs[from + z * COLUMNS])
        return INFINITY;
    return (x && z ? 17.0 / 12 : 1) * (costs[from] + costs[to]) / 2;
}

static void relax(const uint8_t *costs, int goal, double *least) {
    for (int cell = 0; cell < CELLS; cell++)
        least[cell] = cell == goal && costs[goal] ? 0 : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < CELLS * 9; i++) {
            int cell = i / 9, other = cell + (i % 9 / 3 - 1) * COLUMNS + i % 3 - 1;
            if (other < 0 || other >= CELLS ||
                !(least[other] + step_cost(costs, cell, other) < least[cell] - 1e-9))
                continue;
            least[cell] = least[other] + step_cost(costs, cell, other);
            has_changed = true;
        }
    }
}

static void check_trip(reel_grid_finder *finder, const reel_cost_grid *grid, int from, int to,
                       double least) {
    int count;
    float cost = -1;
    const int *cells = reel_grid_finder_route(finder, grid, from, to, &count);
    assert_int_equal(cells != NULL, isfinite(least) != 0);
    double routed = 0, walked = 0;
    for (int i = 1; i < count; i++)
        routed += step_cost(grid->costs, cells[i - 1], cells[i]);
    assert_true(count == 0 || (cells[0] == from && cells[count - 1] == to));
    assert_int_equal(reel_grid_finder_joins(finder, grid, from, to), isfinite(least) != 0);
    assert_int_equal(reel_grid_finder_next(finder, grid, from, to, &cost) >= 0,
                     isfinite(least) != 0);
    if (!isfinite(least))
        return;
    for (int cell = from, next; cell != to; cell = next) {
        next = reel_grid_finder_next(finder, grid, cell, to, NULL);
        walked += step_cost(grid->costs, cell, next);
    }
    assert_near(routed, least, 1e-6);
    assert_near(walked, least, 1e-6);
    assert_near(cost, least, 1e-5 * least);
}

static void paths_are_the_cheapest_as_the_grid_changes(void **state) {
    (void)state;
    reel_grid_finder *finder = reel_grid_finder_create(1 << 20, NULL);
    for (int seed = 0; seed < 2 * test_seeds(50); seed++) {
        uint8_t costs[CELLS] = {0};
        reel_cost_grid grid = {COLUMNS, ROWS, costs};
        reel_rng rng = {(uint64_t)seed};
        int goal = (int)reel_rng_int(&rng, 0, CELLS - 1);
        for (int round = 0; round < 3; round++) {
            for (int cell = 0; cell < CELLS; cell += 1 + 20 * round)
                reel_cost_grid_set(&grid, cell,
                                   cell != goal && reel_rng_unit(&rng) < 0.28
                                       ? 0
                                       : (int)reel_rng_int(&rng, 1, seed % 2 ? 255 : 1));
            double least[CELLS];
            relax(costs, goal, least);
            for (int trip = 0; trip < 60; trip++) {
                int from = trip ? (int)reel_rng_int(&rng, 0, CELLS - 1) : goal;
                check_trip(finder, &grid, from, goal, least[from]);
            }
        }
    }
    assert_false(reel_grid_finder_failed(finder));
    reel_grid_finder_destroy(finder);
}

// Open ground has many equal paths, and a rewound world must take the same one.
static void answers_do_not_depend_on_what_is_remembered(void **state) {
    (void)state;
    uint8_t costs[CELLS] = {0};
    reel_cost_grid grid = {COLUMNS, ROWS, costs};
    for (int cell = 0; cell < CELLS; cell++)
        reel_cost_grid_set(&grid, cell, cell % 29 != 0);
    reel_grid_finder *roomy = reel_grid_finder_create(1 << 20, NULL),
                     *forgetful = reel_grid_finder_create(0, NULL);
    for (int i = 0; i < 1500; i++) {
        int from = i * 7919 % CELLS, to = 100 + i % 3 * 201;
        assert_int_equal(reel_grid_finder_next(roomy, &grid, from, to, NULL),
                         reel_grid_finder_next(forgetful, &grid, from, to, NULL));
    }
    assert_int_equal(reel_cost_grid_snap(&grid, 0), 1);
    assert_int_equal(reel_cost_grid_snap(&grid, -1), -1);
    reel_grid_finder_destroy(roomy);
    reel_grid_finder_destroy(forgetful);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_the_cheapest_as_the_grid_changes),
        cmocka_unit_test(answers_do_not_depend_on_what_is_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
