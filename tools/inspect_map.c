// The facts of a map or a tile set of Tiled, and the game that shows one.
#include "inspect_map.h"

#include <reel/reel.h>
#include <reel/tile_map.h>

#include "view_parts.h"

static void count_layers(const reel_tile_map *map, cJSON *facts) {
    double tile_layers = 0, objects = 0, filled = 0, id_sum = 0;
    cJSON *names = cJSON_AddArrayToObject(facts, "layers");
    for (const reel_tile_layer *it = map->layers; it < map->layers + map->layer_count; it++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(it->label.name));
        tile_layers += it->kind == REEL_TILE_LAYER_KIND_TILES;
        objects += it->object_count;
        for (int i = 0; i < it->columns * it->rows; i++) {
            filled += (it->cells[i] & REEL_TILE_ID) != 0;
            id_sum += it->cells[i] & REEL_TILE_ID;
        }
    }
    cJSON_AddNumberToObject(facts, "tile_layers", tile_layers);
    cJSON_AddNumberToObject(facts, "objects", objects);
    cJSON_AddNumberToObject(facts, "nonempty_cells", filled);
    cJSON_AddNumberToObject(facts, "gid_sum", id_sum);
}

static void describe_set(const reel_tile_set *set, cJSON *sets) {
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddItemToArray(sets, facts);
    cJSON_AddStringToObject(facts, "name", set->label.name);
    cJSON_AddNumberToObject(facts, "first_id", set->first_id);
    cJSON_AddNumberToObject(facts, "tiles", set->tile_count);
    cJSON *grounds = cJSON_AddArrayToObject(facts, "grounds");
    for (int i = 0; i < set->ground_count; i++)
        cJSON_AddItemToArray(grounds, cJSON_CreateString(set->grounds[i]));
}

bool inspect_map(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_tile_map *map = reel_tile_map_load((reel_source){0}, options->path, error);
    if (!map)
        return false;
    cJSON_AddStringToObject(facts, "orientation", map->isometric ? "isometric" : "orthogonal");
    cJSON_AddNumberToObject(facts, "columns", map->columns);
    cJSON_AddNumberToObject(facts, "rows", map->rows);
    count_layers(map, facts);
    cJSON *sets = cJSON_AddArrayToObject(facts, "tile_sets");
    for (int i = 0; i < map->set_count; i++)
        describe_set(&map->sets[i], sets);
    reel_tile_map_destroy(map);
    return true;
}

typedef struct map_viewer {
    reel_entity map;
    view_pan pan;
} map_viewer;

static void load(reel_world *world, void *state) {
    map_viewer *viewer = state;
    viewer->map = reel_spawn_map(world, reel_world_settings(world)->game.context, NULL);
    if (viewer->map.id)
        viewer->pan = view_pan_fit(world, reel_entity_map_area(world, viewer->map));
}

static void draw(reel_world *world, void *state) {
    map_viewer *viewer = state;
    view_pan_draw(world, &viewer->pan);
    reel_entity_draw_map(world, viewer->map,
                         &(reel_draw_map_def){.smooth = viewer->pan.zoom < 0.7f});
}

bool view_map_prepare(const char *path, const char *name, reel_game *game, reel_error *error) {
    reel_tile_map *map = reel_tile_map_load((reel_source){0}, path, error);
    bool is_good = map && (map->layer_count > 0 ||
                           reel_fail(error, "%s: it has no layers to show; view a map", path));
    reel_tile_map_destroy(map);
    *game = (reel_game){sizeof(map_viewer), load, .draw = draw, .context = name};
    return is_good;
}
