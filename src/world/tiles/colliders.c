// What of a map is solid: the shapes of tiles, and what has the property `solid` or `sensor`.
#include "tiles.h"

#include <stdlib.h>
#include <string.h>

#include <reel/data.h>

#include "world/physics/bodies.h"

typedef enum wish {
    WISH_NONE,
    WISH_YES,
    WISH_NO,
} wish;

static wish wish_of(const reel_tile_label *label, const char *name) {
    const reel_tile_property *property = reel_tile_label_find(label, name);
    bool flag;
    if (!property || !reel_data_flag(&(reel_data_value){.text = property->text}, &flag))
        return WISH_NONE;
    return flag ? WISH_YES : WISH_NO;
}

// What a label, or else its layer, or else a group around that says.
static wish find_wish(const open_map *map, const reel_tile_label *label, int layer,
                      const char *name) {
    const char *solid = strcmp(name, "solid") == 0 ? map->state->def.solid : NULL;
    wish found = wish_of(label, name);
    for (; found == WISH_NONE && layer >= 0; layer = map->file->layers[layer].parent) {
        const reel_tile_label *own = &map->file->layers[layer].label;
        found = solid && strcmp(own->name, solid) == 0 ? WISH_YES : wish_of(own, name);
    }
    return found;
}

// Sets the kind of the next colliders, and returns whether the thing is solid.
static wish choose_kind(solid_list *list, const reel_tile_label *label, int layer) {
    list->base.sensor = find_wish(list->map, label, layer, "sensor") == WISH_YES;
    list->base.one_way = find_wish(list->map, label, layer, "one_way") == WISH_YES;
    wish solid = find_wish(list->map, label, layer, "solid");
    return list->base.sensor || (list->base.one_way && solid == WISH_NONE) ? WISH_YES : solid;
}

// From the pixels of a tile's image to those of the map.
typedef struct placing {
    uint32_t cell;
    reel_vec2 image_size, pivot;
    // From the pivot, before it is turned.
    reel_vec4 box;
    float rotation;
} placing;

static reel_vec2 place_point(const placing *where, reel_vec2 point) {
    float u = point.x / reel_max(where->image_size.x, 1);
    float v = point.y / reel_max(where->image_size.y, 1);
    reel_vec2 share = where->cell & REEL_TILE_SWAP ? (reel_vec2){v, u} : (reel_vec2){u, v};
    float x =
        where->box.x + (where->cell & REEL_TILE_FLIP_X ? 1 - share.x : share.x) * where->box.z;
    float y =
        where->box.y + (where->cell & REEL_TILE_FLIP_Y ? 1 - share.y : share.y) * where->box.w;
    float cosine = (float)reel_cos(where->rotation), sine = (float)reel_sin(where->rotation);
    return (reel_vec2){where->pivot.x + x * cosine - y * sine,
                       where->pivot.y + x * sine + y * cosine};
}

// Without `where`, the shape is in the map's own pixels.
static void add_shape(solid_list *list, const reel_tile_object *shape, const placing *where) {
    reel_vec2 *points = calloc((size_t)shape->point_count + 1, sizeof *points);
    for (int i = 0; points && i < shape->point_count; i++) {
        points[i] = (reel_vec2){shape->position.x + shape->points[i].x,
                                shape->position.y + shape->points[i].y};
        points[i] = where ? place_point(where, points[i]) : points[i];
    }
    if (!points)
        reel_world_fail(list->map->world, "out of memory");
    else if (shape->shape == REEL_TILE_SHAPE_LINE)
        solids_add_line(list, points, shape->point_count);
    else
        solids_add_area(list, points, shape->point_count);
    free(points);
}

static void add_tile_shapes(solid_list *list, const reel_tile *tile, placing where) {
    where.image_size = (reel_vec2){tile->source.z, tile->source.w};
    for (int i = 0; i < tile->shape_count; i++)
        add_shape(list, &tile->shapes[i], &where);
}

// Many tile sets outline each whole tile. Such cells are joined too, or bodies would catch on them.
static bool fills_cell(const open_map *map, uint32_t cell, const reel_tile *tile) {
    reel_vec4 box = map_tile_box(map, cell, 0, 0);
    const reel_tile_object *shape = tile->shapes;
    if (map->file->isometric || tile->shape_count != 1 || shape->point_count != 4 || box.x != 0 ||
        box.y != 0 || box.z != (float)map->file->cell_width || shape->shape == REEL_TILE_SHAPE_LINE)
        return false;
    for (int i = 0; i < 4; i++) {
        float x = shape->position.x + shape->points[i].x,
              y = shape->position.y + shape->points[i].y;
        if (fabsf(fabsf(2 * x - tile->source.z) - tile->source.z) > 1 ||
            fabsf(fabsf(2 * y - tile->source.w) - tile->source.w) > 1)
            return false;
    }
    return true;
}

enum {
    FULL = 1,
    SENSES = 2,
    ONE_WAY = 4
};

// Adds the shapes of a cell; or if they are the whole of it, returns which kind of full it is.
static uint8_t judge_cell(solid_list *list, int index, int at) {
    const open_map *map = list->map;
    const reel_tile_layer *layer = &map->file->layers[index];
    uint32_t cell = map_cells(map, index)[at];
    const reel_tile *tile = map_tile(map, cell, NULL);
    wish solid = tile ? choose_kind(list, &tile->label, index) : WISH_NO;
    if (solid == WISH_NO)
        return 0;
    if (tile->shape_count > 0 ? fills_cell(map, cell, tile) : solid == WISH_YES)
        return FULL | (list->base.sensor ? SENSES : 0) | (list->base.one_way ? ONE_WAY : 0);
    reel_vec4 box = map_tile_box(map, cell, layer->left + at % layer->columns,
                                 layer->top + at / layer->columns);
    add_tile_shapes(list, tile, (placing){cell, .pivot = layer->offset, .box = box});
    return 0;
}

static bool is_run(const uint8_t *kinds, int width, uint8_t kind) {
    for (int i = 0; i < width; i++) {
        if (kinds[i] != kind)
            return false;
    }
    return true;
}

// Takes the widest rectangle of one kind that starts at a cell.
static void join_cells(solid_list *list, const reel_tile_layer *layer, uint8_t *kinds, int at) {
    int column = at % layer->columns, row = at / layer->columns, width = 1, height = 0;
    uint8_t kind = kinds[at];
    while (column + width < layer->columns && kinds[at + width] == kind)
        width++;
    while (row + height < layer->rows && is_run(kinds + at + height * layer->columns, width, kind))
        memset(kinds + at + height++ * layer->columns, 0, (size_t)width);
    reel_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        reel_vec2 place = {layer->left + column + (i == 1 || i == 2 ? width : 0),
                           layer->top + row + (i >= 2 ? height : 0)};
        reel_vec2 pixel = reel_tile_map_to_pixels(list->map->file, place);
        corners[i] = (reel_vec2){pixel.x + layer->offset.x, pixel.y + layer->offset.y};
    }
    list->base.sensor = kind & SENSES;
    list->base.one_way = kind & ONE_WAY;
    solids_add_area(list, corners, 4);
}

void map_make_layer_body(const open_map *map, int index) {
    const reel_tile_layer *layer = &map->file->layers[index];
    map_layer *state = &map->state->layers[index];
    int count = layer->columns * layer->rows;
    state->is_stale = false;
    if (!reel_entity_exists(map->world, state->entity))
        return;
    solid_list list = {map, reel_tile_map_to_pixels(map->file, (reel_vec2){0, 0}),
                       map->state->def.collider};
    uint8_t *kinds = calloc((size_t)count + 1, 1);
    if (!kinds)
        reel_world_fail(map->world, "out of memory");
    for (int at = 0; kinds && at < count; at++)
        kinds[at] = judge_cell(&list, index, at);
    for (int at = 0; kinds && at < count; at++) {
        if (kinds[at])
            join_cells(&list, layer, kinds, at);
    }
    free(kinds);
    solids_finish(&list, state->entity);
}

void map_make_object_body(const open_map *map, int layer, const reel_tile_object *object,
                          reel_entity entity) {
    solid_list list = {map, object->position, map->state->def.collider};
    const reel_tile *tile = map_tile(map, object->cell, NULL);
    wish solid = choose_kind(&list, &object->label, layer);
    reel_vec4 box = {object->corner.x, object->corner.y, object->size.x, object->size.y};
    if (tile && tile->shape_count > 0 && solid != WISH_NO)
        add_tile_shapes(&list, tile,
                        (placing){object->cell, .pivot = object->position, box, object->rotation});
    else if (solid == WISH_YES)
        add_shape(&list, object, NULL);
    solids_finish(&list, entity);
}

void map_make_floor(const open_map *map) {
    reel_vec4 area = reel_entity_map_area(map->world, map->entity);
    reel_bounds box = {{0, -map->state->def.cell_size, 0}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        reel_vec2 corner = {area.x + (i & 1 ? area.z : 0), area.y + (i & 2 ? area.w : 0)};
        box = reel_bounds_add(box, map_from_pixels(map, corner));
    }
    reel_body_def floor = {REEL_BODY_TYPE_STATIC, .collider = map->state->def.collider};
    floor.collider.shape = REEL_COLLIDER_SHAPE_BOX;
    floor.collider.size = reel_vec3_max(reel_vec3_sub(box.max, box.min), reel_v3(1e-3f, 0, 1e-3f));
    floor.collider.position = reel_vec3_lerp(box.min, box.max, 0.5f);
    world_body_make(map->world, world_entity_index(map->entity), floor);
}
