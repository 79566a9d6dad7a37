/// Takes: recordings of runs. A take holds the seed and every input, and names the game and the
/// hashes of its files. A timeline (`reel/timeline.h`) records and plays them.
#ifndef REEL_TAKE_H
#define REEL_TAKE_H

#include <reel/world.h>

/// The newest format of take files that this engine reads.
#define REEL_TAKE_FORMAT 1

/// A recording.
typedef struct reel_take reel_take;

/// How a take's file ends.
typedef enum reel_take_ending {
    /// Its run ended in order.
    REEL_TAKE_ENDING_WHOLE,
    /// Its run crashed or was killed between two ticks.
    REEL_TAKE_ENDING_UNFINISHED,
    /// It is cut off in the middle of a record, or a record is damaged.
    REEL_TAKE_ENDING_DAMAGED,
} reel_take_ending;

/// What a take says of itself. @c_only
typedef struct reel_take_facts {
    /// The version of its file's format, and the `REEL_SIMULATION_VERSION` that made it.
    int format, simulation_version;
    /// The world's settings. `folder` is where the game is now: beside the take as it was then, or
    /// else at its old path. It has no game, jobs or host. @c_only
    reel_world_def world;
    /// The number of its last tick; -1 if it has none.
    int64_t last_tick;
    /// Whether the game failed in that tick.
    bool ends_in_failure;
    /// How many of the game's files it names.
    int file_count;
    /// How its file ends. Whatever comes before the end plays.
    reel_take_ending ending;
    /// What is wrong with that end, with the file and the place; empty if it is whole.
    const char *damage;
} reel_take_facts;

/// Reads a take, as far as it is sound. Fails if not even its start is.
reel_take *reel_take_load(const char *path, reel_error *error);

/// Frees a take. Accepts NULL.
void reel_take_destroy(reel_take *take);

/// What it says of itself, valid until it changes.
reel_take_facts reel_take_describe(const reel_take *take);

/// The path of one of the game's files that it names, and the hash of its content.
const char *reel_take_file(const reel_take *take, int index, uint64_t *hash);

/// Appends the `reel_input_event` structs of one tick.
void reel_take_events(const reel_take *take, int64_t tick, reel_bytes *events);

/// Appends the panel and the text of each command of one tick, each with its ending zero.
void reel_take_commands(const reel_take *take, int64_t tick, reel_bytes *texts);

#endif
