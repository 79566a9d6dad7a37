#include "outline.h"

#include <string.h>

#include <reel/hash.h>

#define DIGITS "0123456789"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_LITERAL,
    TOKEN_SYMBOL,
} token_kind;

typedef struct token {
    token_kind kind;
    const char *start;
    size_t length;
} token;

typedef struct scanner {
    const char *text, *end;
    token previous, current;
} scanner;

// Whether the token is one of the words, each of which is followed by a space.
static bool is_one_of(token word, const char *words) {
    for (const char *end; (end = strchr(words, ' ')); words = end + 1) {
        if ((size_t)(end - words) == word.length && memcmp(words, word.start, word.length) == 0)
            return true;
    }
    return false;
}

// The end of the `[==[ ... ]==]` that starts here, or NULL if none does.
static const char *skip_long_bracket(const char *at, const char *end) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; at < end; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    }
    return end;
}

static const char *skip_blanks(const char *at, const char *end) {
    for (at += strspn(at, " \t\n\r\f\v"); at[0] == '-' && at[1] == '-';) {
        const char *after = skip_long_bracket(at + 2, end);
        after = after ? after : memchr(at, '\n', end - at);
        at = after ? after + strspn(after, " \t\n\r\f\v") : end;
    }
    return at;
}

// The end of the string or number that starts here, or NULL if none does.
static const char *skip_literal(const char *at, const char *end) {
    if (*at == '"' || *at == '\'') {
        char quote = *at++;
        while (at < end && *at != quote)
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        return at < end ? at + 1 : end;
    }
    // The sign of an exponent passes for an operator, which ends no statement either.
    if (strspn(at + (*at == '.'), DIGITS))
        return at + strspn(at, NAME_LETTERS ".");
    return skip_long_bracket(at, end);
}

static token read_token(const char *at, const char *end) {
    at = skip_blanks(at, end);
    if (at >= end)
        return (token){TOKEN_END, end, 0};
    const char *after = skip_literal(at, end);
    if (after)
        return (token){TOKEN_LITERAL, at, after - at};
    token word = {TOKEN_NAME, at, strspn(at, NAME_LETTERS)};
    if (is_one_of(word, "and break do else elseif end false for function goto if in local nil not "
                        "or repeat return then true until while "))
        word.kind = TOKEN_KEYWORD;
    if (word.length)
        return word;
    bool is_pair = at + 1 < end && is_one_of((token){TOKEN_SYMBOL, at, 2}, "== ~= <= >= :: .. ");
    return (token){TOKEN_SYMBOL, at, strncmp(at, "...", 3) == 0 ? 3 : is_pair ? 2 : 1};
}

static void advance(scanner *scan) {
    scan->previous = scan->current;
    scan->current = read_token(scan->current.start + scan->current.length, scan->end);
}

static bool accept(scanner *scan, const char *words) {
    bool matches = is_one_of(scan->current, words);
    if (matches)
        advance(scan);
    return matches;
}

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
    if (is_one_of(last, "; ") || is_one_of(next, stops_at_comma ? ", ; :: " : "; :: "))
        return true;
    bool ends_value = last.kind == TOKEN_NAME || last.kind == TOKEN_LITERAL ||
                      is_one_of(last, ") ] } ... end nil true false ");
    return ends_value &&
           (next.kind == TOKEN_NAME || (next.kind == TOKEN_KEYWORD && !is_one_of(next, "and or ")));
}

// Adds the name that was just passed to the piece on top of the stack, if it is a variable.
static void note_name(lua_State *lua, const scanner *scan, token before, int braces) {
    bool is_assigned = is_one_of(scan->current, "= ");
    if (is_one_of(before, ". : ") || (is_assigned && braces > 0))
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
    bool awaits_do = is_one_of(scan->current, "for while ");
    int depth = 0, braces = 0, function_depth = 0;
    uint64_t print = 0;
    do {
        token before = scan->previous, word = scan->current;
        advance(scan);
        print = reel_hash_bytes(print, word.start, word.length);
        if (word.kind == TOKEN_NAME) {
            if (!function_depth)
                note_name(lua, scan, before, braces);
            continue;
        }
        awaits_do &= depth > 0 || !is_one_of(word, "do ");
        depth += is_one_of(word, "( [ { function if do repeat ");
        depth -= is_one_of(word, ") ] } end until ");
        braces += is_one_of(word, "{ ") - is_one_of(word, "} ");
        if (depth < function_depth)
            function_depth = 0;
        else if (!function_depth && is_one_of(word, "function "))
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
        advance(scan);
        if (accept(scan, "< ")) {
            advance(scan);
            advance(scan);
        }
    } while (accept(scan, ", "));
    luaL_getsubtable(lua, -2, "values");
    for (count = 0; accept(scan, count ? ", " : "= ");) {
        push_piece(lua, scan, true);
        lua_rawseti(lua, -2, ++count);
    }
    lua_pop(lua, 2);
    set_last(lua, scan);
}

// Pushes the name of `function a.b:c()` or `a.b = function()`, if that is what comes next.
static bool push_defined_name(lua_State *lua, scanner ahead) {
    bool starts_so = accept(&ahead, "function ");
    luaL_Buffer name;
    luaL_buffinit(lua, &name);
    while (ahead.current.kind == TOKEN_NAME) {
        luaL_addlstring(&name, ahead.current.start, ahead.current.length);
        advance(&ahead);
        if (!accept(&ahead, ". : "))
            break;
        luaL_addchar(&name, '.');
    }
    luaL_pushresult(&name);
    if (starts_so || (accept(&ahead, "= ") && accept(&ahead, "function ")))
        return true;
    lua_pop(lua, 1);
    return false;
}

// Pushes the next statement and returns its kind.
static const char *push_statement(lua_State *lua, scanner *scan) {
    bool is_local = accept(scan, "local ");
    if (is_local && !is_one_of(scan->current, "function ")) {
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
    advance(&scan);
    lua_newtable(lua);
    for (int count = 0; scan.current.kind != TOKEN_END;) {
        if (accept(&scan, ":: ")) {
            advance(&scan);
            advance(&scan);
        } else if (!accept(&scan, "; ")) {
            lua_pushstring(lua, push_statement(lua, &scan));
            lua_setfield(lua, -2, "kind");
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}
