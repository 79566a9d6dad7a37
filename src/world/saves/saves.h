// What the files of saved games share.
#ifndef REEL_WORLD_SAVES_H
#define REEL_WORLD_SAVES_H

#include <reel/save.h>

#include "world/saves/archive.h"

// An entity's part of WORLD_SYSTEM_SAVES: the archive of the def that it was spawned from.
typedef struct saved_part {
    uint64_t serial;
    size_t size;
    uint8_t def[];
} saved_part;

typedef struct saves_request {
    char *name, *label;
} saves_request;

typedef struct world_saves {
    int version;
    uint64_t last_serial;
    char *problem;
    // What waits for the end of the tick.
    saves_request *writes;
    int write_count, write_capacity;
    char *load_name;
} world_saves;

static inline world_saves *world_saves_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_SAVES];
}

// file.c

void save_file_pack(reel_bytes *file, const reel_save_summary *summary, const reel_bytes *body);
// Reads a header that `reel_save_check` has measured.
bool save_file_read_header(const void *data, size_t size, reel_save_summary *summary);
bool save_file_unpack(const reel_bytes *file, reel_save_summary *summary, reel_bytes *body,
                      reel_error *error);

// entities.c

// How the entities of one save relate to those of the world.
typedef struct saved_cast {
    // By slot at the time of saving: the entity then, and now.
    struct saved_role {
        reel_entity then, now;
        const char *name;
    } * roles;
    int slots;
} saved_cast;

// Saves the entities, or puts them in the place of the world's saved ones. From then on the
// archive takes entities as values, until `saved_cast_finish`.
void saved_cast_begin(reel_archive *archive, saved_cast *cast);
void saved_cast_finish(reel_archive *archive, saved_cast *cast);
void saved_part_free(reel_world *world, int index);

// motion.c

// What has changed about its body and clip since it was spawned.
void saved_motion_pass(reel_archive *archive, reel_entity entity);

#endif
