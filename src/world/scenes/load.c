// From the entries of a scene to entities.
#include "world/scenes/scenes.h"

#include <stdlib.h>
#include <string.h>

#include <reel/scene.h>

#include "reel_fields.h"

#define SCRATCH_SIZE ((size_t)1 << 30)

enum {
    // Prefabs inside prefabs.
    MOST_DEPTH = 16,
    // In one call: a few small prefabs that each repeat the next could ask for billions.
    MOST_ENTITIES = 250000
};

typedef struct loader {
    reel_world *world;
    // Holds the lists and inner defs of what is read.
    reel_arena *scratch;
    // The prefabs that are being spawned, outermost first.
    const reel_data *open[MOST_DEPTH];
    int depth, entity_count;
    reel_error error;
} loader;

// An entity's block after those of the prefabs that it stands on, and the prefabs that held them.
typedef struct recipe {
    reel_entity_def def;
    struct {
        const reel_data_entry *block;
        int depth;
    } layers[MOST_DEPTH + 1];
    int layer_count;
} recipe;

static bool read_block(loader *load, const reel_data_entry *block, recipe *made);

static const reel_data_entry *find_entry(const reel_data_entry *entry, const char *name) {
    while (entry && !reel_data_is(entry, name))
        entry = entry->next;
    return entry;
}

// Sets `*found` to NULL if the block has no such entry.
static bool find_single(loader *load, const reel_data_entry *block, const char *name,
                        const reel_data_entry **found) {
    *found = find_entry(block->first, name);
    const reel_data_entry *again = *found ? find_entry((*found)->next, name) : NULL;
    return !again || reel_data_fail(again, NULL, &load->error, "%s was already set on line %d",
                                    name, (*found)->name.token.line);
}

// Moves the world's failure into the loader's error, with the place that caused it.
static bool blame(loader *load, const reel_data_entry *entry) {
    if (!reel_world_failure(load->world))
        return true;
    reel_data_fail(entry, NULL, &load->error, "%s", reel_world_failure(load->world));
    reel_world_forgive(load->world);
    return false;
}

static bool read_degrees(loader *load, const reel_data_entry *block, reel_quat *rotation) {
    const reel_data_entry *entry;
    if (!find_single(load, block, "degrees", &entry))
        return false;
    if (!entry)
        return true;
    if (find_entry(block->first, "rotation"))
        return reel_data_fail(entry, NULL, &load->error, "give degrees or rotation, not both");
    float radians[3];
    for (int i = 0; i < 3; i++) {
        if (entry->value_count != 3 || entry->values[i].token.kind != REEL_TOKEN_KIND_NUMBER)
            return reel_data_fail(entry, NULL, &load->error,
                                  "degrees needs 3 numbers: the turns about X, Y and Z");
        radians[i] = (float)(fmod(entry->values[i].token.number, 360) * (REEL_PI / 180));
    }
    *rotation = reel_quat_euler(radians[1], radians[0], radians[2]);
    return true;
}

static void add_layer(const loader *load, const reel_data_entry *block, recipe *made) {
    made->layers[made->layer_count].block = block;
    made->layers[made->layer_count++].depth = load->depth;
}

// A scene with one top entity stands for that entity, and any other for a group of its entities.
static bool read_scene(loader *load, const reel_data *scene, recipe *made) {
    const reel_data_entry *root = reel_data_root(scene);
    const reel_data_entry *top = find_entry(root->first, "entity");
    load->open[load->depth++] = scene;
    if (top && !find_entry(top->next, "entity"))
        return read_block(load, top, made);
    add_layer(load, root, made);
    return true;
}

static bool read_prefab(loader *load, const reel_data_entry *entry, recipe *made) {
    if (entry->value_count != 1 || entry->block_end)
        return reel_data_fail(entry, NULL, &load->error, "prefab needs the path of one scene");
    const char *path = entry->values[0].text;
    reel_error cause;
    const reel_data *scene = world_scene_open(load->world, path, &cause);
    if (!scene)
        return reel_data_fail(entry, entry->values, &load->error, "%s", cause.message);
    for (int i = 0; i < load->depth; i++)
        if (load->open[i] == scene)
            return reel_data_fail(entry, entry->values, &load->error, "%s holds itself", path);
    if (load->depth == MOST_DEPTH)
        return reel_data_fail(entry, NULL, &load->error, "prefabs nest more than %d deep",
                              MOST_DEPTH - 1);
    return read_scene(load, scene, made);
}

static bool read_block(loader *load, const reel_data_entry *block, recipe *made) {
    static const char *const others[] = {"entity", "prefab", "degrees", "properties", NULL};
    if (block->value_count > 1)
        return reel_data_fail(block, &block->values[1], &load->error,
                              "an entity has one name: put a name with spaces in double quotes");
    int depth = load->depth;
    const reel_data_entry *prefab;
    if (!find_single(load, block, "prefab", &prefab) ||
        (prefab && !read_prefab(load, prefab, made)))
        return false;
    load->depth = depth;
    add_layer(load, block, made);
    if (block->value_count == 1)
        made->def.name = block->values[0].text;
    reel_data_target target = {&reel_entity_def_fields, &made->def, others, .arena = load->scratch};
    return reel_data_read(block, &target, &load->error) &&
           read_degrees(load, block, &made->def.rotation);
}

static bool spawn_recipe(loader *load, const recipe *made, reel_entity *entity);

static bool spawn_children(loader *load, const reel_data_entry *block, reel_entity parent) {
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        bool is_done = true;
        if (reel_data_is(entry, "properties")) {
            is_done = world_properties_read(load->world, parent, entry, &load->error);
        } else if (reel_data_is(entry, "entity")) {
            recipe made = {.def.parent = parent};
            reel_entity child;
            is_done = read_block(load, entry, &made) && spawn_recipe(load, &made, &child);
        }
        if (!is_done)
            return false;
    }
    return true;
}

// Sets `*entity` even if one of its children fails.
static bool spawn_recipe(loader *load, const recipe *made, reel_entity *entity) {
    const reel_data_entry *own = made->layers[made->layer_count - 1].block;
    if (++load->entity_count > MOST_ENTITIES)
        return reel_data_fail(own, NULL, &load->error, "a scene holds at most %d entities",
                              MOST_ENTITIES);
    *entity = reel_spawn(load->world, &made->def);
    bool is_spawned = blame(load, own);
    for (int i = 0; is_spawned && i < made->layer_count; i++) {
        load->depth = made->layers[i].depth;
        is_spawned = spawn_children(load, made->layers[i].block, *entity);
    }
    return is_spawned;
}

// A vector of a def is all plain zeros until it is given.
static bool is_given(const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        if (numbers[i] != 0 || signbit(numbers[i]))
            return true;
    return false;
}

static void place(reel_entity_def *def, const reel_scene_def *where) {
    const reel_quat turn = def->rotation;
    const reel_vec3 scale = def->scale;
    reel_vec3 scaled = reel_vec3_mul(def->position, where->scale);
    def->position = reel_vec3_add(where->position, reel_quat_rotate(where->rotation, scaled));
    def->rotation = is_given((const float[]){turn.x, turn.y, turn.z, turn.w}, 4)
                        ? reel_quat_mul(where->rotation, turn)
                        : where->rotation;
    def->scale = is_given((const float[]){scale.x, scale.y, scale.z}, 3)
                     ? reel_vec3_mul(scale, where->scale)
                     : where->scale;
    def->parent = where->parent;
}

static bool set_surrounding(loader *load, const reel_data_entry *entry) {
    union {
        reel_sun_def sun;
        reel_sky_def sky;
        reel_fog_def fog;
        reel_bloom_def bloom;
        reel_camera_def camera;
    } def;
    memset(&def, 0, sizeof def);
    const reel_fields *fields = reel_data_is(entry, "sun")     ? &reel_sun_def_fields
                                : reel_data_is(entry, "sky")   ? &reel_sky_def_fields
                                : reel_data_is(entry, "fog")   ? &reel_fog_def_fields
                                : reel_data_is(entry, "bloom") ? &reel_bloom_def_fields
                                                               : &reel_camera_def_fields;
    if (!entry->block_end || entry->value_count > 0)
        return reel_data_fail(entry, NULL, &load->error, "%s needs a block in braces, and no value",
                              entry->name.text);
    if (!reel_data_read(entry, &(reel_data_target){fields, &def, .arena = load->scratch},
                        &load->error))
        return false;
    if (fields == &reel_sun_def_fields)
        reel_sun(load->world, &def.sun);
    else if (fields == &reel_sky_def_fields)
        reel_sky(load->world, &def.sky);
    else if (fields == &reel_fog_def_fields)
        reel_fog(load->world, &def.fog);
    else if (fields == &reel_bloom_def_fields)
        reel_bloom(load->world, &def.bloom);
    else
        reel_camera_set(load->world, &def.camera);
    return blame(load, entry);
}

// `tops` gets the entities at the top of the scene.
static bool load_whole(loader *load, const reel_data *scene, const reel_scene_def *where,
                       reel_bytes *tops) {
    const reel_data_entry *first = reel_data_root(scene)->first;
    load->open[load->depth++] = scene;
    bool is_loaded = true;
    for (const reel_data_entry *entry = first; entry && is_loaded; entry = entry->next) {
        if (!reel_data_is(entry, "entity"))
            continue;
        recipe made = {0};
        reel_entity top = {0};
        is_loaded = read_block(load, entry, &made);
        place(&made.def, where);
        is_loaded = is_loaded && spawn_recipe(load, &made, &top);
        reel_bytes_append(tops, &top, sizeof top);
    }
    for (const reel_data_entry *entry = first; entry && is_loaded; entry = entry->next)
        if (!reel_data_is(entry, "entity") && !reel_data_is(entry, "version"))
            is_loaded = set_surrounding(load, entry);
    if (is_loaded)
        world_occlusion_apply(load->world, reel_data_root(scene)->file, where,
                              (const reel_entity *)tops->data,
                              (int)(tops->size / sizeof(reel_entity)));
    return is_loaded;
}

static bool load_as_prefab(loader *load, const reel_data *scene, const reel_scene_def *where,
                           reel_bytes *tops) {
    recipe made = {0};
    if (!read_scene(load, scene, &made))
        return false;
    place(&made.def, where);
    if (where->name)
        made.def.name = where->name;
    reel_entity top = {0};
    bool is_spawned = spawn_recipe(load, &made, &top);
    reel_bytes_append(tops, &top, sizeof top);
    return is_spawned;
}

// Returns the first entity at the top. After a failure it takes all of them away again.
static reel_entity load_with(reel_world *world, const char *path, const reel_scene_def *def,
                             bool (*load_scene)(loader *, const reel_data *, const reel_scene_def *,
                                                reel_bytes *)) {
    reel_scene_def where;
    if (!path || !*path)
        reel_world_fail(world, "a scene needs a path");
    if (!path || reel_world_failure(world) ||
        !world_resolve(world, &reel_scene_def_fields, def, &where, sizeof where))
        return (reel_entity){0};
    where.rotation = reel_quat_normalize(where.rotation);
    loader load = {.world = world};
    reel_data *own =
        where.text ? world_scene_parse(path, where.text, strlen(where.text), &load.error) : NULL;
    const reel_data *scene = where.text ? own : world_scene_open(world, path, &load.error);
    load.scratch = scene ? reel_arena_create(SCRATCH_SIZE, &load.error) : NULL;
    reel_bytes tops = {0};
    bool is_loaded = load.scratch && load_scene(&load, scene, &where, &tops);
    const reel_entity *spawned = (const reel_entity *)tops.data;
    size_t count = tops.size / sizeof *spawned;
    reel_entity first = is_loaded && count > 0 ? spawned[0] : (reel_entity){0};
    while (!is_loaded && count-- > 0)
        if (reel_entity_exists(world, spawned[count]))
            reel_entity_remove(world, spawned[count]);
    if (!is_loaded) {
        reel_world_forgive(world);
        reel_world_fail(world, "%s", load.error.message);
    }
    reel_bytes_free(&tops);
    reel_arena_destroy(load.scratch);
    reel_data_destroy(own);
    return first;
}

void reel_load_scene(reel_world *world, const char *path, const reel_scene_def *def) {
    load_with(world, path, def, load_whole);
}

reel_entity reel_spawn_scene(reel_world *world, const char *path, const reel_scene_def *def) {
    return load_with(world, path, def, load_as_prefab);
}

reel_entity reel_entity_find(reel_world *world, reel_entity entity, const char *name) {
    const world_entity *entities = world->state->entities;
    if (!world_entity_get(world, entity) || !name)
        return (reel_entity){0};
    int top = world_entity_index(entity);
    for (int index = entities[top].first_child; index != WORLD_NONE;) {
        if (entities[index].name && strcmp(entities[index].name, name) == 0)
            return world_entity_handle(world, index);
        if (entities[index].first_child != WORLD_NONE) {
            index = entities[index].first_child;
            continue;
        }
        while (index != top && entities[index].next_sibling == WORLD_NONE)
            index = entities[index].parent;
        index = index == top ? WORLD_NONE : entities[index].next_sibling;
    }
    return (reel_entity){0};
}
