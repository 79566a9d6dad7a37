// Places on a map, and its cells.
#include "tiles.h"

#include <string.h>

bool map_open(reel_world *world, reel_entity entity, open_map *map) {
    tile_part *part =
        world_entity_get(world, entity) ? tile_part_at(world, world_entity_index(entity)) : NULL;
    if (!part || !part->is_map) {
        reel_world_fail(world, "the entity is not a map; spawn_map makes one");
        return false;
    }
    reel_asset_id id = world->state->assets[part->map.asset].id;
    *map = (open_map){world, entity, &part->map,
                      reel_assets_find(world->assets, id, REEL_ASSET_KIND_TILE_MAP)};
    if (id != part->map.loaded)
        map_load_layers(map);
    return id == part->map.loaded;
}

int map_find_layer(const open_map *map, const char *name) {
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < map->file->layer_count; i++)
        if (strcmp(map->file->layers[i].label.name, nearest.wanted) == 0)
            return i;
    for (int i = 0; i < map->file->layer_count; i++)
        reel_suggestion_offer(&nearest, map->file->layers[i].label.name);
    reel_world_fail(map->world, "%s: it has no layer '%s'%s",
                    map->world->state->assets[map->state->asset].name, nearest.wanted,
                    nearest.hint);
    return WORLD_NONE;
}

const uint32_t *map_cells(const open_map *map, int layer) {
    const uint32_t *changed = map->state->layers[layer].cells;
    return changed ? changed : map->file->layers[layer].cells;
}

const reel_tile *map_tile(const open_map *map, uint32_t cell, const reel_tile_set **set) {
    const reel_tile_set *found = reel_tile_map_find_set(map->file, cell);
    if (set)
        *set = found;
    return found ? &found->tiles[(int)(cell & REEL_TILE_ID) - found->first_id] : NULL;
}

// A cell that is not square on the screen is not square in the world either, unless it is a
// diamond.
static reel_vec2 cell_in_metres(const open_map *map) {
    const reel_tile_map *file = map->file;
    float side = map->state->def.cell_size;
    return (reel_vec2){
        side, file->isometric ? side : side * (float)file->cell_height / (float)file->cell_width};
}

reel_vec3 map_from_pixels(const open_map *map, reel_vec2 pixel) {
    reel_vec2 place = reel_tile_map_to_cells(map->file, pixel), cell = cell_in_metres(map);
    return map->state->def.flat ? reel_v3(place.x * cell.x, 0, place.y * cell.y)
                                : reel_v3(place.x * cell.x, -place.y * cell.y, 0);
}

static reel_vec2 to_cells(const open_map *map, reel_vec3 point) {
    reel_vec2 cell = cell_in_metres(map);
    return (reel_vec2){point.x / cell.x, (map->state->def.flat ? point.z : -point.y) / cell.y};
}

reel_vec2 map_to_pixels(const open_map *map, reel_vec3 point) {
    reel_vec2 pixel = reel_tile_map_to_pixels(map->file, to_cells(map, point));
    if (map->state->def.flat)
        pixel.y -= point.y / cell_in_metres(map).y * (float)map->file->cell_height;
    return pixel;
}

// A tile stands on the bottom left corner of the box around its cell.
reel_vec4 map_tile_box(const open_map *map, uint32_t cell, int column, int row) {
    const reel_tile_map *file = map->file;
    const reel_tile_set *set;
    reel_vec4 source = map_tile(map, cell, &set)->source;
    reel_vec2 grid = {(float)file->cell_width, (float)file->cell_height};
    reel_vec2 size = set->fills_cells ? grid : (reel_vec2){source.z, source.w};
    reel_vec2 foot = reel_tile_map_to_pixels(file, (reel_vec2){(float)column, (float)row});
    foot.x += set->offset.x * size.x / reel_max(source.z, 1) - (file->isometric ? grid.x / 2 : 0);
    foot.y += set->offset.y * size.y / reel_max(source.w, 1) + grid.y;
    size = cell & REEL_TILE_SWAP ? (reel_vec2){size.y, size.x} : size;
    return (reel_vec4){foot.x, foot.y - size.y, size.x, size.y};
}

static reel_vec3 into_map(const open_map *map, reel_vec3 point) {
    reel_transform place = world_entity_transform(map->world, world_entity_index(map->entity));
    reel_transform there = {point, REEL_QUAT_IDENTITY, {1, 1, 1}};
    return reel_transform_relative(&place, &there).position;
}

reel_vec4 reel_entity_map_area(reel_world *world, reel_entity entity) {
    open_map map;
    if (!map_open(world, entity, &map))
        return (reel_vec4){0};
    reel_bounds box = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < 4 * map.file->layer_count; i++) {
        const reel_tile_layer *layer = &map.file->layers[i / 4];
        reel_vec2 place = {layer->left + (i & 1 ? layer->columns : 0),
                           layer->top + (i & 2 ? layer->rows : 0)};
        reel_vec2 pixel = reel_tile_map_to_pixels(map.file, place);
        if (layer->kind == REEL_TILE_LAYER_KIND_TILES)
            box = reel_bounds_add(box, reel_v3(pixel.x, pixel.y, 0));
    }
    if (box.min.x > box.max.x)
        return (reel_vec4){0, 0, (float)map.file->columns * (float)map.file->cell_width,
                           (float)map.file->rows * (float)map.file->cell_height};
    return (reel_vec4){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

reel_vec2 reel_entity_to_pixels(reel_world *world, reel_entity entity, reel_vec3 point) {
    open_map map;
    return map_open(world, entity, &map) ? map_to_pixels(&map, into_map(&map, point))
                                         : (reel_vec2){0};
}

reel_vec3 reel_entity_from_pixels(reel_world *world, reel_entity entity, reel_vec2 pixel) {
    open_map map;
    return map_open(world, entity, &map)
               ? reel_entity_to_world(world, entity, map_from_pixels(&map, pixel))
               : (reel_vec3){0};
}

reel_vec2 reel_entity_cell_at(reel_world *world, reel_entity entity, reel_vec3 point) {
    open_map map;
    reel_vec2 place =
        map_open(world, entity, &map) ? to_cells(&map, into_map(&map, point)) : (reel_vec2){0};
    return (reel_vec2){floorf(place.x) + 0.0f, floorf(place.y) + 0.0f};
}

reel_vec3 reel_entity_cell_center(reel_world *world, reel_entity entity, int column, int row) {
    open_map map;
    if (!map_open(world, entity, &map))
        return (reel_vec3){0};
    reel_vec2 place = {(float)column + 0.5f, (float)row + 0.5f};
    return reel_entity_from_pixels(world, entity, reel_tile_map_to_pixels(map.file, place));
}

// The index of a cell in a layer of tiles, or -1 if it is outside.
static int find_cell(const open_map *map, int index, int column, int row) {
    const reel_tile_layer *layer = &map->file->layers[index];
    int64_t x = (int64_t)column - layer->left, y = (int64_t)row - layer->top;
    if (layer->kind != REEL_TILE_LAYER_KIND_TILES)
        reel_world_fail(map->world, "the layer '%s' does not hold tiles", layer->label.name);
    return x < 0 || y < 0 || x >= layer->columns || y >= layer->rows
               ? -1
               : (int)(y * layer->columns + x);
}

int reel_entity_tile(reel_world *world, reel_entity entity, const char *layer, int column,
                     int row) {
    open_map map;
    int index = map_open(world, entity, &map) ? map_find_layer(&map, layer) : WORLD_NONE;
    int cell = index == WORLD_NONE ? -1 : find_cell(&map, index, column, row);
    return cell < 0 ? 0 : (int)(map_cells(&map, index)[cell] & REEL_TILE_ID);
}

// NULL for tile 0; any other that the map lacks also fails the world.
static const reel_tile *require_tile(const open_map *map, int id) {
    const reel_tile *tile = id > 0 && id <= (int)REEL_TILE_ID ? map_tile(map, id, NULL) : NULL;
    if (!tile && id != 0)
        reel_world_fail(map->world, "the map has no tile %d", id);
    return tile;
}

void reel_entity_set_tile(reel_world *world, reel_entity entity, const char *layer, int column,
                          int row, int tile) {
    open_map map;
    int index = map_open(world, entity, &map) ? map_find_layer(&map, layer) : WORLD_NONE;
    if (index == WORLD_NONE || (!require_tile(&map, tile) && tile != 0))
        return;
    const reel_tile_layer *source = &map.file->layers[index];
    int cell = find_cell(&map, index, column, row);
    if (cell < 0) {
        reel_world_fail(world, "column %d, row %d is outside the layer '%s'", column, row, layer);
        return;
    }
    map_layer *state = &map.state->layers[index];
    if (!state->cells) {
        size_t count = (size_t)source->columns * source->rows;
        state->cells = world_alloc(world, count * sizeof *state->cells);
        if (!state->cells)
            return;
        memcpy(state->cells, source->cells, count * sizeof *state->cells);
        state->cell_count = count;
    }
    uint64_t place = reel_hash_number((uint64_t)index, (uint64_t)cell);
    map.state->edit_hash +=
        reel_hash_number(place, (uint64_t)tile) - reel_hash_number(place, state->cells[cell]);
    state->is_stale |= state->cells[cell] != (uint32_t)tile;
    state->cells[cell] = (uint32_t)tile;
}

const char *reel_entity_tile_class(reel_world *world, reel_entity entity, int tile) {
    open_map map;
    const reel_tile *found = map_open(world, entity, &map) ? require_tile(&map, tile) : NULL;
    return found ? found->label.kind : "";
}

const char *reel_entity_tile_property(reel_world *world, reel_entity entity, int tile,
                                      const char *name, const char *fallback) {
    open_map map;
    const reel_tile *found = map_open(world, entity, &map) ? require_tile(&map, tile) : NULL;
    const reel_tile_property *property =
        found && name ? reel_tile_label_find(&found->label, name) : NULL;
    return property ? property->text : fallback;
}

int reel_entity_outline(reel_world *world, reel_entity entity, reel_vec3 *points, int capacity) {
    const tile_part *part =
        world_entity_get(world, entity) ? tile_part_at(world, world_entity_index(entity)) : NULL;
    if (!part || part->is_map) {
        reel_world_fail(world, "the entity is not an object of a map");
        return 0;
    }
    for (int i = 0; i < part->object.point_count && i < capacity; i++)
        points[i] = reel_entity_to_world(world, entity, part->object.points[i]);
    return part->object.point_count;
}
