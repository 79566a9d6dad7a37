// Entities in saved games. Each is spawned again from its def, brought up to date, and in its old
// slot if that is free, so that lists of entities keep their order.
#include <stdlib.h>
#include <string.h>

#include "base/internal.h"
#include "reel_fields.h"
#include "world/saves/saves.h"

// No world has room for more.
#define MOST_SLOTS (1 << 24)

static saved_part *part_at(const reel_world *world, int index) {
    const world_entity *entity = &world->state->entities[index];
    return entity->alive ? entity->parts[WORLD_SYSTEM_SAVES] : NULL;
}

bool reel_entity_is_saved(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) && part_at(world, world_entity_index(entity));
}

bool world_saves_keep_def(reel_world *world, int index, const reel_entity_def *def) {
    reel_archive archive = {.world = world, .file = "saved"};
    reel_entity_def copy = *def;
    archive_def(&archive, &reel_entity_def_fields, &copy);
    size_t size = archive.bytes.size;
    if (archive.bytes.failed)
        reel_world_fail(world, "out of memory");
    saved_part *part = world->has_failed ? NULL : world_alloc(world, sizeof *part + size);
    if (part) {
        *part = (saved_part){++world_saves_of(world)->last_serial, size};
        memcpy(part->def, archive.bytes.data, size);
        world->state->entities[index].parts[WORLD_SYSTEM_SAVES] = part;
    }
    archive_free(&archive);
    return part != NULL;
}

void saved_part_free(reel_world *world, int index) {
    saved_part *part = part_at(world, index);
    reel_arena_free(world->arena, part, sizeof *part + part->size);
    world->state->entities[index].parts[WORLD_SYSTEM_SAVES] = NULL;
}

typedef struct aged_entity {
    uint64_t serial;
    reel_entity entity;
} aged_entity;

static int compare_ages(const void *first, const void *second) {
    uint64_t a = ((const aged_entity *)first)->serial, b = ((const aged_entity *)second)->serial;
    return (a > b) - (a < b);
}

int reel_save_entities(reel_world *world, reel_entity *entities, int capacity) {
    aged_entity *all = malloc(((size_t)world->state->entity_slots + 1) * sizeof *all);
    if (!all)
        return reel_world_fail(world, "out of memory");
    int count = 0;
    for (int index = 0; index < world->state->entity_slots; index++)
        if (part_at(world, index))
            all[count++] =
                (aged_entity){part_at(world, index)->serial, world_entity_handle(world, index)};
    qsort(all, count, sizeof *all, compare_ages);
    for (int i = 0; i < count && i < capacity; i++)
        entities[i] = all[i].entity;
    free(all);
    return count;
}

static reel_entity note_reference(reel_archive *archive, const char *name, reel_entity entity) {
    reel_world *world = archive->world;
    if (!reel_entity_exists(world, entity) || reel_entity_is_saved(world, entity))
        return entity;
    struct saved_role *role = &((saved_cast *)archive->context)->roles[world_entity_index(entity)];
    const char *own = reel_entity_name(world, entity);
    if (role->name || reel_find(world, own).id == entity.id)
        *role = (struct saved_role){entity, entity, own};
    else
        archive_fail(archive, name, "the entity is not saved, and has no name of its own");
    return entity;
}

// What was gone at the time of saving, or is gone now, gets generation 0, which never exists.
static reel_entity find_again(reel_archive *archive, const char *name, reel_entity then) {
    (void)name;
    const saved_cast *cast = archive->context;
    uint64_t slot = (then.id >> 32) - 1;
    if (slot < (uint64_t)cast->slots && cast->roles[slot].then.id == then.id &&
        cast->roles[slot].now.id)
        return cast->roles[slot].now;
    return (reel_entity){(reel_hash_number(0, then.id) >> 33 | 1u << 30) << 32};
}

static reel_entity forget_if_gone(reel_archive *archive, const char *name, reel_entity entity) {
    (void)name;
    return reel_entity_exists(archive->world, entity) ? entity : (reel_entity){0};
}

static void bring_up_to_date(reel_world *world, reel_entity handle, reel_entity_def *def) {
    const world_entity *entity = world_entity_get(world, handle);
    def->model = reel_entity_model(world, handle);
    def->shape = entity->shape;
    def->texture = reel_entity_texture(world, handle);
    def->position = entity->local.position;
    def->rotation = entity->local.rotation;
    def->scale = entity->local.scale;
    def->color = entity->color;
    reel_field_keep_zero(reel_fields_find(&reel_entity_def_fields, "color", NULL), &def->color);
    def->glow = entity->glow;
    def->hidden = entity->hidden;
    def->name = entity->name;
    def->tags = entity->tags;
    def->parent = world_entity_handle(world, entity->parent);
    def->parent_node = entity->parent_node_name;
}

// A rope, a terrain and the like make their own model, and would refuse to be given it.
static void keep_own_looks(const reel_entity_def *first, reel_entity_def *def) {
    if (first->rope || first->glass || first->water || first->terrain) {
        def->model = first->model;
        def->shape = first->shape;
    }
}

static void save_entity(reel_archive *archive, reel_entity entity) {
    reel_world *world = archive->world;
    const saved_part *part = part_at(world, world_entity_index(entity));
    reel_archive kept = {.world = world, .file = archive->file, .pass_entity = forget_if_gone};
    reel_entity_def first = {0};
    if (archive_open(&kept, part->def, part->size))
        archive_def(&kept, &reel_entity_def_fields, &first);
    reel_entity_def def = first;
    bring_up_to_date(world, entity, &def);
    keep_own_looks(&first, &def);
    archive_def(archive, &reel_entity_def_fields, &def);
    saved_motion_pass(archive, entity);
    archive_free(&kept);
}

// A parent that is younger than its child is not there yet, so `attach_late` joins the two.
static reel_entity load_entity(reel_archive *archive) {
    reel_world *world = archive->world;
    reel_entity_def def = {0};
    archive_def(archive, &reel_entity_def_fields, &def);
    def.saved = true;
    if (!reel_entity_exists(world, def.parent)) {
        def.parent = (reel_entity){0};
        def.parent_node = NULL;
    }
    if (world->has_failed)
        return (reel_entity){0};
    reel_entity entity = reel_spawn(world, &def);
    if (!entity.id) {
        reel_world_forgive(world);
        archive_fail(archive, def.name ? def.name : "spawn", "%s", world->failure.message);
        return entity;
    }
    // Spawning makes a rotation's length 1 again, which may change its last bits.
    world_entity *made = world_entity_get(world, entity);
    if (reel_quat_angle(made->local.rotation, def.rotation) < 1e-3f)
        made->local.rotation = def.rotation;
    saved_motion_pass(archive, entity);
    return entity;
}

static void attach_late(reel_archive *archive, reel_entity entity) {
    reel_entity parent = {0};
    const char *node = NULL;
    REEL_ARCHIVE(archive, "parent", parent);
    reel_archive_enter(archive, "parent_node", 0);
    archive_text_pointer(archive, "parent_node", &node);
    reel_archive_leave(archive);
    if (reel_entity_exists(archive->world, parent) &&
        !reel_entity_parent(archive->world, entity).id)
        reel_entity_attach(archive->world, entity, parent, node);
}

// `order` has room for every slot. It gets those of the saved entities, and then the free ones.
static void save_all(reel_archive *archive, reel_entity *entities, int *order) {
    reel_world *world = archive->world;
    const world_state *state = world->state;
    int count = reel_save_entities(world, entities, state->entity_slots), used = 0;
    for (; used < count; used++)
        order[used] = world_entity_index(entities[used]);
    for (int at = state->first_free_entity; at != WORLD_NONE; at = state->entities[at].next_sibling)
        order[used++] = at;
    REEL_ARCHIVE(archive, "entity count", count);
    REEL_ARCHIVE_ARRAY(archive, "entity ids", (uint64_t *)entities, count);
    REEL_ARCHIVE_ARRAY(archive, "slot order", order, used);
    for (int i = 0; i < count; i++) {
        reel_archive_enter(archive, "entity", i);
        save_entity(archive, entities[i]);
        reel_archive_leave(archive);
    }
}

static void find_named(reel_archive *archive, saved_cast *cast) {
    int count = 0;
    reel_archive_count(archive, "named count", &count, cast->slots);
    for (int i = 0; i < count; i++) {
        struct saved_role role = {.name = ""};
        reel_archive_enter(archive, "named", i);
        REEL_ARCHIVE(archive, "id", role.then.id);
        archive_text_pointer(archive, "name", &role.name);
        reel_archive_leave(archive);
        role.now = reel_find(archive->world, role.name);
        if ((role.then.id >> 32) - 1 < (uint64_t)cast->slots)
            cast->roles[world_entity_index(role.then)] = role;
    }
}

static void load_all(reel_archive *archive, saved_cast *cast, reel_entity *entities, int *order) {
    reel_world *world = archive->world;
    for (int index = world->state->entity_slots - 1; index >= 0; index--)
        if (part_at(world, index))
            reel_entity_remove(world, world_entity_handle(world, index));
    find_named(archive, cast);
    int count = 0;
    reel_archive_count(archive, "entity count", &count, cast->slots);
    REEL_ARCHIVE_ARRAY(archive, "entity ids", (uint64_t *)entities, count);
    memset(order, -1, cast->slots * sizeof *order);
    REEL_ARCHIVE_ARRAY(archive, "slot order", order, cast->slots);
    world_entities_order_slots(world, order, cast->slots);
    for (int i = 0; i < count && !world->has_failed; i++) {
        reel_archive_enter(archive, "entity", i);
        struct saved_role role = {entities[i], load_entity(archive)};
        reel_archive_leave(archive);
        if ((role.then.id >> 32) - 1 < (uint64_t)cast->slots)
            cast->roles[world_entity_index(role.then)] = role;
        entities[i] = role.now;
    }
    for (int i = 0; i < count && !world->has_failed; i++) {
        reel_archive_enter(archive, "entity", i);
        attach_late(archive, entities[i]);
        reel_archive_leave(archive);
    }
}

void saved_cast_begin(reel_archive *archive, saved_cast *cast) {
    *cast = (saved_cast){.slots = archive->world->state->entity_slots};
    reel_archive_count(archive, "slot count", &cast->slots, MOST_SLOTS);
    size_t room = (size_t)cast->slots + 1;
    cast->roles = calloc(room, sizeof *cast->roles);
    reel_entity *entities = calloc(room, sizeof *entities);
    int *order = calloc(room, sizeof *order);
    archive->context = cast;
    archive->pass_entity = archive->is_loading ? find_again : note_reference;
    if (!cast->roles || !entities || !order)
        reel_world_fail(archive->world, "%s: out of memory", archive->file);
    else if (archive->is_loading)
        load_all(archive, cast, entities, order);
    else
        save_all(archive, entities, order);
    free(entities);
    free(order);
}

void saved_cast_finish(reel_archive *archive, saved_cast *cast) {
    int count = 0;
    for (int slot = 0; !archive->is_loading && cast->roles && slot < cast->slots; slot++) {
        struct saved_role *role = &cast->roles[slot];
        if (!role->name)
            continue;
        reel_archive_enter(archive, "named", count++);
        REEL_ARCHIVE(archive, "id", role->then.id);
        archive_text_pointer(archive, "name", &role->name);
        reel_archive_leave(archive);
    }
    REEL_ARCHIVE(archive, "named count", count);
    archive->pass_entity = NULL;
    free(cast->roles);
}
