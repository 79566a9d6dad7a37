// The character cache. Video memory holds only the characters that the screen touches: each slot
// counts the cells that show it, and returns to a free list when none does.
#include "machine.h"

enum {
    ENTRY_SLOT = 0x3ff,
    // From a cell's flips to those of a screen map's entry.
    ENTRY_FLIP_SHIFT = 4,
    MAP_CELLS = MAP_SIDE * MAP_SIDE,
};

RETRO_FAST void cache_reset(reel_retro *retro, int first_slot) {
    retro_cache *cache = &retro->cache;
    uint16_t *slots = retro->bulk->slots;
    for (int slot = 0; slot < VIDEO_BLANK_SLOT; slot++) {
        slots[cache->characters[slot]] = 0;
        cache->free_slots[slot] = (uint16_t)(VIDEO_BLANK_SLOT - 1 - slot);
    }
    cache->free_count = VIDEO_BLANK_SLOT - first_slot;
}

RETRO_INLINE unsigned first_cell(const cell_strip *strip) {
    return (unsigned)(strip->row & (MAP_SIDE - 1)) * MAP_SIDE + (strip->column & (MAP_SIDE - 1));
}

// A screen map wraps, so a strip is two straight runs. This is the length of the first.
RETRO_INLINE int first_run(const cell_strip *strip) {
    int room = MAP_SIDE - ((strip->is_column ? strip->row : strip->column) & (MAP_SIDE - 1));
    return room < strip->count ? room : strip->count;
}

RETRO_FAST void cache_release(reel_retro *retro, int map, const cell_strip *strip) {
    retro_cache *cache = &retro->cache;
    uint16_t *slots = retro->bulk->slots, *free_slot = cache->free_slots + cache->free_count;
    const uint16_t *entries = retro->bulk->maps[map];
    int stride = strip->is_column ? MAP_SIDE : 1, at = (int)first_cell(strip);
    for (int left = strip->count, run = first_run(strip); left > 0; run = left) {
        left -= run;
        for (; run > 0; run--, at += stride) {
            unsigned slot = entries[at] & ENTRY_SLOT;
            if (slot != VIDEO_BLANK_SLOT && --cache->users[slot] == 0) {
                slots[cache->characters[slot]] = 0;
                *free_slot++ = (uint16_t)slot;
            }
        }
        at -= MAP_SIDE * stride;
    }
    cache->free_count = (int)(free_slot - cache->free_slots);
}

// Turns cells into the entries of a screen map. False if the slots run out.
RETRO_INLINE bool find_slots(reel_retro *retro, const uint16_t *cells, int count,
                             uint16_t *entries) {
    retro_cache *cache = &retro->cache;
    const rom_stage *stage = retro_at(retro, retro->stage);
    const uint32_t *sources = retro_at(retro, stage->characters);
    uint16_t *slots = retro->bulk->slots;
    picture_character *queued = retro->picture.characters + retro->picture.character_count;
    int free_count = cache->free_count;
    for (const uint16_t *end = cells + count; cells < end; cells++) {
        unsigned character = *cells & ROM_CELL_CHARACTER, slot = VIDEO_BLANK_SLOT;
        if (character != 0 && slots[character] != 0) {
            slot = slots[character] - 1U;
            cache->users[slot]++;
        } else if (character != 0) {
            if (--free_count < 0)
                return false;
            slot = cache->free_slots[free_count];
            slots[character] = (uint16_t)(slot + 1);
            cache->characters[slot] = (uint16_t)character;
            cache->users[slot] = 1;
            *queued++ =
                (picture_character){sources[character], VIDEO_MEMORY + slot * ROM_CHARACTER_SIZE};
        }
        *entries++ = (uint16_t)(slot | (*cells ^ character) >> ENTRY_FLIP_SHIFT);
    }
    retro->picture.character_count += cache->free_count - free_count;
    cache->free_count = free_count;
    return true;
}

RETRO_FAST void cache_acquire(reel_retro *retro, int map, const cell_strip *strip,
                              const uint16_t *cells) {
    uint16_t found[MAP_SIDE];
    if (!find_slots(retro, cells, strip->count, found)) {
        retro_fail(retro, "the overlay shows more characters than the stage leaves room for: ",
                   "raise overlay_characters in cartridge.reel", "");
        return;
    }
    const uint16_t *next = found;
    uint16_t *entries = retro->bulk->maps[0];
    uint32_t *queued = retro->picture.cells + retro->picture.cell_count;
    int stride = strip->is_column ? MAP_SIDE : 1, at = map * MAP_CELLS + (int)first_cell(strip);
    for (int left = strip->count, run = first_run(strip); left > 0; run = left) {
        left -= run;
        for (; run > 0; run--, at += stride) {
            entries[at] = *next;
            *queued++ = (uint32_t)(VIDEO_MAPS + at * 2) << 16 | *next++;
        }
        at -= MAP_SIDE * stride;
    }
    retro->picture.cell_count += strip->count;
}

// How a strip passes through blocks, pieces and the pool.
typedef struct strip_path {
    const uint16_t *blocks, *pieces, *pool;
    int block_stride, piece_stride, cell_stride;
    // Along the strip, a piece is 1 << `shift` cells and a block has 1 << `block_shift` pieces.
    int shift, block_shift, mask;
} strip_path;

RETRO_INLINE strip_path find_path(const uint8_t *rom, const rom_layer *layer, int column_mask,
                                  const cell_strip *strip) {
    int shift_x = (int)layer->piece_shift_x, shift_y = (int)layer->piece_shift_y;
    int pieces_wide = ROM_BLOCK >> shift_x, blocks_wide = (int)layer->blocks_wide;
    strip_path path = {(const void *)(rom + layer->blocks), (const void *)(rom + layer->pieces),
                       (const void *)(rom + layer->pool),
                       .block_shift = 2 * ROM_BLOCK_SHIFT - shift_x - shift_y};
    if (strip->is_column) {
        int column = strip->column & column_mask;
        path.blocks += column >> ROM_BLOCK_SHIFT;
        path.pieces += (column & (ROM_BLOCK - 1)) >> shift_x;
        path.pool += (column & ((1 << shift_x) - 1)) << shift_y;
        path.block_stride = blocks_wide;
        path.piece_stride = pieces_wide;
        path.cell_stride = 1;
        path.shift = shift_y;
        path.mask = -1;
    } else {
        path.blocks += (strip->row >> ROM_BLOCK_SHIFT) * blocks_wide;
        path.pieces += ((strip->row & (ROM_BLOCK - 1)) >> shift_y) * pieces_wide;
        path.pool += strip->row & ((1 << shift_y) - 1);
        path.block_stride = path.piece_stride = 1;
        path.cell_stride = 1 << shift_y;
        path.shift = shift_x;
        path.mask = column_mask;
    }
    return path;
}

// It unpacks whole pieces, so `cells` has room for three more on either side.
RETRO_FAST void layer_unpack(const uint8_t *rom, const rom_layer *layer, int column_mask,
                             const cell_strip *strip, uint16_t *cells) {
    strip_path path = find_path(rom, layer, column_mask, strip);
    int pool_shift = (int)layer->piece_shift_y, length = 1 << path.shift;
    int start = strip->is_column ? strip->row : strip->column, at = start & -length;
    const uint16_t *end = cells + strip->count;
    for (cells -= start - at; cells < end;) {
        int block = path.blocks[((at & path.mask) >> ROM_BLOCK_SHIFT) * path.block_stride];
        int within = at & (ROM_BLOCK - 1);
        int piece = (block << path.block_shift) + (within >> path.shift) * path.piece_stride;
        const uint16_t *block_end = cells + ROM_BLOCK - within;
        at += ROM_BLOCK - within;
        for (block_end = block_end < end ? block_end : end; cells < block_end; cells += length) {
            const uint16_t *from = path.pool + (path.pieces[piece] << pool_shift);
            piece += path.piece_stride;
            cells[0] = from[0];
            cells[1] = from[path.cell_stride];
            if (length == 4) {
                cells[2] = from[2 * path.cell_stride];
                cells[3] = from[3 * path.cell_stride];
            }
        }
    }
}
