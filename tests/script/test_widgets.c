// A game's widgets, from Lua.
#include <reel/ui.h>

#include "rig.h"

static const char clicked_script[] =
    "local ui, settings = reel.ui, { lives = 3, name = 'a', on = false }\n"
    "local shape = 1\n"
    "function reel.draw()\n"
    "  shape = ui.tabs(shape, { 'one', 'two' })\n"
    "  ui.inspect('Settings', settings)\n"
    "  if reel.ticks() == 60 then\n"
    "    print(shape, settings.lives, settings.name, settings.on, ui.wants_pointer())\n"
    "  end\n"
    "end\n"
    "function reel.demo()\n"
    "  local row = ({ [2] = 0, [8] = 1, [14] = 2, [26] = 3, [38] = 4 })[reel.ticks()]\n"
    "  if row then\n"
    "    reel.input.point { 250, 65 + 26 * row }\n"
    "    reel.input.tap('mouse:left')\n"
    "  elseif reel.ticks() == 20 or reel.ticks() == 32 then\n"
    "    reel.input.type('7.2')\n"
    "    reel.input.tap('key:enter')\n"
    "  end\n"
    "end\n";

static void widgets_are_played_and_rewound_with_the_world(void **state) {
    (void)state;
    rig *game = rig_create_with(clicked_script, (reel_world_def){.demo = true});
    rig_run(game, 18);
    assert_true(reel_ui_wants_keys(game->world));
    reel_snapshot *typing = reel_world_snapshot(game->world, NULL);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        rig_run(game, 43);
        assert_string_equal(rig_printed(game), "2\t7\ta7.2\ttrue\ttrue\n");
        hashes[i] = reel_world_hash(game->world, true);
        assert_true(reel_world_restore(game->world, typing, NULL));
    }
    assert_int_equal(hashes[0], hashes[1]);
    reel_snapshot_destroy(typing);
    rig_destroy(game);
}

static void misuse_fails_the_tick(void **state) {
    (void)state;
    expect_failure("reel.ui.window('Open')", "lack 1 pop");
    expect_failure("\nreel.ui.pop()", "main.lua:2: reel.ui.pop: a pop has nothing to end");
    expect_failure("reel.ui.slider('x', 0, 5, 1)", "low, 5, must be below its high, 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widgets_are_played_and_rewound_with_the_world),
        cmocka_unit_test(misuse_fails_the_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
