// What an entity reaches for and aims at.
#include <string.h>

#include "animator.h"
#include "reel_fields.h"

void animator_fader_step(animator_fader *fader, float dt) {
    float change = fader->seconds > 0 ? dt / fader->seconds : 1;
    fader->amount = reel_clamp(fader->amount + (fader->is_on ? change : -change), 0, 1);
}

static void animator_fader_switch(animator_fader *fader, bool is_on) {
    fader->is_on = is_on;
    if (fader->seconds == 0)
        fader->amount = is_on;
}

// Aims come before reaches, so that a hand finds its target from a chest that has turned.
static bool comes_before(const animator_goal *a, const animator_goal *b) {
    return a->kind != b->kind ? a->kind < b->kind : a->node < b->node;
}

void animator_set_goal(reel_world *world, animator *owner, animator_goal goal) {
    int place = 0;
    while (place < owner->goal_count && comes_before(&owner->goals[place], &goal))
        place++;
    goal.shown = goal.target;
    if (place < owner->goal_count && !comes_before(&goal, &owner->goals[place])) {
        const animator_goal *old = &owner->goals[place];
        goal.fader.amount = old->fader.amount;
        if (goal.smoothing > 0)
            goal.shown = old->shown;
    } else if (WORLD_RESERVE(world, owner->goals, owner->goal_capacity, owner->goal_count + 1)) {
        memmove(&owner->goals[place + 1], &owner->goals[place],
                (owner->goal_count++ - place) * sizeof goal);
    } else {
        return;
    }
    animator_fader_switch(&goal.fader, goal.fader.is_on);
    owner->goals[place] = goal;
}

static bool begin_goal(reel_world *world, reel_entity entity, const char *node, reel_vec3 target,
                       const char *weight_by, animated_entity *found, animator_goal *goal) {
    if (!world_check_finite(world, "the target", &target, sizeof target) ||
        !animation_edit(world, entity, found))
        return false;
    *goal = (animator_goal){
        .node = animation_node(world, found, node), .target = target, .weight_by = -1};
    goal->eye = goal->node;
    if (goal->node < 0 || !animation_is_given(weight_by))
        return goal->node >= 0;
    goal->weight_by = animation_parameter(world, found->animator, weight_by);
    return goal->weight_by >= 0;
}

void reel_entity_reach(reel_world *world, reel_entity entity, const char *node, reel_vec3 target,
                       const reel_reach_def *def) {
    reel_reach_def how;
    animated_entity found;
    animator_goal goal;
    if (!world_resolve(world, &reel_reach_def_fields, def, &how, sizeof how) ||
        !begin_goal(world, entity, node, target, how.weight_by, &found, &goal) ||
        !animation_check_bones(world, &found, goal.node, how.bones))
        return;
    goal.kind = GOAL_REACH;
    goal.bones = how.bones;
    goal.weight = how.weight;
    goal.smoothing = how.smoothing;
    goal.fader = (animator_fader){how.fade, .is_on = true};
    goal.has_pole = reel_vec3_dot(how.pole, how.pole) > 0;
    goal.has_rotation = reel_quat_dot(how.rotation, how.rotation) > 0;
    goal.pole = how.pole;
    goal.rotation = reel_quat_normalize(how.rotation);
    animator_set_goal(world, found.animator, goal);
}

bool animation_check_bones(reel_world *world, const animated_entity *entity, int node, int bones) {
    int count = 0;
    for (int above = node; (above = reel_rig_joint_above(entity->rig, above)) >= 0;)
        count++;
    return count >= bones || reel_world_fail(world, "node '%s' has %d bones above it, not %d",
                                             entity->model->nodes[node].name, count, bones);
}

static reel_vec3 front_in(const reel_rig *rig, reel_quat rotation) {
    return reel_quat_rotate(reel_quat_mul(reel_quat_inverse(rotation), reel_rig_axes(rig)),
                            reel_v3(0, 0, 1));
}

void reel_entity_aim(reel_world *world, reel_entity entity, const char *node, reel_vec3 target,
                     const reel_aim_def *def) {
    reel_aim_def how;
    animated_entity found;
    animator_goal goal;
    if (!world_resolve(world, &reel_aim_def_fields, def, &how, sizeof how) ||
        !begin_goal(world, entity, node, target, how.weight_by, &found, &goal))
        return;
    goal.eye = animation_is_given(how.eye) ? animation_node(world, &found, how.eye) : goal.node;
    if (goal.eye < 0)
        return;
    if (!reel_rig_is_within(found.rig, goal.eye, goal.node)) {
        reel_world_fail(world, "the eye '%s' is not below node '%s'", how.eye, node);
        return;
    }
    reel_quat rest = reel_mat4_decompose(&found.model->nodes[goal.eye].rest_matrix).rotation;
    goal.axis = reel_vec3_length(how.axis) > 0 ? how.axis : front_in(found.rig, rest);
    goal.kind = GOAL_AIM;
    goal.bones = how.bones;
    goal.limit = how.limit;
    goal.is_ahead = how.ahead;
    goal.weight = how.weight;
    goal.smoothing = how.smoothing;
    goal.fader = (animator_fader){how.fade, .is_on = true};
    animator_set_goal(world, found.animator, goal);
}

reel_vec3 animation_to_model(const reel_transform *placement, reel_vec3 point) {
    return reel_transform_relative(placement,
                                   &(reel_transform){point, REEL_QUAT_IDENTITY, {1, 1, 1}})
        .position;
}

reel_vec2 reel_entity_angles_to(reel_world *world, reel_entity entity, reel_vec3 target,
                                const char *node) {
    animated_entity found;
    if (!world_check_finite(world, "the target", &target, sizeof target) ||
        !animation_read(world, entity, &found))
        return (reel_vec2){0};
    const reel_humanoid *body = reel_rig_humanoid(found.rig);
    int index = animation_is_given(node) ? animation_node(world, &found, node) : WORLD_NONE;
    reel_vec3 from = {0};
    if (index >= 0)
        from = reel_mat4_point(&found.model->nodes[index].rest_matrix, from);
    else if (body)
        from = reel_vec3_lerp(body->places[REEL_BODY_PART_LEFT_UPPER_ARM],
                              body->places[REEL_BODY_PART_RIGHT_UPPER_ARM], 0.5f);
    reel_transform placement = animation_placement(world, found.index);
    reel_vec3 way = reel_quat_rotate(reel_quat_inverse(reel_rig_axes(found.rig)),
                                     reel_vec3_sub(animation_to_model(&placement, target), from));
    return (reel_vec2){(float)reel_atan2(way.x, way.z),
                       (float)reel_atan2(way.y, sqrtf(way.x * way.x + way.z * way.z))};
}

void reel_entity_release(reel_world *world, reel_entity entity, const char *node) {
    animated_entity found;
    if (!animation_edit(world, entity, &found))
        return;
    animator *owner = found.animator;
    bool is_all = !animation_is_given(node);
    int index = is_all ? WORLD_NONE : animation_node(world, &found, node);
    for (int i = 0; i < owner->goal_count; i++)
        if (is_all || owner->goals[i].node == index)
            animator_fader_switch(&owner->goals[i].fader, false);
    for (int i = 0; i < owner->jiggle_count; i++)
        if (is_all || owner->jiggles[i].top == index)
            animator_fader_switch(&owner->jiggles[i].fader, false);
}

// A goal that is fading out goes along with the entity, so that it does not drag an arm behind.
void animator_goals_step(animator *owner, float dt) {
    int kept = 0;
    for (int i = 0; i < owner->goal_count; i++) {
        animator_goal *goal = &owner->goals[i];
        animator_fader_step(&goal->fader, dt);
        if (!goal->fader.is_on) {
            goal->shown = reel_vec3_add_scaled(goal->shown, owner->velocity, dt);
            goal->pole = reel_vec3_add_scaled(goal->pole, owner->velocity, dt);
        } else if (goal->smoothing > 0) {
            float left = (float)reel_pow(0.1, dt / goal->smoothing);
            goal->shown = reel_vec3_lerp(goal->target, goal->shown, left);
        }
        if (goal->fader.is_on || goal->fader.amount > 0)
            owner->goals[kept++] = *goal;
    }
    owner->goal_count = kept;
}

static void apply_goal(const pose_job *job, const animator_goal *goal, reel_pose *pose) {
    float weight = goal->weight * animator_fader_weight(&goal->fader);
    if (goal->weight_by >= 0)
        weight = reel_clamp(weight * reel_mix_parameter(job->mix, goal->weight_by), 0, 1);
    reel_vec3 target = animation_to_model(&job->placement, goal->shown);
    if (goal->kind == GOAL_AIM) {
        reel_vec3 axis = goal->is_ahead
                             ? front_in(job->owner->rig, reel_pose_global(pose, goal->eye).rotation)
                             : goal->axis;
        reel_pose_aim(pose, &(reel_ik_aim){goal->node, goal->bones, goal->eye, axis, target,
                                           goal->limit, weight});
        return;
    }
    reel_vec3 pole = animation_to_model(&job->placement, goal->pole);
    reel_quat rotation = reel_quat_mul(reel_quat_inverse(job->placement.rotation), goal->rotation);
    reel_pose_reach(pose,
                    &(reel_ik_reach){goal->node, goal->bones, target, goal->has_pole ? &pole : NULL,
                                     goal->has_rotation ? &rotation : NULL, weight});
}

void animator_goals_apply(const pose_job *job, reel_pose *pose) {
    for (int i = 0; i < job->owner->goal_count; i++)
        apply_goal(job, &job->owner->goals[i], pose);
}
