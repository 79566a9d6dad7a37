// Voices as the world keeps them, with no device: their time, their ends and their rewinding.
#include <stdio.h>
#include <string.h>

#include "stage.h"

typedef struct hall {
    reel_world *world;
    const char *folder;
    int warning_count;
    reel_error warning;
} hall;

static void note_warning(void *context, const reel_message *message) {
    hall *place = context;
    place->warning_count += strcmp(message->topic, "warning") == 0;
    reel_fail(&place->warning, "%.*s", (int)message->size, (const char *)message->data);
}

static int open_hall(void **state) {
    hall *place = *state = test_calloc(1, sizeof *place);
    place->folder = test_folder();
    place->world = stage_open((reel_world_def){.folder = place->folder,
                                               .host = {.send = note_warning, .context = place}});
    reel_sound_define(place->world, "second", &(reel_tone_def){.hold = 1, .loop = true});
    reel_sound_define(place->world, "half", &(reel_tone_def){.hold = 0.5f, .loop = true});
    return 0;
}

static int close_hall(void **state) {
    reel_world_destroy(((hall *)*state)->world);
    test_free(*state);
    return 0;
}

// As the next tick shows it, or NULL.
static const reel_picture_voice *next_seen(reel_world *world, reel_voice voice) {
    stage_run(world, 1);
    const reel_soundscape *scape = &reel_world_picture(world)->sound;
    for (int i = 0; i < scape->voice_count; i++)
        if (scape->voices[i].key == voice.id)
            return &scape->voices[i];
    return NULL;
}

static void a_voice_lasts_its_length_over_its_pitch(void **state) {
    reel_world *world = ((hall *)*state)->world;
    assert_near(reel_sound_length(world, "half"), 0.5, 1e-9);
    reel_voice voice =
        reel_sound_play(world, "second", &(reel_voice_def){.pitch = 2, .delay = 0.5f});
    assert_null(next_seen(world, voice));
    stage_run(world, 58);
    assert_near(reel_voice_time(world, voice), 29 / 30.0, 1e-6);
    stage_run(world, 2);
    assert_false(reel_voice_is_playing(world, voice));
    assert_true(next_seen(world, voice)->time >= 1);
    stage_run(world, 15);
    assert_null(next_seen(world, voice));
    reel_voice_set_volume(world, voice, 1);
    assert_near(reel_voice_volume(world, voice), 0, 0);
    assert_null(reel_world_failure(world));

    voice = reel_sound_play(world, "second", &(reel_voice_def){.loop = true, .loop_start = 0.75});
    stage_run(world, 96);
    assert_near(reel_voice_time(world, voice), 0.85, 1e-6);
}

static void pause_and_time_scale_leave_music_alone(void **state) {
    reel_world *world = ((hall *)*state)->world;
    reel_voice effect = reel_sound_play(world, "second", NULL);
    reel_voice music = reel_sound_music(world, "second", NULL);
    reel_set_time_scale(world, 0.25f);
    stage_run(world, 11);
    assert_near(next_seen(world, effect)->pitch, 0.25, 0);
    reel_set_paused(world, true);
    stage_run(world, 11);
    assert_near(next_seen(world, effect)->pitch, 0, 0);
    assert_near(reel_voice_time(world, effect), 0.05, 1e-6);
    assert_near(reel_voice_time(world, music), 0.4, 1e-6);
    reel_voice_set_paused(world, music, true);
    assert_near(next_seen(world, music)->time, 0.4, 1e-6);
}

static void music_cross_fades_at_constant_power(void **state) {
    reel_world *world = ((hall *)*state)->world;
    reel_voice first = reel_sound_music(world, "second", NULL);
    assert_near(next_seen(world, first)->volume, 1, 1e-6);
    reel_voice second = reel_sound_music(world, "half", NULL);
    for (int tick = 1; tick < 60; tick++) {
        assert_int_equal(reel_sound_music(world, "half", NULL).id, second.id);
        const reel_picture_voice *fading = next_seen(world, first);
        assert_near(fading[0].volume, cos(tick * REEL_PI / 120), 1e-4);
        assert_near(fading[1].volume, sin(tick * REEL_PI / 120), 1e-4);
    }
    assert_null(next_seen(world, first));
    reel_sound_set_bus(world, REEL_BUS_MUSIC, &(reel_bus_def){.volume = 0.2f, .fade = 0.5f});
    stage_run(world, 14);
    assert_near(next_seen(world, second)->volume, 0.6, 1e-4);
    reel_sound_music(world, NULL, &(reel_music_def){.fade = REEL_ZERO});
    assert_null(next_seen(world, second));
}

static void voices_follow_entities_and_loops_end_with_them(void **state) {
    reel_world *world = ((hall *)*state)->world;
    reel_entity car = reel_spawn(world, &(reel_entity_def){.position = {1, 2, 3}});
    const reel_voice_def looping = {.loop = true};
    reel_voice engine = reel_entity_play_sound(world, car, "half", &looping);
    reel_voice crash = reel_entity_play_sound(world, car, "second", NULL);
    reel_sound_listen(world, car, 1);
    reel_entity_set_position(world, car, reel_v3(4, 5, 6));
    assert_vec3_near(next_seen(world, engine)->position, reel_v3(4, 5, 6), 0);
    assert_vec3_near(reel_world_picture(world)->sound.listeners[1].position, reel_v3(4, 5, 6), 0);
    reel_entity_remove(world, car);
    stage_run(world, 15);
    assert_false(reel_voice_is_playing(world, engine));
    assert_vec3_near(next_seen(world, crash)->position, reel_v3(4, 5, 6), 0);

    reel_voice wind = reel_sound_play(world, "half", &looping);
    reel_voice music = reel_sound_music(world, "half", NULL);
    reel_sound_zone zone = reel_sound_add_zone(world, &(reel_sound_zone_def){.muffle = 1});
    reel_switch_level(world, "next");
    stage_run(world, 15);
    assert_false(reel_voice_is_playing(world, wind));
    assert_true(reel_voice_is_playing(world, music) && reel_voice_is_playing(world, crash));
    reel_sound_zone_remove(world, zone);
    assert_refused(world, "the zone has been removed");
}

static void the_oldest_and_least_give_way(void **state) {
    reel_world *world = ((hall *)*state)->world;
    reel_voice shots[3];
    for (int i = 0; i < 3; i++)
        shots[i] = reel_sound_play(world, "half", &(reel_voice_def){.limit = 2, .priority = i - 1});
    assert_false(reel_voice_is_playing(world, shots[0]));
    assert_true(reel_voice_is_playing(world, shots[1]));
    for (int i = 0; i < 2 * REEL_MAX_VOICES; i++)
        reel_sound_play(world, "second", NULL);
    assert_null(next_seen(world, shots[1]));
    assert_non_null(next_seen(world, shots[2]));
    assert_int_equal(reel_world_picture(world)->sound.voice_count, REEL_MAX_VOICES);
}

static uint64_t play_on(reel_world *world) {
    reel_voice voice = reel_sound_play(world, "synth:coin", &(reel_voice_def){.vary = 0.2f});
    assert_near(reel_voice_pitch(world, voice), 1, 0.2);
    assert_true(reel_voice_pitch(world, voice) != 1);
    reel_sound_music(world, "half", NULL);
    stage_run(world, 90);
    return reel_world_hash(world, true);
}

static void voices_rewind_with_the_world(void **state) {
    reel_world *world = ((hall *)*state)->world;
    reel_voice music = reel_sound_music(world, "second", NULL);
    stage_run(world, 15);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    double chance = reel_random(world, 0, 1);
    uint64_t hash = play_on(world);
    assert_false(reel_voice_is_playing(world, music));
    assert_true(reel_world_restore(world, snapshot, NULL));
    assert_near(reel_world_picture(world)->sound.voices[0].time, 0.25, 1e-9);
    play_on(world);
    assert_near(reel_random(world, 0, 1), chance, 0);
    assert_int_equal(reel_world_hash(world, true), hash);
    reel_voice_set_pitch(world, reel_sound_music(world, "half", NULL), 2);
    assert_int_not_equal(reel_world_hash(world, true), hash);
    reel_snapshot_destroy(snapshot);
}

static void edit(hall *place, const reel_bytes *content) {
    reel_file_change change = {"wind.wav", content->data, content->size};
    assert_true(reel_world_step(place->world,
                                &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
}

static void a_missing_sound_warns_once_and_plays_when_it_arrives(void **state) {
    hall *place = *state;
    reel_world *world = place->world;
    for (int level = 0; level < 3; level++) {
        assert_true(next_seen(world, reel_sound_play(world, "wind.wav", NULL))->volume > 0);
        stage_run(world, 40);
        reel_switch_level(world, "next");
        stage_run(world, 1);
    }
    reel_voice wind = reel_sound_play(world, "wind.wav", &(reel_voice_def){.loop = true});
    assert_near(next_seen(world, wind)->volume, 0, 0);
    assert_int_equal(place->warning_count, 1);
    assert_contains(place->warning.message, "wind.wav: no such file");

    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/new.wav", place->folder);
    reel_sound_writer *writer = reel_sound_writer_open(path, 1, 8000, NULL);
    reel_sound_writer_add(writer, (float[6000]){0}, 6000);
    reel_bytes file = {0};
    assert_true(reel_sound_writer_finish(writer, NULL) && reel_file_read(path, &file, NULL));
    edit(place, &file);
    assert_near(next_seen(world, wind)->volume, 1, 1e-6);
    edit(place, &(reel_bytes){file.data, 10});
    assert_int_equal(place->warning_count, 2);
    assert_near(reel_sound_length(world, "wind.wav"), 0.75, 1e-9);
    reel_sound_writer_destroy(writer);
    reel_bytes_free(&file);
}

static void misuse_is_refused(void **state) {
    reel_world *world = ((hall *)*state)->world;
    reel_sound_play(world, NULL, NULL);
    assert_refused(world, "a sound needs a name");
    reel_sound_play(world, "synth:con", NULL);
    assert_refused(world, "did you mean 'synth:coin'");
    reel_sound_play(world, "half", &(reel_voice_def){.bus = 9});
    assert_refused(world, "bus");
    reel_sound_play_at(world, "half", reel_v3(NAN, 0, 0), NULL);
    assert_refused(world, "position: expected finite numbers");
    reel_voice_set_pitch(world, (reel_voice){0}, 0);
    assert_refused(world, "pitch: expected 0.01 to 16, not 0");
    reel_sound_listen(world, (reel_entity){0}, 4);
    assert_refused(world, "player: expected 1 to 4, not 5");
    reel_sound_define_samples(world, "slow", (float[]){0}, 1, 0);
    assert_refused(world, "slow: has 0 samples a second");
}

#define HALL_TEST(test) cmocka_unit_test_setup_teardown(test, open_hall, close_hall)

int main(void) {
    const struct CMUnitTest tests[] = {
        HALL_TEST(a_voice_lasts_its_length_over_its_pitch),
        HALL_TEST(pause_and_time_scale_leave_music_alone),
        HALL_TEST(music_cross_fades_at_constant_power),
        HALL_TEST(voices_follow_entities_and_loops_end_with_them),
        HALL_TEST(the_oldest_and_least_give_way),
        HALL_TEST(voices_rewind_with_the_world),
        HALL_TEST(a_missing_sound_warns_once_and_plays_when_it_arrives),
        HALL_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
