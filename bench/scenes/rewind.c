// Five minutes of Arena's demo with all its bots, then seeks to random ticks of its last minute.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/preferences.h>
#include <reel/random.h>
#include <reel/script.h>
#include <reel/settings.h>
#include <reel/timeline.h>

#include "bench.h"

#define GAME "games/arena"
#define BUDGET ((size_t)256 << 20)

enum {
    MINUTE = 3600,
    TICKS = 5 * MINUTE,
    SEEKS = 100,
    // The two sides take turns this often, so that they meet the same noise.
    TICKS_A_TURN = 300
};

typedef struct seek_results {
    double mean_seconds, worst_seconds, most_ticks, wrong;
} seek_results;

typedef struct recording {
    reel_timeline *timeline;
    reel_world *bare;
    // Tells tick 0 of the actions in the game's settings.
    reel_tick_input start;
    double seconds, bare_seconds, most_bytes;
    uint64_t hashes[MINUTE];
    reel_error error;
} recording;

static bool answer(void *settings, const char *topic, const char *name, reel_bytes *value) {
    return strcmp(topic, REEL_TOPIC_SETTING) == 0 && reel_settings_lookup(settings, name, value);
}

static bool play_turn(recording *run, int first) {
    for (int tick = first; tick < first + TICKS_A_TURN; tick++) {
        double start = bench_cpu_seconds();
        if (!reel_world_step(run->bare, tick ? NULL : &run->start, &run->error))
            return false;
        run->bare_seconds += bench_cpu_seconds() - start;
        if (tick >= TICKS - MINUTE)
            run->hashes[tick % MINUTE] = reel_world_hash(run->bare, false);
    }
    double start = bench_cpu_seconds();
    for (int i = 0; i < TICKS_A_TURN; i++)
        if (!reel_timeline_step(run->timeline, first + i ? NULL : &run->start, &run->error))
            return false;
    run->seconds += bench_cpu_seconds() - start;
    run->most_bytes =
        fmax(run->most_bytes, (double)reel_timeline_get_status(run->timeline).history_bytes);
    return true;
}

static bool seek_about(recording *run, seek_results *results) {
    reel_rng rng = {1};
    for (int i = 0; i < SEEKS; i++) {
        int64_t tick = reel_rng_int(&rng, TICKS - MINUTE, TICKS - 1);
        double start = bench_cpu_seconds();
        if (!reel_timeline_seek(run->timeline, tick, &run->error))
            return false;
        double seconds = bench_cpu_seconds() - start;
        results->mean_seconds += seconds / SEEKS;
        results->worst_seconds = fmax(results->worst_seconds, seconds);
        results->most_ticks =
            fmax(results->most_ticks, (double)reel_timeline_get_status(run->timeline).resimulated);
        results->wrong += reel_world_hash(reel_timeline_world(run->timeline), false) !=
                          run->hashes[tick % MINUTE];
    }
    return true;
}

static void report(const recording *run, const seek_results *seeks) {
    double tick_ms = run->bare_seconds / TICKS * 1e3;
    bench_report(&(bench_row){
        "rewind",
        "simulating from the start",
        "ms a seek",
        seeks->mean_seconds * 1e3,
        tick_ms * (TICKS - MINUTE / 2.0),
        {{"worst_ms", seeks->worst_seconds * 1e3},
         {"ticks_resimulated", seeks->most_ticks},
         {"wrong_hashes", seeks->wrong},
         {"history_mb", run->most_bytes / (1 << 20)},
         {"budget_mb", (double)(BUDGET >> 20)},
         {"snapshots", reel_timeline_get_status(run->timeline).snapshot_count},
         {"world_mb", (double)reel_arena_extent(reel_world_arena(run->bare)) / (1 << 20)}}});
    bench_report(&(bench_row){"rewind/recording", "the same ticks unrecorded", "ms a tick",
                              run->seconds / TICKS * 1e3, tick_ms});
}

bool bench_rewind(void) {
    recording *run = calloc(1, sizeof *run);
    if (!run)
        return false;
    reel_settings *settings = reel_settings_load(GAME, &run->error);
    reel_timeline_def def = {.world = {.game = reel_script_game(),
                                       .folder = GAME,
                                       .demo = true,
                                       .host = {.ask = answer, .context = settings}},
                             .history_budget = BUDGET};
    run->timeline = reel_timeline_create(&def, &run->error);
    run->bare = reel_world_create(&def.world, &run->error);
    reel_controls *controls = reel_controls_create(&run->error);
    bool is_done = run->timeline && run->bare && settings && controls &&
                   reel_settings_change(settings, "bots", "15", &run->error) &&
                   reel_settings_apply(settings, controls, &run->error);
    if (is_done)
        run->start.events = reel_controls_take(controls, &run->start.event_count);
    for (int tick = 0; is_done && tick < TICKS; tick += TICKS_A_TURN)
        is_done = play_turn(run, tick);
    seek_results seeks = {0};
    is_done = is_done && seek_about(run, &seeks);
    if (is_done)
        report(run, &seeks);
    else
        fprintf(stderr, "%s\n", run->error.message);
    reel_timeline_destroy(run->timeline);
    reel_world_destroy(run->bare);
    reel_controls_destroy(controls);
    reel_settings_destroy(settings);
    free(run);
    return is_done;
}
