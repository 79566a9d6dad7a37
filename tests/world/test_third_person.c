// The third-person rig, and cameras that keep out of walls or fly.
#include <reel/random.h>

#include "stage.h"

#define DT (1.0f / 60)
#define AHEAD reel_v3(0, 0, 1)
#define NOBODY ((reel_entity){0})

static reel_entity add_box(reel_world *world, reel_vec3 position, reel_vec3 size) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .position = position,
                                                .size = size,
                                                .body = REEL_BODY_TYPE_KINEMATIC});
}

static reel_world *open_field(reel_entity *hero) {
    reel_world *world = stage_open((reel_world_def){.folder = "examples/third_person"});
    add_box(world, reel_v3(0, -0.5f, 0), reel_v3(200, 1, 200));
    *hero = reel_spawn(world, &(reel_entity_def){.model = "climber.glb"});
    reel_entity_third_person(world, *hero, &(reel_third_person_def){.movement.reach = 1.06f});
    stage_run(world, 2);
    return world;
}

static void steer(reel_world *world, reel_entity hero, reel_steer_def def, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        reel_entity_steer(world, hero, &def);
        stage_run(world, 1);
        def.jump = def.drop = false;
    }
}

static reel_move_mode mode_of(reel_world *world, reel_entity hero) {
    return reel_entity_movement(world, hero).mode;
}

static void test_it_answers_at_once_and_plays_what_it_does(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    assert_string_equal(reel_entity_clip(world, hero), "Idle");
    steer(world, hero, (reel_steer_def){.move = {-3, 0, 0}}, 8);
    assert_near(reel_entity_movement(world, hero).speed, 4.5, 1e-3);
    assert_vec3_near(reel_entity_forward(world, hero), reel_v3(-1, 0, 0), 1e-3);
    assert_string_equal(reel_entity_clip(world, hero), "Run");
    assert_near(reel_entity_clip_speed(world, hero), 4.5 / 5, 1e-3);
    steer(world, hero, (reel_steer_def){.jump = true}, 20);
    assert_near(reel_entity_position(world, hero).y, 1.1, 0.03);
    assert_string_equal(reel_entity_clip(world, hero), "Jump");
    stage_run(world, 40);
    steer(world, hero, (reel_steer_def){.jump = true}, 3);
    steer(world, hero, (reel_steer_def){.cut_jump = true}, 8);
    assert_true(reel_entity_position(world, hero).y < 0.55f);
    reel_world_destroy(world);
}

// The wall's face is at Z = 1, and it reaches from X = -2 to 2.
static reel_entity jump_at_wall(reel_world *world, reel_entity hero, float height) {
    reel_entity wall = add_box(world, reel_v3(0, height / 2, 3), reel_v3(4, height, 4));
    steer(world, hero, (reel_steer_def){.move = {0.3f, 0, 1}, .jump = true}, 1);
    while (mode_of(world, hero) == REEL_MOVE_MODE_AIR)
        steer(world, hero, (reel_steer_def){.move = {0.3f, 0, 1}}, 1);
    stage_run(world, 30);
    return wall;
}

static void test_it_hangs_shimmies_and_climbs(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_entity wall = jump_at_wall(world, hero, 2.8f);
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_HANG);
    assert_int_equal(reel_entity_movement(world, hero).held.id, wall.id);
    assert_vec3_near(reel_entity_forward(world, hero), AHEAD, 1e-3);
    reel_vec3 hand = reel_entity_node_position(world, hero, "LeftHand");
    assert_near(hand.y, 2.8, 0.06);
    assert_near(hand.z, 1, 0.08);

    steer(world, hero, (reel_steer_def){.move = {1, 0, 0}}, 200);
    assert_near(reel_entity_position(world, hero).x, 2, 0.05);
    reel_entity_move(world, wall, reel_v3(0, 0.5f, 0));
    stage_run(world, 2);
    assert_near(reel_entity_position(world, hero).y, 3.3 - 1.06 * 1.8, 1e-3);
    steer(world, hero, (reel_steer_def){.move = {-1, 0, 0}}, 50);
    steer(world, hero, (reel_steer_def){.jump = true}, 60);
    assert_true(reel_entity_is_grounded(world, hero));
    assert_near(reel_entity_position(world, hero).y, 3.3, 0.02);
    reel_world_destroy(world);
}

static void test_it_takes_only_ledges_that_it_can(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_entity_remove(world, jump_at_wall(world, hero, 3.6f));
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_GROUND);

    reel_entity upper = add_box(world, reel_v3(0, 4, 3), reel_v3(4, 3, 4));
    reel_entity_remove(world, jump_at_wall(world, hero, 2.5f));
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_GROUND);

    reel_entity_teleport(world, upper, reel_v3(0, 5, 3));
    reel_entity wall = jump_at_wall(world, hero, 2.5f);
    steer(world, hero, (reel_steer_def){.move = AHEAD, .jump = true}, 60);
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_HANG);
    reel_entity_remove(world, wall);
    stage_run(world, 40);
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_GROUND);
    reel_world_destroy(world);
}

static void test_a_swing_has_a_pendulums_period(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_vec3 pivot = {0, 9, 0}, hands = {0, 1.06f * 1.8f, 0};
    reel_entity rope = reel_spawn(
        world, &(reel_entity_def){
                   .rope = &(reel_rope_def){.to = {0, -5, 0}}, .position = pivot, .tags = "swing"});
    reel_entity_teleport(world, hero, reel_v3(0, 4 - hands.y, 0));
    reel_entity_set_velocity(world, hero, reel_v3(0, 0, 2));
    stage_run(world, 10);
    assert_int_equal(reel_entity_movement(world, hero).held.id, rope.id);
    int ticks = 10;
    for (int crossings = 0; crossings < 4; ticks++) {
        float before = reel_entity_position(world, hero).z;
        stage_run(world, 1);
        reel_vec3 feet = reel_entity_position(world, hero);
        crossings += (before > 0) != (feet.z > 0);
        assert_near(reel_vec3_distance(reel_vec3_add(feet, hands), pivot), 5, 0.005);
    }
    assert_near(ticks * DT / 2, 2 * REEL_PI * sqrt(5 / (2 * 9.81)), 0.04);
    float speed = reel_entity_velocity(world, hero).z;
    steer(world, hero, (reel_steer_def){.jump = true}, 15);
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_AIR);
    assert_near(reel_entity_velocity(world, hero).z, speed, 0.05);
    reel_world_destroy(world);
}

static void test_it_circles_what_it_is_locked_on_to(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_vec3 center = {0, 0, 3};
    reel_entity foe = reel_spawn(world, &(reel_entity_def){.position = center});
    reel_entity_lock_on(world, hero, foe);
    for (int tick = 0; tick < 400; tick++) {
        reel_input_hold(world, "move_x", 1, 0);
        stage_run(world, 1);
    }
    reel_vec3 inward = reel_vec3_sub(center, reel_entity_position(world, hero));
    assert_near(reel_entity_movement(world, hero).speed, 3, 0.01);
    assert_near(reel_vec3_length(inward), 3, 0.02);
    assert_vec3_near(reel_entity_forward(world, hero), reel_vec3_normalize(inward), 0.01);
    reel_vec3 chest = reel_quat_rotate(reel_entity_node_rotation(world, hero, "Chest"), AHEAD);
    reel_vec3 hips = reel_quat_rotate(reel_entity_node_rotation(world, hero, "Hips"), AHEAD);
    assert_true(reel_vec3_dot(chest, inward) > 2.4f && reel_vec3_dot(hips, inward) < 1.8f);
    reel_vec2 seen;
    assert_true(reel_camera_project(world, center, 0, &seen));
    assert_near(seen.x, 640, 200);
    reel_entity_remove(world, foe);
    stage_run(world, 1);
    assert_int_equal(reel_entity_movement(world, hero).target.id, 0);
    reel_world_destroy(world);
}

static float distance_to_box(reel_vec3 point, reel_vec3 center, reel_vec3 size) {
    reel_vec3 low = reel_vec3_add_scaled(center, size, -0.5f);
    reel_vec3 nearest = reel_vec3_min(reel_vec3_max(point, low), reel_vec3_add(low, size));
    return reel_vec3_distance(point, nearest);
}

static void test_the_camera_never_enters_a_wall(void **state) {
    (void)state;
    enum {
        WALLS = 40
    };
    for (int seed = 0; seed < test_seeds(50); seed++) {
        reel_rng rng = {(uint64_t)seed};
        reel_entity hero;
        reel_world *world = open_field(&hero);
        reel_entity_third_person(world, hero, &(reel_third_person_def){.shoulder = 0.6f});
        reel_vec3 centers[WALLS] = {{0, -0.5f, 0}}, sizes[WALLS] = {{200, 1, 200}};
        for (int i = 1; i < WALLS; i++) {
            centers[i] = reel_v3(reel_rng_range(&rng, -9, 9), 1.5f,
                                 reel_rng_range(&rng, 2, 9) * (i % 4 < 2 ? 1.0f : -1.0f));
            sizes[i] = i % 2 ? reel_v3(3, 3, 0.05f) : reel_v3(0.3f, 3, 2);
            add_box(world, centers[i], sizes[i]);
        }
        reel_steer_def def = {0};
        float nearest = INFINITY;
        for (int tick = 0; tick < 900; tick++) {
            if (tick % 30 == 0)
                def.move = reel_v3(reel_rng_range(&rng, -2, 2), 0, reel_rng_range(&rng, -2, 2));
            def.jump = tick % 70 == 0;
            reel_entity_set_first_person(world, hero, tick % 300 > 240);
            reel_input_set_look(world, reel_rng_range(&rng, -3, 3),
                                reel_rng_range(&rng, -1.5f, 1.5f), 0);
            steer(world, hero, def, 1);
            for (int i = 0; i < WALLS; i++)
                nearest = reel_min(
                    nearest, distance_to_box(reel_camera_position(world, 0), centers[i], sizes[i]));
        }
        assert_near(nearest, 0.125, 0.01 + (nearest > 0.125f ? 0.125 : 0));
        reel_world_destroy(world);
    }
}

// A capsule that is far taller than its model would otherwise leave the hands under the ledge.
static void test_it_hangs_by_the_length_of_its_arms(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_entity_add_character(world, hero, &(reel_character_def){.height = 2.4f});
    reel_entity_third_person(world, hero, NULL);
    stage_run(world, 2);
    jump_at_wall(world, hero, 2.8f);
    assert_int_equal(mode_of(world, hero), REEL_MOVE_MODE_HANG);
    assert_near(reel_entity_node_position(world, hero, "LeftHand").y, 2.8, 0.06);
    reel_world_destroy(world);
}

static void test_the_camera_springs_back_and_goes_into_the_eyes(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_input_set_look(world, 0, 0, 0);
    reel_entity wall = add_box(world, reel_v3(0, 2, 2.5f), reel_v3(9, 4, 1));
    stage_run(world, 1);
    assert_near(reel_camera_position(world, 0).z, 2 - 0.245, 0.01);
    reel_entity_remove(world, wall);
    stage_run(world, 1);
    assert_true(reel_camera_position(world, 0).z < 2.1f);
    stage_run(world, 120);
    assert_near(reel_camera_position(world, 0).z, 4.5, 0.01);

    reel_entity_set_first_person(world, hero, true);
    stage_run(world, 30);
    reel_vec3 head = reel_entity_node_position(world, hero, "Head");
    assert_vec3_near(reel_camera_position(world, 0), reel_vec3_add(head, reel_v3(0, 0.12f, -0.2f)),
                     0.01);
    assert_vec3_near(reel_entity_forward(world, hero), reel_v3(0, 0, -1), 1e-3);
    reel_world_destroy(world);
}

static void test_a_flight_passes_its_points_and_returns(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    stage_run(world, 60);
    const reel_vec3 points[] = {{5, 3, 0}, {6, 3, 1}, {0, 5, 9}, {-5, 2, 0}};
    reel_vec3 home = reel_camera_position(world, 0), before = home;
    reel_camera_fly(world, &(reel_flight_def){points, 4, .watch = hero, .time = 5});
    float misses[] = {9, 9, 9};
    int ticks = 0;
    for (; reel_camera_is_flying(world, 0); ticks++) {
        stage_run(world, 1);
        reel_vec3 now = reel_camera_position(world, 0);
        assert_true(reel_vec3_distance(now, before) < 0.3f);
        for (int i = 0; i < 3; i++)
            misses[i] = reel_min(misses[i], reel_vec3_distance(now, points[i + 1]));
        if (ticks == 150)
            assert_vec3_near(reel_camera_forward(world, 0),
                             reel_vec3_normalize(reel_vec3_negate(now)), 0.01);
        before = now;
    }
    assert_near(ticks * DT, 5.8, 0.03);
    assert_vec3_near(reel_v3(misses[0], misses[1], misses[2]), reel_v3(0, 0, 0), 0.07);
    assert_vec3_near(before, home, 1e-3);
    reel_world_destroy(world);
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    reel_entity hero;
    reel_world *world = open_field(&hero);
    reel_entity_steer(world, reel_spawn(world, NULL), NULL);
    assert_refused(world, "no rig");
    reel_entity_lock_on(world, hero, hero);
    assert_refused(world, "itself");
    reel_camera_fly(world, NULL);
    assert_refused(world, "points");
    reel_entity_third_person(world, hero, &(reel_third_person_def){.clips.run = "Rnu"});
    assert_refused(world, "Run");
    reel_entity_third_person(world, hero, NULL);
    reel_entity_set_body(world, hero, REEL_BODY_TYPE_NONE);
    stage_run(world, 1);
    reel_entity_lock_on(world, hero, NOBODY);
    assert_refused(world, "no rig");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_answers_at_once_and_plays_what_it_does),
        cmocka_unit_test(test_it_hangs_shimmies_and_climbs),
        cmocka_unit_test(test_it_hangs_by_the_length_of_its_arms),
        cmocka_unit_test(test_it_takes_only_ledges_that_it_can),
        cmocka_unit_test(test_a_swing_has_a_pendulums_period),
        cmocka_unit_test(test_it_circles_what_it_is_locked_on_to),
        cmocka_unit_test(test_the_camera_never_enters_a_wall),
        cmocka_unit_test(test_the_camera_springs_back_and_goes_into_the_eyes),
        cmocka_unit_test(test_a_flight_passes_its_points_and_returns),
        cmocka_unit_test(test_mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
