// A world's view of its game's files. A file's first content is kept for the whole run, and edits
// are world state, so a tick that is simulated again reads what it read the first time.
#ifndef REEL_WORLD_FILES_H
#define REEL_WORLD_FILES_H

#include <reel/world.h>

#include "base/hash_index.h"

// Contents are named by their hash. This one stands for a file that could not be read.
#define WORLD_FILE_MISSING 0

typedef struct world_content {
    uint64_t hash;
    reel_bytes bytes;
} world_content;

typedef struct world_file {
    char *path;
    // The most bytes that its first reader would take.
    size_t most;
    uint64_t first;
    // Why it could not be read, if so.
    char *problem;
    // What was last seen on disk, and a stamp that may not have settled yet.
    uint64_t latest, stamp, unsettled_stamp;
} world_file;

typedef struct world_files {
    world_file *files;
    int file_count, file_capacity;
    world_content *contents;
    int content_count, content_capacity;
    // The files that `world_file_open` made, and all contents.
    hash_index by_path, by_content;
} world_files;

// In the arena: a file that has been reloaded.
typedef struct world_edit {
    uint64_t path_hash, content;
} world_edit;

uint64_t world_content_hash(const void *data, size_t size);
// Keeps a copy and returns its hash, or WORLD_FILE_MISSING if memory runs out.
uint64_t world_content_keep(world_files *files, const void *data, size_t size);
const reel_bytes *world_content_find(const world_files *files, uint64_t hash);

// The entry for a clean path, read from disk if it is new. NULL if memory runs out.
world_file *world_file_open(reel_world *world, const char *path);
// The same, but a new file of more than `most` bytes stays unread, and counts as missing.
world_file *world_file_open_at_most(reel_world *world, const char *path, size_t most);
// The content that the world sees now.
uint64_t world_file_version(const reel_world *world, const world_file *file);
bool world_file_edit(reel_world *world, const reel_file_change *change);

// Updates each file's `latest`. A new content counts once two calls in a row have found it, so
// that a file is not read while an editor is still writing it. Returns whether any changed.
bool world_files_poll(reel_world *world);

// Compiled code cannot come from a take, so the take must say that its source has changed.
bool world_file_is_compiled(const world_file *file);
// Sets the changes of `input`, which are kept in `room`, to those that the last poll has found.
void world_files_changes(const reel_world *world, reel_bytes *room, reel_tick_input *input);

void world_files_free(world_files *files);

#endif
