// The facts of what levels are made from: scenes, tracks, isometric maps and tile recipes.
#include <stdlib.h>

#include <reel/iso_map.h>
#include <reel/reel.h>
#include <reel/world.h>

#include "game_folder.h"
#include "import/import.h"
#include "inspect.h"
#include "tiles/tiles.h"

typedef void (*file_loader)(reel_world *world, const char *name, cJSON *facts);

typedef struct reading {
    file_loader load;
    game_file file;
    cJSON *facts;
} reading;

static void load_file(reel_world *world, void *state) {
    (void)state;
    const reading *job = reel_world_settings(world)->game.context;
    job->load(world, job->file.name, job->facts);
}

// As a game would, so that every mistake that it would meet shows.
static bool read_in_world(const char *path, file_loader load, cJSON *facts, reel_error *error) {
    reading job = {load, .facts = facts};
    if (!game_folder_around(path, &job.file, error))
        return false;
    reel_world_def def = {.game = {.load = load_file, .context = &job},
                          .folder = job.file.folder,
                          .importer = {import_model}};
    reel_world *world = reel_world_create(&def, error);
    bool is_read = world && reel_world_step(world, NULL, error);
    reel_world_destroy(world);
    return is_read;
}

static void describe_scene(reel_world *world, const char *name, cJSON *facts) {
    reel_load_scene(world, name, NULL);
    int count = reel_count(world, NULL), bodies = 0;
    reel_entity *all = calloc((size_t)count + 1, sizeof *all);
    if (!all) {
        reel_world_fail(world, "out of memory");
        return;
    }
    reel_find_all(world, NULL, all, count);
    cJSON_AddNumberToObject(facts, "entities", count);
    cJSON *tops = cJSON_AddArrayToObject(facts, "top");
    for (int i = 0; i < count; i++) {
        bodies += reel_entity_body(world, all[i]) != REEL_BODY_TYPE_NONE;
        if (!reel_entity_parent(world, all[i]).id)
            cJSON_AddItemToArray(tops, cJSON_CreateString(reel_entity_name(world, all[i])));
    }
    cJSON_AddNumberToObject(facts, "bodies", bodies);
    free(all);
}

bool inspect_scene(const tool_options *options, cJSON *facts, reel_error *error) {
    return read_in_world(options->path, describe_scene, facts, error);
}

static int count_named(const reel_data *data, const char *name) {
    int count = 0;
    for (const reel_data_entry *entry = reel_data_root(data)->first; entry; entry = entry->next)
        count += reel_data_is(entry, name);
    return count;
}

static void describe_track(reel_world *world, const char *name, cJSON *facts) {
    reel_track_load(world, name);
    reel_data *data =
        reel_world_failure(world) ? NULL : reel_data_load(reel_world_source(world), name, NULL);
    if (!data)
        return;
    inspect_add_rounded(facts, "length", reel_track_length(world));
    cJSON_AddNumberToObject(facts, "points", count_named(data, "point"));
    cJSON_AddNumberToObject(facts, "shortcuts", count_named(data, "shortcut"));
    reel_data_destroy(data);
}

bool inspect_track(const tool_options *options, cJSON *facts, reel_error *error) {
    return read_in_world(options->path, describe_track, facts, error);
}

bool inspect_iso_map(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_iso_map *map = reel_iso_map_load((reel_source){0}, options->path, error);
    if (!map)
        return false;
    int pits = 0;
    for (int i = 0; i < map->width * map->depth; i++)
        pits += !map->tiles[i].is_present;
    cJSON_AddNumberToObject(facts, "width", map->width);
    cJSON_AddNumberToObject(facts, "depth", map->depth);
    cJSON_AddNumberToObject(facts, "pits", pits);
    cJSON_AddNumberToObject(facts, "objects", map->object_count);
    cJSON *surfaces = cJSON_AddArrayToObject(facts, "surfaces");
    for (int i = 0; i < map->surface_count; i++)
        cJSON_AddItemToArray(surfaces, cJSON_CreateString(map->surfaces[i].name));
    reel_iso_map_destroy(map);
    return true;
}

bool inspect_tile_recipe(const tool_options *options, cJSON *facts, reel_error *error) {
    tiles_recipe recipe = {.size = TILES_USUAL_SIZE, .variants = TILES_USUAL_VARIANTS};
    bool is_read = tiles_read(&recipe, options->path, error);
    if (is_read) {
        cJSON_AddNumberToObject(facts, "size", recipe.size);
        cJSON_AddNumberToObject(facts, "variants", recipe.variants);
        cJSON_AddNumberToObject(facts, "touches", recipe.touch_count);
        cJSON *grounds = cJSON_AddArrayToObject(facts, "grounds");
        for (int i = 0; i < recipe.ground_count; i++)
            cJSON_AddItemToArray(grounds, cJSON_CreateString(recipe.grounds[i].name));
    }
    tiles_free(&recipe);
    return is_read;
}
