// What a body is made of: its mass, friction and restitution.
#include <reel/entity_vehicle.h>
#include <reel/physics_mass.h>

#include "world/physics/bodies.h"

static reel_body handle_of(reel_world *world, reel_entity entity) {
    const world_body *body = world_body_get(world, entity);
    return body ? body->handle : (reel_body){0};
}

static bool check_range(reel_world *world, const char *name, float value, float low, float high) {
    return (value >= low && value <= high) ||
           reel_world_fail(world, "%s must be from %g to %g, not %g", name, low, high, value);
}

float reel_entity_mass(reel_world *world, reel_entity entity) {
    return reel_body_get_state(reel_world_physics(world), handle_of(world, entity)).mass;
}

void reel_entity_set_mass(reel_world *world, reel_entity entity, float mass) {
    world_body *body = world_body_get(world, entity);
    if (!body || !check_range(world, "mass", mass, 1e-6f, 1e12f))
        return;
    if (reel_entity_is_vehicle(world, entity)) {
        reel_entity_tune_vehicle(world, entity, &(reel_vehicle_def){.mass = mass});
        return;
    }
    reel_physics *physics = reel_world_physics(world);
    reel_vec3 center = reel_body_get_mass(physics, body->handle).center;
    if (!reel_body_set_mass(physics, body->handle, mass, center))
        reel_world_fail(world, "this body cannot have a mass of %g", mass);
    else if (body->character)
        reel_entity_controller(world, entity)->def.mass = mass;
    else if (body->recipe)
        body->recipe->mass = mass;
}

static reel_surface_def surface_of(reel_world *world, reel_entity entity) {
    return reel_body_get_surface(reel_world_physics(world), handle_of(world, entity));
}

float reel_entity_friction(reel_world *world, reel_entity entity) {
    return surface_of(world, entity).friction;
}

void reel_entity_set_friction(reel_world *world, reel_entity entity, float friction) {
    world_body *body = world_body_get(world, entity);
    if (!body || !check_range(world, "friction", friction, 0, 100))
        return;
    reel_body_set_friction(reel_world_physics(world), body->handle, friction);
    if (body->recipe)
        body->recipe->collider.friction = friction > 0 ? friction : REEL_ZERO;
}

float reel_entity_restitution(reel_world *world, reel_entity entity) {
    return surface_of(world, entity).restitution;
}

void reel_entity_set_restitution(reel_world *world, reel_entity entity, float restitution) {
    world_body *body = world_body_get(world, entity);
    if (!body || !check_range(world, "restitution", restitution, 0, 1))
        return;
    reel_body_set_restitution(reel_world_physics(world), body->handle, restitution);
    if (body->recipe)
        body->recipe->collider.restitution = restitution;
}
