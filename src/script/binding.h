// Calls from Lua into the engine. The generator describes each function; one routine calls them.
#ifndef REEL_SCRIPT_BINDING_H
#define REEL_SCRIPT_BINDING_H

#include <reel/game.h>

#include "vm.h"

typedef enum binding_role {
    BINDING_FUNCTION,
    BINDING_METHOD,
    BINDING_GETTER,
    BINDING_SETTER,
} binding_role;

typedef struct binding {
    binding_role role;
    // A function's namespace, which may be empty, or the C type of a member's handle.
    const char *owner;
    // Its name there, and what errors call it.
    const char *name, *label;
    // A struct of the parameters, then the result, then hidden counts.
    const reel_fields *frame;
    void (*call)(reel_world *world, void *frame);
    int parameter_count;
    // A bit for each parameter that may be left out.
    uint32_t optional;
    // NULL for none. If it is not in place, the caller gives it room.
    const reel_field *result;
} binding;

// Generated; each ends with a zeroed entry.
extern const binding bindings_all[];
extern const char *const bindings_handle_types[];
extern const reel_choice *const bindings_easings;

// Calls a function with the values on the stack, and returns how many results it pushed.
int binding_call(lua_State *lua, const binding *function);

// Pushes a function or method as a Lua function.
void binding_push(lua_State *lua, const binding *function);

// Puts the functions into the table on top of the stack.
void binding_open(lua_State *lua);

#endif
