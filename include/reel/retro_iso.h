/// Isometric levels of the retro machine. X runs down the screen to the right, and Z down to the
/// left. A tile is 16 pixels along each, and shows as a diamond of 32 x 16.
#ifndef REEL_RETRO_ISO_H
#define REEL_RETRO_ISO_H

#include <reel/retro.h>

/// The side of a tile, in units of `REEL_RETRO_ONE`.
#define REEL_ISO_TILE (16 * REEL_RETRO_ONE)

/// The height of the ground where there is no tile.
#define REEL_ISO_PIT (-1024 * REEL_RETRO_ONE)

/// The ground at a place. @c_only
typedef struct reel_iso_ground {
    /// Its height.
    int height;
    /// How much it rises along each axis; `REEL_RETRO_ONE` is a pixel for a pixel.
    int slope_x, slope_z;
    /// How well feet hold on it; `REEL_RETRO_ONE` is as usual.
    int grip;
    /// The number that the map gives its surface, for the game's own rules.
    int tag;
    /// Whether it is a wall at any height, as all is beyond the map's edge.
    bool is_solid;
} reel_iso_ground;

/// Something that the map places. @c_only
typedef struct reel_iso_object {
    /// Its kind, which is valid in this frame.
    const char *kind;
    /// Where it is, on the ground.
    reel_retro_vec3 position;
    /// The number that the map gives it.
    int value;
} reel_iso_object;

/// Something that walks, slides, jumps and falls. Set `position`, and leave the rest zero. @c_only
typedef struct reel_iso_walker {
    /// Where its feet are.
    reel_retro_vec3 position;
    /// How far it moves in a frame.
    reel_retro_vec3 velocity;
    /// The angle that it faces, for its sprite.
    int facing;
    /// The tag of the surface beneath it.
    int tag;
    /// Whether it stands on the ground.
    bool is_grounded;
    /// Whether the ground is too steep or slippery to hold it.
    bool is_sliding;
    /// Whether a wall stopped it in the last frame.
    bool is_blocked;
} reel_iso_walker;

/// How a walker moves. A field that is 0 takes its default, in pixels and frames. @c_only
typedef struct reel_iso_walk_def {
    /// Its top speed, up to 8. By default 1.25.
    int speed;
    /// How fast it gains and loses speed. By default 0.125.
    int acceleration;
    /// How fast it falls faster. By default 0.1875.
    int gravity;
    /// How near it comes to walls, up to 8. By default 4.
    int radius;
    /// The highest step that it walks up or down. By default 4.
    int step;
    /// The angle that it turns in a frame. By default a sixteenth of a turn.
    int turn;
} reel_iso_walk_def;

/// How the direction buttons lie on the ground.
typedef enum reel_iso_controls {
    /// Up is up the screen.
    REEL_ISO_CONTROLS_STRAIGHT,
    /// Turned by 45 degrees, so that one button follows the tiles: up is up and to the right.
    REEL_ISO_CONTROLS_TURNED,
} reel_iso_controls;

/// The ground beneath or above a place.
reel_iso_ground reel_iso_ground_at(reel_retro *retro, reel_retro_vec3 position);

/// How many objects the level has.
int reel_iso_object_count(reel_retro *retro);

/// One of the level's objects, in the order of the map file.
reel_iso_object reel_iso_object_at(reel_retro *retro, int index);

/// Whether an object is of this kind.
bool reel_iso_object_is(reel_iso_object object, const char *kind);

/// The way that the direction buttons point, of length `REEL_RETRO_ONE`; or zero.
reel_retro_vec3 reel_iso_steer(const reel_retro *retro, reel_iso_controls controls);

/// Moves a walker for one frame, with `way` as from `reel_iso_steer`. To jump, set its
/// `velocity.y` first. `def` may be NULL.
void reel_iso_walk(reel_retro *retro, reel_iso_walker *walker, reel_retro_vec3 way,
                   const reel_iso_walk_def *def);

/// The angle that faces along a way.
int reel_iso_facing(reel_retro_vec3 way);

/// The place at a distance from `center` in the direction that an angle faces. With an angle that
/// grows, it orbits.
reel_retro_vec3 reel_iso_orbit(reel_retro_vec3 center, int angle, int distance);

/// The pixel of the layers that shows a place.
reel_retro_pixel reel_iso_project(reel_retro *retro, reel_retro_vec3 position);

/// Scrolls to put a place in the middle of the screen. Call it before drawing.
void reel_iso_look(reel_retro *retro, reel_retro_vec3 position);

/// Draws a sprite at a place. Nearer sprites cover it, as do the front layer, nearer things on the
/// middle layer, and higher ground in front of it.
void reel_iso_draw(reel_retro *retro, reel_retro_vec3 position, const reel_retro_sprite_def *def);

#endif
