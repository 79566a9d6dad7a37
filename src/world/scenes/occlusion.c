// A scene's baked occlusion. It changes only what is drawn, so nothing of it is hashed.
#include "world/scenes/scenes.h"

#include <stdio.h>
#include <string.h>

#include "asset/bake_key.h"

// An entity that has moved farther than this since the bake, in metres or radians, goes without.
#define TOLERANCE 0.002f

typedef struct baked_part {
    int asset;
    bake_key key;
    // In the scene's space, with the size of its shape.
    reel_transform place;
    // What `first_mesh` was found in. It is WORLD_NONE if that does not hold the entity.
    reel_asset_id found_in;
    int first_mesh;
} baked_part;

static bool is_near(reel_vec3 a, reel_vec3 b) {
    return reel_vec3_distance(a, b) <= TOLERANCE + 1e-5f * reel_vec3_length(a);
}

static bool holds(const reel_node *node, const baked_part *part) {
    if (node->parent >= 0 || !is_near(node->rest.position, part->place.position) ||
        !is_near(node->rest.scale, part->place.scale) ||
        reel_quat_angle(node->rest.rotation, part->place.rotation) > TOLERANCE)
        return false;
    const char *mark = strrchr(node->name, ' ');
    return mark && strcmp(mark, part->key.text) == 0;
}

static int find_first_mesh(const reel_world *world, reel_asset_id id, const baked_part *part) {
    const reel_model *bake = reel_assets_find(world->assets, id, REEL_ASSET_KIND_MODEL);
    int holder = 0, first = WORLD_NONE;
    while (holder < bake->node_count && !holds(&bake->nodes[holder], part))
        holder++;
    for (int i = holder; i < bake->node_count; i++) {
        int mesh = bake->nodes[i].mesh;
        if (mesh >= 0 && (first < 0 || mesh < first) && reel_model_is_within(bake, i, holder))
            first = mesh;
    }
    return first;
}

static void dress(reel_world *world, int index, int asset, const reel_transform *origin) {
    const reel_model *model = world_entity_model(world, index);
    baked_part part = {asset, model ? bake_key_of(model) : (bake_key){""}};
    if (part.key.text[0]) {
        reel_transform placed = world_entity_transform(world, index);
        placed.scale =
            reel_vec3_mul(placed.scale, world_entity_model_scale(&world->state->entities[index]));
        part.place = reel_transform_relative(origin, &placed);
        part.found_in = world->state->assets[asset].id;
        part.first_mesh = find_first_mesh(world, part.found_in, &part);
        baked_part *kept = world_alloc(world, sizeof part);
        if (!kept)
            return;
        *kept = part;
        world_asset_hold(world, asset);
        world->state->entities[index].parts[WORLD_SYSTEM_OCCLUSION] = kept;
    }
    const world_entity *entities = world->state->entities;
    for (int i = entities[index].first_child; i != WORLD_NONE; i = entities[i].next_sibling)
        dress(world, i, asset, origin);
}

static int load_bake(reel_world *world, const char *scene) {
    char path[REEL_PATH_SIZE];
    int stem = (int)(strlen(scene) - strlen(".scene"));
    if (!reel_path_has_extension(scene, ".scene") ||
        snprintf(path, sizeof path, "%.*s" BAKE_ENDING, stem, scene) >= (int)sizeof path)
        return WORLD_NONE;
    const world_file *file = world_file_open(world, path);
    if (!file || world_file_version(world, file) == WORLD_FILE_MISSING)
        return WORLD_NONE;
    int asset = world_asset_load(world, REEL_ASSET_KIND_MODEL, path);
    if (asset == WORLD_NONE) {
        world_warn(world, "%s", reel_world_failure(world));
        reel_world_forgive(world);
    }
    return asset;
}

void world_occlusion_apply(reel_world *world, const char *path, const reel_scene_def *where,
                           const reel_entity *tops, int count) {
    int asset = load_bake(world, path);
    reel_transform origin = {where->position, where->rotation, where->scale};
    if (where->parent.id && count > 0) {
        reel_transform parent = world_entity_transform(world, world_entity_index(where->parent));
        origin = reel_transform_combine(&parent, &origin);
    }
    for (int i = 0; asset != WORLD_NONE && i < count; i++)
        dress(world, world_entity_index(tops[i]), asset, &origin);
}

static void removed(reel_world *world, int index) {
    void **part = &world->state->entities[index].parts[WORLD_SYSTEM_OCCLUSION];
    world_asset_release(world, ((baked_part *)*part)->asset);
    reel_arena_free(world->arena, *part, sizeof(baked_part));
    *part = NULL;
}

static void model_changed(reel_world *world, int index, const reel_model *old) {
    baked_part *part = world->state->entities[index].parts[WORLD_SYSTEM_OCCLUSION];
    const reel_model *model = world_entity_model(world, index);
    (void)old;
    if (part) {
        part->key = model ? bake_key_of(model) : (bake_key){""};
        part->found_in = 0;
    }
}

// After a new bake or a new model, entities are looked for again in each picture.
static void add_to_picture(reel_world *world, reel_picture *picture) {
    for (int i = 0; i < world->state->entity_slots; i++) {
        const baked_part *part = world->state->entities[i].parts[WORLD_SYSTEM_OCCLUSION];
        reel_picture_item *item =
            part ? world_picture_item(picture, world_entity_handle(world, i)) : NULL;
        if (!item)
            continue;
        reel_asset_id id = world->state->assets[part->asset].id;
        int mesh = id == part->found_in ? part->first_mesh : find_first_mesh(world, id, part);
        if (mesh != WORLD_NONE) {
            item->baked = id;
            item->first_baked_mesh = mesh;
        }
    }
}

const world_system world_occlusion_system = {
    .removed = removed,
    .model_changed = model_changed,
    .picture = add_to_picture,
};
