// BMFont's binary form, version 3: blocks with a type and a size, in little-endian.
#include "font.h"

#include <stdio.h>
#include <string.h>

enum {
    BLOCK_INFO = 1,
    BLOCK_COMMON,
    BLOCK_PAGES,
    BLOCK_GLYPHS,
    BLOCK_PAIRS,
    BLOCK_HEADER_SIZE = 5,
    INFO_SIZE = 14,
    COMMON_SIZE = 15,
    GLYPH_SIZE = 20,
    PAIR_SIZE = 10,
    SMOOTH_BIT = 0x80,
    UNICODE_BIT = 0x40,
};

static int u16(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8;
}

static int i16(const uint8_t *bytes) {
    return (int16_t)u16(bytes);
}

static uint32_t u32(const uint8_t *bytes) {
    return (uint32_t)u16(bytes) | (uint32_t)u16(bytes + 2) << 16;
}

static bool read_pages(bmfont_reader *reader, const uint8_t *block, size_t size) {
    if (size > 0 && block[size - 1] != 0)
        return bmfont_fail(reader, "the name of its last page has no end");
    int id = 0;
    for (size_t at = 0; at < size; at += strlen((const char *)block + at) + 1) {
        if (block[at] && !bmfont_add_page(reader, id++, (const char *)block + at))
            return false;
    }
    return true;
}

static bool read_glyphs(bmfont_reader *reader, const uint8_t *block, size_t size) {
    for (; size >= GLYPH_SIZE; size -= GLYPH_SIZE, block += GLYPH_SIZE) {
        reel_bitmap_glyph glyph = {.character = u32(block),
                                   .left = u16(block + 4),
                                   .top = u16(block + 6),
                                   .width = u16(block + 8),
                                   .height = u16(block + 10),
                                   .offset_x = i16(block + 12),
                                   .offset_y = i16(block + 14),
                                   .advance = i16(block + 16),
                                   .page = block[18],
                                   .channel = block[19]};
        if (!bmfont_add_glyph(reader, glyph))
            return false;
    }
    return true;
}

static bool read_pairs(bmfont_reader *reader, const uint8_t *block, size_t size) {
    for (; size >= PAIR_SIZE; size -= PAIR_SIZE, block += PAIR_SIZE) {
        if (!bmfont_add_pair(reader,
                             (reel_kerning_pair){u32(block), u32(block + 4), i16(block + 8)}))
            return false;
    }
    return true;
}

static bool read_block(bmfont_reader *reader, int type, const uint8_t *block, size_t size) {
    reel_typeface *font = reader->font;
    if ((type == BLOCK_INFO && size < INFO_SIZE) || (type == BLOCK_COMMON && size < COMMON_SIZE))
        return bmfont_fail(reader, "its block of type %d is too short", type);
    switch (type) {
    case BLOCK_INFO:
        font->size = i16(block);
        font->is_smooth = block[2] & SMOOTH_BIT;
        reader->is_ansi = !(block[2] & UNICODE_BIT);
        snprintf(font->name, sizeof font->name, "%.*s", (int)(size - INFO_SIZE),
                 (const char *)block + INFO_SIZE);
        return true;
    case BLOCK_COMMON:
        font->line_height = u16(block);
        font->base = u16(block + 2);
        return true;
    case BLOCK_PAGES:
        return read_pages(reader, block, size);
    case BLOCK_GLYPHS:
        return read_glyphs(reader, block, size);
    case BLOCK_PAIRS:
        return read_pairs(reader, block, size);
    default:
        return bmfont_fail(reader, "it has a block of the unknown type %d", type);
    }
}

bool bmfont_read_binary(bmfont_reader *reader, const uint8_t *data, size_t size) {
    if (data[3] != 3)
        return bmfont_fail(reader, "it is binary BMFont version %d; only 3 is supported", data[3]);
    for (size_t at = 4; at < size;) {
        if (size - at < BLOCK_HEADER_SIZE || u32(data + at + 1) > size - at - BLOCK_HEADER_SIZE)
            return bmfont_fail(reader, "it is cut off in the block at byte %zu", at);
        size_t length = u32(data + at + 1);
        if (!read_block(reader, data[at], data + at + BLOCK_HEADER_SIZE, length))
            return false;
        at += BLOCK_HEADER_SIZE + length;
    }
    return true;
}
