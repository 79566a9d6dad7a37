#define _XOPEN_SOURCE 700
#include "testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/file.h>

enum {
    MAX_FOLDERS = 256
};
static char folders[MAX_FOLDERS][64];
static int folder_count;

void test_check_near(double actual, double expected, double tolerance, const char *what,
                     const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.17g, not within %g of %.17g\n", what, actual, tolerance, expected);
        _fail(file, line);
    }
}

void test_check_vec3(reel_vec3 actual, reel_vec3 expected, double tolerance, const char *what,
                     const char *file, int line) {
    if (!(reel_vec3_distance(actual, expected) <= tolerance)) {
        print_error("%s is (%g, %g, %g), not within %g of (%g, %g, %g)\n", what, actual.x, actual.y,
                    actual.z, tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

int test_seeds(int full) {
    return getenv("REEL_TEST_LONG") ? full : 2;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folders(void) {
    for (int i = 0; i < folder_count; i++)
        nftw(folders[i], remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_folder(void) {
    assert_true(folder_count < MAX_FOLDERS);
    if (folder_count == 0)
        atexit(remove_folders);
    char *path = folders[folder_count++];
    snprintf(path, sizeof folders[0], "/tmp/reel-test-XXXXXX");
    assert_non_null(mkdtemp(path));
    return path;
}

const char *test_write(const char *folder, const char *name, const char *text) {
    static char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    assert_true(reel_file_write(path, text, strlen(text), NULL));
    return path;
}

const char *test_content(const char *name) {
    static char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "../shared/content/%s", name);
    if (!reel_file_exists(path)) {
        print_message("skipped: %s is absent\n", path);
        skip();
    }
    return path;
}
