// Lights, materials and cameras' textures, as a world puts them in its pictures.
#include "stage.h"

#include <string.h>

static void a_light_follows_its_entity(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    reel_entity body = reel_spawn(
        world, &(reel_entity_def){.position = {1, 2, 3},
                                  .rotation = reel_quat_euler((float)REEL_PI / 2, 0, 0)});
    reel_light_def def = {
        .type = REEL_LIGHT_TYPE_FLASHLIGHT, .offset = {0, 0, 2}, .color = {1, 0, 0, 1}};
    reel_entity torch = reel_spawn(world, &(reel_entity_def){.parent = body, .light = &def});
    stage_run(world, 1);
    const reel_picture_light *light = reel_world_picture(world)->lights;
    assert_vec3_near(light->position, reel_v3(3, 2, 3), 1e-5);
    assert_vec3_near(reel_quat_rotate(light->rotation, reel_v3(0, 0, 1)), reel_v3(1, 0, 0), 1e-5);
    assert_vec3_near(light->light, reel_v3(30, 0, 0), 1e-4);
    assert_true(light->shadows && light->beam == 1 && light->outer_angle > 0);
    assert_non_null(
        reel_assets_find(reel_world_assets(world), light->image, REEL_ASSET_KIND_IMAGE));

    reel_entity_set_light(world, torch, &(reel_light_def){.intensity = REEL_ZERO});
    assert_near(reel_entity_light_intensity(world, torch), 0, 0);
    reel_entity_set_light_intensity(world, torch, 2);
    stage_run(world, 1);
    light = reel_world_picture(world)->lights;
    assert_true(light->light.y == 2 && light->outer_angle == 0 && !light->shadows && !light->image);
    reel_entity_set_light_on(world, torch, false);
    stage_run(world, 1);
    assert_int_equal(reel_world_picture(world)->light_count, 0);
    reel_entity_set_light_on(world, torch, true);
    reel_entity_set_visible(world, body, false);
    stage_run(world, 1);
    assert_int_equal(reel_world_picture(world)->light_count, 0);

    reel_entity_set_light_on(world, body, true);
    assert_refused(world, "the entity has no light");
    reel_entity_set_light(world, torch, &(reel_light_def){.texture = "lost.png"});
    assert_refused(world, "lost.png");
    reel_entity_set_light(world, torch, &(reel_light_def){.angle = 45});
    assert_refused(world, "angle");
    assert_true(reel_entity_has_light(world, torch));
    reel_world_destroy(world);
}

static void a_flash_fades_and_ends_on_time(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    for (int ticks = 1; ticks <= 30; ticks++) {
        reel_light_def def = {.intensity = 6, .duration = (float)ticks / 60};
        reel_flash(world, reel_v3(0, 1, 0), &def);
        reel_entity lamp = reel_spawn(world, &(reel_entity_def){.light = &def});
        for (int tick = 1; tick < ticks; tick++) {
            stage_run(world, 1);
            const reel_picture *picture = reel_world_picture(world);
            assert_int_equal(picture->light_count, 2);
            assert_near(picture->lights[1].light.x, 6 - 6.0 * tick / ticks, 1e-4);
        }
        stage_run(world, 1);
        assert_int_equal(reel_world_picture(world)->light_count, 0);
        assert_false(reel_entity_has_light(world, lamp));
    }
    reel_world_destroy(world);
}

static const reel_picture_material *first_material(reel_world *world, reel_entity entity) {
    return reel_world_picture(world)->materials + stage_item(world, entity)->first_material;
}

static void materials_go_on_entities_nodes_and_named_materials(void **state) {
    (void)state;
    const char *folder = test_folder();
    stage_write_model(folder, "arm.gltf");
    test_write(folder, "hot.material", "parameter heat 0.25\nstage { alpha heat }");
    reel_world *world = stage_open((reel_world_def){.folder = folder});
    reel_entity arm =
        reel_spawn(world, &(reel_entity_def){.model = "arm.gltf", .material = "hot.material"});
    reel_entity other =
        reel_spawn(world, &(reel_entity_def){.model = "arm.gltf", .material = "./hot.material"});
    reel_entity_set_node_material(world, arm, "Hand", "mirror");
    reel_entity_set_parameter(world, arm, "heat", 2);
    stage_run(world, 1);
    assert_int_equal(stage_item(world, arm)->material_count, 2);
    const reel_picture_material *uses = first_material(world, arm);
    assert_true(uses[0].node == -1 && uses[0].parameters[0] == 2 && uses[1].node == 1);
    assert_true(first_material(world, other)->material == uses->material);
    assert_near(first_material(world, other)->parameters[0], 0.25, 0);
    assert_near(reel_entity_parameter(world, other, "heat"), 0.25, 0);
    assert_string_equal(reel_entity_material(world, other), "hot.material");

    reel_entity_set_parameter(world, arm, "heet", 1);
    assert_refused(world, "did you mean 'heat'");
    reel_entity_set_node_material(world, arm, "Hnad", "mirror");
    assert_refused(world, "did you mean 'Hand'");
    reel_entity_replace_material(world, arm, "Skin", "mirror");
    assert_refused(world, "arm.gltf has no material 'Skin'");
    reel_entity_set_material(world, arm, "arm.gltf");
    assert_refused(world, "is a model, not a material");
    reel_entity_set_material(world, arm, "");
    reel_entity_set_node_material(world, arm, "Hand", "");
    stage_run(world, 1);
    assert_int_equal(stage_item(world, arm)->material_count, 0);
    reel_world_destroy(world);
}

static reel_asset_id after_saving(reel_world *world, reel_entity entity, const char *path,
                                  const char *text) {
    reel_file_change change = {path, text, strlen(text)};
    assert_true(
        reel_world_step(world, &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
    return first_material(world, entity)->material;
}

static void a_material_reloads_with_its_files_and_a_broken_one_does_not(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write(folder, "art/a.glsl", "// one");
    test_write(folder, "art/a.material", "parameter heat\nstage { shader a.glsl }");
    reel_world *world = stage_open((reel_world_def){.folder = folder});
    reel_entity box = reel_spawn(
        world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .material = "art/a.material"});
    reel_entity_set_parameter(world, box, "heat", 3);
    reel_asset_id first = after_saving(world, box, "other.txt", "");
    reel_asset_id second = after_saving(world, box, "art/a.glsl", "// two");
    assert_true(second != first);
    assert_true(after_saving(world, box, "art/a.material", "stage { alpha }") == second);
    assert_true(after_saving(world, box, "art/a.material",
                             "parameter new 7\nparameter heat\nstage { }") != second);
    assert_true(first_material(world, box)->parameters[0] == 7 &&
                first_material(world, box)->parameters[1] == 3);
    reel_world_destroy(world);
}

static void a_camera_names_a_texture_and_players_hide_their_bodies(void **state) {
    (void)state;
    reel_world *world = stage_open((reel_world_def){0});
    reel_feed_def def = {.texture = "watcher", .size = {20, 10}};
    reel_entity camera = reel_spawn(world, &(reel_entity_def){.camera = &def});
    reel_entity screen = reel_spawn(
        world,
        &(reel_entity_def){.shape = REEL_SHAPE_PLANE, .texture = "watcher", .parent = camera});
    reel_entity_look_at(world, camera, reel_v3(5, 0, 0));
    reel_camera_set(world, &(reel_camera_def){.player = 2, .hide = camera});
    reel_camera_split(world, 3, REEL_SPLIT_STACKED);
    stage_run(world, 1);
    const reel_picture *picture = reel_world_picture(world);
    assert_true(picture->feed_count == 1 &&
                picture->feeds->image == stage_item(world, screen)->texture);
    assert_vec3_near(reel_quat_rotate(picture->feeds->camera.rotation, reel_v3(0, 0, -1)),
                     reel_v3(1, 0, 0), 1e-5);
    assert_int_equal(stage_item(world, screen)->hidden_from, 4);
    assert_true(picture->split_players == 3 && picture->sound.listener_count == 3);

    reel_camera_split(world, 5, REEL_SPLIT_STACKED);
    assert_refused(world, "1 to 4 players");
    reel_spawn(world, &(reel_entity_def){.camera = &(reel_feed_def){0}});
    assert_refused(world, "a name for its `texture`");
    for (int i = 0; i < REEL_MAX_FEEDS; i++)
        reel_spawn(world, &(reel_entity_def){.camera = &def});
    assert_refused(world, "up to 16 cameras");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_follows_its_entity),
        cmocka_unit_test(a_flash_fades_and_ends_on_time),
        cmocka_unit_test(materials_go_on_entities_nodes_and_named_materials),
        cmocka_unit_test(a_material_reloads_with_its_files_and_a_broken_one_does_not),
        cmocka_unit_test(a_camera_names_a_texture_and_players_hide_their_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
