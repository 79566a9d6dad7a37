// Chains of nodes, and mixing a solver's result into a pose.
#include "ik.h"

int reel_rig_joint_above(const reel_rig *rig, int node) {
    const int *parts = rig->humanoid.nodes;
    for (int side = 0; rig->is_humanoid && rig->humanoid.loose_feet && side < 2; side++)
        if (node == parts[REEL_BODY_PART_LEFT_FOOT + side * REEL_BODY_SIDE])
            return parts[REEL_BODY_PART_LEFT_LOWER_LEG + side * REEL_BODY_SIDE];
    return rig->parents[node];
}

reel_quat reel_rig_axes(const reel_rig *rig) {
    return rig->is_humanoid ? rig->humanoid.axes : REEL_QUAT_IDENTITY;
}

void ik_chain_begin(ik_chain *chain, const reel_pose *pose, int last, int count, int ceiling) {
    chain->count = 0;
    for (int node = last;
         node >= 0 && node != ceiling && chain->count < count && chain->count <= REEL_MAX_IK_BONES;
         node = reel_rig_joint_above(pose->rig, node))
        chain->count++;
    for (int i = chain->count - 1; i >= 0; i--, last = reel_rig_joint_above(pose->rig, last)) {
        chain->nodes[i] = last;
        chain->locals[i] = reel_pose_local(pose, last);
    }
}

void ik_chain_end(const ik_chain *chain, reel_pose *pose, float weight) {
    for (int i = 0; i < chain->count; i++)
        reel_pose_blend_local(pose, chain->nodes[i], &chain->locals[i], 1 - weight);
}

void ik_orient(reel_pose *pose, int node, reel_quat rotation) {
    reel_transform parent = reel_pose_global(pose, pose->rig->parents[node]);
    reel_transform local = reel_pose_local(pose, node);
    reel_transform wanted = {parent.position, rotation, parent.scale};
    local.rotation = reel_quat_normalize(reel_transform_relative(&parent, &wanted).rotation);
    reel_pose_set_local(pose, node, &local);
}
