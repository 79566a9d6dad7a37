// What the files about isometric maps share.
#ifndef REEL_RETRO_ART_MAP_H
#define REEL_RETRO_ART_MAP_H

#include <reel/iso_map.h>

#include "retro/iso_ground.h"

enum {
    // The pixels of wall below height 0, at the map's edges.
    MAP_SKIRT = 32,
    MAP_DIAMOND_WIDTH = 32,
    MAP_DIAMOND_AREA = 256,
};

// What one column of pixels shows of a tile. Rows are counted from the tile's north corner at
// height 0: the ground runs from `back` by `fold` to `front`, and then a wall runs down to `foot`.
typedef struct map_column {
    float back, fold, front, foot;
} map_column;

typedef enum map_face {
    MAP_FACE_BACK,
    MAP_FACE_FRONT,
    MAP_FACE_WALL,
    MAP_FACE_COUNT = 4
} map_face;

// map_edit.c

bool map_check_tile(const reel_iso_map *map, const reel_iso_tile *tile, reel_error *error);
int map_lowest(const reel_iso_tile *tile);
int map_highest(const reel_iso_tile *tile);

// map_draw.c

// `column` is from 0 to MAP_DIAMOND_WIDTH - 1.
map_column map_tile_column(const reel_iso_tile *tile, int column);
// For each pixel of the map's images, -1 or the tile's index * MAP_FACE_COUNT + its face. The
// caller frees it. NULL if memory runs out.
int *map_faces(const reel_iso_map *map);
// reel_iso_map_hidden_tiles, from those faces.
int map_find_hidden(const reel_iso_map *map, const int *faces, int *tiles, int capacity);

#endif
