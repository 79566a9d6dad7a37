// Projectiles. Each is a ray in every tick, so none passes through a wall at any speed.
#include "world/weapons/weapons.h"

#include <reel/effect.h>

#include "world/net/sharing.h"
#include "world/physics/bodies.h"

#define UP reel_v3(0, 1, 0)
// The seconds in which one that is shown at the muzzle comes onto its true course.
#define JOINING_TIME 0.25f
#define BOUNCE_LIFT 0.01f

void weapon_launch(reel_world *world, const weapon_pellet *pellet, reel_vec3 muzzle) {
    world_weapons *all = world_weapons_of(world);
    const reel_projectile_def *def = &weapon_def(world, pellet->kind)->projectile;
    if (!WORLD_RESERVE(world, all->projectiles, all->projectile_capacity,
                       all->projectile_count + 1))
        return;
    reel_entity entity =
        reel_spawn(world, &(reel_entity_def){.model = def->model,
                                             .position = muzzle,
                                             .rotation = reel_quat_facing(pellet->direction, UP),
                                             .no_shadow = true,
                                             .tags = "projectile"});
    if (!entity.id)
        return;
    const char *trail = weapon_effect_name(def->trail, NULL);
    if (trail)
        reel_entity_play_effect(world, entity, trail,
                                &(reel_effect_play_def){.direction = {0, 0, -1}});
    all->projectiles[all->projectile_count++] =
        (world_projectile){.pellet = *pellet,
                           .entity = entity,
                           .speed = def->speed,
                           .from_muzzle = reel_vec3_sub(muzzle, pellet->position),
                           .machine = net_rewound_for(world)};
}

static void set_velocity(world_projectile *projectile, reel_vec3 velocity) {
    projectile->speed = reel_vec3_length(velocity);
    if (projectile->speed > 0)
        projectile->pellet.direction = reel_vec3_scale(velocity, 1 / projectile->speed);
}

static reel_vec3 velocity_of(const world_projectile *projectile) {
    return reel_vec3_scale(projectile->pellet.direction, projectile->speed);
}

static void fall(world_projectile *projectile, float speed) {
    if (speed != 0)
        set_velocity(projectile, reel_vec3_add_scaled(velocity_of(projectile), UP, -speed));
}

static bool is_character(reel_world *world, reel_entity entity) {
    if (!reel_entity_exists(world, entity))
        return false;
    const world_body *body = world_entity_get(world, entity)->parts[WORLD_SYSTEM_PHYSICS];
    return body && body->character;
}

static void bounce(world_projectile *projectile, reel_vec3 normal, float kept) {
    reel_vec3 velocity = velocity_of(projectile);
    velocity = reel_vec3_add_scaled(velocity, normal, -2 * reel_vec3_dot(velocity, normal));
    set_velocity(projectile, reel_vec3_scale(velocity, kept));
    projectile->pellet.position =
        reel_vec3_add_scaled(projectile->pellet.position, normal, BOUNCE_LIFT);
}

// False when it has ended.
static bool fly(reel_world *world, world_projectile *projectile, float dt) {
    weapon_pellet *pellet = &projectile->pellet;
    const reel_weapon_def *def = weapon_def(world, pellet->kind);
    // Half of the pull on either side of the move keeps it on its parabola.
    fall(projectile, def->projectile.gravity * dt / 2);
    reel_physics_hit hit;
    if (!weapon_trace(world, pellet, projectile->speed * dt, &hit)) {
        fall(projectile, def->projectile.gravity * dt / 2);
    } else if (def->projectile.bounce > 0 && !is_character(world, (reel_entity){hit.user})) {
        bounce(projectile, hit.normal, def->projectile.bounce);
    } else {
        weapon_strike(world, pellet, &hit, def->damage);
        weapon_blast(world, pellet, hit.normal);
        return false;
    }
    projectile->age += dt;
    if (projectile->age < def->projectile.life - dt / 2)
        return true;
    weapon_blast(world, pellet, UP);
    return false;
}

static void show(reel_world *world, const world_projectile *projectile) {
    const weapon_pellet *pellet = &projectile->pellet;
    float astray = reel_max(1 - projectile->age / JOINING_TIME, 0);
    reel_entity_set_position(
        world, projectile->entity,
        reel_vec3_add_scaled(pellet->position, projectile->from_muzzle, astray));
    reel_entity_set_rotation(world, projectile->entity, reel_quat_facing(pellet->direction, UP));
}

// One that the game has removed just goes.
void weapon_projectiles_step(reel_world *world, float dt) {
    world_weapons *all = world_weapons_of(world);
    int kept = 0;
    for (int i = 0; i < all->projectile_count; i++) {
        world_projectile projectile = all->projectiles[i];
        if (!reel_entity_exists(world, projectile.entity))
            continue;
        if (projectile.machine)
            reel_net_rewind(world, projectile.machine);
        bool flies_on = fly(world, &projectile, dt);
        if (projectile.machine)
            reel_net_restore(world);
        if (flies_on) {
            show(world, &projectile);
            all->projectiles[kept++] = projectile;
        } else {
            reel_entity_remove(world, projectile.entity);
        }
    }
    all->projectile_count = kept;
}
