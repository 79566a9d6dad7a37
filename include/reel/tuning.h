/// Tuning: values that the developer's panels change while a game runs, as recorded input, and save
/// back to their files. Lua files mark theirs with a comment: see `docs/overlays.md`.
#ifndef REEL_TUNING_H
#define REEL_TUNING_H

#include <reel/game.h>

// clang-format off
/// The `reel_field_type` of a C expression.
#define REEL_FIELD_TYPE_OF(value)                                                                  \
    _Generic((value), bool: REEL_FIELD_TYPE_BOOL, int: REEL_FIELD_TYPE_INT,                        \
             float: REEL_FIELD_TYPE_FLOAT, double: REEL_FIELD_TYPE_DOUBLE,                         \
             reel_vec2: REEL_FIELD_TYPE_VEC2, reel_vec3: REEL_FIELD_TYPE_VEC3,                     \
             reel_vec4: REEL_FIELD_TYPE_VEC4, reel_quat: REEL_FIELD_TYPE_QUAT,                     \
             reel_color: REEL_FIELD_TYPE_COLOR)
// clang-format on

/// Describes a member of a struct of your own as a `reel_field`. It has no limits if both are 0.
#define REEL_FIELD(owner, member, least, most)                                                     \
    {                                                                                              \
        .name = #member, .type = REEL_FIELD_TYPE_OF(((owner *)0)->member),                         \
        .offset = offsetof(owner, member), .size = sizeof(((owner *)0)->member), .low = (least),   \
        .high = (most), .has_range = (least) < (most)                                              \
    }

/// Describes a struct of your own, from a static array of `REEL_FIELD`s.
#define REEL_FIELDS(owner, array)                                                                  \
    (&(reel_fields){                                                                               \
        .name = #owner, .size = sizeof(owner), .items = (array), .count = REEL_COUNT(array)})

/// One panel of values, as a world keeps it.
typedef struct reel_tuning reel_tuning;

/// How values are kept that are not simply a struct and a data file. Any may be NULL. @c_only
typedef struct reel_tuning_hooks {
    /// Told that a field has been set.
    void (*changed)(reel_world *world, const reel_tuning *panel, const reel_field *field);
    /// Brings the struct up to date, between ticks. It may change nothing else.
    void (*refresh)(reel_world *world, const reel_tuning *panel);
    /// Writes the values into the bytes of the file, which the engine then does not read itself.
    bool (*rewrite)(const reel_tuning *panel, reel_bytes *text, reel_error *error);
    /// Told that the panel is gone.
    void (*forget)(reel_world *world, const reel_tuning *panel);
} reel_tuning_hooks;

/// A panel of values. @c_only
typedef struct reel_tuning_def {
    /// Its title. It replaces a panel with the same one.
    const char *name;
    /// The description of the values, such as `&reel_sun_def_fields`. @c_only
    const reel_fields *fields;
    /// The struct, with its defaults filled in. It must be in the game's state or the arena.
    /// @c_only
    void *values;
    /// A data file that sets them now, if it exists, and when it is edited; they are saved into it.
    const char *file;
    /// The block of that file that they are in, such as "car rally"; without one, the whole file.
    const char *block;
    /// For values that are kept in another way. @c_only
    const reel_tuning_hooks *hooks;
} reel_tuning_def;

/// Adds a panel. @c_only
void reel_tune(reel_world *world, const reel_tuning_def *def);

/// One of the world's panels, in the order of their names and brought up to date; NULL after the
/// last. It is valid until the world changes. @c_only
const reel_tuning *reel_world_tuning(reel_world *world, int index);

/// What a panel was made from. Its `defaults` are the values as its file has them.
const reel_tuning_def *reel_tuning_describe(const reel_tuning *panel);

/// Whether a panel's values differ from those that it began with, or last read from its file.
bool reel_tuning_is_changed(const reel_tuning *panel);

/// Writes the values that differ into the panel's file on disk, and keeps all else in it. @c_only
bool reel_tuning_save(reel_world *world, const reel_tuning *panel, reel_error *error);

#endif
