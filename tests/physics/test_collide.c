// Collision routines against brute force, which knows only each shape's corners and radius.
#include "lab.h"

enum {
    MAX_CORNERS = 12,
    KINDS = 5,
    TRIALS = 60,
};

typedef struct sample {
    reel_collider_def collider;
    reel_probe probe;
    reel_vec3 points[MAX_CORNERS], corners[MAX_CORNERS];
    int count;
    float radius;
} sample;

static void make_corners(sample *made, reel_rng *rng, int kind) {
    reel_vec3 size = made->collider.size;
    if (kind <= 1) {
        made->radius = size.x / 2;
        made->count = kind + 1;
        made->collider.size.y += size.x;
        made->points[0].y = (float)kind * size.y / 2;
        made->points[1].y = -size.y / 2;
        return;
    }
    made->count = kind == 3 ? 9 : 8;
    for (int i = 0; i < made->count; i++) {
        reel_vec3 sides = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
        if (kind == 3)
            sides = lab_random_point(rng, 0.6f);
        if (kind == 4)
            sides = reel_v3(0.5f * cosf(1.3f * (float)(i % 4)), 0.5f * sinf(1.3f * (float)(i % 4)),
                            sides.z);
        made->points[i] = reel_vec3_mul(sides, size);
    }
}

// A sphere, capsule, box, hull or prism, somewhere near the origin.
static void make_sample(sample *made, const laboratory *lab, reel_rng *rng, int kind) {
    static const reel_collider_shape shapes[KINDS] = {
        REEL_COLLIDER_SHAPE_SPHERE, REEL_COLLIDER_SHAPE_CAPSULE, REEL_COLLIDER_SHAPE_BOX,
        REEL_COLLIDER_SHAPE_HULL, REEL_COLLIDER_SHAPE_PRISM};
    *made = (sample){{shapes[kind], reel_vec3_add(lab_random_point(rng, 0.7f), reel_v3(1, 1, 1))}};
    make_corners(made, rng, kind);
    made->probe = (reel_probe){shapes[kind], made->collider.size};
    made->probe.position = lab_random_point(rng, 0.9f);
    made->probe.rotation = lab_random_rotation(rng);
    if (kind >= 3) {
        made->collider.points = made->points;
        made->collider.point_count = kind == 3 ? made->count : 4;
        made->probe.shape = REEL_COLLIDER_SHAPE_HULL;
        made->probe.geometry = reel_geometry_hull(lab->arena, made->points, made->count, NULL);
    }
    for (int i = 0; i < made->count; i++)
        made->corners[i] = reel_vec3_add(made->probe.position,
                                         reel_quat_rotate(made->probe.rotation, made->points[i]));
}

static reel_body place_sample(const laboratory *lab, const sample *target) {
    return lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC, target->probe.position,
                                        target->probe.rotation, .collider = target->collider});
}

// How far apart the shapes' shadows on a unit direction are.
static float gap_along(const sample *first, const sample *second, reel_vec3 direction) {
    float top = -INFINITY;
    float bottom = INFINITY;
    for (int i = 0; i < first->count; i++)
        top = reel_max(top, reel_vec3_dot(first->corners[i], direction));
    for (int i = 0; i < second->count; i++)
        bottom = reel_min(bottom, reel_vec3_dot(second->corners[i], direction));
    return bottom - top - first->radius - second->radius;
}

static float gap_either_way(const sample *first, const sample *second, reel_vec3 direction) {
    if (reel_vec3_length(direction) < 1e-6f)
        return -INFINITY;
    direction = reel_vec3_normalize(direction);
    return reel_max(gap_along(first, second, direction),
                    gap_along(first, second, reel_vec3_negate(direction)));
}

// The signed distance is the greatest gap along any direction. That direction joins two corners, or
// is square to one chord and points at a corner, or is square to two chords.
static float true_gap(const sample *first, const sample *second) {
    const sample *both[2] = {first, second};
    reel_vec3 chords[MAX_CORNERS * MAX_CORNERS];
    int count = 0;
    float most = -INFINITY;
    for (int side = 0; side < 2; side++) {
        const sample *own = both[side];
        const sample *other = both[1 - side];
        for (int i = 0; i < own->count; i++) {
            for (int k = 0; k <= i; k++) {
                reel_vec3 chord = reel_vec3_sub(own->corners[i], own->corners[k]);
                chords[count++] = chord;
                for (int j = 0; j < other->count; j++) {
                    reel_vec3 reach = reel_vec3_sub(other->corners[j], own->corners[i]);
                    if (k < i)
                        reach = reel_vec3_cross(chord, reel_vec3_cross(reach, chord));
                    most = reel_max(most, gap_either_way(first, second, reach));
                }
            }
        }
    }
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
            most = reel_max(most,
                            gap_either_way(first, second, reel_vec3_cross(chords[i], chords[k])));
    return most;
}

static sample shifted(const sample *moving, reel_vec3 shift) {
    sample moved = *moving;
    moved.probe.position = reel_vec3_add(moved.probe.position, shift);
    for (int i = 0; i < moved.count; i++)
        moved.corners[i] = reel_vec3_add(moved.corners[i], shift);
    return moved;
}

typedef void (*trial)(const laboratory *lab, reel_rng *rng, const sample *target,
                      const sample *probe);

static void for_every_two_kinds(const laboratory *lab, int trials, trial check) {
    for (int seed = 0; seed < test_seeds(50); seed++) {
        reel_rng rng = {(uint64_t)seed};
        for (int i = 0; i < trials * KINDS * KINDS; i++) {
            sample target;
            sample probe;
            make_sample(&target, lab, &rng, i % KINDS);
            make_sample(&probe, lab, &rng, i / KINDS % KINDS);
            reel_body body = place_sample(lab, &target);
            check(lab, &rng, &target, &probe);
            reel_body_destroy(lab->physics, body);
        }
    }
}

static void check_overlap(const laboratory *lab, reel_rng *rng, const sample *target,
                          const sample *probe) {
    (void)rng;
    float truth = true_gap(target, probe);
    reel_physics_hit hit;
    assert_int_equal(reel_physics_overlap(lab->physics, &probe->probe, 10, NULL, &hit, 1), 1);
    // A face is preferred to an edge that is less than 2% better.
    float tolerance = 0.045f * reel_max(-truth, 0) + 1e-3f;
    assert_near(hit.distance, truth, tolerance);
    // A capsule that nearly lies on a face takes that face's normal.
    bool has_capsule = target->count == 2 || probe->count == 2;
    assert_near(gap_along(target, probe, hit.normal), truth, tolerance + (has_capsule ? 0.06 : 0));
    if (fabsf(truth) > 1e-3f)
        assert_int_equal(reel_physics_overlap(lab->physics, &probe->probe, 0, NULL, NULL, 0),
                         truth < 0);
    if (truth > 0 && !has_capsule)
        assert_near(true_gap(target, &(sample){.corners = {hit.point}, .count = 1}), 0, 1e-4);
}

static void gaps_and_depths_agree_with_brute_force(void **state) {
    for_every_two_kinds(*state, TRIALS / 2, check_overlap);
}

static void check_cast(const laboratory *lab, reel_rng *rng, const sample *target,
                       const sample *probe) {
    reel_vec3 way = reel_vec3_normalize(lab_random_point(rng, 1));
    sample start = shifted(probe, reel_vec3_scale(way, -8));
    reel_physics_hit hit;
    if (reel_physics_cast(lab->physics, &start.probe, reel_vec3_scale(way, 16), NULL, &hit)) {
        sample end = shifted(&start, reel_vec3_scale(way, hit.distance));
        assert_near(true_gap(target, &end), 5e-4, 5e-4);
        assert_near(gap_along(target, &end, hit.normal), 5e-4, 5e-4);
        assert_true(reel_vec3_dot(hit.normal, way) < 0);
        reel_vec3 normal = hit.normal;
        assert_false(reel_physics_cast(lab->physics, &end.probe, normal, NULL, &hit));
        assert_true(
            reel_physics_cast(lab->physics, &end.probe, reel_vec3_negate(normal), NULL, &hit));
        assert_near(hit.distance, 0, 1e-3);
        return;
    }
    for (int i = -3; i <= 3; i++) {
        sample passing = shifted(probe, reel_vec3_scale(way, 0.4f * (float)i));
        assert_true(true_gap(target, &passing) > 0);
    }
}

static void casts_stop_a_hair_from_the_first_touch(void **state) {
    for_every_two_kinds(*state, TRIALS / 6, check_cast);
}

static void check_ray(const laboratory *lab, reel_rng *rng, const sample *target,
                      const sample *probe) {
    reel_vec3 motion = lab_random_point(rng, 4);
    reel_vec3 origin = reel_vec3_add_scaled(probe->probe.position, motion, -0.6f);
    reel_physics_hit hit;
    bool found = reel_physics_ray(lab->physics, origin, motion, NULL, &hit);
    sample path = {.corners = {origin, reel_vec3_add(origin, motion)}, .count = 1};
    if (true_gap(target, &path) < 0) {
        assert_false(found);
        return;
    }
    path.count = 2;
    if (found)
        path.corners[1] = hit.point;
    float gap = true_gap(target, &path);
    assert_true(gap > -1e-4f && (!found || gap < 1e-4f));
    if (found) {
        assert_near(gap_along(target, &path, hit.normal), 0, 1e-4);
        assert_near(hit.distance, reel_vec3_distance(origin, hit.point), 1e-4);
    }
}

static void rays_end_on_the_first_surface(void **state) {
    for_every_two_kinds(*state, TRIALS / 2, check_ray);
}

static void a_lone_triangle_meets_shapes_as_brute_force_says(void **state) {
    laboratory *lab = *state;
    reel_rng rng = {4};
    for (int i = 0; i < test_seeds(50) * TRIALS * KINDS; i++) {
        sample face = {.count = 3};
        for (int k = 0; k < 3; k++)
            face.corners[k] = lab_random_point(&rng, 1.5f);
        reel_geometry *mesh =
            reel_geometry_mesh(NULL, &(reel_triangles){face.corners, NULL, NULL, 3, 1}, NULL);
        reel_body body =
            lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC, .collider.geometry = mesh});
        sample probe;
        make_sample(&probe, lab, &rng, i % KINDS);
        check_cast(lab, &rng, &face, &probe);
        check_ray(lab, &rng, &face, &probe);
        // Press it in by a centimetre from where a cast stops.
        reel_vec3 way = reel_vec3_normalize(lab_random_point(&rng, 1));
        probe = shifted(&probe, reel_vec3_scale(way, -8));
        reel_physics_hit hit;
        if (reel_physics_cast(lab->physics, &probe.probe, reel_vec3_scale(way, 16), NULL, &hit)) {
            probe = shifted(&probe, reel_vec3_add_scaled(reel_vec3_scale(way, hit.distance),
                                                         hit.normal, -0.01f));
        }
        if (true_gap(&face, &probe) < -2e-3f) {
            assert_int_equal(reel_physics_overlap(lab->physics, &probe.probe, 0, NULL, &hit, 1), 1);
            assert_near(hit.distance, true_gap(&face, &probe), 2e-3);
            assert_near(gap_along(&face, &probe, hit.normal), true_gap(&face, &probe), 0.06);
        }
        reel_body_destroy(lab->physics, body);
        reel_geometry_destroy(mesh);
    }
}

static float mass_of(const laboratory *lab, reel_collider_def collider) {
    collider.density = 1;
    return lab_get(lab, lab_add(lab, (reel_body_def){.collider = collider})).mass;
}

static void shapes_have_their_volumes(void **state) {
    laboratory *lab = *state;
    double polygon = 12 * sin(REEL_PI / 12);
    assert_near(mass_of(lab, lab_sphere(2)), 4 * REEL_PI / 3, 1e-5);
    assert_near(mass_of(lab, (reel_collider_def){REEL_COLLIDER_SHAPE_CAPSULE, {2, 5, 2}}),
                13 * REEL_PI / 3, 1e-5);
    assert_near(mass_of(lab, (reel_collider_def){REEL_COLLIDER_SHAPE_CYLINDER, {2, 3, 2}}),
                3 * polygon, 1e-4);
    assert_near(mass_of(lab, (reel_collider_def){REEL_COLLIDER_SHAPE_CONE, {2, 3, 2}}), polygon,
                1e-4);
    reel_vec3 cloud[3000];
    reel_rng rng = {1};
    for (int i = 0; i < REEL_COUNT(cloud); i++)
        cloud[i] = reel_vec3_normalize(lab_random_point(&rng, 1));
    // 64 corners can hold at most 92% of a ball.
    assert_near(
        mass_of(lab, (reel_collider_def){.points = cloud, .point_count = REEL_COUNT(cloud)}) /
            (4 * REEL_PI / 3),
        0.9, 0.02);
}

// One solid, described in different ways, must answer a blow in the same way.
static void every_way_to_describe_a_box_has_its_inertia(void **state) {
    laboratory *lab = *state;
    reel_vec3 lattice[5 * 5 * 5];
    for (int i = 0; i < REEL_COUNT(lattice); i++) {
        const int steps[3] = {i % 5, i / 5 % 5, i / 25};
        lattice[i] = reel_v3(1 + 0.25f * (float)steps[0], 0.5f * (float)steps[1],
                             0.75f * (float)steps[2] - 1.5f);
    }
    const reel_vec3 outline[] = {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {1, 2}};
    const reel_collider_def halves[] = {{.size = {1, 0.5f, 3}, .position = {1.5f, 0.25f, 0}},
                                        {.size = {3, 1.5f, 1},
                                         .position = {1.5f, 1.25f, 0},
                                         .rotation = reel_quat_euler((float)REEL_PI / 2, 0, 0)}};
    const reel_body_def ways[] = {
        {.collider = {.size = {1, 2, 3}, .position = {1.5f, 1, 0}}},
        {.collider = {.points = lattice, .point_count = REEL_COUNT(lattice)}},
        {.collider = {REEL_COLLIDER_SHAPE_PRISM, {0, 0, 3}, outline, REEL_COUNT(outline)}},
        {.colliders = halves, .collider_count = 2},
    };
    for (int i = 0; i < REEL_COUNT(ways); i++) {
        reel_body body = lab_add(lab, ways[i]);
        reel_body_add_spin_impulse(lab->physics, body, reel_v3(250 * 13, 250 * 10, 250 * 5));
        assert_near(lab_get(lab, body).mass, 3000, 0.01);
        assert_vec3_near(lab_get(lab, body).center, reel_v3(1.5f, 1, 0), 1e-5);
        assert_vec3_near(lab_get(lab, body).spin, reel_v3(1, 1, 1), 1e-3);
    }
}

// Whatever is added, moved and removed, the trees find what a search of everything finds.
static void queries_miss_nothing_as_bodies_come_and_go(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body bodies[700] = {0};
    reel_rng rng = {9};
    for (int round = 0; round < 6000; round++) {
        reel_body *slot = &bodies[reel_rng_int(&rng, 0, REEL_COUNT(bodies) - 1)];
        reel_body_def def = {REEL_BODY_TYPE_STATIC + round % 2, lab_random_point(&rng, 12),
                             .collider = lab_sphere(1)};
        def.velocity = lab_random_point(&rng, 5);
        bool empties = round / 1500 == 2;
        if (empties || round % 5 == 0)
            reel_body_destroy(lab->physics, *slot);
        else if (!reel_body_teleport(lab->physics, *slot, def.position, REEL_QUAT_IDENTITY))
            *slot = lab_add(lab, def);
        if (round % 50 == 0)
            lab_run(lab, 1);
        reel_probe ball = {
            REEL_COLLIDER_SHAPE_SPHERE, {6, 6, 6}, .position = lab_random_point(&rng, 12)};
        int within[2] = {0, 0};
        for (int i = 0; round % 4 == 0 && i < REEL_COUNT(bodies); i++) {
            reel_body_state now = reel_body_get_state(lab->physics, bodies[i]);
            for (int k = 0; now.type && k < 2; k++)
                within[k] +=
                    reel_vec3_distance(now.position, ball.position) < 3.4999f + 2e-4f * (float)k;
        }
        if (round % 4 == 0)
            assert_in_range(reel_physics_overlap(lab->physics, &ball, 0, NULL, NULL, 0), within[0],
                            within[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(gaps_and_depths_agree_with_brute_force),
        LAB_TEST(casts_stop_a_hair_from_the_first_touch),
        LAB_TEST(rays_end_on_the_first_surface),
        LAB_TEST(a_lone_triangle_meets_shapes_as_brute_force_says),
        LAB_TEST(shapes_have_their_volumes),
        LAB_TEST(every_way_to_describe_a_box_has_its_inertia),
        LAB_TEST(queries_miss_nothing_as_bodies_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
