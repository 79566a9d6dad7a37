// Tuning panels for the variables that Lua files mark with `-- @tune`.
#ifndef REEL_SCRIPT_TUNED_H
#define REEL_SCRIPT_TUNED_H

#include "vm.h"

// tune(path, text, getters, result): replaces the panels of a file that has just run.
int tuned_declare(lua_State *lua);

#endif
