// What the viewers of `reel view` share.
#ifndef REEL_VIEW_PARTS_H
#define REEL_VIEW_PARTS_H

#include <reel/reel.h>

// Dragging turns the first player's look, and the wheel changes `zoom`, which multiplies a
// distance.
void view_orbit(reel_world *world, reel_vec2 *last_pointer, float *zoom);

// The camera over something flat.
typedef struct view_pan {
    reel_vec2 center;
    float zoom;
} view_pan;

// One that shows all of an area: its left, top, width and height.
view_pan view_pan_fit(reel_world *world, reel_vec4 area);
// Lets keys scroll and the wheel zoom, then draws the backdrop and says so.
void view_pan_draw(reel_world *world, view_pan *pan);

// Draws text as it is, in the top left or the bottom left corner.
void view_label(reel_world *world, const char *text, reel_anchor anchor);

#endif
