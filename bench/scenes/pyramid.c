// A wall of 820 boxes, one box thick and 40 high, which has to stay standing.
#include <reel/math.h>

#include "physics/race.h"

static double has_moved(const layout_body *body, layout_reading reading, float limit) {
    reel_vec3 from = {body->position[0], body->position[1], body->position[2]};
    reel_vec3 to = {reading.position[0], reading.position[1], reading.position[2]};
    return !(reel_vec3_distance(from, to) <= limit);
}

bool bench_pyramid(void) {
    return race_run(&(race){
        .scene = layout_pyramid(),
        .judge = {"moved", "peer_moved", has_moved, 0.5f},
        .entries = {{"pyramid"},
                    {"pyramid/avx2", REEL_SIMD_AVX2},
                    {"pyramid/portable", REEL_SIMD_PORTABLE}},
    });
}
