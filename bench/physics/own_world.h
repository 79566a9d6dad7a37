// A layout in Reel, with its default settings.
#ifndef REEL_BENCH_OWN_WORLD_H
#define REEL_BENCH_OWN_WORLD_H

#include <reel/physics_joint.h>

#include "physics/layout.h"

typedef struct own_world {
    reel_arena *arena;
    reel_physics *physics;
    reel_body *bodies;
    reel_joint *joints;
} own_world;

// Close it even if this fails.
bool own_world_open(own_world *world, const layout *scene, reel_error *error);
void own_world_close(own_world *world);
layout_reading own_world_read(const own_world *world, int body);

#endif
