// Isometric maps for the editor. Each call takes a map's path and its text, so that the text is all
// the state there is, and undo needs nothing from this side.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../gba/map_export.h"
#include "editor.h"
#include "world/world_private.h"

#define TEMPLATE_IMAGE "the map's template"

static bool read_given(void *context, const char *path, size_t most, reel_bytes *bytes,
                       reel_error *error) {
    (void)most;
    const script_text *text = context;
    *bytes = (reel_bytes){0};
    reel_bytes_append(bytes, text->data, text->size);
    return !bytes->failed || reel_fail(error, "%s: out of memory", path);
}

// The selection is a character for each tile, with "1" for those in it.
static reel_iso_map *open_map(const script_text *arguments, reel_error *error) {
    reel_source source = {read_given, (void *)&arguments[1]};
    reel_iso_map *map = reel_iso_map_load(source, arguments[0].data, error);
    for (size_t i = 0; map && i < (size_t)map->width * map->depth && i < arguments[2].size; i++)
        map->tiles[i].is_selected = arguments[2].data[i] == '1';
    return map;
}

enum {
    MOST_WORDS = 10,
};

// The words of a request, which are a line each. Those that are not there are empty.
typedef struct request {
    const char *words[MOST_WORDS];
    float numbers[MOST_WORDS];
    int integers[MOST_WORDS];
} request;

static request split_request(char *text) {
    request asked;
    for (int i = 0; i < MOST_WORDS; i++) {
        asked.words[i] = text;
        text += strcspn(text, "\n");
        if (*text)
            *text++ = '\0';
        double number = strtod(asked.words[i], NULL);
        number = fmin(fmax(number, INT32_MIN + 1), INT32_MAX);
        asked.numbers[i] = (float)number;
        asked.integers[i] = (int)number;
    }
    return asked;
}

static bool is(const request *asked, const char *name) {
    return strcmp(asked->words[0], name) == 0;
}

static bool place_tiles(reel_iso_map *map, const request *asked, reel_error *error) {
    reel_iso_tile tile = {.is_present = asked->words[1][0] != '\0'};
    for (int i = 0; i < 4; i++) {
        if (asked->integers[1 + i] < 0 || asked->integers[1 + i] > REEL_ISO_MAX_HEIGHT)
            return reel_fail(error, "heights are from 0 to %d", REEL_ISO_MAX_HEIGHT);
        tile.corners[i] = (uint8_t)asked->integers[1 + i];
    }
    return reel_iso_map_place(map, tile, error);
}

static bool set_layer(reel_iso_map *map, const request *asked, reel_error *error) {
    char *layer = map->layers[(unsigned)asked->integers[1] % REEL_COUNT(map->layers)];
    return snprintf(layer, sizeof map->layers[0], "%s", asked->words[2]) <
               (int)sizeof map->layers[0] ||
           reel_fail(error, "a layer's path has at most 255 bytes");
}

static bool change(reel_iso_map *map, const request *asked, reel_error *error) {
    const float *numbers = asked->numbers;
    const int *integers = asked->integers;
    if (is(asked, "select_alike"))
        reel_iso_map_select_alike(map, integers[1], integers[2]);
    else if (is(asked, "remove_objects"))
        reel_iso_map_remove_objects(map);
    else if (is(asked, "place"))
        return place_tiles(map, asked, error);
    else if (is(asked, "raise"))
        return reel_iso_map_raise(map, integers[1], error);
    else if (is(asked, "raise_smoothly"))
        return reel_iso_map_raise_smoothly(map, integers[1], error);
    else if (is(asked, "raise_corner"))
        return reel_iso_map_raise_corner(map, (reel_iso_corner)integers[1], integers[2], error);
    else if (is(asked, "surface"))
        return reel_iso_map_set_surface(map, asked->words[1], error);
    else if (is(asked, "object"))
        return reel_iso_map_add_object(map, asked->words[1], numbers[2], numbers[3], integers[4],
                                       error);
    else if (is(asked, "resize"))
        return reel_iso_map_resize(map, integers[1], integers[2], error);
    else if (is(asked, "layer"))
        return set_layer(map, asked, error);
    else if (is(asked, "define"))
        return reel_iso_map_define_surface(
            map, asked->words[1],
            &(reel_iso_surface_def){numbers[2] == 0 ? REEL_ZERO : numbers[2],
                                    integers[3],
                                    integers[4],
                                    {numbers[5], numbers[6], numbers[7], 1}},
            error);
    return true;
}

// The selection on one line, and then the map's text.
static void print_map(const reel_iso_map *map, reel_bytes *result) {
    for (int i = 0; i < map->width * map->depth; i++)
        reel_bytes_append(result, map->tiles[i].is_selected ? "1" : "0", 1);
    reel_bytes_print(result, "\n");
    reel_iso_map_print(map, result);
}

// A line for each thing that the view draws.
static bool describe(reel_world *world, const reel_iso_map *map, reel_bytes *result,
                     reel_error *error) {
    reel_image *image = reel_iso_map_template(map, error);
    int count = map->width * map->depth, *hidden = malloc(count * sizeof *hidden);
    reel_vec2 size = reel_iso_map_image_size(map);
    if (image)
        world_asset_define(
            world, REEL_ASSET_KIND_IMAGE, TEMPLATE_IMAGE,
            reel_hash_bytes(image->width, image->pixels, (size_t)(size.x * size.y) * 4), image);
    reel_bytes_print(result, "size %d %d %d %.0f %.0f\n", map->width, map->depth, map->headroom,
                     size.x, size.y);
    for (const reel_iso_tile *tile = map->tiles; tile < map->tiles + count; tile++)
        reel_bytes_print(result, "tile %d %d %d %d %d\n", tile->corners[0], tile->corners[1],
                         tile->corners[2], tile->corners[3],
                         tile->is_present ? tile->surface + 1 : 0);
    for (const reel_iso_surface *each = map->surfaces; each < map->surfaces + map->surface_count;
         each++)
        reel_bytes_print(result, "surface %s %g %d %d %.9g %.9g %.9g\n", each->name, each->def.grip,
                         each->def.tag, each->def.solid, each->def.color.r, each->def.color.g,
                         each->def.color.b);
    for (int i = 0; i < map->object_count; i++) {
        const reel_iso_map_object *object = &map->objects[i];
        reel_bytes_print(result, "object %s %g %g %g %d\n", object->kind, object->x, object->z,
                         reel_iso_map_height(map, object->x, object->z), object->value);
    }
    for (int i = 0, found = hidden ? reel_iso_map_hidden_tiles(map, hidden, count) : 0; i < found;
         i++)
        reel_bytes_print(result, "hidden %d\n", hidden[i]);
    for (int i = 0; i < REEL_COUNT(map->layers); i++)
        reel_bytes_print(result, "layer %s\n", map->layers[i]);
    free(hidden);
    return image != NULL;
}

static bool answer(editor_session *session, reel_iso_map *map, const char *path,
                   const request *asked, reel_bytes *result, reel_error *error) {
    char found[REEL_PATH_SIZE];
    reel_iso_pick pick;
    if (is(asked, "describe"))
        return describe(session->world, map, result, error);
    if (is(asked, "export"))
        return reel_folder_find(session->folder, path, found, error) &&
               map_export(map, found, NULL, result, error);
    if (is(asked, "check"))
        return map_check_layers(reel_source_folder(session->folder), map, path, result, error);
    if (is(asked, "pick")) {
        if (reel_iso_map_pick(map, (reel_vec2){asked->numbers[1], asked->numbers[2]}, &pick))
            reel_bytes_print(result, "%d %d %d", pick.x, pick.z, pick.corner);
        return true;
    }
    bool is_changed = change(map, asked, error);
    if (is_changed)
        print_map(map, result);
    return is_changed;
}

bool editor_iso_map(editor_session *session, const script_text *arguments, reel_bytes *result,
                    reel_error *error) {
    reel_iso_map *map = open_map(arguments, error);
    char *words = map ? strdup(arguments[3].data) : NULL;
    bool is_done = map && (words || reel_fail(error, "out of memory"));
    if (is_done) {
        request asked = split_request(words);
        is_done = answer(session, map, arguments[0].data, &asked, result, error);
    }
    free(words);
    reel_iso_map_destroy(map);
    return is_done;
}
