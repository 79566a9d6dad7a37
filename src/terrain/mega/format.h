// A `.mega` file: a header, an index of all pages, then the pages in any order. The index goes
// level by level from 0, and row by row. Numbers are little-endian. A page is a zstd frame of three
// planes (green, red less green, blue less green), each as its difference from a prediction.
#ifndef REEL_MEGA_FORMAT_H
#define REEL_MEGA_FORMAT_H

#include <reel/megatexture.h>

enum {
    MEGA_VERSION = 1,
    MEGA_PAGE = REEL_MEGATEXTURE_PAGE,
    MEGA_PAGE_PIXELS = MEGA_PAGE * MEGA_PAGE,
    MEGA_PLANES_SIZE = 3 * MEGA_PAGE_PIXELS,
    MEGA_MOST_PACKED = MEGA_PLANES_SIZE + 1024,
    MEGA_MOST_LEVELS = 11,
    MEGA_FLAG_LIT = 1
};

#define MEGA_SIGNATURE "REELMEGA"

typedef struct mega_header {
    char signature[8];
    uint32_t version, width, height, flags;
    uint64_t file_size;
    // Of the fields above and the index.
    uint64_t hash;
} mega_header;

typedef struct mega_entry {
    uint64_t offset;
    uint32_t size, hash;
} mega_entry;

typedef struct mega_layout {
    int level_count, page_count;
    int first_pages[MEGA_MOST_LEVELS], columns[MEGA_MOST_LEVELS], rows[MEGA_MOST_LEVELS];
} mega_layout;

bool mega_plan(mega_layout *layout, int64_t width, int64_t height, reel_error *error);
uint64_t mega_hash(const mega_header *header, const mega_entry *index, int count);

// Pixels are four bytes each, with `stride` bytes from row to row.
void mega_predict(const uint8_t *pixels, size_t stride, uint8_t planes[MEGA_PLANES_SIZE]);
void mega_restore(uint8_t planes[MEGA_PLANES_SIZE], uint8_t *pixels);

#endif
