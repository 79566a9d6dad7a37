/// Changes to the model of an entity, which every entity with that model shares. Asking for the
/// same change again costs nothing, and changes are made again when a file is saved.
#ifndef REEL_RIGGING_H
#define REEL_RIGGING_H

#include <reel/game.h>
#include <reel/model_edit.h>

/// Gives its model the clips of another file: glTF, BVH, MD5, FBX or Collada. Those of another
/// humanoid are retargeted. @optional def
void reel_entity_add_clips(reel_world *world, reel_entity entity, const char *file,
                           const reel_added_clip_def *def);

/// Drops the light skin weights of its model. @optional def
void reel_entity_prune_weights(reel_world *world, reel_entity entity, const reel_prune_def *def);

/// Binds its model's meshes to the nearest bones of the skeleton in another file, whose clips it
/// takes; or without one, to its own. @optional skeleton def
void reel_entity_auto_skin(reel_world *world, reel_entity entity, const char *skeleton,
                           const reel_auto_skin_def *def);

#endif
