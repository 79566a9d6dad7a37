// Water with a grid, and streams, in a world. The level of the water is y = 0.
#include "stage.h"

#define ORIGIN reel_v3(0, 0, 0)
#define RED ((reel_color){1, 0, 0, 1})

static reel_world *open_world(void) {
    return stage_open((reel_world_def){0});
}

// It is turned, so that its axes are not the world's.
static reel_entity pour(reel_world *world, reel_water_grid_def grid) {
    grid.cell = grid.cell > 0 ? grid.cell : 0.25f;
    return reel_spawn(
        world, &(reel_entity_def){.size = {16, 4, 16},
                                  .position = {0, -2, 0},
                                  .rotation = reel_quat_euler(0.6f, 0, 0),
                                  .water = &(reel_water_def){.ripple_speed = 2, .grid = &grid}});
}

static reel_entity drop_crate(reel_world *world, reel_vec3 position, float density) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = {1, 0.5f, 1},
                                                .position = position,
                                                .mass = density / 2});
}

static reel_water_sample surface_at(reel_world *world, reel_vec3 point) {
    reel_water_sample sample;
    assert_true(reel_water_surface(world, point, &sample));
    return sample;
}

static void a_body_splashes_once_by_its_impact_and_floats_by_its_density(void **state) {
    (void)state;
    float waves[2] = {0};
    for (int fall = 0; fall < 2; fall++) {
        reel_world *world = open_world();
        pour(world, (reel_water_grid_def){0});
        reel_entity crate = drop_crate(world, reel_v3(0, fall ? 4 : 0.6f, 0), 600);
        int splashes = 0;
        for (int tick = 0; tick < 100; tick++) {
            stage_run(world, 1);
            splashes = reel_effect_count(world) > splashes ? reel_effect_count(world) : splashes;
            waves[fall] = fmaxf(waves[fall], fabsf(surface_at(world, reel_v3(1.6f, 0, 0)).point.y));
        }
        assert_int_equal(splashes, 1);
        stage_run(world, 1100);
        assert_near(reel_entity_position(world, crate).y, 0.25 - 0.5 * 0.6, 0.01);
        assert_near(reel_vec3_length(reel_entity_velocity(world, crate)), 0, 0.03);
        reel_world_destroy(world);
    }
    assert_true(waves[0] > 0.01f && waves[1] > 1.5f * waves[0]);
}

static void a_passing_wave_lifts_a_body_when_it_arrives(void **state) {
    (void)state;
    reel_world *world = open_world();
    pour(world, (reel_water_grid_def){0});
    reel_entity crate = drop_crate(world, reel_v3(4, 0, 0), 500);
    stage_run(world, 240);
    reel_water_ripple(world, reel_v3(-3, 0, 0), &(reel_ripple_def){.depth = 1, .radius = 1.2f});
    float moved[2] = {0};
    for (int tick = 0; tick < 260; tick++) {
        stage_run(world, 1);
        moved[tick > 90] = fmaxf(moved[tick > 90], fabsf(reel_entity_position(world, crate).y));
    }
    assert_true(moved[0] < 0.005f && moved[1] > 0.04f);
    reel_world_destroy(world);
}

static void a_geyser_throws_a_body_and_every_question_sees_it(void **state) {
    (void)state;
    reel_world *world = open_world();
    reel_entity pool = pour(world, (reel_water_grid_def){0});
    reel_entity crate = drop_crate(world, reel_v3(2, 0, 1), 500);
    reel_spout geyser = reel_water_geyser(world, reel_v3(2, 9, 1), &(reel_geyser_def){4, 1});
    stage_run(world, 60);
    assert_true(reel_entity_position(world, crate).y > 3);
    assert_vec3_near(reel_spout_position(world, geyser), reel_v3(2, 4, 1), 1e-4);
    assert_int_equal(reel_water_at(world, reel_v3(2, 3, 1)).id, pool.id);
    assert_near(reel_water_depth(world, reel_v3(2, 1, 1)), 3, 0.3);
    reel_water_hit hit;
    assert_true(reel_water_raycast(world, reel_v3(-5, 2, 1), reel_v3(5, 2, 1), &hit));
    assert_vec3_near(hit.point, reel_v3(1.3f, 2, 1), 0.1);
    assert_true(surface_at(world, hit.point).normal.x < -0.9f);
    stage_run(world, 100);
    assert_false(reel_spout_exists(world, geyser));
    reel_spout_stop(world, geyser);
    stage_run(world, 300);
    assert_int_equal(reel_effect_count(world), 0);
    reel_world_destroy(world);
}

static void a_vortex_draws_a_body_in_and_down(void **state) {
    (void)state;
    reel_world *world = open_world();
    pour(world, (reel_water_grid_def){0});
    reel_entity crate = drop_crate(world, reel_v3(3, 0, 0), 500);
    reel_water_vortex(world, ORIGIN, &(reel_vortex_def){.depth = 2, .radius = 5});
    stage_run(world, 120);
    reel_vec3 turning =
        reel_vec3_cross(reel_entity_position(world, crate), reel_entity_velocity(world, crate));
    assert_true(turning.y > 1);
    stage_run(world, 600);
    assert_true(reel_entity_position(world, crate).y < -1.2f);
    assert_near(reel_water_depth(world, reel_v3(0, -1.5f, 0)), 0, 0);
    reel_world_destroy(world);
}

static void a_wake_has_its_depth_and_colour_at_any_speed(void **state) {
    (void)state;
    for (int ticks = 10; ticks <= 40; ticks *= 2) {
        reel_world *world = open_world();
        pour(world, (reel_water_grid_def){0});
        reel_entity boat = reel_spawn(world, &(reel_entity_def){.position = {-5, 0, 0}});
        reel_entity_leave_wake(world, boat, &(reel_wake_def){0.2f, 0.6f, RED});
        float deepest = 0;
        for (int tick = 0; tick < ticks; tick++) {
            reel_entity_move(world, boat, reel_v3(10 / (float)ticks, 0, 0));
            stage_run(world, 1);
            deepest = fminf(deepest, surface_at(world, ORIGIN).point.y);
        }
        assert_near(deepest, -0.2, 0.05);
        assert_near(surface_at(world, ORIGIN).color.r, 1, 0.2);
        assert_near(surface_at(world, reel_v3(0, 0, 2)).color.r, 0.04, 1e-3);
        reel_entity_teleport(world, boat, reel_v3(0, 0, 5));
        stage_run(world, 1);
        assert_near(surface_at(world, reel_v3(2.5f, 0, 2.5f)).stain.a, 0, 1e-3);
        reel_world_destroy(world);
    }
}

static void a_grid_follows_and_endless_water_goes_with_it(void **state) {
    (void)state;
    for (int is_endless = 0; is_endless < 2; is_endless++) {
        reel_world *world = open_world();
        reel_entity ship = reel_spawn(world, &(reel_entity_def){0});
        pour(world, (reel_water_grid_def){.size = {8, 8}, .follow = ship, .endless = is_endless});
        reel_water_stain(world, reel_v3(1, 0, 0), RED, 1);
        reel_entity_set_position(world, ship, reel_v3(3, 0, 0));
        stage_run(world, 1);
        reel_water_stain(world, reel_v3(5.5f, 0, 0), RED, 1);
        assert_near(surface_at(world, reel_v3(1, 0, 0)).stain.a, 1, 0.01);
        assert_near(surface_at(world, reel_v3(5.5f, 0, 0)).stain.a, 1, 0.01);
        assert_near(surface_at(world, reel_v3(3.2f, 0, 0)).stain.a, 0, 0.01);
        reel_entity_set_position(world, ship, reel_v3(900, 0, 0));
        stage_run(world, 2);
        assert_int_equal(reel_water_at(world, reel_v3(900, -1, 0)).id != 0, is_endless);
        reel_world_destroy(world);
    }
}

static reel_entity add_hose(reel_world *world, reel_entity parent, reel_stream_def def) {
    reel_entity hose = reel_spawn(world, &(reel_entity_def){.position = {0, 2, -3}});
    if (parent.id)
        reel_entity_attach(world, hose, parent, NULL);
    def.spread = REEL_ZERO;
    def.bottomless = true;
    reel_entity_add_stream(world, hose, &def);
    reel_entity_set_spraying(world, hose, true);
    return hose;
}

static void a_stream_lands_where_it_should_and_dyes_the_water(void **state) {
    (void)state;
    reel_world *world = open_world();
    pour(world, (reel_water_grid_def){0});
    // It is in the way, but it carries the hose.
    reel_entity tanker = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                              .position = {0, 2, -2},
                                                              .body = REEL_BODY_TYPE_KINEMATIC});
    reel_entity hose = add_hose(world, tanker, (reel_stream_def){8, .color = RED, .stain = 0.5f});
    reel_entity_set_position(world, hose, reel_v3(0, 0, -1));
    stage_run(world, 60);
    reel_stream_hit hits[4];
    assert_in_range(reel_entity_stream_hits(world, hose, hits, 4), 1, 4);
    assert_true(hits[0].water);
    assert_vec3_near(hits[0].point, reel_v3(0, 0, -3 + 8 * sqrtf(2 * 2 / 9.81f)), 0.2);
    assert_true(surface_at(world, hits[0].point).color.r > 0.8f);
    assert_int_equal(reel_world_picture(world)->effects.droplet_count,
                     reel_entity_tank(world, hose).droplets);
    reel_world_destroy(world);
}

static void a_stream_gives_a_body_its_momentum(void **state) {
    (void)state;
    reel_world *world = open_world();
    reel_entity hose =
        add_hose(world, (reel_entity){0}, (reel_stream_def){.gravity_scale = REEL_ZERO});
    reel_entity crate = drop_crate(world, reel_v3(0, 2, 0), 200);
    reel_entity_set_gravity_scale(world, crate, 0);
    float litres = 0;
    for (int tick = 0; tick < 60; tick++) {
        stage_run(world, 1);
        reel_stream_hit hits[4];
        for (int i = reel_entity_stream_hits(world, hose, hits, 4) - 1; i >= 0; i--) {
            assert_int_equal(hits[i].entity.id, crate.id);
            litres += hits[i].amount;
        }
    }
    assert_near(litres, 1 - 2.5 / 12, 0.02);
    assert_near(reel_entity_velocity(world, crate).z, 12 * litres / 100, 0.004);
    reel_world_destroy(world);
}

static void it_all_rewinds_and_is_hashed(void **state) {
    (void)state;
    reel_world *world = open_world();
    pour(world, (reel_water_grid_def){0});
    drop_crate(world, reel_v3(1, 1, 0), 400);
    add_hose(world, (reel_entity){0}, (reel_stream_def){8, .stain = 1});
    reel_water_geyser(world, reel_v3(-2, 0, 0), NULL);
    stage_run(world, 20);
    reel_snapshot *start = reel_world_snapshot(world, NULL);
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        assert_true(reel_world_restore(world, start, NULL));
        if (i == 2)
            reel_water_stain(world, reel_v3(5, 0, 0), RED, 0.5f);
        stage_run(world, 70);
        hashes[i] = reel_world_hash(world, false);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
    reel_snapshot_destroy(start);
    reel_world_destroy(world);
}

static void mistakes_are_named(void **state) {
    (void)state;
    reel_world *world = open_world();
    assert_int_equal(reel_water_geyser(world, ORIGIN, NULL).id, 0);
    pour(world, (reel_water_grid_def){.cell = 0.01f});
    assert_refused(world, "1600 x 1600 vertices are more than 1024 a side");
    pour(world, (reel_water_grid_def){.endless = true});
    assert_refused(world, "needs an entity to `follow`");
    reel_entity pool = pour(world, (reel_water_grid_def){0});
    reel_water_stain(world, ORIGIN, RED, -1);
    assert_refused(world, "radius");
    reel_entity_configure_water(world, pool, NULL);
    reel_water_vortex(world, ORIGIN, NULL);
    assert_refused(world, "a vortex needs water with a grid");
    reel_entity_add_stream(world, pool, &(reel_stream_def){.rate = -1});
    assert_refused(world, "rate");
    reel_entity_set_spraying(world, pool, true);
    assert_refused(world, "no stream");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_splashes_once_by_its_impact_and_floats_by_its_density),
        cmocka_unit_test(a_passing_wave_lifts_a_body_when_it_arrives),
        cmocka_unit_test(a_geyser_throws_a_body_and_every_question_sees_it),
        cmocka_unit_test(a_vortex_draws_a_body_in_and_down),
        cmocka_unit_test(a_wake_has_its_depth_and_colour_at_any_speed),
        cmocka_unit_test(a_grid_follows_and_endless_water_goes_with_it),
        cmocka_unit_test(a_stream_lands_where_it_should_and_dyes_the_water),
        cmocka_unit_test(a_stream_gives_a_body_its_momentum),
        cmocka_unit_test(it_all_rewinds_and_is_hashed),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
