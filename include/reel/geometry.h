/// Collision geometry that is costly to prepare: convex hulls, triangle meshes and height fields.
/// Any number of colliders may share one. It must outlive them, and every snapshot that holds them.
#ifndef REEL_GEOMETRY_H
#define REEL_GEOMETRY_H

#include <reel/math.h>
#include <reel/memory.h>

/// The most corners that a hull keeps. Of more, it keeps those that stick out farthest.
#define REEL_MAX_HULL_CORNERS 64

/// No position or size may be larger than this, in metres.
#define REEL_PHYSICS_RANGE 1e6f

/// A hull, a mesh or a height field.
typedef struct reel_geometry reel_geometry;

/// Triangles, which are solid from both sides.
typedef struct reel_triangles {
    /// The vertices. Those at the same place are welded.
    const reel_vec3 *positions;
    /// Three for each triangle, or NULL if each three vertices make one.
    const uint32_t *indices;
    /// The surface of each triangle, or NULL. 0 is the collider's own.
    const uint8_t *surfaces;
    /// How many vertices and triangles there are.
    int position_count, triangle_count;
} reel_triangles;

/// A grid of heights around the origin, which is solid below.
typedef struct reel_heights {
    /// Row after row: X runs fastest.
    const float *heights;
    /// The surface of each of the `(columns - 1) * (rows - 1)` cells, or NULL.
    const uint8_t *surfaces;
    /// How many heights there are along X and along Z.
    int columns, rows;
    /// The distance between neighbours.
    float spacing;
} reel_heights;

/// A grid of heights that is asked for as it is needed, so that it may be vast and take no memory.
/// Its functions are called on any thread. If its heights change, make its bodies anew. @c_only
typedef struct reel_height_source {
    /// Writes a rectangle of heights, row after row.
    void (*read)(const void *context, int column, int row, int columns, int rows, float *heights);
    /// The surface at a place; NULL for the collider's own.
    int (*surface)(const void *context, float x, float z);
    /// Passed to both.
    const void *context;
    /// Its first and last column and row.
    int first_column, first_row, last_column, last_row;
    /// The X and Z of column 0, row 0.
    reel_vec2 corner;
    /// The distance between neighbours.
    float spacing;
    /// No height is outside these.
    float low, high;
} reel_height_source;

/// Makes the convex hull of some points, in `arena` or, if that is NULL, on the C heap. Fails if
/// the points lie in one plane.
reel_geometry *reel_geometry_hull(reel_arena *arena, const reel_vec3 *points, int count,
                                  reel_error *error);

/// Makes a mesh. Triangles with no area or with a corner that is not finite are skipped.
reel_geometry *reel_geometry_mesh(reel_arena *arena, const reel_triangles *triangles,
                                  reel_error *error);

/// Makes a height field.
reel_geometry *reel_geometry_heights(reel_arena *arena, const reel_heights *heights,
                                     reel_error *error);

/// Makes a height field that reads from a source.
reel_geometry *reel_geometry_height_source(reel_arena *arena, const reel_height_source *source,
                                           reel_error *error);

/// Frees geometry. Accepts NULL.
void reel_geometry_destroy(reel_geometry *geometry);

/// How many triangles were skipped; worth a warning if it is not 0.
int reel_geometry_skipped(const reel_geometry *geometry);

/// The box that holds it.
reel_bounds reel_geometry_bounds(const reel_geometry *geometry);

#endif
