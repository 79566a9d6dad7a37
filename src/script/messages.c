#include "messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "order.h"

#define TRACEBACK "\nstack traceback:"

enum {
    MAX_TRACEBACK_LINES = 16,
    // Finding a frame costs its depth, and a stack that has overflowed is very deep.
    MAX_TRACEBACK_LEVELS = 64,
};

// Describes the call at `level`. False if there is none, or it is in C or the engine's own code.
static bool find_game_frame(lua_State *thread, int level, lua_Debug *frame) {
    return lua_getstack(thread, level, frame) && lua_getinfo(thread, "Sln", frame) &&
           frame->currentline > 0 && strcmp(frame->source, MESSAGES_ENGINE_CHUNK) != 0;
}

// Pushes "file:line: " for the innermost call that is in the game's own code.
static const char *push_place(lua_State *lua, lua_State *thread) {
    lua_Debug frame;
    for (int level = 0; level < MAX_TRACEBACK_LEVELS; level++) {
        if (find_game_frame(thread, level, &frame)) {
            return lua_pushfstring(lua, "%s:%d: ", frame.short_src, frame.currentline);
        }
    }
    return lua_pushliteral(lua, "");
}

int messages_raise(lua_State *lua, const char *format, ...) {
    reel_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    luaL_checkstack(lua, 2, NULL);
    push_place(lua, lua);
    lua_pushstring(lua, error.message);
    lua_concat(lua, 2);
    return lua_error(lua);
}

// What follows "file:line:" at the start of a message, or NULL if it does not start so.
static const char *after_place(const char *message) {
    const char *end = message + strcspn(message, "\n");
    for (const char *colon = message; (colon = memchr(colon, ':', end - colon)); colon++) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits && colon[digits + 1] == ':') {
            return colon + digits + 2;
        }
    }
    return NULL;
}

static bool is_from_engine(const char *text) {
    const char *name = &MESSAGES_ENGINE_CHUNK[1];
    return strncmp(text, name, strlen(name)) == 0;
}

static const char *sandbox_hint(const char *message) {
    static const char *const missing[] = {"io", "os", "debug", "dofile", "loadfile"};
    for (int i = 0; i < REEL_COUNT(missing); i++) {
        char mention[40];
        snprintf(mention, sizeof mention, "a nil value (global '%s')", missing[i]);
        if (strstr(message, mention)) {
            return "; only --unsafe gives scripts io, os, debug, dofile and loadfile";
        }
    }
    return "";
}

// Pushes the game's own calls. Lua's traceback would name a function by a search in hash order.
static void push_traceback(lua_State *lua, lua_State *thread) {
    lua_pushliteral(lua, "");
    lua_Debug frame, caller;
    for (int level = 0, lines = 0; level < MAX_TRACEBACK_LEVELS; level++) {
        if (!find_game_frame(thread, level, &frame)) {
            continue;
        }
        lua_pushfstring(lua, "%s\n\t%s:%d: in ", lines ? "" : TRACEBACK, frame.short_src,
                        frame.currentline);
        if (*frame.what == 'm') {
            lua_pushliteral(lua, "main chunk");
        } else if (frame.name && find_game_frame(thread, level + 1, &caller)) {
            lua_pushfstring(lua, "function '%s'", frame.name);
        } else {
            lua_pushfstring(lua, "function <%s:%d>", frame.short_src, frame.linedefined);
        }
        lua_pushstring(lua, ++lines == MAX_TRACEBACK_LINES ? "\n\t..." : "");
        lua_concat(lua, 4);
        if (lines == MAX_TRACEBACK_LINES) {
            break;
        }
    }
}

int messages_describe_error(lua_State *lua) {
    lua_State *thread = lua_isthread(lua, 2) ? lua_tothread(lua, 2) : lua;
    const char *message = luaL_tolstring(lua, 1, NULL);
    if (strstr(message, TRACEBACK)) {
        return 1;
    }
    const char *cause = after_place(message);
    if (!cause || is_from_engine(message)) {
        lua_pushfstring(lua, "%s%s", push_place(lua, thread),
                        cause ? cause + (*cause == ' ') : message);
    }
    lua_pushstring(lua, sandbox_hint(message));
    push_traceback(lua, thread);
    lua_concat(lua, 3);
    return 1;
}

typedef struct byte_reader {
    const char *text;
    size_t size, position;
} byte_reader;

static const char *read_one_byte(lua_State *lua, void *context, size_t *size) {
    (void)lua;
    byte_reader *reader = context;
    *size = reader->position < reader->size ? 1 : 0;
    reader->position += *size;
    return reader->text + reader->position - *size;
}

// The column, in characters, of the last `token` on a line that the lexer had read; or 0.
static int find_column(const byte_reader *reader, long line, const char *token, size_t length) {
    int found = 0;
    int column = 1;
    for (size_t i = 0; i + length <= reader->position && line > 0; i++) {
        if (line == 1 && memcmp(reader->text + i, token, length) == 0) {
            found = column;
        }
        line -= reader->text[i] == '\n';
        column = reader->text[i] == '\n' ? 1 : column + ((reader->text[i] & 0xc0) != 0x80);
    }
    return found;
}

// Lua names only the line and the token. Feeding it a byte at a time shows where it stopped.
static void add_column(lua_State *lua, const char *text, size_t size, const char *chunk_name) {
    const char *message = lua_tostring(lua, -1);
    const char *cause = after_place(message);
    const char *token = strstr(message, " near '");
    if (token && strlen(token) > strlen(" near ''")) {
        token += strlen(" near '");
    } else {
        // An empty token is found last at the end of the line.
        token = strstr(message, " near <eof>") ? "'" : NULL;
    }
    if (!cause || !token) {
        return;
    }
    const char *digits = cause - 1;
    while (digits[-1] != ':') {
        digits--;
    }
    byte_reader reader = {text, size, 0};
    lua_load(lua, read_one_byte, &reader, chunk_name, "t");
    lua_pop(lua, 1);
    int column = find_column(&reader, strtol(digits, NULL, 10), token, strlen(token) - 1);
    if (column) {
        lua_pushlstring(lua, message, cause - message);
        lua_pushfstring(lua, "%d:%s", column, cause);
        lua_concat(lua, 2);
        lua_remove(lua, -2);
    }
}

bool messages_compile(lua_State *lua, const char *text, size_t size, const char *chunk_name) {
    if (size && text[0] == LUA_SIGNATURE[0]) {
        lua_pushfstring(lua, "%s:1:1: this is compiled Lua, and a game's scripts must be text",
                        chunk_name + 1);
        return false;
    }
    if (luaL_loadbufferx(lua, text, size, chunk_name, "t") == LUA_OK) {
        return true;
    }
    if (after_place(lua_tostring(lua, -1))) {
        add_column(lua, text, size, chunk_name);
    } else {
        lua_pushfstring(lua, "%s: %s", chunk_name + 1, lua_tostring(lua, -1));
        lua_remove(lua, -2);
    }
    return false;
}

void messages_offer_keys(lua_State *lua, int index, reel_suggestion *suggestion) {
    for (order_begin(lua, index); order_step(lua); lua_pop(lua, 2)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            reel_suggestion_offer(suggestion, lua_tostring(lua, -2));
        }
    }
}

const char *messages_type_name(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !luaL_getmetafield(lua, index, "__name")) {
        return lua_isnone(lua, index) ? "nothing" : luaL_typename(lua, index);
    }
    // The metatable keeps the text alive.
    const char *name = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return name ? name : "userdata";
}
