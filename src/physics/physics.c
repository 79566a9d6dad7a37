// Making a simulation, and what concerns the whole of it.
#include <stdlib.h>

#include <reel/hash.h>

#include "base/internal.h"
#include "base/system.h"
#include "physics/step.h"
#include "reel_fields.h"

static bool resolve_settings(reel_physics_def *settings, const reel_physics_def *def,
                             reel_error *error) {
    *settings = def ? *def : (reel_physics_def){0};
    return reel_fields_resolve(&reel_physics_def_fields, settings, error) &&
           (is_within(settings->gravity, REEL_PHYSICS_RANGE) ||
            reel_fail(error, "gravity: must be at most %g", REEL_PHYSICS_RANGE));
}

static simulation *create_state(reel_arena *arena) {
    simulation *sim = reel_arena_alloc(arena, sizeof *sim);
    if (!sim || !REEL_RESERVE(arena, sim->poses, sim->pose_capacity, POOL_PAGE_ITEMS) ||
        !REEL_RESERVE(arena, sim->motions, sim->motion_capacity, POOL_PAGE_ITEMS))
        return NULL;
    // The first page holds the world's own body.
    int first = phys_pool_take(&sim->bodies, arena, sizeof(rigid_body));
    if (!first)
        return NULL;
    phys_pool_give_back(&sim->bodies, first);
    body_at(sim, 0)->type = REEL_BODY_TYPE_STATIC;
    sim->poses[0].rotation = REEL_QUAT_IDENTITY;
    sim->arena = arena;
    return sim;
}

reel_physics *reel_physics_create(reel_arena *arena, const reel_physics_def *def,
                                  reel_error *error) {
    reel_physics_def settings;
    if (!arena) {
        reel_fail(error, "physics needs an arena");
        return NULL;
    }
    if (!resolve_settings(&settings, def, error))
        return NULL;
    reel_physics *physics = calloc(1, sizeof *physics);
    step *work = system_alloc_aligned(_Alignof(step), sizeof *work);
    simulation *sim = physics && work ? create_state(arena) : NULL;
    if (!sim) {
        free(physics);
        system_free_aligned(work);
        reel_arena_fail(arena, error);
        return NULL;
    }
    sim->settings = settings;
    *work = (step){.sim = sim};
    *physics = (reel_physics){sim, work};
    return physics;
}

void reel_physics_destroy(reel_physics *physics) {
    if (!physics)
        return;
    step *work = physics->step;
    for (int i = 0; i < REEL_MAX_THREADS; i++) {
        free(work->workers[i].numbers.items);
        free(work->workers[i].patches);
    }
    void *blocks[] = {work->slices,         work->awake.items,    work->active.items,
                      work->arriving.items, work->floating.items, work->contacts.items,
                      work->joints.items,   work->spare.items,    work->boxes,
                      work->setbacks};
    for (int i = 0; i < REEL_COUNT(blocks); i++)
        free(blocks[i]);
    phys_solver_free(&work->solver);
    system_free_aligned(work);
    free(physics);
}

bool reel_physics_configure(reel_physics *physics, const reel_physics_def *def, reel_error *error) {
    simulation *sim = physics->state;
    reel_physics_def settings;
    if (!resolve_settings(&settings, def, error))
        return false;
    sim->settings = settings;
    BITSET_EACH (index, &sim->bodies.used)
        phys_wake(sim, index);
    return true;
}

reel_physics_def reel_physics_settings(const reel_physics *physics) {
    reel_physics_def settings = physics->state->settings;
    // So that giving them back to `reel_physics_configure` does not bring back gravity.
    if (is_zero(settings.gravity))
        settings.gravity.y = REEL_ZERO;
    return settings;
}

bool reel_physics_set_surface(reel_physics *physics, int number, const reel_surface_def *def,
                              reel_error *error) {
    simulation *sim = physics->state;
    reel_surface_def surface = def ? *def : (reel_surface_def){0};
    if (number < 1 || number >= SURFACE_COUNT)
        return reel_fail(error, "surfaces are numbered from 1 to %d, not %d", SURFACE_COUNT - 1,
                         number);
    if (!reel_fields_resolve(&reel_surface_def_fields, &surface, error))
        return false;
    if (!sim->surfaces) {
        sim->surfaces = reel_arena_alloc(sim->arena, sizeof surface * SURFACE_COUNT);
        if (!sim->surfaces)
            return reel_arena_fail(sim->arena, error);
        for (int i = 0; i < SURFACE_COUNT; i++)
            sim->surfaces[i].friction = -1;
    }
    sim->surfaces[number] = surface;
    BITSET_EACH (index, &sim->pairs.used) {
        const pair *near = pair_at(sim, index);
        phys_refresh_pair(sim, index);
        for (int side = 0; side < 2 && near->first_patch; side++)
            phys_wake(sim, near->bodies[side]);
    }
    return true;
}

const reel_physics_event *reel_physics_events(const reel_physics *physics, int *count) {
    *count = physics->state->events.count;
    return physics->state->events.items;
}

uint64_t reel_physics_hash(const reel_physics *physics, uint64_t hash) {
    const simulation *sim = physics->state;
    // The rows of bodies that do not exist are zero.
    int rows =
        pool_end(&sim->bodies) < sim->pose_capacity ? pool_end(&sim->bodies) : sim->pose_capacity;
    rows = rows < sim->motion_capacity ? rows : sim->motion_capacity;
    hash = reel_hash_bytes(hash, sim->poses, sizeof(body_pose) * (size_t)rows);
    hash = reel_hash_bytes(hash, sim->motions, sizeof(body_motion) * (size_t)rows);
    const int counts[] = {sim->bodies.count,  sim->colliders.count, sim->pairs.count,
                          sim->patches.count, sim->joints.count,    sim->events.count};
    return reel_hash_bytes(hash, counts, sizeof counts);
}

reel_physics_counts reel_physics_count(const reel_physics *physics) {
    const simulation *sim = physics->state;
    return (reel_physics_counts){sim->bodies.count, phys_bitset_count(&sim->awake_bodies),
                                 sim->joints.count, sim->pairs.count, sim->patches.count};
}
