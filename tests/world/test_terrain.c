// Terrain in a world: its body, its changes under rewinding, and its files.
#include "stage.h"

#include <string.h>

#include <reel/random.h>
#include <reel/terrain.h>

static const reel_terrain_def flat = {.height = REEL_ZERO, .spacing = 1};

static reel_entity drop_box(reel_world *world, reel_vec3 position) {
    return reel_spawn(
        world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .position = position, .mass = 20});
}

static void rays_meet_the_ground_anywhere(void **state) {
    (void)state;
    const reel_terrain_def defs[] = {{.seed = 2}, {.size = {300, 170}}};
    for (int kind = 0; kind < 2; kind++) {
        reel_world *world = stage_open((reel_world_def){0});
        reel_entity land =
            reel_spawn(world, &(reel_entity_def){.position = {7, -3, 5}, .terrain = &defs[kind]});
        reel_rng rng = {1};
        for (int i = 0; i < 200; i++) {
            float reach = kind ? 40 : 9000;
            reel_vec3 from = {reel_rng_range(&rng, -reach, reach), 90,
                              reel_rng_range(&rng, -reach, reach)};
            reel_vec3 to = reel_vec3_add(from, reel_v3(reel_rng_range(&rng, -90, 90), -100, 20));
            reel_hit hit;
            assert_true(reel_raycast(world, from, to, NULL, &hit));
            assert_int_equal(hit.entity.id, land.id);
            assert_near(hit.point.y, reel_entity_height_at(world, land, hit.point.x, hit.point.z),
                        5e-3);
            for (int step = 1; step < 30; step++) {
                reel_vec3 before = reel_vec3_lerp(from, hit.point, (float)step / 30);
                assert_true(before.y > reel_entity_height_at(world, land, before.x, before.z));
            }
        }
        reel_hit beyond;
        assert_int_equal(
            reel_raycast(world, reel_v3(160, 90, 0), reel_v3(160, -9, 0), NULL, &beyond),
            kind == 0);
        reel_world_destroy(world);
    }
}

static void layers_have_their_surfaces(void **state) {
    (void)state;
    // A slope of 0.2 that is icy where z is above 0.
    float heights[41 * 41];
    uint8_t paint[41 * 41];
    for (int i = 0; i < 41 * 41; i++) {
        heights[i] = 0.2f * (float)(i % 41 - 20);
        paint[i] = i / 41 > 20 ? 2 : 0;
    }
    const reel_terrain_layer_def layers[] = {{"grass"},
                                             {"ice", .only_painted = true, .surface = 9}};
    reel_terrain_def def = {
        .heights = heights, 41 * 41, .spacing = 1, .layers = layers, 2, paint, 41 * 41};
    reel_world *world = stage_open((reel_world_def){0});
    reel_define_surface(world, 9, &(reel_surface_def){.friction = REEL_ZERO}, NULL);
    reel_spawn(world, &(reel_entity_def){.terrain = &def,
                                         .collider = &(reel_collider_def){.friction = 0.9f}});
    reel_hit hit;
    assert_true(reel_raycast(world, reel_v3(3, 9, 8), reel_v3(3, -9, 8), NULL, &hit));
    assert_int_equal(hit.surface, 9);
    reel_entity gripping = drop_box(world, reel_v3(0, 0.62f, -8)),
                sliding = drop_box(world, reel_v3(0, 0.62f, 8));
    stage_run(world, 60);
    float speed = reel_vec3_length(reel_entity_velocity(world, sliding));
    stage_run(world, 60);
    assert_near(reel_vec3_length(reel_entity_velocity(world, sliding)) - speed,
                9.81 * sin(atan(0.2)), 0.05);
    assert_near(reel_entity_position(world, gripping).x, 0, 0.2);
    reel_world_destroy(world);
}

static void digging_wakes_bodies_and_rewinds(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity land =
        reel_spawn(world, &(reel_entity_def){.position = {0, 10, 0}, .terrain = &flat});
    reel_entity box = drop_box(world, reel_v3(-5000, 10.6f, 32));
    stage_run(world, 90);
    assert_false(reel_entity_is_awake(world, box));
    assert_in_range(reel_arena_used(reel_world_arena(world)), 0, 200000);
    reel_snapshot *before = reel_world_snapshot(world, NULL);
    uint64_t hashes[2], plain = reel_world_hash(world, true);
    for (int round = 0; round < 2; round++) {
        reel_entity_brush(world, land,
                          &(reel_brush_def){REEL_BRUSH_MODE_FLATTEN, {-5000, 7, 32}, 6, 1});
        assert_int_not_equal(reel_world_hash(world, true), plain);
        stage_run(world, 120);
        assert_near(reel_entity_position(world, box).y, 7.5, 0.02);
        assert_int_equal(reel_world_picture(world)->terrains.patch_count, 2);
        hashes[round] = reel_world_hash(world, true);
        // The snapshot alone keeps the landscape.
        reel_entity_remove(world, land);
        stage_run(world, 40);
        assert_true(reel_world_restore(world, before, NULL));
        assert_near(reel_entity_height_at(world, land, -5000, 32), 10, 0);
        assert_int_equal(reel_world_picture(world)->terrains.patch_count, 0);
    }
    assert_int_equal(hashes[0], hashes[1]);
    reel_snapshot_destroy(before);
    reel_world_destroy(world);
}

static void edit_file(reel_world *world, const char *path, const char *text) {
    reel_file_change change = {path, text, strlen(text)};
    assert_true(
        reel_world_step(world, &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
}

static void its_file_reloads_and_its_changes_stay(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write(folder, "a.terrain", "height 0; valley { width 20; floor -2 }");
    reel_world *world = stage_open((reel_world_def){.folder = folder});
    reel_entity land =
        reel_spawn(world, &(reel_entity_def){.terrain = &(reel_terrain_def){"a.terrain"}});
    reel_entity_brush(world, land, &(reel_brush_def){.position = {0, 0, 500}, .amount = 5});
    edit_file(world, "a.terrain", "height 0; valley { width 20; floor -7 }");
    edit_file(world, "a.terrain", "height 0; valley { broken");
    reel_hit hit;
    assert_true(reel_raycast(world, reel_v3(1, 9, 1), reel_v3(1, -9, 1), NULL, &hit));
    assert_near(hit.point.y, -7, 1e-4);
    assert_near(reel_entity_height_at(world, land, 0, 500), 3, 1e-5);
    reel_terrain_def stroked = flat;
    stroked.strokes = &(reel_brush_def){.amount = 4};
    stroked.stroke_count = 1;
    reel_entity_configure_terrain(world, land, &stroked);
    assert_near(reel_entity_height_at(world, land, 0, 500), 0, 0);
    assert_near(reel_entity_height_at(world, land, 0, 0), 4, 0);
    reel_world_destroy(world);
}

static void mistakes_are_refused(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){.folder = test_folder()});
    reel_spawn(world, &(reel_entity_def){.terrain = &flat, .mass = 3});
    assert_refused(world, "static body");
    reel_spawn(world, &(reel_entity_def){.terrain = &flat, .scale = {2, 2, 2}});
    assert_refused(world, "cannot be turned or scaled");
    reel_terrain_def def = {.scatter = &(reel_scatter_def){"pine.glb"}, 1};
    reel_spawn(world, &(reel_entity_def){.terrain = &def});
    assert_refused(world, "pine.glb");
    assert_int_equal(reel_count(world, NULL), 0);
    reel_entity_height_at(world, drop_box(world, reel_v3(0, 0, 0)), 0, 0);
    assert_refused(world, "is not terrain");
    reel_entity land = reel_spawn(world, &(reel_entity_def){.terrain = &flat});
    reel_entity_height_at(world, land, NAN, 0);
    assert_refused(world, "a place");
    reel_nav_build(world, NULL);
    assert_refused(world, "needs a size");
    reel_entity_configure_terrain(world, land,
                                  &(reel_terrain_def){.size = {9, 9}, .megatexture = "a.mega"});
    assert_refused(world, "a.mega: no such file");
    assert_true(reel_landscape_grid(reel_entity_terrain(world, land)->landscape)->is_endless);
    reel_world_destroy(world);
}

static void the_default_camera_is_above_it(void **state) {
    (void)state;
    for (int size = 0; size <= 400; size += 400) {
        reel_world *world = stage_open((reel_world_def){0});
        reel_terrain_def def = {.size = {(float)size, (float)size}, .height = 200};
        reel_entity land = reel_spawn(world, &(reel_entity_def){.terrain = &def});
        stage_run(world, 1);
        reel_vec3 eye = reel_world_picture(world)->cameras[0].position;
        assert_true(eye.y > reel_entity_height_at(world, land, eye.x, eye.z) + 10);
        reel_world_destroy(world);
    }
}

static void a_grid_follows_the_ground_and_rewinds(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    const reel_brush_def strokes[] = {{.radius = 6, .hardness = 0.9f, .amount = 5},
                                      {REEL_BRUSH_MODE_PAINT, {0, 0, -12}, 7, 1, .layer = "sand"}};
    reel_terrain_def def = {.size = {40, 30}, 1, REEL_ZERO, .strokes = strokes, 2};
    reel_entity land =
        reel_spawn(world, &(reel_entity_def){.position = {100, 2, 0}, .terrain = &def});
    reel_path_grid grid = reel_make_path_grid(
        world,
        &(reel_path_grid_def){.terrain = land, .layers = &(reel_layer_cost_def){"sand", 9}, 1});
    reel_vec3 from = {85.5f, 0, -0.5f}, to = {114.5f, 0, -0.5f}, corners[32], next;
    assert_int_equal(reel_path_grid_cost_at(world, grid, reel_v3(100, 0, -12)), 9);
    assert_false(reel_path_grid_joins(world, grid, from, reel_v3(100, 0, 0)));
    int count = reel_path_grid_route(world, grid, from, to, corners, 32);
    float south = 0, open, detour;
    for (int i = 0; i < count; i++)
        south = reel_max(south, corners[i].z);
    assert_near(south, 6.5, 1);
    assert_vec3_near(corners[count - 1], reel_v3(114.5f, 2, -0.5f), 0);
    assert_true(reel_path_grid_distance(world, grid, from, to, &open));
    assert_near(open, 29 + 14 * (sqrt(2) - 1), 1);
    reel_snapshot *before = reel_world_snapshot(world, NULL);
    uint64_t hash = reel_world_hash(world, false);
    reel_path_grid_fill(world, grid, reel_v3(100, 0, 1e9f), reel_v3(100, 0, 0), 0);
    assert_int_not_equal(reel_world_hash(world, false), hash);
    assert_true(reel_path_grid_distance(world, grid, from, to, &detour) && detour > open + 20);
    assert_true(reel_world_restore(world, before, NULL));
    assert_true(reel_path_grid_distance(world, grid, from, to, &detour) && detour == open);
    assert_false(reel_path_grid_toward(world, grid, from, reel_v3(0, 0, 0), &next));
    reel_path_grid_remove(world, grid);
    reel_path_grid_cost_at(world, grid, from);
    assert_refused(world, "has been removed");
    reel_make_path_grid(world, &(reel_path_grid_def){.size = {2000, 2000}});
    assert_refused(world, "raise cell_size");
    reel_snapshot_destroy(before);
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_the_ground_anywhere),
        cmocka_unit_test(layers_have_their_surfaces),
        cmocka_unit_test(digging_wakes_bodies_and_rewinds),
        cmocka_unit_test(its_file_reloads_and_its_changes_stay),
        cmocka_unit_test(a_grid_follows_the_ground_and_rewinds),
        cmocka_unit_test(mistakes_are_refused),
        cmocka_unit_test(the_default_camera_is_above_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
