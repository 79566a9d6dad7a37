// Matches a soundscape's voices with those of the frame before, and gives channels to the ones
// that matter most.
#include "audio/audio.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#define QUIETEST_GAIN 1e-4f
// A voice that began since the last frame, and no longer ago than this, is heard from its start.
#define FRESH_SECONDS 0.3
// A shorter sound from before a jump is left out.
#define SHORTEST_RESUMED 2.0
// A voice that has a channel keeps it against one that is not this much louder.
#define HOLDING_ADVANTAGE 1.5f
#define MOST_DRIFT 0.08

void audio_warn(reel_audio *audio, const char *message) {
    uint64_t hash = reel_hash_text(0, message);
    for (int i = 0; i < audio->warning_count; i++)
        if (audio->warnings[i] == hash)
            return;
    if (REEL_RESERVE(NULL, audio->warnings, audio->warning_capacity, audio->warning_count + 1))
        audio->warnings[audio->warning_count++] = hash;
    if (audio->def.warn)
        audio->def.warn(audio->def.context, message);
}

reel_audio *reel_audio_create(const reel_audio_def *def, reel_error *error) {
    reel_audio *audio = calloc(1, sizeof *audio);
    if (!audio) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    audio->def = def ? *def : (reel_audio_def){0};
    audio->tick = audio->jump_tick = -1;
    if (!audio->def.offline || output_open(audio, error))
        return audio;
    free(audio);
    return NULL;
}

void reel_audio_destroy(reel_audio *audio) {
    if (!audio)
        return;
    output_close(audio);
    free(audio->voices.items);
    free(audio->old_voices.items);
    free(audio->ranking);
    free(audio->samples);
    free(audio->warnings);
    free(audio);
}

static void silence_all(reel_audio *audio) {
    for (int i = 0; i < AUDIO_CHANNELS; i++)
        channel_fade_out(&audio->output.channels[i]);
    audio->voices.count = 0;
}

void reel_audio_jump(reel_audio *audio, int64_t tick) {
    if (audio->output.context && alcSetThreadContext(audio->output.context))
        silence_all(audio);
    audio->tick = audio->jump_tick = tick;
}

static void silence(audio_voice *voice) {
    if (voice->channel)
        channel_fade_out(voice->channel);
    voice->channel = NULL;
}

static void forget(audio_voice *voice) {
    if (voice->channel && voice->has_ended)
        voice->channel->stage = CHANNEL_RINGING;
    else
        silence(voice);
}

static bool has_drifted(const audio_voice *voice, double seconds) {
    const reel_picture_voice *seen = &voice->seen;
    double drift = voice->time - seen->time;
    if (seen->loop)
        drift = remainder(drift, seconds - (seen->loop_start < seconds ? seen->loop_start : 0));
    return fabs(drift) > MOST_DRIFT * fmax(voice->mix.pitch, 1);
}

static void check_channel(audio_voice *voice, double seconds, double elapsed) {
    voice->time += elapsed * voice->mix.pitch / voice->doppler;
    if (channel_has_finished(voice->channel)) {
        voice->is_spent = true;
        silence(voice);
    } else if ((voice_needs_mono(&voice->seen) && !voice->channel->is_mono) ||
               (voice->seen.in_step && has_drifted(voice, seconds))) {
        silence(voice);
    }
}

// `old` is what the mixer had under this key, or NULL.
static audio_voice follow(reel_audio *audio, const reel_audio_frame *frame,
                          const reel_picture_voice *seen, audio_voice *old) {
    if (old && (old->seen.start_tick != seen->start_tick || old->seen.sound != seen->sound)) {
        silence(old);
        old = NULL;
    }
    audio_voice voice = old ? *old : (audio_voice){.doppler = 1};
    const reel_sound *sound = reel_assets_find(frame->assets, seen->sound, REEL_ASSET_KIND_SOUND);
    double seconds = sound ? reel_sound_describe(sound).seconds : 0;
    voice.seen = *seen;
    voice.has_ended = !seen->loop && seen->time >= seconds;
    voice.is_fresh = seen->start_tick > audio->tick && seen->start < seconds &&
                     seen->time - seen->start <= FRESH_SECONDS * fmax(seen->pitch, 1);
    if (voice.channel)
        check_channel(&voice, seconds, frame->elapsed);
    bool is_stale =
        !seen->loop && seen->start_tick <= audio->jump_tick && seconds < SHORTEST_RESUMED;
    voice.is_spent |= !sound || is_stale || (voice.has_ended && !voice.channel && !voice.is_fresh);
    space_mix(audio, frame, &voice, old ? &old->seen : NULL);
    return voice;
}

// Both lists are sorted by key.
static void follow_all(reel_audio *audio, const reel_audio_frame *frame) {
    const reel_soundscape *scape = frame->soundscape;
    audio_voices before = audio->voices, now = audio->old_voices;
    int next = 0;
    for (now.count = 0; now.count < scape->voice_count; now.count++) {
        const reel_picture_voice *seen = &scape->voices[now.count];
        while (next < before.count && before.items[next].seen.key < seen->key)
            forget(&before.items[next++]);
        bool is_known = next < before.count && before.items[next].seen.key == seen->key;
        now.items[now.count] = follow(audio, frame, seen, is_known ? &before.items[next++] : NULL);
    }
    while (next < before.count)
        forget(&before.items[next++]);
    audio->voices = now;
    audio->old_voices = before;
}

static float claim_of(const audio_voice *voice) {
    return voice->mix.gain * (voice->channel ? HOLDING_ADVANTAGE : 1);
}

static int compare_claims(const void *first, const void *second) {
    const audio_voice *a = *(audio_voice *const *)first, *b = *(audio_voice *const *)second;
    if (a->seen.priority != b->seen.priority)
        return a->seen.priority > b->seen.priority ? -1 : 1;
    if (claim_of(a) != claim_of(b))
        return claim_of(a) > claim_of(b) ? -1 : 1;
    return a->seen.key > b->seen.key ? -1 : 1;
}

static void make_heard(reel_audio *audio, const reel_assets *assets, audio_voice *voice) {
    if (!voice->channel) {
        const reel_picture_voice *seen = &voice->seen;
        voice->time = voice->is_fresh && !seen->in_step ? seen->start : seen->time;
        voice->channel = channel_start(audio, voice,
                                       reel_assets_find(assets, seen->sound, REEL_ASSET_KIND_SOUND),
                                       voice->time);
    }
    if (voice->channel)
        channel_set_mix(audio, voice->channel, &voice->mix);
}

static void share_channels(reel_audio *audio, const reel_audio_frame *frame) {
    int count = 0;
    for (int i = 0; i < audio->voices.count; i++) {
        audio_voice *voice = &audio->voices.items[i];
        if (!voice->is_spent && voice->mix.gain >= QUIETEST_GAIN && voice->mix.pitch > 0)
            audio->ranking[count++] = voice;
        else
            silence(voice);
    }
    int limit = frame->soundscape->voice_limit;
    if (count > limit)
        qsort(audio->ranking, (size_t)count, sizeof(audio_voice *), compare_claims);
    for (int i = 0; i < count; i++) {
        if (i < limit)
            make_heard(audio, frame->assets, audio->ranking[i]);
        else
            silence(audio->ranking[i]);
    }
}

static void place_ears(reel_audio *audio, const reel_audio_frame *frame) {
    const reel_soundscape *scape = frame->soundscape;
    audio->old_ears = audio->ears;
    audio->ears.count = scape->listener_count;
    memcpy(audio->ears.listeners, scape->listeners, sizeof scape->listeners);
    if (frame->listener)
        audio->ears = (audio_ears){{*frame->listener}, 1};
    else if (scape->listener_count == 0)
        audio->ears = (audio_ears){{{.rotation = REEL_QUAT_IDENTITY}}, 1};
}

static void mix_frame(reel_audio *audio, const reel_audio_frame *frame) {
    int count = frame->soundscape->voice_count;
    channels_attend(audio, frame);
    if (frame->speed <= 0 ||
        !REEL_RESERVE(NULL, audio->old_voices.items, audio->old_voices.capacity, count) ||
        !REEL_RESERVE(NULL, audio->ranking, audio->ranking_capacity, count)) {
        silence_all(audio);
        return;
    }
    place_ears(audio, frame);
    reverb_update(&audio->output, frame->soundscape, audio->ears.listeners[0].position);
    follow_all(audio, frame);
    share_channels(audio, frame);
}

void reel_audio_update(reel_audio *audio, const reel_audio_frame *frame) {
    const reel_soundscape *scape = frame->soundscape;
    if (scape->tick < audio->tick)
        reel_audio_jump(audio, scape->tick);
    if ((audio->output.device || scape->voice_limit > 0) && output_attend(audio, frame->elapsed))
        mix_frame(audio, frame);
    audio->tick = scape->tick;
    audio->time = scape->time;
}

void reel_audio_render(reel_audio *audio, float *samples, int frames) {
    if (audio->def.offline && audio->output.device)
        alcRenderSamplesSOFT(audio->output.device, samples, frames);
    else
        memset(samples, 0, (size_t)frames * 2 * sizeof(float));
}

reel_audio_status reel_audio_get_status(const reel_audio *audio) {
    const audio_output *output = &audio->output;
    reel_audio_status status = {0};
    if (output->device)
        status.device = alcGetString(output->device, ALC_ALL_DEVICES_SPECIFIER);
    for (int i = 0; i < AUDIO_CHANNELS; i++) {
        const audio_channel *channel = &output->channels[i];
        bool is_heard = channel->stage == CHANNEL_PLAYING;
        status.heard += is_heard;
        status.streamed += is_heard && channel->stream.reader;
    }
    for (int i = 0; i < output->clip_count; i++)
        status.bytes += output->clips[i].bytes;
    return status;
}
