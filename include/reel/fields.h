/// Field descriptions. The build reads each `_def` struct of the public headers and makes one
/// description of it, `NAME_fields`, which gives C its defaults and range checks, and Lua, data
/// files and the reference their names.
#ifndef REEL_FIELDS_H
#define REEL_FIELDS_H

#include <limits.h>
#include <stddef.h>

#include <reel/error.h>

/// A field of a def that is left at zero takes its default. Write `REEL_ZERO` in a `float` field to
/// ask for zero itself. A vector or colour takes its default only if it is all plain zeros.
#define REEL_ZERO (-0.0f)

/// `REEL_ZERO` for an `int` or enum field that has a default.
#define REEL_ZERO_INT INT_MIN

/// What one item of a field is.
typedef enum reel_field_type {
    /// Something that only C can set.
    REEL_FIELD_TYPE_OPAQUE,
    /// A `bool`.
    REEL_FIELD_TYPE_BOOL,
    /// An `int`.
    REEL_FIELD_TYPE_INT,
    /// A `uint8_t`.
    REEL_FIELD_TYPE_UINT8,
    /// A `uint16_t`.
    REEL_FIELD_TYPE_UINT16,
    /// A `uint32_t`.
    REEL_FIELD_TYPE_UINT32,
    /// An `int64_t`.
    REEL_FIELD_TYPE_INT64,
    /// A `uint64_t`.
    REEL_FIELD_TYPE_UINT64,
    /// A `double`.
    REEL_FIELD_TYPE_DOUBLE,
    /// A `float`.
    REEL_FIELD_TYPE_FLOAT,
    /// A `reel_vec2`.
    REEL_FIELD_TYPE_VEC2,
    /// A `reel_vec3`.
    REEL_FIELD_TYPE_VEC3,
    /// A `reel_vec4`.
    REEL_FIELD_TYPE_VEC4,
    /// A `reel_quat`.
    REEL_FIELD_TYPE_QUAT,
    /// A `reel_color`.
    REEL_FIELD_TYPE_COLOR,
    /// A `const char *`.
    REEL_FIELD_TYPE_TEXT,
    /// A `char` array of `size` bytes that holds text.
    REEL_FIELD_TYPE_CHARS,
    /// One of `choices`.
    REEL_FIELD_TYPE_ENUM,
    /// A handle of the type `type_name`.
    REEL_FIELD_TYPE_HANDLE,
    /// The struct that `fields` describes.
    REEL_FIELD_TYPE_STRUCT,
} reel_field_type;

/// How a field holds its items.
typedef enum reel_field_form {
    /// One item, in place.
    REEL_FIELD_FORM_SINGLE,
    /// `length` items, in place.
    REEL_FIELD_FORM_ARRAY,
    /// A pointer to one item, or NULL.
    REEL_FIELD_FORM_POINTER,
    /// A pointer to as many items as its count field says.
    REEL_FIELD_FORM_LIST,
} reel_field_form;

/// One value of an enum.
typedef struct reel_choice {
    /// Its name in Lua and in data files, such as "box". NULL ends a list of choices.
    const char *name;
    /// Its value in C.
    int value;
    /// What it means.
    const char *doc;
} reel_choice;

/// The description of one field.
typedef struct reel_field {
    /// Its name, and what it means.
    const char *name, *doc;
    /// Its unit, or NULL.
    const char *unit;
    /// The C type of one item.
    const char *type_name;
    /// What one item is.
    reel_field_type type;
    /// How it holds its items.
    reel_field_form form;
    /// Where it is in its struct, and the bytes in one item.
    size_t offset, size;
    /// Where the `int` is that counts its items, if `has_count`.
    size_t count_offset;
    /// The least and the most that each number in it may be, if `has_range`.
    double low, high;
    /// The values of an enum.
    const reel_choice *choices;
    /// The description of a struct.
    const struct reel_fields *fields;
    /// The room in an array.
    int length;
    /// Which of a default, a range and a count field it has.
    bool has_default, has_range, has_count;
    /// Whether it counts from 0 in C and from 1 in Lua.
    bool is_index;
    /// Whether Lua and data files leave it out: it is for C only, or counts another field's items.
    bool hidden;
} reel_field;

/// The description of one struct.
typedef struct reel_fields {
    /// The struct's name, and what it means.
    const char *name, *doc;
    /// Its size in bytes.
    size_t size;
    /// One such struct, in which each field that has a default holds it.
    const void *defaults;
    /// Its fields, in order.
    const reel_field *items;
    /// How many fields it has.
    int count;
    /// Whether a field that is zero asks for its default.
    bool is_def;
} reel_fields;

/// Gives each zero field of `def` its default, turns `REEL_ZERO` into zero, and checks that every
/// number is finite and in range. The error names the field. What `def` points to is checked but
/// not changed. Resolve a def only once: a second time, its zeros would take their defaults.
bool reel_fields_resolve(const reel_fields *fields, void *def, reel_error *error);

/// The field with this name that is not hidden, or NULL. The error names the nearest one.
const reel_field *reel_fields_find(const reel_fields *fields, const char *name, reel_error *error);

/// How many floats one item of a field is made of; 0 if it is not made of floats.
int reel_field_float_count(const reel_field *field);

/// Finds the enum value with this name. The error names the nearest one, or lists them.
bool reel_choice_find(const reel_choice *choices, const char *name, int *value, reel_error *error);

/// The name of an enum value, or NULL.
const char *reel_choice_name(const reel_choice *choices, int value);

#endif
