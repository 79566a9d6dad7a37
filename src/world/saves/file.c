// The file of a saved game: a mark, the format's version, a checksum of the rest, the summary as a
// block, and the archive under zstd.
#include <string.h>
#include <zstd.h>

#include <reel/file.h>

#include "world/saves/saves.h"

#define MARK "REELSAVE"

enum {
    MARK_SIZE = sizeof MARK - 1,
    CHECKSUM_AT = MARK_SIZE + 4,
    CHECKED_FROM = CHECKSUM_AT + 8,
    MOST_BODY_BYTES = 1 << 28
};

static uint64_t checksum_of(const uint8_t *file, size_t size) {
    return reel_hash_bytes(0, file + CHECKED_FROM, size - CHECKED_FROM);
}

void save_file_pack(reel_bytes *file, const reel_save_summary *summary, const reel_bytes *body) {
    reel_bytes header = {0};
    uint64_t time_bits;
    memcpy(&time_bits, &summary->time, sizeof time_bits);
    pack_number(&header, (uint64_t)summary->version);
    pack_fixed(&header, time_bits, 8);
    pack_text(&header, summary->level);
    pack_text(&header, summary->label);
    reel_bytes_append(file, MARK, MARK_SIZE);
    pack_fixed(file, REEL_SAVE_VERSION, 4);
    pack_fixed(file, 0, 8);
    pack_block(file, header.data, header.size);
    file->failed |= header.failed || body->failed || body->size > MOST_BODY_BYTES;
    reel_bytes_free(&header);
    size_t room = ZSTD_compressBound(body->size), start = file->size;
    void *packed = file->failed ? NULL : reel_bytes_extend(file, room);
    size_t size = packed ? ZSTD_compress(packed, room, body->data, body->size, 1) : 0;
    file->failed |= !packed || ZSTD_isError(size);
    if (file->failed)
        return;
    file->size = start + size;
    put_fixed(file->data + CHECKSUM_AT, checksum_of(file->data, file->size), 8);
}

static size_t read_header(const uint8_t *data, size_t size, reel_save_summary *summary) {
    if (size < CHECKED_FROM)
        return 0;
    unpacker rest = unpacker_of(data + CHECKED_FROM, size - CHECKED_FROM);
    unpacker header = unpack_block(&rest);
    summary->version = (int)unpack_number(&header, INT_MAX);
    uint64_t time_bits = unpack_fixed(&header, 8);
    memcpy(&summary->time, &time_bits, sizeof time_bits);
    summary->level = unpack_text(&header);
    summary->label = unpack_text(&header);
    return header.failed || !isfinite(summary->time) ? 0 : size - unpacker_left(&rest);
}

bool save_file_read_header(const void *data, size_t size, reel_save_summary *summary) {
    return read_header(data, size, summary) > 0;
}

size_t reel_save_check(const void *data, size_t size, reel_save_summary *summary,
                       reel_error *error) {
    if (size < CHECKED_FROM || memcmp(data, MARK, MARK_SIZE) != 0)
        return reel_fail(error, "it is not a saved game, or it is cut off");
    unpacker fixed = unpacker_of((const uint8_t *)data + MARK_SIZE, CHECKED_FROM - MARK_SIZE);
    unsigned version = (unsigned)unpack_fixed(&fixed, 4);
    if (version < 1 || version > REEL_SAVE_VERSION)
        return reel_fail(error, "its format has version %u, and this Reel reads up to %d", version,
                         REEL_SAVE_VERSION);
    size_t header_size = read_header(data, size, summary ? summary : &(reel_save_summary){0});
    if (unpack_fixed(&fixed, 8) != checksum_of(data, size) || header_size == 0)
        return reel_fail(error, "it is damaged or cut off: its checksum is wrong");
    return header_size;
}

bool save_file_unpack(const reel_bytes *file, reel_save_summary *summary, reel_bytes *body,
                      reel_error *error) {
    size_t start = reel_save_check(file->data, file->size, summary, error);
    if (start == 0)
        return false;
    unsigned long long size = ZSTD_getFrameContentSize(file->data + start, file->size - start);
    if (size > MOST_BODY_BYTES)
        return reel_fail(error, "it is damaged, or holds more than %d MB", MOST_BODY_BYTES >> 20);
    void *room = reel_bytes_extend(body, size);
    if (!room)
        return reel_fail(error, "out of memory");
    return ZSTD_decompress(room, size, file->data + start, file->size - start) == size ||
           reel_fail(error, "it is damaged: it cannot be unpacked");
}
