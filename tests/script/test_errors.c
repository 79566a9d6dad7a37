// What a game maker reads when a script goes wrong, and what a script may reach.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "rig.h"

static void an_error_has_its_place_and_traceback(void **state) {
    (void)state;
    rig *game = rig_create("local enemy = require 'parts.enemy'\n"
                           "function reel.tick()\n  enemy.think()\nend\n");
    test_write(game->folder, "parts/enemy.lua",
               "local enemy = {}\nfunction enemy.think()\n  return enemy.mood.anger\nend\n"
               "return enemy");
    assert_false(rig_try(game, 2));
    assert_string_equal(game->error.message,
                        "parts/enemy.lua:3: attempt to index a nil value (field 'mood')\n"
                        "stack traceback:\n"
                        "\tparts/enemy.lua:3: in function 'think'\n"
                        "\tmain.lua:3: in function <main.lua:2>");
    rig_destroy(game);
}

static void errors_name_the_games_own_line(void **state) {
    (void)state;
    expect_failure("\nreel.spawn { colour = 'red' }",
                   "main.lua:2: reel.spawn: unknown field 'colour' (did you mean 'color'?)");
    expect_failure("\n\nreel.after('soon', print)", "main.lua:3: reel.after: expected seconds");
    expect_failure("reel.start(function()\nreel.wait()\nerror('late')\nend)",
                   "main.lua:3: late\nstack traceback:\n\tmain.lua:3:");
    expect_failure("\nerror({})", "main.lua:2: table: 0x");
    expect_failure("local größe = 1", "main.lua:1:");
    expect_failure("local x = 1\nlocal y = = 2", "main.lua:2:11: unexpected symbol near '='");
    expect_failure("function reel.tick()\n", "main.lua:2:1: 'end' expected");
    expect_failure("require 'nothing'", "main.lua:1: require: no module 'nothing': nothing.lua");
    expect_failure("require 'main'", "main.lua requires itself");
    expect_failure("reel.tick = 3", "reel.tick must be a function, not a number");
    expect_failure("local function f() return 1 + f() end f()", "stack overflow");
    expect_failure(NULL, "main.lua");
}

static void files_load_as_editors_save_them(void **state) {
    (void)state;
    rig *game = rig_create("\xef\xbb\xbf#!/usr/bin/lua\r\nprint(require 'Zoë', require 'pack')\r\n"
                           "print(require 'pack' == require 'pack')\r\nerror('here')");
    test_write(game->folder, "zoë.lua", "return 'caf\xe9'");
    test_write(game->folder, "pack/init.lua", "print(...)");
    assert_false(rig_try(game, 1));
    assert_string_equal(rig_printed(game), "pack\tpack/init.lua\ncafé\ttrue\ntrue\n");
    assert_contains(game->error.message, "main.lua:4: here");
    rig_destroy(game);
}

static void a_game_may_reuse_standard_names(void **state) {
    (void)state;
    expect_ok(
        "type, pairs, error, coroutine = 1, 2, 3, 4\n"
        "reel.start(function() reel.wait(reel.tween({ x = 0 }, { x = 1 }, 0)) print 'ok' end)",
        5);
}

static void a_cancelled_coroutine_closes_its_variables(void **state) {
    (void)state;
    expect_ok("reel.start(function()\n"
              "  local guard <close> = setmetatable({}, { __close = function() print 'ok' end })\n"
              "  reel.wait(9)\nend):cancel()",
              1);
}

static void a_script_stays_in_its_folder(void **state) {
    (void)state;
    char folder[REEL_PATH_SIZE], link[REEL_PATH_SIZE];
    const char *outside = test_folder();
    snprintf(folder, sizeof folder, "%s/game", outside);
    snprintf(link, sizeof link, "%s/game/link.lua", outside);
    test_write(outside, "other.lua", "return 1");
    test_write(folder, "compiled.lua", "\033Lua");
    assert_int_equal(symlink("../other.lua", link), 0);
    const char *attempts[][2] = {
        {"require '../other'", "no module"},
        {"require 'link'", "outside the game's folder"},
        {"reel.read_text '../other.lua'", "outside the game's folder"},
        {"require 'compiled'", "compiled.lua:1:1: this is compiled Lua"},
        {"os.execute 'true'", "only --unsafe gives scripts"},
    };
    for (int i = 0; i < REEL_COUNT(attempts); i++) {
        rig *game = rig_create_with(attempts[i][0], (reel_world_def){.folder = folder});
        assert_false(rig_try(game, 1));
        assert_contains(game->error.message, attempts[i][1]);
        rig_destroy(game);
    }
}

static void an_unsafe_script_has_the_whole_library(void **state) {
    (void)state;
    rig *game =
        rig_create_with("local file = io.tmpfile() file:write 'kept' file:seek 'set'\n"
                        "print(file:read 'a', load(string.dump(function() return 1 end))())\n"
                        "print(require 'os' == os, next { [file] = 1 } == file)",
                        (reel_world_def){.unsafe = true});
    rig_run(game, 1);
    reel_world_hash(game->world, true);
    assert_string_equal(rig_printed(game), "kept\t1\ntrue\ttrue\n");
    rig_destroy(game);
}

static void running_out_of_memory_cannot_be_caught(void **state) {
    (void)state;
    rig *game = rig_create_with("pcall(function() local t while true do t = { t } end end)",
                                (reel_world_def){.memory = 4});
    assert_false(rig_try(game, 1));
    assert_contains(game->error.message, "used up its 4 MB; raise world_memory in game.reel");
    rig_destroy(game);
}

static const char *const endless_loops[] = {
    "function reel.tick()\nwhile true do end end",
    "function reel.tick()\nwhile true do pcall(function() while true do end end) end end",
    "reel.start(function() reel.wait()\nwhile true do end end)",
    "function reel.tick()\ntable.sort({ 1, 2 }, function() repeat until false end) end",
};

static void expect_interruption(rig *game) {
    assert_false(rig_try(game, 1));
    assert_contains(game->error.message, "main.lua:2: the script was interrupted");
}

// It waits for the loop by the CPU time of the process, however busy the machine is.
static void *interrupt_soon(void *world) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 30;)
        usleep(5000);
    reel_world_interrupt(world);
    return NULL;
}

static void a_thread_interrupts_an_endless_loop(void **state) {
    (void)state;
    for (int i = 0; i < REEL_COUNT(endless_loops); i++) {
        rig *game = rig_create(endless_loops[i]);
        rig_run(game, 1);
        pthread_t watchdog;
        pthread_create(&watchdog, NULL, interrupt_soon, game->world);
        expect_interruption(game);
        pthread_join(watchdog, NULL);
        rig_destroy(game);
    }
}

static reel_world *alarmed_world;

static void on_alarm(int signal_number) {
    (void)signal_number;
    reel_world_interrupt(alarmed_world); // NOLINT(bugprone-signal-handler)
}

static void a_signal_interrupts_an_endless_loop(void **state) {
    (void)state;
    rig *game = rig_create(endless_loops[0]);
    rig_run(game, 1);
    reel_snapshot *before = reel_world_snapshot(game->world, NULL);
    alarmed_world = game->world;
    signal(SIGVTALRM, on_alarm);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 30000}, NULL);
    expect_interruption(game);

    assert_true(reel_world_restore(game->world, before, NULL));
    reel_snapshot_destroy(before);
    rig_edit(game, "main.lua", "function reel.tick() print 'fixed' end");
    assert_string_equal(rig_printed(game), "fixed\n");
    rig_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_has_its_place_and_traceback),
        cmocka_unit_test(errors_name_the_games_own_line),
        cmocka_unit_test(files_load_as_editors_save_them),
        cmocka_unit_test(a_game_may_reuse_standard_names),
        cmocka_unit_test(a_cancelled_coroutine_closes_its_variables),
        cmocka_unit_test(a_script_stays_in_its_folder),
        cmocka_unit_test(an_unsafe_script_has_the_whole_library),
        cmocka_unit_test(running_out_of_memory_cannot_be_caught),
        cmocka_unit_test(a_thread_interrupts_an_endless_loop),
        cmocka_unit_test(a_signal_interrupts_an_endless_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
