// Reading effects, and refusing broken ones by their line.
#include <reel/effect_data.h>
#include <reel/memory.h>

#include "testing.h"

static reel_effect_data *read_text(const char *text, reel_error *error) {
    const char *folder = test_folder();
    test_write(folder, "a.effect", text);
    return reel_effect_data_load(reel_source_folder(folder), "a.effect", error);
}

static void a_file_gives_its_parts_with_defaults(void **state) {
    (void)state;
    reel_error error;
    reel_effect_data *effect = read_text("\xef\xbb\xbf"
                                         "Emitter {\r\n burst 3; delay 1; life 2; life_vary 0.5\r\n"
                                         " size 0 2 1; color #ff0000 #0000ff80; soft 0\r\n}\r\n"
                                         "light { duration 0.1 }\r\ndecal { sprite glow }\r\n",
                                         &error);
    assert_non_null(effect);
    const reel_emitter_def *emitter = effect->def.emitter;
    assert_int_equal(effect->def.emitter_count + effect->def.light_count, 2);
    assert_near(reel_curve_at(emitter->size, emitter->size_count, 0.25f), 1, 1e-6);
    assert_near(reel_curve_at(emitter->size, emitter->size_count, 1), 1, 1e-6);
    assert_near(emitter->color[1].a, 128 / 255.0, 1e-6);
    assert_near(emitter->alpha[0], 1, 0);
    assert_near(emitter->soft, 0, 0);
    assert_int_equal(effect->def.decal->sprite, REEL_EFFECT_SPRITE_GLOW);
    assert_near(effect->length, 4, 1e-6);
    assert_false(effect->is_endless);
    reel_effect_data_destroy(effect);
}

static void mistakes_name_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"emitter {\n burst 1\n lfie 2\n}",
         "a.effect:3:2: unknown name 'lfie' (did you mean 'life'?)"},
        {"emitter {\n burst 1\n alpha 1 7\n}", "a.effect:3:10: alpha must be from 0 to 1"},
        {"emitter {\n rate 1\n sprite pufff\n}", "a.effect:3:9: sprite: "},
        {"emitter { rate 1 }\nemitter {\n rate 1\n texture no.png\n}", "a.effect:4:2: "},
        {"\ndecal {\n texture a.effect\n}", "a.effect:3:2: "},
        {"sound {\n name no.wav\n}", "a.effect:2:2: "},
        {"// nothing yet", "a.effect: is empty"},
        {"\nsound { volume 1 }", "a.effect:2:1: a sound needs a name"},
        {"\n\nemitter { life 1 }", "a.effect:3:1: an emitter needs just one of"},
        {"emitter {\n life 60\n rate 100000\n}", "a.effect:3:2: 6000000 particles would live"},
        {"emitter {\n rate 1\n direction 0 0 0\n}", "a.effect:3:2: direction cannot be zero"},
        {"emitter {\n rate 1\n hollow 1\n}", "a.effect:3:2: hollow cannot be more"},
        {"light {\n intensity 1 0\n}", "a.effect:2:2: a light with a curve needs a duration"},
    };
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        reel_error error;
        assert_null(read_text(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void the_library_loads(void **state) {
    (void)state;
    reel_error error;
    int count = 0;
    for (; reel_effect_builtin_name(count); count++) {
        reel_effect_data *effect =
            reel_effect_data_load((reel_source){0}, reel_effect_builtin_name(count), &error);
        if (!effect)
            fail_msg("%s", error.message);
        reel_effect_data_destroy(effect);
    }
    assert_true(count >= 8);
    assert_null(reel_effect_data_load((reel_source){0}, "builtin:smok", &error));
    assert_contains(error.message, "did you mean 'builtin:smoke'?");
}

static void a_def_is_copied_and_hashed_by_value(void **state) {
    (void)state;
    float sizes[] = {1, 2};
    reel_emitter_def emitter = {.rate = 1, .size = sizes, .size_count = 2};
    reel_effect_def def = {&emitter, .emitter_count = 1};
    reel_effect_data *made[3];
    for (int i = 0; i < 3; i++) {
        sizes[1] = i == 2 ? 3 : 2;
        made[i] = reel_effect_data_create((reel_source){0}, &def, NULL);
    }
    assert_near(made[0]->def.emitter->size[1], 2, 0);
    assert_int_equal(made[0]->hash, made[1]->hash);
    assert_int_not_equal(made[0]->hash, made[2]->hash);
    for (int i = 0; i < 3; i++)
        reel_effect_data_destroy(made[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_its_parts_with_defaults),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(the_library_loads),
        cmocka_unit_test(a_def_is_copied_and_hashed_by_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
