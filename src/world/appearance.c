// How entities look: models, shapes, colours and the nodes of models.
#include "world/world_private.h"

#include <string.h>

#include "reel_fields.h"

#define UNIT_SIZE reel_v3(1, 1, 1)

const reel_model *world_entity_model(const reel_world *world, int index) {
    int asset = world->state->entities[index].model;
    if (asset == WORLD_NONE)
        return NULL;
    return reel_assets_find(world->assets, world->state->assets[asset].id, REEL_ASSET_KIND_MODEL);
}

// Stretching a capsule or a torus would squash its round parts.
static bool is_stretched(reel_shape shape) {
    return shape != REEL_SHAPE_NONE && shape != REEL_SHAPE_CAPSULE && shape != REEL_SHAPE_TORUS;
}

reel_vec3 world_entity_model_scale(const world_entity *entity) {
    if (entity->shape == REEL_SHAPE_PLANE)
        return reel_v3(entity->size.x, 1, entity->size.z);
    return is_stretched(entity->shape) ? entity->size : UNIT_SIZE;
}

bool world_entity_is_shown(const reel_world *world, int index) {
    for (; index != WORLD_NONE; index = world->state->entities[index].parent)
        if (world->state->entities[index].hidden)
            return false;
    return true;
}

int world_entity_node(reel_world *world, int index, const char *name) {
    const reel_model *model = world_entity_model(world, index);
    name = name ? name : "";
    if (!model) {
        reel_world_fail(world, "the entity has no model, so no node '%s'", name);
        return WORLD_NONE;
    }
    int node = reel_model_find_node(model, name);
    if (node == WORLD_NONE) {
        reel_suggestion suggestion = {.wanted = name};
        for (int i = 0; i < model->node_count; i++)
            reel_suggestion_offer(&suggestion, model->nodes[i].name);
        const char *file = reel_entity_model(world, world_entity_handle(world, index));
        reel_world_fail(world, "%s has no node '%s'%s", *file ? file : "a shape", name,
                        suggestion.hint);
    }
    return node;
}

static void swap_asset(reel_world *world, int *slot, int asset) {
    world_asset_hold(world, asset);
    world_asset_release(world, *slot);
    *slot = asset;
}

// An empty name loads nothing.
static bool load_into(reel_world *world, int *slot, reel_asset_kind kind, const char *name) {
    bool is_named = name && *name;
    int asset = is_named ? world_asset_load(world, kind, name) : WORLD_NONE;
    if (is_named && asset == WORLD_NONE)
        return false;
    swap_asset(world, slot, asset);
    return true;
}

static void paint(world_entity *entity, reel_color color) {
    entity->color = color;
    entity->linear_color = reel_color_to_linear(color);
}

static void kindle(world_entity *entity, reel_color glow) {
    reel_vec4 linear = reel_color_to_linear(glow);
    entity->glow = glow;
    entity->linear_glow = reel_v3(linear.x, linear.y, linear.z);
}

bool world_entity_dress(reel_world *world, int index, const reel_entity_def *def) {
    world_entity *entity = &world->state->entities[index];
    if (def->model && *def->model && def->shape != REEL_SHAPE_NONE)
        return reel_world_fail(world, "an entity has a model or a shape, not both");
    entity->shape = def->shape;
    entity->size = def->size;
    entity->texture_repeat = def->texture_repeat;
    entity->metallic = def->metallic;
    entity->roughness = def->roughness;
    entity->flags = (def->unlit ? REEL_ITEM_FLAG_UNLIT : 0) |
                    (def->no_shadow ? REEL_ITEM_FLAG_NO_SHADOW : 0) |
                    (def->nearest ? REEL_ITEM_FLAG_NEAREST : 0);
    paint(entity, def->color);
    kindle(entity, def->glow);
    if (!load_into(world, &entity->texture, REEL_ASSET_KIND_IMAGE, def->texture))
        return false;
    if (def->shape == REEL_SHAPE_NONE)
        return load_into(world, &entity->model, REEL_ASSET_KIND_MODEL, def->model);
    reel_vec3 size = is_stretched(def->shape) ? UNIT_SIZE : def->size;
    swap_asset(world, &entity->model, world_asset_shape(world, def->shape, size));
    return entity->model != WORLD_NONE;
}

static void forget_node_looks(reel_world *world, world_entity *entity) {
    for (int i = 0; i < entity->node_look_count; i++)
        world_set_text(world, &entity->node_looks[i].name, NULL);
    reel_arena_free(world->arena, entity->node_looks,
                    (size_t)entity->node_look_capacity * sizeof(world_node_look));
    entity->node_looks = NULL;
    entity->node_look_count = entity->node_look_capacity = 0;
}

void world_entity_undress(reel_world *world, int index) {
    world_entity *entity = &world->state->entities[index];
    forget_node_looks(world, entity);
    swap_asset(world, &entity->model, WORLD_NONE);
    swap_asset(world, &entity->texture, WORLD_NONE);
}

void world_entity_model_changed(reel_world *world, int index, const reel_model *old) {
    world_entity *entities = world->state->entities, *entity = &entities[index];
    const reel_model *model = world_entity_model(world, index);
    for (int i = 0; i < entity->node_look_count; i++) {
        world_node_look *look = &entity->node_looks[i];
        look->node = model && look->name ? reel_model_find_node(model, look->name) : WORLD_NONE;
    }
    for (int at = entity->first_child; at != WORLD_NONE; at = entities[at].next_sibling) {
        const char *name = entities[at].parent_node_name;
        entities[at].parent_node = model && name ? reel_model_find_node(model, name) : WORLD_NONE;
    }
    WORLD_NOTIFY(model_changed, world, index, old);
}

bool reel_entity_visible(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found && !found->hidden;
}

void reel_entity_set_visible(reel_world *world, reel_entity entity, bool visible) {
    world_entity *found = world_entity_get(world, entity);
    if (found)
        found->hidden = !visible;
}

reel_color reel_entity_color(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found ? found->color : (reel_color){0};
}

void reel_entity_set_color(reel_world *world, reel_entity entity, reel_color color) {
    world_entity *found = world_entity_get(world, entity);
    if (found && world_check_finite(world, "color", &color, sizeof color))
        paint(found, color);
}

reel_color reel_entity_glow(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found ? found->glow : (reel_color){0};
}

void reel_entity_set_glow(reel_world *world, reel_entity entity, reel_color glow) {
    world_entity *found = world_entity_get(world, entity);
    if (found && world_check_finite(world, "glow", &glow, sizeof glow))
        kindle(found, glow);
}

const char *reel_entity_model(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    bool has_model = found && found->model != WORLD_NONE && found->shape == REEL_SHAPE_NONE;
    return has_model ? world->state->assets[found->model].name : "";
}

void reel_entity_set_model(reel_world *world, reel_entity entity, const char *model) {
    world_entity *found = world_entity_get(world, entity);
    if (!found)
        return;
    int index = world_entity_index(entity);
    const reel_model *old = world_entity_model(world, index);
    if (!load_into(world, &found->model, REEL_ASSET_KIND_MODEL, model))
        return;
    found->shape = REEL_SHAPE_NONE;
    if (world_entity_model(world, index) != old)
        world_entity_model_changed(world, index, old);
}

const char *reel_entity_texture(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found && found->texture != WORLD_NONE ? world->state->assets[found->texture].name : "";
}

void reel_entity_set_texture(reel_world *world, reel_entity entity, const char *texture) {
    world_entity *found = world_entity_get(world, entity);
    if (found)
        load_into(world, &found->texture, REEL_ASSET_KIND_IMAGE, texture);
}

static const reel_model *model_of(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) ? world_entity_model(world, world_entity_index(entity))
                                           : NULL;
}

int reel_entity_nodes(reel_world *world, reel_entity entity, const char **names, int capacity) {
    const reel_model *model = model_of(world, entity);
    for (int i = 0; model && i < model->node_count && i < capacity; i++)
        names[i] = model->nodes[i].name;
    return model ? model->node_count : 0;
}

bool reel_entity_has_node(reel_world *world, reel_entity entity, const char *node) {
    const reel_model *model = model_of(world, entity);
    return model && node && reel_model_find_node(model, node) != WORLD_NONE;
}

// Finds or adds it; NULL after a failure.
static world_node_look *node_look(reel_world *world, reel_entity entity, const char *name) {
    world_entity *found = world_entity_get(world, entity);
    int node = found ? world_entity_node(world, world_entity_index(entity), name) : WORLD_NONE;
    if (node == WORLD_NONE)
        return NULL;
    for (int i = 0; i < found->node_look_count; i++)
        if (found->node_looks[i].node == node)
            return &found->node_looks[i];
    world_node_look look = {.node = node, .tint = {1, 1, 1, 1}};
    if (!WORLD_RESERVE(world, found->node_looks, found->node_look_capacity,
                       found->node_look_count + 1) ||
        !world_set_text(world, &look.name, name))
        return NULL;
    found->node_looks[found->node_look_count] = look;
    return &found->node_looks[found->node_look_count++];
}

void reel_entity_hide_node(reel_world *world, reel_entity entity, const char *node) {
    world_node_look *look = node_look(world, entity, node);
    if (look)
        look->hidden = true;
}

void reel_entity_show_node(reel_world *world, reel_entity entity, const char *node) {
    world_node_look *look = node_look(world, entity, node);
    if (look)
        look->hidden = false;
}

void reel_entity_tint_node(reel_world *world, reel_entity entity, const char *node,
                           reel_color color) {
    world_node_look *look = node_look(world, entity, node);
    if (look && world_check_finite(world, "color", &color, sizeof color))
        look->tint = reel_color_to_linear(color);
}

static uint64_t hash_array(uint64_t hash, const void *items, int count, size_t item_size) {
    hash = reel_hash_number(hash, (uint64_t)count);
    return items && count > 0 ? reel_hash_bytes(hash, items, (size_t)count * item_size) : hash;
}

void reel_define_mesh(reel_world *world, const char *name, const reel_mesh_def *def) {
    reel_error error;
    if (!name || !*name || !def) {
        reel_world_fail(world, "a mesh needs a name and its arrays");
        return;
    }
    reel_model *model = reel_model_from_mesh(def, &error);
    if (!model) {
        reel_world_fail(world, "mesh '%s': %s", name, error.message);
        return;
    }
    uint64_t id = reel_hash_text((uint64_t)def->smooth << 1 | def->double_sided, name);
    id = hash_array(id, def->positions, def->position_count, sizeof(reel_vec3));
    id = hash_array(id, def->indices, def->index_count, sizeof(uint32_t));
    id = hash_array(id, def->normals, def->normal_count, sizeof(reel_vec3));
    id = hash_array(id, def->uvs, def->uv_count, sizeof(reel_vec2));
    id = hash_array(id, def->colors, def->color_count, sizeof(reel_color));
    world_asset_define(world, REEL_ASSET_KIND_MODEL, name, id, model);
}

void reel_preload(reel_world *world, const char *path) {
    path = path ? path : "";
    static const char *const models[] = {".glb", ".gltf", ".md5mesh", ".md5anim", ".bvh"};
    bool is_model = reel_model_needs_importer(path);
    for (int i = 0; i < REEL_COUNT(models); i++)
        is_model |= reel_path_has_extension(path, models[i]);
    reel_asset_kind other = reel_path_has_extension(path, ".material") ? REEL_ASSET_KIND_MATERIAL
                                                                       : REEL_ASSET_KIND_IMAGE;
    other = reel_path_has_extension(path, ".effect") ? REEL_ASSET_KIND_EFFECT : other;
    world_asset_load(world, is_model ? REEL_ASSET_KIND_MODEL : other, path);
}

void reel_unload(reel_world *world, const char *name) {
    char path[REEL_PATH_SIZE];
    int asset = name ? world_asset_find(world, name) : WORLD_NONE;
    if (asset == WORLD_NONE && name && reel_path_clean(name, path, NULL))
        asset = world_asset_find(world, path);
    if (asset != WORLD_NONE)
        world_asset_unload(world, asset);
}
