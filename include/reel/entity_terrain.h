/// Entities that are terrain. Spawn one with `terrain`: it is drawn, and has a static body that
/// takes its friction and layers from `collider`. It can be moved, but not turned or scaled. Places
/// here are in the world's space.
#ifndef REEL_ENTITY_TERRAIN_H
#define REEL_ENTITY_TERRAIN_H

#include <reel/game.h>
#include <reel/terrain_def.h>

/// The height of a terrain at a place. Past an edge, it is that of the edge.
float reel_entity_height_at(reel_world *world, reel_entity entity, float x, float z);

/// A terrain's height, slope and kind of ground at a place.
reel_ground reel_entity_ground_at(reel_world *world, reel_entity entity, float x, float z);

/// The biome, rain and running water of an island at a place.
reel_climate reel_entity_climate_at(reel_world *world, reel_entity entity, float x, float z);

/// How much land an island has, and where to start a town.
reel_island_facts reel_entity_island_facts(reel_world *world, reel_entity entity);

/// The X of the middle of a terrain's valley.
float reel_entity_valley_at(reel_world *world, reel_entity entity, float z);

/// What is scattered on a terrain within a distance of a point, as seen from above. @list
int reel_entity_scatter_near(reel_world *world, reel_entity entity, reel_vec3 point, float radius,
                             reel_scattered *items, int capacity);

/// Sculpts or paints a terrain.
void reel_entity_brush(reel_world *world, reel_entity entity, const reel_brush_def *def);

/// Replaces some of a terrain's heights or paint.
void reel_entity_write_terrain(reel_world *world, reel_entity entity,
                               const reel_terrain_area_def *def);

/// Gives a terrain a whole new def. Its sculpting and paint stay, if its grid is the same and the
/// def has no `edits` or `strokes`. @optional def
void reel_entity_configure_terrain(reel_world *world, reel_entity entity,
                                   const reel_terrain_def *def);

/// Takes away all of a terrain's sculpting and paint.
void reel_entity_reset_terrain(reel_world *world, reel_entity entity);

/// Writes a terrain's sculpting and paint into the player's save folder, atomically.
void reel_entity_save_terrain(reel_world *world, reel_entity entity, const char *name);

/// Replaces a terrain's sculpting and paint by what was saved. False if there is no such save.
bool reel_entity_load_terrain(reel_world *world, reel_entity entity, const char *name);

/// Its terrain, for `reel/terrain.h` to read; or NULL if it is not one. @c_only
const struct reel_terrain *reel_entity_terrain(reel_world *world, reel_entity entity);

#endif
