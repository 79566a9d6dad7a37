// One build of a game's art. Its functions return false with the cause in `build->error`.
#ifndef REEL_RETRO_ART_PRIVATE_H
#define REEL_RETRO_ART_PRIVATE_H

#include <reel/data.h>
#include <reel/retro_art.h>

#include "retro/machine.h"

enum {
    ART_COLORS = 1 << 15,
    // Set in every pixel of a bitmap that is not clear.
    ART_OPAQUE = ART_COLORS,
    // The first of a palette's 256 is clear.
    ART_PALETTE_COLORS = 255,
    ART_SAMPLE_RATE = 18157,
    ART_TOWER_SHADES = 8,
};

#define ART_FRAME_RATE 59.7275

// An image in the hardware's colours.
typedef struct art_bitmap {
    // NULL, as `pixels` is, if there is none.
    const char *path;
    int width, height;
    uint16_t *pixels;
} art_bitmap;

// Records of one size, each kept once.
typedef struct art_set {
    size_t size;
    reel_bytes records;
    int *buckets;
    int count, bucket_count;
} art_set;

typedef struct art_palette {
    const char *name;
    // For each colour, its index; 0 if it has none.
    uint8_t indices[ART_COLORS];
    uint16_t colors[256];
    int count;
    bool is_used[ART_COLORS];
} art_palette;

typedef struct art_stage {
    const reel_data_entry *entry;
    rom_stage record;
    reel_retro_stage_def def;
    art_palette *palette;
    art_bitmap layers[ROM_LAYERS];
    // A track's ground, or a tower's wall in each of its shades, one below another.
    art_bitmap surface;
    const reel_iso_map *map;
    const char *map_path;
    reel_retro_tower_def tower;
    reel_retro_stage_facts *facts;
} art_stage;

typedef struct art_name {
    const char *text;
    rom_kind kind;
    uint32_t item;
    const reel_data_entry *entry;
    // The note of a sound, as it is stored.
    double frequency;
} art_name;

// The characters of the overlay or of a stage, numbered from 1.
typedef struct art_characters {
    // Of indices into the whole set.
    art_set numbers;
    // How many come before these.
    int first;
} art_characters;

typedef struct art_build {
    reel_source source;
    reel_error *error;
    reel_retro_art *art;
    reel_retro_art_def def;
    // For all that lasts as long as the build.
    reel_arena *arena;
    rom_header header;
    art_name *names;
    int name_count, name_capacity;
    art_stage *stages;
    art_palette shared, sprite_palette;
    // Every character, with where it is in the data and which style showed it first.
    art_set characters;
    struct art_character {
        uint32_t offset;
        const art_palette *style;
        bool is_shared;
    } * character_notes;
    int character_capacity;
    art_characters overlay;
    rom_frame *frames;
    int frame_count, frame_capacity;
} art_build;

// store.c

// The record's index, which is `count` - 1 if it is new; -1 if memory runs out.
int art_set_add(art_set *set, const void *record);
// -1 if it is not there.
int art_set_find(const art_set *set, const void *record);
void art_set_free(art_set *set);
// Zeroed memory that lasts as long as the build; NULL, with the error set, if there is none.
void *art_alloc(art_build *build, size_t size);
const char *art_keep_text(art_build *build, const char *text);
bool art_fail_memory(art_build *build);
// Appends to the data, at a multiple of four bytes, and returns where.
uint32_t art_store(art_build *build, const void *data, size_t size);
bool art_add_name(art_build *build, const reel_data_entry *entry, const char *text, rom_kind kind,
                  uint32_t item);
bool art_store_names(art_build *build);
// Reads the block of an entry into a def, and perhaps into a second, and fills in their defaults.
bool art_read(art_build *build, const reel_data_entry *entry, reel_data_target target);
// Puts the entry's place before the error, and returns false.
bool art_fail_at(art_build *build, const reel_data_entry *entry);

// colors.c

uint16_t art_color(reel_color color);
bool art_bitmap_from(art_build *build, const char *path, const reel_image *image,
                     art_bitmap *bitmap);
// Leaves the bitmap empty for a NULL or empty path.
bool art_bitmap_load(art_build *build, const char *path, art_bitmap *bitmap);
// Notes the bitmap's colours in a palette, or fails if that makes too many.
bool art_palette_use(art_build *build, art_palette *palette, const art_bitmap *bitmap);
// Gives an index to each colour that is used and has none.
void art_palette_number(art_palette *palette);
// Chooses the colours that the styles share, and numbers every style's.
bool art_palettes_settle(art_build *build);
// Writes 8 x 8 pixels as indices. What is outside the bitmap is clear.
void art_cut_character(const art_bitmap *bitmap, const art_palette *palette, int left, int top,
                       uint8_t *character);

// layers.c

// The cells of a bitmap, in rows of `stride`. Its new characters are added to `characters`.
bool art_cut_cells(art_build *build, const art_bitmap *bitmap, const art_palette *palette,
                   art_characters *characters, uint16_t *cells, int stride);
// Checks that the cache can hold the stage's layers, and stores them with their characters.
bool art_store_layers(art_build *build, art_stage *stage);

// pack.c

// `columns` and `rows` are multiples of ROM_BLOCK.
bool art_pack_layer(art_build *build, const uint16_t *cells, int columns, int rows,
                    rom_layer *layer);

// level.c, track.c and tower.c. Loading reads the images; storing needs the palettes.

bool art_load_level(art_build *build, art_stage *stage);
bool art_store_level(art_build *build, art_stage *stage);
bool art_load_track(art_build *build, art_stage *stage, const reel_retro_track_def *def);
bool art_store_track(art_build *build, art_stage *stage);
bool art_load_tower(art_build *build, art_stage *stage);
bool art_store_tower(art_build *build, art_stage *stage);
// Loads a back layer that repeats sideways.
bool art_load_skyline(art_build *build, art_stage *stage, const char *path);

// sheets.c, sounds.c and songs.c

bool art_store_sheet(art_build *build, const reel_data_entry *entry);
bool art_store_sound(art_build *build, const reel_data_entry *entry);
bool art_store_song(art_build *build, const reel_data_entry *entry);

// pieces.c

// Covers the cells that `is_used` marks with few and small hardware sprites, placed in pixels from
// the first cell. There are at most 16 x 16 cells, in rows of 16. Returns the count, or -1 if
// memory runs out.
int art_cut_pieces(const bool *is_used, int columns, int rows, bool is_whole, rom_piece *pieces);

#endif
