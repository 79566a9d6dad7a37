#include <reel/random.h>

#include "stage.h"

enum {
    SECOND = 60
};

typedef struct watch {
    reel_world *world;
    reel_entity guard, thief;
} watch;

// The guard is at the origin and faces +Z.
static watch open_watch(reel_senses_def senses, reel_vec3 thief) {
    reel_world *world = stage_open((reel_world_def){0});
    watch scene = {world};
    scene.guard = reel_spawn(scene.world, NULL);
    scene.thief = reel_spawn(scene.world, &(reel_entity_def){.position = thief, .tags = "player"});
    reel_entity_add_senses(scene.world, scene.guard, &senses);
    return scene;
}

static reel_entity add_wall(reel_world *world, float z, float top) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = {4, 10, 0.2f},
                                                .position = {0, top - 5, z},
                                                .body = REEL_BODY_TYPE_STATIC});
}

static bool sees_soon(watch scene) {
    stage_run(scene.world, SECOND / 2);
    return reel_entity_sees(scene.world, scene.guard, scene.thief);
}

static void sight_has_a_range_and_a_cone(void **state) {
    (void)state;
    watch scene = open_watch((reel_senses_def){.range = 20, .fov = 2}, reel_v3(0, 0, 5));
    reel_rng rng = {1};
    for (int i = 0; i < 200; i++) {
        float angle = reel_rng_range(&rng, -3.1f, 3.1f), distance = reel_rng_range(&rng, 0, 25);
        float exposure = i % 3 ? 1 : 0.5f;
        reel_entity_set_exposure(scene.world, scene.thief, exposure);
        reel_entity_set_position(scene.world, scene.thief,
                                 reel_v3(distance * sinf(angle), 0, distance * cosf(angle)));
        assert_int_equal(sees_soon(scene),
                         distance < 1.5f || (fabsf(angle) < 1 && distance < 20 * exposure));
    }
    reel_entity_set_position(scene.world, scene.thief, reel_v3(-5, 0, 0));
    assert_false(sees_soon(scene));
    reel_entity_set_gaze(scene.world, scene.guard, reel_v3(-3, 0, 0));
    assert_true(sees_soon(scene));
    reel_entity_set_visible(scene.world, scene.thief, false);
    assert_false(sees_soon(scene));
    reel_world_destroy(scene.world);
}

static void walls_hide_but_glass_and_people_do_not(void **state) {
    (void)state;
    watch scene = open_watch((reel_senses_def){0}, reel_v3(0, 0, 10));
    reel_world *world = scene.world;
    reel_character_def floating = {.gravity_scale = REEL_ZERO};
    reel_entity_add_character(world, scene.guard, &floating);
    reel_entity_add_character(world, scene.thief, &floating);
    reel_spawn(world, &(reel_entity_def){.position = {0, 0, 3}, .character = &floating});
    reel_spawn(world, &(reel_entity_def){.size = {4, 6, 0.02f},
                                         .position = {0, 1, 5},
                                         .glass = &(reel_glass_def){0}});
    assert_true(sees_soon(scene));
    add_wall(world, 9, 1.3f);
    assert_true(sees_soon(scene));
    assert_true(reel_entity_try_height(world, scene.thief, 1));
    assert_false(sees_soon(scene));
    reel_world_destroy(world);
}

static void it_reacts_late_and_remembers_the_last_place(void **state) {
    (void)state;
    reel_senses_def senses = {.reaction_time = 0.5f, .memory = 2, .interval = REEL_ZERO};
    watch scene = open_watch(senses, reel_v3(8, 0, 10));
    reel_world *world = scene.world;
    add_wall(world, 5, 3);
    reel_memory memory;
    stage_run(world, SECOND / 2);
    assert_false(reel_entity_recall(world, scene.guard, scene.thief, &memory));
    stage_run(world, 1);
    assert_true(reel_entity_recall(world, scene.guard, scene.thief, &memory) && memory.visible);
    // The wall's shadow starts at X = 4.08; the thief walks in and goes on at 3 m/s.
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        reel_entity_move(world, scene.thief, reel_v3(-3.0f / SECOND, 0, 0));
        stage_run(world, 1);
    }
    assert_true(reel_entity_recall(world, scene.guard, (reel_entity){0}, &memory));
    assert_false(memory.visible || memory.heard);
    assert_vec3_near(memory.position, reel_v3(4.1f, 0, 10), 0.06);
    assert_vec3_near(memory.velocity, reel_v3(-3, 0, 0), 0.01);
    assert_near(memory.age, 0.7, 0.03);
    stage_run(world, 75);
    assert_int_equal(reel_entity_memories(world, scene.guard, NULL, 0), 1);
    stage_run(world, 6);
    assert_int_equal(reel_entity_memories(world, scene.guard, NULL, 0), 0);
    reel_world_destroy(world);
}

static void a_teleport_is_not_followed(void **state) {
    (void)state;
    watch scene = open_watch((reel_senses_def){0}, reel_v3(0, 0, 10));
    assert_true(sees_soon(scene));
    reel_entity_teleport(scene.world, scene.thief, reel_v3(0, 0, -30));
    stage_run(scene.world, 1);
    reel_memory memory;
    assert_true(reel_entity_recall(scene.world, scene.guard, scene.thief, &memory));
    assert_vec3_near(memory.position, reel_v3(0, 0, 10), 0);
    reel_entity_remove(scene.world, scene.thief);
    assert_false(reel_entity_recall(scene.world, scene.guard, scene.thief, &memory));
    reel_world_destroy(scene.world);
}

static bool hears(watch scene, reel_vec3 position, reel_entity source) {
    reel_entity_forget(scene.world, scene.guard, (reel_entity){0});
    reel_senses_noise(scene.world, position, &(reel_noise_def){.radius = 10, .source = source});
    reel_memory memory;
    assert_false(reel_entity_recall(scene.world, scene.guard, source, &memory));
    stage_run(scene.world, 16);
    if (!reel_entity_recall(scene.world, scene.guard, source, &memory))
        return false;
    assert_true(memory.heard && !memory.visible && memory.entity.id == source.id);
    assert_vec3_near(memory.position, position, 0);
    return true;
}

static void noises_carry_less_through_walls(void **state) {
    (void)state;
    watch scene = open_watch((reel_senses_def){.ignores = "friend"}, reel_v3(0, 0, -50));
    add_wall(scene.world, 2, 3);
    assert_true(hears(scene, reel_v3(0, 0, -9.9f), scene.thief));
    assert_false(hears(scene, reel_v3(0, 0, -10.1f), scene.thief));
    assert_true(hears(scene, reel_v3(0, 0, 4.9f), (reel_entity){0}));
    assert_false(hears(scene, reel_v3(0, 0, 5.1f), (reel_entity){0}));
    assert_false(hears(scene, reel_v3(1, 0, 0), scene.guard));
    reel_entity_add_tag(scene.world, scene.thief, "friend");
    assert_false(hears(scene, reel_v3(1, 0, 0), scene.thief));
    reel_entity_notice(scene.world, scene.guard, scene.thief);
    stage_run(scene.world, 16);
    assert_int_equal(reel_entity_memories(scene.world, scene.guard, NULL, 0), 1);
    reel_world_destroy(scene.world);
}

static void in_a_crowd_it_keeps_the_nearest_and_its_target(void **state) {
    (void)state;
    watch scene = open_watch((reel_senses_def){0}, reel_v3(0, 0, 35));
    assert_true(sees_soon(scene));
    reel_entity_set_target(scene.world, scene.guard, scene.thief);
    for (int i = 30; i >= 3; i--)
        reel_spawn(scene.world, &(reel_entity_def){.position = {0, 0, (float)i}, .tags = "player"});
    stage_run(scene.world, SECOND);
    reel_memory memories[REEL_MAX_MEMORIES];
    assert_int_equal(reel_entity_memories(scene.world, scene.guard, memories, REEL_MAX_MEMORIES),
                     8);
    for (int i = 0; i < 7; i++)
        assert_near(memories[i].position.z, 3 + i, 0);
    assert_int_equal(memories[7].entity.id, scene.thief.id);
    reel_world_destroy(scene.world);
}

// However many are hidden nearer by, the one in the open gets its turn.
static void hidden_crowds_do_not_blind_it(void **state) {
    (void)state;
    watch scene = open_watch((reel_senses_def){0}, reel_v3(15, 0, 15));
    add_wall(scene.world, 3, 3);
    for (int i = 0; i < 40; i++)
        reel_spawn(scene.world,
                   &(reel_entity_def){.position = {0, 0, 4 + (float)i / 4}, .tags = "player"});
    stage_run(scene.world, 3 * SECOND);
    assert_true(sees_soon(scene));
    reel_entity_sees(scene.world, scene.thief, scene.guard);
    assert_refused(scene.world, "add_senses");
    reel_world_destroy(scene.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_has_a_range_and_a_cone),
        cmocka_unit_test(walls_hide_but_glass_and_people_do_not),
        cmocka_unit_test(it_reacts_late_and_remembers_the_last_place),
        cmocka_unit_test(a_teleport_is_not_followed),
        cmocka_unit_test(noises_carry_less_through_walls),
        cmocka_unit_test(in_a_crowd_it_keeps_the_nearest_and_its_target),
        cmocka_unit_test(hidden_crowds_do_not_blind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
