/// The sun, the sky and the fog of a world, and lines for debugging. Without any of these calls, a
/// world has a clear day.
#ifndef REEL_SCENE_H
#define REEL_SCENE_H

#include <reel/game.h>
#include <reel/picture.h>

/// Sets the sun.
void reel_sun(reel_world *world, const reel_sun_def *def);

/// Sets the sky.
void reel_sky(reel_world *world, const reel_sky_def *def);

/// Sets the fog.
void reel_fog(reel_world *world, const reel_fog_def *def);

/// Turns bloom on: glows, highlights and added light spill over their surroundings. A `strength` of
/// 0 turns it off again. @optional def
void reel_bloom(reel_world *world, const reel_bloom_def *def);

/// Draws a line in the world for this tick; white without a colour. @optional color
void reel_debug_line(reel_world *world, reel_vec3 from, reel_vec3 to, reel_color color);

/// Draws the edges of a box for this tick. @optional color
void reel_debug_box(reel_world *world, reel_vec3 center, reel_vec3 size, reel_color color);

/// Draws three circles of a sphere for this tick. @optional color
void reel_debug_sphere(reel_world *world, reel_vec3 center, float radius, reel_color color);

#endif
