// Where the triangles of a model lie in a texture.
#ifndef REEL_BAKE_LAYOUT_H
#define REEL_BAKE_LAYOUT_H

#include "../posed.h"

typedef struct layout_triangle {
    const posed_piece *piece;
    int index;
    // Its corners in the texture, from 0 to 1.
    reel_vec2 uvs[3];
} layout_triangle;

// The triangles of one piece follow each other, in order.
typedef struct layout {
    layout_triangle *triangles;
    int count, width, height;
} layout;

// A patch of neighbouring triangles that lies flat.
typedef struct layout_chart {
    // Its place in a list of the layout's triangles.
    int first, count;
    // In metres.
    reel_vec2 size;
    // In texels, once it is packed.
    int x, y, width, height;
} layout_chart;

static inline float layout_cross(reel_vec2 from, reel_vec2 to, reel_vec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

// overlap.c

// Moves to the end of `members` each triangle that overlaps one which stays. Returns how many stay,
// or -1 if memory runs out. With `stops_early` it returns 0 at the first overlap.
int layout_drop_overlaps(const layout *sheet, int *members, int count, bool stops_early);

// Whether every triangle that has an area has a part of the texture to itself.
bool layout_is_unique(const layout *sheet);

// unwrap.c

// Gives the triangles new corners, with `padding` texels around each chart. With `keeps_creases`
// no chart crosses a hard edge, as a normal map needs.
bool layout_unwrap(layout *sheet, int padding, bool keeps_creases, reel_error *error);

// pack.c

// Sorts the charts, and places them at the largest scale that fits. False if none does.
bool layout_pack(layout_chart *charts, int count, int width, int height, int padding);

// raster.c

// For each texel, the triangle that covers or touches it, or -1. The caller frees it.
int *layout_raster(const layout *sheet);

// The place that a texel stands for: a little inside its triangle, if it is at the edge.
posed_place layout_place(const layout *sheet, int triangle, int x, int y);

// Gives every texel whose `is_known` is false the mean of its nearest known ones, and makes it
// known. Each has `channels` values. False if memory runs out.
bool layout_spread(const layout *sheet, float *values, int channels, bool *is_known);

#endif
