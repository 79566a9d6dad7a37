// The inside of a ragdoll. A limb's body has its origin at the limb's node, and the axes that the
// model has at rest, so whatever a plan holds in model space holds in every body's space too.
#ifndef REEL_CHARACTER_DOLL_H
#define REEL_CHARACTER_DOLL_H

#include <reel/physics_query.h>
#include <reel/ragdoll.h>

#define PERSON_SIZE 1.8f
#define EARTH_GRAVITY 9.81f
#define UP reel_v3(0, 1, 0)

typedef enum limb_role {
    ROLE_OTHER,
    ROLE_TRUNK,
    ROLE_HEAD,
    ROLE_UPPER_ARM,
    ROLE_LOWER_ARM,
    ROLE_UPPER_LEG,
    ROLE_LOWER_LEG,
    ROLE_FOOT,
} limb_role;

typedef struct limb_plan {
    int node, parent;
    limb_role role;
    // 1 on the left, -1 on the right.
    float side;
    // Its node at rest, and the direction in which it reaches from there.
    reel_vec3 origin, direction;
    reel_quat node_rotation;
    // Whether its node is not below its parent's.
    bool is_loose;
    reel_collider_shape shape;
    reel_vec3 size, middle;
    reel_quat shape_rotation;
    // Its part of the mass, and the torque of its muscles for each unit of weight and size.
    float share, brawn;
    // A joint with a cone has its middle where the limb is turned by `neutral`. One without is a
    // hinge about `hinge_axis`, whose angles count from straight.
    reel_quat neutral;
    reel_vec3 hinge_axis;
    float cone, lower, upper;
} limb_plan;

struct reel_ragdoll_plan {
    const reel_rig *rig;
    bool is_humanoid;
    // As in reel_humanoid.
    reel_quat axes;
    // Its greatest extent, and what its limbs hold.
    float size, volume;
    int limb_count, chest;
    limb_plan limbs[REEL_MAX_LIMBS];
    // The limb that carries each node, or -1.
    int node_limbs[];
};

typedef struct joint_range {
    float cone, lower, upper;
} joint_range;

typedef struct doll_limb {
    reel_body body;
    // It has one while it is simulated, unless it is the first.
    reel_joint joint;
    bool is_simulated, is_limp;
    // Seconds until it returns to the animation, if it is flinching.
    float flinch_left;
    // How it is turned in its parent at its joint's zero, and when it was handed over.
    reel_quat zero, start;
    reel_vec3 hinge_axis;
    // How far a hinge is bent at its zero.
    float zero_bend;
    // The limits start wide enough for the animated pose, and close in on `range`.
    joint_range range, allowed;
    // How far inside `range` the limits are put.
    float inset;
    reel_joint_drive_def drive;
    // Its body after the last step.
    reel_body_state state;
    // Its recent velocity over the ground, and its recent spin.
    reel_vec3 drift, roll;
} doll_limb;

typedef struct doll_rise {
    int clip;
    // In the clip's seconds.
    float time, speed, end;
    float fade, elapsed;
    // How high its lowest limb lay.
    float clearance;
    reel_transform placement;
} doll_rise;

struct reel_ragdoll {
    reel_ragdoll_setup setup;
    reel_ragdoll_def def;
    reel_ragdoll_phase phase;
    // Its size in the world, the gravity that it feels, and how much quicker than a person it is.
    float size, gravity_scale, tempo;
    // Seconds since it was last struck, since it hit the ground, and since it last moved.
    float age, time_down, time_still;
    // How far its arms are out, from 0 to 1, and the way to what they reach for.
    float bracing;
    reel_vec3 brace_way;
    bool came_to_rest;
    // How often in this fall it has been found stuck.
    int rescues;
    doll_limb limbs[REEL_MAX_LIMBS];
    doll_rise rise;
    // For each node: where it is in its limb's body, or, while it rises, how it lay in its parent.
    reel_transform *held;
    // Where each node is in the world while it rises.
    reel_transform *risen;
    int node_count;
};

static inline bool doll_is_down(const reel_ragdoll *doll) {
    return doll->phase == REEL_RAGDOLL_PHASE_FALLING || doll->phase == REEL_RAGDOLL_PHASE_RESTING;
}
// How long it has lain without strength, in a person's seconds.
static inline float doll_slack_time(const reel_ragdoll *doll) {
    return (doll->time_down - (doll->def.strength > 0 ? doll->def.slacken : 0)) * doll->tempo;
}
static inline reel_vec3 plan_up(const reel_ragdoll_plan *plan) {
    return reel_quat_rotate(plan->axes, UP);
}
static inline reel_vec3 plan_front(const reel_ragdoll_plan *plan) {
    return reel_quat_rotate(plan->axes, reel_v3(0, 0, 1));
}
static inline reel_vec3 unrotate(reel_quat rotation, reel_vec3 v) {
    return reel_quat_rotate(reel_quat_inverse(rotation), v);
}
// The rotation `inner` as `outer` sees it.
static inline reel_quat turn_within(reel_quat outer, reel_quat inner) {
    return reel_quat_mul(reel_quat_inverse(outer), inner);
}
// 0 up to `from`, 1 from `to` on, and smooth between.
static inline float ease_between(float value, float from, float to) {
    float amount = reel_clamp((value - from) / (to - from), 0, 1);
    return amount * amount * (3 - 2 * amount);
}

// anatomy.c

// Lays out a person's limbs and joints. False if the model is not an upright humanoid.
bool plan_humanoid(reel_ragdoll_plan *plan);
// A direction given outwards on a limb's side, up and forwards.
reel_vec3 plan_direction(const reel_ragdoll_plan *plan, const limb_plan *limb, reel_vec3 parts);

// flesh.c

typedef struct flesh_point {
    reel_vec3 position;
    int node;
    // Whether it is on a mesh without a skin, in a model that has skins: a weapon, say.
    bool is_prop;
} flesh_point;

typedef struct flesh {
    flesh_point *points;
    int count, capacity;
} flesh;

// The model's vertices at rest, each with the node that pulls on it hardest; for a model without
// any, points along its bones. False if memory runs out. The caller frees `points`.
bool flesh_gather(const reel_model *model, flesh *found);
void flesh_fit_limb(const flesh *found, reel_ragdoll_plan *plan, int index);

// limbs.c

// How a limb's body is turned where the animation has its node.
reel_quat doll_animated_turn(const reel_ragdoll *doll, int index, const reel_node_motion *nodes);
bool doll_make_bodies(reel_ragdoll *doll, const reel_node_motion *nodes, reel_error *error);
void doll_remove_bodies(reel_ragdoll *doll);
void doll_read_bodies(reel_ragdoll *doll);
// Gives the limbs that are not simulated the places and velocities of the animation.
void doll_match_animation(reel_ragdoll *doll, const reel_node_motion *nodes);
// Hands the limbs in `chosen`, a bit each, over to physics.
bool doll_simulate(reel_ragdoll *doll, uint32_t chosen, reel_error *error);
// Hands one back.
void doll_animate(reel_ragdoll *doll, int index, const reel_node_motion *nodes);
// Sends the limbs that are not simulated to where the animation will be.
void doll_lead(reel_ragdoll *doll, const reel_node_motion *nodes, float seconds);
// Tells whether any limit moved.
bool doll_tighten_limits(reel_ragdoll *doll, float seconds);
reel_probe doll_probe(const reel_ragdoll *doll, int index);
// The limb with this body, or -1.
int doll_find_limb(const reel_ragdoll *doll, reel_body body);
// Sees what its limbs would hit.
reel_query_filter doll_filter(const reel_ragdoll *doll);

// muscles.c

void doll_work_muscles(reel_ragdoll *doll, const reel_node_motion *nodes, float seconds);

// ragdoll.c

// Where a node that is on a limb is in the world, while it is down.
reel_transform doll_node_place(const reel_ragdoll *doll, int node);

// rest.c

void doll_step_fallen(reel_ragdoll *doll, float seconds);

// rise.c

bool doll_step_rise(reel_ragdoll *doll, float seconds, reel_error *error);

#endif
