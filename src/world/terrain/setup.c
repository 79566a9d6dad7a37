// Turns the def of a terrain into assets and a body.
#include "terrains.h"

#include <stdio.h>
#include <string.h>

#include <reel/megatexture.h>

enum {
    ASSET_COUNT = sizeof(terrain_assets) / sizeof(int)
};

void world_terrain_release(reel_world *world, const terrain_assets *assets) {
    int indices[ASSET_COUNT];
    memcpy(indices, assets, sizeof indices);
    for (int i = 0; i < ASSET_COUNT; i++)
        world_asset_release(world, indices[i]);
}

// Takes over an asset, which stays for as long as a terrain holds it.
static int hold_new(reel_world *world, reel_asset_kind kind, uint64_t hash, void *asset) {
    reel_asset_id id = reel_hash_number(hash, kind);
    char name[32];
    snprintf(name, sizeof name, "terrain:%016llx", (unsigned long long)id);
    int index = world_asset_define(world, kind, name, id, asset);
    if (index != WORLD_NONE) {
        world_asset_hold(world, index);
        world_asset_unload(world, index);
    }
    return index;
}

static bool hold_file(reel_world *world, reel_asset_kind kind, const char *name, int *index) {
    if (!name)
        return true;
    *index = kind == REEL_ASSET_KIND_IMAGE ? world_asset_load_or_stand_in(world, kind, name)
                                           : world_asset_load(world, kind, name);
    world_asset_hold(world, *index);
    return *index != WORLD_NONE;
}

// It is read from disk as it is drawn, so it does not pass through the world's files.
static bool hold_megatexture(reel_world *world, const char *name, int *index) {
    char path[REEL_PATH_SIZE];
    reel_error error;
    if (!name)
        return true;
    reel_megatexture *texture = NULL;
    if (world->def.unsafe && name[0] == '/')
        texture = reel_megatexture_open(name, name, &error);
    else if (reel_folder_find(world->def.folder, name, path, NULL))
        texture = reel_megatexture_open(path, name, &error);
    else
        reel_fail(&error, "%s: is outside the game's folder; copy it there", name);
    if (!texture)
        return reel_world_fail(world, "%s", error.message);
    *index = hold_new(world, REEL_ASSET_KIND_MEGATEXTURE, reel_megatexture_describe(texture).hash,
                      texture);
    return *index != WORLD_NONE;
}

static bool hold_scattered(reel_world *world, const reel_scatter_def *kind, int *index) {
    if (kind->model)
        return hold_file(world, REEL_ASSET_KIND_MODEL, kind->model, index);
    *index = world_asset_shape(world, kind->shape, kind->size);
    world_asset_hold(world, *index);
    return *index != WORLD_NONE;
}

static bool hold_named(reel_world *world, const reel_terrain_def *def, terrain_assets *assets) {
    for (int i = 0; i < def->layer_count; i++)
        if (!hold_file(world, REEL_ASSET_KIND_IMAGE, def->layers[i].texture, &assets->textures[i]))
            return false;
    for (int i = 0; i < def->scatter_count; i++)
        if (!hold_scattered(world, &def->scatter[i], &assets->models[i]))
            return false;
    return hold_file(world, REEL_ASSET_KIND_IMAGE, def->detail_map, &assets->detail_map) &&
           hold_megatexture(world, def->megatexture, &assets->megatexture);
}

// Returns the landscape that the store has, which may be an equal one from before.
static const reel_landscape *hold_landscape(reel_world *world, const reel_terrain_def *def,
                                            int *index) {
    reel_error error;
    reel_landscape *made = reel_landscape_create(def, reel_world_source(world), &error);
    if (!made) {
        reel_world_fail(world, "%s%s", def && def->file ? "" : "terrain: ", error.message);
        return NULL;
    }
    *index = hold_new(world, REEL_ASSET_KIND_LANDSCAPE, reel_landscape_hash(made), made);
    if (*index == WORLD_NONE)
        return NULL;
    return reel_assets_find(world->assets, world->state->assets[*index].id,
                            REEL_ASSET_KIND_LANDSCAPE);
}

static bool start(reel_world *world, reel_terrain *terrain) {
    reel_error error;
    return reel_terrain_start(terrain, reel_world_source(world), &error) ||
           reel_world_fail(world, "%s", error.message);
}

static bool has_same_grid(const reel_landscape *one, const reel_landscape *other) {
    const reel_terrain_grid *a = reel_landscape_grid(one), *b = reel_landscape_grid(other);
    return a->first_column == b->first_column && a->last_column == b->last_column &&
           a->last_row == b->last_row && a->spacing == b->spacing;
}

bool world_terrain_configure(reel_world *world, int index, const reel_terrain_def *def) {
    terrain_assets assets;
    memset(&assets, WORLD_NONE, sizeof assets);
    reel_terrain made = {hold_landscape(world, def, &assets.landscape), world->arena};
    def = made.landscape ? reel_landscape_settings(made.landscape) : NULL;
    if (!def || !hold_named(world, def, &assets) || !start(world, &made)) {
        world_terrain_release(world, &assets);
        return false;
    }
    world_terrain *part = world_terrain_at(world, index);
    if (part->terrain.landscape && !def->edits && def->stroke_count == 0 &&
        has_same_grid(part->terrain.landscape, made.landscape)) {
        part->terrain.landscape = made.landscape;
    } else {
        reel_terrain_reset(&part->terrain);
        part->terrain = made;
    }
    world_terrain_release(world, &part->assets);
    part->assets = assets;
    return true;
}

static void read_heights(const void *terrain, int column, int row, int columns, int rows,
                         float *heights) {
    reel_terrain_read(terrain, (reel_terrain_rect){column, row, columns, rows}, heights);
}

static int find_surface(const void *terrain, float x, float z) {
    return reel_terrain_ground(terrain, x, z).surface;
}

void world_terrain_make_body(reel_world *world, int index) {
    const world_terrain *part = world_terrain_at(world, index);
    const reel_terrain *terrain = &part->terrain;
    const reel_terrain_grid *grid = reel_landscape_grid(terrain->landscape);
    const reel_terrain_def *def = reel_landscape_settings(terrain->landscape);
    bool is_changed = terrain->patch_count > 0;
    reel_height_source source = {.read = read_heights,
                                 .context = terrain,
                                 .first_column = grid->first_column,
                                 .first_row = grid->first_row,
                                 .last_column = grid->last_column,
                                 .last_row = grid->last_row,
                                 .corner = grid->corner,
                                 .spacing = grid->spacing,
                                 .low = is_changed ? reel_min(grid->low, terrain->low) : grid->low,
                                 .high =
                                     is_changed ? reel_max(grid->high, terrain->high) : grid->high};
    for (int i = 0; i < def->layer_count; i++)
        if (def->layers[i].surface > 0)
            source.surface = find_surface;
    reel_error error;
    reel_geometry *geometry = reel_geometry_height_source(world->arena, &source, &error);
    if (!geometry) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    reel_body_def ground = {.type = REEL_BODY_TYPE_STATIC, .collider = part->collider};
    ground.collider.geometry = geometry;
    world_body *body = world_body_make(world, index, ground);
    if (body)
        body->height_field = geometry;
    else
        reel_geometry_destroy(geometry);
}

void world_terrain_changed(reel_world *world, int index) {
    const world_body *body = world_body_at(world, index);
    if (!body || !body->height_field)
        return;
    reel_physics *physics = reel_world_physics(world);
    reel_body_filter filter = reel_body_get_filter(physics, body->handle);
    world_terrain_make_body(world, index);
    reel_body_set_filter(physics, world_body_at(world, index)->handle, filter);
}
