// Panes in a world: what breaks them, what they show, and the budget.
#include <reel/reel.h>

#include "testing.h"

#define ZERO reel_v3(0, 0, 0)
#define AWAY reel_v3(0, 0, -1)

static void run(reel_world *world, int ticks) {
    reel_error error;
    for (int tick = 0; tick < ticks; tick++)
        if (!reel_world_step(world, NULL, &error))
            fail_msg("%s", error.message);
}

static int set_up(void **state) {
    *state = reel_world_create(&(reel_world_def){0}, NULL);
    run(*state, 1);
    reel_camera_set(*state, &(reel_camera_def){.position = {0, 0, 8}});
    reel_configure_physics(*state, &(reel_physics_def){.gravity = {REEL_ZERO}});
    return 0;
}

static int tear_down(void **state) {
    assert_null(reel_world_failure(*state));
    reel_world_destroy(*state);
    return 0;
}

static reel_entity spawn_pane(reel_world *world, reel_vec3 position) {
    return reel_spawn(
        world,
        &(reel_entity_def){.glass = &(reel_glass_def){0}, .size = {2, 1, 1}, .position = position});
}

static const reel_model *model_of(reel_world *world, const reel_picture_item *item) {
    return reel_assets_find(reel_world_assets(world), item->model, REEL_ASSET_KIND_MODEL);
}

static void assert_failure(reel_world *world, const char *part) {
    assert_non_null(reel_world_failure(world));
    assert_contains(reel_world_failure(world), part);
    reel_world_forgive(world);
}

// A ball of one kilogram, against 20 J: under 1 J it leaves no mark, and over 20 it goes through.
static void a_ball_bounces_cracks_or_goes_through_with_the_energy_that_is_left(void **state) {
    reel_world *world = *state;
    static const float speeds[] = {1, 4, 10, 100};
    for (int i = 0; i < REEL_COUNT(speeds); i++) {
        reel_entity pane = spawn_pane(world, ZERO);
        reel_entity ball = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_SPHERE,
                                                                .size = {0.1f, 0.1f, 0.1f},
                                                                .position = {0.5f, 0, 0.3f},
                                                                .mass = 1,
                                                                .velocity = {0, 0, -speeds[i]}});
        // Shards would slow the ball a little.
        reel_entity_set_layers(world, ball, 1, 1);
        int hits = 0;
        for (int tick = 0; tick < 30; tick++) {
            run(world, 1);
            reel_glass_event event;
            if (reel_glass_events(world, &event, 1) == 0)
                continue;
            hits++;
            assert_int_equal(event.shattered, i >= 2);
            assert_vec3_near(event.point, reel_v3(0.5f, 0, 0), 1e-3);
        }
        assert_int_equal(hits, i >= 1);
        assert_int_equal(reel_entity_is_shattered(world, pane), i >= 2);
        assert_int_equal(reel_entity_position(world, ball).z < 0, i >= 2);
        if (i >= 2)
            assert_near(reel_entity_velocity(world, ball).z, -sqrtf(speeds[i] * speeds[i] - 40),
                        0.05);
        reel_entity_remove(world, pane);
        reel_entity_remove(world, ball);
        assert_int_equal(reel_count_physics(world).bodies, 0);
    }
}

static void light_hits_add_up_and_mending_undoes_them(void **state) {
    reel_world *world = *state;
    reel_entity pane = spawn_pane(world, ZERO);
    spawn_pane(world, reel_v3(5, 0, 0));
    for (int hit = 0; hit <= 3; hit++) {
        run(world, 1);
        const reel_picture_item *items = reel_world_picture(world)->items;
        assert_int_equal(items[0].model == items[1].model, hit == 0);
        assert_int_equal(reel_entity_crack(world, pane, reel_v3(0.2f * hit, 0, 0), AWAY, 0),
                         hit == 3);
    }
    reel_hit hit;
    assert_false(reel_raycast(world, reel_v3(0, 0, 1), AWAY, NULL, &hit));
    run(world, 1);
    assert_in_range(reel_glass_shard_count(world), 110, 120);
    reel_entity_mend(world, pane);
    run(world, 1);
    assert_int_equal(reel_glass_shard_count(world), 0);
    assert_true(reel_raycast(world, reel_v3(0, 0, 1), AWAY, NULL, &hit));
    assert_int_equal(hit.entity.id, pane.id);
    const reel_picture_item *items = reel_world_picture(world)->items;
    assert_int_equal(items[0].model, items[1].model);
}

static void shards_start_where_the_pane_was_and_keep_its_texture_coordinates(void **state) {
    reel_world *world = *state;
    reel_entity pane = spawn_pane(world, reel_v3(1, 2, 3));
    reel_entity_turn(world, pane, REEL_PI / 2, ZERO);
    reel_entity_set_scale(world, pane, reel_v3(2, 3, 1));
    reel_entity_shatter(world, pane, ZERO, AWAY);
    run(world, 1);
    const reel_picture *picture = reel_world_picture(world);
    const reel_picture_item *item = picture->items;
    const reel_primitive *mesh = model_of(world, item)->meshes->primitives;
    int shown = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const reel_mat4 *matrix = &picture->matrices[item->first_matrix + mesh->joints[4 * i]];
        if (matrix->m[5] == 0)
            continue;
        reel_vec3 point =
            reel_transform_point(&item->transform, reel_mat4_point(matrix, mesh->positions[i]));
        reel_vec2 uv = mesh->uvs[0][i];
        assert_vec3_near(point, reel_v3(1, 3.5f - 3 * uv.y, 5 - 4 * uv.x), 0.0051);
        shown++;
    }
    assert_true(shown > 0.9 * mesh->vertex_count);
}

static void a_thousand_panes_at_once_share_the_budget_nearest_first(void **state) {
    reel_world *world = *state;
    reel_glass_configure(world, &(reel_shards_def){.budget = 600, .lifetime = 0.5f});
    reel_entity nearest = {0};
    for (int i = 0; i < 1000; i++) {
        nearest = spawn_pane(world, reel_v3(0, 0, (float)(i - 1000)));
        reel_entity_shatter(world, nearest, ZERO, AWAY);
    }
    run(world, 1);
    assert_in_range(reel_glass_shard_count(world), 550, 600);
    assert_int_equal(reel_count_physics(world).bodies, reel_glass_shard_count(world));
    const reel_picture *picture = reel_world_picture(world);
    assert_in_range(picture->item_count, 40, 60);
    assert_int_equal(picture->items[picture->item_count - 1].key, nearest.id);
    assert_true(picture->items[0].transform.position.z > -61);

    run(world, 90);
    assert_int_equal(reel_count_physics(world).bodies, 0);
    assert_int_equal(reel_world_picture(world)->item_count, 0);
    assert_int_equal(reel_assets_count(reel_world_assets(world)), 0);
}

static void a_blast_breaks_the_panes_in_its_reach(void **state) {
    reel_world *world = *state;
    reel_entity near = spawn_pane(world, reel_v3(0, 0, -2));
    reel_entity far = spawn_pane(world, reel_v3(0, 0, -6));
    reel_explode(world, &(reel_explosion_def){.radius = 5});
    assert_true(reel_entity_is_shattered(world, near));
    assert_false(reel_entity_is_shattered(world, far));
}

static void a_loose_pane_breaks_when_it_falls(void **state) {
    reel_world *world = *state;
    reel_configure_physics(world, &(reel_physics_def){0});
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {20, 1, 20},
                                         .body = REEL_BODY_TYPE_STATIC});
    reel_vec2 disc[REEL_MAX_PANE_CORNERS];
    for (int i = 0; i < REEL_COUNT(disc); i++)
        disc[i] = (reel_vec2){reel_cos(i * REEL_PI / 16) / 2, reel_sin(i * REEL_PI / 16) / 2};
    reel_entity pane =
        reel_spawn(world, &(reel_entity_def){.glass = &(reel_glass_def){disc, REEL_COUNT(disc)},
                                             .position = {0, 2, 0},
                                             .body = REEL_BODY_TYPE_DYNAMIC});
    assert_near(reel_entity_mass(world, pane), REEL_PI / 4 * 0.01 * REEL_GLASS_DENSITY, 0.2);
    run(world, 45);
    assert_true(reel_entity_is_shattered(world, pane));
}

static void a_rewind_shatters_the_same_way_again(void **state) {
    reel_world *world = *state;
    reel_entity pane = spawn_pane(world, ZERO);
    reel_entity_crack(world, pane, ZERO, AWAY, 0);
    run(world, 1);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    uint64_t hashes[2];
    for (int round = 0; round < 2; round++) {
        assert_non_null(model_of(world, reel_world_picture(world)->items));
        reel_entity_shatter(world, pane, ZERO, AWAY);
        run(world, 70);
        const reel_picture *picture = reel_world_picture(world);
        hashes[round] = reel_hash_bytes(reel_world_hash(world, false), picture->matrices,
                                        picture->matrix_count * sizeof(reel_mat4));
        assert_true(reel_world_restore(world, snapshot, NULL));
        assert_false(reel_entity_is_shattered(world, pane));
    }
    assert_int_equal(hashes[0], hashes[1]);
    reel_snapshot_destroy(snapshot);
}

static void a_pane_may_go_or_shrink_in_the_tick_that_it_shatters(void **state) {
    reel_world *world = *state;
    reel_entity panes[4];
    for (int i = 0; i < 4; i++) {
        panes[i] = spawn_pane(world, ZERO);
        if (i == 3)
            reel_entity_set_scale(world, panes[i], ZERO);
        reel_entity_shatter(world, panes[i], ZERO, AWAY);
    }
    reel_entity_remove(world, panes[0]);
    reel_entity_mend(world, panes[1]);
    run(world, 1);
    assert_in_range(reel_glass_shard_count(world), 110, 120);
    reel_switch_level(world, "next");
    run(world, 2);
    assert_int_equal(reel_count_physics(world).bodies, 0);
}

static void mistakes_are_named(void **state) {
    reel_world *world = *state;
    const reel_vec2 arrow[] = {{0, 0}, {2, 0}, {0.5f, 0.5f}, {0, 2}};
    reel_spawn(world, &(reel_entity_def){.glass = &(reel_glass_def){arrow, 4}});
    assert_failure(world, "not convex");
    reel_spawn(world, &(reel_entity_def){.glass = &(reel_glass_def){0}, .size = {1, 0, 1}});
    assert_failure(world, "no area");
    reel_spawn(world, &(reel_entity_def){.glass = &(reel_glass_def){0}, .shape = REEL_SHAPE_BOX});
    assert_failure(world, "its own shape");
    assert_int_equal(reel_count(world, NULL), 0);
    reel_entity_shatter(world, reel_spawn(world, NULL), ZERO, ZERO);
    assert_failure(world, "not glass");
    reel_entity_crack(world, spawn_pane(world, ZERO), reel_v3(NAN, 0, 0), AWAY, 0);
    assert_failure(world, "point");
    run(world, 1);
}

#define GLASS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        GLASS_TEST(a_ball_bounces_cracks_or_goes_through_with_the_energy_that_is_left),
        GLASS_TEST(light_hits_add_up_and_mending_undoes_them),
        GLASS_TEST(shards_start_where_the_pane_was_and_keep_its_texture_coordinates),
        GLASS_TEST(a_thousand_panes_at_once_share_the_budget_nearest_first),
        GLASS_TEST(a_blast_breaks_the_panes_in_its_reach),
        GLASS_TEST(a_loose_pane_breaks_when_it_falls),
        GLASS_TEST(a_rewind_shatters_the_same_way_again),
        GLASS_TEST(a_pane_may_go_or_shrink_in_the_tick_that_it_shatters),
        GLASS_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
