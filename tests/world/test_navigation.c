#include <stdio.h>

#include <reel/file.h>
#include <reel/random.h>

#include "stage.h"

enum {
    SECOND = 60,
    MOST_AGENTS = 40
};

static reel_entity add_block(reel_world *world, reel_vec3 min, reel_vec3 max, const char *tags) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = reel_vec3_sub(max, min),
                                                .position = reel_vec3_lerp(min, max, 0.5f),
                                                .body = REEL_BODY_TYPE_STATIC,
                                                .tags = tags});
}

static reel_world *open_floor(float half) {
    reel_world *world = stage_open((reel_world_def){0});
    add_block(world, reel_v3(-half, -1, -half), reel_v3(half, 0, half), NULL);
    return world;
}

// Across the floor at X = 0, with a gap in the middle.
static void add_wall(reel_world *world, float thickness, float gap) {
    add_block(world, reel_v3(-thickness / 2, 0, -12), reel_v3(thickness / 2, 6, -gap / 2), NULL);
    add_block(world, reel_v3(-thickness / 2, 0, gap / 2), reel_v3(thickness / 2, 6, 12), NULL);
}

static reel_entity add_agent(reel_world *world, reel_vec3 feet) {
    reel_entity agent = reel_spawn(world, &(reel_entity_def){.position = feet});
    reel_entity_add_agent(world, agent, NULL);
    return agent;
}

// The seconds until all have arrived, and the least distance between two on the way.
typedef struct outcome {
    float seconds, closest;
} outcome;

static outcome wait_for(reel_world *world, const reel_entity *agents, int count, float seconds) {
    outcome result = {0, INFINITY};
    for (int tick = 0, arrived = 0; arrived < count; tick++) {
        result.seconds = (float)tick / SECOND;
        if (result.seconds > seconds)
            fail_msg("only %d of %d have arrived", arrived, count);
        stage_run(world, 1);
        arrived = 0;
        for (int i = 0; i < count; i++) {
            arrived += reel_entity_trip(world, agents[i]).state == REEL_TRIP_STATE_ARRIVED;
            reel_vec3 here = reel_entity_position(world, agents[i]);
            for (int other = 0; other < i; other++)
                result.closest =
                    reel_min(result.closest,
                             reel_vec3_distance(here, reel_entity_position(world, agents[other])));
        }
    }
    return result;
}

static float travel(reel_world *world, reel_entity agent, reel_vec3 goal) {
    assert_true(reel_entity_go_to(world, agent, goal, NULL));
    float seconds = wait_for(world, &agent, 1, 30).seconds;
    assert_vec3_near(reel_entity_position(world, agent), goal, 0.35);
    return seconds;
}

static void an_agent_goes_round_a_wall_at_its_speed(void **state) {
    (void)state;
    reel_world *world = open_floor(10);
    add_block(world, reel_v3(-0.2f, 0, -10), reel_v3(0.2f, 6, 4), NULL);
    reel_nav_build(world, NULL);
    reel_vec3 from = {-5, 0, -5}, to = {5, 0, -5};
    float length, expected = 2 * sqrtf(4.45f * 4.45f + 9.35f * 9.35f) + 1.1f;
    assert_true(reel_nav_distance(world, from, to, &length));
    assert_near(length, expected, 0.5);
    assert_false(reel_nav_is_clear(world, from, to));
    assert_true(reel_nav_is_clear(world, from, reel_v3(-5, 0, 8)));
    assert_false(reel_nav_is_clear(world, from, reel_v3(-5, 0, 12)));
    reel_entity agent = add_agent(world, from);
    assert_near(travel(world, agent, to), expected / 4, 0.2);
    assert_true(reel_entity_forward(world, agent).z < -0.8f);
    reel_world_destroy(world);
}

static void it_jumps_up_across_and_down(void **state) {
    (void)state;
    for (int is_manual = 0; is_manual < 2; is_manual++) {
        reel_world *world = stage_open((reel_world_def){0});
        add_block(world, reel_v3(-4, -1, -2), reel_v3(0, 0, 2), NULL);
        add_block(world, reel_v3(0, -1, -2), reel_v3(4, 0.9f, 2), NULL);
        add_block(world, reel_v3(6, -1, -2), reel_v3(10, 0.9f, 2), NULL);
        add_block(world, reel_v3(10, -3, -2), reel_v3(15, -2, 2), NULL);
        reel_nav_build(world, NULL);
        reel_entity agent = add_agent(world, reel_v3(-3, 0, 1));
        reel_vec3 goal = {14, -2, -1};
        reel_entity_add_agent(world, agent, &(reel_agent_def){.no_jumps = true});
        assert_false(reel_entity_go_to(world, agent, goal, NULL));
        reel_entity_add_agent(world, agent, &(reel_agent_def){.manual = is_manual});
        assert_true(reel_entity_go_to(world, agent, goal, NULL));
        int jumps = 0;
        for (int tick = 0; tick < 7 * SECOND; tick++) {
            reel_trip trip = reel_entity_trip(world, agent);
            if (is_manual)
                reel_entity_walk(world, agent, trip.velocity);
            if (is_manual && trip.jump)
                reel_entity_jump(world, agent);
            reel_entity_go_to(world, agent, goal, NULL);
            stage_run(world, 1);
            jumps += reel_entity_footing(world, agent).jumped;
        }
        assert_int_equal(jumps, 2);
        assert_vec3_near(reel_entity_position(world, agent), goal, 0.35);
        assert_false(reel_entity_go_to(world, agent, reel_v3(-3, 0, 1), NULL));
        reel_world_destroy(world);
    }
}

// So low that the controller never leaves the ground, and with little floor after it.
static void a_low_drop_ends_where_it_lands(void **state) {
    (void)state;
    for (int centimetres = 40; centimetres <= 70; centimetres += 10) {
        reel_world *world = open_floor(3);
        add_block(world, reel_v3(-3, 0, -3), reel_v3(0, (float)centimetres / 100, 3), NULL);
        reel_nav_build(world, &(reel_nav_def){.jump_speed = 3});
        assert_true(travel(world, add_agent(world, reel_v3(-2, 0.7f, 0)), reel_v3(1.5f, 0, 0)) < 2);
        reel_world_destroy(world);
    }
}

static void it_waits_at_a_custom_link(void **state) {
    (void)state;
    reel_world *world = open_floor(6);
    add_block(world, reel_v3(0, 0, -6), reel_v3(6, 8, 6), NULL);
    reel_link_def lift = {{-1, 0, 3}, {1, 8, 3}, REEL_PATH_MOVE_CUSTOM};
    reel_nav_build(world, &(reel_nav_def){.links = &lift, .link_count = 1});
    reel_entity agent = add_agent(world, reel_v3(-4, 0, 0));
    assert_true(reel_entity_go_to(world, agent, reel_v3(4, 8, 0), NULL));
    stage_run(world, 3 * SECOND);
    reel_trip trip = reel_entity_trip(world, agent);
    assert_int_equal(trip.state, REEL_TRIP_STATE_AT_LINK);
    assert_vec3_near(trip.corner, lift.to, 0.01);
    reel_entity_set_position(world, agent, trip.corner);
    wait_for(world, &agent, 1, 2);
    reel_world_destroy(world);
}

static void doors_and_glass_block_until_they_are_gone(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        reel_world *world = open_floor(8);
        add_wall(world, 0.4f, 2);
        reel_entity door =
            kind < 3
                ? add_block(world, reel_v3(-0.1f, 0, -1), reel_v3(0.1f, 3, 1), "door")
                : reel_spawn(world, &(reel_entity_def){.size = {2, 3, 0.02f},
                                                       .position = {0, 1.5f, 0},
                                                       .rotation = reel_quat_euler(1.5708f, 0, 0),
                                                       .glass = &(reel_glass_def){0}});
        reel_nav_build(world, NULL);
        reel_entity agent = add_agent(world, reel_v3(-6, 0, 4));
        assert_false(reel_entity_go_to(world, agent, reel_v3(5, 0, 0), NULL));
        stage_run(world, 3 * SECOND);
        reel_trip trip = reel_entity_trip(world, agent);
        assert_int_equal(trip.state, REEL_TRIP_STATE_BLOCKED);
        assert_near(trip.stuck_time, 0, 0);
        assert_vec3_near(reel_entity_position(world, agent), reel_v3(-0.7f, 0, 0), 0.5);
        if (kind == 0) {
            reel_entity_move(world, door, reel_v3(0, 3, 0));
        } else if (kind == 1) {
            reel_entity_remove(world, door);
        } else if (kind == 2) {
            reel_entity_set_passable(world, door, true);
            stage_run(world, SECOND);
            assert_int_equal(reel_entity_trip(world, agent).state, REEL_TRIP_STATE_WALKING);
            reel_entity_set_body(world, door, REEL_BODY_TYPE_NONE);
        } else {
            reel_entity_shatter(world, door, reel_v3(0, 1, 0), reel_v3(0, 0, 0));
        }
        wait_for(world, &agent, 1, 4);
        reel_world_destroy(world);
    }
}

static void a_circle_crosses_itself_without_touching(void **state) {
    (void)state;
    for (int count = 2; count <= 16; count *= 2) {
        reel_world *world = open_floor(10);
        reel_nav_build(world, NULL);
        reel_entity agents[16];
        for (int i = 0; i < count; i++) {
            float angle = 2 * (float)REEL_PI * (float)i / (float)count;
            reel_vec3 start = reel_quat_rotate(reel_quat_euler(angle, 0, 0), reel_v3(8, 0, 0));
            agents[i] = add_agent(world, start);
            reel_entity_go_to(world, agents[i], reel_vec3_negate(start), NULL);
        }
        outcome result = wait_for(world, agents, count, 11);
        printf("%d in a circle: %.1f s, closest %.2f m\n", count, result.seconds, result.closest);
        // At 0.7 m the controllers would be what keeps them apart.
        assert_true(result.closest > (count <= 8 ? 0.74f : 0.68f));
        reel_world_destroy(world);
    }
}

static float swap_sides(float thickness, float gap, int count, uint64_t seed) {
    reel_world *world = open_floor(12);
    add_wall(world, thickness, gap);
    reel_nav_build(world, NULL);
    reel_entity agents[MOST_AGENTS];
    reel_rng rng = {seed};
    for (int i = 0; i < count; i++) {
        int row = i / 2 % 5, column = i / 10;
        reel_vec3 start = {(i % 2 ? 1.0f : -1.0f) * (6 + 1.5f * (float)column), 0,
                           2 * (float)(row - 2) + reel_rng_range(&rng, -0.5f, 0.5f)};
        agents[i] = add_agent(world, start);
        reel_entity_go_to(world, agents[i], reel_vec3_negate(start), NULL);
    }
    float seconds = wait_for(world, agents, count, 60).seconds;
    reel_world_destroy(world);
    return seconds;
}

static void crowds_take_turns_in_doorways_and_corridors(void **state) {
    (void)state;
    float slowest[3] = {0};
    for (int seed = 0; seed < test_seeds(30); seed++) {
        slowest[0] = reel_max(slowest[0], swap_sides(0.4f, 2, 20, (uint64_t)seed));
        slowest[1] = reel_max(slowest[1], swap_sides(0.4f, 1.2f, 10, (uint64_t)seed));
        slowest[2] = reel_max(slowest[2], swap_sides(6, 1.2f, 4, (uint64_t)seed));
    }
    printf("20 through a door: %.1f s; 10 through a narrow one: %.1f s; 4 through a corridor: %.1f "
           "s\n",
           slowest[0], slowest[1], slowest[2]);
    assert_true(slowest[0] < 30 && slowest[1] < 30 && slowest[2] < 30);
}

static void an_idler_makes_way_and_a_crate_is_passed(void **state) {
    (void)state;
    reel_world *world = open_floor(10);
    add_wall(world, 3, 1.2f);
    reel_nav_build(world, NULL);
    reel_entity walker = add_agent(world, reel_v3(-8, 0, 0));
    add_agent(world, reel_v3(0, 0, 0));
    reel_entity_def def = {.shape = REEL_SHAPE_BOX, .position = {-5, 0.5f, 0}, .mass = 20};
    reel_entity crate = reel_spawn(world, &def);
    assert_true(travel(world, walker, reel_v3(8, 0, 0)) < 8);
    assert_vec3_near(reel_entity_position(world, crate), def.position, 0.1);
    // Now there is no way around it.
    reel_entity_teleport(world, crate, reel_v3(0, 0.5f, 0));
    assert_true(travel(world, walker, reel_v3(-8, 0, 0)) < 10);
    reel_world_destroy(world);
}

static void a_crowd_gathers_round_whom_it_follows(void **state) {
    (void)state;
    reel_world *world = open_floor(12);
    add_wall(world, 0.4f, 3);
    reel_nav_build(world, NULL);
    reel_entity leader = add_agent(world, reel_v3(-3, 0, 8)), agents[10];
    for (int i = 0; i < REEL_COUNT(agents); i++) {
        agents[i] = add_agent(world, reel_v3(-9, 0, (float)i - 5));
        reel_entity_follow(world, agents[i], leader, &(reel_trip_def){.within = 1.2f});
    }
    travel(world, leader, reel_v3(7, 0, 8));
    wait_for(world, agents, REEL_COUNT(agents), 8);
    for (int i = 0; i < REEL_COUNT(agents); i++)
        assert_vec3_near(reel_entity_position(world, agents[i]), reel_v3(7, 0, 8), 5);
    reel_entity_remove(world, leader);
    stage_run(world, 1);
    assert_int_equal(reel_entity_trip(world, agents[0]).state, REEL_TRIP_STATE_IDLE);
    reel_world_destroy(world);
}

static void strafing_stays_on_the_mesh(void **state) {
    (void)state;
    reel_world *world = open_floor(3);
    reel_nav_build(world, NULL);
    reel_entity agent = add_agent(world, reel_v3(0, 0, 0));
    assert_true(reel_entity_strafe(world, agent, reel_v3(9, 0, 2)));
    for (int tick = 0; tick < 4 * SECOND; tick++) {
        reel_entity_strafe(world, agent, reel_v3(9, 0, 2));
        stage_run(world, 1);
    }
    assert_false(reel_entity_strafe(world, agent, reel_v3(9, 0, 2)));
    assert_vec3_near(reel_entity_position(world, agent), reel_v3(2.65f, 0, 2.65f), 0.3);
    reel_world_destroy(world);
}

static void random_points_and_cover_are_what_they_say(void **state) {
    (void)state;
    reel_world *world = open_floor(10);
    add_block(world, reel_v3(2, 0, -1.5f), reel_v3(3, 3, 1.5f), NULL);
    add_block(world, reel_v3(10, -4, -10), reel_v3(20, -3, 10), NULL);
    reel_spawn(world,
               &(reel_entity_def){.size = {4, 1, 20}, .position = {-8, 0, 0}, .tags = "avoid"});
    reel_nav_build(world, NULL);
    reel_vec3 from = {0, 0, 4}, point;
    float distance;
    assert_true(reel_nav_distance(world, from, reel_v3(15, -3, 0), &distance));
    int north = 0;
    for (int i = 0; i < 1000; i++) {
        assert_true(reel_nav_random_point(world, from, 0, &point));
        assert_true(fabsf(point.y) < 0.01f && point.x > -6);
        north += point.z > 0;
        assert_true(reel_nav_random_point(world, from, 1, &point));
        assert_vec3_near(point, from, 1);
    }
    assert_near(north, 500, 60);
    assert_true(reel_nav_cover(world, from, reel_v3(-4, 0, 0), 10, &point));
    assert_vec3_near(point, reel_v3(3.6f, 0, 0), 1.3);
    assert_false(reel_nav_cover(world, from, reel_v3(-4, 0, 0), 2, &point));
    reel_world_destroy(world);
}

// Rooms of walls, steps, ledges, ramps, balls and loose crates, on a floor with open edges.
static void add_clutter(reel_world *world, reel_rng *rng) {
    static const float heights[] = {0.25f, 0.6f, 0.9f, 1.7f, 3, 3};
    for (int i = 0; i < 36; i++) {
        reel_entity_def def = {.shape = i % 9 == 8 ? REEL_SHAPE_SPHERE : REEL_SHAPE_BOX,
                               .body = REEL_BODY_TYPE_STATIC};
        def.size.x = reel_rng_range(rng, 1.5f, 7);
        def.size.y = heights[i % 6];
        def.size.z = i % 6 >= 4 ? 0.4f : reel_rng_range(rng, 1.5f, 5);
        def.position.x = reel_rng_range(rng, -15, 15);
        def.position.y = def.size.y / 2;
        def.position.z = reel_rng_range(rng, -15, 15);
        def.rotation = reel_quat_euler(reel_rng_range(rng, 0, 3), 0, i % 12 == 1 ? 0.4f : 0);
        if (def.shape == REEL_SHAPE_SPHERE)
            def.size = reel_v3(2, 2, 2);
        reel_spawn(world, &def);
    }
    reel_nav_build(world, NULL);
    for (int i = 0; i < 6; i++) {
        reel_vec3 point;
        assert_true(reel_nav_nearest(world, reel_v3(4 * (float)i - 10, 0, 3), 9, &point));
        point.y += 1;
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                             .position = point,
                                             .size = {0.8f, 0.8f, 0.8f},
                                             .mass = 25});
    }
}

typedef struct roaming {
    int seed, trips, jumps;
    float longest_stuck, longest_trip;
} roaming;

static void roam(reel_world *world, const reel_entity *agents, int count, int ticks,
                 roaming *record) {
    int started[MOST_AGENTS] = {0};
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < count; i++) {
            reel_trip trip = reel_entity_trip(world, agents[i]);
            reel_vec3 here = reel_entity_position(world, agents[i]), goal;
            if (here.y < -1 || trip.stuck_time > 5)
                fail_msg("seed %d: agent %d is at (%g, %g, %g) in tick %d, stuck for %g s",
                         record->seed, i, here.x, here.y, here.z, tick, trip.stuck_time);
            record->longest_stuck = reel_max(record->longest_stuck, trip.stuck_time);
            record->longest_trip =
                reel_max(record->longest_trip, (float)(tick - started[i]) / SECOND);
            record->trips += trip.state == REEL_TRIP_STATE_ARRIVED;
            record->jumps += reel_entity_footing(world, agents[i]).jumped;
            if (trip.state != REEL_TRIP_STATE_WALKING && trip.state != REEL_TRIP_STATE_JUMPING &&
                reel_nav_random_point(world, here, 0, &goal)) {
                reel_entity_go_to(world, agents[i], goal, NULL);
                started[i] = tick;
            }
        }
        stage_run(world, 1);
    }
}

static reel_world *open_clutter(uint64_t seed, reel_entity *agents, int count) {
    reel_world *world = open_floor(18);
    add_clutter(world, &(reel_rng){seed});
    for (int i = 0; i < count; i++) {
        reel_vec3 start;
        assert_true(reel_nav_random_point(world, reel_v3(17, 0, 17), 0, &start));
        agents[i] = add_agent(world, start);
    }
    return world;
}

static void no_one_is_stuck_or_falls_in_random_levels(void **state) {
    (void)state;
    roaming record = {0};
    int seeds = test_seeds(60), seconds = seeds > 2 ? 120 : 20;
    for (int seed = 0; seed < seeds; seed++) {
        reel_entity agents[15];
        reel_world *world = open_clutter((uint64_t)seed, agents, REEL_COUNT(agents));
        record.seed = seed;
        roam(world, agents, REEL_COUNT(agents), seconds * SECOND, &record);
        reel_world_destroy(world);
    }
    printf("%d trips with %d jumps; the longest took %.1f s, and one was stuck for %.1f s\n",
           record.trips, record.jumps, record.longest_trip, record.longest_stuck);
    assert_true(record.trips > seeds * seconds && record.jumps > 0 && record.longest_trip < 45);
}

typedef struct sketch {
    uint64_t hash;
    reel_bytes labels;
} sketch;

static void note_line(void *context, reel_vec3 from, reel_vec3 to, reel_color color) {
    sketch *seen = context;
    seen->hash = reel_hash_bytes(seen->hash, (reel_vec3[]){from, to, {color.r}}, 3 * sizeof from);
}

static void note_label(void *context, reel_vec3 position, const char *text) {
    sketch *seen = context;
    note_line(context, position, position, (reel_color){0});
    reel_bytes_print(&seen->labels, "%s|", text);
}

static uint64_t sketch_of(reel_world *world, const char *label) {
    sketch seen = {0};
    uint64_t before = reel_world_hash(world, true);
    reel_nav_draw(world, note_line, note_label, &seen);
    assert_int_equal(reel_world_hash(world, true), before);
    assert_contains((const char *)seen.labels.data, label);
    reel_bytes_free(&seen.labels);
    return seen.hash;
}

static void a_rewind_brings_back_the_same_future_and_view(void **state) {
    (void)state;
    reel_entity agents[8];
    reel_world *world = open_clutter(1, agents, REEL_COUNT(agents));
    reel_entity_set_name(world, agents[0], "Ada");
    reel_entity_set_doing(world, agents[0], "patrol");
    reel_entity_set_target(world, agents[0], agents[0]);
    roam(world, agents, REEL_COUNT(agents), SECOND, &(roaming){0});
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    uint64_t view = sketch_of(world, "Ada: patrol\nwalking"), futures[2];
    for (int round = 0; round < 2; round++) {
        roam(world, agents, REEL_COUNT(agents), 3 * SECOND, &(roaming){0});
        futures[round] = reel_world_hash(world, true);
        assert_int_not_equal(sketch_of(world, "target: Ada"), view);
        reel_nav_build(world, &(reel_nav_def){.character.radius = 0.6f});
        stage_run(world, 2);
        assert_true(reel_world_restore(world, snapshot, NULL));
        assert_int_equal(sketch_of(world, "Ada: patrol"), view);
    }
    assert_int_equal(futures[0], futures[1]);
    reel_snapshot_destroy(snapshot);
    reel_world_destroy(world);
}

// The stamp of the one file that a build with this cache leaves.
static uint64_t build_cached(const char *folder, char *path, uint64_t *hash) {
    reel_world *world = open_floor(5);
    reel_nav_set_cache(world, folder);
    reel_nav_build(world, NULL);
    *hash = reel_world_hash(world, true);
    reel_world_destroy(world);
    for (int number = 0; number < 100; number++) {
        snprintf(path, REEL_PATH_SIZE, "%s/%d.navmesh", folder, number);
        if (reel_file_exists(path))
            break;
    }
    return reel_file_stamp(path);
}

static void the_cache_is_read_and_mended(void **state) {
    (void)state;
    char folder[256], path[REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", test_folder());
    uint64_t hashes[3], stamp = build_cached(folder, path, &hashes[0]);
    assert_int_not_equal(stamp, 0);
    assert_int_equal(build_cached(folder, path, &hashes[1]), stamp);
    assert_true(reel_file_write(path, "RNAV", 4, NULL));
    stamp = reel_file_stamp(path);
    assert_int_not_equal(build_cached(folder, path, &hashes[2]), stamp);
    assert_true(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}

static void mistakes_are_named(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity agent = add_agent(world, reel_v3(0, 0, 0)), plain = reel_spawn(world, NULL);
    reel_nav_build(world, NULL);
    assert_refused(world, "no static body");
    reel_entity_go_to(world, agent, reel_v3(1, 0, 0), NULL);
    assert_refused(world, "reel.nav.build");
    add_block(world, reel_v3(-3, -1, -3), reel_v3(3, 0, 3), NULL);
    reel_nav_build(world, NULL);
    reel_entity_go_to(world, plain, reel_v3(1, 0, 0), NULL);
    assert_refused(world, "add_agent");
    reel_entity_go_to(world, agent, reel_v3(NAN, 0, 0), NULL);
    assert_refused(world, "goal");
    assert_false(reel_entity_go_to(world, agent, reel_v3(1e5f, 0, 0), NULL));
    reel_entity_teleport(world, agent, reel_v3(500, 0, 0));
    stage_run(world, SECOND);
    assert_false(reel_entity_go_to(world, agent, reel_v3(1, 0, 0), NULL));
    reel_switch_level(world, "next");
    stage_run(world, 1);
    assert_int_equal(reel_nav_counts(world).polygons, 0);
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_goes_round_a_wall_at_its_speed),
        cmocka_unit_test(it_jumps_up_across_and_down),
        cmocka_unit_test(a_low_drop_ends_where_it_lands),
        cmocka_unit_test(it_waits_at_a_custom_link),
        cmocka_unit_test(doors_and_glass_block_until_they_are_gone),
        cmocka_unit_test(a_circle_crosses_itself_without_touching),
        cmocka_unit_test(crowds_take_turns_in_doorways_and_corridors),
        cmocka_unit_test(an_idler_makes_way_and_a_crate_is_passed),
        cmocka_unit_test(a_crowd_gathers_round_whom_it_follows),
        cmocka_unit_test(strafing_stays_on_the_mesh),
        cmocka_unit_test(random_points_and_cover_are_what_they_say),
        cmocka_unit_test(no_one_is_stuck_or_falls_in_random_levels),
        cmocka_unit_test(a_rewind_brings_back_the_same_future_and_view),
        cmocka_unit_test(the_cache_is_read_and_mended),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
