// Courses and races, on a circle whose answers are known.
#include "testing.h"

#include <reel/race.h>
#include <reel/random.h>

#define RADIUS 100.0f
#define LAP (2 * (float)REEL_PI * RADIUS)

enum {
    POINTS = 12
};

typedef struct circle {
    reel_arena *arena;
    reel_grounds *grounds;
    reel_course_point_def points[POINTS];
    reel_course_def def;
} circle;

// It bends to the right, so an offset is towards its centre.
static reel_vec3 on_circle(float distance, float offset) {
    return reel_v3((RADIUS - offset) * cosf(distance / RADIUS), 0,
                   (RADIUS - offset) * sinf(distance / RADIUS));
}

static int set_up(void **state) {
    static circle made;
    made = (circle){reel_arena_create((size_t)16 << 20, NULL),
                    .def = {made.points, .point_count = POINTS}};
    made.grounds = reel_arena_alloc(made.arena, sizeof *made.grounds);
    for (int i = 0; i < POINTS; i++)
        made.points[i].position = on_circle(LAP * (float)i / POINTS, 0);
    *state = &made;
    return !reel_grounds_start(made.grounds, NULL);
}

static int tear_down(void **state) {
    reel_arena_destroy(((circle *)*state)->arena);
    return 0;
}

static reel_course *build(const circle *ring) {
    reel_error error;
    reel_course *course = reel_course_create(ring->arena, &ring->def, ring->grounds, &error);
    if (!course)
        fail_msg("%s", error.message);
    return course;
}

static void places_and_points_agree(void **state) {
    reel_course *course = build(*state);
    assert_near(reel_course_length(course), LAP, 0.05);
    reel_rng rng = {1};
    for (int i = 0; i < 200; i++) {
        float distance = reel_rng_range(&rng, 1, LAP - 1), offset = reel_rng_range(&rng, -30, 30);
        reel_course_place at = reel_course_at(course, 0, distance - 2 * reel_course_length(course));
        assert_vec3_near(at.center, on_circle(distance, 0), 0.05);
        assert_near(at.curvature, 1 / (RADIUS - at.line), 3e-4);
        reel_course_place before =
            reel_course_at(course, 0, distance + reel_rng_range(&rng, -90, 90));
        reel_course_place found =
            reel_course_locate(course, on_circle(distance, offset), i % 2 ? &before : NULL);
        assert_near(found.distance, distance, 0.05);
        assert_near(found.offset, offset, 0.03);
        assert_near(found.outside, fabsf(offset) - 10, 0.03);
    }
}

static void the_line_cuts_corners(void **state) {
    circle *ring = *state;
    ring->points[3].position = on_circle(LAP / 4, -40);
    reel_course *course = build(ring);
    reel_course_place apex = reel_course_locate(course, ring->points[3].position, NULL);
    assert_true(apex.line > 4);
    assert_true(reel_course_at(course, 0, apex.distance - 55).line < -3);
}

typedef struct survey {
    float ground_area, highest;
    int walls_in_the_way;
    const reel_course *course;
    int tarmac;
} survey;

static void measure(void *context, const reel_course_quad *quad) {
    survey *sums = context;
    const reel_vec3 *at = quad->corners;
    reel_vec3 area = reel_vec3_cross(reel_vec3_sub(at[2], at[0]), reel_vec3_sub(at[3], at[1]));
    if (quad->part == REEL_COURSE_PART_GROUND && quad->surface == sums->tarmac) {
        sums->ground_area += area.y / 2;
        sums->highest = reel_max(sums->highest, at[0].y);
    }
    reel_vec3 foot = reel_vec3_lerp(at[0], at[2], 0.5f);
    foot.y = reel_min(at[0].y, at[2].y) + 1;
    if (quad->part == REEL_COURSE_PART_WALL)
        sums->walls_in_the_way += reel_course_locate(sums->course, foot, NULL).outside < -0.3f;
}

static void it_has_banking_jumps_and_an_open_shortcut(void **state) {
    circle *ring = *state;
    ring->points[1].bank = 0.2f;
    ring->points[9].jump = 3;
    ring->points[9].gap = 20;
    reel_course_point_def middle = {on_circle(LAP * 4.5f / POINTS, 60)};
    ring->def.shortcut = &(reel_shortcut_def){2, 7, &middle, 1};
    ring->def.shortcut_count = 1;
    reel_course *course = build(ring);
    assert_near(reel_course_at(course, 0, LAP / POINTS).right.y, -sin(0.2), 2e-3);
    assert_true(reel_course_at(course, 0, LAP * 9 / POINTS + 10).jump);
    reel_course_place cut = reel_course_locate(course, middle.position, NULL);
    assert_int_equal(cut.route, 1);
    assert_near(cut.distance, LAP * 4.5 / POINTS, 0.5);
    assert_true(cut.stretch > 1.2f);
    assert_int_equal(cut.surface, reel_grounds_find(ring->grounds, "dirt", NULL));
    survey sums = {.course = course, .tarmac = REEL_FIRST_GROUND};
    reel_course_draw(course, ring->grounds, measure, &sums);
    assert_near(sums.ground_area, (LAP - 20) * 14, 60);
    assert_near(sums.highest, 3, 0.5);
    assert_int_equal(sums.walls_in_the_way, 0);
}

static void assert_refused(const circle *ring, const char *part) {
    reel_error error;
    size_t used = reel_arena_used(ring->arena);
    assert_null(reel_course_create(ring->arena, &ring->def, ring->grounds, &error));
    assert_contains(error.message, part);
    assert_int_equal(reel_arena_used(ring->arena), used);
}

static void a_bad_course_names_its_point(void **state) {
    circle *ring = *state;
    ring->def.shortcut = &(reel_shortcut_def){5, 12};
    ring->def.shortcut_count = 1;
    assert_refused(ring, "shortcut 1: it must go from one of the lap's 12 points to a later one");
    ring->points[7].width = 199;
    assert_refused(ring, "point 7: the road after it bends too tightly");
    ring->points[5].position = ring->points[4].position;
    assert_refused(ring, "point 5: the next point must be at least 1 m away");
    ring->points[2].surface = "gravle";
    assert_refused(ring, "point 3: unknown surface 'gravle' (did you mean 'gravel'?)");
    ring->def.point_count = 2;
    assert_refused(ring, "from 3 to 4096 points");
}

static void run_to(reel_race *race, int member, float distance, float offset, float speed) {
    reel_vec3 velocity =
        reel_vec3_scale(reel_v3(-sinf(distance / RADIUS), 0, cosf(distance / RADIUS)), speed);
    reel_race_move(race, member, on_circle(distance, offset), velocity, false);
}

static void laps_are_timed_within_the_step(void **state) {
    const circle *ring = *state;
    reel_race *race = reel_race_create(ring->arena, build(ring), NULL);
    const float speeds[] = {31, 47, -20};
    for (int i = 0; i < 3; i++)
        reel_race_add(race, REEL_ROLE_RACER, (uint64_t)i + 1, on_circle(-10, 0), 1);
    reel_race_start(race, 2);
    for (int step = 1; step <= 500; step++) {
        for (int i = 0; i < 3; i++)
            run_to(race, i, -10 + speeds[i] * (float)step / 10, 0, speeds[i]);
        reel_race_step(race, 0.1f);
    }
    for (int i = 0; i < 2; i++) {
        reel_standing standing = reel_race_get_member(race, i)->standing;
        assert_true(standing.finished);
        assert_int_equal(standing.place, 2 - i);
        assert_near(standing.time, (2 * LAP + 10) / speeds[i], 0.003);
        assert_near(standing.best_lap, LAP / speeds[i], 0.003);
    }
    reel_standing backwards = reel_race_get_member(race, 2)->standing;
    assert_int_equal(backwards.lap, 1);
    assert_near(backwards.progress, -1010, 0.2);
    assert_near(backwards.wrong_way, 50, 0.01);
}

static void cutting_across_gains_nothing(void **state) {
    const circle *ring = *state;
    reel_race *race = reel_race_create(ring->arena, build(ring), NULL);
    reel_race_add(race, REEL_ROLE_RACER, 1, on_circle(0, 0), 1);
    reel_race_start(race, 1);
    for (int metres = 0; metres <= 250; metres++) {
        run_to(race, 0, (float)metres, metres > 20 && metres < 240 ? 60 : 0, 10);
        reel_race_step(race, 0.1f);
    }
    assert_near(reel_race_get_member(race, 0)->standing.progress, 20, 0.1);
    assert_near(reel_race_get_member(race, 0)->standing.lost, 23, 0.1);
    assert_near(reel_race_haven(race, 0).distance, 20, 0.1);
}

static void the_ring_finds_what_a_search_of_everything_does(void **state) {
    enum {
        MEMBERS = 300
    };
    const circle *ring = *state;
    reel_course *course = build(ring);
    reel_race *race = reel_race_create(ring->arena, course, NULL);
    reel_rng rng = {2};
    for (int i = 0; i < MEMBERS; i++)
        reel_race_add(race, REEL_ROLE_DEBRIS, 1, on_circle(reel_rng_range(&rng, 0, LAP), 0), 1);
    for (int round = 0; round < 300; round++) {
        int changed = (int)reel_rng_int(&rng, 0, MEMBERS - 1), found[MEMBERS], expected = 0;
        if (round % 3)
            reel_race_move(race, changed, on_circle(reel_rng_range(&rng, 0, LAP), 3),
                           reel_v3(0, 0, 0), true);
        else
            reel_race_remove(race, changed);
        float distance = reel_rng_range(&rng, -LAP, LAP), ahead = reel_rng_range(&rng, 0, 200);
        for (int i = 0; i < MEMBERS; i++) {
            const reel_race_member *member = reel_race_get_member(race, i);
            double gap =
                member ? remainderf(member->place.distance - distance, reel_course_length(course))
                       : 999;
            expected += gap >= -20 && gap <= ahead;
        }
        assert_int_equal(reel_race_near(race, distance, 20, ahead, found, MEMBERS), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(places_and_points_agree, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_line_cuts_corners, set_up, tear_down),
        cmocka_unit_test_setup_teardown(it_has_banking_jumps_and_an_open_shortcut, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_bad_course_names_its_point, set_up, tear_down),
        cmocka_unit_test_setup_teardown(laps_are_timed_within_the_step, set_up, tear_down),
        cmocka_unit_test_setup_teardown(cutting_across_gains_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_ring_finds_what_a_search_of_everything_does, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
