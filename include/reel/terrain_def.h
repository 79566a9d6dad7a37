/// What describes a terrain, and the changes to one. Heights count from the terrain's origin.
#ifndef REEL_TERRAIN_DEF_H
#define REEL_TERRAIN_DEF_H

#include <reel/math.h>
#include <reel/model.h>

/// The most layers that a terrain has.
#define REEL_MAX_TERRAIN_LAYERS 8

/// The most of its layers that have a texture.
#define REEL_MAX_TERRAIN_TEXTURES 4

/// The most kinds of thing that are scattered over it.
#define REEL_MAX_SCATTER 8

/// One kind of ground, such as grass or rock, and where it lies.
typedef struct reel_terrain_layer_def {
    /// What brushes and scatter call it.
    const char *name;
    /// Its colour, which multiplies its texture. @default {1, 1, 1, 1}
    reel_color color;
    /// A second colour that it has in patches.
    reel_color mottle;
    /// An image that repeats over it.
    const char *texture;
    /// The width of that image on the ground. @default 4 @range 0.01..10000 @unit m
    float texture_size;
    /// The lowest that it lies. @default -1000000 @range -1000000..1000000 @unit m
    float min_height;
    /// The highest that it lies. @default 1000000 @range -1000000..1000000 @unit m
    float max_height;
    /// The gentlest slope that it lies on. @range 0..1.5708 @unit rad
    float min_slope;
    /// The steepest slope that it lies on. @default 1.5708 @range 0..1.5708 @unit rad
    float max_slope;
    /// The height over which its edge wanders and fades. @default 2 @range 0.001..10000 @unit m
    float blend;
    /// How strongly the finer fractal shows in it. @default 1 @range 0..10
    float bumps;
    /// Whether it lies only where it is painted.
    bool only_painted;
    /// The numbered surface that bodies and rays find on it, or 0. @range 0..255
    int surface;
} reel_terrain_layer_def;

/// One kind of plant or rock, and where it stands.
typedef struct reel_scatter_def {
    /// A model file, or a mesh that the game has defined. Its origin stands on the ground.
    const char *model;
    /// The distance between neighbours, where they are thickest. @default 8 @range 0.1..10000
    /// @unit m
    float spacing;
    /// The share of the ground that they keep to, in clumps. @default 1 @range 0..1
    float cover;
    /// The name of the layer that they stand on. Without one, any will do.
    const char *layer;
    /// The lowest that they stand. @default -1000000 @range -1000000..1000000 @unit m
    float min_height;
    /// The highest that they stand. @default 1000000 @range -1000000..1000000 @unit m
    float max_height;
    /// The steepest slope that they stand on. @default 0.7 @range 0..1.5708 @unit rad
    float max_slope;
    /// The least and the greatest scale. @default {0.75, 1.25} @range 0.001..1000
    reel_vec2 scale;
    /// From 0 for upright to 1 for square to the ground. @range 0..1
    float lean;
    /// Multiplies their colours. @default {1, 1, 1, 1}
    reel_color color;
    /// How much their colours differ. @default 0.2 @range 0..1
    float variety;
    /// How far away they are drawn; at most 100 spacings. @default 200 @range 1..100000 @unit m
    float distance;
    /// Whether they cast no shadows.
    bool no_shadow;
    /// A built-in shape, instead of a model. Its bottom stands on the ground.
    reel_shape shape;
    /// The size of the shape. @default {1, 1, 1} @range 0.001..10000 @unit m
    reel_vec3 size;
} reel_scatter_def;

/// A valley along Z, around the terrain's origin.
typedef struct reel_valley_def {
    /// The width of its floor; 0 for no valley. @range 0..100000 @unit m
    float width;
    /// The height of its floor. @range -100000..100000 @unit m
    float floor;
    /// How far each side takes to climb to the hills. @default 60 @range 0.01..100000 @unit m
    float sides;
    /// How far it winds to each side. @range 0..100000 @unit m
    float meander;
} reel_valley_def;

/// An island, whose sea is at height 0.
typedef struct reel_island_def {
    /// About how much of the terrain is land. @default 0.42 @range 0.05..0.6
    float land;
    /// How deeply bays and capes break up its coast. @default 0.6 @range 0..2
    float bays;
    /// How many mountain ranges it has. @default 2 @range 0..8
    int ranges;
    /// How deeply rain has worn them. @default 1 @range 0..10
    float erosion;
    /// The way that the wind blows, along X and Z. @default {-1, 0.3} @range -1000..1000
    reel_vec2 wind;
    /// The mean rain on its land. Grass needs 0.3, and forest 0.56. @default 0.5 @range 0..2
    float rain;
    /// Scales the number of its rivers; 0 is none. @default 1 @range 0..10
    float rivers;
    /// The width of its beaches. @default 9 @range 0..10000 @unit m
    float beach;
    /// The depth of the open sea. @default 16 @range 0.1..10000 @unit m
    float sea_depth;
} reel_island_def;

/// What a brush does.
typedef enum reel_brush_mode {
    /// Raises the ground by `amount` metres, or lowers it if that is below 0.
    REEL_BRUSH_MODE_RAISE,
    /// Takes the ground the share `amount` of the way to the height of `position`.
    REEL_BRUSH_MODE_FLATTEN,
    /// Takes the ground the share `amount` of the way to the mean of its neighbours.
    REEL_BRUSH_MODE_SMOOTH,
    /// Paints the share `amount` of `layer`.
    REEL_BRUSH_MODE_PAINT,
    /// Takes away the share `amount` of the paint.
    REEL_BRUSH_MODE_ERASE,
} reel_brush_mode;

/// One dab of a round brush.
typedef struct reel_brush_def {
    /// What it does.
    reel_brush_mode mode;
    /// Its middle. @range -1000000..1000000 @unit m
    reel_vec3 position;
    /// How far it reaches; at most 512 spacings. @default 8 @range 0.001..1000000 @unit m
    float radius;
    /// The share of the radius in which it has all its strength. @range 0..1
    float hardness;
    /// How much it does. @default 1 @range -100000..100000
    float amount;
    /// The name of the layer to paint.
    const char *layer;
} reel_brush_def;

/// A terrain. Its heights come from `heights`, `height_map` or `island`, or else from a fractal.
typedef struct reel_terrain_def {
    /// A `.terrain` file that holds the def. Of the other fields, only `megatexture`, `edits` and
    /// `strokes` then count, in place of the file's.
    const char *file;
    /// Heights, row after row: X runs fastest. @count height_count @unit m
    const float *heights;
    /// How many there are.
    int height_count;
    /// How many heights make a row of `heights` or of a raw height map. Without a number the grid
    /// is square. @range 0..16385
    int columns;
    /// A grey PNG of 16 or 8 bits, or a `.r16` or `.raw` file. Its top is towards -Z.
    const char *height_map;
    /// Makes it an island, as high as `height` and, without a `size`, 512 m wide.
    const reel_island_def *island;
    /// The size of a fractal along X and Z; without one it is endless. For other heights, its X
    /// sets `spacing`. @range 0..1000000 @unit m
    reel_vec2 size;
    /// The distance between neighbouring heights. @default 2 @range 0.01..1000 @unit m
    float spacing;
    /// The height of white in a height map, or the most that a fractal reaches; 0 is flat.
    /// @default 80 @range 0..100000 @unit m
    float height;
    /// Picks the fractal, and where things are scattered.
    int seed;
    /// The distance between hills, rounded to `spacing` times a power of two. @default 128
    /// @range 0.01..1000000 @unit m
    float hill_size;
    /// How much of its height each finer step of the fractal keeps. @default 0.48 @range 0..0.9
    float roughness;
    /// From 0 for round hills to 1 for sharp ridges. @default 0.5 @range 0..1
    float ridges;
    /// Above 0, the fractal is made of this many square tiles, whose edges match in any order.
    /// @range 0..1024
    int tiles;
    /// The side of a tile, rounded to `spacing` times a power of two from 256. @default 512
    /// @range 0.01..1000000 @unit m
    float tile_size;
    /// The tiles that follow each other along X and along Z, again and again. Without them the
    /// order is random. @count tile_order_count @index
    const int *tile_order;
    /// How many there are.
    int tile_order_count;
    /// A valley through it.
    reel_valley_def valley;
    /// Its kinds of ground. The first lies everywhere, and each other covers those before it.
    /// Without any it has "grass", "sand", "rock" and "snow". @count layer_count
    const reel_terrain_layer_def *layers;
    /// How many there are.
    int layer_count;
    /// The layer that is painted at each height, from 1; or 0 for none. @count paint_count
    const uint8_t *paint;
    /// How many there are: none, or one for each height.
    int paint_count;
    /// What stands on it. @count scatter_count
    const reel_scatter_def *scatter;
    /// How many kinds there are.
    int scatter_count;
    /// A file of sculpting and paint that was saved from it.
    const char *edits;
    /// Dabs that are made on it after that, at places that count from its origin.
    /// @count stroke_count
    const reel_brush_def *strokes;
    /// How many there are.
    int stroke_count;
    /// A tile set of Tiled, such as `reel tiles` makes, that covers it in place of its layers'
    /// colours. It has a kind of ground with the name of each layer.
    const char *tile_set;
    /// How many spacings wide such a tile is. @default 1 @range 1..64
    int tile_span;
    /// A `.mega` file that covers it, in place of its layers' colours. It needs a size.
    const char *megatexture;
    /// An image whose light and dark show close up, in place of the built-in grain.
    const char *detail_map;
    /// The width of the detail map on the ground. @default 4 @range 0.01..10000 @unit m
    float detail_size;
    /// How strongly the detail map shows. @default 0.5 @range 0..4
    float detail;
    /// Scales the number of triangles along each side of what is seen. @default 1 @range 0.25..4
    float fineness;
    /// How far away it is drawn. @default 2000 @range 1..100000 @unit m
    float distance;
} reel_terrain_def;

/// New heights or paint for a rectangle of a terrain's grid.
typedef struct reel_terrain_area_def {
    /// The first column, from 0 at the -X edge, or at the origin of an endless terrain.
    /// @range -4000000..4000000
    int column;
    /// The first row, counted in the same way along Z. @range -4000000..4000000
    int row;
    /// How many values make a row. Without a number the area is square. @range 0..16385
    int columns;
    /// Heights, row after row. @count height_count @unit m
    const float *heights;
    /// How many there are.
    int height_count;
    /// The layer to paint at each height, from 1; or 0 for none. @count paint_count
    const uint8_t *paint;
    /// How many there are.
    int paint_count;
} reel_terrain_area_def;

/// The ground at one place.
typedef struct reel_ground {
    /// Its height.
    float height;
    /// The direction out of it.
    reel_vec3 normal;
    /// How steep it is, in radians.
    float slope;
    /// The name of the layer that shows most.
    const char *layer;
    /// That layer's numbered surface, or 0.
    int surface;
} reel_ground;

/// What a part of an island is. Each is painted with the layer that it names, if there is one.
typedef enum reel_biome {
    /// The open sea: layer "deep".
    REEL_BIOME_SEA,
    /// The shelf around the coast: layer "sand".
    REEL_BIOME_SHALLOWS,
    /// A beach: layer "sand".
    REEL_BIOME_BEACH,
    /// Dry land: layer "scrub".
    REEL_BIOME_SCRUB,
    /// Grassland: layer "grass".
    REEL_BIOME_GRASS,
    /// Wet land below the tree line: layer "forest".
    REEL_BIOME_FOREST,
    /// Land too steep for plants: layer "rock".
    REEL_BIOME_ROCK,
    /// A river: layer "river".
    REEL_BIOME_RIVER,
} reel_biome;

/// An island at the nearest of its heights, as it was made.
typedef struct reel_climate {
    /// What it is.
    reel_biome biome;
    /// How much rain falls.
    float rain;
    /// The area that drains through it, in square metres times their rain.
    float flow;
    /// The level step to where its water runs next; zero at sea.
    reel_vec3 downstream;
} reel_climate;

/// The facts of an island, as it was made.
typedef struct reel_island_facts {
    /// A level place behind a beach, with much room to build around it.
    reel_vec3 start;
    /// The area of its land, and of what is level and neither beach nor river, in square metres.
    float land, level_land;
} reel_island_facts;

/// One thing that is scattered.
typedef struct reel_scattered {
    /// Which of the terrain's `scatter` it is. @index
    int kind;
    /// Where it stands.
    reel_vec3 position;
    /// How it is turned.
    reel_quat rotation;
    /// Its scale.
    float scale;
    /// From -1 to 1: how its colour differs.
    float shade;
} reel_scattered;

#endif
