// Brings the end of a chain to a target. The chain is bent or straightened where it lies until its
// end is as far off as the target, and then swung there as one piece.
#include <string.h>

#include "ik.h"

// A chain that bulges less than this share of its length takes its way of bending from a hint.
#define NEARLY_STRAIGHT 0.04f

enum {
    CURL_STEPS = 12,
    HALVINGS = 20,
    MOST_PULLS = 200
};

// A chain as the vectors of its bones.
typedef struct strand {
    int count;
    reel_vec3 bones[REEL_MAX_IK_BONES];
    float lengths[REEL_MAX_IK_BONES], length;
    // From its top to its end, and the way that it bends out of that line. Both have length 1.
    reel_vec3 chord, bulge;
} strand;

static reel_vec3 sum_of(const reel_vec3 *bones, int count) {
    reel_vec3 sum = {0};
    for (int i = 0; i < count; i++)
        sum = reel_vec3_add(sum, bones[i]);
    return sum;
}

// The way that a straight chain bends, in the pose: a humanoid's elbows back, and all else forward.
static reel_vec3 bend_hint(const reel_pose *pose, int top, int second) {
    const reel_rig *rig = pose->rig;
    const int *parts = rig->humanoid.nodes;
    bool is_arm = rig->is_humanoid && (second == parts[REEL_BODY_PART_LEFT_LOWER_ARM] ||
                                       second == parts[REEL_BODY_PART_RIGHT_LOWER_ARM]);
    reel_quat rest = reel_mat4_decompose(&rig->model->nodes[top].rest_matrix).rotation;
    reel_quat turn = reel_quat_mul(reel_pose_global(pose, top).rotation, reel_quat_inverse(rest));
    return reel_quat_rotate(reel_quat_mul(turn, reel_rig_axes(rig)),
                            reel_v3(0, 0, is_arm ? -1 : 1));
}

static reel_vec3 direction_across(reel_vec3 vector, reel_vec3 unit) {
    return reel_quat_rotate(reel_quat_facing(unit, vector), reel_v3(0, 1, 0));
}

// `trust`, from 0 to 1, is how far to go by the hint.
static void find_bulge(strand *line, const reel_pose *pose, const ik_chain *chain, float trust) {
    reel_vec3 joint = {0}, bulge = {0};
    for (int i = 0; i + 1 < line->count; i++) {
        joint = reel_vec3_add(joint, line->bones[i]);
        bulge = reel_vec3_add(bulge, ik_across(joint, line->chord));
    }
    float lacking = NEARLY_STRAIGHT * line->length - reel_vec3_length(bulge);
    if (lacking > 0)
        bulge = reel_vec3_add_scaled(bulge, bend_hint(pose, chain->nodes[0], chain->nodes[1]),
                                     2 * lacking * trust);
    line->bulge = direction_across(bulge, line->chord);
}

// The law of cosines.
static void fold_limb(const strand *line, float distance, reel_vec3 *bones) {
    double upper = line->lengths[0], lower = line->lengths[1];
    double span = fmin(fmax(distance, fabs(upper - lower) + 1e-6 * line->length), line->length);
    double along = (upper * upper - lower * lower + span * span) / (2 * span);
    float out = (float)sqrt(fmax(upper * upper - along * along, 0));
    bones[0] = reel_vec3_add_scaled(reel_vec3_scale(line->chord, (float)along), line->bulge, out);
    bones[1] = reel_vec3_sub(reel_vec3_scale(line->chord, (float)span), bones[0]);
}

// From -1 to 0 the chain goes from straight to as it is. From there to 1 its own bends deepen, and
// then it curls by a circle too. Returns how far off its end is.
static float flex(const strand *line, float amount, reel_vec3 *bones) {
    reel_vec3 hinge = reel_vec3_cross(line->bulge, line->chord);
    float passed = 0;
    for (int i = 0; i < line->count; i++) {
        float middle = (passed + line->lengths[i] / 2) / line->length - 0.5f;
        passed += line->lengths[i];
        reel_quat turn = reel_quat_between(line->bones[i], line->chord);
        turn = reel_quat_normalize((reel_quat){-amount * turn.x, -amount * turn.y, -amount * turn.z,
                                               reel_lerp(1, turn.w, fabsf(amount))});
        float curl = 2 * (float)REEL_PI * amount * amount * middle;
        if (amount > 0)
            turn = reel_quat_mul(reel_quat_axis_angle(hinge, curl), turn);
        bones[i] = reel_quat_rotate(turn, line->bones[i]);
    }
    return reel_vec3_length(sum_of(bones, line->count));
}

static void curl_chain(const strand *line, float distance, reel_vec3 *bones) {
    float far = -1, near = 0;
    for (int step = 1; step <= CURL_STEPS && flex(line, near, bones) > distance; step++) {
        far = near;
        near = (float)step / CURL_STEPS;
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (far + near) / 2;
        *(flex(line, middle, bones) > distance ? &far : &near) = middle;
    }
}

// Where uneven bones cannot curl tightly enough, pulling each end to its place in turn finishes it.
static void pull_ends(const strand *line, reel_vec3 target, reel_vec3 *bones) {
    reel_vec3 joints[REEL_MAX_IK_BONES + 1] = {0};
    int count = line->count;
    for (int i = 0; i < count; i++)
        joints[i + 1] = reel_vec3_add(joints[i], bones[i]);
    for (int pull = 0;
         pull < MOST_PULLS && reel_vec3_distance(joints[count], target) > 2e-5f * line->length;
         pull++) {
        joints[count] = target;
        for (int i = count - 1; i > 0; i--) {
            reel_vec3 way = reel_vec3_normalize(reel_vec3_sub(joints[i], joints[i + 1]));
            joints[i] = reel_vec3_add_scaled(joints[i + 1], way, line->lengths[i]);
        }
        for (int i = 0; i < count; i++) {
            reel_vec3 way = reel_vec3_normalize(reel_vec3_sub(joints[i + 1], joints[i]));
            bones[i] = reel_vec3_scale(way, line->lengths[i]);
            joints[i + 1] = reel_vec3_add(joints[i], bones[i]);
        }
    }
}

// Writes the turn in model space that each bone takes. `target` and `pole` count from the top.
static void solve(const strand *line, reel_vec3 target, const reel_vec3 *pole, reel_quat *turns) {
    reel_vec3 bones[REEL_MAX_IK_BONES];
    float distance = reel_vec3_length(target);
    memcpy(bones, line->bones, line->count * sizeof *bones);
    if (line->count == 2)
        fold_limb(line, distance, bones);
    else if (line->count > 2)
        curl_chain(line, distance, bones);
    reel_vec3 reached = sum_of(bones, line->count);
    reel_quat swing = reel_quat_between(reached, target);
    if (pole && distance > 0)
        swing = reel_quat_mul(reel_quat_facing(target, *pole),
                              reel_quat_inverse(reel_quat_facing(reached, line->bulge)));
    for (int i = 0; i < line->count; i++)
        bones[i] = reel_quat_rotate(swing, bones[i]);
    if (line->count > 2 && distance < reel_vec3_length(reached))
        pull_ends(line, target, bones);
    for (int i = 0; i < line->count; i++)
        turns[i] = reel_quat_mul(
            reel_quat_between(reel_quat_rotate(swing, line->bones[i]), bones[i]), swing);
}

// A loose foot is put where the leg, as far as it was turned, now has its end.
static void place_end(reel_pose *pose, const ik_chain *chain, const reel_transform *before,
                      const reel_ik_reach *reach) {
    int last = chain->count - 1;
    reel_transform end = reel_pose_global(pose, reach->node);
    if (pose->rig->parents[reach->node] != chain->nodes[last - 1]) {
        reel_transform held = reel_transform_relative(&before[last - 1], &before[last]);
        reel_transform shin = reel_pose_global(pose, chain->nodes[last - 1]);
        end = reel_transform_combine(&shin, &held);
        reel_pose_set_global(pose, reach->node, &end);
    }
    if (reach->rotation)
        ik_orient(pose, reach->node,
                  reel_quat_slerp(end.rotation, *reach->rotation, reel_min(reach->weight, 1)));
}

void reel_pose_reach(reel_pose *pose, const reel_ik_reach *reach) {
    ik_chain chain;
    ik_chain_begin(&chain, pose, reach->node, reach->bones + 1, -1);
    if (chain.count < 2 || !(reach->weight > 0))
        return;
    reel_transform before[REEL_MAX_IK_BONES + 1];
    strand line = {chain.count - 1};
    before[0] = reel_pose_global(pose, chain.nodes[0]);
    for (int i = 0; i < line.count; i++) {
        before[i + 1] = reel_pose_global(pose, chain.nodes[i + 1]);
        line.bones[i] = reel_vec3_sub(before[i + 1].position, before[i].position);
        line.lengths[i] = reel_vec3_length(line.bones[i]);
        line.length += line.lengths[i];
    }
    reel_vec3 target = reel_vec3_sub(reach->target, before[0].position);
    if (!(line.length > 0) || !isfinite(reel_vec3_length(target)))
        return;
    line.chord = reel_vec3_normalize(sum_of(line.bones, line.count));
    // The hint waits until the chain has to bend more, so that a target at its end changes nothing.
    float slack = reel_vec3_length(sum_of(line.bones, line.count)) - reel_vec3_length(target);
    find_bulge(&line, pose, &chain,
               reach->pole ? 1 : reel_clamp(slack / (NEARLY_STRAIGHT * line.length), 0, 1));

    reel_quat turns[REEL_MAX_IK_BONES];
    reel_vec3 pole = reel_vec3_sub(reach->pole ? *reach->pole : target, before[0].position);
    solve(&line, target, reach->pole ? &pole : NULL, turns);
    for (int i = 0; i < line.count; i++)
        ik_orient(pose, chain.nodes[i], reel_quat_mul(turns[i], before[i].rotation));
    ik_chain_end(&chain, pose, reach->weight);
    place_end(pose, &chain, before, reach);
}
