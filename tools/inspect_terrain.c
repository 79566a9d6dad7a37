// The facts of a terrain, and of a megatexture.
#include <reel/megatexture.h>
#include <reel/terrain.h>

#include "inspect.h"

bool inspect_terrain(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_landscape *landscape =
        reel_landscape_create(&(reel_terrain_def){options->path}, (reel_source){0}, error);
    if (!landscape)
        return false;
    const reel_terrain_def *def = reel_landscape_settings(landscape);
    const reel_terrain_grid *grid = reel_landscape_grid(landscape);
    cJSON_AddBoolToObject(facts, "endless", grid->is_endless);
    if (!grid->is_endless) {
        cJSON_AddNumberToObject(facts, "columns", grid->last_column + 1);
        cJSON_AddNumberToObject(facts, "rows", grid->last_row + 1);
    }
    cJSON_AddNumberToObject(facts, "spacing", round(grid->spacing * 1e3) / 1e3);
    cJSON_AddNumberToObject(facts, "low", round(grid->low * 1e3) / 1e3);
    cJSON_AddNumberToObject(facts, "high", round(grid->high * 1e3) / 1e3);
    cJSON *layers = cJSON_AddArrayToObject(facts, "layers");
    for (int i = 0; i < def->layer_count; i++)
        cJSON_AddItemToArray(layers, cJSON_CreateString(def->layers[i].name));
    reel_landscape_destroy(landscape);
    return true;
}

static bool check_pages(const reel_megatexture *texture, reel_error *error) {
    uint8_t page[REEL_MEGATEXTURE_PAGE * REEL_MEGATEXTURE_PAGE * 4];
    reel_megatexture_info info = reel_megatexture_describe(texture);
    for (int level = 0; level < info.level_count; level++) {
        int columns = reel_megatexture_pages(info.width, level);
        for (int i = 0; i < columns * reel_megatexture_pages(info.height, level); i++)
            if (!reel_megatexture_read(texture, level, i % columns, i / columns, page, error))
                return false;
    }
    return true;
}

bool inspect_megatexture(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_megatexture *texture = reel_megatexture_open(options->path, options->path, error);
    bool is_whole = texture && check_pages(texture, error);
    if (is_whole) {
        reel_megatexture_info info = reel_megatexture_describe(texture);
        cJSON_AddNumberToObject(facts, "width", info.width);
        cJSON_AddNumberToObject(facts, "height", info.height);
        cJSON_AddNumberToObject(facts, "levels", info.level_count);
        cJSON_AddBoolToObject(facts, "lit", info.is_lit);
    }
    reel_megatexture_close(texture);
    return is_whole;
}
