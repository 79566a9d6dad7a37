// Editing a script while its game runs.
#include <stdio.h>

#include "rig.h"

// Runs `before` for three ticks, then `after` for one, and compares what that one prints.
static void expect_after_edit(const char *before, const char *after, const char *expected) {
    rig *game = rig_create(before);
    rig_run(game, 3);
    rig_printed(game);
    rig_edit(game, "main.lua", after);
    assert_string_equal(rig_warned(game), "");
    assert_string_equal(rig_printed(game), expected);
    rig_destroy(game);
}

// The same for a script in which `%s` is first 1 and then 2.
static void expect_after_change(const char *format, const char *expected) {
    char before[2048], after[2048];
    snprintf(before, sizeof before, format, "1");
    snprintf(after, sizeof after, format, "2");
    expect_after_edit(before, after, expected);
}

static void what_the_top_level_made_is_replaced_and_not_doubled(void **state) {
    (void)state;
    expect_after_change("reel.spawn { name = 'ground' }\n"
                        "reel.spawn { name = 'wall%s' }\n"
                        "reel.every(0, function() print(reel.count(), reel.find('wall1')) end)\n",
                        "2\tnil\n");
    expect_after_change("local fox = reel.spawn { scale = %s }\n"
                        "local hat = reel.spawn { parent = fox }\n"
                        "reel.every(0, function() fox:move { 1, 0, 0 } end)\n"
                        "function reel.tick() print(reel.count(), hat:parent() == fox) end\n",
                        "2\ttrue\n");
    rig *game = rig_create("reel.spawn()\nfunction reel.tick() print(reel.count()) end");
    rig_run(game, 1);
    rig_edit(game, "main.lua", "reel.spawn {}\ndo reel.spawn() error 'no' end");
    assert_string_equal(rig_printed(game), "1\n");
    rig_destroy(game);
}

static void an_edited_local_takes_effect_and_the_rest_survive(void **state) {
    (void)state;
    expect_after_change("local SPEED = %s\nlocal hero\nlocal steps = 0\n"
                        "function reel.load() hero = reel.spawn() end\n"
                        "function reel.tick()\n"
                        "  hero:move { SPEED, 0, 0 } steps = steps + 1\n"
                        "  print(hero.position.x, steps, reel.count())\nend",
                        "4.0\t3\t1\n");
    expect_after_change("local x, SPEED <const>, none = 0, %s\n"
                        "function reel.tick() x = x + SPEED print(x, none) end",
                        "4\tnil\n");
    expect_after_change("local N <const> = %s local kept = { function() print(N) end }\n"
                        "function reel.tick() kept[1]() end",
                        "2\n");
    expect_after_change("local x = %s local x = 0 function reel.tick() x = x + 1 print(x) end",
                        "3\n");
}

static void an_edit_of_layout_or_comments_is_no_edit(void **state) {
    (void)state;
    expect_after_edit("local n = { 0 }; function reel.tick() n[1] = n[1] + 1 print(n[1]) end",
                      "--[==[ local n = ]] ]==]\nlocal n =\n{\n 0 -- end\n}\n"
                      "function reel.tick() n[1] = n[1] + 1 print(n[1]) end -- last",
                      "3\n");
}

static void a_constant_follows_the_one_that_it_is_made_from(void **state) {
    (void)state;
    expect_after_change("local BASE = %s\nlocal DOUBLE = BASE * 2\nlocal x = BASE\n"
                        "local hero = reel.spawn { position = { BASE, 0, 0 } }\n"
                        "function reel.tick() x = x + 10 print(DOUBLE, x, reel.count()) end",
                        "4\t31\t1\n");
}

static void the_file_runs_again_but_does_not_refill_kept_locals(void **state) {
    (void)state;
    expect_after_change("local list, hero = {}\nfor i = 1, 3 do list[#list + 1] = i end\n"
                        "table.insert(list, 4) hero = reel.spawn()\nprint 'again'\n"
                        "function reel.tick() print(#list, reel.count(), %s) end",
                        "again\n4\t1\t2\n");
}

static void what_the_game_holds_gets_the_new_functions(void **state) {
    (void)state;
    expect_after_change("local function beat() print(%s) end\n"
                        "function reel.load() reel.every(0, beat) end",
                        "2\n");
    expect_after_change("local Cat = {} Cat.__index = Cat\nfunction Cat:say() print(%s) end\n"
                        "local cat = setmetatable({}, Cat)\nfunction reel.tick() cat:say() end",
                        "2\n");
    expect_after_change(
        "local Cat = { lives = %s } Cat.__index = Cat\n"
        "local cat = setmetatable({}, Cat)\nfunction reel.tick() print(cat.lives) end",
        "2\n");
    expect_after_change("local states = { idle = function() print(%s) end }\nlocal current\n"
                        "function reel.tick() current = current or states.idle current() end",
                        "2\n");
    expect_after_edit("function reel.tick() print(1) end", "", "");
}

static void a_running_coroutine_keeps_its_code_and_shares_the_locals(void **state) {
    (void)state;
    expect_after_change("local STEP = %1$s\nlocal total = 0\n"
                        "local function count() while true do\n"
                        "  reel.wait() total = total + STEP print(%1$s, total) end end\n"
                        "function reel.load() reel.start(count) end\n"
                        "function reel.draw() print(total) end",
                        "1\t4\n4\n");
}

static void a_module_changes_for_those_who_hold_it(void **state) {
    (void)state;
    rig *game = rig_create("local settings, counter = require 'settings', require 'lib.counter'\n"
                           "local step = counter.step\n"
                           "function reel.tick() print(settings.speed, step()) end");
    test_write(game->folder, "settings.lua", "return { speed = 1 }");
    test_write(game->folder, "lib/counter.lua",
               "local M, n = {}, 0 function M.step() n = n + 1 return n end return M");
    rig_run(game, 2);
    rig_edit(game, "settings.lua", "return { speed = 5 }");
    rig_edit(game, "lib/counter.lua",
             "local M, n = {}, 0 function M.step() n = n + 10 return n end return M");
    rig_edit(game, "unused.lua", "error 'never runs'");
    assert_string_equal(rig_printed(game), "1\t1\n5\t2\n5\t12\n5\t22\n");
    assert_string_equal(rig_warned(game), "");
    rig_destroy(game);
}

#define COUNTER "local n = 0\nlocal M = {}\nfunction reel.tick() n = n + 1 print(n, M.mark) end\n"

static void a_broken_edit_leaves_the_old_version_running(void **state) {
    (void)state;
    rig *game = rig_create(COUNTER);
    rig_run(game, 1);
    rig_edit(game, "main.lua", COUNTER "if then");
    assert_contains(rig_warned(game), "main.lua:4:4: unexpected symbol near 'then'");
    rig_edit(game, "main.lua",
             COUNTER "function reel.tick() end M.mark = 1 reel.every(0, print)\nerror 'no'");
    assert_contains(rig_warned(game), "main.lua:5: no");
    rig_edit(game, "main.lua", COUNTER "M.mark = 2");
    assert_string_equal(rig_printed(game), "1\tnil\n2\tnil\n3\t2\n");
    rig_destroy(game);
}

static void fixing_a_new_module_finishes_the_edit_that_needs_it(void **state) {
    (void)state;
    rig *game = rig_create("");
    rig_run(game, 1);
    rig_edit(game, "main.lua", "print(require 'new')");
    assert_contains(rig_warned(game), "main.lua:1: require: no module 'new'");
    rig_edit(game, "new.lua", "return (");
    assert_contains(rig_warned(game), "new.lua:1:");
    rig_edit(game, "new.lua", "return 'found'");
    assert_string_equal(rig_printed(game), "found\n");
    rig_destroy(game);
}

// Each kind of statement and token, so that the rewriting has to find every boundary.
#define EVERYTHING                                                                                 \
    "local a, b = 0x1p-2, 1e+3 local s = 'end\\'' .. \"--\\z\n \" .. [=[ ]] local ]=];;\n"         \
    "local t <const> = { f = function(...) local a = ... return a end, [1] = -.5 }\n"              \
    "do local a = 1 end repeat local r = true until r or a if a then elseif b then else end\n"     \
    "goto on ::on:: while not a do break end for _ in pairs { function() do end end } do end\n"    \
    "local u = t.f 'x' :upper() and #t\n;(print)('ran') local v local w = ...\n"                   \
    "function t.g() end function t:h() end t.i = function() end local function j() end\n"          \
    "local c <close> = nil function reel.tick() a = a + 1 print(a, b, s, u, v, w, %s)\n"           \
    "error 'line 10' end return t;"

static void any_syntax_is_kept_on_its_line(void **state) {
    (void)state;
    char text[2048];
    snprintf(text, sizeof text, EVERYTHING, "1");
    rig *game = rig_create(text);
    rig_run(game, 1);
    int size = snprintf(text, sizeof text, EVERYTHING, "2");
    reel_tick_input input = {.changes = &(reel_file_change){"main.lua", text, size},
                             .change_count = 1};
    assert_false(reel_world_step(game->world, &input, &game->error));
    assert_string_equal(rig_warned(game), "");
    assert_string_equal(rig_printed(game),
                        "ran\nran\n1.25\t1000.0\tend'-- ]] local \t1\tnil\tmain\t2\n");
    assert_contains(game->error.message, "main.lua:10: line 10");
    rig_destroy(game);
}

static void a_file_at_the_limit_of_locals_runs_but_is_not_reloaded(void **state) {
    (void)state;
    reel_bytes text = {0};
    for (int i = 0; i < 200; i++)
        reel_bytes_print(&text, "local v%d = %d\n", i, i);
    reel_bytes_print(&text, "function reel.tick() print(v199) end");
    rig *game = rig_create((const char *)text.data);
    rig_run(game, 1);
    rig_edit(game, "main.lua", (const char *)text.data);
    assert_contains(rig_warned(game), "200 top-level locals");
    assert_string_equal(rig_printed(game), "199\n");
    reel_bytes_free(&text);
    rig_destroy(game);
}

static void many_reloads_keep_the_state_and_the_memory(void **state) {
    (void)state;
    const char *format = "local STEP = %d\nlocal total = 0\nlocal hero = reel.spawn()\n"
                         "function reel.tick() total = total + STEP collectgarbage()\n"
                         "print(total, reel.count()) end %s";
    char text[512];
    snprintf(text, sizeof text, format, 0, "");
    rig *game = rig_create(text);
    rig_run(game, 1);
    size_t early_use = 0;
    for (int i = 1, step = 0, total = 0; i <= 200; i++) {
        const char *flaw = i % 7 == 0 ? "(" : i % 11 == 0 ? "error()" : "";
        snprintf(text, sizeof text, format, i, flaw);
        rig_edit(game, "main.lua", text);
        step = *flaw ? step : i;
        total += step;
        snprintf(text, sizeof text, "%d\t1\n", total);
        assert_string_equal(rig_printed(game), text);
        early_use = i == 20 ? reel_arena_used(reel_world_arena(game->world)) : early_use;
    }
    assert_true(reel_arena_used(reel_world_arena(game->world)) < early_use + 16384);
    rig_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_top_level_made_is_replaced_and_not_doubled),
        cmocka_unit_test(an_edited_local_takes_effect_and_the_rest_survive),
        cmocka_unit_test(an_edit_of_layout_or_comments_is_no_edit),
        cmocka_unit_test(a_constant_follows_the_one_that_it_is_made_from),
        cmocka_unit_test(the_file_runs_again_but_does_not_refill_kept_locals),
        cmocka_unit_test(what_the_game_holds_gets_the_new_functions),
        cmocka_unit_test(a_running_coroutine_keeps_its_code_and_shares_the_locals),
        cmocka_unit_test(a_module_changes_for_those_who_hold_it),
        cmocka_unit_test(a_broken_edit_leaves_the_old_version_running),
        cmocka_unit_test(fixing_a_new_module_finishes_the_edit_that_needs_it),
        cmocka_unit_test(any_syntax_is_kept_on_its_line),
        cmocka_unit_test(a_file_at_the_limit_of_locals_runs_but_is_not_reloaded),
        cmocka_unit_test(many_reloads_keep_the_state_and_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
