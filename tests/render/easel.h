// A renderer and one drawing, for tests that look at the pixels of 2D.
#ifndef REEL_TEST_EASEL_H
#define REEL_TEST_EASEL_H

#include <reel/drawing.h>
#include <reel/render.h>

#include "testing.h"

typedef struct easel {
    reel_offscreen *offscreen;
    reel_renderer *renderer;
    reel_assets *assets;
    reel_picture picture;
    reel_drawing *drawing;
    reel_frame frame;
    // The last frame.
    reel_image *image;
} easel;

// The lit part of a frame: its sum, as a number of white pixels, and the box around it.
typedef struct easel_ink {
    double area;
    int left, top, right, bottom;
} easel_ink;

int easel_set_up_desktop(void **state);
int easel_set_up_es(void **state);
int easel_tear_down(void **state);

// Starts a drawing in pixels, on black.
easel *easel_start(void **state);
void easel_render(easel *self, int width, int height);

// As 0xRRGGBB.
uint32_t easel_pixel(const easel *self, int x, int y);
// Of the green channel.
easel_ink easel_measure(const easel *self);

// Adds an opaque image in which no two pixels are alike, and returns its id.
reel_asset_id easel_add_pattern(easel *self, int width, int height);
uint32_t easel_pattern_at(int x, int y);

#endif
