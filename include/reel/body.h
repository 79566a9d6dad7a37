/// Entities as rigid bodies. Give one a body with `body`, `collider` or `physics` when it is
/// spawned. All positions and directions here are in the world's space.
#ifndef REEL_BODY_H
#define REEL_BODY_H

#include <reel/game.h>
#include <reel/physics_joint.h>

/// Ground given as a grid of heights around an entity's origin.
typedef struct reel_height_field_def {
    /// Row after row: X runs fastest. @count height_count @unit m
    const float *heights;
    /// How many heights there are.
    int height_count;
    /// How many make one row. Without a number the grid is square. @range 0..65536
    int columns;
    /// The distance between neighbours. @default 1 @range 0.001..100000 @unit m
    float spacing;
    /// Its friction, layers and so on.
    reel_collider_def collider;
} reel_height_field_def;

/// Gives it a body, in place of any that it has. Colliders are fitted to its shape or model and its
/// scale as they are now. @optional def
void reel_entity_add_body(reel_world *world, reel_entity entity, const reel_body_def *def);
/// Gives it a static body that is a height field.
void reel_entity_add_height_field(reel_world *world, reel_entity entity,
                                  const reel_height_field_def *def);

/// What moves its body; "none" if it has none.
reel_body_type reel_entity_body(reel_world *world, reel_entity entity);
/// Changes what moves its body. This gives it a body if need be, and "none" takes its body away.
void reel_entity_set_body(reel_world *world, reel_entity entity, reel_body_type type);

/// The velocity of its body or character.
reel_vec3 reel_entity_velocity(reel_world *world, reel_entity entity);
/// Sets its velocity.
void reel_entity_set_velocity(reel_world *world, reel_entity entity, reel_vec3 velocity);
/// Its angular velocity: an axis times radians a second.
reel_vec3 reel_entity_spin(reel_world *world, reel_entity entity);
/// Sets its angular velocity.
void reel_entity_set_spin(reel_world *world, reel_entity entity, reel_vec3 spin);
/// The velocity of the part of it that is at a point.
reel_vec3 reel_entity_velocity_at(reel_world *world, reel_entity entity, reel_vec3 point);
/// Its mass, in kilograms.
float reel_entity_mass(reel_world *world, reel_entity entity);
/// Changes its mass, and its inertia in proportion. It moves on as it did.
void reel_entity_set_mass(reel_world *world, reel_entity entity, float mass);
/// The friction of its first collider.
float reel_entity_friction(reel_world *world, reel_entity entity);
/// Changes the friction of all its colliders, from 0 to 100.
void reel_entity_set_friction(reel_world *world, reel_entity entity, float friction);
/// The share of its speed that a bounce of its first collider keeps.
float reel_entity_restitution(reel_world *world, reel_entity entity);
/// Changes that for all its colliders, from 0 to 1.
void reel_entity_set_restitution(reel_world *world, reel_entity entity, float restitution);
/// Whether its body is being simulated. One that has come to rest sleeps until it is disturbed.
bool reel_entity_is_awake(reel_world *world, reel_entity entity);
/// Wakes its body, and all that sleeps with it.
void reel_entity_wake(reel_world *world, reel_entity entity);
/// Changes how strongly gravity pulls it.
void reel_entity_set_gravity_scale(reel_world *world, reel_entity entity, float scale);
/// Changes the layers that it is in and those that it meets, a bit each. @default mask=0xffffffff
void reel_entity_set_layers(reel_world *world, reel_entity entity, uint64_t layers, uint64_t mask);

/// Pushes on its centre of mass throughout this tick, in newtons.
void reel_entity_add_force(reel_world *world, reel_entity entity, reel_vec3 force);
/// Pushes on a point throughout this tick.
void reel_entity_add_force_at(reel_world *world, reel_entity entity, reel_vec3 force,
                              reel_vec3 point);
/// Twists it throughout this tick, in newton metres.
void reel_entity_add_torque(reel_world *world, reel_entity entity, reel_vec3 torque);
/// Strikes its centre of mass, in newton seconds.
void reel_entity_add_impulse(reel_world *world, reel_entity entity, reel_vec3 impulse);
/// Strikes it at a point.
void reel_entity_add_impulse_at(reel_world *world, reel_entity entity, reel_vec3 impulse,
                                reel_vec3 point);
/// Adds to its angular momentum.
void reel_entity_add_spin_impulse(reel_world *world, reel_entity entity, reel_vec3 impulse);

/// Joins it to another entity, or without one to the world, as they stand now. An anchor that is
/// left out is its entity's position. @optional other def
reel_joint reel_entity_join(reel_world *world, reel_entity entity, reel_entity other,
                            const reel_joint_def *def);
/// Whether it has not broken, been removed or lost a body. Only this may be asked of a stale
/// handle.
bool reel_joint_exists(reel_world *world, reel_joint joint);
/// Removes it.
void reel_joint_remove(reel_world *world, reel_joint joint);
/// Replaces its spring and motor. @optional def
void reel_joint_drive(reel_world *world, reel_joint joint, const reel_joint_drive_def *def);
/// Replaces its limits; two zeros mean none.
void reel_joint_limit(reel_world *world, reel_joint joint, float lower, float upper);
/// Its angle or travel, and the load on it. @lua joint:status
reel_joint_status reel_joint_get_status(reel_world *world, reel_joint joint);

/// Replaces gravity and the other settings of the simulation. @lua physics.configure
void reel_configure_physics(reel_world *world, const reel_physics_def *def);
/// The acceleration of free fall. @namespace physics
reel_vec3 reel_gravity(reel_world *world);
/// Defines surface `number`, from 1 to 255. In mesh colliders that are made afterwards, triangles
/// whose material is named `material` have it. @optional material @namespace physics
void reel_define_surface(reel_world *world, int number, const reel_surface_def *def,
                         const char *material);
/// Pushes dynamic bodies and characters away from a point. @namespace physics
void reel_explode(reel_world *world, const reel_explosion_def *def);
/// Draws every collider, contact and joint as lines, or stops. @default show=true
/// @lua physics.show
void reel_show_physics(reel_world *world, bool show);
/// How much the simulation holds. @lua physics.counts
reel_physics_counts reel_count_physics(reel_world *world);

/// The world's simulation. A body's `user` is the id of its entity, or 0. @c_only
reel_physics *reel_world_physics(reel_world *world);
/// Its body in that simulation, or none. @c_only
reel_body reel_entity_body_handle(reel_world *world, reel_entity entity);

#endif
