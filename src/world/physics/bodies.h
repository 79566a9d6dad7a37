// What the files of the world's physics share.
#ifndef REEL_WORLD_BODIES_H
#define REEL_WORLD_BODIES_H

#include <reel/body.h>
#include <reel/collision.h>
#include <reel/entity_character.h>

#include "world/world_private.h"

typedef struct world_character world_character;

// An entity's part of WORLD_SYSTEM_PHYSICS.
typedef struct world_body {
    reel_body handle;
    reel_body_type type;
    // Its place in `owners`.
    int slot;
    int64_t made_tick;
    // A kinematic body that the game has moved goes there in the next step, and then stops.
    bool is_led, was_led;
    bool was_awake;
    // A suspended body meets nothing and is not simulated.
    bool is_suspended;
    reel_body_filter active_filter;
    // For a body whose triangles belong to its model: what to make it from when that changes.
    reel_body_def *recipe;
    reel_geometry *height_field;
    // If it has one, the body only stands in for it.
    world_character *character;
} world_body;

enum {
    WORLD_SURFACES = 256
};

typedef struct world_bodies {
    // The indices of the entities that have bodies.
    int *owners;
    int owner_count, owner_capacity, character_count;
    reel_contact *contacts;
    int contact_count, contact_capacity;
    // Whether a tick of the game has had the chance to read them.
    bool are_contacts_seen;
    bool is_shown;
    // The hash of the name of the material that has each surface, or 0.
    uint64_t surface_materials[WORLD_SURFACES];
} world_bodies;

static inline world_bodies *world_bodies_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_PHYSICS];
}

// NULL if the entity has no body.
static inline world_body *world_body_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_PHYSICS];
}

// The group of the bodies that make up one entity.
static inline int world_entity_group(int index) {
    return INT_MIN + 1 + index;
}

// system.c

// For an entity that is stale or has no body, fails the world and returns NULL.
world_body *world_body_get(reel_world *world, reel_entity entity);
// Makes a body where the entity is, in place of any that it has; or fails the world.
world_body *world_body_make(reel_world *world, int index, reel_body_def def);
void world_body_remove(reel_world *world, int index);

// fit.c

// `world_body_make`, after fitting the colliders to what the entity shows.
void world_body_fit(reel_world *world, int index, const reel_body_def *def);

// model_colliders.c. Both fail the world and return NULL if the model has no triangles.

// It lasts as long as the model.
const reel_geometry *world_model_mesh(reel_world *world, int index, reel_vec3 scale);
// The points that matter to the model's hull.
const reel_vec3 *world_model_outline(reel_world *world, int index, int *count);

// suspension.c. Both accept an entity with no body.

// Puts its body in the entity's group, and returns the filter for more bodies of the entity.
reel_body_filter world_body_share_group(reel_world *world, int index);
// Also stops the body, and takes it to where the entity is.
void world_body_suspend(reel_world *world, int index, bool is_suspended);

// contacts.c

// Collects the last step's events and calls their handlers.
void world_contacts_report(reel_world *world);

// characters.c

void world_characters_before_step(reel_world *world);
void world_characters_after_step(reel_world *world, float dt);
void world_character_moved(reel_world *world, int index);
// Moves only its stand-in.
void world_character_show_at_entity(reel_world *world, int index);
// Stops it where its entity is.
void world_character_halt(reel_world *world, int index);
void world_character_free(reel_world *world, world_body *body);
uint64_t world_character_hash(const world_character *character, uint64_t hash);

// character/third_person.c

// Takes the place of `reel_character_step` for an entity with a rig, and turns `facing`.
bool world_third_person_move(reel_world *world, int index, reel_character *character,
                             const reel_character_input *input, float dt, reel_quat *facing);

// vehicles/system.c

// For an entity that has just been given any body that its def asks for.
void world_vehicle_spawn(reel_world *world, int index, const reel_entity_def *def);
// Throws the vehicles that a blast reaches.
void world_vehicles_blast(reel_world *world, const reel_explosion_def *def);

// rope_tube.c

// Makes the entity show a tube with a node for each point of a rope.
void world_rope_dress(reel_world *world, int index, int segments);
// Writes the matrices of those nodes, with the rope's first point as their origin. `turn` is that
// of the rope's start.
void world_rope_pose(const reel_rope *rope, reel_quat turn, reel_mat4 *matrices);

#endif
