// Totem's cartridge against the desktop: the same pixels in every frame, and each of them on time.
#include "console.h"

#include <string.h>

#include "games/totem/totem.h"

#define FOLDER "games/totem"

enum {
    LONGEST_CHAPTER = 3000,
    SHORT_RUN = 260,
};

extern const reel_cartridge cartridge;
static reel_bytes rom;
static uint64_t seed;

static const totem *game_of(const console *both) {
    return reel_world_game_state(both->world);
}

static void play_chapter(console *both, chapter wanted, int most_frames) {
    int frames = 0;
    both->worst = (cartridge_meters){0};
    assert_int_equal(game_of(both)->chapter, wanted);
    for (; game_of(both)->chapter == wanted && frames < most_frames; frames++)
        console_step(both);
    const cartridge_meters *worst = &both->worst;
    print_message("chapter %d, %4d frames, at worst: all %.1f%%, copying %.1f%%, cache %.1f%%, "
                  "sound %.1f%%, sprites %.1f%%\n",
                  wanted, frames, console_share(worst->making), console_share(worst->copying),
                  console_share(worst->zones[RETRO_ZONE_CACHE]),
                  console_share(worst->zones[RETRO_ZONE_SOUND]),
                  console_share(worst->zones[RETRO_ZONE_SPRITES]));
    assert_in_range(worst->zones[RETRO_ZONE_CACHE], 1, FRAME_CYCLES / 10);
    assert_in_range(worst->zones[RETRO_ZONE_SOUND], 1, FRAME_CYCLES * 12 / 100);
    assert_int_equal(world_retro_of(both->world)->machine.sprites.dropped, 0);
}

static reel_bytes save_at(chapter reached) {
    static reel_retro machine;
    static retro_bulk bulk;
    retro_power_on(&machine, &bulk, NULL);
    reel_retro_save(&machine, &(progress){reached}, sizeof(progress));
    reel_bytes save = {0};
    memset(reel_bytes_extend(&save, 32768), 0xff, 32768);
    memcpy(save.data, bulk.save, sizeof bulk.save);
    return save;
}

static void each_engine_from_a_save(void **state) {
    (void)state;
    for (chapter wanted = CHAPTER_FROST; wanted <= CHAPTER_SPIRE; wanted++) {
        reel_bytes save = save_at(wanted);
        console *both = console_start(&rom, FOLDER, &cartridge, &save);
        while (game_of(both)->chapter == CHAPTER_TITLE && reel_ticks(both->world) < 100)
            console_step(both);
        play_chapter(both, wanted, SHORT_RUN);
        console_stop(both);
        reel_bytes_free(&save);
    }
}

// It follows the demo most of the time, so that it gets about, and otherwise mashes the buttons.
static unsigned blunder(reel_retro *retro, void *state) {
    int frame = reel_retro_frames(retro);
    uint64_t chance = reel_hash_number(seed, (uint64_t)frame / 12);
    unsigned planned = cartridge.demo(retro, state);
    bool is_playing = ((totem *)state)->chapter != CHAPTER_TITLE;
    return is_playing && frame / 90 % 3 == 2 ? chance & 0x1f3 : planned;
}

static void careless_play_drops_no_frame(void **state) {
    (void)state;
    if (test_seeds(4) < 4)
        skip();
    reel_cartridge careless = cartridge;
    careless.demo = blunder;
    for (seed = CHAPTER_GROVE; seed <= CHAPTER_SPIRE; seed++) {
        reel_bytes save = save_at((chapter)seed);
        console *both = console_start(&rom, FOLDER, &careless, &save);
        while (game_of(both)->chapter == CHAPTER_TITLE && reel_ticks(both->world) < 100)
            console_step(both);
        play_chapter(both, (chapter)seed, LONGEST_CHAPTER);
        console_stop(both);
        reel_bytes_free(&save);
    }
}

static void the_whole_game(void **state) {
    (void)state;
    if (test_seeds(3) < 3)
        skip();
    console *both = console_start(&rom, FOLDER, &cartridge, NULL);
    for (chapter wanted = CHAPTER_TITLE; wanted <= CHAPTER_ENDING; wanted++)
        play_chapter(both, wanted, LONGEST_CHAPTER);
    assert_true(game_of(both)->saved.most_seeds > 0);
    console_stop(both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_engine_from_a_save),
        cmocka_unit_test(the_whole_game),
        cmocka_unit_test(careless_play_drops_no_frame),
    };
    rom = console_build(FOLDER);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    reel_bytes_free(&rom);
    return failures;
}
