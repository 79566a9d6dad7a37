// The top-level statements of a Lua file, for lua/reload.lua.
#ifndef REEL_SCRIPT_OUTLINE_H
#define REEL_SCRIPT_OUTLINE_H

#include "vm.h"

// Takes text that compiles, and returns a list of statements. Each has a `kind` and the positions
// of its `first` byte, after any `local`, and its `last`:
//   "local"     `names`, and a piece for each of its `values`
//   "function"  the `name` that it defines, and whether that `is_local`
//   "other"     is itself a piece
// A piece has `first` and `last` positions, the token that it `starts` with, a hash of its tokens
// as `print`, and the sets of names that it `uses` and `assigns` outside function bodies.
int outline_statements(lua_State *lua);

#endif
