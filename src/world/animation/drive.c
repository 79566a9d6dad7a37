// Hands a pose over to bodies, and takes it back.
#include "animator.h"

const reel_rig *reel_entity_rig(reel_world *world, reel_entity entity) {
    animated_entity found;
    return animation_read(world, entity, &found) ? found.rig : NULL;
}

const char *reel_entity_bone(reel_world *world, reel_entity entity, reel_body_part part) {
    const reel_rig *rig =
        animation_has_model(world, entity) ? reel_entity_rig(world, entity) : NULL;
    const reel_humanoid *humanoid = rig ? reel_rig_humanoid(rig) : NULL;
    int node = humanoid && (unsigned)part < REEL_BODY_PARTS ? humanoid->nodes[part] : -1;
    return node < 0 ? "" : reel_rig_model(rig)->nodes[node].name;
}

reel_vec3 animation_spin(reel_quat from, reel_quat to, float seconds) {
    reel_quat change = reel_quat_mul(to, reel_quat_inverse(from));
    reel_vec3 axis = reel_vec3_normalize(reel_v3(change.x, change.y, change.z));
    if (reel_vec3_dot(axis, axis) == 0)
        return axis;
    return reel_vec3_scale(axis, copysignf(reel_quat_angle(from, to), change.w) / seconds);
}

static reel_transform placed(const reel_transform *placement, const reel_mat4 *matrix) {
    reel_transform local = reel_mat4_decompose(matrix);
    return reel_transform_combine(placement, &local);
}

bool reel_entity_read_pose(reel_world *world, reel_entity entity, reel_node_motion *nodes) {
    animated_entity found;
    if (!animation_edit(world, entity, &found))
        return false;
    const animator *owner = found.animator;
    // Velocities are worked out about the entity's origin, so that they are as exact far away.
    reel_transform placement = animation_placement(world, found.index);
    reel_vec3 origin = placement.position;
    placement.position = reel_v3(0, 0, 0);
    const reel_mat4 *matrices = animation_foresee(world, owner, 0);
    for (int node = 0; matrices && node < found.model->node_count; node++)
        nodes[node].place = placed(&placement, &matrices[node]);
    float seconds = 1 / (float)world->def.tick_rate;
    matrices = matrices ? animation_foresee(world, owner, seconds) : NULL;
    for (int node = 0; matrices && node < found.model->node_count; node++) {
        reel_transform *now = &nodes[node].place;
        reel_transform later = placed(&placement, &matrices[node]);
        reel_vec3 carried =
            reel_vec3_add(owner->velocity, reel_vec3_cross(owner->spin, now->position));
        nodes[node].velocity = reel_vec3_add_scaled(
            carried, reel_vec3_sub(later.position, now->position), 1 / seconds);
        nodes[node].spin =
            reel_vec3_add(owner->spin, animation_spin(now->rotation, later.rotation, seconds));
        now->position = reel_vec3_add(now->position, origin);
    }
    return matrices != NULL;
}

static bool check_driven(reel_world *world, const reel_model *model, const reel_driven_node *node) {
    if (node->node < 0 || node->node >= model->node_count)
        return reel_world_fail(world, "there is no node %d: the model has %d", node->node,
                               model->node_count);
    return world_check_finite(world, "a driven node's place", &node->weight,
                              offsetof(reel_driven_node, turns_only) -
                                  offsetof(reel_driven_node, weight));
}

void reel_entity_drive(reel_world *world, reel_entity entity, const reel_driven_node *nodes,
                       int count) {
    animated_entity found;
    if (!animation_edit(world, entity, &found))
        return;
    animator_drive *drive = &found.animator->drive;
    if (!WORLD_RESERVE(world, drive->nodes, drive->capacity, count))
        return;
    drive->count = 0;
    for (int i = 0; i < count && check_driven(world, found.model, &nodes[i]); i++) {
        int place = drive->count++;
        for (; place > 0 && drive->nodes[place - 1].node > nodes[i].node; place--)
            drive->nodes[place] = drive->nodes[place - 1];
        drive->nodes[place] = nodes[i];
    }
}

void reel_entity_end_drive(reel_world *world, reel_entity entity, float fade, int part) {
    animated_entity found;
    reel_posed_model posed;
    if (!world_check_finite(world, "the fade", &fade, sizeof fade) ||
        !animation_edit(world, entity, &found) || !animation_pose(world, &found, &posed))
        return;
    animator_drive *drive = &found.animator->drive;
    const reel_model *model = found.model;
    if (!WORLD_RESERVE(world, drive->frozen, drive->frozen_capacity, model->node_count))
        return;
    drive->count = drive->frozen_count = 0;
    drive->fade = drive->fade_left = fade;
    for (int node = 0; fade > 0 && node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        reel_transform local = reel_mat4_decompose(&posed.matrices[node]);
        if (parent >= 0) {
            reel_transform above = reel_mat4_decompose(&posed.matrices[parent]);
            local = reel_transform_relative(&above, &local);
        }
        if (part < 0 || reel_rig_is_within(found.rig, node, part))
            drive->frozen[drive->frozen_count++] = (animator_frozen){node, local};
    }
    animation_forget_pose(world, found.animator->slot);
}

void animator_drive_apply(const pose_job *job, reel_pose *pose) {
    const animator_drive *drive = &job->owner->drive;
    float left = drive->frozen_count > 0 ? drive->fade_left / drive->fade : 0;
    for (int i = 0; i < drive->frozen_count; i++)
        reel_pose_blend_local(pose, drive->frozen[i].node, &drive->frozen[i].local,
                              left * left * (3 - 2 * left));
    for (int i = 0; i < drive->count; i++) {
        const reel_driven_node *driven = &drive->nodes[i];
        reel_transform parent = reel_pose_global(pose, job->model->nodes[driven->node].parent);
        parent = reel_transform_combine(&job->placement, &parent);
        reel_transform wanted = {driven->position, driven->rotation, {1, 1, 1}};
        wanted = reel_transform_relative(&parent, &wanted);
        reel_transform local = reel_pose_local(pose, driven->node);
        local.rotation = reel_quat_normalize(wanted.rotation);
        local.position = driven->turns_only ? local.position : wanted.position;
        reel_pose_blend_local(pose, driven->node, &local, driven->weight);
    }
}

void animator_drive_step(animator_drive *drive, float dt) {
    drive->fade_left = reel_max(drive->fade_left - dt, 0);
    if (drive->fade_left == 0)
        drive->frozen_count = 0;
}

void animator_drive_free(reel_world *world, animator_drive *drive) {
    reel_arena_free(world->arena, drive->nodes, drive->capacity * sizeof *drive->nodes);
    reel_arena_free(world->arena, drive->frozen, drive->frozen_capacity * sizeof *drive->frozen);
}

uint64_t animator_drive_hash(uint64_t hash, const animator_drive *drive) {
    for (int i = 0; i < drive->count; i++)
        hash = reel_hash_bytes(hash, &drive->nodes[i],
                               offsetof(reel_driven_node, turns_only) + sizeof(bool));
    if (drive->frozen_count == 0)
        return hash;
    hash = reel_hash_bytes(hash, &drive->fade_left, sizeof drive->fade_left);
    return reel_hash_bytes(hash, drive->frozen, drive->frozen_count * sizeof *drive->frozen);
}
