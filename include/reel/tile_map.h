/// Maps and tile sets of the Tiled editor, as plain arrays that never change once they are read.
/// Places are pixels of the map as Tiled draws it: X runs right and Y down. Names are never NULL.
#ifndef REEL_TILE_MAP_H
#define REEL_TILE_MAP_H

#include <reel/image.h>
#include <reel/math.h>

/// In a cell: the tile is mirrored from left to right.
#define REEL_TILE_FLIP_X 0x80000000U
/// In a cell: the tile is mirrored from top to bottom.
#define REEL_TILE_FLIP_Y 0x40000000U
/// In a cell: the tile's X and Y are swapped, before it is mirrored.
#define REEL_TILE_SWAP 0x20000000U
/// The bits of a cell that are the tile's id. Id 0 is no tile.
#define REEL_TILE_ID 0x0fffffffU

/// A custom property. A member of a class is named "property.member". @c_only
typedef struct reel_tile_property {
    /// Its name, and its value as text.
    const char *name, *text;
    /// Whether it is a number.
    bool is_number;
    /// That number.
    double number;
} reel_tile_property;

/// What Tiled lets a user write on anything. @c_only
typedef struct reel_tile_label {
    /// Its name, and its class or type.
    const char *name, *kind;
    /// Its properties. Of two with one name, the later counts.
    const reel_tile_property *properties;
    /// How many it has.
    int property_count;
} reel_tile_label;

/// The shape of an object.
typedef enum reel_tile_shape {
    /// A point.
    REEL_TILE_SHAPE_POINT,
    /// A rectangle, an ellipse, a polygon or a box of text.
    REEL_TILE_SHAPE_AREA,
    /// A line through some points.
    REEL_TILE_SHAPE_LINE,
    /// A tile.
    REEL_TILE_SHAPE_TILE,
} reel_tile_shape;

/// An object of a layer, or a collision shape of a tile. @c_only
typedef struct reel_tile_object {
    /// With what its template and its tile give it.
    reel_tile_label label;
    /// Its shape.
    reel_tile_shape shape;
    /// Its tile, with flips.
    uint32_t cell;
    /// The middle of a rectangle or an ellipse, or else the point that Tiled places it by.
    reel_vec2 position;
    /// The top left corner of its tile from there, before it is turned; and the tile's size.
    reel_vec2 corner, size;
    /// How far it is turned clockwise, in radians.
    float rotation;
    /// Its outline from `position`, as it is turned.
    const reel_vec2 *points;
    /// How many points that has.
    int point_count;
    /// Whether it is hidden.
    bool hidden;
} reel_tile_object;

/// An image file. @c_only
typedef struct reel_tile_image {
    /// Its path in the source; NULL if there is none.
    const char *path;
    /// The colour that stands for no pixel; alpha is 0 if there is none.
    reel_color clear;
} reel_tile_image;

/// One frame of an animated tile. @c_only
typedef struct reel_tile_frame {
    /// The tile that is shown, counted from 0 in its set; and for how many milliseconds.
    int tile, duration;
} reel_tile_frame;

/// One tile. @c_only
typedef struct reel_tile {
    /// Its class and its properties.
    reel_tile_label label;
    /// Its image. A set of separate images may have gaps, which have none.
    reel_tile_image image;
    /// Its part of the image: left, top, width and height.
    reel_vec4 source;
    /// Its collision shapes, from its top left corner.
    const reel_tile_object *shapes;
    /// Its animation.
    const reel_tile_frame *frames;
    /// How many shapes and frames it has.
    int shape_count, frame_count;
    /// How likely it is to be chosen, beside others that would fit.
    float weight;
    /// The ground at its top left, top right, bottom left and bottom right, from 1; or zeros.
    uint8_t corners[4];
} reel_tile;

/// Some tiles. @c_only
typedef struct reel_tile_set {
    /// Its name and its properties.
    reel_tile_label label;
    /// The tiles.
    const reel_tile *tiles;
    /// The id of its first tile, and how many it has.
    int first_id, tile_count;
    /// How far its tiles are drawn from their places.
    reel_vec2 offset;
    /// The point of a tile that an object is placed by, from {0, 0} at its top left to {1, 1}.
    reel_vec2 anchor;
    /// Whether its tiles are drawn at the size of the grid.
    bool fills_cells;
    /// The names of its kinds of ground: those of its first terrain set that has corners.
    const char *const *grounds;
    /// How many it has.
    int ground_count;
    /// Whether its tiles may be turned, mirrored from left to right, or from top to bottom.
    bool may_turn, may_flip_x, may_flip_y;
} reel_tile_set;

/// What a layer holds.
typedef enum reel_tile_layer_kind {
    /// Cells.
    REEL_TILE_LAYER_KIND_TILES,
    /// Objects.
    REEL_TILE_LAYER_KIND_OBJECTS,
    /// One image.
    REEL_TILE_LAYER_KIND_IMAGE,
    /// Other layers.
    REEL_TILE_LAYER_KIND_GROUP,
} reel_tile_layer_kind;

/// One layer. @c_only
typedef struct reel_tile_layer {
    /// Its name and its properties.
    reel_tile_label label;
    /// What it holds.
    reel_tile_layer_kind kind;
    /// The group that it is in, which comes before it; or -1.
    int parent;
    /// Whether it is hidden itself.
    bool hidden;
    /// How far it is moved, and how fast it scrolls, with its groups.
    reel_vec2 offset, parallax;
    /// Its tint and opacity, with its groups'.
    reel_color tint;
    /// Its cells, row after row.
    const uint32_t *cells;
    /// The first column and row that `cells` covers, and how many of each.
    int left, top, columns, rows;
    /// Its objects.
    const reel_tile_object *objects;
    /// How many it has.
    int object_count;
    /// Whether they are drawn in their order, and not from the top down.
    bool keeps_order;
    /// Its image.
    reel_tile_image image;
    /// Whether that repeats along X and along Y.
    bool repeats_x, repeats_y;
} reel_tile_layer;

/// A map, or a tile set by itself. @c_only
typedef struct reel_tile_map {
    /// Its class and its properties.
    reel_tile_label label;
    /// Whether its cells are diamonds; whether rows are drawn from the right, or from the bottom.
    bool isometric, draws_leftward, draws_upward;
    /// How many cells it has each way, unless it is endless; and their size.
    int columns, rows, cell_width, cell_height;
    /// Where the camera is when layers that scroll at other speeds are in their places.
    reel_vec2 parallax_origin;
    /// What is behind it; alpha is 0 if nothing is.
    reel_color background;
    /// Its tile sets, by their first ids.
    const reel_tile_set *sets;
    /// Its layers, from the back.
    const reel_tile_layer *layers;
    /// How many sets and layers it has.
    int set_count, layer_count;
    /// Holds all of it.
    reel_arena *memory;
} reel_tile_map;

/// Reads a map or a tile set, in XML or JSON, with the tile sets and templates that it names.
/// Images are not read.
reel_tile_map *reel_tile_map_load(reel_source source, const char *path, reel_error *error);

/// Frees a map. Accepts NULL.
void reel_tile_map_destroy(reel_tile_map *map);

/// The set that has a cell's tile, or NULL.
const reel_tile_set *reel_tile_map_find_set(const reel_tile_map *map, uint32_t cell);

/// The pixel at a place that is counted in cells, where a whole place is a cell's first corner.
reel_vec2 reel_tile_map_to_pixels(const reel_tile_map *map, reel_vec2 place);

/// Undoes `reel_tile_map_to_pixels`.
reel_vec2 reel_tile_map_to_cells(const reel_tile_map *map, reel_vec2 pixel);

/// The property with this name in any letter case, or NULL.
const reel_tile_property *reel_tile_label_find(const reel_tile_label *label, const char *name);

/// What a tile of a set shows at a time: itself, or a frame of its animation. Both count from 0.
int reel_tile_set_frame(const reel_tile_set *set, int tile, double seconds);

/// Chooses the tiles of a set by the ground at their corners.
typedef struct reel_tiler reel_tiler;

/// Makes a tiler. The set must outlive it, and have a tile that is all of each kind of ground.
reel_tiler *reel_tiler_create(const reel_tile_set *set, reel_error *error);

/// Frees a tiler. Accepts NULL.
void reel_tiler_destroy(reel_tiler *tiler);

/// How many corners away a change of ground can be felt.
int reel_tiler_reach(const reel_tiler *tiler);

/// Where grounds meet that no tile joins, puts in those that lead from one to the other. Grounds
/// nearer to the set's first win. `corners` count from 1, row after row. Two overlapping grids
/// agree, but for the tiler's reach from their edges. False if memory runs out.
bool reel_tiler_settle(const reel_tiler *tiler, uint8_t *corners, int columns, int rows);

/// A cell with these corners, as in `reel_tile`, or else with the most of them. `dice` is any
/// number, and picks one by the tiles' weights.
uint32_t reel_tiler_choose(const reel_tiler *tiler, const uint8_t corners[4], uint64_t dice);

#endif
