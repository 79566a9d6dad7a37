// From what a mix plays to a pose. Each function writes `pose` and may overwrite the poses after
// it.
#include "mixer.h"

// One motion at one moment.
typedef struct moment {
    const reel_mix *mix;
    int motion;
    double time;
    const float *clocks;
    reel_root_motion root;
    // Room for a weight for each node.
    float *mask;
} moment;

static void pose_motion(moment at, reel_pose *pose);

static void take_out_travel(const anim_motion *clip, double time, reel_pose *pose) {
    anim_path_key key = anim_path_at(clip, time);
    reel_quat back = key.yaw == 0 ? REEL_QUAT_IDENTITY : reel_quat_euler(-key.yaw, 0, 0);
    for (int node = 0; node < pose->rig->model->node_count; node++) {
        if (pose->rig->parents[node] >= 0)
            continue;
        reel_transform local = reel_pose_local(pose, node);
        local.position =
            reel_quat_rotate(back, reel_vec3_sub(local.position, reel_v3(key.x, 0, key.z)));
        local.rotation = reel_quat_mul(back, local.rotation);
        reel_pose_set_local(pose, node, &local);
    }
}

static moment enter_part(moment at, const anim_link *link) {
    at.motion = link->motion;
    at.time = link->clock < 0 ? at.time : at.clocks[link->clock];
    at.clocks += link->first_clock;
    return at;
}

static void pose_points(moment at, const anim_motion *motion, reel_pose *pose) {
    const reel_mixer *mixer = at.mix->mixer;
    anim_shares shares = anim_space_shares(motion, at.mix->values);
    float total = 0;
    for (int i = 0; i < shares.count; i++) {
        const anim_point *point = &motion->points[shares.points[i]];
        moment part = at;
        part.time =
            anim_wrap_time(anim_point_time(mixer, motion, point, at.time),
                           anim_motion_at(mixer, point->link.motion)->length, point->lead == 0);
        pose_motion(enter_part(part, &point->link), i == 0 ? pose : pose + 1);
        total += shares.weights[i];
        if (i > 0)
            reel_pose_blend(pose, pose + 1, shares.weights[i] / total, NULL);
    }
}

// Turns the top bones of a layer's pose so that, on the bones of `under`, they face as they did.
static void hold_steady(const reel_pose *under, reel_pose *over, const float *mask) {
    const int *parents = under->rig->parents;
    for (int node = 0; node < under->rig->model->node_count; node++) {
        if (!(mask[node] > 0) || parents[node] < 0 || mask[parents[node]] > 0)
            continue;
        reel_transform local = reel_pose_local(over, node);
        local.rotation = reel_quat_normalize(
            reel_quat_mul(reel_quat_inverse(reel_pose_global(under, parents[node]).rotation),
                          reel_pose_global(over, node).rotation));
        reel_pose_set_local(over, node, &local);
    }
}

static void lay_over(moment at, const anim_layer *layer, float amount, reel_pose *pose) {
    if (!(amount > 0))
        return;
    pose_motion(at, pose + 1);
    const anim_motion *motion = anim_motion_at(at.mix->mixer, at.motion);
    const float *mask = layer->mask;
    if (layer->moving_bones) {
        for (int node = 0; node < pose->rig->model->node_count; node++)
            at.mask[node] = motion->activity[node] * (mask ? mask[node] : 1);
        mask = at.mask;
    }
    if (layer->additive) {
        reel_pose_sample(pose + 2, layer->reference < 0 ? motion->first_clip : layer->reference, 0);
        reel_pose_add(pose, pose + 1, pose + 2, amount, mask);
        return;
    }
    if (layer->steady && mask)
        hold_steady(pose, pose + 1, mask);
    reel_pose_blend(pose, pose + 1, amount, mask);
}

static void pose_motion(moment at, reel_pose *pose) {
    if (at.motion == REEL_REST_POSE) {
        reel_pose_sample(pose, REEL_REST_POSE, 0);
        return;
    }
    const anim_motion *motion = anim_motion_at(at.mix->mixer, at.motion);
    at.root = at.root ? at.root : motion->root;
    if (motion->clip >= 0) {
        reel_pose_sample(pose, motion->clip, (float)at.time);
        if (at.root == REEL_ROOT_MOTION_IN_PLACE || at.root == REEL_ROOT_MOTION_MOVE)
            take_out_travel(motion, at.time, pose);
        return;
    }
    at.time = anim_inner_time(motion, at.time);
    at.motion = motion->source;
    if (motion->source >= 0)
        pose_motion(at, pose);
    else
        pose_points(at, motion, pose);
    for (const anim_layer *layer = motion->layers; layer < motion->layers + motion->layer_count;
         layer++)
        lay_over(enter_part(at, &layer->link), layer, anim_layer_weight(at.mix, layer), pose);
}

static moment moment_of(const reel_mix *mix, const anim_playing *playing, float *mask) {
    return (moment){mix, playing->motion, playing->time, playing->clocks, playing->root, mask};
}

static void pose_base(const reel_mix *mix, reel_pose *pose, float *mask) {
    const anim_playback *playback = &mix->layers[REEL_BASE_LAYER].playback;
    float total = 0;
    for (int i = 0; i < playback->count; i++) {
        const anim_playing *playing = &playback->entries[i];
        if (!(playing->weight > 0))
            continue;
        bool first = total == 0;
        total += playing->weight;
        pose_motion(moment_of(mix, playing, mask), first ? pose : pose + 1);
        if (!first)
            reel_pose_blend(pose, pose + 1, playing->weight / total, NULL);
    }
    if (total == 0)
        reel_pose_sample(pose, REEL_REST_POSE, 0);
}

// In a layer the rest pose stands for what is underneath, as does all that its weight leaves.
static void pose_layer(const reel_mix *mix, const mix_layer *layer, reel_pose *pose, float *mask) {
    const anim_playback *playback = &layer->playback;
    float weight = anim_layer_weight(mix, layer->def), total = 1 - weight;
    for (int i = 0; i < playback->count; i++)
        if (playback->entries[i].motion == REEL_REST_POSE)
            total += playback->entries[i].weight * weight;
    for (int i = 0; i < playback->count; i++) {
        const anim_playing *playing = &playback->entries[i];
        float share = playing->weight * weight;
        if (playing->motion == REEL_REST_POSE || !(share > 0))
            continue;
        total += share;
        lay_over(moment_of(mix, playing, mask), layer->def,
                 layer->def->additive ? share : share / total, pose);
    }
}

void mix_evaluate(const reel_mix *mix, reel_pose *poses, float *mask) {
    pose_base(mix, poses, mask);
    for (int i = 1; i < mix->layer_count; i++)
        pose_layer(mix, &mix->layers[i], poses, mask);
}
