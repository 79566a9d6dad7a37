// What the engine's other modules need of this one, and games do not.
#ifndef REEL_ANIM_INTERNAL_H
#define REEL_ANIM_INTERNAL_H

#include <reel/anim.h>
#include <reel/mixer.h>

// `reel_rig_find_node` with an error, which names the nearest node.
int reel_rig_require_node(const reel_rig *rig, const char *name, reel_error *error);

// A hash of all that a def says.
uint64_t reel_mixer_def_hash(const reel_mixer_def *def);

// Makes a new mix go on from where another is, in whatever both have under the same name. Their
// rigs and mixers may differ. Fails only if memory runs out.
bool reel_mix_adopt(reel_mix *mix, const reel_mix *other, reel_error *error);

// `reel_mix_find_layer`, but adds a layer on the node and those below it if there is none. Such
// layers lie over the mixer's, lower nodes last, so adding one may change the others' indices.
int reel_mix_require_layer(reel_mix *mix, const char *name, reel_error *error);

#endif
