/// Playback: the last seconds shown again from their stored pictures, as for a kill-cam or the
/// replay of a goal. The game goes on meanwhile, and its 2D and its sound stay live.
/// @namespace playback
#ifndef REEL_PLAYBACK_H
#define REEL_PLAYBACK_H

#include <reel/game.h>
#include <reel/picture.h>

/// The most seconds of pictures that are kept.
#define REEL_MAX_PLAYBACK 60

/// A stretch of the past to show.
typedef struct reel_playback_def {
    /// How long ago it begins. @default 3 @range 0..60 @unit s
    float ago;
    /// How much game time it covers. It may run past the present. Without one, it is `ago`.
    /// @range 0..1000 @unit s
    float length;
    /// How fast it plays. @default 1 @range 0.01..1
    float speed;
    /// An entity with a model, which the camera goes with. Without one, the cameras are as they
    /// were.
    reel_entity follow;
    /// An entity with a model, which the camera looks at. Without one, it looks ahead of `follow`.
    reel_entity watch;
    /// Where the camera is from `follow`, with +Z towards what it looks at. Walls push it in.
    /// @default {-0.7, 2, -2.2} @range -10000..10000 @unit m
    reel_vec3 position;
    /// The point that it looks at, from `watch`. @default {0, 1, 0} @range -10000..10000 @unit m
    reel_vec3 target;
    /// The angle that it sees from bottom to top. @default 0.8 @range 0.001..3.1 @unit rad
    float fov;
} reel_playback_def;

/// Keeps the pictures of this many seconds from now on; at first, none.
void reel_playback_keep(reel_world *world, float seconds);

/// Shows a stretch of the past in place of the 3D scene. All of it must be kept until it is shown.
/// @optional def
void reel_playback_play(reel_world *world, const reel_playback_def *def);

/// Whether the past is being shown.
bool reel_playback_is_playing(reel_world *world);

/// Goes back to the present.
void reel_playback_stop(reel_world *world);

/// What a frame shows of a playback. It owns nothing, and is valid until the next tick. @c_only
typedef struct reel_playback_moment {
    /// The pictures on either side of it, with the playback's camera and the present's 2D.
    reel_picture previous, current;
    /// How far it is from the one to the other, from 0 to 1.
    float blend;
} reel_playback_moment;

/// For a program that draws a world: the moment to show, `blend` of the way through the last tick.
/// False if no playback is on. A picture is stored only if `reel_world_picture` was called for its
/// tick; the nearest ones stand in for the others. @c_only
bool reel_playback_show(reel_world *world, float blend, reel_playback_moment *moment);

#endif
