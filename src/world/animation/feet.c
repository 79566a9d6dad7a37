// Feet that follow the ground. Each step finds the ground below each foot; the pose then lifts the
// foot by as much as that ground is above the entity's origin.
#include <reel/body.h>
#include <reel/collision.h>
#include <reel/entity_character.h>

#include "animator.h"
#include "reel_fields.h"

#define UP reel_v3(0, 1, 0)
// Ground that is steeper than this cosine is a wall.
#define LEAST_UPRIGHT 0.5f
// A foot that is this far off the ground no longer tilts with it, in lengths of a leg.
#define TILT_HEIGHT 0.25f
// How fast the ground below a foot may change when the entity stands, in lengths of a leg a second.
#define CLIMB_RATE 3
// The share of a change of slope that is left after a second.
#define TILT_LEFT 1e-9

static reel_vec3 rest_place(const reel_model *model, int node) {
    return reel_mat4_point(&model->nodes[node].rest_matrix, reel_v3(0, 0, 0));
}

void animator_measure_feet(animator *owner) {
    animator_feet *feet = &owner->feet;
    const reel_model *model = reel_rig_model(owner->rig);
    for (int i = 0; i < feet->count; i++) {
        int ankle = feet->items[i].node, knee = reel_rig_joint_above(owner->rig, ankle);
        int hip = knee < 0 ? -1 : reel_rig_joint_above(owner->rig, knee);
        if (hip < 0) {
            feet->count = 0;
            return;
        }
        feet->leg_length = reel_vec3_distance(rest_place(model, hip), rest_place(model, knee)) +
                           reel_vec3_distance(rest_place(model, knee), rest_place(model, ankle));
        feet->body = i == 0 ? model->nodes[hip].parent : feet->body;
        while (feet->body >= 0 && !reel_rig_is_within(owner->rig, hip, feet->body))
            feet->body = model->nodes[feet->body].parent;
    }
    const reel_humanoid *body = reel_rig_humanoid(owner->rig);
    if (body && feet->body >= 0 &&
        reel_rig_is_within(owner->rig, feet->body, body->nodes[REEL_BODY_PART_HIPS]))
        feet->body = body->nodes[REEL_BODY_PART_HIPS];
}

static bool find_feet(reel_world *world, const animated_entity *entity, reel_feet_def *def,
                      int *nodes) {
    if (def->foot_count == 0 && !reel_rig_humanoid(entity->rig))
        return reel_world_fail(world, "the model is not a humanoid, so name its feet");
    if (def->foot_count == 0) {
        def->feet[def->foot_count++] = reel_body_part_name(REEL_BODY_PART_LEFT_FOOT);
        def->feet[def->foot_count++] = reel_body_part_name(REEL_BODY_PART_RIGHT_FOOT);
    }
    for (int i = 0; i < def->foot_count; i++) {
        nodes[i] = animation_node(world, entity, def->feet[i]);
        if (nodes[i] < 0 || !animation_check_bones(world, entity, nodes[i], 2))
            return false;
    }
    return true;
}

void reel_entity_plant_feet(reel_world *world, reel_entity entity, const reel_feet_def *def) {
    reel_feet_def how;
    animated_entity found;
    int nodes[MOST_FEET];
    if (!world_resolve(world, &reel_feet_def_fields, def, &how, sizeof how) ||
        !animation_edit(world, entity, &found) || !find_feet(world, &found, &how, nodes))
        return;
    animator_feet *feet = &found.animator->feet;
    for (int i = 0; i < how.foot_count; i++)
        if (i >= feet->count || feet->items[i].node != nodes[i])
            feet->items[i] = (animator_foot){nodes[i], .normal = UP};
    feet->count = how.foot_count;
    feet->mask = how.mask;
    feet->range = how.range;
    feet->fader.seconds = how.fade;
    feet->is_wanted = true;
    animator_measure_feet(found.animator);
}

void reel_entity_release_feet(reel_world *world, reel_entity entity) {
    animated_entity found;
    if (animation_edit(world, entity, &found))
        found.animator->feet.is_wanted = false;
}

// The ground's height above the origin. It is level with the origin where none is found.
static float find_ground(reel_world *world, const pose_job *job, reel_vec3 ankle,
                         reel_vec3 *normal) {
    const animator_feet *feet = &job->owner->feet;
    float level = job->placement.position.y;
    float range = feet->range * feet->leg_length * fabsf(job->placement.scale.y);
    // The model may hang from the entity that has the body.
    int holder = job->owner->entity;
    while (world->state->entities[holder].parent != WORLD_NONE &&
           reel_entity_body(world, world_entity_handle(world, holder)) == REEL_BODY_TYPE_NONE)
        holder = world->state->entities[holder].parent;
    reel_filter_def filter = {.mask = feet->mask, .ignore = world_entity_handle(world, holder)};
    reel_hit hit;
    bool is_ground = range > 0 &&
                     reel_raycast(world, reel_v3(ankle.x, level + range, ankle.z),
                                  reel_v3(ankle.x, level - range, ankle.z), &filter, &hit) &&
                     hit.normal.y > LEAST_UPRIGHT && hit.distance > 0;
    *normal = is_ground ? hit.normal : UP;
    return is_ground ? hit.point.y - level : 0;
}

void animator_feet_settle(reel_world *world, animator *owner, const pose_job *job,
                          const reel_pose *pose, float dt) {
    animator_feet *feet = &owner->feet;
    reel_entity entity = world_entity_handle(world, owner->entity);
    bool snaps = feet->fader.amount == 0 || world_entity_is_cut(world, owner->entity);
    bool flies =
        animation_is_character(world, owner->entity) && !reel_entity_is_grounded(world, entity);
    feet->fader.is_on = feet->is_wanted && !flies;
    animator_fader_step(&feet->fader, dt);
    if (!feet->is_wanted && feet->fader.amount == 0)
        feet->count = 0;
    float pace = CLIMB_RATE * feet->leg_length * fabsf(job->placement.scale.y) +
                 reel_vec3_length(owner->velocity);
    for (animator_foot *foot = feet->items; foot < feet->items + feet->count; foot++) {
        reel_vec3 ankle =
            reel_transform_point(&job->placement, reel_pose_global(pose, foot->node).position);
        reel_vec3 normal;
        float lift = find_ground(world, job, ankle, &normal);
        // What is limited is the change in the world, so a foot that is down stays where it is.
        float kept = foot->lift - (flies ? 0 : owner->velocity.y * dt);
        foot->lift = snaps ? lift : reel_clamp(lift, kept - pace * dt, kept + pace * dt);
        float left = snaps ? 0 : (float)reel_pow(TILT_LEFT, dt);
        foot->normal = reel_vec3_normalize(reel_vec3_lerp(normal, foot->normal, left));
    }
}

// Where a foot goes, in model space.
static reel_transform plant(const pose_job *job, const animator_foot *foot, const reel_pose *pose,
                            reel_vec3 up, float weight) {
    const animator_feet *feet = &job->owner->feet;
    reel_transform ankle = reel_pose_global(pose, foot->node);
    float sole = reel_vec3_dot(rest_place(job->model, foot->node), up);
    float raised = reel_vec3_dot(ankle.position, up) - sole;
    float tilt = weight * reel_clamp(1.2f - raised / (TILT_HEIGHT * feet->leg_length), 0, 1);
    reel_vec3 normal = reel_quat_rotate(reel_quat_inverse(job->placement.rotation), foot->normal);
    normal = reel_vec3_normalize(reel_vec3_lerp(up, normal, tilt));
    // On a slope, an ankle is further above the ground than it is away from it.
    float lift = weight * foot->lift / fabsf(job->placement.scale.y) +
                 reel_max(sole, 0) * (1 / reel_vec3_dot(normal, up) - 1);
    ankle.position = reel_vec3_add_scaled(ankle.position, up, lift);
    ankle.rotation = reel_quat_mul(reel_quat_between(up, normal), ankle.rotation);
    return ankle;
}

void animator_feet_apply(const pose_job *job, reel_pose *pose) {
    const animator_feet *feet = &job->owner->feet;
    float weight = animator_fader_weight(&feet->fader);
    if (feet->count == 0 || weight == 0 || job->placement.scale.y == 0 || !(feet->leg_length > 0))
        return;
    reel_vec3 up = reel_quat_rotate(reel_quat_inverse(job->placement.rotation), UP);
    reel_transform ankles[MOST_FEET];
    float lowest = INFINITY;
    for (int i = 0; i < feet->count; i++) {
        ankles[i] = plant(job, &feet->items[i], pose, up, weight);
        lowest = reel_min(lowest, weight * feet->items[i].lift / fabsf(job->placement.scale.y));
    }
    for (int i = -1; feet->body >= 0 && i < feet->count; i++) {
        // Loose feet go down with the body too, so that each leg still ends in its foot.
        int node = i < 0 ? feet->body : feet->items[i].node;
        if (i >= 0 && reel_rig_is_within(job->owner->rig, node, feet->body))
            continue;
        reel_transform moved = reel_pose_global(pose, node);
        moved.position = reel_vec3_add_scaled(moved.position, up, lowest);
        reel_pose_set_global(pose, node, &moved);
    }
    for (int i = 0; i < feet->count; i++)
        reel_pose_reach(pose, &(reel_ik_reach){feet->items[i].node, 2, ankles[i].position,
                                               .rotation = &ankles[i].rotation, .weight = 1});
}
