// The 2D renderer, as the frame sees it.
#ifndef REEL_RENDER_PAINTER_H
#define REEL_RENDER_PAINTER_H

#include <reel/render.h>

#include "render/gl.h"

typedef struct painter painter;

// The texture of one of the picture's screens.
typedef struct scene_screen {
    GLuint texture; // 0 if its canvas is gone
    bool nearest;
} scene_screen;

painter *painter_create(gl_device *device, reel_error *error);

// Accepts NULL.
void painter_destroy(painter *self);

// Whether the picture's 2D covers every pixel, so that the 3D scene need not be drawn.
bool painter_hides_scene(const reel_frame *frame);

// Starts a frame, and paints the canvases of the picture's screens. `screens` has room for them
// all.
bool painter_begin(painter *self, const reel_frame *frame, scene_screen *screens,
                   reel_error *error);

// Draws the picture's 2D, the view's and then the overlay, into a GL_RGBA8 target of the frame's
// size. It leaves that target bound, and blending off.
bool painter_draw(painter *self, const reel_frame *frame, const gl_target *target,
                  reel_pass_stats *stats, reel_error *error);

// `painter_draw` for the view's 2D and the overlay alone, in a frame whose picture has been drawn.
bool painter_draw_overlay(painter *self, const reel_frame *frame, const gl_target *target,
                          reel_pass_stats *stats, reel_error *error);

// From now on `texture`, which holds sRGB bytes from the top row, is shown in place of an image.
// There are REEL_MAX_FEEDS such places, and a texture of 0 empties one.
void painter_replace_image(painter *self, int place, reel_asset_id image, GLuint texture);

// What was wrong with a game's shader or font in the last frame, or NULL.
const char *painter_problem(const painter *self);

#endif
