// Finds the pairs whose bodies have moved against each other since their shapes were compared.
#include "physics/solver/wide.h"
#include "physics/step.h"

enum {
    FETCH_AHEAD = 32
};

void SIMD_NAME(phys_check_pairs)(const simulation *sim, const int *pairs, int count,
                                 int32_t *news) {
    for (int start = 0; start < count; start += SIMD_LANES) {
        char *items[SIMD_LANES];
        wide_rows rows[2];
        for (int lane = 0; lane < SIMD_LANES; lane++) {
            pair *near = pair_at(sim, pairs[start + lane < count ? start + lane : start]);
            if (start + lane + FETCH_AHEAD < count)
                __builtin_prefetch(pair_at(sim, pairs[start + lane + FETCH_AHEAD]));
            items[lane] = (char *)near;
            rows[0].lanes[lane] = (uint32_t)near->bodies[0] * ROW_SIZE;
            rows[1].lanes[lane] = (uint32_t)near->bodies[1] * ROW_SIZE;
        }
        wide_row first = load_rows(sim->poses, &rows[0]);
        wide_row second = load_rows(sim->poses, &rows[1]);
        wide4 back = {wide3_scale(first.high.v, wide_splat(-1)), first.high.w};
        wide4 seen = load_items(items, AT(pair, seen_position));
        wide3 shift = wide3_sub(wide_rotate(back, wide3_sub(second.low.v, first.low.v)), seen.v);
        wide4 turn = wide_quat_mul(back, second.high);
        wide4 seen_turn = load_items(items, AT(pair, seen_rotation));
        turn = (wide4){wide3_sub(turn.v, seen_turn.v), turn.w - seen_turn.w};
        wide_float angle = 2 * wide_sqrt(wide3_dot(turn.v, turn.v) + turn.w * turn.w);
        wide_int moved =
            wide3_length(shift) + angle * load_items(items, AT(pair, reach)).v.x > seen.w;
        wide_int found = (moved & NEWS_MOVED) | ((first.low.w != 0) & NEWS_FIRST_AWAKE) |
                         ((second.low.w != 0) & NEWS_SECOND_AWAKE);
        memcpy(&news[start], &found, sizeof found);
    }
}
