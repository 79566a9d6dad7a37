/// Rollback: two to four machines run the same world and exchange only input. Each guesses that the
/// others hold what they held, and simulates again from a snapshot when it learns better. This
/// header is for programs that run a game; games themselves use `reel/net.h`.
#ifndef REEL_ROLLBACK_H
#define REEL_ROLLBACK_H

#include <reel/timeline.h>
#include <reel/uplink.h>

/// The most input events that one player gives one tick.
#define REEL_MAX_ROLLBACK_EVENTS 512

/// One machine's part in a match.
typedef struct reel_rollback reel_rollback;

/// What makes a match. The host's `players`, `seed` and `demo` count for all. @c_only
typedef struct reel_rollback_def {
    /// The link, which must outlive it. @c_only
    reel_uplink *link;
    /// Whether the others join this machine, which then passes their input on.
    bool is_host;
    /// How many machines play. @default 2 @range 2..4
    int players;
    /// The world's seed.
    uint64_t seed;
    /// Whether the game plays itself.
    bool demo;
    /// The ticks that this machine's input waits, to make corrections smaller. @default 2
    /// @range 0..30
    int input_delay;
    /// The most ticks that it runs on guesses before it waits. @default 20 @range 1..120
    int most_guessed;
    /// The tick to end after; below 0 for none. @default -1
    int last_tick;
    /// Gets the messages of confirmed ticks, once, and the link's refusals as warnings. It must
    /// answer questions as every other machine does. @c_only
    reel_host host;
} reel_rollback_def;

/// How far a match has come.
typedef enum reel_rollback_phase {
    /// Players are missing.
    REEL_ROLLBACK_PHASE_GATHERING,
    /// It runs.
    REEL_ROLLBACK_PHASE_PLAYING,
    /// The last tick is confirmed, or a player has left.
    REEL_ROLLBACK_PHASE_OVER,
    /// A connection or the game has failed, or the worlds differ.
    REEL_ROLLBACK_PHASE_FAILED,
} reel_rollback_phase;

/// Where a match is. @c_only
typedef struct reel_rollback_status {
    /// How far it has come.
    reel_rollback_phase phase;
    /// This machine's player, from 0, and how many there are.
    int player, players;
    /// The world's seed.
    uint64_t seed;
    /// Whether the game plays itself.
    bool demo;
    /// The last tick that has run with everyone's input; -1 if none has.
    int64_t confirmed;
    /// The first tick whose hash differed from another machine's; -1 if none has.
    int64_t desync;
    /// How often it went back, and how many ticks it ran again.
    int64_t rollbacks, resimulated;
    /// Why it ended; empty while it runs, and at its last tick.
    const char *reason;
} reel_rollback_status;

/// Begins to gather the players.
reel_rollback *reel_rollback_create(const reel_rollback_def *def, reel_error *error);

/// Frees it, before its timeline. Accepts NULL.
void reel_rollback_destroy(reel_rollback *match);

/// The host that the timeline's world must have.
reel_host reel_rollback_host(reel_rollback *match);

/// Once it is playing, gives it a new timeline, made with the status's `seed` and `demo`.
void reel_rollback_begin(reel_rollback *match, reel_timeline *timeline);

/// Updates the link, corrects wrong guesses, and compares the hashes of confirmed ticks.
void reel_rollback_update(reel_rollback *match, double now);

/// Whether it takes a step now. If not, it is waiting for the others.
bool reel_rollback_is_ready(reel_rollback *match);

/// Sends the first local player's events, as this machine's player's, and runs a tick. Tick 0 waits
/// for everyone, and so may run in a later update.
void reel_rollback_step(reel_rollback *match, const reel_input_event *events, int count);

/// Takes back the ticks that ran on guesses, so that the world and the take hold only what was so.
void reel_rollback_settle(reel_rollback *match);

/// Where it is.
reel_rollback_status reel_rollback_get_status(const reel_rollback *match);

#endif
