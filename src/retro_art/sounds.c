// Sounds, as unsigned bytes at the mixer's rate.
#include "art.h"

#include <string.h>

#include "reel_fields.h"

enum {
    NOISE_LENGTH = 4096,
    // A voice steps through under 16 samples for each that it gives.
    OVERRUN = 16 * PICTURE_SAMPLES,
    LONGEST_SECONDS = 55,
};

static uint8_t to_byte(double sample) {
    return (uint8_t)(128 + lround(fmin(fmax(sample, -1), 1) * 127));
}

static double wave_at(const reel_retro_sound_def *def, double phase) {
    switch (def->wave) {
    case REEL_WAVE_TRIANGLE:
        return 1 - 4 * fabs(fmod(phase + 0.25, 1) - 0.5);
    case REEL_WAVE_SQUARE:
        // Around its own mean, so that a note does not thump as it starts.
        return ((phase < def->duty) - def->duty) / fmaxf(def->duty, 1 - def->duty);
    case REEL_WAVE_SAW:
        return 1 - 2 * phase;
    default:
        return reel_sin(2 * REEL_PI * phase);
    }
}

static void make_wave(reel_retro_sound_def *def, reel_bytes *samples) {
    bool is_noise = def->wave == REEL_WAVE_NOISE;
    uint32_t random = 1;
    for (int i = 0; i < (is_noise ? NOISE_LENGTH : ROM_CYCLE); i++) {
        random = random * 1664525U + 1013904223U;
        uint8_t sample = is_noise ? random >> 24 : to_byte(wave_at(def, (i + 0.5) / ROM_CYCLE));
        reel_bytes_append(samples, &sample, 1);
    }
    def->loop = true;
    def->frequency = (float)ART_SAMPLE_RATE / ROM_CYCLE;
}

// Each sample is the mean of those that it covers.
static bool resample(art_build *build, const reel_sound *sound, reel_bytes *samples) {
    reel_sound_facts facts = reel_sound_describe(sound);
    if (facts.is_midi)
        return reel_fail(build->error, "%s: MIDI has no samples; write its notes as a song",
                         facts.name);
    if (facts.seconds > LONGEST_SECONDS)
        return reel_fail(build->error, "%s: it lasts %.0f seconds. Cut it to %d", facts.name,
                         facts.seconds, LONGEST_SECONDS);
    float *input = art_alloc(build, ((size_t)facts.frames + 1) * sizeof *input);
    reel_sound_reader *reader = input ? reel_sound_reader_open(sound, 1, NULL, build->error) : NULL;
    if (!reader)
        return false;
    reel_sound_reader_read(reader, input, (int)facts.frames);
    reel_sound_reader_close(reader);
    for (int64_t i = 0; i == 0 || i * facts.sample_rate < facts.frames * ART_SAMPLE_RATE; i++) {
        int64_t from = i * facts.sample_rate / ART_SAMPLE_RATE, at = from;
        double sum = 0;
        do
            sum += input[at++];
        while (at < facts.frames && at < (i + 1) * facts.sample_rate / ART_SAMPLE_RATE);
        reel_bytes_append(samples, &(uint8_t){to_byte(sum / (double)(at - from))}, 1);
    }
    return true;
}

static bool make_samples(art_build *build, const char *name, reel_retro_sound_def *def,
                         reel_bytes *samples) {
    bool has_file = def->file && def->file[0];
    if (!has_file && def->tone_count == 0) {
        make_wave(def, samples);
        return true;
    }
    reel_sound *sound = !has_file
                            ? reel_sound_synthesize(name, def->tone, def->tone_count, build->error)
                        : strncmp(def->file, "synth:", 6) == 0
                            ? reel_sound_preset(def->file, build->error)
                            : reel_sound_load(build->source, def->file, build->error);
    bool is_made = sound && resample(build, sound, samples);
    reel_sound_destroy(sound);
    return is_made;
}

static uint32_t left_after_a_frame(double half_life) {
    return half_life > 0
               ? (uint32_t)fmin(256 * reel_pow(0.5, 1 / (half_life * ART_FRAME_RATE)), 255)
               : 256;
}

bool art_store_sound(art_build *build, const reel_data_entry *entry) {
    reel_retro_sound_def def = {0};
    reel_bytes samples = {0};
    const char *name = entry->values[0].text;
    if (!art_read(build, entry, (reel_data_target){&reel_retro_sound_def_fields, &def}))
        return false;
    bool is_made = make_samples(build, name, &def, &samples);
    size_t count = samples.size;
    for (size_t i = 0; is_made && !samples.failed && i < OVERRUN; i++)
        reel_bytes_append(&samples, &(uint8_t){def.loop ? samples.data[i] : 128}, 1);
    is_made = is_made && (!samples.failed || art_fail_memory(build));
    rom_sound sound = {{is_made ? art_store(build, samples.data, samples.size) : 0, count},
                       def.loop,
                       (uint32_t)(def.volume * ROM_FULL_VOLUME),
                       left_after_a_frame(def.decay),
                       left_after_a_frame(def.release)};
    reel_bytes_free(&samples);
    if (!is_made)
        return art_fail_at(build, entry);
    if (!art_add_name(build, entry, name, ROM_SOUND, art_store(build, &sound, sizeof sound)))
        return false;
    build->names[build->name_count - 1].frequency = def.frequency;
    return true;
}
