// Moving and pushing bodies.
#include "physics/state.h"

// Larger forces and impulses would overflow in the solver.
#define GREATEST_PUSH 1e18f

static vec3 keep_free(vec3 v, int freedoms) {
    return (vec3){freedoms & 1 ? v.x : 0, freedoms & 2 ? v.y : 0, freedoms & 4 ? v.z : 0};
}

static vec3 limit_speed(vec3 v, float limit) {
    float greatest = greatest_component(absolute(v));
    return limit_length(greatest > limit ? scale(v, limit / greatest) : v, limit);
}

// The spin that an angular impulse gives. Locked axes take no part.
static vec3 spin_from(const simulation *sim, int index, vec3 impulse) {
    const rigid_body *owner = body_at(sim, index);
    int freedoms = owner->dynamics.freedoms >> 3;
    float size = greatest_component(owner->dynamics.inertia);
    mat3 own = mat3_add_scaled((mat3){0}, phys_body_inertia(owner), 1 / size);
    mat3 turned = rotate_inertia(sim->poses[index].rotation, &own);
    vec3 x = freedoms & 1 ? keep_free(turned.x, freedoms) : unit_axis(0);
    vec3 y = freedoms & 2 ? keep_free(turned.y, freedoms) : unit_axis(1);
    vec3 z = freedoms & 4 ? keep_free(turned.z, freedoms) : unit_axis(2);
    mat3 adjugate = {cross(y, z), cross(z, x), cross(x, y)};
    float determinant = reel_max(dot(x, adjugate.x), 1e-12f);
    vec3 spin = scale(mat3_unapply(&adjugate, keep_free(impulse, freedoms)), 1 / determinant);
    return scale(limit_speed(spin, reel_min(1e30f * size, 1e18f)), 1 / size);
}

static void set_motion(simulation *sim, int index, vec3 velocity, vec3 spin) {
    const rigid_body *owner = body_at(sim, index);
    body_motion *motion = &sim->motions[index];
    if (owner->type == REEL_BODY_TYPE_STATIC)
        return;
    motion->velocity = limit_speed(keep_free(velocity, owner->dynamics.freedoms), MAX_SPEED);
    motion->spin = limit_speed(keep_free(spin, owner->dynamics.freedoms >> 3), MAX_SPIN);
    if (!is_zero(motion->velocity) || !is_zero(motion->spin))
        phys_wake(sim, index);
}

void phys_apply_impulse(simulation *sim, int index, vec3 impulse, vec3 spin_impulse) {
    const body_motion *motion = &sim->motions[index];
    if (is_dynamic(sim, index))
        set_motion(
            sim, index,
            add_scaled(motion->velocity, impulse, body_at(sim, index)->dynamics.inverse_mass),
            add(motion->spin, spin_from(sim, index, limit_speed(spin_impulse, GREATEST_PUSH))));
}

static bool is_point(vec3 point) {
    return is_within(point, 4 * REEL_PHYSICS_RANGE);
}

reel_vec3 reel_body_velocity_at(const reel_physics *physics, reel_body body, reel_vec3 point) {
    const simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !is_point(point))
        return splat(0);
    const body_motion *motion = &sim->motions[index];
    return add(motion->velocity, cross(motion->spin, sub(point, sim->poses[index].center)));
}

float reel_body_inverse_mass_at(const reel_physics *physics, reel_body body, reel_vec3 point,
                                reel_vec3 direction) {
    const simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!is_dynamic(sim, index) || !is_point(point) || !is_point(direction))
        return 0;
    const body_dynamics *dynamics = &body_at(sim, index)->dynamics;
    vec3 lever = cross(sub(point, sim->poses[index].center), direction);
    return dynamics->inverse_mass * length_squared(keep_free(direction, dynamics->freedoms)) +
           dot(lever, spin_from(sim, index, lever));
}

bool reel_body_set_gravity_scale(reel_physics *physics, reel_body body, float scale) {
    int index = find_body(physics->state, body);
    if (!index || !(fabsf(scale) <= 1000))
        return false;
    body_at(physics->state, index)->dynamics.gravity_scale = scale;
    phys_wake(physics->state, index);
    return true;
}

bool reel_body_teleport(reel_physics *physics, reel_body body, reel_vec3 position,
                        reel_quat rotation) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !is_within(position, REEL_PHYSICS_RANGE) || !is_rotation(rotation))
        return false;
    rigid_body *owner = body_at(sim, index);
    body_pose *pose = &sim->poses[index];
    pose->rotation = reel_quat_normalize(rotation);
    pose->center = add(position, rotate(pose->rotation, owner->local_center));
    phys_wake_around(sim, index);
    EACH_COLLIDER (at, sim, owner) {
        reel_bounds box;
        if (phys_outgrown_box(sim, at, splat(0), &box))
            phys_move_proxy(sim, at, box);
    }
    phys_tree_refit(tree_of(sim, owner));
    return true;
}

bool reel_body_move_to(reel_physics *physics, reel_body body, reel_vec3 position,
                       reel_quat rotation, float seconds) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !is_within(position, REEL_PHYSICS_RANGE) || !is_rotation(rotation) ||
        !(seconds >= 1e-6f && isfinite(seconds)))
        return false;
    const body_pose *pose = &sim->poses[index];
    rotation = reel_quat_normalize(rotation);
    vec3 center = add(position, rotate(rotation, body_at(sim, index)->local_center));
    quat turn = reel_quat_mul(rotation, reel_quat_inverse(pose->rotation));
    vec3 axis = scale((vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    float sine = length(axis);
    // Rounding alone must not keep a body turning, and all that rests on it awake.
    float rate = sine > 5e-7f ? 2 * (float)reel_atan2(sine, fabsf(turn.w)) / sine / seconds : 0;
    set_motion(sim, index, scale(sub(center, pose->center), 1 / seconds), scale(axis, rate));
    return true;
}

bool reel_body_set_velocity(reel_physics *physics, reel_body body, reel_vec3 velocity) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !reel_vec3_is_finite(velocity))
        return false;
    set_motion(sim, index, velocity, sim->motions[index].spin);
    return true;
}

bool reel_body_set_spin(reel_physics *physics, reel_body body, reel_vec3 spin) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !reel_vec3_is_finite(spin))
        return false;
    set_motion(sim, index, sim->motions[index].velocity, spin);
    return true;
}

static void add_load(simulation *sim, int index, vec3 force, vec3 torque) {
    if (!is_dynamic(sim, index) || (is_zero(force) && is_zero(torque)))
        return;
    body_dynamics *dynamics = &body_at(sim, index)->dynamics;
    dynamics->force = limit_speed(add(dynamics->force, force), GREATEST_PUSH);
    dynamics->torque = limit_speed(add(dynamics->torque, torque), GREATEST_PUSH);
    phys_wake(sim, index);
}

bool reel_body_add_force(reel_physics *physics, reel_body body, reel_vec3 force, reel_vec3 point) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !reel_vec3_is_finite(force) || !is_point(point))
        return false;
    force = limit_speed(force, GREATEST_PUSH);
    add_load(sim, index, force, cross(sub(point, sim->poses[index].center), force));
    return true;
}

bool reel_body_add_torque(reel_physics *physics, reel_body body, reel_vec3 torque) {
    int index = find_body(physics->state, body);
    if (!index || !reel_vec3_is_finite(torque))
        return false;
    add_load(physics->state, index, splat(0), limit_speed(torque, GREATEST_PUSH));
    return true;
}

bool reel_body_add_impulse(reel_physics *physics, reel_body body, reel_vec3 impulse,
                           reel_vec3 point) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !reel_vec3_is_finite(impulse) || !is_point(point))
        return false;
    impulse = limit_speed(impulse, GREATEST_PUSH);
    phys_apply_impulse(sim, index, impulse, cross(sub(point, sim->poses[index].center), impulse));
    return true;
}

bool reel_body_add_spin_impulse(reel_physics *physics, reel_body body, reel_vec3 impulse) {
    int index = find_body(physics->state, body);
    if (!index || !reel_vec3_is_finite(impulse))
        return false;
    phys_apply_impulse(physics->state, index, splat(0), impulse);
    return true;
}

bool reel_body_wake(reel_physics *physics, reel_body body) {
    int index = find_body(physics->state, body);
    phys_wake(physics->state, index);
    return index != 0;
}
