// Tuning panels of a game in C, and their data files.
#include <string.h>

#include <reel/file.h>
#include <reel/reel.h>

#include "testing.h"

typedef struct jump {
    float height;
    int count;
    reel_color tint;
} jump;

static const reel_field jump_fields[] = {
    REEL_FIELD(jump, height, 0, 10), REEL_FIELD(jump, count, 0, 0), REEL_FIELD(jump, tint, 0, 0)};

static void load(reel_world *world, void *state) {
    *(jump *)state = (jump){2, 3, {1, 1, 1, 1}};
    reel_tune(world, &(reel_tuning_def){"Jump", REEL_FIELDS(jump, jump_fields), state, "hero.reel",
                                        "move jump"});
}

static reel_world *start(const char *folder, reel_error *error) {
    reel_world *world =
        reel_world_create(&(reel_world_def){.game = {sizeof(jump), load}, .folder = folder}, NULL);
    reel_world_step(world, NULL, error);
    return world;
}

static void tune(reel_world *world, const char *panel, const char *text) {
    assert_true(reel_world_step(
        world, &(reel_tick_input){.commands = &(reel_command){panel, text}, .command_count = 1},
        NULL));
}

static void expect_saved(reel_world *world, const char *folder, const char *expected) {
    reel_bytes text = {0};
    assert_true(reel_tuning_save(world, reel_world_tuning(world, 0), NULL));
    assert_true(reel_source_read(reel_source_folder(folder), "hero.reel", &text, NULL));
    assert_contains((const char *)text.data, expected);
    reel_file_change change = {"hero.reel", text.data, text.size};
    assert_true(
        reel_world_step(world, &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
    assert_false(reel_tuning_is_changed(reel_world_tuning(world, 0)));
    reel_bytes_free(&text);
}

static void a_data_file_sets_a_panel_and_keeps_its_comments(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write(folder, "hero.reel", "// Moves\nmove jump {\n    height 4 // m\n}\nmove run {}\n");
    reel_world *world = start(folder, NULL);
    const jump *values = reel_world_game_state(world);
    assert_true(values->height == 4 && values->count == 3);
    assert_false(reel_tuning_is_changed(reel_world_tuning(world, 0)));
    tune(world, "Jump", "height 0; count 0");
    assert_true(values->height == 0 && !signbit(values->height) && values->count == 0);
    tune(world, "Jump", "height 11");
    tune(world, "Nothing", "height 1");
    assert_true(values->height == 0);
    expect_saved(world, folder,
                 "// Moves\nmove jump {\n    height 0 // m\n    count 0\n}\nmove run {}\n");
    reel_world_destroy(world);
}

static void a_missing_file_is_made_and_a_broken_one_is_named(void **state) {
    (void)state;
    const char *folder = test_folder();
    reel_world *world = start(folder, NULL);
    tune(world, "Jump", "tint 1 0.5 0");
    expect_saved(world, folder, "tint 1 0.5 0 1");
    tune(world, "reel.sun", "intensity 0.25");
    assert_true(reel_world_picture(world)->sun.intensity == 0.25f);
    reel_world_destroy(world);
    reel_error error;
    test_write(folder, "hero.reel", "move jump {\n  hieght 4\n}\n");
    reel_world_destroy(start(folder, &error));
    assert_contains(error.message,
                    "hero.reel:2:3: unknown field 'hieght' (did you mean 'height'?)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_data_file_sets_a_panel_and_keeps_its_comments),
        cmocka_unit_test(a_missing_file_is_made_and_a_broken_one_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
