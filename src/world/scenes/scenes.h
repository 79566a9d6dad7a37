// What the parts of the scene system share.
#ifndef REEL_WORLD_SCENES_H
#define REEL_WORLD_SCENES_H

#include <reel/data.h>
#include <reel/scene_file.h>

#include "world/world_private.h"

// system.c

// Reads a scene and checks its version and the names at its top. The caller frees it.
reel_data *world_scene_parse(const char *path, const void *text, size_t size, reel_error *error);
// The same for a file as the world sees it now. The world keeps it until the file changes.
const reel_data *world_scene_open(reel_world *world, const char *path, reel_error *error);

// occlusion.c

// Gives a scene's entities what was baked beside its file, if anything was. `tops` are those at its
// top. It cannot fail: a damaged bake is a warning.
void world_occlusion_apply(reel_world *world, const char *path, const reel_scene_def *where,
                           const reel_entity *tops, int count);

// properties.c

// `number` is NULL for a property that is not one. If the arena is full, it fails the world.
bool world_property_set(reel_world *world, reel_entity entity, const char *name, const char *text,
                        const double *number);
// Gives an entity the entries of a `properties` block, in place of those with the same names.
bool world_properties_read(reel_world *world, reel_entity entity, const reel_data_entry *block,
                           reel_error *error);
void world_properties_free(reel_world *world, int index);
uint64_t world_properties_hash(reel_world *world, uint64_t hash);

#endif
