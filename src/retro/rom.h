// A game's art as one block of little-endian data, which src/retro_art makes. References within it
// are offsets from its start, and every record is aligned to four bytes.
#ifndef REEL_RETRO_ROM_H
#define REEL_RETRO_ROM_H

#include <stdint.h>

enum {
    ROM_VERSION = 1,
    // 8 x 8 pixels of one byte.
    ROM_CHARACTER_SIZE = 64,
    // A cell is a stage's number for a character, with 0 for none, and two flips.
    ROM_CELL_CHARACTER = 0x3fff,
    ROM_CELL_FLIP_X = 0x4000,
    ROM_CELL_FLIP_Y = 0x8000,
    ROM_LAYERS = 3,
    ROM_BLOCK_SHIFT = 4,
    ROM_BLOCK = 1 << ROM_BLOCK_SHIFT,
    ROM_FIRST_LETTER = 32,
    ROM_LETTERS = 96,
    ROM_MAX_FRAMES = 16384,
    // The pixel columns that a tile's horizon covers, with the tile in the middle.
    ROM_HORIZON_WIDTH = 96,
    ROM_HORIZON_OPEN = 127,
    // The pixels between two points of a track are 1 << this.
    ROM_TRACK_SHIFT = 3,
    // A voice's place in its sound, and its step, have this many bits of fraction.
    ROM_STEP_SHIFT = 12,
    // The samples in a wave of one cycle.
    ROM_CYCLE = 64,
    ROM_FULL_VOLUME = 32 << 8,
};

typedef struct rom_list {
    uint32_t first, count;
} rom_list;

typedef enum rom_kind {
    ROM_STAGE,
    ROM_ANIMATION,
    ROM_PICTURE,
    ROM_SOUND,
    ROM_SONG,
} rom_kind;

typedef struct rom_name {
    uint32_t text, kind, item;
} rom_name;

typedef struct rom_header {
    uint32_t version;
    // Sorted by their text. An asset is an index into them, from 1.
    rom_list names;
    uint32_t frames, sprite_palette;
    // The cells of the letters; 0 without a font.
    uint32_t font;
    // How many characters the font and the pictures have.
    uint32_t overlay_characters;
} rom_header;

// A layer is a grid of blocks of 16 x 16 cells. A block is a grid of pieces, and a piece is the
// column of the layer's pool at which its cells start. Equal blocks, and equal or overlapping
// pieces, are stored once. So any row or column unpacks in the same time, with no state.
typedef struct rom_layer {
    // 0 if the stage lacks this layer.
    uint32_t blocks;
    uint32_t blocks_wide, pieces, pool;
    // A piece is 1 << these wide and high: two or four cells.
    uint32_t piece_shift_x, piece_shift_y;
} rom_layer;

typedef struct rom_upload {
    uint32_t source, address, size;
} rom_upload;

typedef enum rom_stage_kind {
    ROM_SCREEN,
    ROM_LEVEL,
    ROM_TRACK,
    ROM_TOWER,
} rom_stage_kind;

typedef struct rom_stage {
    uint32_t kind;
    // A rom_level, rom_track or rom_tower.
    uint32_t detail;
    // 256 colours, and one for each line behind the layers.
    uint32_t palette, sky;
    // Where each of its characters is. Those of the overlay come first, in every stage.
    uint32_t characters;
    // Video memory below this slot is the stage's own, and not the cache's. It is at least 1.
    uint32_t first_slot;
    // One is made in each frame of loading.
    rom_list uploads;
    int32_t width, height;
    // Applied to a column of cells: all ones, unless the layers repeat sideways.
    int32_t column_mask;
    rom_layer layers[ROM_LAYERS];
} rom_stage;

typedef struct rom_tile {
    // North, east, south and west, in half units of four pixels.
    uint8_t corners[4];
    uint8_t surface, is_present;
    // From 1, or 0 if nothing in front of it is higher.
    uint16_t horizon;
} rom_tile;

typedef struct rom_surface {
    int32_t grip, tag, is_solid;
} rom_surface;

typedef struct rom_object {
    uint32_t kind;
    int32_t x, z, value;
} rom_object;

// One connected thing on the middle layer, and the x + z in pixels of the ground that it stands on.
typedef struct rom_prop {
    int16_t left, top, right, bottom;
    int32_t depth;
} rom_prop;

typedef struct rom_level {
    int32_t width, depth;
    // The pixel that shows x, y and z of 0.
    int32_t origin_x, origin_y;
    uint32_t tiles, surfaces;
    // For each pixel column, the first row that nearer ground covers, counted from the north corner
    // of the tile.
    uint32_t horizons;
    rom_list objects;
    // For each 64 pixel columns, a rom_list of the props that a sprite there may touch.
    uint32_t prop_strips;
} rom_level;

typedef struct rom_track_point {
    int32_t x, y, z, heading;
} rom_track_point;

typedef struct rom_track {
    // The first point is repeated after the last, and not counted.
    rom_list points;
} rom_track;

typedef struct rom_tower_column {
    // How far round from the middle it is, in 256ths of a pixel of the wall's image.
    int32_t offset;
    // A copy of that image in the column's shade, column by column.
    uint32_t image;
} rom_tower_column;

typedef struct rom_tower {
    int32_t radius, image_width, image_height, repeats;
    uint32_t columns;
} rom_tower;

// One hardware sprite, placed from the frame's origin.
typedef struct rom_piece {
    int16_t x, y;
    uint8_t width, height, shape, size;
} rom_piece;

typedef struct rom_frame {
    // The characters of each piece in turn.
    uint32_t pixels, size;
    rom_list pieces;
    int16_t left, top, right, bottom;
} rom_frame;

typedef struct rom_animation {
    // The frames of its sheet follow this one, row by row.
    uint32_t first_frame, sheet_columns;
    // It has 1 << this directions, of which those that face left are mirrored.
    uint32_t direction_shift;
    // The columns that it shows, and how many pass in 256 frames.
    rom_list columns;
    uint32_t rate, is_once;
} rom_animation;

typedef struct rom_picture {
    uint32_t cells;
    int32_t columns, rows;
} rom_picture;

typedef struct rom_sound {
    // Unsigned, and followed by as much of the loop, or of silence, as a frame can overrun.
    rom_list samples;
    uint32_t is_loop, volume;
    // What is left of the volume after a frame, in 256ths: while the note is held, and after.
    uint32_t sustain, release;
} rom_sound;

typedef struct rom_note {
    // 0 lets go of the voice's note.
    uint32_t sound;
    uint32_t frame;
    uint16_t step, voice;
} rom_note;

typedef struct rom_song {
    rom_list notes;
    uint32_t frames, is_once;
} rom_song;

#endif
