// Reads a take's file, as far as it is sound.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <zstd.h>

#include "reel_fields.h"
#include "world/replay/take.h"

// A few compressed bytes can ask for gigabytes.
#define STARTING_BUDGET ((uint64_t)256 << 20)
#define EXPANSION 16

typedef struct reader {
    const char *path;
    const uint8_t *start;
    unpacker rest;
    // The bytes that the take's files may still unpack to.
    uint64_t budget;
    // The record that was read last.
    size_t offset;
    take_record kind;
    unpacker payload;
} reader;

static bool next_record(reader *from, reel_error *error) {
    from->offset = (size_t)(from->rest.at - from->start);
    from->kind = (take_record)unpack_fixed(&from->rest, 1);
    from->payload = unpack_block(&from->rest);
    uint64_t checksum = unpack_fixed(&from->rest, 4);
    if (from->rest.failed)
        return reel_fail(error, "the file is cut off");
    return checksum == take_checksum(from->kind, from->payload.at, unpacker_left(&from->payload)) ||
           reel_fail(error, "a record is damaged: its checksum is wrong");
}

static bool holds_game(const char *folder) {
    static const char *const entries[] = {"main.lua", "main.c"};
    char found[REEL_PATH_SIZE];
    for (int i = 0; i < REEL_COUNT(entries); i++)
        if (reel_folder_find(folder, entries[i], found, NULL) && reel_file_exists(found))
            return true;
    return false;
}

static reel_take *read_header(reader *from, reel_error *error) {
    if (!next_record(from, error))
        return NULL;
    unpacker *header = &from->payload;
    int simulation_version = (int)unpack_number(header, INT_MAX);
    reel_world_def world = {.seed = unpack_number(header, UINT64_MAX)};
    world.tick_rate = (int)unpack_number(header, INT_MAX);
    world.memory = (int)unpack_number(header, INT_MAX);
    world.design_width = (int)unpack_number(header, INT_MAX);
    world.design_height = (int)unpack_number(header, INT_MAX);
    uint64_t flags = unpack_number(header, UINT64_MAX);
    world.pixel_art = flags & TAKE_FLAG_PIXEL_ART;
    world.demo = flags & TAKE_FLAG_DEMO;
    world.unsafe = flags & TAKE_FLAG_UNSAFE;
    world.folder = unpack_text(header);
    const char *relative = unpack_text(header);
    if (from->kind != TAKE_RECORD_HEADER || header->failed) {
        reel_fail(error, "the header is damaged");
        return NULL;
    }
    if (!reel_fields_resolve(&reel_world_def_fields, &world, error))
        return NULL;
    // Through the real path: `..` after a link leads elsewhere than it seems to.
    char beside[REEL_PATH_SIZE], file[REEL_PATH_SIZE];
    if (reel_path_absolute(from->path, file, NULL) &&
        reel_path_beside(file, relative, beside, NULL) && holds_game(beside))
        world.folder = beside;
    reel_take *take = take_create(&world);
    if (take)
        take->simulation_version = simulation_version;
    else
        reel_fail(error, "out of memory");
    return take;
}

static bool spend_on_content(reader *from) {
    unsigned long long size =
        ZSTD_getFrameContentSize(from->payload.at, unpacker_left(&from->payload));
    if (size > from->budget)
        return size >= ZSTD_CONTENTSIZE_ERROR;
    from->budget -= size;
    return true;
}

// A take that is past its budget gets the smallest, so that it is refused before it fills memory.
static uint64_t choose_budget(reader ahead) {
    uint64_t whole = ahead.budget = STARTING_BUDGET + unpacker_left(&ahead.rest) * EXPANSION;
    while (next_record(&ahead, NULL))
        if (ahead.kind == TAKE_RECORD_CONTENT && !spend_on_content(&ahead))
            return STARTING_BUDGET;
    return whole;
}

static bool read_content(reel_take *take, const unpacker *frame) {
    unsigned long long size = ZSTD_getFrameContentSize(frame->at, unpacker_left(frame));
    void *content = size <= REEL_MAX_FILE_SIZE ? malloc(size + 1) : NULL;
    bool is_read = content &&
                   ZSTD_decompress(content, size, frame->at, unpacker_left(frame)) == size &&
                   world_content_keep(&take->files, content, size) != WORLD_FILE_MISSING;
    free(content);
    return is_read;
}

static bool is_sound_tick(const reel_take *take, unpacker packed) {
    take_tick tick = take_unpack_tick(&packed);
    while (tick.events.at < tick.events.end)
        if (take_unpack_event(&tick.events).name[REEL_INPUT_NAME_SIZE - 1] || tick.events.failed)
            return false;
    while (tick.changes.at < tick.changes.end)
        if (!take_unpack_change(take, &tick.changes).data)
            return false;
    while (tick.commands.at < tick.commands.end)
        take_unpack_command(&tick.commands);
    while (tick.answers.at < tick.answers.end)
        take_unpack_answer(&tick.answers);
    return !packed.failed && !tick.commands.failed && !tick.answers.failed &&
           !reel_take_describe(take).ends_in_failure;
}

static bool apply_record(reel_take *take, take_record kind, unpacker payload) {
    const char *path;
    uint64_t number;
    switch (kind) {
    case TAKE_RECORD_FILE:
        path = unpack_text(&payload);
        number = unpack_fixed(&payload, 8);
        return !payload.failed && take_add_file(take, path, number);
    case TAKE_RECORD_CONTENT:
        return read_content(take, &payload);
    case TAKE_RECORD_TICK:
        return is_sound_tick(take, payload) &&
               take_add_tick(take, payload.at, unpacker_left(&payload));
    case TAKE_RECORD_REWIND:
        number = unpack_number(&payload, (uint64_t)take->tick_count);
        if (!payload.failed)
            take_truncate(take, (int64_t)number);
        return !payload.failed;
    case TAKE_RECORD_END:
        if (unpack_number(&payload, INT64_MAX) != (uint64_t)take->tick_count || payload.failed)
            return false;
        take->final_hash = unpack_fixed(&payload, 8);
        take->has_final_hash = !payload.failed;
        return true;
    default:
        return false;
    }
}

static reel_take_ending read_records(reader *from, reel_take *take) {
    while (from->kind != TAKE_RECORD_END) {
        if (unpacker_left(&from->rest) == 0) {
            from->offset = (size_t)(from->rest.at - from->start);
            reel_fail(&take->damage, "the take has no end, because its run was cut short");
            return REEL_TAKE_ENDING_UNFINISHED;
        }
        if (!next_record(from, &take->damage))
            return REEL_TAKE_ENDING_DAMAGED;
        if (from->kind == TAKE_RECORD_CONTENT && !spend_on_content(from)) {
            reel_fail(&take->damage, "its files expand to far more data than the take holds");
            return REEL_TAKE_ENDING_DAMAGED;
        }
        if (!apply_record(take, from->kind, from->payload)) {
            reel_fail(&take->damage, "a record does not fit the ones before it");
            return REEL_TAKE_ENDING_DAMAGED;
        }
    }
    if (unpacker_left(&from->rest) == 0)
        return REEL_TAKE_ENDING_WHOLE;
    from->offset = (size_t)(from->rest.at - from->start);
    reel_fail(&take->damage, "something follows the end of the take");
    return REEL_TAKE_ENDING_DAMAGED;
}

static reel_take *read_take(const char *path, const reel_bytes *bytes, reel_error *error) {
    reader from = {.path = path, .rest = unpacker_of(bytes->data, bytes->size)};
    from.start = from.rest.at;
    size_t magic_size = strlen(TAKE_MAGIC);
    if (bytes->size < magic_size || memcmp(from.start, TAKE_MAGIC, magic_size) != 0) {
        reel_fail(error, "%s: is %s", path, bytes->size ? "not a take" : "empty");
        return NULL;
    }
    from.rest.at += magic_size;
    uint64_t format = unpack_fixed(&from.rest, 4);
    if (!from.rest.failed && (format < 1 || format > REEL_TAKE_FORMAT)) {
        reel_fail(error, "%s: is a take of format %" PRIu64 ", and this Reel reads 1 to %d", path,
                  format, REEL_TAKE_FORMAT);
        return NULL;
    }
    reel_take *take = read_header(&from, error);
    if (!take) {
        reel_fail_within(error, "%s: byte %zu", path, from.offset);
        return NULL;
    }
    take->format = (int)format;
    from.budget = choose_budget(from);
    take->ending = read_records(&from, take);
    if (take->ending != REEL_TAKE_ENDING_WHOLE && take->tick_count > 0)
        reel_fail_within(&take->damage, "%s: byte %zu, after tick %" PRId64, path, from.offset,
                         take->tick_count - 1);
    else if (take->ending != REEL_TAKE_ENDING_WHOLE)
        reel_fail_within(&take->damage, "%s: byte %zu, before the first tick", path, from.offset);
    return take;
}

reel_take *reel_take_load(const char *path, reel_error *error) {
    reel_bytes bytes = {0};
    if (!reel_file_read(path, &bytes, error))
        return NULL;
    reel_take *take = read_take(path, &bytes, error);
    reel_bytes_free(&bytes);
    return take;
}
