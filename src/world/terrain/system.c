// Entities that are terrain: their life, their hash and their part in a picture.
#include "terrain/internal.h"
#include "terrains.h"

#include <string.h>

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_TERRAIN] = world_alloc(world, sizeof(world_terrains));
}

static bool check_upright(reel_world *world, int index) {
    reel_transform place = world_entity_transform(world, index);
    return (fabsf(place.rotation.w) > 0.999999f &&
            reel_vec3_distance(place.scale, reel_v3(1, 1, 1)) < 1e-5f) ||
           reel_world_fail(world, "terrain cannot be turned or scaled");
}

static bool check_def(reel_world *world, const reel_entity_def *def) {
    if (def->shape || (def->model && def->model[0]) || def->character || def->rope || def->glass ||
        def->water || def->physics || def->mass > 0 || def->body > REEL_BODY_TYPE_STATIC)
        return reel_world_fail(world, "terrain has its own shape and a static body: leave out "
                                      "shape, model, body, physics and mass");
    return true;
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    world_terrains *all = world_terrains_of(world);
    if (!def->terrain || !check_def(world, def) || !check_upright(world, index) ||
        !WORLD_RESERVE(world, all->owners, all->capacity, all->count + 1))
        return;
    world_terrain *part = world_alloc(world, sizeof *part);
    if (!part)
        return;
    memset(&part->assets, WORLD_NONE, sizeof part->assets);
    const reel_collider_def *given = def->collider ? def->collider : &(reel_collider_def){0};
    part->collider = (reel_collider_def){.friction = given->friction,
                                         .restitution = given->restitution,
                                         .surface = given->surface,
                                         .layers = given->layers,
                                         .mask = given->mask};
    world->state->entities[index].parts[WORLD_SYSTEM_TERRAIN] = part;
    all->owners[all->count++] = index;
    if (world_terrain_configure(world, index, def->terrain))
        world_terrain_make_body(world, index);
}

static void moved(reel_world *world, int index, bool is_teleport) {
    (void)is_teleport;
    check_upright(world, index);
}

static void removed(reel_world *world, int index) {
    world_terrains *all = world_terrains_of(world);
    world_terrain *part = world_terrain_at(world, index);
    int kept = 0;
    for (int i = 0; i < all->count; i++)
        if (all->owners[i] != index)
            all->owners[kept++] = all->owners[i];
    all->count = kept;
    // Its body reads the part.
    if (world_body_at(world, index))
        world_body_remove(world, index);
    reel_terrain_reset(&part->terrain);
    world_terrain_release(world, &part->assets);
    reel_arena_free(world->arena, part, sizeof *part);
    world->state->entities[index].parts[WORLD_SYSTEM_TERRAIN] = NULL;
}

static bool is_named(const char *name, const char *path) {
    char clean[REEL_PATH_SIZE];
    return name && reel_path_clean(name, clean, NULL) && strcmp(clean, path) == 0;
}

// A broken edit is only a warning: the terrain stays as it was.
static void reload(reel_world *world, int index, const char *path) {
    reel_terrain *terrain = &world_terrain_at(world, index)->terrain;
    const reel_terrain_def *def = reel_landscape_settings(terrain->landscape);
    reel_terrain_def recipe = reel_landscape_recipe(terrain->landscape);
    reel_error error;
    const reel_tile_set *tiles = reel_landscape_tile_set(terrain->landscape);
    if (is_named(def->file, path) || is_named(def->height_map, path) ||
        is_named(def->tile_set, path) || (tiles && is_named(tiles->tiles->image.path, path)))
        world_terrain_configure(world, index, &recipe);
    else if (!is_named(def->edits, path))
        return;
    else if (!reel_terrain_start(terrain, reel_world_source(world), &error))
        reel_world_fail(world, "%s", error.message);
    if (world->has_failed)
        world_warn(world, "%s", world->failure.message);
    else
        world_terrain_changed(world, index);
    reel_world_forgive(world);
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    const world_terrains *all = world_terrains_of(world);
    for (int i = 0; i < input->change_count && !world->has_failed; i++)
        for (int owner = 0; owner < all->count; owner++)
            reload(world, all->owners[owner], input->changes[i].path);
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_terrains *all = world_terrains_of(world);
    for (int i = 0; i < all->count; i++) {
        const reel_terrain *terrain = &world_terrain_at(world, all->owners[i])->terrain;
        running = reel_hash_number(running, reel_landscape_hash(terrain->landscape));
        running = reel_hash_number(running, terrain->edit_hash);
    }
    return running;
}

reel_bounds world_terrains_bounds(reel_world *world) {
    const world_terrains *all = world_terrains_of(world);
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < all->count; i++) {
        const reel_landscape *landscape =
            world_terrain_at(world, all->owners[i])->terrain.landscape;
        const reel_terrain_grid *grid = reel_landscape_grid(landscape);
        float hill = reel_landscape_settings(landscape)->hill_size;
        reel_vec2 half = grid->is_endless ? (reel_vec2){hill, hill} : grid->corner;
        reel_vec3 origin = world_entity_transform(world, all->owners[i]).position;
        bounds = reel_bounds_add(bounds, reel_vec3_add(origin, reel_v3(half.x, grid->low, half.y)));
        bounds =
            reel_bounds_add(bounds, reel_vec3_add(origin, reel_v3(-half.x, grid->high, -half.y)));
    }
    return bounds;
}

bool world_has_endless_terrain(const reel_world *world) {
    const world_terrains *all = world_terrains_of(world);
    for (int i = 0; i < all->count; i++)
        if (reel_landscape_grid(world_terrain_at(world, all->owners[i])->terrain.landscape)
                ->is_endless)
            return true;
    return false;
}

static reel_asset_id id_of(const reel_world *world, int asset) {
    return asset == WORLD_NONE ? 0 : world->state->assets[asset].id;
}

// A picture keeps its memory, so only the patches that differ from what it last held are copied.
static bool add_patches(reel_picture_terrains *shown, const reel_terrain *terrain) {
    int first = shown->patch_count, end = first + terrain->patch_count;
    if (!REEL_RESERVE(NULL, shown->patches, shown->patch_capacity, end) ||
        !REEL_RESERVE(NULL, shown->order, shown->order_capacity, end))
        return false;
    for (int i = 0; i < terrain->patch_count; i++) {
        if (shown->patches[first + i].hash != terrain->patches[i].hash)
            shown->patches[first + i] = terrain->patches[i];
        shown->order[first + i] = terrain->order[i];
    }
    shown->patch_count = end;
    return true;
}

static void add_terrain(reel_world *world, reel_picture_terrains *shown, int index) {
    const world_entity *entity = &world->state->entities[index];
    const world_terrain *part = world_terrain_at(world, index);
    reel_vec4 tint = entity->linear_color;
    reel_picture_terrain item = {.key = world_entity_handle(world, index).id,
                                 .landscape = id_of(world, part->assets.landscape),
                                 .detail_map = id_of(world, part->assets.detail_map),
                                 .megatexture = id_of(world, part->assets.megatexture),
                                 .position = world_entity_transform(world, index).position,
                                 .tint = {tint.x, tint.y, tint.z},
                                 .flags = entity->flags,
                                 .first_patch = shown->patch_count,
                                 .patch_count = part->terrain.patch_count,
                                 .edit_hash = part->terrain.edit_hash};
    for (int i = 0; i < REEL_MAX_TERRAIN_LAYERS; i++)
        item.textures[i] = id_of(world, part->assets.textures[i]);
    for (int i = 0; i < REEL_MAX_SCATTER; i++)
        item.models[i] = id_of(world, part->assets.models[i]);
    if (REEL_RESERVE(NULL, shown->items, shown->capacity, shown->count + 1) &&
        add_patches(shown, &part->terrain))
        shown->items[shown->count++] = item;
}

static void picture(reel_world *world, reel_picture *shown) {
    const world_terrains *all = world_terrains_of(world);
    for (int i = 0; i < all->count; i++)
        if (world_entity_is_shown(world, all->owners[i]))
            add_terrain(world, &shown->terrains, all->owners[i]);
}

const world_system world_terrain_system = {.name = "terrain",
                                           .create = create,
                                           .begin_tick = begin_tick,
                                           .spawned = spawned,
                                           .moved = moved,
                                           .removed = removed,
                                           .hash = hash,
                                           .picture = picture};
