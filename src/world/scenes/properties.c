// The values that a scene gives an entity for the game's own rules.
#include "world/scenes/scenes.h"

#include <string.h>
#include <strings.h>

enum {
    MOST_PROPERTIES = 1024
};

typedef struct property {
    char *name, *text;
    bool is_number;
    double number;
} property;

typedef struct properties {
    property *items;
    int count, capacity;
} properties;

static properties *properties_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_SCENES];
}

// Properties never change by themselves, so the world keeps the sum of their hashes.
static uint64_t *hash_sum(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_SCENES];
}

static uint64_t hash_of(int index, const property *item) {
    return reel_hash_text(reel_hash_text(reel_hash_number(0, (uint64_t)index), item->name),
                          item->text);
}

static property *find_in(const properties *all, const char *name) {
    for (int i = 0; all && name && i < all->count; i++)
        if (all->items[i].name && strcasecmp(all->items[i].name, name) == 0)
            return &all->items[i];
    return NULL;
}

bool world_property_set(reel_world *world, reel_entity entity, const char *name, const char *text,
                        const double *number) {
    int index = world_entity_index(entity);
    if (!properties_at(world, index))
        world->state->entities[index].parts[WORLD_SYSTEM_SCENES] =
            world_alloc(world, sizeof(properties));
    properties *all = properties_at(world, index);
    property *item = find_in(all, name);
    if (item)
        *hash_sum(world) -= hash_of(index, item);
    else if (all && all->count == MOST_PROPERTIES)
        return reel_world_fail(world, "an entity has at most %d properties", MOST_PROPERTIES);
    else if (all && WORLD_RESERVE(world, all->items, all->capacity, all->count + 1))
        item = &all->items[all->count++];
    else
        return false;
    item->is_number = number != NULL;
    item->number = number ? *number : 0;
    bool is_set =
        world_set_text(world, &item->name, name) && world_set_text(world, &item->text, text);
    *hash_sum(world) += hash_of(index, item);
    return is_set;
}

static bool set_property(reel_world *world, reel_entity entity, const reel_data_entry *entry) {
    reel_bytes text = {0};
    for (int i = 0; i < entry->value_count; i++)
        reel_bytes_print(&text, "%s%s", i ? " " : "", entry->values[i].text);
    bool is_number =
        entry->value_count == 1 && entry->values[0].token.kind == REEL_TOKEN_KIND_NUMBER;
    bool is_set = (!text.failed || reel_world_fail(world, "out of memory")) &&
                  world_property_set(world, entity, entry->name.text, (const char *)text.data,
                                     is_number ? &entry->values[0].token.number : NULL);
    reel_bytes_free(&text);
    return is_set;
}

bool world_properties_read(reel_world *world, reel_entity entity, const reel_data_entry *block,
                           reel_error *error) {
    if (!block->block_end || block->value_count > 0)
        return reel_data_fail(block, NULL, error,
                              "properties needs a block in braces, and no value");
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        if (entry->block_end)
            return reel_data_fail(entry, NULL, error, "a property has values, not a block");
        if (!set_property(world, entity, entry))
            return reel_data_fail(entry, NULL, error, "%s", reel_world_failure(world));
    }
    return true;
}

void world_properties_free(reel_world *world, int index) {
    properties *all = properties_at(world, index);
    for (int i = 0; i < all->count; i++) {
        *hash_sum(world) -= hash_of(index, &all->items[i]);
        world_set_text(world, &all->items[i].name, NULL);
        world_set_text(world, &all->items[i].text, NULL);
    }
    reel_arena_free(world->arena, all->items, sizeof *all->items * (size_t)all->capacity);
    reel_arena_free(world->arena, all, sizeof *all);
    world->state->entities[index].parts[WORLD_SYSTEM_SCENES] = NULL;
}

uint64_t world_properties_hash(reel_world *world, uint64_t hash) {
    return *hash_sum(world) ? reel_hash_number(hash, *hash_sum(world)) : hash;
}

static const properties *properties_of(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found ? found->parts[WORLD_SYSTEM_SCENES] : NULL;
}

static const char *text_of(const property *item) {
    return item->text ? item->text : "";
}

const char *reel_entity_property(reel_world *world, reel_entity entity, const char *name,
                                 const char *fallback) {
    const property *item = find_in(properties_of(world, entity), name);
    return item ? text_of(item) : fallback;
}

double reel_entity_number_property(reel_world *world, reel_entity entity, const char *name,
                                   double fallback) {
    const property *item = find_in(properties_of(world, entity), name);
    if (item && !item->is_number)
        reel_world_fail(world, "the property %s of '%s' is '%s', not a number", item->name,
                        reel_entity_name(world, entity), text_of(item));
    return item ? item->number : fallback;
}

bool reel_entity_flag_property(reel_world *world, reel_entity entity, const char *name,
                               bool fallback) {
    const property *item = find_in(properties_of(world, entity), name);
    bool flag = fallback;
    if (item && !reel_data_flag(&(reel_data_value){.text = text_of(item)}, &flag))
        reel_world_fail(world, "the property %s of '%s' is '%s', not true or false", item->name,
                        reel_entity_name(world, entity), text_of(item));
    return flag;
}

int reel_entity_properties(reel_world *world, reel_entity entity, const char **names,
                           int capacity) {
    const properties *all = properties_of(world, entity);
    for (int i = 0; all && i < all->count && i < capacity; i++)
        names[i] = all->items[i].name;
    return all ? all->count : 0;
}
