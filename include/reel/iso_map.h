/// Isometric maps as documents: their text files, editing them, and what artists get from them.
/// Heights are in half units of 4 pixels. A function that refuses an edit changes nothing.
#ifndef REEL_ISO_MAP_H
#define REEL_ISO_MAP_H

#include <reel/image.h>
#include <reel/math.h>

/// The most tiles along each axis of a map.
#define REEL_ISO_MAX_SIZE 256

/// The greatest height, in half units.
#define REEL_ISO_MAX_HEIGHT 255

/// The most that a tile's corners may differ, in half units.
#define REEL_ISO_MAX_SLOPE 4

/// The most surfaces in a map: plain ground, and one for each small letter.
#define REEL_ISO_MAX_SURFACES 27

/// Room for the name of a surface or of an object's kind, and its ending zero.
#define REEL_ISO_NAME_SIZE 32

/// A corner of a tile, as the screen shows it.
typedef enum reel_iso_corner {
    /// The top one, with the least X and Z.
    REEL_ISO_CORNER_NORTH,
    /// The right one.
    REEL_ISO_CORNER_EAST,
    /// The bottom one.
    REEL_ISO_CORNER_SOUTH,
    /// The left one.
    REEL_ISO_CORNER_WEST,
} reel_iso_corner;

/// One tile. @c_only
typedef struct reel_iso_tile {
    /// The height of each corner.
    uint8_t corners[4];
    /// An index into the map's surfaces.
    uint8_t surface;
    /// False for a pit.
    bool is_present;
    /// Whether edits of the selection reach it. This is not saved.
    bool is_selected;
} reel_iso_tile;

/// What a surface is like.
typedef struct reel_iso_surface_def {
    /// How well feet hold on it: 0.15 is ice. @default 1 @range 0..16
    float grip;
    /// A number for the game's own rules.
    int tag;
    /// Whether it is a wall at any height.
    bool solid;
    /// Its colour in the template. @default {0.78, 0.78, 0.78, 1}
    reel_color color;
} reel_iso_surface_def;

/// A surface of a map. @c_only
typedef struct reel_iso_surface {
    /// Its name.
    char name[REEL_ISO_NAME_SIZE];
    /// What stands for it in the file's rows; 0 for the first, which is plain ground.
    char letter;
    /// What it is like, with the defaults filled in.
    reel_iso_surface_def def;
} reel_iso_surface;

/// An object of a map. @c_only
typedef struct reel_iso_map_object {
    /// What the game takes it for.
    char kind[REEL_ISO_NAME_SIZE];
    /// Where it is, in tiles.
    float x, z;
    /// A number for the game's own rules.
    int value;
} reel_iso_map_object;

/// A map. Read its fields freely, and change it through the functions. @c_only
typedef struct reel_iso_map {
    /// Its size in tiles, along X and along Z.
    int width, depth;
    /// The pixels of its images above the north corner at height 0, as room for hills and trees.
    int headroom;
    /// Its tiles, in rows along X.
    reel_iso_tile *tiles;
    /// Its surfaces.
    reel_iso_surface surfaces[REEL_ISO_MAX_SURFACES];
    /// Its objects.
    reel_iso_map_object *objects;
    /// How much of each array is used, and how many objects there is room for.
    int surface_count, object_count, object_capacity;
    /// The paths of its back, middle and front layers, from the map's folder; empty for none.
    char layers[3][256];
    /// The comments that its file began with, which saving keeps.
    reel_bytes heading;
} reel_iso_map;

/// Makes a flat map, one unit high.
reel_iso_map *reel_iso_map_create(int width, int depth, reel_error *error);

/// Reads a map file.
reel_iso_map *reel_iso_map_load(reel_source source, const char *path, reel_error *error);

/// Appends the text of a map's file.
void reel_iso_map_print(const reel_iso_map *map, reel_bytes *text);

/// Frees a map. Accepts NULL.
void reel_iso_map_destroy(reel_iso_map *map);

/// A tile, or NULL beyond the map's edge.
reel_iso_tile *reel_iso_map_tile(const reel_iso_map *map, int x, int z);

/// Changes a map's size at its near edges. New tiles are flat, and objects outside it are removed.
bool reel_iso_map_resize(reel_iso_map *map, int width, int depth, reel_error *error);

/// Adds to the selection the tiles that join this one and have its heights and surface.
void reel_iso_map_select_alike(reel_iso_map *map, int x, int z);

/// Makes every selected tile a copy of this one, which may be a pit.
bool reel_iso_map_place(reel_iso_map *map, reel_iso_tile tile, reel_error *error);

/// Raises the selected tiles whole, or lowers them, which makes steps and cliffs.
bool reel_iso_map_raise(reel_iso_map *map, int half_units, reel_error *error);

/// Raises or lowers one corner of each selected tile.
bool reel_iso_map_raise_corner(reel_iso_map *map, reel_iso_corner corner, int half_units,
                               reel_error *error);

/// Raises or lowers every corner of the selected tiles, with the corners of other tiles that meet
/// them at the same height, which makes hills and hollows.
bool reel_iso_map_raise_smoothly(reel_iso_map *map, int half_units, reel_error *error);

/// Adds a surface, or changes the one with this name. `def` may be NULL.
bool reel_iso_map_define_surface(reel_iso_map *map, const char *name,
                                 const reel_iso_surface_def *def, reel_error *error);

/// Gives the selected tiles a surface.
bool reel_iso_map_set_surface(reel_iso_map *map, const char *name, reel_error *error);

/// Adds an object, whose kind is a word.
bool reel_iso_map_add_object(reel_iso_map *map, const char *kind, float x, float z, int value,
                             reel_error *error);

/// Removes the objects on the selected tiles, and returns how many.
int reel_iso_map_remove_objects(reel_iso_map *map);

/// The size in pixels of the map's template, which its layers must have too.
reel_vec2 reel_iso_map_image_size(const reel_iso_map *map);

/// The pixel of the map's images that shows a place, which is in tiles and half units.
reel_vec2 reel_iso_map_project(const reel_iso_map *map, float x, float z, float height);

/// The height of the ground at a place, in half units; 0 in a pit.
float reel_iso_map_height(const reel_iso_map *map, float x, float z);

/// What is under a pixel. @c_only
typedef struct reel_iso_pick {
    /// The tile.
    int x, z;
    /// Its nearest corner.
    reel_iso_corner corner;
} reel_iso_pick;

/// Finds the tile that a pixel shows, or else the pit that is there at height 0.
bool reel_iso_map_pick(const reel_iso_map *map, reel_vec2 pixel, reel_iso_pick *pick);

/// Draws the ground shaded and in its surfaces' colours, for artists to paint over.
reel_image *reel_iso_map_template(const reel_iso_map *map, reel_error *error);

/// Appends JSON with each tile's corners and surface, the surfaces and the objects.
void reel_iso_map_collision(const reel_iso_map *map, reel_bytes *json);

/// Writes the indices of the tiles that can be walked on although under a quarter of them shows.
/// Returns how many there are, even beyond `capacity`; -1 if memory runs out.
int reel_iso_map_hidden_tiles(const reel_iso_map *map, int *tiles, int capacity);

#endif
