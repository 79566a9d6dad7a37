// Vectors, rotations and colours: immutable Lua values.
#ifndef REEL_SCRIPT_VECTOR_H
#define REEL_SCRIPT_VECTOR_H

#include "vm.h"

// In the order of their `reel_field_type`s.
typedef enum vector_kind {
    VECTOR_VEC2,
    VECTOR_VEC3,
    VECTOR_VEC4,
    VECTOR_QUAT,
    VECTOR_COLOR,
    VECTOR_KINDS
} vector_kind;

typedef struct vector_type {
    vector_kind kind;
    int size;
    // One letter for each component.
    const char *letters;
    const char *name, *example;
} vector_type;

// Doubles, so that a number comes back out as it went in. In Lua it has only `type->size` of them.
typedef struct vector {
    const vector_type *type;
    double items[4];
} vector;

extern const vector_type vector_types[VECTOR_KINDS];

// The kind of vector that is at `index`, or NULL.
const vector_type *vector_type_at(lua_State *lua, int index);

// The components of the vector that is at `index`.
const double *vector_items_at(lua_State *lua, int index);

// Reads a vector, or anything that may be written for one.
bool vector_read(lua_State *lua, int index, const vector_type *type, vector *result,
                 reel_error *error);

// `vector_read` that raises its error.
vector vector_check(lua_State *lua, int index, vector_kind kind);

// Returns 1, as a C function that returns the vector would.
int vector_push(lua_State *lua, const vector *value);

// Whether a field of this name takes one number for all its components.
bool vector_is_uniform_field(const char *name);

// Makes the metatables, and puts the constructors into the table on top of the stack.
void vector_open(lua_State *lua);

// Adds a kind's methods to the table on top of the stack, or its operators.
void vector_add_methods(lua_State *lua, vector_kind kind);
void vector_add_operators(lua_State *lua);

// Adds the functions that make rotations to the table on top of the stack.
void vector_add_rotations(lua_State *lua);

#endif
