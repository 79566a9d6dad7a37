// The variables that a Lua file marks with `-- @tune`, and their literals.
#ifndef REEL_SCRIPT_TUNED_SOURCE_H
#define REEL_SCRIPT_TUNED_SOURCE_H

#include <reel/fields.h>
#include <reel/memory.h>

enum {
    TUNED_NAME_SIZE = 40,
    TUNED_PATH_SIZE = 120,
    TUNED_TEXT_SIZE = 128,
};

// The name of the table that a file returns.
#define TUNED_RESULT "return"

typedef struct tuned_variable {
    // The tables that it is in, with dots between them; empty for a local or a global.
    char owner[TUNED_PATH_SIZE];
    char name[TUNED_NAME_SIZE], doc[TUNED_TEXT_SIZE];
    reel_field_type type;
    double low, high;
    int line;
    // The bytes of its literal.
    size_t start, end;
    // Whether it is a number written with a point, or a call such as `reel.vec3(1, 2, 3)`.
    bool has_point, is_call;
    bool has_bad_range;
} tuned_variable;

typedef struct tuned_list {
    tuned_variable *items;
    int count, capacity;
} tuned_list;

// The text ends in a zero. Free `items` afterwards. False if memory runs out.
bool tuned_source_scan(const char *text, size_t size, tuned_list *found);

// Appends a value of the variable's type as a literal in the variable's style.
void tuned_source_print(reel_bytes *text, const tuned_variable *variable, const void *value);

#endif
