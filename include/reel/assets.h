/// The asset store: what never changes, and so lives outside a world's arena. Worlds and pictures
/// name assets by id.
#ifndef REEL_ASSETS_H
#define REEL_ASSETS_H

#include <reel/model.h>

/// A hash of an asset's path and content, so an id never means two things. 0 means none.
typedef uint64_t reel_asset_id;

/// What an asset is.
typedef enum reel_asset_kind {
    /// A `reel_model`.
    REEL_ASSET_KIND_MODEL,
    /// A `reel_image`.
    REEL_ASSET_KIND_IMAGE,
    /// What animation prepares from the model with the same id.
    REEL_ASSET_KIND_RIG,
    /// Text that ends in a zero, such as a shader.
    REEL_ASSET_KIND_TEXT,
    /// A `reel_typeface`.
    REEL_ASSET_KIND_FONT,
    /// What physics prepares from the model with the same id.
    REEL_ASSET_KIND_COLLIDERS,
    /// The `reel_ragdoll_plan` of the model with the same id.
    REEL_ASSET_KIND_RAGDOLL,
    /// A `reel_sound`.
    REEL_ASSET_KIND_SOUND,
    /// A `reel_staged_material`.
    REEL_ASSET_KIND_MATERIAL,
    /// A `reel_effect_data`.
    REEL_ASSET_KIND_EFFECT,
    /// A `reel_landscape`.
    REEL_ASSET_KIND_LANDSCAPE,
    /// A `reel_megatexture`.
    REEL_ASSET_KIND_MEGATEXTURE,
    /// A `reel_tile_map`.
    REEL_ASSET_KIND_TILE_MAP,
    /// A `reel_sprite_set`.
    REEL_ASSET_KIND_SPRITES,
} reel_asset_kind;

/// Assets by id and kind.
typedef struct reel_assets reel_assets;

/// Makes an empty store, or returns NULL if memory runs out.
reel_assets *reel_assets_create(void);

/// Frees the store and all its assets. Accepts NULL.
void reel_assets_destroy(reel_assets *assets);

/// Takes over `asset`. If the store has it already, or memory runs out, `asset` is destroyed at
/// once. Returns the stored one, or NULL.
const void *reel_assets_add(reel_assets *assets, reel_asset_id id, reel_asset_kind kind,
                            void *asset, void (*destroy)(void *asset));

/// `reel_assets_add` for a model.
const reel_model *reel_assets_add_model(reel_assets *assets, reel_asset_id id, reel_model *model);

/// `reel_assets_add` for an image.
const reel_image *reel_assets_add_image(reel_assets *assets, reel_asset_id id, reel_image *image);

/// The asset, or NULL.
const void *reel_assets_find(const reel_assets *assets, reel_asset_id id, reel_asset_kind kind);

/// Frees every asset for which `keep` returns false.
void reel_assets_sweep(reel_assets *assets, bool (*keep)(void *context, reel_asset_id id),
                       void *context);

/// How many assets the store holds.
int reel_assets_count(const reel_assets *assets);

#endif
