// Making, driving, reading and breaking joints. solver/joints.simd.c holds them together.
#include "base/internal.h"
#include "physics/step.h"
#include "reel_fields.h"

static int find_joint(const simulation *sim, reel_joint handle) {
    int index = handle_index(&sim->joints, handle.id);
    return index && joint_at(sim, index)->generation == handle.id >> 32 ? index : 0;
}

static reel_joint joint_handle(const simulation *sim, int index) {
    return (reel_joint){(uint64_t)joint_at(sim, index)->generation << 32 | (uint32_t)index};
}

static list_link *link_at(const simulation *sim, int at) {
    return &joint_at(sim, at / 2)->links[at % 2];
}

static void wake_joint(simulation *sim, const joint_state *tie) {
    phys_wake(sim, tie->bodies[0]);
    phys_wake(sim, tie->bodies[1]);
}

static joint_form form_of(const joint_state *tie) {
    switch (tie->kind) {
    case REEL_JOINT_KIND_HINGE:
        return JOINT_HINGE;
    case REEL_JOINT_KIND_SLIDER:
        return JOINT_SLIDER;
    case REEL_JOINT_KIND_DISTANCE:
        return JOINT_DISTANCE;
    case REEL_JOINT_KIND_FIXED:
        return tie->drive.spring > 0 ? JOINT_BALL : JOINT_WELD;
    default:
        return JOINT_BALL;
    }
}

// Works out what the solver reads from the drive and the limits.
static void configure(joint_state *tie) {
    const reel_joint_drive_def *drive = &tie->drive;
    quat own = tie->frames[0].rotation;
    quat target = reel_quat_mul(reel_quat_normalize(drive->target_rotation), own);
    tie->target_rotation = reel_quat_mul(reel_quat_inverse(own), target);
    tie->spring = drive->spring;
    tie->damping = drive->damping;
    tie->spring_force = drive->spring_force > 0 ? drive->spring_force : 1e30f;
    tie->target = drive->target + tie->rest_length;
    tie->motor_force = drive->motor_force;
    tie->motor_speed = drive->motor_speed;
    int features = (drive->spring > 0 ? JOINT_SPRING : 0) |
                   (drive->motor_force > 0 ? JOINT_MOTOR : 0) | (tie->limited ? JOINT_LIMITS : 0) |
                   (tie->kind == REEL_JOINT_KIND_CONE_TWIST ? JOINT_CONE : 0);
    if (tie->kind == REEL_JOINT_KIND_DISTANCE && !features) {
        tie->lower = tie->upper = tie->rest_length;
        features = JOINT_LIMITS;
    }
    joint_form form = form_of(tie);
    if ((int)form != tie->form)
        memset(tie->drive_forces, 0, sizeof tie->drive_forces);
    tie->form = form;
    tie->features = form == JOINT_WELD ? 0 : features;
}

static bool check_limits(float lower, float upper, reel_error *error) {
    if (!(fabsf(lower) <= REEL_PHYSICS_RANGE && fabsf(upper) <= REEL_PHYSICS_RANGE))
        return reel_fail(error, "a joint's limits must be from %g to %g", -REEL_PHYSICS_RANGE,
                         REEL_PHYSICS_RANGE);
    return lower <= upper || reel_fail(error, "lower: %g is more than upper, %g", lower, upper);
}

static void set_limits(joint_state *tie, float lower, float upper) {
    tie->lower = lower;
    tie->upper = upper;
    tie->limited = lower != 0 || upper != 0;
}

static bool check_target(const reel_joint_drive_def *drive, reel_error *error) {
    return is_rotation(drive->target_rotation) ||
           reel_fail(error, "target_rotation: is not a rotation");
}

static bool check_joint(const simulation *sim, reel_body body, reel_body other, reel_joint_def *def,
                        reel_error *error) {
    if (!find_body(sim, body) || (other.id && !find_body(sim, other)))
        return reel_fail(error, "a body of the joint does not exist");
    if (body.id == other.id)
        return reel_fail(error, "a body cannot be joined to itself");
    if (!reel_fields_resolve(&reel_joint_def_fields, def, error))
        return false;
    if (!is_within(def->anchor, REEL_PHYSICS_RANGE) ||
        !is_within(def->other_anchor, REEL_PHYSICS_RANGE))
        return reel_fail(error, "anchor: must be within %g m of the origin", REEL_PHYSICS_RANGE);
    if (!(length(def->axis) > 1e-9f && is_within(def->axis, 1e9f)))
        return reel_fail(error, "axis: must be a direction");
    return check_limits(def->lower, def->upper, error) && check_target(&def->drive, error);
}

static void attach(simulation *sim, int index, int side, vec3 anchor, quat rotation) {
    joint_state *tie = joint_at(sim, index);
    const body_pose *pose = &sim->poses[tie->bodies[side]];
    rigid_body *owner = body_at(sim, tie->bodies[side]);
    tie->frames[side].anchor = unrotate(pose->rotation, sub(anchor, pose->center));
    tie->frames[side].arm = length(tie->frames[side].anchor);
    tie->frames[side].rotation = reel_quat_mul(reel_quat_inverse(pose->rotation), rotation);
    tie->links[side].next = owner->first_joint;
    if (owner->first_joint)
        link_at(sim, owner->first_joint)->previous = index * 2 + side;
    owner->first_joint = index * 2 + side;
}

// Its bodies may have begun or ceased to collide.
static void refilter(simulation *sim, const joint_state *tie) {
    if (!tie->collide && tie->bodies[0])
        phys_refilter(sim, tie->bodies[is_dynamic(sim, tie->bodies[1])]);
}

reel_joint reel_physics_join(reel_physics *physics, reel_body body, reel_body other,
                             const reel_joint_def *def, reel_error *error) {
    simulation *sim = physics->state;
    reel_joint_def given = def ? *def : (reel_joint_def){0};
    if (!check_joint(sim, body, other, &given, error))
        return (reel_joint){0};
    int index = phys_pool_take(&sim->joints, sim->arena, sizeof(joint_state));
    if (!index) {
        reel_arena_fail(sim->arena, error);
        return (reel_joint){0};
    }
    vec3 other_anchor = given.kind == REEL_JOINT_KIND_DISTANCE ? given.other_anchor : given.anchor;
    joint_state *tie = joint_at(sim, index);
    *tie = (joint_state){
        .cone = given.cone,
        .limit_spring = given.limit_spring,
        .break_force = given.break_force,
        .break_torque = given.break_torque,
        .drive = given.drive,
        .rest_length = length(sub(given.anchor, other_anchor)),
        .kind = given.kind,
        .number = index,
        .generation = tie->generation + 1,
        .bodies = {find_body(sim, other), find_body(sim, body)},
        .collide = given.collide,
    };
    quat rotation = reel_quat_between(unit_axis(0), normalize(given.axis));
    attach(sim, index, 0, other_anchor, rotation);
    attach(sim, index, 1, given.anchor, rotation);
    set_limits(tie, given.lower, given.upper);
    configure(tie);
    wake_joint(sim, tie);
    refilter(sim, tie);
    return joint_handle(sim, index);
}

void phys_destroy_joint(simulation *sim, int index) {
    const joint_state *tie = joint_at(sim, index);
    for (int side = 0; side < 2; side++) {
        list_link own = tie->links[side];
        rigid_body *owner = body_at(sim, tie->bodies[side]);
        *(own.previous ? &link_at(sim, own.previous)->next : &owner->first_joint) = own.next;
        if (own.next)
            link_at(sim, own.next)->previous = own.previous;
    }
    phys_pool_give_back(&sim->joints, index);
    wake_joint(sim, tie);
    refilter(sim, tie);
}

bool reel_physics_unjoin(reel_physics *physics, reel_joint joint) {
    int index = find_joint(physics->state, joint);
    if (index)
        phys_destroy_joint(physics->state, index);
    return index != 0;
}

bool reel_physics_has_joint(const reel_physics *physics, reel_joint joint) {
    return find_joint(physics->state, joint) != 0;
}

bool reel_physics_drive_joint(reel_physics *physics, reel_joint joint,
                              const reel_joint_drive_def *drive, reel_error *error) {
    int index = find_joint(physics->state, joint);
    reel_joint_drive_def given = drive ? *drive : (reel_joint_drive_def){0};
    if (!index)
        return reel_fail(error, "the joint does not exist");
    if (!reel_fields_resolve(&reel_joint_drive_def_fields, &given, error) ||
        !check_target(&given, error))
        return false;
    joint_state *tie = joint_at(physics->state, index);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): resolved floats have one form each.
    if (memcmp(&tie->drive, &given, sizeof given) != 0)
        wake_joint(physics->state, tie);
    tie->drive = given;
    configure(tie);
    return true;
}

bool reel_physics_limit_joint(reel_physics *physics, reel_joint joint, float lower, float upper,
                              reel_error *error) {
    int index = find_joint(physics->state, joint);
    if (!index)
        return reel_fail(error, "the joint does not exist");
    if (!check_limits(lower, upper, error))
        return false;
    joint_state *tie = joint_at(physics->state, index);
    set_limits(tie, lower, upper);
    configure(tie);
    wake_joint(physics->state, tie);
    return true;
}

bool reel_physics_limit_swing(reel_physics *physics, reel_joint joint, float cone) {
    int index = find_joint(physics->state, joint);
    if (!index || !(cone >= 0 && cone <= 3.1f))
        return false;
    joint_state *tie = joint_at(physics->state, index);
    tie->cone = cone;
    wake_joint(physics->state, tie);
    return true;
}

reel_joint_status phys_joint_status(const simulation *sim, const joint_state *tie) {
    vec3 anchors[2];
    quat frames[2];
    for (int side = 0; side < 2; side++) {
        const body_pose *pose = &sim->poses[tie->bodies[side]];
        anchors[side] = add(pose->center, rotate(pose->rotation, tie->frames[side].anchor));
        frames[side] = reel_quat_mul(pose->rotation, tie->frames[side].rotation);
    }
    quat turn = reel_quat_mul(reel_quat_inverse(frames[0]), frames[1]);
    vec3 gap = sub(anchors[1], anchors[0]);
    float value = 2 * (float)reel_atan2(turn.w < 0 ? -turn.x : turn.x, fabsf(turn.w));
    if (tie->kind == REEL_JOINT_KIND_SLIDER)
        value = unrotate(frames[0], gap).x;
    else if (tie->kind == REEL_JOINT_KIND_DISTANCE)
        value = length(gap);
    float swing = 2 * (float)reel_atan2(sqrtf(turn.y * turn.y + turn.z * turn.z),
                                        sqrtf(turn.x * turn.x + turn.w * turn.w));
    return (reel_joint_status){value,
                               swing,
                               anchors[1],
                               anchors[0],
                               tie->loads[LOAD_FORCE].amount,
                               tie->loads[LOAD_ANCHOR_TORQUE].amount};
}

reel_joint_status reel_physics_joint_status(const reel_physics *physics, reel_joint joint) {
    const simulation *sim = physics->state;
    int index = find_joint(sim, joint);
    return index ? phys_joint_status(sim, joint_at(sim, index)) : (reel_joint_status){0};
}

static bool is_active(const simulation *sim, const joint_state *tie) {
    return is_awake(sim, tie->bodies[0]) || is_awake(sim, tie->bodies[1]);
}

// Islands sleep whole, so only a kinematic body can be awake while what it is joined to is not.
static void wake_partners(simulation *sim, const joint_state *tie) {
    for (int side = 0; side < 2; side++)
        if (!is_awake(sim, tie->bodies[side]) && is_dynamic(sim, tie->bodies[side]))
            phys_wake(sim, tie->bodies[side]);
}

static void list_joint(step *work, joint_state *tie) {
    int dynamic = 0;
    float tension = length(tie->loads[LOAD_FORCE].amount);
    for (int side = 0; side < 2; side++) {
        body_dynamics *dynamics = &body_at(work->sim, tie->bodies[side])->dynamics;
        if (dynamics->inverse_mass == 0)
            continue;
        dynamic |= 1 << side;
        dynamics->joint_stiffness += tension < 1e18f ? tension * tie->frames[side].arm : 0;
    }
    if (dynamic)
        work->joints.items[work->joints.count++] = (constraint){
            tie->number, {tie->bodies[0], tie->bodies[1]}, dynamic, tie->form, tie->features};
}

bool phys_list_joints(step *work) {
    simulation *sim = work->sim;
    const int_list *all = &work->spare;
    if (!phys_bitset_list(&sim->joints.used, &work->spare) ||
        !REEL_RESERVE(NULL, work->joints.items, work->joints.capacity, all->count))
        return false;
    for (int i = 0; i < all->count; i++)
        if (is_active(sim, joint_at(sim, all->items[i])))
            wake_partners(sim, joint_at(sim, all->items[i]));
    work->joints.count = 0;
    for (int i = 0; i < all->count; i++)
        if (is_active(sim, joint_at(sim, all->items[i])))
            list_joint(work, joint_at(sim, all->items[i]));
    return true;
}

static bool is_overloaded(const joint_state *tie) {
    return (tie->break_force > 0 && length(tie->loads[LOAD_FORCE].amount) > tie->break_force) ||
           (tie->break_torque > 0 &&
            length(tie->loads[LOAD_ANCHOR_TORQUE].amount) > tie->break_torque);
}

void phys_break_joints(step *work) {
    simulation *sim = work->sim;
    for (int i = 0; i < work->joints.count; i++) {
        const joint_state *tie = joint_at(sim, work->joints.items[i].item);
        if (!is_overloaded(tie))
            continue;
        reel_physics_event event = {.kind = REEL_PHYSICS_EVENT_KIND_BREAK,
                                    .joint = joint_handle(sim, tie->number).id,
                                    .point = phys_joint_status(sim, tie).anchor,
                                    .normal = normalize(tie->loads[LOAD_FORCE].amount),
                                    .impulse =
                                        length(tie->loads[LOAD_FORCE].amount) * work->seconds};
        for (int side = 0; side < 2; side++) {
            event.bodies[side] = body_handle(sim, tie->bodies[1 - side]);
            event.users[side] = body_at(sim, tie->bodies[1 - side])->user;
        }
        phys_add_event(sim, &event);
        phys_destroy_joint(sim, tie->number);
    }
}
