// Streams on entities: what their droplets hit, and their part in a picture.
#include <reel/entity_stream.h>

#include <reel/physics_query.h>

#include "world/effects/effects.h"
#include "world/physics/bodies.h"
#include "world/water/waters.h"

#define SPLASHES_A_SECOND 14
// The width of a droplet whose splash is played at a scale of 1.
#define SPLASH_SIZE 0.08f
// The radius of what a droplet does to water, in its widths.
#define MARK_RADIUS 2.0f
// A hit dents water by this many widths for each second's worth of droplets.
#define DENT_RATE 25.0f
// How many bodies of its own a droplet may pass through in a step.
#define MOST_PASSES 4

// An entity's part of WORLD_SYSTEM_STREAMS.
typedef struct world_stream {
    reel_stream *stream;
    // Assets, or WORLD_NONE.
    int look, splash;
    bool is_open;
    int64_t cut_tick;
    double next_splash;
    reel_stream_hit *hits;
    int hit_count, hit_capacity;
} world_stream;

typedef struct world_streams {
    // The indices of the entities that have one.
    int *owners;
    int count, capacity;
    uint64_t made;
    // Whether a tick of the game has had the chance to read the hits.
    bool are_hits_seen;
} world_streams;

typedef struct nozzle {
    reel_world *world;
    int index;
} nozzle;

static world_streams *streams_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_STREAMS];
}

static world_stream *stream_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_STREAMS];
}

static world_stream *stream_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_STREAMS])
        reel_world_fail(world, "the entity has no stream: call add_stream first");
    return found ? found->parts[WORLD_SYSTEM_STREAMS] : NULL;
}

static void removed(reel_world *world, int index) {
    world_streams *streams = streams_of(world);
    world_stream *part = stream_at(world, index);
    int kept = 0;
    for (int i = 0; i < streams->count; i++)
        if (streams->owners[i] != index)
            streams->owners[kept++] = streams->owners[i];
    streams->count = kept;
    reel_stream_destroy(part->stream);
    world_asset_release(world, part->look);
    world_asset_release(world, part->splash);
    reel_arena_free(world->arena, part->hits, (size_t)part->hit_capacity * sizeof *part->hits);
    reel_arena_free(world->arena, part, sizeof *part);
    world->state->entities[index].parts[WORLD_SYSTEM_STREAMS] = NULL;
}

static world_stream *add_part(reel_world *world, int index) {
    world_streams *streams = streams_of(world);
    if (!WORLD_RESERVE(world, streams->owners, streams->capacity, streams->count + 1))
        return NULL;
    world_stream *part = world_alloc(world, sizeof *part);
    if (part) {
        part->look = part->splash = WORLD_NONE;
        streams->owners[streams->count++] = index;
        world->state->entities[index].parts[WORLD_SYSTEM_STREAMS] = part;
    }
    return part;
}

void reel_entity_add_stream(reel_world *world, reel_entity entity, const reel_stream_def *def) {
    if (!world_entity_get(world, entity))
        return;
    int index = world_entity_index(entity);
    world_stream *part = stream_at(world, index) ? stream_at(world, index) : add_part(world, index);
    if (!part)
        return;
    reel_error error;
    bool is_made;
    if (part->stream) {
        is_made = reel_stream_configure(part->stream, def, &error);
    } else {
        uint64_t seed = reel_hash_number(world->def.seed, ++streams_of(world)->made);
        part->stream = reel_stream_create(world->arena, def, seed, &error);
        is_made = part->stream != NULL;
    }
    if (!is_made)
        reel_world_fail(world, "%s", error.message);
    else if (world_water_hold_effect(world, def ? def->look : NULL, "builtin:droplets",
                                     &part->look))
        world_water_hold_effect(world, def ? def->splash : NULL, "builtin:spatter", &part->splash);
    if (!part->stream)
        removed(world, index);
}

bool reel_entity_spraying(reel_world *world, reel_entity entity) {
    const world_stream *part = stream_get(world, entity);
    return part && part->is_open;
}

void reel_entity_set_spraying(reel_world *world, reel_entity entity, bool spraying) {
    world_stream *part = stream_get(world, entity);
    if (part)
        part->is_open = spraying;
}

reel_stream_status reel_entity_tank(reel_world *world, reel_entity entity) {
    const world_stream *part = stream_get(world, entity);
    return part ? reel_stream_get_status(part->stream) : (reel_stream_status){0};
}

void reel_entity_fill_tank(reel_world *world, reel_entity entity, float amount, reel_color color) {
    const world_stream *part = stream_get(world, entity);
    if (part && world_check_finite(world, "amount", &amount, sizeof amount) &&
        world_check_finite(world, "color", &color, sizeof color))
        reel_stream_fill(part->stream, amount, color);
}

int reel_entity_stream_hits(reel_world *world, reel_entity entity, reel_stream_hit *hits,
                            int capacity) {
    const world_stream *part = stream_get(world, entity);
    for (int i = 0; part && i < part->hit_count && i < capacity; i++)
        hits[i] = part->hits[i];
    return part ? part->hit_count : 0;
}

static bool is_carrier(const nozzle *from, uint64_t entity) {
    for (int at = from->index; at != WORLD_NONE; at = from->world->state->entities[at].parent)
        if (world_entity_handle(from->world, at).id == entity)
            return true;
    return false;
}

static bool hit_body(const nozzle *from, const reel_droplet *droplet, uint64_t mask,
                     reel_physics_hit *hit) {
    reel_query_filter filter = {.mask = mask};
    reel_vec3 start = droplet->before;
    for (int pass = 0; mask && pass < MOST_PASSES; pass++) {
        if (!reel_physics_ray(reel_world_physics(from->world), start,
                              reel_vec3_sub(droplet->position, start), &filter, hit))
            return false;
        if (!is_carrier(from, hit->user))
            return true;
        filter.ignore = hit->body;
        start = hit->point;
    }
    return false;
}

// A droplet stops dead, and a litre weighs a kilogram.
static void push(reel_world *world, const reel_physics_hit *hit, const reel_droplet *droplet,
                 float scale) {
    reel_physics *physics = reel_world_physics(world);
    reel_body_state body = reel_body_get_state(physics, hit->body);
    if (body.type != REEL_BODY_TYPE_DYNAMIC || scale == 0)
        return;
    reel_vec3 closing =
        reel_vec3_sub(droplet->velocity, reel_body_velocity_at(physics, hit->body, hit->point));
    float mass = droplet->amount * scale;
    float yielding =
        reel_body_inverse_mass_at(physics, hit->body, hit->point, reel_vec3_normalize(closing));
    reel_body_add_impulse(physics, hit->body,
                          reel_vec3_scale(closing, mass / (1 + mass * yielding)), hit->point);
}

static void mark_water(reel_world *world, const reel_stream_def *def, reel_stream_hit *hit,
                       bool splashes) {
    reel_picture_water shape = world_water_describe(world, world_entity_index(hit->entity));
    const world_water *water = world_water_of(world, &shape);
    reel_ripple_def ripple = {def->size * reel_min(DENT_RATE / def->rate, 1),
                              def->size * MARK_RADIUS};
    reel_color paint = hit->color;
    paint.a *= def->stain;
    hit->normal = world_water_sample(world, &shape, hit->point).normal;
    // Level water keeps a list of ripples, so it gets fewer and deeper ones.
    if (!water->waves)
        ripple.depth = def->size / 2;
    if (water->waves || splashes)
        world_water_ripple(world, &shape, hit->point, ripple);
    if (water->waves && !reel_waves_stain(water->waves, world_grid_place(water, &shape, hit->point),
                                          ripple.radius, paint))
        reel_world_fail_full(world);
}

static bool collide(void *context, const reel_droplet *droplet) {
    const nozzle *from = context;
    reel_world *world = from->world;
    world_stream *part = stream_at(world, from->index);
    const reel_stream_def *def = reel_stream_settings(part->stream);
    reel_stream_hit hit = {
        .velocity = droplet->velocity, .color = droplet->color, .amount = droplet->amount};
    reel_physics_hit solid;
    reel_water_hit wet;
    bool is_solid = hit_body(from, droplet, def->mask, &solid);
    bool splashes = world->state->time >= part->next_splash;
    // One that starts under water comes out freely, as a fountain's does.
    hit.water = reel_water_raycast(world, droplet->before,
                                   is_solid ? solid.point : droplet->position, &wet) &&
                !reel_water_at(world, droplet->before).id;
    if (hit.water) {
        hit.entity = wet.entity;
        hit.point = wet.point;
        mark_water(world, def, &hit, splashes);
    } else if (is_solid) {
        hit.entity = (reel_entity){solid.user};
        hit.point = solid.point;
        hit.normal = solid.normal;
        push(world, &solid, droplet, def->push);
    } else {
        return false;
    }
    if (splashes)
        part->next_splash = world->state->time + 1.0 / SPLASHES_A_SECOND;
    if (splashes && part->splash != WORLD_NONE) {
        reel_effect_play_def how = {
            .direction = hit.normal, .scale = def->size / SPLASH_SIZE, .color = hit.color};
        world_effect_start(world, part->splash, (reel_entity){0}, hit.point, &how);
    }
    if (WORLD_RESERVE(world, part->hits, part->hit_capacity, part->hit_count + 1))
        part->hits[part->hit_count++] = hit;
    return true;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_STREAMS] = world_alloc(world, sizeof(world_streams));
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    world_streams *streams = streams_of(world);
    for (int i = 0; streams->are_hits_seen && i < streams->count; i++)
        stream_at(world, streams->owners[i])->hit_count = 0;
    streams->are_hits_seen = !world->state->paused;
}

static void step(reel_world *world, float dt) {
    world_streams *streams = streams_of(world);
    streams->are_hits_seen = false;
    for (int i = 0; i < streams->count; i++) {
        nozzle from = {world, streams->owners[i]};
        world_stream *part = stream_at(world, from.index);
        reel_transform place = world_entity_transform(world, from.index);
        reel_stream_input input = {.position = place.position,
                                   .direction = reel_quat_rotate(place.rotation, reel_v3(0, 0, 1)),
                                   .gravity =
                                       reel_physics_settings(reel_world_physics(world)).gravity,
                                   .is_open = part->is_open,
                                   .cut = world_has_jumped(world, from.index, &part->cut_tick),
                                   .collide = collide,
                                   .context = &from};
        part->hit_count = 0;
        if (!reel_stream_step(part->stream, &input, dt))
            reel_world_fail(world, "a stream is out of range, or of memory");
    }
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_streams *streams = streams_of(world);
    for (int i = 0; i < streams->count; i++) {
        const world_stream *part = stream_at(world, streams->owners[i]);
        running = reel_stream_hash(part->stream, reel_hash_number(running, part->is_open));
    }
    return running;
}

static void add_to_picture(reel_world *world, reel_picture *picture) {
    const world_streams *streams = streams_of(world);
    reel_picture_effects *all = &picture->effects;
    for (int i = 0; i < streams->count; i++) {
        const world_stream *part = stream_at(world, streams->owners[i]);
        const reel_stream_def *def = reel_stream_settings(part->stream);
        int count;
        const reel_droplet *droplets = reel_stream_droplets(part->stream, &count);
        if (part->look == WORLD_NONE ||
            !REEL_RESERVE(NULL, all->droplets, all->droplet_capacity, all->droplet_count + count))
            continue;
        for (int drop = 0; drop < count; drop++)
            all->droplets[all->droplet_count++] =
                (reel_picture_droplet){.look = world->state->assets[part->look].id,
                                       .position = droplets[drop].position,
                                       .velocity = droplets[drop].velocity,
                                       .color = droplets[drop].color,
                                       .size = def->size,
                                       .age = droplets[drop].age,
                                       .life = def->life,
                                       .chance = droplets[drop].chance};
    }
}

const world_system world_stream_system = {.name = "streams",
                                          .create = create,
                                          .begin_tick = begin_tick,
                                          .step = step,
                                          .removed = removed,
                                          .hash = hash,
                                          .picture = add_to_picture};
