/// Scene files: entities and their surroundings as text, which `reel edit` writes. A prefab is a
/// scene that is spawned many times, by a game or inside other scenes.
#ifndef REEL_SCENE_FILE_H
#define REEL_SCENE_FILE_H

#include <reel/game.h>

/// The newest version of scene files that this release reads, and the one that it writes.
#define REEL_SCENE_VERSION 1

/// Where a scene is spawned.
typedef struct reel_scene_def {
    /// Where the scene's origin goes, in the parent's space. @unit m
    reel_vec3 position;
    /// How the scene is turned. @default {0, 0, 0, 1}
    reel_quat rotation;
    /// Its scale. @default {1, 1, 1}
    reel_vec3 scale;
    /// A name for the entity that is returned, in place of its own.
    const char *name;
    /// The entity that it moves with.
    reel_entity parent;
    /// The scene itself, in place of a file's content. The path then only names it in errors.
    const char *text;
} reel_scene_def;

/// Spawns the entities of a `.scene` file, and sets the sun, sky, fog, bloom and camera that it
/// describes. If that fails, none of its entities stay. @optional def
void reel_load_scene(reel_world *world, const char *path, const reel_scene_def *def);

/// Spawns a scene as a prefab, and leaves the surroundings alone. Returns its one top entity, or a
/// new group that holds them if it has several. @optional def
reel_entity reel_spawn_scene(reel_world *world, const char *path, const reel_scene_def *def);

/// The first entity below it that has this name, at any depth, if there is one.
reel_entity reel_entity_find(reel_world *world, reel_entity entity, const char *name);

/// One of the `properties` that its scene gives it, or else `fallback`. Several values are joined
/// by spaces. @optional fallback
const char *reel_entity_property(reel_world *world, reel_entity entity, const char *name,
                                 const char *fallback);

/// A property that is a number, or else `fallback`. @optional fallback
double reel_entity_number_property(reel_world *world, reel_entity entity, const char *name,
                                   double fallback);

/// A property that is `true` or `false`, or else `fallback`. @optional fallback
bool reel_entity_flag_property(reel_world *world, reel_entity entity, const char *name,
                               bool fallback);

/// The names of its properties. @list
int reel_entity_properties(reel_world *world, reel_entity entity, const char **names, int capacity);

#endif
