// Entities that are water: their bodies, their part in a picture, and questions about them.
#include "world/effects/effects.h"

#include <string.h>

#include <reel/body.h>

#include "reel_fields.h"

// How far above its surface a water begins to dull sound.
#define MUFFLING_EDGE 0.05f

static reel_vec3 linear(reel_color color) {
    reel_vec4 light = reel_color_to_linear(color);
    return reel_v3(light.x, light.y, light.z);
}

reel_picture_water world_water_describe(reel_world *world, int index) {
    const reel_water_def *def = &world_water_at(world, index)->def;
    reel_transform place = world_entity_transform(world, index);
    reel_vec3 size = reel_vec3_mul(world->state->entities[index].size, place.scale);
    size = reel_vec3_max(size, reel_vec3_negate(size));
    reel_vec3 side = reel_quat_rotate(place.rotation, reel_v3(1, 0, 0));
    float level = sqrtf(side.x * side.x + side.z * side.z);
    return (reel_picture_water){
        .key = world_entity_handle(world, index).id,
        .position = reel_vec3_add(place.position, reel_v3(0, size.y / 2, 0)),
        .size = size,
        .heading = level > 1e-3f ? (reel_vec2){side.x / level, side.z / level} : (reel_vec2){1, 0},
        .flow = {def->flow.x, def->flow.z},
        .color = linear(def->color),
        .tint = linear(def->tint),
        .visibility = def->visibility,
        .waves = def->waves,
        .wave_length = def->wave_length,
        .ripple_speed = def->ripple_speed,
        .refraction = def->refraction,
        .foam = def->foam,
        .caustics = def->caustics,
        .reflects = !def->sky_only,
        .cut = world_entity_is_cut(world, index)};
}

static void configure(reel_world *world, int index, const reel_water_def *given) {
    reel_water_def def;
    if (!world_resolve(world, &reel_water_def_fields, given, &def, sizeof def))
        return;
    const char *name = def.splash && def.splash[0] ? def.splash : "builtin:splash";
    bool splashes = strcmp(name, "none") != 0;
    int splash = splashes ? world_asset_load(world, REEL_ASSET_KIND_EFFECT, name) : WORLD_NONE;
    if (splashes && splash == WORLD_NONE)
        return;
    world_water *water = world_water_at(world, index);
    world_asset_hold(world, splash);
    world_asset_release(world, water->splash);
    water->splash = splash;
    water->def = def;
    water->def.splash = NULL;
    reel_entity entity = world_entity_handle(world, index);
    bool is_carried = reel_entity_body(world, entity) == REEL_BODY_TYPE_KINEMATIC;
    reel_body_def body = {.type = is_carried ? REEL_BODY_TYPE_KINEMATIC : REEL_BODY_TYPE_STATIC,
                          .collider = {.shape = REEL_COLLIDER_SHAPE_BOX,
                                       .liquid_density = def.density,
                                       .liquid_drag = def.drag > 0 ? def.drag : REEL_ZERO,
                                       .liquid_flow = def.flow}};
    reel_entity_add_body(world, entity, &body);
}

void reel_entity_configure_water(reel_world *world, reel_entity entity, const reel_water_def *def) {
    if (!world_entity_get(world, entity))
        return;
    if (world_water_at(world, world_entity_index(entity)))
        configure(world, world_entity_index(entity), def);
    else
        reel_world_fail(world, "the entity is not water: spawn it with `water`");
}

static bool check_def(reel_world *world, const reel_entity_def *def) {
    if (def->shape || (def->model && def->model[0]) || def->character || def->rope || def->glass ||
        def->collider || def->physics || def->mass > 0 || def->body == REEL_BODY_TYPE_DYNAMIC)
        return reel_world_fail(world, "water has its own shape and body: leave out shape, model, "
                                      "collider, physics and mass");
    if (!(def->size.x > 0 && def->size.y > 0 && def->size.z > 0))
        return reel_world_fail(world, "water needs a size with a width, a depth and a length");
    return reel_quat_rotate(reel_quat_normalize(def->rotation), reel_v3(0, 1, 0)).y > 0.9999f ||
           reel_world_fail(world, "water is level: it can only be turned about Y");
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    world_waters *waters = world_waters_of(world);
    if (!def->water || !check_def(world, def) ||
        !WORLD_RESERVE(world, waters->owners, waters->capacity, waters->count + 1))
        return;
    world_water *water = world_alloc(world, sizeof *water);
    if (!water)
        return;
    water->splash = WORLD_NONE;
    world->state->entities[index].parts[WORLD_SYSTEM_WATER] = water;
    waters->owners[waters->count++] = index;
    configure(world, index, def->water);
}

static void removed(reel_world *world, int index) {
    world_waters *waters = world_waters_of(world);
    world_water *water = world_water_at(world, index);
    int kept = 0;
    for (int i = 0; i < waters->count; i++)
        if (waters->owners[i] != index)
            waters->owners[kept++] = waters->owners[i];
    waters->count = kept;
    world_asset_release(world, water->splash);
    reel_arena_free(world->arena, water->ripples,
                    (size_t)water->ripple_capacity * sizeof *water->ripples);
    reel_arena_free(world->arena, water, sizeof *water);
    world->state->entities[index].parts[WORLD_SYSTEM_WATER] = NULL;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_WATER] = world_alloc(world, sizeof(world_waters));
}

static void add_muffling(reel_soundscape *sound, const reel_picture_water *water, float muffle) {
    if (!(muffle > 0) ||
        !REEL_RESERVE(NULL, sound->zones, sound->zone_capacity, sound->zone_count + 1))
        return;
    reel_vec3 front = {-water->heading.y, 0, water->heading.x};
    // It lies a little low, so that a splash on the surface is heard clearly.
    float drop = water->size.y / 2 + MUFFLING_EDGE;
    sound->zones[sound->zone_count++] =
        (reel_sound_zone_def){.position = reel_vec3_sub(water->position, reel_v3(0, drop, 0)),
                              .rotation = reel_quat_facing(front, reel_v3(0, 1, 0)),
                              .size = water->size,
                              .edge = MUFFLING_EDGE,
                              .muffle = muffle};
}

static void add_to_picture(reel_world *world, reel_picture *picture) {
    const world_waters *waters = world_waters_of(world);
    reel_picture_effects *all = &picture->effects;
    for (int i = 0; i < waters->count; i++) {
        const world_water *water = world_water_at(world, waters->owners[i]);
        reel_picture_water shown = world_water_describe(world, waters->owners[i]);
        add_muffling(&picture->sound, &shown, water->def.muffle);
        if (!world_entity_is_shown(world, waters->owners[i]) ||
            !REEL_RESERVE(NULL, all->waters, all->water_capacity, all->water_count + 1) ||
            !REEL_RESERVE(NULL, all->ripples, all->ripple_capacity,
                          all->ripple_count + water->ripple_count))
            continue;
        shown.first_ripple = all->ripple_count;
        shown.ripple_count = water->ripple_count;
        all->waters[all->water_count++] = shown;
        for (int ripple = 0; ripple < water->ripple_count; ripple++)
            all->ripples[all->ripple_count++] = water->ripples[ripple];
    }
}

const world_system world_water_system = {.name = "water",
                                         .create = create,
                                         .step = world_waters_stir,
                                         .spawned = spawned,
                                         .removed = removed,
                                         .picture = add_to_picture};

reel_entity reel_water_at(reel_world *world, reel_vec3 point) {
    const world_waters *waters = world_waters_of(world);
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water water = world_water_describe(world, waters->owners[i]);
        if (reel_picture_water_holds(&water, point, 0))
            return (reel_entity){water.key};
    }
    return (reel_entity){0};
}

float reel_water_depth(reel_world *world, reel_vec3 point) {
    reel_entity water = reel_water_at(world, point);
    return water.id ? world_water_describe(world, world_entity_index(water)).position.y - point.y
                    : 0;
}

bool reel_water_raycast(reel_world *world, reel_vec3 from, reel_vec3 to, reel_water_hit *hit) {
    const world_waters *waters = world_waters_of(world);
    reel_vec3 motion = reel_vec3_sub(to, from);
    if (!world_check_finite(world, "a ray", &motion, sizeof motion))
        return false;
    float nearest = INFINITY;
    for (int i = 0; i < waters->count; i++) {
        reel_picture_water water = world_water_describe(world, waters->owners[i]);
        if ((from.y > water.position.y) == (to.y > water.position.y))
            continue;
        float part = (water.position.y - from.y) / motion.y;
        reel_vec3 point = reel_vec3_add_scaled(from, motion, part);
        point.y = water.position.y;
        if (part < nearest && reel_picture_water_holds(&water, point, 0)) {
            nearest = part;
            *hit = (reel_water_hit){{water.key}, point, part * reel_vec3_length(motion)};
        }
    }
    return isfinite(nearest);
}
