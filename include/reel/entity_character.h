/// Entities that walk. Spawn one with `character`. A model's origin is at the character's feet, and
/// a built-in shape gives it its size. It has a body too, so rays, sensors and blasts find it.
#ifndef REEL_ENTITY_CHARACTER_H
#define REEL_ENTITY_CHARACTER_H

#include <reel/character.h>
#include <reel/game.h>

/// What a character met in the last tick.
typedef struct reel_footing {
    /// Whether it stands on something, and whether it has just jumped.
    bool grounded, jumped;
    /// The speed at which it has just landed, or 0.
    float landing_speed;
    /// What it stands on, and the first wall or ceiling that it ran into.
    reel_entity ground, wall;
    /// The directions out of those, or zero.
    reel_vec3 ground_normal, wall_normal;
    /// The number of its ground's surface, or 0.
    int surface;
} reel_footing;

/// Makes it a character, in place of any body that it has. @optional def
void reel_entity_add_character(reel_world *world, reel_entity entity,
                               const reel_character_def *def);

/// Makes it walk at this level velocity in this tick. Without a call, it comes to a stop.
void reel_entity_walk(reel_world *world, reel_entity entity, reel_vec3 velocity);

/// Makes it jump, if it is on the ground, has only just left it, or is about to land.
void reel_entity_jump(reel_world *world, reel_entity entity);

/// Whether it stands on something.
bool reel_entity_is_grounded(reel_world *world, reel_entity entity);

/// What it stands on and what it ran into.
reel_footing reel_entity_footing(reel_world *world, reel_entity entity);

/// Changes its height, to crouch or to stand up, and tells whether there was room.
bool reel_entity_try_height(reel_world *world, reel_entity entity, float height);

/// Its controller, to copy and step ahead or to overwrite with a server's. @c_only
reel_character *reel_entity_controller(reel_world *world, reel_entity entity);

#endif
