// Senses: their calls, hearing and memory.
#include "world/ai/senses.h"

#include <stdlib.h>

#include "reel_fields.h"

// Sums of tick lengths miss round times by a hair.
#define TIME_SLACK 1e-6
// Noises without a source that are nearer to each other than this are one, in metres.
#define SAME_NOISE 2.0f

static world_mind *part_get(reel_world *world, reel_entity entity) {
    world_entity *found = world_entity_get(world, entity);
    world_minds *minds = world_minds_of(world);
    if (!found || found->parts[WORLD_SYSTEM_SENSES])
        return found ? found->parts[WORLD_SYSTEM_SENSES] : NULL;
    world_mind *mind = WORLD_RESERVE(world, minds->owners, minds->capacity, minds->count + 1)
                           ? world_alloc(world, sizeof *mind)
                           : NULL;
    if (mind) {
        *mind = (world_mind){.exposure = 1, .listened_at = -INFINITY};
        minds->owners[minds->count++] = world_entity_index(entity);
    }
    return found->parts[WORLD_SYSTEM_SENSES] = mind;
}

// If the entity has no senses, fails the world and returns NULL.
static world_mind *mind_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    world_mind *mind = found ? found->parts[WORLD_SYSTEM_SENSES] : NULL;
    if (found && !(mind && mind->has_senses))
        reel_world_fail(world, "the entity has no senses; call add_senses on it first");
    return mind && mind->has_senses ? mind : NULL;
}

static void set_def(reel_world *world, world_mind *mind, reel_senses_def def) {
    char *looks_for = (char *)mind->def.looks_for, *ignores = (char *)mind->def.ignores;
    world_set_text(world, &looks_for, def.looks_for);
    world_set_text(world, &ignores, def.ignores);
    mind->def = def;
    mind->def.looks_for = looks_for;
    mind->def.ignores = ignores;
}

void reel_entity_add_senses(reel_world *world, reel_entity entity, const reel_senses_def *def) {
    reel_senses_def resolved;
    if (!world_resolve(world, &reel_senses_def_fields, def, &resolved, sizeof resolved))
        return;
    world_mind *mind = part_get(world, entity);
    if (!mind)
        return;
    set_def(world, mind, resolved);
    // Each looks at another moment of the interval, which spreads the cost over the ticks.
    double phase = fmod(world_entity_index(entity) * 0.6180339887, 1);
    if (!mind->has_senses)
        mind->next_look = world->state->time + resolved.interval * phase;
    mind->has_senses = true;
}

void reel_entity_remove_senses(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    world_mind *mind = found ? found->parts[WORLD_SYSTEM_SENSES] : NULL;
    if (!mind)
        return;
    set_def(world, mind, (reel_senses_def){0});
    *mind = (world_mind){.exposure = mind->exposure, .listened_at = -INFINITY};
}

bool world_mind_knows(const reel_world *world, const world_mind *mind,
                      const world_recollection *memory) {
    return world->state->time + TIME_SLACK >= memory->met_at + mind->def.reaction_time;
}

bool world_mind_sees(const reel_world *world, const world_mind *mind,
                     const world_recollection *memory) {
    return memory->is_in_sight &&
           world->state->time + TIME_SLACK >= memory->sighted_at + mind->def.reaction_time;
}

void world_mind_drop(world_mind *mind, int memory) {
    mind->memory_count--;
    for (int i = memory; i < mind->memory_count; i++)
        mind->memories[i] = mind->memories[i + 1];
}

// Lower comes first: what is in sight by its distance, and then the rest by its age.
static double remoteness(reel_world *world, int index, const world_recollection *memory,
                         bool is_in_sight) {
    reel_vec3 here = world_entity_transform(world, index).position;
    double distance = reel_vec3_distance(here, memory->position);
    return is_in_sight ? distance : 1e8 * (1 + world->state->time - memory->sensed_at) + distance;
}

world_recollection *world_mind_make_room(reel_world *world, int index, reel_entity other,
                                         reel_vec3 position, bool is_sighted) {
    world_mind *mind = world_mind_at(world, index);
    for (world_recollection *known = mind->memories; known < mind->memories + mind->memory_count;
         known++)
        if (known->entity.id == other.id &&
            (other.id || reel_vec3_distance(known->position, position) < SAME_NOISE))
            return known;
    double now = world->state->time;
    world_recollection fresh = {other, position, .sensed_at = now, .met_at = now};
    if (mind->memory_count == REEL_MAX_MEMORIES) {
        int least = WORLD_NONE;
        double farthest = remoteness(world, index, &fresh, is_sighted);
        for (int i = 0; i < mind->memory_count; i++) {
            const world_recollection *known = &mind->memories[i];
            double distance = remoteness(world, index, known, known->is_in_sight);
            // Or a din would push out each noise before there was time to react to it.
            bool is_kept = (known->entity.id && known->entity.id == mind->target.id) ||
                           (!is_sighted && !world_mind_knows(world, mind, known));
            if (distance > farthest && !is_kept) {
                farthest = distance;
                least = i;
            }
        }
        if (least == WORLD_NONE)
            return NULL;
        world_mind_drop(mind, least);
    }
    mind->memories[mind->memory_count] = fresh;
    return &mind->memories[mind->memory_count++];
}

static void hear(reel_world *world, int index, reel_entity source, reel_vec3 position,
                 bool is_urgent) {
    world_recollection *memory = world_mind_make_room(world, index, source, position, is_urgent);
    if (!memory || memory->is_in_sight)
        return;
    memory->position = position;
    memory->velocity = reel_v3(0, 0, 0);
    memory->sensed_at = world->state->time;
    memory->is_heard = true;
}

static bool is_in_earshot(reel_world *world, int index, reel_vec3 position,
                          const reel_noise_def *noise) {
    world_mind *mind = world_mind_at(world, index);
    reel_vec3 ears = world_eyes(world, index);
    float reach = noise->radius * mind->def.hearing, distance = reel_vec3_distance(ears, position);
    if (distance >= reach || (noise->source.id && mind->def.ignores &&
                              reel_entity_has_tag(world, noise->source, mind->def.ignores)))
        return false;
    if (distance < reach * noise->muffled)
        return true;
    // A faint noise is lost just after one that was not much fainter, which bounds the rays of a
    // din.
    float faintness = distance / reach;
    if (world->state->time - mind->listened_at < mind->def.interval &&
        faintness > 0.8f * mind->faintness)
        return false;
    mind->listened_at = world->state->time;
    mind->faintness = faintness;
    // A noise is often made on a floor or a wall, which is not between it and the ears.
    reel_vec3 clear = reel_vec3_lerp(position, ears, reel_min(0.25f / distance, 1));
    return world_line_is_open(world, ears, clear, mind->def.mask, world_entity_handle(world, index),
                              noise->source);
}

void reel_senses_noise(reel_world *world, reel_vec3 position, const reel_noise_def *def) {
    reel_noise_def noise;
    if (!world_check_finite(world, "position", &position, sizeof position) ||
        !world_resolve(world, &reel_noise_def_fields, def, &noise, sizeof noise) ||
        (noise.source.id && !world_entity_get(world, noise.source)))
        return;
    const world_minds *minds = world_minds_of(world);
    for (int i = 0; i < minds->count; i++) {
        int index = minds->owners[i];
        if (world_mind_at(world, index)->has_senses && index != world_entity_index(noise.source) &&
            is_in_earshot(world, index, position, &noise))
            hear(world, index, noise.source, position, false);
    }
}

void reel_entity_notice(reel_world *world, reel_entity entity, reel_entity other) {
    if (mind_get(world, entity) && world_entity_get(world, other) && other.id != entity.id)
        hear(world, world_entity_index(entity), other, reel_entity_world_position(world, other),
             true);
}

int reel_entity_memories(reel_world *world, reel_entity entity, reel_memory *memories,
                         int capacity) {
    const world_mind *mind = mind_get(world, entity);
    reel_memory sorted[REEL_MAX_MEMORIES];
    double keys[REEL_MAX_MEMORIES], now = world->state->time;
    int count = 0;
    for (int i = 0; mind && i < mind->memory_count; i++) {
        const world_recollection *known = &mind->memories[i];
        if (!world_mind_knows(world, mind, known) ||
            (known->entity.id && !reel_entity_exists(world, known->entity)))
            continue;
        bool is_seen = world_mind_sees(world, mind, known);
        double key = remoteness(world, world_entity_index(entity), known, is_seen);
        int at = count++;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            sorted[at] = sorted[at - 1];
        }
        keys[at] = key;
        sorted[at] = (reel_memory){.entity = known->entity,
                                   .position = known->position,
                                   .velocity = known->velocity,
                                   .visible = is_seen,
                                   .heard = known->is_heard,
                                   .age = (float)(now - known->sensed_at),
                                   .time_in_sight = is_seen ? (float)(now - known->sighted_at) : 0};
        // The game's tick comes before this tick's look.
        if (is_seen)
            sorted[at].age = 0;
    }
    for (int i = 0; i < count && i < capacity; i++)
        memories[i] = sorted[i];
    return count;
}

bool reel_entity_recall(reel_world *world, reel_entity entity, reel_entity other,
                        reel_memory *result) {
    reel_memory memories[REEL_MAX_MEMORIES];
    int count = reel_entity_memories(world, entity, memories, REEL_MAX_MEMORIES);
    for (int i = 0; i < count; i++) {
        if (!other.id || memories[i].entity.id == other.id) {
            *result = memories[i];
            return true;
        }
    }
    return false;
}

bool reel_entity_sees(reel_world *world, reel_entity entity, reel_entity other) {
    const world_mind *mind = mind_get(world, entity);
    for (int i = 0; mind && i < mind->memory_count; i++)
        if (mind->memories[i].entity.id == other.id && reel_entity_exists(world, other))
            return world_mind_sees(world, mind, &mind->memories[i]);
    return false;
}

void reel_entity_forget(reel_world *world, reel_entity entity, reel_entity other) {
    world_mind *mind = mind_get(world, entity);
    for (int i = mind ? mind->memory_count - 1 : -1; i >= 0; i--)
        if (!other.id || mind->memories[i].entity.id == other.id)
            world_mind_drop(mind, i);
}

reel_vec3 reel_entity_gaze(reel_world *world, reel_entity entity) {
    return mind_get(world, entity) ? world_gaze(world, world_entity_index(entity)) : (reel_vec3){0};
}

void reel_entity_set_gaze(reel_world *world, reel_entity entity, reel_vec3 gaze) {
    world_mind *mind = mind_get(world, entity);
    if (mind && world_check_finite(world, "gaze", &gaze, sizeof gaze))
        mind->gaze = reel_vec3_normalize(gaze);
}

reel_entity reel_entity_target(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_mind *mind = found ? found->parts[WORLD_SYSTEM_SENSES] : NULL;
    return mind && reel_entity_exists(world, mind->target) ? mind->target : (reel_entity){0};
}

void reel_entity_set_target(reel_world *world, reel_entity entity, reel_entity target) {
    world_mind *mind = part_get(world, entity);
    if (mind && (!target.id || world_entity_get(world, target)))
        mind->target = target;
}

float reel_entity_exposure(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_mind *mind = found ? found->parts[WORLD_SYSTEM_SENSES] : NULL;
    return mind ? mind->exposure : 1;
}

void reel_entity_set_exposure(reel_world *world, reel_entity entity, float exposure) {
    world_mind *mind = part_get(world, entity);
    if (mind && !(exposure >= 0 && exposure <= 1))
        reel_world_fail(world, "exposure must be from 0 to 1, not %g", exposure);
    else if (mind)
        mind->exposure = exposure;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_SENSES] = world_alloc(world, sizeof(world_minds));
    world->scratch[WORLD_SYSTEM_SENSES] = calloc(1, sizeof(ai_neighbours));
    if (!world->scratch[WORLD_SYSTEM_SENSES])
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    if (world->scratch[WORLD_SYSTEM_SENSES])
        ai_neighbours_free(world->scratch[WORLD_SYSTEM_SENSES]);
    free(world->scratch[WORLD_SYSTEM_SENSES]);
}

static void removed(reel_world *world, int index) {
    world_minds *minds = world_minds_of(world);
    world_mind *mind = world_mind_at(world, index);
    set_def(world, mind, (reel_senses_def){0});
    reel_arena_free(world->arena, mind, sizeof *mind);
    world->state->entities[index].parts[WORLD_SYSTEM_SENSES] = NULL;
    int at = 0;
    while (minds->owners[at] != index)
        at++;
    minds->owners[at] = minds->owners[--minds->count];
}

static void level_ended(reel_world *world) {
    const world_minds *minds = world_minds_of(world);
    for (int i = 0; i < minds->count; i++)
        world_mind_at(world, minds->owners[i])->memory_count = 0;
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_minds *minds = world_minds_of(world);
    for (int i = 0; i < minds->count; i++) {
        const world_mind *mind = world_mind_at(world, minds->owners[i]);
        const reel_vec3 settings[] = {mind->gaze, {mind->exposure, mind->def.range, mind->def.fov}};
        running = reel_hash_bytes(running + mind->target.id, settings, sizeof settings);
        for (const world_recollection *known = mind->memories;
             known < mind->memories + mind->memory_count; known++) {
            const double values[] = {known->position.x, known->position.y, known->position.z,
                                     known->sensed_at,  known->met_at,     known->is_in_sight};
            running = reel_hash_bytes(running + known->entity.id, values, sizeof values);
        }
    }
    return running;
}

const world_system world_senses_system = {
    .name = "senses",
    .create = create,
    .destroy = destroy,
    .step = world_senses_step,
    .removed = removed,
    .level_ended = level_ended,
    .hash = hash,
};
