// What every C test includes: cmocka, closeness checks, scratch folders and outside content.
#ifndef REEL_TESTING_H
#define REEL_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <reel/math.h>

#define assert_near(actual, expected, tolerance)                                                   \
    test_check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance)                                              \
    test_check_vec3(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)

void test_check_near(double actual, double expected, double tolerance, const char *what,
                     const char *file, int line);
void test_check_vec3(reel_vec3 actual, reel_vec3 expected, double tolerance, const char *what,
                     const char *file, int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);

// How many seeds a many-seed check takes: two, or `full` under `make test-long`.
int test_seeds(int full);

// A new empty folder, removed when the program ends.
const char *test_folder(void);

// Writes a text file into `folder` and returns its path, valid until the next call.
const char *test_write(const char *folder, const char *name, const char *text);

// The path of a file of the outside test content, valid until the next call. Skips the test, and
// says so, if the file is absent.
const char *test_content(const char *name);

#endif
