// Whole ticks of a game of bots in Lua, with ever more of them in the same level. What a tick costs
// with none is taken off, so that it does not flatter the larger counts.
#include <stdio.h>

#include <reel/reel.h>
#include <reel/script.h>

#include "bench.h"

enum {
    WARM_UP_TICKS = 180,
    TICKS = 600,
    ROUNDS = 7
};

typedef struct match {
    const char *name;
    int count;
    reel_world *world;
    reel_snapshot *start;
    double loading, least;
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
    snprintf(message.name, sizeof message.name, "%d", game->count);
    double start = bench_cpu_seconds();
    game->world = reel_world_create(&def, error);
    if (!game->world || !run_ticks(game->world, 1, error))
        return false;
    game->loading = bench_cpu_seconds() - start;
    game->least = INFINITY;
    if (reel_world_step(game->world, &(reel_tick_input){&message, 1}, error) &&
        run_ticks(game->world, WARM_UP_TICKS, error))
        game->start = reel_world_snapshot(game->world, error);
    return game->start != NULL;
}

// Each round plays the same ten seconds.
static bool play_round(match *game, reel_error *error) {
    if (!reel_world_restore(game->world, game->start, error))
        return false;
    double start = bench_cpu_seconds();
    bool is_good = run_ticks(game->world, TICKS, error);
    game->least = fmin(game->least, (bench_cpu_seconds() - start) / TICKS);
    return is_good;
}

static double share_fighting(const match *game) {
    reel_entity bots[256];
    int count = reel_find_all(game->world, "player", bots, REEL_COUNT(bots)), fighting = 0;
    for (int i = 0; i < count; i++)
        fighting += reel_entity_doing(game->world, bots[i])[0] == 'f';
    return (double)fighting / count;
}

static void report(const match *game, const match *fewest, const match *empty) {
    double each = (game->least - empty->least) * 1e6 / game->count;
    double base = (fewest->least - empty->least) * 1e6 / fewest->count;
    reel_navmesh_counts mesh = reel_nav_counts(game->world);
    bench_report(&(bench_row){.name = game->name,
                              .peer_name = "15 bots",
                              .unit = "us/bot",
                              .reel = each,
                              .peer = base,
                              .figures = {{"bots", game->count},
                                          {"ms_a_tick", game->least * 1000},
                                          {"fighting", share_fighting(game)},
                                          {"polygons", mesh.polygons},
                                          {"links", mesh.links},
                                          {"loading_ms", game->loading * 1000}}});
}

bool bench_bots(void) {
    match games[] = {{"bots", 150}, {"bots/75", 75}, {"bots/40", 40}, {"bots/15", 15}, {"", 0}};
    int last = REEL_COUNT(games) - 1;
    reel_error error;
    bool is_good = true;
    for (int i = 0; i <= last; i++)
        is_good = is_good && open_match(&games[i], &error);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i <= last; i++)
            is_good = is_good && play_round(&games[i], &error);
    for (int i = 0; is_good && i < last; i++)
        report(&games[i], &games[last - 1], &games[last]);
    if (!is_good)
        fprintf(stderr, "bots: %s\n", error.message);
    for (int i = 0; i <= last; i++) {
        reel_snapshot_destroy(games[i].start);
        reel_world_destroy(games[i].world);
    }
    return is_good;
}
