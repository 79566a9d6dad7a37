// Writes the records of a take's file.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>
#include <zstd.h>

#include "world/replay/take.h"

uint32_t take_checksum(take_record kind, const void *payload, size_t size) {
    return (uint32_t)reel_hash_bytes(kind, payload, size);
}

static void write_record(reel_bytes *out, take_record kind, const void *payload, size_t size) {
    pack_fixed(out, kind, 1);
    pack_block(out, payload, size);
    pack_fixed(out, take_checksum(kind, payload, size), 4);
}

static void write_and_free(reel_bytes *out, take_record kind, reel_bytes *payload) {
    write_record(out, kind, payload->data, payload->size);
    out->failed |= payload->failed;
    reel_bytes_free(payload);
}

// The way from one absolute folder to another.
static void pack_relative_path(reel_bytes *payload, const char *from, const char *to) {
    for (;;) {
        from += strspn(from, "/");
        to += strspn(to, "/");
        size_t length = strcspn(from, "/");
        if (length == 0 || length != strcspn(to, "/") || strncmp(from, to, length) != 0)
            break;
        from += length;
        to += length;
    }
    for (; *from; from += strspn(from, "/")) {
        reel_bytes_append(payload, "../", 3);
        from += strcspn(from, "/");
    }
    pack_text(payload, *to ? to : ".");
}

void take_write_start(const reel_take *take, const char *path, reel_bytes *out) {
    reel_bytes_append(out, TAKE_MAGIC, strlen(TAKE_MAGIC));
    pack_fixed(out, REEL_TAKE_FORMAT, 4);
    const reel_world_def *world = &take->world;
    reel_bytes header = {0};
    pack_number(&header, REEL_SIMULATION_VERSION);
    pack_number(&header, world->seed);
    pack_number(&header, (unsigned)world->tick_rate);
    pack_number(&header, (unsigned)world->memory);
    pack_number(&header, (unsigned)world->design_width);
    pack_number(&header, (unsigned)world->design_height);
    pack_number(&header, (world->pixel_art ? TAKE_FLAG_PIXEL_ART : 0) |
                             (world->demo ? TAKE_FLAG_DEMO : 0) |
                             (world->unsafe ? TAKE_FLAG_UNSAFE : 0));
    char game[REEL_PATH_SIZE], here[REEL_PATH_SIZE];
    bool is_known = reel_path_absolute(world->folder, game, NULL) &&
                    reel_path_beside(path, ".", here, NULL) && reel_path_absolute(here, here, NULL);
    pack_text(&header, is_known ? game : world->folder);
    if (is_known)
        pack_relative_path(&header, here, game);
    else
        pack_text(&header, world->folder);
    write_and_free(out, TAKE_RECORD_HEADER, &header);
}

static void write_content(const reel_bytes *content, reel_bytes *out) {
    size_t room = ZSTD_compressBound(content->size);
    void *frame = malloc(room);
    size_t size = frame ? ZSTD_compress(frame, room, content->data, content->size, 3) : 0;
    if (frame && !ZSTD_isError(size))
        write_record(out, TAKE_RECORD_CONTENT, frame, size);
    else
        out->failed = true;
    free(frame);
}

void take_write_news(const reel_take *take, int64_t tick_count, take_progress *progress,
                     reel_bytes *out) {
    const world_files *files = &take->files;
    for (; progress->files < files->file_count; progress->files++) {
        reel_bytes file = {0};
        pack_text(&file, files->files[progress->files].path);
        pack_fixed(&file, files->files[progress->files].first, 8);
        write_and_free(out, TAKE_RECORD_FILE, &file);
    }
    for (; progress->contents < files->content_count; progress->contents++)
        write_content(&files->contents[progress->contents].bytes, out);
    for (; progress->ticks < tick_count; progress->ticks++) {
        unpacker tick = take_packed_tick(take, progress->ticks);
        write_record(out, TAKE_RECORD_TICK, tick.at, unpacker_left(&tick));
    }
}

void take_write_rewind(int64_t tick_count, reel_bytes *out) {
    reel_bytes rewind = {0};
    pack_number(&rewind, (uint64_t)tick_count);
    write_and_free(out, TAKE_RECORD_REWIND, &rewind);
}

void take_write_end(int64_t tick_count, const uint64_t *final_hash, reel_bytes *out) {
    reel_bytes end = {0};
    pack_number(&end, (uint64_t)tick_count);
    if (final_hash)
        pack_fixed(&end, *final_hash, 8);
    write_and_free(out, TAKE_RECORD_END, &end);
}
