// Whole maps, their layers, and the places in them.
#include "tiled.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_MEMORY ((size_t)512 << 20)

static void inherit(tiled_reader *reader, const cJSON *json, reel_tile_layer *layer) {
    static const reel_tile_layer top = {.parallax = {1, 1}, .tint = {1, 1, 1, 1}};
    const reel_tile_layer *group = layer->parent < 0 ? &top : &reader->layers[layer->parent];
    reel_vec2 offset = tiled_pair(reader, json, "offsetx", "offsety", 0);
    reel_vec2 parallax = tiled_pair(reader, json, "parallaxx", "parallaxy", 1);
    reel_color tint = tiled_color(reader, json, "tintcolor", top.tint);
    tint.a *= reel_clamp((float)tiled_number(reader, json, "opacity", 1), 0, 1);
    layer->offset = (reel_vec2){group->offset.x + offset.x, group->offset.y + offset.y};
    layer->parallax = (reel_vec2){reel_clamp(group->parallax.x * parallax.x, -1e3f, 1e3f),
                                  reel_clamp(group->parallax.y * parallax.y, -1e3f, 1e3f)};
    layer->tint = (reel_color){group->tint.r * tint.r, group->tint.g * tint.g,
                               group->tint.b * tint.b, group->tint.a * tint.a};
}

static void read_layer(tiled_reader *reader, const cJSON *json, int parent, int depth) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    reel_tile_map *map = reader->map;
    reel_tile_layer layer = {tiled_label(reader, json, (reel_tile_label){0}), .parent = parent,
                             .hidden = !tiled_flag(json, "visible", true)};
    const char *type = tiled_text(json, "type", "");
    while (layer.kind < REEL_TILE_LAYER_KIND_GROUP && strcmp(type, kinds[layer.kind]) != 0)
        layer.kind++;
    if (strcmp(type, kinds[layer.kind]) != 0)
        tiled_fail(reader, json,
                   "a layer's type is tilelayer, objectgroup, imagelayer or group, not '%.40s'",
                   type);
    inherit(reader, json, &layer);
    if (layer.kind == REEL_TILE_LAYER_KIND_TILES)
        tiled_read_cells(reader, json, &layer);
    layer.objects = tiled_read_objects(reader, json, map->isometric, &layer.object_count);
    layer.keeps_order = strcmp(tiled_text(json, "draworder", ""), "index") == 0;
    layer.image = tiled_image(reader, json);
    layer.repeats_x = tiled_flag(json, "repeatx", false);
    layer.repeats_y = tiled_flag(json, "repeaty", false);
    if (depth == TILED_MOST_DEPTH ||
        !REEL_RESERVE(map->memory, reader->layers, reader->layer_capacity, map->layer_count + 1)) {
        tiled_fail(reader, json, "the map has too many layers, or groups inside groups");
        return;
    }
    int index = map->layer_count++;
    reader->layers[index] = layer;
    map->layers = reader->layers;
    TILED_EACH (inner, tiled_member(json, "layers"))
        read_layer(reader, inner, index, depth + 1);
}

static void read_map(tiled_reader *reader, const cJSON *json) {
    reel_tile_map *map = reader->map;
    const char *orientation = tiled_text(json, "orientation", "");
    const char *order = tiled_text(json, "renderorder", "right-down");
    map->isometric = strcmp(orientation, "isometric") == 0;
    if (!*orientation)
        tiled_fail(reader, NULL, "this is not a map or a tile set of Tiled");
    else if (!map->isometric && strcmp(orientation, "orthogonal") != 0)
        tiled_fail(reader, json, "the map is %.20s; Reel reads orthogonal and isometric maps",
                   orientation);
    map->label = tiled_label(reader, json, (reel_tile_label){0});
    map->draws_leftward = !map->isometric && strstr(order, "left");
    map->draws_upward = !map->isometric && strstr(order, "up");
    map->columns = tiled_integer(reader, json, "width", 0, 0, TILED_FARTHEST);
    map->rows = tiled_integer(reader, json, "height", 0, 0, TILED_FARTHEST);
    map->cell_width = tiled_integer(reader, json, "tilewidth", 0, 1, REEL_MAX_IMAGE_SIZE);
    map->cell_height = tiled_integer(reader, json, "tileheight", 0, 1, REEL_MAX_IMAGE_SIZE);
    map->parallax_origin = tiled_pair(reader, json, "parallaxoriginx", "parallaxoriginy", 0);
    map->background = tiled_color(reader, json, "backgroundcolor", (reel_color){0});
    TILED_EACH (set, tiled_member(json, "tilesets"))
        tiled_read_set(reader, set);
    TILED_EACH (layer, tiled_member(json, "layers"))
        read_layer(reader, layer, -1, 0);
}

reel_tile_map *reel_tile_map_load(reel_source source, const char *path, reel_error *error) {
    reel_arena *memory = reel_arena_create(MOST_MEMORY, error);
    if (!memory)
        return NULL;
    reel_tile_map *map = reel_arena_alloc(memory, sizeof *map);
    *map = (reel_tile_map){{"", ""}, .cell_width = 1, .cell_height = 1, .memory = memory};
    tiled_reader reader = {source, .map = map, .error = error};
    cJSON *root = tiled_open(&reader, path);
    if (strcmp(tiled_text(root, "type", ""), "tileset") == 0)
        tiled_read_set(&reader, root);
    else
        read_map(&reader, root);
    cJSON_Delete(root);
    for (int i = 0; i < reader.template_count; i++)
        cJSON_Delete(reader.templates[i].root);
    free(reader.templates);
    if (!reader.failed)
        return map;
    reel_arena_destroy(memory);
    return NULL;
}

void reel_tile_map_destroy(reel_tile_map *map) {
    if (map)
        reel_arena_destroy(map->memory);
}

const reel_tile_set *reel_tile_map_find_set(const reel_tile_map *map, uint32_t cell) {
    int id = (int)(cell & REEL_TILE_ID);
    for (int i = map->set_count - 1; i >= 0; i--) {
        if (id >= map->sets[i].first_id)
            return id - map->sets[i].first_id < map->sets[i].tile_count ? &map->sets[i] : NULL;
    }
    return NULL;
}

reel_vec2 reel_tile_map_to_pixels(const reel_tile_map *map, reel_vec2 place) {
    if (map->isometric)
        place = (reel_vec2){(place.x - place.y + (float)map->rows) / 2, (place.x + place.y) / 2};
    return (reel_vec2){place.x * (float)map->cell_width, place.y * (float)map->cell_height};
}

reel_vec2 reel_tile_map_to_cells(const reel_tile_map *map, reel_vec2 pixel) {
    reel_vec2 place = {pixel.x / (float)map->cell_width, pixel.y / (float)map->cell_height};
    float across = place.x - (float)map->rows / 2;
    return map->isometric ? (reel_vec2){place.y + across, place.y - across} : place;
}

const reel_tile_property *reel_tile_label_find(const reel_tile_label *label, const char *name) {
    for (int i = label->property_count - 1; i >= 0; i--) {
        if (strcasecmp(label->properties[i].name, name) == 0)
            return &label->properties[i];
    }
    return NULL;
}

int reel_tile_set_frame(const reel_tile_set *set, int tile, double seconds) {
    const reel_tile *own = &set->tiles[tile];
    double length = 0;
    for (int i = 0; i < own->frame_count; i++)
        length += own->frames[i].duration;
    // Game time is a sum of ticks, which can fall just short of the moment of a change.
    double time = length > 0 ? fmod(fmax(seconds, 0) * 1000 + 1e-3, length) : 0;
    for (int i = 0; i < own->frame_count; i++) {
        time -= own->frames[i].duration;
        if (time < 0)
            return own->frames[i].tile;
    }
    return tile;
}
