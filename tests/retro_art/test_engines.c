// Walking, sprites, tracks and towers, against closed forms.
#include "machine_test.h"

#include <stdlib.h>
#include <string.h>

#define ONE REEL_RETRO_ONE
#define TURN REEL_RETRO_TURN
#define RED color_of(31, 0, 0)
#define BLUE color_of(0, 0, 31)
#define GREEN color_of(0, 31, 0)

// Each row is a lane for one test, which runs along X.
static const char lanes[] =
    "size 6 8\nsurface ice i { grip 0.15; tag 7 }\nsurface wall w { solid true }\n"
    "row \"2 2^0220 4^0220 6 6 6\"\n"
    "row \"2 2^0440 6^0440 10 10 10\"\n"
    "row \"2 3 3 5 5 5\"\n"
    "row \"2 2 2w 2 2 2\"\n"
    "row \"8 8 2 2 . .\"\n"
    "row \"4^1001i 3^1001i 3 3 3 3\"\n"
    "row \"2^2000 2^0200 2^0012 2^1234 2^4021 2^0402\"\n"
    "row \"2 2 2 2 2 2\"\nobject gem 1.5 0.5 9\n";

static test_machine *start_level(const char *folder, const char *map) {
    test_write(folder, "a.map", map);
    save_image(folder, "red.png", plain_image(16, 24, RED));
    save_image(folder, "blue.png", plain_image(16, 24, BLUE));
    return machine_start(folder,
                         "level a { map a.map }\nsprite red { image red.png; origin 8 24 }\n"
                         "sprite blue { image blue.png; origin 8 24 }",
                         "a");
}

static reel_retro_vec3 place(double x, double y, double z) {
    return (reel_retro_vec3){(int)(x * REEL_ISO_TILE), (int)(y * ONE), (int)(z * REEL_ISO_TILE)};
}

static reel_iso_walker walk_lane(reel_retro *retro, int lane, int way, int frames) {
    reel_iso_walker walker = {place(0.5, 0, lane + 0.5)};
    for (int i = 0; i < frames; i++)
        reel_iso_walk(retro, &walker, (reel_retro_vec3){way * ONE, 0, 0}, NULL);
    return walker;
}

static void walkers_climb_slide_stop_and_fall(void **state) {
    (void)state;
    test_machine *machine = start_level(test_folder(), lanes);
    reel_retro *retro = &machine->retro;
    reel_iso_walker walker = walk_lane(retro, 0, 1, 200);
    assert_true(walker.is_grounded && walker.is_blocked);
    assert_int_equal(walker.position.y, 24 * ONE);
    assert_near(walker.position.x, (96 - 4) * ONE, 1);
    assert_int_equal(walker.facing, TURN / 8);
    assert_true(walk_lane(retro, 1, 1, 200).position.x < 3 * REEL_ISO_TILE);

    // Half a unit is a step, and a whole one a wall until it jumps.
    walker = walk_lane(retro, 2, 1, 200);
    assert_near(walker.position.x, (48 - 4) * ONE, 1);
    walker.velocity.y = 3 * ONE;
    int highest = 0;
    for (int i = 0; i < 40; i++) {
        reel_iso_walk(retro, &walker, (reel_retro_vec3){ONE, 0, 0}, NULL);
        highest = walker.position.y > highest ? walker.position.y : highest;
    }
    assert_near(highest, (12 + 3 * 3 / (2 * 0.1875) - 1.5) * ONE, 8);
    assert_int_equal(walker.position.y, 20 * ONE);
    assert_near(walk_lane(retro, 3, 1, 200).position.x, (32 - 4) * ONE, 1);

    assert_false(walk_lane(retro, 4, 1, 28).is_grounded);
    assert_true(walk_lane(retro, 4, 1, 120).position.y < -100 * ONE);
    walker = walk_lane(retro, 5, 0, 10);
    assert_true(walker.is_sliding && walker.velocity.x > 0 && walker.tag == 7);
    assert_true(walk_lane(retro, 5, 0, 300).position.x >= 2 * REEL_ISO_TILE);
    reel_iso_walker resting = {place(1.5, 0, 0.5)};
    for (int i = 0; i < 60; i++)
        reel_iso_walk(retro, &resting, (reel_retro_vec3){0}, NULL);
    assert_int_equal(resting.position.x, 24 * ONE);
    reel_iso_object gem = reel_iso_object_at(retro, 0);
    assert_true(reel_iso_object_is(gem, "gem") && gem.value == 9 && gem.position.y == 12 * ONE);
    machine_stop(machine);
}

static void the_ground_is_two_planes_through_its_corners(void **state) {
    (void)state;
    test_machine *machine = start_level(test_folder(), lanes);
    static const int raises[6][4] = {{2},          {0, 2},       {0, 0, 1, 2},
                                     {1, 2, 3, 4}, {4, 0, 2, 1}, {0, 4, 0, 2}};
    for (int tile = 0; tile < 6; tile++) {
        const int *c = raises[tile];
        for (int i = 0; i < 256; i++) {
            double x = (i % 16 + 0.3) / 16, z = (floor(i / 16.0) + 0.6) / 16, raise;
            if (abs(c[1] - c[3]) < abs(c[0] - c[2]))
                raise = x + z < 1 ? (1 - x - z) * c[0] + x * c[1] + z * c[3]
                                  : (x + z - 1) * c[2] + (1 - z) * c[1] + (1 - x) * c[3];
            else
                raise = x > z ? (1 - x) * c[0] + (x - z) * c[1] + z * c[2]
                              : (1 - z) * c[0] + (z - x) * c[3] + x * c[2];
            assert_near(reel_iso_ground_at(&machine->retro, place(tile + x, 0, 6 + z)).height,
                        (2 + raise) * 4 * ONE, 3);
        }
    }
    machine_stop(machine);
}

static void controls_lie_straight_or_turned(void **state) {
    (void)state;
    test_machine *machine = start_level(test_folder(), lanes);
    reel_retro *retro = &machine->retro;
    machine_step(machine, REEL_BUTTON_UP);
    reel_retro_pixel origin = reel_iso_project(retro, (reel_retro_vec3){0});
    for (int turned = 0; turned < 2; turned++) {
        reel_retro_vec3 way = reel_iso_steer(retro, (reel_iso_controls)turned);
        assert_near(hypot(way.x, way.z), ONE, 1);
        reel_retro_pixel to = reel_iso_project(retro, (reel_retro_vec3){32 * way.x, 0, 32 * way.z});
        assert_int_equal(to.x - origin.x, turned ? 32 : 0);
        assert_int_equal(to.y - origin.y, turned ? -16 : -23);
    }
    machine_stop(machine);
}

static void draw_in_level(test_machine *machine, const char *art, reel_retro_vec3 position) {
    reel_iso_draw(&machine->retro, position,
                  &(reel_retro_sprite_def){reel_retro_find(&machine->retro, art)});
}

static int count_pixels(const test_machine *machine, uint32_t color) {
    int count = 0;
    for (int i = 0; i < REEL_RETRO_WIDTH * REEL_RETRO_HEIGHT; i++)
        count += machine->screen[i / REEL_RETRO_WIDTH][i % REEL_RETRO_WIDTH] == color;
    return count;
}

static void ground_in_front_cuts_a_sprite(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_machine *machine =
        start_level(folder, "size 5 5\nheadroom 48\nrow \"0 0 0 0 0\"\nrow \"0 0 0 0 0\"\n"
                            "row \"0 0 5 0 0\"\nrow \"0 0 0 0 0\"\nrow \"0 0 0 0 0\"");
    reel_iso_map *map = reel_iso_map_load(reel_source_folder(folder), "a.map", NULL);
    int cut = 0;
    for (int i = 0; i < 100; i++) {
        double x = 0.75 + 0.3 * (i % 10), z = 0.75 + 0.3 * floor(i / 10.0);
        bool is_on_top = (int)x == 2 && (int)z == 2, is_behind = x < 3 && z < 3 && !is_on_top;
        reel_retro_vec3 position = place(x, is_on_top ? 20 : i % 3 * 3, z);
        reel_retro_pixel foot = reel_iso_project(&machine->retro, position);
        draw_in_level(machine, "red", position);
        machine_draw(machine);
        for (int j = 0; j < 16 * 24; j++) {
            int across = foot.x - 8 + j % 16, down = foot.y - 24 + j / 16;
            reel_iso_pick pick = {0};
            reel_iso_map_pick(map, (reel_vec2){across, down}, &pick);
            bool is_hidden = is_behind && pick.x == 2 && pick.z == 2;
            // Below the block's foot lies ground that is nearer still.
            if (!is_behind || pick.x + pick.z <= 4)
                assert_int_equal(machine->screen[down][across] != RED, is_hidden);
            cut += is_hidden;
        }
    }
    assert_true(cut > 1000);
    reel_iso_map_destroy(map);
    machine_stop(machine);
}

static void sprites_sort_among_themselves_and_the_layers(void **state) {
    (void)state;
    const char *folder = test_folder();
    reel_image *middle = plain_image(240, 160, 0), *front = plain_image(240, 160, 0);
    // A post that stands in the middle of the map, and a beam that hangs over it.
    fill_image(middle, 62, 40, 4, 43, GREEN);
    fill_image(front, 0, 70, 240, 2, color_of(9, 9, 9));
    save_image(folder, "m.png", middle);
    save_image(folder, "f.png", front);
    test_machine *machine =
        start_level(folder, "size 4 4\nheadroom 48\nmiddle m.png\nfront f.png\nrow \"0 0 0 0\"\n"
                            "row \"0 0 0 0\"\nrow \"0 0 0 0\"\nrow \"0 0 0 0\"");
    for (int step = 0; step < 8; step++) {
        int angle = TURN / 16 + step * TURN / 8;
        reel_retro_vec3 center = place(2, 0, 2), orbit = reel_iso_orbit(center, angle, 2 * ONE);
        bool is_in_front = reel_retro_cos(angle) > 0;
        draw_in_level(machine, "red", orbit);
        machine_draw(machine);
        assert_int_equal(machine->screen[66][64], is_in_front ? RED : GREEN);
        assert_int_equal(machine->screen[70][64], color_of(9, 9, 9));
        draw_in_level(machine, "red", orbit);
        draw_in_level(machine, "blue", center);
        machine_draw(machine);
        assert_int_equal(machine->screen[66][60], is_in_front ? RED : BLUE);
    }
    // A shadow stays on the ground, and lets it through.
    machine_draw(machine);
    uint32_t ground = machine->screen[90][40];
    reel_retro_sprite_def def = {reel_retro_find(&machine->retro, "red"),
                                 .shadow = reel_retro_find(&machine->retro, "blue")};
    reel_iso_draw(&machine->retro, place(2, 50, 3.5), &def);
    machine_draw(machine);
    assert_int_equal(count_pixels(machine, RED), 16 * 24);
    assert_int_equal(machine->screen[90][40] & 255, (ground & 255) * 9 / 16);
    machine_stop(machine);
}

static int sheet_character(int column, int row, int layer) {
    // An L, which takes two hardware sprites.
    return column % 5 == 0 || row % 5 == 4 ? 1 + (row * 60 + column) + layer : 0;
}

static void sheets_are_cut_mirrored_and_streamed(void **state) {
    (void)state;
    const char *folder = test_folder();
    save_image(folder, "a.png", image_of_characters(60, 45, 0, sheet_character));
    test_machine *machine =
        machine_start(folder,
                      "screen s { }\nsprite a { image a.png; size 40 40; origin 12 30; "
                      "directions 16\nanimation run { frames 3 1; rate 30 } }",
                      "s");
    reel_retro *retro = &machine->retro;
    // 108 frames are more than video memory holds, so the second round has lost the first's.
    for (int i = 0; i < 2 * 192; i += i < 192 ? 1 : 7) {
        int direction = i % 16, column = i / 16 % 12,
            row = direction > 8 ? 16 - direction : direction;
        reel_retro_sprite_def def = {reel_retro_find(retro, "a"), column,
                                     direction * TURN / 16 - 2000};
        if (column == 2)
            def = (reel_retro_sprite_def){reel_retro_find(retro, "a.run"), 5, def.facing};
        reel_retro_draw(retro, (reel_retro_pixel){100, 80}, &def);
        machine_draw(machine);
        assert_in_range(retro->sprites.objects_used, 2, 3);
        for (int j = 0; j < 40 * 40; j++) {
            int x = j % 40, y = j / 40;
            uint32_t color = character_pixel(
                sheet_character(5 * column + x / 8, 5 * row + y / 8, 0), x % 8, y % 8);
            assert_int_equal(machine->screen[50 + y][direction > 8 ? 111 - x : 88 + x],
                             color ? color : color_of(0, 0, 0));
        }
    }
    for (int i = 0; i < 100; i++)
        reel_retro_draw(retro, (reel_retro_pixel){i * 2, i},
                        &(reel_retro_sprite_def){reel_retro_find(retro, "a"), i, i * 4000});
    machine_draw(machine);
    assert_true(retro->sprites.dropped > 0 && retro->sprites.objects_used > 80);
    machine_stop(machine);
}

static test_machine *start_track(const char *points) {
    const char *folder = test_folder();
    char listing[512] =
        "sprite red { image red.png; origin 16 32; whole true }\ntrack t { ground g.png\n";
    save_image(folder, "g.png", plain_image(1024, 1024, GREEN));
    save_image(folder, "red.png", plain_image(32, 32, RED));
    return machine_start(folder, strncat(listing, points, 400), "t");
}

static void a_flat_track_is_a_pinhole_camera(void **state) {
    (void)state;
    test_machine *machine =
        start_track("point 812 512; point 724 724; point 512 812; point 300 724\n"
                    "point 212 512; point 300 300; point 512 212; point 724 300 }");
    reel_retro *retro = &machine->retro;
    assert_near(reel_mode7_length(retro), 2 * REEL_PI * 300 * ONE, 12 * ONE);
    for (int i = -3; i < 9; i++) {
        reel_retro_vec3 inner = reel_mode7_place(retro, i * 250 * ONE, 20 * ONE);
        assert_near(hypot(inner.x - 512 * ONE, inner.z - 512 * ONE), 280 * ONE, 4 * ONE);
    }
    for (int i = 0; i < 12; i++) {
        double yaw = i * 0.55, pitch = 0.06 * i - 0.1, height = 16 + 9 * i;
        reel_mode7_look(retro, &(reel_mode7_view){{400 * ONE, (int)height * ONE, 600 * ONE},
                                                  (int)(yaw / (2 * REEL_PI) * TURN),
                                                  (int)(pitch / (2 * REEL_PI) * TURN)});
        for (int y = 0; y < REEL_RETRO_HEIGHT; y++) {
            double down = (y + 0.5 - 80) / 160, depth = height / (sin(pitch) + down * cos(pitch));
            double ahead = depth * (cos(pitch) - down * sin(pitch));
            if (depth < 0 || depth > 380)
                continue;
            const picture_line *line = &retro->picture.lines[y];
            for (int x = 0; x <= 240; x += 120) {
                double right = (x - 120) * depth / 160, slack = 0.4 + depth / 150;
                // And what an eighth of a line covers there.
                slack += depth * depth / (height * 160) / 8;
                assert_near((line->x + x * line->step_x) / 256.0,
                            400 + ahead * sin(yaw) + right * cos(yaw), slack);
                assert_near((line->y + x * line->step_y) / 256.0,
                            600 - ahead * cos(yaw) + right * sin(yaw), slack);
            }
        }
    }
    for (int distance = 100; distance <= 320; distance += 110) {
        reel_mode7_look(retro, &(reel_mode7_view){{0, 40 * ONE, 0}});
        reel_mode7_draw(retro, (reel_retro_vec3){30 * ONE, 0, -distance * ONE},
                        &(reel_retro_sprite_def){reel_retro_find(retro, "red")});
        machine_draw(machine);
        int x = 120 + 30 * 160 / distance, foot = 80 + 40 * 160 / distance;
        assert_near(sqrt(count_pixels(machine, RED)), 32.0 * 160 / distance, 1.2);
        assert_true(machine->screen[foot - 2][x] == RED && machine->screen[foot + 2][x] == GREEN);
        assert_int_equal(machine->screen[80][0], color_of(0, 0, 0));
    }
    machine_stop(machine);
}

static void a_crest_hides_what_is_beyond_it(void **state) {
    (void)state;
    test_machine *machine =
        start_track("point 500 900; point 500 800; point 500 700 36; point 500 600\n"
                    "point 500 500; point 500 400; point 900 600; point 500 1000 }");
    reel_retro *retro = &machine->retro;
    int seen[3];
    for (int i = 0; i < 3; i++) {
        reel_mode7_look(retro, &(reel_mode7_view){{500 * ONE, 40 * ONE, 900 * ONE}});
        reel_mode7_draw(retro, reel_mode7_place(retro, (200 + 50 * i) * ONE, 0),
                        &(reel_retro_sprite_def){reel_retro_find(retro, "red")});
        machine_draw(machine);
        seen[i] = count_pixels(machine, RED);
    }
    // The crest is 4 below the eye and 200 ahead.
    assert_true(machine->screen[84][0] == GREEN && machine->screen[81][0] != GREEN);
    assert_near(sqrt(seen[0]), 32 * 160 / 200.0, 1.2);
    double foot = 80 + (40 - reel_mode7_height(retro, 250 * ONE) / 256.0) * 160 / 250,
           side = 32 * 160 / 250.0;
    assert_near(seen[1], side * (side - (foot - 83.2)), 2 * side);
    assert_int_equal(seen[2], 0);
    machine_stop(machine);
}

static void a_tower_is_a_cylinder(void **state) {
    (void)state;
    const char *folder = test_folder();
    reel_image *wall = plain_image(64, 16, GREEN);
    fill_image(wall, 0, 0, 32, 4, BLUE);
    save_image(folder, "w.png", wall);
    save_image(folder, "red.png", plain_image(8, 8, RED));
    test_machine *machine = machine_start(folder,
                                          "tower t { wall w.png; radius 64; repeats 4 }\n"
                                          "sprite red { image red.png; origin 4 4 }",
                                          "t");
    reel_retro *retro = &machine->retro;
    for (int i = 0; i < 16; i++) {
        int angle = i * 4321, height = 5 * i - 20;
        reel_tower_look(retro, angle, height * ONE);
        reel_tower_draw(retro, (reel_tower_place){0, height * ONE, 16 * ONE},
                        &(reel_retro_sprite_def){reel_retro_find(retro, "red")});
        machine_draw(machine);
        double turned = 2 * REEL_PI * angle / TURN, side = -80 * sin(turned);
        if (fabs(fabs(side) - 64) > 1)
            assert_int_equal(machine->screen[80][(int)(120 + side)] == RED,
                             cos(turned) > 0 || fabs(side) > 64);
        for (int j = 0; j < 128 * 32; j++) {
            int x = 56 + j % 128, y = j / 128;
            double texel =
                fmod((asin((x + 0.5 - 120) / 64) + turned) / (2 * REEL_PI) * 256 + 640, 64);
            if (fabs(remainder(texel, 32)) > 0.02)
                assert_int_equal((machine->screen[y][x] & 0xff0000) != 0,
                                 texel < 32 && ((y - height) & 15) < 4);
        }
        assert_int_equal(machine->screen[0][55] | machine->screen[0][184], color_of(0, 0, 0));
    }
    machine_stop(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_climb_slide_stop_and_fall),
        cmocka_unit_test(the_ground_is_two_planes_through_its_corners),
        cmocka_unit_test(controls_lie_straight_or_turned),
        cmocka_unit_test(ground_in_front_cuts_a_sprite),
        cmocka_unit_test(sprites_sort_among_themselves_and_the_layers),
        cmocka_unit_test(sheets_are_cut_mirrored_and_streamed),
        cmocka_unit_test(a_flat_track_is_a_pinhole_camera),
        cmocka_unit_test(a_crest_hides_what_is_beyond_it),
        cmocka_unit_test(a_tower_is_a_cylinder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
