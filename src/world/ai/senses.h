// What the files of the world's senses share.
#ifndef REEL_WORLD_SENSES_H
#define REEL_WORLD_SENSES_H

#include <reel/senses.h>

#include "world/ai/navigation.h"

typedef struct world_recollection {
    reel_entity entity;
    // What it may know.
    reel_vec3 position, velocity;
    double sensed_at;
    // When it first sensed it, and when that last came into sight and left it.
    double met_at, sighted_at, lost_at;
    bool is_in_sight, was_seen, is_heard;
    // Whether it was the chest, not the head, that it saw.
    bool is_seen_low;
} world_recollection;

// An entity's part of WORLD_SYSTEM_SENSES. One that is only seen has just an `exposure`.
typedef struct world_mind {
    bool has_senses;
    // Its two texts are in the arena.
    reel_senses_def def;
    reel_vec3 gaze;
    reel_entity target;
    float exposure;
    double next_look;
    // Counts the glances that it has shared out among far things.
    unsigned turn;
    // Whether this look tries heads or chests; they take turns.
    bool looks_low;
    // When it last listened for a noise that a wall may hide, and how faint that was.
    double listened_at;
    float faintness;
    world_recollection memories[REEL_MAX_MEMORIES];
    int memory_count;
} world_mind;

typedef struct world_minds {
    // The indices of the entities that have parts.
    int *owners;
    int count, capacity;
} world_minds;

static inline world_minds *world_minds_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_SENSES];
}

static inline world_mind *world_mind_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_SENSES];
}

// senses.c

// Whether it has had the time to react to that.
bool world_mind_knows(const reel_world *world, const world_mind *mind,
                      const world_recollection *memory);
bool world_mind_sees(const reel_world *world, const world_mind *mind,
                     const world_recollection *memory);
// Its memory of an entity at a position, which may be a new one in place of the least important.
// NULL if all that it has matter more.
world_recollection *world_mind_make_room(reel_world *world, int index, reel_entity other,
                                         reel_vec3 position, bool is_sighted);
void world_mind_drop(world_mind *mind, int memory);

// sight.c

reel_vec3 world_eyes(reel_world *world, int index);
reel_vec3 world_gaze(reel_world *world, int index);
void world_senses_step(reel_world *world, float dt);

#endif
