// What the fuzz targets share. A target gives its input to one reader, and then uses what was read
// as a game would. Its `Seeds:` comment names the project's files that run.py starts it with.
#ifndef REEL_FUZZ_H
#define REEL_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/reel.h>

#include "reel_fields.h"
#include "world/replay/packing.h"

typedef struct fuzz_target {
    // Returns whether the reader took it. If not, `error` must say why.
    bool (*read)(const uint8_t *data, size_t size, reel_error *error);
    // Appends a good input, for a format that cannot be typed. May be NULL.
    void (*example)(reel_bytes *input);
    // The defs that its text may set, so that entries can be made up.
    const reel_fields *fields[12];
} fuzz_target;

// fuzz.c

// The name of each target, and then NULL.
const char *fuzz_name(int index);
// NULL if there is none.
const fuzz_target *fuzz_find(const char *name);
// Runs one input. A refusal without a message is a fault.
bool fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size, reel_error *error);
// Aborts, as a sanitizer does, if a promise is broken.
void fuzz_expect(bool holds, const char *promise);
// Reads every byte, so that a sanitizer sees one that is not there.
void fuzz_touch(const void *data, size_t size);
void fuzz_touch_text(const char *text);

// files.c. An input holds several files if it has lines such as "#file tiles.tsx".

typedef struct fuzz_file {
    char name[64];
    const uint8_t *data;
    size_t size;
} fuzz_file;

// A source in which the input is called `name`. It also has any PNG or GLB file that is asked for.
// It lasts until the next call.
reel_source fuzz_source(const char *name, const uint8_t *data, size_t size);
// The files of that source's input, and then NULL.
const fuzz_file *fuzz_file_at(int index);
// What stands for a file that the input lacks, or NULL.
const reel_bytes *fuzz_stand_in(const char *path);
// A scratch folder, for the readers that go to the disk themselves.
const char *fuzz_folder(void);
// Writes a file there and returns its path, valid until the next call.
const char *fuzz_write(const char *name, const void *data, size_t size);
// Appends a zstd frame.
void fuzz_compress(reel_bytes *file, const void *data, size_t size);

// models.c

// Reads a model, checks it, and poses it with each clip.
bool fuzz_read_model(const char *name, const uint8_t *data, size_t size, reel_error *error);

// worlds.c

// A world in which the input is called `name`, after its first tick.
reel_world *fuzz_world(reel_world_def def, const char *name, const uint8_t *data, size_t size);
// Runs it for some ticks, and frees it. False if it has failed.
bool fuzz_finish(reel_world *world, int ticks, reel_error *error);

#endif
