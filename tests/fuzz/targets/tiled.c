// Tiled's maps and tile sets, as XML or JSON, spawned and drawn. Seeds: *.tmx *.tmj *.tsx
#include "fuzz.h"

#include <reel/tile_map.h>

static void draw(reel_world *world, void *state) {
    (void)state;
    reel_entity map = reel_find(world, "map");
    if (map.id)
        reel_entity_draw_map(world, map, NULL);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    const char *name = size > 0 && data[0] == '{' ? "a.tmj" : "a.tmx";
    reel_tile_map *map = reel_tile_map_load(fuzz_source(name, data, size), name, error);
    if (!map)
        return false;
    for (int i = 0; i < map->set_count; i++)
        reel_tiler_destroy(reel_tiler_create(&map->sets[i], NULL));
    reel_tile_map_destroy(map);
    reel_world *world = fuzz_world((reel_world_def){.game.draw = draw}, name, data, size);
    reel_entity spawned = reel_spawn_map(world, name, NULL);
    if (spawned.id)
        reel_entity_set_name(world, spawned, "map");
    return fuzz_finish(world, 1, error);
}

const fuzz_target fuzz_tiled = {read_input};
