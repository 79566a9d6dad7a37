// Where characters come to stand, as carets show.
#include <string.h>

#include "testing.h"
#include "text/text.h"

#define MONO_ADVANCE (20 * 1233 / 2048.0)
#define HEBREW "\u05D0\u05D1\u05D2"

static int set_up(void **state) {
    *state = reel_typesetter_create(NULL);
    return *state == NULL;
}

static int tear_down(void **state) {
    reel_typesetter_destroy(*state);
    return 0;
}

// The caret before the first `part` of the text.
static reel_vec2 caret_at(void **state, const char *text, const char *part, reel_text_def style) {
    return reel_typesetter_caret(*state, &(reel_passage){text, style},
                                 (int)(strstr(text, part) - text));
}

static float x_at(void **state, const char *text, const char *part) {
    return caret_at(state, text, part, (reel_text_def){0}).x;
}

static const text_layout *layout_of(void **state, const char *text, float wrap) {
    text_style style = {{text_built_in(*state, REEL_FONT_SANS)}, 1, .size = 20, .wrap = wrap};
    return text_lay_out(*state, text, &style);
}

static void right_to_left_words_and_their_numbers_are_in_order(void **state) {
    const char *text = "ab " HEBREW " 12 \u05D3\u05D4 cd";
    const char *left_to_right[] = {"a", "b", "\u05D4", "\u05D3", "1", "2", "\u05D1", "\u05D0", "c"};
    for (int i = 1; i < REEL_COUNT(left_to_right); i++)
        assert_true(x_at(state, text, left_to_right[i - 1]) < x_at(state, text, left_to_right[i]));
    assert_true(x_at(state, HEBREW " ab!?", "?") < x_at(state, HEBREW " ab!?", "a"));
    reel_text_def forced = {.direction = REEL_DIRECTION_LEFT_TO_RIGHT};
    assert_true(caret_at(state, HEBREW " ab", "a", forced).x > x_at(state, HEBREW, "\u05D0"));
}

static void a_right_to_left_paragraph_wraps_in_reading_order_flush_right(void **state) {
    const char *text = HEBREW HEBREW " \u05D3\u05D4";
    reel_text_def style = {.wrap = 90};
    reel_vec2 first = caret_at(state, text, "\u05D0", style);
    reel_vec2 second = caret_at(state, text, "\u05D3", style);
    assert_near(first.y, 0, 0);
    assert_near(second.y, 24 * 1.2, 1e-4);
    assert_near(second.x, first.x, 1e-3);
}

static void ligatures_and_accents_are_one_glyph(void **state) {
    assert_int_equal(layout_of(state, "fi", 0)->glyphs.count, 1);
    assert_near(x_at(state, "fix", "i"), x_at(state, "fix", "x") / 2, 1e-4);
    unsigned composed = layout_of(state, "\u00E9", 0)->glyphs.items[0].index;
    assert_int_equal(layout_of(state, "e\u0301", 0)->glyphs.items[0].index, composed);
    // Lam and alef.
    assert_int_equal(layout_of(state, "\u0644\u0627", 0)->glyphs.count, 1);
}

static void breaks_follow_the_rules_of_unicode(void **state) {
    reel_text_def style = {.size = 20, .font = REEL_FONT_MONO, .wrap = 6.1f * MONO_ADVANCE};
    assert_true(caret_at(state, "go 10\u00A0km", "10", style).y > 0);
    assert_true(caret_at(state, "go 10 km", "10", style).y == 0);
    assert_true(caret_at(state, "go now !", "now", style).y > 0);
    reel_passage soft = {"tele\u00ADphone", style};
    assert_near(caret_at(state, soft.text, "p", style).x, 0, 0);
    assert_near(reel_typesetter_measure(*state, &(reel_passage){"tele\u00ADgun", style}).x,
                5 * MONO_ADVANCE, 1e-3);
    // A full stop takes the character before it to the next line.
    const char *chinese = "\u4E00\u4E8C\u4E09\u3002";
    reel_text_def narrow = {.wrap = x_at(state, chinese, "\u3002") + 1};
    assert_true(caret_at(state, chinese, "\u4E8C", narrow).y == 0);
    assert_true(caret_at(state, chinese, "\u4E09", narrow).y > 0);
}

static void a_point_gives_back_the_caret_that_is_there(void **state) {
    reel_passage passage = {"Привет, e\u0301 world\n\nand on",
                            {.wrap = 130, .align = REEL_ALIGN_CENTER}};
    for (const char *next = passage.text; *next; reel_utf8_next(&next)) {
        int offset = (int)(next - passage.text);
        reel_vec2 caret = reel_typesetter_caret(*state, &passage, offset);
        reel_vec2 inside = {caret.x + 0.5f, caret.y + 5};
        if (strncmp(next, "\u0301", 2) != 0)
            assert_int_equal(reel_typesetter_offset_at(*state, &passage, inside), offset);
    }
    assert_int_equal(reel_typesetter_offset_at(*state, &passage, (reel_vec2){1e9f, 1e9f}),
                     strlen(passage.text));
}

// scripts/packages.txt installs a font for it.
static void the_system_supplies_chinese(void **state) {
    const text_layout *layout = layout_of(state, "\u4F60\u597D", 0);
    assert_true(layout->glyphs.items[0].face != text_built_in(*state, REEL_FONT_SANS));
    assert_true(layout->glyphs.items[0].index != layout->glyphs.items[1].index);
    assert_near(layout->width, 40, 0.01);
}

static void any_bytes_can_be_laid_out(void **state) {
    static const char *const pieces[] = {
        "a",      " ",      "\n", "\t",           "\xff",   "\u0301", "\u00AD", "\u200D", "\u0644",
        "\u0627", "\u05D0", "(",  "\xe2\x80\xae", "\u0915", "\u094D", "\u093F", "1",      "\r"};
    uint32_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        reel_bytes text = {0};
        for (int i = 0; i <= round % 12; i++) {
            seed = seed * 1664525 + 1013904223;
            reel_bytes_print(&text, "%s", pieces[(seed >> 16) % REEL_COUNT(pieces)]);
        }
        const text_layout *layout = layout_of(state, (char *)text.data, (float)(round % 5 * 9));
        const text_line *last = &layout->lines.items[layout->lines.count - 1];
        assert_int_equal(last->end_character, layout->characters.count);
        assert_true(isfinite(layout->width));
        reel_bytes_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_to_left_words_and_their_numbers_are_in_order),
        cmocka_unit_test(a_right_to_left_paragraph_wraps_in_reading_order_flush_right),
        cmocka_unit_test(ligatures_and_accents_are_one_glyph),
        cmocka_unit_test(breaks_follow_the_rules_of_unicode),
        cmocka_unit_test(a_point_gives_back_the_caret_that_is_there),
        cmocka_unit_test(the_system_supplies_chinese),
        cmocka_unit_test(any_bytes_can_be_laid_out),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
