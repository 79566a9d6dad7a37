// Each lane is one boid, and all meet the same candidates one after another. A candidate that is
// out of a lane's sight adds zero to it, so the sums do not depend on the number of lanes.
#include "ai/flocks/boids.h"

typedef struct block {
    wide_float x, y, z;
    wide_float count, offset[3], velocity[3], away[3];
} block;

static inline wide_float masked(wide_int mask, wide_float value) {
    return (wide_float)(mask & (wide_int)value);
}

static inline __attribute__((always_inline)) void meet_run(const boids_grid *grid, block *sums,
                                                           int begin, int end) {
    float sight = grid->sight * grid->sight, spacing = grid->spacing * grid->spacing;
    float softening = spacing / 100, at_spacing = 1 / (spacing + softening);
    for (int other = begin; other < end; other++) {
        wide_float x = grid->positions[0][other] - sums->x;
        wide_float y = grid->positions[1][other] - sums->y;
        wide_float z = grid->positions[2][other] - sums->z;
        wide_float squared = x * x + y * y + z * z;
        wide_int is_seen = squared < sight;
        wide_float push = wide_max(1 / (squared + softening) - at_spacing, wide_splat(0));
        sums->count += masked(is_seen, wide_splat(1));
        sums->offset[0] += masked(is_seen, x);
        sums->offset[1] += masked(is_seen, y);
        sums->offset[2] += masked(is_seen, z);
        sums->velocity[0] += masked(is_seen, wide_splat(grid->velocities[0][other]));
        sums->velocity[1] += masked(is_seen, wide_splat(grid->velocities[1][other]));
        sums->velocity[2] += masked(is_seen, wide_splat(grid->velocities[2][other]));
        sums->away[0] -= x * push;
        sums->away[1] -= y * push;
        sums->away[2] -= z * push;
    }
}

static int wrapped(int cell, int size) {
    return cell < 0 ? size - 1 : cell == size ? 0 : cell;
}

static void meet_block(const boids_grid *grid, int y, int z, int first, int count) {
    block sums = {wide_load(grid->positions[0] + first), wide_load(grid->positions[1] + first),
                  wide_load(grid->positions[2] + first)};
    int width = grid->size[0];
    int low = grid->columns[first] - 1, high = grid->columns[first + count - 1] + 1;
    for (int around = 0; around < 9; around++) {
        int row = wrapped(z + around / 3 - 1, grid->size[2]) * grid->size[1] +
                  wrapped(y + around % 3 - 1, grid->size[1]);
        const int *starts = grid->starts + row * width;
        // The cells that wrap around keep their place in the order of the row.
        const int runs[3][2] = {
            {starts[0], starts[high == width && low > 0]},
            {starts[low < 0 ? 0 : low], starts[high == width ? width : high + 1]},
            {starts[width - (low < 0 && high < width - 1)], starts[width]}};
        for (int run = 0; run < 3; run++)
            meet_run(grid, &sums, runs[run][0], runs[run][1]);
    }
    // Each has met itself too, which adds nothing to these differences.
    wide_float share = 1 / wide_max(sums.count - 1, wide_splat(1));
    for (int axis = 0; axis < 3; axis++) {
        wide_float own = wide_load(grid->velocities[axis] + first);
        wide_float together = grid->cohesion * sums.offset[axis] +
                              grid->alignment * (sums.velocity[axis] - sums.count * own);
        wide_float total = together * share + grid->separation * grid->spacing * sums.away[axis];
        for (int lane = 0; lane < count; lane++)
            grid->accelerations[3 * (first + lane) + axis] = total[lane];
    }
}

void SIMD_NAME(boids_meet)(const boids_grid *grid, int begin, int end) {
    for (int row = begin; row < end; row++) {
        int last = grid->starts[(row + 1) * grid->size[0]];
        for (int first = grid->starts[row * grid->size[0]]; first < last; first += SIMD_LANES)
            meet_block(grid, row % grid->size[1], row / grid->size[1], first,
                       last - first < SIMD_LANES ? last - first : SIMD_LANES);
    }
}
