// Height maps: grey images of up to 16 bits, and the raw files that terrain editors export.
#ifndef REEL_HEIGHT_MAP_H
#define REEL_HEIGHT_MAP_H

#include <reel/file.h>

typedef struct height_map {
    int columns, rows;
    // Rows from the top, on the C heap; 65535 is white.
    uint16_t *levels;
} height_map;

// A raw file is little-endian, with `raw_columns` in a row, or square if that is 0.
bool height_map_load(reel_source source, const char *path, int raw_columns, height_map *map,
                     reel_error *error);

#endif
