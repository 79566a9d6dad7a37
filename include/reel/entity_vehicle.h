/// Entities as vehicles. Spawn a model whose wheels are named with `vehicle` or `vehicle_file`, and
/// call `drive`. Its wheels then turn, raise dust, leave marks and make sound.
#ifndef REEL_ENTITY_VEHICLE_H
#define REEL_ENTITY_VEHICLE_H

#include <reel/game.h>
#include <reel/vehicle.h>

/// A camera that swings in behind a vehicle.
typedef struct reel_chase_def {
    /// How far behind it is. At 0, 1.7 lengths of the vehicle. @range 0..1000 @unit m
    float distance;
    /// How far above. At 0, 0.4 of its distance. @range 0..1000 @unit m
    float height;
    /// How long it takes to swing round. @default 0.5 @range 0..10 @unit s
    float smoothing;
    /// The angle that it sees from bottom to top, at rest. @default 0.9 @range 0.1..2 @unit rad
    float fov;
    /// What the top speed adds to that. @default 0.22 @range 0..0.5 @unit rad
    float speed_fov;
    /// Whose camera it is. @range 0..3 @index
    int player;
} reel_chase_def;

/// Makes it a vehicle, with a box for a body unless it has one. Without `wheels`, they are the
/// nodes of its model that have "wheel", "tyre" or "tire" in their names. @optional def wheels
void reel_entity_add_vehicle(reel_world *world, reel_entity entity, const reel_vehicle_def *def,
                             const reel_wheel_def *wheels, int wheel_count);
/// Whether it is a vehicle.
bool reel_entity_is_vehicle(reel_world *world, reel_entity entity);
/// Takes its settings from a `.car` file, which gets a tuning panel. What its own def set goes
/// before the file.
void reel_entity_load_vehicle(reel_world *world, reel_entity entity, const char *path);
/// Changes those of its settings that are given, for this vehicle only.
void reel_entity_tune_vehicle(reel_world *world, reel_entity entity, const reel_vehicle_def *def);
/// Its settings, with defaults filled in.
reel_vehicle_def reel_entity_vehicle_settings(reel_world *world, reel_entity entity);

/// Sets what its driver does, until the next call. @optional pedals @lua entity:drive
void reel_entity_drive_vehicle(reel_world *world, reel_entity entity, const reel_pedals *pedals);
/// Switches its cat reflex off until it is down again. An explosion nearby does this by itself.
void reel_entity_toss(reel_world *world, reel_entity entity);
/// Its speed, revs, gear and so on.
reel_vehicle_status reel_entity_vehicle(reel_world *world, reel_entity entity);
/// How each of its wheels is doing. @list
int reel_entity_wheels(reel_world *world, reel_entity entity, reel_wheel_status *wheels,
                       int capacity);
/// Has a player's camera chase it, until that camera is set otherwise. @optional def
void reel_entity_chase(reel_world *world, reel_entity entity, const reel_chase_def *def);

/// The number of a named surface, such as "gravel", for a collider. @lua surface.number
int reel_surface_number(reel_world *world, const char *name);
/// The name of a surface; empty if it has none. @lua surface.name
const char *reel_surface_name(reel_world *world, int number);
/// Changes and adds named surfaces from a file, and gives each a tuning panel. With a file or
/// without, triangles of later mesh colliders have the surface that their material is named after.
/// @optional path @lua surface.load
void reel_surface_load(reel_world *world, const char *path);

#endif
