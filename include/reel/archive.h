/// Archives: how a game in C puts its state into a saved game and takes it out again. One function
/// does both, and values go by name, so a struct may change between versions of the game.
#ifndef REEL_ARCHIVE_H
#define REEL_ARCHIVE_H

#include <reel/game.h>

/// Whether values are being loaded, and not saved.
bool reel_archive_is_loading(const reel_archive *archive);

/// The version that the game had when it made this save: see `reel_save_set_version`.
int reel_archive_version(const reel_archive *archive);

/// Puts the next values into a group, such as item `index` of the list `name`. Groups nest.
void reel_archive_enter(reel_archive *archive, const char *name, int index);

/// Ends the innermost group.
void reel_archive_leave(reel_archive *archive);

/// Saves or loads `count` flags, numbers, vectors or entities. Numbers load as any type of number.
/// What the save lacks is left as it is; it returns false if the name is not there at all. A name
/// that is used twice, or that holds another kind of value, fails the world.
bool reel_archive_items(reel_archive *archive, const char *name, reel_field_type type, void *items,
                        int count);

/// `reel_archive_items` for an array, whose type it works out.
#define REEL_ARCHIVE_ARRAY(archive, name, items, count)                                            \
    reel_archive_items(archive, name,                                                              \
                       _Generic(*(items), bool                                                     \
                                : REEL_FIELD_TYPE_BOOL, int                                        \
                                : REEL_FIELD_TYPE_INT, uint8_t                                     \
                                : REEL_FIELD_TYPE_UINT8, uint16_t                                  \
                                : REEL_FIELD_TYPE_UINT16, uint32_t                                 \
                                : REEL_FIELD_TYPE_UINT32, int64_t                                  \
                                : REEL_FIELD_TYPE_INT64, uint64_t                                  \
                                : REEL_FIELD_TYPE_UINT64, float                                    \
                                : REEL_FIELD_TYPE_FLOAT, double                                    \
                                : REEL_FIELD_TYPE_DOUBLE, reel_vec2                                \
                                : REEL_FIELD_TYPE_VEC2, reel_vec3                                  \
                                : REEL_FIELD_TYPE_VEC3, reel_vec4                                  \
                                : REEL_FIELD_TYPE_VEC4, reel_quat                                  \
                                : REEL_FIELD_TYPE_QUAT, reel_color                                 \
                                : REEL_FIELD_TYPE_COLOR, reel_entity                               \
                                : REEL_FIELD_TYPE_HANDLE),                                         \
                       items, count)

/// `reel_archive_items` for one variable.
#define REEL_ARCHIVE(archive, name, variable) REEL_ARCHIVE_ARRAY(archive, name, &(variable), 1)

/// Saves or loads how many items a list has. A count above `most` fails the world and gives 0.
bool reel_archive_count(reel_archive *archive, const char *name, int *count, int most);

/// Saves or loads text in an array of `size` bytes. Text that does not fit fails the world.
bool reel_archive_text(reel_archive *archive, const char *name, char *text, size_t size);

/// Saves bytes, or replaces them by those that were saved.
bool reel_archive_bytes(reel_archive *archive, const char *name, reel_bytes *bytes);

#endif
