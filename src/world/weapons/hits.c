// What pellets meet, and what they and their blasts do there.
#include "world/weapons/weapons.h"

#include <stdlib.h>

#include <reel/body.h>
#include <reel/effect.h>

#include "base/sort.h"
#include "world/physics/bodies.h"

// How far into a pane a pellet goes on from. A ray does not see what it starts in.
#define INTO_GLASS 0.001f
// How far from what was hit a blast goes off, so that the surface does not hide it.
#define BLAST_LIFT 0.05f
#define BLAST_CORE 0.002f
#define SHARD_SPEED 4.0f

enum {
    MOST_PANES = 16
};

static bool is_pane(reel_world *world, reel_entity entity) {
    return reel_entity_exists(world, entity) && reel_entity_is_glass(world, entity);
}

static void break_pane(reel_world *world, const weapon_pellet *pellet, reel_entity pane) {
    if (reel_entity_is_shattered(world, pane))
        return;
    if (weapon_def(world, pellet->kind)->projectile.speed > 0)
        reel_entity_shatter(world, pane, pellet->position,
                            reel_vec3_scale(pellet->direction, SHARD_SPEED));
    else
        reel_entity_crack(world, pane, pellet->position, pellet->direction, 0);
}

bool weapon_trace(reel_world *world, weapon_pellet *pellet, float distance, reel_physics_hit *hit) {
    reel_query_filter filter = {.mask = weapon_def(world, pellet->kind)->mask};
    if (reel_entity_exists(world, pellet->shooter)) {
        filter.ignore = reel_entity_body_handle(world, pellet->shooter);
        filter.ignore_group = world_entity_group(world_entity_index(pellet->shooter));
    }
    reel_vec3 start = pellet->position;
    reel_vec3 end = reel_vec3_add_scaled(start, pellet->direction, distance);
    bool has_hit;
    for (int panes = 0;; panes++) {
        has_hit = reel_physics_ray(reel_world_physics(world), pellet->position,
                                   reel_vec3_sub(end, pellet->position), &filter, hit);
        pellet->position = has_hit ? hit->point : end;
        if (!has_hit || panes == MOST_PANES || !is_pane(world, (reel_entity){hit->user}))
            break;
        break_pane(world, pellet, (reel_entity){hit->user});
        pellet->position = reel_vec3_add_scaled(hit->point, pellet->direction, INTO_GLASS);
    }
    reel_water_hit splash;
    reel_water_shoot(world, start, pellet->position, &splash);
    return has_hit;
}

static void note_hit(reel_world *world, const weapon_pellet *pellet, const reel_physics_hit *hit,
                     reel_weapon_hit how) {
    world_weapons *all = world_weapons_of(world);
    weapon_hits *hits = &all->new_hits;
    how.entity = (reel_entity){hit->user};
    how.shooter = pellet->shooter;
    how.weapon = all->kinds[pellet->kind].name;
    how.point = hit->point;
    how.normal = hit->normal;
    how.surface = hit->surface;
    if (WORLD_RESERVE(world, hits->items, hits->capacity, hits->count + 1))
        hits->items[hits->count++] = how;
}

static const char *impact_effect(reel_world *world, const reel_weapon_def *def,
                                 const reel_physics_hit *hit) {
    reel_entity entity = {hit->user};
    for (int i = 0; i < def->impact_count; i++) {
        const reel_impact_def *impact = &def->impact[i];
        if ((!impact->surface || impact->surface == hit->surface) &&
            (!impact->tag || (reel_entity_exists(world, entity) &&
                              reel_entity_has_tag(world, entity, impact->tag))))
            return weapon_effect_name(impact->effect, NULL);
    }
    return def->splash.radius > 0 ? NULL : "builtin:impact";
}

void weapon_strike(reel_world *world, const weapon_pellet *pellet, const reel_physics_hit *hit,
                   float damage) {
    const reel_weapon_def *def = weapon_def(world, pellet->kind);
    note_hit(world, pellet, hit,
             (reel_weapon_hit){.direction = pellet->direction, .damage = damage});
    reel_body_add_impulse(reel_world_physics(world), hit->body,
                          reel_vec3_scale(pellet->direction, def->impulse), hit->point);
    const char *effect = impact_effect(world, def, hit);
    if (effect)
        reel_effect_play(world, effect, hit->point,
                         &(reel_effect_play_def){.direction = hit->normal});
}

static int compare_entity_then_distance(const void *first, const void *second) {
    const reel_physics_hit *a = first, *b = second;
    if (a->user != b->user)
        return a->user > b->user ? 1 : -1;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static bool is_open(reel_world *world, reel_vec3 centre, reel_vec3 point,
                    const reel_physics_hit *victim, uint64_t mask) {
    reel_query_filter filter = {.mask = mask, .ignore = victim->body, .ignore_dynamic = true};
    reel_vec3 way = reel_vec3_sub(point, centre);
    reel_physics_hit cover;
    return !reel_physics_ray(reel_world_physics(world), centre, way, &filter, &cover) ||
           cover.distance >= reel_vec3_length(way) - BLAST_LIFT ||
           is_pane(world, (reel_entity){cover.user});
}

// An entity is hurt by how near its nearest point is, if the blast sees that or its middle.
static void hurt_if_exposed(reel_world *world, const weapon_pellet *pellet, reel_vec3 centre,
                            const reel_physics_hit *victim) {
    const reel_weapon_def *def = weapon_def(world, pellet->kind);
    reel_bounds bounds = reel_body_bounds(reel_world_physics(world), victim->body);
    reel_vec3 middle = reel_vec3_lerp(bounds.min, bounds.max, 0.5f);
    float share = 1 - reel_max(victim->distance, 0) / def->splash.radius;
    if (share > 0 && (is_open(world, centre, victim->point, victim, def->mask) ||
                      is_open(world, centre, middle, victim, def->mask)))
        note_hit(world, pellet, victim,
                 (reel_weapon_hit){.direction = reel_vec3_normalize(reel_vec3_sub(middle, centre)),
                                   .damage = def->splash.damage * share,
                                   .splash = true});
}

static void hurt_around(reel_world *world, const weapon_pellet *pellet, reel_vec3 centre) {
    const reel_weapon_def *def = weapon_def(world, pellet->kind);
    const reel_physics *physics = reel_world_physics(world);
    reel_query_filter filter = {.mask = def->mask};
    reel_probe core = {.shape = REEL_COLLIDER_SHAPE_SPHERE,
                       .size = {BLAST_CORE, BLAST_CORE, BLAST_CORE},
                       .position = centre};
    int count = reel_physics_overlap(physics, &core, def->splash.radius, &filter, NULL, 0);
    if (count == 0)
        return;
    reel_physics_hit *near = calloc((size_t)count, sizeof *near);
    if (!near) {
        reel_world_fail(world, "out of memory");
        return;
    }
    reel_physics_overlap(physics, &core, def->splash.radius, &filter, near, count);
    sort_stably(near, (size_t)count, sizeof *near, compare_entity_then_distance);
    for (int i = 0; i < count; i++)
        if (near[i].user && (i == 0 || near[i].user != near[i - 1].user))
            hurt_if_exposed(world, pellet, centre, &near[i]);
    free(near);
}

void weapon_blast(reel_world *world, const weapon_pellet *pellet, reel_vec3 normal) {
    const reel_splash_def *splash = &weapon_def(world, pellet->kind)->splash;
    if (splash->radius <= 0)
        return;
    reel_vec3 centre = reel_vec3_add_scaled(pellet->position, normal, BLAST_LIFT);
    if (splash->damage > 0)
        hurt_around(world, pellet, centre);
    if (splash->impulse > 0 && splash->max_speed > 0)
        reel_explode(world, &(reel_explosion_def){.position = centre,
                                                  .radius = reel_max(splash->radius, 0.001f),
                                                  .impulse = splash->impulse,
                                                  .max_speed = splash->max_speed});
    const char *effect = weapon_effect_name(splash->effect, "builtin:explosion");
    if (effect)
        reel_effect_play(world, effect, pellet->position,
                         &(reel_effect_play_def){.direction = normal});
}
