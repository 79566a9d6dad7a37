// A world's populations.
#ifndef REEL_WORLD_POPULATIONS_H
#define REEL_WORLD_POPULATIONS_H

#include <reel/population.h>

#include "ai/people/people.h"
#include "world/world_private.h"

// The most that one call or one tick advances.
#define POPULATION_MOST_YEARS 1000

typedef struct world_population {
    char *name;
    // In seconds, or 0.
    float year;
    people_register people;
} world_population;

// A handle is an index plus one.
typedef struct world_populations {
    world_population *items;
    int count, capacity;
} world_populations;

static inline world_populations *world_populations_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_POPULATIONS];
}

// NULL if there is none of that name.
world_population *world_population_named(const reel_world *world, const char *name);

void world_populations_archive(reel_world *world, reel_archive *archive);

#endif
