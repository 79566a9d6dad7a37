// Renders tones: an oscillator, two filters and an envelope.
#include <reel/synth.h>

#include <stdlib.h>

#include <reel/math.h>
#include <reel/random.h>

#include "reel_fields.h"

#define LOG_OF_SEMITONE 0.05776226504666211

enum {
    // Pitch, filters and tremolo change this often.
    CONTROL_FRAMES = 32,
    // A loop's end is blended into its start over this many frames.
    SEAM_FRAMES = 2048
};

typedef struct tone_state {
    double phase, step;
    // The logarithms of how far each slides.
    double pitch_slide, low_slide;
    float tremolo;
    // The low-pass is a state-variable filter in Zavalishin's trapezoidal form.
    float low_gain, low_scale, band, low;
    float high_gain, below_high;
    reel_rng rng;
} tone_state;

static double tone_seconds(const reel_tone_def *tone) {
    return tone->loop ? tone->hold : (double)tone->attack + tone->hold + tone->decay;
}

static int frames_in(double seconds) {
    return (int)(seconds * REEL_SAMPLE_RATE + 0.5);
}

static double slide_of(double from, double to) {
    return from > 0 && to > 0 ? reel_log(to / from) : 0;
}

static double raised(double frequency, double logarithm) {
    return logarithm == 0 ? frequency : frequency * reel_exp(logarithm);
}

static float filter_gain(double frequency) {
    return (float)reel_tan(REEL_PI * frequency / REEL_SAMPLE_RATE);
}

static void steer(tone_state *state, const reel_tone_def *tone, double time) {
    double progress = fmin(time / tone_seconds(tone), 1);
    double waver = reel_sin(2 * REEL_PI * tone->waver_rate * time);
    double semitones = tone->vibrato * waver;
    if (tone->note_count > 0)
        semitones += tone->notes[(int)fmin(time / tone->note_length, tone->note_count - 1)];
    double frequency =
        raised(tone->frequency, state->pitch_slide * progress + semitones * LOG_OF_SEMITONE);
    state->step = fmin(frequency / REEL_SAMPLE_RATE, 0.49);
    state->tremolo = (float)(1 - tone->tremolo * (1 - waver) / 2);
    if (tone->low_pass > 0) {
        float damping = reel_lerp(1.414f, 0.08f, tone->resonance);
        state->low_gain = filter_gain(raised(tone->low_pass, state->low_slide * progress));
        state->low_scale = 1 / (1 + state->low_gain * (state->low_gain + damping));
    }
}

// Rounds off a jump from -1 to 1 at phase 0, which would otherwise alias (a "polyBLEP").
static double soften(double phase, double step) {
    if (phase < step)
        return -(1 - phase / step) * (1 - phase / step);
    double past = (phase - 1) / step + 1;
    return past > 0 ? past * past : 0;
}

static double wave_at(const reel_tone_def *tone, double phase, double step) {
    switch (tone->wave) {
    case REEL_WAVE_SINE:
        return reel_sin(2 * REEL_PI * phase);
    case REEL_WAVE_TRIANGLE:
        return phase < 0.25 ? 4 * phase : phase < 0.75 ? 2 - 4 * phase : 4 * phase - 4;
    case REEL_WAVE_SQUARE: {
        bool is_high = phase < tone->duty;
        double since_fall = phase - tone->duty + is_high, mean = 2.0 * tone->duty - 1;
        return (is_high ? 1 : -1) + soften(phase, step) - soften(since_fall, step) - mean;
    }
    case REEL_WAVE_SAW:
        return 2 * phase - 1 - soften(phase, step);
    default:
        return 0;
    }
}

static float next_sample(tone_state *state, const reel_tone_def *tone) {
    float sample = (float)wave_at(tone, state->phase, state->step);
    state->phase += state->step;
    state->phase -= state->phase >= 1;
    float noise = tone->wave == REEL_WAVE_NOISE ? 1 : tone->noise;
    if (noise > 0)
        sample = reel_lerp(sample, reel_rng_range(&state->rng, -1, 1), noise);
    if (tone->low_pass > 0) {
        float band = (state->band + state->low_gain * (sample - state->low)) * state->low_scale;
        sample = state->low + state->low_gain * band;
        state->band = 2 * band - state->band;
        state->low = 2 * sample - state->low;
    }
    float change = (sample - state->below_high) * state->high_gain;
    sample -= state->below_high + change;
    state->below_high += 2 * change;
    return sample * state->tremolo;
}

static float envelope(const reel_tone_def *tone, double time) {
    if (time < tone->attack)
        return (float)(time / tone->attack);
    double dying = time - tone->attack - tone->hold;
    double left = dying <= 0 ? 1 : fmax(1 - dying / tone->decay, 0);
    return (float)(left * left * left);
}

// A loop runs on past its end, and that part fades out over its start, which fades in.
static void add_tone(const reel_tone_def *tone, int index, float *samples) {
    int frames = frames_in(tone_seconds(tone));
    int seam = !tone->loop ? 0 : frames < SEAM_FRAMES ? frames : SEAM_FRAMES;
    float high = filter_gain(tone->high_pass);
    tone_state state = {.pitch_slide = slide_of(tone->frequency, tone->end_frequency),
                        .low_slide = slide_of(tone->low_pass, tone->end_low_pass),
                        .high_gain = high / (1 + high),
                        .rng = {(uint64_t)index}};
    for (int frame = 0; frame < frames + seam; frame++) {
        double time = (double)frame / REEL_SAMPLE_RATE;
        if (frame % CONTROL_FRAMES == 0)
            steer(&state, tone, time);
        float level = !tone->loop      ? envelope(tone, time)
                      : frame < seam   ? (float)frame / (float)seam
                      : frame < frames ? 1
                                       : 1 - (float)(frame - frames) / (float)seam;
        samples[frame < frames ? frame : frame - frames] +=
            next_sample(&state, tone) * level * tone->volume;
    }
}

// Returns how many frames the tones need, or 0.
static int resolve_tones(const char *name, const reel_tone_def *given, int count,
                         reel_tone_def *tones, reel_error *error) {
    if (count < 1 || count > REEL_MAX_TONES)
        return reel_fail(error, "%s: has %d tones; a sound has 1 to %d", name, count,
                         REEL_MAX_TONES);
    int frames = 0;
    for (int i = 0; i < count; i++) {
        tones[i] = given[i];
        if (!reel_fields_resolve(&reel_tone_def_fields, &tones[i], error))
            return reel_fail_within(error, "%s: tone %d", name, i + 1);
        int length = frames_in(tone_seconds(&tones[i]));
        if (length == 0)
            return reel_fail(error, "%s: tone %d has no length; give it a hold", name, i + 1);
        int end = frames_in(tones[i].delay) + length;
        frames = end > frames ? end : frames;
    }
    return frames;
}

reel_sound *reel_sound_synthesize(const char *name, const reel_tone_def *tones, int count,
                                  reel_error *error) {
    reel_tone_def resolved[REEL_MAX_TONES];
    int frames = resolve_tones(name, tones, count, resolved, error);
    if (frames == 0)
        return NULL;
    float *samples = calloc((size_t)frames, sizeof(float));
    if (!samples) {
        reel_fail(error, "%s: out of memory", name);
        return NULL;
    }
    for (int i = 0; i < count; i++)
        add_tone(&resolved[i], i, samples + frames_in(resolved[i].delay));
    reel_sound *sound = reel_sound_from_samples(name, samples, frames, 1, REEL_SAMPLE_RATE, error);
    free(samples);
    return sound;
}
