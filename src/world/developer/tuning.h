// The panels of a world, which are in its arena.
#ifndef REEL_WORLD_TUNING_H
#define REEL_WORLD_TUNING_H

#include <reel/data.h>
#include <reel/tuning.h>

#include "world/world_private.h"

struct reel_tuning {
    // Its pointers lead to the members below.
    reel_tuning_def def;
    reel_fields fields;
    reel_tuning_hooks hooks;
    char *name, *file, *block;
    void *saved;
    struct reel_tuning *next;
};

// Adds the panels that every world has.
void tuning_add_scene(reel_world *world);
// Sets fields from text in the data syntax, or fails the world.
void tuning_apply(reel_world *world, const char *name, const char *text);
void tuning_reload(reel_world *world, const char *path);

#endif
