// Events, sensors, filters and debug drawing.
#include <string.h>

#include "lab.h"

// Steps until there is an event, and returns the first.
static reel_physics_event next_event(const laboratory *lab) {
    for (int step = 0; step < 600; step++) {
        lab_run(lab, 1);
        int count;
        const reel_physics_event *events = reel_physics_events(lab->physics, &count);
        if (count > 0)
            return events[0];
    }
    return (reel_physics_event){.speed = -1};
}

static void a_landing_reports_its_point_normal_and_impulse(void **state) {
    laboratory *lab = *state;
    reel_body floor = lab_floor(lab);
    reel_body ball = lab_add(lab, (reel_body_def){.position = {3, 0.505f, 4},
                                                  .velocity = {0, -5, 0},
                                                  .collider = lab_sphere(1),
                                                  .mass = 2,
                                                  .user = 42});
    reel_physics_event event = next_event(lab);
    assert_int_equal(event.kind, REEL_PHYSICS_EVENT_KIND_BEGIN);
    assert_int_equal(event.bodies[0].id, floor.id);
    assert_int_equal(event.users[1], 42);
    assert_vec3_near(event.point, reel_v3(3, 0, 4), 0.005);
    assert_vec3_near(event.normal, reel_v3(0, 1, 0), 1e-5);
    assert_near(event.speed, 5, 1e-4);
    assert_near(event.impulse, 2 * (5 + LAB_GRAVITY * LAB_STEP), 0.01);
    assert_true(next_event(lab).speed < 0);
    assert_false(lab_get(lab, ball).awake);
    reel_body_set_velocity(lab->physics, ball, reel_v3(0, 3, 0));
    assert_int_equal(next_event(lab).kind, REEL_PHYSICS_EVENT_KIND_END);
}

enum {
    CROWD = 48
};

static reel_body add_tumbler(const laboratory *lab, reel_rng *rng, int number) {
    reel_body_def def = {.position = lab_random_point(rng, 2), .user = (uint64_t)number};
    def.position.y += 3;
    def.collider = (reel_collider_def){REEL_COLLIDER_SHAPE_BOX + number % 5,
                                       {0.6f, 0.9f, 0.6f},
                                       .restitution = 0.4f,
                                       .sensor = number % 12 == 0};
    return lab_add(lab, def);
}

// Returns how many touches began.
static int follow_events(const laboratory *lab, bool (*touching)[CROWD], reel_rng *meddler) {
    int count;
    int begun = 0;
    const reel_physics_event *events = reel_physics_events(lab->physics, &count);
    for (const reel_physics_event *event = events; count > 0; event++, count--) {
        const uint64_t *users = event->users;
        bool begins = event->kind == REEL_PHYSICS_EVENT_KIND_BEGIN;
        assert_int_not_equal(touching[users[0]][users[1]], begins);
        touching[users[0]][users[1]] = touching[users[1]][users[0]] = begins;
        begun += begins;
        if (!meddler || users[1] == 0)
            continue;
        int64_t whim = reel_rng_int(meddler, 0, 40);
        if (whim == 0 && reel_body_destroy(lab->physics, event->bodies[1]))
            add_tumbler(lab, meddler, (int)users[1]);
        else if (whim == 1)
            reel_body_teleport(lab->physics, event->bodies[1], reel_v3(0, 5, 0),
                               REEL_QUAT_IDENTITY);
        else if (whim == 2)
            reel_body_set_type(lab->physics, event->bodies[1],
                               REEL_BODY_TYPE_STATIC + (int)reel_rng_int(meddler, 0, 2));
    }
    return begun;
}

static void every_begin_has_one_end_while_handlers_remove_bodies(void **state) {
    laboratory *lab = *state;
    for (int seed = 0; seed < test_seeds(30); seed++) {
        lab_reset(lab, (reel_physics_def){0});
        reel_rng rng = {(uint64_t)seed};
        lab_floor(lab);
        for (int i = 1; i < CROWD; i++)
            add_tumbler(lab, &rng, i);
        bool touching[CROWD][CROWD] = {0};
        int begun = 0;
        for (int step = 0; step < 300; step++) {
            lab_run(lab, 1);
            begun += follow_events(lab, touching, &rng);
        }
        assert_true(begun > 100);
        reel_physics_hit hits[CROWD];
        reel_probe all = {.size = {1e4f, 1e4f, 1e4f}};
        assert_int_equal(reel_physics_overlap(lab->physics, &all, 0,
                                              &(reel_query_filter){.sensors = true}, hits, CROWD),
                         CROWD);
        for (int i = 0; i < CROWD; i++)
            assert_true(reel_body_destroy(lab->physics, hits[i].body));
        lab_run(lab, 1);
        follow_events(lab, touching, NULL);
        assert_null(memchr(touching, true, sizeof touching));
        assert_int_equal(
            reel_physics_count(lab->physics).pairs + reel_physics_count(lab->physics).contacts, 0);
    }
}

static void a_sensor_reports_what_passes_and_stops_nothing(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    reel_body gate = lab_add(
        lab, (reel_body_def){REEL_BODY_TYPE_STATIC,
                             .collider = {REEL_COLLIDER_SHAPE_SPHERE, {2, 2, 2}, .sensor = true}});
    reel_body box =
        lab_add(lab, (reel_body_def){REEL_BODY_TYPE_KINEMATIC, {-3, 0, 0}, .velocity = {1, 0, 0}});
    reel_physics_event event = next_event(lab);
    assert_true(event.sensor && event.kind == REEL_PHYSICS_EVENT_KIND_BEGIN);
    assert_int_equal(event.bodies[0].id, gate.id);
    assert_vec3_near(event.normal, reel_v3(-1, 0, 0), 1e-5);
    assert_near(lab_get(lab, box).position.x, -1.5, 0.04);
    reel_physics_hit held;
    assert_int_equal(reel_body_touches(lab->physics, gate, &held, 1), 1);
    assert_int_equal(held.body.id, box.id);
    assert_int_equal(next_event(lab).kind, REEL_PHYSICS_EVENT_KIND_END);
    assert_near(lab_get(lab, box).position.x, 1.5, 0.04);
}

static void a_sensor_notices_a_bullet_that_crosses_it_within_a_step(void **state) {
    laboratory *lab = *state;
    lab_weightless(lab);
    lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC,
                                 {5, 0, 0},
                                 .collider = {.size = {0.1f, 2, 2}, .sensor = true}});
    reel_body bullet =
        lab_add(lab, (reel_body_def){.velocity = {200, 0, 0}, .collider = lab_sphere(0.05f)});
    lab_run(lab, 2);
    int count;
    const reel_physics_event *events = reel_physics_events(lab->physics, &count);
    assert_int_equal(count, 2);
    assert_true(events[0].sensor && events[0].kind == REEL_PHYSICS_EVENT_KIND_BEGIN);
    assert_vec3_near(events[0].point, reel_v3(4.95f, 0, 0), 0.01);
    assert_int_equal(events[1].kind, REEL_PHYSICS_EVENT_KIND_END);
    assert_true(next_event(lab).speed < 0);
    assert_near(lab_get(lab, bullet).position.x, 602 * 200 * LAB_STEP, 0.1);
}

static void layers_and_groups_choose_what_meets(void **state) {
    laboratory *lab = *state;
    reel_body floor = lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC,
                                                   {0, -0.5f, 0},
                                                   .collider = {.size = {20, 1, 20}, .layers = 2},
                                                   .group = 3});
    reel_body plain = lab_add(lab, (reel_body_def){.position = {0, 0.5f, 0}});
    reel_body masked = lab_add(lab, (reel_body_def){.position = {2, 0.5f, 0}, .collider.mask = 1});
    reel_body grouped = lab_add(lab, (reel_body_def){.position = {4, 0.5f, 0}, .group = 3});
    lab_run(lab, 60);
    assert_near(lab_get(lab, plain).position.y, 0.5, 0.002);
    assert_true(lab_get(lab, masked).position.y < -3 && lab_get(lab, grouped).position.y < -3);
    const reel_query_filter to_floor[] = {{.mask = 2}, {.ignore = plain}, {.ignore_dynamic = true}};
    reel_physics_hit hit;
    for (int i = 0; i < REEL_COUNT(to_floor); i++) {
        assert_true(reel_physics_ray(lab->physics, reel_v3(0, 5, 0), reel_v3(0, -9, 0),
                                     &to_floor[i], &hit));
        assert_int_equal(hit.body.id, floor.id);
    }
    assert_false(reel_physics_ray(lab->physics, reel_v3(8, 5, 0), reel_v3(0, -9, 0),
                                  &(reel_query_filter){.ignore_group = 3}, &hit));
    assert_true(reel_body_set_layers(lab->physics, floor, 2, 4));
    lab_run(lab, 60);
    assert_true(lab_get(lab, plain).position.y < -3);
}

static void a_one_way_platform_is_passed_from_below_and_landed_on(void **state) {
    laboratory *lab = *state;
    for (int i = 0; i < 6; i++) {
        lab_reset(lab, (reel_physics_def){0});
        lab_floor(lab);
        lab_add(lab, (reel_body_def){REEL_BODY_TYPE_STATIC,
                                     {0, 2, 0},
                                     .collider = {.size = {6, 0.2f, 6}, .one_way = true}});
        bool clears = i >= 3;
        reel_body jumper =
            lab_add(lab, (reel_body_def){.position = {0, 0.5f, 0},
                                         .velocity = {0, clears ? 9 : 6, 0},
                                         .collider = {REEL_COLLIDER_SHAPE_BOX + i % 3,
                                                      {i % 3 == 1 ? 1 : 0.5f, 1, 0.5f}},
                                         .lock_rotation = REEL_AXES_XYZ});
        lab_run(lab, 180);
        assert_near(lab_get(lab, jumper).position.y, clears ? 2.6 : 0.5, 0.005);
        reel_query_filter filter = {.ignore = jumper, .respect_one_way = true};
        assert_false(
            reel_physics_ray(lab->physics, reel_v3(0, 1, 0), reel_v3(0, 5, 0), &filter, NULL));
        assert_true(
            reel_physics_ray(lab->physics, reel_v3(0, 3, 0), reel_v3(0, -2, 0), &filter, NULL));
    }
}

typedef struct sketch {
    int lines;
    reel_bounds bounds;
} sketch;

static void add_line(void *context, reel_vec3 from, reel_vec3 to, reel_color color) {
    sketch *drawn = context;
    drawn->lines += color.a > 0;
    drawn->bounds = reel_bounds_add(reel_bounds_add(drawn->bounds, from), to);
}

static void the_debug_drawing_outlines_what_is_in_its_region(void **state) {
    laboratory *lab = *state;
    const int lines[] = {12, 72, 100, 72, 48};
    for (int i = 0; i < REEL_COUNT(lines); i++)
        lab_add(lab,
                (reel_body_def){.position = {10 * (float)i, 0, 0},
                                .collider = {REEL_COLLIDER_SHAPE_BOX + i, {1, i == 1 ? 1 : 2, 1}}});
    for (int i = 0; i < REEL_COUNT(lines); i++) {
        sketch drawn = {0, REEL_BOUNDS_EMPTY};
        float x = 10 * (float)i;
        reel_physics_draw(lab->physics, (reel_bounds){{x - 2, -2, -2}, {x + 2, 2, 2}}, add_line,
                          &drawn);
        assert_int_equal(drawn.lines, lines[i]);
        assert_vec3_near(drawn.bounds.max, reel_v3(x + 0.5f, i == 1 ? 0.5f : 1, 0.5f), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_landing_reports_its_point_normal_and_impulse),
        LAB_TEST(every_begin_has_one_end_while_handlers_remove_bodies),
        LAB_TEST(a_sensor_reports_what_passes_and_stops_nothing),
        LAB_TEST(a_sensor_notices_a_bullet_that_crosses_it_within_a_step),
        LAB_TEST(layers_and_groups_choose_what_meets),
        LAB_TEST(a_one_way_platform_is_passed_from_below_and_landed_on),
        LAB_TEST(the_debug_drawing_outlines_what_is_in_its_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
