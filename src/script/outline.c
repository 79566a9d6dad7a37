#include "outline.h"

#include <string.h>

#include <reel/hash.h>

#include "tokens.h"

static void set_first(lua_State *lua, const scanner *scan) {
    lua_pushinteger(lua, scan->current.start - scan->text + 1);
    lua_setfield(lua, -2, "first");
}

static void set_last(lua_State *lua, const scanner *scan) {
    lua_pushinteger(lua, scan->previous.start + scan->previous.length - scan->text);
    lua_setfield(lua, -2, "last");
}

// Outside brackets and blocks, a statement ends where a word follows a whole value.
static bool is_at_boundary(const scanner *scan, bool stops_at_comma) {
    token last = scan->previous, next = scan->current;
    if (token_is(last, "; ") || token_is(next, stops_at_comma ? ", ; :: " : "; :: "))
        return true;
    bool ends_value = last.kind == TOKEN_NAME || last.kind == TOKEN_LITERAL ||
                      token_is(last, ") ] } ... end nil true false ");
    return ends_value &&
           (next.kind == TOKEN_NAME || (next.kind == TOKEN_KEYWORD && !token_is(next, "and or ")));
}

// Adds the name that was just passed to the piece on top of the stack, if it is a variable.
static void note_name(lua_State *lua, const scanner *scan, token before, int braces) {
    bool is_assigned = token_is(scan->current, "= ");
    if (token_is(before, ". : ") || (is_assigned && braces > 0))
        return;
    const char *sets[] = {"uses", "assigns"};
    for (int i = 0; i <= is_assigned; i++) {
        lua_getfield(lua, -1, sets[i]);
        lua_pushlstring(lua, scan->previous.start, scan->previous.length);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
}

// Reads a statement, or one expression of a list, and pushes it as a piece.
static void push_piece(lua_State *lua, scanner *scan, bool stops_at_comma) {
    lua_newtable(lua);
    luaL_getsubtable(lua, -1, "uses");
    luaL_getsubtable(lua, -2, "assigns");
    lua_pop(lua, 2);
    lua_pushlstring(lua, scan->current.start, scan->current.length);
    lua_setfield(lua, -2, "starts");
    set_first(lua, scan);
    bool awaits_do = token_is(scan->current, "for while ");
    int depth = 0, braces = 0, function_depth = 0;
    uint64_t print = 0;
    do {
        token before = scan->previous, word = scan->current;
        scan_advance(scan);
        print = reel_hash_bytes(print, word.start, word.length);
        if (word.kind == TOKEN_NAME) {
            if (!function_depth)
                note_name(lua, scan, before, braces);
            continue;
        }
        awaits_do &= depth > 0 || !token_is(word, "do ");
        depth += token_is(word, "( [ { function if do repeat ");
        depth -= token_is(word, ") ] } end until ");
        braces += token_is(word, "{ ") - token_is(word, "} ");
        if (depth < function_depth)
            function_depth = 0;
        else if (!function_depth && token_is(word, "function "))
            function_depth = depth;
    } while (scan->current.kind != TOKEN_END &&
             (depth > 0 || awaits_do || !is_at_boundary(scan, stops_at_comma)));
    lua_pushinteger(lua, (lua_Integer)print);
    lua_setfield(lua, -2, "print");
    set_last(lua, scan);
}

static void push_local(lua_State *lua, scanner *scan) {
    lua_newtable(lua);
    set_first(lua, scan);
    luaL_getsubtable(lua, -1, "names");
    int count = 0;
    do {
        lua_pushlstring(lua, scan->current.start, scan->current.length);
        lua_rawseti(lua, -2, ++count);
        scan_advance(scan);
        if (scan_accept(scan, "< ")) {
            scan_advance(scan);
            scan_advance(scan);
        }
    } while (scan_accept(scan, ", "));
    luaL_getsubtable(lua, -2, "values");
    for (count = 0; scan_accept(scan, count ? ", " : "= ");) {
        push_piece(lua, scan, true);
        lua_rawseti(lua, -2, ++count);
    }
    lua_pop(lua, 2);
    set_last(lua, scan);
}

// Pushes the name of `function a.b:c()` or `a.b = function()`, if that is what comes next.
static bool push_defined_name(lua_State *lua, scanner ahead) {
    bool starts_so = scan_accept(&ahead, "function ");
    luaL_Buffer name;
    luaL_buffinit(lua, &name);
    while (ahead.current.kind == TOKEN_NAME) {
        luaL_addlstring(&name, ahead.current.start, ahead.current.length);
        scan_advance(&ahead);
        if (!scan_accept(&ahead, ". : "))
            break;
        luaL_addchar(&name, '.');
    }
    luaL_pushresult(&name);
    if (starts_so || (scan_accept(&ahead, "= ") && scan_accept(&ahead, "function ")))
        return true;
    lua_pop(lua, 1);
    return false;
}

// Pushes the next statement and returns its kind.
static const char *push_statement(lua_State *lua, scanner *scan) {
    bool is_local = scan_accept(scan, "local ");
    if (is_local && !token_is(scan->current, "function ")) {
        push_local(lua, scan);
        return "local";
    }
    bool is_definition = push_defined_name(lua, *scan);
    push_piece(lua, scan, false);
    if (!is_definition)
        return "other";
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "name");
    lua_pushboolean(lua, is_local);
    lua_setfield(lua, -2, "is_local");
    return "function";
}

int outline_statements(lua_State *lua) {
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    scanner scan = {text, text + size, {TOKEN_END, text}, {TOKEN_END, text}};
    scan_advance(&scan);
    lua_newtable(lua);
    for (int count = 0; scan.current.kind != TOKEN_END;) {
        if (scan_accept(&scan, ":: ")) {
            scan_advance(&scan);
            scan_advance(&scan);
        } else if (!scan_accept(&scan, "; ")) {
            lua_pushstring(lua, push_statement(lua, &scan));
            lua_setfield(lua, -2, "kind");
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}
