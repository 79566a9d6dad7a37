#include "image_check.h"

#include <string.h>

// A chunk is a length, a type, its contents and a checksum.
enum {
    SIGNATURE_SIZE = 8,
    CHUNK_OVERHEAD = 12,
    HEADER_SIZE = 13
};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void fill_crc_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320U : 0);
        table[byte] = crc;
    }
}

static uint32_t checksum(const uint32_t table[256], const uint8_t *data, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        crc = table[(crc ^ data[i]) & 255] ^ (crc >> 8);
    return ~crc;
}

// Other chunks are skipped by the decoder, so damage to them is harmless.
static bool affects_pixels(const uint8_t *type) {
    bool critical = (type[0] & 32) == 0;
    return critical || memcmp(type, "tRNS", 4) == 0;
}

static bool is_chunk_type(const uint8_t *type) {
    for (int i = 0; i < 4; i++) {
        int letter = type[i] | 32;
        if (letter < 'a' || letter > 'z')
            return false;
    }
    return true;
}

bool image_check_png(const uint8_t *data, size_t size, reel_error *error) {
    if (size >= SIGNATURE_SIZE && memcmp(data, "\x89PNG\r\n\x1a\n", SIGNATURE_SIZE) != 0)
        return reel_fail(error, "the PNG signature is damaged, as happens when line ends are "
                                "converted");
    uint32_t table[256];
    fill_crc_table(table);
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= size;) {
        size_t length = big_endian(data + at);
        const uint8_t *type = data + at + 4, *contents = type + 4;
        if (!is_chunk_type(type))
            return reel_fail(error, "the PNG is damaged: no chunk starts at byte %zu", at);
        if (length > size - at - CHUNK_OVERHEAD)
            break;
        if (affects_pixels(type) &&
            checksum(table, type, length + 4) != big_endian(contents + length))
            return reel_fail(error,
                             "the PNG is damaged: the %.4s chunk at byte %zu fails its checksum",
                             (const char *)type, at);
        if (at == SIGNATURE_SIZE) {
            if (memcmp(type, "IHDR", 4) != 0 || length != HEADER_SIZE)
                return reel_fail(error, "the PNG is damaged: it does not start with an IHDR chunk");
            if (!image_check_size(big_endian(contents), big_endian(contents + 4), error))
                return false;
        }
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        at += length + CHUNK_OVERHEAD;
    }
    return reel_fail(error, "the PNG is cut off after %zu bytes", size);
}
