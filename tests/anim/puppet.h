// A random model that has everything: branching nodes, clips of every interpolation whose tracks
// have their own keys, morph targets, and a skin with eight weights.
#ifndef REEL_TESTS_PUPPET_H
#define REEL_TESTS_PUPPET_H

#include <reel/memory.h>
#include <reel/mixer.h>
#include <reel/random.h>

enum {
    // None of these fills a whole number of vectors.
    PUPPET_NODES = 37,
    PUPPET_TARGETS = 19,
    PUPPET_VERTICES = 1003,
    // The skinned node, and one with the same mesh and no skin.
    PUPPET_SKINNED = 0,
    PUPPET_RIGID = 20,
    PUPPET_WEIGHTS = 2 * PUPPET_TARGETS,
    // One clip for each `reel_interpolation`, in order, and then one that mixes them.
    PUPPET_MIXED = 3,
    PUPPET_CLIPS = 4,
    PUPPET_SECONDS = 2,
    // The first primitive's vertices follow joints all over the skeleton; the second's are tidy.
    PUPPET_PRIMITIVES = 2,
};

typedef struct puppet {
    reel_arena *arena;
    reel_rng rng;
    reel_model model;
    reel_rig *rig;
} puppet;

puppet *puppet_create(uint64_t seed, int vertex_count);
void puppet_destroy(puppet *made);

reel_quat random_rotation(reel_rng *rng);

#endif
