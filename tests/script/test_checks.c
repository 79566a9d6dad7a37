// Runs the scripts in checks/, which test the Lua API from the inside.
#include <stdio.h>

#include "rig.h"

static void run_checks(void **state) {
    rig *game = rig_create(NULL);
    const char *names[] = {*state, "check"};
    const char *copies[] = {"main.lua", "check.lua"};
    for (int i = 0; i < REEL_COUNT(names); i++) {
        char path[REEL_PATH_SIZE];
        snprintf(path, sizeof path, "tests/script/checks/%s.lua", names[i]);
        reel_bytes text = {0};
        assert_true(reel_file_read(path, &text, NULL));
        test_write(game->folder, copies[i], (const char *)text.data);
        reel_bytes_free(&text);
    }
    rig_run(game, 900);
    assert_string_equal(rig_printed(game), "ok\n");
    rig_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"bindings", run_checks, .initial_state = "bindings"},
        {"flow", run_checks, .initial_state = "flow"},
        {"language", run_checks, .initial_state = "language"},
        {"vectors", run_checks, .initial_state = "vectors"},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
