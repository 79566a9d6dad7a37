// The inside of the retro machine, and how a host runs it.
#ifndef REEL_RETRO_MACHINE_H
#define REEL_RETRO_MACHINE_H

#include <reel/cartridge.h>

#include "picture.h"

typedef enum retro_zone {
    RETRO_ZONE_CACHE,
    RETRO_ZONE_SOUND,
    RETRO_ZONE_SPRITES,
    RETRO_ZONE_COUNT
} retro_zone;

#ifdef REEL_GBA
// As ARM code in the fast RAM, which is about three times the speed of Thumb code in the ROM.
#define RETRO_FAST __attribute__((section(".iwram"), target("arm"), noinline))
// Adds the cycles since the last call to a zone; to none, for RETRO_ZONE_COUNT.
void retro_clock(retro_zone zone);
#else
#define RETRO_FAST
#define retro_clock(zone) ((void)0)
#endif
// For what a fast function calls seldom, so that it is not drawn into the fast RAM.
#define RETRO_SLOW __attribute__((noinline))
#define RETRO_INLINE static inline __attribute__((always_inline))

enum {
    // The cells that a scrolled screen touches.
    WINDOW_COLUMNS = 31,
    WINDOW_ROWS = 21,
    OVERLAY_COLUMNS = 30,
    OVERLAY_ROWS = 20,
    MAP_SIDE = 32,
    // The screen maps are those of the layers, and then this.
    MAP_OVERLAY = ROM_LAYERS,
    // One to empty the cache, and one for each row.
    LOADING_FRAMES = WINDOW_ROWS + 1,
    MOST_SCROLL = 8,
    CACHE_USER = 1 << 16,

    MAX_DRAWS = 96,
    // The bytes of sprites that a frame has time to cut behind scenery.
    MOST_CUT_SIZE = 6144,
    SPRITE_UNIT_SIZE = 256,
    SPRITE_UNITS = (VIDEO_SIZE - VIDEO_SPRITES) / SPRITE_UNIT_SIZE,

    MUSIC_VOICES = 6,
    VOICES = 8,

    SAVE_SLOT_SIZE = 1024,
    SAVE_MEMORY_SIZE = 2 * SAVE_SLOT_SIZE,

    GROUND_SAMPLES = 64,
    // Among the backgrounds of any stage, what a shadow falls on.
    SHADOW_FALLS_ON = 0xe | BLEND_BACKDROP,
    SHADOW_WEIGHT = 7,
};

typedef struct retro_cache {
    // For each slot, CACHE_USER for each cell that shows it, plus twice its character's number.
    uint32_t uses[VIDEO_SLOTS];
    // A stack of `free_count` slots, above a 0.
    uint16_t free_slots[VIDEO_SLOTS];
    int32_t free_count;
} retro_cache;

typedef enum draw_flag {
    DRAW_MIRRORED = 1,
    DRAW_SHADOW = 2,
    // Rows from `cut_y` down are hidden; with a `horizon`, from that much lower in each column.
    DRAW_CUT = 4,
    // Its priority comes from the props of a level.
    DRAW_IN_SCENERY = 8,
} draw_flag;

typedef struct retro_draw {
    // More is nearer.
    int32_t depth;
    uint32_t horizon;
    int16_t x, y, cut_x, cut_y;
    uint16_t frame, scale;
    // The hardware's: 3 is over the back layer, and 0 is over everything.
    uint8_t priority;
    uint8_t flags;
    // Where its pixels are in video memory, or -1.
    int16_t unit;
} retro_draw;

typedef struct retro_sprites {
    int32_t count, next_unit, objects_used;
    // How many have been left out for lack of room, in all frames.
    int32_t dropped;
    // For each unit of video memory, its frame from 1, and a bit if this picture shows it.
    uint16_t owners[SPRITE_UNITS];
    uint8_t is_shown[SPRITE_UNITS];
    retro_draw draws[MAX_DRAWS];
} retro_sprites;

typedef struct retro_voice {
    // 0 if it is silent.
    uint32_t sound;
    uint32_t position, step, volume, is_released;
    // Counts its notes.
    uint32_t serial;
    // What it added to the last frame; a sound of 0 for nothing.
    uint32_t heard_sound, heard_volume;
} retro_voice;

typedef struct retro_mixer {
    retro_voice voices[VOICES];
    int32_t song;
    uint32_t frame, next_note;
} retro_mixer;

// What a track's last view saw, for its sprites.
typedef struct retro_ground {
    reel_mode7_view view;
    int32_t yaw_sin, yaw_cos, pitch_sin, pitch_cos;
    // At each sample's distance, in sixteenths of a pixel: how far the ground is below the eye,
    // and the highest line that it has reached.
    int16_t drops[GROUND_SAMPLES], crests[GROUND_SAMPLES];
} retro_ground;

// What is too large for a cartridge's fast RAM.
typedef struct retro_bulk {
    uint32_t staging[PICTURE_STAGING_SIZE / 4];
    // For each of the stage's characters, its slot. Slot 0 is never used, and stands for none.
    uint16_t slots[ROM_CELL_CHARACTER + 1];
    // The entries that are in the screen maps.
    uint16_t maps[(ROM_LAYERS + 1) * MAP_SIDE * MAP_SIDE];
    // The cells that the game wants on the overlay.
    uint16_t overlay[OVERLAY_ROWS][MAP_SIDE];
    // Where each frame was last put.
    uint8_t frame_units[ROM_MAX_FRAMES];
    uint8_t save[SAVE_MEMORY_SIZE];
    char failure[160];
} retro_bulk;

// From `frames` on it holds no address and no padding, so its bytes can be hashed.
struct reel_retro {
    const uint8_t *rom;
    retro_bulk *bulk;

    int32_t frames;
    uint32_t buttons, old_buttons, random;
    reel_retro_asset stage_asset;
    uint32_t stage;
    // Copies of what the cache needs of the stage: its list of characters, and a bit for each
    // layer.
    uint32_t characters, layers;
    // The frames of loading that are left.
    int32_t loading;
    // The corner that this frame shows, and the one that the screen maps hold.
    reel_retro_pixel corner, loaded_corner;
    // `shown_fade` is -1 if the palette must be sent again.
    int32_t fade, shown_fade;
    // A bit for each row of the overlay: whether it must be sent again, may hold something, and
    // has been through this stage's cache.
    uint32_t changed_overlay_rows, written_overlay_rows, overlay_rows_in_use;
    uint32_t staged_size;
    int32_t tower_angle, tower_height;
    retro_ground ground;
    retro_mixer mixer;
    retro_cache cache;
    retro_sprites sprites;
    retro_picture picture;
};

// machine.c

// Takes zeroed memory, apart from the save memory in `bulk`.
void retro_power_on(reel_retro *retro, retro_bulk *bulk, const uint8_t *rom);
// A frame is these three in turn. The last fills the picture, and is false if the game has failed.
void retro_begin_frame(reel_retro *retro, unsigned buttons);
void retro_run_game(reel_retro *retro, const reel_cartridge *game, void *state);
bool retro_end_frame(reel_retro *retro);
// Goes on with edited art that has the same names.
void retro_swap_rom(reel_retro *retro, const uint8_t *rom);
// Keeps the first message, which is the three texts together, and returns false.
bool retro_fail(reel_retro *retro, const char *before, const char *name, const char *after);
// Both fail the game and return NULL if the asset, or the stage, is of another kind.
const void *retro_asset(reel_retro *retro, reel_retro_asset asset, rom_kind kind);
const void *retro_detail(reel_retro *retro, rom_stage_kind kind);
int retro_compare_text(const char *a, const char *b);
// Queues an upload from new staging memory, and returns that to fill; NULL if there is no room.
uint32_t *retro_stage_upload(reel_retro *retro, uint32_t address, uint32_t size);
bool retro_upload(reel_retro *retro, rom_upload upload);

RETRO_INLINE const void *retro_at(const reel_retro *retro, uint32_t offset) {
    return retro->rom + offset;
}

RETRO_INLINE const uint8_t *retro_source(const reel_retro *retro, uint32_t source) {
    return source & PICTURE_STAGED ? (uint8_t *)retro->bulk->staging + (source - PICTURE_STAGED)
                                   : retro->rom + source;
}

RETRO_INLINE const rom_header *retro_header(const reel_retro *retro) {
    return retro_at(retro, 0);
}

RETRO_INLINE const rom_frame *retro_frame(const reel_retro *retro, int number) {
    return (const rom_frame *)retro_at(retro, retro_header(retro)->frames) + number;
}

RETRO_INLINE int retro_clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

RETRO_INLINE int retro_abs(int value) {
    return value < 0 ? -value : value;
}

// cache.c

// A row or a column of cells.
typedef struct cell_strip {
    int column, row, count;
    bool is_column;
} cell_strip;

void cache_reset(reel_retro *retro, int first_slot);
void cache_release(reel_retro *retro, int map, const cell_strip *strip);
// Puts cells in a screen map, and queues the characters that are new. It spoils `cells`.
void cache_acquire(reel_retro *retro, int map, const cell_strip *strip, uint16_t *cells);
void layer_unpack(const uint8_t *rom, const rom_layer *layer, int column_mask,
                  const cell_strip *strip, uint16_t *cells);

// The rest finish the picture.

void stage_finish(reel_retro *retro);
void tower_finish(reel_retro *retro, const rom_tower *tower);
void overlay_finish(reel_retro *retro);
void sprites_finish(reel_retro *retro);
void mixer_finish(reel_retro *retro);

// sprites.c

typedef struct retro_box {
    int left, top, right, bottom;
} retro_box;

// The area that two boxes share.
RETRO_INLINE int retro_overlap(retro_box a, retro_box b) {
    int width = (a.right < b.right ? a.right : b.right) - (a.left > b.left ? a.left : b.left);
    int height = (a.bottom < b.bottom ? a.bottom : b.bottom) - (a.top > b.top ? a.top : b.top);
    return width > 0 && height > 0 ? width * height : 0;
}

// A first test, for a frame that reaches at most 128 pixels from its origin.
RETRO_INLINE bool sprites_may_show(reel_retro_pixel origin) {
    return origin.x > -128 && origin.x < REEL_RETRO_WIDTH + 128 && origin.y > -128 &&
           origin.y < REEL_RETRO_HEIGHT + 128;
}

RETRO_INLINE int sprites_scale(const reel_retro_sprite_def *def) {
    return def && def->scale ? def->scale : REEL_RETRO_ONE;
}

// The pixels of the screen that it may cover.
retro_box sprites_box(const reel_retro *retro, const retro_draw *draw);
// Adds a draw with no depth or cut, unless it is off the screen. It ignores the def's `scale` and
// `shadow`; `priority` is for a def with no plane.
retro_draw *sprites_add(reel_retro *retro, reel_retro_pixel position,
                        const reel_retro_sprite_def *def, int scale, int priority);

// sprite_memory.c

// Gives each draw its `unit`, and queues the pixels that are not there yet.
void sprites_stream(reel_retro *retro);

#endif
