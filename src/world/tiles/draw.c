// Draws a map as sprites, where and in the order in which Tiled does.
#include "tiles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"
#include "world/draw/draw.h"

// A game never learns the window's shape, so this many times its design area are drawn each way.
#define WIDER 2.1f
#define FAR 1e9f

enum {
    MOST_REPEATS = 256
};

typedef struct painter {
    open_map map;
    reel_draw_map_def def;
    reel_drawing *target;
    // What may be seen, in X and Y; and the middle of that.
    reel_bounds seen;
    reel_vec2 center;
    // What the sprites of this layer start from.
    reel_sprite_def sprite;
    // The image that was drawn last.
    const char *path;
    int resource;
    const reel_image *image;
    bool is_stand_in;
} painter;

static void find_view(painter *paint) {
    reel_world *world = paint->map.world;
    reel_vec2 size = reel_draw_size(world);
    float margin = (world->def.pixel_art ? 1.25f : WIDER) / 2;
    paint->seen = REEL_BOUNDS_EMPTY;
    for (int player = REEL_MAX_PLAYERS - 1; player >= 0; player--) {
        drawing_camera camera = draw_camera_of(world, player);
        if (!camera.is_set)
            camera = (drawing_camera){{size.x / 2, size.y / 2}, 1};
        reel_vec3 reach = reel_vec3_scale(reel_v3(size.x, size.y, 0), margin / camera.zoom);
        if (camera.rotation != 0)
            reach.x = reach.y = reel_vec3_length(reach);
        reel_vec3 center = {camera.center.x, camera.center.y, 0};
        paint->seen = reel_bounds_add(paint->seen, reel_vec3_sub(center, reach));
        paint->seen = reel_bounds_add(paint->seen, reel_vec3_add(center, reach));
        paint->center = camera.center;
    }
}

// The same image with one colour made clear, under a name of its own.
static int key_image(reel_world *world, int asset, reel_color clear) {
    const uint8_t key[3] = {(uint8_t)(clear.r * 255 + 0.5f), (uint8_t)(clear.g * 255 + 0.5f),
                            (uint8_t)(clear.b * 255 + 0.5f)};
    const world_asset *plain = &world->state->assets[asset];
    reel_asset_id id = reel_hash_bytes(plain->id, key, sizeof key);
    char name[48];
    snprintf(name, sizeof name, "keyed:%016llx",
             (unsigned long long)reel_hash_bytes(plain->name_hash, key, sizeof key));
    int found = world_asset_find(world, name);
    if (found != WORLD_NONE && world->state->assets[found].id == id)
        return found;
    const reel_image *source = reel_assets_find(world->assets, plain->id, REEL_ASSET_KIND_IMAGE);
    reel_image *image = reel_image_create(source->width, source->height, NULL);
    for (size_t i = 0; image && i < (size_t)4 * image->width * image->height; i += 4) {
        if (memcmp(source->pixels + i, key, sizeof key) != 0)
            memcpy(image->pixels + i, source->pixels + i, 4);
    }
    return world_asset_define(world, REEL_ASSET_KIND_IMAGE, name, id, image);
}

static bool use_image(painter *paint, const reel_tile_image *image) {
    reel_world *world = paint->map.world;
    if (!image->path || image->path == paint->path)
        return image->path != NULL;
    int asset = world_asset_load_or_stand_in(world, REEL_ASSET_KIND_IMAGE, image->path);
    paint->is_stand_in = asset != WORLD_NONE && world->state->assets[asset].is_stand_in;
    if (asset != WORLD_NONE && image->clear.a > 0 && !paint->is_stand_in)
        asset = key_image(world, asset, image->clear);
    if (asset == WORLD_NONE)
        return false;
    paint->path = image->path;
    paint->resource = draw_use_asset(world, paint->target, asset);
    paint->image =
        reel_assets_find(world->assets, world->state->assets[asset].id, REEL_ASSET_KIND_IMAGE);
    return true;
}

// A set may have tiles that its image has lost. Those are left out.
static void add_sprite(painter *paint, reel_vec4 part, reel_vec2 position,
                       const reel_sprite_def *def) {
    float width = (float)paint->image->width, height = (float)paint->image->height;
    part = paint->is_stand_in ? (reel_vec4){0, 0, width, height} : part;
    if (part.x >= 0 && part.y >= 0 && part.z >= 1 && part.w >= 1 && part.x + part.z <= width &&
        part.y + part.w <= height)
        drawing_add_sprite(paint->target, paint->resource,
                           (drawing_source){(uint16_t)part.x, (uint16_t)part.y,
                                            (uint16_t)(part.x + part.z),
                                            (uint16_t)(part.y + part.w)},
                           position, def);
}

static void draw_tile(painter *paint, uint32_t cell, reel_vec2 position, reel_sprite_def def) {
    const reel_tile_set *set;
    const reel_tile *tile = map_tile(&paint->map, cell, &set);
    if (!tile)
        return;
    double time = paint->map.world->state->time;
    tile = &set->tiles[reel_tile_set_frame(set, (int)(tile - set->tiles), time)];
    def.flip_x = cell & REEL_TILE_FLIP_X;
    def.flip_y = cell & REEL_TILE_FLIP_Y;
    // Swapping the axes is a mirror and a quarter turn.
    if (cell & REEL_TILE_SWAP) {
        def.flip_x = cell & REEL_TILE_FLIP_Y;
        def.flip_y = !(cell & REEL_TILE_FLIP_X);
        def.rotation += (float)REEL_PI / 2;
        def.size = (reel_vec2){def.size.y, def.size.x};
        def.origin = (reel_vec2){def.origin.y, 1 - def.origin.x};
    }
    if (use_image(paint, &tile->image))
        add_sprite(paint, tile->source, position, &def);
}

// How far from its cell any tile can reach.
static float overhang(const reel_tile_map *file) {
    float most = (float)(file->cell_width + file->cell_height);
    for (const reel_tile_set *set = file->sets; set < file->sets + file->set_count; set++) {
        // The tiles of one image are all of one size.
        bool is_sheet = set->tile_count > 1 && set->tiles[0].image.path &&
                        set->tiles[0].image.path == set->tiles[1].image.path;
        for (int i = 0; i < (is_sheet ? 1 : set->tile_count); i++)
            most = reel_max(most, reel_max(set->tiles[i].source.z, set->tiles[i].source.w) +
                                      fabsf(set->offset.x) + fabsf(set->offset.y));
    }
    return most;
}

// The columns in X and the rows in Y, counted in the layer, from `min` to before `max`.
static reel_bounds cells_in_view(const painter *paint, const reel_tile_layer *layer,
                                 reel_bounds seen) {
    float reach = overhang(paint->map.file);
    reel_bounds cells = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < 4; i++) {
        reel_vec2 pixel = {i & 1 ? seen.max.x + reach : seen.min.x - reach,
                           i & 2 ? seen.max.y + reach : seen.min.y - reach};
        reel_vec2 place = reel_tile_map_to_cells(paint->map.file, pixel);
        cells =
            reel_bounds_add(cells, reel_v3(reel_clamp(place.x - layer->left, 0, layer->columns),
                                           reel_clamp(place.y - layer->top, 0, layer->rows), 0));
    }
    return cells;
}

static void draw_cell(painter *paint, int index, int x, int y, reel_bounds seen) {
    const reel_tile_map *file = paint->map.file;
    const reel_tile_layer *layer = &file->layers[index];
    uint32_t cell = map_cells(&paint->map, index)[(size_t)y * layer->columns + x];
    if (!(cell & REEL_TILE_ID))
        return;
    reel_vec4 box = map_tile_box(&paint->map, cell, layer->left + x, layer->top + y);
    if (box.x > seen.max.x || box.y > seen.max.y || box.x + box.z < seen.min.x ||
        box.y + box.w < seen.min.y)
        return;
    reel_sprite_def def = paint->sprite;
    def.size = (reel_vec2){box.z, box.w};
    if (paint->def.sort) {
        reel_vec2 foot = {layer->left + x + 0.5f, layer->top + y + (file->isometric ? 0.5f : 1)};
        def.layer += reel_tile_map_to_pixels(file, foot).y;
    }
    draw_tile(paint, cell, (reel_vec2){box.x + layer->offset.x, box.y + layer->offset.y}, def);
}

static void draw_cells(painter *paint, int index, reel_bounds seen) {
    const reel_tile_map *file = paint->map.file;
    reel_bounds cells = cells_in_view(paint, &file->layers[index], seen);
    int left = (int)cells.min.x, top = (int)cells.min.y;
    int columns = (int)ceilf(cells.max.x) - left, rows = (int)ceilf(cells.max.y) - top;
    for (int y = 0; !file->isometric && y < rows; y++) {
        for (int x = 0; x < columns; x++)
            draw_cell(paint, index, left + (file->draws_leftward ? columns - 1 - x : x),
                      top + (file->draws_upward ? rows - 1 - y : y), seen);
    }
    for (int line = 0; file->isometric && line < columns + rows - 1; line++) {
        for (int x = line < rows ? 0 : line - rows + 1; x < columns && x <= line; x++)
            draw_cell(paint, index, left + x, top + line - x, seen);
    }
}

typedef struct standing {
    reel_vec2 pixel;
    int index, order;
} standing;

static int compare_standing(const void *first, const void *second) {
    const standing *a = first, *b = second;
    return a->pixel.y != b->pixel.y ? (a->pixel.y < b->pixel.y ? -1 : 1) : a->order - b->order;
}

static void draw_object(painter *paint, standing it) {
    reel_world *world = paint->map.world;
    const map_object *object = &tile_part_at(world, it.index)->object;
    reel_color own = world->state->entities[it.index].color, tint = paint->sprite.color;
    reel_sprite_def def = paint->sprite;
    def.size = object->size;
    def.origin = (reel_vec2){-object->corner.x / def.size.x, -object->corner.y / def.size.y};
    def.rotation = object->rotation;
    def.color = (reel_color){tint.r * own.r, tint.g * own.g, tint.b * own.b, tint.a * own.a};
    def.layer += paint->def.sort ? it.pixel.y : 0;
    def.key = (int64_t)world_entity_handle(world, it.index).id;
    if (def.size.x > 0 && def.size.y > 0)
        draw_tile(paint, object->cell, it.pixel, def);
}

// Tile objects are drawn where their entities are now.
static void draw_objects(painter *paint, int index) {
    reel_world *world = paint->map.world;
    const world_entity *entities = world->state->entities;
    int parent = world_entity_index(paint->map.state->layers[index].entity), count = 0;
    reel_bytes list = {0};
    for (int i = entities[parent].first_child; i != WORLD_NONE; i = entities[i].next_sibling) {
        const tile_part *part = tile_part_at(world, i);
        if (!part || part->is_map || !part->object.cell || entities[i].hidden)
            continue;
        standing it = {map_to_pixels(&paint->map, entities[i].local.position), i, count++};
        reel_bytes_append(&list, &it, sizeof it);
    }
    if (count > 0 && !list.failed && !paint->map.file->layers[index].keeps_order)
        qsort(list.data, (size_t)count, sizeof(standing), compare_standing);
    for (int i = 0; i < count && !list.failed; i++)
        draw_object(paint, ((const standing *)list.data)[i]);
    reel_bytes_free(&list);
}

static void draw_picture(painter *paint, const reel_tile_layer *layer, reel_bounds seen) {
    if (!use_image(paint, &layer->image))
        return;
    reel_vec2 size = {(float)paint->image->width, (float)paint->image->height};
    reel_vec2 first = {layer->repeats_x ? floorf(seen.min.x / size.x) * size.x : 0,
                       layer->repeats_y ? floorf(seen.min.y / size.y) * size.y : 0};
    int columns =
        layer->repeats_x ? (int)reel_min((seen.max.x - first.x) / size.x, MOST_REPEATS) : 0;
    int rows = layer->repeats_y ? (int)reel_min((seen.max.y - first.y) / size.y, MOST_REPEATS) : 0;
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            reel_vec2 corner = {layer->offset.x + first.x + (float)column * size.x,
                                layer->offset.y + first.y + (float)row * size.y};
            add_sprite(paint, (reel_vec4){0, 0, size.x, size.y}, corner, &paint->sprite);
        }
    }
}

static void draw_layer(painter *paint, int index) {
    reel_world *world = paint->map.world;
    const reel_tile_layer *layer = &paint->map.file->layers[index];
    reel_vec2 origin = paint->map.file->parallax_origin;
    reel_vec2 drift = {(paint->center.x - origin.x) * (1 - layer->parallax.x),
                       (paint->center.y - origin.y) * (1 - layer->parallax.y)};
    reel_vec3 shift = {drift.x + layer->offset.x, drift.y + layer->offset.y, 0};
    reel_bounds seen = {reel_vec3_sub(paint->seen.min, shift),
                        reel_vec3_sub(paint->seen.max, shift)};
    bool sees_all = draw_stack_of(world)->depth > 0;
    bool drifts = layer->parallax.x != 1 || layer->parallax.y != 1;
    if (drifts)
        reel_draw_push(
            world,
            &(reel_scope_def){drift, .key = (int64_t)paint->map.state->layers[index].entity.id});
    paint->sprite = (reel_sprite_def){
        .scale = 1, .nearest = !paint->def.smooth, .color = layer->tint, .layer = paint->def.layer};
    if (layer->kind == REEL_TILE_LAYER_KIND_TILES)
        draw_cells(paint, index, sees_all ? (reel_bounds){{-FAR, -FAR}, {FAR, FAR}} : seen);
    else if (layer->kind == REEL_TILE_LAYER_KIND_OBJECTS)
        draw_objects(paint, index);
    else
        draw_picture(paint, layer, seen);
    if (drifts)
        reel_draw_pop(world);
}

static bool is_wanted(const painter *paint, int index, int only) {
    reel_world *world = paint->map.world;
    reel_entity entity = paint->map.state->layers[index].entity;
    while (index > only)
        index = paint->map.file->layers[index].parent;
    return index == only && reel_entity_exists(world, entity) &&
           world_entity_is_shown(world, world_entity_index(entity));
}

void reel_entity_draw_map(reel_world *world, reel_entity entity, const reel_draw_map_def *def) {
    painter paint = {.target = draw_target(world)};
    if (!world_resolve(world, &reel_draw_map_def_fields, def, &paint.def, sizeof paint.def) ||
        !map_open(world, entity, &paint.map))
        return;
    int only = paint.def.only ? map_find_layer(&paint.map, paint.def.only) : WORLD_NONE;
    find_view(&paint);
    reel_color background = paint.map.file->background;
    if (!paint.def.only && background.a > 0 && draw_stack_of(world)->depth == 0)
        reel_draw_fill(world, &(reel_figure_def){background,
                                                 .layer = paint.def.sort ? -FAR : paint.def.layer});
    for (int i = 0; i < paint.map.file->layer_count && !world->has_failed; i++) {
        if (is_wanted(&paint, i, only))
            draw_layer(&paint, i);
    }
    draw_check(world, paint.target);
}
