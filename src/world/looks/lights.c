// The lights of entities, and flashes.
#include <reel/light.h>

#include "drawing/internal.h"
#include "reel_fields.h"
#include "world/world_private.h"

#define POINT_INTENSITY 4
#define POINT_RANGE 10
#define SPOT_INTENSITY 30
#define SPOT_RANGE 25
#define SPOT_ANGLE 0.9f
#define FLASH_DURATION 0.15f
// A duration is a float, and time is a sum of ticks, so neither is exact.
#define TIME_SLACK 1e-5
#define RINGS_NAME "light:flashlight"

enum {
    RINGS_SIZE = 256
};

typedef struct world_light {
    reel_light_def def; // without its texture
    reel_quat rotation;
    int image;
    bool is_on;
    double start_time;
    uint64_t key;
} world_light;

typedef struct light_state {
    world_light *flashes;
    int flash_count, flash_capacity;
    int carried_count;
    uint64_t last_serial;
} light_state;

static light_state *lights_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_LIGHTS];
}

static world_light *light_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_LIGHTS];
}

static int slots_to_search(const reel_world *world) {
    return lights_of(world)->carried_count > 0 ? world->state->entity_slots : 0;
}

static double bump(double place, double center, double width) {
    double distance = (place - center) / width;
    return reel_exp(-distance * distance);
}

// A hot spot, a dim surround, and two rings in that.
static int define_rings(reel_world *world) {
    int known = world_asset_find(world, RINGS_NAME);
    if (known != WORLD_NONE)
        return known;
    reel_image *image = reel_image_create(RINGS_SIZE, RINGS_SIZE, NULL);
    for (int i = 0; image && i < RINGS_SIZE * RINGS_SIZE; i++) {
        int column = i % RINGS_SIZE, row = i / RINGS_SIZE;
        double x = (column + 0.5) * 2 / RINGS_SIZE - 1, y = (row + 0.5) * 2 / RINGS_SIZE - 1;
        double radius = sqrt(x * x + y * y);
        double level = 0.56 + 0.5 * bump(radius, 0, 0.36) + 0.12 * bump(radius, 0.5, 0.07) +
                       0.14 * bump(radius, 0.74, 0.06);
        for (int channel = 0; channel < 4; channel++)
            image->pixels[i * 4 + channel] = (uint8_t)(channel == 3 ? 255 : fmin(level, 1) * 255);
    }
    return world_asset_define(world, REEL_ASSET_KIND_IMAGE, RINGS_NAME,
                              reel_hash_text(0, RINGS_NAME), image);
}

static void fill_in(float *value, float given, float usual) {
    if (given == 0 && !signbit(given))
        *value = usual;
}

// These defaults depend on the type. `given` has not been resolved.
static void choose_defaults(reel_light_def *def, const reel_light_def *given) {
    if (def->type == REEL_LIGHT_TYPE_AUTO)
        def->type = def->angle > 0 ? REEL_LIGHT_TYPE_SPOT : REEL_LIGHT_TYPE_POINT;
    bool is_point = def->type == REEL_LIGHT_TYPE_POINT;
    fill_in(&def->intensity, given->intensity, is_point ? POINT_INTENSITY : SPOT_INTENSITY);
    fill_in(&def->range, given->range, is_point ? POINT_RANGE : SPOT_RANGE);
    def->angle = is_point ? 0 : def->angle > 0 ? def->angle : SPOT_ANGLE;
    if (def->type == REEL_LIGHT_TYPE_FLASHLIGHT) {
        def->shadows = true;
        fill_in(&def->beam, given->beam, 1);
    }
}

// The light holds its image.
static bool make_light(reel_world *world, const reel_light_def *given, world_light *light) {
    *light = (world_light){.image = WORLD_NONE, .is_on = true, .start_time = world->state->time};
    reel_light_def *def = &light->def;
    if (!world_resolve(world, &reel_light_def_fields, given, def, sizeof *def))
        return false;
    if (!(reel_vec3_length(reel_vec3_normalize(def->direction)) > 0))
        return reel_world_fail(world, "direction: a light must point some way");
    choose_defaults(def, given ? given : &(reel_light_def){0});
    light->rotation = reel_quat_facing(def->direction, reel_v3(0, 1, 0));
    if (def->texture && *def->texture)
        light->image = world_asset_load(world, REEL_ASSET_KIND_IMAGE, def->texture);
    else if (def->type == REEL_LIGHT_TYPE_FLASHLIGHT && !def->texture)
        light->image = define_rings(world);
    def->texture = NULL;
    world_asset_hold(world, light->image);
    return !world->has_failed;
}

void reel_flash(reel_world *world, reel_vec3 position, const reel_light_def *def) {
    light_state *state = lights_of(world);
    world_light flash;
    if (!world_check_finite(world, "position", &position, sizeof position) ||
        !WORLD_RESERVE(world, state->flashes, state->flash_capacity, state->flash_count + 1) ||
        !make_light(world, def, &flash))
        return;
    flash.def.offset = reel_vec3_add(flash.def.offset, position);
    flash.def.duration = flash.def.duration > 0 ? flash.def.duration : FLASH_DURATION;
    flash.key = reel_hash_text(++state->last_serial, "flash");
    state->flashes[state->flash_count++] = flash;
}

static void removed(reel_world *world, int index) {
    world_asset_release(world, light_at(world, index)->image);
    reel_arena_free(world->arena, light_at(world, index), sizeof(world_light));
    world->state->entities[index].parts[WORLD_SYSTEM_LIGHTS] = NULL;
    lights_of(world)->carried_count--;
}

bool reel_entity_has_light(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) && light_at(world, world_entity_index(entity));
}

void reel_entity_remove_light(reel_world *world, reel_entity entity) {
    if (reel_entity_has_light(world, entity))
        removed(world, world_entity_index(entity));
}

void reel_entity_set_light(reel_world *world, reel_entity entity, const reel_light_def *def) {
    world_light made;
    if (!world_entity_get(world, entity) || !make_light(world, def, &made))
        return;
    reel_entity_remove_light(world, entity);
    world_light *light = world_alloc(world, sizeof *light);
    if (!light)
        return;
    *light = made;
    light->key = entity.id;
    world->state->entities[world_entity_index(entity)].parts[WORLD_SYSTEM_LIGHTS] = light;
    lights_of(world)->carried_count++;
}

static world_light *light_get(reel_world *world, reel_entity entity) {
    if (reel_entity_has_light(world, entity))
        return light_at(world, world_entity_index(entity));
    if (!world->has_failed)
        reel_world_fail(world, "the entity has no light; spawn it with one, or call set_light");
    return NULL;
}

bool reel_entity_light_on(reel_world *world, reel_entity entity) {
    return reel_entity_has_light(world, entity) && light_get(world, entity)->is_on;
}

void reel_entity_set_light_on(reel_world *world, reel_entity entity, bool on) {
    world_light *light = light_get(world, entity);
    if (light)
        light->is_on = on;
}

reel_color reel_entity_light_color(reel_world *world, reel_entity entity) {
    const world_light *light = light_get(world, entity);
    return light ? light->def.color : (reel_color){0};
}

void reel_entity_set_light_color(reel_world *world, reel_entity entity, reel_color color) {
    world_light *light = light_get(world, entity);
    if (light && world_check_finite(world, "color", &color, sizeof color))
        light->def.color = color;
}

float reel_entity_light_intensity(reel_world *world, reel_entity entity) {
    const world_light *light = light_get(world, entity);
    return light ? light->def.intensity : 0;
}

// A tween that overshoots may pass below zero, which is just dark.
void reel_entity_set_light_intensity(reel_world *world, reel_entity entity, float intensity) {
    world_light *light = light_get(world, entity);
    if (light && world_check_finite(world, "intensity", &intensity, sizeof intensity))
        light->def.intensity = reel_max(intensity, 0);
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_LIGHTS] = world_alloc(world, sizeof(light_state));
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    if (def->light)
        reel_entity_set_light(world, world_entity_handle(world, index), def->light);
}

static bool has_ended(const reel_world *world, const world_light *light) {
    double duration = light->def.duration;
    return duration > 0 && world->state->time - light->start_time >= duration * (1 - TIME_SLACK);
}

static void drop_flashes(reel_world *world, bool all) {
    light_state *state = lights_of(world);
    int kept = 0;
    for (int i = 0; i < state->flash_count; i++) {
        if (all || has_ended(world, &state->flashes[i]))
            world_asset_release(world, state->flashes[i].image);
        else
            state->flashes[kept++] = state->flashes[i];
    }
    state->flash_count = kept;
}

static void end_tick(reel_world *world) {
    drop_flashes(world, false);
    for (int index = 0; index < slots_to_search(world); index++)
        if (light_at(world, index) && has_ended(world, light_at(world, index)))
            removed(world, index);
}

static void level_ended(reel_world *world) {
    drop_flashes(world, true);
}

// Only what a game can read back.
static uint64_t hash_light(uint64_t hash, const world_light *light) {
    hash =
        reel_hash_bytes(reel_hash_number(hash, light->key), &light->def.color, sizeof(reel_color));
    return reel_hash_bytes(hash + light->is_on, &light->def.intensity, sizeof(float));
}

static uint64_t hash(reel_world *world, uint64_t running) {
    for (int index = 0; index < slots_to_search(world); index++)
        if (light_at(world, index))
            running = hash_light(running, light_at(world, index));
    return running;
}

static void show(const reel_world *world, reel_picture *shown, const world_light *light,
                 const reel_transform *place, bool is_cut) {
    const reel_light_def *def = &light->def;
    reel_vec4 color = reel_color_to_linear(def->color);
    double spent = def->duration > 0 ? (world->state->time - light->start_time) / def->duration : 0;
    float strength = def->intensity * color.w * (float)(1 - spent);
    reel_picture_light seen = {
        .key = light->key,
        .image = light->image == WORLD_NONE ? 0 : world->state->assets[light->image].id,
        .position = reel_transform_point(place, def->offset),
        .rotation = reel_quat_mul(place->rotation, light->rotation),
        .light = reel_vec3_scale(reel_v3(color.x, color.y, color.z), strength),
        .range = def->range,
        .inner_angle = def->angle / 2 * (1 - def->edge),
        .outer_angle = def->angle / 2,
        .softness = def->softness,
        .bleed_reduction = def->bleed_reduction,
        .beam = def->beam,
        .shadows = def->shadows,
        .cut = is_cut};
    reel_picture_add_light(shown, &seen);
}

static void picture(reel_world *world, reel_picture *shown) {
    for (int index = 0; index < slots_to_search(world); index++) {
        const world_light *light = light_at(world, index);
        if (!light || !light->is_on || !world_entity_is_shown(world, index))
            continue;
        reel_transform place = world_entity_transform(world, index);
        show(world, shown, light, &place, world_entity_is_cut(world, index));
    }
    const light_state *state = lights_of(world);
    for (int i = 0; i < state->flash_count; i++)
        show(world, shown, &state->flashes[i], &REEL_TRANSFORM_IDENTITY, false);
}

const world_system world_light_system = {
    .create = create,
    .end_tick = end_tick,
    .spawned = spawned,
    .removed = removed,
    .level_ended = level_ended,
    .hash = hash,
    .picture = picture,
};
