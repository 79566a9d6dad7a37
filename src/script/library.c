#include "library.h"

#include <lualib.h>
#include <string.h>

#include <reel/world.h>

#include "messages.h"
#include "order.h"

// Calls the standard function, which is the first upvalue, with the arguments.
static int call_original(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

// Its upvalue is the topic of the message.
static int send_line(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    reel_message message = {lua_tostring(lua, lua_upvalueindex(1)), ""};
    message.data = lua_tolstring(lua, -1, &message.size);
    reel_world_send(vm_of(lua)->world, &message);
    return 0;
}

// Bytecode can break out of any sandbox.
static int load_text(lua_State *lua) {
    if (lua_gettop(lua) < 3)
        lua_settop(lua, 3);
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return call_original(lua);
}

// When the collector runs differs between processes, so nothing about it may show.
static int collect_garbage(lua_State *lua) {
    const char *option = luaL_optstring(lua, 1, "collect");
    if (strcmp(option, "collect") == 0)
        lua_gc(lua, LUA_GCCOLLECT);
    if (strcmp(option, "step") == 0 || strcmp(option, "isrunning") == 0)
        lua_pushboolean(lua, true);
    else
        lua_pushinteger(lua, 0);
    return 1;
}

static bool has_raw_field(lua_State *lua, int table, const char *name) {
    lua_pushstring(lua, name);
    bool has = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

// Finalizers and weak tables would show the collector too. Libraries use weak tables as caches,
// which work as well when they hold on to their entries.
static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_istable(lua, 2) || lua_isnil(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
        return luaL_error(lua, "cannot change a protected metatable");
    if (lua_istable(lua, 2) && has_raw_field(lua, 2, "__gc"))
        return messages_raise(lua, "__gc would run at other times in a replay; use __close");
    if (lua_istable(lua, 2) && has_raw_field(lua, 2, "__mode")) {
        lua_pushliteral(lua, "__mode");
        lua_pushnil(lua);
        lua_rawset(lua, 2);
    }
    lua_setmetatable(lua, 1);
    return 1;
}

static void remove_field(lua_State *lua, const char *name) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

// Opens the libraries that stay inside the world, with the globals on top of the stack.
static void open_sandbox(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (int i = 0; i < REEL_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    remove_field(lua, "dofile");
    remove_field(lua, "loadfile");
    lua_getfield(lua, -1, "load");
    lua_pushcclosure(lua, load_text, 1);
    lua_setfield(lua, -2, "load");
    lua_register(lua, "collectgarbage", collect_garbage);
    lua_register(lua, "setmetatable", set_metatable);
    lua_getfield(lua, -1, LUA_STRLIBNAME);
    remove_field(lua, "dump");
    // Errors find a function's name by searching these tables in hash order, where a game's
    // globals could hold a second name for it.
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    remove_field(lua, LUA_GNAME);
    lua_pop(lua, 2);
}

static void set_sender(lua_State *lua, const char *name, const char *topic) {
    lua_pushstring(lua, topic);
    lua_pushcclosure(lua, send_line, 1);
    lua_setglobal(lua, name);
}

void library_open(lua_State *lua) {
    lua_pushglobaltable(lua);
    if (vm_of(lua)->unsafe)
        luaL_openlibs(lua);
    else
        open_sandbox(lua);
    set_sender(lua, "print", "print");
    set_sender(lua, "warn", "warning");
    lua_register(lua, "pairs", order_pairs);
    lua_register(lua, "next", order_next);
    lua_getfield(lua, -1, LUA_TABLIBNAME);
    lua_pushcfunction(lua, order_sort);
    lua_setfield(lua, -2, "sort");
    lua_getfield(lua, -2, LUA_MATHLIBNAME);
    library_replace_math(lua);
    lua_pop(lua, 3);
}
