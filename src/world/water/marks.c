// Stains, viscosity, and the wakes that a game asks for.
#include "world/water/waters.h"

#include "reel_fields.h"

#define WIDEST_MARK 10000.0f
#define MOST_STAINS_IN_A_STEP 64

static bool check_radius(reel_world *world, float radius) {
    return (radius > 0 && radius <= WIDEST_MARK) ||
           reel_world_fail(world, "radius must be above 0 and at most %g, not %g", WIDEST_MARK,
                           radius);
}

void reel_water_stain(reel_world *world, reel_vec3 point, reel_color color, float radius) {
    if (!check_radius(world, radius) || !world_check_finite(world, "color", &color, sizeof color))
        return;
    reel_picture_water shape;
    const world_water *water = world_grid_under(world, point, "a stain", &shape);
    if (water &&
        !reel_waves_stain(water->waves, world_grid_place(water, &shape, point), radius, color))
        reel_world_fail_full(world);
}

void reel_water_set_viscosity(reel_world *world, reel_vec3 point, float viscosity, float radius) {
    if (!(viscosity >= 0 && viscosity <= 1000)) {
        reel_world_fail(world, "viscosity must be from 0 to 1000, not %g", viscosity);
        return;
    }
    reel_picture_water shape;
    const world_water *water =
        check_radius(world, radius) ? world_grid_under(world, point, "viscosity", &shape) : NULL;
    if (water)
        reel_waves_set_viscosity(water->waves, world_grid_place(water, &shape, point), radius,
                                 viscosity);
}

static world_wake *find_wake(const world_waters *waters, reel_entity entity) {
    for (int i = 0; i < waters->wake_count; i++)
        if (waters->wakes[i].entity.id == entity.id)
            return &waters->wakes[i];
    return NULL;
}

void reel_entity_leave_wake(reel_world *world, reel_entity entity, const reel_wake_def *def) {
    world_waters *waters = world_waters_of(world);
    reel_wake_def settings;
    if (!world_entity_get(world, entity) ||
        !world_resolve(world, &reel_wake_def_fields, def, &settings, sizeof settings))
        return;
    world_wake *wake = find_wake(waters, entity);
    if (wake) {
        wake->def = settings;
    } else if (WORLD_RESERVE(world, waters->wakes, waters->wake_capacity, waters->wake_count + 1)) {
        wake = &waters->wakes[waters->wake_count++];
        *wake = (world_wake){entity, settings, reel_entity_world_position(world, entity)};
        world_has_jumped(world, world_entity_index(entity), &wake->cut_tick);
    }
}

void reel_entity_end_wake(reel_world *world, reel_entity entity) {
    world_wake *wake =
        world_entity_get(world, entity) ? find_wake(world_waters_of(world), entity) : NULL;
    if (wake)
        wake->entity = (reel_entity){0};
}

static void plough(reel_world *world, const reel_picture_water *shape, const world_wake *wake,
                   reel_vec3 position) {
    const world_water *water = world_water_of(world, shape);
    const reel_wake_def *def = &wake->def;
    reel_vec2 from = world_grid_place(water, shape, wake->position);
    reel_vec2 to = world_grid_place(water, shape, position);
    reel_waves_plough(water->waves, from, to, def->radius, def->depth);
    float radii = reel_vec3_distance(wake->position, position) / def->radius;
    int count = (int)reel_clamp(ceilf(2 * radii), 1, MOST_STAINS_IN_A_STEP);
    // What stands still stains nothing, so the trail is the same at any speed.
    reel_color color = def->color;
    color.a *= reel_min(2 * radii / (float)count, 1);
    for (int i = 1; i <= count; i++) {
        float part = (float)i / (float)count;
        reel_vec2 place = {reel_lerp(from.x, to.x, part), reel_lerp(from.y, to.y, part)};
        if (!reel_waves_stain(water->waves, place, def->radius, color))
            reel_world_fail_full(world);
    }
}

static void leave(reel_world *world, const world_wake *wake, reel_vec3 position, float dt) {
    const world_waters *waters = world_waters_of(world);
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water shape = world_water_describe(world, waters->owners[i]);
        if (!world_water_holds(world, &shape, position, wake->def.radius))
            continue;
        if (world_water_of(world, &shape)->waves)
            plough(world, &shape, wake, position);
        else if (world_wake_is_due(world, world_entity_index(wake->entity), dt))
            world_water_ripple(world, &shape, position,
                               (reel_ripple_def){wake->def.depth, wake->def.radius});
    }
}

void world_wakes_step(reel_world *world, float dt) {
    world_waters *waters = world_waters_of(world);
    int kept = 0;
    for (int i = 0; i < waters->wake_count; i++) {
        world_wake wake = waters->wakes[i];
        if (!reel_entity_exists(world, wake.entity))
            continue;
        reel_vec3 position = reel_entity_world_position(world, wake.entity);
        if (!world_has_jumped(world, world_entity_index(wake.entity), &wake.cut_tick) &&
            reel_vec3_distance(position, wake.position) > 0)
            leave(world, &wake, position, dt);
        wake.position = position;
        waters->wakes[kept++] = wake;
    }
    waters->wake_count = kept;
}
