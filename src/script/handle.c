// The objects are cached weakly, yet no script can tell when one is collected: it takes no serial,
// sorts by its id, and is made again only once nothing holds it.
#include "handle.h"

#include <string.h>

#include "messages.h"
#include "world/world_private.h"

// In a type's metatable: its objects by id, and its entry in `bindings_handle_types`.
enum {
    META_OBJECTS = 1,
    META_TYPE
};

// The upvalues of `__index` and `__newindex`: the methods and getters, and the setters.
enum {
    READABLE = 1,
    WRITABLE
};

const script_handle *handle_at(lua_State *lua, int index) {
    const script_handle *handle = lua_touserdata(lua, index);
    if (!handle || lua_rawlen(lua, index) != sizeof *handle) {
        return NULL;
    }
    for (const char *const *type = bindings_handle_types; *type; type++) {
        if (handle->type == type) {
            return handle;
        }
    }
    return NULL;
}

const char *handle_lua_name(const char *type_name) {
    return type_name + strlen("reel_");
}

void handle_push(lua_State *lua, const char *type_name, uint64_t id) {
    if (id == 0) {
        lua_pushnil(lua);
        return;
    }
    int result = lua_gettop(lua) + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_HANDLE_TYPES);
    lua_getfield(lua, -1, type_name);
    int metatable = result + 1;
    lua_rawgeti(lua, metatable, META_OBJECTS);
    if (lua_rawgeti(lua, -1, (lua_Integer)id) == LUA_TNIL) {
        lua_rawgeti(lua, metatable, META_TYPE);
        script_handle handle = {lua_touserdata(lua, -1), id};
        memcpy(vm_new_unnumbered(lua, sizeof handle, id), &handle, sizeof handle);
        lua_pushvalue(lua, metatable);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, metatable + 1, (lua_Integer)id);
    }
    lua_replace(lua, result);
    lua_settop(lua, result);
}

static bool is_entity(const script_handle *handle) {
    return strcmp(*handle->type, "reel_entity") == 0;
}

// Where the data of the entity at `index` is kept. Raises an error if the entity is gone.
static lua_Integer data_key(lua_State *lua, int index) {
    reel_entity entity = {handle_at(lua, index)->id};
    if (!reel_entity_exists(vm_of(lua)->world, entity)) {
        messages_raise(lua, "entity.data: the entity has been removed");
    }
    return world_entity_index(entity) + 1;
}

void handle_set_data(lua_State *lua, int index, int value) {
    if (!lua_istable(lua, value)) {
        messages_raise(lua, "entity.data: expected a table, got %s",
                       messages_type_name(lua, value));
    }
    lua_Integer key = data_key(lua, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENTITY_DATA);
    lua_pushvalue(lua, value);
    lua_rawseti(lua, -2, key);
    lua_pop(lua, 1);
}

static int get_data(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENTITY_DATA);
    if (lua_rawgeti(lua, -1, data_key(lua, 1)) == LUA_TNIL) {
        lua_newtable(lua);
        handle_set_data(lua, 1, lua_gettop(lua));
    }
    return 1;
}

void handle_forget_data(lua_State *lua, reel_entity entity) {
    lua_Integer key = world_entity_index(entity) + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENTITY_DATA);
    if (lua_rawgeti(lua, -1, key) != LUA_TNIL) {
        lua_pushnil(lua);
        lua_rawseti(lua, -3, key);
    }
    lua_pop(lua, 2);
}

static int no_such_member(lua_State *lua, int members, const char *what) {
    const script_handle *handle = handle_at(lua, 1);
    const char *name = luaL_tolstring(lua, 2, NULL);
    bool is_accessor = strncmp(name, "get_", 4) == 0 || strncmp(name, "set_", 4) == 0;
    reel_suggestion nearest = {.wanted = name};
    messages_offer_keys(lua, lua_upvalueindex(members), &nearest);
    if (is_accessor && lua_getfield(lua, lua_upvalueindex(READABLE), name + 4) != LUA_TNIL) {
        nearest = (reel_suggestion){.wanted = name + 4};
        reel_suggestion_offer(&nearest, name + 4);
    }
    bool wants_data = !nearest.hint[0] && is_entity(handle);
    return messages_raise(lua, "%s has no %s '%s'%s", handle_lua_name(*handle->type), what, name,
                          wants_data
                              ? "; some are set only by reel.spawn, and your own go in entity.data"
                              : nearest.hint);
}

// A member is a method, the binding of a property, or `true` for an entity's data.
static int get_member(lua_State *lua) {
    lua_pushvalue(lua, 2);
    switch (lua_rawget(lua, lua_upvalueindex(READABLE))) {
    case LUA_TFUNCTION:
        return 1;
    case LUA_TBOOLEAN:
        return get_data(lua);
    case LUA_TLIGHTUSERDATA: {
        const binding *getter = lua_touserdata(lua, -1);
        lua_settop(lua, 1);
        return binding_call(lua, getter);
    }
    default:
        return no_such_member(lua, READABLE, "property or method");
    }
}

static int set_member(lua_State *lua) {
    lua_pushvalue(lua, 2);
    switch (lua_rawget(lua, lua_upvalueindex(WRITABLE))) {
    case LUA_TBOOLEAN:
        handle_set_data(lua, 1, 3);
        return 0;
    case LUA_TLIGHTUSERDATA: {
        const binding *setter = lua_touserdata(lua, -1);
        lua_copy(lua, 3, 2);
        lua_settop(lua, 2);
        return binding_call(lua, setter);
    }
    default:
        return no_such_member(lua, WRITABLE, "settable property");
    }
}

static int to_text(lua_State *lua) {
    const script_handle *handle = handle_at(lua, 1);
    lua_pushfstring(lua, "%s: %I.%I", handle_lua_name(*handle->type),
                    (lua_Integer)(handle->id >> 32), (lua_Integer)(handle->id & UINT32_MAX));
    return 1;
}

static void push_members(lua_State *lua, const char *type_name, bool writable) {
    lua_newtable(lua);
    for (const binding *member = bindings_all; member->name; member++) {
        if (member->role == BINDING_FUNCTION || (member->role == BINDING_SETTER) != writable ||
            strcmp(member->owner, type_name) != 0) {
            continue;
        }
        if (member->role == BINDING_METHOD) {
            binding_push(lua, member);
        } else {
            lua_pushlightuserdata(lua, (void *)member);
        }
        lua_setfield(lua, -2, member->name);
    }
    if (strcmp(type_name, "reel_entity") == 0) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, "data");
    }
}

void handle_open(lua_State *lua) {
    static const luaL_Reg accessors[] = {{"__index", get_member}, {"__newindex", set_member}, {0}};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_HANDLE_TYPES);
    for (const char *const *type = bindings_handle_types; *type; type++) {
        lua_newtable(lua);
        vm_new_weak_table(lua, "v");
        lua_rawseti(lua, -2, META_OBJECTS);
        lua_pushlightuserdata(lua, (void *)type);
        lua_rawseti(lua, -2, META_TYPE);
        push_members(lua, *type, false);
        push_members(lua, *type, true);
        luaL_setfuncs(lua, accessors, WRITABLE);
        lua_pushcfunction(lua, to_text);
        lua_setfield(lua, -2, "__tostring");
        vm_name_type(lua, handle_lua_name(*type));
        lua_setfield(lua, -2, *type);
    }
    lua_pop(lua, 1);
}

void handle_push_members(lua_State *lua, const char *type_name) {
    int result = lua_gettop(lua) + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_HANDLE_TYPES);
    lua_getfield(lua, -1, type_name);
    lua_getfield(lua, -1, "__index");
    lua_getupvalue(lua, -1, READABLE);
    lua_replace(lua, result);
    lua_settop(lua, result);
}
