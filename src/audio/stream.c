// Feeds a long sound to a source as it plays.
#include "asset/internal.h"
#include "audio/audio.h"

enum {
    // What a stream starts with, and never has less of after a feed.
    FEWEST_BUFFERS = 6
};

void audio_fill_buffer(ALuint buffer, const float *samples, int frames, int channels,
                       int sample_rate) {
    alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, samples,
                 frames * channels * (int)sizeof(float), sample_rate);
}

static int read_piece(audio_stream *stream, float *samples, int frames) {
    int done = 0;
    while (done < frames && (stream->frame < stream->end || stream->loop_start >= 0)) {
        if (stream->frame >= stream->end)
            stream->frame = stream->loop_start;
        reel_sound_reader_seek(stream->reader, stream->frame);
        int64_t left = stream->end - stream->frame;
        int count = left < frames - done ? (int)left : frames - done;
        reel_sound_reader_read(stream->reader, samples + done * stream->channels, count);
        stream->frame += count;
        done += count;
    }
    return done;
}

void stream_feed(reel_audio *audio, audio_stream *stream, ALuint source, int most) {
    if (!audio->def.offline && !reel_sound_reader_is_ready(stream->reader))
        return;
    // The state is read first: once stopped, every buffer counts as played, and none plays twice.
    ALint state = AL_STOPPED, played = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    alGetSourcei(source, AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; played--) {
        alSourceUnqueueBuffers(source, 1, &(ALuint){0});
        stream->first = (stream->first + 1) % STREAM_BUFFERS;
        stream->queued--;
    }
    int frames = stream->sample_rate / STREAM_BUFFERS_A_SECOND;
    if (!REEL_RESERVE(NULL, audio->samples, audio->sample_capacity, frames * stream->channels))
        return;
    for (; (most > 0 || stream->queued < FEWEST_BUFFERS) && stream->queued < STREAM_BUFFERS;
         most--) {
        int count = read_piece(stream, audio->samples, frames);
        if (count == 0)
            break;
        ALuint buffer = stream->buffers[(stream->first + stream->queued++) % STREAM_BUFFERS];
        audio_fill_buffer(buffer, audio->samples, count, stream->channels, stream->sample_rate);
        alSourceQueueBuffers(source, 1, &buffer);
    }
    if (state == AL_STOPPED && stream->queued > 0)
        alSourcePlay(source);
}
