// The life of a map: its entities, its reloading and its hash.
#include "tiles.h"

#include <string.h>

#include "reel_fields.h"
#include "world/scenes/scenes.h"

typedef struct world_maps {
    reel_entity *items;
    int count, capacity;
} world_maps;

static world_maps *maps_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_TILES];
}

static void take_label(reel_world *world, reel_entity entity, const reel_tile_label *label) {
    for (int i = 0; i < label->property_count && !world->has_failed; i++) {
        const reel_tile_property *it = &label->properties[i];
        if (it->name[0])
            world_property_set(world, entity, it->name, it->text,
                               it->is_number ? &it->number : NULL);
    }
}

static reel_entity spawn_labelled(reel_world *world, const reel_tile_label *label,
                                  reel_entity_def def) {
    def.name = label->name;
    def.tags = label->kind;
    reel_entity entity = world->has_failed ? (reel_entity){0} : reel_spawn(world, &def);
    take_label(world, entity, label);
    return entity;
}

static tile_part *add_part(reel_world *world, reel_entity entity) {
    tile_part *part = entity.id ? world_alloc(world, sizeof *part) : NULL;
    if (part)
        world->state->entities[world_entity_index(entity)].parts[WORLD_SYSTEM_TILES] = part;
    return part;
}

static void spawn_object(const open_map *map, int layer, const reel_tile_object *object) {
    reel_world *world = map->world;
    reel_vec2 offset = map->file->layers[layer].offset;
    reel_vec2 pixel = {object->position.x + offset.x, object->position.y + offset.y};
    reel_entity_def def = {.position = map_from_pixels(map, pixel),
                           .parent = map->state->layers[layer].entity,
                           .hidden = object->hidden};
    reel_entity entity = spawn_labelled(world, &object->label, def);
    tile_part *part = add_part(world, entity);
    reel_vec3 *points =
        part ? world_alloc(world, sizeof *points * (object->point_count + 1)) : NULL;
    if (!points)
        return;
    for (int i = 0; i < object->point_count; i++) {
        reel_vec2 corner = {pixel.x + object->points[i].x, pixel.y + object->points[i].y};
        points[i] = reel_vec3_sub(map_from_pixels(map, corner), def.position);
    }
    part->object = (map_object){object->cell,     object->corner, object->size,
                                object->rotation, points,         object->point_count};
    map_make_object_body(map, layer, object, entity);
}

static void free_layers(reel_world *world, map_layer *layers, int count) {
    for (int i = 0; i < count; i++)
        reel_arena_free(world->arena, layers[i].cells, layers[i].cell_count * sizeof(uint32_t));
    reel_arena_free(world->arena, layers, sizeof *layers * (count + 1));
}

// Takes the entity of an old layer with this name out of the list.
static reel_entity reclaim(reel_world *world, map_layer *old, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        reel_entity entity = old[i].entity;
        if (reel_entity_exists(world, entity) &&
            strcmp(reel_entity_name(world, entity), name) == 0) {
            old[i].entity = (reel_entity){0};
            return entity;
        }
    }
    return (reel_entity){0};
}

static void load_layer(const open_map *map, int index, map_layer *old, int old_count) {
    const reel_tile_layer *layer = &map->file->layers[index];
    map_layer *layers = map->state->layers;
    layers[index].entity = reclaim(map->world, old, old_count, layer->label.name);
    if (!layers[index].entity.id) {
        reel_entity parent = layer->parent < 0 ? map->entity : layers[layer->parent].entity;
        layers[index].entity =
            spawn_labelled(map->world, &layer->label,
                           (reel_entity_def){.parent = parent, .hidden = layer->hidden});
        for (int i = 0; i < layer->object_count && !map->world->has_failed; i++)
            spawn_object(map, index, &layer->objects[i]);
    }
    if (layer->kind == REEL_TILE_LAYER_KIND_TILES && !map->world->has_failed)
        map_make_layer_body(map, index);
}

void map_load_layers(open_map *map) {
    reel_world *world = map->world;
    world_map *state = map->state;
    map_layer *old = state->layers;
    int old_count = state->layer_count, count = map->file->layer_count;
    map_layer *layers = world_alloc(world, sizeof *layers * (count + 1));
    if (!layers)
        return;
    state->layers = layers;
    state->layer_count = count;
    state->loaded = world->state->assets[state->asset].id;
    state->edit_hash = 0;
    state->def.flat |= map->file->isometric;
    for (int i = 0; i < count && !world->has_failed; i++)
        load_layer(map, i, old, old_count);
    for (int i = 0; i < old_count; i++) {
        if (reel_entity_exists(world, old[i].entity))
            reel_entity_remove(world, old[i].entity);
    }
    free_layers(world, old, old_count);
    if (state->def.flat && !world->has_failed)
        map_make_floor(map);
}

static void start_map(reel_world *world, reel_entity entity, int asset, reel_map_def def) {
    world_maps *maps = maps_of(world);
    tile_part *part = WORLD_RESERVE(world, maps->items, maps->capacity, maps->count + 1)
                          ? add_part(world, entity)
                          : NULL;
    if (!part)
        return;
    *part = (tile_part){true, .map = {asset, .def = def}};
    part->map.def.solid = NULL;
    maps->items[maps->count++] = entity;
    world_asset_hold(world, asset);
    open_map map;
    if (!world_set_text(world, (char **)&part->map.def.solid, def.solid) ||
        !map_open(world, entity, &map))
        return;
    take_label(world, entity, &map.file->label);
    if (part->map.def.solid)
        map_find_layer(&map, def.solid);
}

reel_entity reel_spawn_map(reel_world *world, const char *path, const reel_map_def *def) {
    reel_map_def given;
    if (!world_resolve(world, &reel_map_def_fields, def, &given, sizeof given))
        return (reel_entity){0};
    // The body resolves it, which must happen only once.
    const reel_collider_def *wish = def ? &def->collider : &(reel_collider_def){0};
    given.collider = (reel_collider_def){.friction = wish->friction,
                                         .restitution = wish->restitution,
                                         .surface = wish->surface,
                                         .layers = wish->layers,
                                         .mask = wish->mask};
    int asset = world_asset_load(world, REEL_ASSET_KIND_TILE_MAP, path ? path : "");
    if (asset == WORLD_NONE)
        return (reel_entity){0};
    reel_entity entity = reel_spawn(world, &(reel_entity_def){.position = given.position});
    start_map(world, entity, asset, given);
    if (!world->has_failed)
        return entity;
    reel_error cause = world->failure;
    reel_world_forgive(world);
    if (reel_entity_exists(world, entity))
        reel_entity_remove(world, entity);
    reel_world_fail(world, "%s", cause.message);
    return (reel_entity){0};
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_TILES] = world_alloc(world, sizeof(world_maps));
}

static void removed(reel_world *world, int index) {
    tile_part *part = tile_part_at(world, index);
    world_maps *maps = maps_of(world);
    if (part->is_map) {
        int kept = 0;
        for (int i = 0; i < maps->count; i++) {
            if (world_entity_index(maps->items[i]) != index)
                maps->items[kept++] = maps->items[i];
        }
        maps->count = kept;
        free_layers(world, part->map.layers, part->map.layer_count);
        world_set_text(world, (char **)&part->map.def.solid, NULL);
        world_asset_release(world, part->map.asset);
    } else {
        reel_arena_free(world->arena, part->object.points,
                        sizeof(reel_vec3) * (part->object.point_count + 1));
    }
    reel_arena_free(world->arena, part, sizeof *part);
    world->state->entities[index].parts[WORLD_SYSTEM_TILES] = NULL;
}

// Opening a map also follows an edit of its file.
static void step(reel_world *world, float dt) {
    (void)dt;
    open_map map;
    for (int i = 0; i < maps_of(world)->count && map_open(world, maps_of(world)->items[i], &map);
         i++) {
        for (int layer = 0; layer < map.state->layer_count; layer++) {
            if (map.state->layers[layer].is_stale)
                map_make_layer_body(&map, layer);
        }
    }
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_maps *maps = maps_of(world);
    for (int i = 0; i < maps->count; i++) {
        const world_map *map = &tile_part_at(world, world_entity_index(maps->items[i]))->map;
        running = reel_hash_number(running, world->state->assets[map->asset].name_hash);
        running = reel_hash_number(running, map->edit_hash);
    }
    return running;
}

const world_system world_tile_system = {
    .name = "tiles", .create = create, .step = step, .removed = removed, .hash = hash};
