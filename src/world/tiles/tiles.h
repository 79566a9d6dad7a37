// What the files of the world's Tiled maps share.
#ifndef REEL_WORLD_TILES_H
#define REEL_WORLD_TILES_H

#include <reel/entity_tiles.h>
#include <reel/tile_map.h>

#include "world/world_private.h"

typedef struct map_layer {
    // The game may have removed it.
    reel_entity entity;
    // The layer's cells once the game has changed one; until then NULL.
    uint32_t *cells;
    size_t cell_count;
    // Whether its colliders are out of date.
    bool is_stale;
} map_layer;

typedef struct world_map {
    int asset;
    // The content that `layers` belong to.
    reel_asset_id loaded;
    // Resolved. Its `solid` is in the arena.
    reel_map_def def;
    map_layer *layers;
    int layer_count;
    // Of the changes to its cells.
    uint64_t edit_hash;
} world_map;

typedef struct map_object {
    uint32_t cell;
    reel_vec2 corner, size;
    float rotation;
    // In the entity's space.
    reel_vec3 *points;
    int point_count;
} map_object;

// An entity's part of WORLD_SYSTEM_TILES.
typedef struct tile_part {
    bool is_map;
    union {
        world_map map;
        map_object object;
    };
} tile_part;

// A map entity and its file. It lasts for one call.
typedef struct open_map {
    reel_world *world;
    reel_entity entity;
    world_map *state;
    const reel_tile_map *file;
} open_map;

static inline tile_part *tile_part_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_TILES];
}

// calls.c

// Fails the world if the entity is not a map.
bool map_open(reel_world *world, reel_entity entity, open_map *map);
// The index of a layer. If there is none of that name, fails the world and returns WORLD_NONE.
int map_find_layer(const open_map *map, const char *name);
const uint32_t *map_cells(const open_map *map, int layer);
// NULL for an empty cell.
const reel_tile *map_tile(const open_map *map, uint32_t cell, const reel_tile_set **set);
// Between pixels and the map entity's own space.
reel_vec3 map_from_pixels(const open_map *map, reel_vec2 pixel);
reel_vec2 map_to_pixels(const open_map *map, reel_vec3 point);
// Where a tile is drawn in a cell: left, top, width and height, after any swap of its axes.
reel_vec4 map_tile_box(const open_map *map, uint32_t cell, int column, int row);

// spawn.c

// Brings a map's layers in line with its file. Objects are spawned only for layers that are new.
void map_load_layers(open_map *map);

// colliders.c

void map_make_layer_body(const open_map *map, int index);
void map_make_object_body(const open_map *map, int layer, const reel_tile_object *object,
                          reel_entity entity);
void map_make_floor(const open_map *map);

// solids.c

// Colliders in the making. Starts zeroed but for the first three fields.
typedef struct solid_list {
    const open_map *map;
    // The pixel at which the body's entity is.
    reel_vec2 origin;
    // What each collider starts from.
    reel_collider_def base;
    reel_bytes colliders, points;
} solid_list;

// Each takes pixels. An outline may be concave, and run either way.
void solids_add_area(solid_list *list, const reel_vec2 *points, int count);
void solids_add_line(solid_list *list, const reel_vec2 *points, int count);
// Gives an entity a static body of the colliders, or none if there are none, and frees the list.
void solids_finish(solid_list *list, reel_entity entity);

#endif
