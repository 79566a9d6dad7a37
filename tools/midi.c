#include "midi.h"

#include <fluidsynth.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define GAIN 0.4

enum {
    PROGRAMS = 128,
    DRUM_BANK = 128,
    POLYPHONY = 96
};

static const char *const soundfonts[] = {"/usr/share/sounds/sf3/FluidR3Mono_GM.sf3",
                                         "/usr/share/sounds/sf3/default-GM.sf3",
                                         "/usr/share/sounds/sf2/default-GM.sf2"};

static const char *find_soundfont(reel_error *error) {
    const char *chosen = getenv("REEL_SOUNDFONT");
    if (chosen && *chosen)
        return chosen;
    for (int i = 0; i < REEL_COUNT(soundfonts); i++)
        if (reel_file_exists(soundfonts[i]))
            return soundfonts[i];
    reel_fail(error, "MIDI needs instruments: install fluidr3mono-gm-soundfont, or name a "
                     "SoundFont in REEL_SOUNDFONT");
    return NULL;
}

static void destroy_synth(fluid_synth_t *synth) {
    fluid_settings_t *settings = fluid_synth_get_settings(synth);
    delete_fluid_synth(synth);
    delete_fluid_settings(settings);
}

static fluid_synth_t *create_synth(reel_error *error) {
    const char *soundfont = find_soundfont(error);
    if (!soundfont)
        return NULL;
    for (int level = FLUID_PANIC; level <= FLUID_DBG; level++)
        fluid_set_log_function(level, NULL, NULL);
    // Without this, making the settings probes every sound driver.
    fluid_audio_driver_register((const char *[]){NULL});
    fluid_settings_t *settings = new_fluid_settings();
    fluid_settings_setnum(settings, "synth.sample-rate", REEL_SAMPLE_RATE);
    fluid_settings_setnum(settings, "synth.gain", GAIN);
    fluid_settings_setint(settings, "synth.polyphony", POLYPHONY);
    fluid_settings_setint(settings, "synth.dynamic-sample-loading", 1);
    fluid_settings_setint(settings, "synth.lock-memory", 0);
    fluid_settings_setint(settings, "synth.threadsafe-api", 0);
    fluid_synth_t *synth = settings ? new_fluid_synth(settings) : NULL;
    // Presets are not selected yet, since that would unpack the piano for every song.
    if (synth && fluid_is_soundfont(soundfont) &&
        fluid_synth_sfload(synth, soundfont, false) != FLUID_FAILED)
        return synth;
    reel_fail(error, "%s: cannot be read as a SoundFont", soundfont);
    if (synth)
        destroy_synth(synth);
    else if (settings)
        delete_fluid_settings(settings);
    return NULL;
}

// Unpacking instruments takes many frames' time, so a thread does it.
typedef struct loaded_synth {
    fluid_synth_t *fluid;
    bool programs[2 * PROGRAMS];
    pthread_t loader;
    bool has_loader;
    atomic_bool is_loaded;
} loaded_synth;

static void *load_instruments(void *context) {
    loaded_synth *synth = context;
    int font = fluid_sfont_get_id(fluid_synth_get_sfont(synth->fluid, 0));
    for (int i = 0; i < REEL_COUNT(synth->programs); i++)
        if (synth->programs[i])
            fluid_synth_pin_preset(synth->fluid, font, i < PROGRAMS ? 0 : DRUM_BANK, i % PROGRAMS);
    atomic_store(&synth->is_loaded, true);
    return NULL;
}

static void *open_synth(void *context, const bool *programs, reel_error *error) {
    midi_rack *rack = context;
    loaded_synth *synth = calloc(1, sizeof *synth);
    if (!synth) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    synth->fluid = rack->spare_count > 0 ? rack->spares[--rack->spare_count] : create_synth(error);
    if (!synth->fluid) {
        free(synth);
        return NULL;
    }
    memcpy(synth->programs, programs, sizeof synth->programs);
    synth->has_loader = pthread_create(&synth->loader, NULL, load_instruments, synth) == 0;
    if (!synth->has_loader)
        load_instruments(synth);
    return synth;
}

static bool is_ready(void *synth) {
    return atomic_load(&((loaded_synth *)synth)->is_loaded);
}

static fluid_synth_t *when_loaded(loaded_synth *synth) {
    if (synth->has_loader)
        pthread_join(synth->loader, NULL);
    synth->has_loader = false;
    return synth->fluid;
}

static void send(void *loaded, const uint8_t *message) {
    fluid_synth_t *synth = when_loaded(loaded);
    int channel = message[0] & 0xf, first = message[1], second = message[2];
    switch (message[0] & 0xf0) {
    case 0x80:
        fluid_synth_noteoff(synth, channel, first);
        break;
    case 0x90:
        if (!fluid_synth_get_channel_preset(synth, channel))
            fluid_synth_program_change(synth, channel, 0);
        fluid_synth_noteon(synth, channel, first, second);
        break;
    case 0xa0:
        fluid_synth_key_pressure(synth, channel, first, second);
        break;
    case 0xb0:
        fluid_synth_cc(synth, channel, first, second);
        break;
    case 0xc0:
        fluid_synth_program_change(synth, channel, first);
        break;
    case 0xd0:
        fluid_synth_channel_pressure(synth, channel, first);
        break;
    default:
        fluid_synth_pitch_bend(synth, channel, second << 7 | first);
    }
}

static void render(void *synth, float *samples, int frames) {
    fluid_synth_write_float(when_loaded(synth), frames, samples, 0, 2, samples, 1, 2);
}

static void close_synth(void *context, void *loaded) {
    midi_rack *rack = context;
    fluid_synth_t *synth = when_loaded(loaded);
    free(loaded);
    if (rack->spare_count == MIDI_SPARE_SYNTHS) {
        destroy_synth(synth);
        return;
    }
    fluid_synth_system_reset(synth);
    rack->spares[rack->spare_count++] = synth;
}

reel_midi_synth midi_rack_synth(midi_rack *rack) {
    return (reel_midi_synth){open_synth, is_ready, send, render, close_synth, rack};
}

void midi_rack_free(midi_rack *rack) {
    while (rack->spare_count > 0)
        destroy_synth(rack->spares[--rack->spare_count]);
}
