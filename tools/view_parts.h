// What the viewers of `reel view` share.
#ifndef REEL_VIEW_PARTS_H
#define REEL_VIEW_PARTS_H

#include <reel/reel.h>

// Dragging turns the first player's look, and the wheel changes `zoom`, which multiplies a
// distance.
void view_orbit(reel_world *world, reel_vec2 *last_pointer, float *zoom);

// Draws text as it is, in the top left or the bottom left corner.
void view_label(reel_world *world, const char *text, reel_anchor anchor);

#endif
