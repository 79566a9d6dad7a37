// The built-in effects, so that a game has sound before it has any files.
#include <reel/synth.h>

#include <string.h>

static const float fourth[] = {0, 5}, major_climb[] = {0, 4, 7, 12, 16, 19, 24};
static const float minor_fall[] = {0, -1, -2, -5};

static const struct preset {
    const char *name;
    int count;
    reel_tone_def tones[3];
} presets[] = {
    {"synth:blip", 1, {{REEL_WAVE_TRIANGLE, 880, .volume = 0.25f, .hold = 0.03f, .decay = 0.08f}}},
    {"synth:click",
     2,
     {{REEL_WAVE_SINE, 1500, 700, .volume = 0.35f, .attack = 0.001f, .decay = 0.04f},
      {REEL_WAVE_NOISE, .volume = 0.15f, .attack = 0.001f, .decay = 0.015f, .high_pass = 3000}}},
    {"synth:coin",
     1,
     {{REEL_WAVE_SQUARE, 988, .volume = 0.2f, .hold = 0.1f, .decay = 0.4f, .notes = fourth,
       .note_count = REEL_COUNT(fourth), .low_pass = 7000}}},
    {"synth:engine",
     3,
     {{REEL_WAVE_SAW, 100, .volume = 0.2f, .hold = 1, .low_pass = 850, .resonance = 0.35f,
       .loop = true},
      {REEL_WAVE_SQUARE, 50, .volume = 0.13f, .hold = 1, .duty = 0.3f, .low_pass = 420,
       .loop = true},
      {REEL_WAVE_NOISE, .volume = 0.16f, .hold = 1, .tremolo = 0.9f, .waver_rate = 50,
       .low_pass = 1100, .loop = true}}},
    {"synth:explosion",
     2,
     {{REEL_WAVE_NOISE, .volume = 1.1f, .hold = 0.05f, .decay = 1.6f, .low_pass = 2200,
       .end_low_pass = 60},
      {REEL_WAVE_SINE, 90, 28, .volume = 0.4f, .decay = 0.9f}}},
    {"synth:gravel",
     2,
     {{REEL_WAVE_NOISE, .volume = 0.4f, .hold = 2, .tremolo = 0.6f, .waver_rate = 17,
       .low_pass = 2600, .high_pass = 500, .loop = true},
      {REEL_WAVE_NOISE, .volume = 0.5f, .hold = 2, .tremolo = 0.5f, .waver_rate = 7,
       .low_pass = 300, .loop = true}}},
    {"synth:hit",
     2,
     {{REEL_WAVE_SINE, 190, 50, .volume = 0.55f, .attack = 0.002f, .decay = 0.22f},
      {REEL_WAVE_NOISE, .volume = 0.6f, .attack = 0.001f, .decay = 0.12f, .low_pass = 3500,
       .end_low_pass = 400}}},
    {"synth:jump",
     1,
     {{REEL_WAVE_SQUARE, 220, 760, .volume = 0.2f, .hold = 0.06f, .decay = 0.2f, .duty = 0.3f,
       .low_pass = 3500}}},
    {"synth:laser",
     1,
     {{REEL_WAVE_SAW, 2000, 160, .volume = 0.3f, .hold = 0.04f, .decay = 0.25f, .low_pass = 6000}}},
    {"synth:lose",
     1,
     {{REEL_WAVE_SAW, 262, .volume = 0.25f, .hold = 0.7f, .decay = 0.6f, .notes = minor_fall,
       .note_count = REEL_COUNT(minor_fall), .note_length = 0.2f, .vibrato = 0.2f, .low_pass = 1800,
       .end_low_pass = 500}}},
    {"synth:power_up",
     1,
     {{REEL_WAVE_SQUARE, 330, .volume = 0.18f, .hold = 0.36f, .decay = 0.35f, .notes = major_climb,
       .note_count = REEL_COUNT(major_climb), .note_length = 0.06f, .low_pass = 5000}}},
    {"synth:rolling",
     1,
     {{REEL_WAVE_NOISE, .volume = 0.7f, .hold = 2, .low_pass = 600, .loop = true}}},
    {"synth:shot",
     2,
     {{REEL_WAVE_NOISE, .volume = 0.5f, .attack = 0.001f, .decay = 0.35f, .low_pass = 7000,
       .end_low_pass = 300},
      {REEL_WAVE_SINE, 160, 45, .volume = 0.33f, .attack = 0.001f, .decay = 0.18f}}},
    {"synth:skid",
     2,
     {{REEL_WAVE_TRIANGLE, 920, .volume = 0.14f, .hold = 2, .vibrato = 0.5f, .tremolo = 0.4f,
       .waver_rate = 13, .noise = 0.15f, .loop = true},
      {REEL_WAVE_NOISE, .volume = 0.2f, .hold = 2, .low_pass = 1400, .resonance = 0.9f,
       .high_pass = 700, .loop = true}}},
    {"synth:splash",
     2,
     {{REEL_WAVE_NOISE, .volume = 0.55f, .attack = 0.02f, .decay = 0.7f, .tremolo = 0.4f,
       .waver_rate = 23, .low_pass = 6000, .end_low_pass = 1200, .high_pass = 500},
      {REEL_WAVE_SINE, 240, 700, .volume = 0.25f, .delay = 0.03f, .decay = 0.14f}}},
    {"synth:step",
     2,
     {{REEL_WAVE_NOISE, .volume = 0.6f, .decay = 0.11f, .low_pass = 1100, .end_low_pass = 300},
      {REEL_WAVE_SINE, 110, 60, .volume = 0.2f, .decay = 0.08f}}},
};

reel_sound *reel_sound_preset(const char *name, reel_error *error) {
    reel_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < REEL_COUNT(presets); i++) {
        if (strcmp(presets[i].name, name) == 0)
            return reel_sound_synthesize(name, presets[i].tones, presets[i].count, error);
        reel_suggestion_offer(&suggestion, presets[i].name);
    }
    reel_fail(error, "%s: no such built-in sound%s", name, suggestion.hint);
    return NULL;
}
