// Layers, blend spaces, timing, events, root motion and the state machine.
#include <stdio.h>
#include <string.h>

#include <reel/random.h>

#include "actor.h"
#include "anim/mixer/mixer.h"

static double time_of(const actor *made) {
    return reel_mix_status(made->mix, REEL_BASE_LAYER).time;
}

static bool is_as_other(const actor *made, int node) {
    reel_transform ours = reel_pose_local(made->pose, node);
    reel_transform theirs = reel_pose_local(made->other, node);
    return memcmp((const char *)&ours, (const char *)&theirs, sizeof ours) == 0;
}

static void check_legs_walk(actor *made, const char *text, const char *walk) {
    actor_mix(made, text);
    for (int tick = 0; tick < 70; tick++) {
        actor_run(made, 1);
        actor_sample(made, walk, time_of(made));
        for (int part = REEL_BODY_PART_LEFT_UPPER_LEG; part <= REEL_BODY_PART_LEFT_FOOT; part++) {
            for (int side = 0; side <= REEL_BODY_SIDE; side += REEL_BODY_SIDE)
                for (int node = actor_node(made, reel_body_part_name(part + side)); node >= 0;
                     node = made->model->nodes[node].parent)
                    assert_true(is_as_other(made, node));
        }
        assert_false(is_as_other(made, actor_node(made, "right_lower_arm")));
    }
}

static void walk_mixed_with_shoot_leaves_the_legs_bit_for_bit(void **state) {
    check_legs_walk(*state, "start Walk\nlayer arms Shoot { part spine; steady true }", "Walk");
    check_legs_walk(*state, "start Walk\nlayer arms Shoot { moving_bones true }", "Walk");
    check_legs_walk(*state, "start Walk\nlayer arms Shoot { bone Chest 0.5; bone RightUpperArm }",
                    "Walk");
    check_legs_walk(*state, "start Both\nmotion Both Walk { layer { motion Shoot; part chest } }",
                    "Walk");
    actor *rogue = actor_create(test_content("gltf/kaykit_rogue/Rogue.glb"));
    check_legs_walk(rogue, "start Walking_A\nlayer arms \"2H_Ranged_Shoot\" { part spine }",
                    "Walking_A");
    actor_destroy(rogue);
}

static void bones_take_their_own_weights(void **state) {
    actor *made = *state;
    actor_mix(made,
              "parameter on { value 0.5 }\nstart Walk\n"
              "layer arms Aim { weight_by on; part Chest; bone LeftUpperArm 0.5 { alone on } }");
    actor_run(made, 0);
    static const struct {
        const char *node;
        double share;
    } cases[] = {
        {"Spine", 0}, {"RightUpperArm", 0.5}, {"LeftUpperArm", 0.25}, {"LeftLowerArm", 0.5}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        int node = actor_node(made, cases[i].node);
        actor_sample(made, "Walk", 0);
        reel_quat walk = reel_pose_local(made->other, node).rotation;
        actor_sample(made, "Aim", 0);
        float whole = reel_quat_angle(walk, reel_pose_local(made->other, node).rotation);
        assert_near(reel_quat_angle(walk, reel_pose_local(made->pose, node).rotation),
                    whole * cases[i].share, 1e-3);
    }
}

static void a_steady_torso_faces_ahead_while_the_legs_strafe(void **state) {
    actor *made = *state;
    actor_mix(made, "start RunLeft\nlayer torso AimUp { part spine; steady true }");
    actor_sample(made, "AimUp", 0);
    int hand = actor_node(made, "right_hand");
    for (int tick = 0; tick < 40; tick++) {
        actor_run(made, 1);
        assert_near(reel_quat_angle(reel_pose_global(made->pose, hand).rotation,
                                    reel_pose_global(made->other, hand).rotation),
                    0, 1e-3);
    }
}

static void an_additive_layer_adds_its_difference_from_the_reference(void **state) {
    actor *made = *state;
    actor_mix(made,
              "start Aim\nmotion Aim { speed 0 }\nlayer up AimUp { additive on; reference Aim }");
    actor_run(made, 3);
    actor_sample(made, "AimUp", 0);
    assert_near(actor_difference(made), 0, 0.05);
    actor_mix(made, "start Walk\nlayer kick Shoot { additive on }");
    actor_run(made, 0);
    actor_sample(made, "Walk", 0);
    assert_near(actor_difference(made), 0, 0.05);
    actor_run(made, 2);
    actor_sample(made, "Walk", 2 * TICK);
    assert_true(actor_difference(made) > 3);
}

static void aiming_poses_point_near_the_angles_that_they_are_given(void **state) {
    actor *made = *state;
    reel_data *file = reel_data_load((reel_source){0}, "examples/mixer/ranger.mixer", NULL);
    actor_mix(made, reel_data_text(file));
    reel_data_destroy(file);
    for (int i = 0; i < 25; i++) {
        int column = i % 5 - 2, row = i / 5 - 2;
        float yaw = 0.5f * (float)column, pitch = 0.35f * (float)row;
        actor_set(made, "yaw", yaw);
        actor_set(made, "pitch", pitch);
        actor_run(made, 0);
        reel_quat grip = reel_pose_global(made->pose, actor_node(made, "RightGrip")).rotation;
        assert_vec3_near(reel_quat_rotate(grip, reel_v3(0, -1, 0)),
                         reel_quat_rotate(reel_quat_euler(yaw, -pitch, 0), reel_v3(0, 0, 1)), 0.12);
    }
}

// Weights that average the points to the value make a blend of velocities go at that velocity.
static void the_weights_of_a_space_are_exact_inside_and_never_jump(void **state) {
    actor *made = *state;
    reel_rng rng = {3};
    reel_bytes text = {0};
    reel_bytes_print(&text, "parameter x; parameter y; motion Grid { x_by x; y_by y\n");
    for (int i = 0; i < 12; i++)
        reel_bytes_print(&text, "blend Walk { x %d; y %d }\n", i % 4, i / 4);
    reel_bytes_print(&text, "}");
    actor_mix(made, (const char *)text.data);
    reel_bytes_free(&text);
    const anim_motion *grid = made->mix->mixer->motions;
    assert_int_equal(grid->triangle_count, 12);
    for (int round = 0; round < 3000; round++) {
        float at[2] = {reel_rng_range(&rng, -1, 4), reel_rng_range(&rng, -1, 3)}, weights[12] = {0};
        anim_shares shares = anim_space_shares(grid, at);
        reel_vec3 mean = {0};
        for (int i = 0; i < shares.count; i++) {
            reel_vec2 point = grid->points[shares.points[i]].at;
            mean = reel_vec3_add_scaled(mean, reel_v3(point.x, point.y, 1), shares.weights[i]);
            weights[shares.points[i]] = shares.weights[i];
        }
        assert_vec3_near(mean, reel_v3(reel_clamp(at[0], 0, 3), reel_clamp(at[1], 0, 2), 1), 1e-4);
        at[round % 2] += 0.02f;
        shares = anim_space_shares(grid, at);
        for (int i = 0; i < shares.count; i++)
            assert_near(shares.weights[i], weights[shares.points[i]], 0.021);
    }
}

// How far the left foot is above the right at most, in a second and a half.
static float highest_step(actor *made) {
    float most = 0;
    for (int tick = 0; tick < 90; tick++) {
        actor_run(made, 1);
        most = reel_max(most, actor_place(made, "left_foot").y - actor_place(made, "right_foot").y);
    }
    return most;
}

static void a_blend_finds_the_steps_of_its_clips(void **state) {
    actor *made = *state;
    // Played backwards, a walk lifts its left foot at another phase.
    const char *format = "parameter x { value 0.5 }; start Both; motion Back Walk { reverse on }\n"
                         "motion Both { x_by x; blend Walk %s\nblend Back { x 1; %s } }";
    char text[256];
    snprintf(text, sizeof text, format, "", "");
    actor_mix(made, text);
    float found = highest_step(made);
    snprintf(text, sizeof text, format, "{ phase 0 }", "phase 0");
    actor_mix(made, text);
    float unmatched = highest_step(made);
    actor_mix(made, "start Walk");
    assert_true(found > 0.8f * highest_step(made));
    assert_true(unmatched < 0.6f * found);
}

static void a_cycle_takes_the_mean_time_and_idling_keeps_its_own(void **state) {
    actor *made = *state;
    actor_mix(made, "parameter v; start Move\n"
                    "motion Move { x_by v; blend Idle; blend Run { x 5 }; blend Walk { x 1 } }");
    actor_run(made, 90);
    actor_sample(made, "Idle", 1.5);
    assert_near(actor_difference(made), 0, 0.05);
    actor_set(made, "v", 0.3f);
    assert_near(reel_mix_length(made->mix, "Move", NULL), 1, 1e-5);
    actor_set(made, "v", 3);
    assert_near(reel_mix_length(made->mix, "Move", NULL), 0.82, 1e-5);
}

static void a_fade_in_step_keeps_both_clips_on_the_same_foot(void **state) {
    actor *made = *state;
    actor_mix(made, "start Walk");
    actor_run(made, 20);
    reel_mix_play(made->mix, REEL_BASE_LAYER, "Run", &(reel_play_def){.fade = 2, .in_step = true},
                  NULL);
    const anim_playing *entries = made->mix->layers[REEL_BASE_LAYER].playback.entries;
    double lead =
        made->rig->motions[entries[1].motion].step - made->rig->motions[entries[0].motion].step;
    for (int tick = 0; tick < 100; tick++) {
        actor_run(made, 1);
        assert_near(remainder(entries[1].time / 0.64 - entries[0].time - lead, 1), 0, 1e-4);
    }
}

static void time_is_cut_bent_and_reversed(void **state) {
    actor *made = *state;
    static const struct {
        const char *settings;
        double time;
    } cases[] = {{"reverse on", 0.75},     {"speed 2", 0.5},
                 {"speed_by pace", 0.75},  {"from 0.5; to 0.7", 0.55},
                 {"warp 0.5 0.2", 0.1},    {"warp 0.1 0.4, 0.4 0.6", 0.5},
                 {"to 0.2; once on", 0.2}, {"from 0.2; to 0.7; warp 0.5 0.2; reverse on", 0.6}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "parameter pace { value 3 }; start M; motion M Walk { %s }",
                 cases[i].settings);
        actor_mix(made, text);
        actor_run(made, 15);
        actor_sample(made, "Walk", cases[i].time);
        assert_near(actor_difference(made), 0, 0.05);
    }
}

static int count_events(actor *made, const char *name, float step, int steps) {
    int count = 0;
    for (int i = 0; i < steps; i++) {
        const char *const *names;
        reel_mix_advance(made->mix, step);
        for (int event = reel_mix_events(made->mix, &names); event-- > 0;)
            count += strcmp(names[event], name) == 0;
    }
    return count;
}

static void an_event_comes_once_a_loop_however_it_is_played(void **state) {
    actor *made = *state;
    static const struct {
        const char *text;
        int count;
    } cases[] = {{"start Walk", 4},
                 {"start M; motion M Walk { reverse on }", 4},
                 {"start M; motion M Walk { once on }", 1},
                 {"start M; motion M Walk { once on; reverse on }", 1},
                 {"start M; motion M Walk { speed 2; warp 0.3 0.6 }", 8},
                 {"start M; motion M Idle { layer { motion Walk } }", 4},
                 {"start M; motion M { x_by x; blend WalkBack; blend Walk { x 1 } }", 4},
                 {"start M; motion M { x_by x; blend Walk; blend WalkBack { x 1 } }", 0},
                 {"start M; motion M { x_by x; blend Run; blend Idle { x 1 }; event step 0.1 }", 0},
                 {"layer top Walk { weight 0 }", 0}};
    static const char *const times[] = {"0", "0.25", "0.4", "1"};
    for (int i = 0; i < REEL_COUNT(cases) * REEL_COUNT(times); i++) {
        char text[300];
        snprintf(text, sizeof text, "parameter x { value 0.75 }; motion Walk { event step %s }\n%s",
                 times[i % REEL_COUNT(times)], cases[i / REEL_COUNT(times)].text);
        for (int steps = 4; steps <= 256; steps *= 8) {
            actor_mix(made, text);
            assert_int_equal(count_events(made, "step", 4 / (float)steps, steps),
                             cases[i / REEL_COUNT(times)].count);
        }
    }
}

// The model's origin and its pose together are always where the plain clip has the hips.
static void check_travel(actor *made, const char *clip, int ticks, float least) {
    actor_mix(made, "");
    reel_mix_play(made->mix, REEL_BASE_LAYER, clip,
                  &(reel_play_def){.once = true, .root = REEL_ROOT_MOTION_MOVE}, NULL);
    reel_transform origin = REEL_TRANSFORM_IDENTITY;
    for (int tick = 0; tick < ticks; tick++) {
        actor_run(made, 1);
        reel_travel travel = reel_mix_travel(made->mix);
        origin.position = reel_transform_point(&origin, travel.offset);
        origin.rotation = reel_quat_mul(origin.rotation, reel_quat_euler(travel.yaw, 0, 0));
        actor_sample(made, clip, time_of(made));
        for (int part = REEL_BODY_PART_HIPS; part < REEL_BODY_PARTS;
             part += REEL_BODY_PART_LEFT_FOOT) {
            const char *name = reel_body_part_name(part);
            assert_vec3_near(reel_transform_point(&origin, actor_place(made, name)),
                             reel_pose_global(made->other, actor_node(made, name)).position, 1e-3);
        }
    }
    assert_true(reel_vec3_length(origin.position) >= least);
}

static void root_motion_moves_the_origin_by_what_it_takes_from_the_pose(void **state) {
    actor *made = *state;
    check_travel(made, "Leap", 90, 1.999f);
    actor_mix(made, "start M; motion M Leap { root move; reverse on }");
    float way = 0;
    for (int tick = 0; tick < 3 * 78; tick++) {
        actor_run(made, 1);
        way += reel_mix_travel(made->mix).offset.z;
        assert_near(actor_place(made, "hips").z, 0, 0.02);
    }
    assert_near(way, -6, 1e-3);
    actor_mix(made, "start Leap; motion Leap { root in_place }");
    actor_run(made, 40);
    assert_near(actor_place(made, "hips").z, 0, 0.02);
    assert_near(reel_mix_travel(made->mix).offset.z, 0, 0);

    actor *rogue = actor_create(test_content("gltf/kaykit_rogue/Rogue.glb"));
    check_travel(rogue, "Dodge_Left", 30, 0.1f);
    check_travel(rogue, "2H_Melee_Attack_Spinning", 50, 0);
    actor_destroy(rogue);
}

static void transitions_follow_their_conditions(void **state) {
    actor *made = *state;
    actor_mix(made, "parameter v { smoothing 0.5 }; parameter tired; parameter go { trigger on }\n"
                    "start Idle\n"
                    "transition Leap { when go; once on }\n"
                    "transition Leap Idle\n"
                    "transition Idle Walk { when \"v >= 0.9 and not tired or v<-1\"; fade 1 }\n"
                    "transition Walk rest { when \"time > 2 and tired != 0\" }");
    actor_run(made, 1);
    actor_set(made, "v", 1);
    actor_run(made, 29);
    assert_string_equal(actor_motion(made), "Idle");
    actor_run(made, 31);
    assert_string_equal(actor_motion(made), "Walk");
    assert_near(reel_mix_status(made->mix, REEL_BASE_LAYER).weight, 0.5, 0.02);
    actor_set(made, "go", 1);
    actor_set(made, "tired", 1);
    actor_run(made, 78);
    assert_string_equal(actor_motion(made), "Leap");
    actor_run(made, 5);
    assert_string_equal(actor_motion(made), "Idle");
    actor_set(made, "v", -50);
    actor_run(made, 115);
    assert_string_equal(actor_motion(made), "Walk");
    actor_run(made, 15);
    assert_string_equal(actor_motion(made), "");
}

static void the_deepest_tree_has_room_for_its_poses(void **state) {
    actor *made = *state;
    reel_bytes text = {0};
    reel_bytes_print(&text,
                     "start Walk; layer top M8 { additive on; moving_bones on }; motion M0 Walk\n");
    for (int level = 2; level <= MOST_NESTING; level++)
        reel_bytes_print(&text, "motion M%d Run { layer { motion M%d; additive on } }\n", level,
                         level == 2 ? 0 : level - 1);
    actor_mix(made, (const char *)text.data);
    actor_run(made, 5);
    assert_true(isfinite(actor_difference(made)));
    reel_bytes_print(&text, "motion M9 M8");
    reel_error error;
    assert_false(actor_try_mixer(made, (const char *)text.data, &error));
    assert_contains(error.message, "nest at most 8 deep");
    reel_bytes_free(&text);
}

static void mistakes_are_named_with_their_place(void **state) {
    static const char *const cases[][2] = {
        {"\nstart walk", "test.mixer:2:1: the model has no clip 'walk' (did you mean 'Walk'?)"},
        {"motion M { x_by v\n blend Walk }", ":1:1: the mixer has no parameter 'v'"},
        {"parameter v; motion M { x_by v\n  blend Walk\n  blend Run }",
         ":3:3: 'Run' is at the same"},
        {"parameter v; motion M { x_by v; blend Walk { y 1 } }", "has no y_by"},
        {"motion M { blend Walk }", "needs x_by"},
        {"motion M N; motion N Walk", "'N' must come before"},
        {"motion M M", "no clip or motion 'M'"},
        {"motion M Walk; motion M Run", ":1:16: there is a motion 'M' already"},
        {"motion Walk { from 3 }", "after the end at 1 s"},
        {"motion Walk { event step 1.5 }", ":1:15: event 'step' is at 1.5 s"},
        {"motion Walk { warp 0.5 0.5, 0.2 0.9 }", "must rise"},
        {"motion Walk { sped 2 }", ":1:15: unknown name 'sped' (did you mean 'speed'?)"},
        {"motion Walk { layer { part spine } }", "needs a motion"},
        {"motion Walk Run fast", "'fast' is one value too many"},
        {"layer top { part Spin }", "no node 'Spin' (did you mean 'Spine'?)"},
        {"layer top {\nbone Head 2 }", ":2:11: weight must be from 0 to 1"},
        {"parameter v; transition Walk { when \"v >\" }", "expected a number at the end"},
        {"parameter v; transition Walk { when \"v & v\" }", "expected 'and' or 'or', not '&'"},
        {"parameter speed; transition Walk { when sped }", "did you mean 'speed'"},
        {"transition { when finished }", "needs a motion to go to"},
        {"parameter", "needs a name"},
        {"motions { }", "did you mean 'motion'"},
    };
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        reel_error error;
        assert_false(actor_try_mixer(*state, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walk_mixed_with_shoot_leaves_the_legs_bit_for_bit),
        cmocka_unit_test(bones_take_their_own_weights),
        cmocka_unit_test(a_steady_torso_faces_ahead_while_the_legs_strafe),
        cmocka_unit_test(an_additive_layer_adds_its_difference_from_the_reference),
        cmocka_unit_test(aiming_poses_point_near_the_angles_that_they_are_given),
        cmocka_unit_test(the_weights_of_a_space_are_exact_inside_and_never_jump),
        cmocka_unit_test(a_blend_finds_the_steps_of_its_clips),
        cmocka_unit_test(a_cycle_takes_the_mean_time_and_idling_keeps_its_own),
        cmocka_unit_test(a_fade_in_step_keeps_both_clips_on_the_same_foot),
        cmocka_unit_test(time_is_cut_bent_and_reversed),
        cmocka_unit_test(an_event_comes_once_a_loop_however_it_is_played),
        cmocka_unit_test(root_motion_moves_the_origin_by_what_it_takes_from_the_pose),
        cmocka_unit_test(transitions_follow_their_conditions),
        cmocka_unit_test(the_deepest_tree_has_room_for_its_poses),
        cmocka_unit_test(mistakes_are_named_with_their_place),
    };
    return cmocka_run_group_tests(tests, actor_set_up, actor_tear_down);
}
