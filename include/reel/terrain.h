/// Terrain by itself, with no world: a grid of heights that may be endless, its kinds of ground,
/// and what stands on it. Places count from its origin, which is the middle of one that has a size.
/// Many threads may read one at once, and all get the same values on every machine.
#ifndef REEL_TERRAIN_H
#define REEL_TERRAIN_H

#include <reel/fields.h>
#include <reel/terrain_picture.h>

/// The finest level of a terrain's fractal.
#define REEL_TERRAIN_FINEST_LEVEL (-6)

/// The part of a terrain that never changes.
typedef struct reel_landscape reel_landscape;

/// The grid of a landscape. @c_only
typedef struct reel_terrain_grid {
    /// The first and the last column and row. An endless one ends 400 km, or 4 million heights,
    /// from its origin.
    int first_column, first_row, last_column, last_row;
    /// The X and Z of column 0, row 0.
    reel_vec2 corner;
    /// The distance between neighbours.
    float spacing;
    /// No height is outside these, until it is changed.
    float low, high;
    /// Whether it was given no size.
    bool is_endless;
} reel_terrain_grid;

/// A landscape and its changes. Set the first two fields, and leave the rest zero. @c_only
typedef struct reel_terrain {
    /// What it started as, which must outlive it.
    const reel_landscape *landscape;
    /// Where its changes are kept; NULL for the C heap.
    reel_arena *arena;
    /// The squares that have changed.
    reel_terrain_patch *patches;
    /// Their indices, sorted by Z and then X.
    int *order;
    /// How many there are, and how much room each array has.
    int patch_count, patch_capacity, order_capacity;
    /// The sum of their hashes.
    uint64_t edit_hash;
    /// No height in them is outside these.
    float low, high;
} reel_terrain;

/// A rectangle of samples, `spacing` times 2 to the power of `level` apart. Below level 0 they are
/// those of the finer fractal, which shades the ground and does not shape it. @c_only
typedef struct reel_terrain_rect {
    /// The first sample, counted in samples from column 0, row 0.
    int x, z;
    /// How many samples there are along X and Z.
    int columns, rows;
    /// From `REEL_TERRAIN_FINEST_LEVEL` to 20.
    int level;
} reel_terrain_rect;

/// Where a rectangle is baked to: four bytes a sample. Each may be NULL. @c_only
typedef struct reel_terrain_bake_job {
    /// The mean linear colour of each layer's texture; NULL for white.
    const reel_vec3 *texture_colors;
    /// The image of each layer, or NULL, to bake in place of its mean colour.
    const reel_image *const *textures;
    /// The way that the sun's light travels.
    reel_vec3 sun;
    /// Whether `colors` are lit by it, and whether hills cast shadows. Those are the only part of
    /// a bake that depends on what is far away.
    bool is_lit, has_shadows;
    /// The finest level at which shadows are traced, from 0.
    int shadow_level;
    /// sRGB colours, darker in hollows; and how much of the sun's light the ground catches.
    uint8_t *colors;
    /// The X, Y and Z of normals, from 0 for -1 to 255 for 1; and how much sun clears the hills.
    uint8_t *normals;
    /// The shares of the layers that have textures.
    uint8_t *shares;
} reel_terrain_bake_job;

/// Makes a landscape from a copy of `def`, which may be NULL. Files come from `source`.
reel_landscape *reel_landscape_create(const reel_terrain_def *def, reel_source source,
                                      reel_error *error);

/// Frees a landscape. Accepts NULL.
void reel_landscape_destroy(reel_landscape *landscape);

/// Its def, with the defaults filled in, and `REEL_ZERO` where zero was asked for.
const reel_terrain_def *reel_landscape_settings(const reel_landscape *landscape);

/// Its grid.
const reel_terrain_grid *reel_landscape_grid(const reel_landscape *landscape);

/// A hash of all that it was made from.
uint64_t reel_landscape_hash(const reel_landscape *landscape);

/// Replaces a terrain's changes by the `edits` and `strokes` of its def. If that fails, it is as it
/// was.
bool reel_terrain_start(reel_terrain *terrain, reel_source source, reel_error *error);

/// Frees a terrain's changes, which leaves it as its landscape is.
void reel_terrain_reset(reel_terrain *terrain);

/// Writes the heights of a rectangle, row after row. Past an edge, they are those of the edge.
void reel_terrain_read(const reel_terrain *terrain, reel_terrain_rect rect, float *heights);

/// The height of its triangles at a place.
float reel_terrain_height(const reel_terrain *terrain, float x, float z);

/// All about the ground at a place.
reel_ground reel_terrain_ground(const reel_terrain *terrain, float x, float z);

/// The weather and the water of an island at a place; all zero for another terrain.
reel_climate reel_terrain_climate(const reel_terrain *terrain, float x, float z);

/// The facts of an island; false for another terrain.
bool reel_terrain_island(const reel_terrain *terrain, reel_island_facts *facts);

/// The X of the middle of its valley.
float reel_terrain_valley(const reel_terrain *terrain, float z);

/// Lists one kind of scatter from `low` up to `high` in X and Z, and returns the whole count.
int reel_terrain_scatter(const reel_terrain *terrain, int kind, reel_vec2 low, reel_vec2 high,
                         reel_scattered *items, int capacity);

/// Bakes the look of a rectangle. Fails only if memory runs out.
bool reel_terrain_bake(const reel_terrain *terrain, reel_terrain_rect rect,
                       const reel_terrain_bake_job *job, reel_error *error);

/// Sculpts or paints.
bool reel_terrain_brush(reel_terrain *terrain, const reel_brush_def *def, reel_error *error);

/// Replaces heights or paint. What is past an edge is left out.
bool reel_terrain_write(reel_terrain *terrain, const reel_terrain_area_def *def, reel_error *error);

/// Appends the bytes of a file of its changes. If it was made from an array, that is in it too.
bool reel_terrain_encode(const reel_terrain *terrain, reel_bytes *file, reel_error *error);

/// Replaces its changes by those of such a file. If that fails, it is as it was.
bool reel_terrain_decode(reel_terrain *terrain, const void *data, size_t size, reel_error *error);

#endif
