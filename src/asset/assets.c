// The asset store: an array sorted by id and kind.
#include "asset/internal.h"

#include <reel/assets.h>

#include <stdlib.h>
#include <string.h>

typedef struct stored_asset {
    reel_asset_id id;
    reel_asset_kind kind;
    void *asset;
    void (*destroy)(void *asset);
} stored_asset;

struct reel_assets {
    stored_asset *items;
    int count, capacity;
    uint64_t freed;
};

reel_assets *reel_assets_create(void) {
    return calloc(1, sizeof(reel_assets));
}

void reel_assets_destroy(reel_assets *assets) {
    if (!assets)
        return;
    for (int i = assets->count - 1; i >= 0; i--)
        assets->items[i].destroy(assets->items[i].asset);
    free(assets->items);
    free(assets);
}

static int first_not_before(const reel_assets *assets, reel_asset_id id, reel_asset_kind kind) {
    int low = 0, high = assets->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        const stored_asset *item = &assets->items[middle];
        if (item->id < id || (item->id == id && item->kind < kind))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const void *reel_assets_find(const reel_assets *assets, reel_asset_id id, reel_asset_kind kind) {
    int at = first_not_before(assets, id, kind);
    bool is_found =
        at < assets->count && assets->items[at].id == id && assets->items[at].kind == kind;
    return is_found ? assets->items[at].asset : NULL;
}

const void *reel_assets_add(reel_assets *assets, reel_asset_id id, reel_asset_kind kind,
                            void *asset, void (*destroy)(void *asset)) {
    const void *known = reel_assets_find(assets, id, kind);
    if (!asset)
        return known;
    if (known || !REEL_RESERVE(NULL, assets->items, assets->capacity, assets->count + 1)) {
        destroy(asset);
        return known;
    }
    int at = first_not_before(assets, id, kind);
    memmove(&assets->items[at + 1], &assets->items[at],
            (size_t)(assets->count - at) * sizeof(stored_asset));
    assets->items[at] = (stored_asset){id, kind, asset, destroy};
    assets->count++;
    return asset;
}

static void destroy_model(void *model) {
    reel_model_destroy(model);
}

static void destroy_image(void *image) {
    reel_image_destroy(image);
}

const reel_model *reel_assets_add_model(reel_assets *assets, reel_asset_id id, reel_model *model) {
    return reel_assets_add(assets, id, REEL_ASSET_KIND_MODEL, model, destroy_model);
}

const reel_image *reel_assets_add_image(reel_assets *assets, reel_asset_id id, reel_image *image) {
    return reel_assets_add(assets, id, REEL_ASSET_KIND_IMAGE, image, destroy_image);
}

void reel_assets_sweep(reel_assets *assets, bool (*keep)(void *context, reel_asset_id id),
                       void *context) {
    // Backwards, so that a rig goes before the model that it points into.
    for (int i = assets->count - 1; i >= 0; i--) {
        stored_asset *item = &assets->items[i];
        if (!keep(context, item->id)) {
            item->destroy(item->asset);
            item->asset = NULL;
            assets->freed++;
        }
    }
    int kept = 0;
    for (int i = 0; i < assets->count; i++)
        if (assets->items[i].asset)
            assets->items[kept++] = assets->items[i];
    assets->count = kept;
}

int reel_assets_count(const reel_assets *assets) {
    return assets->count;
}

uint64_t reel_assets_freed(const reel_assets *assets) {
    return assets->freed;
}
