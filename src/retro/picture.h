// What one frame asks of the hardware, as plain data. A cartridge copies it there during the
// vertical blank, and display.c does the same in software.
#ifndef REEL_RETRO_PICTURE_H
#define REEL_RETRO_PICTURE_H

#include <reel/retro.h>

#include "rom.h"

enum {
    VIDEO_PALETTE = 0x05000000,
    VIDEO_MEMORY = 0x06000000,
    // Within video memory: the cache's slots, four screen maps, and the sprites' characters.
    VIDEO_SLOTS = 896,
    VIDEO_BLANK_SLOT = VIDEO_SLOTS - 1,
    VIDEO_MAPS = VIDEO_SLOTS * ROM_CHARACTER_SIZE,
    VIDEO_MAP_SIZE = 2048,
    VIDEO_SPRITES = 0x10000,
    VIDEO_SIZE = 0x18000,
    // A track's ground has 256 characters at the start, and then its map.
    VIDEO_GROUND_MAP = 0x4000,
    VIDEO_GROUND_END = 0x8000,

    DISPLAY_AFFINE_MODE = 1,
    DISPLAY_LINEAR_SPRITES = 0x40,
    DISPLAY_FIRST_BACKGROUND = 0x100,
    DISPLAY_SPRITES = 0x1000,

    BACKGROUND_256_COLORS = 0x80,
    BACKGROUND_MAP_SHIFT = 8,
    BACKGROUND_REPEATS = 0x2000,
    BACKGROUND_1024_PIXELS = 0xc000,

    // A bit for each background, and then these. The same, shifted, say what is blended with.
    BLEND_SPRITES = 0x10,
    BLEND_BACKDROP = 0x20,
    BLEND_ALPHA = 0x40,
    BLEND_BELOW_SHIFT = 8,

    OBJECT_AFFINE = 0x100,
    // Without OBJECT_AFFINE, this hides it.
    OBJECT_DOUBLE = 0x200,
    OBJECT_BLENDS = 0x400,
    OBJECT_256_COLORS = 0x2000,
    OBJECT_FLIP_X = 0x1000,

    PICTURE_OBJECTS = 128,
    PICTURE_MATRICES = 32,
    PICTURE_CHARACTERS = 256,
    PICTURE_CELLS = 256,
    PICTURE_UPLOADS = 100,
    PICTURE_STAGING_SIZE = 16384,
    // An upload's source with this bit is in the staging memory, and not in the ROM.
    PICTURE_STAGED = 1 << 30,
    // 18,157 a second.
    PICTURE_SAMPLES = 304,
    // The hardware fetches one line more than it shows.
    PICTURE_LINES = REEL_RETRO_HEIGHT + 1,
};

typedef struct picture_object {
    uint16_t attributes[3];
    // Four objects in a row hold one matrix here.
    int16_t matrix_part;
} picture_object;

// The affine background's registers for one line.
typedef struct picture_line {
    int16_t step_x, unused_x, step_y, unused_y;
    int32_t x, y;
} picture_line;

typedef struct picture_character {
    uint32_t source, slot;
} picture_character;

typedef struct retro_picture {
    uint32_t display;
    uint16_t backgrounds[4];
    uint16_t scroll[4][2];
    // The blend's control register, and above it its two weights.
    uint32_t blend;
    // Whether `lines` and `line_blends` count.
    uint32_t has_lines;

    // Made in this order.
    int32_t upload_count, character_count, cell_count;
    rom_upload uploads[PICTURE_UPLOADS];
    picture_character characters[PICTURE_CHARACTERS];
    // Each is an offset into the screen maps, and below it the screen map's entry to write there.
    uint32_t cells[PICTURE_CELLS];

    picture_object objects[PICTURE_OBJECTS];
    picture_line lines[PICTURE_LINES];
    uint32_t line_blends[PICTURE_LINES];
    union {
        uint16_t backdrops[PICTURE_LINES + 1];
        uint32_t backdrop_pairs[(PICTURE_LINES + 1) / 2];
    };

    union {
        int8_t samples[PICTURE_SAMPLES];
        uint32_t sample_words[PICTURE_SAMPLES / 4];
    };
    // The part of the save memory that has changed.
    uint32_t save_start, save_size;
} retro_picture;

static inline uint32_t picture_blend(unsigned above, unsigned below, unsigned weight) {
    return above | BLEND_ALPHA | below << BLEND_BELOW_SHIFT | weight << 16 | (16 - weight) << 24;
}

#endif
