// Bodies in a grid. Each floats under the plane that best fits the surface around it.
#include "world/water/waters.h"

#include <stdlib.h>

#include <reel/physics_query.h>

#include "base/sort.h"
#include "world/physics/bodies.h"

// The system's scratch.
typedef struct floater_list {
    reel_physics_hit *items;
    int count, capacity;
} floater_list;

void world_floating_free(reel_world *world) {
    floater_list *list = world->scratch[WORLD_SYSTEM_WATER];
    if (list)
        free(list->items);
    free(list);
}

static int by_body(const void *a, const void *b) {
    uint64_t first = ((const reel_physics_hit *)a)->body.id;
    uint64_t second = ((const reel_physics_hit *)b)->body.id;
    return (first > second) - (first < second);
}

// The box's sensor finds limbs and shards too, but not what rides on a crest above it.
static floater_list *list_floaters(reel_world *world, int index) {
    if (!world->scratch[WORLD_SYSTEM_WATER])
        world->scratch[WORLD_SYSTEM_WATER] = calloc(1, sizeof(floater_list));
    floater_list *list = world->scratch[WORLD_SYSTEM_WATER];
    const reel_physics *physics = reel_world_physics(world);
    const world_bodies *bodies = world_bodies_of(world);
    reel_body box =
        world_body_at(world, index) ? world_body_at(world, index)->handle : (reel_body){0};
    int touching = reel_body_touches(physics, box, NULL, 0);
    if (!list ||
        !REEL_RESERVE(NULL, list->items, list->capacity, touching + bodies->owner_count + 1))
        return NULL;
    list->count = reel_body_touches(physics, box, list->items, touching);
    for (int i = 0; i < bodies->owner_count; i++) {
        const world_body *body = world_body_at(world, bodies->owners[i]);
        if (body->type != REEL_BODY_TYPE_STATIC && !body->is_suspended)
            list->items[list->count++].body = body->handle;
    }
    sort_stably(list->items, (size_t)list->count, sizeof *list->items, by_body);
    return list;
}

static void buoy(reel_world *world, const reel_picture_water *shape, reel_body body, float peak) {
    const world_water *water = world_water_of(world, shape);
    reel_physics *physics = reel_world_physics(world);
    reel_bounds bounds = reel_body_bounds(physics, body);
    reel_vec3 middle = reel_vec3_lerp(bounds.min, bounds.max, 0.5f);
    if (bounds.min.y > shape->position.y + peak ||
        bounds.max.y < shape->position.y - shape->size.y || !world_water_covers(shape, middle))
        return;
    // Waves that are shorter than the body do not rock it.
    float half_x = reel_max((bounds.max.x - bounds.min.x) * 0.4f, 1e-3f);
    float half_z = reel_max((bounds.max.z - bounds.min.z) * 0.4f, 1e-3f);
    const reel_vec3 arms[] = {{-half_x, 0, 0}, {half_x, 0, 0}, {0, 0, -half_z}, {0, 0, half_z}};
    reel_water_sample sample = world_water_sample(world, shape, middle);
    float levels[REEL_COUNT(arms)], sum = sample.point.y;
    for (int i = 0; i < REEL_COUNT(arms); i++) {
        levels[i] = world_water_level(world, shape, reel_vec3_add(middle, arms[i]));
        sum += levels[i];
    }
    // The water's own motion dies away with depth.
    float depth = reel_max(reel_min(sample.point.y, shape->position.y) - bounds.max.y, 0);
    reel_liquid liquid = {.point = {middle.x, sum / (REEL_COUNT(arms) + 1), middle.z},
                          .normal = {(levels[0] - levels[1]) / (2 * half_x), 1,
                                     (levels[2] - levels[3]) / (2 * half_z)},
                          .flow = reel_vec3_lerp(water->def.flow, sample.velocity, 1 / (1 + depth)),
                          .density = water->def.density,
                          .drag = water->def.drag};
    float displaced = liquid.density * reel_body_immerse(physics, body, &liquid);
    // Under a slope the pressure is higher on one side, so it slides downhill.
    reel_vec3 downhill = {liquid.normal.x, 0, liquid.normal.z};
    float weight = -displaced * reel_physics_settings(physics).gravity.y / (1 + depth);
    if (displaced > 0)
        reel_body_add_force(physics, body,
                            reel_vec3_scale(downhill, weight / reel_vec3_length(liquid.normal)),
                            reel_body_get_state(physics, body).center);
}

void world_floating_step(reel_world *world, int index) {
    const floater_list *list = list_floaters(world, index);
    if (!list) {
        reel_world_fail(world, "out of memory for what floats");
        return;
    }
    reel_picture_water shape = world_water_describe(world, index);
    float peak = reel_waves_peak(world_water_at(world, index)->waves);
    for (int i = 0; i < list->count; i++) {
        reel_body body = list->items[i].body;
        if ((i == 0 || body.id != list->items[i - 1].body.id) &&
            reel_body_get_state(reel_world_physics(world), body).type == REEL_BODY_TYPE_DYNAMIC)
            buoy(world, &shape, body, peak);
    }
}
