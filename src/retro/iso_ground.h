// The shape of an isometric tile, for the machine and for the tools that draw maps.
#ifndef REEL_RETRO_ISO_GROUND_H
#define REEL_RETRO_ISO_GROUND_H

#include "machine.h"

enum {
    ISO_NORTH,
    ISO_EAST,
    ISO_SOUTH,
    ISO_WEST,
    ISO_TILE_SHIFT = 12,
    ISO_HALF_UNIT = 4,
};

// A tile folds along its more level diagonal, so one raised corner leaves the other half flat.
RETRO_INLINE bool iso_folds_across(const uint8_t *corners) {
    return retro_abs(corners[ISO_EAST] - corners[ISO_WEST]) <
           retro_abs(corners[ISO_NORTH] - corners[ISO_SOUTH]);
}

// Sets the height and slopes at a place in the tile, from 0 to REEL_ISO_TILE on each axis.
RETRO_INLINE void iso_shape(const uint8_t *corners, int x, int z, reel_iso_ground *ground) {
    int north = corners[ISO_NORTH], east = corners[ISO_EAST];
    int south = corners[ISO_SOUTH], west = corners[ISO_WEST];
    bool is_across = iso_folds_across(corners);
    bool has_north_east_edge = is_across ? x + z < REEL_ISO_TILE : x >= z;
    bool has_north_west_edge = is_across == has_north_east_edge;
    int along_x = has_north_east_edge ? east - north : south - west;
    int along_z = has_north_west_edge ? west - north : south - east;
    int start = is_across && !has_north_east_edge ? east + west - south : north;
    ground->height = (start * REEL_ISO_TILE + along_x * x + along_z * z) / (16 / ISO_HALF_UNIT);
    ground->slope_x = along_x * (REEL_RETRO_ONE * ISO_HALF_UNIT / 16);
    ground->slope_z = along_z * (REEL_RETRO_ONE * ISO_HALF_UNIT / 16);
}

// NULL beyond the map's edge.
RETRO_INLINE const rom_tile *iso_tile(const reel_retro *retro, const rom_level *level, int x,
                                      int z) {
    int column = x >> ISO_TILE_SHIFT, row = z >> ISO_TILE_SHIFT;
    if ((unsigned)column >= (unsigned)level->width || (unsigned)row >= (unsigned)level->depth)
        return NULL;
    return (const rom_tile *)retro_at(retro, level->tiles) + row * level->width + column;
}

void iso_find_ground(const reel_retro *retro, const rom_level *level, int x, int z,
                     reel_iso_ground *ground);

#endif
