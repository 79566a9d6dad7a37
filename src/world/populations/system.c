// Makes populations, and lets their time pass.
#include <string.h>

#include "populations.h"
#include "reel_fields.h"

world_population *world_population_named(const reel_world *world, const char *name) {
    const world_populations *all = world_populations_of(world);
    for (int i = 0; name && i < all->count; i++)
        if (strcmp(all->items[i].name, name) == 0)
            return &all->items[i];
    return NULL;
}

reel_population reel_make_population(reel_world *world, const char *name,
                                     const reel_population_def *def) {
    world_populations *all = world_populations_of(world);
    reel_population_def resolved;
    reel_error error;
    if (!name || !*name) {
        reel_world_fail(world, "a population needs a name");
        return (reel_population){0};
    }
    if (!world_resolve(world, &reel_population_def_fields, def, &resolved, sizeof resolved) ||
        !WORLD_RESERVE(world, all->items, all->capacity, all->count + 1))
        return (reel_population){0};
    world_population *known = world_population_named(world, name);
    world_population *population = known ? known : &all->items[all->count];
    population->people.arena = world->arena;
    if (!people_define(&population->people, &resolved, &error)) {
        reel_world_fail(world, "%s", error.message);
        return (reel_population){0};
    }
    population->year = resolved.year;
    if (!known) {
        if (!world_set_text(world, &population->name, name))
            return (reel_population){0};
        population->people.rng.state = reel_rng_bits(&world->state->rng);
        all->count++;
    }
    return (reel_population){(uint64_t)(population - all->items) + 1};
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_POPULATIONS] = world_alloc(world, sizeof(world_populations));
}

static void step(reel_world *world, float dt) {
    const world_populations *all = world_populations_of(world);
    for (int i = 0; i < all->count; i++) {
        world_population *population = &all->items[i];
        if (population->year > 0 &&
            !people_advance(&population->people,
                            fmin((double)dt / population->year, POPULATION_MOST_YEARS)))
            reel_world_fail_full(world);
    }
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_populations *all = world_populations_of(world);
    for (int i = 0; i < all->count; i++)
        running = people_hash(&all->items[i].people, reel_hash_text(running, all->items[i].name));
    return running;
}

const world_system world_population_system = {.name = "populations",
                                              .create = create,
                                              .step = step,
                                              .hash = hash,
                                              .archive = world_populations_archive};
