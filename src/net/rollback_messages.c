// What the machines of a match on rollback tell each other. The host passes input on.
#include "net/rollback_private.h"

#include <math.h>
#include <string.h>

typedef enum message_kind {
    MESSAGE_START,
    MESSAGE_INPUT,
    MESSAGE_HASH,
} message_kind;

static reel_bytes *begin(reel_rollback *match, message_kind kind) {
    match->message.size = 0;
    pack_number(&match->message, kind);
    return &match->message;
}

static void send_to_others(reel_rollback *match, const void *data, size_t size, int but) {
    for (int player = 0; player < match->status.players; player++)
        if (player != but)
            reel_uplink_send(match->def.link, match->seats[player].connection, data, size);
}

// Settings and rebinding belong to one machine, and a pause of the view's would stop everyone.
static bool is_shared(reel_input_event_kind kind) {
    return kind <= REEL_INPUT_EVENT_KIND_ACTION || kind == REEL_INPUT_EVENT_KIND_MESSAGE ||
           kind == REEL_INPUT_EVENT_KIND_MESSAGE_TEXT;
}

static bool read_events(reel_rollback *match, int player, unpacker *from) {
    int64_t tick = match->seats[player].inputs;
    if (tick > match->status.confirmed + ROLLBACK_RING / 2)
        return false;
    reel_bytes *events = &rollback_tick_at(match, tick)->events[player];
    events->size = 0;
    for (int count = 0; unpacker_left(from) > 0; count++) {
        reel_input_event event = {(reel_input_event_kind)unpack_number(from, UINT8_MAX), player};
        const char *name = unpack_text(from);
        uint32_t bits = (uint32_t)unpack_fixed(from, 4);
        memcpy(&event.value, &bits, sizeof bits);
        if (count == REEL_MAX_ROLLBACK_EVENTS || !is_shared(event.kind) || !isfinite(event.value) ||
            strlen(name) >= sizeof event.name)
            return false;
        memcpy(event.name, name, strlen(name) + 1);
        reel_bytes_append(events, &event, sizeof event);
    }
    if (from->failed || events->failed)
        return false;
    // The guess is always that nothing has changed.
    if (events->size > 0 && match->world && tick <= reel_ticks(match->world) &&
        tick < match->first_wrong)
        match->first_wrong = tick;
    match->seats[player].inputs++;
    return true;
}

void rollback_send_input(reel_rollback *match, const reel_input_event *events, int count) {
    int player = match->status.player, sent = 0;
    reel_bytes *message = begin(match, MESSAGE_INPUT);
    pack_number(message, (uint64_t)player);
    pack_number(message, (uint64_t)rollback_guessed(match));
    size_t start = message->size;
    for (int i = 0; i < count && sent < REEL_MAX_ROLLBACK_EVENTS; i++) {
        if (events[i].player != 0 || !is_shared(events[i].kind) || !isfinite(events[i].value))
            continue;
        uint32_t bits;
        memcpy(&bits, &events[i].value, sizeof bits);
        pack_number(message, events[i].kind);
        reel_bytes_print(message, "%.*s", REEL_INPUT_NAME_SIZE - 1, events[i].name);
        pack_fixed(message, 0, 1);
        pack_fixed(message, bits, 4);
        sent++;
    }
    // This machine reads its own message, so that it plays exactly what the others do.
    unpacker own = unpacker_of(message->data, message->size);
    own.at += start;
    if (message->failed || !read_events(match, player, &own))
        rollback_fail(match, "out of memory");
    else
        send_to_others(match, message->data, message->size, player);
}

void rollback_send_hash(reel_rollback *match, uint64_t hash) {
    pack_fixed(begin(match, MESSAGE_HASH), hash, 8);
    send_to_others(match, match->message.data, match->message.size, match->status.player);
}

static int player_of(const reel_rollback *match, int connection) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        if (match->seats[player].connection == connection)
            return player;
    return -1;
}

static void start(reel_rollback *match) {
    match->status.phase = REEL_ROLLBACK_PHASE_PLAYING;
    for (int player = 1; player < match->status.players; player++) {
        reel_bytes *message = begin(match, MESSAGE_START);
        pack_number(message, (uint64_t)player);
        pack_number(message, (uint64_t)match->status.players);
        pack_number(message, match->status.seed);
        pack_number(message, match->status.demo);
        reel_uplink_send(match->def.link, match->seats[player].connection, message->data,
                         message->size);
    }
}

static void seat_newcomer(reel_rollback *match, int connection) {
    if (match->status.phase != REEL_ROLLBACK_PHASE_GATHERING) {
        reel_uplink_close(match->def.link, connection, "the match has begun");
        return;
    }
    int missing = 0;
    for (int player = 1; player < match->status.players; player++)
        if (match->seats[player].connection < 0 && missing++ == 0)
            match->seats[player].connection = connection;
    if (missing == 1)
        start(match);
}

static bool hear_start(reel_rollback *match, unpacker *from) {
    reel_rollback_status status = match->status;
    status.player = (int)unpack_number(from, REEL_MAX_PLAYERS - 1);
    status.players = (int)unpack_number(from, REEL_MAX_PLAYERS);
    status.seed = unpack_number(from, UINT64_MAX);
    status.demo = unpack_number(from, 1);
    status.phase = REEL_ROLLBACK_PHASE_PLAYING;
    if (from->failed || status.player == 0 || status.player >= status.players)
        return false;
    match->status = status;
    return true;
}

static bool hear_message(reel_rollback *match, int sender, const reel_uplink_event *event) {
    unpacker from = unpacker_of(event->data, event->size);
    uint64_t kind = unpack_number(&from, MESSAGE_HASH);
    rollback_seat *seat = &match->seats[sender];
    if (match->status.phase == REEL_ROLLBACK_PHASE_GATHERING)
        return kind == MESSAGE_START && !match->def.is_host && hear_start(match, &from);
    if (kind == MESSAGE_HASH && seat->hashes < match->seats[match->status.player].inputs) {
        rollback_tick_at(match, seat->hashes++)->hashes[sender] = unpack_fixed(&from, 8);
        return !from.failed;
    }
    int player = (int)unpack_number(&from, (uint64_t)match->status.players - 1);
    bool may_speak_for = match->def.is_host ? player == sender : player != match->status.player;
    if (kind != MESSAGE_INPUT || !may_speak_for)
        return false;
    match->seats[player].guessed = (int)unpack_number(&from, ROLLBACK_RING);
    if (!read_events(match, player, &from))
        return false;
    if (match->def.is_host)
        send_to_others(match, event->data, event->size, sender);
    return true;
}

// The match goes on for as long as there is input from everyone.
static void hear_end(reel_rollback *match, int player, const reel_uplink_event *event) {
    const char *why = event->data;
    match->seats[player].connection = -1;
    if (match->status.phase == REEL_ROLLBACK_PHASE_GATHERING) {
        if (!match->def.is_host)
            rollback_fail(match, "cannot join %s: %s", event->address, why);
        return;
    }
    if (event->kind == REEL_UPLINK_EVENT_KIND_FAILED) {
        rollback_fail(match, "lost player %d at %s: %s", player + 1, event->address, why);
        return;
    }
    int64_t last = match->def.is_host ? match->seats[player].inputs - 1 : INT64_MAX;
    for (int other = 0; other < match->status.players && !match->def.is_host; other++)
        if (other != match->status.player && match->seats[other].inputs - 1 < last)
            last = match->seats[other].inputs - 1;
    if (last < match->last_tick) {
        match->last_tick = last;
        reel_fail(&match->reason, "player %d has left: %s", player + 1, why);
    }
}

static void warn_of_refusal(const reel_rollback *match, const reel_uplink_event *event) {
    reel_error warning;
    reel_fail(&warning, "refused %s: %s", event->address, (const char *)event->data);
    const reel_host *host = &match->def.host;
    if (host->send)
        host->send(host->context,
                   &(reel_message){"warning", "", warning.message, strlen(warning.message)});
}

void rollback_hear(reel_rollback *match, const reel_uplink_event *event) {
    int player = player_of(match, event->connection);
    if (event->kind == REEL_UPLINK_EVENT_KIND_REFUSED) {
        warn_of_refusal(match, event);
    } else if (match->status.phase > REEL_ROLLBACK_PHASE_PLAYING) {
        return;
    } else if (event->kind == REEL_UPLINK_EVENT_KIND_OPENED) {
        if (match->def.is_host)
            seat_newcomer(match, event->connection);
    } else if (player >= 0 && event->kind != REEL_UPLINK_EVENT_KIND_MESSAGE) {
        hear_end(match, player, event);
    } else if (player >= 0 && !hear_message(match, player, event)) {
        reel_uplink_event failure = *event;
        failure.kind = REEL_UPLINK_EVENT_KIND_FAILED;
        failure.data = "it sent what no match on rollback sends";
        reel_uplink_close(match->def.link, event->connection, failure.data);
        hear_end(match, player, &failure);
    }
}
