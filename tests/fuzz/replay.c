// Runs every target on its example and on inputs/NAME. A file whose name starts with "good" must be
// taken, and any other refused.
#include <glob.h>
#include <stdio.h>

#include "fuzz.h"
#include "testing.h"

static bool replay_file(const fuzz_target *target, const char *path) {
    reel_bytes input;
    reel_error error;
    assert_true(reel_file_read(path, &input, &error));
    bool is_good = strncmp(strrchr(path, '/'), "/good", strlen("/good")) == 0;
    print_message("%s\n", path);
    bool is_taken = fuzz_run(target, input.data, input.size, &error);
    reel_bytes_free(&input);
    if (is_taken != is_good)
        fail_msg("%s: %s", path, is_taken ? "it is taken" : error.message);
    return is_good;
}

static void replay_example(const fuzz_target *target) {
    reel_bytes input = {0};
    reel_error error;
    target->example(&input);
    bool is_taken = fuzz_run(target, input.data, input.size, &error);
    reel_bytes_free(&input);
    if (!is_taken)
        fail_msg("its example: %s", error.message);
}

static void replay_target(void **name) {
    const fuzz_target *target = fuzz_find(*name);
    bool has_good_input = target->example != NULL;
    if (target->example)
        replay_example(target);
    char pattern[REEL_PATH_SIZE];
    snprintf(pattern, sizeof pattern, "tests/fuzz/inputs/%s/*", (const char *)*name);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        has_good_input |= replay_file(target, found.gl_pathv[i]);
    globfree(&found);
    // Without one, a target could stop at the reader's first check and nobody would know.
    assert_true(has_good_input);
}

int main(void) {
    struct CMUnitTest tests[64];
    size_t count = 0;
    for (const char *name; count < REEL_COUNT(tests) && (name = fuzz_name((int)count)); count++)
        tests[count] = (struct CMUnitTest){name, replay_target, .initial_state = (void *)name};
    fuzz_expect(!fuzz_name((int)count), "there is room for every target");
    return _cmocka_run_group_tests("fuzz", tests, count, NULL, NULL);
}
