// Tile sets.
#include "tiled.h"

#include <stdlib.h>
#include <string.h>

static const reel_tile_label no_label = {"", ""};

static reel_vec2 read_anchor(const tiled_reader *reader, const cJSON *json) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    for (int i = 0; i < REEL_COUNT(names); i++) {
        int row = i / 3;
        if (strcmp(tiled_text(json, "objectalignment", ""), names[i]) == 0)
            return (reel_vec2){(float)(i % 3) / 2, (float)row / 2};
    }
    return (reel_vec2){reader->map->isometric ? 0.5f : 0, 1};
}

// How one image is cut into tiles.
typedef struct sheet {
    reel_tile_image image;
    int width, height, margin, spacing, columns, count;
} sheet;

static int count_along(tiled_reader *reader, const cJSON *json, const char *key, const sheet *cuts,
                       int size) {
    int length = tiled_integer(reader, json, key, 0, 0, REEL_MAX_IMAGE_SIZE);
    return (int)fmax(length - cuts->margin + cuts->spacing, 0) / (size + cuts->spacing);
}

static sheet read_sheet(tiled_reader *reader, const cJSON *json) {
    sheet cuts = {tiled_image(reader, json)};
    if (!cuts.image.path)
        return cuts;
    cuts.width = tiled_integer(reader, json, "tilewidth", 0, 1, REEL_MAX_IMAGE_SIZE);
    cuts.height = tiled_integer(reader, json, "tileheight", 0, 1, REEL_MAX_IMAGE_SIZE);
    cuts.margin = tiled_integer(reader, json, "margin", 0, 0, REEL_MAX_IMAGE_SIZE);
    cuts.spacing = tiled_integer(reader, json, "spacing", 0, 0, REEL_MAX_IMAGE_SIZE);
    int columns = count_along(reader, json, "imagewidth", &cuts, cuts.width);
    int count = columns * count_along(reader, json, "imageheight", &cuts, cuts.height);
    cuts.columns = tiled_integer(reader, json, "columns", columns, 1, REEL_MAX_IMAGE_SIZE);
    cuts.count = tiled_integer(reader, json, "tilecount", count, 0, TILED_MOST_TILES);
    return cuts;
}

static reel_tile cut_tile(const sheet *cuts, int index) {
    reel_tile tile = {no_label, .weight = 1};
    if (index >= cuts->count)
        return tile;
    int column = index % cuts->columns, row = index / cuts->columns;
    tile.image = cuts->image;
    tile.source = (reel_vec4){cuts->margin + (float)column * (cuts->width + cuts->spacing),
                              cuts->margin + (float)row * (cuts->height + cuts->spacing),
                              cuts->width, cuts->height};
    return tile;
}

static void read_tile(tiled_reader *reader, const cJSON *json, int count, reel_tile *tile) {
    tile->label = tiled_label(reader, json, no_label);
    tile->weight = (float)fmax(tiled_number(reader, json, "probability", 1), 0);
    if (tiled_member(json, "image")) {
        reel_vec2 corner = tiled_pair(reader, json, "x", "y", 0);
        reel_vec2 size = tiled_pair(reader, json, "imagewidth", "imageheight", 0);
        tile->image = tiled_image(reader, json);
        tile->source = (reel_vec4){corner.x, corner.y};
        tile->source.z = (float)tiled_number(reader, json, "width", size.x);
        tile->source.w = (float)tiled_number(reader, json, "height", size.y);
    }
    tile->shapes =
        tiled_read_objects(reader, tiled_member(json, "objectgroup"), false, &tile->shape_count);
    const cJSON *animation = tiled_member(json, "animation");
    reel_tile_frame *frames = tiled_alloc(reader, cJSON_GetArraySize(animation), sizeof *frames);
    tile->frames = frames;
    tile->frame_count = 0;
    TILED_EACH (frame, animation) {
        frames[tile->frame_count].tile = tiled_integer(reader, frame, "tileid", 0, 0, count - 1);
        frames[tile->frame_count++].duration =
            tiled_integer(reader, frame, "duration", 0, 0, INT32_MAX);
    }
}

// Tiled lists the edges and corners clockwise, from the top edge.
static void read_corners(tiled_reader *reader, const cJSON *json, reel_tile_set *set) {
    static const int places[4] = {7, 1, 5, 3};
    int index = tiled_integer(reader, json, "tileid", 0, 0, set->tile_count - 1);
    const char *text = tiled_text(json, "wangid", "");
    double grounds[8];
    for (int i = 0; i < 8; i++) {
        const cJSON *item = cJSON_GetArrayItem(tiled_member(json, "wangid"), i);
        char *end;
        long written = strtol(text, &end, 10);
        grounds[i] = item ? item->valuedouble : (double)written;
        text = end + (*end == ',');
    }
    for (int i = 0; i < 4 && !reader->failed; i++) {
        if (grounds[places[i]] >= 0 && grounds[places[i]] <= set->ground_count)
            ((reel_tile *)set->tiles)[index].corners[i] = (uint8_t)grounds[places[i]];
        else
            tiled_fail(reader, json, "tile %d has a terrain that its set lacks", index);
    }
}

static void read_grounds(tiled_reader *reader, const cJSON *json, reel_tile_set *set) {
    const cJSON *turns = tiled_member(json, "transformations");
    set->may_turn = tiled_flag(turns, "rotate", false);
    set->may_flip_x = tiled_flag(turns, "hflip", false);
    set->may_flip_y = tiled_flag(turns, "vflip", false);
    TILED_EACH (terrain, tiled_member(json, "wangsets")) {
        const cJSON *colors = tiled_member(terrain, "colors");
        int count = cJSON_GetArraySize(colors);
        if (strcmp(tiled_text(terrain, "type", ""), "edge") == 0 || count == 0 || count > UINT8_MAX)
            continue;
        const char **names = (const char **)tiled_alloc(reader, count, sizeof *names);
        set->grounds = names;
        TILED_EACH (color, colors)
            names[set->ground_count++] = tiled_keep(reader, tiled_text(color, "name", ""));
        TILED_EACH (tile, tiled_member(terrain, "wangtiles"))
            read_corners(reader, tile, set);
        return;
    }
}

static void read_tiles(tiled_reader *reader, const cJSON *json, reel_tile_set *set) {
    if (strcmp(tiled_text(json, "type", "tileset"), "tileset") != 0)
        tiled_fail(reader, NULL, "this is not a tile set");
    sheet cuts = read_sheet(reader, json);
    int count = cuts.count;
    TILED_EACH (tile, tiled_member(json, "tiles"))
        count = (int)fmax(count, tiled_integer(reader, tile, "id", -1, 0, TILED_MOST_TILES) + 1);
    reel_tile *tiles = tiled_alloc(reader, count, sizeof *tiles);
    for (int i = 0; tiles && i < count; i++)
        tiles[i] = cut_tile(&cuts, i);
    TILED_EACH (tile, tiled_member(json, "tiles"))
        read_tile(reader, tile, count, &tiles[tiled_integer(reader, tile, "id", 0, 0, count - 1)]);
    set->label = tiled_label(reader, json, (reel_tile_label){0});
    set->tiles = tiles;
    set->tile_count = tiles ? count : 0;
    set->offset = tiled_pair(reader, tiled_member(json, "tileoffset"), "x", "y", 0);
    set->anchor = read_anchor(reader, json);
    set->fills_cells = strcmp(tiled_text(json, "tilerendersize", ""), "grid") == 0;
    read_grounds(reader, json, set);
}

void tiled_read_set(tiled_reader *reader, const cJSON *json) {
    reel_tile_map *map = reader->map;
    int least = map->set_count ? map->sets[map->set_count - 1].first_id : 1;
    reel_tile_set set = {.first_id =
                             tiled_integer(reader, json, "firstgid", 1, least, REEL_TILE_ID)};
    const char *owner = reader->path, *path = tiled_path(reader, json, "source");
    cJSON *file = path ? tiled_open(reader, path) : NULL;
    if (!reader->failed)
        read_tiles(reader, path ? file : json, &set);
    cJSON_Delete(file);
    reader->path = owner;
    if (path && reader->failed)
        reel_fail_within(reader->error, "%s", owner);
    if (!REEL_RESERVE(map->memory, reader->sets, reader->set_capacity, map->set_count + 1) ||
        !REEL_RESERVE(map->memory, reader->set_paths, reader->set_path_capacity,
                      map->set_count + 1)) {
        tiled_fail(reader, NULL, "the map takes too much memory");
        return;
    }
    reader->set_paths[map->set_count] = path;
    reader->sets[map->set_count++] = set;
    map->sets = reader->sets;
}

bool tiled_check_cell(tiled_reader *reader, const cJSON *json, uint32_t cell) {
    if ((cell & REEL_TILE_ID) && !reel_tile_map_find_set(reader->map, cell))
        tiled_fail(reader, json, "it has tile %u, which is in none of the tile sets",
                   cell & REEL_TILE_ID);
    return !reader->failed;
}
