// What the two halves of the JPEG check share. A JPEG has no checksum, so the only way to notice
// damage is to walk its Huffman codes and see that they come out even (ITU-T T.81, annexes F, G).
#ifndef REEL_JPEG_H
#define REEL_JPEG_H

#include "image_check.h"

enum {
    JPEG_MAX_COMPONENTS = 4,
    JPEG_QUICK_BITS = 9
};

typedef struct jpeg_huffman {
    bool defined;
    uint8_t symbols[256];
    // By code length: the first code that is too large, and what turns a code into a symbol's
    // index.
    int end_code[17], index_offset[17];
    // By the next few bits: length * 256 + symbol, or 0 for a longer code.
    uint16_t quick[1 << JPEG_QUICK_BITS];
} jpeg_huffman;

typedef struct jpeg_component {
    int id, blocks_across, blocks_down, quantizer;
    bool has_dc;
    // In a progressive file, a bit for each coefficient of each block that is not zero so far.
    uint64_t *nonzero;
    const jpeg_huffman *dc, *ac;
} jpeg_component;

typedef struct jpeg_scan {
    int component_count;
    jpeg_component *components[JPEG_MAX_COMPONENTS];
    int first, last; // The coefficients that it codes.
    bool refines;
} jpeg_scan;

typedef struct jpeg_file {
    const uint8_t *data;
    size_t size, at;
    reel_error *error;
    bool progressive;
    int width, height, most_across, most_down, restart_interval, component_count, scan_count;
    unsigned quantizers; // A bit for each table that is defined.
    jpeg_component components[JPEG_MAX_COMPONENTS];
    jpeg_huffman tables[2][4];
} jpeg_file;

// Sets the error, with the place, and returns false.
bool jpeg_damaged(const jpeg_file *file, const char *cause);

// Walks the coded data at `file->at`, and moves that to the marker after it.
bool jpeg_walk_scan(jpeg_file *file, const jpeg_scan *scan);

#endif
