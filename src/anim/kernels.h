// The vector kernels.
#ifndef REEL_ANIM_KERNELS_H
#define REEL_ANIM_KERNELS_H

#include "base/simd.h"
#include "rig.h"

// One primitive to skin.
typedef struct anim_skinning {
    const anim_primitive *primitive;
    // A matrix for each joint, or only the node's if `rigid`.
    const reel_mat4 *palette;
    bool rigid;
    // One for each morph target.
    const float *weights;
    // Where the vertices go; `normals` may be NULL.
    reel_vec3 *positions, *normals;
} anim_skinning;

// Writes the lanes of a pose that a clip has tracks for.
SIMD_DECLARE(void, anim_sample, const anim_clip *clip, float time, anim_row *pose);

// Blends the nodes of two poses; see reel_pose_blend.
SIMD_DECLARE(void, anim_blend, const reel_rig *rig, anim_row *pose, const anim_row *other,
             float amount, const float *mask);

// Adds the difference of two poses to the nodes of a third; see reel_pose_add.
SIMD_DECLARE(void, anim_add, const reel_rig *rig, anim_row *pose, const anim_row *other,
             const anim_row *reference, float amount, const float *mask);

SIMD_DECLARE(void, anim_matrices, const reel_rig *rig, const anim_row *pose, reel_mat4 *matrices);

// Skin packets `begin` to `end - 1`, for their vertices or for their box.
SIMD_DECLARE(void, anim_skin, const anim_skinning *skinning, int begin, int end);
SIMD_DECLARE(reel_bounds, anim_skin_bounds, const anim_skinning *skinning, int begin, int end);

#endif
