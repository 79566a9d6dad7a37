// Poses, and what is done to one at a time.
#include <stdlib.h>

#include "base/system.h"
#include "kernels.h"

reel_pose *reel_pose_create(const reel_rig *rig, const reel_jobs *jobs, reel_error *error) {
    // The first row holds the struct.
    _Static_assert(sizeof(reel_pose) <= sizeof(anim_row), "a pose's header fits a row");
    void *memory = system_alloc_aligned(sizeof(anim_row), (1 + rig->row_count) * sizeof(anim_row));
    if (!memory) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    reel_pose *pose = memory;
    *pose = (reel_pose){rig, reel_jobs_simd(jobs), (anim_row *)memory + 1};
    reel_pose_sample(pose, REEL_REST_POSE, 0);
    return pose;
}

void reel_pose_destroy(reel_pose *pose) {
    system_free_aligned(pose);
}

void reel_pose_sample(reel_pose *pose, int clip, float time) {
    const reel_rig *rig = pose->rig;
    memcpy(pose->rows, rig->rest, rig->row_count * sizeof(anim_row));
    if (clip >= 0 && clip < rig->model->clip_count)
        SIMD_PICK(pose->simd, anim_sample)(&rig->clips[clip], time, pose->rows);
}

static float *weights_of(const reel_pose *pose) {
    return (float *)(pose->rows + pose->rig->block_count * BLOCK_ROWS);
}

static void blend_weights(float *weights, const float *other, int count, float amount) {
    for (int i = 0; i < count && amount > 0; i++)
        weights[i] = amount >= 1 ? other[i] : reel_lerp(weights[i], other[i], amount);
}

static void blend_masked_weights(reel_pose *pose, const reel_pose *other, float amount,
                                 const float *mask) {
    const reel_model *model = pose->rig->model;
    for (int i = 0; i < model->node_count; i++) {
        const reel_node *node = &model->nodes[i];
        if (node->mesh < 0 || model->meshes[node->mesh].target_count == 0)
            continue;
        blend_weights(weights_of(pose) + node->first_weight, weights_of(other) + node->first_weight,
                      model->meshes[node->mesh].target_count, amount * mask[i]);
    }
}

void reel_pose_blend(reel_pose *pose, const reel_pose *other, float amount, const float *mask) {
    const reel_rig *rig = pose->rig;
    if (!(amount > 0))
        return;
    if (amount >= 1 && !mask) {
        memmove(pose->rows, other->rows, rig->row_count * sizeof(anim_row));
        return;
    }
    SIMD_PICK(pose->simd, anim_blend)(rig, pose->rows, other->rows, amount, mask);
    if (!mask)
        blend_weights(weights_of(pose), weights_of(other), rig->model->weight_count, amount);
    else if (rig->model->weight_count > 0)
        blend_masked_weights(pose, other, amount, mask);
}

void reel_pose_add(reel_pose *pose, const reel_pose *other, const reel_pose *reference,
                   float amount, const float *mask) {
    const reel_model *model = pose->rig->model;
    if (!(amount > 0))
        return;
    SIMD_PICK(pose->simd, anim_add)
    (pose->rig, pose->rows, other->rows, reference->rows, amount, mask);
    for (int i = 0; model->weight_count > 0 && i < model->node_count; i++) {
        const reel_node *node = &model->nodes[i];
        int count = node->mesh < 0 ? 0 : model->meshes[node->mesh].target_count;
        for (int weight = node->first_weight; weight < node->first_weight + count; weight++)
            weights_of(pose)[weight] +=
                (weights_of(other)[weight] - weights_of(reference)[weight]) * amount *
                (mask ? mask[i] : 1);
    }
}

_Static_assert(sizeof(reel_transform) == BLOCK_ROWS * sizeof(float),
               "the rows of a block are the floats of a transform, in order");

static inline reel_transform local_of(const reel_pose *pose, int node) {
    const anim_row *block = pose->rows + node / ROW_LANES * BLOCK_ROWS;
    int lane = node % ROW_LANES;
    return (reel_transform){
        {block[0].lanes[lane], block[1].lanes[lane], block[2].lanes[lane]},
        {block[3].lanes[lane], block[4].lanes[lane], block[5].lanes[lane], block[6].lanes[lane]},
        {block[7].lanes[lane], block[8].lanes[lane], block[9].lanes[lane]}};
}

reel_transform reel_pose_local(const reel_pose *pose, int node) {
    return local_of(pose, node);
}

void reel_pose_set_local(reel_pose *pose, int node, const reel_transform *local) {
    anim_row *block = pose->rows + node / ROW_LANES * BLOCK_ROWS;
    float values[BLOCK_ROWS];
    memcpy(values, local, sizeof values);
    for (int row = 0; row < BLOCK_ROWS; row++)
        block[row].lanes[node % ROW_LANES] = values[row];
}

reel_transform reel_pose_global(const reel_pose *pose, int node) {
    if (node < 0)
        return REEL_TRANSFORM_IDENTITY;
    reel_transform global = local_of(pose, node);
    for (node = pose->rig->parents[node]; node >= 0; node = pose->rig->parents[node]) {
        // This is reel_transform_combine, which as a call would go through memory at every joint.
        reel_transform parent = local_of(pose, node);
        reel_vec3 offset =
            reel_quat_rotate(parent.rotation, reel_vec3_mul(global.position, parent.scale));
        global = (reel_transform){reel_vec3_add(parent.position, offset),
                                  reel_quat_mul(parent.rotation, global.rotation),
                                  reel_vec3_mul(parent.scale, global.scale)};
    }
    return global;
}

void reel_pose_set_global(reel_pose *pose, int node, const reel_transform *global) {
    reel_transform parent = reel_pose_global(pose, pose->rig->parents[node]);
    reel_transform local = reel_transform_relative(&parent, global);
    local.rotation = reel_quat_normalize(local.rotation);
    reel_pose_set_local(pose, node, &local);
}

void reel_pose_blend_local(reel_pose *pose, int node, const reel_transform *local, float amount) {
    if (!(amount > 0))
        return;
    reel_transform mixed = *local;
    if (amount < 1) {
        reel_transform old = reel_pose_local(pose, node);
        mixed = (reel_transform){reel_vec3_lerp(old.position, local->position, amount),
                                 reel_quat_slerp(old.rotation, local->rotation, amount),
                                 reel_vec3_lerp(old.scale, local->scale, amount)};
    }
    reel_pose_set_local(pose, node, &mixed);
}

float *reel_pose_weights(reel_pose *pose) {
    return weights_of(pose);
}

void reel_pose_matrices(const reel_pose *pose, reel_mat4 *matrices) {
    SIMD_PICK(pose->simd, anim_matrices)(pose->rig, pose->rows, matrices);
}
