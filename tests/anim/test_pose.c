// Sampling, blending and model space, against the exact version.
#include "exact.h"
#include "puppet.h"
#include "testing.h"

// The engine promises 0.05 degrees after sampling and blending together.
#define MAX_DEGREES 0.02

static reel_vec3 narrow(const double *values) {
    return reel_v3(values[0], values[1], values[2]);
}

static void check_pose(const reel_model *model, reel_pose *pose, const exact_pose *exact) {
    for (int node = 0; node < model->node_count; node++) {
        reel_transform local = reel_pose_local(pose, node);
        const exact_node *expected = &exact->nodes[node];
        double reach = 1 + reel_vec3_length(local.position);
        assert_vec3_near(local.position, narrow(expected->position), 1e-5 * reach);
        assert_vec3_near(local.scale, narrow(expected->scale),
                         1e-5 * reel_vec3_length(local.scale));
        assert_near(exact_degrees(expected->rotation, local.rotation), 0, MAX_DEGREES);
        assert_near(reel_quat_dot(local.rotation, local.rotation), 1, 1e-5);
    }
    for (int i = 0; i < model->weight_count; i++)
        assert_near(reel_pose_weights(pose)[i], exact->weights[i], 1e-5);
}

static void check_sample(const reel_model *model, reel_pose *pose, int clip, float time) {
    exact_pose exact;
    exact_sample(model, clip, time, &exact);
    reel_pose_sample(pose, clip, time);
    check_pose(model, pose, &exact);
}

static void every_interpolation_matches_on_between_and_outside_its_keys(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(200); seed++) {
        puppet *made = puppet_create(seed, 1);
        reel_pose *pose = reel_pose_create(made->rig, NULL, NULL);
        for (int clip = REEL_REST_POSE; clip < PUPPET_CLIPS; clip++) {
            for (int step = -2; step < 36; step++) {
                check_sample(&made->model, pose, clip, (float)step / 16);
                check_sample(&made->model, pose, clip, nextafterf((float)step / 16, -1));
                check_sample(&made->model, pose, clip, reel_rng_range(&made->rng, 0, 2));
            }
        }
        reel_pose_destroy(pose);
        puppet_destroy(made);
    }
}

static void blends_follow_slerp_over_every_arc(void **state) {
    (void)state;
    puppet *made = puppet_create(1, 1);
    reel_pose *pose = reel_pose_create(made->rig, NULL, NULL);
    reel_pose *other = reel_pose_create(made->rig, NULL, NULL);
    reel_vec3 axis = reel_vec3_normalize(reel_v3(1, 2, 3));
    for (int degrees = -179; degrees < 180; degrees++) {
        for (int step = 0; step <= 20; step++) {
            reel_transform local = REEL_TRANSFORM_IDENTITY;
            reel_pose_set_local(pose, 0, &local);
            double angle = degrees * REEL_PI / 180;
            // Odd steps give the same rotation with the opposite sign.
            local.rotation = reel_quat_axis_angle(axis, angle + step % 2 * 2 * REEL_PI);
            reel_pose_set_local(other, 0, &local);
            reel_pose_blend(pose, other, (float)step / 20, NULL);
            double sine = sin(angle * step / 40);
            double expected[] = {axis.x * sine, axis.y * sine, axis.z * sine,
                                 cos(angle * step / 40)};
            assert_near(exact_degrees(expected, reel_pose_local(pose, 0).rotation), 0, 0.007);
        }
    }
    reel_pose_destroy(pose);
    reel_pose_destroy(other);
    puppet_destroy(made);
}

static void blended_clips_reach_model_space(void **state) {
    (void)state;
    puppet *made = puppet_create(3, 1);
    reel_pose *pose = reel_pose_create(made->rig, NULL, NULL);
    reel_pose *other = reel_pose_create(made->rig, NULL, NULL);
    for (int step = 0; step <= 20; step++) {
        float amount = (float)step / 20;
        exact_pose exact;
        exact_pose exact_other;
        exact_sample(&made->model, PUPPET_MIXED, amount, &exact);
        exact_sample(&made->model, REEL_INTERPOLATION_CUBIC, 0.3f, &exact_other);
        exact_blend(&made->model, &exact, &exact_other, amount);
        reel_pose_sample(pose, PUPPET_MIXED, amount);
        reel_pose_sample(other, REEL_INTERPOLATION_CUBIC, 0.3f);
        reel_pose_blend(pose, other, amount, NULL);
        check_pose(&made->model, pose, &exact);

        exact_matrix expected[PUPPET_NODES];
        reel_mat4 matrices[PUPPET_NODES];
        exact_matrices(&made->model, &exact, expected);
        reel_pose_matrices(pose, matrices);
        for (int node = 0; node < PUPPET_NODES; node++)
            assert_near(exact_matrix_error(&expected[node], &matrices[node]), 0, 2e-3);
    }
    reel_pose_destroy(pose);
    reel_pose_destroy(other);
    puppet_destroy(made);
}

static void a_mask_keeps_some_nodes_and_takes_others_bit_for_bit(void **state) {
    (void)state;
    puppet *made = puppet_create(4, 1);
    reel_pose *poses[3];
    for (int i = 0; i < 3; i++) {
        poses[i] = reel_pose_create(made->rig, NULL, NULL);
        reel_pose_sample(poses[i], i == 1 ? PUPPET_MIXED : 0, 0.4f);
    }
    float mask[PUPPET_NODES];
    for (int node = 0; node < PUPPET_NODES; node++)
        mask[node] = node >= PUPPET_RIGID ? 1 : 0;
    reel_pose_blend(poses[2], poses[1], 1, mask);
    for (int node = 0; node < PUPPET_NODES; node++) {
        reel_transform expected = reel_pose_local(poses[node >= PUPPET_RIGID], node);
        reel_transform actual = reel_pose_local(poses[2], node);
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
    for (int i = 0; i < PUPPET_WEIGHTS; i++)
        assert_true(reel_pose_weights(poses[2])[i] ==
                    reel_pose_weights(poses[i >= PUPPET_TARGETS])[i]);
    for (int i = 0; i < 3; i++)
        reel_pose_destroy(poses[i]);
    puppet_destroy(made);
}

static void a_time_or_clip_that_makes_no_sense_gives_a_sound_pose(void **state) {
    (void)state;
    puppet *made = puppet_create(5, 1);
    reel_pose *pose = reel_pose_create(made->rig, NULL, NULL);
    exact_pose exact;
    check_sample(&made->model, pose, PUPPET_MIXED, INFINITY);
    check_sample(&made->model, pose, PUPPET_MIXED, -INFINITY);
    exact_sample(&made->model, PUPPET_MIXED, -1, &exact);
    reel_pose_sample(pose, PUPPET_MIXED, NAN);
    check_pose(&made->model, pose, &exact);
    exact_sample(&made->model, REEL_REST_POSE, 0, &exact);
    reel_pose_sample(pose, PUPPET_CLIPS, 1);
    check_pose(&made->model, pose, &exact);
    reel_pose_destroy(pose);
    puppet_destroy(made);
}

static void clips_and_targets_without_a_name_of_their_own_are_numbered(void **state) {
    (void)state;
    puppet *made = puppet_create(6, 1);
    static const char *const names[] = {"linear", "step", "3", "4"};
    for (int clip = 0; clip < PUPPET_CLIPS; clip++) {
        assert_string_equal(reel_rig_clip_name(made->rig, clip), names[clip]);
        assert_int_equal(reel_rig_find_clip(made->rig, names[clip]), clip);
    }
    assert_int_equal(reel_rig_find_clip(made->rig, ""), -1);
    assert_string_equal(reel_rig_weight_name(made->rig, PUPPET_TARGETS), "smile");
    assert_string_equal(reel_rig_weight_name(made->rig, PUPPET_TARGETS + 1), "2");
    puppet_destroy(made);
}

static void exported_clips_match(void **state) {
    (void)state;
    static const char *const files[] = {"gltf/Fox/Fox.glb",
                                        "gltf/InterpolationTest/interpolation_test.gltf",
                                        "gltf/RobotExpressive/RobotExpressive.glb",
                                        "gltf/AnimatedMorphCube/AnimatedMorphCube.gltf"};
    for (int i = 0; i < REEL_COUNT(files); i++) {
        reel_model *model = reel_model_load((reel_source){0}, test_content(files[i]), NULL);
        assert_non_null(model);
        reel_rig *rig = reel_rig_create(model, NULL);
        reel_pose *pose = reel_pose_create(rig, NULL, NULL);
        for (int clip = 0; clip < model->clip_count; clip++)
            for (int step = 0; step <= 37; step++)
                check_sample(model, pose, clip, model->clips[clip].duration * (float)step / 37);
        reel_pose_destroy(pose);
        reel_rig_destroy(rig);
        reel_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_interpolation_matches_on_between_and_outside_its_keys),
        cmocka_unit_test(blends_follow_slerp_over_every_arc),
        cmocka_unit_test(blended_clips_reach_model_space),
        cmocka_unit_test(a_mask_keeps_some_nodes_and_takes_others_bit_for_bit),
        cmocka_unit_test(a_time_or_clip_that_makes_no_sense_gives_a_sound_pose),
        cmocka_unit_test(clips_and_targets_without_a_name_of_their_own_are_numbered),
        cmocka_unit_test(exported_clips_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
