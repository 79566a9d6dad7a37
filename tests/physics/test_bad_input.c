// Bad numbers and shapes are refused, and the simulation goes on unharmed.
#include "lab.h"

static void expect_refusal(const laboratory *lab, reel_body_def def, const char *cause) {
    reel_error error;
    int bodies = reel_physics_count(lab->physics).bodies;
    assert_int_equal(reel_body_create(lab->physics, &def, &error).id, 0);
    assert_contains(error.message, cause);
    assert_int_equal(reel_physics_count(lab->physics).bodies, bodies);
}

static void bad_bodies_are_refused_with_the_cause(void **state) {
    laboratory *lab = *state;
    lab_floor(lab);
    reel_body witness = lab_add(lab, (reel_body_def){.position = {0, 0.5f, 0}});
    const reel_vec3 flat[] = {{0, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 2, 1}, {2, 2, 0}};
    const reel_vec3 clockwise[] = {{0, 0}, {0, 1}, {1, 0}};
    const reel_vec3 line[] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}};
    const reel_collider_def parts[] = {{REEL_COLLIDER_SHAPE_CONE}, {.size = {1, -1, 1}}};
    expect_refusal(lab, (reel_body_def){.position = {NAN, 0, 0}},
                   "position: must be a finite number");
    expect_refusal(lab, (reel_body_def){.position = {1e9f, 0, 0}}, "position: must be within");
    expect_refusal(lab, (reel_body_def){.rotation = {1e30f, 0, 0, 1}}, "rotation");
    expect_refusal(lab, (reel_body_def){.velocity = {0, INFINITY, 0}}, "velocity");
    expect_refusal(lab, (reel_body_def){.mass = -1}, "mass");
    expect_refusal(lab, (reel_body_def){.collider.size = {1, 0, 1}}, "collider: size: each side");
    expect_refusal(lab, (reel_body_def){.collider = {REEL_COLLIDER_SHAPE_SPHERE, {0, 1, 1}}},
                   "size");
    expect_refusal(lab, (reel_body_def){.collider = {.points = flat, .point_count = 5}},
                   "one plane");
    expect_refusal(lab, (reel_body_def){.collider = {.points = line, .point_count = 4}},
                   "one plane");
    expect_refusal(lab, (reel_body_def){.collider.shape = REEL_COLLIDER_SHAPE_HULL},
                   "at least 4 points");
    expect_refusal(lab, (reel_body_def){.collider.shape = REEL_COLLIDER_SHAPE_MESH},
                   "needs geometry");
    expect_refusal(
        lab, (reel_body_def){.collider = {REEL_COLLIDER_SHAPE_PRISM, {0, 0, 1}, clockwise, 3}},
        "anticlockwise");
    expect_refusal(lab,
                   (reel_body_def){.collider = {REEL_COLLIDER_SHAPE_PRISM, {0, 0, 1}, line, 4}},
                   "no area");
    expect_refusal(lab, (reel_body_def){.colliders = parts, .collider_count = 2},
                   "colliders[1]: size");
    reel_geometry *mesh =
        reel_geometry_mesh(lab->arena, &(reel_triangles){clockwise, NULL, NULL, 3, 1}, NULL);
    expect_refusal(lab, (reel_body_def){.collider.geometry = mesh},
                   "a dynamic body cannot have a mesh");
    lab_run(lab, 60);
    assert_vec3_near(lab_get(lab, witness).position, reel_v3(0, 0.5f, 0), 0.002);
}

static void bad_triangles_are_skipped_and_counted(void **state) {
    laboratory *lab = *state;
    const reel_vec3 positions[] = {{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}, {NAN, 0, 0}, {0, 0, -9}};
    const uint32_t indices[] = {0, 0, 1, 0, 4, 2, 0, 1, 3, 0, 1, 2, 0, 1, 5};
    reel_error error;
    assert_null(
        reel_geometry_mesh(NULL, &(reel_triangles){positions, indices, NULL, 5, 5}, &error));
    assert_contains(error.message, "triangle 4 uses vertex 5");
    assert_null(
        reel_geometry_mesh(NULL, &(reel_triangles){positions, indices, NULL, 5, 3}, &error));
    assert_contains(error.message, "none of the mesh's triangles");
    assert_null(reel_geometry_heights(
        NULL, &(reel_heights){(const float[]){0, 0, NAN, 0}, NULL, 2, 2, 1}, &error));
    assert_contains(error.message, "column 0, row 1");
    reel_geometry *mesh =
        reel_geometry_mesh(lab->arena, &(reel_triangles){positions, indices, NULL, 5, 4}, NULL);
    assert_int_equal(reel_geometry_skipped(mesh), 3);
    lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC, .collider.geometry = mesh});
    reel_body box = lab_add(lab, (reel_body_def){.position = {0, 1, 0}});
    lab_run(lab, 60);
    reel_physics_hit hit;
    assert_int_equal(reel_body_touches(lab->physics, box, &hit, 1), 1);
    assert_int_equal(hit.triangle, 3);
}

static void bad_numbers_and_stale_handles_change_nothing(void **state) {
    laboratory *lab = *state;
    reel_physics *physics = lab->physics;
    reel_body stale = lab_add(lab, (reel_body_def){0});
    assert_true(reel_body_destroy(physics, stale));
    reel_body body = lab_add(lab, (reel_body_def){0});
    uint64_t hash = reel_physics_hash(physics, 0);
    const reel_vec3 good = {1, 2, 3};
    const reel_vec3 bad = {0, NAN, 0};
    const reel_body handles[] = {body, stale, {0}, {UINT64_MAX}};
    for (int i = 0; i < REEL_COUNT(handles); i++) {
        reel_vec3 given = i == 0 ? bad : good;
        assert_false(reel_body_set_velocity(physics, handles[i], given) ||
                     reel_body_set_spin(physics, handles[i], given) ||
                     reel_body_add_force(physics, handles[i], given, good) ||
                     reel_body_add_torque(physics, handles[i], given) ||
                     reel_body_add_impulse(physics, handles[i], good, given) ||
                     reel_body_add_spin_impulse(physics, handles[i], given) ||
                     reel_body_teleport(physics, handles[i], given, REEL_QUAT_IDENTITY) ||
                     reel_body_move_to(physics, handles[i], given, REEL_QUAT_IDENTITY, 1) ||
                     reel_body_set_gravity_scale(physics, handles[i], given.y));
        assert_int_equal(reel_physics_join(physics, handles[i], (reel_body){0},
                                           &(reel_joint_def){.anchor = given}, NULL)
                             .id,
                         0);
        assert_near(
            reel_body_immerse(physics, handles[i], &(reel_liquid){given, good, .density = 1}), 0,
            0);
    }
    assert_false(reel_physics_step(physics, NAN, NULL, NULL) ||
                 reel_physics_step(physics, -1, NULL, NULL));
    assert_false(reel_physics_explode(physics, &(reel_explosion_def){.position = bad}, NULL));
    assert_false(reel_physics_ray(physics, bad, good, NULL, NULL) ||
                 reel_physics_ray(physics, good, bad, NULL, NULL));
    assert_int_equal(reel_physics_overlap(physics, &(reel_probe){.size = bad}, 0, NULL, NULL, 0),
                     0);
    assert_int_equal(reel_physics_join(physics, body, body, NULL, NULL).id, 0);
    assert_int_equal(
        reel_physics_join(physics, body, (reel_body){0}, &(reel_joint_def){.lower = 1}, NULL).id,
        0);
    assert_int_equal(reel_physics_hash(physics, 0), hash);
}

static float wild_number(reel_rng *rng, float least_power, float greatest_power) {
    return powf(10, reel_rng_range(rng, least_power, greatest_power));
}

static void absurd_but_legal_bodies_stay_finite_and_harm_no_others(void **state) {
    laboratory *lab = *state;
    for (int seed = 0; seed < test_seeds(200); seed++) {
        lab_reset(lab, (reel_physics_def){0});
        reel_rng rng = {(uint64_t)seed};
        lab_floor(lab);
        lab_mesh_floor(lab, 4, 5, REEL_QUAT_IDENTITY);
        reel_body witness = lab_add(lab, (reel_body_def){.position = {30, 0.5f, 0},
                                                         .collider = {.layers = 2, .mask = 1},
                                                         .group = 1});
        reel_body bodies[40];
        for (int i = 0; i < REEL_COUNT(bodies); i++) {
            reel_body_def def = {.position = lab_random_point(&rng, (float)(i % 3)),
                                 .collider = {REEL_COLLIDER_SHAPE_BOX + i % 4, .mask = 1},
                                 .gyroscopic = i % 2};
            def.mass = wild_number(&rng, -12, 12);
            def.collider.size.x = wild_number(&rng, -3.9f, 2);
            def.collider.size.y = def.collider.size.z = wild_number(&rng, -3.9f, 2);
            def.lock_rotation = i % 8;
            bodies[i] = lab_add(lab, def);
            if (i % 3 == 2)
                lab_join(lab, bodies[i], bodies[i - 1],
                         (reel_joint_def){i / 3 % 6, lab_random_point(&rng, 50),
                                          .upper = (float)(i % 2)});
        }
        for (int step = 0; step < 60; step++) {
            reel_body victim = bodies[reel_rng_int(&rng, 0, REEL_COUNT(bodies) - 1)];
            reel_vec3 push = lab_random_point(&rng, step % 2 ? 1e37f : 1e3f);
            assert_true(step % 3
                            ? reel_body_add_impulse(lab->physics, victim, push, reel_v3(1, 1, 1))
                            : reel_body_add_force(lab->physics, victim, push, reel_v3(9, 9, 9)));
            assert_true(reel_physics_step(lab->physics, step % 7 ? LAB_STEP : 1e-6f, NULL, NULL));
            for (int i = 0; i < REEL_COUNT(bodies); i++) {
                reel_body_state now = lab_get(lab, bodies[i]);
                assert_true(reel_vec3_is_finite(now.position) &&
                            reel_vec3_is_finite(now.velocity) && reel_vec3_is_finite(now.spin));
            }
        }
        assert_vec3_near(lab_get(lab, witness).position, reel_v3(30, 0.5f, 0), 0.005);
    }
}

static void a_full_arena_is_an_error_and_not_a_crash(void **state) {
    (void)state;
    for (size_t size = 40 << 10; size < 400 << 10; size += 12 << 10) {
        reel_arena *arena = reel_arena_create(size, NULL);
        reel_error error = {""};
        reel_physics *physics = reel_physics_create(arena, NULL, &error);
        reel_rng rng = {size};
        int failures = 0;
        for (int i = 0; physics && failures < 30; i++) {
            reel_body_def def = {.position = lab_random_point(&rng, 2), .gravity_scale = REEL_ZERO};
            def.collider.shape = i % 9 ? REEL_COLLIDER_SHAPE_SPHERE : REEL_COLLIDER_SHAPE_CONE;
            reel_body body = reel_body_create(physics, &def, &error);
            failures += !body.id;
            if (i % 4 == 0)
                failures += !reel_physics_step(physics, LAB_STEP, NULL, &error);
            if (i % 5 == 0)
                reel_body_destroy(physics, body);
        }
        assert_contains(error.message, "give reel_arena_create more");
        reel_physics_destroy(physics);
        reel_arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(bad_bodies_are_refused_with_the_cause),
        LAB_TEST(bad_triangles_are_skipped_and_counted),
        LAB_TEST(bad_numbers_and_stale_handles_change_nothing),
        LAB_TEST(absurd_but_legal_bodies_stay_finite_and_harm_no_others),
        cmocka_unit_test(a_full_arena_is_an_error_and_not_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
