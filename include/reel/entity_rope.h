/// Entities that are ropes or tentacles. Spawn one with `rope`: it is drawn as a tube in the
/// entity's colour and texture, and starts at the entity, so it hangs from the entity's parent.
#ifndef REEL_ENTITY_ROPE_H
#define REEL_ENTITY_ROPE_H

#include <reel/game.h>
#include <reel/rope.h>

/// Ties its end to a point of another entity's own space, or without one to a point of the world.
/// A dynamic body at either end then hangs from the rope. A rope that has just been spawned without
/// a length takes the length that just reaches. @optional other point
void reel_entity_tie(reel_world *world, reel_entity entity, reel_entity other, reel_vec3 point);

/// Frees its end.
void reel_entity_untie(reel_world *world, reel_entity entity);

/// Frees its start, and detaches the entity, which follows the start from then on.
void reel_entity_drop_rope(reel_world *world, reel_entity entity);

/// Its length at rest.
float reel_entity_rope_length(reel_world *world, reel_entity entity);
/// Pays it out or winds it in.
void reel_entity_set_rope_length(reel_world *world, reel_entity entity, float length);

/// How a tentacle is bent: an axis in its own space, times the radians from root to tip.
reel_vec3 reel_entity_curl(reel_world *world, reel_entity entity);
/// Bends a tentacle.
void reel_entity_set_curl(reel_world *world, reel_entity entity, reel_vec3 curl);

/// The velocity of the air around it, which acts through `air_friction`.
reel_vec3 reel_entity_rope_wind(reel_world *world, reel_entity entity);
/// Blows on it.
void reel_entity_set_rope_wind(reel_world *world, reel_entity entity, reel_vec3 wind);

/// Its points in the world, from start to end. @list
int reel_entity_rope_points(reel_world *world, reel_entity entity, reel_vec3 *points, int capacity);

/// The pull at its start, in newtons, with that of a body that hangs from it.
float reel_entity_rope_tension(reel_world *world, reel_entity entity);

#endif
