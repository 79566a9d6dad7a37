// Builds glTF files in memory. JSON is written with single quotes, to spare the backslashes.
#ifndef REEL_FIXTURE_H
#define REEL_FIXTURE_H

#include <reel/model.h>

#include "testing.h"

enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT
};

// Starts zeroed. Views and accessors are numbered in the order in which they are added.
typedef struct fixture {
    reel_bytes binary, views, accessors;
    int view_count, file_count;
    struct {
        const char *name;
        reel_bytes bytes;
    } files[6];
    reel_model *model;
    reel_error error;
} fixture;

// A cmocka test whose state is a fixture.
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)
int fixture_setup(void **state);
int fixture_teardown(void **state);

// An array of `type` and its size, as two arguments.
#define DATA(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})

// Adds a buffer view and returns its index. A stride of 0 is left out.
int fixture_view(fixture *file, const void *data, size_t size, int stride);
// Adds an accessor with these members.
void fixture_accessor(fixture *file, const char *format, ...) REEL_PRINTF(2);
// Adds a view and an accessor of all of it. A negative component type means normalised.
void fixture_array(fixture *file, const char *type, int component_type, const void *data,
                   size_t size);
// Adds an accessor of the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
void fixture_triangle(fixture *file);

// Adds or replaces a file of the source.
void fixture_file(fixture *file, const char *name, const void *data, size_t size);
void fixture_text(fixture *file, const char *name, const char *json);

// The GLB file of what was added and of these further members. The caller frees it.
reel_bytes fixture_glb(const fixture *file, const char *members);

// Loads a file of the source. The model, or NULL, is the fixture's until the next load.
const reel_model *fixture_open(fixture *file, const char *name);
// Loads `fixture_glb` as "models/test.glb", which must succeed and be sound.
const reel_model *fixture_load(fixture *file, const char *members);
// The same, but it must fail with a message that names the file and contains `cause`.
void fixture_refuse(fixture *file, const char *members, const char *cause);

// Checks every promise that model.h makes.
void assert_model_sound(const reel_model *model);

// A 40 x 24 picture whose pixel (x, y) is (6 x, 10 y, 128), like the files in data/.
reel_bytes fixture_png(void);
reel_bytes fixture_jpeg(void);

#endif
