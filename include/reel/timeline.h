/// Timelines. A timeline runs a world, records its take and keeps snapshots, so that it can go to
/// any tick of the run and play on from there.
#ifndef REEL_TIMELINE_H
#define REEL_TIMELINE_H

#include <reel/take.h>

/// The ticks from one snapshot to the next, which is the most that a seek simulates while the
/// history is dense.
#define REEL_SNAPSHOT_INTERVAL 30

/// A world with its past.
typedef struct reel_timeline reel_timeline;

/// What makes a timeline. @c_only
typedef struct reel_timeline_def {
    /// Its world. With a take, only `game`, `folder`, `unsafe`, `jobs` and `host` count. @c_only
    reel_world_def world;
    /// A take whose ticks lie ahead, to be replayed; it is copied. NULL for a new run. @c_only
    const reel_take *take;
    /// A file that each tick is written to as it happens, or NULL.
    const char *record;
    /// The bytes that snapshots, the take and the assets of the past may use together. With 0, a
    /// seek backwards simulates from the start. @c_only
    size_t history_budget;
} reel_timeline_def;

/// Where a timeline is. @c_only
typedef struct reel_timeline_status {
    /// The world's tick, and the last one that is recorded; -1 before tick 0.
    int64_t tick, last_tick;
    /// The first tick whose hash differed from the take's; -1 if none has.
    int64_t first_difference;
    /// The tick before that one at which the game's own values were last seen to agree, or -1.
    int64_t last_agreement;
    /// How many ticks the last seek simulated.
    int64_t resimulated;
    /// What the history uses, in bytes. @c_only
    size_t history_bytes;
    /// How many snapshots it has.
    int snapshot_count;
    /// Whether the game failed in the last recorded tick.
    bool ends_in_failure;
    /// The take's files that are not as they were, with commas between them; empty if none.
    const char *changed_files;
} reel_timeline_status;

/// Makes a timeline and its world, before tick 0.
reel_timeline *reel_timeline_create(const reel_timeline_def *def, reel_error *error);

/// Completes the `record` file, with the ticks that were played and without what was rewound.
bool reel_timeline_finish(reel_timeline *timeline, reel_error *error);

/// Frees a timeline and its world. Accepts NULL.
void reel_timeline_destroy(reel_timeline *timeline);

/// Its world. Step and restore it only through the timeline.
reel_world *reel_timeline_world(const reel_timeline *timeline);

/// Its take.
const reel_take *reel_timeline_take(const reel_timeline *timeline);

/// Where it is.
reel_timeline_status reel_timeline_get_status(const reel_timeline *timeline);

/// Runs and records a new tick, in place of all that were recorded after the present one. If the
/// game fails, seek to go on. `input` may be NULL.
bool reel_timeline_step(reel_timeline *timeline, const reel_tick_input *input, reel_error *error);

/// Runs the next recorded tick. It lets out only prints, warnings and events, and those only once.
/// If the tick comes out differently, the status says so and the timeline keeps the new result.
bool reel_timeline_replay(reel_timeline *timeline, reel_error *error);

/// Goes to a recorded tick, or to -1, and lets nothing out. An unsafe world cannot go back.
bool reel_timeline_seek(reel_timeline *timeline, int64_t tick, reel_error *error);

/// Looks at the game's files on disk; call it a few times a second. True if one was edited.
bool reel_timeline_watch(reel_timeline *timeline);

/// Sets the changes of `input` to those that bring the world up to date with the files as they
/// were last seen. They are valid until the next call.
void reel_timeline_edits(reel_timeline *timeline, reel_tick_input *input);

/// Writes the ticks that have been played as a take, atomically.
bool reel_timeline_save(reel_timeline *timeline, const char *path, reel_error *error);

#endif
