// Rays, casts and overlaps that answer with entities.
#include <stdlib.h>

#include <reel/physics_query.h>
#include <reel_fields.h>

#include "base/sort.h"
#include "world/physics/bodies.h"

static bool make_filter(reel_world *world, const reel_filter_def *def, reel_query_filter *filter) {
    reel_filter_def given;
    if (!world_resolve(world, &reel_filter_def_fields, def, &given, sizeof given))
        return false;
    *filter = (reel_query_filter){
        .mask = given.mask, .sensors = given.sensors, .ignore_dynamic = given.ignore_dynamic};
    // A shot may outlive its shooter.
    if (reel_entity_exists(world, given.ignore)) {
        filter->ignore = reel_entity_body_handle(world, given.ignore);
        filter->ignore_group = world_entity_group(world_entity_index(given.ignore));
    }
    return true;
}

static bool make_probe(reel_world *world, const reel_volume_def *def, reel_probe *probe) {
    reel_volume_def volume;
    if (!world_resolve(world, &reel_volume_def_fields, def, &volume, sizeof volume))
        return false;
    *probe = (reel_probe){.shape = volume.shape ? volume.shape : REEL_COLLIDER_SHAPE_SPHERE,
                          .size = volume.size,
                          .position = volume.position,
                          .rotation = volume.rotation};
    return probe->shape <= REEL_COLLIDER_SHAPE_CAPSULE ||
           reel_world_fail(world, "shape: a query takes a box, a sphere or a capsule");
}

static reel_hit hit_of(const reel_physics_hit *hit) {
    return (reel_hit){{hit->user},   hit->point,    hit->normal,
                      hit->distance, hit->collider, hit->surface};
}

bool reel_raycast(reel_world *world, reel_vec3 from, reel_vec3 to, const reel_filter_def *filter,
                  reel_hit *hit) {
    reel_query_filter seen;
    reel_physics_hit found;
    reel_vec3 motion = reel_vec3_sub(to, from);
    if (!world_check_finite(world, "a ray", &motion, sizeof motion) ||
        !make_filter(world, filter, &seen) ||
        !reel_physics_ray(reel_world_physics(world), from, motion, &seen, &found))
        return false;
    *hit = hit_of(&found);
    return true;
}

bool reel_shapecast(reel_world *world, const reel_volume_def *volume, reel_vec3 to,
                    const reel_filter_def *filter, reel_hit *hit) {
    reel_query_filter seen;
    reel_probe probe;
    reel_physics_hit found;
    if (!world_check_finite(world, "to", &to, sizeof to) || !make_filter(world, filter, &seen) ||
        !make_probe(world, volume, &probe) ||
        !reel_physics_cast(reel_world_physics(world), &probe, reel_vec3_sub(to, probe.position),
                           &seen, &found))
        return false;
    *hit = hit_of(&found);
    return true;
}

static int compare_users(const void *first, const void *second) {
    const reel_physics_hit *a = first, *b = second;
    return (a->user > b->user) - (a->user < b->user);
}

// Lists the entities of some hits, each once, and frees the hits.
static int take_entities(reel_world *world, reel_physics_hit *hits, int hit_count,
                         reel_entity *entities, int capacity) {
    sort_stably(hits, (size_t)hit_count, sizeof *hits, compare_users);
    int count = 0;
    for (int i = 0; i < hit_count; i++) {
        reel_entity entity = {hits[i].user};
        if (!reel_entity_exists(world, entity) || (i > 0 && entity.id == hits[i - 1].user))
            continue;
        if (count < capacity)
            entities[count] = entity;
        count++;
    }
    free(hits);
    return count;
}

// NULL if there are none, or if memory runs out, which fails the world.
static reel_physics_hit *make_room(reel_world *world, int count) {
    reel_physics_hit *hits = count > 0 ? calloc((size_t)count, sizeof *hits) : NULL;
    if (count > 0 && !hits)
        reel_world_fail(world, "there is no memory for %d results", count);
    return hits;
}

int reel_overlap(reel_world *world, const reel_volume_def *volume, const reel_filter_def *filter,
                 reel_entity *entities, int capacity) {
    const reel_physics *physics = reel_world_physics(world);
    reel_query_filter seen;
    reel_probe probe;
    if (!make_filter(world, filter, &seen) || !make_probe(world, volume, &probe))
        return 0;
    int count = reel_physics_overlap(physics, &probe, 0, &seen, NULL, 0);
    reel_physics_hit *hits = make_room(world, count);
    if (!hits)
        return 0;
    reel_physics_overlap(physics, &probe, 0, &seen, hits, count);
    return take_entities(world, hits, count, entities, capacity);
}

int reel_entity_touching(reel_world *world, reel_entity entity, reel_entity *entities,
                         int capacity) {
    const reel_physics *physics = reel_world_physics(world);
    const world_body *body = world_body_get(world, entity);
    int count = body ? reel_body_touches(physics, body->handle, NULL, 0) : 0;
    reel_physics_hit *hits = make_room(world, count);
    if (!body || !hits)
        return 0;
    reel_body_touches(physics, body->handle, hits, count);
    return take_entities(world, hits, count, entities, capacity);
}
