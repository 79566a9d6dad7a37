// `.terrain` files, with their strokes. Seeds: *.terrain
#include "fuzz.h"

#include <reel/terrain.h>

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_source source = fuzz_source("a.terrain", data, size);
    reel_terrain terrain = {reel_landscape_create(&(reel_terrain_def){"a.terrain"}, source, error)};
    bool is_read = terrain.landscape && reel_terrain_start(&terrain, source, error);
    if (is_read) {
        reel_scattered items[8];
        reel_ground ground = reel_terrain_ground(&terrain, 3, -5);
        fuzz_expect(isfinite(ground.height), "a height is finite");
        reel_terrain_climate(&terrain, 3, -5);
        for (int kind = 0; kind < reel_landscape_settings(terrain.landscape)->scatter_count; kind++)
            reel_terrain_scatter(&terrain, kind, (reel_vec2){0, 0}, (reel_vec2){2, 2}, items,
                                 REEL_COUNT(items));
    }
    reel_terrain_reset(&terrain);
    reel_landscape_destroy((reel_landscape *)terrain.landscape);
    return is_read;
}

const fuzz_target fuzz_terrain = {
    read_input,
    .fields = {&reel_terrain_def_fields, &reel_terrain_def_fields, &reel_terrain_def_fields,
               &reel_terrain_layer_def_fields, &reel_scatter_def_fields, &reel_island_def_fields,
               &reel_valley_def_fields, &reel_brush_def_fields}};
