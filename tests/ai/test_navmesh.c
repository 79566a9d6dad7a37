#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/navmesh.h>
#include <reel/random.h>

#include "ai/neighbours.h"
#include "testing.h"

#define RADIUS 0.35f

enum {
    MOST_BOXES = 32,
    PILLARS = 18
};

typedef struct yard {
    reel_bounds boxes[MOST_BOXES];
    reel_vec3 corners[36 * MOST_BOXES];
    int solids[12 * MOST_BOXES];
    reel_navmesh_level level;
} yard;

static void add_box(yard *place, reel_vec3 min, reel_vec3 max) {
    static const int faces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    int first = place->level.triangle_count, number = first / 12;
    place->boxes[number] = (reel_bounds){min, max};
    for (int i = 0; i < 36; i++) {
        int bits = faces[i / 6][(int[]){0, 1, 2, 0, 2, 3}[i % 6]];
        place->corners[3 * first + i] =
            reel_v3(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z);
        place->solids[first + i / 3] = number + 1;
    }
    place->level.corners = place->corners;
    place->level.solids = place->solids;
    place->level.triangle_count += 12;
}

static void add_floor(yard *place, float half) {
    add_box(place, reel_v3(-half, -1, -half), reel_v3(half, 0, half));
}

static reel_navmesh *build(const yard *place, reel_navmesh_def def) {
    reel_error error;
    reel_navmesh *mesh = reel_navmesh_build(&place->level, &def, &error);
    if (!mesh)
        fail_msg("%s", error.message);
    return mesh;
}

static int open_finder(void **state) {
    *state = reel_pathfinder_create();
    return 0;
}

static int close_finder(void **state) {
    reel_pathfinder_destroy(*state);
    return 0;
}

static void the_mesh_keeps_a_radius_from_walls_and_out_of_solids(void **state) {
    (void)state;
    yard place = {0};
    add_floor(&place, 10);
    add_box(&place, reel_v3(-3, 0, -3), reel_v3(3, 5, 3));
    reel_navmesh *mesh = build(&place, (reel_navmesh_def){0});
    float floor = 19.3f * 19.3f - 6.7f * 6.7f, roof = 5.3f * 5.3f;
    assert_near(reel_navmesh_count(mesh).area, floor + roof, 0.03 * floor);
    reel_vec3 found;
    assert_false(reel_navmesh_nearest(mesh, reel_v3(0, 0, 0), 3, &found));
    assert_true(reel_navmesh_nearest(mesh, reel_v3(2.5f, 0, 0), 3, &found));
    assert_vec3_near(found, reel_v3(3.1f + RADIUS, 0, 0), 0.15);
    assert_true(reel_navmesh_nearest(mesh, reel_v3(1, 6, 1), 3, &found));
    assert_vec3_near(found, reel_v3(1, 5, 1), 1e-3);
    reel_navmesh_destroy(mesh);
}

static bool crosses(reel_bounds box, float margin, reel_vec3 from, reel_vec3 to) {
    const float lows[] = {box.min.x - margin - from.x, box.min.z - margin - from.z};
    const float highs[] = {box.max.x + margin - from.x, box.max.z + margin - from.z};
    const float motions[] = {to.x - from.x + 1e-9f, to.z - from.z + 1e-9f};
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        float a = lows[axis] / motions[axis], b = highs[axis] / motions[axis];
        enter = reel_max(enter, reel_min(a, b));
        leave = reel_min(leave, reel_max(a, b));
    }
    return enter < leave;
}

static bool is_clear(const yard *place, float margin, reel_vec3 from, reel_vec3 to) {
    for (int box = 1; box <= PILLARS; box++)
        if (crosses(place->boxes[box], margin, from, to))
            return false;
    return true;
}

// The truth: Bellman and Ford on the graph of which corners of the grown pillars see each other.
static float shortest_way(const yard *place, reel_vec3 from, reel_vec3 to) {
    reel_vec3 points[4 * PILLARS + 2] = {from, to};
    float lengths[4 * PILLARS + 2] = {0};
    for (int i = 0; i < 4 * PILLARS; i++) {
        reel_bounds box = place->boxes[1 + i / 4];
        points[i + 2] = reel_v3(i & 1 ? box.max.x + RADIUS : box.min.x - RADIUS, 0,
                                i & 2 ? box.max.z + RADIUS : box.min.z - RADIUS);
    }
    for (int i = 1; i < REEL_COUNT(points); i++)
        lengths[i] = INFINITY;
    for (bool is_changed = true; is_changed;) {
        is_changed = false;
        for (int pair = 0; pair < REEL_COUNT(points) * REEL_COUNT(points); pair++) {
            int a = pair / REEL_COUNT(points), b = pair % REEL_COUNT(points);
            float length = lengths[a] + reel_vec3_distance(points[a], points[b]);
            if (length < lengths[b] && is_clear(place, RADIUS - 0.01f, points[a], points[b])) {
                lengths[b] = length;
                is_changed = true;
            }
        }
    }
    return lengths[1];
}

// Walls at random in the cells of a lattice, so that the gaps between them are plainly wide enough.
static void add_pillars(yard *place, reel_rng *rng) {
    for (int i = 0; i < PILLARS; i++) {
        int column = i % 3, row = i / 3;
        reel_vec3 low = {-15 + 10 * (float)column, 0, -15 + 5 * (float)row}, high = low;
        low.x += reel_rng_range(rng, 0.8f, 4);
        low.z += reel_rng_range(rng, 0.8f, 2.3f);
        high.x += reel_rng_range(rng, 5, 9.2f);
        high.z += reel_rng_range(rng, 2.6f, 4.2f);
        high.y = 9;
        add_box(place, low, high);
    }
}

static void paths_are_clear_and_nearly_the_shortest(void **state) {
    double sum = 0, worst = 0;
    int count = 0;
    for (int seed = 0; seed < test_seeds(40); seed++) {
        reel_rng rng = {(uint64_t)seed};
        yard place = {0};
        add_floor(&place, 17);
        add_pillars(&place, &rng);
        reel_navmesh *mesh = build(&place, (reel_navmesh_def){.no_jumps = true});
        for (int trip = 0; trip < 50; trip++) {
            reel_vec3 ends[2] = {0};
            for (int i = 0; i < 2; i++) {
                do {
                    ends[i].x = reel_rng_range(&rng, -16, 16);
                    ends[i].z = reel_rng_range(&rng, -16, 16);
                } while (!is_clear(&place, 0.8f, ends[i], ends[i]));
            }
            reel_path path = reel_pathfinder_find(*state, mesh, NULL, ends[0], ends[1]);
            assert_true(path.is_whole);
            assert_vec3_near(path.corners[0].position, ends[0], 0.01);
            assert_vec3_near(path.corners[path.count - 1].position, ends[1], 0.01);
            for (int i = 1; i < path.count; i++)
                assert_true(
                    is_clear(&place, 0.1f, path.corners[i - 1].position, path.corners[i].position));
            double excess = path.length / shortest_way(&place, ends[0], ends[1]) - 1;
            sum += excess;
            worst = fmax(worst, excess);
            count++;
        }
        reel_navmesh_destroy(mesh);
    }
    printf("%d paths are longer than the shortest by %.1f%%, at worst %.1f%%\n", count,
           100 * sum / count, 100 * worst);
    assert_true(sum / count < 0.03 && worst < 0.25);
}

static void zones_shut_a_way_or_make_it_dear(void **state) {
    yard place = {0};
    add_floor(&place, 10);
    add_box(&place, reel_v3(-0.2f, 0, -10), reel_v3(0.2f, 9, -1));
    add_box(&place, reel_v3(-0.2f, 0, 1), reel_v3(0.2f, 9, 7));
    // More than Recast has areas for; the last two are the doorways.
    reel_transform zones[70];
    for (int i = 0; i < 68; i++)
        zones[i] = (reel_transform){{100, 0, (float)i}, REEL_QUAT_IDENTITY, {1, 1, 1}};
    zones[68] = (reel_transform){{0, 1, 0}, reel_quat_euler(1.5708f, 0, 0), {2, 2, 0.1f}};
    zones[69] = (reel_transform){{0, 1, 8.5f}, REEL_QUAT_IDENTITY, {0.1f, 2, 3}};
    place.level.zones = zones;
    place.level.zone_count = REEL_COUNT(zones);
    reel_navmesh *mesh = build(&place, (reel_navmesh_def){0});
    reel_vec3 from = {-5, 0, 0}, to = {5, 0, 0};
    float costs[70] = {[68] = 1, [69] = 1}, around = 2 * sqrtf(4.5f * 4.5f + 7.5f * 7.5f) + 1;
    assert_near(reel_pathfinder_find(*state, mesh, costs, from, to).length, 10, 0.01);
    costs[68] = 3;
    assert_near(reel_pathfinder_find(*state, mesh, costs, from, to).length, 10, 0.01);
    costs[68] = 30;
    assert_near(reel_pathfinder_find(*state, mesh, costs, from, to).length, around, 0.5);
    costs[68] = 0;
    assert_near(reel_pathfinder_find(*state, mesh, costs, from, to).length, around, 0.5);
    costs[69] = 0;
    reel_path path = reel_pathfinder_find(*state, mesh, costs, from, to);
    assert_false(path.is_whole);
    assert_vec3_near(path.corners[path.count - 1].position, reel_v3(-0.4f, 0, 0), 0.2);
    reel_navmesh_destroy(mesh);
}

// The move from one platform to another, or -1 if no path leads there.
static int move_across(reel_pathfinder *finder, float gap, float rise, reel_navmesh_def def) {
    yard place = {0};
    add_box(&place, reel_v3(-4, -20, -2), reel_v3(0, 0, 2));
    add_box(&place, reel_v3(gap, -20, -2), reel_v3(gap + 4, rise, 2));
    reel_navmesh *mesh = build(&place, def);
    reel_path path =
        reel_pathfinder_find(finder, mesh, NULL, reel_v3(-3, 0, 0), reel_v3(gap + 3, rise, 0));
    int move = path.is_whole ? REEL_PATH_MOVE_WALK : -1;
    for (int i = 0; path.is_whole && i < path.count; i++)
        move += (int)path.corners[i].move;
    reel_navmesh_destroy(mesh);
    return move;
}

// A jump of 1.1 m under twice gravity lasts 0.67 s, which at 5 m/s is 3.3 m.
static void links_are_what_the_character_can_do(void **state) {
    reel_navmesh_def usual = {0};
    assert_int_equal(move_across(*state, 0, 0.3f, usual), REEL_PATH_MOVE_WALK);
    assert_int_equal(move_across(*state, 0, 0.9f, usual), REEL_PATH_MOVE_JUMP);
    assert_int_equal(move_across(*state, 0, 1.5f, usual), -1);
    assert_int_equal(move_across(*state, 0, -3, usual), REEL_PATH_MOVE_DROP);
    assert_int_equal(move_across(*state, 0, -5, usual), -1);
    assert_int_equal(move_across(*state, 2, 0, usual), REEL_PATH_MOVE_JUMP);
    assert_int_equal(move_across(*state, 4, 0, usual), -1);
    assert_int_equal(move_across(*state, 4, 0, (reel_navmesh_def){.jump_speed = 10}),
                     REEL_PATH_MOVE_JUMP);
    assert_int_equal(move_across(*state, 0, 1.5f, (reel_navmesh_def){.character.jump_height = 2}),
                     REEL_PATH_MOVE_JUMP);
    assert_int_equal(move_across(*state, 2, 0, (reel_navmesh_def){.no_jumps = true}), -1);
    reel_link_def ladder = {{1, 8, 0}, {-1, 0, 0}, REEL_PATH_MOVE_CUSTOM, .both_ways = true};
    reel_navmesh_def linked = {.links = &ladder, .link_count = 1};
    assert_int_equal(move_across(*state, 0, 8, linked), REEL_PATH_MOVE_CUSTOM);
    ladder.both_ways = false;
    assert_int_equal(move_across(*state, 0, 8, linked), -1);
}

static void stored_bytes_come_back_or_are_refused(void **state) {
    (void)state;
    yard place = {0};
    add_floor(&place, 4);
    add_box(&place, reel_v3(-1, 0, -1), reel_v3(1, 0.8f, 1));
    reel_navmesh *mesh = build(&place, (reel_navmesh_def){0});
    reel_navmesh *again = build(&place, (reel_navmesh_def){0});
    size_t size = reel_navmesh_size(mesh);
    assert_memory_equal(mesh, again, size);
    uint64_t key = reel_navmesh_key(&place.level, NULL);
    reel_navmesh *read = reel_navmesh_read(mesh, size, key, NULL);
    assert_memory_equal(mesh, read, size);
    reel_error error;
    uint64_t other = reel_navmesh_key(&place.level, &(reel_navmesh_def){.character.radius = 0.5f});
    assert_null(reel_navmesh_read(mesh, size, other, &error));
    assert_contains(error.message, "another level");
    for (size_t at = 0; at < size; at++) {
        assert_null(reel_navmesh_read(mesh, at, key, NULL));
        ((uint8_t *)again)[at] ^= 0x90;
        assert_null(reel_navmesh_read(again, size, key, NULL));
        ((uint8_t *)again)[at] ^= 0x90;
    }
    reel_navmesh_destroy(mesh);
    reel_navmesh_destroy(again);
    reel_navmesh_destroy(read);
}

static void expect_refusal(const yard *place, reel_navmesh_def def, const char *part) {
    reel_error error;
    assert_null(reel_navmesh_build(&place->level, &def, &error));
    assert_contains(error.message, part);
}

static void bad_levels_are_refused(void **state) {
    (void)state;
    yard empty = {0}, tiny = {0}, vast = {0}, small = {0};
    add_floor(&tiny, 0.2f);
    add_floor(&vast, 50000);
    add_floor(&small, 3);
    expect_refusal(&empty, (reel_navmesh_def){0}, "no triangles");
    expect_refusal(&tiny, (reel_navmesh_def){0}, "no ground on which");
    expect_refusal(&vast, (reel_navmesh_def){0}, "too large");
    expect_refusal(&small, (reel_navmesh_def){.cell_size = 1e-30f}, "too large");
    expect_refusal(&small, (reel_navmesh_def){.cell_size = 900}, "no ground on which");
    expect_refusal(&small, (reel_navmesh_def){.max_drop = -1}, "max_drop");
    expect_refusal(&small, (reel_navmesh_def){.links = &(reel_link_def){.to = {9, 0, 0}}, 1},
                   "(9, 0, 0)");
    small.corners[4].y = NAN;
    expect_refusal(&small, (reel_navmesh_def){0}, "triangle 1");
    vast.level.limits = &(reel_bounds){{995, -5, -5}, {1005, 5, 5}};
    reel_navmesh *mesh = build(&vast, (reel_navmesh_def){0});
    assert_near(reel_navmesh_count(mesh).area, 9.3 * 9.3, 8);
    reel_navmesh_destroy(mesh);
}

static bool is_even(void *context, const ai_point *point, float distance) {
    (void)context, (void)distance;
    return point->item % 2 == 0;
}

static void neighbours_are_the_nearest(void **state) {
    (void)state;
    ai_neighbours grid = {0};
    reel_rng rng = {3};
    for (int i = 0; i < 300; i++) {
        float x = reel_rng_range(&rng, -30, 30), z = reel_rng_range(&rng, -10, 10);
        assert_true(ai_neighbours_add(&grid, reel_v3(x, (float)(i % 3), z), i));
    }
    assert_true(ai_neighbours_sort(&grid));
    for (int ask = 0; ask < 200; ask++) {
        reel_vec3 center = {reel_rng_range(&rng, -40, 40), 0, 0};
        center.z = reel_rng_range(&rng, -15, 15);
        ai_neighbour found[5];
        int count = ai_neighbours_find(&grid, center, 7, is_even, NULL, found, 5), nearer = 0;
        float reach = count == 5 ? found[4].distance : 7;
        for (int i = 0; i < grid.count; i += 2)
            nearer += reel_vec3_distance(grid.added[i].position, center) <= reach;
        assert_int_equal(nearer, count);
    }
    ai_neighbours_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_keeps_a_radius_from_walls_and_out_of_solids),
        cmocka_unit_test(paths_are_clear_and_nearly_the_shortest),
        cmocka_unit_test(zones_shut_a_way_or_make_it_dear),
        cmocka_unit_test(links_are_what_the_character_can_do),
        cmocka_unit_test(stored_bytes_come_back_or_are_refused),
        cmocka_unit_test(bad_levels_are_refused),
        cmocka_unit_test(neighbours_are_the_nearest),
    };
    return cmocka_run_group_tests(tests, open_finder, close_finder);
}
