// Changes to models. An asset keeps the list of its changes, to make them again after a reload.
#include <reel/rigging.h>

#include <string.h>

#include "reel_fields.h"
#include "world/world_private.h"

typedef enum change_kind {
    CHANGE_CLIPS,
    CHANGE_PRUNE,
    CHANGE_SKIN,
} change_kind;

// In an asset, its texts are the world's own.
struct world_model_change {
    change_kind kind;
    uint64_t hash;
    // The file with the clips or the skeleton, or NULL.
    char *file;
    char *clip, *name;
    reel_added_clip_def clips;
    reel_prune_def prune;
    reel_auto_skin_def skin;
};

static const reel_model *model_of(const reel_world *world, int asset) {
    return reel_assets_find(world->assets, world->state->assets[asset].id, REEL_ASSET_KIND_MODEL);
}

// A file's only clip goes by the file's name, since exporters call them all alike.
static reel_model *with_clips(const reel_model *model, const reel_model *source,
                              const world_model_change *change, reel_error *error) {
    reel_added_clip_def def = change->clips;
    def.clip = change->clip;
    def.name = change->name;
    reel_bytes stem = {0};
    if (!def.name && !def.clip && source->clip_count == 1) {
        const char *slash = strrchr(change->file, '/'), *start = slash ? slash + 1 : change->file;
        const char *dot = strrchr(start, '.');
        reel_bytes_append(&stem, start, dot ? (size_t)(dot - start) : strlen(start));
        def.name = (const char *)stem.data;
    }
    reel_model *changed = reel_model_with_clips(model, source, &def, error);
    reel_bytes_free(&stem);
    return changed;
}

static bool apply(reel_world *world, int index, const world_model_change *change) {
    int other = change->file ? world_asset_load(world, REEL_ASSET_KIND_MODEL, change->file) : index;
    if (other == WORLD_NONE)
        return false;
    world_asset *asset = &world->state->assets[index];
    const world_asset *source = &world->state->assets[other];
    for (int word = 0; word < REEL_COUNT(asset->sources); word++)
        asset->sources[word] |= source->sources[word];
    reel_asset_id id = reel_hash_number(reel_hash_number(change->hash, asset->id), source->id);
    if (!reel_assets_find(world->assets, id, REEL_ASSET_KIND_MODEL)) {
        const reel_model *model = model_of(world, index), *second = model_of(world, other);
        reel_error error;
        reel_model *changed = change->kind == CHANGE_CLIPS
                                  ? with_clips(model, second, change, &error)
                              : change->kind == CHANGE_PRUNE
                                  ? reel_model_with_pruned_weights(model, &change->prune, &error)
                                  : reel_model_with_auto_skin(model, second, &change->skin, &error);
        if (!changed)
            return reel_world_fail(world, "%s: %s", source->name, error.message);
        if (!reel_assets_add_model(world->assets, id, changed))
            return reel_world_fail(world, "out of memory");
    }
    asset->id = id;
    return true;
}

bool world_model_redo_changes(reel_world *world, int asset) {
    for (int i = 0; i < world->state->assets[asset].change_count; i++) {
        if (!apply(world, asset, &world->state->assets[asset].changes[i]))
            return false;
    }
    return true;
}

void world_model_forget_changes(reel_world *world, world_asset *asset) {
    for (int i = 0; i < asset->change_count; i++) {
        world_set_text(world, &asset->changes[i].file, NULL);
        world_set_text(world, &asset->changes[i].clip, NULL);
        world_set_text(world, &asset->changes[i].name, NULL);
    }
    reel_arena_free(world->arena, asset->changes, asset->change_capacity * sizeof *asset->changes);
    asset->changes = NULL;
    asset->change_count = asset->change_capacity = 0;
}

static void remember(reel_world *world, world_asset *asset, const world_model_change *change) {
    if (!WORLD_RESERVE(world, asset->changes, asset->change_capacity, asset->change_count + 1))
        return;
    world_model_change *kept = &asset->changes[asset->change_count++];
    *kept = *change;
    kept->file = kept->clip = kept->name = NULL;
    world_set_text(world, &kept->file, change->file);
    world_set_text(world, &kept->clip, change->clip);
    world_set_text(world, &kept->name, change->name);
}

static uint64_t hash_of(const world_model_change *change) {
    float numbers[] = {change->kind,         change->clips.from,       change->clips.to,
                       change->clips.match,  change->prune.influences, change->prune.least,
                       change->skin.falloff, change->skin.influences};
    uint64_t hash = reel_hash_bytes(0, numbers, sizeof numbers);
    const char *texts[] = {change->file, change->clip, change->name};
    for (int i = 0; i < REEL_COUNT(texts); i++)
        hash = reel_hash_text(hash + 1, texts[i] ? texts[i] : "");
    return hash;
}

static void change_model(reel_world *world, reel_entity entity, world_model_change change) {
    const world_entity *found = world_entity_get(world, entity);
    if (!found)
        return;
    int index = found->model;
    if (index == WORLD_NONE || world->state->assets[index].origin == WORLD_ASSET_SHAPE) {
        reel_world_fail(world, "the entity has no model");
        return;
    }
    change.hash = hash_of(&change);
    for (int i = 0; i < world->state->assets[index].change_count; i++) {
        if (world->state->assets[index].changes[i].hash == change.hash)
            return;
    }
    reel_asset_id old_id = world->state->assets[index].id;
    if (!apply(world, index, &change))
        return;
    remember(world, &world->state->assets[index], &change);
    world_asset_announce(world, index, old_id);
}

// The change is only read before the world makes its own copy.
static char *text_or_none(const char *text) {
    return text && text[0] ? (char *)text : NULL;
}

void reel_entity_add_clips(reel_world *world, reel_entity entity, const char *file,
                           const reel_added_clip_def *def) {
    world_model_change change = {CHANGE_CLIPS, .file = text_or_none(file)};
    if (!(change.file || reel_world_fail(world, "clips need a file")) ||
        !world_resolve(world, &reel_added_clip_def_fields, def, &change.clips, sizeof change.clips))
        return;
    change.clip = text_or_none(change.clips.clip);
    change.name = text_or_none(change.clips.name);
    change.clips.clip = change.clips.name = NULL;
    change_model(world, entity, change);
}

void reel_entity_prune_weights(reel_world *world, reel_entity entity, const reel_prune_def *def) {
    change_model(world, entity,
                 (world_model_change){CHANGE_PRUNE, .prune = def ? *def : (reel_prune_def){0}});
}

void reel_entity_auto_skin(reel_world *world, reel_entity entity, const char *skeleton,
                           const reel_auto_skin_def *def) {
    change_model(world, entity,
                 (world_model_change){CHANGE_SKIN, .file = text_or_none(skeleton),
                                      .skin = def ? *def : (reel_auto_skin_def){0}});
}
