// Text, against DejaVu's own measurements and against other text that must look the same.
#include <reel/controls.h>
#include <reel/hash.h>

#include "easel.h"

#define TEXT(...) (&(reel_text_def){__VA_ARGS__})

// In units of the font's 2048 to the em.
#define MONO_ADVANCE (1233 / 2048.0)
#define CAPITAL_HEIGHT (1493 / 2048.0)
#define STEM_OF_I (202 / 2048.0)

static easel_ink ink_of(void **state, const char *text, const reel_text_def *def) {
    easel *self = easel_start(state);
    reel_drawing_text(self->drawing, text, (reel_vec2){128, 128}, def);
    easel_render(self, 512, 256);
    return easel_measure(self);
}

static uint64_t frame_hash(const easel *self) {
    return reel_hash_bytes(0, self->image->pixels,
                           (size_t)self->image->width * self->image->height * 4);
}

static uint64_t look_of(void **state, const char *text, const reel_text_def *def) {
    assert_true(ink_of(state, text, def).area > 0);
    return frame_hash(*state);
}

static void letters_have_the_size_that_the_font_gives(void **state) {
    easel_ink letter = ink_of(state, "I", TEXT(.size = 100));
    assert_near(letter.bottom - letter.top, 100 * CAPITAL_HEIGHT, 2);
    assert_near(letter.area, 100 * 100 * CAPITAL_HEIGHT * STEM_OF_I, 20);
    easel_ink one = ink_of(state, "|", TEXT(.size = 17, .font = REEL_FONT_MONO));
    easel_ink many = ink_of(state, "|iWé→.ß\t  |", TEXT(.size = 17, .font = REEL_FONT_MONO));
    assert_near(many.right - one.right, 10 * 17 * MONO_ADVANCE, 1);
    assert_true(ink_of(state, "AVAVAV", NULL).right < ink_of(state, "AAAVVV", NULL).right - 2);
}

static void text_is_as_sharp_at_any_scale(void **state) {
    uint64_t direct = look_of(state, "Sharp", TEXT(.size = 40));
    easel *self = easel_start(state);
    reel_drawing_set_design(self->drawing, 128, 64, false);
    reel_drawing_text(self->drawing, "Sharp", (reel_vec2){32, 32}, TEXT(.size = 10));
    easel_render(self, 512, 256);
    assert_true(frame_hash(self) == direct);
}

static void lines_break_between_words_and_inside_long_ones(void **state) {
    reel_text_def plain = {.size = 20, .font = REEL_FONT_MONO, .align = REEL_ALIGN_RIGHT};
    reel_text_def wrapped = plain;
    wrapped.wrap = 20 * MONO_ADVANCE * 9;
    assert_true(look_of(state, "four five  six well-worn abcdefghijk", &wrapped) ==
                look_of(state, "four five\nsix well-\nworn\nabcdefghi\njk", &plain));
    assert_true(look_of(state, "a\r\nb", NULL) == look_of(state, "a\nb", NULL));
}

static void alignment_and_panels_fit_the_text(void **state) {
    reel_text_def def = {.size = 20,
                         .font = REEL_FONT_MONO,
                         .align = REEL_ALIGN_CENTER,
                         .valign = REEL_VALIGN_BOTTOM,
                         .background = {1, 1, 1, 1}};
    easel_ink panel = ink_of(state, "0123456789\nab", &def);
    assert_near(panel.left, 128 - 5 * 20 * MONO_ADVANCE - 8, 1);
    assert_near(panel.right, 128 + 5 * 20 * MONO_ADVANCE + 8, 1);
    assert_int_equal(panel.top, 128 - 2 * 24 - 4);
    assert_int_equal(panel.bottom, 128 + 4);
}

static void rims_and_shadows_reach_as_far_as_asked(void **state) {
    easel_ink bare = ink_of(state, "H", TEXT(.size = 60));
    easel_ink rim =
        ink_of(state, "H", TEXT(.size = 60, .outline = 4, .outline_color = {0, 1, 0, 1}));
    assert_near(bare.left - rim.left, 4, 1);
    assert_near(rim.bottom - bare.bottom, 4, 1);
    easel_ink shadow =
        ink_of(state, "H", TEXT(.size = 60, .shadow = {3, 5}, .shadow_color = {0, 1, 0, 1}));
    assert_int_equal(shadow.right - bare.right, 3);
    assert_int_equal(shadow.bottom - bare.bottom, 5);
}

static void broken_and_unknown_characters_show_a_mark(void **state) {
    assert_true(look_of(state, "a\xff\xc3", NULL) == look_of(state, "a\uFFFD\uFFFD", NULL));
    assert_true(look_of(state, "\u0378", NULL) == look_of(state, "\u0379", NULL));
    assert_true(look_of(state, "Ж", NULL) != look_of(state, "\u0378", NULL));
}

static uint64_t look_with_controls(void **state, const reel_controls *controls, const char *text) {
    easel *self = easel_start(state);
    self->frame.controls = controls;
    reel_drawing_text(self->drawing, text, (reel_vec2){128, 128}, TEXT(.controls = true));
    easel_render(self, 512, 256);
    return frame_hash(self);
}

static void actions_in_braces_show_their_controls(void **state) {
    reel_controls *controls = reel_controls_create(NULL);
    assert_true(look_with_controls(state, controls, "{jump} {{jump} {nope} {") ==
                look_of(state, "Space {jump} {nope} {", NULL));
    assert_true(reel_controls_bind(controls, REEL_BINDING_LAYER_PLAYER, "jump", 0, "key:j", NULL));
    assert_true(look_with_controls(state, controls, "{jump}!") == look_of(state, "J!", NULL));
    assert_true(reel_controls_bind(controls, REEL_BINDING_LAYER_PLAYER, "jump", 1, "key:k", NULL));
    assert_true(look_with_controls(state, controls, "{jump 2} {jump 1} {jump 5}") ==
                look_of(state, "K J {jump 5}", NULL));
    reel_controls_destroy(controls);
}

static void a_full_atlas_starts_again_without_harm(void **state) {
    uint64_t alone = look_of(state, "Kept", NULL);
    easel *self = easel_start(state);
    reel_drawing_text(self->drawing, "Kept", (reel_vec2){128, 128}, NULL);
    reel_drawing_push(self->drawing, &(reel_scope_def){.clip = {-9, -9, 1, 1}});
    for (int size = 300; size < 384; size++)
        reel_drawing_text(self->drawing, "WM", (reel_vec2){0, -100}, TEXT(.size = size));
    easel_render(self, 512, 256);
    assert_true(frame_hash(self) == alone);
    assert_true(look_of(state, "Kept", NULL) == alone);
}

static void the_pixel_font_has_whole_pixels(void **state) {
    easel_ink small = ink_of(state, "T", TEXT(.font = REEL_FONT_PIXEL));
    assert_near(small.area, 5 + 6, 1e-6);
    assert_int_equal(small.bottom - small.top, 7);
    assert_near(ink_of(state, "T", TEXT(.font = REEL_FONT_PIXEL, .size = 30)).area, 9 * 11, 1e-6);
    assert_near(ink_of(state, "T", TEXT(.font = REEL_FONT_PIXEL, .size = 25)).area, 6.25 * 11, 0.2);
    assert_near(ink_of(state, "Ť", TEXT(.font = REEL_FONT_PIXEL)).area, 11 + 3, 1e-6);
    reel_text_def rim = {.font = REEL_FONT_PIXEL, .outline = 1, .outline_color = {1, 1, 1, 1}};
    assert_near(ink_of(state, "T", &rim).area, 7 * 3 + 3 * 6, 1e-6);
}

static void arabic_letters_join_as_their_presentation_forms_do(void **state) {
    assert_true(look_of(state, "\u0628\u064A\u062A", NULL) ==
                look_of(state, "\uFE91\uFEF4\uFE96", NULL));
}

static void a_gradient_runs_from_head_to_foot(void **state) {
    easel_ink bar = ink_of(state, "I", TEXT(.size = 100));
    ink_of(state, "I", TEXT(.size = 100, .color = {1, 0, 0, 1}, .gradient = {0, 0, 1, 1}));
    int x = (bar.left + bar.right) / 2;
    assert_true(easel_pixel(*state, x, bar.top + 2) >> 16 > 235);
    assert_near(easel_pixel(*state, x, (bar.top + bar.bottom) / 2) >> 16, 128, 6);
    assert_true((easel_pixel(*state, x, bar.bottom - 2) & 0xff) > 235);
}

static void carets_and_selections_stand_between_letters(void **state) {
    reel_text_def def = {.size = 20, .font = REEL_FONT_MONO, .color = {1, 0, 0, 1}, .caret = 4};
    def.caret_color = (reel_color){0, 1, 0, 1};
    assert_near(ink_of(state, "éabcdefghi", &def).left, 128 + 3 * 20 * MONO_ADVANCE, 1);
    assert_near(ink_of(state, "", &def).left, 128, 1);
    def.caret = 11;
    def.visible_width = 50;
    assert_near(ink_of(state, "éabcdefghi", &def).left, 128 + 50, 1);
    def = (reel_text_def){20, {1, 0, 0, 0}, .font = REEL_FONT_MONO, .caret = 4, .selection = 2};
    def.selection_color = (reel_color){0, 1, 0, 1};
    assert_near(ink_of(state, "éabcdefghi", &def).area, 2 * 20 * MONO_ADVANCE * 24, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_have_the_size_that_the_font_gives),
        cmocka_unit_test(text_is_as_sharp_at_any_scale),
        cmocka_unit_test(lines_break_between_words_and_inside_long_ones),
        cmocka_unit_test(alignment_and_panels_fit_the_text),
        cmocka_unit_test(rims_and_shadows_reach_as_far_as_asked),
        cmocka_unit_test(broken_and_unknown_characters_show_a_mark),
        cmocka_unit_test(actions_in_braces_show_their_controls),
        cmocka_unit_test(the_pixel_font_has_whole_pixels),
        cmocka_unit_test(arabic_letters_join_as_their_presentation_forms_do),
        cmocka_unit_test(a_gradient_runs_from_head_to_foot),
        cmocka_unit_test(carets_and_selections_stand_between_letters),
        cmocka_unit_test(a_full_atlas_starts_again_without_harm),
    };
    return cmocka_run_group_tests_name("desktop", tests, easel_set_up_desktop, easel_tear_down) +
           cmocka_run_group_tests_name("es", tests, easel_set_up_es, easel_tear_down);
}
