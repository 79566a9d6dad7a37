// Packs a layer's cells into blocks, pieces and a pool, as rom.h describes.
#include "art.h"

#include <string.h>

enum {
    LARGEST_PIECE = 16,
    MOST_PIECES = ROM_BLOCK * ROM_BLOCK / 4,
};

typedef struct packing {
    int shift_x, shift_y;
    // Every run of the pool's columns that is as wide as a piece, and the column where it starts.
    art_set runs;
    reel_bytes run_starts, pool;
    art_set blocks;
    reel_bytes block_numbers;
    bool has_failed;
} packing;

// Adds the piece to the pool, over as much of the pool's end as matches its start.
static void append_piece(packing *packed, const uint16_t *piece) {
    size_t size = packed->runs.size, column = sizeof *piece << packed->shift_y;
    size_t shared = packed->pool.size > 0 ? size - column : 0;
    while (shared > 0 && memcmp(packed->pool.data + packed->pool.size - shared, piece, shared) != 0)
        shared -= column;
    for (; shared < size && !packed->has_failed; shared += column) {
        reel_bytes_append(&packed->pool, (const uint8_t *)piece + shared, column);
        packed->has_failed = packed->pool.failed;
        if (packed->has_failed || packed->pool.size < size)
            continue;
        size_t start = packed->pool.size - size;
        int known = packed->runs.count, run = art_set_add(&packed->runs, packed->pool.data + start);
        if (run == known)
            reel_bytes_append(&packed->run_starts, &(uint16_t){start / column}, sizeof(uint16_t));
        packed->has_failed = run < 0 || packed->run_starts.failed || start / column > UINT16_MAX;
    }
}

static uint16_t find_piece(packing *packed, const uint16_t *cells, int stride) {
    uint16_t piece[LARGEST_PIECE];
    for (int x = 0; x < 1 << packed->shift_x; x++)
        for (int y = 0; y < 1 << packed->shift_y; y++)
            piece[x << packed->shift_y | y] = cells[y * stride + x];
    if (art_set_find(&packed->runs, piece) < 0)
        append_piece(packed, piece);
    if (packed->has_failed)
        return 0;
    return ((const uint16_t *)packed->run_starts.data)[art_set_find(&packed->runs, piece)];
}

static packing pack(const uint16_t *cells, int columns, int rows, int shift_x, int shift_y) {
    size_t piece_cells = (size_t)1 << (shift_x + shift_y);
    packing packed = {shift_x, shift_y, .runs = {piece_cells * sizeof *cells},
                      .blocks = {ROM_BLOCK * ROM_BLOCK / piece_cells * sizeof *cells}};
    for (int top = 0; top < rows; top += ROM_BLOCK) {
        for (int left = 0; left < columns && !packed.has_failed; left += ROM_BLOCK) {
            uint16_t block[MOST_PIECES], *piece = block;
            for (int y = top; y < top + ROM_BLOCK; y += 1 << shift_y)
                for (int x = left; x < left + ROM_BLOCK; x += 1 << shift_x)
                    *piece++ = find_piece(&packed, cells + y * columns + x, columns);
            int number = art_set_add(&packed.blocks, block);
            reel_bytes_append(&packed.block_numbers, &(uint16_t){number}, sizeof(uint16_t));
            packed.has_failed |= number < 0 || packed.block_numbers.failed;
        }
    }
    return packed;
}

static size_t size_of(const packing *packed) {
    return packed->has_failed ? SIZE_MAX : packed->pool.size + packed->blocks.records.size;
}

static void free_packing(packing *packed) {
    art_set_free(&packed->runs);
    art_set_free(&packed->blocks);
    reel_bytes_free(&packed->run_starts);
    reel_bytes_free(&packed->pool);
    reel_bytes_free(&packed->block_numbers);
}

bool art_pack_layer(art_build *build, const uint16_t *cells, int columns, int rows,
                    rom_layer *layer) {
    static const int shapes[][2] = {{2, 2}, {2, 1}, {1, 1}};
    packing best = {.has_failed = true};
    for (int i = 0; i < REEL_COUNT(shapes); i++) {
        packing tried = pack(cells, columns, rows, shapes[i][0], shapes[i][1]);
        bool is_better = size_of(&tried) < size_of(&best);
        free_packing(is_better ? &best : &tried);
        best = is_better ? tried : best;
    }
    if (best.has_failed)
        return reel_fail(build->error, "it has too many different arrangements of characters to "
                                       "pack. Repeat more of them, or make two stages");
    layer->blocks = art_store(build, best.block_numbers.data, best.block_numbers.size);
    layer->blocks_wide = (uint32_t)(columns / ROM_BLOCK);
    layer->pieces = art_store(build, best.blocks.records.data, best.blocks.records.size);
    layer->pool = art_store(build, best.pool.data, best.pool.size);
    layer->piece_shift_x = (uint32_t)best.shift_x;
    layer->piece_shift_y = (uint32_t)best.shift_y;
    free_packing(&best);
    return true;
}
