// Entities that are water: their bodies, and their part in a tick and in a picture.
#include "world/water/waters.h"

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

bool world_water_hold_effect(reel_world *world, const char *name, const char *usual, int *held) {
    name = name && name[0] ? name : usual;
    int effect = WORLD_NONE;
    if (strcmp(name, "none") != 0) {
        effect = world_asset_load(world, REEL_ASSET_KIND_EFFECT, name);
        if (effect == WORLD_NONE)
            return false;
    }
    world_asset_hold(world, effect);
    world_asset_release(world, *held);
    *held = effect;
    return true;
}

bool world_has_jumped(const reel_world *world, int index, int64_t *cut_tick) {
    const world_entity *entities = world->state->entities;
    int64_t seen = *cut_tick;
    for (int at = index; at != WORLD_NONE; at = entities[at].parent)
        *cut_tick = entities[at].cut_tick > *cut_tick ? entities[at].cut_tick : *cut_tick;
    return *cut_tick != seen || *cut_tick == world->state->tick;
}

static void configure(reel_world *world, int index, const reel_water_def *given) {
    world_water *water = world_water_at(world, index);
    reel_water_def def;
    if (!world_resolve(world, &reel_water_def_fields, given, &def, sizeof def) ||
        !world_water_hold_effect(world, def.splash, "builtin:splash", &water->splash))
        return;
    water->def = def;
    water->def.splash = NULL;
    water->def.grid = NULL;
    if (!world_grid_configure(world, index, def.grid))
        return;
    reel_entity entity = world_entity_handle(world, index);
    bool is_carried = reel_entity_body(world, entity) == REEL_BODY_TYPE_KINEMATIC;
    reel_body_def body = {.type = is_carried ? REEL_BODY_TYPE_KINEMATIC : REEL_BODY_TYPE_STATIC,
                          .collider = {.shape = REEL_COLLIDER_SHAPE_BOX,
                                       .liquid_density = def.density,
                                       .liquid_drag = def.drag > 0 ? def.drag : REEL_ZERO,
                                       .liquid_flow = def.flow}};
    // Bodies float on a grid's own surface, and not on the top of the box.
    if (water->waves)
        body.collider = (reel_collider_def){.shape = REEL_COLLIDER_SHAPE_BOX, .sensor = true};
    reel_entity_add_body(world, entity, &body);
}

static world_water *water_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_WATER])
        reel_world_fail(world, "the entity is not water: spawn it with `water`");
    return found ? found->parts[WORLD_SYSTEM_WATER] : NULL;
}

void reel_entity_configure_water(reel_world *world, reel_entity entity, const reel_water_def *def) {
    if (water_get(world, entity))
        configure(world, world_entity_index(entity), def);
}

reel_color reel_entity_water_color(reel_world *world, reel_entity entity) {
    const world_water *water = water_get(world, entity);
    return water ? water->def.color : (reel_color){0};
}

void reel_entity_set_water_color(reel_world *world, reel_entity entity, reel_color color) {
    world_water *water = water_get(world, entity);
    if (water && world_check_finite(world, "color", &color, sizeof color))
        water->def.color = color;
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
    world_grid_configure(world, index, NULL);
    reel_arena_free(world->arena, water->ripples,
                    (size_t)water->ripple_capacity * sizeof *water->ripples);
    reel_arena_free(world->arena, water, sizeof *water);
    world->state->entities[index].parts[WORLD_SYSTEM_WATER] = NULL;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_WATER] = world_alloc(world, sizeof(world_waters));
}

static void destroy(reel_world *world) {
    world_floating_free(world);
}

static void step(reel_world *world, float dt) {
    const world_waters *waters = world_waters_of(world);
    world_waters_stir(world, dt);
    world_wakes_step(world, dt);
    for (int i = 0; i < waters->count; i++)
        if (world_water_at(world, waters->owners[i])->waves)
            world_grid_step(world, waters->owners[i], dt);
    world_spouts_step(world);
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_waters *waters = world_waters_of(world);
    for (int i = 0; i < waters->count; i++) {
        const world_water *water = world_water_at(world, waters->owners[i]);
        running = reel_hash_bytes(running, &water->def.color, sizeof water->def.color);
        if (water->waves)
            running = reel_waves_hash(water->waves, running);
    }
    return running;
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
        if (water->waves)
            world_grid_picture(world, waters->owners[i], all, &shown.grid);
        shown.color = linear(water->def.color);
        shown.tint = linear(water->def.tint);
        shown.first_ripple = all->ripple_count;
        shown.ripple_count = water->ripple_count;
        all->waters[all->water_count++] = shown;
        for (int ripple = 0; ripple < water->ripple_count; ripple++)
            all->ripples[all->ripple_count++] = water->ripples[ripple];
    }
}

const world_system world_water_system = {.name = "water",
                                         .create = create,
                                         .destroy = destroy,
                                         .step = step,
                                         .hash = hash,
                                         .spawned = spawned,
                                         .removed = removed,
                                         .picture = add_to_picture};
