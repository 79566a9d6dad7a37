// The names that a world has for assets. The names are world state; the assets are in the store.
#include "world/world_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/effect_data.h>

#include "asset/material/material.h"
#include <reel/megatexture.h>
#include <reel/model_edit.h>
#include <reel/sprite_set.h>
#include <reel/terrain.h>
#include <reel/tile_map.h>
#include <reel/typeface.h>

#include "base/file_limits.h"
#include "world/sound/sound.h"

static const char *const kind_names[] = {
    [REEL_ASSET_KIND_LANDSCAPE] = "a terrain", [REEL_ASSET_KIND_MEGATEXTURE] = "a megatexture",
    [REEL_ASSET_KIND_TILE_MAP] = "a map",      [REEL_ASSET_KIND_SPRITES] = "a sprite set",
    [REEL_ASSET_KIND_MODEL] = "a model",       [REEL_ASSET_KIND_MATERIAL] = "a material",
    [REEL_ASSET_KIND_IMAGE] = "an image",      [REEL_ASSET_KIND_RIG] = "a rig",
    [REEL_ASSET_KIND_TEXT] = "text",           [REEL_ASSET_KIND_SOUND] = "a sound",
    [REEL_ASSET_KIND_FONT] = "a font",         [REEL_ASSET_KIND_EFFECT] = "an effect"};

// Notes each file that one asset is read from.
typedef struct reading {
    reel_world *world;
    reel_asset_id id;
    uint64_t sources[4];
} reading;

// One bit in each word, picked by another part of the path's hash.
static uint64_t source_bit(const char *path, int word) {
    return (uint64_t)1 << (reel_hash_text(0, path) >> 8 * word & 63);
}

static bool may_come_from(const world_asset *asset, const char *path) {
    for (int word = 0; word < REEL_COUNT(asset->sources); word++)
        if (!(asset->sources[word] & source_bit(path, word)))
            return false;
    return true;
}

static bool read_and_note(void *context, const char *path, size_t most, reel_bytes *bytes,
                          reel_error *error) {
    reading *read = context;
    char clean[REEL_PATH_SIZE];
    if (!reel_path_clean(path, clean, error))
        return false;
    for (int word = 0; word < REEL_COUNT(read->sources); word++)
        read->sources[word] |= source_bit(clean, word);
    if (!reel_source_read_at_most(reel_world_source(read->world), clean, most, bytes, error))
        return false;
    read->id = reel_hash_bytes(reel_hash_text(read->id, clean), bytes->data, bytes->size);
    return true;
}

static void *read_text(reel_source source, const char *path, reel_error *error) {
    reel_bytes text = {0};
    if (!reel_source_read_at_most(source, path, LARGEST_DATA_FILE, &text, error))
        return NULL;
    bool is_read = reel_text_normalize(&text);
    const char *chars = text.data ? (const char *)text.data : "";
    bool has_zero = is_read && strlen(chars) < text.size;
    char *copy = is_read && !has_zero ? strdup(chars) : NULL;
    reel_bytes_free(&text);
    if (!copy)
        reel_fail(error, "%s: %s", path,
                  has_zero ? "it holds a zero byte, so is not text" : "out of memory");
    return copy;
}

// A game gets it upright, and a bare skeleton with bones to see.
static reel_model *read_model(const reel_world *world, reel_source source, const char *path,
                              reel_error *error) {
    reel_model *model = world->def.importer.load ? world->def.importer.load(source, path, error)
                                                 : reel_model_load(source, path, error);
    bool is_good = model && reel_model_stand_up(model, error);
    if (is_good && (model->mesh_count > 0 || model->skin_count == 0))
        return model;
    reel_model *shown = is_good ? reel_model_with_bones(model, error) : NULL;
    reel_model_destroy(model);
    return shown;
}

static void free_font(void *font) {
    reel_typeface_destroy(font);
}

static void free_map(void *map) {
    reel_tile_map_destroy(map);
}

static void free_sprites(void *set) {
    reel_sprite_set_destroy(set);
}

static void free_effect(void *effect) {
    reel_effect_data_destroy(effect);
}

static size_t image_bytes(const reel_image *image) {
    return image ? (size_t)image->width * (size_t)image->height * 4 : 0;
}

static size_t sprite_bytes(const reel_sprite_set *set) {
    size_t bytes = 0;
    for (int i = 0; i < set->frame_count; i++)
        bytes += image_bytes(&set->frames[i].image) * 3 / 2;
    return bytes;
}

static size_t font_bytes(const reel_typeface *font) {
    size_t bytes = font->outlines.size;
    for (int i = 0; i < font->page_count; i++)
        bytes += image_bytes(font->pages[i]);
    return bytes;
}

static size_t model_bytes(const reel_model *model) {
    size_t bytes = sizeof *model;
    for (int i = 0; i < model->image_count; i++)
        bytes += image_bytes(model->images[i]);
    for (int i = 0; i < model->mesh_count; i++) {
        for (int j = 0; j < model->meshes[i].primitive_count; j++) {
            const reel_primitive *primitive = &model->meshes[i].primitives[j];
            bytes += (size_t)primitive->vertex_count * 48 + (size_t)primitive->index_count * 4;
        }
    }
    return bytes;
}

static size_t material_bytes(const reel_staged_material *material) {
    size_t bytes = sizeof *material;
    for (int i = 0; i < material->image_count; i++)
        bytes += image_bytes(material->images[i].pixels);
    return bytes;
}

static void free_material(void *material) {
    reel_staged_material_destroy(material);
}

static void free_landscape(void *landscape) {
    reel_landscape_destroy(landscape);
}

static size_t landscape_bytes(const reel_landscape *landscape) {
    const reel_terrain_grid *grid = reel_landscape_grid(landscape);
    size_t heights = grid->is_endless ? 1 << 18 : (size_t)grid->last_column * grid->last_row;
    return sizeof(float) * (heights + (1 << 16));
}

static void close_megatexture(void *texture) {
    reel_megatexture_close(texture);
}

// Puts `made`, or what the store has already if that is NULL, in the store under the asset's id.
static bool store(reel_world *world, world_asset *asset, void *made) {
    const void *stored;
    if (asset->kind == REEL_ASSET_KIND_MODEL) {
        stored = reel_assets_add_model(world->assets, asset->id, made);
        asset->bytes = stored ? model_bytes(stored) : 0;
    } else if (asset->kind == REEL_ASSET_KIND_IMAGE) {
        stored = reel_assets_add_image(world->assets, asset->id, made);
        asset->bytes = image_bytes(stored);
    } else if (asset->kind == REEL_ASSET_KIND_SOUND) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, world_sound_free);
        asset->bytes = stored ? reel_sound_describe(stored).bytes : 0;
    } else if (asset->kind == REEL_ASSET_KIND_MATERIAL) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free_material);
        asset->bytes = stored ? material_bytes(stored) : 0;
    } else if (asset->kind == REEL_ASSET_KIND_EFFECT) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free_effect);
        asset->bytes = sizeof(reel_effect_data);
    } else if (asset->kind == REEL_ASSET_KIND_LANDSCAPE) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free_landscape);
        asset->bytes = stored ? landscape_bytes(stored) : 0;
    } else if (asset->kind == REEL_ASSET_KIND_MEGATEXTURE) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, close_megatexture);
    } else if (asset->kind == REEL_ASSET_KIND_TILE_MAP) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free_map);
        asset->bytes = stored ? reel_arena_used(((const reel_tile_map *)stored)->memory) : 0;
    } else if (asset->kind == REEL_ASSET_KIND_SPRITES) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free_sprites);
        asset->bytes = stored ? sprite_bytes(stored) : 0;
    } else if (asset->kind == REEL_ASSET_KIND_FONT) {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free_font);
        asset->bytes = stored ? font_bytes(stored) : 0;
    } else {
        stored = reel_assets_add(world->assets, asset->id, asset->kind, made, free);
        asset->bytes = stored ? strlen(stored) : 0;
    }
    return stored || reel_world_fail(world, "out of memory");
}

// Fills in the id and the sources. If it fails, the id is as it was. An asset with `is_stand_in`
// becomes a placeholder instead.
static bool read_file(reel_world *world, world_asset *asset, const char *path) {
    reading read = {.world = world, .id = reel_hash_text(asset->kind, path)};
    reel_source source = {read_and_note, &read};
    reel_error error;
    void *made;
    if (asset->kind == REEL_ASSET_KIND_MODEL)
        made = read_model(world, source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_IMAGE)
        made = reel_image_load(source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_MATERIAL)
        made = reel_staged_material_load(source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_EFFECT)
        made = reel_effect_data_load(source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_TILE_MAP)
        made = reel_tile_map_load(source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_SPRITES)
        made = reel_sprite_set_load(source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_FONT)
        made = reel_typeface_load(source, path, &error);
    else if (asset->kind == REEL_ASSET_KIND_SOUND)
        made = world_sound_read(world, source, path, asset->id == 0, &error);
    else
        made = read_text(source, path, &error);
    for (int word = 0; word < REEL_COUNT(read.sources); word++)
        asset->sources[word] |= read.sources[word];
    bool stands_in = !made && asset->is_stand_in;
    if (stands_in) {
        world_warn(world, "%s", error.message);
        made = world_stand_in(asset->kind);
        read.id = reel_hash_text(read.id, path);
    }
    if (!made)
        return reel_world_fail(world, "%s", error.message);
    asset->is_stand_in = stands_in;
    const reel_model *model = asset->kind == REEL_ASSET_KIND_MODEL ? made : NULL;
    for (int i = 0; model && read.id != asset->id && i < model->warning_count; i++)
        world_warn(world, "%s", model->warnings[i]);
    asset->id = read.id;
    return store(world, asset, made);
}

int world_asset_find(const reel_world *world, const char *name) {
    uint64_t name_hash = reel_hash_text(0, name);
    for (int i = 0; i < world->state->asset_slots; i++) {
        const world_asset *asset = &world->state->assets[i];
        if (asset->name_hash == name_hash && asset->name && strcmp(asset->name, name) == 0)
            return i;
    }
    return WORLD_NONE;
}

static int add_slot(reel_world *world, world_asset asset, const char *name) {
    world_state *state = world->state;
    int index = 0;
    while (index < state->asset_slots && state->assets[index].name)
        index++;
    if (!WORLD_RESERVE(world, state->assets, state->asset_capacity, index + 1) ||
        !world_set_text(world, &asset.name, name))
        return WORLD_NONE;
    asset.name_hash = reel_hash_text(0, name);
    asset.is_wanted = true;
    state->assets[index] = asset;
    state->asset_slots += index == state->asset_slots;
    return index;
}

static void free_slot_if_unused(reel_world *world, int index) {
    world_asset *asset = &world->state->assets[index];
    if (asset->users > 0 || asset->is_kept)
        return;
    world_set_text(world, &asset->name, NULL);
    world_model_forget_changes(world, asset);
    *asset = (world_asset){0};
    world->wants_sweep = true;
}

static bool check_kind(reel_world *world, int index, reel_asset_kind kind) {
    const world_asset *asset = &world->state->assets[index];
    return asset->kind == kind || reel_world_fail(world, "%s: is %s, not %s", asset->name,
                                                  kind_names[asset->kind], kind_names[kind]);
}

static int load(reel_world *world, reel_asset_kind kind, const char *name, bool may_stand_in) {
    int index = world_asset_find(world, name);
    if (index == WORLD_NONE) {
        char path[REEL_PATH_SIZE];
        reel_error error;
        if (!reel_path_clean(name, path, &error)) {
            reel_world_fail(world, "%s", error.message);
            return WORLD_NONE;
        }
        index = world_asset_find(world, path);
        world_asset asset = {
            .kind = kind, .origin = WORLD_ASSET_FILE, .is_kept = true, .is_stand_in = may_stand_in};
        if (index == WORLD_NONE && read_file(world, &asset, path))
            index = add_slot(world, asset, path);
    }
    if (index == WORLD_NONE || !check_kind(world, index, kind))
        return WORLD_NONE;
    world->state->assets[index].is_wanted = true;
    return index;
}

int world_asset_load(reel_world *world, reel_asset_kind kind, const char *name) {
    return load(world, kind, name, false);
}

int world_asset_load_or_stand_in(reel_world *world, reel_asset_kind kind, const char *name) {
    return load(world, kind, name, true);
}

int world_asset_shape(reel_world *world, reel_shape shape, reel_vec3 size) {
    uint64_t id = reel_hash_bytes(shape, &size, sizeof size);
    for (int i = 0; i < world->state->asset_slots; i++)
        if (world->state->assets[i].id == id)
            return i;
    reel_model *model = NULL;
    reel_error error;
    if (!reel_assets_find(world->assets, id, REEL_ASSET_KIND_MODEL)) {
        model = reel_model_from_shape(shape, size, &error);
        if (!model) {
            reel_world_fail(world, "%s", error.message);
            return WORLD_NONE;
        }
    }
    world_asset asset = {.kind = REEL_ASSET_KIND_MODEL, .id = id, .origin = WORLD_ASSET_SHAPE};
    asset.is_kept = size.x == 1 && size.y == 1 && size.z == 1;
    char name[32];
    snprintf(name, sizeof name, "shape:%016llx", (unsigned long long)id);
    return store(world, &asset, model) ? add_slot(world, asset, name) : WORLD_NONE;
}

void world_asset_announce(reel_world *world, int index, reel_asset_id old_id) {
    const world_state *state = world->state;
    if (state->assets[index].id == old_id)
        return;
    world->wants_sweep = true;
    const reel_model *old = reel_assets_find(world->assets, old_id, REEL_ASSET_KIND_MODEL);
    for (int i = 0; old && i < state->entity_slots; i++)
        if (state->entities[i].alive && state->entities[i].model == index)
            world_entity_model_changed(world, i, old);
}

int world_asset_define(reel_world *world, reel_asset_kind kind, const char *name, reel_asset_id id,
                       void *asset) {
    world_asset defined = {.kind = kind, .id = id, .origin = WORLD_ASSET_DEFINED, .is_kept = true};
    if (!store(world, &defined, asset))
        return WORLD_NONE;
    int index = world_asset_find(world, name);
    if (index == WORLD_NONE)
        return add_slot(world, defined, name);
    if (!check_kind(world, index, kind))
        return WORLD_NONE;
    world_asset *slot = &world->state->assets[index];
    reel_asset_id old_id = slot->id;
    world_model_forget_changes(world, slot);
    slot->id = id;
    slot->bytes = defined.bytes;
    slot->origin = WORLD_ASSET_DEFINED;
    slot->is_kept = true;
    world_asset_announce(world, index, old_id);
    return index;
}

int world_asset_define_material(reel_world *world, const char *name, const char *text) {
    reading read = {world, reel_hash_text(reel_hash_text(REEL_ASSET_KIND_MATERIAL, name), text)};
    reel_error error;
    reel_staged_material *material = reel_staged_material_parse((reel_source){read_and_note, &read},
                                                                name, text, strlen(text), &error);
    if (material)
        return world_asset_define(world, REEL_ASSET_KIND_MATERIAL, name, read.id, material);
    reel_world_fail(world, "%s", error.message);
    return WORLD_NONE;
}

void world_asset_hold(reel_world *world, int asset) {
    if (asset != WORLD_NONE)
        world->state->assets[asset].users++;
}

void world_asset_release(reel_world *world, int asset) {
    if (asset == WORLD_NONE)
        return;
    world->state->assets[asset].users--;
    free_slot_if_unused(world, asset);
}

void world_asset_unload(reel_world *world, int asset) {
    world->state->assets[asset].is_kept = false;
    free_slot_if_unused(world, asset);
}

static void reload(reel_world *world, int index, const char *path) {
    world_asset *asset = &world->state->assets[index];
    reel_asset_id old_id = asset->id;
    if (!asset->name || asset->origin != WORLD_ASSET_FILE || !may_come_from(asset, path) ||
        !read_file(world, asset, asset->name))
        return;
    if (world_model_redo_changes(world, index))
        world_asset_announce(world, index, old_id);
    else
        world->state->assets[index].id = old_id;
}

// Changed models come last, since they are made from other assets.
void world_assets_reload(reel_world *world, const char *path) {
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < world->state->asset_slots; i++) {
            if ((world->state->assets[i].change_count > 0) == round)
                reload(world, i, path);
        }
    }
}

void world_assets_end_level(reel_world *world) {
    for (int i = 0; i < world->state->asset_slots; i++)
        world->state->assets[i].is_wanted = false;
}

void world_assets_drop_unwanted(reel_world *world) {
    for (int i = 0; i < world->state->asset_slots; i++) {
        const world_asset *asset = &world->state->assets[i];
        if (asset->name && asset->origin == WORLD_ASSET_FILE && !asset->is_wanted && !asset->users)
            world_asset_unload(world, i);
    }
}
