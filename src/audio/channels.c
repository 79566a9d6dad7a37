// Channels: each plays one sound on an OpenAL source, from an unpacked clip or as a stream.
#include "audio/audio.h"

#include <string.h>

// A device ramps a change of gain over one period, which is shorter than this.
#define FADE_OUT_SECONDS 0.06
#define FADE_IN_SECONDS 0.03
#define MIDI_RING_SECONDS 3
// A sound this close spreads over both ears, and does not flip from one to the other.
#define SOURCE_RADIUS 0.4f
// What is left of the treble under a full muffle.
#define DULLEST 0.01

enum {
    LONGEST_CLIP_SAMPLES = 300000,
    // The two before it, nearest and linear, make sounds of a low sample rate harsh.
    CUBIC_RESAMPLER = 2,
    SHORTEST_LOOPS_A_SECOND = 100
};

bool voice_needs_mono(const reel_picture_voice *voice) {
    return voice->is_placed || voice->pan != 0;
}

static ALuint find_clip(reel_audio *audio, reel_asset_id id, const reel_sound *sound, int channels,
                        reel_error *error) {
    audio_output *output = &audio->output;
    for (int i = 0; i < output->clip_count; i++)
        if (output->clips[i].id == id && output->clips[i].channels == channels)
            return output->clips[i].buffer;
    reel_sound_facts facts = reel_sound_describe(sound);
    int frames = (int)facts.frames;
    if (!REEL_RESERVE(NULL, audio->samples, audio->sample_capacity, frames * channels) ||
        !REEL_RESERVE(NULL, output->clips, output->clip_capacity, output->clip_count + 1))
        return reel_fail(error, "%s: out of memory", facts.name);
    reel_sound_reader *reader = reel_sound_reader_open(sound, channels, NULL, error);
    if (!reader)
        return 0;
    reel_sound_reader_read(reader, audio->samples, frames);
    reel_sound_reader_close(reader);
    audio_clip clip = {id, 0, channels, (size_t)frames * channels * sizeof(float)};
    alGenBuffers(1, &clip.buffer);
    if (!clip.buffer)
        return reel_fail(error, "%s: out of memory", facts.name);
    audio_fill_buffer(clip.buffer, audio->samples, frames, channels, facts.sample_rate);
    output->clips[output->clip_count++] = clip;
    return clip.buffer;
}

static int64_t loop_frame(const reel_picture_voice *voice, reel_sound_facts facts) {
    if (!voice->loop)
        return -1;
    int64_t latest = facts.frames - facts.sample_rate / SHORTEST_LOOPS_A_SECOND;
    int64_t frame = llround(voice->loop_start * facts.sample_rate);
    return frame >= facts.frames || latest < 0 ? 0 : frame < latest ? frame : latest;
}

static bool open_stream(reel_audio *audio, audio_channel *channel, const reel_picture_voice *voice,
                        const reel_sound *sound, int64_t frame, reel_error *error) {
    reel_sound_facts facts = reel_sound_describe(sound);
    audio_stream *stream = &channel->stream;
    bool rings = facts.is_midi && !voice->loop;
    *stream =
        (audio_stream){.frame = frame,
                       .end = facts.frames + (rings ? MIDI_RING_SECONDS * facts.sample_rate : 0),
                       .loop_start = loop_frame(voice, facts),
                       .channels = channel->is_mono ? 1 : 2,
                       .sample_rate = facts.sample_rate};
    stream->reader = reel_sound_reader_open(sound, stream->channels, &audio->def.midi, error);
    if (!stream->reader)
        return false;
    alGenBuffers(STREAM_BUFFERS, stream->buffers);
    stream_feed(audio, stream, channel->source, 0);
    return true;
}

static bool load_channel(reel_audio *audio, audio_channel *channel, const reel_picture_voice *voice,
                         const reel_sound *sound, int64_t frame, reel_error *error) {
    reel_sound_facts facts = reel_sound_describe(sound);
    if (facts.is_midi || facts.frames * facts.channels > LONGEST_CLIP_SAMPLES ||
        loop_frame(voice, facts) > 0)
        return open_stream(audio, channel, voice, sound, frame, error);
    channel->clip = find_clip(audio, voice->sound, sound, channel->is_mono ? 1 : 2, error);
    if (!channel->clip)
        return false;
    alSourcei(channel->source, AL_BUFFER, (ALint)channel->clip);
    alSourcei(channel->source, AL_LOOPING, voice->loop);
    alSourcei(channel->source, AL_SAMPLE_OFFSET, (ALint)frame);
    return true;
}

static void prepare_source(const audio_channel *channel) {
    ALuint source = channel->source;
    alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, !channel->is_mono);
    alSourcef(source, AL_MAX_GAIN, 16);
    if (alGetInteger(AL_DEFAULT_RESAMPLER_SOFT) < CUBIC_RESAMPLER)
        alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, CUBIC_RESAMPLER);
}

audio_channel *channel_start(reel_audio *audio, audio_voice *voice, const reel_sound *sound,
                             double time) {
    audio_channel *channel = audio->output.channels, *end = channel + AUDIO_CHANNELS;
    while (channel < end && channel->stage != CHANNEL_FREE)
        channel++;
    ALuint source = 0;
    if (channel < end)
        alGenSources(1, &source);
    if (!source)
        return NULL;
    reel_sound_facts facts = reel_sound_describe(sound);
    int64_t frame = llround(time * facts.sample_rate);
    frame = frame < facts.frames ? frame : facts.frames - 1;
    *channel = (audio_channel){.stage = CHANNEL_PLAYING,
                               .source = source,
                               .is_joined = frame > 0,
                               .is_mono = facts.channels != 2 || voice_needs_mono(&voice->seen)};
    prepare_source(channel);
    reel_error error;
    if (load_channel(audio, channel, &voice->seen, sound, frame, &error))
        return channel;
    audio_warn(audio, error.message);
    channel_free(channel);
    voice->is_spent = true;
    return NULL;
}

static ALint state_of(const audio_channel *channel) {
    ALint state = AL_STOPPED;
    alGetSourcei(channel->source, AL_SOURCE_STATE, &state);
    return state;
}

void channel_set_mix(reel_audio *audio, audio_channel *channel, const audio_mix *mix) {
    const audio_output *output = &audio->output;
    ALuint source = channel->source;
    double level = channel->is_joined ? fmin(channel->age / FADE_IN_SECONDS, 1) : 1;
    alSourcef(source, AL_GAIN, mix->gain * (float)level);
    alSourcef(source, AL_PITCH, mix->pitch);
    alSource3f(source, AL_POSITION, mix->offset.x, mix->offset.y, mix->offset.z);
    alSourcef(source, AL_SOURCE_RADIUS, mix->is_placed ? SOURCE_RADIUS : 0);
    alFilterf(output->filter, AL_LOWPASS_GAINHF, (float)reel_pow(DULLEST, mix->muffle));
    alSourcei(source, AL_DIRECT_FILTER, (ALint)output->filter);
    for (int i = 0; i < AUDIO_REVERBS; i++) {
        bool sends = mix->has_reverb && output->reverbs[i].kind != REEL_REVERB_NONE;
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, sends ? (ALint)output->reverbs[i].slot : 0, i,
                   (ALint)output->filter);
    }
    if (state_of(channel) == AL_INITIAL)
        alSourcePlay(source);
}

bool channel_has_finished(const audio_channel *channel) {
    const audio_stream *stream = &channel->stream;
    bool has_more = stream->reader && (stream->frame < stream->end || stream->loop_start >= 0);
    return !has_more && state_of(channel) == AL_STOPPED;
}

void channel_fade_out(audio_channel *channel) {
    if (channel->stage == CHANNEL_FREE || channel->stage == CHANNEL_FADING)
        return;
    alSourcef(channel->source, AL_GAIN, 0);
    channel->stage = CHANNEL_FADING;
    channel->age = 0;
}

void channel_free(audio_channel *channel) {
    if (channel->stage == CHANNEL_FREE)
        return;
    alDeleteSources(1, &channel->source);
    if (channel->stream.reader)
        alDeleteBuffers(STREAM_BUFFERS, channel->stream.buffers);
    reel_sound_reader_close(channel->stream.reader);
    memset(channel, 0, sizeof *channel);
}

// One clip a frame is enough to keep up with the store.
static void check_a_clip(audio_output *output, const reel_assets *assets) {
    if (output->clip_count == 0)
        return;
    output->next_clip_to_check = (output->next_clip_to_check + 1) % output->clip_count;
    audio_clip *clip = &output->clips[output->next_clip_to_check];
    if (reel_assets_find(assets, clip->id, REEL_ASSET_KIND_SOUND))
        return;
    for (int i = 0; i < AUDIO_CHANNELS; i++)
        if (output->channels[i].clip == clip->buffer)
            return;
    alDeleteBuffers(1, &clip->buffer);
    *clip = output->clips[--output->clip_count];
}

// A stream gets what it has used and one buffer more, so that no frame unpacks much.
static int buffers_due(const audio_channel *channel, double elapsed) {
    float pitch = 1;
    alGetSourcef(channel->source, AL_PITCH, &pitch);
    return 1 + (int)fmin(2 * elapsed * pitch * STREAM_BUFFERS_A_SECOND, STREAM_BUFFERS);
}

void channels_attend(reel_audio *audio, const reel_audio_frame *frame) {
    for (int i = 0; i < AUDIO_CHANNELS; i++) {
        audio_channel *channel = &audio->output.channels[i];
        if (channel->stage == CHANNEL_FREE)
            continue;
        channel->age += frame->elapsed;
        if (channel->stream.reader && channel->stage != CHANNEL_FADING)
            stream_feed(audio, &channel->stream, channel->source,
                        buffers_due(channel, frame->elapsed));
        if ((channel->stage == CHANNEL_FADING && channel->age >= FADE_OUT_SECONDS) ||
            (channel->stage != CHANNEL_PLAYING && channel_has_finished(channel)))
            channel_free(channel);
    }
    check_a_clip(&audio->output, frame->assets);
}
