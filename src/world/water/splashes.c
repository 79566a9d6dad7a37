// What disturbs a water's surface: shots, effects and bodies.
#include "world/water/waters.h"

#include <string.h>

#include "reel_fields.h"
#include "world/effects/effects.h"
#include "world/physics/bodies.h"

#define WAKES_A_SECOND 8
#define SLOWEST_WAKE 0.25f
#define SLOWEST_SPLASH 1.5f
// The radius of a body whose splash is played at a scale of 1.
#define SPLASH_RADIUS 0.25f
#define SHOT_SCALE 0.5f
// A body's own dent uncovers it, so on a grid it does not splash again for this many seconds.
#define SPLASH_PAUSE 0.6

void world_water_ripple(reel_world *world, const reel_picture_water *shape, reel_vec3 point,
                        reel_ripple_def ripple) {
    world_water *water = world_water_of(world, shape);
    if (water->waves) {
        reel_waves_dent(water->waves, world_grid_place(water, shape, point), ripple.radius,
                        ripple.depth);
        return;
    }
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
        if (world_water_holds(world, &shape, point, ripple.radius))
            world_water_ripple(world, &shape, point, ripple);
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
    int effect = world_water_of(world, shape)->splash;
    reel_effect_play_def how = {.scale = scale, .color = {1, 1, 1, 1}};
    world_water_ripple(world, shape, point, ripple);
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

bool world_wake_is_due(const reel_world *world, int index, float dt) {
    double turn = world->state->time * WAKES_A_SECOND + index * 0.381;
    return floor(turn) != floor(turn - dt * WAKES_A_SECOND);
}

static bool may_splash(const reel_world *world, world_water *water, int index) {
    for (int i = 0; water->waves && i < RECENT_SPLASHES; i++)
        if (water->splashes[i].entity == index && water->splashes[i].until > world->state->time)
            return false;
    memmove(water->splashes + 1, water->splashes, (RECENT_SPLASHES - 1) * sizeof *water->splashes);
    water->splashes[0] = (world_splash){world->state->time + SPLASH_PAUSE, index};
    return true;
}

static void leave_wake(reel_world *world, const reel_picture_water *shape, int index,
                       reel_vec3 point, reel_vec3 velocity, float reach, float dt) {
    const world_water *water = world_water_of(world, shape);
    float speed = reel_vec3_length(velocity), depth = reach * 0.04f * reel_min(speed, 3);
    if (water->waves)
        reel_waves_plough(
            water->waves,
            world_grid_place(water, shape, reel_vec3_add_scaled(point, velocity, -dt)),
            world_grid_place(water, shape, point), reach, depth);
    else if (world_wake_is_due(world, index, dt))
        world_water_ripple(world, shape, point,
                           (reel_ripple_def){velocity.y > speed / 2 ? -depth : depth, reach});
}

static void stir_with(reel_world *world, const reel_picture_water *shape, int index, float dt) {
    world_water *water = world_water_of(world, shape);
    reel_vec3 velocity = reel_entity_velocity(world, world_entity_handle(world, index));
    if (reel_vec3_length(velocity) < SLOWEST_WAKE)
        return;
    reel_bounds bounds =
        reel_body_bounds(reel_world_physics(world), world_body_at(world, index)->handle);
    reel_vec3 point = reel_vec3_lerp(bounds.min, bounds.max, 0.5f);
    float radius = (bounds.max.x - bounds.min.x + bounds.max.z - bounds.min.z) / 4;
    float level = world_water_level(world, shape, point), sunk = level - bounds.min.y;
    if (sunk <= 0)
        return;
    float earlier = world_water_level(world, shape, reel_vec3_add_scaled(point, velocity, -dt));
    // Waves move too, so a grid allows for a body that is already a little deeper.
    float entry = (level - earlier - velocity.y * dt) * (water->waves ? 2.0f : 1.0f);
    bool has_entered = velocity.y < -SLOWEST_SPLASH && sunk <= entry;
    if (has_entered)
        point = reel_vec3_add_scaled(point, velocity, reel_max(sunk / velocity.y, -dt));
    point.y = level;
    if (!world_water_covers(shape, point))
        return;
    float reach = reel_max(radius * 1.1f, 0.12f);
    if (has_entered && may_splash(world, water, index)) {
        float force = reel_clamp(sqrtf(-velocity.y / 6), 0.5f, 1.5f);
        splash(world, shape, point, reel_clamp(force * sqrtf(radius / SPLASH_RADIUS), 0.2f, 8),
               (reel_ripple_def){reach * force * 0.45f, reach});
    } else if (bounds.max.y > level) {
        // What drifts along with a grid's water leaves no wake in it.
        if (water->waves)
            velocity = reel_vec3_sub(velocity, world_water_sample(world, shape, point).velocity);
        leave_wake(world, shape, index, point, velocity, reach, dt);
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
