// What the engine's other modules need of this one, and games do not.
#ifndef REEL_RENDER_INTERNAL_H
#define REEL_RENDER_INTERNAL_H

#include <reel/render.h>

// How many players a frame shows side by side; 1 unless the screen is split.
int reel_frame_viewport_count(const reel_frame *frame);

// The part of a frame that a player has.
reel_viewport reel_frame_viewport(const reel_frame *frame, int player);

// The camera at a moment between two, from 0 at `previous` to 1 at `current`. After a cut, or a
// change of projection, it is `current`.
reel_picture_camera reel_camera_between(const reel_picture_camera *previous,
                                        const reel_picture_camera *current, float blend);

#endif
