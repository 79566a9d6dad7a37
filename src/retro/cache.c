// The character cache. Video memory holds only the characters that the screen touches: each slot
// counts the cells that show it, and returns to a free list when none does.
#include "machine.h"

enum {
    ENTRY_SLOT = 0x3ff,
    // From a cell's flips to those of a screen map's entry.
    ENTRY_FLIP_SHIFT = 4,
    MAP_CELLS = MAP_SIDE * MAP_SIDE,
};

// The blank slot starts with a user that never leaves, so empty cells need no test of their own.
RETRO_FAST void cache_reset(reel_retro *retro, int first_slot) {
    retro_cache *cache = &retro->cache;
    uint16_t *slots = retro->bulk->slots;
    for (int slot = 0; slot < VIDEO_SLOTS; slot++) {
        slots[cache->uses[slot] % CACHE_USER / 2] = 0;
        cache->uses[slot] = 0;
        cache->free_slots[slot] = (uint16_t)(VIDEO_BLANK_SLOT - slot);
    }
    cache->free_slots[0] = 0;
    cache->free_count = VIDEO_BLANK_SLOT - first_slot;
    cache->uses[VIDEO_BLANK_SLOT] = CACHE_USER;
    slots[0] = VIDEO_BLANK_SLOT;
}

RETRO_INLINE int first_cell(int map, const cell_strip *strip) {
    return map * MAP_CELLS + (strip->row & (MAP_SIDE - 1)) * MAP_SIDE +
           (strip->column & (MAP_SIDE - 1));
}

// A screen map wraps, so a strip is two straight runs. This is the length of the first.
RETRO_INLINE int first_run(const cell_strip *strip) {
    int room = MAP_SIDE - ((strip->is_column ? strip->row : strip->column) & (MAP_SIDE - 1));
    return room < strip->count ? room : strip->count;
}

RETRO_INLINE uint16_t *slot_of(uint16_t *slots, unsigned twice_character) {
    return (uint16_t *)((uint8_t *)slots + twice_character);
}

// Hides where a pointer came from, so that the compiler keeps it in a register and does not work it
// out again for each cell.
#define KEEP(pointer) __asm__("" : "+r"(pointer))

RETRO_FAST void cache_release(reel_retro *retro, int map, const cell_strip *strip) {
    retro_cache *cache = &retro->cache;
    uint32_t *uses = cache->uses;
    uint16_t *slots = retro->bulk->slots, *last_free = cache->free_slots + cache->free_count;
    const uint16_t *entry = &retro->bulk->maps[first_cell(map, strip)];
    int stride = strip->is_column ? MAP_SIDE : 1;
    KEEP(uses);
    KEEP(slots);
    for (int left = strip->count, run = first_run(strip); left > 0; run = left) {
        left -= run;
        do {
            unsigned slot = *entry & ENTRY_SLOT, use = uses[slot] -= CACHE_USER;
            entry += stride;
            if (use < CACHE_USER) {
                *slot_of(slots, use) = 0;
                *++last_free = (uint16_t)slot;
            }
        } while (--run > 0);
        entry -= left > 0 ? MAP_SIDE * stride : 0;
    }
    cache->free_count = (int)(last_free - cache->free_slots);
}

// Turns cells into the entries of a screen map, in place. False if the slots run out.
RETRO_FAST static bool find_slots(reel_retro *retro, uint16_t *cell, const uint16_t *end) {
    retro_cache *cache = &retro->cache;
    const uint8_t *sources = retro_at(retro, retro->characters);
    uint32_t *uses = cache->uses;
    uint16_t *slots = retro->bulk->slots, *last_free = cache->free_slots + cache->free_count;
    picture_character *queued = retro->picture.characters + retro->picture.character_count;
    KEEP(uses);
    KEEP(slots);
    do {
        unsigned wanted = *cell, twice = wanted << 18 >> 17, slot = *slot_of(slots, twice);
        if (__builtin_expect(slot == 0, true)) {
            slot = *last_free--;
            if (__builtin_expect(slot == 0, false))
                return false;
            *slot_of(slots, twice) = (uint16_t)slot;
            uses[slot] = CACHE_USER + twice;
            *queued++ = (picture_character){*(const uint32_t *)(sources + 2 * twice), slot};
        } else {
            uses[slot] += CACHE_USER;
        }
        *cell++ = (uint16_t)(slot | (wanted & ~ROM_CELL_CHARACTER) >> ENTRY_FLIP_SHIFT);
    } while (cell < end);
    retro->picture.character_count = (int)(queued - retro->picture.characters);
    cache->free_count = (int)(last_free - cache->free_slots);
    return true;
}

RETRO_FAST void cache_acquire(reel_retro *retro, int map, const cell_strip *strip,
                              uint16_t *cells) {
    if (retro->bulk->failure[0] || !find_slots(retro, cells, cells + strip->count)) {
        retro_fail(retro, "the overlay shows more characters than the stage leaves room for: ",
                   "raise overlay_characters in cartridge.reel", "");
        return;
    }
    uint16_t *entries = retro->bulk->maps;
    uint32_t *queued = retro->picture.cells + retro->picture.cell_count;
    unsigned stride = strip->is_column ? MAP_SIDE : 1, at = (unsigned)first_cell(map, strip);
    KEEP(entries);
    for (int left = strip->count, run = first_run(strip); left > 0; run = left) {
        left -= run;
        do {
            entries[at] = *cells;
            *queued++ = at << 17 | *cells++;
            at += stride;
        } while (--run > 0);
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
