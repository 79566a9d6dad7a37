// What the steps of `reel pack` share.
#ifndef REEL_TOOL_PACK_H
#define REEL_TOOL_PACK_H

#include "../runtime/manifest.h"

typedef struct pack_settings {
    // Names of libraries, with commas between them.
    const char *allowed;
    int checked_ticks;
} pack_settings;

typedef struct pack_library {
    // What programs ask for, such as "libz.so.1".
    char name[128];
    // Its path without links, or the /usr that its package may not know of.
    char file[512];
    const char *licence;
} pack_library;

typedef struct pack_job {
    pack_settings settings;
    pack_manifest manifest;
    // The game, and where its pack goes in the end.
    char source[REEL_PATH_SIZE], output[REEL_PATH_SIZE];
    // Beside `output`, with an ending.
    char archive[REEL_PATH_SIZE + 16];
    // The pack is made in `draft`, inside `scratch`, which is beside the output.
    char scratch[REEL_PATH_SIZE], draft[REEL_PATH_SIZE];
    pack_library *libraries;
    int library_count, library_capacity;
    int file_count, model_count, song_count;
} pack_job;

// disk.c

bool pack_join(const char *folder, const char *name, char path[REEL_PATH_SIZE], reel_error *error);
// Whether a path is `folder` or lies in it. Both are absolute and without links.
bool pack_is_within(const char *path, const char *folder);
// Makes the folders above `to`.
bool pack_copy(const char *from, const char *to, reel_error *error);
// Both take a path in the draft.
bool pack_add_copy(const pack_job *job, const char *from, const char *name, reel_error *error);
bool pack_add_text(const pack_job *job, const char *text, const char *name, reel_error *error);
// Follows no link.
void pack_remove_tree(const char *path);
// Runs a program. `words` ends with NULL, and `output` may be NULL.
bool pack_run(const pack_job *job, const char *const *words, reel_bytes *output, reel_error *error);

// ignore.c

// Appends the patterns that hold for a game, a line each.
bool pack_read_ignored(const char *source, reel_bytes *patterns, reel_error *error);
// `path` starts from the game's folder.
bool pack_is_ignored(const reel_bytes *patterns, const char *path, bool is_folder);

// The steps, in their order.

bool pack_add_files(pack_job *job, reel_error *error);
bool pack_add_runtime(pack_job *job, reel_error *error);
bool pack_add_libraries(pack_job *job, reel_error *error);
bool pack_add_notices(pack_job *job, reel_error *error);
bool pack_check(pack_job *job, reel_error *error);

#endif
