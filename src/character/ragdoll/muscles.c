// What the joints pull towards: the animation, or the reflexes of a fall.
#include "doll.h"

// Times are a person's seconds, which `tempo` scales.
#define MUSCLE_FREQUENCY 7.0f
#define FLAIL_FREQUENCY 1.9f
// How far ahead it sees the ground coming.
#define FORESIGHT 0.4f
// The friction of a slack joint as a part of its muscles' torque: in the air, and lying down.
#define LOOSE_FRICTION 0.008f
#define SETTLED_FRICTION 0.04f

// What a joint is told: how the limb should be turned in its parent, or how far a hinge should
// bend from straight, and with how much of its strength.
typedef struct effort {
    reel_quat turn;
    float bend, strength;
} effort;

static effort effort_towards(const doll_limb *limb, reel_quat turn, float strength) {
    reel_quat change = reel_quat_mul(turn, reel_quat_inverse(limb->zero));
    float along = reel_vec3_dot(reel_v3(change.x, change.y, change.z), limb->hinge_axis);
    float angle = 2 * (float)reel_atan2(change.w < 0 ? -along : along, fabsf(change.w));
    return (effort){turn, limb->zero_bend + angle, strength};
}

static effort follow_animation(const reel_ragdoll *doll, int index, const reel_node_motion *nodes) {
    int parent = doll->setup.plan->limbs[index].parent;
    reel_quat turn = turn_within(doll_animated_turn(doll, parent, nodes),
                                 doll_animated_turn(doll, index, nodes));
    return effort_towards(&doll->limbs[index], turn, 1);
}

// The turn that points a limb somewhere in its parent's space, as far as its cone lets it.
static reel_quat pointing(const limb_plan *plan, reel_vec3 direction) {
    reel_quat swing =
        reel_quat_between(reel_quat_rotate(plan->neutral, plan->direction), direction);
    float angle = reel_quat_angle(REEL_QUAT_IDENTITY, swing), most = 0.9f * plan->cone;
    if (angle > most)
        swing = reel_quat_slerp(REEL_QUAT_IDENTITY, swing, most / angle);
    return reel_quat_mul(swing, plan->neutral);
}

static effort mix(effort from, effort to, float amount) {
    return (effort){reel_quat_slerp(from.turn, to.turn, amount),
                    reel_lerp(from.bend, to.bend, amount),
                    reel_lerp(from.strength, to.strength, amount)};
}

// The arms circle out to the sides, out of step, and the legs tread.
static effort flail(const reel_ragdoll *doll, const limb_plan *plan, effort before) {
    double angle = 2 * REEL_PI * FLAIL_FREQUENCY * doll->age * doll->tempo + 0.9f * plan->side;
    float sine = (float)reel_sin(angle), cosine = (float)reel_cos(angle);
    const reel_ragdoll_plan *whole = doll->setup.plan;
    switch (plan->role) {
    case ROLE_UPPER_ARM:
        return (effort){pointing(plan, plan_direction(whole, plan,
                                                      reel_v3(0.75f, 0.1f + 0.7f * sine,
                                                              0.2f + 0.6f * cosine))),
                        0, 1};
    case ROLE_LOWER_ARM:
        return (effort){before.turn, 0.6f + 0.3f * cosine, 0.6f};
    case ROLE_UPPER_LEG:
        return (effort){
            pointing(plan, plan_direction(whole, plan, reel_v3(0.12f, -1, 0.25f + 0.3f * sine))), 0,
            0.3f};
    case ROLE_LOWER_LEG:
        return (effort){before.turn, 0.65f + 0.35f * cosine, 0.4f};
    default:
        return before;
    }
}

// The arms reach for the ground, and the head and trunk keep away from it.
static effort brace(const reel_ragdoll *doll, const limb_plan *plan, effort before) {
    const reel_ragdoll_plan *whole = doll->setup.plan;
    reel_vec3 way = unrotate(doll->limbs[plan->parent].state.rotation, doll->brace_way);
    reel_vec3 apart = plan_direction(whole, plan, reel_v3(1, 0.35f, 0));
    switch (plan->role) {
    case ROLE_UPPER_ARM:
        if (reel_vec3_dot(way, plan_front(whole)) < 0)
            apart = plan_direction(whole, plan, reel_v3(1.2f, -1, 0));
        return (effort){pointing(plan, reel_vec3_add_scaled(way, apart, 0.45f)), 0, 1.3f};
    case ROLE_LOWER_ARM:
        return (effort){before.turn, 0.45f, 1.3f};
    case ROLE_HEAD:
        return (effort){pointing(plan, reel_vec3_add_scaled(plan->direction, way, -0.6f)), 0, 1};
    case ROLE_TRUNK:
        return (effort){pointing(plan, reel_vec3_add_scaled(plan->direction, way, -0.15f)), 0,
                        0.6f};
    default:
        return before;
    }
}

static void watch_for_ground(reel_ragdoll *doll, float seconds) {
    const reel_body_state *chest = &doll->limbs[doll->setup.plan->chest].state;
    reel_vec3 gravity = reel_physics_settings(doll->setup.physics).gravity;
    float ahead = FORESIGHT / doll->tempo;
    reel_vec3 path = reel_vec3_add_scaled(reel_vec3_scale(chest->velocity, ahead), gravity,
                                          doll->gravity_scale * ahead * ahead / 2);
    reel_vec3 way = reel_vec3_normalize(path);
    path = reel_vec3_add_scaled(path, way, 0.25f * doll->size);
    reel_query_filter filter = doll_filter(doll);
    reel_physics_hit hit;
    bool sees = reel_physics_ray(doll->setup.physics, chest->center, path, &filter, &hit);
    if (sees)
        doll->brace_way = reel_vec3_normalize(reel_vec3_add_scaled(way, hit.normal, -0.7f));
    // While its feet are between it and the ground, it still hopes to stay up.
    reel_vec3 spine = reel_quat_rotate(chest->rotation, plan_up(doll->setup.plan));
    bool wants = sees && reel_vec3_dot(spine, hit.normal) < 0.85f;
    float change = seconds * doll->tempo * (wants ? 10.0f : -3.0f);
    doll->bracing = reel_clamp(doll->bracing + change, 0, 1);
}

static effort react(const reel_ragdoll *doll, int index) {
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    const doll_limb *limb = &doll->limbs[index];
    effort wanted = effort_towards(limb, limb->start, 0.3f);
    if (!doll->def.no_flail)
        wanted = mix(wanted, flail(doll, plan, wanted),
                     ease_between(doll->age * doll->tempo, 0, 0.2f) *
                         (1 - ease_between(doll->time_down * doll->tempo, 0, 0.3f)));
    return doll->bracing > 0 ? mix(wanted, brace(doll, plan, wanted), doll->bracing) : wanted;
}

// The part of its strength that it has left. Muscles take a moment to answer a blow.
static float vigour(const reel_ragdoll *doll) {
    if (doll->phase == REEL_RAGDOLL_PHASE_STANDING)
        return 1;
    float left = doll->time_down > 0 ? reel_max(1 - doll->time_down / doll->def.slacken, 0) : 1;
    return doll->def.strength * left * left * ease_between(doll->age * doll->tempo, 0, 0.12f);
}

// One that goes on rocking or creeping stiffens until it stops. It does so in a few steps, because
// each change wakes the bodies.
static float friction_of(const reel_ragdoll *doll) {
    float steps = floorf(reel_clamp(doll_slack_time(doll), 0, 6));
    return steps == 0 ? LOOSE_FRICTION : SETTLED_FRICTION * steps;
}

static void drive(reel_ragdoll *doll, int index, effort wanted) {
    const limb_plan *plan = &doll->setup.plan->limbs[index];
    doll_limb *limb = &doll->limbs[index];
    float torque =
        plan->brawn * doll->setup.mass * doll->size * EARTH_GRAVITY * doll->gravity_scale;
    reel_joint_drive_def def = {.motor_force = torque * friction_of(doll)};
    if (wanted.strength > 2 * LOOSE_FRICTION)
        def = (reel_joint_drive_def){.spring = MUSCLE_FREQUENCY * doll->tempo,
                                     .damping = 1,
                                     .spring_force = torque * wanted.strength,
                                     .target = wanted.bend - limb->zero_bend,
                                     .target_rotation =
                                         reel_quat_mul(wanted.turn, reel_quat_inverse(limb->zero))};
    if (def.spring > 0 || def.motor_force != limb->drive.motor_force)
        reel_physics_drive_joint(doll->setup.physics, limb->joint, &def, NULL);
    limb->drive = def;
}

void doll_work_muscles(reel_ragdoll *doll, const reel_node_motion *nodes, float seconds) {
    float strength = vigour(doll);
    bool follows = reel_ragdoll_follows(doll);
    if (strength > 0 && !follows && !doll->def.no_brace && doll->setup.plan->is_humanoid)
        watch_for_ground(doll, seconds);
    for (int i = 1; i < doll->setup.plan->limb_count; i++) {
        if (!doll->limbs[i].is_simulated)
            continue;
        effort wanted = {0};
        if (strength > 0 && !doll->limbs[i].is_limp)
            wanted = follows ? follow_animation(doll, i, nodes) : react(doll, i);
        wanted.strength *= strength;
        drive(doll, i, wanted);
    }
}
