// The data syntax: tokens, entries, errors, and edits that keep the rest of the text.
#include "testing.h"

#include <stdio.h>
#include <string.h>

#include <reel/data.h>
#include <reel/random.h>

static const char sample[] = "// A weapon.\n"
                             "weapon rifle {\n"
                             "    damage   12.5 // per hit\n"
                             "    name \"The \\\"Long\\\" One\"; tags a, b\n"
                             "    /* over\n       two lines */ model guns/rifle.glb\n"
                             "}\n"
                             "weapon süß\n"
                             "{ damage -1e2 }\n";

static reel_data *parse(const char *text) {
    reel_error error;
    reel_data *data = reel_data_parse("a.reel", text, strlen(text), &error);
    if (!data) {
        fail_msg("%s", error.message);
    }
    return data;
}

static void entries_have_values_blocks_and_places(void **state) {
    (void)state;
    reel_data *data = parse(sample);
    assert_near(reel_data_find(data, "weapon rifle > damage")->values[0].token.number, 12.5, 0);
    assert_string_equal(reel_data_find(data, "weapon rifle > name")->values[0].text,
                        "The \"Long\" One");
    assert_int_equal(reel_data_find(data, "weapon rifle > tags")->value_count, 2);
    const reel_data_value *model = reel_data_find(data, "WEAPON rifle > Model")->values;
    assert_string_equal(model->text, "guns/rifle.glb");
    assert_int_equal(model->token.line, 6);
    assert_int_equal(model->token.column, 27);
    assert_near(reel_data_find(data, "weapon süß > damage")->values[0].token.number, -100, 0);
    assert_null(reel_data_find(data, "weapon pistol"));
    assert_null(reel_data_find(data, "weapon rifle > range"));
    reel_data_destroy(data);
}

static void errors_name_the_place_and_the_cure(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"é \"open", "a.reel:1:3: this text has no closing quote"},
        {"a 1\n/* open", "a.reel:2:1: this comment has no closing */"},
        {"a {\n b 1\n", "a.reel:1:1: the block of 'a' has no closing }"},
        {"a 1 }", "a.reel:1:5: unexpected '}': no block is open"},
        {"width = 3", "a.reel:1:7: unexpected '=': a value comes straight after its name"},
        {"# note", "comments start with //"},
        {"title “Hi”", "a.reel:1:7: put text in straight double quotes"},
        {"icon \"art\\icon.png\"", "a.reel:1:10: write a backslash as \\\\, and paths with /"},
        {"size 0,5 0,5", "write decimals with a point"},
        {"size 1e999", "a.reel:1:6: this number is too large"},
        {"12 monkeys", "a name should come here"},
    };
    for (int index = 0; index < REEL_COUNT(cases); index++) {
        reel_error error;
        assert_null(reel_data_parse("a.reel", cases[index][0], strlen(cases[index][0]), &error));
        assert_contains(error.message, cases[index][1]);
    }
}

static void deep_and_binary_files_are_refused(void **state) {
    (void)state;
    reel_error error;
    reel_bytes deep = {0};
    for (int level = 0; level < 10000; level++) {
        reel_bytes_print(&deep, "a {");
    }
    assert_null(reel_data_parse("a.reel", deep.data, deep.size, &error));
    assert_contains(error.message, "nested too deeply");
    reel_bytes_free(&deep);
    assert_null(reel_data_parse("a.reel", "\x89PNG\0\0\0\rIHDR", 12, &error));
    assert_contains(error.message, "a.reel");
}

static void an_edit_changes_only_its_entry(void **state) {
    (void)state;
    const char *cases[][4] = {
        {"a   1 // one\nb 2\n", "a", "7 8", "a   7 8 // one\nb 2\n"},
        {"a 1", "b", "2", "a 1\nb 2\n"},
        {"a 1\n  b 2\nc 3\n", "b", NULL, "a 1\nc 3\n"},
        {"a 1; b 2\n", "a", NULL, "b 2\n"},
        {"", "p 2 > act jump", "x", "p 2 {\n    act jump x\n}\n"},
        {"p 2 {\n    // keys\n}\n", "p 2 > act", "y", "p 2 {\n    // keys\n    act y\n}\n"},
        {"act jump a\nact fire b\n", "act jump", "", "act jump\nact fire b\n"},
    };
    for (int index = 0; index < REEL_COUNT(cases); index++) {
        reel_data *data = parse(cases[index][0]);
        assert_true(reel_data_set(data, cases[index][1], cases[index][2], NULL));
        assert_string_equal(reel_data_text(data), cases[index][3]);
        reel_data_destroy(data);
    }
}

static void an_edit_that_would_break_the_text_changes_nothing(void **state) {
    (void)state;
    reel_data *data = parse(sample);
    assert_false(reel_data_set(data, "weapon rifle > name", "\"open", NULL));
    assert_string_equal(reel_data_text(data), sample);
    reel_data_destroy(data);
}

static void a_file_from_windows_keeps_its_line_ends(void **state) {
    (void)state;
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s", test_write(test_folder(), "w.reel", "\xef\xbb\xbfx 1\r\n"));
    reel_data *data = reel_data_load((reel_source){0}, path, NULL);
    assert_true(reel_data_set(data, "y", "2", NULL));
    assert_true(reel_data_save(data, path, NULL));
    reel_bytes saved;
    assert_true(reel_file_read(path, &saved, NULL));
    assert_string_equal((const char *)saved.data, "x 1\r\ny 2\r\n");
    reel_bytes_free(&saved);
    reel_data_destroy(data);
}

static void printed_text_and_numbers_read_back(void **state) {
    (void)state;
    const char text[] = "a \"b\" \\ \n\t\r { // /* é";
    const double numbers[] = {0.1, 1.0 / 3, -1e-300, 100, 123456789012345678.0};
    reel_bytes line = {0};
    reel_bytes_print(&line, "all ");
    reel_data_print_text(&line, text);
    for (int index = 0; index < REEL_COUNT(numbers); index++) {
        reel_bytes_print(&line, " ");
        reel_data_print_number(&line, numbers[index], false);
    }
    assert_contains((const char *)line.data, " 0.1 0.3333333333333333 -1e-300 100 ");
    reel_data *data = parse((const char *)line.data);
    const reel_data_value *values = reel_data_find(data, "all")->values;
    assert_string_equal(values[0].text, text);
    for (int index = 0; index < REEL_COUNT(numbers); index++) {
        assert_true(values[index + 1].token.number == numbers[index]);
    }
    reel_data_destroy(data);
    reel_bytes_free(&line);
}

static void a_damaged_text_is_read_or_refused_by_name(void **state) {
    (void)state;
    const char damage[] = "{}\";,/*\\\n #-.e\xc3\xff";
    reel_rng rng = {1};
    for (int round = 0; round < 1000 * test_seeds(100); round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        for (int count = 0; count < 3; count++) {
            text[reel_rng_bits(&rng) % sizeof text] = damage[reel_rng_bits(&rng) % sizeof damage];
        }
        reel_error error;
        reel_data *data =
            reel_data_parse("a.reel", text, reel_rng_bits(&rng) % sizeof text, &error);
        if (!data) {
            assert_memory_equal(error.message, "a.reel:", 7);
        } else if (reel_data_set(data, "weapon rifle > damage", "3", NULL)) {
            assert_non_null(reel_data_find(data, "weapon rifle > damage 3"));
        }
        reel_data_destroy(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_have_values_blocks_and_places),
        cmocka_unit_test(errors_name_the_place_and_the_cure),
        cmocka_unit_test(deep_and_binary_files_are_refused),
        cmocka_unit_test(an_edit_changes_only_its_entry),
        cmocka_unit_test(an_edit_that_would_break_the_text_changes_nothing),
        cmocka_unit_test(a_file_from_windows_keeps_its_line_ends),
        cmocka_unit_test(printed_text_and_numbers_read_back),
        cmocka_unit_test(a_damaged_text_is_read_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
