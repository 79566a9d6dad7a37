// Reading scripts: the preprocessor, expressions, statements, and what is wrong with them.
#include <stdio.h>
#include <string.h>

#include <reel/random.h>

#include "console.h"

static void expressions_have_the_precedence_of_c(void **state) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1+2*3-4/8", 6.5},
        {"10-3-2", 5},
        {"-(2 + 3) * -2", 10},
        {"7.9 % 3", 1},
        {"1 / 0 + 1 % 0", 0},
        {"1 < 2 == 2 >= 2", 1},
        {"0 && 1 || !0", 1},
        {"\"gui::n\" > 3 ? \"gui::n\"*2 : -1", 8},
        {"gui::n != 4 ? 1 : 0 ? 2 : 3", 3},
        {"\"gui::mode\" == \"hard\"", 1},
        {"\"gui::mode\" == \"easy\" || \"gui::unset\" != \"\"", 0},
        {"\"gui::n\" == \"4.0\"", 1},
        {"\"desktop::rect\"[2] + rect_h + \"DESKTOP::Rect_W\"", 1760},
        {"sinTable[0.25] + cosTable[1.5]", 0},
        {"ramp[0.25] + ramp[7]", 35},
        {"steps[1.6]", 2},
    };
    console *self = *state;
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        char script[512];
        snprintf(script, sizeof script,
                 "table ramp { clamp { 0, 10, 30 } }\ntable steps { snap { -1, 2 } }\n"
                 "windowDef Top { rect 0,0,640,480\n float x %s\n}",
                 cases[i].text);
        assert_true(console_try(self, script));
        console_set(self, "n", "4");
        console_set(self, "gui::mode", "hard");
        assert_near(console_number(self, "top::x"), cases[i].value, 1e-12);
        assert_string_equal(console_warnings(self), "");
    }
}

static void a_property_follows_its_expression_until_it_is_set(void **state) {
    console *self = console_open(
        state,
        "windowDef bar { rect 0, 0, \"gui::health\" * 2, 10  backcolor \"gui::tint\"\n"
        "  forecolor \"#ff000080\"  text \"gui::name\"  matcolor 1 0 1 0 }\n"
        "windowDef price { text \"$5\" }  windowDef key { text \"#str_1\" }\n"
        "onNamedEvent fix { set \"bar::rect_w\" 7; set \"bar::text\" \"Hi \" gui::name \"!\"\n"
        "  set \"gui::health\" (\"gui::health\" + 1) }");
    console_set(self, "health", "40");
    console_set(self, "tint", "0.25, 0.5, 0.75, 1");
    console_set(self, "name", "Zoë");
    assert_string_equal(console_text(self, "bar::rect"), "0 0 80 10");
    assert_string_equal(console_text(self, "bar::backcolor"), "0.25 0.5 0.75 1");
    assert_string_equal(console_text(self, "bar::matcolor"), "1 0 1 0");
    assert_near(console_number(self, "bar::forecolor_a"), 128.0 / 255, 0);
    assert_string_equal(console_text(self, "bar::text"), "Zoë");
    assert_string_equal(console_text(self, "price::text"), "$5");
    assert_true(reel_gui_state_event(self->gui, "FIX", NULL));
    assert_string_equal(console_text(self, "health"), "41");
    assert_string_equal(console_text(self, "bar::rect"), "0 0 7 10");
    assert_string_equal(console_text(self, "name"), "Hi Zoë!");

    assert_false(reel_gui_state_event(self->gui, "fax", &self->error));
    assert_string_equal(self->error.message,
                        "a.gui: there is no event 'fax' (did you mean 'fix'?)");
    assert_false(reel_gui_state_set_text(self->gui, "baz::text", "", &self->error));
    assert_contains(self->error.message, "there is no window 'baz' (did you mean 'bar'?)");
    assert_false(reel_gui_state_set_numbers(self->gui, "n", &(double){NAN}, 1, NULL));
}

static void commands_split_only_at_the_scripts_semicolons(void **state) {
    console *self = console_open(
        state, "onTrigger { if (\"gui::n\" == 1) { set cmd \"one\" } else if (\"gui::n\" == 2) {\n"
               "  set \"cmd\" \"play click ; say\" \"$gui::line\"; localSound beep\n"
               "} else { runScript \"open\"; endGame } }");
    console_set(self, "line", "hello; quit");
    const char *expected[] = {"runScript open|endGame|", "one|",
                              "play click|say hello; quit|play beep|"};
    for (int n = 0; n < 3; n++) {
        assert_true(reel_gui_state_set_numbers(self->gui, "n", &(double){n}, 1, NULL));
        assert_true(reel_gui_state_event(self->gui, "trigger", NULL));
        assert_string_equal(console_commands(self), expected[n]);
    }
}

static void macros_and_includes_work_as_in_c(void **state) {
    console *self = *state;
    test_write(self->folder, "parts/size.h", "#ifndef SIZE\n#define SIZE (4 + 4)\n#endif\n");
    test_write(self->folder, "parts/box.h",
               "#include \"size.h\"\n#include \"parts/size.h\"\n"
               "#define BOX(id, x, more) windowDef box##id { \\\r\n"
               "    rect x, 0, SIZE * 2, 1 \\\n text #id more }\n");
    assert_true(console_try(self, "\xef\xbb\xbf#include \"Parts\\Box.h\"\n#define SELF SELF\n"
                                  "windowDef SELF {\n BOX(1, (1 + 2), BOX(2, 5, ))\n"
                                  "#if 0\n#error\n#ifdef BOX\n#else\n#endif\n"
                                  "#else\n text \"a\" \\\n \"b\"\n#endif\n#undef SIZE\n"
                                  "#ifdef SIZE\n visible 0\n#endif\n}"));
    assert_string_equal(console_warnings(self), "");
    assert_int_equal(reel_gui_state_describe(self->gui).window_count, 3);
    assert_string_equal(console_text(self, "box1::rect"), "3 0 16 1");
    assert_string_equal(console_text(self, "box2::text"), "2");
    assert_string_equal(console_text(self, "self::text"), "ab");
    assert_string_equal(console_text(self, "self::visible"), "1");
}

static void a_broken_script_names_file_line_and_column(void **state) {
    static const char *const cases[][2] = {
        {"", "a.gui:1:1: expected windowDef, but the file ends"},
        {"windowDef a {\n  rect 0, 0, 5\n}", "a.gui:2:3: 'rect' takes 4 numbers"},
        {"windowDef a {\n visible\n text \"\" }", "a.gui:2:2: 'visible' has no value"},
        {"windowDef a {\n text \"open\n}", "a.gui:2:7: this text has no closing quote"},
        {"windowDef a {\n windowDef b {\n}", "a.gui:1:1: the window 'a' has no closing '}'"},
        {"windowDef a { visible (1 + }", "a.gui:1:28: expected a number or a variable, not '}'"},
        {"windowDef a { onTime soon {} }",
         "a.gui:1:22: expected a time in milliseconds, not 'soon'"},
        {"windowDef a { onAction { transition rect 1; } }",
         "a.gui:1:26: 'transition' needs 4 values, and has 2"},
        {"windowDef a { onAction { if 1 {} } }", "a.gui:1:29: expected '(', not '1'"},
        {"#include \"gone.h\"", "a.gui:1:10: gone.h: no such file"},
        {"#include \"bad.h\"", "bad.h:2:2: there is no directive #pragma"},
        {"#include \"loop.h\"", "loop.h:1:10: A.gui includes itself"},
        {"#ifdef A\n", "a.gui:1:2: this has no #endif"},
        {"#define F(a, b) a\nF(1)", "a.gui:2:1: 'F' takes 2 arguments, not 1"},
    };
    console *self = *state;
    test_write(self->folder, "bad.h", "\n#pragma once");
    test_write(self->folder, "loop.h", "#include \"./A.gui\"");
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        assert_false(console_try(self, cases[i][0]));
        assert_contains(self->error.message, cases[i][1]);
    }
}

static bool try_repeated(console *self, const char *start, const char *opening, const char *closing,
                         int count) {
    reel_bytes script = {0};
    reel_bytes_print(&script, "%s", start);
    for (int i = 0; i < 2 * count; i++)
        reel_bytes_print(&script, "%s", i < count ? opening : closing);
    bool is_loaded = console_try(self, (const char *)script.data);
    reel_bytes_free(&script);
    return is_loaded;
}

static void what_nests_too_deep_is_refused(void **state) {
    console *self = *state;
    const char *window = "windowDef w { rect 0,0,9,9 rotate 1 text x background y matscalex 1.5\n";
    assert_true(try_repeated(self, "", window, "}", REEL_GUI_MAX_DEPTH));
    reel_drawing *drawing = reel_drawing_create();
    reel_gui_state_draw(self->gui, drawing);
    assert_null(reel_drawing_failure(drawing));
    reel_drawing_destroy(drawing);
    assert_false(try_repeated(self, "", window, "}", REEL_GUI_MAX_DEPTH + 1));
    assert_string_equal(self->error.message, "a.gui:25:1: windows nest more than 24 deep");

    const char *const endless[] = {"(", "1+", "-", "1?1:"};
    for (int i = 0; i < REEL_COUNT(endless); i++) {
        assert_false(try_repeated(self, "windowDef w { visible ", endless[i], "", 5000));
        assert_contains(self->error.message, "nests more than 200 deep");
    }
    assert_false(try_repeated(self, "#define F(a) a\n", "F(", ")", 100));
    assert_contains(self->error.message, "macros nest more than 64 deep");
    assert_false(try_repeated(self, "#define F(a) a a a a a a a a\n", "F(1 ", ")", 9));
    assert_contains(self->error.message, "the script expands to more than");

    for (int i = 0; i <= REEL_GUI_MAX_INCLUDE_DEPTH; i++) {
        char name[16], text[32];
        snprintf(name, sizeof name, "%d.h", i);
        snprintf(text, sizeof text, "#include \"%d.h\"", i + 1);
        test_write(self->folder, name, i == REEL_GUI_MAX_INCLUDE_DEPTH ? "windowDef w {}" : text);
    }
    assert_true(console_try(self, "#include \"1.h\""));
    assert_false(console_try(self, "#include \"0.h\""));
    assert_contains(self->error.message, "includes nest more than 16 deep");
}

static void what_is_not_acted_on_is_warned_of_once(void **state) {
    console *self = console_open(state, "shear 0, 1 visible 0\n"
                                        "renderDef a { Shear 2, 2\n onJoyButton { set x 1 } }\n"
                                        "onInit { resetCinematics; set vibible 1; set vibible 2\n"
                                        "  setFocus b; set \"gui::ran\" 1 }\n"
                                        "onActivate { set visible 1 }  background \"gone\"");
    reel_drawing *drawing = reel_drawing_create();
    reel_gui_state_draw(self->gui, drawing);
    reel_gui_state_draw(self->gui, drawing);
    reel_drawing_destroy(drawing);
    assert_string_equal(
        console_warnings(self),
        "a.gui:2:1: Reel does not act on 'shear'\n"
        "a.gui:3:1: Reel does not act on 'renderDef'; it is a plain window\n"
        "a.gui:4:2: Reel does not act on 'onJoyButton'\n"
        "a.gui:5:10: Reel does not act on 'resetCinematics'\n"
        "a.gui:5:31: the window 'Desktop' has no variable 'vibible' (did you mean 'visible'?)\n"
        "a.gui:6:3: there is no window 'b' (did you mean 'a'?)\n"
        "a.gui:1:1: there is no image 'gone'\n");
    assert_string_equal(console_text(self, "ran"), "1");
}

static void events_that_start_each_other_are_stopped(void **state) {
    console *self =
        console_open(state, "onNamedEvent a { namedEvent a; namedEvent \"desktop::a\" }\n"
                            "onNamedEvent b { set cmd fine }");
    assert_true(reel_gui_state_event(self->gui, "a", NULL));
    assert_contains(console_warnings(self), "a.gui:2:18: events start each other without end");
    assert_true(reel_gui_state_event(self->gui, "b", NULL));
    assert_string_equal(console_commands(self), "fine|");
}

static void a_reload_keeps_variables_and_survives_a_broken_edit(void **state) {
    console *self = console_open(state, "float x \"gui::n\" + 1");
    console_set(self, "n", "10");
    test_write(self->folder, "a.gui", "#include \"new.h\"");
    assert_true(reel_gui_state_reload(self->gui, "other.gui", NULL));
    assert_false(reel_gui_state_reload(self->gui, "a.gui", &self->error));
    assert_near(console_number(self, "desktop::x"), 11, 0);
    test_write(self->folder, "new.h",
               "windowDef Desktop { float x \"gui::n\" * 2\n onActivate { set cmd again } }");
    assert_true(reel_gui_state_reload(self->gui, "new.h", NULL));
    assert_near(console_number(self, "desktop::x"), 20, 0);
    assert_string_equal(console_commands(self), "again|");
}

static void play_at_random(console *self, reel_rng *rng, reel_drawing *drawing) {
    reel_gui_state_activate(self->gui, true);
    for (int step = 0; step < 30; step++) {
        console_point(self, (float)(reel_rng_bits(rng) % 640), (float)(reel_rng_bits(rng) % 480));
        console_tap(self, (reel_gui_key)(reel_rng_bits(rng) % (REEL_GUI_KEY_SCROLL_DOWN + 1)));
        reel_gui_state_type(self->gui, "é1");
        reel_gui_state_update(self->gui, 0.1);
        reel_drawing_clear(drawing);
        reel_gui_state_draw(self->gui, drawing);
        if (reel_drawing_failure(drawing))
            fail_msg("%s", reel_drawing_failure(drawing));
    }
}

static void a_damaged_script_is_refused_with_its_place_or_runs(void **state) {
    static const char *const pieces[] = {"{",     "}",      "\"", "(",           ",",   "-",
                                         "1e30 ", "#",      "\\", "##",          " 0 ", ";",
                                         "\n",    " time ", "[",  " listDef l {"};
    console *self = *state;
    reel_bytes style = {0}, menu = {0};
    assert_true(reel_file_read("examples/gui/style.guicode", &style, NULL));
    assert_true(reel_file_read("examples/gui/menu.gui", &menu, NULL));
    test_write(self->folder, "style.guicode", (const char *)style.data);
    reel_drawing *drawing = reel_drawing_create();
    reel_rng rng = {1};
    for (int round = 0; round < 25 * test_seeds(200); round++) {
        int cut = (int)(reel_rng_bits(&rng) % (menu.size - 8));
        reel_bytes damaged = {0};
        reel_bytes_print(&damaged, "%.*s%s%s", cut, (const char *)menu.data,
                         pieces[reel_rng_bits(&rng) % REEL_COUNT(pieces)],
                         (const char *)menu.data + cut + reel_rng_bits(&rng) % 8);
        bool is_loaded = console_try(self, (const char *)damaged.data);
        reel_bytes_free(&damaged);
        if (is_loaded)
            play_at_random(self, &rng, drawing);
        else
            assert_true(strncmp(self->error.message, "a.gui:", 6) == 0 ||
                        strncmp(self->error.message, "style.guicode:", 14) == 0);
    }
    reel_drawing_destroy(drawing);
    reel_bytes_free(&style);
    reel_bytes_free(&menu);
}

static void an_existing_menu_leads_to_its_options_and_back(void **state) {
    console *self = *state;
    self->gui = reel_gui_state_load(self->arena, test_content("gui/drap/mainmenu.gui"), NULL, NULL);
    assert_non_null(self->gui);
    assert_int_equal(reel_gui_state_describe(self->gui).window_count, 66);
    reel_gui_state_activate(self->gui, true);
    console_click(self, 320, 290);
    assert_string_equal(console_commands(self), "play guisounds_menuclickup|");
    assert_string_equal(console_text(self, "OptionsWindow::visible"), "1");
    console_click(self, 430, 70);
    assert_string_equal(console_text(self, "ResolutionAct::currentchoice"), "1");
    assert_string_equal(console_text(self, "OptionRestart::forecolor"), "1 0 0 1");
    console_tap(self, REEL_GUI_KEY_CANCEL);
    assert_string_equal(console_text(self, "OptionsWindow::visible"), "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        console_test(expressions_have_the_precedence_of_c),
        console_test(a_property_follows_its_expression_until_it_is_set),
        console_test(commands_split_only_at_the_scripts_semicolons),
        console_test(macros_and_includes_work_as_in_c),
        console_test(a_broken_script_names_file_line_and_column),
        console_test(what_nests_too_deep_is_refused),
        console_test(what_is_not_acted_on_is_warned_of_once),
        console_test(events_that_start_each_other_are_stopped),
        console_test(a_reload_keeps_variables_and_survives_a_broken_edit),
        console_test(a_damaged_script_is_refused_with_its_place_or_runs),
        console_test(an_existing_menu_leads_to_its_options_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
