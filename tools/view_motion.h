// What `reel view` draws to show how a model moves: ghosts, trails, its skeleton and its weights.
#ifndef REEL_VIEW_MOTION_H
#define REEL_VIEW_MOTION_H

#include <reel/reel.h>

enum {
    VIEW_GHOSTS = 5,
    VIEW_TRAILS = 5,
    VIEW_TRAIL_TICKS = 90
};

// It starts zeroed, with everything off.
typedef struct motion_view {
    bool shows_ghosts, shows_trails, shows_skeleton, shows_weights;
    // One more than the node whose trail and weights are shown; 0 for all.
    int chosen;
    reel_entity ghosts[VIEW_GHOSTS], painted;
    int ghost_ticks, trail_ticks;
    reel_vec3 trails[VIEW_TRAILS][VIEW_TRAIL_TICKS];
} motion_view;

// Call it in every draw. It adds its switches to the window that is open, if `has_window`.
void view_motion_draw(reel_world *world, motion_view *view, reel_entity model, bool has_window);

#endif
