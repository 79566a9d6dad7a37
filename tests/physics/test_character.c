// The character controller on floors, slopes, stairs and things that move.
#include "testing.h"

#include <reel/character.h>
#include <reel/physics_query.h>
#include <reel/random.h>

#define TICK (1.0f / 60)
#define STILL reel_v3(0, 0, 0)

typedef struct yard {
    reel_arena *arena;
    reel_physics *physics;
    reel_character hero;
    // The ticks that it has ended in the air.
    int airborne;
} yard;

static reel_body add(yard *scene, reel_body_def def) {
    reel_body body = reel_body_create(scene->physics, &def, NULL);
    assert_true(body.id);
    return body;
}

static reel_body add_box(yard *scene, reel_vec3 position, reel_vec3 size) {
    return add(scene, (reel_body_def){REEL_BODY_TYPE_STATIC, position, .collider = {.size = size}});
}

// A slope that rises from the floor at `x`, towards +X if `angle` is positive.
static void add_ramp(yard *scene, float x, float angle, float length) {
    reel_quat turn = reel_quat_euler(0, 0, angle);
    reel_vec3 center = reel_quat_rotate(turn, reel_v3(copysignf(length / 2 - 1, angle), -0.5f, 0));
    center.x += x;
    add(scene, (reel_body_def){REEL_BODY_TYPE_STATIC, center, turn,
                               .collider = {.size = {length + 2, 1, 60}}});
}

static void step(yard *scene, reel_character_input input) {
    assert_true(reel_physics_step(scene->physics, TICK, NULL, NULL));
    assert_true(reel_character_step(&scene->hero, scene->physics, &input, TICK));
    reel_character_push(&scene->hero, scene->physics, TICK);
    scene->airborne += !scene->hero.grounded;
}

static void walk(yard *scene, reel_vec3 velocity, int ticks) {
    for (int i = 0; i < ticks; i++)
        step(scene, (reel_character_input){velocity});
}

static void drop_at(yard *scene, reel_vec3 position) {
    assert_true(reel_character_init(&scene->hero, NULL, position, NULL));
    for (int i = 0; i < 300 && !scene->hero.grounded; i++)
        walk(scene, STILL, 1);
    assert_true(scene->hero.grounded);
    scene->airborne = 0;
}

static yard open_yard(void) {
    yard scene = {.arena = reel_arena_create(64 << 20, NULL)};
    scene.physics = reel_physics_create(scene.arena, NULL, NULL);
    add_box(&scene, reel_v3(0, -0.5f, 0), reel_v3(200, 1, 200));
    drop_at(&scene, STILL);
    return scene;
}

static void close_yard(yard *scene) {
    reel_physics_destroy(scene->physics);
    reel_arena_destroy(scene->arena);
}

static void it_walks_and_slides_along_a_wall(void **state) {
    (void)state;
    yard scene = open_yard();
    add_box(&scene, reel_v3(5.5f, 2, 0), reel_v3(1, 4, 100));
    walk(&scene, reel_v3(0, 0, 5), 60);
    assert_vec3_near(scene.hero.position, reel_v3(0, 0, 5 - 5 * 5 / (2 * 50.0f)), 0.05);
    walk(&scene, reel_v3(4, 0, 3), 180);
    float before = scene.hero.position.z;
    walk(&scene, reel_v3(4, 0, 3), 60);
    assert_vec3_near(scene.hero.position, reel_v3(5 - 0.35f, 0, before + 3), 0.02);
    assert_int_equal(scene.airborne, 0);
    close_yard(&scene);
}

static void a_jump_has_its_height_and_time(void **state) {
    (void)state;
    yard scene = open_yard();
    step(&scene, (reel_character_input){.jump = true});
    float highest = 0;
    while (!scene.hero.grounded && scene.airborne < 200) {
        highest = fmaxf(highest, scene.hero.position.y);
        step(&scene, (reel_character_input){.jump = scene.airborne == 3});
    }
    assert_near(highest, 1.1, 0.005);
    assert_near(scene.airborne * TICK, 2 * sqrt(2 * 1.1 / 19.62), 1.1 * TICK);
    assert_near(scene.hero.landing_speed, sqrt(2 * 19.62 * 1.1), 0.35);
    close_yard(&scene);
}

static void jumps_may_be_a_little_late_or_early(void **state) {
    (void)state;
    yard scene = open_yard();
    add_box(&scene, reel_v3(0, 2.5f, 0), reel_v3(4, 1, 4));
    for (int late = 5; late <= 10; late += 5) {
        drop_at(&scene, reel_v3(0, 3, 0));
        while (scene.airborne < late)
            walk(&scene, reel_v3(5, 0, 0), 1);
        step(&scene, (reel_character_input){.jump = true});
        assert_int_equal(scene.hero.jumped, late * TICK < 0.12f);
    }
    for (int early = 5; early <= 10; early += 5) {
        float fall_time = (float)(20 + early) * TICK;
        reel_character_init(&scene.hero, NULL, reel_v3(9, 9.81f * fall_time * fall_time, 0), NULL);
        bool has_jumped = false;
        for (int tick = 0; tick < 60; tick++) {
            step(&scene, (reel_character_input){.jump = tick == 20});
            has_jumped |= scene.hero.jumped;
        }
        assert_int_equal(has_jumped, early * TICK < 0.12f);
    }
    close_yard(&scene);
}

static void it_keeps_to_a_gentle_slope(void **state) {
    (void)state;
    yard scene = open_yard();
    add_ramp(&scene, 1, 0.7f, 30);
    walk(&scene, reel_v3(4, 0, 0), 60);
    reel_vec3 before = scene.hero.position;
    walk(&scene, reel_v3(4, 0, 0), 60);
    assert_vec3_near(reel_vec3_sub(scene.hero.position, before),
                     reel_v3(4 * cosf(0.7f), 4 * sinf(0.7f), 0), 0.02);
    walk(&scene, STILL, 10);
    before = scene.hero.position;
    walk(&scene, STILL, 300);
    assert_vec3_near(scene.hero.position, before, 0.002);
    walk(&scene, reel_v3(-12, 0, 0), 90);
    assert_near(scene.hero.position.y, 0, 0.003);
    assert_int_equal(scene.airborne, 0);
    close_yard(&scene);
}

static void grounded_never_flickers_against_a_steep_slope(void **state) {
    (void)state;
    for (int degrees = 52; degrees <= 112; degrees += 6) {
        yard scene = open_yard();
        add_ramp(&scene, 2, (float)(degrees * REEL_PI / 180), 10);
        for (int way = 0; way < 8; way++) {
            float speed = way % 2 ? 9 : 1.5f, heading = (float)(way - 4) * 0.3f;
            for (int tick = 0; tick < 70; tick++) {
                walk(&scene, reel_v3(speed * cosf(heading), 0, speed * sinf(heading)), 1);
                assert_near(scene.hero.position.y, 0, 0.003);
            }
        }
        assert_int_equal(scene.airborne, 0);
        assert_true(scene.hero.position.x > 0.5f && scene.hero.position.x < 2);
        close_yard(&scene);
    }
}

static void it_cannot_jump_up_a_steep_slope_but_stands_in_a_gully(void **state) {
    (void)state;
    yard scene = open_yard();
    add_ramp(&scene, 2, 1, 20);
    for (int tick = 0; tick < 300; tick++) {
        step(&scene, (reel_character_input){{8, 0, 0}, true});
        assert_true(scene.hero.position.y < 1.15f);
        assert_true(!scene.hero.grounded || scene.hero.position.y < 0.02f);
    }
    add_ramp(&scene, 2, -1.1f, 20);
    drop_at(&scene, reel_v3(3, 6, 0));
    assert_near(scene.hero.position.x, 2, 0.1);
    walk(&scene, reel_v3(1, 0, 2), 60);
    assert_true(scene.hero.position.z > 1.5f);
    assert_int_equal(scene.airborne, 0);
    close_yard(&scene);
}

static void it_takes_stairs_both_ways_but_not_a_high_step(void **state) {
    (void)state;
    const float rises[] = {0.1f, 0.2f, 0.34f}, speeds[] = {0.5f, 3, 9};
    for (int i = 0; i < 9; i++) {
        yard scene = open_yard();
        float rise = rises[i / 3], speed = speeds[i % 3];
        for (int n = 0; n < 6; n++)
            add_box(&scene, reel_v3(3 + 0.4f * (float)n, rise * ((float)n + 0.5f), 0),
                    reel_v3(4, rise, 20));
        add_box(&scene, reel_v3(5, 6 * rise + 0.19f, 0), reel_v3(2, 0.38f, 20));
        int ticks = (int)(60 * 5 / speed) + 15;
        walk(&scene, reel_v3(speed, 0, speed / 4), ticks);
        assert_near(scene.hero.position.y, 6 * rise, 0.003);
        assert_near(scene.hero.position.x, 4 - 0.35, 0.01);
        walk(&scene, reel_v3(-speed, 0, 0), ticks);
        assert_near(scene.hero.position.y, 0, 0.003);
        assert_int_equal(scene.airborne, 0);
        close_yard(&scene);
    }
}

static void it_rides_a_platform_that_moves_and_turns(void **state) {
    (void)state;
    const float lifts[] = {3, -3};
    for (int i = 0; i < 2; i++) {
        yard scene = open_yard();
        reel_body deck = add(&scene, (reel_body_def){REEL_BODY_TYPE_KINEMATIC,
                                                     {0, 19.5f, 0},
                                                     .collider = {.size = {8, 1, 8}}});
        drop_at(&scene, reel_v3(2, 20, 0));
        reel_body_set_velocity(scene.physics, deck, reel_v3(5, lifts[i], 0));
        reel_body_set_spin(scene.physics, deck, reel_v3(0, (float)REEL_PI / 2, 0));
        walk(&scene, STILL, 120);
        assert_vec3_near(scene.hero.position, reel_v3(8, 20 + 2 * lifts[i], 0), 0.02);
        assert_near(scene.hero.turned, REEL_PI / 2 * TICK, 1e-4);
        assert_int_equal(scene.airborne, 0);
        reel_body_set_spin(scene.physics, deck, STILL);
        walk(&scene, STILL, 1);
        step(&scene, (reel_character_input){.jump = true});
        walk(&scene, STILL, 90);
        assert_true(scene.hero.ground.body.id == deck.id);
        assert_near(scene.hero.position.x - reel_body_get_state(scene.physics, deck).position.x, -2,
                    0.1);
        close_yard(&scene);
    }
}

static void it_pushes_what_its_strength_allows(void **state) {
    (void)state;
    // Friction of 0.6 holds back 600 N from 102 kg up.
    const float masses[] = {20, 80, 130};
    for (int i = 0; i < 3; i++) {
        yard scene = open_yard();
        reel_body crate =
            add(&scene, (reel_body_def){.position = {1.5f, 0.5f, 0}, .mass = masses[i]});
        walk(&scene, reel_v3(2, 0, 0), 180);
        float moved = reel_body_get_state(scene.physics, crate).position.x - 1.5f;
        assert_true(masses[i] < 102 ? moved > 3 && moved < 6 : moved < 0.1f);
        assert_int_equal(scene.airborne, 0);
        close_yard(&scene);
    }
}

static void it_jumps_through_one_way_platforms_and_crouches(void **state) {
    (void)state;
    yard scene = open_yard();
    add(&scene, (reel_body_def){REEL_BODY_TYPE_STATIC,
                                {0, 0.8f, 0},
                                .collider = {.size = {4, 0.2f, 4}, .one_way = true}});
    step(&scene, (reel_character_input){.jump = true});
    walk(&scene, STILL, 60);
    assert_near(scene.hero.position.y, 0.9, 0.003);

    add_box(&scene, reel_v3(12, 1.7f, 0), reel_v3(2, 1, 4));
    drop_at(&scene, reel_v3(10, 0, 0));
    assert_true(reel_character_resize(&scene.hero, scene.physics, 1));
    walk(&scene, reel_v3(2, 0, 0), 60);
    assert_false(reel_character_resize(&scene.hero, scene.physics, 1.8f));
    walk(&scene, reel_v3(2, 0, 0), 60);
    assert_true(reel_character_resize(&scene.hero, scene.physics, 1.8f));
    close_yard(&scene);
}

static void light_things_and_those_that_ignore_it_do_not_hold_it_up(void **state) {
    (void)state;
    yard scene = open_yard();
    add(&scene, (reel_body_def){REEL_BODY_TYPE_STATIC, {3, 1, 0}, .collider = {.mask = 2}});
    for (int i = 0; i < 8; i++) {
        reel_vec3 place = {5 + (float)i, 0.4f, i % 2 ? 0.3f : -0.3f};
        add(&scene, (reel_body_def){.position = place,
                                    .mass = 0.5f,
                                    .collider = {REEL_COLLIDER_SHAPE_SPHERE, {0.8f, 0.8f, 0.8f}}});
    }
    walk(&scene, reel_v3(5, 0, 0), 180);
    assert_true(scene.hero.position.x > 13.5f);
    assert_int_equal(scene.airborne, 0);
    close_yard(&scene);
}

static void it_keeps_to_rolling_ground_and_to_stairs_of_triangles(void **state) {
    (void)state;
    yard scene = open_yard();
    float heights[40 * 40];
    for (int row = 0; row < 40; row++)
        for (int column = 0; column < 40; column++)
            heights[40 * row + column] = 3 + sinf((float)row * 0.6f) * cosf((float)column * 0.5f);
    reel_heights grid = {heights, NULL, 40, 40, 1};
    reel_body_def ground = {.type = REEL_BODY_TYPE_STATIC};
    ground.collider.geometry = reel_geometry_heights(scene.arena, &grid, NULL);
    add(&scene, ground);
    drop_at(&scene, reel_v3(0, 6, -8));
    for (int tick = 0; tick < 900; tick++) {
        float heading = (float)tick * 8 / 9 / 60;
        walk(&scene, reel_v3(8 * cosf(heading), 0, 8 * sinf(heading)), 1);
        assert_int_equal(scene.hero.bump_count, 0);
    }
    assert_int_equal(scene.airborne, 0);

    // A strip of risers and treads.
    reel_vec3 corners[16 * 6];
    const int ends[] = {0, 0, 1, 1, 0, 1}, sides[] = {-9, 9, 9, 9, -9, -9};
    for (int i = 0; i < REEL_COUNT(corners); i++) {
        int edge = i / 6 + ends[i % 6], treads = edge / 2, risers = edge - treads;
        corners[i] = reel_v3(30 + 0.3f * (float)treads, 0.2f * (float)risers, (float)sides[i % 6]);
    }
    reel_triangles strip = {corners, .position_count = 96, .triangle_count = 32};
    ground.collider.geometry = reel_geometry_mesh(scene.arena, &strip, NULL);
    add(&scene, ground);
    drop_at(&scene, reel_v3(29, 0, -1));
    for (int tick = 0; tick < 100 && scene.hero.position.x < 32.2f; tick++)
        walk(&scene, reel_v3(3, 0, 1), 1);
    assert_near(scene.hero.position.y, 1.6, 0.003);
    walk(&scene, reel_v3(-3, 0, 0), 80);
    assert_near(scene.hero.position.y, 0, 0.003);
    assert_int_equal(scene.airborne, 0);
    close_yard(&scene);
}

static reel_vec3 random_vector(reel_rng *rng, float size) {
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = ((float)reel_rng_unit(rng) * 2 - 1) * size;
    return reel_v3(parts[0], parts[1], parts[2]);
}

static void in_clutter_it_stays_outside_and_a_copy_predicts_it(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(100); seed++) {
        reel_rng rng = {(uint64_t)seed + 1};
        yard scene = open_yard();
        for (int i = 0; i < 60; i++) {
            reel_vec3 place = reel_vec3_mul(random_vector(&rng, 8), reel_v3(1, 0.1f, 1));
            reel_vec3 turn = random_vector(&rng, 3);
            add(&scene, (reel_body_def){REEL_BODY_TYPE_STATIC, place,
                                        reel_quat_euler(turn.x, turn.y, turn.z),
                                        .collider = {1 + i % 5, {1.5f, 2.5f, 1.5f}}});
        }
        drop_at(&scene, reel_v3(0, 5, 0));
        for (int leg = 0; leg < 60; leg++) {
            reel_character_input input = {
                reel_vec3_sub(random_vector(&rng, 8), scene.hero.position), leg % 3 == 0};
            reel_character predicted = scene.hero;
            for (int tick = 0; tick < 30; tick++)
                reel_character_step(&predicted, scene.physics, &input, TICK);
            for (int tick = 0; tick < 30; tick++) {
                step(&scene, input);
                reel_probe core = {REEL_COLLIDER_SHAPE_CAPSULE,
                                   {0.67f, 1.77f, 0.67f},
                                   .position =
                                       reel_vec3_add(scene.hero.position, reel_v3(0, 0.9f, 0))};
                assert_int_equal(reel_physics_overlap(scene.physics, &core, 0, NULL, NULL, 0), 0);
            }
            assert_true(reel_character_hash(&predicted, 0) == reel_character_hash(&scene.hero, 0));
        }
        assert_false(
            reel_character_step(&scene.hero, scene.physics, &(reel_character_input){{NAN}}, TICK));
        close_yard(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_and_slides_along_a_wall),
        cmocka_unit_test(a_jump_has_its_height_and_time),
        cmocka_unit_test(jumps_may_be_a_little_late_or_early),
        cmocka_unit_test(it_keeps_to_a_gentle_slope),
        cmocka_unit_test(grounded_never_flickers_against_a_steep_slope),
        cmocka_unit_test(it_cannot_jump_up_a_steep_slope_but_stands_in_a_gully),
        cmocka_unit_test(it_takes_stairs_both_ways_but_not_a_high_step),
        cmocka_unit_test(it_rides_a_platform_that_moves_and_turns),
        cmocka_unit_test(it_pushes_what_its_strength_allows),
        cmocka_unit_test(it_jumps_through_one_way_platforms_and_crouches),
        cmocka_unit_test(light_things_and_those_that_ignore_it_do_not_hold_it_up),
        cmocka_unit_test(it_keeps_to_rolling_ground_and_to_stairs_of_triangles),
        cmocka_unit_test(in_clutter_it_stays_outside_and_a_copy_predicts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
