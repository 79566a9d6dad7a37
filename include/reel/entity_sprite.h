/// Entities that are drawn as sprites in the 3D scene. Spawn one with `sprite`, a file of
/// `reel sprites`. It shows the direction that the camera sees it from, and each of its pixels is
/// at its own depth.
#ifndef REEL_ENTITY_SPRITE_H
#define REEL_ENTITY_SPRITE_H

#include <reel/game.h>

/// How a clip of a sprite is played.
typedef struct reel_sprite_play_def {
    /// Multiplies its rate. @default 1 @range 0..1000
    float speed;
    /// How far into it to start. @range 0..1000000 @unit s
    float time;
    /// Whether it stays on its last frame, instead of starting again.
    bool once;
    /// Starts it anew even if it is playing.
    bool restart;
} reel_sprite_play_def;

/// The file of its sprite; empty if it has none.
const char *reel_entity_sprite(reel_world *world, reel_entity entity);
/// Gives it another sprite, which plays its first clip; an empty name gives it none.
void reel_entity_set_sprite(reel_world *world, reel_entity entity, const char *sprite);

/// Plays a clip of its sprite. One that is playing already goes on, at the new speed. @optional def
void reel_entity_play_sprite(reel_world *world, reel_entity entity, const char *clip,
                             const reel_sprite_play_def *def);

/// The name of the clip that its sprite plays.
const char *reel_entity_sprite_clip(reel_world *world, reel_entity entity);

/// The frame of that clip that it shows. @index
int reel_entity_sprite_frame_index(reel_world *world, reel_entity entity);

/// Whether a clip that is played `once` has shown its last frame for as long as any other.
bool reel_entity_sprite_finished(reel_world *world, reel_entity entity);

/// The names of its sprite's clips. @list
int reel_entity_sprite_clips(reel_world *world, reel_entity entity, const char **names,
                             int capacity);

/// The entity whose sprite a ray from the camera meets first, pixel for pixel, if there is one.
reel_entity reel_pick_sprite(reel_world *world, reel_vec3 origin, reel_vec3 direction);

#endif
