// What the engine's other modules need of this one, and games do not.
#ifndef REEL_WORLD_INTERNAL_H
#define REEL_WORLD_INTERNAL_H

#include <reel/camera.h>
#include <reel/navigation.h>
#include <reel/playback.h>
#include <reel/tuning.h>
#include <reel/view.h>
#include <reel/world.h>

// Takes a player's camera that has been moved between ticks out of walls again. It changes nothing
// in the world.
void reel_camera_keep_clear(reel_world *world, int player, reel_picture_camera *camera);

// Whether the game has asked for its bots' view to be drawn.
bool reel_nav_is_shown(reel_world *world);

// The seconds of pictures that the game has asked to keep.
float reel_playback_kept(reel_world *world);

// Removes a tuning panel, if there is one with this name.
void reel_untune(reel_world *world, const char *name);

// What a view is told before each step.
typedef struct reel_view_frame {
    // The game's world.
    reel_world *game;
    // The real seconds since the last frame.
    float seconds;
    // The size of the window in pixels.
    int width, height;
    // Whether the game is being played.
    bool is_live;
} reel_view_frame;

// Comes before each `reel_world_step` of a world that was made with `is_view`.
void reel_view_begin_frame(reel_world *view, const reel_view_frame *frame);

// Whether the game should get none of the players' input.
bool reel_view_keeps_input(reel_world *view);

// Appends the `reel_input_event` structs that the view has for the game's next tick.
void reel_view_take_events(reel_world *view, reel_world *game, reel_bytes *events);

// `reel_world_fail` for a full arena: the message says how to raise the limit.
bool reel_world_fail_full(reel_world *world);

#endif
