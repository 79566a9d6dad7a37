// Runs a layout in Reel and in Bullet by turns, and reports the time of a step in each.
#ifndef REEL_BENCH_RACE_H
#define REEL_BENCH_RACE_H

#include <reel/jobs.h>

#include "physics/layout.h"

// Reel on some path and number of threads; 0 threads is one.
typedef struct race_entry {
    const char *name;
    reel_simd simd;
    int threads;
} race_entry;

// A figure of quality: the sum of each body's score at the end, or the worst score at any step.
typedef struct race_judge {
    const char *name, *peer_name;
    double (*score)(const layout_body *body, layout_reading reading, float limit);
    float limit;
    bool takes_worst;
} race_judge;

typedef struct race {
    layout scene;
    race_judge judge;
    // An entry with no name ends them.
    race_entry entries[5];
    // If it has bodies, the peer is not Bullet but Reel on this scene, and times are for one body.
    layout yardstick;
} race;

// Frees the scenes. Says why on stderr if it fails.
bool race_run(race *event);

#endif
