// What the files of the world's aiming share.
#ifndef REEL_WORLD_AIM_H
#define REEL_WORLD_AIM_H

#include <reel/aim.h>

#include "world/world_private.h"

typedef struct world_crosshair {
    bool is_set;
    // Its `targets` is in the arena.
    reel_crosshair_def def;
    // Where it is, and how far it has yet to glide.
    reel_vec2 position, glide;
    reel_entity locked;
    // For how many seconds it has had that lock, and has been off that target.
    float lock_time, off_time;
    // The distance at which its point is drawn, which eases after the true one.
    float shown_distance;
} world_crosshair;

// crosshair.c

// If the player has none, fails the world and returns NULL.
world_crosshair *world_crosshair_get(reel_world *world, int player);
// NULL if the player has none.
const world_crosshair *world_crosshair_at(const reel_world *world, int player);
float world_crosshair_lock_strength(const world_crosshair *crosshair);

// picking.c

// `def` has been resolved. It does not find `gun` either, which may be none.
reel_pick world_pick(reel_world *world, reel_vec2 point, const reel_pick_def *def, reel_entity gun);
// The box in an entity's own space around what it and its children show, at rest. One that shows
// nothing is a point.
reel_bounds world_entity_box(reel_world *world, int index);

#endif
