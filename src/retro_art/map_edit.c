// Making and changing isometric maps.
#include "map.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

static int tile_count(const reel_iso_map *map) {
    return map->width * map->depth;
}

reel_iso_map *reel_iso_map_create(int width, int depth, reel_error *error) {
    if (width < 1 || depth < 1 || width > REEL_ISO_MAX_SIZE || depth > REEL_ISO_MAX_SIZE) {
        reel_fail(error, "a map has from 1 to %d tiles each way, not %d x %d", REEL_ISO_MAX_SIZE,
                  width, depth);
        return NULL;
    }
    reel_iso_map *map = calloc(1, sizeof *map);
    reel_iso_tile *tiles = calloc((size_t)width * depth, sizeof *tiles);
    if (!map || !tiles) {
        free(map);
        free(tiles);
        reel_fail(error, "out of memory");
        return NULL;
    }
    *map = (reel_iso_map){.width = width, .depth = depth, .headroom = 96, .tiles = tiles};
    for (int i = 0; i < tile_count(map); i++)
        tiles[i] = (reel_iso_tile){{2, 2, 2, 2}, .is_present = true};
    reel_iso_map_define_surface(map, "ground", NULL, NULL);
    return map;
}

void reel_iso_map_destroy(reel_iso_map *map) {
    if (!map)
        return;
    free(map->tiles);
    free(map->objects);
    reel_bytes_free(&map->heading);
    free(map);
}

reel_iso_tile *reel_iso_map_tile(const reel_iso_map *map, int x, int z) {
    bool is_inside = x >= 0 && z >= 0 && x < map->width && z < map->depth;
    return is_inside ? &map->tiles[z * map->width + x] : NULL;
}

bool reel_iso_map_resize(reel_iso_map *map, int width, int depth, reel_error *error) {
    reel_iso_map *resized = reel_iso_map_create(width, depth, error);
    if (!resized)
        return false;
    for (int i = 0; i < tile_count(map); i++) {
        reel_iso_tile *kept = reel_iso_map_tile(resized, i % map->width, i / map->width);
        if (kept)
            *kept = map->tiles[i];
        map->tiles[i].is_selected = !kept;
    }
    reel_iso_map_remove_objects(map);
    free(map->tiles);
    map->tiles = resized->tiles;
    map->width = width;
    map->depth = depth;
    free(resized);
    return true;
}

static bool are_alike(const reel_iso_tile *a, const reel_iso_tile *b) {
    return a->is_present == b->is_present &&
           (!a->is_present ||
            (a->surface == b->surface && memcmp(a->corners, b->corners, sizeof a->corners) == 0));
}

void reel_iso_map_select_alike(reel_iso_map *map, int x, int z) {
    const reel_iso_tile *first = reel_iso_map_tile(map, x, z);
    int *queue = malloc(tile_count(map) * sizeof *queue), count = 0;
    bool *is_queued = calloc(tile_count(map), sizeof *is_queued);
    if (first && queue && is_queued)
        queue[count++] = (int)(first - map->tiles);
    for (int next = 0; next < count; next++) {
        int at = queue[next];
        map->tiles[at].is_selected = is_queued[at] = true;
        for (int side = 0; side < 4; side++) {
            const reel_iso_tile *tile =
                reel_iso_map_tile(map, at % map->width + (side == 0) - (side == 1),
                                  at / map->width + (side == 2) - (side == 3));
            if (tile && !is_queued[tile - map->tiles] && are_alike(tile, first)) {
                is_queued[tile - map->tiles] = true;
                queue[count++] = (int)(tile - map->tiles);
            }
        }
    }
    free(queue);
    free(is_queued);
}

int map_lowest(const reel_iso_tile *tile) {
    int lowest = REEL_ISO_MAX_HEIGHT;
    for (int i = 0; i < 4; i++)
        lowest = tile->corners[i] < lowest ? tile->corners[i] : lowest;
    return lowest;
}

int map_highest(const reel_iso_tile *tile) {
    int highest = 0;
    for (int i = 0; i < 4; i++)
        highest = tile->corners[i] > highest ? tile->corners[i] : highest;
    return highest;
}

bool map_check_tile(const reel_iso_map *map, const reel_iso_tile *tile, reel_error *error) {
    if (tile->surface >= map->surface_count)
        return reel_fail(error, "the map has no surface with the index %d", tile->surface);
    return map_highest(tile) - map_lowest(tile) <= REEL_ISO_MAX_SLOPE ||
           reel_fail(error,
                     "a tile's corners may differ by at most %d half units; raise the whole "
                     "tile to make a cliff",
                     REEL_ISO_MAX_SLOPE);
}

bool reel_iso_map_place(reel_iso_map *map, reel_iso_tile tile, reel_error *error) {
    tile = tile.is_present ? tile : (reel_iso_tile){0};
    tile.is_selected = true;
    if (!map_check_tile(map, &tile, error))
        return false;
    for (int i = 0; i < tile_count(map); i++)
        if (map->tiles[i].is_selected)
            map->tiles[i] = tile;
    return true;
}

// Whether a selected tile has a corner at the same place and height as this one.
static bool meets_selection(const reel_iso_map *map, int index, int corner) {
    static const int across[4] = {0, 1, 1, 0}, along[4] = {0, 0, 1, 1};
    int x = index % map->width + across[corner], z = index / map->width + along[corner];
    for (int other = 0; other < 4; other++) {
        const reel_iso_tile *tile = reel_iso_map_tile(map, x - across[other], z - along[other]);
        if (tile && tile->is_selected && tile->is_present &&
            tile->corners[other] == map->tiles[index].corners[corner])
            return true;
    }
    return false;
}

// `corners` has a bit for each corner of a selected tile that moves.
static bool move_corners(reel_iso_map *map, unsigned corners, bool is_smooth, int half_units,
                         reel_error *error) {
    reel_iso_tile *moved = malloc(tile_count(map) * sizeof *moved);
    bool is_good = moved || reel_fail(error, "out of memory");
    for (int i = 0; is_good && i < tile_count(map); i++) {
        moved[i] = map->tiles[i];
        for (int corner = 0; moved[i].is_present && is_good && corner < 4; corner++) {
            bool moves = is_smooth ? meets_selection(map, i, corner)
                                   : moved[i].is_selected && corners >> corner & 1;
            int64_t height = moved[i].corners[corner] + (moves ? (int64_t)half_units : 0);
            moved[i].corners[corner] = (uint8_t)height;
            if (height < 0 || height > REEL_ISO_MAX_HEIGHT)
                is_good = reel_fail(error, "heights are from 0 to %d", REEL_ISO_MAX_HEIGHT);
        }
        is_good = (is_good && map_check_tile(map, &moved[i], error)) ||
                  reel_fail_within(error, "tile %d, %d", i % map->width, i / map->width);
    }
    if (is_good)
        memcpy(map->tiles, moved, tile_count(map) * sizeof *moved);
    free(moved);
    return is_good;
}

bool reel_iso_map_raise(reel_iso_map *map, int half_units, reel_error *error) {
    return move_corners(map, 0xf, false, half_units, error);
}

bool reel_iso_map_raise_corner(reel_iso_map *map, reel_iso_corner corner, int half_units,
                               reel_error *error) {
    if ((unsigned)corner > REEL_ISO_CORNER_WEST)
        return reel_fail(error, "a tile has no corner %d", (int)corner);
    return move_corners(map, 1U << corner, false, half_units, error);
}

bool reel_iso_map_raise_smoothly(reel_iso_map *map, int half_units, reel_error *error) {
    return move_corners(map, 0xf, true, half_units, error);
}

static bool map_is_word(const char *text) {
    if (!text || !*text || strlen(text) >= REEL_ISO_NAME_SIZE || isdigit((unsigned char)*text))
        return false;
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++)
        if (*letter < 0x80 && !isalnum(*letter) && *letter != '_')
            return false;
    return true;
}

static bool check_word(const char *text, reel_error *error) {
    return map_is_word(text) ||
           reel_fail(error,
                     "'%s' is not a name: start with a letter, and use at most %d letters, "
                     "digits and _",
                     text ? text : "", REEL_ISO_NAME_SIZE - 1);
}

static int find_surface(const reel_iso_map *map, const char *name) {
    int index = 0;
    while (index < map->surface_count && strcmp(map->surfaces[index].name, name) != 0)
        index++;
    return index;
}

// The name's own first letter, if that is free.
static char choose_letter(const reel_iso_map *map, const char *name) {
    uint32_t used = 0;
    for (int i = 1; i < map->surface_count; i++)
        used |= 1U << (map->surfaces[i].letter - 'a');
    int letter = name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' : 0;
    while (used >> letter & 1)
        letter = (letter + 1) % 26;
    return (char)('a' + letter);
}

bool reel_iso_map_define_surface(reel_iso_map *map, const char *name,
                                 const reel_iso_surface_def *def, reel_error *error) {
    reel_iso_surface_def resolved = def ? *def : (reel_iso_surface_def){0};
    if (!check_word(name, error) ||
        !reel_fields_resolve(&reel_iso_surface_def_fields, &resolved, error))
        return false;
    int index = find_surface(map, name);
    if (index == REEL_ISO_MAX_SURFACES)
        return reel_fail(error, "a map has at most %d surfaces", REEL_ISO_MAX_SURFACES);
    reel_iso_surface *surface = &map->surfaces[index];
    surface->def = resolved;
    if (index == map->surface_count) {
        snprintf(surface->name, sizeof surface->name, "%s", name);
        surface->letter = index == 0 ? 0 : choose_letter(map, name);
        map->surface_count++;
    }
    return true;
}

bool reel_iso_map_set_surface(reel_iso_map *map, const char *name, reel_error *error) {
    reel_suggestion nearest = {.wanted = name ? name : ""};
    int index = find_surface(map, nearest.wanted);
    for (int i = 0; i < map->surface_count; i++)
        reel_suggestion_offer(&nearest, map->surfaces[i].name);
    if (index == map->surface_count)
        return reel_fail(error, "the map has no surface '%s'%s", nearest.wanted, nearest.hint);
    for (int i = 0; i < tile_count(map); i++)
        if (map->tiles[i].is_selected && map->tiles[i].is_present)
            map->tiles[i].surface = (uint8_t)index;
    return true;
}

bool reel_iso_map_add_object(reel_iso_map *map, const char *kind, float x, float z, int value,
                             reel_error *error) {
    if (!check_word(kind, error))
        return false;
    if (!(x >= 0 && z >= 0 && x < (float)map->width && z < (float)map->depth))
        return reel_fail(error, "%g, %g is outside the map's %d x %d tiles", x, z, map->width,
                         map->depth);
    reel_iso_map_object object = {.x = x, .z = z, .value = value};
    snprintf(object.kind, sizeof object.kind, "%s", kind);
    if (!REEL_RESERVE(NULL, map->objects, map->object_capacity, map->object_count + 1))
        return reel_fail(error, "out of memory");
    map->objects[map->object_count++] = object;
    return true;
}

int reel_iso_map_remove_objects(reel_iso_map *map) {
    int count = map->object_count;
    map->object_count = 0;
    for (int i = 0; i < count; i++)
        if (!reel_iso_map_tile(map, (int)map->objects[i].x, (int)map->objects[i].z)->is_selected)
            map->objects[map->object_count++] = map->objects[i];
    return count - map->object_count;
}
