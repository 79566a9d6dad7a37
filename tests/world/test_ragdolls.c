// Ragdolls on entities: the hand-over, falls, reflexes and getting up.
#include <stdio.h>
#include <string.h>

#include <reel/random.h>

#include "stage.h"

#define DT (1.0f / 60)
#define DEGREE ((float)REEL_PI / 180)
#define MODEL "stuntman.glb"

static reel_entity add_block(reel_world *world, reel_vec3 position, reel_vec3 size, float yaw) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .position = position,
                                                .size = size,
                                                .rotation = reel_quat_euler(yaw, 0, 0),
                                                .body = REEL_BODY_TYPE_STATIC});
}

static reel_world *open_yard(const char *folder) {
    reel_world *world =
        stage_open((reel_world_def){.folder = folder ? folder : "examples/ragdoll"});
    add_block(world, reel_v3(0, -5, 0), reel_v3(600, 10, 600), 0);
    return world;
}

static reel_entity add_hero(reel_world *world, const char *clip, bool is_character) {
    reel_character_def character = {0};
    reel_entity hero = reel_spawn(
        world, &(reel_entity_def){.model = MODEL, .character = is_character ? &character : NULL});
    reel_entity_play(world, hero, clip, NULL);
    return hero;
}

// The ticks until it rests, or -1.
static int run_to_rest(reel_world *world, reel_entity hero, int most) {
    for (int tick = 1; tick <= most; tick++) {
        stage_run(world, 1);
        if (reel_entity_ragdoll_status(world, hero).came_to_rest)
            return tick;
    }
    return -1;
}

static void run_along(reel_world *world, reel_entity hero, bool is_character) {
    if (is_character)
        reel_entity_walk(world, hero, reel_v3(0, 0, 5));
    else
        reel_entity_move(world, hero, reel_v3(0, 0, 5 * DT));
}

static reel_vec3 node_at(reel_world *world, reel_entity hero, const char *node) {
    return reel_entity_node_position(world, hero, node);
}

static void find_joints(reel_world *world, reel_entity hero, reel_vec3 *places) {
    for (int part = 0; part < REEL_BODY_PARTS; part++) {
        const char *joint = reel_entity_bone(world, hero, part);
        places[part] = node_at(world, hero, joint[0] ? joint : "hips");
    }
}

typedef struct runner {
    const char *folder, *model, *clip;
} runner;

// The worst over the joints, in the tick after a hand-over.
typedef struct hand_over {
    // How far from a twin's that goes on running.
    float gap;
    // How much further it went than in the tick before, and than the twin's.
    float excess;
} hand_over;

static void measure_hand_over(const runner *who, int ticks, bool is_character, hand_over *worst) {
    reel_world *worlds[] = {open_yard(who->folder), open_yard(who->folder)};
    reel_entity heroes[2];
    reel_vec3 before[REEL_BODY_PARTS], now[REEL_BODY_PARTS], after[2][REEL_BODY_PARTS];
    for (int i = 0; i < 2; i++) {
        reel_character_def character = {0};
        heroes[i] = reel_spawn(
            worlds[i],
            &(reel_entity_def){.model = who->model, .character = is_character ? &character : NULL});
        reel_entity_play(worlds[i], heroes[i], who->clip, NULL);
        for (int tick = 0; tick < ticks; tick++) {
            find_joints(worlds[i], heroes[i], before);
            run_along(worlds[i], heroes[i], is_character);
            stage_run(worlds[i], 1);
        }
        find_joints(worlds[i], heroes[i], now);
        run_along(worlds[i], heroes[i], is_character);
    }
    reel_entity_ragdoll(worlds[0], heroes[0], NULL);
    reel_limb hips;
    reel_entity_limbs(worlds[0], heroes[0], &hips, 1);
    assert_near(hips.velocity.z, 5, who->folder ? 1 : 0.1);
    for (int i = 0; i < 2; i++) {
        stage_run(worlds[i], 1);
        find_joints(worlds[i], heroes[i], after[i]);
        reel_world_destroy(worlds[i]);
    }
    for (int part = 0; part < REEL_BODY_PARTS; part++) {
        float motion = reel_max(reel_vec3_distance(before[part], now[part]),
                                reel_vec3_distance(now[part], after[1][part]));
        worst->gap = reel_max(worst->gap, reel_vec3_distance(after[0][part], after[1][part]));
        worst->excess =
            reel_max(worst->excess, reel_vec3_distance(now[part], after[0][part]) - motion);
    }
}

static hand_over worst_hand_over(runner who, int stride) {
    hand_over worst = {0};
    for (int moment = 6 % stride; moment < 24; moment += stride)
        measure_hand_over(&who, 20 + 2 * moment, moment % 2, &worst);
    return worst;
}

static void test_the_hand_over_keeps_pose_and_velocity(void **state) {
    (void)state;
    assert_near(worst_hand_over((runner){NULL, MODEL, "Run"}, 1).gap, 0, 0.01);
}

// These clips jerk, so the twin alone is no truth. They also slide joints, which a ragdoll cannot.
static void test_short_thick_legs_do_not_jump_at_the_hand_over(void **state) {
    (void)state;
    int stride = 24 / test_seeds(24);
    runner soldier = {test_content("gltf/quaternius_soldier"), "Character_Soldier.gltf", "Run"};
    assert_near(worst_hand_over(soldier, stride).excess, 0, 0.02);
    soldier.clip = "Idle";
    assert_near(worst_hand_over(soldier, stride).gap, 0, 0.01);
    runner rogue = {test_content("gltf/kaykit_rogue"), "Rogue.glb", "Running_A"};
    assert_near(worst_hand_over(rogue, stride).excess, 0, 0.02);
}

typedef struct obstacle {
    reel_vec3 position, size;
    float yaw;
} obstacle;

enum {
    STEPS = 8,
    OBSTACLES = STEPS + 5
};

// Stairs that go down along +Z to the origin, and boxes at their foot.
static void lay_out_course(reel_rng *rng, obstacle *course) {
    for (int step = 0; step < STEPS; step++) {
        float height = 0.2f * (float)(step + 1);
        course[step] = (obstacle){{0, height / 2, -0.3f * (float)step - 2}, {6, height, 4}, 0};
    }
    for (int i = STEPS; i < OBSTACLES; i++) {
        reel_vec3 size = {reel_rng_range(rng, 0.2f, 1.2f), reel_rng_range(rng, 0.2f, 1),
                          reel_rng_range(rng, 0.2f, 1.2f)};
        course[i] =
            (obstacle){{reel_rng_range(rng, -1.5f, 1.5f), size.y / 2, reel_rng_range(rng, 0, 2)},
                       size,
                       reel_rng_range(rng, 0, 3)};
    }
}

// How far a point is outside a box; negative inside.
static float distance_from(const obstacle *box, reel_vec3 point) {
    reel_vec3 local =
        reel_quat_rotate(reel_quat_euler(-box->yaw, 0, 0), reel_vec3_sub(point, box->position));
    reel_vec3 past = reel_vec3_add_scaled(reel_v3(fabsf(local.x), fabsf(local.y), fabsf(local.z)),
                                          box->size, -0.5f);
    return reel_vec3_length(reel_vec3_max(past, reel_v3(0, 0, 0))) +
           reel_min(reel_max(past.x, reel_max(past.y, past.z)), 0);
}

// How deep a limb is in a box, from points all through it, so that edges count too.
static float depth_in(const obstacle *box, const reel_limb *limb, float scale) {
    bool is_box = limb->shape == REEL_COLLIDER_SHAPE_BOX;
    float radius = is_box ? 0 : limb->size.x / 2, deepest = 0;
    reel_vec3 core = is_box ? limb->size : reel_v3(0, limb->size.y - 2 * radius, 0);
    int across = is_box ? 8 : 1, along = is_box ? 8 : 40;
    for (int i = 0; i < across * across * along; i++) {
        int layer = i / across / across;
        reel_vec3 part = {(float)(i % across) / 7, (float)layer / (float)(along - 1),
                          (float)(i / across % across) / 7};
        reel_vec3 local = reel_vec3_mul(core, reel_vec3_sub(part, reel_v3(0.5f, 0.5f, 0.5f)));
        reel_vec3 point = reel_vec3_add(limb->position, reel_quat_rotate(limb->rotation, local));
        deepest = reel_max(deepest,
                           radius / scale - distance_from(box, reel_vec3_scale(point, 1 / scale)));
    }
    return deepest;
}

typedef struct fall_result {
    int ticks;
    // In the metres of a model at scale 1, and in radians.
    float depth, strain;
} fall_result;

static fall_result fall_over_course(int seed, float scale) {
    reel_rng rng = {(uint64_t)seed};
    obstacle course[OBSTACLES + 1] = {[OBSTACLES] = {{0, -5, 0}, {60, 10, 60}}};
    lay_out_course(&rng, course);
    reel_world *world = stage_open((reel_world_def){.folder = "examples/ragdoll"});
    for (int i = 0; i <= OBSTACLES; i++)
        add_block(world, reel_vec3_scale(course[i].position, scale),
                  reel_vec3_scale(course[i].size, scale), course[i].yaw);
    reel_vec3 start = {reel_rng_range(&rng, -1, 1), reel_rng_range(&rng, 1.6f, 2.4f),
                       reel_rng_range(&rng, -2.2f, 0.5f)};
    reel_entity hero = reel_spawn(
        world, &(reel_entity_def){.model = MODEL,
                                  .position = reel_vec3_scale(start, scale),
                                  .rotation = reel_quat_euler(reel_rng_range(&rng, 0, 6.3f), 0, 0),
                                  .scale = {scale, scale, scale}});
    reel_entity_play(world, hero, seed % 3 ? "Run" : "Aim",
                     &(reel_play_def){.start = reel_rng_range(&rng, 0, 0.6f)});
    reel_vec3 push = {reel_rng_range(&rng, -1, 1), 0, reel_rng_range(&rng, 0.5f, 3)};
    reel_entity_ragdoll(world, hero,
                        &(reel_ragdoll_def){.impulse = reel_vec3_scale(
                                                push, 70 * reel_min(scale * 2, sqrtf(scale))),
                                            .mass = 70,
                                            .strength = seed % 4 ? 1 : REEL_ZERO});
    fall_result result = {run_to_rest(world, hero, (int)(900 * sqrtf(reel_max(scale, 1))))};
    stage_run(world, (int)(120 * sqrtf(reel_max(scale, 1))));
    if (reel_count_physics(world).awake > 0)
        result.ticks = -1;
    reel_limb limbs[REEL_MAX_LIMBS];
    int count = reel_entity_limbs(world, hero, limbs, REEL_MAX_LIMBS);
    assert_int_equal(count, 14);
    for (int i = 0; i < count; i++) {
        result.strain = reel_max(result.strain, limbs[i].strain);
        for (int box = 0; box <= OBSTACLES; box++)
            result.depth = reel_max(result.depth, depth_in(&course[box], &limbs[i], scale));
    }
    reel_world_destroy(world);
    return result;
}

static void test_falls_over_boxes_and_stairs(void **state) {
    (void)state;
    const float scales[] = {0.01f, 0.1f, 1, 10};
    for (int i = 0; i < REEL_COUNT(scales); i++) {
        fall_result worst = {0};
        int restless = 0;
        for (int seed = 0; seed < test_seeds(200); seed++) {
            fall_result result = fall_over_course(seed, scales[i]);
            restless += result.ticks < 0;
            worst = (fall_result){result.ticks > worst.ticks ? result.ticks : worst.ticks,
                                  reel_max(worst.depth, result.depth),
                                  reel_max(worst.strain, result.strain)};
        }
        print_message("scale %g: at most %d ticks, %.1f mm deep, %.1f degrees\n", scales[i],
                      worst.ticks, 1000 * worst.depth, worst.strain / DEGREE);
        assert_int_equal(restless, 0);
        assert_near(worst.depth, 0, 0.011);
        assert_near(worst.strain, 0, 5 * DEGREE);
    }
}

static void test_a_blow_gives_its_momentum(void **state) {
    (void)state;
    reel_world *world = open_yard(NULL);
    reel_entity hero = reel_spawn(world, &(reel_entity_def){.model = MODEL, .position = {0, 9, 0}});
    reel_entity_ragdoll(world, hero, &(reel_ragdoll_def){.impulse = {0, 0, -300}, .mass = 60});
    stage_run(world, 30);
    reel_ragdoll_status status = reel_entity_ragdoll_status(world, hero);
    assert_near(status.mass, 60, 0);
    assert_vec3_near(status.velocity, reel_v3(0, -9.81f / 2, -5), 0.02);
    assert_near(reel_entity_position(world, hero).z, node_at(world, hero, "Hips").z, 1e-4);
    reel_world_destroy(world);
}

// Whether both hands are below and ahead of its chest as its head nears the ground.
static bool do_hands_land_first(const reel_ragdoll_def *def) {
    reel_world *world = open_yard(NULL);
    reel_entity hero = add_hero(world, "Idle", false);
    reel_entity_ragdoll(world, hero, def);
    while (node_at(world, hero, "Head").y > 0.65f)
        stage_run(world, 1);
    reel_vec3 chest = node_at(world, hero, "Chest");
    bool are_out = true;
    for (int side = 0; side < 2; side++) {
        reel_vec3 hand = node_at(world, hero, side ? "LeftHand" : "RightHand");
        are_out &= hand.y < chest.y - 0.2f && hand.z > chest.z + 0.1f;
    }
    reel_world_destroy(world);
    return are_out;
}

static void test_it_puts_out_its_arms(void **state) {
    (void)state;
    reel_ragdoll_def def = {.impulse = {0, 0, 120}, .node = "Head"};
    assert_true(do_hands_land_first(&def));
    def.no_brace = def.no_flail = true;
    assert_false(do_hands_land_first(&def));
}

static float path_of_hand_in_free_fall(const reel_ragdoll_def *def) {
    reel_world *world = open_yard(NULL);
    reel_entity hero = add_hero(world, "Idle", false);
    reel_entity_teleport(world, hero, reel_v3(0, 50, 0));
    reel_entity_ragdoll(world, hero, def);
    float path = 0;
    for (int tick = 0; tick < 60; tick++) {
        reel_vec3 before =
            reel_vec3_sub(node_at(world, hero, "LeftHand"), node_at(world, hero, "Chest"));
        stage_run(world, 1);
        reel_vec3 after =
            reel_vec3_sub(node_at(world, hero, "LeftHand"), node_at(world, hero, "Chest"));
        path += reel_vec3_distance(before, after);
    }
    reel_world_destroy(world);
    return path;
}

static void test_it_flails_in_the_air(void **state) {
    (void)state;
    assert_true(path_of_hand_in_free_fall(NULL) > 2);
    assert_true(path_of_hand_in_free_fall(&(reel_ragdoll_def){.no_flail = true}) < 0.2f);
}

// How far a node is from that of a twin which stands 3 m along X.
static float departure(reel_world *world, reel_entity hero, reel_entity twin, const char *node) {
    return reel_vec3_distance(reel_vec3_add(node_at(world, hero, node), reel_v3(3, 0, 0)),
                              node_at(world, twin, node));
}

static void test_flinches_and_limp_parts_leave_the_rest_alone(void **state) {
    (void)state;
    reel_world *world = open_yard(NULL);
    reel_entity hero = add_hero(world, "Aim", true), twin = add_hero(world, "Aim", true);
    reel_entity_teleport(world, twin, reel_v3(3, 0, 0));
    stage_run(world, 5);
    reel_entity_flinch(world, hero, &(reel_flinch_def){.impulse = {0, 0, -80}});
    stage_run(world, 8);
    assert_false(reel_entity_is_down(world, hero));
    assert_true(departure(world, hero, twin, "Head") > 0.08f);
    assert_near(departure(world, hero, twin, "LeftFoot"), 0, 1e-4);
    stage_run(world, 40);
    assert_near(departure(world, hero, twin, "Head"), 0, 1e-4);
    assert_int_equal(reel_entity_ragdoll_status(world, hero).phase, REEL_RAGDOLL_PHASE_NONE);

    reel_entity_limp(world, hero, "left_upper_arm", true);
    for (int tick = 0; tick < 200; tick++) {
        reel_entity_walk(world, hero, reel_v3(0, 0, 1));
        reel_entity_walk(world, twin, reel_v3(0, 0, 1));
        stage_run(world, 1);
    }
    assert_true(node_at(world, hero, "LeftHand").y < node_at(world, hero, "LeftUpperArm").y - 0.4f);
    assert_near(departure(world, hero, twin, "RightHand"), 0, 1e-4);
    reel_entity_limp(world, hero, "LeftUpperArm", false);
    stage_run(world, 40);
    assert_near(departure(world, hero, twin, "LeftHand"), 0, 1e-4);
    reel_world_destroy(world);
}

// Returns the greatest move of a node in one tick.
static float get_up(reel_world *world, reel_entity hero, const char *node) {
    float greatest = 0;
    reel_vec3 before = node_at(world, hero, node);
    reel_entity_get_up(world, hero, NULL);
    assert_vec3_near(node_at(world, hero, node), before, 1e-3);
    for (int tick = 0, after = 0; after < 30; tick++, after += !reel_entity_is_down(world, hero)) {
        assert_true(tick < 600);
        stage_run(world, 1);
        greatest = reel_max(greatest, reel_vec3_distance(node_at(world, hero, node), before));
        before = node_at(world, hero, node);
    }
    return greatest;
}

static void test_it_gets_up_from_either_side(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        reel_world *world = open_yard(NULL);
        reel_entity hero = add_hero(world, "Idle", true);
        reel_entity_ragdoll(world, hero,
                            &(reel_ragdoll_def){.impulse = {0, 0, 130.0f * (float)side}});
        assert_true(run_to_rest(world, hero, 600) > 0);
        assert_int_equal(reel_entity_ragdoll_status(world, hero).face_down, side > 0);
        assert_int_equal(run_to_rest(world, hero, 60), -1);
        // Only the body that stands in for the character never sleeps.
        assert_int_equal(reel_count_physics(world).awake, 1);
        assert_near(get_up(world, hero, "Head"), 0, 0.06);
        // A fall forwards or backwards and the clip for that side leave it facing as it did.
        assert_true(reel_entity_forward(world, hero).z > 0.7f);
        assert_near(node_at(world, hero, "Head").y, 1.53, 0.05);
        assert_true(reel_entity_is_grounded(world, hero));
        assert_int_equal(reel_count_physics(world).bodies, 2);
        reel_world_destroy(world);
    }
}

static void test_other_skeletons_fall_and_get_up(void **state) {
    (void)state;
    const struct {
        const char *folder, *model, *head;
        float scale;
    } cast[] = {{"gltf/kaykit_rogue", "Rogue.glb", "head", 1},
                {"gltf/quaternius_soldier", "Character_Soldier.gltf", "head", 1},
                {"gltf/mannequiny", "mannequiny.glb", "head", 1},
                {"gltf/Fox", "Fox.glb", "b_Head_05", 0.01f}};
    for (int i = 0; i < REEL_COUNT(cast); i++) {
        reel_world *world = open_yard(test_content(cast[i].folder));
        float scale = cast[i].scale;
        reel_entity hero = reel_spawn(
            world, &(reel_entity_def){.model = cast[i].model, .scale = {scale, scale, scale}});
        float height = node_at(world, hero, cast[i].head).y;
        reel_entity_ragdoll(world, hero, &(reel_ragdoll_def){.impulse = {120, 0, 40}, .mass = 50});
        assert_true(run_to_rest(world, hero, 900) > 0);
        assert_true(node_at(world, hero, cast[i].head).y < 0.5f * height);
        assert_near(get_up(world, hero, cast[i].head), 0, 0.15);
        assert_near(node_at(world, hero, cast[i].head).y, height, 0.01);
        reel_world_destroy(world);
    }
}

static void test_a_fall_rewinds_and_follows_a_teleport(void **state) {
    (void)state;
    reel_world *world = open_yard(NULL);
    reel_entity hero = add_hero(world, "Run", true);
    reel_entity_flinch(world, hero, &(reel_flinch_def){.impulse = {30, 0, 0}});
    stage_run(world, 5);
    reel_entity_ragdoll(world, hero, &(reel_ragdoll_def){.impulse = {90, 0, 0}, .get_up = true});
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    stage_run(world, 400);
    uint64_t hash = reel_world_hash(world, false);
    assert_false(reel_entity_is_down(world, hero));
    assert_true(reel_world_restore(world, snapshot, NULL));
    stage_run(world, 400);
    assert_int_equal(reel_world_hash(world, false), hash);

    assert_true(reel_world_restore(world, snapshot, NULL));
    reel_entity_teleport(world, hero, reel_v3(20, 0, 0));
    assert_true(run_to_rest(world, hero, 600) > 0);
    stage_run(world, 40);
    reel_vec3 head = node_at(world, hero, "Head");
    assert_near(head.x, 21, 2);
    reel_entity_ragdoll(world, hero, NULL);
    assert_vec3_near(node_at(world, hero, "Head"), head, 1e-3);
    reel_entity_remove(world, hero);
    assert_int_equal(reel_count_physics(world).bodies, 1);
    reel_snapshot_destroy(snapshot);
    reel_world_destroy(world);
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    reel_world *world = open_yard(NULL);
    reel_entity hero = add_hero(world, "Idle", false);
    reel_entity_ragdoll(world, reel_spawn(world, NULL), NULL);
    assert_refused(world, "no model");
    reel_entity_ragdoll(world, hero, &(reel_ragdoll_def){.node = "Haed"});
    assert_refused(world, "Head");
    reel_entity_ragdoll(world, hero, &(reel_ragdoll_def){.impulse = {NAN, 0, 0}});
    assert_refused(world, "impulse");
    reel_entity_limp(world, hero, "Shirt", true);
    assert_refused(world, "'Shirt' is on no limb");
    reel_entity_set_scale(world, hero, reel_v3(0, 0, 0));
    reel_entity_flinch(world, hero, NULL);
    assert_refused(world, "m long");
    assert_int_equal(reel_count_physics(world).bodies, 1);
    reel_entity_set_scale(world, hero, reel_v3(1, 1, 1));
    reel_entity_ragdoll(world, hero, NULL);
    reel_entity_get_up(world, hero, &(reel_get_up_def){.front = "GetUpFrnt"});
    assert_refused(world, "GetUpFront");
    reel_entity_set_model(world, hero, "");
    assert_false(reel_entity_is_down(world, hero));
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_hand_over_keeps_pose_and_velocity),
        cmocka_unit_test(test_short_thick_legs_do_not_jump_at_the_hand_over),
        cmocka_unit_test(test_falls_over_boxes_and_stairs),
        cmocka_unit_test(test_a_blow_gives_its_momentum),
        cmocka_unit_test(test_it_puts_out_its_arms),
        cmocka_unit_test(test_it_flails_in_the_air),
        cmocka_unit_test(test_flinches_and_limp_parts_leave_the_rest_alone),
        cmocka_unit_test(test_it_gets_up_from_either_side),
        cmocka_unit_test(test_other_skeletons_fall_and_get_up),
        cmocka_unit_test(test_a_fall_rewinds_and_follows_a_teleport),
        cmocka_unit_test(test_mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
