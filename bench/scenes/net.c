// What a server sends one client: in Arena with 16 players, and in a made-up world of two sizes.
// All the machines are in this process, on loopback and on a clock of its own, with a round trip
// of 150 ms and 5% loss.
#include <stdio.h>
#include <string.h>

#include <reel/reel.h>
#include <reel/script.h>
#include <reel/session.h>
#include <reel/settings.h>

#include "bench.h"

#define ARENA "games/arena"
#define CELL 32.0f

enum {
    MOST_CLIENTS = 64,
    WARM_TICKS = 300,
    TICKS = 600,
    // The made-up world has this many cells in a row, and one client in each of the first rows'.
    COLUMNS = 8,
    OBJECTS_IN_A_CELL = 8
};

typedef struct machine {
    reel_uplink *link;
    reel_session *session;
    reel_world *world;
    reel_settings *settings;
} machine;

typedef struct match {
    reel_world_def world;
    reel_settings *settings;
    reel_tick_input start;
    int clients;
    machine machines[MOST_CLIENTS + 1];
    double now, down, up, server_seconds;
    reel_error error;
} match;

static void send_message(void *context, const reel_message *message) {
    reel_host host = reel_session_host(((machine *)context)->session);
    host.send(host.context, message);
}

static bool answer(void *context, const char *topic, const char *name, reel_bytes *value) {
    const machine *own = context;
    reel_host host = reel_session_host(own->session);
    return strcmp(topic, REEL_TOPIC_SETTING) == 0 ? reel_settings_lookup(own->settings, name, value)
                                                  : host.ask(host.context, topic, name, value);
}

static bool open_machine(match *run, int index) {
    machine *own = &run->machines[index];
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d",
             index ? reel_uplink_get_status(run->machines[0].link).port : 0);
    reel_uplink_def link = {.join = index ? address : NULL,
                            .connections = index ? 1 : MOST_CLIENTS,
                            .accepts = index == 0,
                            .simulate = {.delay = 75, .loss = 5},
                            .seed = (uint64_t)index};
    own->settings = run->settings;
    if (!(own->link = reel_uplink_create(&link, &run->error)))
        return false;
    own->session = reel_session_create(
        &(reel_session_def){own->link, index == 0, .has_server = true, .is_dedicated = index == 0},
        &run->error);
    return own->session != NULL;
}

static bool step(match *run, machine *own) {
    reel_session_update(own->session, run->now);
    reel_session_status status = reel_session_get_status(own->session);
    if (status.is_over)
        return reel_fail(&run->error, "%s", status.reason);
    if (!status.machine)
        return true;
    const reel_tick_input *input = own->world ? NULL : &run->start;
    run->world.host = (reel_host){send_message, answer, own};
    if (!own->world && !(own->world = reel_world_create(&run->world, &run->error)))
        return false;
    bool is_done = reel_world_step(own->world, input, &run->error);
    reel_uplink_flush(own->link);
    return is_done;
}

static bool play(match *run, int ticks) {
    run->server_seconds = 0;
    for (int tick = 0; tick < ticks; tick++, run->now += 1.0 / 60) {
        for (int i = 0; i <= run->clients; i++) {
            double start = bench_cpu_seconds();
            if (!step(run, &run->machines[i]))
                return false;
            run->server_seconds += i == 0 ? bench_cpu_seconds() - start : 0;
        }
    }
    return true;
}

static bool measure(match *run) {
    bool passed = true;
    for (int i = 0; i <= run->clients && passed; i++)
        passed = open_machine(run, i);
    if (passed && (passed = play(run, WARM_TICKS))) {
        reel_uplink_status before = reel_uplink_get_status(run->machines[0].link);
        passed = (before.connections == run->clients ||
                  reel_fail(&run->error, "only %d clients have joined", before.connections)) &&
                 play(run, TICKS);
        reel_uplink_status after = reel_uplink_get_status(run->machines[0].link);
        double share = 60.0 / TICKS / 1000 / run->clients;
        run->down = (double)(after.bytes_sent - before.bytes_sent) * share;
        run->up = (double)(after.bytes_received - before.bytes_received) * share;
    }
    for (int i = 0; i <= run->clients; i++) {
        reel_world_destroy(run->machines[i].world);
        reel_session_destroy(run->machines[i].session);
        reel_uplink_destroy(run->machines[i].link);
    }
    if (!passed)
        fprintf(stderr, "net: %s\n", run->error.message);
    return passed;
}

static bool measure_arena(void) {
    match run = {.world = {reel_script_game(), ARENA, .demo = true}, .clients = 16};
    run.settings = reel_settings_load(ARENA, &run.error);
    reel_controls *controls = reel_controls_create(&run.error);
    bool passed =
        run.settings && controls && reel_settings_apply(run.settings, controls, &run.error);
    if (passed)
        run.start.events = reel_controls_take(controls, &run.start.event_count);
    else
        fprintf(stderr, "net: %s\n", run.error.message);
    passed = passed && measure(&run);
    reel_controls_destroy(controls);
    reel_settings_destroy(run.settings);
    if (passed)
        bench_report(&(bench_row){"net",
                                  "the target",
                                  "kb_per_s",
                                  run.down,
                                  16,
                                  {{"kb_per_s", run.down},
                                   {"up_kb_per_s", run.up},
                                   {"server_tick_ms", run.server_seconds / TICKS * 1e3}}});
    return passed;
}

static reel_vec3 middle_of(int cell) {
    int row = cell / COLUMNS;
    return reel_v3(((float)(cell % COLUMNS) + 0.5f) * CELL, 1, ((float)row + 0.5f) * CELL);
}

// The seed is the number of cells.
static void load_plain(reel_world *world, void *state) {
    (void)state;
    int number = reel_net_machine(world);
    reel_net_space(world, "ground", CELL);
    reel_net_define(world, "walker", &(reel_net_kind_def){.spaces = "ground"});
    if (number > 1)
        reel_net_watch(world, "ground",
                       &(reel_net_watch_def){.center = middle_of(number - 2), .reach = CELL});
    int count = number == 1 ? (int)reel_world_settings(world)->seed * OBJECTS_IN_A_CELL : 0;
    for (int i = 0; i < count; i++) {
        reel_entity_def def = {.position = middle_of(i / OBJECTS_IN_A_CELL),
                               .rotation = reel_quat_euler((float)i, 0, 0)};
        reel_net_share(world, reel_spawn(world, &def), "walker");
    }
}

static void tick_plain(reel_world *world, void *state, float dt) {
    (void)state;
    static reel_entity walkers[8192];
    int count =
        reel_net_machine(world) == 1 ? reel_find_all(world, NULL, walkers, REEL_COUNT(walkers)) : 0;
    for (int i = 0; i < count; i++) {
        reel_entity_turn(world, walkers[i], dt, reel_v3(0, 1, 0));
        reel_entity_move(world, walkers[i],
                         reel_vec3_scale(reel_entity_forward(world, walkers[i]), 3 * dt));
    }
}

static bool measure_growth(void) {
    // Nine rows cover every cell that a client watches.
    match small = {.world = {{.load = load_plain, .tick = tick_plain}, .seed = 9UL * COLUMNS},
                   .clients = MOST_CLIENTS};
    match large = small;
    large.world.seed *= 10;
    if (!measure(&small) || !measure(&large))
        return false;
    bench_report(&(bench_row){"net/tenfold",
                              "the small world",
                              "kb_per_s",
                              large.down,
                              small.down,
                              {{"growth", large.down / small.down},
                               {"small_server_tick_ms", small.server_seconds / TICKS * 1e3},
                               {"server_tick_ms", large.server_seconds / TICKS * 1e3}}});
    return true;
}

bool bench_net(void) {
    return measure_arena() && measure_growth();
}
