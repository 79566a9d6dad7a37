// Gives scripts the entries of a text in the data syntax.
#include <reel/data.h>

#include "library.h"

static void set_place(lua_State *lua, const reel_token *token) {
    lua_pushinteger(lua, token->line);
    lua_setfield(lua, -2, "line");
    lua_pushinteger(lua, token->column);
    lua_setfield(lua, -2, "column");
}

static void push_value(lua_State *lua, const reel_data_value *value) {
    lua_Integer whole;
    if (value->token.kind != REEL_TOKEN_KIND_NUMBER) {
        lua_pushstring(lua, value->text);
        return;
    }
    double number = value->token.number;
    if (lua_numbertointeger(number, &whole) && (double)whole == number)
        lua_pushinteger(lua, whole);
    else
        lua_pushnumber(lua, number);
}

static void set_values(lua_State *lua, const reel_data_entry *entry) {
    lua_createtable(lua, entry->value_count, 0);
    lua_createtable(lua, entry->value_count, 0);
    for (int i = 0; i < entry->value_count; i++) {
        push_value(lua, &entry->values[i]);
        lua_rawseti(lua, -3, i + 1);
        lua_newtable(lua);
        set_place(lua, &entry->values[i].token);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -3, "places");
    lua_setfield(lua, -2, "values");
}

static void push_block(lua_State *lua, const reel_data_entry *block) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    int count = 0;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        lua_newtable(lua);
        lua_pushstring(lua, entry->name.text);
        lua_setfield(lua, -2, "name");
        set_place(lua, &entry->name.token);
        set_values(lua, entry);
        if (entry->block_end) {
            push_block(lua, entry);
            lua_setfield(lua, -2, "entries");
        }
        lua_rawseti(lua, -2, ++count);
    }
}

static int push_document(lua_State *lua) {
    push_block(lua, reel_data_root(lua_touserdata(lua, 1)));
    return 1;
}

// parse_data(text, file): the entries, or nil and the cause.
static int parse_data(lua_State *lua) {
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    reel_error error;
    reel_data *data = reel_data_parse(luaL_checkstring(lua, 2), text, size, &error);
    if (!data) {
        lua_pushnil(lua);
        lua_pushstring(lua, error.message);
        return 2;
    }
    lua_pushcfunction(lua, push_document);
    lua_pushlightuserdata(lua, data);
    int status = lua_pcall(lua, 1, 1, 0);
    reel_data_destroy(data);
    return status == LUA_OK ? 1 : lua_error(lua);
}

void library_add_data(lua_State *lua) {
    lua_pushcfunction(lua, parse_data);
    lua_setfield(lua, -2, "parse_data");
}
