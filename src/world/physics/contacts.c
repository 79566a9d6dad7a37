// Tells a game of the simulation's events.
#include "world/physics/bodies.h"

static reel_contact contact_of(const reel_physics_event *event) {
    return (reel_contact){
        .kind = event->kind,
        .entity = {event->users[0]},
        .other = {event->users[1]},
        .sensor = event->sensor,
        .point = event->point,
        .normal = reel_vec3_negate(event->normal),
        .impulse = event->impulse,
        .speed = event->speed,
        .collider = event->colliders[0],
        .other_collider = event->colliders[1],
        .surface = event->surface,
        .joint = {event->joint},
    };
}

static reel_contact from_other_side(reel_contact contact) {
    reel_contact flipped = contact;
    flipped.entity = contact.other;
    flipped.other = contact.entity;
    flipped.collider = contact.other_collider;
    flipped.other_collider = contact.collider;
    flipped.normal = reel_vec3_negate(contact.normal);
    return flipped;
}

// An earlier handler may have removed the entity, or its body.
static void call_handler(reel_world *world, reel_contact contact) {
    if (!reel_entity_exists(world, contact.entity) || reel_world_failure(world))
        return;
    int index = world_entity_index(contact.entity);
    reel_contact_handler handler = world->state->entities[index].contact_handler;
    if (handler && world_body_at(world, index))
        handler(world, reel_world_game_state(world), &contact);
}

void world_contacts_report(reel_world *world) {
    world_bodies *bodies = world_bodies_of(world);
    int count = 0;
    const reel_physics_event *events = reel_physics_events(reel_world_physics(world), &count);
    bodies->contact_count = 0;
    bodies->are_contacts_seen = false;
    if (!WORLD_RESERVE(world, bodies->contacts, bodies->contact_capacity, count))
        return;
    for (int i = 0; i < count; i++) {
        reel_contact contact = contact_of(&events[i]);
        if (!contact.entity.id)
            contact = from_other_side(contact);
        // The limbs of one ragdoll touch each other too.
        if (contact.entity.id && contact.entity.id != contact.other.id)
            bodies->contacts[bodies->contact_count++] = contact;
    }
    for (int i = 0; i < bodies->contact_count; i++) {
        call_handler(world, bodies->contacts[i]);
        call_handler(world, from_other_side(bodies->contacts[i]));
    }
}

void reel_entity_on_contact(reel_world *world, reel_entity entity, reel_contact_handler handler) {
    if (world_body_get(world, entity))
        world_entity_get(world, entity)->contact_handler = handler;
}

static bool has_tag(reel_world *world, reel_entity entity, const char *tag) {
    return reel_entity_exists(world, entity) && reel_entity_has_tag(world, entity, tag);
}

int reel_contacts(reel_world *world, const char *tag, reel_contact *contacts, int capacity) {
    const world_bodies *bodies = world_bodies_of(world);
    bool wants_all = !tag || !tag[0];
    int count = 0;
    for (int i = 0; i < bodies->contact_count; i++) {
        const reel_contact sides[] = {bodies->contacts[i], from_other_side(bodies->contacts[i])};
        for (int side = 0; side < 2; side++) {
            if (wants_all ? side == 1 : !has_tag(world, sides[side].entity, tag))
                continue;
            if (count < capacity)
                contacts[count] = sides[side];
            count++;
        }
    }
    return count;
}
