#include <stdio.h>

#include <reel/random.h>

#include "stage.h"

enum {
    SECOND = 60,
    MOST_MEMBERS = 30,
    ATTACKS = 3000
};

// A ring that keeps 40 m ahead of a player.
typedef struct swarm {
    reel_world *world;
    reel_entity player, ring;
    reel_vec3 velocity;
} swarm;

static swarm open_swarm(int count, reel_vec3 velocity, uint64_t seed) {
    swarm scene = {stage_open((reel_world_def){.seed = seed}), .velocity = velocity};
    scene.player = reel_spawn(scene.world, NULL);
    reel_ring_def def = {.radius = 6, .course = {.target = scene.player, .offset = {0, 0, -40}}};
    scene.ring = reel_flock_create_ring(scene.world, &def);
    for (int i = 0; i < count; i++)
        reel_entity_join_flock(scene.world, reel_spawn(scene.world, NULL), scene.ring);
    return scene;
}

static void fly(const swarm *scene, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        reel_entity_move(scene->world, scene->player,
                         reel_vec3_scale(scene->velocity, 1.0f / SECOND));
        stage_run(scene->world, 1);
    }
}

static reel_entity member_at(const swarm *scene, int number) {
    reel_entity members[MOST_MEMBERS];
    return members[number % reel_entity_members(scene->world, scene->ring, members, MOST_MEMBERS)];
}

// How far the ring is from a regular polygon in its place: the worst error of a distance from the
// middle, or to the nearest two neighbours, as a share of the right one. Divers do not count.
static float unevenness(const swarm *scene) {
    reel_entity members[MOST_MEMBERS];
    reel_vec3 points[MOST_MEMBERS];
    int count = 0, all = reel_entity_members(scene->world, scene->ring, members, MOST_MEMBERS);
    for (int i = 0; i < all; i++)
        if (reel_entity_membership(scene->world, members[i]).state != REEL_MEMBER_STATE_DIVING)
            points[count++] = reel_entity_position(scene->world, members[i]);
    reel_vec3 center = reel_entity_position(scene->world, scene->player);
    center.z -= 40;
    float side = 12 * sinf((float)REEL_PI / (float)count), worst = 0;
    for (int i = 0; i < count; i++) {
        float nearest = INFINITY, second = INFINITY;
        for (int other = 0; other < count; other++) {
            float distance = other == i ? INFINITY : reel_vec3_distance(points[i], points[other]);
            second = reel_min(second, reel_max(nearest, distance));
            nearest = reel_min(nearest, distance);
        }
        worst = reel_max(worst, fabsf(reel_vec3_distance(points[i], center) / 6 - 1));
        worst = reel_max(worst, reel_max(fabsf(nearest / side - 1), fabsf(second / side - 1)));
    }
    return worst;
}

static void a_ring_is_even_again_within_three_seconds_of_a_loss(void **state) {
    (void)state;
    float worst = 0, slowest = 0;
    for (int seed = 0; seed < test_seeds(20); seed++) {
        swarm scene = open_swarm(24, reel_v3(0, 0, seed % 2 ? -22 : 0), 0);
        reel_rng rng = {(uint64_t)seed};
        fly(&scene, 2);
        assert_true(unevenness(&scene) < 0.01f);
        for (int left = 23; left >= 3; left--) {
            reel_entity_remove(scene.world, member_at(&scene, (int)reel_rng_int(&rng, 0, 99)));
            fly(&scene, 1);
            assert_true(unevenness(&scene) > 0.15f);
            for (int tick = 2; tick <= 3 * SECOND; tick++) {
                fly(&scene, 1);
                if (unevenness(&scene) > 0.01f)
                    slowest = reel_max(slowest, (float)tick / SECOND);
            }
            worst = reel_max(worst, unevenness(&scene));
        }
        reel_world_destroy(scene.world);
    }
    printf("even to 1%% after %.2f s, and to %.3f%% after 3 s\n", slowest, 100 * worst);
    assert_true(worst < 0.01f);
}

static void a_ring_sways_after_its_target_and_catches_up(void **state) {
    (void)state;
    swarm scene = open_swarm(8, reel_v3(0, 0, -22), 0);
    fly(&scene, SECOND);
    reel_vec3 spoke = reel_vec3_sub(reel_entity_position(scene.world, member_at(&scene, 0)),
                                    reel_entity_position(scene.world, scene.ring));
    assert_vec3_near(spoke, reel_v3(6 * cosf(0.8f), 6 * sinf(0.8f), 0), 0.02);
    assert_true(reel_entity_forward(scene.world, member_at(&scene, 0)).z > 0.95f);
    scene.velocity.x = 10;
    fly(&scene, 24);
    // A critically damped spring lags by v t exp(-w t).
    float lag = reel_entity_position(scene.world, scene.player).x -
                reel_entity_position(scene.world, scene.ring).x;
    assert_near(lag, 10 * 0.4 * exp(-2 * REEL_PI * 0.4 * 0.4), 0.02);
    fly(&scene, 4 * SECOND);
    assert_true(unevenness(&scene) < 0.01f);
    reel_world_destroy(scene.world);
}

static void divers_and_the_kicked_are_taken_back(void **state) {
    (void)state;
    swarm scene = open_swarm(7, reel_v3(0, 0, -22), 0);
    fly(&scene, SECOND);
    reel_entity diver = member_at(&scene, 2);
    reel_entity_dive(scene.world, diver, scene.player, &(reel_dive_def){.speed = 12});
    fly(&scene, 3 * SECOND);
    assert_int_equal(reel_entity_membership(scene.world, diver).state, REEL_MEMBER_STATE_DIVING);
    assert_true(unevenness(&scene) < 0.01f);
    for (int tick = 0; tick < 7 * SECOND; tick++) {
        fly(&scene, 1);
        assert_vec3_near(reel_entity_membership(scene.world, diver).velocity, scene.velocity, 32);
    }
    assert_int_equal(reel_entity_membership(scene.world, diver).state, REEL_MEMBER_STATE_FLOCKING);
    assert_true(unevenness(&scene) < 0.01f);
    reel_entity_kick(scene.world, diver, reel_v3(0, 40, 0));
    fly(&scene, 15);
    assert_true(unevenness(&scene) > 0.2f);
    fly(&scene, 3 * SECOND);
    assert_true(unevenness(&scene) < 0.01f);
    reel_world_destroy(scene.world);
}

// The test measures each dive's nearest approach itself, and holds the engine's verdict to that.
static float share_of_hits(reel_vec3 velocity, float dodge, int attacks, uint64_t seed) {
    swarm scene = open_swarm(MOST_MEMBERS, velocity, seed);
    reel_world *world = scene.world;
    reel_entity members[MOST_MEMBERS];
    reel_entity_members(world, scene.ring, members, MOST_MEMBERS);
    float nearest[MOST_MEMBERS];
    int started = 0, hits = 0;
    for (int ended = 0, tick = 0; ended < attacks; tick++) {
        assert_true(tick < attacks * SECOND);
        reel_vec3 before[MOST_MEMBERS];
        for (int i = 0; i < MOST_MEMBERS; i++) {
            before[i] = reel_vec3_sub(reel_entity_position(world, members[i]),
                                      reel_entity_position(world, scene.player));
            if (reel_entity_membership(world, members[i]).state == REEL_MEMBER_STATE_FLOCKING &&
                started < attacks && tick % MOST_MEMBERS == i) {
                reel_entity_dive(world, members[i], scene.player, NULL);
                nearest[i] = INFINITY;
                started++;
            }
        }
        scene.velocity.x = dodge * cosf((float)tick * 0.05f);
        fly(&scene, 1);
        reel_dive_result results[MOST_MEMBERS];
        int count = reel_flock_dives(world, results, MOST_MEMBERS);
        for (int i = 0; i < MOST_MEMBERS; i++) {
            reel_vec3 after = reel_vec3_sub(reel_entity_position(world, members[i]),
                                            reel_entity_position(world, scene.player));
            for (int part = 0; part <= 8 && reel_vec3_length(after) < 3; part++)
                nearest[i] =
                    reel_min(nearest[i],
                             reel_vec3_length(reel_vec3_lerp(before[i], after, (float)part / 8)));
            for (int at = 0; at < count; at++) {
                if (results[at].diver.id != members[i].id)
                    continue;
                assert_true(results[at].hit ? nearest[i] < 1.51f : nearest[i] > 1.49f);
                hits += results[at].hit;
                ended++;
            }
        }
    }
    reel_world_destroy(world);
    return (float)hits / (float)attacks;
}

static void a_third_of_3000_dives_hit_a_still_player(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(10); seed++) {
        float share = share_of_hits(reel_v3(0, 0, seed % 2 ? -22 : 0), 0, ATTACKS, (uint64_t)seed);
        printf("%.1f%% of %d dives hit\n", 100 * share, ATTACKS);
        assert_true(share >= 0.28f && share <= 0.38f);
    }
    assert_true(share_of_hits(reel_v3(0, 0, 0), 12, 300, 1) < 0.15f);
}

static void a_flock_follows_its_path_around_a_tower(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {6, 100, 8},
                                         .position = {30, 0, 0},
                                         .body = REEL_BODY_TYPE_STATIC});
    const reel_vec3 path[] = {{0, 0, 0}, {20, 0, 0}, {60, 0, 0}, {60, 0, 40}};
    reel_flock_def def = {.course = {.path = path, .path_count = 4, .once = true}, .fears = "cat"};
    reel_entity flock = reel_flock_create(world, &def), birds[60];
    reel_vec3 cat = {62, 0, 22};
    reel_spawn(world, &(reel_entity_def){.position = cat, .tags = "cat"});
    for (int i = 0; i < REEL_COUNT(birds); i++) {
        birds[i] =
            reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_SPHERE,
                                                 .size = {0.4f, 0.4f, 0.4f},
                                                 .body = i % 2 ? REEL_BODY_TYPE_KINEMATIC : 0});
        reel_entity_join_flock(world, birds[i], flock);
    }
    for (int tick = 0; tick < 22 * SECOND; tick++) {
        reel_vec3 before = reel_entity_position(world, flock);
        stage_run(world, 1);
        reel_vec3 leader = reel_entity_position(world, flock);
        if (tick < 15 * SECOND)
            assert_near(reel_vec3_distance(before, leader) * SECOND, 6, 0.3);
        for (int i = 0; i < REEL_COUNT(birds); i++) {
            reel_vec3 bird = reel_entity_position(world, birds[i]);
            assert_true(fabsf(bird.x - 30) > 3 || fabsf(bird.z) > 4);
            assert_true(reel_vec3_distance(bird, cat) > 3);
            assert_vec3_near(bird, leader, 25);
        }
    }
    assert_vec3_near(reel_entity_position(world, flock), path[3], 1e-3);
    reel_world_destroy(world);
}

static void a_rewind_repeats_and_mistakes_are_named(void **state) {
    (void)state;
    swarm scene = open_swarm(9, reel_v3(3, 0, -22), 5);
    reel_world *world = scene.world;
    reel_entity_dive(world, member_at(&scene, 0), scene.player, NULL);
    fly(&scene, 30);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    uint64_t futures[2];
    for (int round = 0; round < 2; round++) {
        assert_true(reel_world_restore(world, snapshot, NULL));
        reel_entity_remove(world, member_at(&scene, 3));
        reel_entity_configure_flock(world, scene.ring, NULL);
        fly(&scene, SECOND);
        reel_entity_configure_ring(world, scene.ring, NULL);
        fly(&scene, 3 * SECOND);
        futures[round] = reel_world_hash(world, true);
    }
    assert_int_equal(futures[0], futures[1]);
    reel_snapshot_destroy(snapshot);

    reel_entity member = member_at(&scene, 1);
    reel_entity_dive(world, member, scene.player, NULL);
    reel_entity_join_flock(world, member, scene.player);
    assert_refused(world, "leads no flock");
    reel_entity_join_flock(world, reel_spawn(world, &(reel_entity_def){.mass = 1}), scene.ring);
    assert_refused(world, "kinematic");
    reel_entity_remove(world, scene.player);
    stage_run(world, 2);
    assert_int_not_equal(reel_entity_membership(world, member).state, REEL_MEMBER_STATE_DIVING);
    reel_entity_remove(world, scene.ring);
    assert_int_equal(reel_entity_membership(world, member).state, REEL_MEMBER_STATE_FREE);
    reel_entity_kick(world, member, reel_v3(1, 0, 0));
    assert_refused(world, "join_flock");
    int count = reel_count(world, NULL);
    reel_flock_create_ring(world, &(reel_ring_def){.radius = -1});
    assert_refused(world, "radius");
    assert_int_equal(reel_count(world, NULL), count);
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_is_even_again_within_three_seconds_of_a_loss),
        cmocka_unit_test(a_ring_sways_after_its_target_and_catches_up),
        cmocka_unit_test(divers_and_the_kicked_are_taken_back),
        cmocka_unit_test(a_third_of_3000_dives_hit_a_still_player),
        cmocka_unit_test(a_flock_follows_its_path_around_a_tower),
        cmocka_unit_test(a_rewind_repeats_and_mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
