/// Apps. An app runs a game as `reel run` does: with a window or without, with takes, rewind and
/// live editing. It is the one part of the library that prints: the game's lines go to stdout, and
/// warnings to stderr. While one exists, SIGINT and SIGTERM end it in order.
#ifndef REEL_APP_H
#define REEL_APP_H

#include <reel/controls.h>
#include <reel/quality.h>
#include <reel/sound_data.h>
#include <reel/uplink.h>
#include <reel/world.h>

/// A running game with its window, timeline and developer keys.
typedef struct reel_app reel_app;

/// How a game in C is built again while it runs. @c_only
typedef struct reel_builder {
    /// Called a few times a second. If the source has changed and builds, it sets `game` and
    /// returns true. If it does not build, it fills in `problem`.
    bool (*rebuild)(void *context, reel_game *game, reel_error *problem);
    /// The path of a source file in the game's folder, for takes to name; NULL after the last.
    const char *(*source)(void *context, int index);
    /// Passed to both.
    void *context;
} reel_builder;

/// How an app plays online. It does if `host` or `join` is set. @c_only
typedef struct reel_online_def {
    /// Whether others join it.
    bool host;
    /// Whether it is a host on which nobody plays.
    bool dedicated;
    /// The host to join, as HOST or HOST:PORT.
    const char *join;
    /// The IPv4 address to listen on, in place of loopback.
    const char *listen;
    /// What every machine must know.
    const char *password;
    /// What the others call this machine.
    const char *name;
    /// A host's port; below 0 for any free one. @default 27450 @range -1..65535
    int port;
    /// How many play on rollback, or else how many may join. Without it, 2 or 16. @range 0..256
    int players;
    /// The silence that ends a connection. Without it, 10 seconds, or 2 between peers.
    /// @range 0..3600 @unit s
    double timeout;
    /// The bad network to simulate.
    reel_uplink_conditions simulate;
} reel_online_def;

/// What makes an app. @c_only
typedef struct reel_app_def {
    /// The game. @c_only
    reel_game game;
    /// Its view, if it has one: see `reel/view.h`. @c_only
    reel_game view;
    /// The folder of the game's files. Without one it is the take's, or the current folder.
    const char *folder;
    /// Text to use in place of the folder's `game.reel`.
    const char *settings;
    /// A take to play, in place of a new run.
    const char *replay;
    /// A file to record a take in.
    const char *record;
    /// A file of scripted input.
    const char *input;
    /// A JSON file for the profiler's trace of the run.
    const char *trace;
    /// A PNG file for the last frame.
    const char *screenshot;
    /// A WAV, FLAC or Ogg file for the sound of a headless run.
    const char *sound;
    /// The instruments for MIDI. Without any, it plays the recordings in `folder`. @c_only
    reel_midi_synth midi;
    /// What reads model files, if there are more formats than the library's. @c_only
    reel_model_importer importer;
    /// Starts the random numbers of a new run.
    uint64_t seed;
    /// Machines play together only if this is equal. Without it, it is a hash of the code and the
    /// settings in the folder.
    uint64_t fingerprint;
    /// The tick of the take to start at. @range 0..1000000000000
    int64_t seek;
    /// How many ticks to run after tick 0, or after `seek`; below 0 for no limit. @default -1
    int ticks;
    /// The size of the window or screenshot; 0 for the size in the settings. @range 0..16384
    int width, height;
    /// Replaces the quality in the settings, unless it is `auto`.
    reel_quality quality;
    /// The threads to simulate on; 0 for one a core. @range 0..64
    int threads;
    /// The vector path.
    reel_simd simd;
    /// How much processor time a tick may take before it is interrupted. Without it, 5 seconds in a
    /// window and 30 without one. @range 0..1000000000 @unit s
    float patience;
    /// Opens no window, and runs as fast as it can.
    bool headless;
    /// For players: no developer keys, overlays, rewind or watching of files, and an error ends
    /// the run.
    bool shipped;
    /// Lets the game play itself.
    bool demo;
    /// Starts with no saves and no settings of the player's, and leaves none.
    bool forget_saves;
    /// Lets the game read any file, and turns rewind off.
    bool unsafe;
    /// Fails at the first tick that differs from the take.
    bool verify;
    /// Keeps the game's lines off stdout.
    bool quiet;
    /// Its `send`, unless NULL, is shown each message that leaves the game's world. @c_only
    reel_host observer;
    /// For a game in C that can be edited while it runs. @c_only
    reel_builder builder;
    /// How it plays online. Making such an app waits until its match can begin. @c_only
    reel_online_def online;
} reel_app_def;

/// Runs a game from start to end. False if it could not start, or failed.
bool reel_app_run(const reel_app_def *def, reel_error *error);

/// Makes an app, for a program that has a loop of its own. The def's text must outlive it.
reel_app *reel_app_create(const reel_app_def *def, reel_error *error);

/// Does one frame: input, the ticks that are due and drawing. Without a window it is one tick.
/// False when the run is over.
bool reel_app_frame(reel_app *app);

/// Gives the next new tick a line for the console, or a change to a tuning panel.
void reel_app_command(reel_app *app, const reel_command *command);

/// Writes the take, the trace and the screenshot. False if that fails, or if the run failed.
bool reel_app_finish(reel_app *app, reel_error *error);

/// Its world, until the next frame.
reel_world *reel_app_world(const reel_app *app);

/// Its controls, which `reel_controls_drive` can press between frames.
reel_controls *reel_app_controls(const reel_app *app);

/// Whether SIGINT or SIGTERM came since the last app was made.
bool reel_app_was_told_to_end(void);

/// Frees an app. Accepts NULL.
void reel_app_destroy(reel_app *app);

#endif
