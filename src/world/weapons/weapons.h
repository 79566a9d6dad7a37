// What the files of the world's weapons share.
#ifndef REEL_WORLD_WEAPONS_H
#define REEL_WORLD_WEAPONS_H

#include <reel/physics_query.h>
#include <reel/weapon.h>

#include "world/world_private.h"

// Kinds last as long as the world, so an index of one is never stale.
typedef struct weapon_kind {
    char *name;
    // Its text and its list are in the arena.
    reel_weapon_def def;
    // The asset that it was read from, or WORLD_NONE; and the content that was last tried.
    int file;
    reel_asset_id text;
} weapon_kind;

// An entity's part of WORLD_SYSTEM_WEAPONS.
typedef struct world_weapon {
    int owner, kind;
    int rounds, ammo;
    // Seconds. `wait` dips below 0 for one tick, so that the rate does not depend on the ticks'.
    double wait, reload_left, draw_left;
    reel_vec2 kick;
    reel_rng rng;
    bool is_reloading, is_holstered;
    // Whether the trigger is held in this tick, and whether this pull has done all that it can.
    bool is_pulled, is_spent;
} world_weapon;

// A pellet on its way.
typedef struct weapon_pellet {
    int kind;
    reel_entity shooter;
    reel_vec3 position, direction;
} weapon_pellet;

typedef struct world_projectile {
    weapon_pellet pellet;
    reel_entity entity;
    float speed, age;
    // From its true place to the muzzle as it left. It is shown there, and soon on its course.
    reel_vec3 from_muzzle;
    // Online, the machine in whose view of the world it flies, or 0.
    int machine;
} world_projectile;

typedef struct weapon_hits {
    reel_weapon_hit *items;
    int count, capacity;
} weapon_hits;

typedef struct world_weapons {
    weapon_kind *kinds;
    int kind_count, kind_capacity;
    world_weapon **weapons;
    int weapon_count, weapon_capacity;
    world_projectile *projectiles;
    int projectile_count, projectile_capacity;
    // Those of this tick, and those of the last, which the game reads.
    weapon_hits new_hits, hits;
    bool is_paused;
} world_weapons;

static inline world_weapons *world_weapons_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_WEAPONS];
}

static inline const reel_weapon_def *weapon_def(const reel_world *world, int kind) {
    return &world_weapons_of(world)->kinds[kind].def;
}

// kinds.c

// The index of a kind, read from its file if need be. On failure, fails the world and returns
// WORLD_NONE.
int weapon_kind_find(reel_world *world, const char *name);
void weapon_kinds_reload(reel_world *world);
// The effect to play for a field of a def, which may be NULL or "none"; NULL for none.
const char *weapon_effect_name(const char *given, const char *usual);

// firing.c

void weapon_step(reel_world *world, world_weapon *weapon, float dt);

// hits.c

// Moves a pellet up to `distance` along its way, through glass and water. True if it met a body.
bool weapon_trace(reel_world *world, weapon_pellet *pellet, float distance, reel_physics_hit *hit);
void weapon_strike(reel_world *world, const weapon_pellet *pellet, const reel_physics_hit *hit,
                   float damage);
// Sets off the blast of the pellet's kind, if it has one.
void weapon_blast(reel_world *world, const weapon_pellet *pellet, reel_vec3 normal);

// projectiles.c

void weapon_launch(reel_world *world, const weapon_pellet *pellet, reel_vec3 muzzle);
void weapon_projectiles_step(reel_world *world, float dt);

#endif
