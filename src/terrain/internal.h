// What the engine's other modules need of this one, and games do not.
#ifndef REEL_TERRAIN_INTERNAL_H
#define REEL_TERRAIN_INTERNAL_H

#include <reel/megatexture.h>
#include <reel/terrain.h>
#include <reel/tile_map.h>

// Another owner of the same file, which must close it too.
reel_megatexture *reel_megatexture_share(const reel_megatexture *texture);

// A def that makes a landscape again, from its files as they are now.
reel_terrain_def reel_landscape_recipe(const reel_landscape *landscape);

// Makes the built-in detail map.
reel_image *reel_terrain_grain(reel_error *error);

// The mean linear colour of a texture, which is never quite black.
reel_vec3 reel_terrain_mean_color(const reel_image *image);

// A hash of the changes that touch a rectangle of level 0; 0 if there are none.
uint64_t reel_terrain_stamp(const reel_terrain *terrain, reel_terrain_rect rect);

// A landscape's tile set, or NULL.
const reel_tile_set *reel_landscape_tile_set(const reel_landscape *landscape);

// The image of a landscape's tile set, or NULL.
const reel_image *reel_landscape_tile_sheet(const reel_landscape *landscape);

// Writes the cells of a rectangle of tiles, row after row. A tile is the same in any rectangle.
bool reel_terrain_lay_tiles(const reel_terrain *terrain, reel_terrain_rect rect, uint32_t *cells,
                            reel_error *error);

// A hash of the changes that can reach a rectangle of tiles; 0 if there are none.
uint64_t reel_terrain_tile_stamp(const reel_terrain *terrain, reel_terrain_rect rect);

#endif
