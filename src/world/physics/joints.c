// Joints between entities.
#include "world/physics/bodies.h"

// Plain zeros, as opposed to `REEL_ZERO`, which asks for the origin itself.
static bool is_left_out(reel_vec3 v) {
    return reel_vec3_length(v) == 0 && !signbit(v.x) && !signbit(v.y) && !signbit(v.z);
}

reel_joint reel_entity_join(reel_world *world, reel_entity entity, reel_entity other,
                            const reel_joint_def *def) {
    const world_body *body = world_body_get(world, entity);
    const world_body *other_body = other.id ? world_body_get(world, other) : NULL;
    if (!body || (other.id && !other_body))
        return (reel_joint){0};
    reel_joint_def placed = def ? *def : (reel_joint_def){0};
    if (is_left_out(placed.anchor))
        placed.anchor = reel_entity_world_position(world, entity);
    if (is_left_out(placed.other_anchor) && other_body)
        placed.other_anchor = reel_entity_world_position(world, other);
    reel_error error;
    reel_body holder = other_body ? other_body->handle : (reel_body){0};
    reel_joint joint =
        reel_physics_join(reel_world_physics(world), body->handle, holder, &placed, &error);
    if (!joint.id)
        reel_world_fail(world, "%s", error.message);
    return joint;
}

bool reel_joint_exists(reel_world *world, reel_joint joint) {
    return reel_physics_has_joint(reel_world_physics(world), joint);
}

static bool check_joint(reel_world *world, reel_joint joint) {
    return reel_joint_exists(world, joint) ||
           reel_world_fail(world, "the joint has broken or been removed; ask exists() first");
}

void reel_joint_remove(reel_world *world, reel_joint joint) {
    if (check_joint(world, joint))
        reel_physics_unjoin(reel_world_physics(world), joint);
}

void reel_joint_drive(reel_world *world, reel_joint joint, const reel_joint_drive_def *def) {
    const reel_joint_drive_def none = {0};
    reel_error error;
    if (check_joint(world, joint) &&
        !reel_physics_drive_joint(reel_world_physics(world), joint, def ? def : &none, &error))
        reel_world_fail(world, "%s", error.message);
}

void reel_joint_limit(reel_world *world, reel_joint joint, float lower, float upper) {
    reel_error error;
    if (check_joint(world, joint) &&
        !reel_physics_limit_joint(reel_world_physics(world), joint, lower, upper, &error))
        reel_world_fail(world, "%s", error.message);
}

reel_joint_status reel_joint_get_status(reel_world *world, reel_joint joint) {
    check_joint(world, joint);
    return reel_physics_joint_status(reel_world_physics(world), joint);
}
