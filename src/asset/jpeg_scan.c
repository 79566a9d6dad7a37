// Walks the coded blocks of one JPEG scan without working out their pixels.
#include "jpeg.h"

#include <stdlib.h>

enum {
    FIRST_RESTART = 0xd0,
    LONGEST_RUN = 15
};

typedef struct walker {
    jpeg_file *file;
    const jpeg_scan *scan;
    uint64_t bits;    // The next bits, from the top; zeros once the data has run out.
    int bit_count;    // Negative once more were taken than there are.
    int empty_blocks; // How many more blocks have no new coefficients in this band.
} walker;

// Stops at a marker. A data byte of 255 is followed by a zero, to tell it from one.
static void refill(walker *walk) {
    jpeg_file *file = walk->file;
    while (walk->bit_count >= 0 && walk->bit_count <= 56 && file->at + 1 < file->size) {
        uint64_t byte = file->data[file->at];
        if (byte == 0xff && file->data[file->at + 1] != 0)
            return;
        file->at += byte == 0xff ? 2 : 1;
        walk->bits |= byte << (56 - walk->bit_count);
        walk->bit_count += 8;
    }
}

// Up to 16 bits.
static inline int take_bits(walker *walk, int count) {
    int value = (int)(walk->bits >> 48) >> (16 - count);
    walk->bits <<= count;
    walk->bit_count -= count;
    if (walk->bit_count < 16)
        refill(walk);
    return value;
}

// -1 if the next bits are no code.
static inline int take_symbol(walker *walk, const jpeg_huffman *table) {
    int quick = table->quick[walk->bits >> (64 - JPEG_QUICK_BITS)];
    if (quick) {
        take_bits(walk, quick >> 8);
        return quick & 255;
    }
    for (int length = JPEG_QUICK_BITS + 1; length <= 16; length++) {
        if ((int)(walk->bits >> (64 - length)) < table->end_code[length])
            return table->symbols[take_bits(walk, length) + table->index_offset[length]];
    }
    return -1;
}

static bool walk_dc(walker *walk, const jpeg_huffman *table) {
    int size = walk->scan->refines ? 1 : take_symbol(walk, table);
    if (size < 0 || size > 11)
        return false;
    take_bits(walk, size);
    return true;
}

// A symbol is a run of zeros and the size of the coefficient after them.
static bool walk_ac(walker *walk, const jpeg_huffman *table, uint64_t *nonzero) {
    const jpeg_scan *scan = walk->scan;
    for (int index = scan->first ? scan->first : 1; index <= scan->last && !walk->empty_blocks;
         index++) {
        int symbol = take_symbol(walk, table);
        if (symbol < 0)
            return false;
        int run = symbol >> 4, size = symbol & 15;
        if (size == 0 && run < LONGEST_RUN) {
            if (run > 0 && !walk->file->progressive)
                return false;
            walk->empty_blocks = (1 << run) + take_bits(walk, run);
            break;
        }
        index += run;
        if (index > scan->last || size > 10)
            return false;
        take_bits(walk, size);
        *nonzero |= (uint64_t)(size > 0) << index;
    }
    walk->empty_blocks -= walk->empty_blocks > 0;
    return true;
}

// Passes `zeros` zero coefficients, and a correction bit for each other one on the way. Returns
// the index of the next zero.
static int pass_coefficients(walker *walk, uint64_t nonzero, int index, int zeros) {
    for (; index <= walk->scan->last && (nonzero >> index || zeros < 64); index++) {
        if (nonzero >> index & 1)
            take_bits(walk, 1);
        else if (zeros-- == 0)
            break;
    }
    return index;
}

static bool walk_ac_refinement(walker *walk, const jpeg_huffman *table, uint64_t *nonzero) {
    int index = walk->scan->first;
    for (; index <= walk->scan->last && !walk->empty_blocks; index++) {
        int symbol = take_symbol(walk, table);
        if (symbol < 0 || (symbol & 15) > 1)
            return false;
        int run = symbol >> 4, size = symbol & 15;
        if (size == 0 && run < LONGEST_RUN) {
            walk->empty_blocks = (1 << run) + take_bits(walk, run);
            break;
        }
        take_bits(walk, size);
        index = pass_coefficients(walk, *nonzero, index, run);
        if (index > walk->scan->last)
            return false;
        *nonzero |= (uint64_t)size << index;
    }
    if (walk->empty_blocks) {
        pass_coefficients(walk, *nonzero, index, INT32_MAX);
        walk->empty_blocks--;
    }
    return true;
}

// A unit is one block if the scan has one component, and else each component's share of a tile.
static bool walk_unit(walker *walk, int unit) {
    const jpeg_scan *scan = walk->scan;
    if (scan->first > 0) {
        const jpeg_component *component = scan->components[0];
        return scan->refines ? walk_ac_refinement(walk, component->ac, &component->nonzero[unit])
                             : walk_ac(walk, component->ac, &component->nonzero[unit]);
    }
    for (int i = 0; i < scan->component_count; i++) {
        const jpeg_component *component = scan->components[i];
        int blocks =
            scan->component_count > 1 ? component->blocks_across * component->blocks_down : 1;
        for (int block = 0; block < blocks; block++) {
            uint64_t nonzero = 0;
            if (!walk_dc(walk, component->dc) || !walk_ac(walk, component->ac, &nonzero))
                return false;
        }
    }
    return true;
}

static int count_units(const jpeg_file *file, const jpeg_scan *scan) {
    int width = 8 * file->most_across, height = 8 * file->most_down;
    if (scan->component_count == 1) {
        width /= scan->components[0]->blocks_across;
        height /= scan->components[0]->blocks_down;
    }
    return ((file->width + width - 1) / width) * ((file->height + height - 1) / height);
}

// Only the rest of a byte may be left over, or the zeros that some cameras pad with.
static bool finish_interval(walker *walk) {
    take_bits(walk, walk->bit_count % 8);
    while (walk->bit_count > 0) {
        if (take_bits(walk, 8) != 0)
            return jpeg_damaged(walk->file, "there is more data than the picture needs");
    }
    return true;
}

static bool pass_restart_marker(jpeg_file *file, int number) {
    while (file->at + 2 < file->size && file->data[file->at + 1] == 0xff)
        file->at++;
    if (file->at + 1 >= file->size || file->data[file->at + 1] != FIRST_RESTART + number % 8)
        return jpeg_damaged(file, "part of the picture is missing");
    file->at += 2;
    return true;
}

bool jpeg_walk_scan(jpeg_file *file, const jpeg_scan *scan) {
    int units = count_units(file, scan);
    jpeg_component *first = scan->components[0];
    if (scan->first > 0 && !first->nonzero) {
        first->nonzero = calloc(units, sizeof *first->nonzero);
        if (!first->nonzero)
            return reel_fail(file->error, "out of memory");
    }
    int interval = file->restart_interval ? file->restart_interval : units;
    for (int start = 0; start < units; start += interval) {
        if (start > 0 && !pass_restart_marker(file, start / interval - 1))
            return false;
        walker walk = {file, scan};
        refill(&walk);
        for (int unit = start; unit < start + interval && unit < units; unit++) {
            bool valid = walk_unit(&walk, unit);
            if (walk.bit_count < 0)
                return jpeg_damaged(file, "part of the picture is missing");
            if (!valid)
                return jpeg_damaged(file, "its compressed data makes no sense");
        }
        if (!finish_interval(&walk))
            return false;
    }
    return true;
}
