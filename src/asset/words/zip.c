// Zip archives, as far as spreadsheets use them: stored or deflated, and under 4 GiB.
#include "asset/words/zip.h"

#include <string.h>
#include <strings.h>

#include <zlib.h>

#include <reel/csv.h>

enum {
    END_SIZE = 22,
    ENTRY_SIZE = 46,
    LOCAL_SIZE = 30
};

#define DAMAGED "the workbook is damaged or cut short"

static size_t number_at(const uint8_t *bytes, int size) {
    size_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static bool has_record(const reel_bytes *archive, size_t at, size_t size, const char *signature) {
    return at + size <= archive->size && memcmp(archive->data + at, signature, 4) == 0;
}

static bool inflate_all(uint8_t *packed, size_t packed_size, uint8_t *data, size_t size) {
    z_stream stream = {.avail_in = (uInt)packed_size, .avail_out = (uInt)size};
    stream.next_in = packed;
    stream.next_out = data;
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return false;
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

static bool unpack(const reel_bytes *archive, const uint8_t *entry, size_t most,
                   reel_bytes *content, reel_error *error) {
    size_t packed_size = number_at(entry + 20, 4), size = number_at(entry + 24, 4);
    size_t at = number_at(entry + 42, 4);
    if (size > most)
        return reel_fail(error, "unpacked, a workbook holds at most %zu MiB",
                         REEL_MAX_CSV_SIZE >> 20);
    if (!has_record(archive, at, LOCAL_SIZE, "PK\3\4"))
        return reel_fail(error, DAMAGED);
    at +=
        LOCAL_SIZE + number_at(archive->data + at + 26, 2) + number_at(archive->data + at + 28, 2);
    if (at + packed_size > archive->size)
        return reel_fail(error, DAMAGED);
    uint8_t *data = reel_bytes_extend(content, size);
    if (!data)
        return reel_fail(error, "out of memory");
    bool is_stored = number_at(entry + 10, 2) == 0 && size == packed_size;
    if (is_stored)
        memcpy(data, archive->data + at, size);
    return ((is_stored || inflate_all(archive->data + at, packed_size, data, size)) &&
            crc32(0, data, (uInt)size) == number_at(entry + 16, 4)) ||
           reel_fail(error, DAMAGED);
}

bool zip_read(const reel_bytes *archive, const char *name, size_t most, reel_bytes *content,
              reel_error *error) {
    size_t end = archive->size;
    while (end > 0 && !has_record(archive, end, END_SIZE, "PK\5\6"))
        end--;
    if (end == 0)
        return reel_fail(error, DAMAGED);
    size_t at = number_at(archive->data + end + 16, 4);
    for (size_t left = number_at(archive->data + end + 10, 2); left > 0; left--) {
        if (!has_record(archive, at, ENTRY_SIZE, "PK\1\2"))
            return reel_fail(error, DAMAGED);
        const uint8_t *entry = archive->data + at;
        size_t length = number_at(entry + 28, 2);
        at += ENTRY_SIZE + length + number_at(entry + 30, 2) + number_at(entry + 32, 2);
        if (at <= archive->size && length == strlen(name) &&
            strncasecmp((const char *)entry + ENTRY_SIZE, name, length) == 0)
            return unpack(archive, entry, most, content, error);
    }
    return true;
}
