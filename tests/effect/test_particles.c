// Particles against closed forms and the plain version.
#include <reel/memory.h>
#include <reel/random.h>

#include "plain_particles.h"
#include "testing.h"

enum {
    ROOM = 1000
};

typedef struct rig {
    reel_effect_data *effect;
    reel_picture_effect playing;
    reel_effect_pose poses[3];
    reel_emission emission;
    reel_particles list;
} rig;

static void rig_open(rig *set, reel_emitter_def emitter) {
    reel_error error;
    *set = (rig){reel_effect_data_create((reel_source){0},
                                         &(reel_effect_def){&emitter, .emitter_count = 1}, &error),
                 {.stop = INFINITY, .scale = 1, .pose_count = 1},
                 {{.rotation = REEL_QUAT_IDENTITY}}};
    if (!set->effect)
        fail_msg("%s", error.message);
    set->emission = (reel_emission){set->effect, 0, &set->playing, set->poses};
}

static int count_at(rig *set, double time) {
    set->list.count = 0;
    assert_true(reel_particles_add(&set->list, &set->emission, time, ROOM));
    return set->list.count;
}

static void rig_close(rig *set) {
    reel_particles_free(&set->list);
    reel_effect_data_destroy(set->effect);
}

static reel_vec3 random_vector(reel_rng *rng, float low, float high) {
    float x = reel_rng_range(rng, low, high), y = reel_rng_range(rng, low, high);
    return reel_v3(x, y, reel_rng_range(rng, low, high));
}

static reel_emitter_def random_emitter(reel_rng *rng, int kind) {
    static const float drags[] = {0, 0.7f, 40};
    reel_emitter_def emitter = {.life = 2,
                                .life_vary = 0.4f,
                                .delay = 0.25f,
                                .hollow = 0.2f,
                                .speed = 6,
                                .speed_vary = 0.5f,
                                .gravity = 9,
                                .wander = 0.4f,
                                .size_vary = 0.3f,
                                .tilt = 1,
                                .spin = 3};
    emitter.burst = kind % 2 ? 300 : 0;
    emitter.rate = kind % 2 ? 0 : 173;
    emitter.box = kind >= 3;
    emitter.drag = drags[kind % 3];
    emitter.offset = random_vector(rng, -1, 1);
    emitter.area = random_vector(rng, 0, 2);
    emitter.direction = random_vector(rng, -1, 1);
    emitter.wind = random_vector(rng, -3, 3);
    emitter.spread = reel_rng_range(rng, 0.3f, 3.1f);
    return emitter;
}

static void check_against_plain(rig *set, double time) {
    static const reel_vec3 forward = {0.6f, 0, -0.8f};
    reel_particle plain[ROOM];
    plain_rank ranks[ROOM];
    int count = count_at(set, time);
    assert_true(count > 100);
    assert_int_equal(count, plain_particles_at(&set->emission, time, plain));
    for (int i = 0; i < count; i++) {
        const reel_particle *fast = &set->list.items[i];
        assert_vec3_near(fast->position, plain[i].position, 5e-4);
        assert_vec3_near(fast->velocity, plain[i].velocity, 5e-4);
        assert_near(fast->share, plain[i].share, 1e-6);
        assert_near(fast->scale, plain[i].scale, 1e-6);
        assert_near(fast->angle, plain[i].angle, 1e-5);
    }
    assert_true(reel_particles_sort(&set->list, forward));
    plain_particles_sort(set->list.items, count, forward, ranks);
    for (int i = 0; i < count; i++)
        assert_int_equal(set->list.order[i], ranks[i].index);
}

static void check_paths_agree(rig *set, double time) {
    int count = count_at(set, time);
    for (reel_simd path = REEL_SIMD_PORTABLE; path <= REEL_SIMD_AVX512; path++) {
        reel_jobs *jobs = reel_jobs_create(1, path, NULL);
        reel_particles other = {.jobs = jobs};
        assert_true(reel_particles_add(&other, &set->emission, time, ROOM));
        assert_int_equal(other.count, count);
        assert_memory_equal(other.items, set->list.items, count * sizeof *other.items);
        reel_particles_free(&other);
        reel_jobs_destroy(jobs);
    }
}

static void every_path_matches_the_plain_version(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(50) * 6; seed++) {
        reel_rng rng = {(uint64_t)seed};
        rig set;
        rig_open(&set, random_emitter(&rng, seed % 6));
        set.playing.seed = (uint32_t)seed;
        set.playing.scale = 1.5f;
        set.poses[0].position = random_vector(&rng, -5, 5);
        set.poses[0].rotation = reel_quat_euler(1, 2, (float)seed);
        double time = seed % 2 ? 1.9 : 40.003;
        check_against_plain(&set, time);
        check_paths_agree(&set, time);
        rig_close(&set);
    }
}

static void a_thrown_particle_follows_a_parabola(void **state) {
    (void)state;
    rig set;
    rig_open(&set,
             (reel_emitter_def){1, .life = 3, .direction = {3, 4, 0}, .speed = 10, .gravity = 8});
    assert_int_equal(count_at(&set, 1.5), 1);
    assert_vec3_near(set.list.items[0].position, reel_v3(9, 12 - 9, 0), 1e-4);
    assert_vec3_near(set.list.items[0].velocity, reel_v3(6, 8 - 12, 0), 1e-4);
    rig_close(&set);
}

static void bursts_and_streams_keep_their_times(void **state) {
    (void)state;
    rig set;
    rig_open(&set, (reel_emitter_def){5, .interval = 1, .delay = 2, .duration = 3, .life = 1.5f});
    const double times[] = {1.99, 2, 3.2, 3.6, 4.1, 5.2, 5.6};
    const int counts[] = {0, 5, 10, 5, 10, 5, 0};
    for (int i = 0; i < REEL_COUNT(times); i++)
        assert_int_equal(count_at(&set, times[i]), counts[i]);
    rig_close(&set);

    rig_open(&set, (reel_emitter_def){.rate = 100, .life = 2});
    assert_int_equal(count_at(&set, 0.505), 51);
    assert_int_equal(count_at(&set, 1e6 + 0.005), 200);
    set.playing.stop = 10.005;
    assert_int_equal(count_at(&set, 11.005), 100);
    assert_int_equal(count_at(&set, 12.005), 0);
    rig_close(&set);
}

// It goes 1 m along X in a second, and then 4 m along Z in another.
static void turn_a_corner(rig *set) {
    set->poses[1] = (reel_effect_pose){1, 1, {1, 0, 0}, REEL_QUAT_IDENTITY};
    set->poses[2] = (reel_effect_pose){2, 5, {1, 0, 4}, REEL_QUAT_IDENTITY};
    set->playing.pose_count = 3;
}

static void a_trail_is_even_at_any_speed(void **state) {
    (void)state;
    rig set;
    rig_open(&set, (reel_emitter_def){.trail = 4, .life = 10});
    turn_a_corner(&set);
    assert_int_equal(count_at(&set, 3), 20);
    for (int i = 0; i < 20; i++) {
        float along = (float)i / 4;
        reel_vec3 expected = {reel_min(along, 1), 0, reel_max(along - 1, 0)};
        assert_vec3_near(set.list.items[i].position, expected, 1e-5);
        assert_near(set.list.items[i].age, 3 - expected.x - expected.z / 4, 1e-5);
    }
    rig_close(&set);
}

static void particles_inherit_velocity_or_are_carried(void **state) {
    (void)state;
    rig set;
    rig_open(&set, (reel_emitter_def){1, .delay = 0.5f, .life = 10, .inherit = 0.5f});
    turn_a_corner(&set);
    count_at(&set, 2.5);
    assert_vec3_near(set.list.items[0].position, reel_v3(0.5f + 0.5f * 2, 0, 0), 1e-5);
    rig_close(&set);

    rig_open(&set, (reel_emitter_def){1, .life = 10, .speed = 1, .carried = true});
    turn_a_corner(&set);
    count_at(&set, 1.5);
    assert_vec3_near(set.list.items[0].position, reel_v3(1, 1.5f, 2), 1e-5);
    rig_close(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_matches_the_plain_version),
        cmocka_unit_test(a_thrown_particle_follows_a_parabola),
        cmocka_unit_test(bursts_and_streams_keep_their_times),
        cmocka_unit_test(a_trail_is_even_at_any_speed),
        cmocka_unit_test(particles_inherit_velocity_or_are_carried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
