// What network play needs of bodies and characters. `index` is that of any entity.
#ifndef REEL_WORLD_PHYSICS_REMOTE_H
#define REEL_WORLD_PHYSICS_REMOTE_H

#include "world/world_private.h"

// What went into one step of a character.
typedef struct world_character_move {
    reel_character_input input;
    reel_vec3 velocity;
    // 0 if it made no step.
    float dt;
} world_character_move;

// system.c

// Takes the bodies of an entity and its children to where they are, and changes nothing else.
void world_bodies_show_at_entity(reel_world *world, int index);

// characters.c

// NULL unless it is a character that is up and has no rig, so that its steps can be made again.
const reel_character *world_character_plain(const reel_world *world, int index);
// These two last for this tick. A held character makes no step, and a shielded one feels no blows.
void world_character_hold(reel_world *world, int index);
void world_character_shield(reel_world *world, int index);
// The rest are for a plain character.
world_character_move world_character_last_move(const reel_world *world, int index);
// Gives it a state, and takes its entity there.
void world_character_set(reel_world *world, int index, const reel_character *state);

#endif
