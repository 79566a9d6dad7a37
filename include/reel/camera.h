/// Cameras. Each player has one. Until the game sets it, it frames what the level starts with.
/// @namespace camera
#ifndef REEL_CAMERA_H
#define REEL_CAMERA_H

#include <reel/game.h>
#include <reel/picture.h>

/// A camera.
typedef struct reel_camera_def {
    /// Where it is: in the world, or from the entity that it follows. @default {0, 4, 8} @unit m
    reel_vec3 position;
    /// The point that it looks at, counted in the same way. @unit m
    reel_vec3 target;
    /// The direction that is up on the screen. @default {0, 1, 0}
    reel_vec3 up;
    /// An entity that it moves with.
    reel_entity follow;
    /// How long it takes to catch up with that entity. @range 0..100 @unit s
    float smoothing;
    /// Turns it around `target` by the player's look angles, at `distance`, instead of standing at
    /// `position`.
    bool look;
    /// With `look`, how far behind `target` it is; 0 is first person. @range 0..100000 @unit m
    float distance;
    /// Above 0, it is a ball of this radius that walls push towards its target, and that springs
    /// back. It passes through dynamic bodies. @range 0..1000 @unit m
    float radius;
    /// The layers that push it. @default 0xffffffff
    uint64_t mask;
    /// The angle that it sees from bottom to top. @default 0.8 @range 0.001..3.1 @unit rad
    float fov;
    /// Above 0, makes it orthographic, showing this much from bottom to top. @range 0..1000000
    /// @unit m
    float height;
    /// The nearest distance that is drawn. @default 0.1 @range 0.0001..1000000 @unit m
    float near_clip;
    /// The farthest distance that is drawn. @default 2000 @range 0.001..100000000 @unit m
    float far_clip;
    /// An entity that it does not see, with its children, such as the body that it is inside. They
    /// still cast shadows and show in mirrors.
    reel_entity hide;
    /// A humanoid of which it does not see the head, nor what is attached there.
    reel_entity hide_head;
    /// Jumps there: no frame shows it on its way.
    bool cut;
    /// Whose camera it is. @range 0..3 @index
    int player;
} reel_camera_def;

/// A camera on an entity, which looks along the entity's front and draws into a texture. It costs
/// nothing while no one sees the texture, and a hidden entity's is off.
typedef struct reel_feed_def {
    /// The name of the texture, which from now on works as that of an image file does.
    const char *texture;
    /// The size of the texture. @default {512, 288} @range 1..4096 @unit px
    reel_vec2 size;
    /// The angle that it sees from bottom to top. @default 0.8 @range 0.001..3.1 @unit rad
    float fov;
    /// Above 0, makes it orthographic, showing this much from bottom to top. @range 0..1000000
    /// @unit m
    float height;
    /// The nearest distance that is drawn. @default 0.1 @range 0.0001..1000000 @unit m
    float near_clip;
    /// The farthest distance that is drawn. @default 2000 @range 0.001..100000000 @unit m
    float far_clip;
    /// How many times a second it is drawn; 0 for every frame. @range 0..1000
    float rate;
} reel_feed_def;

/// A camera's flight along a path, as for a cut-scene.
typedef struct reel_flight_def {
    /// The points that it passes through, on a smooth curve. @count point_count @unit m
    const reel_vec3 *points;
    /// How many there are, at most 64.
    int point_count;
    /// What it looks at: one point, or a curve through several. With as many as it has points, it
    /// looks at each as it passes the other. @count target_count @unit m
    const reel_vec3 *targets;
    /// How many there are.
    int target_count;
    /// An entity that the targets count from.
    reel_entity watch;
    /// How long it takes. It starts and stops gently. @default 4 @range 0.001..100000 @unit s
    float time;
    /// How long it takes to leave the game's camera, and afterwards to return to it. @default 0.8
    /// @range 0..1000 @unit s
    float blend;
    /// Jumps to its start, and blends only on its return.
    bool cut;
    /// Whose camera it is. @range 0..3 @index
    int player;
} reel_flight_def;

/// A half line.
typedef struct reel_ray {
    /// Where it starts.
    reel_vec3 origin;
    /// Where it points, with length 1.
    reel_vec3 direction;
} reel_ray;

/// Sets a camera. Call it once, or in every tick.
void reel_camera_set(reel_world *world, const reel_camera_def *def);

/// Shares the screen between the first 1 to 4 players. Each part has its player's camera and 2D.
/// @optional split
void reel_camera_split(reel_world *world, int players, reel_split split);

/// Flies a camera along a path, over whatever it is set to meanwhile.
void reel_camera_fly(reel_world *world, const reel_flight_def *def);

/// Whether a player's camera is on a flight. @optional player @index player
bool reel_camera_is_flying(reel_world *world, int player);

/// Ends a flight at once, as when a cut-scene is skipped. @optional player @index player
void reel_camera_land(reel_world *world, int player);

/// Where a player's camera is. @optional player @index player
reel_vec3 reel_camera_position(reel_world *world, int player);

/// The direction in which a player's camera looks. @optional player @index player
reel_vec3 reel_camera_forward(reel_world *world, int player);

/// Turns a stick's push into a level direction in the world, of the same length: x is to the right
/// on the player's screen, and y is away. @optional player @index player
reel_vec3 reel_camera_steer(reel_world *world, reel_vec2 push, int player);

/// The ray through a point of the 2D drawing area, such as the pointer. @optional player
/// @index player
reel_ray reel_camera_ray(reel_world *world, reel_vec2 point, int player);

/// Where a point of the world is in the 2D drawing area, unless it is behind the camera. @maybe
/// @optional player @index player
bool reel_camera_project(reel_world *world, reel_vec3 point, int player, reel_vec2 *result);

#endif
