// The materials that entities wear, and their parameters.
#include <reel/entity_material.h>

#include <string.h>

#include "world/world_private.h"

#define MIRROR_NAME "mirror"
#define MIRROR_TEXT "stage { mirror true }"

typedef enum material_scope {
    SCOPE_ENTITY,
    SCOPE_MATERIAL,
    SCOPE_NODE
} material_scope;

// Names outlast a reload of the model, which indices would not.
typedef struct material_use {
    material_scope scope;
    char *target;
    int asset;
} material_use;

typedef struct material_parameter {
    char *name;
    float value;
} material_parameter;

typedef struct wardrobe {
    material_use *uses;
    material_parameter *parameters;
    int use_count, use_capacity, parameter_count, parameter_capacity;
} wardrobe;

static wardrobe *wardrobe_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_MATERIALS];
}

// NULL if it wears none, or is stale.
static wardrobe *wardrobe_of(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) ? wardrobe_at(world, world_entity_index(entity)) : NULL;
}

static const reel_staged_material *material_of(const reel_world *world, const material_use *use) {
    return reel_assets_find(world->assets, world->state->assets[use->asset].id,
                            REEL_ASSET_KIND_MATERIAL);
}

void reel_define_material(reel_world *world, const char *name, const char *text) {
    if (name && *name && text)
        world_asset_define_material(world, name, text);
    else
        reel_world_fail(world, "a material needs a name and its text");
}

static int load_material(reel_world *world, const char *name) {
    if (strcmp(name, MIRROR_NAME) == 0 && world_asset_find(world, name) == WORLD_NONE)
        return world_asset_define_material(world, name, MIRROR_TEXT);
    return world_asset_load(world, REEL_ASSET_KIND_MATERIAL, name);
}

static void take_off(reel_world *world, wardrobe *worn, int index) {
    material_use *use = &worn->uses[index];
    world_asset_release(world, use->asset);
    world_set_text(world, &use->target, NULL);
    memmove(use, use + 1, (size_t)(--worn->use_count - index) * sizeof *use);
}

static void wear(reel_world *world, reel_entity entity, material_scope scope, const char *target,
                 const char *material) {
    material_use use = {scope, .asset = material && *material ? load_material(world, material)
                                                              : WORLD_NONE};
    void **part = &world->state->entities[world_entity_index(entity)].parts[WORLD_SYSTEM_MATERIALS];
    if (!*part && !world->has_failed)
        *part = world_alloc(world, sizeof(wardrobe));
    wardrobe *worn = *part;
    if (world->has_failed ||
        !WORLD_RESERVE(world, worn->uses, worn->use_capacity, worn->use_count + 1))
        return;
    world_asset_hold(world, use.asset);
    for (int i = worn->use_count - 1; i >= 0; i--) {
        const char *known = worn->uses[i].target;
        if (worn->uses[i].scope == scope && strcmp(known ? known : "", target) == 0)
            take_off(world, worn, i);
    }
    if (use.asset != WORLD_NONE && world_set_text(world, &use.target, target))
        worn->uses[worn->use_count++] = use;
}

const char *reel_entity_material(reel_world *world, reel_entity entity) {
    const wardrobe *worn = wardrobe_of(world, entity);
    for (int i = 0; worn && i < worn->use_count; i++)
        if (worn->uses[i].scope == SCOPE_ENTITY)
            return world->state->assets[worn->uses[i].asset].name;
    return "";
}

void reel_entity_set_material(reel_world *world, reel_entity entity, const char *material) {
    if (world_entity_get(world, entity))
        wear(world, entity, SCOPE_ENTITY, "", material);
}

void reel_entity_set_node_material(reel_world *world, reel_entity entity, const char *node,
                                   const char *material) {
    if (world_entity_get(world, entity) &&
        world_entity_node(world, world_entity_index(entity), node) != WORLD_NONE)
        wear(world, entity, SCOPE_NODE, node ? node : "", material);
}

static const reel_model *model_of(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) ? world_entity_model(world, world_entity_index(entity))
                                           : NULL;
}

int reel_entity_model_materials(reel_world *world, reel_entity entity, const char **names,
                                int capacity) {
    const reel_model *model = model_of(world, entity);
    int count = 0;
    for (int i = 0; model && i < model->material_count; i++)
        if (model->materials[i].name[0] && count++ < capacity)
            names[count - 1] = model->materials[i].name;
    return count;
}

void reel_entity_replace_material(reel_world *world, reel_entity entity, const char *name,
                                  const char *material) {
    const reel_model *model = model_of(world, entity);
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; model && i < model->material_count; i++) {
        if (strcmp(model->materials[i].name, nearest.wanted) == 0) {
            wear(world, entity, SCOPE_MATERIAL, nearest.wanted, material);
            return;
        }
        reel_suggestion_offer(&nearest, model->materials[i].name);
    }
    if (!world->has_failed) {
        const char *file = reel_entity_model(world, entity);
        reel_world_fail(world, "%s has no material '%s'%s", *file ? file : "the entity",
                        nearest.wanted, nearest.hint);
    }
}

static material_parameter *find_own(const wardrobe *worn, const char *name) {
    for (int i = 0; i < worn->parameter_count; i++)
        if (strcmp(worn->parameters[i].name, name) == 0)
            return &worn->parameters[i];
    return NULL;
}

// Finds what the first `count` uses start a parameter with. `others`, unless NULL, is offered the
// names that they do have.
static bool is_declared(const reel_world *world, const wardrobe *worn, int count, const char *name,
                        float *value, reel_suggestion *others) {
    for (int i = 0; i < count; i++) {
        const reel_staged_material *material = material_of(world, &worn->uses[i]);
        const char *declared;
        for (int j = 0; (declared = reel_staged_material_parameter(material, j, value)); j++) {
            if (strcmp(declared, name) == 0)
                return true;
            if (others)
                reel_suggestion_offer(others, declared);
        }
    }
    return false;
}

static bool find_declared(reel_world *world, const wardrobe *worn, const char *name, float *value) {
    int count = worn ? worn->use_count : 0;
    name = name ? name : "";
    if (is_declared(world, worn, count, name, value, NULL))
        return true;
    reel_suggestion nearest = {.wanted = name};
    is_declared(world, worn, count, name, NULL, &nearest);
    if (!world->has_failed)
        reel_world_fail(world, "no material of the entity has a parameter '%s'%s", name,
                        nearest.hint);
    return false;
}

int reel_entity_parameters(reel_world *world, reel_entity entity, const char **names,
                           int capacity) {
    const wardrobe *worn = wardrobe_of(world, entity);
    int count = 0;
    for (int i = 0; worn && i < worn->use_count; i++) {
        const reel_staged_material *material = material_of(world, &worn->uses[i]);
        const char *name;
        for (int j = 0; (name = reel_staged_material_parameter(material, j, NULL)); j++)
            if (!is_declared(world, worn, i, name, NULL, NULL) && count++ < capacity)
                names[count - 1] = name;
    }
    return count;
}

float reel_entity_parameter(reel_world *world, reel_entity entity, const char *name) {
    const wardrobe *worn = wardrobe_of(world, entity);
    float value = 0;
    if (!find_declared(world, worn, name, &value) || !worn)
        return 0;
    const material_parameter *own = find_own(worn, name);
    return own ? own->value : value;
}

void reel_entity_set_parameter(reel_world *world, reel_entity entity, const char *name,
                               float value) {
    wardrobe *worn = wardrobe_of(world, entity);
    if (!find_declared(world, worn, name, NULL) || !worn ||
        !world_check_finite(world, name, &value, sizeof value))
        return;
    material_parameter *own = find_own(worn, name), added = {.value = value};
    if (own)
        own->value = value;
    else if (WORLD_RESERVE(world, worn->parameters, worn->parameter_capacity,
                           worn->parameter_count + 1) &&
             world_set_text(world, &added.name, name))
        worn->parameters[worn->parameter_count++] = added;
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    if (def->material && *def->material)
        reel_entity_set_material(world, world_entity_handle(world, index), def->material);
}

static void removed(reel_world *world, int index) {
    wardrobe *worn = wardrobe_at(world, index);
    while (worn->use_count > 0)
        take_off(world, worn, worn->use_count - 1);
    for (int i = 0; i < worn->parameter_count; i++)
        world_set_text(world, &worn->parameters[i].name, NULL);
    reel_arena_free(world->arena, worn->uses, (size_t)worn->use_capacity * sizeof *worn->uses);
    reel_arena_free(world->arena, worn->parameters,
                    (size_t)worn->parameter_capacity * sizeof *worn->parameters);
    reel_arena_free(world->arena, worn, sizeof *worn);
    world->state->entities[index].parts[WORLD_SYSTEM_MATERIALS] = NULL;
}

static void add_use(reel_picture *shown, reel_picture_item *item,
                    const reel_picture_material *use) {
    if (!REEL_RESERVE(NULL, shown->materials, shown->material_capacity, shown->material_count + 1))
        return;
    shown->materials[shown->material_count++] = *use;
    item->material_count++;
}

static void show_use(reel_world *world, reel_picture *shown, reel_picture_item *item,
                     const material_use *use) {
    int index = world_entity_index((reel_entity){item->key});
    const reel_model *model = world_entity_model(world, index);
    const reel_staged_material *material = material_of(world, use);
    const char *target = use->target ? use->target : "", *name;
    reel_picture_material seen = {world->state->assets[use->asset].id, WORLD_NONE, WORLD_NONE};
    for (int i = 0; (name = reel_staged_material_parameter(material, i, seen.parameters + i));
         i++) {
        const material_parameter *own = find_own(wardrobe_at(world, index), name);
        seen.parameters[i] = own ? own->value : seen.parameters[i];
    }
    if (use->scope == SCOPE_NODE)
        seen.node = reel_model_find_node(model, target);
    if (use->scope == SCOPE_ENTITY || seen.node != WORLD_NONE)
        add_use(shown, item, &seen);
    // A model may have several materials of one name.
    for (seen.replaces = 0; use->scope == SCOPE_MATERIAL && seen.replaces < model->material_count;
         seen.replaces++)
        if (strcmp(model->materials[seen.replaces].name, target) == 0)
            add_use(shown, item, &seen);
}

static void picture(reel_world *world, reel_picture *shown) {
    for (int i = 0; i < shown->item_count; i++) {
        reel_picture_item *item = &shown->items[i];
        reel_entity entity = {item->key};
        const wardrobe *worn = reel_entity_exists(world, entity)
                                   ? wardrobe_at(world, world_entity_index(entity))
                                   : NULL;
        if (!worn || !world_entity_model(world, world_entity_index(entity)))
            continue;
        item->first_material = shown->material_count;
        for (int use = 0; use < worn->use_count; use++)
            show_use(world, shown, item, &worn->uses[use]);
    }
}

const world_system world_material_system = {
    .spawned = spawned,
    .removed = removed,
    .picture = picture,
};
