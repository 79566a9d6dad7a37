// Whole ticks of a game of bots in Lua, with ever more of them: in a level that grows with them,
// and in one that does not. The matches take turns in slices of equal work, because the least of
// several timings favours whatever is timed in shorter pieces.
#include <stdio.h>

#include <reel/reel.h>
#include <reel/script.h>

#include "bench.h"

enum {
    WARM_UP_TICKS = 180,
    // Ticks times bots.
    SLICE = 1500,
    SLICES = 60,
    ROUNDS = 5
};

typedef struct match {
    const char *name;
    int count, columns, rows;
    // The match that it is compared with.
    int peer;
    reel_world *world;
    reel_snapshot *start;
    double loading, least[SLICES];
    int fighting;
} match;

static bool run_ticks(reel_world *world, int count, reel_error *error) {
    for (int i = 0; i < count; i++)
        if (!reel_world_step(world, NULL, error))
            return false;
    return true;
}

static bool open_match(match *game, reel_error *error) {
    reel_world_def def = {.game = reel_script_game_from("bots.lua"), .folder = "bench/ai"};
    reel_input_event message = {REEL_INPUT_EVENT_KIND_MESSAGE};
    snprintf(message.name, sizeof message.name, "%d %d %d", game->count, game->columns, game->rows);
    double start = bench_cpu_seconds();
    game->world = reel_world_create(&def, error);
    if (!game->world || !run_ticks(game->world, 1, error) ||
        !reel_world_step(game->world, &(reel_tick_input){&message, 1}, error))
        return false;
    game->loading = bench_cpu_seconds() - start;
    if (run_ticks(game->world, WARM_UP_TICKS, error))
        game->start = reel_world_snapshot(game->world, error);
    return game->start != NULL;
}

static int count_fighting(reel_world *world) {
    reel_entity bots[256];
    int count = reel_find_all(world, "player", bots, REEL_COUNT(bots)), fighting = 0;
    for (int i = 0; i < count; i++)
        fighting += reel_entity_doing(world, bots[i])[0] == 'f';
    return fighting;
}

// Every round plays the same ticks.
static bool play_slice(match *game, int round, int slice, reel_error *error) {
    if (slice == 0 && !reel_world_restore(game->world, game->start, error))
        return false;
    double start = bench_cpu_seconds();
    bool is_good = run_ticks(game->world, SLICE / game->count, error);
    double seconds = bench_cpu_seconds() - start;
    game->least[slice] = round == 0 ? seconds : fmin(game->least[slice], seconds);
    game->fighting += round == 0 ? count_fighting(game->world) : 0;
    return is_good;
}

static double microseconds_a_bot(const match *game) {
    double sum = 0;
    for (int slice = 0; slice < SLICES; slice++)
        sum += game->least[slice];
    return sum * 1e6 / (SLICES * SLICE);
}

static void report(const match *game, const match *peer) {
    double each = microseconds_a_bot(game);
    bench_report(
        &(bench_row){.name = game->name,
                     .peer_name = "15 bots",
                     .unit = "us/bot",
                     .reel = each,
                     .peer = microseconds_a_bot(peer),
                     .figures = {{"bots", game->count},
                                 {"ms_a_tick", each * game->count / 1000},
                                 {"fighting", (double)game->fighting / SLICES / game->count},
                                 {"polygons", reel_nav_counts(game->world).polygons},
                                 {"loading_ms", game->loading * 1000}}});
}

bool bench_bots(void) {
    match games[] = {{"bots", 150, 10, 6, .peer = 2},
                     {"bots/75", 75, 6, 5, .peer = 2},
                     {"bots/15", 15, 3, 2, .peer = 2},
                     {"bots/one_level", 150, 10, 6, .peer = 4},
                     {"bots/one_level_15", 15, 10, 6, .peer = 4}};
    reel_error error;
    bool is_good = true;
    for (int i = 0; i < REEL_COUNT(games); i++)
        is_good = is_good && open_match(&games[i], &error);
    for (int turn = 0; turn < ROUNDS * SLICES; turn++)
        for (int i = 0; i < REEL_COUNT(games); i++)
            is_good = is_good && play_slice(&games[i], turn / SLICES, turn % SLICES, &error);
    for (int i = 0; is_good && i < REEL_COUNT(games); i++)
        report(&games[i], &games[games[i].peer]);
    if (!is_good)
        fprintf(stderr, "bots: %s\n", error.message);
    for (int i = 0; i < REEL_COUNT(games); i++) {
        reel_snapshot_destroy(games[i].start);
        reel_world_destroy(games[i].world);
    }
    return is_good;
}
