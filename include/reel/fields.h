/// Field descriptions. The build reads each `_def` struct of the public headers and makes one
/// description of it, `NAME_fields`, which gives C its defaults and range checks, and Lua, data
/// files and the reference their names.
#ifndef REEL_FIELDS_H
#define REEL_FIELDS_H

#include <stddef.h>

#include <reel/error.h>

/// A field of a def that is left at zero takes its default. Write `REEL_ZERO` in a `float` field to
/// ask for zero itself.
#define REEL_ZERO (-0.0f)

/// The description of one struct.
typedef struct reel_fields reel_fields;

/// Gives each zero field of `def` its default, turns `REEL_ZERO` into zero, and checks that every
/// number is finite and in range. The error names the field.
bool reel_fields_resolve(const reel_fields *fields, void *def, reel_error *error);

#endif
