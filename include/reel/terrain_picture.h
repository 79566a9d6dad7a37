/// The terrains of a picture.
#ifndef REEL_TERRAIN_PICTURE_H
#define REEL_TERRAIN_PICTURE_H

#include <reel/assets.h>
#include <reel/terrain_def.h>

/// How many heights a patch has along each side.
#define REEL_TERRAIN_PATCH 32

/// A square of a terrain that has been sculpted or painted. @c_only
typedef struct reel_terrain_patch {
    /// A hash of all that follows.
    uint64_t hash;
    /// Its first column and row, divided by `REEL_TERRAIN_PATCH`.
    int x, z;
    /// Its heights, row after row. @c_only
    float heights[REEL_TERRAIN_PATCH * REEL_TERRAIN_PATCH];
    /// For each height, each layer's share of 255. The layers' own rules fill the rest. @c_only
    uint8_t paint[REEL_TERRAIN_PATCH * REEL_TERRAIN_PATCH * REEL_MAX_TERRAIN_LAYERS];
} reel_terrain_patch;

/// One terrain in one place. @c_only
typedef struct reel_picture_terrain {
    /// The same from picture to picture.
    uint64_t key;
    /// Its `reel_landscape`.
    reel_asset_id landscape;
    /// The image of each layer, or 0.
    reel_asset_id textures[REEL_MAX_TERRAIN_LAYERS];
    /// The model of each kind of scatter.
    reel_asset_id models[REEL_MAX_SCATTER];
    /// Its detail map and its `reel_megatexture`, or 0.
    reel_asset_id detail_map, megatexture;
    /// Where its origin is.
    reel_vec3 position;
    /// Multiplies its colours, in linear light.
    reel_vec3 tint;
    /// A sum of `reel_item_flag` values.
    uint32_t flags;
    /// Where its patches start in `patches` and in `order`, and how many it has.
    int first_patch, patch_count;
    /// The sum of their hashes.
    uint64_t edit_hash;
} reel_picture_terrain;

/// All the terrains of a picture. @c_only
typedef struct reel_picture_terrains {
    /// The terrains.
    reel_picture_terrain *items;
    /// Their patches.
    reel_terrain_patch *patches;
    /// As in `reel_terrain`.
    int *order;
    /// How many terrains and patches there are.
    int count, patch_count;
    /// How much room each array has.
    int capacity, patch_capacity, order_capacity;
} reel_picture_terrains;

#endif
