#include "tool.h"

#include <stdio.h>
#include <string.h>

#include <reel/script.h>
#include <reel/world.h>

#include "library.h"
#include "messages.h"

static const script_tool *tool_of(lua_State *lua) {
    return reel_world_settings(vm_of(lua)->world)->game.context;
}

static int push_bytes(lua_State *lua) {
    const reel_bytes *bytes = lua_touserdata(lua, 1);
    lua_pushlstring(lua, bytes->size ? (const char *)bytes->data : "", bytes->size);
    return 1;
}

static int call_program(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    script_text arguments[SCRIPT_TOOL_ARGUMENTS];
    for (int i = 0; i < SCRIPT_TOOL_ARGUMENTS; i++)
        arguments[i].data = luaL_optlstring(lua, i + 2, "", &arguments[i].size);
    reel_bytes result = {0};
    reel_error error;
    bool is_done = tool_of(lua)->call(tool_of(lua)->context, name, arguments, &result, &error) &&
                   (!result.failed || reel_fail(&error, "out of memory"));
    lua_pushcfunction(lua, push_bytes);
    lua_pushlightuserdata(lua, &result);
    int status = lua_pcall(lua, 1, 1, 0);
    reel_bytes_free(&result);
    if (status != LUA_OK)
        return lua_error(lua);
    if (is_done)
        return 1;
    lua_pushnil(lua);
    lua_pushstring(lua, error.message);
    return 2;
}

static int start(lua_State *lua) {
    const char *source = tool_of(lua)->source;
    library_open(lua);
    library_open_engine(lua);
    if (!messages_compile(lua, source, strlen(source), "=(tool)"))
        return lua_error(lua);
    lua_pushcfunction(lua, call_program);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    lua_call(lua, 2, 0);
    return 0;
}

static void load(reel_world *world, void *state) {
    reel_error error;
    if (!vm_open(state, world, &error) || !vm_call(state, start, NULL, &error))
        reel_world_fail(world, "%s", error.message);
}

reel_game script_tool_game(const script_tool *tool) {
    reel_game game = reel_script_game();
    game.load = load;
    game.reload = NULL;
    game.context = tool;
    return game;
}

bool script_check_syntax(const char *path, reel_bytes *text, reel_error *error) {
    char name[REEL_PATH_SIZE + 1];
    snprintf(name, sizeof name, "@%s", path);
    lua_State *lua = library_normalize_script(text) ? luaL_newstate() : NULL;
    if (!lua)
        return reel_fail(error, "%s: out of memory", path);
    bool is_good = messages_compile(lua, (const char *)text->data, text->size, name) ||
                   reel_fail(error, "%s", lua_tostring(lua, -1));
    lua_close(lua);
    return is_good;
}
