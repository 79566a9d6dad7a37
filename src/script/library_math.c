// The functions of `math` that the C library computes differently on different machines, and random
// numbers from the world's own stream.
#include <reel/game.h>

#include "library.h"

typedef struct unary_function {
    const char *name;
    double (*compute)(double);
} unary_function;

static const unary_function unary_functions[] = {
    {"sin", reel_sin},   {"cos", reel_cos},   {"tan", reel_tan},
    {"asin", reel_asin}, {"acos", reel_acos}, {"exp", reel_exp},
};

static int call_unary(lua_State *lua) {
    const unary_function *function = lua_touserdata(lua, lua_upvalueindex(1));
    lua_pushnumber(lua, function->compute(luaL_checknumber(lua, 1)));
    return 1;
}

static int arc_tangent(lua_State *lua) {
    lua_pushnumber(lua, reel_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
    return 1;
}

static int logarithm(lua_State *lua) {
    double number = luaL_checknumber(lua, 1);
    double result = reel_log(number);
    if (!lua_isnoneornil(lua, 2)) {
        double base = luaL_checknumber(lua, 2);
        result /= reel_log(base);
        // People count digits with this, so a whole power must give a whole number.
        if (reel_pow(base, round(result)) == number)
            result = round(result);
    }
    lua_pushnumber(lua, result);
    return 1;
}

static int random_number(lua_State *lua) {
    reel_world *world = vm_of(lua)->world;
    int count = lua_gettop(lua);
    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    if (count == 0) {
        lua_pushnumber(lua, reel_random(world, 0, 1));
        return 1;
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    bool wants_any = count == 1 && high == 0;
    luaL_argcheck(lua, wants_any || low <= high, count, "interval is empty");
    lua_pushinteger(lua, wants_any ? reel_random_int(world, LUA_MININTEGER, LUA_MAXINTEGER)
                                   : reel_random_int(world, low, high));
    return 1;
}

// Without a seed it changes nothing: the world has been seeded already.
static int seed_random(lua_State *lua) {
    if (lua_isnone(lua, 1))
        return 0;
    lua_Integer seed = lua_tointeger(lua, 1);
    if (!seed)
        lua_numbertointeger(floor(luaL_checknumber(lua, 1)), &seed);
    reel_random_seed(vm_of(lua)->world, seed);
    return 0;
}

void library_replace_math(lua_State *lua) {
    static const luaL_Reg others[] = {{"atan", arc_tangent},
                                      {"log", logarithm},
                                      {"random", random_number},
                                      {"randomseed", seed_random},
                                      {0}};
    static const char *const outdated[] = {"atan2", "cosh", "sinh", "tanh", "pow", "log10"};
    for (int i = 0; i < REEL_COUNT(unary_functions); i++) {
        lua_pushlightuserdata(lua, (void *)&unary_functions[i]);
        lua_pushcclosure(lua, call_unary, 1);
        lua_setfield(lua, -2, unary_functions[i].name);
    }
    luaL_setfuncs(lua, others, 0);
    for (int i = 0; i < REEL_COUNT(outdated); i++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, outdated[i]);
    }
}
