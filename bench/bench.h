// Timing and reporting for the benchmark scenes.
#ifndef REEL_BENCH_H
#define REEL_BENCH_H

#include <stdbool.h>

// One side of a comparison. `prepare`, which may be NULL, runs untimed before each round.
typedef struct bench_side {
    void (*prepare)(void *context);
    void (*run)(void *context);
    void *context;
} bench_side;

// The least seconds that a round of each side took.
typedef struct bench_times {
    double reel, peer;
} bench_times;

typedef struct bench_figure {
    const char *name;
    double value;
} bench_figure;

// One line of output. `ratio` is printed as peer / reel, so more is better.
typedef struct bench_row {
    const char *name, *peer_name, *unit;
    double reel, peer;
    bench_figure figures[8];
} bench_row;

// CPU time of the whole process, which other programs on the machine disturb least.
double bench_cpu_seconds(void);
double bench_wall_seconds(void);

// Runs the two sides in turn, `rounds` times, on CPU time.
bench_times bench_compare(bench_side reel, bench_side peer, int rounds);

void bench_report(const bench_row *row);

#endif
