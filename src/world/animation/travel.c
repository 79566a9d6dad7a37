// Root motion: carrying an entity as far as its clips travel.
#include <reel/body.h>
#include <reel/entity_character.h>

#include "animator.h"
#include "world/physics/bodies.h"

bool animation_is_character(const reel_world *world, int index) {
    const world_body *body = world->state->entities[index].parts[WORLD_SYSTEM_PHYSICS];
    return body && body->character;
}

static reel_travel travel_in_world(reel_world *world, const animator *owner) {
    reel_travel travel = reel_mix_travel(owner->mix);
    if (reel_vec3_dot(travel.offset, travel.offset) == 0)
        return travel;
    // The entity has made this turn already, and the move came before it.
    reel_transform placement = animation_placement(world, owner->entity);
    reel_quat before = reel_quat_mul(placement.rotation, reel_quat_euler(-travel.yaw, 0, 0));
    travel.offset = reel_quat_rotate(before, reel_vec3_mul(placement.scale, travel.offset));
    return travel;
}

reel_travel reel_entity_travel(reel_world *world, reel_entity entity) {
    const animator *owner = animation_animator(world, entity);
    return owner ? travel_in_world(world, owner) : (reel_travel){0};
}

// What has a body makes the move in its next step, so that walls still stop it.
void animator_travel(reel_world *world, const animator *owner, float dt) {
    reel_travel travel = reel_mix_travel(owner->mix);
    reel_entity entity = world_entity_handle(world, owner->entity);
    if (travel.yaw != 0) {
        reel_quat turned =
            reel_quat_mul(reel_entity_rotation(world, entity), reel_quat_euler(travel.yaw, 0, 0));
        reel_entity_set_rotation(world, entity, reel_quat_normalize(turned));
    }
    if (reel_vec3_dot(travel.offset, travel.offset) == 0)
        return;
    reel_vec3 offset = travel_in_world(world, owner).offset;
    reel_vec3 velocity = reel_vec3_scale(offset, 1 / dt);
    if (animation_is_character(world, owner->entity)) {
        reel_character *controller = reel_entity_controller(world, entity);
        controller->velocity = reel_v3(velocity.x, controller->velocity.y, velocity.z);
        reel_entity_walk(world, entity, velocity);
    } else if (reel_entity_body(world, entity) == REEL_BODY_TYPE_DYNAMIC) {
        velocity.y = reel_entity_velocity(world, entity).y;
        reel_entity_set_velocity(world, entity, velocity);
    } else {
        reel_transform now = world_entity_transform(world, owner->entity);
        world_entity_place(world, owner->entity, reel_vec3_add(now.position, offset), now.rotation);
        world_entity_moved(world, owner->entity, false);
    }
}
