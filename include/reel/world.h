/// Worlds. A world is everything that a game simulates, in one arena. It moves in fixed ticks, and
/// the same seed and input give the same world on every machine. This header is for programs that
/// run a game; games themselves start at `reel/game.h`.
#ifndef REEL_WORLD_H
#define REEL_WORLD_H

#include <reel/game.h>
#include <reel/input_event.h>
#include <reel/jobs.h>
#include <reel/picture.h>
#include <reel/profiler.h>

/// Changes whenever the engine would simulate the same input differently. Hashes are comparable
/// only within one version.
#define REEL_SIMULATION_VERSION 1

/// Something that leaves a world, or that it asks for.
typedef struct reel_message {
    /// What it is about: "print", "warning", "save", "quit", or a topic of one of the systems.
    const char *topic;
    /// Which one, such as the name of a save file; never NULL.
    const char *name;
    /// The content.
    const void *data;
    /// The size of `data`.
    size_t size;
} reel_message;

/// A world's only link to the outside, apart from its game's files. Either function may be NULL.
/// @c_only
typedef struct reel_host {
    /// Receives the world's outbox, message by message.
    void (*send)(void *context, const reel_message *message);
    /// Appends the answer to a question, such as the content of a save file; false if there is
    /// none.
    bool (*ask)(void *context, const char *topic, const char *name, reel_bytes *answer);
    /// Passed to both.
    void *context;
} reel_host;

/// What makes a world. @c_only
typedef struct reel_world_def {
    /// The game that it runs. @c_only
    reel_game game;
    /// The folder of the game's files. @default "."
    const char *folder;
    /// Starts the random numbers.
    uint64_t seed;
    /// Ticks a second. @default 60 @range 1..1000 @unit Hz
    int tick_rate;
    /// The most memory that it may use. @default 1024 @range 1..65536 @unit MB
    int memory;
    /// The width of the 2D drawing area, in design units. @default 1280 @range 1..16384
    int design_width;
    /// The height of the 2D drawing area, in design units. @default 720 @range 1..16384
    int design_height;
    /// Whether a design unit is one hard-edged pixel, enlarged by a whole number.
    bool pixel_art;
    /// Whether the game plays itself.
    bool demo;
    /// Lets the game read any file, and gives Lua its whole standard library.
    bool unsafe;
    /// Whether it is the view of another world. Only `reel_app` makes those. @c_only
    bool is_view;
    /// The threads to use, which must outlive the world; NULL for the calling thread. @c_only
    reel_jobs *jobs;
    /// What reads its model files. @c_only
    reel_model_importer importer;
    /// Where messages go. @c_only
    reel_host host;
} reel_world_def;

/// A file of the game that has been edited.
typedef struct reel_file_change {
    /// Its clean path in the game's folder.
    const char *path;
    /// Its new content.
    const void *data;
    /// The size of `data`.
    size_t size;
} reel_file_change;

/// Something that the developer does to a running game.
typedef struct reel_command {
    /// The name of a tuning panel; NULL or empty for the console.
    const char *panel;
    /// For a panel, entries in the data syntax, such as "speed 7"; for the console, a line.
    const char *text;
} reel_command;

/// All that enters one tick.
typedef struct reel_tick_input {
    /// What the players did.
    const reel_input_event *events;
    /// How many events there are.
    int event_count;
    /// The files to reload first.
    const reel_file_change *changes;
    /// How many changes there are.
    int change_count;
    /// What to do before the game's own part of the tick.
    const reel_command *commands;
    /// How many commands there are.
    int command_count;
} reel_tick_input;

/// A copy of a world at one moment.
typedef struct reel_snapshot reel_snapshot;

/// Makes a world whose game has not loaded yet.
reel_world *reel_world_create(const reel_world_def *def, reel_error *error);

/// Frees a world; free its snapshots first. Accepts NULL. @c_only
void reel_world_destroy(reel_world *world);

/// Runs one tick. The first, tick 0, loads the game. `input` may be NULL. After a failure the world
/// is half way through a tick, and goes on only from a snapshot. @c_only
bool reel_world_step(reel_world *world, const reel_tick_input *input, reel_error *error);

/// Runs a line of the console between two ticks, appends what it prints, and undoes it. @c_only
bool reel_world_try(reel_world *world, const char *line, reel_bytes *printed, reel_error *error);

/// Appends the words that could end a line of the console, one a line. @c_only
void reel_world_complete(reel_world *world, const char *line, reel_bytes *names);

/// Makes its ticks, and the game's zones, go to a profiler; NULL for none. @c_only
void reel_world_set_profiler(reel_world *world, reel_profiler *profiler);

/// The hash of the world's values. `deep` adds the game's own, which takes longer. @c_only
uint64_t reel_world_hash(reel_world *world, bool deep);

/// Copies the world, between two ticks. @c_only
reel_snapshot *reel_world_snapshot(reel_world *world, reel_error *error);

/// Puts back a snapshot of this world. Its 2D drawing and debug lines return with the next tick.
/// @c_only
bool reel_world_restore(reel_world *world, const reel_snapshot *snapshot, reel_error *error);

/// Frees a snapshot. Accepts NULL.
void reel_snapshot_destroy(reel_snapshot *snapshot);

/// The picture of the last tick, valid until the tick after the next. @c_only
const reel_picture *reel_world_picture(reel_world *world);

/// The picture of the tick before, if `reel_world_picture` was called then; or NULL. @c_only
const reel_picture *reel_world_previous_picture(reel_world *world);

/// The store of the assets that the pictures name. @c_only
const reel_assets *reel_world_assets(reel_world *world);

/// What the game calls an asset that it has loaded, such as its path; or NULL. @c_only
const char *reel_world_asset_name(reel_world *world, reel_asset_id id);

/// The arena. What a game allocates in it is rewound with the world. @c_only
reel_arena *reel_world_arena(reel_world *world);

/// What the world was made from, with the defaults filled in. @c_only
const reel_world_def *reel_world_settings(reel_world *world);

/// The game's state: `state_size` bytes in the arena. @c_only
void *reel_world_game_state(reel_world *world);

/// Reads the game's files as this world sees them, which after a rewind may be older than what is
/// on disk. Errors name a file by its path in the game's folder. @c_only
reel_source reel_world_source(reel_world *world);

/// Sends a message through the outbox. A tick that is simulated again does not send it again.
/// @c_only
void reel_world_send(reel_world *world, const reel_message *message);

/// Asks the host a question and appends the answer, which the take keeps. @c_only
bool reel_world_ask(reel_world *world, const char *topic, const char *name, reel_bytes *answer);

/// Makes the tick fail with this message, unless it has failed already. Returns false. @c_only
bool reel_world_fail(reel_world *world, const char *format, ...) REEL_PRINTF(2);

/// The message of the failure, or NULL if there has been none. @c_only
const char *reel_world_failure(reel_world *world);

/// Forgets the failure, because the game has dealt with it. @c_only
void reel_world_forgive(reel_world *world);

/// Asks the running tick to stop and fail. Safe from another thread or a signal handler. @c_only
void reel_world_interrupt(reel_world *world);

/// Whether the running tick has been asked to stop. A long loop in a C game may poll it. @c_only
bool reel_world_is_interrupted(reel_world *world);

#endif
