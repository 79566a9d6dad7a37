// Mixers, root motion, inverse kinematics, feet, jiggle bones and worn models on entities.
#include <string.h>

#include "stage.h"

static int set_up(void **state) {
    *state = stage_open((reel_world_def){.folder = "examples"});
    return 0;
}

static int tear_down(void **state) {
    assert_null(reel_world_failure(*state));
    reel_world_destroy(*state);
    return 0;
}

static reel_entity spawn_ranger(reel_world *world, reel_entity_def def) {
    def.model = "mixer/ranger.glb";
    return reel_spawn(world, &def);
}

static void add_block(reel_world *world, reel_vec3 position, reel_vec3 size, float roll) {
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .position = position,
                                         .size = size,
                                         .rotation = reel_quat_euler(0, 0, roll),
                                         .body = REEL_BODY_TYPE_STATIC});
}

static void root_motion_carries_an_entity_and_walls_stop_a_character(void **state) {
    reel_world *world = *state;
    add_block(world, reel_v3(0, -0.5f, 0), reel_v3(40, 1, 40), 0);
    add_block(world, reel_v3(9, 1, 1.5f), reel_v3(2, 2, 1), 0);
    reel_entity leapers[] = {
        spawn_ranger(world, (reel_entity_def){.rotation = reel_quat_euler(REEL_PI / 2, 0, 0),
                                              .scale = {2, 2, 2}}),
        spawn_ranger(
            world, (reel_entity_def){.position = {6, 0, 0}, .character = &(reel_character_def){0}}),
        spawn_ranger(world, (reel_entity_def){.position = {9, 0, 0},
                                              .character = &(reel_character_def){0}})};
    for (int i = 0; i < REEL_COUNT(leapers); i++) {
        reel_entity_load_mixer(world, leapers[i], "mixer/ranger.mixer");
        reel_entity_set_mix_flag(world, leapers[i], "leap", true);
    }
    assert_ptr_equal(reel_entity_mixer(world, leapers[0]), reel_entity_mixer(world, leapers[2]));
    stage_run(world, 30);
    assert_string_equal(reel_entity_clip(world, leapers[0]), "Leap");
    assert_true(reel_entity_travel(world, leapers[0]).offset.x > 0.05f);
    stage_run(world, 90);
    assert_string_equal(reel_entity_clip(world, leapers[0]), "Move");
    assert_vec3_near(reel_entity_position(world, leapers[0]), reel_v3(4, 0, 0), 0.02);
    assert_vec3_near(reel_entity_position(world, leapers[1]), reel_v3(6, 0, 2), 0.03);
    assert_true(reel_entity_position(world, leapers[2]).z < 0.8f);
}

// Runs some ticks and returns the longest way that a node went in one.
static float fastest(reel_world *world, reel_entity entity, const char *node, reel_vec3 last,
                     int ticks) {
    float most = 0;
    for (int tick = 0; tick < ticks; tick++) {
        stage_run(world, 1);
        reel_vec3 now = reel_entity_node_position(world, entity, node);
        most = reel_max(most, reel_vec3_distance(now, last));
        last = now;
    }
    return most;
}

static void a_reach_comes_and_goes_without_a_pop(void **state) {
    reel_world *world = *state;
    reel_entity hero =
        spawn_ranger(world, (reel_entity_def){.position = {5, 1, 0},
                                              .rotation = reel_quat_euler(REEL_PI, 0, 0),
                                              .scale = {2, 2, 2}});
    reel_vec3 rest = reel_entity_node_position(world, hero, "right_hand"),
              target = {5.5f, 3.8f, -0.7f};
    float even_step = reel_vec3_distance(rest, target) / 30;
    reel_entity_reach(world, hero, "right_hand", target, &(reel_reach_def){.fade = 0.5f});
    assert_near(fastest(world, hero, "right_hand", rest, 1), 0, even_step / 4);
    assert_near(fastest(world, hero, "right_hand", rest, 31), 0, even_step * 2);
    assert_vec3_near(reel_entity_node_position(world, hero, "right_hand"), target, 1e-3);
    reel_entity_move(world, hero, reel_v3(0.1f, 0, 0));
    assert_vec3_near(reel_entity_node_position(world, hero, "right_hand"), target, 1e-3);
    stage_run(world, 1);
    reel_entity_release(world, hero, NULL);
    assert_near(fastest(world, hero, "right_hand", target, 32), 0, even_step * 2);
    rest.x += 0.1f;
    assert_vec3_near(reel_entity_node_position(world, hero, "right_hand"), rest, 1e-5);
}

static void the_torso_aims_one_way_while_the_legs_walk_another(void **state) {
    reel_world *world = *state;
    reel_entity plain = spawn_ranger(world, (reel_entity_def){0}),
                hero = spawn_ranger(world, (reel_entity_def){0});
    reel_entity_play(world, plain, "Walk", NULL);
    reel_entity_play(world, hero, "Walk", NULL);
    reel_mixer_def def = {&(reel_parameter_def){"care", 1}, 1, .layer_count = 1,
                          .layers =
                              &(reel_layer_def){"top", "Aim", .part = "spine", .steady = true}};
    reel_entity_set_mixer(world, hero, &def);
    reel_vec3 target = {20, 1.41f, 20};
    assert_near(reel_entity_angles_to(world, hero, target, NULL).x, REEL_PI / 4, 1e-4);
    reel_entity_aim(world, hero, "chest", target,
                    &(reel_aim_def){.eye = "RightGrip", .ahead = true, .weight_by = "care"});
    stage_run(world, 40);
    reel_vec3 barrel =
        reel_quat_rotate(reel_entity_node_rotation(world, hero, "RightGrip"), reel_v3(0, -1, 0));
    assert_vec3_near(barrel, reel_vec3_normalize(reel_v3(1, 0, 1)), 0.02);
    assert_vec3_near(reel_entity_node_position(world, hero, "left_toes"),
                     reel_entity_node_position(world, plain, "left_toes"), 0);
    reel_entity_set_mix(world, hero, "care", 0);
    barrel =
        reel_quat_rotate(reel_entity_node_rotation(world, hero, "RightGrip"), reel_v3(0, -1, 0));
    assert_vec3_near(barrel, reel_v3(0, 0, 1), 0.02);
}

static void soles_stay_on_a_slope(void **state) {
    reel_world *world = *state;
    const float roll = 0.35f;
    reel_vec3 normal = reel_quat_rotate(reel_quat_euler(0, 0, roll), reel_v3(0, 1, 0));
    add_block(world, reel_vec3_scale(normal, -0.5f), reel_v3(40, 1, 40), roll);
    // One walks across the slope and one up it.
    for (int way = 0; way < 2; way++) {
        reel_entity hero = spawn_ranger(
            world,
            (reel_entity_def){.rotation = reel_quat_euler((float)(way * REEL_PI / 2), 0, 0)});
        reel_entity_play(world, hero, "Walk", NULL);
        reel_entity_plant_feet(world, hero, NULL);
        for (int tick = 1; tick < 180; tick++) {
            reel_entity_move(
                world, hero,
                reel_vec3_scale(way ? reel_v3(1, tanf(roll), 0) : reel_v3(0, 0, 1), 1.4f / 60));
            stage_run(world, 1);
            if (tick < 60 || tick % 60 < 9 || tick % 60 > 18)
                continue;
            reel_quat foot = reel_entity_node_rotation(world, hero, "left_foot");
            assert_vec3_near(reel_quat_rotate(foot, reel_v3(0, 1, 0)), normal, 0.02);
            assert_near(reel_vec3_dot(reel_entity_node_position(world, hero, "left_toes"), normal),
                        0, 0.004);
        }
        reel_entity_release_feet(world, hero);
        stage_run(world, 13);
        assert_near(reel_entity_node_position(world, hero, "left_toes").y,
                    reel_entity_position(world, hero).y, 0.004);
    }
}

// How far the aerial's top joint is to the side of its foot.
static float lean_of(reel_world *world, reel_entity head) {
    return reel_entity_node_position(world, head, "Spring2").x -
           reel_entity_node_position(world, head, "Spring1").x;
}

static void a_jiggle_bone_swings_at_its_frequency_and_settles(void **state) {
    reel_world *world = *state;
    reel_entity head = reel_spawn(world, &(reel_entity_def){.model = "ik/robot.glb"});
    reel_entity_jiggle(world, head, "Spring1", &(reel_jiggle_def){.frequency = 2, .damping = 0.1f});
    stage_run(world, 20);
    assert_near(lean_of(world, head), 0, 1e-6);
    int crossings = 0;
    float last = -1;
    for (int tick = 0; tick < 600; tick++) {
        reel_entity_move(world, head, reel_v3(0.004f, 0, 0));
        stage_run(world, 1);
        crossings += tick < 128 && last * lean_of(world, head) < 0;
        last = lean_of(world, head);
    }
    assert_int_equal(crossings, 8);
    assert_near(last, 0, 1e-4);
    reel_entity_move(world, head, reel_v3(0.3f, 0, 0));
    stage_run(world, 1);
    assert_near(lean_of(world, head), -0.1 * sin(1), 1e-3);
    reel_entity_teleport(world, head, reel_v3(50, 0, 0));
    reel_entity_release(world, head, "Spring1");
    stage_run(world, 20);
    assert_near(lean_of(world, head), 0, 1e-5);
}

static void a_worn_head_takes_the_pose_and_can_be_swapped(void **state) {
    reel_world *world = *state;
    reel_entity hero = spawn_ranger(world, (reel_entity_def){.position = {3, 0, 1}});
    reel_entity head = reel_entity_wear(world, hero, "ik/robot.glb", "Face");
    reel_entity_play(world, hero, "Run", NULL);
    for (int round = 0; round < 3; round++) {
        stage_run(world, 7);
        reel_entity_node_position(world, head, "Head");
        reel_entity_twist_node(world, hero, "Chest", reel_quat_euler(0, 0.3f * (float)round, 0));
        assert_vec3_near(reel_entity_node_position(world, head, "Head"),
                         reel_entity_node_position(world, hero, "Head"), 1e-5);
        reel_entity_set_model(world, round ? hero : head,
                              round ? "ik/hiker.glb" : "ik/braided.glb");
    }
    assert_string_equal(reel_entity_clip(world, hero), "Run");
    reel_entity prop = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX});
    assert_int_equal(reel_entity_wear(world, prop, "ik/robot.glb", NULL).id, 0);
    assert_refused(world, "has no bone of the model that wears it");
}

static void everything_is_rewound(void **state) {
    reel_world *world = *state;
    add_block(world, reel_v3(0, -0.5f, 0), reel_v3(40, 1, 40), 0.2f);
    reel_entity hero = spawn_ranger(world, (reel_entity_def){0});
    reel_entity_load_mixer(world, hero, "mixer/ranger.mixer");
    reel_entity_plant_feet(world, hero, NULL);
    reel_entity_aim(world, hero, "head", reel_v3(2, 2, 2), &(reel_aim_def){.smoothing = 1});
    reel_entity head = reel_entity_wear(world, hero, "ik/braided.glb", NULL);
    reel_entity_jiggle(world, head, "Spring1", NULL);
    stage_run(world, 5);
    reel_entity_set_mix(world, hero, "left", 3);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    uint64_t hashes[2];
    for (int pass = 0; pass < 2; pass++) {
        assert_true(reel_world_restore(world, snapshot, NULL));
        stage_run(world, 30);
        reel_vec3 tip = reel_entity_node_position(world, head, "Spring3");
        hashes[pass] = reel_hash_bytes(reel_world_hash(world, false), &tip, sizeof tip);
        reel_entity_remove(world, hero);
        stage_run(world, 40);
    }
    assert_int_equal(hashes[0], hashes[1]);
    reel_snapshot_destroy(snapshot);
}

static void save_mixer(reel_world *world, const char *text) {
    reel_file_change change = {"mixer/ranger.mixer", text, strlen(text)};
    assert_true(
        reel_world_step(world, &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
}

static void a_saved_file_takes_over_where_the_old_one_was(void **state) {
    reel_world *world = *state;
    reel_entity hero = spawn_ranger(world, (reel_entity_def){0});
    reel_entity_load_mixer(world, hero, "mixer/ranger.mixer");
    reel_entity_set_mix(world, hero, "ahead", 1.4f);
    stage_run(world, 30);
    save_mixer(world, "start Move; motion Move Wlak");
    save_mixer(world, "parameter new; parameter ahead; start Move; motion Move Walk { speed 2 }");
    assert_near(reel_entity_clip_time(world, hero), 33.0 / 60, 1e-5);
    assert_near(reel_entity_mix(world, hero, "ahead"), 1.4f, 0);
    save_mixer(world, "start Run");
    assert_string_equal(reel_entity_clip(world, hero), "Run");
}

static void mistakes_are_named(void **state) {
    reel_world *world = *state;
    reel_entity hero = spawn_ranger(world, (reel_entity_def){0});
    reel_entity_set_mix(world, hero, "left", 1);
    assert_refused(world, "has no mixer");
    reel_entity_set_mixer(world, hero,
                          &(reel_mixer_def){.motions = &(reel_motion_def){"M", "Wolk"}, 1});
    assert_refused(world,
                   "motion 'M': the model has no clip or motion 'Wolk' (did you mean 'Walk'?)");
    reel_entity_load_mixer(world, hero, "mixer/ranger.mixer");
    reel_entity_set_mix(world, hero, "lift", 1);
    assert_refused(world, "did you mean 'left'");
    reel_entity_play_part(world, hero, "torsoe", "Aim", NULL);
    assert_refused(world, "did you mean 'torso'");
    reel_entity_reach(world, hero, "Spine", reel_v3(0, 0, 0), NULL);
    assert_refused(world, "node 'Spine' has 1 bones above it, not 2");
    reel_entity_reach(world, hero, "left_hand", reel_v3(NAN, 0, 0), NULL);
    assert_refused(world, "the target");
    reel_entity_aim(world, hero, "head", reel_v3(0, 0, 0), &(reel_aim_def){.eye = "left_hand"});
    assert_refused(world, "is not below");
    reel_entity_plant_feet(world, reel_spawn(world, &(reel_entity_def){.model = "ik/robot.glb"}),
                           NULL);
    assert_refused(world, "not a humanoid");
    reel_entity_load_mixer(world, reel_spawn(world, &(reel_entity_def){.model = "ik/hiker.glb"}),
                           "mixer/ranger.mixer");
    assert_refused(world, "mixer/ranger.mixer:20:5: the model has no clip or motion 'WalkBack'");
}

static void a_linear_tween_turns_at_a_steady_rate(void **state) {
    reel_world *world = *state;
    reel_entity box = reel_spawn(world, &(reel_entity_def){0});
    reel_quat end = reel_quat_euler(3, 0, 0);
    reel_start_tween(world, &(reel_tween_def){.entity = box,
                                              .target = REEL_TWEEN_TARGET_ROTATION,
                                              .to = {end.x, end.y, end.z, end.w},
                                              .seconds = 30,
                                              .easing = REEL_EASING_LINEAR});
    for (int tick = 0; tick < 1700; tick++) {
        reel_set_time_scale(world, tick < 1300 ? 1 : 1.5f);
        stage_run(world, 1);
        reel_quat expected = reel_quat_euler((float)fmin(reel_time(world) / 10, 3), 0, 0);
        assert_near(reel_quat_angle(reel_entity_rotation(world, box), expected), 0, 2e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(root_motion_carries_an_entity_and_walls_stop_a_character,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_reach_comes_and_goes_without_a_pop, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_torso_aims_one_way_while_the_legs_walk_another, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(soles_stay_on_a_slope, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_jiggle_bone_swings_at_its_frequency_and_settles, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_worn_head_takes_the_pose_and_can_be_swapped, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(everything_is_rewound, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_saved_file_takes_over_where_the_old_one_was, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(mistakes_are_named, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_linear_tween_turns_at_a_steady_rate, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
