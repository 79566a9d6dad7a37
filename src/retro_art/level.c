// An isometric level's data: its tiles and objects, and what hides its sprites.
#include "art.h"

#include <stdlib.h>
#include <string.h>

#include "map.h"

enum {
    NAMED_TILES = 4,
    STRIP_WIDTH = 64,
    // How far to the side of its origin a sprite may reach and still meet a prop.
    SPRITE_REACH = 32,
    // A prop stands on the ground this far above its lowest pixel.
    PROP_FOOT = 3,
};

bool art_load_level(art_build *build, art_stage *stage) {
    reel_vec2 size = reel_iso_map_image_size(stage->map);
    stage->record.width = (int)size.x;
    stage->record.height = (int)size.y;
    for (int i = 0; i < ROM_LAYERS; i++) {
        char path[REEL_PATH_SIZE];
        art_bitmap *layer = &stage->layers[i];
        if (!stage->map->layers[i][0])
            continue;
        if (!reel_path_beside(stage->map_path, stage->map->layers[i], path, build->error) ||
            !art_bitmap_load(build, path, layer))
            return false;
        if (layer->width != (int)size.x || layer->height != (int)size.y)
            return reel_fail(build->error,
                             "%s: it is %d x %d pixels, and a layer of %s must be %d x %d. Paint "
                             "over the template that `reel gba export` writes",
                             path, layer->width, layer->height, stage->map_path, (int)size.x,
                             (int)size.y);
    }
    if (stage->layers[0].pixels)
        return true;
    reel_image *shaded = reel_iso_map_template(stage->map, build->error);
    bool is_made = shaded && art_bitmap_from(build, stage->map_path, shaded, &stage->layers[0]);
    reel_image_destroy(shaded);
    return is_made;
}

// Whether a tile stands out against what is behind it: at a step, or where it faces away.
static bool has_outline(const reel_iso_map *map, int x, int z) {
    const reel_iso_tile *tile = reel_iso_map_tile(map, x, z);
    const reel_iso_tile *left = reel_iso_map_tile(map, x - 1, z);
    const reel_iso_tile *right = reel_iso_map_tile(map, x, z - 1);
    if (!tile || !tile->is_present)
        return false;
    const uint8_t *corners = tile->corners;
    if (left && (!left->is_present || corners[ISO_NORTH] > left->corners[ISO_EAST] ||
                 corners[ISO_WEST] > left->corners[ISO_SOUTH]))
        return true;
    if (right && (!right->is_present || corners[ISO_NORTH] > right->corners[ISO_WEST] ||
                  corners[ISO_EAST] > right->corners[ISO_SOUTH]))
        return true;
    for (int column = MAP_DIAMOND_WIDTH / 2 - 1; column <= MAP_DIAMOND_WIDTH / 2; column++) {
        map_column rows = map_tile_column(tile, column);
        if (rows.fold < rows.back || rows.front < rows.fold)
            return true;
    }
    return false;
}

// False if nothing in front of the tile can hide what stands on it.
static bool find_horizon(const reel_iso_map *map, const bool *outlines, int x, int z,
                         int8_t *horizon) {
    const reel_iso_tile *own = reel_iso_map_tile(map, x, z);
    int lowest = own->is_present ? map_lowest(own) : -1;
    bool is_found = false;
    memset(horizon, ROM_HORIZON_OPEN, ROM_HORIZON_WIDTH);
    for (int down = 1; x + z + down < map->width + map->depth; down++) {
        for (int side = -2 + down % 2; side <= 2; side += 2) {
            int other_x = x + (down + side) / 2, other_z = z + (down - side) / 2;
            const reel_iso_tile *tile = reel_iso_map_tile(map, other_x, other_z);
            if (abs(side) > down || !tile || !outlines[tile - map->tiles] ||
                map_highest(tile) <= lowest)
                continue;
            int shift = 8 * down + own->corners[ISO_NORTH] * ISO_HALF_UNIT;
            if (own->is_present && shift - map_highest(tile) * ISO_HALF_UNIT > 32)
                continue;
            int8_t *cut = horizon + (ROM_HORIZON_WIDTH - MAP_DIAMOND_WIDTH) / 2 + 16 * side;
            for (int column = 0; column < MAP_DIAMOND_WIDTH; column++) {
                map_column rows = map_tile_column(tile, column);
                float top = reel_min(reel_min(rows.back, rows.fold), rows.front);
                cut[column] =
                    (int8_t)retro_clamp(shift + (int)ceilf(top - 0.5f), INT8_MIN, cut[column]);
            }
            is_found = true;
        }
    }
    return is_found;
}

static bool store_tiles(art_build *build, const reel_iso_map *map, rom_level *level) {
    int count = map->width * map->depth;
    rom_tile *tiles = art_alloc(build, count * sizeof *tiles);
    bool *outlines = art_alloc(build, count * sizeof *outlines), is_good = tiles && outlines;
    art_set horizons = {ROM_HORIZON_WIDTH};
    for (int i = 0; is_good && i < count; i++)
        outlines[i] = has_outline(map, i % map->width, i / map->width);
    for (int i = 0; is_good && i < count; i++) {
        int8_t horizon[ROM_HORIZON_WIDTH];
        tiles[i] = (rom_tile){.surface = map->tiles[i].surface, map->tiles[i].is_present};
        memcpy(tiles[i].corners, map->tiles[i].corners, sizeof tiles[i].corners);
        if (find_horizon(map, outlines, i % map->width, i / map->width, horizon)) {
            tiles[i].horizon = (uint16_t)(art_set_add(&horizons, horizon) + 1);
            is_good = tiles[i].horizon > 0 || art_fail_memory(build);
        }
    }
    if (is_good) {
        level->tiles = art_store(build, tiles, count * sizeof *tiles);
        level->horizons = art_store(build, horizons.records.data, horizons.records.size);
    }
    art_set_free(&horizons);
    return is_good;
}

static bool store_objects(art_build *build, const reel_iso_map *map, rom_level *level) {
    rom_object *objects = art_alloc(build, map->object_count * sizeof *objects);
    if (!objects)
        return false;
    for (int i = 0; i < map->object_count; i++) {
        const reel_iso_map_object *object = &map->objects[i];
        bool is_repeat = i > 0 && strcmp(object->kind, object[-1].kind) == 0;
        objects[i] = (rom_object){
            is_repeat ? objects[i - 1].kind
                      : art_store(build, object->kind, strlen(object->kind) + 1),
            (int)(object->x * REEL_ISO_TILE), (int)(object->z * REEL_ISO_TILE), object->value};
    }
    level->objects = (rom_list){art_store(build, objects, map->object_count * sizeof *objects),
                                (uint32_t)map->object_count};
    level->surfaces = (uint32_t)build->art->data.size;
    for (int i = 0; i < map->surface_count; i++) {
        const reel_iso_surface_def *def = &map->surfaces[i].def;
        rom_surface surface = {(int)lroundf(def->grip * REEL_RETRO_ONE), def->tag, def->solid};
        art_store(build, &surface, sizeof surface);
    }
    return true;
}

// Clears the pixels that touch this one, which is the first of them in reading order. Returns
// their box, and in `depth` for now the column of the lowest.
static rom_prop flood_prop(art_bitmap *bitmap, int start, int *queue) {
    int width = bitmap->width, count = 0, foot_sum = 0, foot_count = 1;
    rom_prop prop = {INT16_MAX, (int16_t)(start / width)};
    queue[count++] = start;
    bitmap->pixels[start] = 0;
    while (count > 0) {
        int x = queue[--count] % width, y = queue[count] / width;
        prop.left = (int16_t)(x < prop.left ? x : prop.left);
        prop.right = (int16_t)(x >= prop.right ? x + 1 : prop.right);
        if (y >= prop.bottom) {
            prop.bottom = (int16_t)(y + 1);
            foot_sum = foot_count = 0;
        }
        foot_sum += y + 1 == prop.bottom ? x : 0;
        foot_count += y + 1 == prop.bottom;
        for (int i = 0; i < 9; i++) {
            int other_x = x + i % 3 - 1, other_y = y + i / 3 - 1, at = other_y * width + other_x;
            if (other_x >= 0 && other_y >= 0 && other_x < width && other_y < bitmap->height &&
                bitmap->pixels[at]) {
                bitmap->pixels[at] = 0;
                queue[count++] = at;
            }
        }
    }
    prop.depth = foot_sum / foot_count;
    return prop;
}

static int depth_under(const art_stage *stage, const int *faces, int x, int y) {
    int code = faces[retro_clamp(y, 0, stage->record.height - 1) * stage->record.width + x];
    const reel_iso_tile *tile = code < 0 ? NULL : &stage->map->tiles[code / MAP_FACE_COUNT];
    int height = tile ? (map_lowest(tile) + map_highest(tile)) * ISO_HALF_UNIT / 2 : 0;
    return 2 * (y - stage->map->headroom + height);
}

// It uses up the middle layer's bitmap.
static bool store_props(art_build *build, art_stage *stage, const int *faces, rom_level *level) {
    art_bitmap *middle = &stage->layers[1];
    int pixels = middle->width * middle->height, count = 0, capacity = 0;
    int strip_count = (stage->record.width + STRIP_WIDTH - 1) / STRIP_WIDTH;
    int *queue = art_alloc(build, pixels * sizeof *queue);
    rom_list *strips = art_alloc(build, strip_count * sizeof *strips);
    rom_prop *props = NULL;
    if (!queue || !strips)
        return false;
    for (int i = 0; i < pixels; i++) {
        if (!middle->pixels[i])
            continue;
        if (!REEL_RESERVE(build->arena, props, capacity, count + 1))
            return art_fail_memory(build);
        rom_prop prop = flood_prop(middle, i, queue);
        prop.depth = depth_under(stage, faces, prop.depth, prop.bottom - PROP_FOOT);
        props[count++] = prop;
    }
    for (int strip = 0; strip < strip_count; strip++) {
        strips[strip].first = (uint32_t)build->art->data.size;
        for (int i = 0; i < count; i++) {
            if (props[i].right + SPRITE_REACH > strip * STRIP_WIDTH &&
                props[i].left - SPRITE_REACH < (strip + 1) * STRIP_WIDTH) {
                art_store(build, &props[i], sizeof *props);
                strips[strip].count++;
            }
        }
    }
    level->prop_strips = art_store(build, strips, strip_count * sizeof *strips);
    return true;
}

static void warn_of_hidden_ground(art_build *build, const art_stage *stage, const int *faces) {
    int tiles[NAMED_TILES], count = map_find_hidden(stage->map, faces, tiles, NAMED_TILES);
    if (count <= 0)
        return;
    reel_bytes *warnings = &build->art->warnings;
    reel_bytes_print(warnings, "%s: the ground hides itself at tile", stage->map_path);
    for (int i = 0; i < count && i < NAMED_TILES; i++)
        reel_bytes_print(warnings, "%s %d, %d", i > 0 ? ";" : "", tiles[i] % stage->map->width,
                         tiles[i] / stage->map->width);
    if (count > NAMED_TILES)
        reel_bytes_print(warnings, " and %d more", count - NAMED_TILES);
    reel_bytes_print(warnings, ". Lower what is in front, or give them a solid surface\n");
}

bool art_store_level(art_build *build, art_stage *stage) {
    const reel_iso_map *map = stage->map;
    rom_level level = {map->width, map->depth, 16 * map->depth, map->headroom};
    int *faces = map_faces(map);
    bool is_stored = (faces || art_fail_memory(build)) && store_tiles(build, map, &level) &&
                     store_objects(build, map, &level) && store_props(build, stage, faces, &level);
    if (is_stored)
        warn_of_hidden_ground(build, stage, faces);
    free(faces);
    stage->record.detail = art_store(build, &level, sizeof level);
    return is_stored;
}
