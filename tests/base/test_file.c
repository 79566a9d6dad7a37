// Paths, confinement to a folder, text encodings and name suggestions.
#include "testing.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <reel/file.h>

static void paths_are_cleaned(void **state) {
    (void)state;
    const char *cases[][2] = {{"a/./b//c/", "a/b/c"},
                              {"a\\b\\..\\c", "a/c"},
                              {"a/../..", ".."},
                              {"/../a/..", "/"},
                              {"", "."},
                              {"../a/../../b", "../../b"}};
    char clean[REEL_PATH_SIZE];
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        assert_true(reel_path_clean(cases[i][0], clean, NULL));
        assert_string_equal(clean, cases[i][1]);
    }
    assert_true(reel_path_beside("models/hero.glb", "../art/skin.png", clean, NULL));
    assert_string_equal(clean, "art/skin.png");
}

static void a_folder_source_reads_only_inside(void **state) {
    (void)state;
    const char *top = test_folder();
    test_write(top, "game2/other.txt", "outside");
    test_write(top, "game/Art/Héros.TXT", "inside");
    char game[128], link[160];
    snprintf(game, sizeof game, "%s/game", top);
    snprintf(link, sizeof link, "%s/out", game);
    assert_int_equal(symlink("../game2", link), 0);
    snprintf(link, sizeof link, "%s/in", game);
    assert_int_equal(symlink("Art", link), 0);

    reel_bytes bytes;
    reel_error error;
    const char *allowed[] = {"Art/Héros.TXT", "art\\héros.txt", "x/../in/Héros.TXT"};
    for (int i = 0; i < REEL_COUNT(allowed); i++) {
        assert_true(reel_source_read(reel_source_folder(game), allowed[i], &bytes, &error));
        assert_string_equal(bytes.data, "inside");
        reel_bytes_free(&bytes);
    }
    const char *refused[] = {"../game2/other.txt", "Art/../../game2/other.txt", "OUT/other.txt",
                             top};
    for (int i = 0; i < REEL_COUNT(refused); i++) {
        assert_false(reel_source_read(reel_source_folder(game), refused[i], &bytes, &error));
        assert_contains(error.message, "outside the folder");
    }
    assert_false(reel_source_read(reel_source_folder(game), "Art", &bytes, &error));
    assert_contains(error.message, "Art: is a folder");
}

static void assert_normalizes(const char *saved, size_t size, const char *expected) {
    reel_bytes text = {0};
    reel_bytes_append(&text, saved, size);
    assert_true(reel_text_normalize(&text));
    assert_string_equal(text.data, expected);
    reel_bytes_free(&text);
}

static void text_becomes_utf8(void **state) {
    (void)state;
    assert_normalizes("\xef\xbb\xbfx\r\ny\rz", 9, "x\ny\nz");
    assert_normalizes("\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\x00\xde", 12, "é\n😀");
    assert_normalizes("\xfe\xff\x04\x16", 4, "Ж");
    assert_normalizes("caf\xe9 \x80", 6, "café €");
    assert_normalizes("", 0, "");
}

static void the_nearest_name_is_suggested(void **state) {
    (void)state;
    const char *names[] = {"rotation", "position", "scale"};
    reel_suggestion near = {.wanted = "postion"}, far = {.wanted = "wings"};
    for (int i = 0; i < REEL_COUNT(names); i++) {
        reel_suggestion_offer(&near, names[i]);
        reel_suggestion_offer(&far, names[i]);
    }
    assert_string_equal(near.hint, " (did you mean 'position'?)");
    assert_string_equal(far.hint, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_cleaned),
        cmocka_unit_test(a_folder_source_reads_only_inside),
        cmocka_unit_test(text_becomes_utf8),
        cmocka_unit_test(the_nearest_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
