// A GUI's values at given ticks.
#include "console.h"

static void a_timeline_fades_in_and_out(void **state) {
    console *self = console_open(
        state,
        "windowDef logo { matcolor 0, 0, 0, 1 }\n"
        "windowDef credits {\n"
        "  onTime 0 { transition \"logo::matcolor\" \"0,0,0,1\" \"0.8,1,0.6,1\" \"1000\"; }\n"
        "  onTime +3000 { transition \"logo::matcolor\" \"$logo::matcolor\" \"0,0,0,1\" 1000 }\n"
        "  onTime +1000 { set cmd done }\n}");
    for (int tick = 1; tick < 240; tick++) {
        console_run(self, 1);
        double brightness = fmin(fmin(tick / 60.0, 1), (240 - tick) / 60.0);
        assert_near(console_number(self, "logo::matcolor_r"), 0.8 * brightness, 1e-9);
        assert_near(console_number(self, "logo::matcolor_g"), brightness, 1e-9);
    }
    assert_string_equal(console_commands(self), "");
    console_run(self, 1);
    assert_string_equal(console_commands(self), "done|");
    assert_string_equal(console_text(self, "logo::matcolor"), "0 0 0 1");
}

// The truth is the area under the speed, which rises for 200 ms and falls for the last 500.
static void a_transition_speeds_up_and_slows_down(void **state) {
    console *self = console_open(state, "float x\n onInit { transition x 10 75 1000 0.2 0.5 }");
    const double top_speed = 0.1;
    double expected = 10;
    for (int time = 0; time < 1000; time++) {
        double middle = time + 0.5;
        expected += top_speed * fmin(fmin(middle / 200, 1), (1000 - middle) / 500);
        reel_gui_state_update(self->gui, 0.001);
        assert_near(console_number(self, "desktop::x"), expected, 1e-9);
    }
    assert_near(console_number(self, "desktop::x"), 75, 0);
}

static void a_stopped_timeline_waits_for_a_reset(void **state) {
    console *self = console_open(
        state, "windowDef flash { notime 1\n"
               "  onTime 200 { set cmd late; resetTime 100 }  onTime 0 { set cmd early }\n"
               "  onTime 150 { set cmd middle } }\n"
               "onNamedEvent go { resetTime \"flash\" \"0\" }\n"
               "onNamedEvent stop { set \"flash::notime\" 1 }");
    console_run(self, 60);
    assert_string_equal(console_commands(self), "");
    reel_gui_state_event(self->gui, "go", NULL);
    console_run(self, 11);
    assert_string_equal(console_commands(self), "early|middle|");
    console_run(self, 1);
    assert_string_equal(console_commands(self), "late|");
    console_run(self, 6);
    assert_string_equal(console_commands(self), "middle|late|");
    reel_gui_state_event(self->gui, "stop", NULL);
    console_run(self, 60);
    assert_string_equal(console_commands(self), "");
    reel_gui_state_event(self->gui, "go", NULL);
    reel_gui_state_update(self->gui, 10);
    assert_string_equal(console_commands(self), "early|middle|late|");
}

static void a_set_or_a_stop_ends_a_transition(void **state) {
    console *self = console_open(
        state, "float spin time * 0.06\n float frames\n onEvent { set frames (frames + 1) }\n"
               "windowDef a { onInit { transition rect_x 0 60 1000; transition rect_y 0 60 1000\n"
               "  transition \"gui::score\" 0 120 1000 } }\n"
               "onNamedEvent stop { stopTransitions a }");
    console_run(self, 10);
    console_set(self, "a::rect_x", "-1");
    console_run(self, 10);
    reel_gui_state_event(self->gui, "stop", NULL);
    console_run(self, 10);
    assert_near(console_number(self, "a::rect_x"), -1, 0);
    assert_near(console_number(self, "a::rect_y"), 20, 1e-9);
    assert_string_equal(console_text(self, "score"), "60");
    assert_near(console_number(self, "desktop::spin"), 30, 1e-9);
    assert_near(console_number(self, "desktop::frames"), 31, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        console_test(a_timeline_fades_in_and_out),
        console_test(a_transition_speeds_up_and_slows_down),
        console_test(a_stopped_timeline_waits_for_a_reset),
        console_test(a_set_or_a_stop_ends_a_transition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
