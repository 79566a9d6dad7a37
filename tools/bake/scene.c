// Reads a scene as a game would, and joins what stands still in it into models.
#include "bake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <reel/data.h>
#include <reel/model_write.h>
#include <reel/reel.h>
#include <reel/world.h>

#include "../game_folder.h"
#include "../import/import.h"
#include "asset/bake_key.h"

typedef enum role {
    ROLE_BAKED,
    ROLE_CASTS,
    ROLE_NONE,
} role;

static void load_scene(reel_world *world, void *state) {
    (void)state;
    reel_load_scene(world, reel_world_settings(world)->game.context, NULL);
}

static bool find_in_game(const char *path, const char *game, game_file *file, reel_error *error) {
    if (!game)
        return game_folder_around(path, file, error);
    char whole[REEL_PATH_SIZE];
    if (!reel_path_absolute(path, whole, error) || !reel_path_absolute(game, file->folder, error))
        return false;
    size_t length = strlen(file->folder);
    if (strncmp(whole, file->folder, length) != 0 || whole[length] != '/')
        return reel_fail(error, "%s: it is not inside %s", path, file->folder);
    snprintf(file->name, sizeof file->name, "%s", whole + length + 1);
    return true;
}

// `file` must outlive the world.
static reel_world *open_world(const game_file *file, reel_error *error) {
    reel_world_def def = {.game = {.load = load_scene, .context = file->name},
                          .folder = file->folder,
                          .importer = {import_model}};
    reel_world *world = reel_world_create(&def, error);
    if (world && reel_world_step(world, NULL, error))
        return world;
    reel_world_destroy(world);
    return NULL;
}

// The property `bake` counts for an entity and all below it, and the nearest one wins.
static bool choose_role(reel_world *world, reel_entity entity, role *chosen, reel_error *error) {
    *chosen = ROLE_BAKED;
    for (; entity.id; entity = reel_entity_parent(world, entity)) {
        const char *wish = reel_entity_property(world, entity, "bake", NULL);
        bool is_wanted;
        if (wish && strcasecmp(wish, "shade") == 0)
            *chosen = ROLE_CASTS;
        else if (wish && reel_data_flag(&(reel_data_value){.text = wish}, &is_wanted))
            *chosen = is_wanted ? ROLE_BAKED : ROLE_NONE;
        else if (wish)
            return reel_fail(error, "the property bake of '%s' is '%s', not true, false or shade",
                             reel_entity_name(world, entity), wish);
        else if (reel_entity_body(world, entity) > REEL_BODY_TYPE_STATIC ||
                 reel_entity_is_glass(world, entity))
            *chosen = ROLE_NONE;
        if (wish || *chosen == ROLE_NONE)
            break;
    }
    return true;
}

static reel_model_part part_of(const reel_assets *assets, const reel_picture_item *item) {
    reel_model_part part =
        reel_model_part_of(reel_assets_find(assets, item->model, REEL_ASSET_KIND_MODEL));
    part.place = item->transform;
    part.tint = item->tint;
    return part;
}

// `parts` has room for each item twice: those that are baked, and then those that only cast.
static bool join(reel_world *world, reel_model_part *parts, reel_model **baked,
                 reel_model **casting, reel_error *error) {
    const reel_picture *picture = reel_world_picture(world);
    reel_model_part *casters = parts + picture->item_count;
    int baked_count = 0, caster_count = 0;
    bool is_good = true;
    for (int i = 0; is_good && i < picture->item_count; i++) {
        const reel_picture_item *item = &picture->items[i];
        reel_entity entity = {item->key};
        reel_model_part part = part_of(reel_world_assets(world), item);
        role chosen = ROLE_NONE;
        if (part.model && part.model->skin_count == 0 && item->tint.w >= 1 &&
            reel_entity_exists(world, entity))
            is_good = choose_role(world, entity, &chosen, error);
        bake_key key = chosen == ROLE_BAKED ? bake_key_of(part.model) : (bake_key){""};
        if (key.text[0] && !(item->flags & REEL_ITEM_FLAG_UNLIT)) {
            reel_bytes name = {0};
            reel_bytes_print(&name, "%s%s", reel_entity_name(world, entity), key.text);
            part.name = (const char *)name.data;
            parts[baked_count++] = part;
        } else if (chosen != ROLE_NONE) {
            casters[caster_count++] = part;
        }
    }
    *baked = is_good ? reel_model_from_parts(parts, baked_count, error) : NULL;
    *casting = *baked ? reel_model_from_parts(casters, caster_count, error) : NULL;
    for (int i = 0; i < baked_count; i++)
        free((char *)parts[i].name);
    return *casting != NULL;
}

bool bake_read_scene(const char *path, const char *folder, reel_model **baked, reel_model **casting,
                     reel_error *error) {
    game_file file;
    reel_world *world = find_in_game(path, folder, &file, error) ? open_world(&file, error) : NULL;
    if (!world)
        return false;
    reel_model_part *parts =
        calloc(2 * (size_t)reel_world_picture(world)->item_count + 1, sizeof *parts);
    bool is_read =
        parts ? join(world, parts, baked, casting, error) : reel_fail(error, "out of memory");
    free(parts);
    reel_world_destroy(world);
    return is_read || reel_fail_within(error, "%s", path);
}

void bake_strip_scene(reel_model *model) {
    for (int i = 0; i < model->material_count; i++) {
        reel_material *material = &model->materials[i];
        material->base_color_map.image = material->metallic_roughness_map.image = -1;
        material->normal_map.image = material->emissive_map.image = -1;
    }
    for (int i = 0; i < model->node_count; i++)
        model->nodes[i].light = -1;
    model->light_count = 0;
}
