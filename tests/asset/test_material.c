// The files of materials, and their expressions.
#include "testing.h"

#include <stdlib.h>
#include <string.h>

#include "asset/material/material.h"

static double value_of(const char *text, double time) {
    static const char *const names[] = {"time", "heat", NULL};
    expression_code code = {0};
    expression compiled;
    reel_error error;
    int place;
    if (!expression_compile(&code, text, names, &compiled, &place, &error))
        fail_msg("%s: %s", text, error.message);
    double value = expression_value(&code, &compiled, (double[]){time, 3});
    free(code.steps);
    return value;
}

static void expressions_give_what_c_does(void **state) {
    (void)state;
    const double time = 2.5, heat = 3;
    const struct {
        const char *text;
        double expected;
    } cases[] = {{"1+2*3-4/8", 1 + 2 * 3 - 0.5},
                 {"10 - 4 - 3", 3},
                 {"-(time - heat) * -2", -(time - heat) * -2},
                 {"1.5e2 + .25 + 1E-1", 150.35},
                 {"-1 % 3", 2},
                 {"sin(time) * cos(pi / heat)", sin(time) / 2},
                 {"time + 1 > heat", 1},
                 {"(time <= 2.5) + (time < 2.5) + (heat >= 3) + (heat == 3) + (heat != 3)", 3},
                 {"abs(-2) + floor(time) + fract(-0.25) + sqrt(16)", 8.75},
                 {"min(time, heat) + max(time, heat) + pow(2, heat)", 13.5},
                 {"clamp(time, 0, 1) + mix(10, 20, 0.25) + smoothstep(0, 10, time)", 13.65625},
                 {"wave(0) + 2 * wave(0.25) + 4 * wave(time)", 5},
                 {"1 / 0", 0},
                 {"sqrt(-1)", 0}};
    for (int i = 0; i < REEL_COUNT(cases); i++)
        assert_near(value_of(cases[i].text, time), cases[i].expected, 1e-9);
}

static void noise_is_smooth_and_random_jumps_at_whole_numbers(void **state) {
    (void)state;
    double sum = 0;
    for (int i = -500; i < 500; i++) {
        double step = value_of("random(time)", i);
        assert_true(step >= 0 && step < 1 && step != value_of("random(time)", i + 1));
        assert_near(value_of("random(time)", i + 0.9), step, 0);
        assert_near(value_of("noise(time)", i - 0.01), step, 0.001);
        sum += step;
    }
    assert_near(sum / 1000, 0.5, 0.04);
}

static void check_refused(const char *text, const char *message) {
    reel_error error;
    assert_null(reel_staged_material_parse(reel_source_folder(test_folder()), "art/a.material",
                                           text, strlen(text), &error));
    assert_contains(error.message, message);
}

static void a_mistake_names_its_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "art/a.material:1:1: a material needs a stage"},
        {"stag { }", "did you mean 'stage'"},
        {"stage", ":1:1: stage: a block in braces"},
        {"stage {\n  scrol 1\n}", "art/a.material:2:3: "},
        {"stage { scrol 1 }", "did you mean 'scroll'"},
        {"stage {\n\n  blend ad\n}", ":3:9: blend: "},
        {"stage {\n  map lost.png\n}", "art/a.material:2:7: map: "},
        {"stage { normal_map lost.png }", "art/lost.png: no such file"},
        {"stage { shader lost.glsl }", ":1:16: shader: "},
        {"stage { map ../../out.png }", ":1:13: map: "},
        {"stage { map my map.png }", "one file name"},
        {"stage { alpha \"1 + tme\" }",
         ":1:20: alpha: there is no parameter or function 'tme' (did you mean 'time'?)"},
        {"stage { alpha \"sin 3\" }", "sin takes 1 number in brackets"},
        {"stage { alpha \"mix(1, 2)\" }", "mix takes 3 numbers"},
        {"stage { alpha \"(1\" }", ":1:18: alpha: a ) should come here"},
        {"stage { alpha \"2 time\" }", "an operator such as"},
        {"stage { alpha \"2 ^ 3\" }", "pow(a, b)"},
        {"stage { alpha \"1.2.3\" }", "'1.2.3' is not a number"},
        {"stage { alpha \"\" }", "a number or a name should come here"},
        {"stage { alpha \"((((((((((((((((((((((((((((((1\" }", "nested too deeply"},
        {"stage { alpha time 2 }", "an expression goes in double quotes"},
        {"stage { color 1 0 }", "color: it takes a colour"},
        {"stage { color #12345 }", "'#12345' is not a colour"},
        {"stage { mirror true; camera a }", "one of a map, a mirror and a camera"},
        {"stage { uniform 2x 1 }", "a name is up to"},
        {"stage { uniform a 1; uniform a 2 }", ":1:30: uniform: the name 'a' is taken"},
        {"stage { uniform a }", "one to four numbers"},
        {"stage { image a b.png rare }", "perhaps 'raw'"},
        {"parameter sin 1", "the name 'sin' is taken"},
        {"parameter time", "the name 'time' is taken"},
        {"parameter a b", "a name and one number"},
        {"reach -1\nstage { }", ":1:"},
        {"stage{};stage{};stage{};stage{};stage{};stage{};stage{};stage{}\nstage{}",
         ":2:1: a material has up to 8 stages"},
    };
    for (int i = 0; i < REEL_COUNT(cases); i++)
        check_refused(cases[i][0], cases[i][1]);
}

static void a_map_that_has_scrolled_for_a_week_is_still_exact(void **state) {
    (void)state;
    const char *text =
        "\xef\xbb\xbfParameter heat 0.5\r\nSTAGE {\r\n Scroll 0.75 0\r\n alpha heat\r\n}\r\n";
    reel_staged_material *material =
        reel_staged_material_parse((reel_source){0}, "a", text, strlen(text), NULL);
    assert_non_null(material);
    float heat;
    stage_values values;
    assert_string_equal(reel_staged_material_parameter(material, 0, &heat), "heat");
    assert_null(reel_staged_material_parameter(material, 1, NULL));
    assert_true(material_stage_evaluate(material, 0, 604800.001, &heat, &values));
    assert_near(values.transform[4], -0.00075, 1e-7);
    assert_near(values.color.w, 0.5, 0);
    reel_staged_material_destroy(material);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_give_what_c_does),
        cmocka_unit_test(noise_is_smooth_and_random_jumps_at_whole_numbers),
        cmocka_unit_test(a_mistake_names_its_place_and_cause),
        cmocka_unit_test(a_map_that_has_scrolled_for_a_week_is_still_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
