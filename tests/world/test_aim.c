#include <stdio.h>

#include "stage.h"

enum {
    SECOND = 60,
    ATTACKS = 3000
};

// The camera is 10 m up and looks along -Z, with a field of 90 degrees: a metre at a distance of
// one is 360 design units.
static reel_world *open_range(void) {
    reel_world *world = stage_open((reel_world_def){0});
    reel_camera_set(world, &(reel_camera_def){{0, 10, 0}, {0, 10, -1}, .fov = (float)REEL_PI / 2});
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {400, 2, 400},
                                         .position = {0, -1, 0},
                                         .body = REEL_BODY_TYPE_STATIC});
    return world;
}

static reel_entity add_cube(reel_world *world, reel_vec3 position, const char *tags,
                            reel_body_type body) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = {2, 2, 2},
                                                .position = position,
                                                .tags = tags,
                                                .body = body});
}

static void picking_finds_bodies_meshes_water_and_the_back_plane(void **state) {
    (void)state;
    reel_world *world = open_range();
    reel_vec2 low = {640 + 90, 360 + 180}, middle = {640, 360};
    reel_pick pick = reel_aim_pick(world, low, NULL);
    assert_true(pick.found);
    assert_vec3_near(pick.point, reel_v3(5, 0, -20), 1e-3);
    assert_vec3_near(pick.normal, reel_v3(0, 1, 0), 1e-5);
    reel_water_def water = {0};
    reel_entity pool = reel_spawn(
        world, &(reel_entity_def){.size = {60, 2, 60}, .position = {0, 1, 0}, .water = &water});
    pick = reel_aim_pick(world, low, NULL);
    assert_int_equal(pick.entity.id, pool.id);
    assert_vec3_near(pick.point, reel_v3(4, 2, -16), 0.1);

    pick = reel_aim_pick(world, (reel_vec2){1000, 0}, &(reel_pick_def){.depth = 50});
    assert_false(pick.found);
    assert_vec3_near(pick.point, reel_v3(50, 60, -50), 1e-3);

    reel_entity far = add_cube(world, reel_v3(0, 10, -30), NULL, REEL_BODY_TYPE_STATIC);
    reel_entity near = add_cube(world, reel_v3(0, 10, -20), NULL, REEL_BODY_TYPE_NONE);
    pick = reel_aim_pick(world, middle, NULL);
    assert_int_equal(pick.entity.id, near.id);
    assert_near(pick.distance, 19, 1e-3);
    assert_int_equal(reel_aim_pick(world, middle, &(reel_pick_def){.ignore = near}).entity.id,
                     far.id);
    assert_int_equal(reel_aim_pick(world, middle, &(reel_pick_def){.bodies_only = true}).entity.id,
                     far.id);
    reel_entity_set_visible(world, near, false);
    assert_false(reel_aim_pick(world, middle, &(reel_pick_def){.ignore = far}).found);
    assert_false(reel_aim_pick(world, middle, &(reel_pick_def){.range = 28}).found);
    reel_world_destroy(world);
}

static void assistance_takes_the_nearest_target_in_sight(void **state) {
    (void)state;
    reel_world *world = open_range();
    // Each is 20 design units wide; they are 100 apart.
    reel_entity left = add_cube(world, reel_v3(0, 10, -36), "enemy", REEL_BODY_TYPE_NONE);
    reel_entity right = add_cube(world, reel_v3(10, 10, -36), "enemy", REEL_BODY_TYPE_KINEMATIC);
    reel_pick_def def = {.targets = "enemy", .assist = 30};
    reel_pick pick = reel_aim_pick(world, (reel_vec2){645, 360}, &def);
    assert_true(pick.entity.id == left.id && pick.is_target && !pick.assisted);
    pick = reel_aim_pick(world, (reel_vec2){640, 322}, &def);
    assert_true(pick.entity.id == left.id && pick.is_target && pick.assisted);
    assert_vec3_near(pick.point, reel_v3(0, 10, -36), 1e-3);
    assert_false(reel_aim_pick(world, (reel_vec2){640, 318}, &def).found);
    def.assist = 80;
    assert_int_equal(reel_aim_pick(world, (reel_vec2){685, 350}, &def).entity.id, left.id);
    assert_int_equal(reel_aim_pick(world, (reel_vec2){695, 350}, &def).entity.id, right.id);
    add_cube(world, reel_v3(5, 10, -18), NULL, REEL_BODY_TYPE_STATIC);
    assert_int_equal(reel_aim_pick(world, (reel_vec2){695, 350}, &def).entity.id, left.id);
    def.pull = REEL_ZERO;
    assert_vec3_near(reel_aim_pick(world, (reel_vec2){640, 330}, &def).point, reel_v3(0, 13, -36),
                     0.3);

    reel_entity wing = add_cube(world, reel_v3(-6, 0, 0), NULL, REEL_BODY_TYPE_NONE);
    reel_entity_attach(world, wing, left, NULL);
    pick = reel_aim_pick(world, (reel_vec2){580, 360}, &def);
    assert_true(pick.entity.id == left.id && !pick.assisted);
    reel_vec4 box;
    assert_true(reel_aim_box(world, left, 0, &box));
    assert_near(box.x, 640 - 7 * 360 / 35.0, 0.01);
    assert_near(box.z, 8 * 360 / 35.0, 0.01);
    assert_near(box.w, 2 * 360 / 35.0, 0.01);
    reel_entity_set_position(world, left, reel_v3(0, 10, 5));
    assert_false(reel_aim_box(world, left, 0, &box));
    reel_world_destroy(world);
}

static void the_crosshair_glides_locks_and_lets_go(void **state) {
    (void)state;
    reel_world *world = open_range();
    reel_entity enemy = add_cube(world, reel_v3(20, 20, -36), "enemy", REEL_BODY_TYPE_NONE);
    reel_aim_crosshair(world, 0);
    assert_refused(world, "set_crosshair");
    reel_aim_set_crosshair(world, &(reel_crosshair_def){.pick.targets = "enemy",
                                                        .control = REEL_CROSSHAIR_CONTROL_LOOK,
                                                        .sensitivity = 100,
                                                        .glide = 0.1f,
                                                        .hold = 1});
    // What the mouse does: two radians to the right, and one up.
    reel_input_set_look(world, -2, 1, 0);
    stage_run(world, 6);
    assert_near(reel_aim_crosshair(world, 0).position.x, 640 + 200 * (1 - exp(-1)), 0.01);
    assert_int_equal(reel_aim_crosshair(world, 0).locked.id, 0);
    stage_run(world, 2 * SECOND);
    reel_crosshair crosshair = reel_aim_crosshair(world, 0);
    assert_near(crosshair.position.y, 260, 0.01);
    assert_true(crosshair.locked.id == enemy.id && crosshair.lock_strength == 1);
    assert_near(crosshair.lock_time, 2, 0.1);

    reel_aim_move(world, (reel_vec2){-5000, 0}, 0);
    stage_run(world, 42);
    crosshair = reel_aim_crosshair(world, 0);
    assert_near(crosshair.position.x, 24, 1);
    assert_true(crosshair.locked.id == enemy.id && !crosshair.pick.is_target);
    assert_near(crosshair.lock_strength, 0.5, 0.03);
    stage_run(world, 20);
    assert_int_equal(reel_aim_crosshair(world, 0).locked.id, 0);
    reel_world_destroy(world);
}

// The test flies each shot and its target, and looks for their nearest approach.
static float share_of_hits(reel_world *world, reel_aim_shot_def shot) {
    int hits = 0;
    for (int i = 0; i < ATTACKS; i++) {
        shot.from.x = (float)reel_random(world, -30, 30);
        shot.from.z = (float)reel_random(world, -60, -10);
        reel_vec3 velocity = reel_vec3_scale(reel_aim_shot(world, &shot), shot.speed);
        assert_near(reel_vec3_length(velocity), shot.speed, 1e-3);
        reel_vec3 closing = reel_vec3_sub(velocity, shot.velocity);
        reel_vec3 offset = reel_vec3_sub(shot.to, shot.from);
        float time = reel_vec3_dot(offset, closing) / reel_vec3_dot(closing, closing);
        hits += time > 0 && reel_vec3_distance(offset, reel_vec3_scale(closing, time)) <= 1.5f;
    }
    return (float)hits / ATTACKS;
}

static void a_third_of_3000_shots_hit_a_still_player(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(10); seed++) {
        reel_world *world = stage_open((reel_world_def){.seed = (uint64_t)seed});
        reel_aim_shot_def shot = {.to = {0, 5, 0}, .speed = 50, .accuracy = 1 / 3.0f};
        float share = share_of_hits(world, shot);
        printf("%.1f%% of %d shots hit\n", 100 * share, ATTACKS);
        assert_true(share >= 0.28f && share <= 0.38f);
        shot.velocity = reel_v3(9, 3, -22);
        assert_near(share_of_hits(world, shot), 1 / 3.0, 0.04);
        shot.accuracy = 1;
        assert_near(share_of_hits(world, shot), 1, 0);
        shot.accuracy = REEL_ZERO;
        assert_near(share_of_hits(world, shot), 0, 0);
        reel_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picking_finds_bodies_meshes_water_and_the_back_plane),
        cmocka_unit_test(assistance_takes_the_nearest_target_in_sight),
        cmocka_unit_test(the_crosshair_glides_locks_and_lets_go),
        cmocka_unit_test(a_third_of_3000_shots_hit_a_still_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
