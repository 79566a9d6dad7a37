// Time, timers, tweens, levels and the life of assets.
#include <stdio.h>
#include <string.h>

#include "stage.h"

typedef struct counts {
    int ticks, draws, rings;
    int64_t last_ring;
    float value;
} counts;

static void count_tick(reel_world *world, void *state, float dt) {
    (void)world, (void)dt;
    ((counts *)state)->ticks++;
}

static void count_draw(reel_world *world, void *state) {
    (void)world;
    ((counts *)state)->draws++;
}

static void ring(reel_world *world, void *state, reel_entity entity) {
    (void)entity;
    ((counts *)state)->rings++;
    ((counts *)state)->last_ring = reel_ticks(world);
}

static void show_level_texture(reel_world *world, void *state, const char *name) {
    (void)state;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .texture = name});
}

static reel_world *open_counting_world(const char *folder) {
    reel_game game = {sizeof(counts), .tick = count_tick, .draw = count_draw,
                      .enter_level = show_level_texture};
    return stage_open((reel_world_def){.game = game, .folder = folder});
}

static void a_pause_stops_all_but_drawing(void **unused) {
    (void)unused;
    reel_world *world = open_counting_world(NULL);
    const counts *seen = reel_world_game_state(world);
    reel_start_timer(world, &(reel_timer_def){.seconds = 1, .call = ring});
    stage_run(world, 30);
    reel_set_paused(world, true);
    stage_run(world, 100);
    assert_int_equal(seen->ticks, 30);
    assert_int_equal(seen->draws, 131);
    assert_near(reel_time(world), 0.5, 1e-12);
    reel_set_paused(world, false);
    reel_set_time_scale(world, 0.25f);
    stage_run(world, 200);
    assert_int_equal(seen->last_ring, 130 + 120);
    assert_int_equal(seen->rings, 1);
    reel_world_destroy(world);
}

static void a_repeating_timer_does_not_drift(void **unused) {
    (void)unused;
    reel_world *world = open_counting_world(NULL);
    const counts *seen = reel_world_game_state(world);
    reel_entity owner = reel_spawn(world, NULL);
    reel_start_timer(world, &(reel_timer_def){0.0625f, true, ring, owner});
    stage_run(world, 6000);
    assert_int_equal(seen->rings, 1600);
    reel_entity_remove(world, owner);
    reel_cancel(world, reel_start_timer(world, &(reel_timer_def){.call = ring}));
    stage_run(world, 60);
    assert_int_equal(seen->rings, 1600);
    reel_world_destroy(world);
}

static void tweens_follow_their_curve_and_end_exactly(void **unused) {
    (void)unused;
    reel_world *world = open_counting_world(NULL);
    counts *seen = reel_world_game_state(world);
    reel_entity door = reel_spawn(world, NULL);
    reel_tween_def slide = {REEL_TWEEN_TARGET_POSITION, door, .to = {-9}, .done = ring};
    reel_start_tween(world, &slide);
    slide.to = (reel_vec4){0.3f, 8};
    slide.easing = REEL_EASING_IN_CUBIC;
    reel_start_tween(world, &slide);
    reel_start_tween(
        world, &(reel_tween_def){
                   .value = &seen->value, .to = {6}, .seconds = 2, .easing = REEL_EASING_LINEAR});
    stage_run(world, 30);
    assert_near(reel_entity_position(world, door).y, 1, 1e-6);
    assert_near(seen->value, 1.5, 1e-6);
    stage_run(world, 30);
    assert_vec3_near(reel_entity_position(world, door), reel_v3(0.3f, 8, 0), 0);
    assert_int_equal(seen->rings, 1);
    float on_the_stack = 0;
    reel_start_tween(world, &(reel_tween_def){.value = &on_the_stack});
    assert_refused(world, "in the game's state");
    reel_world_destroy(world);
}

static void easing_curves_are_unbroken(void **unused) {
    (void)unused;
    for (reel_easing easing = 0; easing <= REEL_EASING_IN_OUT_BOUNCE; easing++)
        for (int step = 0; step < 10000; step++)
            assert_near(reel_easing_at(easing, (step + 1) / 1e4),
                        reel_easing_at(easing, step / 1e4), 3e-3);
    assert_near(reel_easing_at(REEL_EASING_OUT_QUAD, 0.25), 1 - 0.75 * 0.75, 1e-15);
    assert_near(reel_easing_at(REEL_EASING_IN_OUT_SINE, 0.3), (1 - cos(0.3 * REEL_PI)) / 2, 1e-12);
    assert_near(reel_easing_at(REEL_EASING_OUT_BACK, 0.58), 1.1, 1e-3);
    assert_near(reel_easing_at(REEL_EASING_OUT_BOUNCE, 4 / 11.0), 1, 1e-12);
    assert_near(reel_easing_at(REEL_EASING_OUT_BOUNCE, 6 / 11.0), 0.75, 1e-12);
}

static void a_level_takes_its_things_with_it(void **unused) {
    (void)unused;
    const char *folder = test_folder();
    stage_write_image(folder, "cave.png", 4, 10);
    stage_write_image(folder, "hill.png", 4, 200);
    reel_world *world = open_counting_world(folder);
    const counts *seen = reel_world_game_state(world);
    reel_entity raft = reel_spawn(world, &(reel_entity_def){.position = {5, 0, 0}});
    reel_entity hero = reel_spawn(world, &(reel_entity_def){.parent = raft, .persistent = true});
    reel_entity hat = reel_spawn(world, &(reel_entity_def){.parent = hero});
    reel_start_timer(world, &(reel_timer_def){.seconds = 0.5f, .call = ring});
    reel_switch_level(world, "cave.png");
    stage_run(world, 60);
    assert_false(reel_entity_exists(world, raft));
    assert_vec3_near(reel_entity_world_position(world, hat), reel_v3(5, 0, 0), 0);
    assert_int_equal(seen->rings, 0);

    reel_asset_id cave = reel_world_picture(world)->items[0].texture;
    reel_snapshot *in_cave = reel_world_snapshot(world, NULL);
    reel_switch_level(world, "hill.png");
    stage_run(world, 60);
    assert_string_equal(reel_level(world), "hill.png");
    assert_non_null(reel_assets_find(reel_world_assets(world), cave, REEL_ASSET_KIND_IMAGE));
    reel_snapshot_destroy(in_cave);
    stage_run(world, 60);
    assert_null(reel_assets_find(reel_world_assets(world), cave, REEL_ASSET_KIND_IMAGE));
    reel_world_destroy(world);
}

static void meshes_that_are_defined_again_do_not_pile_up(void **unused) {
    (void)unused;
    reel_world *world = open_counting_world(NULL);
    reel_entity flag = {0};
    reel_asset_id before = 0;
    for (int i = 1; i <= 300; i++) {
        reel_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, (float)i, 0}};
        reel_define_mesh(world, "flag", &(reel_mesh_def){corners, 3});
        flag = flag.id ? flag : reel_spawn(world, &(reel_entity_def){.model = "flag"});
        stage_run(world, 1);
        assert_int_not_equal(stage_item(world, flag)->model, before);
        before = stage_item(world, flag)->model;
        assert_in_range(reel_assets_count(reel_world_assets(world)), 1, 32);
    }
    reel_unload(world, "flag");
    stage_run(world, 31);
    assert_int_equal(reel_assets_count(reel_world_assets(world)), 1);
    reel_entity_remove(world, flag);
    stage_run(world, 31);
    assert_int_equal(reel_assets_count(reel_world_assets(world)), 0);
    reel_world_destroy(world);
}

static void a_snapshot_belongs_to_its_world(void **unused) {
    (void)unused;
    reel_world *one = open_counting_world(NULL), *other = open_counting_world(NULL);
    reel_snapshot *snapshot = reel_world_snapshot(one, NULL);
    double drawn = reel_random(one, 0, 1);
    reel_error error;
    assert_false(reel_world_restore(other, snapshot, &error));
    assert_true(reel_world_restore(one, snapshot, &error));
    assert_near(reel_random(one, 0, 1), drawn, 0);
    assert_near(reel_random(other, 0, 1), drawn, 0);
    reel_snapshot_destroy(snapshot);
    reel_world_destroy(one);
    reel_world_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_stops_all_but_drawing),
        cmocka_unit_test(a_repeating_timer_does_not_drift),
        cmocka_unit_test(tweens_follow_their_curve_and_end_exactly),
        cmocka_unit_test(easing_curves_are_unbroken),
        cmocka_unit_test(a_level_takes_its_things_with_it),
        cmocka_unit_test(meshes_that_are_defined_again_do_not_pile_up),
        cmocka_unit_test(a_snapshot_belongs_to_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
