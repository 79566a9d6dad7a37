// Reading and changing a body's mass.
#include <reel/physics_mass.h>

#include "physics/state.h"

reel_body_mass reel_body_get_mass(const reel_physics *physics, reel_body body) {
    int index = find_body(physics->state, body);
    if (!index)
        return (reel_body_mass){0};
    const rigid_body *owner = body_at(physics->state, index);
    return (reel_body_mass){owner->dynamics.mass, owner->local_center, owner->dynamics.inertia,
                            owner->dynamics.products};
}

// Colliders, anchors and contact points all count from the centre of mass.
static void shift_center(simulation *sim, int index, vec3 shift) {
    rigid_body *owner = body_at(sim, index);
    body_motion *motion = &sim->motions[index];
    vec3 moved = rotate(sim->poses[index].rotation, shift);
    owner->local_center = add(owner->local_center, shift);
    sim->poses[index].center = add(sim->poses[index].center, moved);
    motion->velocity = add(motion->velocity, cross(motion->spin, moved));
    motion->reach = 0;
    EACH_COLLIDER (at, sim, owner) {
        collider *part = collider_at(sim, at);
        part->position = sub(part->position, shift);
        vec3 center = unrotate(part->rotation, negate(part->position));
        motion->reach =
            reel_max(motion->reach, phys_shape_reach(&part->form, center) + part->form.radius);
    }
    EACH_JOINT (at, sim, owner) {
        joint_state *tie = joint_at(sim, at / 2);
        tie->frames[at % 2].anchor = sub(tie->frames[at % 2].anchor, shift);
        tie->frames[at % 2].arm = length(tie->frames[at % 2].anchor);
    }
    phys_refilter(sim, index);
}

bool reel_body_set_mass(reel_physics *physics, reel_body body, float mass, reel_vec3 center) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index || !(mass >= 1e-9f && mass <= 1e12f) || !is_within(center, REEL_PHYSICS_RANGE))
        return false;
    rigid_body *owner = body_at(sim, index);
    body_dynamics *dynamics = &owner->dynamics;
    vec3 inertia = scale(dynamics->inertia, mass / dynamics->mass);
    if (!is_within(inertia, 1e30f))
        return false;
    dynamics->inertia = inertia;
    dynamics->products = scale(dynamics->products, mass / dynamics->mass);
    dynamics->mass = mass;
    dynamics->inverse_mass = is_dynamic(sim, index) ? 1 / mass : 0;
    shift_center(sim, index, sub(center, owner->local_center));
    phys_wake(sim, index);
    return true;
}

reel_vec3 reel_body_acceleration(const reel_physics *physics, reel_body body) {
    const simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!is_dynamic(sim, index))
        return splat(0);
    const body_dynamics *dynamics = &body_at(sim, index)->dynamics;
    return add_scaled(scale(sim->settings.gravity, dynamics->gravity_scale), dynamics->force,
                      dynamics->inverse_mass);
}
