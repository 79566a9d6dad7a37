// An offline mixer with a soundscape that tests write by hand, and measures of what comes out.
#ifndef REEL_TEST_BOOTH_H
#define REEL_TEST_BOOTH_H

#include <reel/audio.h>

#include "testing.h"

enum {
    TICK_FRAMES = REEL_SAMPLE_RATE / 60,
    LEFT = 0,
    RIGHT = 1
};

typedef struct booth {
    reel_audio *audio;
    reel_assets *assets;
    reel_picture_voice voices[200];
    reel_sound_zone_def zones[2];
    reel_soundscape scape;
    reel_audio_frame frame;
    // Added to every voice's position, and to the first listener's, in each tick.
    reel_vec3 voice_step, listener_step;
    // What the last `booth_run` heard.
    float *samples;
    int frames;
    int warning_count;
    reel_error warning;
} booth;

#define BOOTH_TEST(test) cmocka_unit_test_setup_teardown(test, booth_setup, booth_teardown)
int booth_setup(void **state);
int booth_teardown(void **state);
// Replaces the mixer by one that opens a device.
void booth_go_live(booth *room);

// A sine of amplitude 0.25 whose frequency rises by `step` at each whole second. The right channel
// of a stereo one is silent.
reel_asset_id booth_sine(booth *room, double frequency, double step, double seconds, int channels);
// A voice that begins in the next tick.
reel_picture_voice *booth_play(booth *room, reel_asset_id sound);
// Moves the voices on, as a world does, without telling the mixer.
void booth_tick(booth *room);
// Runs ticks and keeps their sound.
void booth_run(booth *room, int ticks);

// The amplitude that a sine of the same power has.
double booth_level(const booth *room, int side);
// The amplitude of one frequency, on the left.
double booth_level_at(const booth *room, double frequency);
// From the rising zero crossings on the left.
double booth_frequency(const booth *room);
// The largest change from one sample to the next, on the left.
double booth_steepest(const booth *room);

#endif
