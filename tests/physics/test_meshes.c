// Meshes, height fields, and bodies that are fast enough to pass through them.
#include "lab.h"

enum {
    SIDE = 33,
    SHAPE_COUNT = 5,
};

static reel_collider_def small_shape(int index, float size) {
    static const reel_collider_shape shapes[SHAPE_COUNT] = {
        REEL_COLLIDER_SHAPE_SPHERE, REEL_COLLIDER_SHAPE_BOX, REEL_COLLIDER_SHAPE_CAPSULE,
        REEL_COLLIDER_SHAPE_CYLINDER, REEL_COLLIDER_SHAPE_CONE};
    float width = index % SHAPE_COUNT == 2 ? size / 2 : size;
    return (reel_collider_def){shapes[index % SHAPE_COUNT], {width, size, width}};
}

static void nothing_at_200_metres_a_second_passes_through_a_sloped_mesh(void **state) {
    laboratory *lab = *state;
    for (int seed = 0; seed < test_seeds(40); seed++) {
        lab_reset(lab, (reel_physics_def){0});
        reel_rng rng = {(uint64_t)seed};
        reel_quat slope = reel_quat_euler(0.3f, 0.5f, 0.2f);
        lab_mesh_floor(lab, 60, 4, slope);
        reel_body bullets[100];
        for (int i = 0; i < REEL_COUNT(bullets); i++) {
            reel_vec3 way = lab_random_point(&rng, 1);
            way.y = -0.1f - fabsf(way.y);
            way = reel_vec3_normalize(way);
            // Some are aimed at a corner that six triangles share.
            reel_vec3 aim = lab_random_point(&rng, i % 3 ? 8 : 0);
            aim.y = 0;
            aim = reel_vec3_add_scaled(aim, way, -reel_rng_range(&rng, 2, 10));
            reel_body_def def = {.position = reel_quat_rotate(slope, aim),
                                 .collider = small_shape(i, 0.05f),
                                 .group = 1};
            def.velocity = reel_quat_rotate(slope, reel_vec3_scale(way, 200));
            def.rotation = lab_random_rotation(&rng);
            bullets[i] = lab_add(lab, def);
        }
        for (int step = 0; step < 25; step++) {
            lab_run(lab, 1);
            for (int i = 0; i < REEL_COUNT(bullets); i++)
                assert_true(
                    reel_quat_rotate(reel_quat_inverse(slope), lab_get(lab, bullets[i]).center).y >
                    0);
        }
    }
}

static void a_bullet_gives_its_momentum_to_a_thin_plank(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body plank = lab_add(
        lab, (reel_body_def){.position = {5, 0, 0}, .collider.size = {0.02f, 1, 1}, .mass = 9});
    reel_body bullet = lab_add(
        lab, (reel_body_def){.velocity = {200, 0, 0}, .collider = lab_sphere(0.05f), .mass = 1});
    lab_run(lab, 10);
    assert_near(lab_get(lab, plank).velocity.x, 20, 0.1);
    assert_true(lab_get(lab, bullet).position.x < lab_get(lab, plank).position.x);
}

static void a_box_rides_a_fast_lift_undisturbed(void **state) {
    laboratory *lab = *state;
    reel_vec3 up = {5, 30, 0};
    reel_body lift = lab_add(lab, (reel_body_def){REEL_BODY_TYPE_KINEMATIC, .velocity = up,
                                                  .collider.size = {4, 0.1f, 4}});
    reel_body box = lab_add(lab, (reel_body_def){.position = {0, 0.15f, 0},
                                                 .velocity = up,
                                                 .collider.size = {0.2f, 0.2f, 0.2f}});
    lab_run(lab, 60);
    assert_vec3_near(reel_vec3_sub(lab_get(lab, box).position, lab_get(lab, lift).position),
                     reel_v3(0, 0.15f, 0), 0.005);
}

static reel_body add_field(const laboratory *lab, float (*height_at)(float x, float z),
                           const uint8_t *surfaces) {
    float heights[SIDE * SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z * SIDE + x] = height_at((float)x - 16, (float)z - 16);
    reel_geometry *field =
        reel_geometry_heights(lab->arena, &(reel_heights){heights, surfaces, SIDE, SIDE, 1}, NULL);
    assert_non_null(field);
    return lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC, .collider.geometry = field});
}

static float level(float x, float z) {
    return 0 * (x + z);
}

static float bumpy_bowl(float x, float z) {
    return 0.02f * (x * x + z * z) + 0.3f * sinf(x) * cosf(1.3f * z);
}

static void shapes_slide_over_inner_edges_without_snagging(void **state) {
    laboratory *lab = *state;
    for (int i = 0; i < 4 * SHAPE_COUNT; i++) {
        lab_reset(lab, (reel_physics_def){0});
        if (i % 2)
            add_field(lab, level, NULL);
        else
            lab_mesh_floor(lab, 64, 0.5f, REEL_QUAT_IDENTITY);
        reel_vec3 velocity = i % 4 < 2 ? reel_v3(2, 0, 0) : reel_v3(12, 0, 7);
        reel_body_def def = {.position = {-13, 0.4f, -8},
                             .velocity = velocity,
                             .collider = small_shape(i / 4, 0.8f)};
        def.collider.friction = REEL_ZERO;
        def.lock_rotation = i / 4 == 2 ? REEL_AXES_XYZ : REEL_AXES_NONE;
        reel_body body = lab_add(lab, def);
        for (int step = 0; step < 120; step++) {
            lab_run(lab, 1);
            assert_vec3_near(lab_get(lab, body).velocity, velocity, 0.03);
            assert_near(lab_get(lab, body).position.y, 0.4, 0.002);
            assert_true(reel_vec3_length(lab_get(lab, body).spin) < 0.05f);
        }
    }
}

static void shapes_slide_over_the_seams_of_a_tiled_floor(void **state) {
    laboratory *lab = *state;
    const float speeds[] = {0.4f, 3.1f, 14};
    for (int i = 0; i < 3 * SHAPE_COUNT; i++) {
        lab_reset(lab, (reel_physics_def){0});
        for (int tile = 0; tile < 80; tile++) {
            int column = tile / 2 - 1;
            lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC,
                                         {(float)column, -0.5f, (float)(tile % 2)}});
        }
        reel_body_def def = {.position = {0, 0.4f, 0.35f},
                             .velocity = {speeds[i % 3], 0, 0},
                             .collider = small_shape(i / 3, 0.8f)};
        def.collider.friction = REEL_ZERO;
        def.lock_rotation = i / 3 == 2 ? REEL_AXES_XYZ : REEL_AXES_NONE;
        reel_body body = lab_add(lab, def);
        for (int step = 0; step < 150; step++) {
            lab_run(lab, 1);
            assert_vec3_near(lab_get(lab, body).velocity, def.velocity, 0.1);
        }
    }
}

static float ground_under(const laboratory *lab, reel_vec3 point) {
    reel_physics_hit hit;
    assert_true(reel_physics_ray(lab->physics, reel_v3(point.x, 50, point.z), reel_v3(0, -100, 0),
                                 &(reel_query_filter){.ignore_dynamic = true}, &hit));
    return hit.point.y;
}

static void shapes_come_to_rest_on_rough_ground(void **state) {
    laboratory *lab = *state;
    add_field(lab, bumpy_bowl, NULL);
    reel_rng rng = {6};
    reel_body bodies[60];
    for (int i = 0; i < REEL_COUNT(bodies); i++) {
        reel_body_def def = {.position = lab_random_point(&rng, 8),
                             .collider = small_shape(i, 0.4f + 0.02f * (float)i),
                             .spin_damping = 1};
        def.rotation = lab_random_rotation(&rng);
        def.position.y = 5 + 0.3f * (float)i;
        bodies[i] = lab_add(lab, def);
    }
    for (int step = 0; step < 1800 && reel_physics_count(lab->physics).awake > 0; step++)
        lab_run(lab, 1);
    // A cylinder or a cone that stands on two bumps may go on rocking.
    assert_true(reel_physics_count(lab->physics).awake <= 4);
    for (int i = 0; i < REEL_COUNT(bodies); i++) {
        reel_body_state now = lab_get(lab, bodies[i]);
        assert_true(now.center.y > ground_under(lab, now.center) + 0.09f);
        assert_true(reel_vec3_length(now.velocity) < 0.4f);
        reel_physics_hit hits[16];
        int count = reel_body_touches(lab->physics, bodies[i], hits, REEL_COUNT(hits));
        assert_in_range(count, 1, REEL_COUNT(hits));
        for (int k = 0; k < count; k++)
            assert_true(hits[k].distance > -0.01f);
    }
}

static void a_height_field_pushes_out_what_is_under_it(void **state) {
    laboratory *lab = *state;
    add_field(lab, level, NULL);
    reel_body buried = lab_add(lab, (reel_body_def){.position = {0.3f, -2, 0.2f}});
    lab_run(lab, 180);
    assert_near(lab_get(lab, buried).position.y, 0.5, 0.005);
}

static void a_height_field_answers_as_the_same_mesh_does(void **state) {
    laboratory *lab = *state;
    reel_body field = add_field(lab, bumpy_bowl, NULL);
    static reel_vec3 positions[6 * (SIDE - 1) * (SIDE - 1)];
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 0}, {0, 1}};
    for (int i = 0; i < REEL_COUNT(positions); i++) {
        int x = i / 6 % (SIDE - 1) + steps[i % 6][0] - 16;
        int z = i / 6 / (SIDE - 1) + steps[i % 6][1] - 16;
        positions[i] = reel_v3((float)x, bumpy_bowl((float)x, (float)z), (float)z);
    }
    reel_triangles triangles = {positions, .position_count = REEL_COUNT(positions),
                                .triangle_count = REEL_COUNT(positions) / 3};
    reel_body mesh =
        lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC, .collider.geometry = reel_geometry_mesh(
                                                                lab->arena, &triangles, NULL)});
    const reel_query_filter filters[2] = {{.ignore = field}, {.ignore = mesh}};
    reel_rng rng = {8};
    for (int i = 0; i < 600; i++) {
        reel_probe probe = {
            small_shape(i % 3, 1).shape, {0.5f, 1, 0.7f}, .position = lab_random_point(&rng, 14)};
        probe.position.y = 12;
        reel_vec3 motion = reel_vec3_sub(lab_random_point(&rng, 14), probe.position);
        motion.y = -14;
        reel_physics_hit hits[2];
        for (int k = 0; k < 2; k++)
            assert_true(i % 2
                            ? reel_physics_cast(lab->physics, &probe, motion, &filters[k], &hits[k])
                            : reel_physics_ray(lab->physics, probe.position, motion, &filters[k],
                                               &hits[k]));
        assert_near(hits[0].distance, hits[1].distance, 0.01);
        if (i % 2 == 0)
            assert_int_equal(hits[0].triangle, hits[1].triangle);
    }
    for (int x = -16; x <= 16; x++)
        assert_near(ground_under(lab, reel_v3((float)x, 0, 3)), bumpy_bowl((float)x, 3), 1e-4);
}

static void each_triangle_has_its_own_surface(void **state) {
    laboratory *lab = *state;
    uint8_t surfaces[(SIDE - 1) * (SIDE - 1)];
    for (int i = 0; i < REEL_COUNT(surfaces); i++)
        surfaces[i] = i < REEL_COUNT(surfaces) / 2 ? 7 : 0;
    add_field(lab, level, surfaces);
    assert_true(
        reel_physics_set_surface(lab->physics, 7, &(reel_surface_def){.friction = 0.15f}, NULL));
    reel_body_def def = {
        .position = {-10, 0.1f, -5}, .velocity = {6, 0, 0}, .collider.size = {1, 0.2f, 1}};
    reel_body on_ice = lab_add(lab, def);
    def.position.z = 5;
    reel_body on_earth = lab_add(lab, def);
    lab_run(lab, 180);
    assert_near(lab_get(lab, on_ice).position.x, -10 + 18 / (0.3 * LAB_GRAVITY), 0.05);
    assert_near(lab_get(lab, on_earth).position.x, -10 + 18 / (0.6 * LAB_GRAVITY), 0.05);
    reel_physics_hit hit;
    assert_int_equal(reel_body_touches(lab->physics, on_ice, &hit, 1), 1);
    assert_int_equal(hit.surface, 7);
    assert_near(hit.friction, 0.15, 1e-6);
    assert_vec3_near(hit.normal, reel_v3(0, 1, 0), 1e-5);
}

static void a_box_overhangs_a_mesh_table_until_it_tips(void **state) {
    laboratory *lab = *state;
    reel_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = reel_v3(i & 1 ? 1 : -1, i & 2 ? 0 : -1, i & 4 ? 1 : -1);
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    const float places[] = {0.53f, 0.7f, 0.95f, 1.05f};
    for (int i = 0; i < 2 * REEL_COUNT(places); i++) {
        lab_reset(lab, (reel_physics_def){0});
        reel_geometry *table =
            reel_geometry_mesh(lab->arena, &(reel_triangles){corners, indices, NULL, 8, 12}, NULL);
        lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC, .collider.geometry = table});
        reel_vec3 start = {places[i / 2], 0.5f, i % 2 ? 0.8f : 0};
        reel_body box = lab_add(lab, (reel_body_def){.position = start});
        lab_run(lab, 150);
        if (start.x < 1)
            assert_vec3_near(lab_get(lab, box).position, start, 0.005);
        else
            assert_true(lab_get(lab, box).position.y < -2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(nothing_at_200_metres_a_second_passes_through_a_sloped_mesh),
        LAB_TEST(a_bullet_gives_its_momentum_to_a_thin_plank),
        LAB_TEST(a_box_rides_a_fast_lift_undisturbed),
        LAB_TEST(shapes_slide_over_inner_edges_without_snagging),
        LAB_TEST(shapes_slide_over_the_seams_of_a_tiled_floor),
        LAB_TEST(shapes_come_to_rest_on_rough_ground),
        LAB_TEST(a_height_field_pushes_out_what_is_under_it),
        LAB_TEST(a_height_field_answers_as_the_same_mesh_does),
        LAB_TEST(each_triangle_has_its_own_surface),
        LAB_TEST(a_box_overhangs_a_mesh_table_until_it_tips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
