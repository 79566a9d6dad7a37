// The console and tuning panels of a game in Lua.
#include <stdio.h>
#include <string.h>

#include <reel/script.h>
#include <reel/timeline.h>
#include <reel/tuning.h>

#include "rig.h"

static const char *command(rig *game, const char *panel, const char *text) {
    reel_tick_input input = {.commands = &(reel_command){panel, text}, .command_count = 1};
    if (!reel_world_step(game->world, &input, &game->error))
        fail_msg("%s", game->error.message);
    return rig_printed(game);
}

static void lines_run_among_the_files_locals(void **state) {
    (void)state;
    rig *game = rig_create("local speed, hero = 5, { name = 'a\\nb', 1, { {} } }\n"
                           "function current() return speed end\n");
    rig_run(game, 1);
    assert_string_equal(command(game, NULL, "speed = speed * 2"), "");
    assert_string_equal(command(game, "", "current(), nil"), "10, nil\n");
    assert_string_equal(command(game, NULL, "hero"), "{ 1, { {} }, name = \"a\\nb\" }\n");
    command(game, NULL, "speed = = 1");
    assert_contains(rig_warned(game), "console:1:");
    command(game, NULL, "reel.spwan {}");
    assert_contains(rig_warned(game), "did you mean 'spawn'");
    rig_destroy(game);
}

static void expect_completion(rig *game, const char *line, const char *expected) {
    reel_bytes names = {0};
    reel_bytes_extend(&names, 0);
    reel_world_complete(game->world, line, &names);
    assert_string_equal((const char *)names.data, expected);
    reel_bytes_free(&names);
}

static void trials_and_completion_leave_no_trace(void **state) {
    (void)state;
    rig *game = rig_create("local crate, crates = reel.spawn { shape = 'box' }, 1\n");
    rig_run(game, 2);
    uint64_t hash = reel_world_hash(game->world, true);
    expect_completion(game, "print(crat", "crate\ncrates\n");
    expect_completion(game, "reel.input.presse", "pressed\n");
    expect_completion(game, "crate:remove_t", "remove_tag\n");
    expect_completion(game, "nothing.here.", "");
    reel_bytes printed = {0};
    assert_true(
        reel_world_try(game->world, "crate:remove(); print(crate:exists())", &printed, NULL));
    assert_string_equal((const char *)printed.data, "false\n");
    assert_false(reel_world_try(game->world, "crates = 2; error('no')", &printed, &game->error));
    assert_contains(game->error.message, "no");
    assert_int_equal(reel_world_hash(game->world, true), hash);
    assert_int_equal(reel_world_picture(game->world)->item_count, 1);
    assert_string_equal(command(game, NULL, "crate:exists(), crates"), "true, 1\n");
    reel_bytes_free(&printed);
    rig_destroy(game);
}

static const reel_tuning *find_panel(rig *game, const char *name) {
    const reel_tuning *panel;
    for (int i = 0; (panel = reel_world_tuning(game->world, i)); i++)
        if (strcmp(reel_tuning_describe(panel)->name, name) == 0)
            break;
    return panel;
}

#define TUNED_SCRIPT(speed, lives, tint, offset, name, grip)                                       \
    "\xef\xbb\xbf-- Caf\xc3\xa9\r\n"                                                               \
    "local speed <const> = " speed " -- How fast @tune 0..20\r\n"                                  \
    "local sum = 1 + 2 -- @tune\r\n"                                                               \
    "lives = " lives " -- @tune 1..9 whole\r\n"                                                    \
    "local car = { -- @tune\r\n"                                                                   \
    "  tint = " tint ", offset = " offset ", --[[ kept ]]\r\n"                                     \
    "  name = " name ", on = true,\r\n"                                                            \
    "  steer = function() local speed = 3 end,\r\n"                                                \
    "  wheel = { grip = " grip " },\r\n"                                                           \
    "}\r\n"                                                                                        \
    "function report() return speed, lives, car.tint, car.offset.y, car.name, car.wheel.grip "     \
    "end\r\n"

static void marked_variables_are_set_and_saved(void **state) {
    (void)state;
    rig *game = rig_create(TUNED_SCRIPT("5.5", "3", "'#f80'", "reel.vec3(1,2,3)", "'x'", "-1e-3"));
    rig_run(game, 1);
    const reel_fields *fields = reel_tuning_describe(find_panel(game, "main.lua"))->fields;
    assert_int_equal(fields->count, 2);
    assert_string_equal(fields->items[0].doc, "How fast ");
    assert_false(reel_tuning_is_changed(find_panel(game, "main.lua: car")));
    command(game, "main.lua", "speed 0; lives 7");
    command(game, "main.lua: car", "tint #3366cc; offset 0 0.25 0; name \"say \\\"é\\\"\"");
    command(game, "main.lua: car.wheel", "grip 0.1");
    const char *report = "0.0, 7, \"#3366cc\", 0.25, \"say \\\"é\\\"\", 0.1\n";
    assert_string_equal(command(game, NULL, "report()"), report);
    command(game, "main.lua", "speed 21");
    assert_contains(rig_warned(game), "20");

    const char *panels[] = {"main.lua", "main.lua: car", "main.lua: car.wheel"};
    for (int i = 0; i < REEL_COUNT(panels); i++) {
        assert_true(reel_tuning_is_changed(find_panel(game, panels[i])));
        assert_true(reel_tuning_save(game->world, find_panel(game, panels[i]), NULL));
    }
    reel_bytes saved = {0};
    assert_true(reel_source_read(reel_source_folder(game->folder), "main.lua", &saved, NULL));
    assert_string_equal((const char *)saved.data,
                        TUNED_SCRIPT("0.0", "7", "\"#3366cc\"", "reel.vec3(0, 0.25, 0)",
                                     "\"say \\\"é\\\"\"", "0.1"));
    rig_edit(game, "main.lua", (const char *)saved.data);
    assert_false(reel_tuning_is_changed(find_panel(game, "main.lua: car")));
    assert_string_equal(command(game, NULL, "report()"), report);
    rig_edit(game, "main.lua", "\nlocal x = 1 -- @tune 5..1\n");
    assert_contains(rig_warned(game), "main.lua:2: @tune takes a range");
    assert_null(find_panel(game, "main.lua: car"));
    reel_bytes_free(&saved);
    rig_destroy(game);
}

static void a_module_is_tuned_and_an_unsaved_change_outlasts_a_reload(void **state) {
    (void)state;
    const char *module = "return { -- @tune\n  size = { 1, 2 },\n}\n";
    rig *game = rig_create("config = require 'config'\nlocal gain = 1 -- @tune\n");
    test_write(game->folder, "config.lua", module);
    rig_run(game, 1);
    command(game, "config.lua: return", "size 3 4");
    assert_string_equal(command(game, NULL, "config"), "{ size = { 3, 4 } }\n");
    command(game, NULL, "gain = 2");
    rig_edit(game, "main.lua", "-- Edited\nlocal gain = 1 -- @tune\n");
    assert_true(reel_tuning_is_changed(find_panel(game, "main.lua")));
    test_write(game->folder, "main.lua", "local other = 1\n");
    assert_false(reel_tuning_save(game->world, find_panel(game, "main.lua"), &game->error));
    assert_contains(game->error.message, "no longer has a 'gain'");
    rig_destroy(game);
}

static void a_take_replays_commands(void **state) {
    (void)state;
    const char *folder = test_folder();
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/run.take", folder);
    test_write(folder, "main.lua",
               "local step = 1 -- @tune\ntotal = 0\n"
               "function reel.tick() total = total + step end\n");
    reel_timeline_def def = {.world = {.game = reel_script_game(), .folder = folder}};
    reel_timeline *live = reel_timeline_create(&def, NULL);
    const reel_command commands[] = {{"main.lua", "step 10"}, {NULL, "total = total * 2"}};
    for (int tick = 0; tick <= 5; tick++) {
        assert_true(reel_timeline_step(
            live, &(reel_tick_input){.commands = commands, .command_count = tick == 3 ? 2 : 0},
            NULL));
        // Neither of these is recorded, so neither may matter.
        reel_world_tuning(reel_timeline_world(live), 0);
        reel_bytes names = {0};
        reel_world_complete(reel_timeline_world(live), "t", &names);
        reel_bytes_free(&names);
    }
    assert_true(reel_timeline_save(live, path, NULL));
    reel_take *take = reel_take_load(path, NULL);
    def.take = take;
    reel_timeline *again = reel_timeline_create(&def, NULL);
    assert_true(reel_timeline_seek(again, 5, NULL));
    assert_int_equal(reel_timeline_get_status(again).first_difference, -1);
    reel_bytes printed = {0};
    assert_true(reel_world_try(reel_timeline_world(again), "total", &printed, NULL));
    assert_string_equal((const char *)printed.data, "34\n");
    reel_bytes_free(&printed);
    reel_timeline_destroy(again);
    reel_timeline_destroy(live);
    reel_take_destroy(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_run_among_the_files_locals),
        cmocka_unit_test(trials_and_completion_leave_no_trace),
        cmocka_unit_test(marked_variables_are_set_and_saved),
        cmocka_unit_test(a_module_is_tuned_and_an_unsaved_change_outlasts_a_reload),
        cmocka_unit_test(a_take_replays_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
