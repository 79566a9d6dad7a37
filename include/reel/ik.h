/// Inverse kinematics on a pose, with no world. Places are in model space. A solver keeps no state
/// and starts from the pose that it is given, so its result moves as smoothly as that pose and the
/// target do. Bones keep their lengths, and their scales must be even.
#ifndef REEL_IK_H
#define REEL_IK_H

#include <reel/anim.h>

/// The most bones that one solver turns.
#define REEL_MAX_IK_BONES 32

/// Where to bring a node.
typedef struct reel_ik_reach {
    /// The node, and how many bones above it bend. Two are solved in closed form, as a limb.
    int node, bones;
    /// Where it goes, or as near as it can.
    reel_vec3 target;
    /// Unless NULL, a point that the elbow or knee bends towards. Otherwise it bends as it does.
    const reel_vec3 *pole;
    /// Unless NULL, the node's rotation. Otherwise it turns with the last bone.
    const reel_quat *rotation;
    /// How much of the result shows, from 0 to 1.
    float weight;
} reel_ik_reach;

/// Bends the bones above a node to bring it to a target. A humanoid's loose foot counts as being
/// below its leg.
void reel_pose_reach(reel_pose *pose, const reel_ik_reach *reach);

/// Where to point a node.
typedef struct reel_ik_aim {
    /// The lowest node that turns, and how many turn, counting it and going up. A humanoid's hips
    /// never turn for a node above them.
    int node, bones;
    /// The node that points: `node`, or one below it.
    int eye;
    /// The direction that points, in the eye's own space.
    reel_vec3 axis;
    /// What it points at.
    reel_vec3 target;
    /// The most that it turns sideways, and up or down. It eases back as the target goes behind it.
    float limit;
    /// How much of the result shows, from 0 to 1.
    float weight;
} reel_ik_aim;

/// Turns bones, each by an equal share, until a node points at a target. They turn about the
/// model's up and then tilt, so a head stays level.
void reel_pose_aim(reel_pose *pose, const reel_ik_aim *aim);

/// The node whose turn carries `node`: its parent, or for a loose foot its shin. -1 at the top.
int reel_rig_joint_above(const reel_rig *rig, int node);

/// Turns +Y to a model's up and +Z to its front: a humanoid's axes, or else no turn.
reel_quat reel_rig_axes(const reel_rig *rig);

#endif
