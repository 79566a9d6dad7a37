/// Aiming: what is under the cursor, a crosshair in the world with assistance and a lock, shots
/// that lead their target, and the lock-on box and radar that show them.
/// @namespace aim
#ifndef REEL_AIM_H
#define REEL_AIM_H

#include <reel/drawing.h>
#include <reel/game.h>

/// What picking finds.
typedef struct reel_pick_def {
    /// The tag of targets. One that is near the cursor is picked, unless a body hides it.
    const char *targets;
    /// How near to a target's outline that is, in design units. @default 36 @range 0..16384
    float assist;
    /// How far the point is then drawn from under the cursor to the target's middle. @default 1
    /// @range 0..1
    float pull;
    /// How far from the camera it finds things. @default 500 @range 0.001..1000000 @unit m
    float range;
    /// How far ahead of the camera the point is if it finds nothing. @default 100
    /// @range 0.001..1000000 @unit m
    float depth;
    /// An entity that it does not find, with its children. Nor does it find what the camera hides.
    reel_entity ignore;
    /// The layers of the bodies that it finds. @default 0xffffffff
    uint64_t mask;
    /// Of the entities without bodies it finds only targets, which is quicker.
    bool bodies_only;
    /// Whose camera it looks through. @range 0..3 @index
    int player;
} reel_pick_def;

/// What is at a point of the screen.
typedef struct reel_pick {
    /// Whether anything is.
    bool found;
    /// The entity, if there is one.
    reel_entity entity;
    /// The point in the world, and the direction out of the surface there.
    reel_vec3 point, normal;
    /// How far that is from the camera.
    float distance;
    /// Whether the entity is a target, and whether it was only near the cursor.
    bool is_target, assisted;
} reel_pick;

/// What moves a crosshair, besides `reel_aim_move`.
typedef enum reel_crosshair_control {
    /// It is at the pointer.
    REEL_CROSSHAIR_CONTROL_POINTER,
    /// The captured mouse or the right stick gives it velocity. It uses up the player's look
    /// angles, which stay at 0.
    REEL_CROSSHAIR_CONTROL_LOOK,
    /// Nothing. It starts in the middle.
    REEL_CROSSHAIR_CONTROL_NONE,
} reel_crosshair_control;

/// A player's crosshair.
typedef struct reel_crosshair_def {
    /// What it finds, and whose it is.
    reel_pick_def pick;
    /// The entity that shoots, from which its rings lead to its point. It is not picked.
    reel_entity gun;
    /// What moves it.
    reel_crosshair_control control;
    /// The design units that it goes for each radian of looking. @default 600 @range 0..1000000
    float sensitivity;
    /// How long it glides after a move. @default 0.08 @range 0..100 @unit s
    float glide;
    /// How far it keeps from the edges of the design area. @default 24 @range 0..16384
    float margin;
    /// How long its lock lasts after it has left a target. @default 2.5 @range 0..1000000 @unit s
    float hold;
} reel_crosshair_def;

/// How a crosshair stands.
typedef struct reel_crosshair {
    /// Where it is in the design area.
    reel_vec2 position;
    /// What is there.
    reel_pick pick;
    /// The last target that it was on, while the lock lasts.
    reel_entity locked;
    /// For how many seconds that has been locked.
    float lock_time;
    /// 1 for a lock, falling to 0 as that ends.
    float lock_strength;
} reel_crosshair;

/// A shot at something that moves.
typedef struct reel_aim_shot_def {
    /// Where it starts, and where the target is. @unit m
    reel_vec3 from, to;
    /// The target's velocity. @unit m/s
    reel_vec3 velocity;
    /// The shot's speed; without one it is instant. @range 0..1e9 @unit m/s
    float speed;
    /// How near to the target is a hit. @default 1.5 @range 0.001..100000 @unit m
    float radius;
    /// The share of shots that hit, if the target keeps its velocity. @default 1 @range 0..1
    float accuracy;
} reel_aim_shot_def;

/// How a crosshair is drawn.
typedef struct reel_crosshair_look_def {
    /// Its colour. @default {1, 1, 1, 0.9}
    reel_color color;
    /// Its colour on a target. @default {1, 0.35, 0.25, 1}
    reel_color target_color;
    /// The radius in the world of its rings, which look smaller the farther they are. @default 0.9
    /// @range 0..100000 @unit m
    float radius;
    /// How many rings lead from the gun to its point. @default 2 @range 0..16
    int rings;
    /// The width of its lines. @default 2 @range 0..1000
    float thickness;
    /// Its layer.
    float layer;
    /// Whose it is. @range 0..3 @index
    int player;
} reel_crosshair_look_def;

/// A bar over a lock-on box.
typedef struct reel_lock_bar_def {
    /// How full it is, from 0 to 1.
    float amount;
    /// Its colour. @default {1, 1, 1, 1}
    reel_color color;
} reel_lock_bar_def;

/// How a lock-on box is drawn.
typedef struct reel_lock_box_def {
    /// Its colour. @default {1, 0.85, 0.3, 1}
    reel_color color;
    /// Bars over it, from the top down. @count bar_count
    const reel_lock_bar_def *bars;
    /// How many there are.
    int bar_count;
    /// The width of its lines. @default 2 @range 0..1000
    float thickness;
    /// Its layer.
    float layer;
    /// Whose camera and crosshair count. @range 0..3 @index
    int player;
} reel_lock_box_def;

/// Marks on a radar.
typedef struct reel_blip_def {
    /// The entity that it marks.
    reel_entity entity;
    /// Or the tag of several.
    const char *tag;
    /// Or a point of the world. @unit m
    reel_vec3 position;
    /// Its colour; without one, the entity's.
    reel_color color;
    /// Its radius, in design units. @default 3.5 @range 0..1000
    float size;
    /// It stays on the rim when it is out of range.
    bool pinned;
} reel_blip_def;

/// A radar: the world from above.
typedef struct reel_radar_def {
    /// Where its middle is drawn. @default {110, 110}
    reel_vec2 position;
    /// What that is measured from. @default REEL_ANCHOR_SCREEN
    reel_anchor anchor;
    /// Its radius, in design units. @default 80 @range 1..16384
    float radius;
    /// The distance at its rim. @default 100 @range 0.001..1e9 @unit m
    float range;
    /// The entity in its middle; without one, the camera.
    reel_entity center;
    /// The direction in the world that is up on it; without one, the camera's.
    reel_vec3 up;
    /// What it shows. A stalk tells how far above or below each is. @count blip_count
    const reel_blip_def *blips;
    /// How many there are.
    int blip_count;
    /// The colour of its lines. @default {0.6, 0.9, 1, 0.8}
    reel_color color;
    /// The colour of its face. @default {0.03, 0.07, 0.12, 0.6}
    reel_color background;
    /// Its layer.
    float layer;
    /// Whose camera counts. @range 0..3 @index
    int player;
} reel_radar_def;

/// What is at a point of the design area, such as the pointer: a body, water, or the mesh of an
/// entity without a body. @optional def
reel_pick reel_aim_pick(reel_world *world, reel_vec2 point, const reel_pick_def *def);

/// Gives a player a crosshair, or changes it. It lasts until the level ends. @optional def
void reel_aim_set_crosshair(reel_world *world, const reel_crosshair_def *def);

/// How a player's crosshair stands. @optional player @index player
reel_crosshair reel_aim_crosshair(reel_world *world, int player);

/// Makes a crosshair glide by so many design units. @optional player @index player
void reel_aim_move(reel_world *world, reel_vec2 offset, int player);

/// The direction in which to shoot. It leads the target, and strays as `accuracy` asks.
reel_vec3 reel_aim_shot(reel_world *world, const reel_aim_shot_def *def);

/// The rectangle of the design area around an entity and its children, unless they are behind the
/// camera: left, top, width and height. @maybe @optional player @index player
bool reel_aim_box(reel_world *world, reel_entity entity, int player, reel_vec4 *result);

/// Draws a player's crosshair. @optional def
void reel_aim_draw_crosshair(reel_world *world, const reel_crosshair_look_def *def);

/// Draws the corners of the box around an entity. Around the crosshair's lock, it closes in and
/// fades as that does. @optional def
void reel_aim_draw_box(reel_world *world, reel_entity entity, const reel_lock_box_def *def);

/// Draws a radar. @optional def
void reel_aim_draw_radar(reel_world *world, const reel_radar_def *def);

#endif
