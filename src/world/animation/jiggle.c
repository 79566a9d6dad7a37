// Jiggle bones. The tip of each is a point on a spring to where the pose has it. A step moves those
// points and notes the turn that takes each bone to its own; the pose then makes those turns.
#include <string.h>

#include "animator.h"
#include "reel_fields.h"

// The most of a swing, in radians, that one substep takes.
#define SUBSTEP_ANGLE 0.4f

enum {
    MOST_SUBSTEPS = 64
};

// The end of a bone in its own space: amid the bones below it, or else as the def says.
static reel_vec3 find_tip(const reel_model *model, int node, reel_vec3 given) {
    reel_vec3 sum = {0};
    int count = 0;
    for (int child = node + 1; child < model->node_count; child++) {
        if (model->nodes[child].parent == node && model->nodes[child].mesh < 0) {
            sum = reel_vec3_add(sum, model->nodes[child].rest.position);
            count++;
        }
    }
    if (count > 0)
        return reel_vec3_scale(sum, 1 / (float)count);
    const reel_transform *rest = &model->nodes[node].rest;
    return reel_vec3_length(given) > 0
               ? given
               : animation_to_model(rest, reel_vec3_scale(rest->position, 2));
}

static void jiggle_node(reel_world *world, animator *owner, int node, int top,
                        const reel_jiggle_def *def) {
    int place = 0;
    while (place < owner->jiggle_count && owner->jiggles[place].node < node)
        place++;
    if (place == owner->jiggle_count || owner->jiggles[place].node != node) {
        if (!WORLD_RESERVE(world, owner->jiggles, owner->jiggle_capacity, owner->jiggle_count + 1))
            return;
        memmove(&owner->jiggles[place + 1], &owner->jiggles[place],
                (owner->jiggle_count++ - place) * sizeof *owner->jiggles);
        owner->jiggles[place] = (animator_jiggle){node, .turn = REEL_QUAT_IDENTITY};
    }
    animator_jiggle *jiggle = &owner->jiggles[place];
    jiggle->top = top;
    jiggle->def = *def;
    jiggle->tip = find_tip(reel_rig_model(owner->rig), node, def->tip);
    jiggle->fader.seconds = def->fade;
    jiggle->fader.is_on = true;
}

void animator_add_jiggle(reel_world *world, animator *owner, int top, const reel_jiggle_def *def) {
    const reel_model *model = reel_rig_model(owner->rig);
    for (int node = top; node < model->node_count; node++)
        if (node == top ||
            (model->nodes[node].mesh < 0 && reel_rig_is_within(owner->rig, node, top)))
            jiggle_node(world, owner, node, top, def);
}

void reel_entity_jiggle(reel_world *world, reel_entity entity, const char *node,
                        const reel_jiggle_def *def) {
    reel_jiggle_def how;
    animated_entity found;
    if (!world_resolve(world, &reel_jiggle_def_fields, def, &how, sizeof how) ||
        !animation_edit(world, entity, &found))
        return;
    int top = animation_node(world, &found, node);
    if (top >= 0)
        animator_add_jiggle(world, found.animator, top, &how);
}

// Damping works on the motion against the pose, so that a steady run leaves nothing trailing.
static void swing(animator_jiggle *jiggle, reel_vec3 goal, float dt) {
    const reel_jiggle_def *def = &jiggle->def;
    float rate = 2 * (float)REEL_PI * def->frequency;
    float seconds = reel_min(dt, MOST_SUBSTEPS * SUBSTEP_ANGLE / rate);
    int substeps = 1 + (int)(seconds * rate / SUBSTEP_ANGLE);
    float h = seconds / (float)substeps;
    reel_vec3 pace = reel_vec3_scale(reel_vec3_sub(goal, jiggle->goal), 1 / dt);
    reel_vec3 slip = reel_vec3_sub(jiggle->velocity, pace);
    for (int i = 0; i < substeps; i++) {
        slip = reel_vec3_add_scaled(
            slip, reel_vec3_add_scaled(def->pull, jiggle->offset, -rate * rate), h);
        slip = reel_vec3_scale(slip, 1 / (1 + 2 * def->damping * rate * h));
        jiggle->offset = reel_vec3_add_scaled(jiggle->offset, slip, h);
    }
    jiggle->velocity = reel_vec3_add(pace, slip);
    jiggle->goal = goal;
}

// The turn in the world that takes a bone towards its point, as far as the limit allows. The point
// goes where the tip then is, and loses the speed that took it further.
static reel_quat follow_point(animator_jiggle *jiggle, reel_vec3 bone, float dt) {
    reel_quat turn = reel_quat_between(bone, reel_vec3_add(bone, jiggle->offset));
    if (reel_quat_angle(turn, REEL_QUAT_IDENTITY) > jiggle->def.limit)
        turn = reel_quat_axis_angle(reel_v3(turn.x, turn.y, turn.z), jiggle->def.limit);
    reel_vec3 offset = reel_vec3_sub(reel_quat_rotate(turn, bone), bone);
    jiggle->velocity =
        reel_vec3_add_scaled(jiggle->velocity, reel_vec3_sub(offset, jiggle->offset), 1 / dt);
    jiggle->offset = offset;
    return turn;
}

static void turn_node(const animator_jiggle *jiggle, reel_pose *pose) {
    reel_transform local = reel_pose_local(pose, jiggle->node);
    local.rotation = reel_quat_normalize(reel_quat_mul(local.rotation, jiggle->turn));
    reel_pose_blend_local(pose, jiggle->node, &local, animator_fader_weight(&jiggle->fader));
}

void animator_jiggles_settle(reel_world *world, animator *owner, const pose_job *job,
                             reel_pose *pose, float dt) {
    int kept = 0;
    for (int i = 0; i < owner->jiggle_count; i++) {
        animator_jiggle *jiggle = &owner->jiggles[i];
        reel_transform place = reel_pose_global(pose, jiggle->node);
        place = reel_transform_combine(&job->placement, &place);
        reel_vec3 goal = reel_transform_point(&place, jiggle->tip);
        if (jiggle->fader.amount == 0 || world_entity_is_cut(world, owner->entity)) {
            jiggle->goal = reel_vec3_add_scaled(goal, owner->velocity, -dt);
            jiggle->velocity = owner->velocity;
            jiggle->offset = reel_v3(0, 0, 0);
        }
        animator_fader_step(&jiggle->fader, dt);
        swing(jiggle, goal, dt);
        reel_quat turn = follow_point(jiggle, reel_vec3_sub(goal, place.position), dt);
        jiggle->turn =
            reel_quat_mul(reel_quat_inverse(place.rotation), reel_quat_mul(turn, place.rotation));
        turn_node(jiggle, pose);
        if (jiggle->fader.is_on || jiggle->fader.amount > 0)
            owner->jiggles[kept++] = *jiggle;
    }
    owner->jiggle_count = kept;
}

void animator_jiggles_apply(const pose_job *job, reel_pose *pose) {
    for (int i = 0; i < job->owner->jiggle_count; i++)
        turn_node(&job->owner->jiggles[i], pose);
}
