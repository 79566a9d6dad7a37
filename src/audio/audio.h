// The inside of a mixer.
#ifndef REEL_AUDIO_PRIVATE_H
#define REEL_AUDIO_PRIVATE_H

#define AL_ALEXT_PROTOTYPES
#include <al.h>
#include <alc.h>
#include <alext.h>

#include <reel/audio.h>

enum {
    // The rest are for sounds that fade out or ring on.
    AUDIO_CHANNELS = REEL_MAX_HEARD_VOICES + 64,
    // Two, so that one place's echo can fade into another's.
    AUDIO_REVERBS = 2,
    // Each holds a twentieth of a second, so a stream outlasts a frame of two seconds.
    STREAM_BUFFERS = 40,
    STREAM_BUFFERS_A_SECOND = 20
};

// How a voice reaches the ears.
typedef struct audio_mix {
    float gain, pitch, muffle;
    // From the listener, in the listener's axes.
    reel_vec3 offset;
    bool is_placed, has_reverb;
} audio_mix;

typedef struct audio_stream {
    reel_sound_reader *reader;
    ALuint buffers[STREAM_BUFFERS];
    // The queued buffers are a ring that starts at `first`.
    int first, queued;
    // At `end` it goes to `loop_start`, or stops if that is negative.
    int64_t frame, end, loop_start;
    int channels, sample_rate;
} audio_stream;

typedef enum channel_stage {
    CHANNEL_FREE,
    CHANNEL_PLAYING,
    // Its voice has ended, and it plays what it has left.
    CHANNEL_RINGING,
    // Silenced, and stopped once the device has ramped it down.
    CHANNEL_FADING
} channel_stage;

// One OpenAL source.
typedef struct audio_channel {
    channel_stage stage;
    ALuint source, clip;
    audio_stream stream;
    // The real time since it started, or began to fade.
    double age;
    // It began in mid-wave, so it fades in.
    bool is_joined;
    bool is_mono;
} audio_channel;

// A short sound, unpacked.
typedef struct audio_clip {
    reel_asset_id id;
    ALuint buffer;
    int channels;
    size_t bytes;
} audio_clip;

// What the mixer remembers of a voice from frame to frame.
typedef struct audio_voice {
    reel_picture_voice seen;
    audio_mix mix;
    // NULL while it is not heard.
    audio_channel *channel;
    // How far its channel has got, in seconds of the sound.
    double time;
    float doppler;
    int listener;
    // A fresh voice is heard from its start, and a spent one never again.
    bool is_fresh, is_spent, has_ended, has_doppler;
} audio_voice;

typedef struct audio_voices {
    audio_voice *items;
    int count, capacity;
} audio_voices;

typedef struct audio_reverb {
    ALuint slot;
    reel_reverb kind;
    float gain;
} audio_reverb;

// All that goes with a device.
typedef struct audio_output {
    ALCdevice *device;
    ALCcontext *context;
    ALuint filter, effect;
    audio_reverb reverbs[AUDIO_REVERBS];
    audio_channel channels[AUDIO_CHANNELS];
    audio_clip *clips;
    int clip_count, clip_capacity, next_clip_to_check;
} audio_output;

typedef struct audio_ears {
    reel_picture_listener listeners[REEL_MAX_PLAYERS];
    int count;
} audio_ears;

struct reel_audio {
    reel_audio_def def;
    audio_output output;
    // The search for a device: the seconds to the next look, and the devices at the last one.
    double search_wait;
    uint64_t known_devices;
    int tries_left;

    audio_voices voices, old_voices;
    audio_voice **ranking;
    int ranking_capacity;
    audio_ears ears, old_ears;
    // The last soundscape's tick and time, and the tick of the last jump.
    int64_t tick, jump_tick;
    double time;

    float *samples;
    int sample_capacity;
    // Hashes of the warnings that have been given.
    uint64_t *warnings;
    int warning_count, warning_capacity;
};

// audio.c

void audio_warn(reel_audio *audio, const char *message);

// output.c

bool output_open(reel_audio *audio, reel_error *error);
void output_close(reel_audio *audio);
// Replaces a lost device or looks for a first one. True if there is one, and OpenAL's calls on
// this thread then go to it.
bool output_attend(reel_audio *audio, double elapsed);

// channels.c

// Starts a silent channel at a time in the sound; `channel_set_mix` lets it play. NULL if it
// cannot, and then the voice is spent unless a later try may work.
audio_channel *channel_start(reel_audio *audio, audio_voice *voice, const reel_sound *sound,
                             double time);
void channel_set_mix(reel_audio *audio, audio_channel *channel, const audio_mix *mix);
bool channel_has_finished(const audio_channel *channel);
void channel_fade_out(audio_channel *channel);
void channel_free(audio_channel *channel);
// Feeds the streams, frees the channels that are done, and drops clips whose sounds are gone.
void channels_attend(reel_audio *audio, const reel_audio_frame *frame);
bool voice_needs_mono(const reel_picture_voice *voice);

// stream.c

// Copies frames into an OpenAL buffer.
void audio_fill_buffer(ALuint buffer, const float *samples, int frames, int channels,
                       int sample_rate);
// Queues up to `most` more buffers, or as many as a start needs, and starts the source again if it
// ran dry.
void stream_feed(reel_audio *audio, audio_stream *stream, ALuint source, int most);

// space.c

// Sets the voice's mix. `before` is how it was in the last frame, or NULL.
void space_mix(const reel_audio *audio, const reel_audio_frame *frame, audio_voice *voice,
               const reel_picture_voice *before);
// 1 inside the zone, falling to 0 at its edge.
float space_zone_weight(const reel_sound_zone_def *zone, reel_vec3 point);

// reverb.c

void reverb_update(audio_output *output, const reel_soundscape *scape, reel_vec3 listener);

#endif
