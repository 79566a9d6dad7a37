// Errors as a game maker reads them: the place in the game's own code, the cause, and the calls.
#ifndef REEL_SCRIPT_MESSAGES_H
#define REEL_SCRIPT_MESSAGES_H

#include "vm.h"

// The engine's own Lua chunks have names that start with this, and errors leave them out.
#define MESSAGES_ENGINE_CHUNK "=(reel)"

// Raises an error at the line of the game that led here.
int messages_raise(lua_State *lua, const char *format, ...) REEL_PRINTF(2);

// The message handler. It also takes `(error, coroutine)`, to describe a coroutine's failure.
int messages_describe_error(lua_State *lua);

// Pushes a compiled text chunk and returns true, or pushes an error with line and column.
bool messages_compile(lua_State *lua, const char *text, size_t size, const char *chunk_name);

// Offers each text key of the table at `index`, in the order of `pairs`.
void messages_offer_keys(lua_State *lua, int index, reel_suggestion *suggestion);

// The type of a value, with the engine's types by their own names.
const char *messages_type_name(lua_State *lua, int index);

#endif
