/// Saved games. One holds the entities that were spawned as `saved`, the alarms, the random
/// numbers, the time, the level's name and what the game adds, as plain data.
/// @namespace save
#ifndef REEL_SAVE_H
#define REEL_SAVE_H

#include <reel/game.h>

/// The version of the file format.
#define REEL_SAVE_VERSION 1

/// The topic of a message that holds a saved game to store, or nothing to remove it; and of the
/// question for the newest good one.
#define REEL_TOPIC_SAVED_GAME "saved game"

/// The topic of the question for only the header of that.
#define REEL_TOPIC_SAVED_GAME_HEADER "saved game header"

/// The topic of the question why the last of those failed.
#define REEL_TOPIC_SAVED_GAME_PROBLEM "saved game problem"

/// What a menu shows of a saved game.
typedef struct reel_save_summary {
    /// The label that it was written with, and its level. Either may be empty.
    const char *label, *level;
    /// The game time at which it was written.
    double time;
    /// The game's version then.
    int version;
} reel_save_summary;

/// Saves the game at the end of this tick, under a name such as "slot1". The save that had the
/// name is kept as a fallback. @optional label
void reel_save_write(reel_world *world, const char *name, const char *label);

/// Loads a saved game at the end of this tick. If there is no good one, it changes nothing and
/// returns false.
bool reel_save_load(reel_world *world, const char *name);

/// Why the last write or load failed, or empty if it did not.
const char *reel_save_problem(reel_world *world);

/// The summary of a saved game, if there is a good one. Its text is valid until the next file is
/// read. @maybe
bool reel_save_find(reel_world *world, const char *name, reel_save_summary *result);

/// Removes a saved game and its fallback.
void reel_save_remove(reel_world *world, const char *name);

/// Writes a text file into the player's save folder, atomically.
void reel_save_write_text(reel_world *world, const char *name, const char *text);

/// Reads a text file from the player's save folder, or gives nothing if it is not there. The text
/// is valid until the next file is read.
const char *reel_save_read_text(reel_world *world, const char *name);

/// The version of the game's own data.
int reel_save_version(reel_world *world);

/// Sets the version of the game's own data, which starts at 1. Raise it when older saves need a
/// migration. Saves of a higher version are refused.
void reel_save_set_version(reel_world *world, int version);

/// Whether it was spawned as `saved`.
bool reel_entity_is_saved(reel_world *world, reel_entity entity);

/// The entities that were spawned as `saved`, oldest first. @list
int reel_save_entities(reel_world *world, reel_entity *entities, int capacity);

/// Checks the bytes of a saved game, and reads its summary, which points into them. It returns the
/// size of the header, or 0.
size_t reel_save_check(const void *data, size_t size, reel_save_summary *summary,
                       reel_error *error);

#endif
