// Sound files of every format, whole and damaged; MIDI; and the synthesiser.
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/random.h>
#include <reel/synth.h>

#include "testing.h"

enum {
    RATE = 22050,
    FRAMES = RATE / 2
};

static const struct {
    const char *name;
    int format;
    double tolerance;
} formats[] = {{"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 0.01},
               {"wav", SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 1e-6},
               {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 1e-6},
               {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 0.06},
               {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 0.06}};

// libsndfile 1.2.0 leaks one block whenever it refuses a damaged Vorbis header.
const char *__lsan_default_suppressions(void) {
    return "leak:vorbis_info_init";
}

// A rising tone, so that no two places in it are alike.
static float sweep(int frame, int channel) {
    double time = (double)frame / RATE;
    return (float)sin(2 * REEL_PI * (200 + 300 * time) * time) * (channel ? 0.1f : 0.5f);
}

static reel_bytes encode_sweep(int format) {
    const char *path = test_write(test_folder(), "sweep", "");
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, 2, format});
    assert_non_null(file);
    for (int frame = 0; frame < FRAMES; frame++)
        sf_writef_float(file, (float[]){sweep(frame, 0), sweep(frame, 1)}, 1);
    sf_close(file);
    reel_bytes bytes = {0};
    assert_true(reel_file_read(path, &bytes, NULL));
    return bytes;
}

static bool read_copy(void *context, const char *path, size_t most, reel_bytes *bytes,
                      reel_error *error) {
    (void)most;
    (void)path;
    (void)error;
    const reel_bytes *file = context;
    *bytes = (reel_bytes){0};
    reel_bytes_append(bytes, file->data, file->size);
    return true;
}

static reel_sound *load(const void *data, size_t size, reel_error *error) {
    reel_bytes file = {(uint8_t *)data, size};
    return reel_sound_load((reel_source){read_copy, &file}, "song.dat", error);
}

static void every_format_reads_and_seeks_to_the_frame(void **state) {
    (void)state;
    for (int i = 0; i < REEL_COUNT(formats); i++) {
        reel_bytes file = encode_sweep(formats[i].format);
        reel_sound *sound = load(file.data, file.size, NULL);
        reel_sound_facts facts = reel_sound_describe(sound);
        assert_string_equal(facts.format, formats[i].name);
        assert_int_equal(facts.frames, FRAMES);
        assert_int_equal(facts.sample_rate, RATE);
        reel_sound_reader *stereo = reel_sound_reader_open(sound, 2, NULL, NULL);
        reel_sound_reader *mono = reel_sound_reader_open(sound, 1, NULL, NULL);
        reel_sound_destroy(sound);
        const int starts[] = {7001, FRAMES, 1234, 4000};
        for (int j = 0; j < REEL_COUNT(starts); j++) {
            float both[2 * 1500], mixed[1500];
            reel_sound_reader_seek(stereo, starts[j]);
            reel_sound_reader_seek(mono, starts[j]);
            reel_sound_reader_read(stereo, both, 1500);
            reel_sound_reader_read(mono, mixed, 1500);
            for (int k = 0; k < 2 * 1500; k++) {
                float expected = starts[j] < FRAMES ? sweep(starts[j] + k / 2, k % 2) : 0;
                assert_near(both[k], expected, formats[i].tolerance);
                assert_near(mixed[k / 2], (both[k & ~1] + both[k | 1]) / 2, 1e-6);
            }
        }
        reel_sound_reader_close(stereo);
        reel_sound_reader_close(mono);
        reel_bytes_free(&file);
    }
}

// A synthesiser that only writes down what it is sent, and when.
typedef struct listener {
    reel_bytes log;
    int64_t frame;
} listener;

static void *open_listener(void *context, const bool *programs, reel_error *error) {
    (void)error;
    for (int i = 0; i < 256; i++)
        if (programs[i])
            reel_bytes_print(&((listener *)context)->log, "uses %d,", i);
    return context;
}

static void send_to_listener(void *synth, const uint8_t *message) {
    listener *ear = synth;
    if (message[0] >> 4 != 0xb)
        reel_bytes_print(&ear->log, "%g %x %d %d,", (double)ear->frame / REEL_SAMPLE_RATE,
                         message[0], message[1], message[2]);
}

static void render_listener(void *synth, float *samples, int frames) {
    memset(samples, 0, (size_t)frames * 2 * sizeof(float));
    ((listener *)synth)->frame += frames;
}

static void close_listener(void *context, void *synth) {
    assert_ptr_equal(context, synth);
}

static void read_seconds(reel_sound_reader *reader, double seconds) {
    float samples[2 * 441];
    for (int i = 0; i < seconds * 100; i++)
        reel_sound_reader_read(reader, samples, 441);
}

static void expect_good_or_refused(const reel_bytes *file) {
    reel_error error;
    reel_sound *sound = load(file->data, file->size, &error);
    if (!sound) {
        assert_contains(error.message, "song.dat: ");
        return;
    }
    listener ear = {0};
    reel_midi_synth midi = {open_listener,   NULL,           send_to_listener,
                            render_listener, close_listener, &ear};
    reel_sound_reader *reader = reel_sound_reader_open(sound, 2, &midi, NULL);
    assert_true(reel_sound_describe(sound).seconds > 0);
    reel_sound_reader_seek(reader, reel_sound_describe(sound).frames / 2);
    read_seconds(reader, 0.3);
    reel_sound_reader_close(reader);
    reel_sound_destroy(sound);
    reel_bytes_free(&ear.log);
}

// 96 ticks a beat. The first track doubles the speed after one beat; an unknown chunk follows it.
static const char song[] = "MThd\0\0\0\6\0\1\0\2\0\x60"
                           "MTrk\0\0\0\x0b\x60\xff\x51\3\x03\xd0\x90\0\xff\x2f\0"
                           "Junk\0\0\0\1?"
                           "MTrk\0\0\0\x19\0\xc1\x28\0\xf0\1\xf7\x30\x91\x45\x64\x81\x10\x45\0"
                           "\0\x3c\x50\x60\x3c\0\x60\xff\x2f\0";

static void damage(reel_bytes file) {
    reel_rng rng = {1};
    for (int round = 0; round < 10 * test_seeds(100); round++) {
        reel_bytes copy = {0};
        reel_bytes_append(&copy, file.data, file.size);
        if (round % 2)
            copy.size = (size_t)reel_rng_int(&rng, 0, (int64_t)file.size);
        else
            copy.data[reel_rng_int(&rng, 0, round % 4 ? 60 : (int64_t)file.size - 1)] ^=
                1 << round % 7;
        expect_good_or_refused(&copy);
        reel_bytes_free(&copy);
    }
}

static void damaged_files_are_played_as_far_as_they_go_or_refused(void **state) {
    (void)state;
    damage((reel_bytes){(uint8_t *)song, sizeof song - 1});
    for (int i = 0; i < REEL_COUNT(formats); i++) {
        reel_bytes file = encode_sweep(formats[i].format);
        damage(file);
        reel_sound *cut = load(file.data, file.size * 4 / 5, NULL);
        // An MP3 file keeps the length in its header, and ends in silence.
        assert_true(!cut || strcmp(formats[i].name, "mp3") == 0 ||
                    reel_sound_describe(cut).frames < FRAMES);
        reel_sound_destroy(cut);
        reel_bytes_free(&file);
    }
    reel_error error;
    assert_null(load("<html>Not found</html>", 22, &error));
    assert_contains(error.message, "not a WAV, Ogg, FLAC, MP3 or MIDI file");
    assert_null(load(song, 50, &error));
    assert_contains(error.message, "at byte 50: it is cut short");
}

static void midi_keeps_time_through_tempo_changes_and_seeks(void **state) {
    (void)state;
    reel_sound *sound = load(song, sizeof song - 1, NULL);
    assert_near(reel_sound_describe(sound).seconds, 1.25, 1e-9);
    assert_int_equal(reel_sound_describe(sound).notes, 2);
    reel_error error;
    assert_null(reel_sound_reader_open(sound, 2, NULL, &error));
    assert_contains(error.message, "no MIDI instruments");

    listener ear = {0};
    reel_midi_synth midi = {open_listener,   NULL,           send_to_listener,
                            render_listener, close_listener, &ear};
    reel_sound_reader *reader = reel_sound_reader_open(sound, 2, &midi, NULL);
    read_seconds(reader, 0.9);
    reel_sound_reader_seek(reader, REEL_SAMPLE_RATE / 2);
    read_seconds(reader, 1);
    assert_string_equal(ear.log.data, "uses 40,0 c1 40 0,0.25 91 69 100,0.75 91 69 0,0.75 91 60 80,"
                                      "0.9 81 60 0,0.9 c1 40 0,0.9 91 69 100,"
                                      "1.15 91 69 0,1.15 91 60 80,1.4 91 60 0,");
    reel_sound_reader_close(reader);
    reel_sound_destroy(sound);
    reel_bytes_free(&ear.log);
}

// One second of a tone, which the caller frees.
static float *render(reel_tone_def tone) {
    reel_sound *sound = reel_sound_synthesize("tone", &tone, 1, NULL);
    reel_sound_reader *reader = reel_sound_reader_open(sound, 1, NULL, NULL);
    float *samples = malloc(REEL_SAMPLE_RATE * sizeof(float));
    reel_sound_reader_read(reader, samples, REEL_SAMPLE_RATE);
    reel_sound_reader_close(reader);
    reel_sound_destroy(sound);
    return samples;
}

// Over the tenth of a second from `start`.
static double amplitude(reel_tone_def tone, double start, double frequency) {
    float *samples = render(tone);
    double real = 0, imaginary = 0;
    int first = (int)(start * REEL_SAMPLE_RATE), count = REEL_SAMPLE_RATE / 10;
    for (int i = first; i < first + count; i++) {
        real += samples[i] * cos(2 * REEL_PI * frequency * i / REEL_SAMPLE_RATE);
        imaginary += samples[i] * sin(2 * REEL_PI * frequency * i / REEL_SAMPLE_RATE);
    }
    free(samples);
    return 2 * hypot(real, imaginary) / count;
}

static void waves_have_the_harmonics_of_their_series(void **state) {
    (void)state;
    const double pi = REEL_PI,
                 series[][3] = {[REEL_WAVE_SINE] = {1, 0, 0},
                                [REEL_WAVE_TRIANGLE] = {8 / (pi * pi), 0, 8 / (9 * pi * pi)},
                                [REEL_WAVE_SQUARE] = {4 / pi, 0, 4 / (3 * pi)},
                                [REEL_WAVE_SAW] = {2 / pi, 1 / pi, 2 / (3 * pi)}};
    for (int wave = 0; wave < REEL_COUNT(series); wave++) {
        reel_tone_def tone = {wave, 300, .volume = 1, .hold = 0.2f};
        for (int i = 0; i < 3; i++)
            assert_near(amplitude(tone, 0.1, 300 * (i + 1)), series[wave][i], 0.005);
    }
    // Unsoftened, the 14th harmonic would fold down to here at 2 / (14 pi), or 0.045.
    reel_tone_def shrill = {REEL_WAVE_SAW, 3000, .volume = 1, .hold = 0.2f};
    assert_near(amplitude(shrill, 0.1, REEL_SAMPLE_RATE - 14 * 3000), 0, 0.001);
}

static void tones_follow_their_notes_filters_and_envelope(void **state) {
    (void)state;
    reel_tone_def tune = {.frequency = 500,
                          .hold = 0.9f,
                          .notes = (float[]){0, 12},
                          .note_count = 2,
                          .note_length = 0.3f};
    assert_near(amplitude(tune, 0.1, 500), 0.5, 0.005);
    assert_near(amplitude(tune, 0.7, 1000), 0.5, 0.005);
    assert_near(amplitude((reel_tone_def){.frequency = 500, .hold = 1, .low_pass = 500}, 0.1, 500),
                0.5 / sqrt(2), 0.005);
    assert_near(amplitude((reel_tone_def){.frequency = 500, .hold = 1, .high_pass = 500}, 0.1, 500),
                0.5 / sqrt(2), 0.005);
    reel_tone_def late = {.frequency = 500, .delay = 0.2f, .attack = 0.1f, .decay = 0.1f};
    assert_near(amplitude(late, 0.1, 500), 0, 1e-9);
    assert_near(amplitude(late, 0.2, 500), 0.25, 0.005);
    assert_near(amplitude(late, 0.3, 500), 0.125, 0.005);

    // A slide from 100 Hz to 400 Hz in a second makes 300 / ln 4 waves.
    float *samples =
        render((reel_tone_def){.frequency = 100, .end_frequency = 400, .hold = 0.695f});
    int waves = 0;
    for (int i = 1; i < REEL_SAMPLE_RATE; i++)
        waves += samples[i - 1] < 0 && samples[i] >= 0;
    assert_near(waves, 300 / log(4), 1);
    free(samples);
    samples = render((reel_tone_def){.frequency = 100.25f, .hold = 1, .loop = true});
    assert_near(samples[0], samples[REEL_SAMPLE_RATE - 1], 0.01);
    free(samples);
}

static void bad_tones_are_refused(void **state) {
    (void)state;
    reel_error error;
    assert_null(reel_sound_synthesize("zap", (reel_tone_def[]){{0}, {.duty = 2}}, 2, &error));
    assert_contains(error.message, "zap: tone 2: ");
    assert_null(reel_sound_synthesize("hum", &(reel_tone_def){.loop = true}, 1, &error));
    assert_contains(error.message, "give it a hold");
    assert_null(reel_sound_preset("synth:con", &error));
    assert_contains(error.message, "did you mean 'synth:coin'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_reads_and_seeks_to_the_frame),
        cmocka_unit_test(damaged_files_are_played_as_far_as_they_go_or_refused),
        cmocka_unit_test(midi_keeps_time_through_tempo_changes_and_seeks),
        cmocka_unit_test(waves_have_the_harmonics_of_their_series),
        cmocka_unit_test(tones_follow_their_notes_filters_and_envelope),
        cmocka_unit_test(bad_tones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
