// Turns shapes into triangles. An edge is smoothed by a strip one pixel wide that fades across it,
// so the fragment shader stays as cheap as a sprite's.
#ifndef REEL_RENDER_SHAPES_H
#define REEL_RENDER_SHAPES_H

#include "render/draw/batch.h"

// A rectangle in pixels: a corner, the unit direction of its top edge, and its size.
typedef struct paint_box {
    placement place;
    reel_vec2 size;
} paint_box;

// How a shape is coloured.
typedef struct paint_brush {
    paint_batch *batch;
    // Where `uv` runs from 0 to 1, and the colour from the first to the second.
    paint_box box;
    uint8_t colors[2][4];
    drawing_source source;
    bool flip_x, flip_y;
    float opacity;
    // Half the width of the fading strip: 0.5, or 0 for hard edges.
    float fringe;
} paint_brush;

typedef struct paint_pen {
    float width;
    bool is_round, is_closed;
} paint_pen;

// shapes.c

// The `fade` of a vertex whose colour follows its height in the box.
#define SHAPE_FADE_DOWN (-1.0f)

// `fade` runs from 0 for the brush's first colour to 1 for its second.
void brush_add_vertex(const paint_brush *brush, reel_vec2 position, float coverage, float fade);
// How many straight pieces make this much of a circle look round.
int shape_arc_steps(float radius, float angle);
// Fills the brush's box, with hard edges.
void shape_quad(const paint_brush *brush);
// Fills the brush's box, or with a thickness draws a rim inside it.
void shape_rounded_box(const paint_brush *brush, float radius, float thickness);
// Joins a ring of `count` vertices to the ring that follows it.
void shape_join_rings(paint_batch *batch, int first, int count);
// Drops each point that repeats the one before, and returns how many are left.
int shape_drop_repeats(reel_vec2 *points, int count, bool is_closed);

// polygon.c

// `is_fan` promises that the first point sees all the others.
void shape_polygon(const paint_brush *brush, reel_vec2 *points, int count, bool is_fan);

// stroke.c

void shape_stroke(const paint_brush *brush, reel_vec2 *points, int count, paint_pen pen);
// One pixel for each step along the longer axis, both ends included.
void shape_pixel_line(const paint_brush *brush, const reel_vec2 *points, int count, bool is_closed);

#endif
