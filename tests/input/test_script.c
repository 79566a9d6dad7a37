// Scripted input.
#include "desk.h"

#include <reel/input_script.h>

static reel_input_script *load(const char *text, reel_error *error) {
    return reel_input_script_load(test_write(test_folder(), "a.input", text), error);
}

static void steps_happen_at_their_ticks(void **state) {
    test_desk *desk = *state;
    reel_input_script *script = load("at 2; hold key:w; tap jump\n"
                                     "wait 2; release key:w; type \"hé\"; point 30 40\n"
                                     "player 2; hold pad:left_x -1; move look_x 0.5\n",
                                     NULL);
    for (int tick = 0; tick < 6; tick++) {
        assert_true(reel_input_script_play(script, tick, desk->controls, NULL));
        desk_tick(desk);
        assert_int_equal(desk_read(desk, "move_y", 0).down, tick == 2 || tick == 3);
        assert_int_equal(desk_read(desk, "jump", 0).down, tick == 2);
        assert_string_equal(desk_player(desk, 0)->text, tick == 4 ? "hé" : "");
        assert_near(desk_player(desk, 0)->pointer.y, tick < 4 ? 0 : 40, 0);
        assert_near(desk_read(desk, "move_x", 1).value, tick < 4 ? 0 : -1, 0);
        assert_near(desk_player(desk, 1)->look.yaw, tick < 4 ? 0 : -0.5, 0);
    }
    reel_input_script_destroy(script);
}

static void mistakes_are_placed(void **state) {
    test_desk *desk = *state;
    const char *cases[][2] = {
        {"tpa jump", "a.input:1:1: unknown command 'tpa' (did you mean 'tap'?)"},
        {"at 5\nat 4", "a.input:2:4: the script has already reached tick 5"},
        {"wait 1.5", "expected a whole number"},
        {"hold", "write this as: hold NAME [VALUE]"},
        {"hold jump 2", "expected a number from -1 to 1"},
        {"hold mouse:x", "use 'move' for mouse:x"},
        {"player 0", "expected a number from 1 to 4"},
    };
    reel_error error;
    for (int index = 0; index < REEL_COUNT(cases); index++) {
        assert_null(load(cases[index][0], &error));
        assert_contains(error.message, cases[index][1]);
    }
    reel_input_script *script = load("\ntap jmup", NULL);
    assert_false(reel_input_script_play(script, 0, desk->controls, &error));
    assert_contains(error.message, "a.input:2:5: there is no action 'jmup' (did you mean 'jump'?)");
    reel_input_script_destroy(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(steps_happen_at_their_ticks),
        DESK_TEST(mistakes_are_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
