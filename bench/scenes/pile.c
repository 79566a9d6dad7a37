// Boxes, spheres and capsules fall into a pit: 4,000 of them, and then ten times as many.
#include <math.h>

#include "physics/race.h"

enum {
    SIDE = 20,
    LARGE_SIDE = 64,
};

static double has_escaped(const layout_body *body, layout_reading reading, float limit) {
    (void)body;
    return !(fabsf(reading.position[0]) < limit && fabsf(reading.position[2]) < limit &&
             reading.position[1] > 0);
}

static race_judge pit_judge(int side) {
    return (race_judge){"escaped", "peer_escaped", has_escaped, layout_pit_width(side) / 2};
}

bool bench_pile(void) {
    race usual = {
        .scene = layout_pile(SIDE),
        .judge = pit_judge(SIDE),
        .entries = {{"pile"},
                    {"pile/two-threads", .threads = 2},
                    {"pile/avx2", REEL_SIMD_AVX2},
                    {"pile/portable", REEL_SIMD_PORTABLE}},
    };
    return race_run(&usual) && race_run(&(race){
                                   .scene = layout_pile(LARGE_SIDE),
                                   .judge = pit_judge(LARGE_SIDE),
                                   .entries = {{"pile/40000"}},
                                   .yardstick = layout_pile(SIDE),
                               });
}
