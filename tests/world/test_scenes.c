// Scene files against the same entities spawned by hand.
#include <stdio.h>

#include "stage.h"

static const char *folder;

static int set_up(void **state) {
    folder = test_folder();
    *state = stage_open((reel_world_def){.folder = folder});
    return 0;
}

static int tear_down(void **state) {
    assert_null(reel_world_failure(*state));
    reel_world_destroy(*state);
    return 0;
}

static void assert_scene_refused(reel_world *world, const char *text, const char *message) {
    int before = reel_count(world, NULL);
    reel_load_scene(world, "bad.scene", &(reel_scene_def){.text = text});
    assert_refused(world, message);
    assert_int_equal(reel_count(world, NULL), before);
}

static void a_scene_is_what_spawning_makes(void **state) {
    test_write(folder, "yard.scene",
               "\xef\xbb\xbfversion 1\r\nfog { distance 50 }\r\n"
               "Entity \"floor\" { shape box; size 9 1 9; position 0 -0.5 0; body static }\r\n"
               "entity \"süße \\\"Kiste\\\"\" {\r\n shape box; position 0 3 0; mass 2\r\n"
               " entity lamp { position 0 1 0; light { range 4 } }\r\n}\r\n");
    reel_world *loaded = *state, *by_hand = stage_open((reel_world_def){.folder = folder});
    reel_load_scene(loaded, "yard.scene", NULL);
    reel_spawn(by_hand, &(reel_entity_def){.name = "floor",
                                           .shape = REEL_SHAPE_BOX,
                                           .size = {9, 1, 9},
                                           .position = {0, -0.5f, 0},
                                           .body = REEL_BODY_TYPE_STATIC});
    reel_entity crate = reel_spawn(by_hand, &(reel_entity_def){.name = "süße \"Kiste\"",
                                                               .shape = REEL_SHAPE_BOX,
                                                               .position = {0, 3, 0},
                                                               .mass = 2});
    reel_spawn(by_hand, &(reel_entity_def){.name = "lamp",
                                           .parent = crate,
                                           .position = {0, 1, 0},
                                           .light = &(reel_light_def){.range = 4}});
    reel_fog(by_hand, &(reel_fog_def){.distance = 50});
    stage_run(loaded, 90);
    stage_run(by_hand, 90);
    assert_int_equal(reel_world_hash(loaded, true), reel_world_hash(by_hand, true));
    assert_near(reel_entity_world_position(loaded, reel_find(loaded, "lamp")).y, 1.5, 0.02);
    assert_near(reel_world_picture(loaded)->fog.distance, 50, 0);
    reel_world_destroy(by_hand);
}

static void instances_override_their_prefab(void **state) {
    reel_world *world = *state;
    test_write(folder, "lamp.scene",
               "entity lamp { shape box; color 1 0 0; tags lit; properties { watts 40; on yes }\n"
               "  entity bulb { position 0 0 2 } }");
    test_write(folder, "pair.scene",
               "entity left { prefab lamp.scene; position -1 0 0 }\n"
               "entity right { prefab lamp.scene; position 1 0 0; degrees 0 90 0; color 0 0 1\n"
               "  properties { watts 60; label two \"more words\" }\n"
               "  entity spare { prefab lamp.scene } }");
    reel_entity pair = reel_spawn_scene(world, "pair.scene",
                                        &(reel_scene_def){.position = {0, 5, 0}, .name = "pair"});
    reel_entity left = reel_entity_find(world, pair, "left");
    reel_entity right = reel_entity_find(world, pair, "right");
    assert_string_equal(reel_entity_name(world, pair), "pair");
    assert_int_equal(reel_count(world, "lit"), 3);
    assert_near(reel_entity_color(world, left).r, 1, 0);
    assert_near(reel_entity_color(world, right).r, 0, 0);
    assert_vec3_near(reel_entity_world_position(world, reel_entity_find(world, right, "bulb")),
                     reel_v3(3, 5, 0), 1e-5);
    assert_int_equal(reel_entity_find(world, left, "spare").id, 0);
    assert_near(reel_entity_number_property(world, left, "watts", 0), 40, 0);
    assert_near(reel_entity_number_property(world, right, "watts", 0), 60, 0);
    assert_near(reel_entity_number_property(world, right, "volts", 7), 7, 0);
    assert_true(reel_entity_flag_property(world, right, "on", false));
    assert_string_equal(reel_entity_property(world, right, "label", NULL), "two more words");
    assert_int_equal(reel_entity_properties(world, right, NULL, 0), 3);
    reel_entity_number_property(world, right, "label", 0);
    assert_contains(reel_world_failure(world), "is 'two more words', not a number");
    reel_world_forgive(world);
}

static void a_prefab_is_placed_as_a_whole(void **state) {
    reel_scene_def where = {.text = "entity { position 0 0 1; scale 2 2 2; degrees 0 90 0 }",
                            .position = {10, 0, 0},
                            .rotation = reel_quat_axis_angle(reel_v3(0, 1, 0), REEL_PI / 2),
                            .scale = {3, 3, 3}};
    reel_entity entity = reel_spawn_scene(*state, "inline", &where);
    assert_vec3_near(reel_entity_position(*state, entity), reel_v3(13, 0, 0), 1e-5);
    assert_vec3_near(reel_entity_forward(*state, entity), reel_v3(0, 0, -1), 1e-5);
    assert_vec3_near(reel_entity_scale(*state, entity), reel_v3(6, 6, 6), 0);
}

static void properties_are_hashed_and_rewound(void **state) {
    reel_world *world = *state;
    reel_snapshot *empty = reel_world_snapshot(world, NULL);
    const char *texts[] = {"entity a { properties { x 1 } }", "entity a { properties { x 2 } }",
                           "entity a { properties { x 1 } }"};
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        assert_true(reel_world_restore(world, empty, NULL));
        reel_load_scene(world, "inline", &(reel_scene_def){.text = texts[i]});
        hashes[i] = reel_world_hash(world, false);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
    assert_int_equal(hashes[0], hashes[2]);
    reel_snapshot_destroy(empty);
}

static void bad_scenes_are_refused_whole(void **state) {
    test_write(folder, "a.scene", "entity { entity { prefab b.scene } }");
    test_write(folder, "b.scene", "entity { prefab a.scene }");
    assert_scene_refused(*state, "entity ok\nentity { prefab a.scene }",
                         "b.scene:1:17: a.scene holds");
    assert_scene_refused(*state, "version 2", "bad.scene:1:9: this file has version 2");
    assert_scene_refused(*state, "entty a {}", "did you mean 'entity'");
    assert_scene_refused(*state, "entity { entity { postion 1 2 3 } }", "did you mean 'position'");
    assert_scene_refused(*state, "entity ok\nentity { model no.glb }", "bad.scene:2:1: no.glb");
    assert_scene_refused(*state, "entity { prefab no.scene }", "bad.scene:1:17: no.scene");
    assert_scene_refused(*state, "entity { degrees 90 }", "degrees needs 3 numbers");
    assert_scene_refused(*state, "entity big box {}", "double quotes");
    assert_scene_refused(*state, "entity ok\nsun { direction 1 }", "bad.scene:2:7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_scene_is_what_spawning_makes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(instances_override_their_prefab, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_prefab_is_placed_as_a_whole, set_up, tear_down),
        cmocka_unit_test_setup_teardown(properties_are_hashed_and_rewound, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bad_scenes_are_refused_whole, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
