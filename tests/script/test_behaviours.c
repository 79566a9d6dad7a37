#include "rig.h"

static void the_most_urgent_runs_and_interrupts(void **state) {
    (void)state;
    rig *game = rig_create(
        "local bot = reel.spawn {}\n"
        "local function say(text) print(reel.ticks() .. ' ' .. bot.doing .. ': ' .. text) end\n"
        "bot:behave {\n"
        "  { name = 'flee', when = function() return reel.ticks() == 5 and 'fire' end,\n"
        "    run = function(self, reason) say(reason); reel.wait(2 / 60); say('safe') end },\n"
        "  { name = 'rest', run = function(self)\n"
        "      assert(self == bot)\n"
        "      local _ <close> = setmetatable({}, { __close = function() print('woken') end })\n"
        "      say('lies down'); reel.wait(100); say('never')\n"
        "  end },\n"
        "}\n"
        "reel.after(10 / 60, function() bot:behave(); say('stopped') end)\n");
    rig_run(game, 30);
    assert_string_equal(rig_printed(game), "1 rest: lies down\nwoken\n5 flee: fire\n7 flee: safe\n"
                                           "8 rest: lies down\nwoken\n10 : stopped\n");
    rig_destroy(game);
}

static void a_behaviour_may_end_its_entity_or_its_list(void **state) {
    (void)state;
    expect_ok(
        "local runs, one, two = 0, reel.spawn {}, reel.spawn {}\n"
        "local function count() runs = runs + 1; reel.wait(100) end\n"
        "one:behave { { name = 'a', run = function() one:remove(); reel.wait(); error() end } }\n"
        "two:behave { { name = 'b', run = function()\n"
        "  two:behave { { name = 'c', run = count } }; reel.wait(); error()\n"
        "end } }\n"
        "reel.after(0.2, function() assert(runs == 1 and two.doing == 'c'); print('ok') end)\n",
        20);
}

static void walk_to_waits_and_survives_a_rewind(void **state) {
    (void)state;
    rig *game = rig_create("reel.spawn { shape = 'box', size = { 12, 1, 12 }, position = { y = "
                           "-0.5 }, body = 'static' }\n"
                           "reel.nav.build()\n"
                           "local bot = reel.spawn {}\n"
                           "bot:add_agent()\n"
                           "bot:behave { { name = 'errand', run = function()\n"
                           "  print(bot:walk_to { 4, 0, 0 }, math.floor(bot.position.x + 0.5), "
                           "math.floor(reel.time() + 0.5))\n"
                           "  print(bot:walk_to { 90, 0, 0 })\n"
                           "  reel.wait(100)\n"
                           "end } }\n");
    rig_run(game, 20);
    reel_snapshot *snapshot = reel_world_snapshot(game->world, NULL);
    for (int round = 0; round < 2; round++) {
        assert_true(reel_world_restore(game->world, snapshot, NULL));
        rig_run(game, 70);
        assert_string_equal(rig_printed(game), "true\t4\t1\nfalse\n");
    }
    reel_snapshot_destroy(snapshot);
    rig_destroy(game);
}

static void mistakes_are_named(void **state) {
    (void)state;
    expect_failure(
        "reel.spawn {}:behave { { name = 'a', run = print, whne = print } }",
        "main.lua:1: entity:behave: behaviour 1: unknown field 'whne' (did you mean 'when'?)");
    expect_failure("reel.spawn {}:behave { { name = 'a' } }", "run: expected a function, got nil");
    expect_failure("reel.spawn {}:behave { name = 'a', run = print }", "a list of behaviours");
    expect_failure("reel.spawn {}:walk_to { 1, 0, 0 }", "only in a behaviour");
    expect_failure("reel.spawn {}:behave { { name = 'a', run = function()\nerror('oops') end } }",
                   "main.lua:2: oops");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_urgent_runs_and_interrupts),
        cmocka_unit_test(a_behaviour_may_end_its_entity_or_its_list),
        cmocka_unit_test(walk_to_waits_and_survives_a_rewind),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
