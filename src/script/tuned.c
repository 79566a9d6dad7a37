#include "tuned.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/file.h>
#include <reel/tuning.h>
#include <reel/world.h>

#include "tuned_source.h"
#include "vector.h"
#include "world/internal.h"

// The arguments of `tuned_declare`.
enum {
    PATH = 1,
    TEXT,
    GETTERS,
    RESULT
};

typedef union tuned_value {
    bool flag;
    int whole;
    double number;
    float items[4];
    char text[TUNED_TEXT_SIZE];
} tuned_value;

// A panel's struct is a list of these: a copy of each variable, and the way to the real one.
typedef struct tuned_slot {
    tuned_value value;
    tuned_variable variable;
    // In the registry: the getter of the local that it is or is in; or else a table that holds the
    // first name of its path.
    int root;
} tuned_slot;

static lua_State *lua_of(reel_world *world) {
    const script_vm *vm = reel_world_game_state(world);
    return vm->running ? vm->running : vm->lua;
}

// Pushes the table that holds the variable, or the getter if it is a local; or else returns false.
// It calls nothing, and makes no object that a game can count.
static bool push_holder(lua_State *lua, const tuned_slot *slot) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, slot->root);
    for (const char *name = slot->variable.owner; *name; name += *name == '.') {
        size_t length = strcspn(name, ".");
        if (name == slot->variable.owner && lua_isfunction(lua, -1)) {
            lua_getupvalue(lua, -1, 1);
        } else {
            lua_pushlstring(lua, name, length);
            lua_rawget(lua, -2);
        }
        lua_remove(lua, -2);
        if (!lua_istable(lua, -1))
            return false;
        name += length;
    }
    return true;
}

// Copies the value on top of the stack, unless the game has made it another kind of thing.
static void read_value(lua_State *lua, tuned_slot *slot) {
    reel_field_type type = slot->variable.type;
    tuned_value *value = &slot->value;
    double number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    vector read;
    reel_error ignored;
    if (type == REEL_FIELD_TYPE_BOOL) {
        value->flag = lua_toboolean(lua, -1);
    } else if (type == REEL_FIELD_TYPE_INT) {
        value->whole = fabs(number) < INT_MAX ? (int)number : value->whole;
    } else if (type == REEL_FIELD_TYPE_DOUBLE) {
        value->number = isfinite(number) ? number : value->number;
    } else if (type == REEL_FIELD_TYPE_CHARS) {
        if (lua_type(lua, -1) == LUA_TSTRING)
            snprintf(value->text, sizeof value->text, "%s", lua_tostring(lua, -1));
    } else if (vector_read(lua, lua_gettop(lua), &vector_types[type - REEL_FIELD_TYPE_VEC2], &read,
                           &ignored)) {
        for (int i = 0; i < read.type->size; i++)
            value->items[i] = (float)read.items[i];
    }
}

static int read_slots(lua_State *lua) {
    const reel_tuning_def *panel = lua_touserdata(lua, 1);
    tuned_slot *slots = panel->values;
    for (int i = 0; i < panel->fields->count; i++, lua_settop(lua, 1)) {
        if (!push_holder(lua, &slots[i]))
            continue;
        if (lua_isfunction(lua, -1)) {
            lua_getupvalue(lua, -1, 1);
        } else {
            lua_pushstring(lua, slots[i].variable.name);
            lua_rawget(lua, -2);
        }
        read_value(lua, &slots[i]);
    }
    return 0;
}

static void refresh(reel_world *world, const reel_tuning *panel) {
    vm_call(reel_world_game_state(world), read_slots, (void *)reel_tuning_describe(panel), NULL);
}

static void push_literal(lua_State *lua, const char *literal, size_t length) {
    lua_pushliteral(lua, "return ");
    lua_pushlstring(lua, literal, length);
    lua_concat(lua, 2);
    if (luaL_loadstring(lua, lua_tostring(lua, -1)) != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
    lua_call(lua, 0, 1);
}

// The value goes through its literal, so the game gets just what a saved file would give it.
static int write_slot(lua_State *lua) {
    const tuned_slot *slot = lua_touserdata(lua, 1);
    char literal[8 * TUNED_TEXT_SIZE];
    reel_bytes printed = {0};
    tuned_source_print(&printed, &slot->variable, &slot->value);
    snprintf(literal, sizeof literal, "%s", printed.failed ? "" : (const char *)printed.data);
    reel_bytes_free(&printed);
    if (!push_holder(lua, slot))
        return luaL_error(lua, "%s is no longer a table", slot->variable.owner);
    push_literal(lua, literal, strlen(literal));
    if (lua_isfunction(lua, -2))
        lua_setupvalue(lua, -2, 1);
    else
        lua_setfield(lua, -2, slot->variable.name);
    return 0;
}

static void changed(reel_world *world, const reel_tuning *panel, const reel_field *field) {
    reel_error error;
    char *slot = (char *)reel_tuning_describe(panel)->values + field->offset;
    if (!vm_call(reel_world_game_state(world), write_slot, slot, &error))
        reel_world_fail(world, "%s", error.message);
}

static const tuned_variable *find_variable(const tuned_list *list, const tuned_variable *wanted) {
    for (int i = list->count - 1; i >= 0; i--)
        if (strcmp(list->items[i].name, wanted->name) == 0 &&
            strcmp(list->items[i].owner, wanted->owner) == 0)
            return &list->items[i];
    return NULL;
}

static bool rewrite_slot(const tuned_slot *slot, reel_bytes *text) {
    tuned_list list = {0};
    const char *old = text->data ? (const char *)text->data : "";
    const tuned_variable *place =
        tuned_source_scan(old, text->size, &list) ? find_variable(&list, &slot->variable) : NULL;
    bool is_found = place && place->type == slot->variable.type;
    if (is_found) {
        reel_bytes edited = {0};
        reel_bytes_append(&edited, old, place->start);
        tuned_source_print(&edited, place, &slot->value);
        reel_bytes_append(&edited, old + place->end, text->size - place->end);
        reel_bytes_free(text);
        *text = edited;
    }
    free(list.items);
    return is_found && !text->failed;
}

static bool rewrite(const reel_tuning *panel, reel_bytes *text, reel_error *error) {
    const reel_tuning_def *def = reel_tuning_describe(panel);
    const tuned_slot *slots = def->values, *saved = def->fields->defaults;
    // Other encodings keep their bytes, but UTF-16 has none to look for.
    if (text->size > 0 && memchr(text->data, 0, text->size) && !reel_text_normalize(text))
        return reel_fail(error, "%s: out of memory", def->file);
    for (int i = 0; i < def->fields->count; i++) {
        const char *now = slots[i].value.text, *before = saved[i].value.text;
        bool is_same = slots[i].variable.type == REEL_FIELD_TYPE_CHARS
                           ? strcmp(now, before) == 0
                           : memcmp(now, before, def->fields->items[i].size) == 0;
        if (!is_same && !rewrite_slot(&slots[i], text))
            return reel_fail(error, "%s: no longer has a '%s' that is marked @tune", def->file,
                             slots[i].variable.name);
    }
    return true;
}

static size_t block_size(int count) {
    return (size_t)count * (sizeof(tuned_slot) + sizeof(reel_field));
}

static void forget(reel_world *world, const reel_tuning *panel) {
    const reel_tuning_def *def = reel_tuning_describe(panel);
    const tuned_slot *slots = def->values;
    for (int i = 0; i < def->fields->count; i++)
        luaL_unref(lua_of(world), LUA_REGISTRYINDEX, slots[i].root);
    reel_arena_free(reel_world_arena(world), def->values, block_size(def->fields->count));
}

static reel_field describe(const tuned_slot *slot, int index) {
    static const size_t sizes[] = {
        [REEL_FIELD_TYPE_BOOL] = sizeof(bool),        [REEL_FIELD_TYPE_INT] = sizeof(int),
        [REEL_FIELD_TYPE_DOUBLE] = sizeof(double),    [REEL_FIELD_TYPE_VEC2] = sizeof(reel_vec2),
        [REEL_FIELD_TYPE_VEC3] = sizeof(reel_vec3),   [REEL_FIELD_TYPE_VEC4] = sizeof(reel_vec4),
        [REEL_FIELD_TYPE_COLOR] = sizeof(reel_color), [REEL_FIELD_TYPE_CHARS] = TUNED_TEXT_SIZE};
    const tuned_variable *variable = &slot->variable;
    return (reel_field){.name = variable->name,
                        .doc = variable->doc,
                        .type = variable->type,
                        .offset = (size_t)index * sizeof *slot,
                        .size = sizes[variable->type],
                        .low = variable->low,
                        .high = variable->high,
                        .has_range = variable->low < variable->high};
}

static void push_root(lua_State *lua, const tuned_variable *variable) {
    const char *path = variable->owner[0] ? variable->owner : variable->name;
    const char *first = lua_pushlstring(lua, path, strcspn(path, "."));
    if (strcmp(first, TUNED_RESULT) == 0) {
        lua_newtable(lua);
        lua_pushvalue(lua, RESULT);
        lua_setfield(lua, -2, TUNED_RESULT);
    } else if (lua_getfield(lua, GETTERS, lua_pushfstring(lua, "%s 1", first)) != LUA_TFUNCTION) {
        lua_pushglobaltable(lua);
    }
}

static void fill_slot(lua_State *lua, tuned_slot *slot, const tuned_variable *variable) {
    int top = lua_gettop(lua);
    slot->variable = *variable;
    push_root(lua, variable);
    slot->root = luaL_ref(lua, LUA_REGISTRYINDEX);
    push_literal(lua, lua_tostring(lua, TEXT) + variable->start, variable->end - variable->start);
    read_value(lua, slot);
    lua_settop(lua, top);
}

static bool is_in_panel(const tuned_list *list, int index, const char *owner) {
    const tuned_variable *variable = &list->items[index];
    return strcmp(variable->owner, owner) == 0 && find_variable(list, variable) == variable;
}

// Each table has a panel, and so have the file's loose variables.
static void add_panel(lua_State *lua, const tuned_list *list, const char *owner) {
    static const reel_tuning_hooks hooks = {changed, refresh, rewrite, forget};
    script_vm *vm = vm_of(lua);
    reel_fields fields = {.name = "variables"};
    for (int i = 0; i < list->count; i++)
        fields.count += is_in_panel(list, i, owner);
    tuned_slot *slots = reel_arena_alloc(vm->arena, block_size(fields.count));
    if (!slots) {
        reel_world_fail_full(vm->world);
        return;
    }
    reel_field *items = (reel_field *)(slots + fields.count);
    for (int i = 0, used = 0; i < list->count; i++) {
        if (is_in_panel(list, i, owner)) {
            fill_slot(lua, &slots[used], &list->items[i]);
            items[used] = describe(&slots[used], used);
            used++;
        }
    }
    fields.items = items;
    fields.size = (size_t)fields.count * sizeof *slots;
    const char *path = lua_tostring(lua, PATH);
    const char *name = lua_pushfstring(lua, "%s%s%s", path, owner[0] ? ": " : "", owner);
    reel_tune(vm->world, &(reel_tuning_def){name, &fields, slots, path, .hooks = &hooks});
    lua_pop(lua, 1);
}

static void forget_file(reel_world *world, const char *path) {
    const reel_tuning *panel;
    for (int i = 0; (panel = reel_world_tuning(world, i));) {
        const reel_tuning_def *def = reel_tuning_describe(panel);
        if (def->hooks->forget == forget && strcmp(def->file, path) == 0)
            reel_untune(world, def->name);
        else
            i++;
    }
}

static int add_panels(lua_State *lua) {
    const tuned_list *list = lua_touserdata(lua, RESULT + 1);
    for (int i = 0; i < list->count; i++) {
        const tuned_variable *variable = &list->items[i];
        if (variable->has_bad_range) {
            const char *warning = lua_pushfstring(lua, "%s:%d: @tune takes a range such as 0..10",
                                                  lua_tostring(lua, PATH), variable->line);
            reel_world_send(vm_of(lua)->world,
                            &(reel_message){"warning", "", warning, strlen(warning)});
            lua_pop(lua, 1);
        }
        int first = 0;
        while (strcmp(list->items[first].owner, variable->owner) != 0)
            first++;
        if (first == i)
            add_panel(lua, list, variable->owner);
    }
    return 0;
}

int tuned_declare(lua_State *lua) {
    size_t size;
    const char *text = luaL_checklstring(lua, TEXT, &size);
    forget_file(vm_of(lua)->world, luaL_checkstring(lua, PATH));
    lua_settop(lua, RESULT);
    tuned_list list = {0};
    lua_pushlightuserdata(lua, &list);
    lua_pushcfunction(lua, add_panels);
    lua_insert(lua, 1);
    bool is_scanned = tuned_source_scan(text, size, &list);
    int status = lua_pcall(lua, RESULT + 1, 0, 0);
    free(list.items);
    if (status != LUA_OK)
        return lua_error(lua);
    return is_scanned ? 0 : luaL_error(lua, "not enough memory");
}
