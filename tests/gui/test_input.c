// The pointer, the keys and each kind of control.
#include <stdio.h>
#include <string.h>

#include "console.h"

#define BUTTON_MACRO                                                                               \
    "#define BUTTON(name, x, y, more) windowDef name { rect x, y, 100, 20  more \\\n"              \
    "  onMouseEnter { set cmd enter #name }  onMouseExit { set cmd exit #name } \\\n"              \
    "  onAction { set cmd down #name }  onActionRelease { set cmd up #name } }\n"

static void the_pointer_reaches_what_is_on_top_and_in_sight(void **state) {
    console *self =
        console_open(state, BUTTON_MACRO
                     "BUTTON(under, 0, 0, ) BUTTON(over, 50, 0, )\n"
                     "BUTTON(deaf, 0, 0, noevents 1) BUTTON(hidden, 0, 0, visible 0)\n"
                     "windowDef frame { rect 200, 0, 50, 50  bordersize 5  BUTTON(cut, 0, 0, ) }\n"
                     "windowDef dialog { visible 0  modal 1  onESC { set cmd close } }\n"
                     "onESC { set cmd escape }");
    console_click(self, 10, 10);
    assert_string_equal(console_commands(self), "enter under|down under|up under|");
    console_point(self, 60, 10);
    reel_gui_state_key(self->gui, REEL_GUI_KEY_CLICK, true);
    assert_string_equal(console_text(self, "over::pressed"), "1");
    console_point(self, 246, 10);
    reel_gui_state_key(self->gui, REEL_GUI_KEY_CLICK, false);
    assert_string_equal(console_commands(self), "exit under|enter over|down over|exit over|");
    assert_false(reel_gui_state_is_pointed_at(self->gui));
    console_point(self, 244, 24);
    console_tap(self, REEL_GUI_KEY_CANCEL);
    assert_string_equal(console_commands(self), "enter cut|escape|");

    console_set(self, "dialog::visible", "1");
    console_click(self, 10, 10);
    console_tap(self, REEL_GUI_KEY_CANCEL);
    assert_string_equal(console_commands(self), "exit cut|close|");
}

static void keys_move_the_focus_by_place_and_light_it_up(void **state) {
    console *self = console_open(state, BUTTON_MACRO
                                 "BUTTON(a, 0, 0, ) BUTTON(d, 200, 35, ) BUTTON(b, 0, 30, )\n"
                                 "BUTTON(gone, 0, 60, visible 0) BUTTON(c, 0, 90, )");
    console_tap(self, REEL_GUI_KEY_CONFIRM);
    console_tap(self, REEL_GUI_KEY_DOWN);
    console_tap(self, REEL_GUI_KEY_CONFIRM);
    assert_string_equal(console_commands(self), "enter a|exit a|enter b|down b|up b|");
    static const struct {
        reel_gui_key key;
        const char *focus;
    } steps[] = {{REEL_GUI_KEY_RIGHT, "d"},    {REEL_GUI_KEY_RIGHT, "d"}, {REEL_GUI_KEY_LEFT, "b"},
                 {REEL_GUI_KEY_DOWN, "c"},     {REEL_GUI_KEY_DOWN, "a"},  {REEL_GUI_KEY_NEXT, "d"},
                 {REEL_GUI_KEY_PREVIOUS, "a"}, {REEL_GUI_KEY_UP, "c"}};
    for (int i = 0; i < REEL_COUNT(steps); i++) {
        console_tap(self, steps[i].key);
        assert_string_equal(reel_gui_state_focus(self->gui), steps[i].focus);
    }
    console_set(self, "c::visible", "0");
    console_run(self, 1);
    assert_string_equal(reel_gui_state_focus(self->gui), "a");
}

static void anchors_keep_to_the_edges_of_any_area(void **state) {
    console *self =
        console_open(state, BUTTON_MACRO
                     "windowDef page { rect 0, 0, 640, 480\n"
                     "  BUTTON(corner, 540, 460, anchor bottom_right) BUTTON(plain, 0, 0, )\n"
                     "  BUTTON(edge, 0, 230, anchor left) }");
    reel_gui_state_set_layout(self->gui, (reel_gui_layout){.area = {0, 0, 2560, 960}});
    console_point(self, 2559, 959);
    console_point(self, 2359, 959);
    console_point(self, 641, 1);
    console_point(self, 1, 480);
    assert_string_equal(console_commands(self),
                        "enter corner|exit corner|enter plain|exit plain|enter edge|");
    reel_gui_state_set_layout(self->gui, (reel_gui_layout){.area = {0, -100, 320, 800}});
    console_point(self, 319, 699);
    assert_string_equal(console_commands(self), "exit edge|enter corner|");
}

static void an_edit_takes_whole_characters(void **state) {
    console *self = console_open(
        state,
        "editDef name { rect 0,0,99,20  text \"gui::name\"  maxchars 5  onEnter { set cmd ok } }\n"
        "editDef age { rect 0,30,99,20  numeric 1  cvar known }");
    reel_gui_state_type(self->gui, "lost");
    console_set(self, "name", "Zo");
    console_click(self, 5, 5);
    assert_true(reel_gui_state_describe(self->gui).is_typing);
    reel_gui_state_type(self->gui, "ë\n字xyz");
    assert_string_equal(console_text(self, "name"), "Zoë字x");
    console_tap(self, REEL_GUI_KEY_LEFT);
    console_tap(self, REEL_GUI_KEY_BACKSPACE);
    console_tap(self, REEL_GUI_KEY_LEFT);
    console_tap(self, REEL_GUI_KEY_DELETE);
    console_tap(self, REEL_GUI_KEY_HOME);
    reel_gui_state_type(self->gui, "A");
    console_tap(self, REEL_GUI_KEY_CONFIRM);
    assert_string_equal(console_text(self, "name"), "AZox");
    assert_string_equal(console_commands(self), "ok|");

    reel_gui_state_key(self->gui, REEL_GUI_KEY_DELETE, true);
    console_run(self, 20);
    assert_string_equal(console_text(self, "name"), "Aox");
    console_run(self, 20);
    assert_string_equal(console_text(self, "name"), "A");
    reel_gui_state_key(self->gui, REEL_GUI_KEY_DELETE, false);

    console_tap(self, REEL_GUI_KEY_DOWN);
    reel_gui_state_type(self->gui, "4x2");
    assert_string_equal(self->setting, "42");
}

static void a_choice_shares_its_value(void **state) {
    snprintf(((console *)*state)->setting, sizeof((console *)*state)->setting, "high");
    console *self = console_open(
        state,
        "choiceDef c { rect 0,0,99,20  choices \"Low;Mid;High\"  values \"low;on;high\"\n"
        "  choiceType 1  cvar known  gui level  onAction { set cmd changed \"gui::level\" } }\n"
        "choiceDef d { rect 0,30,99,20  choices \"a;b\"  cvar other }");
    assert_string_equal(console_text(self, "level"), "2");
    console_click(self, 5, 5);
    assert_string_equal(self->setting, "low");
    console_tap(self, REEL_GUI_KEY_LEFT);
    assert_string_equal(console_commands(self), "changed 0|changed 2|");
    snprintf(self->setting, sizeof self->setting, "1");
    console_run(self, 1);
    assert_string_equal(console_text(self, "c::currentchoice"), "1");
    console_click(self, 5, 35);
    console_click(self, 5, 35);
    assert_string_equal(console_warnings(self), "a.gui:4:1: no setting 'other'\n");
}

static void a_slider_is_dragged_and_stepped(void **state) {
    console *self =
        console_open(state, "sliderDef s { rect 90,0,220,40  low -1  high 1  step 0.1  gui volume\n"
                            "  cvar known  liveUpdate 0  updateGroup sound }");
    console_point(self, 230, 5);
    reel_gui_state_key(self->gui, REEL_GUI_KEY_CLICK, true);
    assert_string_equal(console_text(self, "volume"), "0.3");
    console_point(self, 600, 300);
    reel_gui_state_key(self->gui, REEL_GUI_KEY_CLICK, false);
    console_point(self, 100, 5);
    console_tap(self, REEL_GUI_KEY_RIGHT);
    console_tap(self, REEL_GUI_KEY_LEFT);
    assert_string_equal(console_text(self, "volume"), "0.9");
    assert_string_equal(self->setting, "");
    console_set(self, "volume", "-0.5");
    console_run(self, 1);
    assert_true(reel_gui_state_event(self->gui, "cvar write sound", NULL));
    assert_string_equal(self->setting, "-0.5");
}

static void a_list_scrolls_and_selects(void **state) {
    console *self = console_open(state, "listDef l { rect 0,0,99,60  itemheight 20  listName maps\n"
                                        "  onEnter { set cmd load \"gui::maps_sel_0\" } }");
    const char *rows[] = {"a", "b", "", "d", "e", "f", "g", "h"};
    reel_gui_state_set_list(self->gui, "maps", rows, REEL_COUNT(rows));
    assert_string_equal(console_text(self, "maps_sel_0"), "-1");
    console_click(self, 5, 25);
    assert_string_equal(console_text(self, "maps_sel_0"), "1");
    console_tap(self, REEL_GUI_KEY_SCROLL_DOWN);
    console_click(self, 5, 25);
    console_click(self, 5, 25);
    assert_string_equal(console_commands(self), "load 4|");
    console_tap(self, REEL_GUI_KEY_END);
    console_tap(self, REEL_GUI_KEY_UP);
    console_tap(self, REEL_GUI_KEY_CONFIRM);
    assert_string_equal(console_commands(self), "load 6|");
    console_click(self, 5, 5);
    assert_string_equal(console_text(self, "maps_sel_0"), "5");
    console_click(self, 96, 1);
    console_click(self, 5, 5);
    assert_string_equal(console_text(self, "maps_sel_0"), "0");
    reel_gui_state_set_list(self->gui, "maps", rows, 1);
    assert_string_equal(console_text(self, "maps_item_7"), "");
}

static void a_bind_waits_for_a_control(void **state) {
    console *self = console_open(state, "bindDef b { rect 0,0,99,20  bind _moveLeft\n"
                                        "  onAction { set cmd bound } }  onESC { set cmd escape }");
    console_click(self, 5, 5);
    assert_string_equal(self->rebound, "-move_x");
    console_tap(self, REEL_GUI_KEY_CANCEL);
    assert_string_equal(console_commands(self), "");
    reel_gui_state_end_rebinding(self->gui);
    console_tap(self, REEL_GUI_KEY_CANCEL);
    assert_string_equal(console_commands(self), "bound|escape|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        console_test(the_pointer_reaches_what_is_on_top_and_in_sight),
        console_test(keys_move_the_focus_by_place_and_light_it_up),
        console_test(anchors_keep_to_the_edges_of_any_area),
        console_test(an_edit_takes_whole_characters),
        console_test(a_choice_shares_its_value),
        console_test(a_slider_is_dragged_and_stepped),
        console_test(a_list_scrolls_and_selects),
        console_test(a_bind_waits_for_a_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
