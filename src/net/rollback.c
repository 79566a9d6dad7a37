// Guessing, going back and confirming.
#include "net/rollback_private.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/net.h>

#include "reel_fields.h"
#include "world/replay/take.h"

enum {
    // A machine that guesses this much more than another is ahead of it, and rests now and then.
    UNFAIR_LEAD = 4,
    TICKS_BETWEEN_RESTS = 8
};

void rollback_fail(reel_rollback *match, const char *format, ...) {
    if (match->status.phase == REEL_ROLLBACK_PHASE_FAILED)
        return;
    match->status.phase = REEL_ROLLBACK_PHASE_FAILED;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(match->reason.message, sizeof match->reason.message, format, arguments);
    va_end(arguments);
}

reel_rollback *reel_rollback_create(const reel_rollback_def *def, reel_error *error) {
    reel_rollback_def resolved = *def;
    if (!reel_fields_resolve(&reel_rollback_def_fields, &resolved, error))
        return NULL;
    reel_rollback *match = def->link ? calloc(1, sizeof *match) : NULL;
    if (!match) {
        reel_fail(error, def->link ? "out of memory" : "a match needs a link");
        return NULL;
    }
    match->def = resolved;
    match->status = (reel_rollback_status){.players = resolved.players,
                                           .seed = def->seed,
                                           .demo = def->demo,
                                           .confirmed = -1,
                                           .desync = -1,
                                           .reason = match->reason.message};
    match->first_wrong = INT64_MAX;
    match->last_tick = resolved.last_tick < 0 ? INT64_MAX : resolved.last_tick;
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        match->seats[player].connection = player == 0 && !def->is_host ? 0 : -1;
    return match;
}

void reel_rollback_destroy(reel_rollback *match) {
    if (!match)
        return;
    for (int i = 0; i < match->snapshot_count; i++)
        reel_snapshot_destroy(match->snapshots[i].snapshot);
    for (int i = 0; i < ROLLBACK_RING; i++) {
        for (int player = 0; player < REEL_MAX_PLAYERS; player++)
            reel_bytes_free(&match->ticks[i].events[player]);
        reel_bytes_free(&match->ticks[i].outbox);
    }
    reel_bytes_free(&match->message);
    reel_bytes_free(&match->events);
    free(match);
}

static void hold_message(void *context, const reel_message *message) {
    reel_rollback *match = context;
    reel_bytes *outbox = &rollback_tick_at(match, reel_ticks(match->world))->outbox;
    pack_text(outbox, message->topic);
    pack_text(outbox, message->name);
    pack_block(outbox, message->data, message->size);
}

static void release_messages(reel_rollback *match, int64_t tick) {
    const reel_bytes *outbox = &rollback_tick_at(match, tick)->outbox;
    unpacker from = unpacker_of(outbox->data, outbox->size);
    while (unpacker_left(&from) > 0 && match->def.host.send) {
        const char *topic = unpack_text(&from);
        const char *name = unpack_text(&from);
        unpacker content = unpack_block(&from);
        match->def.host.send(match->def.host.context,
                             &(reel_message){topic, name, content.at, unpacker_left(&content)});
    }
}

static bool answer(void *context, const char *topic, const char *name, reel_bytes *content) {
    const reel_rollback *match = context;
    const reel_host *host = &match->def.host;
    if (strcmp(topic, REEL_TOPIC_NET) != 0 || strcmp(name, "players") != 0)
        return host->ask && host->ask(host->context, topic, name, content);
    pack_fixed(content, (uint64_t)match->status.players, 1);
    return true;
}

reel_host reel_rollback_host(reel_rollback *match) {
    return (reel_host){hold_message, answer, match};
}

void reel_rollback_begin(reel_rollback *match, reel_timeline *timeline) {
    match->timeline = timeline;
    match->world = reel_timeline_world(timeline);
    if (reel_world_settings(match->world)->unsafe)
        rollback_fail(match, "a game that runs with --unsafe cannot be rolled back");
}

// The last tick for which everyone's input is here.
static int64_t rollback_known(const reel_rollback *match) {
    int64_t known = INT64_MAX;
    for (int player = 0; player < match->status.players; player++)
        if (match->seats[player].inputs - 1 < known)
            known = match->seats[player].inputs - 1;
    return known;
}

int rollback_guessed(const reel_rollback *match) {
    int64_t guessed = reel_ticks(match->world) - rollback_known(match);
    return guessed > 0 ? (int)guessed : 0;
}

static bool keep_snapshot(reel_rollback *match, reel_error *error) {
    int64_t tick = reel_ticks(match->world);
    int count = match->snapshot_count;
    if (count > 0 && (tick % ROLLBACK_SNAPSHOT_INTERVAL != 0 || count == ROLLBACK_SNAPSHOTS ||
                      match->snapshots[count - 1].tick == tick))
        return true;
    reel_snapshot *snapshot = reel_world_snapshot(match->world, error);
    if (snapshot)
        match->snapshots[match->snapshot_count++] = (rollback_snapshot){snapshot, tick};
    return snapshot != NULL;
}

static bool run_tick(reel_rollback *match, reel_error *error) {
    int64_t tick = reel_ticks(match->world) + 1;
    rollback_tick *record = rollback_tick_at(match, tick);
    match->events.size = record->outbox.size = 0;
    for (int player = 0; player < match->status.players; player++)
        if (tick < match->seats[player].inputs)
            reel_bytes_append(&match->events, record->events[player].data,
                              record->events[player].size);
    reel_tick_input input = {(const reel_input_event *)match->events.data,
                             (int)(match->events.size / sizeof(reel_input_event))};
    return keep_snapshot(match, error) && reel_timeline_step(match->timeline, &input, error);
}

// Goes back to the last snapshot before a tick.
static bool restore(reel_rollback *match, int64_t tick, reel_error *error) {
    while (match->snapshot_count > 1 && match->snapshots[match->snapshot_count - 1].tick >= tick)
        reel_snapshot_destroy(match->snapshots[--match->snapshot_count].snapshot);
    return reel_world_restore(match->world, match->snapshots[match->snapshot_count - 1].snapshot,
                              error);
}

// A failure on a guess may be of a moment that never was, so that tick waits for the truth.
static void run_to(reel_rollback *match, int64_t last) {
    reel_error error;
    while (reel_ticks(match->world) < last) {
        if (run_tick(match, &error))
            continue;
        int64_t tick = reel_ticks(match->world);
        if (tick <= rollback_known(match) || reel_world_is_interrupted(match->world) ||
            !reel_world_failure(match->world) || !restore(match, tick - 1, &error)) {
            rollback_fail(match, "%s", error.message);
            return;
        }
        match->needs_truth = tick;
        last = tick - 1;
    }
}

static void run_again(reel_rollback *match, int64_t first, int64_t last) {
    reel_error error;
    match->first_wrong = INT64_MAX;
    if (!restore(match, first, &error)) {
        rollback_fail(match, "%s", error.message);
        return;
    }
    match->status.rollbacks++;
    match->status.resimulated += last - reel_ticks(match->world);
    run_to(match, last);
}

static void confirm(reel_rollback *match) {
    int64_t last = reel_ticks(match->world) - rollback_guessed(match);
    while (match->status.confirmed < last) {
        int64_t tick = ++match->status.confirmed;
        unpacker packed = take_packed_tick(reel_timeline_take(match->timeline), tick);
        uint64_t hash = take_unpack_tick(&packed).hash;
        rollback_tick_at(match, tick)->hashes[match->status.player] = hash;
        rollback_send_hash(match, hash);
        release_messages(match, tick);
    }
    while (match->snapshot_count > 1 && match->snapshots[1].tick < match->status.confirmed) {
        reel_snapshot_destroy(match->snapshots[0].snapshot);
        memmove(match->snapshots, match->snapshots + 1,
                (size_t)--match->snapshot_count * sizeof *match->snapshots);
    }
}

// Returns whether every confirmed tick is known to agree.
static bool compare_hashes(reel_rollback *match) {
    bool is_complete = true;
    for (int player = 0; player < match->status.players; player++) {
        rollback_seat *seat = &match->seats[player];
        for (; seat->compared < seat->hashes && seat->compared <= match->status.confirmed;
             seat->compared++) {
            const uint64_t *hashes = rollback_tick_at(match, seat->compared)->hashes;
            if (hashes[player] == hashes[match->status.player])
                continue;
            match->status.desync = seat->compared;
            rollback_fail(match, "desync: tick %" PRId64 " came out differently for player %d",
                          seat->compared, player + 1);
            return false;
        }
        is_complete &= seat->connection < 0 || seat->compared > match->status.confirmed;
    }
    return is_complete;
}

static bool is_playing(const reel_rollback *match) {
    return match->status.phase == REEL_ROLLBACK_PHASE_PLAYING && match->world;
}

void reel_rollback_update(reel_rollback *match, double now) {
    reel_uplink_update(match->def.link, now);
    for (reel_uplink_event event; reel_uplink_poll(match->def.link, &event);)
        rollback_hear(match, &event);
    if (is_playing(match) && match->first_wrong <= reel_ticks(match->world))
        run_again(match, match->first_wrong, reel_ticks(match->world));
    if (is_playing(match) && reel_ticks(match->world) < 0 && rollback_known(match) >= 0)
        run_to(match, 0);
    if (!is_playing(match))
        return;
    confirm(match);
    if (compare_hashes(match) && match->status.confirmed >= match->last_tick)
        match->status.phase = REEL_ROLLBACK_PHASE_OVER;
}

static bool is_ahead(const reel_rollback *match) {
    for (int player = 0; player < match->status.players; player++)
        if (player != match->status.player &&
            rollback_guessed(match) - match->seats[player].guessed < UNFAIR_LEAD)
            return false;
    return true;
}

bool reel_rollback_is_ready(reel_rollback *match) {
    if (!is_playing(match))
        return false;
    int64_t next = reel_ticks(match->world) + 1;
    if (next == 0)
        return match->seats[match->status.player].inputs == 0;
    if (next > match->last_tick || rollback_guessed(match) >= match->def.most_guessed ||
        (next == match->needs_truth && rollback_known(match) < next))
        return false;
    if (next - match->last_rest < TICKS_BETWEEN_RESTS || !is_ahead(match))
        return true;
    match->last_rest = next;
    return false;
}

void reel_rollback_step(reel_rollback *match, const reel_input_event *events, int count) {
    if (!is_playing(match))
        return;
    int64_t next = reel_ticks(match->world) + 1;
    const rollback_seat *own = &match->seats[match->status.player];
    rollback_send_input(match, events, count);
    while (own->inputs <= next + match->def.input_delay && is_playing(match))
        rollback_send_input(match, NULL, 0);
    reel_uplink_flush(match->def.link);
    if (next > 0)
        run_to(match, next);
}

void reel_rollback_settle(reel_rollback *match) {
    int64_t confirmed = match->status.confirmed;
    if (match->world && !reel_world_failure(match->world) && reel_ticks(match->world) > confirmed)
        run_again(match, confirmed, confirmed);
}

reel_rollback_status reel_rollback_get_status(const reel_rollback *match) {
    return match->status;
}
