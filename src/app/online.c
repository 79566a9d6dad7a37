// An app that hosts or joins: its link, and the match on rollback or the session over it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/input.h>
#include <reel/net.h>
#include <reel/preferences.h>
#include <reel/rollback.h>
#include <reel/session.h>

#include "app/app_private.h"

#define NAP 0.002
#define PEER_TIMEOUT 2.0
// Without a GPU, the first frame may spend much of this on shaders.
#define LONGEST_STALL 120.0
#define PACE_WHEN_AHEAD 0.95
#define LONGEST_FAREWELL 3.0
// A run without a window catches up on this much lost time, and no more.
#define LONGEST_CATCH_UP 0.25

struct app_online {
    reel_uplink *link;
    // One of the two.
    reel_rollback *match;
    reel_session *session;
    // The game's settings without the player's, which are the same on every machine.
    reel_settings *common;
    reel_picture unsplit;
    double next_tick;
};

static void print_line(void *context, const reel_message *message) {
    reel_app *app = context;
    if (app->def.online.dedicated)
        app_host(app).send(app, message);
    else
        app_tell(app, "%.*s", (int)message->size, (const char *)message->data);
}

// What a shared world would save or set is not this player's alone, so it stays in the match.
static void send_from_match(void *context, const reel_message *message) {
    static const char *const allowed[] = {"print", "warning", "event", "quit"};
    reel_app *app = context;
    for (int i = 0; i < REEL_COUNT(allowed); i++)
        if (strcmp(message->topic, allowed[i]) == 0)
            app_host(app).send(app, message);
    reel_rumble_def shake;
    if (strcmp(message->topic, REEL_TOPIC_RUMBLE) != 0 || message->size != sizeof shake)
        return;
    memcpy(&shake, message->data, sizeof shake);
    if (shake.player != app_own_player(app))
        return;
    shake.player = 0;
    app_host(app).send(app, &(reel_message){message->topic, "", &shake, sizeof shake});
}

static bool answer_match(void *context, const char *topic, const char *name, reel_bytes *answer) {
    const reel_app *app = context;
    return strcmp(topic, REEL_TOPIC_SETTING) == 0 &&
           reel_settings_lookup(app->online->common, name, answer);
}

static reel_host host_for(reel_app *app, const char *topic) {
    return strcmp(topic, REEL_TOPIC_NET) == 0 ? reel_session_host(app->online->session)
                                              : app_host(app);
}

static void send_in_session(void *context, const reel_message *message) {
    reel_host host = host_for(context, message->topic);
    host.send(host.context, message);
}

static bool answer_in_session(void *context, const char *topic, const char *name,
                              reel_bytes *answer) {
    reel_host host = host_for(context, topic);
    return host.ask(host.context, topic, name, answer);
}

reel_host app_online_host(reel_app *app) {
    if (!app->online)
        return app_host(app);
    return app->online->match ? reel_rollback_host(app->online->match)
                              : (reel_host){send_in_session, answer_in_session, app};
}

static reel_uplink *open_link(const reel_app *app, reel_error *error) {
    const reel_online_def *def = &app->def.online;
    const reel_settings_def *game = reel_settings_game(app->settings);
    bool has_peers = game->network == REEL_NETWORK_PEERS;
    bool rolls_back = game->network == REEL_NETWORK_ROLLBACK;
    char version[64];
    snprintf(version, sizeof version, "%016" PRIx64 " on simulation %d",
             app->def.fingerprint ? app->def.fingerprint : app_fingerprint(app->folder),
             REEL_SIMULATION_VERSION);
    double timeout = def->timeout > 0 ? def->timeout : has_peers ? PEER_TIMEOUT : 0;
    return reel_uplink_create(&(reel_uplink_def){.listen = def->listen,
                                                 .port = def->host && def->port > 0 ? def->port : 0,
                                                 .join = def->join,
                                                 .connections = rolls_back ? 0 : def->players,
                                                 .accepts = def->host || has_peers,
                                                 .game = version,
                                                 .password = def->password,
                                                 .copies = rolls_back ? 3 : 2,
                                                 .timeout = timeout,
                                                 .longest_stall = LONGEST_STALL,
                                                 .simulate = def->simulate,
                                                 .seed = (uint64_t)(reel_clock_now() * 1e6)},
                              error);
}

static bool create_match(reel_app *app, reel_error *error) {
    app_online *online = app->online;
    online->common = app->def.settings ? NULL : reel_settings_load(app->folder, error);
    if (app->def.settings) {
        reel_bytes text = {0};
        reel_bytes_print(&text, "%s", app->def.settings);
        online->common = reel_settings_parse(app->folder, &text, error);
        reel_bytes_free(&text);
    }
    reel_rollback_def def = {.link = online->link,
                             .is_host = app->def.online.host,
                             .players = app->def.online.players,
                             .seed = app->def.seed,
                             .demo = app->def.demo,
                             .last_tick = app->def.ticks == 0 ? REEL_ZERO_INT : app->def.ticks,
                             .host = {send_from_match, answer_match, app}};
    online->match = online->common ? reel_rollback_create(&def, error) : NULL;
    return online->match != NULL;
}

static bool create_parts(reel_app *app, reel_error *error) {
    const reel_online_def *def = &app->def.online;
    reel_network network = reel_settings_game(app->settings)->network;
    if (def->host && def->join)
        return reel_fail(error, "a run can host or join, but not both");
    if (app->def.replay)
        return reel_fail(error, "a take cannot be played online");
    if (def->dedicated && network == REEL_NETWORK_ROLLBACK)
        return reel_fail(error, "%s: has no server: its game.reel does not say `network server`",
                         app->folder);
    app_online *online = app->online = calloc(1, sizeof *online);
    if (!online)
        return reel_fail(error, "out of memory");
    if (!(online->link = open_link(app, error)))
        return false;
    if (network == REEL_NETWORK_ROLLBACK)
        return create_match(app, error);
    reel_session_def session = {.link = online->link,
                                .is_host = def->host,
                                .has_server = network == REEL_NETWORK_SERVER,
                                .is_dedicated = def->dedicated,
                                .name = def->name,
                                .log = {print_line, NULL, app}};
    online->session = reel_session_create(&session, error);
    return online->session != NULL;
}

static bool can_begin(const app_online *online) {
    return online->match
               ? reel_rollback_get_status(online->match).phase != REEL_ROLLBACK_PHASE_GATHERING
               : reel_session_get_status(online->session).machine != 0;
}

static void end_with(reel_app *app, const char *reason, bool has_failed) {
    if (has_failed && !app->failure.message[0])
        reel_fail(&app->failure, "%s", reason);
    else if (!has_failed && *reason && !app->is_over)
        app_tell(app, "The match is over: %s", reason);
    app->is_over = true;
}

static void exchange(reel_app *app) {
    app_online *online = app->online;
    if (online->match) {
        if (app->world)
            watchdog_enter(app->dog, app->world);
        reel_rollback_update(online->match, reel_clock_now());
        if (app->world)
            watchdog_leave(app->dog);
        reel_rollback_status status = reel_rollback_get_status(online->match);
        if (status.phase > REEL_ROLLBACK_PHASE_PLAYING)
            end_with(app, status.reason, status.phase == REEL_ROLLBACK_PHASE_FAILED);
    } else {
        reel_session_update(online->session, reel_clock_now());
        reel_session_status status = reel_session_get_status(online->session);
        if (status.is_over)
            end_with(app, status.reason, status.has_failed);
    }
}

bool app_online_start(reel_app *app, reel_error *error) {
    reel_online_def *def = &app->def.online;
    if (!def->host && !def->join)
        return true;
    if (!create_parts(app, error))
        return false;
    if (def->host) {
        reel_error line;
        reel_fail(&line, "listening on %s:%d", def->listen ? def->listen : "127.0.0.1",
                  reel_uplink_get_status(app->online->link).port);
        print_line(app, &(reel_message){"print", "", line.message, strlen(line.message)});
    }
    while (!can_begin(app->online) && !app->is_over) {
        if (watchdog_wants_end())
            return reel_fail(error, "stopped before the match began");
        exchange(app);
        reel_clock_sleep(NAP);
    }
    if (app->is_over)
        return reel_fail(error, "%s",
                         app->failure.message[0] ? app->failure.message : "the match is over");
    if (app->online->match) {
        reel_rollback_status status = reel_rollback_get_status(app->online->match);
        app->def.seed = status.seed;
        app->def.demo = status.demo;
        app_tell(app, "You are player %d of %d", status.player + 1, status.players);
    }
    reel_uplink_flush(app->online->link);
    return true;
}

bool app_is_on_rollback(const reel_app *app) {
    return app->online && app->online->match;
}

void app_online_begin(reel_app *app) {
    if (app_is_on_rollback(app))
        reel_rollback_begin(app->online->match, app->timeline);
}

bool app_online_update(reel_app *app) {
    if (!app->online)
        return true;
    exchange(app);
    return !app->is_over && (!app->online->match || reel_rollback_is_ready(app->online->match));
}

void app_online_step(reel_app *app, const reel_tick_input *input) {
    reel_rollback_step(app->online->match, input->events, input->event_count);
}

double app_online_pace(const reel_app *app) {
    const reel_session *session = app->online ? app->online->session : NULL;
    return session && reel_session_get_status(session).is_ahead ? PACE_WHEN_AHEAD : 1;
}

// A match on rollback goes as fast as its machines can, but shared entities need real time.
void app_online_rest(reel_app *app, bool has_ticked) {
    app_online *online = app->online;
    if (online && online->match && !has_ticked)
        reel_clock_sleep(NAP);
    if (!online || online->match)
        return;
    reel_uplink_flush(online->link);
    double now = reel_clock_now();
    online->next_tick =
        online->next_tick > 0 ? fmax(online->next_tick, now - LONGEST_CATCH_UP) : now;
    online->next_tick += 1 / app_online_pace(app) / reel_world_settings(app->world)->tick_rate;
    reel_clock_sleep(fmax(online->next_tick - now, 0));
}

bool app_online_forbids(reel_app *app) {
    if (app->online)
        app_tell(app, "Time cannot be stopped or rewound online");
    return app->online != NULL;
}

int app_own_player(const reel_app *app) {
    return app_is_on_rollback(app) ? reel_rollback_get_status(app->online->match).player : 0;
}

void app_online_show(reel_app *app, reel_frame *frame) {
    if (!app_is_on_rollback(app))
        return;
    frame->player = app_own_player(app);
    app->online->unsplit = *frame->current;
    app->online->unsplit.split_players = 1;
    frame->current = &app->online->unsplit;
}

reel_uplink *app_online_link(const reel_app *app) {
    return app->online ? app->online->link : NULL;
}

void app_online_count_rollbacks(const reel_app *app, int64_t *rollbacks, int64_t *ticks) {
    reel_rollback_status status = {0};
    if (app_is_on_rollback(app))
        status = reel_rollback_get_status(app->online->match);
    *rollbacks = status.rollbacks;
    *ticks = status.resimulated;
}

static void keep_take(reel_app *app, reel_rollback_status status) {
    char name[64];
    snprintf(name, sizeof name, "takes/%s-player-%d.take", status.desync >= 0 ? "desync" : "error",
             status.player + 1);
    if (!app->save_folder[0] || !reel_folder_find(app->save_folder, name, app->error_take, NULL) ||
        !reel_timeline_save(app->timeline, app->error_take, NULL))
        app->error_take[0] = 0;
}

// The others need what is still on its way: the last input, or the hash that shows a desync.
static void wait_until_heard(reel_uplink *link) {
    double deadline = reel_clock_now() + LONGEST_FAREWELL;
    while (!reel_uplink_get_status(link).is_settled && reel_clock_now() < deadline) {
        reel_uplink_update(link, reel_clock_now());
        for (reel_uplink_event event; reel_uplink_poll(link, &event);)
            continue;
        reel_clock_sleep(NAP);
    }
}

void app_online_finish(reel_app *app) {
    if (!app->online)
        return;
    wait_until_heard(app->online->link);
    if (app->def.online.dedicated) {
        char line[64];
        snprintf(line, sizeof line, "stopping after tick %" PRId64, reel_ticks(app->world));
        print_line(app, &(reel_message){"print", "", line, strlen(line)});
    }
    if (!app->online->match)
        return;
    reel_rollback_settle(app->online->match);
    if (app->failure.message[0] && reel_ticks(app->world) >= 0)
        keep_take(app, reel_rollback_get_status(app->online->match));
}

void app_online_stop(reel_app *app) {
    if (!app->online)
        return;
    reel_rollback_destroy(app->online->match);
    reel_session_destroy(app->online->session);
    reel_uplink_destroy(app->online->link);
    reel_settings_destroy(app->online->common);
    free(app->online);
    app->online = NULL;
}
