// What a game asks of a grid of costs.
#include "grids.h"

// How much is remembered of goals.
#define GOAL_MEMORY ((size_t)128 << 20)

// A question about the way from one open cell to another.
typedef struct grid_trip {
    const world_path_grid *grid;
    reel_grid_finder *finder;
    int from, to;
} grid_trip;

// The column and row of a point, which may be one outside the grid.
static void locate(const world_path_grid *grid, reel_vec3 point, int *column, int *row) {
    *column = (int)floorf(
        reel_clamp((point.x - grid->corner.x) / grid->cell_size, -1, (float)grid->costs.columns));
    *row = (int)floorf(
        reel_clamp((point.z - grid->corner.z) / grid->cell_size, -1, (float)grid->costs.rows));
}

// -1 outside the grid.
static int cell_at(const world_path_grid *grid, reel_vec3 point) {
    int column, row;
    locate(grid, point, &column, &row);
    bool is_inside =
        column >= 0 && row >= 0 && column < grid->costs.columns && row < grid->costs.rows;
    return is_inside ? row * grid->costs.columns + column : -1;
}

static world_path_grid *open_grid(reel_world *world, reel_path_grid grid, reel_vec3 one,
                                  reel_vec3 other) {
    const reel_vec3 points[] = {one, other};
    return world_check_finite(world, "a point", points, sizeof points)
               ? world_path_grid_get(world, grid)
               : NULL;
}

static bool plan(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                 grid_trip *trip) {
    const world_path_grid *found = open_grid(world, grid, from, to);
    if (!found)
        return false;
    if (!world->scratch[WORLD_SYSTEM_GRIDS])
        world->scratch[WORLD_SYSTEM_GRIDS] = reel_grid_finder_create(GOAL_MEMORY, NULL);
    *trip = (grid_trip){found, world->scratch[WORLD_SYSTEM_GRIDS],
                        reel_cost_grid_snap(&found->costs, cell_at(found, from)),
                        reel_cost_grid_snap(&found->costs, cell_at(found, to))};
    if (!trip->finder)
        reel_world_fail(world, "out of memory");
    return trip->finder != NULL;
}

static bool is_answered(reel_world *world, const grid_trip *trip) {
    return !reel_grid_finder_failed(trip->finder) ||
           reel_world_fail(world, "out of memory for a path");
}

int reel_path_grid_cost_at(reel_world *world, reel_path_grid grid, reel_vec3 point) {
    const world_path_grid *found = open_grid(world, grid, point, point);
    int cell = found ? cell_at(found, point) : -1;
    return cell < 0 ? 0 : found->costs.costs[cell];
}

void reel_path_grid_fill(reel_world *world, reel_path_grid grid, reel_vec3 corner,
                         reel_vec3 other_corner, int cost) {
    world_path_grid *found = open_grid(world, grid, corner, other_corner);
    if (cost < 0 || cost > UINT8_MAX)
        reel_world_fail(world, "cost: must be from 0 to 255, not %d", cost);
    if (!found || cost < 0 || cost > UINT8_MAX)
        return;
    int left, top, right, bottom;
    locate(found, reel_vec3_min(corner, other_corner), &left, &top);
    locate(found, reel_vec3_max(corner, other_corner), &right, &bottom);
    for (int row = top < 0 ? 0 : top; row <= bottom && row < found->costs.rows; row++)
        for (int column = left < 0 ? 0 : left; column <= right && column < found->costs.columns;
             column++)
            reel_cost_grid_set(&found->costs, row * found->costs.columns + column, cost);
}

bool reel_path_grid_joins(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to) {
    grid_trip trip;
    if (!plan(world, grid, from, to, &trip))
        return false;
    bool joins = reel_grid_finder_joins(trip.finder, &trip.grid->costs, trip.from, trip.to);
    return is_answered(world, &trip) && joins;
}

int reel_path_grid_route(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                         reel_vec3 *corners, int capacity) {
    grid_trip trip;
    if (!plan(world, grid, from, to, &trip))
        return 0;
    int length, count = 0;
    const int *cells =
        reel_grid_finder_route(trip.finder, &trip.grid->costs, trip.from, trip.to, &length);
    for (int i = 0; i < length; i++) {
        if (i > 0 && i + 1 < length && cells[i] - cells[i - 1] == cells[i + 1] - cells[i])
            continue;
        if (count < capacity)
            corners[count] = world_path_grid_point(world, trip.grid, cells[i]);
        count++;
    }
    return is_answered(world, &trip) ? count : 0;
}

bool reel_path_grid_toward(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                           reel_vec3 *result) {
    grid_trip trip;
    if (!plan(world, grid, from, to, &trip))
        return false;
    int next = reel_grid_finder_next(trip.finder, &trip.grid->costs, trip.from, trip.to, NULL);
    if (!is_answered(world, &trip) || next < 0)
        return false;
    // One who stands in a blocked cell first steps out of it.
    bool is_out = cell_at(trip.grid, from) == trip.from;
    bool is_there = is_out && trip.from == trip.to && cell_at(trip.grid, to) == trip.to;
    *result = is_there ? to : world_path_grid_point(world, trip.grid, is_out ? next : trip.from);
    return true;
}

bool reel_path_grid_distance(reel_world *world, reel_path_grid grid, reel_vec3 from, reel_vec3 to,
                             float *result) {
    grid_trip trip;
    if (!plan(world, grid, from, to, &trip))
        return false;
    float cost = 0;
    int next = reel_grid_finder_next(trip.finder, &trip.grid->costs, trip.from, trip.to, &cost);
    *result = cost * trip.grid->cell_size;
    return is_answered(world, &trip) && next >= 0;
}
