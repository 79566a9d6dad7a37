// Gathers triangles, in pixels from the target's top left, into as few draw calls as their order
// allows. It clips them itself, so a clip may be turned and never starts a new call.
#ifndef REEL_RENDER_BATCH_H
#define REEL_RENDER_BATCH_H

#include <reel/render.h>

#include "drawing/drawing.h"
#include "render/draw/plane.h"
#include "render/gl.h"

typedef struct paint_vertex {
    reel_vec2 position;
    // From 0 to 1 across the sprite or shape.
    reel_vec2 uv;
    // The texels that `uv` spans. All zero for a plain colour, which fits into any call.
    drawing_source source;
    // Multiplied by its alpha, as all colours here are.
    uint8_t color[4];
    // Opacity, and the fade of a smooth edge. A game's shader does not see it.
    float coverage;
} paint_vertex;

typedef struct paint_texture {
    GLuint name;
    // Mipmaps are slow without a GPU, so a call uses them only if something in it is shrunk.
    bool is_hard, is_shrunk;
} paint_texture;

// A point is inside if it is on the inner side of each edge, and inside `outer` too.
typedef struct paint_clip {
    reel_vec2 normals[4];
    float distances[4];
    const struct paint_clip *outer;
    // Whether its edges fade over a pixel. Only the innermost clip's do.
    bool is_smooth;
} paint_clip;

typedef struct paint_batch {
    gl_device *device;
    GLuint vertex_array, vertex_buffer, index_buffer;
    GLuint nearest, linear, mipmapped;
    DRAWING_LIST(paint_vertex) vertices;
    DRAWING_LIST(uint32_t) indices, unclipped;
    // Where the shape starts that is being added.
    int shape_vertex, shape_index;
    paint_texture texture;
    // The clip of the shapes to come, or NULL.
    const paint_clip *clip;
    reel_pass_stats stats;
    bool is_out_of_memory;
} paint_batch;

// Makes room for `total` items in a list on the C heap, or notes that memory has run out.
#define PAINT_ROOM(batch, list, total)                                                             \
    (REEL_RESERVE(NULL, (list).items, (list).capacity, total) || batch_fail_memory(batch))

static inline bool batch_fail_memory(paint_batch *batch) {
    batch->is_out_of_memory = true;
    return false;
}

void batch_init(paint_batch *batch, gl_device *device);
void batch_free(paint_batch *batch);

// Draws what has been gathered, with the program and blending that are set.
void batch_flush(paint_batch *batch);

void batch_bind_texture(const paint_batch *batch, int unit, paint_texture texture);
void batch_use_texture(paint_batch *batch, paint_texture texture);

// Adds vertices to the open shape, for the caller to fill in. NULL if memory runs out.
paint_vertex *batch_vertices(paint_batch *batch, int count);

// Corners count from the first vertex of the open shape.
void batch_triangle(paint_batch *batch, int a, int b, int c);
void batch_quad(paint_batch *batch, int a, int b, int c, int d);

void batch_end_shape(paint_batch *batch);

void paint_pack_color(reel_color color, uint8_t packed[4]);
void paint_mix_colors(const uint8_t from[4], const uint8_t to[4], float amount, uint8_t mixed[4]);

#endif
