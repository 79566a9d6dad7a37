// Which voices are heard, and from where in their sounds, as the game runs, stops and jumps.
#include "booth.h"

// The steepest step of the booth's sine at this frequency, with a little to spare.
static double smooth_step(double frequency) {
    return 1.05 * 0.25 * 2 * REEL_PI * frequency / REEL_SAMPLE_RATE;
}

static void pitch_and_speed_multiply_the_frequency(void **state) {
    booth *room = *state;
    reel_picture_voice *voice = booth_play(room, booth_sine(room, 440, 0, 10, 1));
    const float cases[][2] = {{1, 1}, {2, 1}, {0.75f, 1}, {1, 0.25f}, {3, 4}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        voice->pitch = cases[i][0];
        room->frame.speed = cases[i][1];
        booth_run(room, 12);
        assert_near(booth_frequency(room) / 440, cases[i][0] * cases[i][1], 0.002);
    }
}

static void a_stream_plays_its_intro_once_and_loops_without_a_seam(void **state) {
    booth *room = *state;
    reel_picture_voice *voice = booth_play(room, booth_sine(room, 100, 100, 3, 2));
    voice->loop = true;
    voice->loop_start = 1;
    const int expected[] = {100, 200, 300, 200, 300, 200};
    booth_run(room, 1);
    for (int second = 0; second < REEL_COUNT(expected); second++) {
        booth_run(room, 60);
        assert_near(booth_level_at(room, expected[second]), 0.25, 0.01);
        assert_true(booth_steepest(room) < smooth_step(300));
    }
    reel_audio_status status = reel_audio_get_status(room->audio);
    assert_int_equal(status.streamed, 1);
    assert_int_equal(status.bytes, 0);
}

static void a_stream_that_ran_dry_goes_on(void **state) {
    booth *room = *state;
    booth_play(room, booth_sine(room, 100, 100, 6, 2));
    booth_run(room, 60);
    for (int second = 0; second < 3; second++)
        reel_audio_render(room->audio, room->samples, room->frames);
    assert_near(booth_level(room, LEFT), 0, 1e-6);
    booth_run(room, 12);
    assert_near(booth_level(room, LEFT), 0.25, 0.01);
}

static void a_sound_between_two_frames_is_heard_once(void **state) {
    booth *room = *state;
    booth_run(room, 1);
    booth_play(room, booth_sine(room, 1000, 0, 0.05, 2));
    for (int tick = 0; tick < 8; tick++)
        booth_tick(room);
    booth_run(room, 3);
    assert_near(booth_level(room, LEFT), 0.25, 0.01);
    booth_run(room, 1);
    booth_run(room, 12);
    assert_near(booth_level(room, LEFT), 0, 1e-6);
}

static void a_freeze_is_silent_and_sound_goes_on_from_it_without_a_click(void **state) {
    booth *room = *state;
    booth_play(room, booth_sine(room, 101, 100, 4, 2));
    booth_run(room, 70);
    room->frame.speed = 0;
    booth_run(room, 6);
    assert_true(booth_steepest(room) < smooth_step(201));
    assert_true(booth_level(room, LEFT) > 0.02);
    booth_run(room, 120);
    assert_near(booth_level(room, LEFT), 0, 1e-6);
    room->frame.speed = 1;
    booth_run(room, 6);
    assert_near(room->samples[2], 0, 0.01);
    assert_true(booth_steepest(room) < smooth_step(201));
    booth_run(room, 12);
    assert_near(booth_frequency(room), 201, 1);
}

static void a_jump_resumes_loops_and_long_sounds_but_no_burst(void **state) {
    booth *room = *state;
    booth_run(room, 1);
    booth_play(room, booth_sine(room, 100, 100, 5, 2))->loop = true;
    booth_play(room, booth_sine(room, 1000, 100, 4, 2));
    reel_asset_id bang = booth_sine(room, 3000, 0, 1, 2);
    for (int tick = 0; tick < 130; tick++) {
        booth_play(room, bang);
        booth_tick(room);
    }
    reel_audio_jump(room->audio, room->scape.tick);
    booth_run(room, 3);
    assert_int_equal(reel_audio_get_status(room->audio).heard, 2);
    booth_run(room, 12);
    assert_near(booth_level_at(room, 300), 0.25, 0.01);
    assert_near(booth_level_at(room, 1200), 0.25, 0.01);
    assert_near(booth_level_at(room, 3000), 0, 0.001);
    booth_play(room, bang);
    booth_run(room, 12);
    assert_near(booth_level_at(room, 3000), 0.25, 0.01);
}

static void only_a_voice_in_step_waits_for_a_slow_game(void **state) {
    booth *room = *state;
    booth_play(room, booth_sine(room, 100, 100, 4, 2));
    booth_play(room, booth_sine(room, 1000, 100, 4, 2))->in_step = true;
    booth_run(room, 30);
    room->frame.elapsed = 1;
    for (int half = 0; half < 2; half++)
        reel_audio_render(room->audio, room->samples, room->frames);
    booth_run(room, 1);
    room->frame.elapsed = 1.0 / 60;
    booth_run(room, 6);
    booth_run(room, 12);
    assert_near(booth_level_at(room, 200), 0.25, 0.01);
    assert_near(booth_level_at(room, 1000), 0.25, 0.01);
}

static void the_limit_goes_by_priority_and_then_loudness(void **state) {
    booth *room = *state;
    room->scape.voice_limit = 2;
    const float volumes[] = {0.1f, 0.4f, 1, 0.2f};
    for (int i = 0; i < REEL_COUNT(volumes); i++)
        booth_play(room, booth_sine(room, 1000 * (i + 1), 100, 2, 2))->volume = volumes[i];
    room->voices[0].priority = 1;
    booth_run(room, 48);
    booth_run(room, 12);
    for (int i = 0; i < REEL_COUNT(volumes); i++)
        assert_near(booth_level_at(room, 1000 * (i + 1)), i % 2 ? 0 : volumes[i] / 4, 0.005);
    room->voices[2].volume = 0;
    booth_run(room, 6);
    booth_run(room, 12);
    assert_near(booth_level_at(room, 2100), 0.1, 0.005);
}

static void each_bus_has_the_players_volume(void **state) {
    booth *room = *state;
    for (int bus = 0; bus < REEL_BUS_COUNT; bus++) {
        booth_play(room, booth_sine(room, 500 * (bus + 1), 0, 0.5, 2))->bus = bus;
        room->frame.volumes[bus] = 0.2f * (float)bus;
    }
    booth_run(room, 12);
    for (int bus = 0; bus < REEL_BUS_COUNT; bus++)
        assert_near(booth_level_at(room, 500 * (bus + 1)), 0.05 * bus, 0.004);
}

static bool keep_nothing(void *context, reel_asset_id id) {
    (void)context;
    (void)id;
    return false;
}

static void a_crowd_does_not_clip_and_its_memory_goes_with_its_sounds(void **state) {
    booth *room = *state;
    booth_play(room, booth_sine(room, 100, 0, 6, 2))->priority = 1;
    reel_asset_id sound = booth_sine(room, 400, 0, 1, 2);
    for (int i = 0; i < 150; i++)
        booth_play(room, sound);
    booth_run(room, 30);
    booth_run(room, 12);
    assert_int_equal(reel_audio_get_status(room->audio).heard, 48);
    assert_near(booth_level(room, LEFT), 1, 0.2);
    assert_true(reel_audio_get_status(room->audio).bytes > 0);
    reel_assets_sweep(room->assets, keep_nothing, NULL);
    booth_run(room, 12);
    assert_int_equal(reel_audio_get_status(room->audio).heard, 0);
    assert_int_equal(reel_audio_get_status(room->audio).bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(pitch_and_speed_multiply_the_frequency),
        BOOTH_TEST(a_stream_plays_its_intro_once_and_loops_without_a_seam),
        BOOTH_TEST(a_stream_that_ran_dry_goes_on),
        BOOTH_TEST(a_sound_between_two_frames_is_heard_once),
        BOOTH_TEST(a_freeze_is_silent_and_sound_goes_on_from_it_without_a_click),
        BOOTH_TEST(a_jump_resumes_loops_and_long_sounds_but_no_burst),
        BOOTH_TEST(only_a_voice_in_step_waits_for_a_slow_game),
        BOOTH_TEST(the_limit_goes_by_priority_and_then_loudness),
        BOOTH_TEST(each_bus_has_the_players_volume),
        BOOTH_TEST(a_crowd_does_not_clip_and_its_memory_goes_with_its_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
