// What the files of the world's vehicles and tracks share.
#ifndef REEL_WORLD_VEHICLES_H
#define REEL_WORLD_VEHICLES_H

#include <reel/effect.h>
#include <reel/entity_vehicle.h>
#include <reel/sound.h>
#include <reel/track.h>

#include "world/physics/bodies.h"

// A `.car` file, whose settings are those of a tuning panel. It stays, with any unsaved changes.
typedef struct car_file {
    reel_vehicle_def def;
    char *path;
    struct car_file *next;
} car_file;

// Where a model's wheels are.
typedef struct wheel_layout {
    // In the body's space.
    reel_wheel_def wheels[REEL_MAX_WHEELS];
    // WORLD_NONE for a wheel that is not shown.
    int nodes[REEL_MAX_WHEELS];
    int count;
    // Of the whole vehicle.
    reel_bounds bounds;
} wheel_layout;

typedef struct wheel_trails {
    reel_effect dust, marks;
    int surface;
    // How much longer the dust goes on without cause.
    float lingering;
} wheel_trails;

// A voice that follows a name which may change.
typedef struct vehicle_loop {
    reel_voice voice;
    uint64_t name_hash;
} vehicle_loop;

// An entity's part of WORLD_SYSTEM_VEHICLES.
typedef struct world_vehicle {
    reel_vehicle *car;
    car_file *file;
    // What the game has set, without defaults.
    reel_vehicle_def own;
    wheel_layout layout;
    bool has_model_wheels;
    wheel_trails trails[REEL_MAX_WHEELS];
    vehicle_loop engine, rolling, skidding;
} world_vehicle;

typedef struct world_chase {
    reel_entity entity;
    reel_chase_def def;
    reel_vec3 heading;
    // Where it last put the camera, which tells whether the game has set that since.
    reel_vec3 position;
    float pace;
} world_chase;

typedef struct world_vehicles {
    // The indices of the entities that are vehicles.
    int *owners;
    int count, capacity;
    car_file *files;
    // NULL until a named surface is asked for.
    reel_grounds *grounds;
    world_chase chases[REEL_MAX_PLAYERS];
} world_vehicles;

// An entity's part of WORLD_SYSTEM_TRACKS.
typedef struct world_racer {
    int member;
    bool has_driver;
    reel_driver driver;
    reel_pedals pedals;
} world_racer;

typedef struct world_track {
    // Both are NULL while the level has no track.
    reel_course *course;
    reel_race *race;
    int laps;
    // The asset of its file, or WORLD_NONE; and the id that this had when it was read.
    int file;
    reel_asset_id file_id;
    reel_entity *pieces;
    int piece_count, piece_capacity;
} world_track;

static inline world_vehicles *world_vehicles_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_VEHICLES];
}

// NULL if the entity is not a vehicle.
static inline world_vehicle *world_vehicle_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_VEHICLES];
}

static inline world_track *world_track_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_TRACKS];
}

static inline world_racer *world_racer_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_TRACKS];
}

// system.c

// For an entity that is stale or no vehicle, fails the world and returns NULL.
world_vehicle *world_vehicle_get(reel_world *world, reel_entity entity);

// settings.c

// Gives it the settings of its file, under its own.
void world_vehicle_retune(reel_world *world, world_vehicle *vehicle);
// Makes the named surfaces if need be. If that fails, fails the world and returns NULL.
reel_grounds *world_grounds(reel_world *world);

// wheels.c

// Finds the wheels of the entity's model, or fails the world.
bool world_vehicle_find_wheels(reel_world *world, int index, wheel_layout *layout);
// What the entity shows, in its body's space.
reel_bounds world_vehicle_measure(reel_world *world, int index);
bool world_vehicle_node_matrix(reel_world *world, int index, int node, reel_mat4 *matrix);
void world_vehicles_picture(reel_world *world, reel_picture *picture);

// traces.c

void world_vehicle_leave_traces(reel_world *world, int index, float dt);
void world_vehicle_end_trails(reel_world *world, world_vehicle *vehicle);

// chase.c

void world_vehicles_chase(reel_world *world, float dt);

// track_pieces.c

// Replaces the entities that show the track by those of its course.
void world_track_dress(reel_world *world);

// track.c

// If the level has no track, fails the world and returns NULL.
world_track *world_track_get(reel_world *world);

// racers.c

void world_racers_step(reel_world *world, float dt);
void world_racer_moved(reel_world *world, int index, bool is_teleport);
void world_racer_remove(reel_world *world, int index);

#endif
