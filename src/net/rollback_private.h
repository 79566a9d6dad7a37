// The inside of a match on rollback.
#ifndef REEL_NET_ROLLBACK_PRIVATE_H
#define REEL_NET_ROLLBACK_PRIVATE_H

#include <reel/rollback.h>

#include "world/replay/packing.h"

enum {
    // The ticks that are remembered. No honest player's input is more than half of it ahead.
    ROLLBACK_RING = 1024,
    ROLLBACK_SNAPSHOT_INTERVAL = 4,
    ROLLBACK_SNAPSHOTS = 64
};

typedef struct rollback_tick {
    // Each player's `reel_input_event` structs and hash.
    reel_bytes events[REEL_MAX_PLAYERS];
    uint64_t hashes[REEL_MAX_PLAYERS];
    // What it sent when it last ran, which leaves when it is confirmed.
    reel_bytes outbox;
} rollback_tick;

typedef struct rollback_seat {
    // -1 if this machine has none to it.
    int connection;
    // For how many ticks its input and its hashes have come, and how many of those are compared.
    int64_t inputs, hashes, compared;
    // How many ticks it was guessing when it last spoke.
    int guessed;
} rollback_seat;

typedef struct rollback_snapshot {
    reel_snapshot *snapshot;
    int64_t tick;
} rollback_snapshot;

struct reel_rollback {
    reel_rollback_def def;
    reel_rollback_status status;
    reel_error reason;
    reel_timeline *timeline;
    reel_world *world;
    rollback_seat seats[REEL_MAX_PLAYERS];
    rollback_tick ticks[ROLLBACK_RING];
    // Oldest first. The first is from before the confirmed tick.
    rollback_snapshot snapshots[ROLLBACK_SNAPSHOTS];
    int snapshot_count;
    // The first tick that ran on a wrong guess, and the last that may run; INT64_MAX for none.
    int64_t first_wrong, last_tick;
    // A tick that must not run on a guess: the first, or one in which the game failed on one.
    int64_t needs_truth;
    int64_t last_rest;
    reel_bytes message, events;
};

static inline rollback_tick *rollback_tick_at(reel_rollback *match, int64_t tick) {
    return &match->ticks[tick % ROLLBACK_RING];
}

// rollback.c

void rollback_fail(reel_rollback *match, const char *format, ...) REEL_PRINTF(2);
int rollback_guessed(const reel_rollback *match);

// rollback_messages.c

void rollback_hear(reel_rollback *match, const reel_uplink_event *event);
// Adds a tick to this machine's input, and sends it.
void rollback_send_input(reel_rollback *match, const reel_input_event *events, int count);
void rollback_send_hash(reel_rollback *match, uint64_t hash);

#endif
