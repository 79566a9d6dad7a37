// Objects, and the templates that they start from. Each shape becomes an outline in pixels.
#include "tiled.h"

#include <string.h>

enum {
    ELLIPSE_POINTS = 16
};

// An object, and what its template supplies; `base` may be NULL.
typedef struct layered {
    const cJSON *own, *base;
} layered;

static const cJSON *owner_of(layered json, const char *key) {
    return tiled_member(json.own, key) ? json.own : json.base;
}

static float number_of(tiled_reader *reader, layered json, const char *key) {
    return (float)tiled_number(reader, owner_of(json, key), key, 0);
}

static bool has_shape(layered json, const char *key) {
    const cJSON *shape = tiled_member(owner_of(json, key), key);
    return shape && !cJSON_IsFalse(shape);
}

static const tiled_template *find_template(tiled_reader *reader, const char *path) {
    for (int i = 0; i < reader->template_count; i++) {
        if (strcmp(reader->templates[i].path, path) == 0)
            return &reader->templates[i];
    }
    if (!REEL_RESERVE(NULL, reader->templates, reader->template_capacity,
                      reader->template_count + 1)) {
        tiled_fail(reader, NULL, "out of memory");
        return NULL;
    }
    const char *owner = reader->path;
    tiled_template *found = &reader->templates[reader->template_count++];
    *found = (tiled_template){path, tiled_open(reader, path)};
    if (!tiled_member(found->root, "object"))
        tiled_fail(reader, NULL, "this is not a template");
    reader->path = owner;
    if (reader->failed)
        reel_fail_within(reader->error, "%s", owner);
    return reader->failed ? NULL : found;
}

static uint32_t cell_of(tiled_reader *reader, const cJSON *json) {
    return (uint32_t)fmax(tiled_number(reader, json, "gid", 0), 0);
}

// A template counts its tiles from a set of its own, which the map has too.
static uint32_t template_cell(tiled_reader *reader, const tiled_template *base) {
    uint32_t cell = cell_of(reader, tiled_member(base->root, "object"));
    const cJSON *set = tiled_member(base->root, "tileset");
    const char *owner = reader->path;
    reader->path = base->path;
    const char *path = cell ? tiled_path(reader, set, "source") : NULL;
    uint32_t first = (uint32_t)tiled_integer(reader, set, "firstgid", 1, 1, REEL_TILE_ID);
    int index = 0;
    while (path && index < reader->map->set_count &&
           !(reader->set_paths[index] && strcmp(reader->set_paths[index], path) == 0))
        index++;
    if (cell && (!path || index == reader->map->set_count))
        tiled_fail(reader, set, "its tile set is not one of those of %s", owner);
    reader->path = owner;
    return cell && !reader->failed ? cell - first + (uint32_t)reader->sets[index].first_id : 0;
}

// XML has "x,y x,y" in place of a list.
static void read_points(tiled_reader *reader, const cJSON *shape, reel_bytes *points) {
    const char *text = tiled_text(shape, "points", "");
    while (*(text += strspn(text, ", \t\n")) && !reader->failed) {
        size_t length = strcspn(text, ", \t\n");
        cJSON *number = cJSON_ParseWithLength(text, length);
        bool is_good = cJSON_IsNumber(number) && fabs(number->valuedouble) <= UINT32_MAX;
        float value = is_good ? (float)number->valuedouble : 0;
        cJSON_Delete(number);
        if (!is_good)
            tiled_fail(reader, shape, "'%.*s' is not a number", (int)fmin((double)length, 20),
                       text);
        reel_bytes_append(points, &value, sizeof value);
        text += length;
    }
    TILED_EACH (item, cJSON_IsArray(shape) ? shape : NULL) {
        reel_vec2 point = tiled_pair(reader, item, "x", "y", 0);
        reel_bytes_append(points, &point, sizeof point);
    }
}

static void add_box(reel_bytes *points, reel_vec2 corner, reel_vec2 size) {
    const reel_vec2 corners[] = {corner,
                                 {corner.x + size.x, corner.y},
                                 {corner.x + size.x, corner.y + size.y},
                                 {corner.x, corner.y + size.y}};
    reel_bytes_append(points, corners, sizeof corners);
}

static void size_tile(tiled_reader *reader, reel_tile_object *object) {
    const reel_tile_set *set = reel_tile_map_find_set(reader->map, object->cell);
    reel_vec4 source = set->tiles[(object->cell & REEL_TILE_ID) - set->first_id].source;
    if (object->size.x == 0 || object->size.y == 0)
        object->size = (reel_vec2){source.z, source.w};
    reel_vec2 size = object->size;
    object->corner = (reel_vec2){size.x * (set->offset.x / reel_max(source.z, 1) - set->anchor.x),
                                 size.y * (set->offset.y / reel_max(source.w, 1) - set->anchor.y)};
}

// Lists the outline from the object's own origin, and returns the point that it is placed by.
static reel_vec2 outline(tiled_reader *reader, layered json, reel_tile_object *object,
                         reel_bytes *points) {
    reel_vec2 size = object->size, middle = {size.x / 2, size.y / 2};
    const char *line = has_shape(json, "polygon") ? "polygon" : "polyline";
    object->shape = REEL_TILE_SHAPE_AREA;
    if (object->cell & REEL_TILE_ID) {
        object->shape = REEL_TILE_SHAPE_TILE;
        size_tile(reader, object);
        add_box(points, object->corner, object->size);
    } else if (has_shape(json, line)) {
        object->shape = has_shape(json, "polygon") ? REEL_TILE_SHAPE_AREA : REEL_TILE_SHAPE_LINE;
        read_points(reader, tiled_member(owner_of(json, line), line), points);
    } else if (has_shape(json, "point") || (size.x == 0 && size.y == 0)) {
        object->shape = REEL_TILE_SHAPE_POINT;
    } else if (has_shape(json, "ellipse")) {
        for (int i = 0; i < ELLIPSE_POINTS; i++) {
            double angle = 2 * REEL_PI * i / ELLIPSE_POINTS;
            reel_vec2 point = {middle.x * (1 + (float)reel_cos(angle)),
                               middle.y * (1 + (float)reel_sin(angle))};
            reel_bytes_append(points, &point, sizeof point);
        }
        return middle;
    } else {
        add_box(points, (reel_vec2){0, 0}, size);
        return middle;
    }
    return (reel_vec2){0, 0};
}

// An isometric map measures along its diamonds, with the height of one as the unit of both axes.
static reel_vec2 slant(const reel_tile_map *map, reel_vec2 offset) {
    float half_width = (float)map->cell_width / (float)map->cell_height / 2;
    return (reel_vec2){(offset.x - offset.y) * half_width, (offset.x + offset.y) / 2};
}

static reel_vec2 on_screen(const reel_tile_map *map, reel_vec2 offset, bool is_slanted,
                           float rotation) {
    offset = is_slanted ? slant(map, offset) : offset;
    float cosine = (float)reel_cos(rotation), sine = (float)reel_sin(rotation);
    return (reel_vec2){offset.x * cosine - offset.y * sine, offset.x * sine + offset.y * cosine};
}

static void place_object(tiled_reader *reader, layered json, bool is_isometric,
                         reel_tile_object *object) {
    const reel_tile_map *map = reader->map;
    reel_bytes list = {0};
    reel_vec2 middle = outline(reader, json, object, &list);
    if (list.failed)
        tiled_fail(reader, NULL, "out of memory");
    bool is_slanted =
        is_isometric && object->shape != REEL_TILE_SHAPE_TILE && !has_shape(json, "text");
    reel_vec2 origin = on_screen(map, tiled_pair(reader, json.own, "x", "y", 0), is_isometric, 0);
    reel_vec2 shift = on_screen(map, middle, is_slanted, object->rotation);
    origin.x += is_isometric ? reel_tile_map_to_pixels(map, (reel_vec2){0, 0}).x : 0;
    object->position = (reel_vec2){origin.x + shift.x, origin.y + shift.y};
    reel_vec2 *points = tiled_alloc(reader, list.size, 1);
    object->points = points;
    object->point_count = points ? (int)(list.size / sizeof *points) : 0;
    for (int i = 0; i < object->point_count; i++) {
        reel_vec2 point = ((const reel_vec2 *)list.data)[i];
        points[i] = on_screen(map, (reel_vec2){point.x - middle.x, point.y - middle.y}, is_slanted,
                              object->rotation);
    }
    reel_bytes_free(&list);
}

static void read_object(tiled_reader *reader, const cJSON *own, bool is_isometric,
                        reel_tile_object *object) {
    const char *path = tiled_path(reader, own, "template");
    const tiled_template *base = path ? find_template(reader, path) : NULL;
    layered json = {own, base ? tiled_member(base->root, "object") : NULL};
    object->cell =
        base && !tiled_member(own, "gid") ? template_cell(reader, base) : cell_of(reader, own);
    if (!tiled_check_cell(reader, own, object->cell))
        return;
    const reel_tile_set *set = reel_tile_map_find_set(reader->map, object->cell);
    object->label = set ? set->tiles[(object->cell & REEL_TILE_ID) - set->first_id].label
                        : (reel_tile_label){"", ""};
    object->label = tiled_label(reader, own, tiled_label(reader, json.base, object->label));
    object->size.x = number_of(reader, json, "width");
    object->size.y = number_of(reader, json, "height");
    object->rotation = (float)(fmod(number_of(reader, json, "rotation"), 360) * (REEL_PI / 180));
    object->hidden = !tiled_flag(owner_of(json, "visible"), "visible", true);
    place_object(reader, json, is_isometric, object);
}

const reel_tile_object *tiled_read_objects(tiled_reader *reader, const cJSON *layer,
                                           bool is_isometric, int *count) {
    const cJSON *list = tiled_member(layer, "objects");
    reel_tile_object *objects = tiled_alloc(reader, cJSON_GetArraySize(list), sizeof *objects);
    *count = 0;
    TILED_EACH (json, list)
        read_object(reader, json, is_isometric, &objects[(*count)++]);
    return objects;
}
