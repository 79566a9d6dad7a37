// The inside of a take. docs/takes.md gives the format of its file.
#ifndef REEL_WORLD_TAKE_H
#define REEL_WORLD_TAKE_H

#include <reel/take.h>

#include "world/files.h"
#include "world/replay/packing.h"

typedef enum take_tick_flag {
    TAKE_TICK_FAILED = 1,
    // Its hash covers the game's own values too.
    TAKE_TICK_DEEP = 2,
} take_tick_flag;

// One tick as it is stored. The four lists are packed, and each runs to the end of its block.
typedef struct take_tick {
    unsigned flags;
    uint64_t hash;
    unpacker events, changes, commands, answers;
} take_tick;

struct reel_take {
    int format, simulation_version;
    reel_world_def world;
    // Of each file only `path` and `first` are used. The contents are the embedded ones.
    world_files files;
    // A block for each tick, and where every TAKE_MARK_INTERVAL-th starts.
    reel_bytes ticks;
    size_t *marks;
    int mark_capacity;
    int64_t tick_count;
    // The deep hash after the last tick.
    bool has_final_hash;
    uint64_t final_hash;
    reel_take_ending ending;
    reel_error damage;
};

// take.c. Those that return bool fail only if memory runs out.

reel_take *take_create(const reel_world_def *world);
reel_take *take_copy(const reel_take *take);
bool take_set_folder(reel_take *take, const char *folder);
bool take_add_file(reel_take *take, const char *path, uint64_t hash);
bool take_add_tick(reel_take *take, const void *packed, size_t size);
void take_truncate(reel_take *take, int64_t tick_count);
unpacker take_packed_tick(const reel_take *take, int64_t tick);
void take_set_result(reel_take *take, int64_t tick, unsigned flags, uint64_t hash);
size_t take_bytes(const reel_take *take);

void take_pack_tick(reel_bytes *packed, const reel_tick_input *input, const reel_bytes *answers,
                    unsigned flags, uint64_t hash);
// `packed->failed` says whether it is unsound.
take_tick take_unpack_tick(unpacker *packed);
reel_input_event take_unpack_event(unpacker *events);
reel_command take_unpack_command(unpacker *commands);
// Its data is NULL if the take lacks the content.
reel_file_change take_unpack_change(const reel_take *take, unpacker *changes);

typedef struct take_answer {
    const char *topic, *name;
    bool is_found;
    unpacker content;
} take_answer;

void take_pack_answer(reel_bytes *answers, const take_answer *answer);
take_answer take_unpack_answer(unpacker *answers);

// take_write.c

#define TAKE_MAGIC "REELTAKE"

// Files store these numbers.
typedef enum take_record {
    TAKE_RECORD_HEADER = 'H',
    TAKE_RECORD_FILE = 'F',
    TAKE_RECORD_CONTENT = 'C',
    TAKE_RECORD_TICK = 'T',
    TAKE_RECORD_REWIND = 'R',
    TAKE_RECORD_END = 'E',
} take_record;

enum {
    TAKE_FLAG_PIXEL_ART = 1,
    TAKE_FLAG_DEMO = 2,
    TAKE_FLAG_UNSAFE = 4
};

// How much of a take has been written to a file.
typedef struct take_progress {
    int files, contents;
    int64_t ticks;
} take_progress;

uint32_t take_checksum(take_record kind, const void *payload, size_t size);
// The start of the file at `path`, whose folder exists.
void take_write_start(const reel_take *take, const char *path, reel_bytes *out);
// What the take has gained, up to `tick_count` ticks.
void take_write_news(const reel_take *take, int64_t tick_count, take_progress *progress,
                     reel_bytes *out);
void take_write_rewind(int64_t tick_count, reel_bytes *out);
// `final_hash` may be NULL.
void take_write_end(int64_t tick_count, const uint64_t *final_hash, reel_bytes *out);

#endif
