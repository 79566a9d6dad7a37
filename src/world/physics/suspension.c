// Sets an entity's own body aside while something else, such as a ragdoll, stands for it.
#include "world/physics/bodies.h"

reel_body_filter world_body_share_group(reel_world *world, int index) {
    reel_physics *physics = reel_world_physics(world);
    const world_body *body = world_body_at(world, index);
    reel_body_filter filter = {.layers = 1, .mask = UINT32_MAX};
    if (body)
        filter = reel_body_get_filter(physics, body->handle);
    filter.group = world_entity_group(index);
    if (body)
        reel_body_set_filter(physics, body->handle, filter);
    return filter;
}

void world_body_suspend(reel_world *world, int index, bool is_suspended) {
    reel_physics *physics = reel_world_physics(world);
    world_body *body = world_body_at(world, index);
    if (!body || !(is_suspended || body->is_suspended))
        return;
    if (is_suspended && !body->is_suspended) {
        body->active_filter = reel_body_get_filter(physics, body->handle);
        reel_body_set_layers(physics, body->handle, 0, 0);
        reel_body_set_type(physics, body->handle, REEL_BODY_TYPE_KINEMATIC);
    } else if (!is_suspended) {
        reel_body_set_filter(physics, body->handle, body->active_filter);
        reel_body_set_type(physics, body->handle, body->type);
    }
    body->is_suspended = is_suspended;
    body->is_led = body->was_led = false;
    reel_transform place = world_entity_transform(world, index);
    reel_body_set_velocity(physics, body->handle, reel_v3(0, 0, 0));
    reel_body_set_spin(physics, body->handle, reel_v3(0, 0, 0));
    if (body->character)
        world_character_halt(world, index);
    else
        reel_body_teleport(physics, body->handle, place.position, place.rotation);
}
