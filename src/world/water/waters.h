// What the files of the world's water share. A *shape* is what `world_water_describe` gives.
#ifndef REEL_WORLD_WATERS_H
#define REEL_WORLD_WATERS_H

#include <reel/effect.h>
#include <reel/water.h>
#include <reel/waves.h>

#include "world/world_private.h"

enum {
    RECENT_SPLASHES = 32
};

typedef struct world_splash {
    double until;
    int entity;
} world_splash;

// An entity's part of WORLD_SYSTEM_WATER.
typedef struct world_water {
    // But for `splash`, which is an asset or WORLD_NONE, and `grid`, which counts if it has waves.
    reel_water_def def;
    int splash;
    reel_water_grid_def grid;
    reel_waves *waves;
    // The width and length that the grid was made for.
    reel_vec2 fitted;
    // The place on the grid that is under the middle of the box. It moves if the water is endless.
    reel_vec2 origin;
    reel_picture_ripple *ripples;
    int ripple_count, ripple_capacity;
    world_splash splashes[RECENT_SPLASHES];
} world_water;

typedef struct world_wake {
    reel_entity entity;
    reel_wake_def def;
    reel_vec3 position;
    int64_t cut_tick;
} world_wake;

// The effect at the top of a geyser.
typedef struct world_plume {
    reel_spout spout;
    reel_effect effect;
} world_plume;

typedef struct world_waters {
    // The indices of the entities that are water.
    int *owners;
    int count, capacity;
    world_wake *wakes;
    int wake_count, wake_capacity;
    world_plume *plumes;
    int plume_count, plume_capacity;
    uint64_t last_spout;
} world_waters;

static inline world_waters *world_waters_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_WATER];
}

static inline world_water *world_water_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_WATER];
}

static inline world_water *world_water_of(const reel_world *world,
                                          const reel_picture_water *shape) {
    return world_water_at(world, world_entity_index((reel_entity){shape->key}));
}

// Whether a point is straight above or below the box.
static inline bool world_water_covers(const reel_picture_water *shape, reel_vec3 point) {
    return reel_picture_water_holds(shape, reel_v3(point.x, shape->position.y, point.z), 0);
}

// A direction in the water's own axes, in the world's.
static inline reel_vec3 world_water_turn(const reel_picture_water *shape, reel_vec3 way) {
    return reel_v3(way.x * shape->heading.x - way.z * shape->heading.y, way.y,
                   way.x * shape->heading.y + way.z * shape->heading.x);
}

// water.c

// What a picture shows of a water, but for its colours, its ripples and its grid.
reel_picture_water world_water_describe(reel_world *world, int index);
// Replaces `*held` by the effect of this name, by `usual` without one, or by WORLD_NONE for "none".
bool world_water_hold_effect(reel_world *world, const char *name, const char *usual, int *held);
// Whether an entity, or one above it, has jumped since the last step, which `cut_tick` remembers.
bool world_has_jumped(const reel_world *world, int index, int64_t *cut_tick);

// queries.c

// The height of the surface over a point.
float world_water_level(const reel_world *world, const reel_picture_water *shape, reel_vec3 point);
// Whether a point is in the water, or no more than `margin` above it.
bool world_water_holds(const reel_world *world, const reel_picture_water *shape, reel_vec3 point,
                       float margin);
reel_water_sample world_water_sample(const reel_world *world, const reel_picture_water *shape,
                                     reel_vec3 point);
// The water whose surface is nearest above or below a point, or NULL. It fails the world, naming
// `what`, if that has no grid.
world_water *world_grid_under(reel_world *world, reel_vec3 point, const char *what,
                              reel_picture_water *shape);

// grids.c

// Makes, changes or, for NULL, frees a water's grid; or fails the world.
bool world_grid_configure(reel_world *world, int index, const reel_water_grid_def *def);
void world_grid_step(reel_world *world, int index, float dt);
void world_grid_picture(reel_world *world, int index, reel_picture_effects *all,
                        reel_picture_grid *shown);
// From a point of the world to a place on the grid, and back.
reel_vec2 world_grid_place(const world_water *water, const reel_picture_water *shape,
                           reel_vec3 point);
reel_vec3 world_grid_point(const world_water *water, const reel_picture_water *shape,
                           reel_vec2 place, float height);

// floating.c

// Buoys up and drags the bodies in a grid, for their next step.
void world_floating_step(reel_world *world, int index);
void world_floating_free(reel_world *world);

// splashes.c. A `ripple` has its defaults filled in.

void world_water_ripple(reel_world *world, const reel_picture_water *shape, reel_vec3 point,
                        reel_ripple_def ripple);
// Dents the waters near a point.
void world_waters_ripple(reel_world *world, reel_vec3 point, reel_ripple_def ripple);
// Lets the bodies that cross a surface splash, and those that move along it leave wakes.
void world_waters_stir(reel_world *world, float dt);
// On level water, entities take turns, so that their wakes are spread over the ticks.
bool world_wake_is_due(const reel_world *world, int index, float dt);

// marks.c

void world_wakes_step(reel_world *world, float dt);

// spouts.c

// Keeps the plumes on top of their geysers.
void world_spouts_step(reel_world *world);

#endif
