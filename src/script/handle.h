// Handles in Lua: one object for each, with the methods and properties of its type.
#ifndef REEL_SCRIPT_HANDLE_H
#define REEL_SCRIPT_HANDLE_H

#include "binding.h"

typedef struct script_handle {
    // Its type's C name, in `bindings_handle_types`.
    const char *const *type;
    uint64_t id;
} script_handle;

// The handle at `index`, or NULL.
const script_handle *handle_at(lua_State *lua, int index);

// A number for its type.
static inline int handle_kind(const script_handle *handle) {
    return (int)(handle->type - bindings_handle_types);
}

// "entity" for "reel_entity".
const char *handle_lua_name(const char *type_name);

// Pushes the object for a handle, or nil for id 0.
void handle_push(lua_State *lua, const char *type_name, uint64_t id);

// Makes the value at `value` the data of the entity at `index`.
void handle_set_data(lua_State *lua, int index, int value);

// Drops an entity's data. It raises no error, so it may be called outside Lua.
void handle_forget_data(lua_State *lua, reel_entity entity);

// Makes the metatables.
void handle_open(lua_State *lua);

// Pushes the table of a type's methods and getters, for the engine's Lua code to add to.
void handle_push_members(lua_State *lua, const char *type_name);

#endif
