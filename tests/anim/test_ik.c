// The solvers: exactness, lengths, and smoothness as the target and the weight change.
#include <reel/ik.h>
#include <reel/random.h>

#include "actor.h"

static reel_vec3 random_direction(reel_rng *rng) {
    float x = reel_rng_range(rng, -1, 1), y = reel_rng_range(rng, -1, 1);
    return reel_vec3_normalize(reel_v3(x, y, reel_rng_range(rng, -1, 1)));
}

static reel_vec3 place_of(const actor *made, int node) {
    return reel_pose_global(made->pose, node).position;
}

// A chain reaches all that is nearer than its length, and further than its longest bone sticks out.
static void check_reach(actor *made, const char *end, int bones) {
    reel_rng rng = {5};
    int node = actor_node(made, end);
    for (int round = 0; round < 150 * test_seeds(100); round++) {
        reel_pose_sample(made->pose, round % (made->model->clip_count + 1) - 1,
                         reel_rng_range(&rng, 0, 1));
        float length = 0, longest = 0;
        int top = node;
        for (int i = 0; i < bones; i++, top = reel_rig_joint_above(made->rig, top)) {
            float bone = reel_vec3_distance(place_of(made, top),
                                            place_of(made, reel_rig_joint_above(made->rig, top)));
            length += bone;
            longest = reel_max(longest, bone);
        }
        float share = round % 7 == 0 ? 1 : reel_rng_range(&rng, 0.01f, 1.2f);
        float distance = reel_lerp(reel_max(2 * longest - length, 0), length, share);
        reel_vec3 root = place_of(made, top), way = random_direction(&rng),
                  pole = random_direction(&rng);
        reel_pose_reach(made->pose,
                        &(reel_ik_reach){node, bones, reel_vec3_add_scaled(root, way, distance),
                                         round % 2 ? &pole : NULL, .weight = 1});
        assert_near(reel_vec3_distance(place_of(made, node),
                                       reel_vec3_add_scaled(root, way, reel_min(distance, length))),
                    0, 1e-3);
        assert_vec3_near(place_of(made, top), root, 0);
    }
}

static void a_reachable_target_is_reached_within_a_millimetre(void **state) {
    for (int bones = 2; bones <= 5; bones++)
        check_reach(*state, "RightGrip", bones);
    check_reach(*state, "left_foot", 2);
    actor *other = actor_create(test_content("gltf/kaykit_rogue/Rogue.glb"));
    check_reach(other, "left_hand", 2);
    check_reach(other, "hand.r", 5);
    actor_destroy(other);
    other = actor_create(test_content("gltf/quaternius_soldier/Character_Soldier.gltf"));
    check_reach(other, "left_foot", 2);
    check_reach(other, "Index3.R", 5);
    actor_destroy(other);
}

static void straight_limbs_bend_as_a_body_does_or_towards_a_pole(void **state) {
    actor *made = *state;
    reel_pose_sample(made->pose, REEL_REST_POSE, 0);
    reel_ik_reach leg = {actor_node(made, "left_foot"), 2, {0.1f, 0.4f, 0}, .weight = 1};
    reel_pose_reach(made->pose, &leg);
    reel_pose_reach(
        made->pose,
        &(reel_ik_reach){actor_node(made, "left_hand"), 2, {0.27f, 1.1f, 0}, .weight = 1});
    assert_true(actor_place(made, "left_lower_leg").z > 0.25f);
    assert_true(actor_place(made, "left_lower_arm").z < -0.15f);
    leg.pole = &(reel_vec3){5, 0.6f, 0};
    leg.rotation = &(reel_quat){0, 1, 0, 0};
    reel_pose_reach(made->pose, &leg);
    assert_near(actor_place(made, "left_lower_leg").z, 0, 1e-3);
    assert_true(actor_place(made, "left_lower_leg").x > 0.35f);
    assert_near(reel_quat_angle(reel_pose_global(made->pose, leg.node).rotation, *leg.rotation), 0,
                1e-3);
}

static void a_target_where_the_node_is_changes_nothing(void **state) {
    actor *made = *state;
    actor_sample(made, "Run", 0.2);
    for (int bones = 1; bones <= 5; bones++) {
        reel_pose_blend(made->pose, made->other, 1, NULL);
        reel_pose_reach(made->pose, &(reel_ik_reach){actor_node(made, "RightGrip"), bones,
                                                     actor_place(made, "RightGrip"), .weight = 1});
        assert_near(actor_difference(made), 0, 0.05);
    }
}

static void the_pose_moves_smoothly_with_the_weight_and_the_target(void **state) {
    actor *made = *state;
    int walk = reel_rig_find_clip(made->rig, "Walk"), head = actor_node(made, "head");
    for (int bones = 2; bones <= 4; bones++) {
        actor_sample(made, "Walk", 0);
        for (int step = 0; step < 1000; step++) {
            float weight = reel_min((float)step / 200, 1), angle = (float)step / 100;
            reel_pose_sample(made->pose, walk, (float)step / 1000);
            reel_vec3 target = {0.3f + 0.15f * cosf(angle), 1.2f + 0.15f * sinf(angle), 0.25f};
            reel_pose_reach(made->pose, &(reel_ik_reach){actor_node(made, "left_hand"), bones,
                                                         target, .weight = weight});
            // It goes all the way round, through the place behind the head.
            reel_vec3 seen = {3 * sinf(angle), 2.5f, 3 * cosf(angle)};
            reel_pose_aim(made->pose, &(reel_ik_aim){head, 2, head, {0, 0, 1}, seen, 1.4f, weight});
            assert_near(actor_difference(made), 0, 2.5);
            reel_pose_blend(made->other, made->pose, 1, NULL);
        }
    }
}

static void an_eye_points_at_its_target_or_stops_at_the_limit(void **state) {
    actor *made = *state;
    reel_rng rng = {9};
    int chest = actor_node(made, "chest"), grip = actor_node(made, "RightGrip"),
        head = actor_node(made, "head");
    for (int round = 0; round < 200; round++) {
        reel_vec3 target = reel_vec3_add_scaled(reel_v3(0, 1.4f, 3), random_direction(&rng), 2);
        reel_ik_aim aim = round % 2 ? (reel_ik_aim){chest, 2, grip, {0, -1, 0}, target, 3, 1}
                                    : (reel_ik_aim){head, 3, head, {0, 0, 1}, target, 3, 1};
        reel_pose_sample(made->pose, reel_rig_find_clip(made->rig, "Aim"), 0);
        reel_pose_aim(made->pose, &aim);
        reel_transform eye = reel_pose_global(made->pose, aim.eye);
        reel_vec3 reached =
            reel_vec3_add_scaled(eye.position, reel_quat_rotate(eye.rotation, aim.axis),
                                 reel_vec3_distance(eye.position, target));
        assert_vec3_near(reached, target, 1e-3);
    }
    reel_pose_sample(made->pose, REEL_REST_POSE, 0);
    reel_pose_aim(made->pose, &(reel_ik_aim){head, 2, head, {0, 0, 1}, {9, 1.54f, 9}, 0.5f, 1});
    assert_near(
        reel_quat_angle(reel_pose_global(made->pose, head).rotation, reel_quat_euler(0.5f, 0, 0)),
        0, 2e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reachable_target_is_reached_within_a_millimetre),
        cmocka_unit_test(straight_limbs_bend_as_a_body_does_or_towards_a_pole),
        cmocka_unit_test(a_target_where_the_node_is_changes_nothing),
        cmocka_unit_test(the_pose_moves_smoothly_with_the_weight_and_the_target),
        cmocka_unit_test(an_eye_points_at_its_target_or_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, actor_set_up, actor_tear_down);
}
