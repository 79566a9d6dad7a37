// A world in a scratch folder, for tests that call the game's functions between ticks.
#ifndef REEL_TEST_STAGE_H
#define REEL_TEST_STAGE_H

#include <reel/reel.h>

#include "testing.h"

// Makes a world and runs tick 0.
reel_world *stage_open(reel_world_def def);
void stage_run(reel_world *world, int ticks);

// Expects the last call to have failed with a message that holds `part`, and forgives it.
#define assert_refused(world, part)                                                                \
    do {                                                                                           \
        assert_non_null(reel_world_failure(world));                                                \
        assert_contains(reel_world_failure(world), part);                                          \
        reel_world_forgive(world);                                                                 \
    } while (0)

// Writes a PNG file of one grey.
void stage_write_image(const char *folder, const char *name, int side, int grey);

// A model whose node "Arm" is 2 m along X, with a child "Hand" 1 m above it. Each has a triangle.
void stage_write_model(const char *folder, const char *name);

// The picture's item of an entity, or NULL.
const reel_picture_item *stage_item(reel_world *world, reel_entity entity);

#endif
