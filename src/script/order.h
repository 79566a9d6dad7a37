// `pairs`, `next` and `table.sort` in an order that depends only on values.
#ifndef REEL_SCRIPT_ORDER_H
#define REEL_SCRIPT_ORDER_H

#include "vm.h"

int order_pairs(lua_State *lua);
int order_next(lua_State *lua);
int order_sort(lua_State *lua);

// A walk from C: `for (order_begin(lua, table); order_step(lua); lua_pop(lua, 2))` has each key and
// its value on top of the stack.
void order_begin(lua_State *lua, int table);
bool order_step(lua_State *lua);

#endif
