/// The tiles of a terrain that has a `tile_set`. They are counted from its column 0, row 0, and
/// each is chosen by the layers at its corners.
#ifndef REEL_TERRAIN_TILES_H
#define REEL_TERRAIN_TILES_H

#include <reel/terrain.h>
#include <reel/tile_map.h>

/// A landscape's tile set, or NULL.
const reel_tile_set *reel_landscape_tile_set(const reel_landscape *landscape);

/// The image of that set, or NULL.
const reel_image *reel_landscape_tile_sheet(const reel_landscape *landscape);

/// Writes the cells of a rectangle of tiles, row after row. A tile is the same in any rectangle.
bool reel_terrain_lay_tiles(const reel_terrain *terrain, reel_terrain_rect rect, uint32_t *cells,
                            reel_error *error);

/// A hash of the changes that can reach a rectangle of tiles; 0 if there are none.
uint64_t reel_terrain_tile_stamp(const reel_terrain *terrain, reel_terrain_rect rect);

#endif
