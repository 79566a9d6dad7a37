// Sheets, as spreadsheets save them and as they are written.
#include "testing.h"

#include <string.h>

#include <reel/csv.h>
#include <reel/random.h>

static reel_csv *parse_bytes(const void *text, size_t size) {
    reel_error error;
    reel_csv *csv = reel_csv_parse("a.csv", text, size, 0, &error);
    if (!csv)
        fail_msg("%s", error.message);
    return csv;
}

static reel_csv *parse(const char *text) {
    return parse_bytes(text, strlen(text));
}

static void every_dialect_gives_the_same_cells(void **state) {
    (void)state;
    const char *const sheets[] = {
        "name,top speed\n\"Süß, \"\"fast\"\"\",1234.5\n",
        "\xef\xbb\xbfname;Top_Speed\r\n\"Süß, \"\"fast\"\"\";1234,5\r\n",
        "name\ttop-speed\rS\xfc\xdf, \"fast\"\t1.234,5",
        "sep=|\nname|top speed\nSüß, \"fast\"|1,234.5\n",
        "Cars, 2nd draft;;\n;;\n name ; top speed;\nSüß, \"fast\" ; 1\u00a0234,5;\n;;\n"};
    for (int i = 0; i < REEL_COUNT(sheets); i++) {
        reel_csv *csv = parse(sheets[i]);
        int header = reel_csv_find_row(csv, "name");
        double number = 0;
        assert_int_equal(reel_csv_find_column(csv, header, "top_speed"), 1);
        assert_int_equal(reel_csv_column_count(csv, header + 1), 2);
        assert_string_equal(reel_csv_text(csv, header + 1, 0), "Süß, \"fast\"");
        assert_true(reel_csv_number(csv, header + 1, 1, &number, NULL, NULL));
        assert_near(number, 1234.5, 0);
        assert_string_equal(reel_csv_text(csv, 99, 0), "");
        reel_csv_destroy(csv);
    }
    const char wide[] = "\xff\xfe"
                        "a\0\t\0\xfc\0\r\0\n\0";
    reel_csv *csv = parse_bytes(wide, sizeof wide - 1);
    assert_string_equal(reel_csv_text(csv, 0, 1), "ü");
    reel_csv_destroy(csv);
}

static void the_other_numbers_say_what_a_lone_group_is(void **state) {
    (void)state;
    const struct {
        const char *text;
        double first;
    } cases[] = {{"1.250;0,5", 1250},
                 {"1.250;0.5", 1.25},
                 {"1,250;0,5", 1.25},
                 {"1.250,7", 1.25},
                 {"\"1,250\",7", 1250},
                 {"0,125;7", 0.125},
                 {"1,5E-03;7", 0.0015},
                 {"\xe2\x88\x92"
                  "2;7",
                  -2},
                 {"1'250;7", 1250}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        reel_csv *csv = parse(cases[i].text);
        double number = 0;
        assert_true(reel_csv_number(csv, 0, 0, &number, NULL, NULL));
        assert_near(number, cases[i].first, 0);
        reel_csv_destroy(csv);
    }
}

static void errors_name_the_row_and_the_column(void **state) {
    (void)state;
    reel_error error;
    double number = 0;
    const char *suffix = NULL;
    reel_csv *csv = parse("\"two\nlines\";b;c;d\n1.250;1.2.3;140 mph;1 2\n");
    assert_false(reel_csv_number(csv, 1, 0, &number, NULL, &error));
    assert_contains(error.message, "a.csv:2:1: row 2, column A: '1.250' could be 1.25 or 1250");
    assert_false(reel_csv_number(csv, 1, 1, &number, &suffix, &error));
    assert_false(reel_csv_number(csv, 1, 3, &number, &suffix, &error));
    assert_false(reel_csv_number(csv, 1, 2, &number, NULL, &error));
    assert_true(reel_csv_number(csv, 1, 2, &number, &suffix, &error));
    assert_string_equal(suffix, "mph");
    assert_false(reel_csv_number(csv, 1, 27, &number, NULL, &error));
    assert_contains(error.message, "column AB: '' is not a number");
    reel_csv_destroy(csv);

    const char *const broken[][2] = {{"a,b\nc,\"d\n", "row 2, column B: this cell has no closing"},
                                     {"a,\"b\"c\n", "text follows the closing quote"},
                                     {"PK\3\4", "save it as CSV"}};
    for (int i = 0; i < REEL_COUNT(broken); i++) {
        assert_null(reel_csv_parse("a.csv", broken[i][0], strlen(broken[i][0]), 0, &error));
        assert_contains(error.message, broken[i][1]);
    }
}

static void no_cell_runs_as_a_formula(void **state) {
    (void)state;
    reel_csv_writer writer = {.separator = ';', .decimal_comma = true};
    reel_csv_write_text(&writer, "=1+1");
    reel_csv_write_text(&writer, " @sum");
    reel_csv_write_text(&writer, "a,=b");
    reel_csv_write_text(&writer, "'tis");
    reel_csv_write_number(&writer, -1.125, false);
    reel_csv_end_row(&writer);
    assert_string_equal(writer.text.data, "\xef\xbb\xbf'=1+1;\"' @sum\";\"a,=b\";'tis;-1,1250\r\n");
    reel_bytes_free(&writer.text);
}

static void any_text_reads_back_and_any_bytes_are_safe(void **state) {
    (void)state;
    const char letters[] = "ab1.,;\t\"'=-+ \n|";
    reel_rng rng = {3};
    for (int round = 0; round < 2000; round++) {
        char cells[3][9] = {0};
        reel_csv_writer writer = {.separator = ",;\t"[round % 3], .decimal_comma = round % 2};
        for (int i = 0; i < 3; i++) {
            for (int64_t length = reel_rng_int(&rng, 0, 8); length-- > 0;)
                cells[i][length] = letters[reel_rng_int(&rng, 0, sizeof letters - 2)];
            reel_csv_write_text(&writer, cells[i]);
        }
        double written = (double)reel_rng_int(&rng, -99999, 99999) / 1000, number = 0;
        reel_csv_write_number(&writer, written, false);
        reel_csv_end_row(&writer);
        reel_csv *csv =
            reel_csv_parse("a.csv", writer.text.data, writer.text.size, writer.separator, NULL);
        for (int i = 0; i < 3; i++) {
            assert_string_equal(reel_csv_text(csv, 0, i), cells[i]);
            reel_csv_destroy(reel_csv_parse("b.csv", cells[i], strlen(cells[i]), 0, NULL));
        }
        assert_true(reel_csv_number(csv, 0, 3, &number, NULL, NULL));
        assert_near(number, written, 0);
        reel_csv_destroy(csv);
        reel_bytes_free(&writer.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_cells),
        cmocka_unit_test(the_other_numbers_say_what_a_lone_group_is),
        cmocka_unit_test(errors_name_the_row_and_the_column),
        cmocka_unit_test(no_cell_runs_as_a_formula),
        cmocka_unit_test(any_text_reads_back_and_any_bytes_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
