/// A small synthesiser for effects. A sound is one tone, or a few in layers; the same tones give
/// the same samples on every machine.
#ifndef REEL_SYNTH_H
#define REEL_SYNTH_H

#include <reel/sound_data.h>

/// The most tones in one sound.
#define REEL_MAX_TONES 64

/// The shape of a tone's wave.
typedef enum reel_wave {
    /// Pure, like a whistle.
    REEL_WAVE_SINE,
    /// Soft, like a flute.
    REEL_WAVE_TRIANGLE,
    /// Hollow, like an old console.
    REEL_WAVE_SQUARE,
    /// Buzzing, like brass or an engine.
    REEL_WAVE_SAW,
    /// A hiss without pitch, for the filters to shape.
    REEL_WAVE_NOISE,
} reel_wave;

/// A tone. It rises for `attack`, stays for `hold` and dies away for `decay`.
typedef struct reel_tone_def {
    /// Its wave.
    reel_wave wave;
    /// Its frequency at the start. @default 440 @range 1..20000 @unit Hz
    float frequency;
    /// The frequency that it slides to; 0 for no slide. @range 0..20000 @unit Hz
    float end_frequency;
    /// Its peak, where 1 is full scale. @default 0.5 @range 0..16
    float volume;
    /// The silence before it. @range 0..30 @unit s
    float delay;
    /// How long it rises. @default 0.005 @range 0..30 @unit s
    float attack;
    /// How long it stays. @range 0..30 @unit s
    float hold;
    /// How long it dies away. @default 0.3 @range 0..30 @unit s
    float decay;
    /// Semitones above `frequency` that it steps through; the last one stays. @count note_count
    /// @range -96..96
    const float *notes;
    /// How many notes there are.
    int note_count;
    /// How long each note lasts. @default 0.08 @range 0.001..30 @unit s
    float note_length;
    /// How far its pitch wavers, in semitones. @range 0..48
    float vibrato;
    /// How deeply its volume wavers. @range 0..1
    float tremolo;
    /// How fast both waver. @default 6 @range 0..1000 @unit Hz
    float waver_rate;
    /// The part of a square wave that is high. @default 0.5 @range 0.01..0.99
    float duty;
    /// How much of the wave is replaced by noise. @range 0..1
    float noise;
    /// Cuts what is above this frequency; 0 for nothing. @range 0..20000 @unit Hz
    float low_pass;
    /// The frequency that `low_pass` slides to; 0 for no slide. @range 0..20000 @unit Hz
    float end_low_pass;
    /// How much `low_pass` rings at its frequency. @range 0..1
    float resonance;
    /// Cuts what is below this frequency. @range 0..20000 @unit Hz
    float high_pass;
    /// Whether it lasts for `hold` alone and ends as it began, so that it loops without a seam.
    bool loop;
} reel_tone_def;

/// Makes a mono sound from tones that play together.
reel_sound *reel_sound_synthesize(const char *name, const reel_tone_def *tones, int count,
                                  reel_error *error);

/// Makes one of the built-in effects, whose names begin with `synth:`.
reel_sound *reel_sound_preset(const char *name, reel_error *error);

#endif
