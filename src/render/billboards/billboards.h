// The sprites of the 3D scene. Each is a quad that faces the camera, and whose pixels have depths
// of their own. All those of one set are one draw call for what is solid, and one for soft edges.
#ifndef REEL_RENDER_BILLBOARDS_H
#define REEL_RENDER_BILLBOARDS_H

#include <reel/assets.h>
#include <reel/sprite_set.h>

#include "render/gl.h"

// What billboards.glsl reads for each sprite.
typedef struct billboard {
    // From the camera; w: the metres that a pixel covers.
    reel_vec4 place;
    // Left, top, right and bottom: in pixels from the origin, and in the atlas.
    reel_vec4 box, source;
    reel_vec4 tint, glow;
} billboard;

// A set on the GPU.
typedef struct billboard_atlas {
    reel_asset_id id;
    // Premultiplied sRGB bytes; and depths, of which red and green are the high and low byte.
    GLuint colors, depths;
    // Where the top left corner of each frame is.
    reel_vec2 *corners;
    // Whether any pixel is partly clear.
    bool is_soft;
    // Those that the view sees: with filtered pixels, and with hard ones.
    reel_bytes seen[2];
} billboard_atlas;

// Starts zeroed.
typedef struct billboard_set {
    billboard_atlas *atlases;
    int count, capacity;
    GLuint vertex_array, buffer, hard_sampler;
} billboard_set;

// atlas.c

// Fills in an atlas that has its id. Free it even if this fails.
bool billboard_atlas_init(billboard_atlas *atlas, gl_device *device, const reel_sprite_set *set,
                          reel_error *error);
void billboard_atlas_free(billboard_atlas *atlas, gl_device *device);

// billboards.c. The first two are passes: one before the sky, and one after it.

struct view_job;
bool billboards_draw_solid(struct view_job *job, reel_error *error);
bool billboards_draw_soft(struct view_job *job, reel_error *error);
void billboards_free(billboard_set *set, gl_device *device);

#endif
