/// What entities touch, and what is where. Queries see bodies as they are after the last tick, with
/// those that have been spawned or teleported since.
/// @namespace physics
#ifndef REEL_COLLISION_H
#define REEL_COLLISION_H

#include <reel/game.h>
#include <reel/physics_joint.h>

/// Something that happened between two entities, either of which may since have been removed.
typedef struct reel_contact {
    /// Whether they began to touch, parted, or had their joint break.
    reel_physics_event_kind kind;
    /// The one whose side this is told from, and the other. A body of no entity is none.
    reel_entity entity, other;
    /// Whether one of the colliders is a sensor.
    bool sensor;
    /// Where a touch began, and the direction from `other` to `entity` there.
    reel_vec3 point, normal;
    /// The push of its first tick, in newton seconds, and the speed at which they met.
    float impulse, speed;
    /// Which collider of each. @index
    int collider, other_collider;
    /// The number of the surface that was touched, or 0.
    int surface;
    /// The joint that broke.
    reel_joint joint;
} reel_contact;

/// What a query sees.
typedef struct reel_filter_def {
    /// The layers that it sees. @default 0xffffffff
    uint64_t mask;
    /// An entity that it does not see.
    reel_entity ignore;
    /// Whether it sees sensors and water.
    bool sensors;
    /// Whether it passes through dynamic bodies and characters.
    bool ignore_dynamic;
} reel_filter_def;

/// A shape to ask with.
typedef struct reel_volume_def {
    /// A box, a sphere or a capsule. Without one it is a sphere.
    reel_collider_shape shape;
    /// The box that it fills. @default {1, 1, 1} @range 0..1000000 @unit m
    reel_vec3 size;
    /// Where it is. @unit m
    reel_vec3 position;
    /// How it is turned. @default {0, 0, 0, 1}
    reel_quat rotation;
} reel_volume_def;

/// What a query found.
typedef struct reel_hit {
    /// The entity; none for a body of no entity.
    reel_entity entity;
    /// The point on it, and the direction out of it there.
    reel_vec3 point, normal;
    /// How far the ray or shape went.
    float distance;
    /// Which of its colliders. @index
    int collider;
    /// The number of the surface, or 0.
    int surface;
} reel_hit;

/// Told of a contact, from the side of the entity that it listens for. It may change anything, and
/// spawn and remove entities.
typedef void (*reel_contact_handler)(reel_world *world, void *state, const reel_contact *contact);

/// Calls `handler` for each contact of an entity with a body, in a fixed order, as soon as the
/// bodies have moved. NULL stops that. Lua has `on_touch`, `on_part` and `on_break`. @c_only
void reel_entity_on_contact(reel_world *world, reel_entity entity, reel_contact_handler handler);

/// The contacts of the last tick, in a fixed order. With a tag, only those of entities that have
/// it, told from their side. @list @optional tag
int reel_contacts(reel_world *world, const char *tag, reel_contact *contacts, int capacity);

/// The entities that it touches, or that are in its sensors. @list
int reel_entity_touching(reel_world *world, reel_entity entity, reel_entity *entities,
                         int capacity);

/// The first thing on the line from one point to another, if there is any. @maybe @optional filter
bool reel_raycast(reel_world *world, reel_vec3 from, reel_vec3 to, const reel_filter_def *filter,
                  reel_hit *hit);

/// The first thing that a shape meets on its way to a point, if there is any. @maybe
/// @optional filter
bool reel_shapecast(reel_world *world, const reel_volume_def *volume, reel_vec3 to,
                    const reel_filter_def *filter, reel_hit *hit);

/// The entities that a shape overlaps, each once. @list @optional filter
int reel_overlap(reel_world *world, const reel_volume_def *volume, const reel_filter_def *filter,
                 reel_entity *entities, int capacity);

#endif
