// Widgets that hold a value.
#include <stdio.h>
#include <string.h>

#include "desk.h"
#include "reel_fields.h"

typedef struct form {
    int clicks[2], finishes, choice;
    bool flag;
    double slid, number;
    char first[64], second[64];
    reel_color color;
    reel_quat rotation;
    reel_vec4 buttons[2], slider, field, swatch;
} form;

static void form_page(reel_widgets *widgets, void *values) {
    form *page = values;
    for (int i = 0; i < 2; i++) {
        page->clicks[i] += reel_widgets_button(widgets, "Same");
        page->buttons[i] = reel_widgets_last(widgets).rect;
    }
    reel_widgets_tip(widgets, "A hint");
    page->flag = reel_widgets_toggle(widgets, "Flag", page->flag);
    page->slid = reel_widgets_slider(widgets, "", page->slid, -1, 3, 0);
    page->slider = reel_widgets_last(widgets).rect;
    page->finishes += reel_widgets_last(widgets).finished;
    page->number = reel_widgets_number(widgets, "Number", page->number,
                                       &(reel_number_def){0, 100, .unit = "m"});
    char text[64];
    snprintf(text, sizeof text, "%s", reel_widgets_text(widgets, "", page->first, NULL));
    memcpy(page->first, text, sizeof text);
    page->field = reel_widgets_last(widgets).rect;
    snprintf(text, sizeof text, "%s", reel_widgets_text(widgets, "", page->second, NULL));
    memcpy(page->second, text, sizeof text);
    page->choice = reel_widgets_choice(widgets, "Fruit", page->choice,
                                       (const char *[]){"apple", "pear", "plum"}, 3);
    page->color = reel_widgets_color(widgets, "", page->color);
    page->swatch = reel_widgets_last(widgets).rect;
    page->rotation = reel_widgets_rotation(widgets, "Turn", page->rotation);
}

static void buttons_need_a_whole_click(void **state) {
    (void)state;
    form page = {0};
    desk screen = desk_open(form_page, &page);
    desk_drag(&screen, along(page.buttons[0], 0.5f), along(page.buttons[1], 0.5f));
    assert_int_equal(page.clicks[0] + page.clicks[1], 0);
    // However fast they come, and though both have one label.
    desk_point(&screen, along(page.buttons[1], 0.5f));
    for (int i = 0; i < 6; i++)
        assert_int_equal(desk_control(&screen, "mouse:left", i % 2 == 0), i % 2 == 0);
    desk_settle(&screen);
    assert_int_equal(page.clicks[0], 0);
    assert_int_equal(page.clicks[1], 3);
    assert_true(desk_shows(&screen, "A hint"));
    desk_click(&screen, desk_find(&screen, "Flag"));
    assert_true(page.flag);
    desk_point(&screen, (reel_vec2){700, 500});
    assert_false(desk_control(&screen, "mouse:left", 1));
    assert_false(desk_control(&screen, "key:w", 1));
    desk_close(&screen);
}

static void numbers_are_dragged_and_typed(void **state) {
    (void)state;
    form page = {.number = 40};
    desk screen = desk_open(form_page, &page);
    desk_drag(&screen, along(page.slider, 0.1f), along(page.slider, 0.325f));
    assert_true(page.slid == 0.3);
    assert_int_equal(page.finishes, 1);
    desk_drag(&screen, along(page.slider, 0.5f), along(page.slider, 2));
    assert_true(page.slid == 3);
    reel_vec2 number = desk_find(&screen, "40 m");
    desk_drag(&screen, number, (reel_vec2){number.x + 50, number.y});
    assert_true(page.number == 50);
    const struct {
        const char *typed, *key;
        double result;
    } cases[] = {{"12,5", "enter", 12.5}, {"7 m", "enter", 7},  {"1e9", "enter", 100},
                 {"nan", "enter", 100},   {"3x", "enter", 100}, {"5", "escape", 100}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        desk_click(&screen, number);
        desk_type(&screen, cases[i].typed);
        desk_press(&screen, cases[i].key);
        assert_true(page.number == cases[i].result);
        assert_false(reel_widgets_want_keys(screen.widgets));
    }
    desk_close(&screen);
}

static void text_is_edited_by_whole_characters(void **state) {
    (void)state;
    form page = {.first = "żółw"};
    desk screen = desk_open(form_page, &page);
    desk_click(&screen, along(page.field, 0.9f));
    assert_true(desk_control(&screen, "key:left", 1));
    desk_press(&screen, "backspace");
    assert_string_equal(page.first, "żów");
    desk_type(&screen, "ł 猫 ");
    assert_string_equal(page.first, "żół 猫 w");
    desk_press(&screen, "ctrl backspace");
    desk_press(&screen, "left_shift home");
    desk_press(&screen, "ctrl x");
    assert_string_equal(page.first, "w");
    desk_press(&screen, "tab");
    desk_press(&screen, "ctrl v");
    assert_string_equal(page.second, "żół ");
    desk_press(&screen, "shift tab");
    desk_type(&screen, "new");
    assert_string_equal(page.first, "new");
    desk_press(&screen, "escape");
    assert_string_equal(page.first, "w");
    // From one field straight into the one before it.
    desk_click(&screen, desk_find(&screen, "żół"));
    desk_click(&screen, along(page.field, 0.01f));
    desk_type(&screen, "o");
    assert_string_equal(page.first, "ow");
    desk_close(&screen);
}

static void choices_and_colours_open_popups(void **state) {
    (void)state;
    form page = {.color = {1, 0, 0, 1}};
    desk screen = desk_open(form_page, &page);
    reel_vec2 choice = desk_find(&screen, "apple");
    desk_click(&screen, choice);
    desk_click(&screen, choice);
    assert_false(desk_shows(&screen, "plum"));
    desk_click(&screen, choice);
    desk_click(&screen, desk_find(&screen, "plum"));
    assert_int_equal(page.choice, 2);
    assert_false(desk_shows(&screen, "pear"));

    desk_click(&screen, along(page.swatch, 0.02f));
    reel_vec2 square = {page.swatch.x + 100, page.swatch.y + 80};
    desk_drag(&screen, square, (reel_vec2){0, 600});
    assert_true(desk_shows(&screen, "#000000"));
    // The hue outlasts black.
    desk_drag(&screen, square, (reel_vec2){800, 0});
    assert_true(desk_shows(&screen, "#ff0000"));
    desk_press(&screen, "escape");
    desk_click(&screen, along(page.swatch, 0.9f));
    desk_press(&screen, "ctrl a");
    desk_type(&screen, "3366CC80");
    desk_press(&screen, "enter");
    assert_vec3_near(reel_v3(page.color.r, page.color.b, page.color.a), reel_v3(0.2f, 0.8f, 0.502f),
                     1e-3);
    desk_close(&screen);
}

static void rotations_are_shown_in_degrees(void **state) {
    (void)state;
    const float degree = (float)REEL_PI / 180;
    form page = {.rotation = reel_quat_euler(120 * degree, -35 * degree, 17 * degree)};
    desk screen = desk_open(form_page, &page);
    assert_true(desk_shows(&screen, "120") && desk_shows(&screen, "17"));
    desk_click(&screen, desk_find(&screen, "-35"));
    desk_type(&screen, "60");
    desk_press(&screen, "enter");
    assert_near(
        reel_quat_angle(page.rotation, reel_quat_euler(120 * degree, 60 * degree, 17 * degree)), 0,
        1e-3);
    desk_close(&screen);
}

typedef struct inspected {
    reel_text_def def;
    reel_inspection change;
} inspected;

static void inspector_page(reel_widgets *widgets, void *values) {
    inspected *page = values;
    reel_inspection change = reel_widgets_inspect(widgets, &reel_text_def_fields, &page->def);
    page->change = change.field ? change : page->change;
}

static reel_vec2 beside(const desk *screen, const char *label) {
    return (reel_vec2){220, desk_find(screen, label).y};
}

static void the_inspector_edits_any_def(void **state) {
    (void)state;
    inspected page = {0};
    assert_true(reel_fields_resolve(&reel_text_def_fields, &page.def, NULL));
    desk screen = desk_open(inspector_page, &page);
    assert_null(page.change.field);
    assert_false(desk_shows(&screen, "controls"));
    desk_click(&screen, beside(&screen, "size"));
    desk_type(&screen, "-5");
    desk_press(&screen, "enter");
    assert_true(page.def.size == 0);
    assert_string_equal(page.change.path, "size");
    desk_control(&screen, "mouse:right", 1);
    desk_settle(&screen);
    assert_true(page.def.size == 24);
    desk_click(&screen, desk_find(&screen, "sans"));
    desk_click(&screen, desk_find(&screen, "mono"));
    assert_int_equal(page.def.font, REEL_FONT_MONO);
    desk_click(&screen, beside(&screen, "font file"));
    desk_type(&screen, "a.ttf");
    assert_null(page.def.font_file);
    desk_press(&screen, "tab");
    assert_string_equal(page.def.font_file, "a.ttf");
    assert_ptr_equal(page.change.owner, &page.def);
    desk_close(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buttons_need_a_whole_click),
        cmocka_unit_test(numbers_are_dragged_and_typed),
        cmocka_unit_test(text_is_edited_by_whole_characters),
        cmocka_unit_test(choices_and_colours_open_popups),
        cmocka_unit_test(rotations_are_shown_in_degrees),
        cmocka_unit_test(the_inspector_edits_any_def),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
