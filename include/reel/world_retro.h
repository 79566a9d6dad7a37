/// The retro machine in any game on the desktop, with its art in `cartridge.reel`. Its screen lies
/// under the game's own 2D drawing. Call these in `load` and `tick`: each tick is one frame.
/// Lengths are in pixels and speeds in pixels a frame. A game for the console uses
/// `reel/cartridge.h`.
#ifndef REEL_WORLD_RETRO_API_H
#define REEL_WORLD_RETRO_API_H

#include <reel/game.h>
#include <reel/retro.h>

/// How a sprite of the retro machine is drawn.
typedef struct reel_world_retro_sprite_def {
    /// The frames since its animation began. For a sprite itself, the column of its sheet, from 0.
    int time;
    /// The angle that it faces: 0 is towards the viewer, and a quarter turn is to the right.
    /// @unit rad
    float facing;
    /// Multiplies its size. @default 1 @range 0.01..16
    float scale;
    /// A sprite to lay on the ground beneath it.
    const char *shadow;
    /// Where it is among the layers.
    reel_retro_plane plane;
} reel_world_retro_sprite_def;

/// Something that walks on a level.
typedef struct reel_world_retro_walker {
    /// Where its feet are.
    reel_vec3 position;
    /// How far it moves in a frame. Set `y` to jump.
    reel_vec3 velocity;
    /// The angle that it faces.
    float facing;
    /// The tag of the surface beneath it.
    int tag;
    /// Whether it stands on the ground, slides on it, or was stopped by a wall.
    bool is_grounded, is_sliding, is_blocked;
} reel_world_retro_walker;

/// How a walker moves.
typedef struct reel_world_retro_walk_def {
    /// Its top speed. @default 1.25 @range 0.01..8
    float speed;
    /// How fast it gains and loses speed. @default 0.125 @range 0.01..8
    float acceleration;
    /// How fast it falls faster. @default 0.1875 @range 0.01..8
    float gravity;
    /// How near it comes to walls. @default 4 @range 0.01..8
    float radius;
    /// The highest step that it walks up or down. @default 4 @range 0.01..512
    float step;
} reel_world_retro_walk_def;

/// Something that a level's map places.
typedef struct reel_world_retro_object {
    /// Its kind.
    const char *kind;
    /// Where it is, on the ground.
    reel_vec3 position;
    /// The number that the map gives it.
    int value;
} reel_world_retro_object;

/// Where a track is seen from.
typedef struct reel_world_retro_view_def {
    /// The eye. Its `y` is the height above the ground.
    reel_vec3 position;
    /// The way that it looks, and how far down. @unit rad
    float yaw, pitch;
    /// How far along the track it is, for the hills ahead.
    float distance;
} reel_world_retro_view_def;

/// Changes to a screen, level, track or tower, which loads over 22 black frames. @lua retro.enter
void reel_world_retro_enter(reel_world *world, const char *stage);
/// Moves the screen's top left corner towards a pixel of the layers. @lua retro.scroll
void reel_world_retro_scroll(reel_world *world, reel_vec2 corner);
/// Darkens everything, from 0 to 1. @lua retro.fade
void reel_world_retro_fade(reel_world *world, float darkness);
/// Draws a sprite or an animation at a pixel of the screen. @optional def @lua retro.draw
void reel_world_retro_draw(reel_world *world, const char *art, reel_vec2 position,
                           const reel_world_retro_sprite_def *def);
/// Writes ASCII text on the overlay, whose 30 x 20 cells count from 0. @lua retro.print
void reel_world_retro_print(reel_world *world, int column, int row, const char *text);
/// Puts a picture on the overlay. @lua retro.stamp
void reel_world_retro_stamp(reel_world *world, int column, int row, const char *picture);
/// Clears rows of the overlay. @default row=0 rows=20 @lua retro.clear
void reel_world_retro_clear(reel_world *world, int row, int rows);
/// Plays a sound. @lua retro.play
void reel_world_retro_play(reel_world *world, const char *sound);
/// Starts a song, or with none falls silent. @optional song @lua retro.music
void reel_world_retro_music(reel_world *world, const char *song);

/// The level's objects. @list @lua retro.objects
int reel_world_retro_objects(reel_world *world, reel_world_retro_object *items, int capacity);
/// The height of the level's ground at a place; -1024 in a pit. @lua retro.height
float reel_world_retro_height(reel_world *world, reel_vec3 position);
/// The way that the direction buttons point on the ground, straight or turned to follow the tiles.
/// @optional turned @lua retro.steer
reel_vec3 reel_world_retro_steer(reel_world *world, bool turned);
/// A walker as it is a frame later. @optional def @lua retro.walk
reel_world_retro_walker reel_world_retro_walk(reel_world *world, reel_world_retro_walker walker,
                                              reel_vec3 way, const reel_world_retro_walk_def *def);
/// Scrolls to put a place of the level in the middle of the screen. @lua retro.look
void reel_world_retro_look(reel_world *world, reel_vec3 position);
/// Draws a sprite at a place of the level. @optional def @lua retro.draw_in_level
void reel_world_retro_draw_in_level(reel_world *world, const char *art, reel_vec3 position,
                                    const reel_world_retro_sprite_def *def);

/// The length of a lap of the track. @lua retro.track_length
float reel_world_retro_track_length(reel_world *world);
/// The place at a distance along the track, and to the right of its middle. @optional side
/// @lua retro.track_place
reel_vec3 reel_world_retro_track_place(reel_world *world, float distance, float side);
/// The yaw that looks along the track at a distance. @lua retro.track_heading
float reel_world_retro_track_heading(reel_world *world, float distance);
/// Shows the track. @lua retro.look_on_track
void reel_world_retro_look_on_track(reel_world *world, const reel_world_retro_view_def *def);
/// Draws a sprite at a place, whose `y` is above the track's ground. @optional def
/// @lua retro.draw_on_track
void reel_world_retro_draw_on_track(reel_world *world, const char *art, reel_vec3 position,
                                    const reel_world_retro_sprite_def *def);

/// Puts an angle and a height of the tower in the middle of the screen. @lua retro.look_at_tower
void reel_world_retro_look_at_tower(reel_world *world, float angle, float height);
/// Draws a sprite at an angle, a height and a distance from the wall. @optional def
/// @lua retro.draw_on_tower
void reel_world_retro_draw_on_tower(reel_world *world, const char *art, reel_vec3 place,
                                    const reel_world_retro_sprite_def *def);

#endif
