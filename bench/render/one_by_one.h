// The plain way to draw a picture of unlit, rigid models: one draw call for each item.
#ifndef REEL_BENCH_ONE_BY_ONE_H
#define REEL_BENCH_ONE_BY_ONE_H

#include <reel/render.h>

#include "render/gl.h"

enum {
    ONE_BY_ONE_MESHES = 8
};

typedef struct plain_mesh {
    reel_asset_id model;
    GLuint vertex_array, vertices, indices;
    int index_count;
} plain_mesh;

typedef struct one_by_one {
    gl_device device;
    gl_target target, resolved;
    GLuint program;
    GLint matrix, color;
    plain_mesh meshes[ONE_BY_ONE_MESHES];
    int mesh_count;
} one_by_one;

// Prepares to draw frames of this one's size and models, with this many samples a pixel. A
// `tuned` peer gives its colour to the vertex shader, which is less usual and faster without a GPU.
bool one_by_one_init(one_by_one *peer, const reel_frame *frame, int samples, bool tuned,
                     reel_error *error);

// Both pictures must hold the same items. The background is the sky's horizon colour.
void one_by_one_draw(one_by_one *peer, const reel_frame *frame);

// Reads the last frame: RGBA, with the bottom row first.
void one_by_one_read(one_by_one *peer, uint8_t *pixels);

void one_by_one_free(one_by_one *peer);

#endif
