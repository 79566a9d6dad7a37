// A ragdoll's bodies and joints.
#include "doll.h"

// How fast limits that were widened for the animated pose close in, in radians a second.
#define TIGHTENING 2.5f
#define TOLERATED_STRAIN 0.04f
#define GREATEST_INSET 0.28f
// A hinge that is bent this far shows by itself which way it bends.
#define CLEAR_BEND 0.5f

enum {
    MOST_OVERLAPS = 64
};

reel_quat doll_animated_turn(const reel_ragdoll *doll, int index, const reel_node_motion *nodes) {
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    return reel_quat_normalize(
        reel_quat_mul(nodes[plan->node].place.rotation, reel_quat_inverse(plan->node_rotation)));
}

reel_probe doll_probe(const reel_ragdoll *doll, int index) {
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    const reel_body_state *state = &doll->limbs[index].state;
    return (reel_probe){.shape = plan->shape,
                        .size = reel_vec3_scale(plan->size, doll->setup.scale),
                        .position = state->center,
                        .rotation = reel_quat_mul(state->rotation, plan->shape_rotation)};
}

int doll_find_limb(const reel_ragdoll *doll, reel_body body) {
    for (int i = 0; i < doll->setup.plan->limb_count; i++)
        if (doll->limbs[i].body.id == body.id)
            return i;
    return -1;
}

reel_query_filter doll_filter(const reel_ragdoll *doll) {
    const reel_body_filter *own = &doll->setup.filter;
    return (reel_query_filter){
        .mask = own->mask, .layers = own->layers, .ignore_group = own->group};
}

void doll_read_bodies(reel_ragdoll *doll) {
    for (int i = 0; i < doll->setup.plan->limb_count; i++)
        doll->limbs[i].state = reel_body_get_state(doll->setup.physics, doll->limbs[i].body);
}

// Gives a limb the place and the velocity that the animation has for it.
static void match_animation(reel_ragdoll *doll, int index, const reel_node_motion *nodes) {
    reel_physics *physics = doll->setup.physics;
    const reel_node_motion *node = &nodes[doll->setup.plan->limbs[index].node];
    doll_limb *limb = &doll->limbs[index];
    reel_body_teleport(physics, limb->body, node->place.position,
                       doll_animated_turn(doll, index, nodes));
    reel_vec3 arm =
        reel_vec3_sub(reel_body_get_state(physics, limb->body).center, node->place.position);
    reel_body_set_velocity(physics, limb->body,
                           reel_vec3_add(node->velocity, reel_vec3_cross(node->spin, arm)));
    reel_body_set_spin(physics, limb->body, node->spin);
    limb->state = reel_body_get_state(physics, limb->body);
}

// A limb that follows the animation meets nothing but its fellows.
static void set_filter(reel_ragdoll *doll, int index, uint32_t fellows) {
    reel_body_filter filter = {.group = doll->setup.filter.group};
    if (doll->limbs[index].is_simulated)
        filter = doll->setup.filter;
    filter.group_layers = 1u << index;
    filter.group_mask = fellows;
    reel_body_set_filter(doll->setup.physics, doll->limbs[index].body, filter);
}

// Where a limb's shape is in its body. Clips push heels and toes into the ground, which would throw
// them out again, so the shapes of feet and shins make way.
static reel_vec3 shape_offset(const reel_ragdoll *doll, int index, const reel_node_motion *nodes) {
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    reel_vec3 middle = reel_vec3_scale(plan->middle, doll->setup.scale);
    if (plan->role != ROLE_FOOT && plan->role != ROLE_LOWER_LEG)
        return middle;
    reel_quat turn = doll_animated_turn(doll, index, nodes);
    reel_probe probe = doll_probe(doll, index);
    probe.position =
        reel_vec3_add(nodes[plan->node].place.position, reel_quat_rotate(turn, middle));
    probe.rotation = reel_quat_mul(turn, plan->shape_rotation);
    reel_query_filter filter = doll_filter(doll);
    reel_physics_hit ground;
    float room = 0.004f * doll->size;
    if (reel_physics_overlap(doll->setup.physics, &probe, room, &filter, &ground, 1) == 0)
        return middle;
    return reel_vec3_add_scaled(middle, unrotate(turn, ground.normal),
                                reel_min(room - ground.distance, 0.05f * doll->size));
}

bool doll_make_bodies(reel_ragdoll *doll, const reel_node_motion *nodes, reel_error *error) {
    const reel_ragdoll_setup *setup = &doll->setup;
    for (int i = 0; i < setup->plan->limb_count; i++) {
        const limb_plan *plan = &setup->plan->limbs[i];
        reel_body_def def = {
            .type = REEL_BODY_TYPE_KINEMATIC,
            .position = nodes[plan->node].place.position,
            .collider = {.shape = plan->shape,
                         .size = reel_vec3_scale(plan->size, setup->scale),
                         .position = shape_offset(doll, i, nodes),
                         .rotation = plan->shape_rotation,
                         .friction = doll->def.friction > 0 ? doll->def.friction : REEL_ZERO},
            .mass = setup->mass * plan->share,
            .spin_damping = 0.4f * doll->tempo,
            .gravity_scale = doll->gravity_scale,
            .user = setup->user,
        };
        doll->limbs[i] = (doll_limb){.body = reel_body_create(setup->physics, &def, error),
                                     .is_limp = doll->limbs[i].is_limp};
        if (!doll->limbs[i].body.id)
            return reel_fail_within(error, "the limb '%s'",
                                    reel_rig_model(setup->plan->rig)->nodes[plan->node].name);
        set_filter(doll, i, UINT32_MAX);
        match_animation(doll, i, nodes);
    }
    return true;
}

void doll_remove_bodies(reel_ragdoll *doll) {
    for (int i = 0; i < REEL_MAX_LIMBS; i++) {
        reel_body_destroy(doll->setup.physics, doll->limbs[i].body);
        doll->limbs[i].body = (reel_body){0};
        doll->limbs[i].joint = (reel_joint){0};
    }
}

// The hinge's zero is the pose as it is, so whatever else the animator did to the limb stays.
static void lay_hinge(reel_ragdoll *doll, int index, reel_joint_def *def) {
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    doll_limb *limb = &doll->limbs[index];
    reel_vec3 upper = doll->setup.plan->limbs[plan->parent].direction;
    reel_vec3 lower = reel_quat_rotate(limb->start, plan->direction);
    reel_vec3 across = reel_vec3_cross(upper, lower);
    bool is_clear = reel_vec3_length(across) > CLEAR_BEND &&
                    reel_vec3_dot(reel_vec3_normalize(across), plan->hinge_axis) > -0.5f;
    limb->hinge_axis = is_clear ? reel_vec3_normalize(across) : plan->hinge_axis;
    limb->zero = limb->start;
    limb->zero_bend =
        (float)reel_atan2(reel_vec3_dot(across, limb->hinge_axis), reel_vec3_dot(upper, lower));
    limb->range = (joint_range){0, plan->lower - limb->zero_bend, plan->upper - limb->zero_bend};
    def->kind = REEL_JOINT_KIND_HINGE;
    def->axis = limb->hinge_axis;
}

static void allow(reel_ragdoll *doll, doll_limb *limb, joint_range allowed) {
    limb->allowed = allowed;
    reel_physics_limit_joint(doll->setup.physics, limb->joint, allowed.lower, allowed.upper, NULL);
    reel_physics_limit_swing(doll->setup.physics, limb->joint, allowed.cone);
}

static joint_range range_holding(joint_range range, reel_joint_status status) {
    return (joint_range){range.cone > 0 ? reel_clamp(status.swing, range.cone, 3.1f) : 0,
                         reel_min(range.lower, status.value), reel_max(range.upper, status.value)};
}

// The anchor is where the node is now, not where it is at rest, since clips move shoulders.
static bool join(reel_ragdoll *doll, int index, reel_error *error) {
    reel_physics *physics = doll->setup.physics;
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    doll_limb *limb = &doll->limbs[index];
    const doll_limb *parent = &doll->limbs[plan->parent];
    reel_joint_def def = {.kind = REEL_JOINT_KIND_CONE_TWIST,
                          .anchor = limb->state.position,
                          .axis = reel_quat_rotate(plan->neutral, plan->direction),
                          .limit_spring = reel_min(doll->def.limit_spring * doll->tempo, 1000)};
    limb->start = turn_within(parent->state.rotation, limb->state.rotation);
    limb->zero = plan->neutral;
    limb->range = (joint_range){plan->cone, plan->lower, plan->upper};
    if (plan->cone == 0)
        lay_hinge(doll, index, &def);
    def.axis = reel_quat_rotate(parent->state.rotation, def.axis);
    reel_body_teleport(physics, limb->body, def.anchor,
                       reel_quat_mul(parent->state.rotation, limb->zero));
    limb->joint = reel_physics_join(physics, limb->body, parent->body, &def, error);
    reel_body_teleport(physics, limb->body, def.anchor, limb->state.rotation);
    limb->drive = (reel_joint_drive_def){0};
    allow(doll, limb, range_holding(limb->range, reel_physics_joint_status(physics, limb->joint)));
    return limb->joint.id != 0;
}

// The limbs that one may hit: not those that it is in already, nor the trunk just past its parent.
static uint32_t find_fellows(const reel_ragdoll *doll, int index) {
    const limb_plan *plans = doll->setup.plan->limbs;
    reel_probe probe = doll_probe(doll, index);
    reel_physics_hit hits[MOST_OVERLAPS];
    int count = reel_physics_overlap(doll->setup.physics, &probe, 0.004f * doll->size, NULL, hits,
                                     MOST_OVERLAPS);
    uint32_t fellows = count > MOST_OVERLAPS ? 0 : UINT32_MAX;
    for (int i = 0; i < count && fellows; i++) {
        int other = doll_find_limb(doll, hits[i].body);
        fellows &= other < 0 ? UINT32_MAX : ~(1u << other);
    }
    for (int other = 0; other < doll->setup.plan->limb_count; other++) {
        const limb_plan *parent = &plans[plans[index].parent < 0 ? 0 : plans[index].parent];
        bool is_near = parent->role == ROLE_OTHER
                           ? parent->parent == other || plans[other].parent == plans[index].parent
                           : parent->role == ROLE_TRUNK && plans[other].role == ROLE_TRUNK;
        fellows &= is_near ? ~(1u << other) : UINT32_MAX;
    }
    return fellows;
}

void doll_match_animation(reel_ragdoll *doll, const reel_node_motion *nodes) {
    for (int i = 0; i < doll->setup.plan->limb_count; i++)
        if (!doll->limbs[i].is_simulated)
            match_animation(doll, i, nodes);
}

bool doll_simulate(reel_ragdoll *doll, uint32_t chosen, reel_error *error) {
    for (int i = 0; i < doll->setup.plan->limb_count; i++) {
        if (!(chosen >> i & 1) || doll->limbs[i].is_simulated)
            continue;
        doll->limbs[i].is_simulated = true;
        reel_body_set_type(doll->setup.physics, doll->limbs[i].body, REEL_BODY_TYPE_DYNAMIC);
        set_filter(doll, i, find_fellows(doll, i));
        if (i > 0 && !join(doll, i, error))
            return false;
    }
    return true;
}

void doll_animate(reel_ragdoll *doll, int index, const reel_node_motion *nodes) {
    doll_limb *limb = &doll->limbs[index];
    reel_physics_unjoin(doll->setup.physics, limb->joint);
    reel_body_set_type(doll->setup.physics, limb->body, REEL_BODY_TYPE_KINEMATIC);
    *limb = (doll_limb){.body = limb->body, .state = limb->state};
    set_filter(doll, index, UINT32_MAX);
    match_animation(doll, index, nodes);
}

void doll_lead(reel_ragdoll *doll, const reel_node_motion *nodes, float seconds) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    reel_vec3 lag =
        reel_vec3_sub(nodes[plan->limbs[0].node].place.position, doll->limbs[0].state.position);
    if (reel_vec3_length(lag) > 0.1f * doll->size)
        reel_ragdoll_shift(doll, lag);
    for (int i = 0; i < plan->limb_count; i++) {
        const reel_node_motion *node = &nodes[plan->limbs[i].node];
        if (doll->limbs[i].is_simulated)
            continue;
        reel_body_move_to(doll->setup.physics, doll->limbs[i].body,
                          reel_vec3_add_scaled(node->place.position, node->velocity, seconds),
                          doll_animated_turn(doll, i, nodes), seconds);
    }
}

static float strain_of(const reel_ragdoll *doll, const doll_limb *limb) {
    reel_joint_status status = reel_physics_joint_status(doll->setup.physics, limb->joint);
    joint_range range = limb->range, needed = range_holding(range, status);
    return reel_max(needed.cone - range.cone,
                    reel_max(range.lower - needed.lower, needed.upper - range.upper));
}

// Soft limits give under a steady load too, so the springs of those that do begin earlier.
bool doll_tighten_limits(reel_ragdoll *doll, float seconds) {
    float most = TIGHTENING * doll->tempo * seconds;
    bool is_settling = doll->time_down * doll->tempo > 0.5f, has_changed = false;
    for (doll_limb *limb = doll->limbs; limb < doll->limbs + doll->setup.plan->limb_count; limb++) {
        if (!limb->joint.id)
            continue;
        if (is_settling && strain_of(doll, limb) > TOLERATED_STRAIN)
            limb->inset = reel_min(limb->inset + most / 4, GREATEST_INSET);
        joint_range goal = {reel_max(limb->range.cone - limb->inset, 0),
                            limb->range.lower + limb->inset, limb->range.upper - limb->inset};
        joint_range now = limb->allowed;
        if (now.cone <= goal.cone && now.lower >= goal.lower && now.upper <= goal.upper)
            continue;
        allow(doll, limb,
              (joint_range){reel_max(now.cone - most, goal.cone),
                            reel_min(now.lower + most, goal.lower),
                            reel_max(now.upper - most, goal.upper)});
        has_changed = true;
    }
    return has_changed;
}

void reel_ragdoll_shift(reel_ragdoll *doll, reel_vec3 offset) {
    doll->rise.placement.position = reel_vec3_add(doll->rise.placement.position, offset);
    for (int node = 0; node < doll->node_count; node++)
        doll->risen[node].position = reel_vec3_add(doll->risen[node].position, offset);
    for (doll_limb *limb = doll->limbs; limb < doll->limbs + doll->setup.plan->limb_count; limb++)
        if (reel_body_teleport(doll->setup.physics, limb->body,
                               reel_vec3_add(limb->state.position, offset), limb->state.rotation))
            limb->state = reel_body_get_state(doll->setup.physics, limb->body);
}

reel_vec3 reel_ragdoll_base(const reel_ragdoll *doll) {
    if (!doll->limbs[0].body.id)
        return doll->rise.placement.position;
    reel_vec3 base = doll->limbs[0].state.position;
    for (int i = 0; i < doll->setup.plan->limb_count; i++)
        base.y = reel_min(base.y, reel_body_bounds(doll->setup.physics, doll->limbs[i].body).min.y);
    return base;
}

int reel_ragdoll_limbs(const reel_ragdoll *doll, reel_limb *limbs, int capacity) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    int count = doll->limbs[0].body.id ? plan->limb_count : 0;
    for (int i = 0; i < count && i < capacity; i++) {
        const doll_limb *limb = &doll->limbs[i];
        reel_probe probe = doll_probe(doll, i);
        limbs[i] = (reel_limb){.node = reel_rig_model(plan->rig)->nodes[plan->limbs[i].node].name,
                               .shape = probe.shape,
                               .size = probe.size,
                               .position = probe.position,
                               .rotation = probe.rotation,
                               .velocity = limb->state.velocity,
                               .mass = limb->state.mass,
                               .strain = strain_of(doll, limb),
                               .joint = limb->joint};
    }
    return count;
}
