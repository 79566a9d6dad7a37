// Bodies, characters, ropes and springs as a Lua game sees them.
#include "rig.h"

// Runs a script as a coroutine, with `near` at hand.
static void play(int ticks, const char *script) {
    reel_bytes text = {0};
    reel_bytes_print(&text,
                     "local function near(a, b, slack) if not (math.abs(a - b) <= slack) then "
                     "error(a .. ' is not ' .. b, 2) end end "
                     "function reel.load() reel.start(function() %s print('ok') end) end",
                     script);
    expect_ok((const char *)text.data, ticks);
    reel_bytes_free(&text);
}

static void shapes_rest_on_the_colliders_that_fit_them(void **state) {
    (void)state;
    play(200, "reel.spawn { shape = 'plane', size = { 60, 1, 60 }, body = 'static' }\n"
              "local things = {}\n"
              "for i, shape in ipairs { 'box', 'sphere', 'cylinder', 'cone', 'torus' } do\n"
              "  things[i] = reel.spawn { shape = shape, size = { 1, 0.5, 1 }, scale = 2,\n"
              "    position = { 4 * i, 1, 0 }, body = 'dynamic' }\n"
              "end\n"
              "near(things[1].mass, 500 * 2 * 1 * 2, 0.1)\n"
              "reel.wait(3)\n"
              "for _, thing in ipairs(things) do near(thing.position.y, 0.5, 0.02) end\n"
              "assert(not things[1]:is_awake())\n");
}

static void forces_and_impulses_follow_newton(void **state) {
    (void)state;
    play(70, "reel.physics.configure { gravity = { 0, 0, 0 } }\n"
             "local ball = reel.spawn { shape = 'sphere', mass = 4, velocity = { 1, 0, 0 } }\n"
             "ball:add_impulse { 0, 8, 0 }\n"
             "for _ = 1, 60 do ball:add_force { 0, 0, 12 } reel.wait() end\n"
             "near(ball.velocity:distance { 1, 2, 3 }, 0, 0.06)\n"
             "ball:add_impulse_at({ 1, 0, 0 }, ball.position + { 0, 0, 0.5 })\n"
             "near(ball.spin.y, 0.5 / (0.4 * 4 * 0.25), 0.01)\n"
             "ball.body = 'none'\n"
             "assert(reel.physics.counts().bodies == 0)\n");
}

static void a_model_is_a_mesh_or_a_hull(void **state) {
    (void)state;
    play(
        10,
        "local function pit(depth)\n"
        "  reel.define_mesh('pit', { positions = { { 0, -depth, 0 }, { -2, 0, -2 }, { -2, 0, 2 },\n"
        "    { 2, 0, 2 }, { 2, 0, -2 } }, indices = { 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2 } })\n"
        "end\n"
        "local function floor() return reel.physics.raycast({ 2, 9, 0.1 }, { 2, -9, 0.1 }).point.y "
        "end\n"
        "pit(1)\n"
        "local ground = reel.spawn { model = 'pit', scale = 2, body = 'static' }\n"
        "near(floor(), -1, 0.001)\n"
        "pit(3)\n"
        "near(floor(), -3, 0.001)\n"
        "ground.body = 'dynamic'\n"
        "near(floor(), 0, 0.001)\n"
        "near(ground.mass, 500 * 8 * 8 * 6 / 3, 10)\n"
        "ground:add_height_field { heights = { 0, 4, 0, 4 }, spacing = 8 }\n"
        "near(floor(), 3, 0.001)\n");
}

static void queries_find_entities(void **state) {
    (void)state;
    play(5, "local wall = reel.spawn { shape = 'box', position = { 5, 0, 0 }, collider = { layers "
            "= 2 } }\n"
            "local zone = reel.spawn { position = { 2, 0, 0 }, collider = { sensor = true } }\n"
            "local from, to = { 0, 0, 0 }, { 9, 0, 0 }\n"
            "local hit = reel.physics.raycast(from, to)\n"
            "assert(hit.entity == wall and hit.collider == 1)\n"
            "near(hit.distance, 4.5, 1e-4) near(hit.normal.x, -1, 1e-4)\n"
            "assert(reel.physics.raycast(from, to, { sensors = true }).entity == zone)\n"
            "assert(not reel.physics.raycast(from, to, { mask = 1 }))\n"
            "assert(not reel.physics.raycast(from, to, { ignore = wall }))\n"
            "near(reel.physics.shapecast({ size = 2 }, to).distance, 3.5, 0.002)\n"
            "assert(#reel.physics.overlap({ size = 20 }, { sensors = true }) == 2)\n"
            "wall:teleport { 7, 0, 0 }\n"
            "near(reel.physics.raycast(from, to).distance, 6.5, 1e-4)\n");
}

static void handlers_may_remove_bodies_and_every_touch_ends(void **state) {
    (void)state;
    play(200,
         "local floor = reel.spawn { shape = 'box', size = { 40, 1, 40 }, body = 'static' }\n"
         "local zone = reel.spawn { size = { 40, 1, 40 }, position = { 0, 3, 0 }, tags = 'zone',\n"
         "  collider = { sensor = true } }\n"
         "local touches, parts, entered = 0, 0, 0\n"
         "floor:on_touch(function(other, contact)\n"
         "  assert(contact.entity == floor and contact.normal.y < -0.99)\n"
         "  near(contact.speed, math.sqrt(2 * 9.81 * 5), 0.4)\n"
         "  touches = touches + 1\n"
         "  other:remove()\n"
         "end)\n"
         "floor:on_part(function(other) assert(not other:exists()) parts = parts + 1 end)\n"
         "for i = 1, 30 do\n"
         "  reel.spawn { shape = 'sphere', position = { i % 6 * 2, 6, i // 6 * 2 }, body = "
         "'dynamic' }\n"
         "    :on_part(function(other) assert(other == zone) end)\n"
         "end\n"
         "for _ = 1, 120 do\n"
         "  for _, contact in ipairs(reel.physics.contacts('zone')) do\n"
         "    assert(contact.entity == zone and contact.sensor)\n"
         "    entered = entered + (contact.kind == 'begin' and 1 or 0)\n"
         "  end\n"
         "  reel.wait()\n"
         "end\n"
         "assert(touches == 30 and parts == 30 and entered == 30 and reel.count() == 2)\n");
}

static void a_kinematic_entity_carries_what_is_on_it(void **state) {
    (void)state;
    play(330,
         "local lift = reel.spawn { shape = 'box', size = { 4, 1, 4 }, body = 'kinematic' }\n"
         "local crate = reel.spawn { shape = 'box', position = { -1, 1, 0 }, body = 'dynamic' }\n"
         "local hero = reel.spawn { shape = 'capsule', size = { 0.6, 2, 0.6 }, position = { 1, "
         "1.5, 0 },\n"
         "  character = {} }\n"
         "reel.wait(0.5)\n"
         "reel.wait(reel.tween(lift, { position = { 3, 2, 0 } }, 3))\n"
         "reel.wait(1)\n"
         "near(lift.position:distance { 3, 2, 0 }, 0, 1e-3)\n"
         "near(crate.position:distance { 2, 3, 0 }, 0, 0.05)\n"
         "near(hero.position:distance { 4, 3.5, 0 }, 0, 0.02)\n"
         "assert(hero:footing().ground == lift and lift.velocity:length() == 0)\n");
}

static void water_floats_and_blasts_scatter(void **state) {
    (void)state;
    play(700, "reel.spawn { size = { 20, 10, 20 }, position = { 0, -5, 0 }, collider = { "
              "liquid_density = 1000 } }\n"
              "local raft = reel.spawn { shape = 'box', size = { 4, 1, 4 }, body = 'dynamic',\n"
              "  collider = { density = 250 } }\n"
              "reel.wait(10)\n"
              "near(raft.position.y, 0.25, 0.02)\n"
              "reel.physics.explode { position = { -3, 0.25, 0 } }\n"
              "assert(raft.velocity.x > 0.1)\n");
}

static void joints_turn_and_break(void **state) {
    (void)state;
    play(130,
         "local door = reel.spawn { shape = 'box', position = { 5, 0, 0 }, mass = 10 }\n"
         "local hinge = door:join(nil, { kind = 'hinge', drive = { motor_force = 1000, motor_speed "
         "= 1 } })\n"
         "local lamp = reel.spawn { shape = 'sphere', position = { -5, 0, 0 }, mass = 10 }\n"
         "local hook = lamp:join(nil, { break_force = 200 })\n"
         "local broken\n"
         "lamp:on_break(function(_, contact) broken = contact.joint end)\n"
         "reel.wait(1)\n"
         "near(hinge:status().value, 1, 0.05) near(door.position:distance { 5, 0, 0 }, 0, 0.01)\n"
         "near(hook:status().force:length(), 98.1, 2)\n"
         "lamp:add_force { 0, -500, 0 }\n"
         "reel.wait(0.1)\n"
         "assert(broken == hook and not hook:exists())\n");
}

static void characters_trip_sensors_and_are_knocked_back(void **state) {
    (void)state;
    play(300,
         "reel.spawn { shape = 'box', size = { 60, 1, 60 }, position = { 0, -0.5, 0 }, body = "
         "'static' }\n"
         "local hero = reel.spawn { character = {} }\n"
         "local plate = reel.spawn { size = { 1, 0.2, 1 }, position = { 2, 0, 0 },\n"
         "  collider = { sensor = true } }\n"
         "local log = ''\n"
         "plate:on_touch(function(other) log = log .. (other == hero and 'in ' or '') end)\n"
         "plate:on_part(function(other) log = log .. (other == hero and 'out' or '') end)\n"
         "for _ = 1, 60 do hero:walk { 4, 0, 0 } reel.wait() end\n"
         "reel.wait(0.2)\n"
         "assert(log == 'in out', log)\n"
         "assert(hero:is_grounded() and hero.velocity:length() == 0 and hero:try_height(1.5))\n"
         "assert(reel.physics.raycast({ 9, 1, 0 }, { 0, 1, 0 }).entity == hero)\n"
         "local x = hero.position.x\n"
         "reel.spawn { shape = 'sphere', mass = 700, position = { x + 2, 1, 0 }, velocity = { "
         "-12, 0, 0 } }\n"
         "reel.wait(0.4)\n"
         "assert(hero.position.x < x - 2)\n"
         "hero:teleport { 0, 0, 9 }\n"
         "hero.velocity = { 0, 0, 0 }\n"
         "reel.wait(0.2)\n"
         "hero:add_impulse { 0, 70 * 5, 0 }\n"
         "reel.wait(0.25)\n"
         "near(hero.position.y, 25 / (2 * 19.62), 0.02)\n");
}

static void a_rope_bears_a_body_until_it_is_untied(void **state) {
    (void)state;
    play(500, "local crate = reel.spawn { shape = 'box', position = { 0, -3.5, 0 }, mass = 50,\n"
              "  physics = { damping = 2 } }\n"
              "local rope = reel.spawn { rope = {} }\n"
              "rope:tie(crate, { 0, 0.5, 0 })\n"
              "near(rope.rope_length, 3, 1e-4)\n"
              "reel.wait(1)\n"
              "near(crate.position.y, -3.5, 0.02) near(rope:rope_tension(), 9.81 * 51.5, 25)\n"
              "reel.tween(rope, { rope_length = 2, position = { 1, 0, 0 } }, 1)\n"
              "reel.wait(6)\n"
              "near(crate.position:distance { 1, -2.5, 0 }, 0, 0.05)\n"
              "local points = rope:rope_points()\n"
              "near(points[#points]:distance(crate:to_world { 0, 0.5, 0 }), 0, 1e-3)\n"
              "rope:untie()\n"
              "reel.wait(0.5)\n"
              "assert(crate.position.y < -3 and reel.physics.counts().bodies == 1)\n"
              "rope:tie(crate) crate:remove()\n"
              "reel.wait()\n"
              "rope:remove()\n"
              "assert(reel.physics.counts().bodies == 0)\n");
}

static void springs_and_integrators_take_every_kind_of_value(void **state) {
    (void)state;
    play(2, "local share = 1 - (1 + math.pi) * math.exp(-math.pi)\n"
            "near(reel.spring(0):follow(10, 0.25), 10 * share, 1e-12)\n"
            "near(reel.spring { 0, 0, 0 }:follow({ 0, 2, 0 }, 0.25).y, 2 * share, 1e-12)\n"
            "near(reel.spring('black'):follow('#f00', 0.25).r, share, 1e-6)\n"
            "near(reel.spring(reel.quat()):follow({ yaw = 1 }, 0.25):angle_to(reel.quat()), share, "
            "1e-5)\n"
            "near(reel.spring(0):follow_angle(2 * math.pi - 1, 0.25), -share, 1e-9)\n"
            "local function fall() return { 0, -10 } end\n"
            "local position, velocity = reel.integrate(fall, { 0, 0 }, { 1, 0 }, 2)\n"
            "near(position:distance { 2, -20 } + velocity:distance { 1, -20 }, 0, 1e-12)\n"
            "assert(reel.integrate(function(x) return -x end, 1, 0, 0.5, 'euler') == 1)\n"
            "assert(reel.integrate(function(x) return -x end, 1, 0, 0.5, 'midpoint') == 0.875)\n");
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"reel.spawn { shape = 'box' }:add_force { 1, 0, 0 }", "has no body"},
        {"reel.spawn { body = 'dynamic' }:add_force { 0 / 0, 0, 0 }", "finite"},
        {"reel.spawn { body = 'dinamic' }", "did you mean 'dynamic'"},
        {"reel.spawn { shape = 'box', scale = { 1, 0, 1 }, body = 'dynamic' }", "size"},
        {"reel.spawn { shape = 'box', body = 'dynamic', collider = { shape = 'mesh' } }", "mesh"},
        {"reel.spawn { collider = { shape = 'hull' } }", "needs points"},
        {"reel.spawn { physics = { position = { 1, 0, 0 } } }", "where its entity is"},
        {"reel.spawn { body = 'static' }.position = { 1e9, 0, 0 }", "must stay within"},
        {"reel.spawn { body = 'dynamic' }:jump()", "not a character"},
        {"reel.spawn { body = 'dynamic', character = {} }", "its own body"},
        {"reel.spawn { rope = {} }.body = 'static'", "cannot have a body"},
        {"reel.spawn {}:untie()", "not a rope"},
        {"reel.spawn { rope = {} }.rope_length = -1", "length must be"},
        {"reel.spawn {}:on_touch(print)", "has no body"},
        {"reel.spawn {}:add_height_field { heights = { 1, 2, 3 } }", "do not fill"},
        {"local j = reel.spawn { mass = 1 }:join() j:remove() j:status()", "removed"},
        {"reel.spawn { body = 'static' } reel.spawn { mass = 1 }:on_touch(function() error('oh') "
         "end)",
         "main.lua:1"},
        {"reel.spring(0):follow { 1, 2 }", "expected a number"},
        {"reel.spring(0, -1)", "frequency"},
        {"reel.integrate(math.abs, 0, 0, 1, 'rk5')", "rk4"},
    };
    for (int i = 0; i < REEL_COUNT(cases); i++)
        expect_failure(cases[i][0], cases[i][1]);
}

static const char busy_scene[] =
    "reel.define_mesh('floor', { positions = { { -40, 0, -40 }, { 0, 0, 60 }, { 40, 0, -40 } } })\n"
    "local floor = reel.spawn { model = 'floor', body = 'static' }\n"
    "floor:on_touch(function(other) if other.name == 'egg' then other:remove() end end)\n"
    "local hero = reel.spawn { character = {} }\n"
    "local rope = reel.spawn { position = { 0, 2, 0 }, parent = hero, rope = { length = 4 } }\n"
    "rope:tie(reel.spawn { shape = 'sphere', position = { 2, 1, 0 }, mass = 5 })\n"
    "function reel.tick()\n"
    "  hero:walk { reel.random(-4, 4), 0, 2 }\n"
    "  reel.spawn { shape = 'box', size = 0.5, body = 'dynamic',\n"
    "    name = reel.ticks() % 3 == 0 and 'egg' or '',\n"
    "    position = { reel.random(-2, 2), 3, reel.random(0, 6) } }\n"
    "  if reel.ticks() == 80 then floor:remove() reel.unload('floor') end\n"
    "end\n";

static void a_snapshot_replays_exactly_on_any_threads(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        reel_jobs *jobs = run ? reel_jobs_create(3, REEL_SIMD_PORTABLE, NULL) : NULL;
        rig *game = rig_create_with(busy_scene, (reel_world_def){.jobs = jobs});
        rig_run(game, 60);
        reel_snapshot *snapshot = reel_world_snapshot(game->world, NULL);
        rig_run(game, 90);
        hashes[run] = reel_world_hash(game->world, true);
        assert_true(reel_world_restore(game->world, snapshot, NULL));
        rig_run(game, 90);
        assert_true(reel_world_hash(game->world, true) == hashes[run]);
        reel_snapshot_destroy(snapshot);
        rig_destroy(game);
        reel_jobs_destroy(jobs);
    }
    assert_true(hashes[0] == hashes[1]);
}

static void the_picture_has_tubes_and_debug_lines(void **state) {
    (void)state;
    rig *game =
        rig_create("reel.spawn { position = { 1, 5, 0 }, rope = { length = 2, segments = 4 } }\n"
                   "reel.spawn { body = 'static' } reel.physics.show()");
    rig_run(game, 2);
    const reel_picture *picture = reel_world_picture(game->world);
    assert_int_equal(picture->item_count, 1);
    assert_int_equal(picture->matrix_count, 5);
    reel_vec3 end = reel_mat4_point(&picture->matrices[4], reel_v3(0, 0, 0));
    assert_vec3_near(reel_transform_point(&picture->items[0].transform, end), reel_v3(1, 3, 0),
                     1e-3);
    assert_true(picture->line_count >= 12);
    rig_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_rest_on_the_colliders_that_fit_them),
        cmocka_unit_test(forces_and_impulses_follow_newton),
        cmocka_unit_test(a_model_is_a_mesh_or_a_hull),
        cmocka_unit_test(queries_find_entities),
        cmocka_unit_test(handlers_may_remove_bodies_and_every_touch_ends),
        cmocka_unit_test(a_kinematic_entity_carries_what_is_on_it),
        cmocka_unit_test(water_floats_and_blasts_scatter),
        cmocka_unit_test(joints_turn_and_break),
        cmocka_unit_test(characters_trip_sensors_and_are_knocked_back),
        cmocka_unit_test(a_rope_bears_a_body_until_it_is_untied),
        cmocka_unit_test(springs_and_integrators_take_every_kind_of_value),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_snapshot_replays_exactly_on_any_threads),
        cmocka_unit_test(the_picture_has_tubes_and_debug_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
