/// Maps of the Tiled editor in a game. A map is an entity, with a child for each layer, and below
/// those one for each object. They have Tiled's names and properties, and its classes as tags.
/// Columns and rows count from 0, as in Tiled.
#ifndef REEL_ENTITY_TILES_H
#define REEL_ENTITY_TILES_H

#include <reel/game.h>
#include <reel/physics.h>

/// How a map lies in the world.
typedef struct reel_map_def {
    /// Where the first corner of column 0, row 0 is. @unit m
    reel_vec3 position;
    /// The width of a cell. @default 1 @range 0.001..1000 @unit m
    float cell_size;
    /// Lays it on a floor, with its rows along +Z. Otherwise it stands upright, with its rows along
    /// -Y. An isometric map is always flat.
    bool flat;
    /// How thick its colliders are, or if it is flat how high. @default 2 @range 0.001..1000
    /// @unit m
    float depth;
    /// The name of a layer or a group that is solid, besides those with the property `solid`.
    const char *solid;
    /// The friction, layers and so on of its colliders.
    reel_collider_def collider;
} reel_map_def;

/// How a map is drawn.
typedef struct reel_draw_map_def {
    /// The name of the one layer or group to draw. Without it, all of them.
    const char *only;
    /// The layer of the drawing that it goes in.
    float layer;
    /// Adds the Y of each tile's foot to `layer`, so that what is drawn with `layer = y` passes
    /// behind and in front of it.
    bool sort;
    /// Filters its pixels, which otherwise have hard edges.
    bool smooth;
} reel_draw_map_def;

/// Spawns a `.tmx`, `.tmj` or `.json` map, with its colliders. @optional def
reel_entity reel_spawn_map(reel_world *world, const char *path, const reel_map_def *def);

/// Draws a map in 2D, with a pixel for a unit. Outside any `push`, only what the 2D cameras see is
/// drawn. @optional def
void reel_entity_draw_map(reel_world *world, reel_entity entity, const reel_draw_map_def *def);

/// The pixels that a map's cells cover: left, top, width and height.
reel_vec4 reel_entity_map_area(reel_world *world, reel_entity entity);

/// Where a point of the world is drawn on a map. Over a flat map, height moves it up.
reel_vec2 reel_entity_to_pixels(reel_world *world, reel_entity entity, reel_vec3 point);

/// The point of the world that a pixel of a map shows.
reel_vec3 reel_entity_from_pixels(reel_world *world, reel_entity entity, reel_vec2 pixel);

/// The column and row of a map that a point of the world is in.
reel_vec2 reel_entity_cell_at(reel_world *world, reel_entity entity, reel_vec3 point);

/// The middle of a cell of a map, in the world.
reel_vec3 reel_entity_cell_center(reel_world *world, reel_entity entity, int column, int row);

/// The id of the tile in a cell of a layer of a map; 0 if there is none.
int reel_entity_tile(reel_world *world, reel_entity entity, const char *layer, int column, int row);

/// Puts a tile in a cell, or with 0 empties it. Colliders follow before the bodies next move.
void reel_entity_set_tile(reel_world *world, reel_entity entity, const char *layer, int column,
                          int row, int tile);

/// The class of a tile of a map; empty if it has none.
const char *reel_entity_tile_class(reel_world *world, reel_entity entity, int tile);

/// A property of a tile of a map as text, or else `fallback`. @optional fallback
const char *reel_entity_tile_property(reel_world *world, reel_entity entity, int tile,
                                      const char *name, const char *fallback);

/// The corners of an object of a map, such as a path to patrol, in the world. @list
int reel_entity_outline(reel_world *world, reel_entity entity, reel_vec3 *points, int capacity);

#endif
