/// Tracks of the retro machine: a ground in perspective, with a closed spline on it. X and Z are
/// pixels of the ground's image, which repeats. A yaw of 0 looks up the image, and a quarter turn
/// to its right.
#ifndef REEL_RETRO_MODE7_H
#define REEL_RETRO_MODE7_H

#include <reel/retro.h>

/// The distance in pixels from the eye to the screen: what is this far away has its own size.
#define REEL_MODE7_FOCUS 160

/// Where a track is seen from. @c_only
typedef struct reel_mode7_view {
    /// The eye. Its `y` is the height above the ground, from 1 to 255 pixels.
    reel_retro_vec3 position;
    /// The way that it looks.
    int yaw;
    /// How far it looks down, up to an eighth of a turn either way.
    int pitch;
    /// How far along the track it is. The hills ahead are those that follow from there.
    int distance;
} reel_mode7_view;

/// The length of a lap.
int reel_mode7_length(reel_retro *retro);

/// The place at a distance along the track, and `side` to the right of its middle. Its `y` is 0.
reel_retro_vec3 reel_mode7_place(reel_retro *retro, int distance, int side);

/// The yaw that looks along the track at a distance.
int reel_mode7_heading(reel_retro *retro, int distance);

/// The height of the track's hills at a distance.
int reel_mode7_height(reel_retro *retro, int distance);

/// Shows the ground and turns the skyline. Call it in each frame, before drawing.
void reel_mode7_look(reel_retro *retro, const reel_mode7_view *view);

/// Draws a sprite at a place, whose `y` is above the ground. It shrinks with distance, and sinks
/// behind crests. A `scale` of one makes its pixels as large as the ground's.
void reel_mode7_draw(reel_retro *retro, reel_retro_vec3 position, const reel_retro_sprite_def *def);

#endif
