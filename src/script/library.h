// What a script finds when it starts: a deterministic standard library, and the `reel` table.
#ifndef REEL_SCRIPT_LIBRARY_H
#define REEL_SCRIPT_LIBRARY_H

#include "vm.h"

// Makes the standard globals. Only an unsafe VM gets those that reach outside the world.
void library_open(lua_State *lua);

// Replaces the functions of the `math` table on top of the stack that differ between machines.
void library_replace_math(lua_State *lua);

// Adds springs, integrators and contacts to the engine's table, on top of the stack.
void library_add_motion(lua_State *lua);

// Adds the reader of the data syntax to the engine's table, on top of the stack.
void library_add_data(lua_State *lua);

// Makes `reel`, and runs the engine's own Lua code.
void library_open_engine(lua_State *lua);

// Makes a file's bytes ready to compile. False if memory runs out.
bool library_normalize_script(reel_bytes *text);

#endif
