#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static double clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_cpu_seconds(void) {
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return clock_seconds(CLOCK_MONOTONIC);
}

static double time_round(bench_side side) {
    if (side.prepare)
        side.prepare(side.context);
    double start = bench_cpu_seconds();
    side.run(side.context);
    return bench_cpu_seconds() - start;
}

bench_times bench_compare(bench_side reel, bench_side peer, int rounds) {
    bench_times least = {INFINITY, INFINITY};
    for (int round = 0; round < rounds; round++) {
        least.reel = fmin(least.reel, time_round(reel));
        least.peer = fmin(least.peer, time_round(peer));
    }
    return least;
}

void bench_report(const bench_row *row) {
    printf("{\"name\": \"%s\", \"reel\": %.6g, \"peer\": %.6g, \"peer_name\": \"%s\", "
           "\"unit\": \"%s\", \"ratio\": %.4g",
           row->name, row->reel, row->peer, row->peer_name, row->unit, row->peer / row->reel);
    size_t capacity = sizeof row->figures / sizeof row->figures[0];
    for (size_t i = 0; i < capacity && row->figures[i].name; i++)
        printf(", \"%s\": %.6g", row->figures[i].name, row->figures[i].value);
    printf("}\n");
    fflush(stdout);
}
