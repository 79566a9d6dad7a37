// Points a node at a target.
#include "ik.h"

enum {
    // An eye that is not the pivot moves as it turns, so it takes some tries to settle.
    MOST_TRIES = 12
};

typedef struct bearing {
    float yaw, pitch;
} bearing;

// In the model's own axes.
static bearing bearing_of(reel_quat axes, reel_vec3 direction) {
    reel_vec3 own = reel_quat_rotate(reel_quat_inverse(axes), direction);
    return (bearing){(float)reel_atan2(own.x, own.z),
                     (float)reel_atan2(own.y, sqrtf(own.x * own.x + own.z * own.z))};
}

static reel_quat rotation_to(reel_quat axes, bearing way) {
    return reel_quat_mul(axes, reel_quat_euler(way.yaw, -way.pitch, 0));
}

static bearing difference(bearing to, bearing from) {
    float yaw = to.yaw - from.yaw, half = (float)REEL_PI;
    return (bearing){yaw > half    ? yaw - 2 * half
                     : yaw < -half ? yaw + 2 * half
                                   : yaw,
                     to.pitch - from.pitch};
}

// Where the eye points now, and how far it has to turn from there.
static bearing find_error(const reel_pose *pose, const reel_ik_aim *aim, reel_vec3 target,
                          bearing *now) {
    reel_quat axes = reel_rig_axes(pose->rig);
    reel_transform eye = reel_pose_global(pose, aim->eye);
    *now = bearing_of(axes, reel_quat_rotate(eye.rotation, aim->axis));
    return difference(bearing_of(axes, reel_vec3_sub(target, eye.position)), *now);
}

// Past the limit the turn holds, and over the last half of the way behind it eases back to none:
// there is then no place at which it flips from one side to the other.
static reel_vec3 limit_target(const reel_pose *pose, const reel_ik_aim *aim) {
    bearing now, error = find_error(pose, aim, aim->target, &now);
    if (fabsf(error.yaw) <= aim->limit && fabsf(error.pitch) <= aim->limit)
        return aim->target;
    float room = reel_max((float)REEL_PI - aim->limit, 1e-6f);
    float kept = reel_clamp(1.5f * ((float)REEL_PI - fabsf(error.yaw)) / room, 0, 1);
    now.yaw += reel_clamp(error.yaw, -aim->limit, aim->limit) * kept;
    now.pitch += reel_clamp(error.pitch, -aim->limit, aim->limit) * kept;
    reel_vec3 eye = reel_pose_global(pose, aim->eye).position;
    reel_vec3 way = reel_quat_rotate(rotation_to(reel_rig_axes(pose->rig), now), reel_v3(0, 0, 1));
    return reel_vec3_add_scaled(eye, way, reel_vec3_distance(eye, aim->target));
}

// Returns the angle that there was to turn.
static float turn_by_share(reel_pose *pose, const reel_ik_aim *aim, reel_vec3 target, int node,
                           float share) {
    reel_quat axes = reel_rig_axes(pose->rig);
    bearing now, error = find_error(pose, aim, target, &now);
    bearing next = {now.yaw + error.yaw * share, now.pitch + error.pitch * share};
    reel_quat turn =
        reel_quat_mul(rotation_to(axes, next), reel_quat_inverse(rotation_to(axes, now)));
    ik_orient(pose, node, reel_quat_mul(turn, reel_pose_global(pose, node).rotation));
    return fabsf(error.yaw) + fabsf(error.pitch);
}

void reel_pose_aim(reel_pose *pose, const reel_ik_aim *aim) {
    const reel_humanoid *body = reel_rig_humanoid(pose->rig);
    int hips = body ? body->nodes[REEL_BODY_PART_HIPS] : -1;
    ik_chain chain;
    ik_chain_begin(&chain, pose, aim->node, aim->bones, aim->node == hips ? -1 : hips);
    if (chain.count == 0 || !(aim->weight > 0) || !isfinite(reel_vec3_length(aim->target)))
        return;
    reel_vec3 target = limit_target(pose, aim);
    for (int i = 0; i < chain.count; i++)
        turn_by_share(pose, aim, target, chain.nodes[i], 1 / (float)(chain.count - i));
    for (int tries = 0; aim->eye != aim->node && tries < MOST_TRIES; tries++) {
        // Turning the pivot swings the eye too, which adds to the turn as the target comes near.
        reel_vec3 eye = reel_pose_global(pose, aim->eye).position;
        float lever = reel_vec3_distance(eye, reel_pose_global(pose, aim->node).position);
        float range = reel_vec3_distance(eye, target);
        if (!(range > 0) ||
            turn_by_share(pose, aim, target, aim->node, range / (range + lever)) < 1e-4f)
            break;
    }
    ik_chain_end(&chain, pose, aim->weight);
}
