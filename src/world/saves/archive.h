// The inside of an archive. Its bytes are records: a path, a kind and a block.
#ifndef REEL_WORLD_ARCHIVE_H
#define REEL_WORLD_ARCHIVE_H

#include <reel/archive.h>

#include "world/replay/packing.h"
#include "world/world_private.h"

enum {
    ARCHIVE_PATH_SIZE = 512,
    ARCHIVE_MOST_DEPTH = 32
};

typedef struct archive_record {
    const char *path;
    int kind;
    unpacker content;
} archive_record;

struct reel_archive {
    reel_world *world;
    bool is_loading;
    int version;
    // What errors name.
    const char *file;
    // What is being saved.
    reel_bytes bytes;
    // What is being loaded, sorted by path.
    archive_record *records;
    int record_count, record_capacity;
    char path[ARCHIVE_PATH_SIZE];
    size_t path_lengths[ARCHIVE_MOST_DEPTH + 1];
    int depth;
    // Is shown each entity that is saved, and turns each that is loaded into today's. May be NULL.
    reel_entity (*pass_entity)(reel_archive *archive, const char *name, reel_entity entity);
    void *context;
    // What loaded defs point to.
    void **blocks;
    int block_count, block_capacity;
};

// archive.c

// Makes it load from bytes that outlive it; or fails the world.
bool archive_open(reel_archive *archive, const void *data, size_t size);
void archive_free(reel_archive *archive);
// Fails the world with the file and the path of a value. Returns false.
bool archive_fail(reel_archive *archive, const char *name, const char *format, ...) REEL_PRINTF(3);
// Text that is loaded lasts as long as the archive's bytes. NULL is not saved.
bool archive_text_pointer(reel_archive *archive, const char *name, const char **text);

// defs.c

// Saves a def and all that it points to, or fills a zeroed one with what lasts as long as the
// archive.
void archive_def(reel_archive *archive, const reel_fields *fields, void *def);

#endif
