// Questions about water, which are the same whether it is level or has a grid.
#include "world/water/waters.h"

float world_water_level(const reel_world *world, const reel_picture_water *shape, reel_vec3 point) {
    const world_water *water = world_water_of(world, shape);
    if (!water->waves)
        return shape->position.y;
    return shape->position.y +
           reel_waves_height(water->waves, world_grid_place(water, shape, point));
}

bool world_water_holds(const reel_world *world, const reel_picture_water *shape, reel_vec3 point,
                       float margin) {
    return reel_picture_water_holds(shape, point, INFINITY) &&
           point.y - world_water_level(world, shape, point) <= margin;
}

reel_water_sample world_water_sample(const reel_world *world, const reel_picture_water *shape,
                                     reel_vec3 point) {
    const world_water *water = world_water_of(world, shape);
    reel_wave_sample wave = {.normal = {0, 1, 0}};
    if (water->waves)
        wave = reel_waves_sample(water->waves, world_grid_place(water, shape, point));
    const reel_color own = water->def.color, stain = wave.stain;
    return (reel_water_sample){
        .entity = {shape->key},
        .point = {point.x, shape->position.y + wave.height, point.z},
        .normal = world_water_turn(shape, wave.normal),
        .velocity = reel_vec3_add(water->def.flow, world_water_turn(shape, wave.velocity)),
        .color = {reel_lerp(own.r, stain.r, stain.a), reel_lerp(own.g, stain.g, stain.a),
                  reel_lerp(own.b, stain.b, stain.a), own.a},
        .stain = stain,
        .viscosity = wave.viscosity};
}

static bool find_under(reel_world *world, reel_vec3 point, reel_picture_water *nearest) {
    const world_waters *waters = world_waters_of(world);
    if (!world_check_finite(world, "point", &point, sizeof point))
        return false;
    float least = INFINITY;
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water shape = world_water_describe(world, waters->owners[i]);
        float gap = fabsf(point.y - shape.position.y);
        if (gap < least && world_water_covers(&shape, point)) {
            least = gap;
            *nearest = shape;
        }
    }
    return isfinite(least);
}

world_water *world_grid_under(reel_world *world, reel_vec3 point, const char *what,
                              reel_picture_water *shape) {
    if (!find_under(world, point, shape))
        return NULL;
    world_water *water = world_water_of(world, shape);
    if (water->waves)
        return water;
    reel_world_fail(world, "%s needs water with a grid: spawn it with water = { grid = {} }", what);
    return NULL;
}

bool reel_water_surface(reel_world *world, reel_vec3 point, reel_water_sample *sample) {
    reel_picture_water shape;
    if (!find_under(world, point, &shape))
        return false;
    *sample = world_water_sample(world, &shape, point);
    return true;
}

reel_entity reel_water_at(reel_world *world, reel_vec3 point) {
    const world_waters *waters = world_waters_of(world);
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water shape = world_water_describe(world, waters->owners[i]);
        if (world_water_holds(world, &shape, point, 0))
            return (reel_entity){shape.key};
    }
    return (reel_entity){0};
}

float reel_water_depth(reel_world *world, reel_vec3 point) {
    reel_entity water = reel_water_at(world, point);
    if (!water.id)
        return 0;
    reel_picture_water shape = world_water_describe(world, world_entity_index(water));
    return world_water_level(world, &shape, point) - point.y;
}

// The part of a line at which it crosses the surface, or would if the box had no sides.
static bool cross(const reel_world *world, const reel_picture_water *shape, reel_vec3 from,
                  reel_vec3 to, float *part) {
    const world_water *water = world_water_of(world, shape);
    const float level = shape->position.y;
    if (water->waves) {
        reel_vec2 start = world_grid_place(water, shape, from);
        reel_vec2 end = world_grid_place(water, shape, to);
        return reel_waves_raycast(water->waves, reel_v3(start.x, from.y - level, start.y),
                                  reel_v3(end.x, to.y - level, end.y), part);
    }
    if ((from.y > level) == (to.y > level))
        return false;
    *part = (level - from.y) / (to.y - from.y);
    return true;
}

bool reel_water_raycast(reel_world *world, reel_vec3 from, reel_vec3 to, reel_water_hit *hit) {
    const world_waters *waters = world_waters_of(world);
    reel_vec3 motion = reel_vec3_sub(to, from);
    if (!world_check_finite(world, "a ray", &motion, sizeof motion))
        return false;
    float nearest = INFINITY, part;
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water shape = world_water_describe(world, waters->owners[i]);
        if (!cross(world, &shape, from, to, &part))
            continue;
        reel_vec3 point = reel_vec3_add_scaled(from, motion, part);
        point.y = world_water_level(world, &shape, point);
        if (part < nearest && world_water_covers(&shape, point)) {
            nearest = part;
            *hit = (reel_water_hit){{shape.key}, point, part * reel_vec3_length(motion)};
        }
    }
    return isfinite(nearest);
}
