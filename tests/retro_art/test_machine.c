// Angles, sound, saves, and what bad files and calls are told.
#include "machine_test.h"

#include <stdio.h>
#include <string.h>

static void angles_follow_the_c_library(void **state) {
    (void)state;
    for (int angle = -70000; angle < 70000; angle += 37) {
        double radians = angle * 2 * REEL_PI / REEL_RETRO_TURN;
        assert_near(reel_retro_sin(angle), sin(radians) * REEL_RETRO_UNIT, 1.5);
        assert_near(reel_retro_cos(angle), cos(radians) * REEL_RETRO_UNIT, 1.5);
        int found = reel_retro_atan2((int)(sin(radians) * 2e9), (int)(cos(radians) * 2e9));
        assert_near((int16_t)(found - angle), 0, 4);
    }
    assert_int_equal(reel_retro_turn(1000, 60000, 4096), 65536 + 1000 - 4096);
    assert_int_equal(reel_retro_turn(1000, 3000, 4096), 3000);
}

static void songs_keep_time_and_pitch(void **state) {
    (void)state;
    test_machine *machine = machine_start(
        test_folder(),
        "screen s { }\nsound a { wave sine; release 0.001 }\nsound loud { wave square }\n"
        "song one { tempo 60; steps 1; part a { notes \"A4 - | bb3\" } }\n"
        "song all { part loud { notes C3:9 }; part loud { notes C3:9 }; part loud { notes C3:9 } }",
        "s");
    reel_retro *retro = &machine->retro;
    reel_retro_music(retro, reel_retro_find(retro, "one"));
    int crossings[4] = {0}, before = 0, peak = 0;
    for (int sample = 0; sample < 4 * 18157; sample++) {
        if (sample % PICTURE_SAMPLES == 0)
            machine_step(machine, 0);
        int now = (int)retro->picture.samples[sample % PICTURE_SAMPLES];
        crossings[sample / 18157] += before < 0 && now >= 0;
        peak = now > peak ? now : peak;
        before = now;
    }
    // Notes start and end on frames, which is up to two sixtieths of a second.
    const double hertz[] = {440, 0, 233.08, 440};
    for (int second = 0; second < 4; second++)
        assert_near(crossings[second], hertz[second], 12);
    assert_int_equal(peak, 63);

    reel_retro_music(retro, reel_retro_find(retro, "all"));
    machine_step(machine, 0);
    for (int i = 0; i < PICTURE_SAMPLES; i++) {
        double phase = fmod(i * 130.81 / 18157, 1);
        if (fabs(remainder(phase, 0.5)) > 0.02)
            assert_int_equal(retro->picture.samples[i], phase < 0.5 ? 127 : -128);
    }
    machine_stop(machine);
}

static void a_torn_save_leaves_the_one_before(void **state) {
    (void)state;
    test_machine *machine = machine_start(test_folder(), "screen s { }", "s");
    reel_retro *retro = &machine->retro;
    char text[8] = "none";
    assert_false(reel_retro_load(retro, text, sizeof text));
    const char saves[][8] = {"first", "second", "third"};
    for (int i = 0; i < 3; i++) {
        uint8_t before[SAVE_MEMORY_SIZE], after[SAVE_MEMORY_SIZE];
        memcpy(before, machine->bulk.save, sizeof before);
        reel_retro_save(retro, "dropped", 8);
        reel_retro_save(retro, saves[i], 8);
        memcpy(after, machine->bulk.save, sizeof after);
        for (uint32_t written = 0; written <= retro->picture.save_size; written++) {
            memcpy(machine->bulk.save, before, sizeof before);
            memcpy(machine->bulk.save + retro->picture.save_start,
                   after + retro->picture.save_start, written);
            bool is_whole = memcmp(machine->bulk.save, after, sizeof after) == 0;
            assert_int_equal(reel_retro_load(retro, text, sizeof text), is_whole || i > 0);
            assert_string_equal(text, is_whole ? saves[i] : i > 0 ? saves[i - 1] : "none");
        }
        assert_string_equal(text, saves[i]);
        machine_step(machine, 0);
    }
    assert_false(reel_retro_load(retro, text, 4));
    machine_stop(machine);
}

static void bad_listings_say_what_to_do(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "it needs a stage"},
        {"version 2", "1:9: this file has version 2"},
        {"title \"A title that is too long\"", "at most 12 characters"},
        {"scren s { }", "did you mean 'screen'"},
        {"screen { }", "give it one name"},
        {"screen s { }\nscreen s { }", "2:1: 's' is also the name on line 1"},
        {"screen s { back none.png }", "none.png"},
        {"screen s { back a.png }", "a.png: it is 20 x 30 pixels. Make it at least 240 x 160"},
        {"font a.png\nscreen s { }", "Make it 128 x 48"},
        {"picture p { image a.png }", "in steps of 8"},
        {"level l { map a.map }", "a layer of a.map must be 240 x 160. Paint over the template"},
        {"track t { ground a.png }", "Make a track's ground 1024 x 1024"},
        {"tower t { wall a.png }", "Make a wall 8, 16"},
        {"screen s { }\nsprite a { image a.png; size 10 10; directions 8 }", "and 50 high"},
        {"screen s { }\nsprite a { image a.png; directions 5 }", "1, 2, 4, 8 or 16"},
        {"screen s { }\nsprite a { image a.png; animation b { frames 2 } }", "frames from 1 to 1"},
        {"screen s { }\nsprite a { image many.png }", "too many colours: it adds 256"},
        {"screen s { }\nsound a { }\nsong b { part a { notes \"C4 H4\" } }",
         "3:19: 'H4' is not a note"},
        {"screen s { }\nsound a { }\nsong b { part a { notes \"C9\" } }", "C9 is too far"},
        {"screen s { }\nsound lead { }\nsong b { part leed { } }", "did you mean 'lead'"},
        {"screen s { }\nsound a { }\nsong b { part a { notes C4:3 }; part a { notes C4:2 } }",
         "evenly"},
    };
    const char *folder = test_folder();
    reel_image *many = plain_image(16, 16, 0);
    for (int i = 0; i < 256; i++)
        fill_image(many, i % 16, i / 16, 1, 1, color_of(i % 16, i / 16, 0));
    save_image(folder, "many.png", many);
    save_image(folder, "a.png", plain_image(20, 30, color_of(1, 2, 3)));
    test_write(folder, "a.map", "size 1 1\nback a.png\nrow 2");
    for (int i = 0; i < REEL_COUNT(cases); i++)
        assert_contains(build_error(folder, cases[i][0]), cases[i][1]);
}

static void bad_maps_say_where(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "a.map: a map needs a size"},
        {"version 3\nsize 1 1", "has version 3, and this Reel reads up to 1"},
        {"size 0 900", "1:1: a map has from 1 to 256"},
        {"size 2 1\nrow \"2\"", "2:1: this row has 1 tiles"},
        {"size 1 2\nrow \"2\"", "says 2 rows, but there are 1"},
        {"size 2 1\nrow \"2 2^0500\"",
         "tile 1, 0 ('2^0500'): a tile's corners may differ by at most 4"},
        {"size 1 1\nrow \"255^0100\"", "heights are from 0 to 255"},
        {"size 1 1\nrow \"2^01\"", "expected a tile such as"},
        {"size 1 1\nrow \"2q\"", "no surface has the letter q"},
        {"size 1 1\nrow 2\nobject gem 1 0", "3:1: 1, 0 is outside"},
        {"size 1 1\nrow 2\nobjet gem 0 0", "did you mean 'object'"},
    };
    const char *folder = test_folder();
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        test_write(folder, "a.map", cases[i][0]);
        assert_contains(build_error(folder, "level l { map a.map }"), cases[i][1]);
    }
    test_write(folder, "a.map",
               "size 3 2\nsurface wall w { solid true }\nrow \"2 2w 2\"\nrow \"12 12 12\"");
    test_machine *machine = machine_start(folder, "level l { map a.map }", "l");
    assert_contains((char *)machine->art->warnings.data,
                    "a.map: the ground hides itself at tile 0, 0. ");
    machine_stop(machine);
}

static void misuse_stops_the_game(void **state) {
    (void)state;
    test_machine *machine = machine_start(test_folder(), "screen s { }", "s");
    reel_retro *retro = &machine->retro;
    const char *const messages[] = {"nothing is called 'x'", "s is not a sound",
                                    "expected a sprite",     "is not a level",
                                    "needs a font",          "at most 1008"};
    for (int i = 0; i < REEL_COUNT(messages); i++) {
        machine->bulk.failure[0] = '\0';
        if (i == 0)
            reel_retro_find(retro, "x");
        else if (i == 1)
            reel_retro_play(retro, reel_retro_find(retro, "s"));
        else if (i == 2)
            reel_retro_draw(retro, (reel_retro_pixel){0}, NULL);
        else if (i == 3)
            reel_iso_walk(retro, &(reel_iso_walker){0}, (reel_retro_vec3){0}, NULL);
        else if (i == 4)
            reel_retro_print(retro, 0, 0, "x");
        else
            reel_retro_save(retro, machine, REEL_RETRO_SAVE_SIZE + 1);
        assert_false(retro_end_frame(retro));
        assert_contains(machine->bulk.failure, messages[i]);
    }
    machine_stop(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_follow_the_c_library),
        cmocka_unit_test(songs_keep_time_and_pitch),
        cmocka_unit_test(a_torn_save_leaves_the_one_before),
        cmocka_unit_test(bad_listings_say_what_to_do),
        cmocka_unit_test(bad_maps_say_where),
        cmocka_unit_test(misuse_stops_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
