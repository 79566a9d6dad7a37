// What the solvers share.
#ifndef REEL_ANIM_IK_H
#define REEL_ANIM_IK_H

#include <reel/ik.h>

#include "anim/rig.h"

// Nodes from the top of a chain down, and what they were before a solver moved them.
typedef struct ik_chain {
    int count;
    int nodes[REEL_MAX_IK_BONES + 1];
    reel_transform locals[REEL_MAX_IK_BONES + 1];
} ik_chain;

// The chain of up to `count` nodes that ends in `last`. It stops below `ceiling`.
void ik_chain_begin(ik_chain *chain, const reel_pose *pose, int last, int count, int ceiling);
// Leaves only `weight` of what was done to the chain.
void ik_chain_end(const ik_chain *chain, reel_pose *pose, float weight);

// Gives a node a rotation in model space, and leaves the rest of its transform as it is.
void ik_orient(reel_pose *pose, int node, reel_quat rotation);

// What is left of a vector at right angles to a direction of length 1.
static inline reel_vec3 ik_across(reel_vec3 vector, reel_vec3 unit) {
    return reel_vec3_add_scaled(vector, unit, -reel_vec3_dot(vector, unit));
}

#endif
