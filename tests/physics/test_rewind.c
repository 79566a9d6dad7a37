// The same bits from any snapshot, thread count and vector path.
#include <stdlib.h>

#include <reel/hash.h>

#include "lab.h"

enum {
    SIDE = 9,
    LAYERS = 6,
    STEPS = 140,
    MIDDLE = 70,
};

// The benchmark's pile, smaller, with every other shape and joint thrown in.
static void build_pile(const laboratory *lab) {
    reel_rng rng = {1};
    lab_mesh_floor(lab, 10, 2, REEL_QUAT_IDENTITY);
    for (int i = 0; i < 4; i++) {
        reel_quat turn = reel_quat_euler((float)(i * REEL_PI / 2), 0, 0);
        lab_add(lab,
                (reel_body_def){REEL_BODY_TYPE_STATIC, reel_quat_rotate(turn, reel_v3(6.5f, 5, 0)),
                                turn, .collider.size = {1, 10, 14}});
    }
    lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC,
                                 {4, 0, 4},
                                 .collider = {.size = {4, 3, 4}, .liquid_density = 1000}});
    lab_add(lab, (reel_body_def){REEL_BODY_TYPE_KINEMATIC,
                                 {0, 0.3f, 0},
                                 .spin = {0, 1, 0},
                                 .collider.size = {5, 0.5f, 0.3f}});
    reel_body last = {0};
    for (int i = 0; i < SIDE * SIDE * LAYERS; i++) {
        const int cell[3] = {i % SIDE, i / SIDE / SIDE, i / SIDE % SIDE};
        reel_body_def def = {.position = {1.1f * (float)(cell[0] - 4), 2 + 1.1f * (float)cell[1],
                                          1.1f * (float)(cell[2] - 4)},
                             .gyroscopic = i % 17 == 0};
        def.position = reel_vec3_add(def.position, lab_random_point(&rng, 0.04f));
        def.collider.shape =
            REEL_COLLIDER_SHAPE_BOX + (i % 23 < 2 ? 3 + i % 23 : (cell[0] + cell[1] + cell[2]) % 3);
        def.collider.size = def.collider.shape == REEL_COLLIDER_SHAPE_CAPSULE
                                ? reel_v3(0.5f, 1, 0.5f)
                                : reel_v3(1, 1, 1);
        def.collider.restitution = i % 11 ? 0 : 0.5f;
        reel_body body = lab_add(lab, def);
        if (cell[0] % 2) {
            reel_joint_def joint = {i / 2 % 6, def.position, lab_get(lab, last).position,
                                    .break_force = 4e5f};
            joint.upper = i % 5 ? 0 : 1.2f;
            joint.drive = (reel_joint_drive_def){.spring = i % 7 < 2 ? 2 : 0,
                                                 .motor_force = i % 13 < 4 ? 50 : 0};
            lab_join(lab, body, last, joint);
        }
        last = body;
    }
}

// Folds in every step's state and events.
static uint64_t run(const laboratory *lab, int first, int end, reel_jobs *jobs) {
    uint64_t hash = 0;
    for (int step = first; step < end; step++) {
        if (step == 100)
            assert_true(reel_physics_explode(lab->physics,
                                             &(reel_explosion_def){.position = {1, 0, 1}}, NULL));
        assert_true(reel_physics_step(lab->physics, LAB_STEP, jobs, NULL));
        hash = reel_physics_hash(lab->physics, hash);
        int count;
        const reel_physics_event *events = reel_physics_events(lab->physics, &count);
        for (int i = 0; i < count; i++)
            hash = reel_hash_bytes(reel_hash_number(hash, events[i].bodies[1].id),
                                   &events[i].impulse, sizeof(float));
    }
    return hash;
}

static void a_restored_pile_goes_on_alike_with_any_threads_and_width(void **state) {
    laboratory *lab = *state;
    build_pile(lab);
    uint64_t first_half = run(lab, 0, MIDDLE, NULL);
    assert_true(reel_physics_count(lab->physics).contacts > 500);
    size_t size = reel_arena_extent(lab->arena);
    void *snapshot = malloc(size);
    reel_arena_save(lab->arena, snapshot);
    uint64_t second_half = run(lab, MIDDLE, STEPS, NULL);
    assert_int_not_equal(first_half, second_half);
    for (reel_simd path = REEL_SIMD_PORTABLE; path <= REEL_SIMD_AVX512; path++) {
        for (int threads = 1; threads <= 4; threads += (int)path) {
            reel_jobs *jobs = reel_jobs_create(threads, path, NULL);
            assert_true(reel_arena_restore(lab->arena, snapshot, size, NULL));
            assert_int_equal(run(lab, MIDDLE, STEPS, jobs), second_half);
            reel_jobs_destroy(jobs);
        }
    }
    free(snapshot);

    lab_reset(lab, (reel_physics_def){0});
    build_pile(lab);
    reel_jobs *jobs = reel_jobs_create(3, REEL_SIMD_PORTABLE, NULL);
    assert_int_equal(run(lab, 0, MIDDLE, jobs), first_half);
    reel_jobs_destroy(jobs);
    print_message("hash %016llx\n", (unsigned long long)second_half);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_restored_pile_goes_on_alike_with_any_threads_and_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
