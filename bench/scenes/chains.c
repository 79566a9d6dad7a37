// 200 chains of ten links swing down from level, and whip.
#include "physics/race.h"

static double gap_in_millimetres(const layout_body *body, layout_reading reading, float limit) {
    (void)body;
    (void)limit;
    return reading.gap * 1000;
}

bool bench_chains(void) {
    return race_run(&(race){
        .scene = layout_chains(),
        .judge = {"gap_mm", "peer_gap_mm", gap_in_millimetres, .takes_worst = true},
        .entries = {{"chains"},
                    {"chains/avx2", REEL_SIMD_AVX2},
                    {"chains/portable", REEL_SIMD_PORTABLE}},
    });
}
