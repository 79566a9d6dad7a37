// Vehicles in a world: models, files, tuning, traces, tracks and drivers.
#include "stage.h"

#include <string.h>

// Four wheels of radius 0.3, and nodes that only sound like wheels. Each is one triangle.
static const char *const CAR_NODES[][2] = {
    {"Wheels", "\"children\": [1, 2, 3, 4]"},
    {"FrontWheel.L", "\"mesh\": 0, \"translation\": [0.5, 0, 1.3], \"scale\": [0.6, 0.6, 1]"},
    {"FrontWheel.R", "\"mesh\": 0, \"translation\": [-1.1, 0, 1.3], \"scale\": [0.6, 0.6, 1]"},
    {"tyre_rl", "\"mesh\": 0, \"translation\": [0.5, 0, -1.3], \"scale\": [0.6, 0.6, 1]"},
    {"TIRE_RR", "\"mesh\": 0, \"translation\": [-1.1, 0, -1.3], \"scale\": [0.6, 0.6, 1]"},
    {"steering_wheel", "\"mesh\": 0, \"translation\": [0, 0.3, 2]"},
    {"spare wheel", "\"mesh\": 0, \"translation\": [0, 0.3, -2]"}};

static reel_world *open_garage(const char **folder) {
    *folder = test_folder();
    reel_bytes text = {0};
    reel_bytes_print(
        &text, "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"byteLength\": 36, \"uri\":"
               " \"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}],"
               " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"accessors\":"
               " [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 3}],"
               " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
               " \"scenes\": [{\"nodes\": [0, 5, 6]}], \"nodes\": [");
    for (int i = 0; i < REEL_COUNT(CAR_NODES); i++)
        reel_bytes_print(&text, "%s{\"name\": \"%s\", %s}", i ? ", " : "", CAR_NODES[i][0],
                         CAR_NODES[i][1]);
    reel_bytes_print(&text, "]}");
    test_write(*folder, "car.gltf", (const char *)text.data);
    reel_bytes_free(&text);
    return stage_open((reel_world_def){.folder = *folder});
}

static void lay_ground(reel_world *world, const char *surface) {
    reel_collider_def collider = {.surface = surface ? reel_surface_number(world, surface) : 0};
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {2000, 1, 2000},
                                         .collider = &collider});
}

static reel_entity spawn_car(reel_world *world, reel_vehicle_def def) {
    return reel_spawn(world, &(reel_entity_def){.model = "car.gltf", .vehicle = &def});
}

static void edit(reel_world *world, const char *path, const char *text) {
    reel_file_change change = {path, text, strlen(text)};
    assert_true(
        reel_world_step(world, &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
}

// Tunes a panel, saves it, and expects a part of its file.
static void tune_and_save(reel_world *world, const char *folder, reel_command command,
                          const char *saved) {
    assert_true(
        reel_world_step(world, &(reel_tick_input){.commands = &command, .command_count = 1}, NULL));
    const reel_tuning *panel = NULL;
    for (int i = 0; !panel || strcmp(reel_tuning_describe(panel)->name, command.panel) != 0; i++)
        assert_non_null(panel = reel_world_tuning(world, i));
    reel_bytes text = {0};
    assert_true(reel_tuning_save(world, panel, NULL));
    assert_true(reel_source_read(reel_source_folder(folder), reel_tuning_describe(panel)->file,
                                 &text, NULL));
    assert_contains((const char *)text.data, saved);
    reel_bytes_free(&text);
}

static void a_model_s_named_wheels_carry_it_and_move(void **state) {
    (void)state;
    const char *folder;
    reel_world *world = open_garage(&folder);
    lay_ground(world, NULL);
    reel_entity car =
        reel_spawn(world, &(reel_entity_def){.model = "car.gltf",
                                             .scale = {2, 2, 2},
                                             .mass = 900,
                                             .vehicle = &(reel_vehicle_def){.ride_height = 0.2f}});
    reel_entity_drive_vehicle(world, car, &(reel_pedals){.steer = 1});
    stage_run(world, 120);
    assert_int_equal(reel_entity_wheels(world, car, NULL, 0), 4);
    assert_near(reel_entity_vehicle(world, car).wheelbase, 5.2, 1e-5);
    assert_near(reel_entity_mass(world, car), 900, 0);
    assert_near(reel_entity_position(world, car).y, 0.2, 1e-3);
    // In the picture, the wheels hang lower by the ride height, and only the front ones are turned.
    const reel_mat4 *nodes =
        reel_world_picture(world)->matrices + stage_item(world, car)->first_matrix;
    assert_vec3_near(reel_mat4_point(&nodes[1], reel_v3(0.5f, 0.5f, 0)), reel_v3(0.8f, 0.2f, 1.3f),
                     1e-3);
    assert_true(reel_mat4_direction(&nodes[1], reel_v3(0, 0, 1)).x < -0.4f);
    assert_near(reel_mat4_direction(&nodes[3], reel_v3(0, 0, 1)).x, 0, 1e-6);
    reel_world_destroy(world);
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *folder;
    reel_world *world = open_garage(&folder);
    stage_write_model(folder, "arm.gltf");
    test_write(folder, "bad.car", "mass 900\ntop_speed 140 kg\n");
    reel_spawn(world, &(reel_entity_def){.model = "arm.gltf", .vehicle = &(reel_vehicle_def){0}});
    assert_refused(world, "arm.gltf: has 0 wheels");
    reel_spawn(world, &(reel_entity_def){.model = "car.gltf", .vehicle_file = "bad.car"});
    assert_refused(world, "bad.car:2:15: top_speed: 'kg' is not one of its units");
    spawn_car(world, (reel_vehicle_def){.balance = 2});
    assert_refused(world, "balance: must be from 0 to 1");
    assert_int_equal(reel_count(world, NULL), 0);
    reel_entity box = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX});
    reel_entity_drive_vehicle(world, box, NULL);
    assert_refused(world, "not a vehicle");
    reel_entity_put_on_grid(world, box, 0);
    assert_refused(world, "has no track");
    test_write(folder, "a.track",
               "point { position 0 0 0 }\npoint { position 99 0 0; surface tar }\npoint { position "
               "0 0 99 }");
    reel_track_load(world, "a.track");
    assert_refused(world, "a.track:2:1: point 2: unknown surface 'tar'");
    reel_world_destroy(world);
}

static void a_file_is_tuned_while_its_cars_drive(void **state) {
    (void)state;
    const char *folder;
    reel_world *world = open_garage(&folder);
    lay_ground(world, NULL);
    test_write(folder, "a.car", "// Slow\r\nTop_Speed 20 mph // flat out\r\n");
    reel_entity_def def = {.model = "car.gltf", .vehicle_file = "a.car"};
    reel_entity plain = reel_spawn(world, &def);
    def.position.x = 20;
    def.vehicle = &(reel_vehicle_def){.top_speed = 5, .balance = REEL_ZERO};
    reel_entity own = reel_spawn(world, &def);
    reel_entity_drive_vehicle(world, plain, &(reel_pedals){.throttle = 1});
    stage_run(world, 400);
    assert_near(reel_entity_vehicle(world, plain).speed, 20 * 0.44704, 0.15);
    tune_and_save(world, folder, (reel_command){"a.car", "top_speed 13.4112"},
                  "// Slow\r\nTop_Speed 30 mph // flat out\r\n");
    stage_run(world, 200);
    assert_near(reel_entity_vehicle(world, plain).speed, 30 * 0.44704, 0.15);
    edit(world, "a.car", "top_speed 30 mph\nmass 2 t\nbalance 0.5");
    reel_entity_tune_vehicle(world, own, &(reel_vehicle_def){.grip = 2});
    reel_vehicle_def settings = reel_entity_vehicle_settings(world, own);
    assert_true(settings.top_speed == 5 && settings.balance == 0 && settings.grip == 2);
    assert_near(reel_entity_mass(world, own), 2000, 0);
    reel_world_destroy(world);
}

static void surfaces_are_tuned_and_leave_their_traces(void **state) {
    (void)state;
    const char *folder;
    reel_world *world = open_garage(&folder);
    test_write(folder, "ground.reel", "surface moss { loose 1; dust none }\n");
    reel_surface_load(world, "ground.reel");
    lay_ground(world, "moss");
    reel_entity car = spawn_car(world, (reel_vehicle_def){.torque = 100, .burnout = REEL_ZERO});
    stage_run(world, 30);
    assert_int_equal(reel_effect_count(world), 0);
    assert_int_equal(reel_world_picture(world)->sound.voice_count, 1);
    reel_entity_drive_vehicle(world, car, &(reel_pedals){.throttle = 1});
    stage_run(world, 180);
    assert_string_equal(reel_surface_name(world, reel_entity_vehicle(world, car).surface), "moss");
    assert_int_equal(reel_effect_count(world), 2);
    assert_int_equal(reel_world_picture(world)->sound.voice_count, 2);
    tune_and_save(world, folder, (reel_command){"surface moss", "dust builtin:wheel_dust"},
                  "dust \"builtin:wheel_dust\"");
    assert_int_equal(reel_effect_count(world), 4);
    tune_and_save(world, folder, (reel_command){"surface ice", "grip 0.5"},
                  "surface ice {\n    grip 0.5\n}");
    reel_entity_remove(world, car);
    stage_run(world, 400);
    assert_int_equal(reel_effect_count(world), 0);
    reel_world_destroy(world);
}

static void a_blast_throws_it_and_the_camera_keeps_behind(void **state) {
    (void)state;
    const char *folder;
    reel_world *world = open_garage(&folder);
    lay_ground(world, NULL);
    reel_entity car = spawn_car(world, (reel_vehicle_def){0});
    reel_entity_chase(world, car, NULL);
    reel_explode(world, &(reel_explosion_def){.position = {1.5f, -0.5f, 0}, .max_speed = 10});
    assert_int_equal(reel_entity_vehicle(world, car).poise, REEL_POISE_TOSSED);
    reel_entity_drive_vehicle(world, car, &(reel_pedals){.throttle = 0.5f, .steer = 0.2f});
    stage_run(world, 400);
    assert_int_equal(reel_entity_vehicle(world, car).grounded, 4);
    assert_true(reel_vec3_dot(reel_camera_forward(world, 0), reel_entity_forward(world, car)) >
                0.95f);
    reel_camera_set(world, &(reel_camera_def){.position = {0, 50, 1}, .follow = car});
    stage_run(world, 2);
    assert_true(reel_camera_position(world, 0).y > 49);
    reel_world_destroy(world);
}

// An oval whose first straight runs along +X from the origin, with its right towards +Z.
#define OVAL                                                                                       \
    "point { position 0 0 0 }\npoint { position 150 0 0 }\npoint { position 300 0 0 }\n"           \
    "point { position 340 0 40 }\npoint { position 300 0 80 }\npoint { position 150 0 80 }\n"      \
    "point { position -60 0 80 }\npoint { position -100 0 40 }\npoint { position -60 0 0 }\n"

static reel_world *open_track(const char *text) {
    const char *folder;
    reel_world *world = open_garage(&folder);
    test_write(folder, "a.track", text);
    reel_track_load(world, "a.track");
    assert_null(reel_world_failure(world));
    return world;
}

static reel_entity enter(reel_world *world, int slot, reel_vehicle_def car,
                         reel_driver_def driver) {
    reel_entity entered = spawn_car(world, car);
    reel_entity_put_on_grid(world, entered, slot);
    reel_entity_add_driver(world, entered, &driver);
    return entered;
}

static void a_driver_brakes_for_bends_and_keeps_to_the_road(void **state) {
    (void)state;
    for (reel_gearbox gearbox = 0; gearbox < 2; gearbox++) {
        reel_world *world = open_track(OVAL);
        reel_entity car = enter(world, 0, (reel_vehicle_def){.gearbox = gearbox, .extra_drive = 4},
                                (reel_driver_def){0});
        stage_run(world, 60);
        assert_near(reel_entity_vehicle(world, car).speed, 0, 0.01);
        reel_track_start(world, 1);
        float fastest = 0, in_the_bend = INFINITY;
        for (int tick = 0; tick < 2400 && !reel_entity_standing(world, car).finished; tick++) {
            stage_run(world, 1);
            float speed = reel_entity_vehicle(world, car).speed;
            fastest = reel_max(fastest, speed);
            in_the_bend = reel_entity_position(world, car).x > 310 ? reel_min(in_the_bend, speed)
                                                                   : in_the_bend;
            assert_true(fabsf(reel_entity_track_place(world, car).offset) < 7.5f);
        }
        assert_true(reel_entity_standing(world, car).finished);
        assert_in_range((int)fastest, 38, 50);
        // At full lock it asks for 18 m/s2, and the bend's radius is at most 40 m.
        assert_in_range((int)in_the_bend, 15, (int)sqrt(18 * 40));
        reel_world_destroy(world);
    }
}

static void a_driver_overtakes_without_touching(void **state) {
    (void)state;
    reel_world *world = open_track(OVAL);
    reel_entity slow = enter(world, 0, (reel_vehicle_def){0}, (reel_driver_def){.pace = 0.25f});
    reel_entity fast = enter(world, 8, (reel_vehicle_def){0}, (reel_driver_def){0}), order[2];
    reel_track_start(world, 0);
    for (int tick = 0; tick < 700; tick++) {
        stage_run(world, 1);
        assert_int_equal(reel_entity_touching(world, slow, NULL, 0), 0);
    }
    assert_int_equal(reel_track_order(world, order, 2), 2);
    assert_true(order[0].id == fast.id && order[1].id == slow.id);
    reel_entity_remove(world, fast);
    assert_int_equal(reel_entity_standing(world, slow).place, 1);
    reel_world_destroy(world);
}

// How near a driver comes to something on the first straight, that far from its line.
static float nearest_pass(reel_role role, float aside) {
    reel_world *world = open_track(OVAL);
    reel_entity car = enter(world, 0, (reel_vehicle_def){0}, (reel_driver_def){.greed = 1});
    reel_entity thing = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX});
    float line = reel_track_at(world, 150, 0).line, nearest = INFINITY;
    reel_entity_put_on_track(world, thing, 150, line - copysignf(aside, line), 0);
    reel_entity_join_track(world, thing, role);
    reel_track_start(world, 0);
    for (int tick = 0; tick < 600; tick++) {
        stage_run(world, 1);
        nearest = reel_min(nearest, reel_vec3_distance(reel_entity_position(world, car),
                                                       reel_entity_position(world, thing)));
    }
    reel_world_destroy(world);
    return nearest;
}

static void a_driver_fetches_pickups_and_avoids_obstacles(void **state) {
    (void)state;
    assert_true(nearest_pass(REEL_ROLE_DEBRIS, 5) > 4);
    assert_true(nearest_pass(REEL_ROLE_PICKUP, 5) < 1.5f);
    assert_true(nearest_pass(REEL_ROLE_DEBRIS, 0) < 1);
    assert_true(nearest_pass(REEL_ROLE_OBSTACLE, 0) > 1.8f);
}

static void a_driver_frees_itself(void **state) {
    (void)state;
    for (int turn = 1; turn < 8; turn++) {
        reel_world *world = open_track(OVAL);
        reel_entity car =
            enter(world, 0, (reel_vehicle_def){0}, (reel_driver_def){.advises = true});
        reel_entity_put_on_track(world, car, 50, 7.5f, 0);
        reel_entity_turn(world, car, (float)turn * (float)REEL_PI / 4, reel_v3(0, 1, 0));
        reel_track_start(world, 0);
        // One that only advises is never rescued.
        for (int tick = 0; tick < 720; tick++) {
            reel_pedals advice = reel_entity_driver_pedals(world, car);
            reel_entity_drive_vehicle(world, car, &advice);
            stage_run(world, 1);
        }
        assert_true(reel_entity_standing(world, car).progress > 100);
        reel_world_destroy(world);
    }
}

static void a_daring_driver_takes_the_shortcut_and_one_that_falls_is_rescued(void **state) {
    (void)state;
    for (int is_daring = 0; is_daring < 2; is_daring++) {
        reel_world *world =
            open_track(OVAL "shortcut { from 2; to 6; point { position 205 0 40 } }");
        reel_entity car = enter(world, 0, (reel_vehicle_def){0},
                                (reel_driver_def){.daring = is_daring ? 1 : REEL_ZERO});
        reel_track_start(world, 0);
        float furthest = 0;
        for (int tick = 0; tick < 1080; tick++) {
            stage_run(world, 1);
            furthest = reel_max(furthest, reel_entity_position(world, car).x);
        }
        assert_int_equal(furthest < 220, is_daring);
        assert_true(reel_entity_standing(world, car).progress > (is_daring ? 620 : 400));
        reel_entity_move(world, car, reel_v3(0, -10, 0));
        stage_run(world, 90);
        assert_int_equal(reel_entity_vehicle(world, car).grounded, 4);
        reel_world_destroy(world);
    }
}

static void debris_meets_the_road_but_not_debris(void **state) {
    (void)state;
    reel_world *world = open_track(OVAL);
    reel_entity boxes[3], found[4];
    for (int i = 0; i < 3; i++) {
        boxes[i] = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                        .position = {50, 1 + 2 * (float)i, 0},
                                                        .mass = 5});
        reel_entity_join_track(world, boxes[i], i < 2 ? REEL_ROLE_DEBRIS : REEL_ROLE_OBSTACLE);
    }
    stage_run(world, 120);
    for (int i = 0; i < 3; i++)
        assert_near(reel_entity_position(world, boxes[i]).y, i < 2 ? 0.5 : 1.5, 0.05);
    reel_entity_remove(world, boxes[0]);
    assert_int_equal(reel_track_near(world, 40, 0, 15, found, 4), 2);
    assert_int_equal(reel_track_near(world, 40, 500, 5, found, 4), 0);
    reel_world_destroy(world);
}

static void a_race_survives_edits_rewinds_and_levels(void **state) {
    (void)state;
    reel_world *world = open_track(OVAL);
    reel_entity car = {0};
    for (int slot = 0; slot < 4; slot++)
        car = enter(world, slot, (reel_vehicle_def){0}, (reel_driver_def){0});
    reel_track_start(world, 2);
    stage_run(world, 100);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        assert_true(reel_world_restore(world, snapshot, NULL));
        edit(world, "a.track", "point {}");
        assert_near(reel_track_at(world, 0, 0).width, 14, 0);
        edit(world, "a.track", "width 20\nsurface gravel\n" OVAL);
        stage_run(world, 200);
        assert_near(reel_entity_track_place(world, car).width, 20, 0);
        assert_string_equal(reel_surface_name(world, reel_entity_vehicle(world, car).surface),
                            "gravel");
        hashes[run] = reel_world_hash(world, false);
    }
    assert_int_equal(hashes[0], hashes[1]);
    reel_snapshot_destroy(snapshot);
    reel_switch_level(world, "next");
    stage_run(world, 2);
    reel_track_length(world);
    assert_refused(world, "has no track");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_s_named_wheels_carry_it_and_move),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_file_is_tuned_while_its_cars_drive),
        cmocka_unit_test(surfaces_are_tuned_and_leave_their_traces),
        cmocka_unit_test(a_blast_throws_it_and_the_camera_keeps_behind),
        cmocka_unit_test(a_driver_brakes_for_bends_and_keeps_to_the_road),
        cmocka_unit_test(a_driver_overtakes_without_touching),
        cmocka_unit_test(a_driver_fetches_pickups_and_avoids_obstacles),
        cmocka_unit_test(a_driver_frees_itself),
        cmocka_unit_test(a_daring_driver_takes_the_shortcut_and_one_that_falls_is_rescued),
        cmocka_unit_test(debris_meets_the_road_but_not_debris),
        cmocka_unit_test(a_race_survives_edits_rewinds_and_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
