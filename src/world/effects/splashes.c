// What disturbs a water's surface: shots, effects and bodies.
#include "world/effects/effects.h"

#include <string.h>

#include "reel_fields.h"
#include "world/physics/bodies.h"

#define WAKES_A_SECOND 8
#define SLOWEST_WAKE 0.25f
#define SLOWEST_SPLASH 1.5f
// The radius of a body whose splash is played at a scale of 1.
#define SPLASH_RADIUS 0.25f
#define SHOT_SCALE 0.5f

static void add_ripple(reel_world *world, const reel_picture_water *shape, reel_vec3 point,
                       reel_ripple_def ripple) {
    world_water *water = world_water_at(world, world_entity_index((reel_entity){shape->key}));
    if (water->ripple_count == REEL_MAX_RIPPLES ||
        !WORLD_RESERVE(world, water->ripples, water->ripple_capacity, water->ripple_count + 1))
        return;
    reel_vec3 local = reel_picture_water_local(shape, point);
    water->ripples[water->ripple_count++] =
        (reel_picture_ripple){world->state->time, {local.x, local.z}, ripple.depth, ripple.radius};
}

void world_waters_ripple(reel_world *world, reel_vec3 point, reel_ripple_def ripple) {
    const world_waters *waters = world_waters_of(world);
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water shape = world_water_describe(world, waters->owners[i]);
        if (reel_picture_water_holds(&shape, point, ripple.radius))
            add_ripple(world, &shape, point, ripple);
    }
}

void reel_water_ripple(reel_world *world, reel_vec3 point, const reel_ripple_def *def) {
    reel_ripple_def ripple;
    if (world_check_finite(world, "point", &point, sizeof point) &&
        world_resolve(world, &reel_ripple_def_fields, def, &ripple, sizeof ripple))
        world_waters_ripple(world, point, ripple);
}

static void splash(reel_world *world, const reel_picture_water *shape, reel_vec3 point, float scale,
                   reel_ripple_def ripple) {
    int effect = world_water_at(world, world_entity_index((reel_entity){shape->key}))->splash;
    reel_effect_play_def how = {.scale = scale, .color = {1, 1, 1, 1}};
    add_ripple(world, shape, point, ripple);
    if (effect != WORLD_NONE)
        world_effect_start(world, effect, (reel_entity){0}, point, &how);
}

bool reel_water_shoot(reel_world *world, reel_vec3 from, reel_vec3 to, reel_water_hit *hit) {
    if (!reel_water_raycast(world, from, to, hit))
        return false;
    reel_picture_water shape = world_water_describe(world, world_entity_index(hit->entity));
    splash(world, &shape, hit->point, SHOT_SCALE, (reel_ripple_def){0.09f, 0.2f});
    return true;
}

// Bodies take turns, so that their wakes are spread over the ticks.
static bool is_wake_due(const reel_world *world, int index, float dt) {
    double turn = world->state->time * WAKES_A_SECOND + index * 0.381;
    return floor(turn) != floor(turn - dt * WAKES_A_SECOND);
}

static void stir_with(reel_world *world, const reel_picture_water *shape, int index, float dt) {
    reel_vec3 velocity = reel_entity_velocity(world, world_entity_handle(world, index));
    float speed = reel_vec3_length(velocity), level = shape->position.y;
    if (speed < SLOWEST_WAKE)
        return;
    reel_bounds bounds =
        reel_body_bounds(reel_world_physics(world), world_body_at(world, index)->handle);
    reel_vec3 point = reel_vec3_lerp(bounds.min, bounds.max, 0.5f);
    float radius = (bounds.max.x - bounds.min.x + bounds.max.z - bounds.min.z) / 4;
    float sunk = level - bounds.min.y;
    bool has_entered = velocity.y < -SLOWEST_SPLASH && sunk > 0 && sunk <= -velocity.y * dt;
    if (has_entered)
        point = reel_vec3_add_scaled(point, velocity, sunk / velocity.y);
    point.y = level;
    if (sunk <= 0 || !reel_picture_water_holds(shape, point, 0))
        return;
    float reach = reel_max(radius * 1.1f, 0.12f);
    if (has_entered) {
        float force = reel_clamp(sqrtf(-velocity.y / 6), 0.5f, 1.5f);
        splash(world, shape, point, reel_clamp(force * sqrtf(radius / SPLASH_RADIUS), 0.2f, 8),
               (reel_ripple_def){reach * force * 0.45f, reach});
    } else if (bounds.max.y > level && is_wake_due(world, index, dt)) {
        float depth = reach * 0.04f * reel_min(speed, 3);
        add_ripple(world, shape, point,
                   (reel_ripple_def){velocity.y > speed / 2 ? -depth : depth, reach});
    }
}

static void forget_ripples(world_water *water, double time) {
    int old = 0;
    while (old < water->ripple_count && water->ripples[old].time < time)
        old++;
    water->ripple_count -= old;
    if (old > 0)
        memmove(water->ripples, water->ripples + old,
                (size_t)water->ripple_count * sizeof *water->ripples);
}

void world_waters_stir(reel_world *world, float dt) {
    const world_waters *waters = world_waters_of(world);
    const world_bodies *bodies = world_bodies_of(world);
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water shape = world_water_describe(world, waters->owners[i]);
        forget_ripples(world_water_at(world, waters->owners[i]),
                       world->state->time - REEL_RIPPLE_LIFE);
        for (int slot = 0; slot < bodies->owner_count; slot++) {
            int index = bodies->owners[slot];
            if (world_body_at(world, index)->type != REEL_BODY_TYPE_STATIC &&
                !world_water_at(world, index))
                stir_with(world, &shape, index, dt);
        }
    }
}
