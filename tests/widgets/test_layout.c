// Windows, rows, trees, scrolling and misuse.
#include <stdio.h>
#include <string.h>

#include <reel/random.h>

#include "desk.h"
#include "reel_fields.h"

typedef struct two_windows {
    reel_vec4 rects[2], cells[3];
    int clicks[2];
    bool is_closed;
} two_windows;

static void windows_page(reel_widgets *widgets, void *values) {
    two_windows *page = values;
    for (int i = 0; i < 2; i++) {
        reel_panel_def def = {{100 + 100.0f * (float)i, 100}, 324, .closable = true};
        bool is_open = reel_widgets_window(widgets, i ? "Second" : "First", &def);
        page->rects[i] = reel_widgets_last(widgets).rect;
        page->is_closed |= reel_widgets_last(widgets).closed;
        if (!is_open)
            continue;
        page->clicks[i] += reel_widgets_button(widgets, "Go");
        reel_widgets_row(widgets, (float[]){50, 0, 0}, 3);
        for (int cell = 0; cell < 3; cell++) {
            reel_widgets_label(widgets, "A label that is too long", NULL);
            page->cells[cell] = reel_widgets_last(widgets).rect;
        }
        reel_widgets_pop(widgets);
        reel_widgets_pop(widgets);
    }
}

static void windows_stack_move_and_fold(void **state) {
    (void)state;
    two_windows page = {0};
    desk screen = desk_open(windows_page, &page);
    assert_true(page.cells[0].z == 50 && page.cells[1].z == 123 && page.cells[2].x == 391);
    assert_true(page.rects[0].w == 28 + 10 + 22 + 4 + 22 + 10);
    assert_true(desk_shows(&screen, "A lab\u2026"));
    desk_click(&screen, (reel_vec2){300, 150});
    assert_true(page.clicks[0] == 0 && page.clicks[1] == 1);
    desk_drag(&screen, (reel_vec2){150, 110}, (reel_vec2){160, 112});
    assert_true(page.rects[0].x == 110 && page.rects[0].y == 102);
    desk_click(&screen, (reel_vec2){300, 150});
    assert_true(page.clicks[0] == 1 && page.clicks[1] == 1);
    desk_drag(&screen, (reel_vec2){520, 192}, (reel_vec2){560, 292});
    assert_true(page.rects[1].z == 364 && page.rects[1].w == 196);
    desk_click(&screen, (reel_vec2){214, 114});
    assert_true(page.rects[1].w == 28);
    assert_false(page.is_closed);
    desk_click(&screen, (reel_vec2){550, 114});
    assert_true(page.is_closed);
    desk_drag(&screen, (reel_vec2){300, 110}, (reel_vec2){5000, -5000});
    assert_true(page.rects[1].x < 800 && page.rects[1].y == 0);
    desk_close(&screen);
}

typedef struct long_list {
    int count, shown, clicked, made;
    bool follows_end;
    reel_vec4 box;
} long_list;

static void list_page(reel_widgets *widgets, void *values) {
    long_list *page = values;
    if (!reel_widgets_tree(widgets, "Rows", NULL))
        return;
    reel_widgets_scroll(widgets, "box", &(reel_scroll_def){200, page->follows_end});
    page->box = reel_widgets_last(widgets).rect;
    reel_row_range range = reel_widgets_rows(widgets, page->count, page->shown);
    page->made = range.last - range.first + 1;
    for (int i = range.first; i <= range.last; i++) {
        char name[32];
        snprintf(name, sizeof name, "row %d.", i);
        page->clicked = reel_widgets_item(widgets, name, false, NULL) ? i : page->clicked;
    }
    for (int i = 0; i < 3; i++)
        reel_widgets_pop(widgets);
}

static void long_lists_make_only_what_is_seen(void **state) {
    (void)state;
    long_list page = {.count = 100000, .shown = -1};
    desk screen = desk_open(list_page, &page);
    assert_false(desk_shows(&screen, "row 0."));
    desk_click(&screen, desk_find(&screen, "Rows"));
    assert_in_range(page.made, 7, 9);
    reel_vec2 top = desk_find(&screen, "row 0.");
    desk_point(&screen, top);
    assert_true(desk_control(&screen, "mouse:wheel", -5));
    desk_settle(&screen);
    desk_click(&screen, top);
    assert_int_equal(page.clicked, 10);
    page.shown = 54321;
    desk_settle(&screen);
    assert_true(desk_shows(&screen, "row 54321."));
    reel_vec2 bar = along(page.box, 0.99f);
    desk_drag(&screen, bar, (reel_vec2){bar.x, 600});
    assert_true(desk_shows(&screen, "row 99999."));
    page.count = 3;
    desk_settle(&screen);
    assert_true(desk_shows(&screen, "row 0."));
    desk_close(&screen);
}

static void a_log_follows_its_end_until_it_is_scrolled(void **state) {
    (void)state;
    long_list page = {.count = 50, .shown = -1, .follows_end = true};
    desk screen = desk_open(list_page, &page);
    desk_click(&screen, desk_find(&screen, "Rows"));
    page.count = 80;
    desk_settle(&screen);
    desk_point(&screen, desk_find(&screen, "row 79."));
    desk_control(&screen, "mouse:wheel", 1);
    desk_settle(&screen);
    page.count = 120;
    desk_settle(&screen);
    assert_true(desk_shows(&screen, "row 75."));
    desk_close(&screen);
}

static void expect_misuse(int groups, int pops, const char *message) {
    reel_widgets *widgets = reel_widgets_create(NULL);
    reel_drawing *drawing = reel_drawing_create();
    reel_error error;
    reel_widgets_begin(widgets, &(reel_widgets_frame){drawing, {100, 100}});
    for (int i = 0; i < groups; i++)
        reel_widgets_group(widgets, "group", true);
    for (int i = 0; i < pops; i++)
        reel_widgets_pop(widgets);
    assert_false(reel_widgets_end(widgets, &error));
    assert_contains(error.message, message);
    reel_widgets_begin(widgets, &(reel_widgets_frame){drawing, {100, 100}});
    assert_true(reel_widgets_end(widgets, &error));
    reel_widgets_destroy(widgets);
    reel_drawing_destroy(drawing);
}

static void misuse_is_reported(void **state) {
    (void)state;
    expect_misuse(2, 0, "lack 2 pops");
    expect_misuse(1, 2, "nothing to end");
    expect_misuse(500, 500, "nested more than 64 deep");
}

static void everything_page(reel_widgets *widgets, void *values) {
    const float wild[] = {1, NAN, -3e38f, 3e38f, INFINITY, 0};
    reel_widgets_inspect(widgets, &reel_text_def_fields, values);
    if (!reel_widgets_window(widgets, "Other", &(reel_panel_def){.width = 200}))
        return;
    reel_widgets_graph(widgets, "Line", wild, REEL_COUNT(wild), NULL);
    reel_widgets_graph(widgets, "Bars", wild, REEL_COUNT(wild), &(reel_graph_def){.series = 2});
    reel_widgets_slider(widgets, "Slider", NAN, 0, 1, 0);
    reel_widgets_color(widgets, "Colour", (reel_color){NAN, 7, -1, INFINITY});
    reel_widgets_label(widgets, "Broken \xff\xe2 text\n\nthat wraps round",
                       &(reel_label_def){.wrap = true});
    if (reel_widgets_menu(widgets, "Menu")) {
        reel_widgets_list(widgets, "list", 9, (const char *[]){"a", "b"}, 2, 3);
        reel_widgets_pop(widgets);
    }
    reel_widgets_pop(widgets);
}

static void random_input_keeps_a_def_in_range(void **state) {
    (void)state;
    static const char *const keys[] = {"tab",        "enter",  "ctrl v", "ctrl x",
                                       "shift left", "delete", "escape"};
    for (int seed = 0; seed < test_seeds(50); seed++) {
        reel_rng rng = {.state = (uint64_t)seed + 1};
        reel_text_def def = *(const reel_text_def *)reel_text_def_fields.defaults;
        desk screen = desk_open(everything_page, &def);
        for (int i = 0; i < 300; i++) {
            reel_vec2 from = {.x = reel_rng_range(&rng, 0, 550)};
            from.y = reel_rng_range(&rng, 0, 600);
            desk_drag(&screen, from, (reel_vec2){from.x + (float)(i % 3) * 20, from.y});
            desk_type(&screen, i % 2 ? "-9" : "");
            desk_press(&screen, keys[reel_rng_int(&rng, 0, REEL_COUNT(keys) - 1)]);
        }
        assert_true(reel_fields_resolve(&reel_text_def_fields, &def, NULL));
        desk_close(&screen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_stack_move_and_fold),
        cmocka_unit_test(long_lists_make_only_what_is_seen),
        cmocka_unit_test(a_log_follows_its_end_until_it_is_scrolled),
        cmocka_unit_test(misuse_is_reported),
        cmocka_unit_test(random_input_keeps_a_def_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
