// Ropes against closed forms: Hooke's law, the catenary and the hanging chain's period.
#include "testing.h"

#include <reel/rope.h>

#define TICK (1.0f / 60)
#define GRAVITY 9.81

typedef struct scene {
    reel_arena *arena;
    reel_physics *physics;
    reel_rope *rope;
    reel_rope_input input;
    const reel_vec3 *points;
    int last;
} scene;

static scene hang(reel_rope_def def, reel_vec3 start) {
    scene made = {.arena = reel_arena_create(64 << 20, NULL)};
    made.physics = reel_physics_create(made.arena, NULL, NULL);
    made.rope = reel_rope_create(made.arena, &def, start, REEL_QUAT_IDENTITY, NULL);
    assert_non_null(made.rope);
    made.points = reel_rope_points(made.rope, &made.last);
    made.last--;
    made.input = (reel_rope_input){start, made.points[made.last], .holds_start = true,
                                   .gravity = {0, (float)-GRAVITY, 0}};
    return made;
}

static void finish(scene *done) {
    reel_physics_destroy(done->physics);
    reel_arena_destroy(done->arena);
}

static void run(scene *running, int ticks) {
    for (int i = 0; i < ticks; i++)
        assert_true(reel_rope_step(running->rope, running->physics, &running->input, TICK));
}

static void add_box(scene *into, reel_vec3 position, reel_vec3 size) {
    reel_body_def box = {REEL_BODY_TYPE_STATIC, position, .collider = {.size = size}};
    assert_true(reel_body_create(into->physics, &box, NULL).id);
}

static float length_of(const scene *measured) {
    float length = 0;
    for (int i = 0; i < measured->last; i++)
        length += reel_vec3_distance(measured->points[i], measured->points[i + 1]);
    return length;
}

static void it_stretches_under_its_own_weight(void **state) {
    (void)state;
    const float stiffnesses[] = {50, 2000, 1e9f};
    for (int i = 0; i < 3; i++) {
        reel_rope_def def = {.length = 4, .stiffness = stiffnesses[i], .air_friction = 6};
        scene rope = hang(def, reel_v3(0, 0, 0));
        run(&rope, 400);
        double weight = 0.5 * 4 * GRAVITY, stretch = weight * 4 / (2 * stiffnesses[i]);
        assert_near(-rope.points[rope.last].y - 4, stretch, 0.02 * stretch + 1e-4);
        assert_near(reel_rope_tension(rope.rope, 0), weight * (1 - 0.5 / rope.last), 0.03 * weight);
        finish(&rope);
    }
}

static void between_two_posts_it_is_a_catenary(void **state) {
    (void)state;
    const double scale = 2, half_span = 3;
    reel_rope_def def = {
        .to = {6, 0, 0}, .length = (float)(2 * scale * sinh(half_span / scale)), .air_friction = 4};
    const float offsets[] = {0, 2000};
    for (int place = 0; place < 2; place++) {
        scene rope = hang(def, reel_v3(offsets[place] - 3, 0, 0));
        rope.input.holds_end = true;
        run(&rope, 500);
        for (int i = 0; i <= rope.last; i++) {
            double x = rope.points[i].x - offsets[place];
            assert_near(rope.points[i].y, scale * (cosh(x / scale) - cosh(half_span / scale)),
                        0.01);
        }
        finish(&rope);
    }
}

static void it_swings_with_a_hanging_chains_period(void **state) {
    (void)state;
    reel_rope_def def = {.to = {0.15f, -3, 0}, .segments = 30, .air_friction = REEL_ZERO};
    scene rope = hang(def, reel_v3(0, 0, 0));
    int crossings = 0, first = 0, latest = 0;
    for (int tick = 0; crossings < 11 && tick < 2000; tick++) {
        float before = rope.points[15].x;
        run(&rope, 1);
        if (before > 0 && rope.points[15].x <= 0)
            *(crossings++ ? &latest : &first) = tick;
    }
    const double first_bessel_zero = 2.404826;
    double period = 4 * REEL_PI / first_bessel_zero * sqrt(3 / GRAVITY);
    assert_near((latest - first) * TICK / 10, period, 0.01 * period);
    finish(&rope);
}

static void air_friction_sets_its_falling_speed(void **state) {
    (void)state;
    scene rope = hang((reel_rope_def){.to = {2, 0, 0}, .air_friction = 3}, reel_v3(0, 0, 0));
    rope.input.holds_start = false;
    rope.input.wind = reel_v3(0, 0, 2);
    run(&rope, 240);
    reel_vec3 before = rope.points[3];
    run(&rope, 60);
    assert_vec3_near(reel_vec3_sub(rope.points[3], before), reel_v3(0, (float)-GRAVITY / 3, 2),
                     0.03);
    finish(&rope);
}

static void spring_friction_damps_a_bounce(void **state) {
    (void)state;
    // One segment: half a kilogram on a spring of 20 N/m, with a damper of 20 * 0.05 N s/m.
    reel_rope_def def = {.segments = 1,
                         .density = 1,
                         .stiffness = 20,
                         .spring_friction = 0.05f,
                         .air_friction = REEL_ZERO};
    scene rope = hang(def, reel_v3(0, 0, 0));
    double stretch = 0.5 * GRAVITY / 20, rate = sqrt(40 - 1);
    for (int tick = 1; tick <= 120; tick++) {
        run(&rope, 1);
        double time = tick * TICK;
        double left = exp(-time) * (cos(rate * time) + sin(rate * time) / rate);
        assert_near(-rope.points[1].y - 1, stretch * (1 - left), 0.03 * stretch);
    }
    finish(&rope);
}

static void it_falls_in_a_heap_on_the_floor(void **state) {
    (void)state;
    scene rope = hang((reel_rope_def){.length = 3}, reel_v3(0, 3.5f, 0));
    add_box(&rope, reel_v3(0, -0.5f, 0), reel_v3(40, 1, 40));
    rope.input.holds_start = false;
    run(&rope, 400);
    reel_vec3 before = rope.points[5];
    run(&rope, 60);
    assert_vec3_near(rope.points[5], before, 0.002);
    for (int i = 0; i <= rope.last; i++)
        assert_near(rope.points[i].y, 0.03, 0.005);
    assert_near(length_of(&rope), 3, 0.01);
    finish(&rope);
}

static void it_hangs_over_a_bar_thinner_than_a_segment(void **state) {
    (void)state;
    scene rope =
        hang((reel_rope_def){.to = {4.5f, 0, 0}, .segments = 15}, reel_v3(-2.25f, 0.5f, 0));
    add_box(&rope, reel_v3(0, 0, 0), reel_v3(0.08f, 0.08f, 4));
    rope.input.holds_start = false;
    run(&rope, 400);
    assert_true(rope.points[7].y > -0.2f && rope.points[0].y < -1.8f && rope.points[15].y < -1.8f);
    assert_near(length_of(&rope), 4.5, 0.05);
    finish(&rope);
}

static void a_wild_anchor_never_blows_it_up(void **state) {
    (void)state;
    for (int holds_end = 0; holds_end < 2; holds_end++) {
        reel_rope_def def = {
            .length = 3, .segments = 60, .density = 0.01f, .stiffness = 1e9f, .air_friction = 3};
        scene rope = hang(def, reel_v3(0, 0, 0));
        rope.input.holds_end = holds_end;
        for (int tick = 0; tick < 120; tick++) {
            rope.input.start = reel_v3(2 * sinf((float)tick * 0.3f), (float)(tick / 30 % 2), 0);
            run(&rope, 1);
            assert_vec3_near(rope.points[0], rope.input.start, 1e-5);
            float span = holds_end ? reel_vec3_distance(rope.input.start, rope.input.end) : 0;
            assert_near(length_of(&rope), fmaxf(span, 3), 0.06);
        }
        rope.input.start = reel_v3(0, -1, 0);
        run(&rope, 200);
        assert_near(length_of(&rope), 3, 0.01);
        finish(&rope);
    }
}

static void a_tentacle_takes_its_pose(void **state) {
    (void)state;
    reel_rope_def def = {
        .to = {0, 2, 0}, .segments = 40, .firmness = 2, .gravity_scale = REEL_ZERO};
    scene tentacle = hang(def, reel_v3(0, 0, 0));
    tentacle.input.rotation = reel_quat_euler(0, 0, (float)-REEL_PI / 2);
    run(&tentacle, 300);
    assert_vec3_near(tentacle.points[40], reel_v3(2, 0, 0), 0.01);
    tentacle.input.curl = reel_v3(0, 0, (float)REEL_PI);
    run(&tentacle, 300);
    assert_near(reel_vec3_length(tentacle.points[40]), 4 / REEL_PI, 0.01);
    finish(&tentacle);
}

static void bad_numbers_are_refused(void **state) {
    (void)state;
    reel_error error;
    const reel_vec3 origin = {0};
    assert_null(reel_rope_create(NULL, &(reel_rope_def){.radius = NAN}, origin, REEL_QUAT_IDENTITY,
                                 &error));
    assert_contains(error.message, "radius");
    assert_null(reel_rope_create(NULL, NULL, reel_v3(NAN, 0, 0), REEL_QUAT_IDENTITY, &error));
    assert_contains(error.message, "position");
    scene rope = hang((reel_rope_def){0}, origin);
    uint64_t before = reel_rope_hash(rope.rope, 0);
    assert_false(reel_rope_step(rope.rope, NULL, &rope.input, NAN));
    assert_false(reel_rope_set_length(rope.rope, 0));
    rope.input.start.x = INFINITY;
    assert_false(reel_rope_step(rope.rope, NULL, &rope.input, TICK));
    assert_true(reel_rope_hash(rope.rope, 0) == before);
    finish(&rope);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stretches_under_its_own_weight),
        cmocka_unit_test(between_two_posts_it_is_a_catenary),
        cmocka_unit_test(it_swings_with_a_hanging_chains_period),
        cmocka_unit_test(air_friction_sets_its_falling_speed),
        cmocka_unit_test(spring_friction_damps_a_bounce),
        cmocka_unit_test(it_falls_in_a_heap_on_the_floor),
        cmocka_unit_test(it_hangs_over_a_bar_thinner_than_a_segment),
        cmocka_unit_test(a_wild_anchor_never_blows_it_up),
        cmocka_unit_test(a_tentacle_takes_its_pose),
        cmocka_unit_test(bad_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
