// The text of a map file, and the collision data that other programs read.
#include "map.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>

#include "reel_fields.h"

enum {
    MAP_VERSION = 1,
    MOST_HEADROOM = 2048,
};

static const char *const layer_names[] = {"back", "middle", "front"};

static bool fail_here(const reel_data_entry *entry, reel_error *error) {
    reel_error cause = error ? *error : (reel_error){0};
    return reel_data_fail(entry, NULL, error, "%s", cause.message);
}

static bool is_whole(const reel_data_value *value) {
    double number = value->token.number;
    return value->token.kind == REEL_TOKEN_KIND_NUMBER && fabs(number) <= INT32_MAX &&
           number == floor(number);
}

static bool read_integers(const reel_data_entry *entry, int count, int *numbers, const char *form,
                          reel_error *error) {
    for (int i = 0; i < count; i++) {
        if (entry->value_count != count || !is_whole(&entry->values[i]))
            return reel_data_fail(entry, NULL, error, "write it with whole numbers, as: %s", form);
        numbers[i] = (int)entry->values[i].token.number;
    }
    return true;
}

static bool read_surface(reel_iso_map *map, const reel_data_entry *entry, reel_error *error) {
    bool is_ground = entry->value_count == 1 && strcmp(entry->values[0].text, "ground") == 0;
    const char *letter = entry->value_count == 2 ? entry->values[1].text : "";
    if (!is_ground && (strlen(letter) != 1 || !isalpha((unsigned char)*letter)))
        return reel_data_fail(entry, NULL, error,
                              "write a name and a letter, as: surface ice i { grip 0.15 }");
    for (int i = 0; !is_ground && i < map->surface_count; i++)
        if (map->surfaces[i].letter == tolower(*letter) ||
            strcmp(map->surfaces[i].name, entry->values[0].text) == 0)
            return reel_data_fail(entry, NULL, error, "the surface '%s' has that name or letter",
                                  map->surfaces[i].name);
    reel_iso_surface_def def = {0};
    if (!reel_data_read(entry, &(reel_data_target){&reel_iso_surface_def_fields, &def}, error))
        return false;
    if (!reel_iso_map_define_surface(map, entry->values[0].text, &def, error))
        return fail_here(entry, error);
    if (!is_ground)
        map->surfaces[map->surface_count - 1].letter = (char)tolower(*letter);
    return true;
}

// A tile is "." for a pit; or a height, perhaps "^" and how much higher each corner is, and
// perhaps the letter of a surface.
static bool read_tile(const reel_iso_map *map, const char *text, int length, reel_iso_tile *tile,
                      reel_error *error) {
    *tile = (reel_iso_tile){0};
    if (length == 1 && *text == '.')
        return true;
    char *rest = NULL;
    long height = isdigit((unsigned char)*text) ? strtol(text, &rest, 10) : -1;
    bool has_raises = rest && *rest == '^' && strspn(rest + 1, "0123456789") == 4;
    const char *letter = has_raises ? rest + 5 : rest;
    if (!letter || text + length - letter > 1 ||
        (letter < text + length && !isalpha(*letter & 255)))
        return reel_fail(error, "expected a tile such as 4, 4^1100, 4i or a dot");
    for (int i = 0; i < 4; i++) {
        int raise = has_raises ? rest[1 + i] - '0' : 0;
        if (height > REEL_ISO_MAX_HEIGHT - raise)
            return reel_fail(error, "heights are from 0 to %d", REEL_ISO_MAX_HEIGHT);
        tile->corners[i] = (uint8_t)(height + raise);
    }
    tile->is_present = true;
    for (int i = 1; letter < text + length && i < map->surface_count; i++)
        tile->surface = map->surfaces[i].letter == tolower(*letter) ? (uint8_t)i : tile->surface;
    if (letter < text + length && tile->surface == 0)
        return reel_fail(error, "no surface has the letter %c", *letter);
    return map_check_tile(map, tile, error);
}

static bool read_row(reel_iso_map *map, const reel_data_entry *entry, int z, reel_error *error) {
    static const char gaps[] = " \t,";
    if (entry->value_count != 1)
        return reel_data_fail(entry, NULL, error, "write its tiles in quotes, as: row \"2 2 4\"");
    if (z >= map->depth)
        return reel_data_fail(entry, NULL, error, "the map's size has only %d rows", map->depth);
    int x = 0;
    for (const char *text = entry->values[0].text; *(text += strspn(text, gaps)); x++) {
        int length = (int)strcspn(text, gaps);
        if (x < map->width && !read_tile(map, text, length, reel_iso_map_tile(map, x, z), error)) {
            reel_fail_within(error, "tile %d, %d ('%.*s')", x, z, length, text);
            return fail_here(entry, error);
        }
        text += length;
    }
    return x == map->width ||
           reel_data_fail(entry, NULL, error, "this row has %d tiles, and the map's size says %d",
                          x, map->width);
}

static bool read_object(reel_iso_map *map, const reel_data_entry *entry, reel_error *error) {
    const reel_data_value *values = entry->values;
    int count = entry->value_count;
    if (count < 3 || count > 4 || values[1].token.kind != REEL_TOKEN_KIND_NUMBER ||
        values[2].token.kind != REEL_TOKEN_KIND_NUMBER || (count == 4 && !is_whole(&values[3])))
        return reel_data_fail(
            entry, NULL, error,
            "write a kind, X, Z and perhaps a whole number, as: object gem 3.5 4");
    return reel_iso_map_add_object(map, values[0].text,
                                   (float)fmin(fmax(values[1].token.number, -1e9), 1e9),
                                   (float)fmin(fmax(values[2].token.number, -1e9), 1e9),
                                   count == 4 ? (int)values[3].token.number : 0, error) ||
           fail_here(entry, error);
}

static bool read_entry(reel_iso_map *map, const reel_data_entry *entry, int *rows,
                       reel_error *error) {
    static const char *const names[] = {"version", "size", "surface", "headroom", "row",
                                        "object",  "back", "middle",  "front"};
    if (reel_data_is(entry, "row"))
        return read_row(map, entry, (*rows)++, error);
    if (reel_data_is(entry, "object"))
        return read_object(map, entry, error);
    if (reel_data_is(entry, "headroom"))
        return read_integers(entry, 1, &map->headroom, "headroom 96", error) &&
               ((map->headroom >= 0 && map->headroom <= MOST_HEADROOM && map->headroom % 8 == 0) ||
                reel_data_fail(entry, NULL, error, "headroom must be from 0 to %d, in steps of 8",
                               MOST_HEADROOM));
    for (int i = 0; i < REEL_COUNT(layer_names); i++) {
        if (!reel_data_is(entry, layer_names[i]))
            continue;
        if (entry->value_count != 1 || strlen(entry->values[0].text) >= sizeof map->layers[i])
            return reel_data_fail(entry, NULL, error, "expected one path, of at most 255 bytes");
        snprintf(map->layers[i], sizeof map->layers[i], "%s", entry->values[0].text);
    }
    reel_suggestion nearest = {.wanted = entry->name.text};
    for (int i = 0; i < REEL_COUNT(names); i++) {
        if (reel_data_is(entry, names[i]))
            return true;
        reel_suggestion_offer(&nearest, names[i]);
    }
    return reel_data_fail(entry, NULL, error, "unknown name '%s'%s", nearest.wanted, nearest.hint);
}

static bool read_entries(reel_iso_map *map, const reel_data *data, reel_error *error) {
    const reel_data_entry *first = reel_data_root(data)->first;
    int rows = 0;
    for (const reel_data_entry *entry = first; entry; entry = entry->next)
        if (reel_data_is(entry, "surface") && !read_surface(map, entry, error))
            return false;
    for (const reel_data_entry *entry = first; entry; entry = entry->next)
        if (!read_entry(map, entry, &rows, error))
            return false;
    const char *text = reel_data_text(data);
    reel_bytes_append(&map->heading, text, (size_t)(first->name.token.start - text));
    return rows == map->depth ||
           reel_data_fail(reel_data_find(data, "size"), NULL, error,
                          "the size says %d rows, but there are %d", map->depth, rows);
}

static reel_iso_map *read_map(const reel_data *data, const char *path, reel_error *error) {
    const reel_data_entry *size = reel_data_find(data, "size");
    int sides[2] = {0};
    if (!reel_data_check_version(reel_data_root(data), MAP_VERSION, error))
        return NULL;
    if (size ? !read_integers(size, 2, sides, "size 16 16", error)
             : !reel_fail(error, "%s: a map needs a size, as: size 16 16", path))
        return NULL;
    reel_iso_map *map = reel_iso_map_create(sides[0], sides[1], error);
    if (map ? read_entries(map, data, error) : fail_here(size, error))
        return map;
    reel_iso_map_destroy(map);
    return NULL;
}

reel_iso_map *reel_iso_map_load(reel_source source, const char *path, reel_error *error) {
    reel_data *data = reel_data_load(source, path, error);
    reel_iso_map *map = data ? read_map(data, path, error) : NULL;
    reel_data_destroy(data);
    return map;
}

static void print_surface(const reel_iso_surface *surface, reel_bytes *text) {
    const reel_iso_surface_def *def = &surface->def;
    reel_bytes_print(text, "surface %s %.1s%s{ color #%02x%02x%02x", surface->name,
                     &surface->letter, surface->letter ? " " : "",
                     (int)lroundf(reel_clamp(def->color.r, 0, 1) * 255),
                     (int)lroundf(reel_clamp(def->color.g, 0, 1) * 255),
                     (int)lroundf(reel_clamp(def->color.b, 0, 1) * 255));
    if (def->grip != 1) {
        reel_bytes_print(text, "; grip ");
        reel_data_print_number(text, def->grip, true);
    }
    if (def->tag != 0)
        reel_bytes_print(text, "; tag %d", def->tag);
    reel_bytes_print(text, "%s }\n", def->solid ? "; solid true" : "");
}

static void print_row(const reel_iso_map *map, int z, reel_bytes *text) {
    reel_bytes_print(text, "row \"");
    for (int x = 0; x < map->width; x++) {
        const reel_iso_tile *tile = reel_iso_map_tile(map, x, z);
        int lowest = map_lowest(tile);
        reel_bytes_print(text, "%s%s", x > 0 ? " " : "", tile->is_present ? "" : ".");
        if (!tile->is_present)
            continue;
        reel_bytes_print(text, "%d", lowest);
        for (int i = 0; map_highest(tile) > lowest && i < 4; i++)
            reel_bytes_print(text, "%s%d", i == 0 ? "^" : "", tile->corners[i] - lowest);
        reel_bytes_print(text, "%.1s", &map->surfaces[tile->surface].letter);
    }
    reel_bytes_print(text, "\"\n");
}

static void print_place(const reel_iso_map_object *object, const char *between, reel_bytes *text) {
    reel_data_print_number(text, object->x, true);
    reel_bytes_print(text, "%s", between);
    reel_data_print_number(text, object->z, true);
}

void reel_iso_map_print(const reel_iso_map *map, reel_bytes *text) {
    reel_bytes_print(text, "%sversion %d\nsize %d %d\nheadroom %d\n",
                     map->heading.data ? (const char *)map->heading.data : "", MAP_VERSION,
                     map->width, map->depth, map->headroom);
    for (int i = 0; i < REEL_COUNT(layer_names); i++) {
        if (map->layers[i][0]) {
            reel_bytes_print(text, "%s ", layer_names[i]);
            reel_data_print_text(text, map->layers[i]);
            reel_bytes_print(text, "\n");
        }
    }
    reel_bytes_print(text, "\n");
    for (int i = 0; i < map->surface_count; i++)
        print_surface(&map->surfaces[i], text);
    reel_bytes_print(text, "\n");
    for (int z = 0; z < map->depth; z++)
        print_row(map, z, text);
    for (int i = 0; i < map->object_count; i++) {
        reel_bytes_print(text, "%sobject %s ", i == 0 ? "\n" : "", map->objects[i].kind);
        print_place(&map->objects[i], " ", text);
        if (map->objects[i].value != 0)
            reel_bytes_print(text, " %d", map->objects[i].value);
        reel_bytes_print(text, "\n");
    }
}

static void print_json_tile(const reel_iso_tile *tile, reel_bytes *json) {
    const uint8_t *corners = tile->corners;
    if (tile->is_present)
        reel_bytes_print(json, "{\"corners\": [%d, %d, %d, %d], \"fold\": \"%s\", \"surface\": %d}",
                         corners[0] * ISO_HALF_UNIT, corners[1] * ISO_HALF_UNIT,
                         corners[2] * ISO_HALF_UNIT, corners[3] * ISO_HALF_UNIT,
                         iso_folds_across(corners) ? "east-west" : "north-south", tile->surface);
    else
        reel_bytes_print(json, "null");
}

// Names are words, so they need no escapes.
void reel_iso_map_collision(const reel_iso_map *map, reel_bytes *json) {
    reel_bytes_print(json, "{\"format\": 1, \"width\": %d, \"depth\": %d, \"tile_size\": 16,\n",
                     map->width, map->depth);
    reel_bytes_print(json, "\"surfaces\": [");
    for (int i = 0; i < map->surface_count; i++) {
        const reel_iso_surface *surface = &map->surfaces[i];
        reel_bytes_print(
            json, "%s\n{\"name\": \"%s\", \"tag\": %d, \"solid\": %s, \"grip\": ", i ? "," : "",
            surface->name, surface->def.tag, surface->def.solid ? "true" : "false");
        reel_data_print_number(json, surface->def.grip, true);
        reel_bytes_print(json, "}");
    }
    reel_bytes_print(json, "],\n\"objects\": [");
    for (int i = 0; i < map->object_count; i++) {
        reel_bytes_print(json, "%s\n{\"kind\": \"%s\", \"value\": %d, \"x\": ", i ? "," : "",
                         map->objects[i].kind, map->objects[i].value);
        print_place(&map->objects[i], ", \"z\": ", json);
        reel_bytes_print(json, "}");
    }
    reel_bytes_print(json, "],\n\"tiles\": [");
    for (int i = 0; i < map->width * map->depth; i++) {
        reel_bytes_print(json, "%s\n", i ? "," : "");
        print_json_tile(&map->tiles[i], json);
    }
    reel_bytes_print(json, "]}\n");
}
