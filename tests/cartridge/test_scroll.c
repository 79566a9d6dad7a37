// The cache and the mixer at their worst by the console's timers, and the cartridge's sound and
// saves.
#include "console.h"

#include <stdio.h>
#include <string.h>

#include <reel/retro_game.h>

#include "../retro_art/machine_test.h"

extern const reel_cartridge cartridge;
static const char *folder;
static reel_bytes rom;

enum {
    DIAGONAL = REEL_BUTTON_RIGHT | REEL_BUTTON_DOWN,
    BACK = REEL_BUTTON_LEFT | REEL_BUTTON_UP,
};

static const reel_retro *machine_of(const console *both) {
    return &world_retro_of(both->world)->machine;
}

static void hold(console *both, unsigned buttons, int frames) {
    *(unsigned *)reel_world_game_state(both->world) = buttons;
    for (int i = 0; i < frames; i++)
        console_step(both);
}

static console *start(const reel_bytes *save) {
    console *both = console_start(&rom, folder, &cartridge, save);
    hold(both, 0, LOADING_FRAMES + 1);
    both->worst = (cartridge_meters){0};
    return both;
}

static void one_layer_of_new_characters(void **state) {
    (void)state;
    static const unsigned ways[] = {DIAGONAL, REEL_BUTTON_RIGHT | REEL_BUTTON_UP,
                                    REEL_BUTTON_LEFT | REEL_BUTTON_DOWN, BACK};
    console *both = start(NULL);
    for (int i = 0; i < 4 * 21; i++) {
        hold(both, ways[i / 21], 1);
        assert_int_equal(machine_of(both)->picture.character_count, 51);
    }
    print_message("one layer, 51 new: %.2f%%\n",
                  console_share(both->worst.zones[RETRO_ZONE_CACHE]));
    assert_in_range(both->worst.zones[RETRO_ZONE_CACHE], 1, FRAME_CYCLES / 20);
    console_stop(both);
}

static void three_full_layers_and_a_save(void **state) {
    (void)state;
    console *both = start(NULL);
    hold(both, REEL_BUTTON_START, LOADING_FRAMES + 2);
    both->worst = (cartridge_meters){0};
    for (int i = 0; i < 6; i++) {
        hold(both, i % 2 ? BACK : DIAGONAL, 1);
        assert_int_equal(machine_of(both)->picture.character_count, 153);
    }
    print_message("three layers, 153 new: %.2f%%\n",
                  console_share(both->worst.zones[RETRO_ZONE_CACHE]));
    hold(both, REEL_BUTTON_B, 28);

    reel_bytes save = console_save(both);
    assert_int_equal(save.size, both->save.size);
    assert_memory_equal(save.data, both->save.data, save.size);
    int stage = machine_of(both)->stage_asset;
    console_stop(both);
    both = start(&save);
    assert_int_equal(machine_of(both)->stage_asset, stage);
    console_stop(both);
    reel_bytes_free(&save);
}

static void the_speaker_and_eight_voices(void **state) {
    (void)state;
    static int16_t heard[32768];
    console *both = start(NULL);
    int count = 0;
    for (int frame = 0; frame < 36; frame++) {
        hold(both, REEL_BUTTON_SELECT, 1);
        count = frame < 6 ? 0 : count;
        count += console_listen(both, heard + count, REEL_COUNT(heard) - count);
    }
    // Nearly all of its power is at the note's frequency, which a click in each frame would spoil.
    double power = 0, best = 0, best_hertz = 0;
    for (int i = 0; i < count; i++)
        power += (double)heard[i] * heard[i];
    for (int tenths = 4380; tenths <= 4420; tenths++) {
        double along = 0, across = 0;
        for (int i = 0; i < count; i++) {
            along += heard[i] * sin(2 * REEL_PI * tenths / 10 * i / 32768);
            across += heard[i] * cos(2 * REEL_PI * tenths / 10 * i / 32768);
        }
        double share = 2 * (along * along + across * across) / count / power;
        best_hertz = share > best ? tenths / 10.0 : best_hertz;
        best = fmax(share, best);
    }
    print_message("A4: %.1f Hz, with %.2f%% of the power\n", best_hertz, 100 * best);
    assert_near(best_hertz, 440, 0.5);
    assert_true(best > 0.98);

    hold(both, 0, 1);
    hold(both, REEL_BUTTON_SELECT, 8);
    print_message("six voices: %.2f%%\n", console_share(both->worst.zones[RETRO_ZONE_SOUND]));
    assert_in_range(both->worst.zones[RETRO_ZONE_SOUND], 1, FRAME_CYCLES * 12 / 100);
    hold(both, REEL_BUTTON_A, 8);
    for (int i = 0; i < VOICES; i++)
        assert_true(machine_of(both)->mixer.voices[i].heard_sound);
    print_message("eight voices: %.2f%%\n", console_share(both->worst.zones[RETRO_ZONE_SOUND]));
    console_stop(both);
}

static uint32_t corner_after(reel_world *world, const char *listing, int ticks) {
    static uint32_t pixels[REEL_RETRO_WIDTH * REEL_RETRO_HEIGHT];
    reel_file_change change = {"cartridge.reel", listing, listing ? strlen(listing) : 0};
    for (int i = 0; i < ticks; i++)
        assert_true(reel_world_step(
            world, &(reel_tick_input){.changes = &change, listing && i == 0}, NULL));
    assert_true(reel_retro_game_pixels(world, (uint8_t *)pixels));
    return pixels[0];
}

static void edited_art_shows_and_rewinds(void **state) {
    (void)state;
    const char *small = test_folder();
    test_write(small, "cartridge.reel", "screen one { sky #ff0000 }");
    reel_world *world =
        reel_world_create(&(reel_world_def){reel_retro_game(&cartridge), small}, NULL);
    assert_int_equal(corner_after(world, NULL, 30), color_of(31, 0, 0));
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    assert_int_equal(corner_after(world, "screen one { sky #00ff00 }", 30), color_of(0, 31, 0));
    assert_int_equal(corner_after(world, "screen one { broken", 30), color_of(0, 31, 0));
    assert_int_equal(corner_after(world, "screen a { }; screen one { sky #0000ff }", 30),
                     color_of(0, 0, 31));
    assert_true(reel_world_restore(world, snapshot, NULL));
    assert_int_equal(corner_after(world, NULL, 30), color_of(31, 0, 0));
    reel_snapshot_destroy(snapshot);
    reel_world_destroy(world);
}

static int all_different(int column, int row, int layer) {
    (void)layer;
    return 1 + row * 80 + column;
}

// Three layers cannot all differ, since the cache is too small. Here only the rows and columns that
// leave and enter in the first step do.
static int different_edges(int column, int row, int layer) {
    bool is_edge = column % WINDOW_COLUMNS == 0 || row % WINDOW_ROWS == 0;
    return is_edge ? 10 + (layer * 24 + row) * 32 + column : 1 + layer;
}

static void write_game(void) {
    folder = test_folder();
    reel_bytes source = {0};
    assert_true(reel_file_read("tests/cartridge/scroll/main.c", &source, NULL));
    test_write(folder, "main.c", (char *)source.data);
    reel_bytes_free(&source);
    save_image(folder, "one.png", image_of_characters(80, 48, 0, all_different));
    for (int layer = 0; layer < ROM_LAYERS; layer++)
        save_image(folder, (const char *[]){"a.png", "b.png", "c.png"}[layer],
                   image_of_characters(32, 24, layer, different_edges));
    save_image(folder, "block.png", image_of_characters(7, 6, 0, all_different));
    test_write(folder, "cartridge.reel",
               "screen one { back one.png }\n"
               "screen three { back a.png; middle b.png; front c.png; sky #204080; haze #ff8000 }\n"
               "sprite block { image block.png; size 56 48; origin 20 30; directions 2 }\n"
               "sound sine { wave sine }\nsound saw { tone { wave saw; hold 0.1; loop true }; loop "
               "true }\n"
               "song note { part sine { notes \"A4:64\" } }\n"
               "song chord { tempo 600\n"
               "  part saw { notes C3 }; part saw { notes E3 }; part saw { notes G3 }\n"
               "  part saw { notes C5 }; part saw { notes E6 }; part saw { notes G7 } }\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_layer_of_new_characters),
        cmocka_unit_test(three_full_layers_and_a_save),
        cmocka_unit_test(the_speaker_and_eight_voices),
        cmocka_unit_test(edited_art_shows_and_rewinds),
    };
    write_game();
    rom = console_build(folder);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    reel_bytes_free(&rom);
    return failures;
}
