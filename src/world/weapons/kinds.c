// Kinds of weapon: read from files or defined by the game, and kept in the arena.
#include "world/weapons/weapons.h"

#include <string.h>

#include <reel/data.h>

#include "reel_fields.h"
#include "world/sound/sound.h"
#include "world/weapons/parts.h"

#define READING_ROOM ((size_t)64 << 20)
#define PLAIN_TEXT REEL_ASSET_KIND_TEXT

// A field that holds text: where it is in a file and in a def, and what it names.
typedef struct text_field {
    const char *path;
    size_t offset;
    reel_asset_kind names;
} text_field;

static const text_field text_fields[] = {
    {"title", offsetof(reel_weapon_def, title), PLAIN_TEXT},
    {"model", offsetof(reel_weapon_def, model), REEL_ASSET_KIND_MODEL},
    {"projectile > model", offsetof(reel_weapon_def, projectile.model), REEL_ASSET_KIND_MODEL},
    {"projectile > trail", offsetof(reel_weapon_def, projectile.trail), REEL_ASSET_KIND_EFFECT},
    {"splash > effect", offsetof(reel_weapon_def, splash.effect), REEL_ASSET_KIND_EFFECT},
    {"flash", offsetof(reel_weapon_def, flash), REEL_ASSET_KIND_EFFECT},
    {"light > texture", offsetof(reel_weapon_def, light.texture), REEL_ASSET_KIND_IMAGE},
    {"tracer", offsetof(reel_weapon_def, tracer), REEL_ASSET_KIND_EFFECT},
    {"sound", offsetof(reel_weapon_def, sound), REEL_ASSET_KIND_SOUND},
    {"reload_sound", offsetof(reel_weapon_def, reload_sound), REEL_ASSET_KIND_SOUND},
    {"empty_sound", offsetof(reel_weapon_def, empty_sound), REEL_ASSET_KIND_SOUND},
};

static const char **text_at(const reel_weapon_def *def, const text_field *field) {
    return (const char **)((const char *)def + field->offset);
}

const char *weapon_effect_name(const char *given, const char *usual) {
    if (!given)
        return usual;
    return strcmp(given, "none") == 0 ? NULL : given;
}

static void free_def(reel_world *world, const reel_weapon_def *def) {
    for (int i = 0; i < REEL_COUNT(text_fields); i++)
        world_set_text(world, (char **)text_at(def, &text_fields[i]), NULL);
    for (int i = 0; i < def->impact_count; i++) {
        world_set_text(world, (char **)&def->impact[i].tag, NULL);
        world_set_text(world, (char **)&def->impact[i].effect, NULL);
    }
    reel_arena_free(world->arena, (void *)def->impact,
                    (size_t)def->impact_count * sizeof *def->impact);
}

// Puts the place of `entry`, if there is one, before the world's failure.
static bool blame(reel_world *world, const reel_data_entry *entry) {
    if (!entry)
        return false;
    reel_error placed;
    reel_data_fail(entry, entry->value_count ? entry->values : NULL, &placed, "%s",
                   world->failure.message);
    reel_world_forgive(world);
    return reel_world_fail(world, "%s", placed.message);
}

// Copies a name and loads what it names, so that a mistake shows now and not in a fight.
static bool copy_name(reel_world *world, const char **copy, const char *name, reel_asset_kind kind,
                      const reel_data_entry *entry) {
    if (!name || !name[0])
        return true;
    char path[REEL_PATH_SIZE];
    reel_error error;
    if (kind != PLAIN_TEXT && entry && strchr(name, '.')) {
        if (!reel_path_beside(entry->file, name, path, &error))
            return reel_world_fail(world, "%s", error.message) || blame(world, entry);
        name = path;
    }
    if (kind == REEL_ASSET_KIND_SOUND)
        world_sound_load(world, name);
    else if (kind != PLAIN_TEXT && (kind != REEL_ASSET_KIND_EFFECT || strcmp(name, "none") != 0))
        world_asset_load(world, kind, name);
    return world->has_failed ? blame(world, entry) : world_set_text(world, (char **)copy, name);
}

static const reel_data_entry *next_named(const reel_data_entry *entry, const char *name) {
    while (entry && !reel_data_is(entry, name))
        entry = entry->next;
    return entry;
}

static bool copy_impacts(reel_world *world, reel_weapon_def *copy, const reel_weapon_def *def,
                         const reel_data *data) {
    if (def->impact_count <= 0 || !def->impact)
        return true;
    reel_impact_def *impacts = world_alloc(world, (size_t)def->impact_count * sizeof *impacts);
    if (!impacts)
        return false;
    copy->impact = impacts;
    copy->impact_count = def->impact_count;
    const reel_data_entry *block = data ? next_named(reel_data_root(data)->first, "impact") : NULL;
    for (int i = 0; i < def->impact_count; i++) {
        const reel_impact_def *given = &def->impact[i];
        const reel_data_entry *entry = block ? next_named(block->first, "effect") : NULL;
        if (!given->effect || !given->effect[0])
            return reel_world_fail(world, "an impact needs an effect") || blame(world, block);
        impacts[i].surface = given->surface;
        if (!copy_name(world, &impacts[i].tag, given->tag, PLAIN_TEXT, NULL) ||
            !copy_name(world, &impacts[i].effect, given->effect, REEL_ASSET_KIND_EFFECT, entry))
            return false;
        block = block ? next_named(block->next, "impact") : NULL;
    }
    return true;
}

// `def` is resolved, and `data` is the file that it came from or NULL.
static bool copy_def(reel_world *world, reel_weapon_def *copy, const reel_weapon_def *def,
                     const reel_data *data) {
    *copy = *def;
    copy->impact = NULL;
    copy->impact_count = 0;
    for (int i = 0; i < REEL_COUNT(text_fields); i++)
        *text_at(copy, &text_fields[i]) = NULL;
    bool is_good = copy_impacts(world, copy, def, data);
    for (int i = 0; is_good && i < REEL_COUNT(text_fields); i++) {
        const text_field *field = &text_fields[i];
        is_good = copy_name(world, text_at(copy, field), *text_at(def, field), field->names,
                            data ? reel_data_find(data, field->path) : NULL);
    }
    if (!is_good)
        free_def(world, copy);
    return is_good;
}

static bool read_def(reel_world *world, int file, reel_weapon_def *copy) {
    const world_asset *asset = &world->state->assets[file];
    const char *text = reel_assets_find(world->assets, asset->id, REEL_ASSET_KIND_TEXT);
    reel_error error;
    reel_data *data = reel_data_parse(asset->name, text, strlen(text), &error);
    reel_arena *arena = data ? reel_arena_create(READING_ROOM, &error) : NULL;
    reel_weapon_def def = {0};
    reel_data_target target = {.fields = &reel_weapon_def_fields, .def = &def, .arena = arena};
    bool is_good = arena && reel_data_read(reel_data_root(data), &target, &error) &&
                   weapon_check_parts(&def, data, &error) &&
                   (reel_fields_resolve(&reel_weapon_def_fields, &def, &error) ||
                    reel_fail_within(&error, "%s", asset->name));
    is_good =
        is_good ? copy_def(world, copy, &def, data) : reel_world_fail(world, "%s", error.message);
    reel_arena_destroy(arena);
    reel_data_destroy(data);
    return is_good;
}

static int find_loaded(const reel_world *world, const char *name) {
    const world_weapons *all = world_weapons_of(world);
    for (int i = 0; i < all->kind_count; i++)
        if (strcmp(all->kinds[i].name, name) == 0)
            return i;
    return WORLD_NONE;
}

// Takes over `def`.
static int add_kind(reel_world *world, const char *name, const reel_weapon_def *def, int file) {
    world_weapons *all = world_weapons_of(world);
    weapon_kind kind = {.def = *def, .file = file};
    if (!WORLD_RESERVE(world, all->kinds, all->kind_capacity, all->kind_count + 1) ||
        !world_set_text(world, &kind.name, name))
        return WORLD_NONE;
    kind.text = file == WORLD_NONE ? 0 : world->state->assets[file].id;
    world_asset_hold(world, file);
    all->kinds[all->kind_count] = kind;
    return all->kind_count++;
}

static void replace_def(reel_world *world, int kind, const reel_weapon_def *def) {
    const world_weapons *all = world_weapons_of(world);
    free_def(world, &all->kinds[kind].def);
    all->kinds[kind].def = *def;
    for (int i = 0; i < all->weapon_count; i++) {
        const world_weapon *weapon = all->weapons[i];
        if (weapon->kind != kind)
            continue;
        reel_entity entity = world_entity_handle(world, weapon->owner);
        reel_entity_set_rounds(world, entity, weapon->rounds);
        reel_entity_set_ammo(world, entity, weapon->ammo);
        if (def->model && strcmp(def->model, reel_entity_model(world, entity)) != 0)
            reel_entity_set_model(world, entity, def->model);
    }
}

int weapon_kind_find(reel_world *world, const char *name) {
    int kind = find_loaded(world, name);
    if (kind != WORLD_NONE)
        return kind;
    int file = world_asset_load(world, REEL_ASSET_KIND_TEXT, name);
    if (file == WORLD_NONE)
        return WORLD_NONE;
    kind = find_loaded(world, world->state->assets[file].name);
    reel_weapon_def def;
    if (kind == WORLD_NONE && read_def(world, file, &def))
        kind = add_kind(world, world->state->assets[file].name, &def, file);
    return kind;
}

void reel_weapon_define(reel_world *world, const char *name, const reel_weapon_def *def) {
    reel_weapon_def resolved, copy;
    if (!name || !name[0]) {
        reel_world_fail(world, "a weapon needs a name");
        return;
    }
    reel_error error;
    if (!weapon_check_parts(def, NULL, &error)) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    if (!world_resolve(world, &reel_weapon_def_fields, def, &resolved, sizeof resolved) ||
        !copy_def(world, &copy, &resolved, NULL))
        return;
    int kind = find_loaded(world, name);
    if (kind == WORLD_NONE)
        add_kind(world, name, &copy, WORLD_NONE);
    else
        replace_def(world, kind, &copy);
}

// A broken edit is one warning, and the weapons go on as they were.
void weapon_kinds_reload(reel_world *world) {
    const world_weapons *all = world_weapons_of(world);
    for (int i = 0; i < all->kind_count && !world->has_failed; i++) {
        weapon_kind *kind = &all->kinds[i];
        if (kind->file == WORLD_NONE || world->state->assets[kind->file].id == kind->text)
            continue;
        kind->text = world->state->assets[kind->file].id;
        reel_weapon_def def;
        if (read_def(world, kind->file, &def)) {
            replace_def(world, i, &def);
        } else {
            world_warn(world, "%s", world->failure.message);
            reel_world_forgive(world);
        }
    }
}
