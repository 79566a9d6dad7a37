// What a server sends one client, in Arena with 16 players. All the machines are in this process,
// on loopback and on a clock of its own, with a round trip of 150 ms and 5% loss.
#include <stdio.h>
#include <string.h>

#include <reel/reel.h>
#include <reel/script.h>
#include <reel/session.h>
#include <reel/settings.h>

#include "bench.h"

#define ARENA "games/arena"

enum {
    MOST_CLIENTS = 16,
    WARM_TICKS = 300,
    TICKS = 600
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

bool bench_net(void) {
    match run = {.world = {reel_script_game(), ARENA, .demo = true}, .clients = MOST_CLIENTS};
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
