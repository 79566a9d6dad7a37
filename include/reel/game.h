/// Games: the callbacks that make one, and its time, random numbers, levels and files.
#ifndef REEL_GAME_H
#define REEL_GAME_H

#include <reel/fields.h>
#include <reel/math.h>
#include <reel/memory.h>

/// A running game.
typedef struct reel_world reel_world;

/// A thing in a world. Once it is removed, its handle is stale for good, and using it is an error.
typedef struct reel_entity {
    /// 0 is no entity.
    uint64_t id;
} reel_entity;

/// The values of a saved game, as it is written or loaded: see `reel/archive.h`.
typedef struct reel_archive reel_archive;

/// A game's callbacks, any of which may be NULL. In Lua they are `reel.load`, `reel.tick` and so
/// on. Keep all that changes in `state` or the arena: globals are not rewound. @c_only
typedef struct reel_game {
    /// The size of the zeroed struct that the engine allocates and passes as `state`.
    size_t state_size;
    /// Runs once, as tick 0.
    void (*load)(reel_world *world, void *state);
    /// Runs in each later tick, unless the world is paused. `dt` is the seconds that it lasts.
    void (*tick)(reel_world *world, void *state, float dt);
    /// Runs at the end of every tick, paused or not, to draw in 2D and to run menus.
    void (*draw)(reel_world *world, void *state);
    /// Under `--demo`, runs at the start of each tick after the first, to inject a player's input.
    void (*demo)(reel_world *world, void *state);
    /// Builds a level, after `reel_switch_level` has cleared the one before.
    void (*enter_level)(reel_world *world, void *state, const char *name);
    /// Told of an entity just before it is removed. It may not spawn or remove entities.
    void (*removed)(reel_world *world, void *state, reel_entity entity);
    /// Told that a file has been edited. If it fails, that is a warning and the game goes on.
    void (*reload)(reel_world *world, void *state, const char *path);
    /// Given a message from the view, at the start of a tick, paused or not.
    void (*receive)(reel_world *world, void *state, const char *name, const char *text);
    /// Given a line from the developer's console, at the start of a tick, paused or not. If it
    /// fails, that is a warning and the game goes on.
    void (*command)(reel_world *world, void *state, const char *line);
    /// Prints each word that could take the place of the last one of an unfinished command.
    void (*complete)(reel_world *world, void *state, const char *line);
    /// Puts `state` into a saved game, or takes it from one.
    void (*archive)(reel_world *world, void *state, reel_archive *archive);
    /// Runs when all of a saved game has been loaded.
    void (*loaded)(reel_world *world, void *state, const char *name);
    /// Hashes the values in `state`, so that a take checks them too. It may change nothing.
    uint64_t (*hash)(reel_world *world, void *state);
    /// Called by `reel_world_interrupt`, on its thread or in its signal handler.
    void (*interrupt)(reel_world *world, void *state);
    /// Runs when the world is destroyed, to free what is outside the arena.
    void (*unload)(reel_world *world, void *state);
    /// Is given each tick's work to run, so that it can catch a crash and fail the world.
    void (*protect)(reel_world *world, void (*run)(void *context), void *context);
    /// For whoever made these callbacks.
    const void *context;
} reel_game;

/// The number of the tick that is running, or that ran last. The game loads in tick 0.
int64_t reel_ticks(reel_world *world);

/// The seconds of game time so far. It follows the time scale, and stands still in a pause.
/// Loading a saved game sets it.
double reel_time(reel_world *world);

/// The seconds of game time in this tick; 0 in a pause.
float reel_delta_time(reel_world *world);

/// How fast game time passes: 1 as usual, 0.5 in slow motion.
float reel_time_scale(reel_world *world);

/// Sets how fast game time passes from the next tick on, from 0 to 16. Ticks keep their rate and
/// cover less or more time.
void reel_set_time_scale(reel_world *world, float scale);

/// Whether the world is paused.
bool reel_paused(reel_world *world);

/// Pauses the world from the next tick on, or lets it go on. In a pause only `draw` runs, so read
/// the input that ends it there.
void reel_set_paused(reel_world *world, bool paused);

/// Whether the game is playing itself, under `--demo`.
bool reel_is_demo(reel_world *world);

/// A random number from `low` up to `high`. @default low=0 high=1
double reel_random(reel_world *world, double low, double high);

/// A random whole number from `low` to `high`, both included.
int64_t reel_random_int(reel_world *world, int64_t low, int64_t high);

/// Starts the world's random numbers again from a seed.
void reel_random_seed(reel_world *world, int64_t seed);

/// `reel_random` from a stream with a name, such as "weather". No other stream disturbs it, and it
/// starts from the run's seed and its name. @default low=0 high=1
double reel_random_from(reel_world *world, const char *stream, double low, double high);

/// `reel_random_int` from a stream with a name.
int64_t reel_random_int_from(reel_world *world, const char *stream, int64_t low, int64_t high);

/// Starts a stream with a name again from a seed.
void reel_random_seed_stream(reel_world *world, const char *stream, int64_t seed);

/// Changes level at the end of this tick. It removes every entity that is not `persistent`, stops
/// timers and tweens, resets the cameras, calls `enter_level`, and frees the assets that are left
/// unused.
void reel_switch_level(reel_world *world, const char *name);

/// The name of the level; empty before the first switch.
const char *reel_level(reel_world *world);

/// Reads a text file from the game's folder, as UTF-8 with `\n` line ends. The text is valid until
/// the next file is read.
const char *reel_read_text(reel_world *world, const char *path);

/// Prints a line through the outbox, like Lua's `print`. @c_only
void reel_print(reel_world *world, const char *format, ...) REEL_PRINTF(2);

/// Notes that something happened at a place, such as "died", for `reel report` to map. It leaves
/// through the outbox, under the topic "event" with the position as its content.
void reel_log_event(reel_world *world, const char *name, reel_vec3 position);

/// Ends the run after this tick.
void reel_quit(reel_world *world);

#endif
