// The game's settings file, and the player's on top of it.
#include "desk.h"

#include <stdio.h>
#include <string.h>

#include <reel/settings.h>

static const char game_file[] = "title \"Café: Night 2\"\n"
                                "tick_rate 120; width 640; vsync off; frame_cap 30\n"
                                "action dash key:q pad:b\n"
                                "player 2 { action jump key:enter }\n"
                                "value music 0.8\n";

// Starts the game with the player's file in `saves`.
static reel_settings *start(const char *saves, reel_error *warning) {
    const char *folder = test_folder();
    test_write(folder, "Game.REEL", game_file);
    reel_settings *settings = reel_settings_load(folder, NULL);
    assert_non_null(settings);
    assert_int_equal(reel_settings_load_player(settings, saves, warning), warning == NULL);
    return settings;
}

static void expect_setting(const reel_settings *settings, const char *name, const char *expected) {
    reel_bytes value = {0};
    assert_true(reel_settings_lookup(settings, name, &value));
    assert_string_equal((const char *)value.data, expected);
    reel_bytes_free(&value);
}

static void expect_file(const char *folder, const char *name, const char *expected) {
    reel_bytes text;
    assert_true(reel_source_read(reel_source_folder(folder), name, &text, NULL));
    assert_string_equal((const char *)text.data, expected);
    reel_bytes_free(&text);
}

static void a_game_without_the_file_has_defaults(void **state) {
    (void)state;
    reel_settings *settings = reel_settings_parse("games/Space Race", NULL, NULL);
    assert_string_equal(reel_settings_game(settings)->title, "Space Race");
    assert_string_equal(reel_settings_game(settings)->id, "space-race");
    assert_int_equal(reel_settings_game(settings)->tick_rate, 60);
    assert_int_equal(reel_settings_preferences(settings)->width, 1280);
    reel_settings_destroy(settings);
}

static void the_game_file_sets_the_window_and_the_actions(void **state) {
    test_desk *desk = *state;
    reel_settings *settings = start(test_folder(), NULL);
    assert_string_equal(reel_settings_game(settings)->id, "café-night-2");
    assert_int_equal(reel_settings_game(settings)->tick_rate, 120);
    assert_int_equal(reel_settings_preferences(settings)->vsync, REEL_VSYNC_OFF);
    assert_int_equal(reel_settings_preferences(settings)->frame_cap, 30);
    assert_true(reel_settings_apply(settings, desk->controls, NULL));
    desk_tick(desk);
    assert_true(reel_input_state_check(desk->state, "dash", NULL));
    desk_expect_binding(desk, "jump", 1, "key:enter");
    reel_settings_destroy(settings);
}

static void mistakes_in_the_game_file_are_placed(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"titel x", "g/game.reel:1:1: unknown name 'titel' (did you mean 'title'?)"},
        {"tick_rate 0", "g/game.reel:1:11: tick_rate must be from 1 to 1000, not 0"},
        {"\naction a key:q key:spce", "g/game.reel:2:16: there is no control 'key:spce'"},
        {"action a key:q\naction a key:w", "2:1: action a was already set on line 1"},
        {"player 5 { }", "player needs a number from 1 to 4"},
        {"player 2 { width 3 }", "unknown name 'width'"},
        {"version 2\nsomething new", "1:9: this file has version 2"},
        {"value music", "write a value as"},
    };
    for (int index = 0; index < REEL_COUNT(cases); index++) {
        reel_error error;
        reel_bytes text = {0};
        reel_bytes_print(&text, "%s", cases[index][0]);
        assert_null(reel_settings_parse("g", &text, &error));
        assert_contains(error.message, cases[index][1]);
        reel_bytes_free(&text);
    }
}

static void the_players_changes_survive_a_restart(void **state) {
    test_desk *desk = *state;
    const char *saves = test_folder();
    const char *name = "Zoë \"Z\" // {the}\nbest";
    reel_settings *settings = start(saves, NULL);
    assert_true(reel_settings_change(settings, "frame_cap", "0", NULL));
    assert_true(reel_settings_change(settings, "dead_zone", "0", NULL));
    assert_true(reel_settings_change(settings, "name", name, NULL));
    assert_true(reel_settings_change(settings, "code", "007", NULL));
    assert_true(reel_settings_change(settings, "music", "0.1", NULL));
    assert_true(reel_settings_change(settings, "music", NULL, NULL));
    assert_true(reel_settings_store_binding(settings, &(reel_binding){"dash", 0, "key:x"}, NULL));
    assert_true(reel_settings_store_binding(settings, &(reel_binding){"use", 1, "pad:y"}, NULL));
    assert_true(reel_settings_save_player(settings, NULL));
    reel_settings_destroy(settings);

    settings = start(saves, NULL);
    expect_setting(settings, "frame_cap", "0");
    expect_setting(settings, "dead_zone", "0");
    expect_setting(settings, "width", "640");
    expect_setting(settings, "name", name);
    expect_setting(settings, "code", "007");
    expect_setting(settings, "music", "0.8");
    assert_true(reel_settings_apply(settings, desk->controls, NULL));
    desk_expect_binding(desk, "dash", 0, "key:x");
    desk_expect_binding(desk, "use", 1, "pad:y");
    assert_true(reel_settings_forget_bindings(settings, NULL));
    assert_true(reel_settings_apply(settings, desk->controls, NULL));
    desk_expect_binding(desk, "dash", 0, "key:q pad:b");
    desk_expect_binding(desk, "use", 1, "pad:x");
    reel_settings_destroy(settings);
}

static void a_wrong_change_is_refused_and_nothing_is_written(void **state) {
    (void)state;
    const char *saves = test_folder();
    reel_settings *settings = start(saves, NULL);
    reel_error error;
    assert_false(reel_settings_change(settings, "width", "-3", &error));
    assert_string_equal(error.message, "width must be from 1 to 16384, not -3");
    assert_false(reel_settings_change(settings, "width", "3; height 4", &error));
    assert_false(reel_settings_change(settings, "a b", "1", &error));
    assert_true(reel_settings_save_player(settings, NULL));
    reel_bytes text;
    assert_false(reel_source_read(reel_source_folder(saves), "player.reel", &text, NULL));
    reel_settings_destroy(settings);
}

static void entries_that_are_not_understood_stay_in_the_file(void **state) {
    (void)state;
    const char *saves = test_folder();
    test_write(saves, "player.reel", "// mine\nhdr on\nheight 500\naction jump key:new\n");
    reel_error warning;
    reel_settings *settings = start(saves, &warning);
    assert_contains(warning.message, "player.reel:2:1: unknown name 'hdr'");
    expect_setting(settings, "height", "500");
    assert_true(reel_settings_change(settings, "height", "400", NULL));
    assert_true(reel_settings_save_player(settings, NULL));
    expect_file(saves, "player.reel", "// mine\nhdr on\nheight 400\naction jump key:new\n");
    reel_settings_destroy(settings);
}

static void a_broken_file_is_used_up_to_the_break_and_set_aside(void **state) {
    (void)state;
    const char *saves = test_folder();
    const char *broken = "height 500\nplayer 2 {\n action jump \"key";
    test_write(saves, "player.reel", broken);
    reel_error warning;
    reel_settings *settings = start(saves, &warning);
    assert_contains(warning.message, "player.reel:3:14:");
    assert_true(reel_settings_change(settings, "fullscreen", "on", NULL));
    assert_true(reel_settings_save_player(settings, NULL));
    expect_file(saves, "player.reel", "height 500\nfullscreen on\n");
    expect_file(saves, "player.reel.broken-1", broken);
    reel_settings_destroy(settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_game_without_the_file_has_defaults),
        DESK_TEST(the_game_file_sets_the_window_and_the_actions),
        DESK_TEST(mistakes_in_the_game_file_are_placed),
        DESK_TEST(the_players_changes_survive_a_restart),
        DESK_TEST(a_wrong_change_is_refused_and_nothing_is_written),
        DESK_TEST(entries_that_are_not_understood_stay_in_the_file),
        DESK_TEST(a_broken_file_is_used_up_to_the_break_and_set_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
