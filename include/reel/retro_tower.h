/// Towers of the retro machine: an endless round wall that turns, with sprites around it.
#ifndef REEL_RETRO_TOWER_H
#define REEL_RETRO_TOWER_H

#include <reel/retro.h>

/// A place on a tower. @c_only
typedef struct reel_tower_place {
    /// How far round it is; more is to the right.
    int angle;
    /// How high it is.
    int height;
    /// How far out from the wall it is.
    int out;
} reel_tower_place;

/// The radius of the wall.
int reel_tower_radius(reel_retro *retro);

/// Turns and scrolls the tower to put this angle and height in the middle of the screen. The back
/// layer follows more slowly. Call it in each frame, before drawing.
void reel_tower_look(reel_retro *retro, int angle, int height);

/// Draws a sprite at a place, behind the wall if it is on the far side. A `facing` of 0 is away
/// from the wall.
void reel_tower_draw(reel_retro *retro, reel_tower_place place, const reel_retro_sprite_def *def);

#endif
