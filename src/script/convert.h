// Lua values to C values and back, by their field descriptions.
#ifndef REEL_SCRIPT_CONVERT_H
#define REEL_SCRIPT_CONVERT_H

#include <reel/fields.h>

#include "vm.h"

// The generated code checks that no struct has more fields.
#define CONVERT_MAX_FIELDS 128

// Holds the C copies of one call's arguments. It needs no freeing, so errors may unwind past it.
typedef struct converter {
    lua_State *lua;
    // Stack slots: for a list of the blocks that did not fit in `room`, and for an entity's `data`.
    int blocks_slot, data_slot;
    int depth;
    size_t used;
    max_align_t room[4096 / sizeof(max_align_t)];
    reel_error error;
} converter;

// Pushes the converter's slots.
void convert_begin(converter *reader, lua_State *lua);

// Zeroed memory that lasts until the Lua call returns.
void *convert_allocate(converter *reader, size_t size);

// Reads the value at `index` into a field of `owner`. Index 0 is an argument that was left out.
bool convert_read_argument(converter *reader, int index, const reel_field *field, char *owner);

// Pushes a field of `owner`.
void convert_push(lua_State *lua, const reel_field *field, const char *owner);

#endif
