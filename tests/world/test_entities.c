#include "stage.h"

#define QUARTER_TURN ((float)REEL_PI / 2)

static reel_entity spawn_box(reel_world *world, reel_vec3 position, reel_entity parent) {
    return reel_spawn(
        world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .position = position, .parent = parent});
}

static void children_move_with_their_parents(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity parent =
        reel_spawn(world, &(reel_entity_def){.position = {10, 0, 0}, .scale = {2, 2, 2}});
    reel_entity child = spawn_box(world, reel_v3(0, 0, 1), parent);
    reel_entity grandchild = spawn_box(world, reel_v3(0, 3, 0), child);
    reel_entity_turn(world, parent, QUARTER_TURN, reel_v3(0, 0, 0));
    assert_vec3_near(reel_entity_world_position(world, grandchild), reel_v3(12, 6, 0), 1e-5);
    assert_vec3_near(reel_entity_forward(world, grandchild), reel_v3(1, 0, 0), 1e-6);
    assert_vec3_near(reel_entity_to_world(world, child, reel_v3(1, 0, 0)), reel_v3(12, 0, -2),
                     1e-5);

    reel_entity_look_at(world, child, reel_v3(12, 0, -5));
    assert_vec3_near(reel_entity_forward(world, child), reel_v3(0, 0, -1), 1e-5);
    reel_entity_detach(world, grandchild);
    assert_vec3_near(reel_entity_position(world, grandchild), reel_v3(12, 6, 0), 1e-5);

    reel_entity_attach(world, parent, child, NULL);
    assert_refused(world, "itself or its child");
    reel_entity_remove(world, parent);
    assert_false(reel_entity_exists(world, child));
    assert_true(reel_entity_exists(world, grandchild));
    reel_world_destroy(world);
}

static void children_keep_their_order(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity parent = reel_spawn(world, NULL), made[4], listed[4];
    for (int i = 0; i < 4; i++)
        made[i] = spawn_box(world, reel_v3(0, 0, 0), parent);
    reel_entity_remove(world, made[1]);
    reel_entity_attach(world, made[0], parent, NULL);
    assert_int_equal(reel_entity_children(world, parent, listed, 4), 3);
    reel_entity expected[] = {made[2], made[3], made[0]};
    assert_memory_equal(listed, expected, sizeof expected);
    reel_world_destroy(world);
}

static void a_very_deep_tree_is_removed(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity root = reel_spawn(world, NULL), tip = root;
    for (int i = 0; i < 200000; i++)
        tip = reel_spawn(world, &(reel_entity_def){.parent = tip, .position = {1, 0, 0}});
    assert_near(reel_entity_world_position(world, tip).x, 200000, 0);
    reel_entity_remove(world, root);
    assert_int_equal(reel_count(world, NULL), 0);
    reel_world_destroy(world);
}

static void tags_are_whole_words(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity guard =
        reel_spawn(world, &(reel_entity_def){.tags = "enemy  armed", .name = "Zoë"});
    reel_entity other = reel_spawn(world, &(reel_entity_def){.tags = "enemy_base"});
    assert_int_equal(reel_count(world, "enemy"), 1);
    assert_false(reel_entity_has_tag(world, guard, "arm"));
    reel_entity_add_tag(world, other, "enemy");
    reel_entity_remove_tag(world, guard, "enemy");
    reel_entity found;
    assert_int_equal(reel_find_all(world, "enemy", &found, 1), 1);
    assert_int_equal(found.id, other.id);
    assert_true(reel_entity_has_tag(world, guard, "armed"));
    assert_int_equal(reel_find(world, "Zoë").id, guard.id);
    reel_entity_remove(world, guard);
    assert_int_equal(reel_find(world, "Zoë").id, 0);
    reel_entity_add_tag(world, other, "two words");
    assert_refused(world, "one word");
    reel_world_destroy(world);
}

static void ten_million_spawns_leave_no_trace(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity_def def = {.shape = REEL_SHAPE_SPHERE, .name = "spark", .tags = "hot"};
    reel_entity first = reel_spawn(world, &def);
    reel_entity_remove(world, first);
    size_t used = reel_arena_used(reel_world_arena(world));
    size_t extent = reel_arena_extent(reel_world_arena(world));
    for (int count = test_seeds(200) * 50000; count > 0; count--) {
        reel_entity spark = reel_spawn(world, &def);
        if (reel_entity_exists(world, first) || spark.id >> 32 != first.id >> 32)
            fail_msg("a stale handle came back, or a slot was not used again");
        reel_entity_remove(world, spark);
    }
    assert_int_equal(reel_arena_used(reel_world_arena(world)), used);
    assert_int_equal(reel_arena_extent(reel_world_arena(world)), extent);
    reel_entity_move(world, first, reel_v3(1, 0, 0));
    assert_refused(world, "has been removed");
    reel_world_destroy(world);
}

static void bad_values_change_nothing(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){.folder = test_folder()});
    reel_entity box = spawn_box(world, reel_v3(1, 2, 3), (reel_entity){0});
    uint64_t hash = reel_world_hash(world, true);
    reel_entity_set_position(world, box, reel_v3(NAN, 0, 0));
    assert_refused(world, "position: expected finite numbers, not NaN");
    reel_entity_set_model(world, box, "absent.glb");
    assert_refused(world, "absent.glb: no such file");
    reel_entity_set_texture(world, box, "../other/secret.png");
    assert_refused(world, "outside the game's folder");
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .parent = {box.id + 1}});
    assert_refused(world, "has been removed");
    reel_entity_position(world, (reel_entity){UINT64_MAX});
    assert_refused(world, "has been removed");
    assert_int_equal(reel_world_hash(world, true), hash);
    reel_world_destroy(world);
}

static void a_full_world_says_what_to_do(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){.memory = 1});
    while (reel_spawn(world, NULL).id)
        continue;
    assert_refused(world, "raise world_memory");
    reel_world_destroy(world);
}

static reel_entity ticking_entity(reel_world *world) {
    return reel_find(world, "mover");
}

static void move_then_jump(reel_world *world, void *state, float dt) {
    (void)state, (void)dt;
    if (reel_ticks(world) == 2)
        reel_entity_teleport(world, ticking_entity(world), reel_v3(100, 0, 0));
    else
        reel_entity_move(world, ticking_entity(world), reel_v3(1, 0, 0));
}

static void only_a_teleport_cuts(void **unused) {
    (void)unused;
    reel_world *world = stage_open((reel_world_def){.game.tick = move_then_jump});
    reel_entity mover = reel_spawn(world, &(reel_entity_def){.name = "mover"});
    reel_entity rider = spawn_box(world, reel_v3(0, 1, 0), mover);
    reel_camera_set(world, &(reel_camera_def){.follow = rider, .smoothing = 1});
    for (int tick = 1; tick <= 3; tick++) {
        stage_run(world, 1);
        assert_int_equal(stage_item(world, rider)->flags & REEL_ITEM_FLAG_CUT, tick == 2);
        assert_int_equal(reel_world_picture(world)->cameras[0].cut, tick == 2);
    }
    assert_near(reel_world_previous_picture(world)->items[0].transform.position.x, 100, 0);
    assert_near(stage_item(world, rider)->transform.position.x, 101, 0);
    reel_world_destroy(world);
}

static void each_instance_has_its_own_nodes(void **unused) {
    (void)unused;
    const char *folder = test_folder();
    stage_write_model(folder, "arm.gltf");
    reel_world *world = stage_open((reel_world_def){.folder = folder});
    reel_entity plain = reel_spawn(world, &(reel_entity_def){.model = "arm.gltf"});
    reel_entity red = reel_spawn(world, &(reel_entity_def){.model = "./ARM.gltf"});
    reel_entity bare = reel_spawn(world, &(reel_entity_def){.model = "arm.gltf"});
    reel_entity_tint_node(world, red, "Arm", (reel_color){1, 0, 0, 1});
    reel_entity_hide_node(world, bare, "Hand");
    reel_entity sword =
        reel_spawn(world, &(reel_entity_def){.parent = plain, .parent_node = "Hand"});
    assert_vec3_near(reel_entity_world_position(world, sword), reel_v3(2, 1, 0), 1e-6);

    const reel_vec4 *tints = reel_world_picture(world)->node_tints;
    assert_int_equal(stage_item(world, plain)->first_node_tint, -1);
    assert_near(tints[stage_item(world, red)->first_node_tint + 1].y, 0, 0);
    assert_near(tints[stage_item(world, bare)->first_node_tint].w, 1, 0);
    assert_near(tints[stage_item(world, bare)->first_node_tint + 1].w, 0, 0);
    reel_entity_hide_node(world, plain, "Hnad");
    assert_refused(world, "arm.gltf has no node 'Hnad' (did you mean 'Hand'?)");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_move_with_their_parents),
        cmocka_unit_test(children_keep_their_order),
        cmocka_unit_test(a_very_deep_tree_is_removed),
        cmocka_unit_test(tags_are_whole_words),
        cmocka_unit_test(ten_million_spawns_leave_no_trace),
        cmocka_unit_test(bad_values_change_nothing),
        cmocka_unit_test(a_full_world_says_what_to_do),
        cmocka_unit_test(only_a_teleport_cuts),
        cmocka_unit_test(each_instance_has_its_own_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
