// Opens a device, notices its loss and finds another.
#include "audio/audio.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#define SEARCH_INTERVAL 1.0

enum {
    // A sound server may take a few seconds to come back.
    TRIES_AFTER_A_LOSS = 5
};

static bool create_context(reel_audio *audio) {
    audio_output *output = &audio->output;
    const ALCint live[] = {ALC_MAX_AUXILIARY_SENDS, AUDIO_REVERBS, ALC_OUTPUT_LIMITER_SOFT,
                           ALC_TRUE, 0};
    const ALCint offline[][2] = {{ALC_MAX_AUXILIARY_SENDS, AUDIO_REVERBS},
                                 {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                 {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                 {ALC_FREQUENCY, REEL_SAMPLE_RATE},
                                 {ALC_HRTF_SOFT, ALC_FALSE},
                                 {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
                                 {0}};
    output->context =
        alcCreateContext(output->device, audio->def.offline ? (const ALCint *)offline : live);
    return output->context && alcSetThreadContext(output->context);
}

bool output_open(reel_audio *audio, reel_error *error) {
    audio_output *output = &audio->output;
    output->device = audio->def.offline ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (!output->device || !create_context(audio)) {
        output_close(audio);
        return reel_fail(error, "%s",
                         audio->def.offline ? "OpenAL cannot mix into a buffer"
                                            : "there is no sound device, so the game is silent");
    }
    // Distance and Doppler are worked out in space.c, since they also decide which voices are
    // heard.
    alDistanceModel(AL_NONE);
    alDopplerFactor(0);
    alGenFilters(1, &output->filter);
    alFilteri(output->filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alGenEffects(1, &output->effect);
    alEffecti(output->effect, AL_EFFECT_TYPE, AL_EFFECT_EAXREVERB);
    for (int i = 0; i < AUDIO_REVERBS; i++)
        alGenAuxiliaryEffectSlots(1, &output->reverbs[i].slot);
    return true;
}

static void delete_objects(audio_output *output) {
    for (int i = 0; i < AUDIO_CHANNELS; i++)
        channel_free(&output->channels[i]);
    for (int i = 0; i < output->clip_count; i++)
        alDeleteBuffers(1, &output->clips[i].buffer);
    for (int i = 0; i < AUDIO_REVERBS; i++)
        alDeleteAuxiliaryEffectSlots(1, &output->reverbs[i].slot);
    alDeleteEffects(1, &output->effect);
    alDeleteFilters(1, &output->filter);
}

void output_close(reel_audio *audio) {
    audio_output *output = &audio->output;
    if (output->context && alcSetThreadContext(output->context)) {
        delete_objects(output);
        alcSetThreadContext(NULL);
    }
    if (output->context)
        alcDestroyContext(output->context);
    if (output->device)
        alcCloseDevice(output->device);
    free(output->clips);
    memset(output, 0, sizeof *output);
    audio->voices.count = 0;
}

static uint64_t hash_devices(void) {
    uint64_t hash = 1;
    const char *name = alcGetString(NULL, ALC_ALL_DEVICES_SPECIFIER);
    for (; name && *name; name += strlen(name) + 1)
        hash = reel_hash_text(hash, name);
    return hash;
}

// A failed try is slow and some drivers print about it, so it is repeated only with a reason.
static void search(reel_audio *audio, double elapsed) {
    audio->search_wait -= elapsed;
    if (audio->search_wait > 0)
        return;
    audio->search_wait = SEARCH_INTERVAL;
    uint64_t devices = hash_devices();
    if (devices == audio->known_devices && audio->tries_left == 0)
        return;
    audio->known_devices = devices;
    audio->tries_left -= audio->tries_left > 0;
    reel_error error;
    if (!output_open(audio, &error))
        audio_warn(audio, error.message);
}

bool output_attend(reel_audio *audio, double elapsed) {
    audio_output *output = &audio->output;
    ALCint is_connected = ALC_TRUE;
    if (output->device && !audio->def.offline)
        alcGetIntegerv(output->device, ALC_CONNECTED, 1, &is_connected);
    if (!is_connected) {
        output_close(audio);
        audio_warn(audio, "the sound device was lost; sound moves to the default one");
        audio->tries_left = TRIES_AFTER_A_LOSS;
    }
    if (output->device)
        audio->search_wait -= elapsed;
    else
        search(audio, elapsed);
    return output->device && alcSetThreadContext(output->context);
}
