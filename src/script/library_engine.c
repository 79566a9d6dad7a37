// Starts the engine's own Lua code, in lua/, and gives it the functions that games do not get.
#include <lualib.h>
#include <string.h>

#include <reel/tween.h>
#include <reel/world.h>

#include "base/file_limits.h"
#include "binding.h"
#include "embedded/behaviours_lua.h"
#include "embedded/console_lua.h"
#include "embedded/contacts_lua.h"
#include "embedded/data_lua.h"
#include "embedded/flow_lua.h"
#include "embedded/gui_lua.h"
#include "embedded/helpers_lua.h"
#include "embedded/made_lua.h"
#include "embedded/modules_lua.h"
#include "embedded/motion_lua.h"
#include "embedded/patch_lua.h"
#include "embedded/phrases_lua.h"
#include "embedded/reload_lua.h"
#include "embedded/saves_lua.h"
#include "embedded/ui_lua.h"
#include "handle.h"
#include "library.h"
#include "messages.h"
#include "order.h"
#include "outline.h"
#include "tuned.h"
#include "vector.h"

static int push_bytes(lua_State *lua) {
    const reel_bytes *text = lua_touserdata(lua, 1);
    lua_pushlstring(lua, (const char *)text->data, text->size);
    return 1;
}

bool library_normalize_script(reel_bytes *text) {
    if (!reel_text_normalize(text))
        return false;
    // Lua skips a first line such as "#!/usr/bin/lua".
    if (text->size && text->data[0] == '#')
        memset(text->data, ' ', strcspn((const char *)text->data, "\n"));
    return true;
}

// read(path): the text of a script, or nil and the cause.
static int read_script(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    reel_bytes text = {0};
    reel_error error;
    if (!reel_source_read_at_most(reel_world_source(vm_of(lua)->world), path, LARGEST_TEXT_FILE,
                                  &text, &error)) {
        lua_pushnil(lua);
        lua_pushstring(lua, error.message);
        return 2;
    }
    bool is_read = library_normalize_script(&text);
    lua_pushcfunction(lua, push_bytes);
    lua_pushlightuserdata(lua, &text);
    is_read = is_read && lua_pcall(lua, 1, 1, 0) == LUA_OK;
    reel_bytes_free(&text);
    return is_read ? 1 : luaL_error(lua, "%s: not enough memory to read it", path);
}

// compile(text, path): the function, or an error with line and column.
static int compile(lua_State *lua) {
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    const char *name = lua_pushfstring(lua, "@%s", luaL_checkstring(lua, 2));
    return messages_compile(lua, text, size, name) ? 1 : lua_error(lua);
}

// hint(name, table): " (did you mean 'key'?)" and the edit distance, if a key is near the name.
static int hint(lua_State *lua) {
    reel_suggestion nearest = {.wanted = luaL_checkstring(lua, 1)};
    messages_offer_keys(lua, 2, &nearest);
    lua_pushstring(lua, nearest.hint[0] ? nearest.hint : NULL);
    lua_pushinteger(lua, nearest.distance);
    return 2;
}

static int type_name(lua_State *lua) {
    lua_pushstring(lua, messages_type_name(lua, 1));
    return 1;
}

static int raw_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    return lua_next(lua, 1) ? 2 : 0;
}

// find_easing(label, name): the number that `ease` takes.
static int find_easing(lua_State *lua) {
    int easing = 0;
    reel_error error;
    if (!reel_choice_find(bindings_easings, luaL_tolstring(lua, 2, NULL), &easing, &error))
        return messages_raise(lua, "%s: easing: %s", lua_tostring(lua, 1), error.message);
    lua_pushinteger(lua, easing);
    return 1;
}

static int ease(lua_State *lua) {
    int easing = (int)luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, reel_choice_name(bindings_easings, easing), 1, "not an easing");
    lua_pushnumber(lua, reel_easing_at((reel_easing)easing, luaL_checknumber(lua, 2)));
    return 1;
}

// methods(type_name): the table in which a type of handle finds its methods.
static int methods(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_HANDLE_TYPES);
    lua_getfield(lua, -1, luaL_checkstring(lua, 1));
    lua_getfield(lua, -1, "__index");
    lua_getupvalue(lua, -1, 1);
    return 1;
}

// Leaves the table that the engine's chunks share on top of the stack.
static void push_engine(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"read", read_script},
        {"compile", compile},
        {"hint", hint},
        {"type_name", type_name},
        {"raw_next", raw_next},
        {"find_easing", find_easing},
        {"outline", outline_statements},
        {"describe_error", messages_describe_error},
        {"ease", ease},
        {"tune", tuned_declare},
        {"methods", methods},
        {0},
    };
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    luaL_setfuncs(lua, functions, 0);
    library_add_motion(lua);
    library_add_data(lua);
    luaopen_debug(lua);
    lua_setfield(lua, -2, "debug");
    luaL_getsubtable(lua, -1, "state");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENTITY_DATA);
    lua_setfield(lua, -2, "entity_data");
    lua_pop(lua, 1);
}

// The engine's chunks get a copy of the globals, so that a game may reuse any standard name.
static void push_private_globals(lua_State *lua) {
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
}

// Numbers the plain C functions in the table on top of the stack, and `depth` tables further down.
static void number_functions(lua_State *lua, int depth) {
    for (order_begin(lua, -1); order_step(lua); lua_pop(lua, 2)) {
        if (lua_istable(lua, -1) && depth > 0)
            number_functions(lua, depth - 1);
        else if (lua_isfunction(lua, -1))
            vm_number_function(lua, -1);
    }
}

void library_open_engine(lua_State *lua) {
    const char *const chunks[] = {helpers_lua, flow_lua,     gui_lua,        console_lua,
                                  motion_lua,  contacts_lua, behaviours_lua, patch_lua,
                                  made_lua,    reload_lua,   ui_lua,         saves_lua,
                                  phrases_lua, data_lua,     modules_lua};
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    handle_open(lua);
    lua_newtable(lua);
    binding_open(lua);
    vector_open(lua);
    lua_setglobal(lua, "reel");
    push_engine(lua);
    push_private_globals(lua);
    for (int i = 0; i < REEL_COUNT(chunks); i++) {
        if (!messages_compile(lua, chunks[i], strlen(chunks[i]), MESSAGES_ENGINE_CHUNK))
            lua_error(lua);
        lua_pushvalue(lua, -2);
        lua_setupvalue(lua, -2, 1);
        lua_pushvalue(lua, -3);
        lua_call(lua, 1, 0);
    }
    lua_pushglobaltable(lua);
    number_functions(lua, 1);
    lua_pop(lua, 3);
    vm_of(lua)->last_serial = VM_FIRST_GAME_SERIAL - 1;
}
