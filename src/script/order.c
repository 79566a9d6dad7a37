// Keys go in this order: 1, 2, 3 and so on, other numbers, strings by their bytes, false, true,
// handles by id, other objects by serial.
#include "order.h"

#include <stdlib.h>
#include <string.h>

#include "handle.h"

typedef enum key_rank {
    RANK_POSITION,
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_HANDLE,
    RANK_OBJECT,
} key_rank;

typedef struct sort_key {
    key_rank rank;
    // Where it is in the unsorted list.
    int source;
    // Compared in turn; only strings that start alike need more.
    uint64_t major, minor;
    const char *text;
} sort_key;

// The upvalues of a cursor, which is the function that `pairs` returns.
enum {
    CURSOR_TABLE = 1,
    CURSOR_KEYS,
    CURSOR_COUNT,
    CURSOR_POSITION
};

enum {
    FEW_KEYS = 64
};

static const uint64_t sign_bit = (uint64_t)1 << 63;

// Bits that sort as the number does.
static uint64_t sortable_bits(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits & sign_bit ? ~bits : bits | sign_bit;
}

static sort_key key_at(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        lua_Integer whole = lua_tointegerx(lua, index, NULL);
        if (whole > 0) {
            return (sort_key){RANK_POSITION, .major = whole};
        }
        return (sort_key){RANK_NUMBER, .major = sortable_bits(lua_tonumber(lua, index) + 0.0),
                          .minor = whole};
    }
    case LUA_TSTRING: {
        size_t length = 0;
        sort_key key = {RANK_STRING, .text = lua_tolstring(lua, index, &length)};
        key.minor = length;
        for (size_t i = 0; i < sizeof key.major && i < length; i++) {
            key.major |= (uint64_t)(uint8_t)key.text[i] << (56 - 8 * i);
        }
        return key;
    }
    case LUA_TBOOLEAN:
        return (sort_key){RANK_BOOLEAN, .major = lua_toboolean(lua, index)};
    default: {
        const script_handle *handle = handle_at(lua, index);
        return handle ? (sort_key){RANK_HANDLE, .major = handle->id, .minor = handle_kind(handle)}
                      : (sort_key){RANK_OBJECT, .major = vm_serial(lua, index)};
    }
    }
}

static int compare_keys(const void *left_key, const void *right_key) {
    const sort_key *left = left_key;
    const sort_key *right = right_key;
    if (left->rank != right->rank) {
        return left->rank < right->rank ? -1 : 1;
    }
    if (left->major != right->major) {
        return left->major < right->major ? -1 : 1;
    }
    size_t shared = left->minor < right->minor ? left->minor : right->minor;
    int order = left->text ? memcmp(left->text, right->text, shared) : 0;
    return order ? order : (left->minor > right->minor) - (left->minor < right->minor);
}

// Moves each item of the list on top of the stack to where its key is, one cycle at a time.
static void rearrange(lua_State *lua, sort_key *keys, int count) {
    for (int start = 1; start <= count; start++) {
        if (keys[start - 1].source == start) {
            continue;
        }
        lua_rawgeti(lua, -1, start);
        int place = start;
        for (int source = keys[place - 1].source; source != start;
             source = keys[place - 1].source) {
            lua_rawgeti(lua, -2, source);
            lua_rawseti(lua, -3, place);
            keys[place - 1].source = place;
            place = source;
        }
        lua_rawseti(lua, -2, place);
        keys[place - 1].source = place;
    }
}

// Pushes a sorted list of the keys of the table at index 1 that come after `after`, which may be
// NULL. The table has `room` keys.
static int push_sorted_keys(lua_State *lua, const sort_key *after, int room) {
    lua_createtable(lua, room, 0);
    // Nothing below allocates in Lua, so no error can unwind past the `free`.
    sort_key few[FEW_KEYS];
    sort_key *keys = room < FEW_KEYS ? few : malloc((room + 1) * sizeof *keys);
    if (!keys) {
        return luaL_error(lua, "not enough memory to sort a table's keys");
    }
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_pop(lua, 1);
        keys[count] = key_at(lua, -1);
        if (count < room && (!after || compare_keys(&keys[count], after) > 0)) {
            keys[count].source = count + 1;
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, ++count);
        }
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    rearrange(lua, keys, count);
    if (keys != few) {
        free(keys);
    }
    return count;
}

// Counts the keys of the table at index 1, and finds whether they are just 1 to that count.
static int count_keys(lua_State *lua, bool *is_array) {
    int count = 0;
    lua_Unsigned highest = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        count++;
        lua_Unsigned offset =
            (lua_Unsigned)(lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0) - 1;
        highest = offset > highest ? offset : highest;
    }
    *is_array = count == 0 || highest == (lua_Unsigned)count - 1;
    return count;
}

// Gives the next of the keys that the table had at the start, skipping any that has gone since.
static int advance_cursor(lua_State *lua) {
    lua_Integer count = lua_tointeger(lua, lua_upvalueindex(CURSOR_COUNT));
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(CURSOR_POSITION));
    bool is_array = lua_isnil(lua, lua_upvalueindex(CURSOR_KEYS));
    while (position++ < count) {
        if (is_array) {
            lua_pushinteger(lua, position);
        } else {
            lua_rawgeti(lua, lua_upvalueindex(CURSOR_KEYS), position);
        }
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(CURSOR_TABLE)) != LUA_TNIL) {
            lua_pushinteger(lua, position);
            lua_replace(lua, lua_upvalueindex(CURSOR_POSITION));
            return 2;
        }
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

static void push_cursor(lua_State *lua, const sort_key *after) {
    bool is_array = false;
    int count = count_keys(lua, &is_array);
    lua_pushvalue(lua, 1);
    if (is_array && !after) {
        lua_pushnil(lua);
    } else {
        count = push_sorted_keys(lua, after, count);
    }
    lua_pushinteger(lua, count);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, advance_cursor, CURSOR_POSITION);
}

int order_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_cursor(lua, NULL);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int new_cursor(lua_State *lua) {
    push_cursor(lua, NULL);
    return 1;
}

void order_begin(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    lua_pushcfunction(lua, new_cursor);
    lua_pushvalue(lua, table);
    lua_call(lua, 1, 1);
}

bool order_step(lua_State *lua) {
    lua_pushvalue(lua, -1);
    lua_call(lua, 0, 2);
    bool has_entry = !lua_isnil(lua, -2);
    lua_pop(lua, has_entry ? 0 : 3);
    return has_entry;
}

// Stores the value on top of the stack as the cursor of the table at index 1.
static void keep_cursor(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_CURSORS);
    lua_pushvalue(lua, 1);
    lua_rotate(lua, -3, 2);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

// Pushes a cursor that goes on after the key at index 2: the kept one, if that is where it stopped.
static void push_cursor_after_key(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_CURSORS);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
        lua_getupvalue(lua, -1, CURSOR_KEYS);
        lua_getupvalue(lua, -2, CURSOR_POSITION);
        lua_rawget(lua, -2);
        bool stopped_here = lua_rawequal(lua, -1, 2);
        lua_pop(lua, 2);
        if (stopped_here) {
            return;
        }
    }
    sort_key after = key_at(lua, 2);
    push_cursor(lua, &after);
    lua_pushvalue(lua, -1);
    keep_cursor(lua);
}

static int first_entry(lua_State *lua) {
    sort_key least = {0};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        sort_key key = key_at(lua, -2);
        if (lua_isnil(lua, 2) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, 1) == LUA_TNIL ? 1 : 2;
}

int order_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    bool starts = lua_isnil(lua, 2);
    if (starts) {
        lua_pushnil(lua);
        keep_cursor(lua);
    }
    lua_Integer position = lua_isinteger(lua, 2) ? lua_tointeger(lua, 2) : 0;
    if (starts || (position > 0 && position < LUA_MAXINTEGER)) {
        lua_pushinteger(lua, position + 1);
        if (lua_rawgeti(lua, 1, position + 1) != LUA_TNIL) {
            return 2;
        }
        lua_settop(lua, 2);
    }
    if (starts) {
        return first_entry(lua);
    }
    push_cursor_after_key(lua);
    lua_call(lua, 0, 2);
    if (lua_isnil(lua, -2)) {
        lua_pushnil(lua);
        keep_cursor(lua);
        return 1;
    }
    return 2;
}
