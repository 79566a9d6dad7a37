// Entities: their slots, names and tags.
#include "world/world_private.h"

#include <string.h>

#include "reel_fields.h"

#define TAG_SEPARATORS " \t\n,"

reel_entity world_entity_handle(const reel_world *world, int index) {
    if (index == WORLD_NONE)
        return (reel_entity){0};
    return (reel_entity){(uint64_t)(index + 1) << 32 | world->state->entities[index].generation};
}

bool reel_entity_exists(reel_world *world, reel_entity entity) {
    const world_state *state = world->state;
    uint64_t index = (entity.id >> 32) - 1;
    return index < (uint64_t)state->entity_slots && state->entities[index].alive &&
           state->entities[index].generation == (uint32_t)entity.id;
}

world_entity *world_entity_get(reel_world *world, reel_entity entity) {
    if (reel_entity_exists(world, entity))
        return &world->state->entities[world_entity_index(entity)];
    reel_world_fail(world, entity.id ? "the entity has been removed" : "no entity was given");
    return NULL;
}

static int take_slot(reel_world *world) {
    world_state *state = world->state;
    int index = state->first_free_entity;
    if (index != WORLD_NONE)
        state->first_free_entity = state->entities[index].next_sibling;
    else if (WORLD_RESERVE(world, state->entities, state->entity_capacity, state->entity_slots + 1))
        index = state->entity_slots++;
    else
        return WORLD_NONE;
    state->entities[index] = (world_entity){.generation = state->entities[index].generation + 1,
                                            .alive = true,
                                            .cut_tick = state->tick,
                                            .parent = WORLD_NONE,
                                            .first_child = WORLD_NONE,
                                            .last_child = WORLD_NONE,
                                            .previous_sibling = WORLD_NONE,
                                            .next_sibling = WORLD_NONE,
                                            .parent_node = WORLD_NONE,
                                            .model = WORLD_NONE,
                                            .texture = WORLD_NONE};
    state->entity_count++;
    return index;
}

static void free_slot(reel_world *world, int index) {
    world_state *state = world->state;
    for (int id = WORLD_SYSTEM_COUNT - 1; id >= 0; id--)
        if (state->entities[index].parts[id] && world_system_at(id)->removed)
            world_system_at(id)->removed(world, index);
    world_entity *entity = &state->entities[index];
    world_entity_unlink(world, index);
    world_entity_undress(world, index);
    world_set_text(world, &entity->name, NULL);
    world_set_text(world, &entity->tags, NULL);
    entity->alive = false;
    state->entity_count--;
    // A slot that has used up its generations retires, so that no handle ever comes back to life.
    if (entity->generation < UINT32_MAX) {
        entity->next_sibling = state->first_free_entity;
        state->first_free_entity = index;
    }
}

static bool is_free(const world_entity *entity) {
    return !entity->alive && entity->generation < UINT32_MAX;
}

// Puts a free slot at the end of the list whose last link is `*end`.
static void append_free_slot(world_state *state, int index, int **end) {
    world_entity *entity = &state->entities[index];
    if (!is_free(entity) || entity->next_sibling != index)
        return;
    entity->next_sibling = WORLD_NONE;
    **end = index;
    *end = &entity->next_sibling;
}

void world_entities_order_slots(reel_world *world, const int *order, int count) {
    world_state *state = world->state;
    if (!WORLD_RESERVE(world, state->entities, state->entity_capacity, count))
        return;
    for (; state->entity_slots < count; state->entity_slots++)
        state->entities[state->entity_slots] =
            (world_entity){.parent = WORLD_NONE, .model = WORLD_NONE, .texture = WORLD_NONE};
    // A slot that leads to itself is not in the new list yet.
    for (int index = 0; index < state->entity_slots; index++)
        if (is_free(&state->entities[index]))
            state->entities[index].next_sibling = index;
    int *end = &state->first_free_entity;
    *end = WORLD_NONE;
    for (int i = 0; i < count; i++)
        if (order[i] >= 0 && order[i] < state->entity_slots)
            append_free_slot(state, order[i], &end);
    for (int index = 0; index < state->entity_slots; index++)
        append_free_slot(state, index, &end);
}

static bool check_not_removing(reel_world *world) {
    return !world->is_removing ||
           reel_world_fail(world, "entities cannot come or go while one is being removed");
}

// Children go before their parents. It keeps no stack, so any depth is safe.
static void remove_tree(reel_world *world, int root) {
    world_state *state = world->state;
    world->is_removing = true;
    for (int index = root, above; index != WORLD_NONE; index = above) {
        while (state->entities[index].last_child != WORLD_NONE)
            index = state->entities[index].last_child;
        if (world->def.game.removed)
            world->def.game.removed(world, state->game, world_entity_handle(world, index));
        above = index == root ? WORLD_NONE : state->entities[index].parent;
        free_slot(world, index);
    }
    world->is_removing = false;
}

static bool set_up(reel_world *world, int index, const reel_entity_def *def) {
    world_entity *entity = &world->state->entities[index];
    entity->local = (reel_transform){def->position, reel_quat_normalize(def->rotation), def->scale};
    entity->hidden = def->hidden;
    entity->persistent = def->persistent;
    if (!world_set_text(world, &entity->name, def->name) ||
        !world_set_text(world, &entity->tags, def->tags) || !world_entity_dress(world, index, def))
        return false;
    if ((def->parent.id || def->parent_node) &&
        !world_entity_link(world, index, def->parent, def->parent_node))
        return false;
    for (int id = 0; id < WORLD_SYSTEM_COUNT && !world->has_failed; id++)
        if (world_system_at(id)->spawned)
            world_system_at(id)->spawned(world, index, def);
    return !world->has_failed;
}

reel_entity reel_spawn(reel_world *world, const reel_entity_def *def) {
    reel_entity_def resolved;
    if (!check_not_removing(world) ||
        !world_resolve(world, &reel_entity_def_fields, def, &resolved, sizeof resolved))
        return (reel_entity){0};
    int index = take_slot(world);
    if (index == WORLD_NONE || (set_up(world, index, &resolved) &&
                                (!resolved.saved || world_saves_keep_def(world, index, def))))
        return world_entity_handle(world, index);
    remove_tree(world, index);
    return (reel_entity){0};
}

void reel_entity_remove(reel_world *world, reel_entity entity) {
    if (check_not_removing(world) && world_entity_get(world, entity))
        remove_tree(world, world_entity_index(entity));
}

const char *reel_entity_name(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found && found->name ? found->name : "";
}

void reel_entity_set_name(reel_world *world, reel_entity entity, const char *name) {
    world_entity *found = world_entity_get(world, entity);
    if (found)
        world_set_text(world, &found->name, name);
}

reel_entity reel_find(reel_world *world, const char *name) {
    const world_state *state = world->state;
    for (int i = 0; name && i < state->entity_slots; i++)
        if (state->entities[i].name && strcmp(state->entities[i].name, name) == 0)
            return world_entity_handle(world, i);
    return (reel_entity){0};
}

// Where a tag starts among an entity's, or NULL.
static const char *find_tag(const world_entity *entity, const char *tag) {
    size_t length = tag ? strlen(tag) : 0;
    for (const char *word = entity->tags; word && *word && length;) {
        size_t word_length = strcspn(word, TAG_SEPARATORS);
        if (word_length == length && strncmp(word, tag, length) == 0)
            return word;
        word += word_length + (word[word_length] != 0);
    }
    return NULL;
}

bool reel_entity_has_tag(reel_world *world, reel_entity entity, const char *tag) {
    const world_entity *found = world_entity_get(world, entity);
    return found && find_tag(found, tag);
}

static void replace_tags(reel_world *world, world_entity *entity, reel_bytes *tags) {
    if (tags->failed)
        reel_world_fail(world, "out of memory");
    else
        world_set_text(world, &entity->tags, (const char *)tags->data);
    reel_bytes_free(tags);
}

void reel_entity_add_tag(reel_world *world, reel_entity entity, const char *tag) {
    world_entity *found = world_entity_get(world, entity);
    if (!tag || !*tag || strpbrk(tag, TAG_SEPARATORS)) {
        reel_world_fail(world, "a tag is one word, not '%s'", tag ? tag : "");
    } else if (found && !find_tag(found, tag)) {
        reel_bytes tags = {0};
        reel_bytes_print(&tags, "%s %s", tag, found->tags ? found->tags : "");
        replace_tags(world, found, &tags);
    }
}

void reel_entity_remove_tag(reel_world *world, reel_entity entity, const char *tag) {
    world_entity *found = world_entity_get(world, entity);
    for (const char *word; found && !world->has_failed && (word = find_tag(found, tag));) {
        const char *rest = word + strlen(tag);
        reel_bytes tags = {0};
        reel_bytes_print(&tags, "%.*s%s", (int)(word - found->tags), found->tags,
                         rest + strspn(rest, TAG_SEPARATORS));
        replace_tags(world, found, &tags);
    }
}

int reel_find_all(reel_world *world, const char *tag, reel_entity *entities, int capacity) {
    const world_state *state = world->state;
    int count = 0;
    for (int i = 0; i < state->entity_slots; i++) {
        if (!state->entities[i].alive || (tag && !find_tag(&state->entities[i], tag)))
            continue;
        if (count < capacity)
            entities[count] = world_entity_handle(world, i);
        count++;
    }
    return count;
}

int reel_count(reel_world *world, const char *tag) {
    return tag ? reel_find_all(world, tag, NULL, 0) : world->state->entity_count;
}

// An asset counts by its name, so that a take outlives a repainted texture.
static uint64_t asset_name_hash(const world_state *state, int asset) {
    return asset == WORLD_NONE ? 0 : state->assets[asset].name_hash;
}

static uint64_t hash_entity(const world_state *state, int index, uint64_t hash) {
    const world_entity *entity = &state->entities[index];
    // No padding: each field's size is a multiple of four, and the widest come first.
    const struct {
        uint64_t model, texture;
        uint32_t index, generation, flags, parent, parent_node, next_sibling;
        reel_transform local;
        reel_vec3 size;
        reel_color color, glow;
        float metallic, roughness, repeat_u;
    } values = {asset_name_hash(state, entity->model),
                asset_name_hash(state, entity->texture),
                (uint32_t)index,
                entity->generation,
                (uint32_t)(entity->flags << 2 | entity->hidden << 1 | entity->persistent),
                (uint32_t)entity->parent,
                (uint32_t)entity->parent_node,
                (uint32_t)entity->next_sibling,
                entity->local,
                entity->size,
                entity->color,
                entity->glow,
                entity->metallic,
                entity->roughness,
                entity->texture_repeat.x};
    _Static_assert(sizeof values == 136, "the hashed values have padding");
    hash = reel_hash_bytes(hash, &values, sizeof values);
    if (entity->name || entity->tags)
        hash = reel_hash_text(reel_hash_text(hash, entity->name), entity->tags);
    for (int i = 0; i < entity->node_look_count; i++) {
        const world_node_look *look = &entity->node_looks[i];
        hash = reel_hash_number(reel_hash_text(hash, look->name), look->hidden);
        hash = reel_hash_bytes(hash, &look->tint, sizeof look->tint);
    }
    return hash;
}

uint64_t world_entities_hash(const reel_world *world, uint64_t hash) {
    for (int i = 0; i < world->state->entity_slots; i++)
        if (world->state->entities[i].alive)
            hash = hash_entity(world->state, i, hash);
    return hash;
}
