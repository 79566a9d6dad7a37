// A stable `table.sort`. Lua's own picks pivots by the clock, so ties would fall either way.
#include <limits.h>

#include "order.h"

enum {
    LIST = 1,
    COMPARATOR,
    VALUES
};

static bool comes_before(lua_State *lua, int left, int right) {
    bool has_comparator = !lua_isnil(lua, COMPARATOR);
    if (has_comparator) {
        lua_pushvalue(lua, COMPARATOR);
    }
    lua_rawgeti(lua, VALUES, left);
    lua_rawgeti(lua, VALUES, right);
    if (has_comparator) {
        lua_call(lua, 2, 1);
    }
    bool before = has_comparator ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pop(lua, has_comparator ? 1 : 2);
    return before;
}

// Sorts positions in VALUES from `from` into `to`, which start with the same contents.
static void merge_sort(lua_State *lua, int *from, int *to, int count) {
    if (count < 2) {
        return;
    }
    int half = count / 2;
    merge_sort(lua, to, from, half);
    merge_sort(lua, to + half, from + half, count - half);
    int left = 0;
    int right = half;
    for (int i = 0; i < count; i++) {
        bool take_right =
            left == half || (right < count && comes_before(lua, from[right], from[left]));
        to[i] = take_right ? from[right++] : from[left++];
    }
}

int order_sort(lua_State *lua) {
    luaL_checktype(lua, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(lua, COMPARATOR)) {
        luaL_checktype(lua, COMPARATOR, LUA_TFUNCTION);
    }
    lua_settop(lua, COMPARATOR);
    lua_Integer length = luaL_len(lua, LIST);
    luaL_argcheck(lua, length < INT_MAX / 2, LIST, "array too big");
    if (length < 2) {
        return 0;
    }
    int count = (int)length;
    lua_createtable(lua, count, 0);
    int *order = lua_newuserdatauv(lua, 2 * sizeof *order * count, 0);
    for (int i = 0; i < count; i++) {
        lua_geti(lua, LIST, i + 1);
        lua_rawseti(lua, VALUES, i + 1);
        order[i] = order[count + i] = i + 1;
    }
    merge_sort(lua, order + count, order, count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, VALUES, order[i]);
        lua_seti(lua, LIST, i + 1);
    }
    return 0;
}
