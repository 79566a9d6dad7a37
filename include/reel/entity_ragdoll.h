/// Ragdolls on entities. Any entity with a model can fall, flinch or hang limp. Its limbs are
/// bodies that belong to it, so rays and contacts name the entity.
#ifndef REEL_ENTITY_RAGDOLL_H
#define REEL_ENTITY_RAGDOLL_H

#include <reel/game.h>
#include <reel/ragdoll.h>

/// Lets it fall from the pose that it has, with the velocity that each limb has. The entity follows
/// its hips, and its own body or character waits until it is up again. One that is down takes
/// another blow. @optional def
void reel_entity_ragdoll(reel_world *world, reel_entity entity, const reel_ragdoll_def *def);

/// Strikes it so that the part that is hit gives way and recovers, while it stays on its feet.
/// @optional def
void reel_entity_flinch(reel_world *world, reel_entity entity, const reel_flinch_def *def);

/// Lets the limb of a node hang, with those below it, while the rest is animated; or, with false,
/// gives them their strength back. @default limp=true
void reel_entity_limp(reel_world *world, reel_entity entity, const char *node, bool limp);

/// Gets it up from its back or its front, and then fades to whatever it plays. It does nothing
/// unless it is falling or resting. @optional def
void reel_entity_get_up(reel_world *world, reel_entity entity, const reel_get_up_def *def);

/// Ends its ragdoll at once, as for a respawn.
void reel_entity_end_ragdoll(reel_world *world, reel_entity entity);

/// Whether it is falling, resting or getting up.
bool reel_entity_is_down(reel_world *world, reel_entity entity);

/// How its ragdoll is doing.
reel_ragdoll_status reel_entity_ragdoll_status(reel_world *world, reel_entity entity);

/// The limbs of its ragdoll, parents first. It has none while it is getting up. @list
int reel_entity_limbs(reel_world *world, reel_entity entity, reel_limb *limbs, int capacity);

#endif
