// Ropes, contact handlers and GUI controls at the edges of their use.
#include "rig.h"

static void a_rope_bears_the_weight_of_any_load(void **state) {
    (void)state;
    expect_ok(
        "local g = -reel.physics.gravity().y\n"
        "local left = 3\n"
        "for i, mass in ipairs { 20, 200, 2000 } do\n"
        "  local hook = reel.spawn { position = { i * 5, 5, 0 } }\n"
        "  local ball = reel.spawn { shape = 'sphere', position = { i * 5, 2, 0 }, mass = mass }\n"
        "  local rope = reel.spawn { parent = hook, rope = {} }\n"
        "  rope:tie(ball, { 0, 0.5, 0 })\n"
        "  reel.after(3, function()\n"
        "    assert(math.abs(rope:rope_tension() - mass * g) < 40) -- the rope weighs too\n"
        "    left = left - 1\n"
        "    if left == 0 then print 'ok' end\n"
        "  end)\n"
        "end",
        190);
}

static void a_handler_outlasts_its_body(void **state) {
    (void)state;
    expect_ok("local floor = reel.spawn { shape = 'box', body = 'static' }\n"
              "floor:on_touch(function() floor:on_touch(nil) print 'ok' end)\n"
              "floor.body = 'none'\n"
              "floor.body = 'static'\n"
              "reel.spawn { shape = 'sphere', position = { 0, 1.2, 0 }, body = 'dynamic' }",
              30);
}

static void a_slider_starts_within_its_range(void **state) {
    (void)state;
    rig *game = rig_create("local panel = reel.open_gui { file = 'a.gui' }\n"
                           "function reel.tick() print(panel:text('s')) end");
    test_write(game->folder, "a.gui", "sliderDef S { rect 0,9,9,9 low 5 high 9 gui \"s\" }");
    rig_run(game, 2);
    assert_string_equal(rig_printed(game), "5\n");
    rig_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rope_bears_the_weight_of_any_load),
        cmocka_unit_test(a_handler_outlasts_its_body),
        cmocka_unit_test(a_slider_starts_within_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
