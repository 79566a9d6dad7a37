/// The mixer, which plays soundscapes on the default device or into a buffer. It reads only
/// pictures, so nothing that it does, or fails to do, can change a game.
#ifndef REEL_AUDIO_H
#define REEL_AUDIO_H

#include <reel/sound_data.h>
#include <reel/soundscape.h>

/// A mixer. Use it from one thread at a time.
typedef struct reel_audio reel_audio;

/// What makes a mixer. @c_only
typedef struct reel_audio_def {
    /// Whether it opens no device, and is heard through `reel_audio_render`.
    bool offline;
    /// The instruments for MIDI, if there are any. @c_only
    reel_midi_synth midi;
    /// Told once of each problem, such as a lost device; may be NULL.
    void (*warn)(void *context, const char *message);
    /// Passed to `warn`.
    void *context;
} reel_audio_def;

/// One moment to be heard. @c_only
typedef struct reel_audio_frame {
    /// The latest tick's sound.
    const reel_soundscape *soundscape;
    /// The store of the sounds that it names.
    const reel_assets *assets;
    /// Ears to use in place of the soundscape's, or NULL.
    const reel_picture_listener *listener;
    /// The real time since the last frame. @unit s
    double elapsed;
    /// Ticks pass this many times as fast as they should: 0 when frozen, and otherwise usually 1.
    float speed;
    /// The player's volume for each bus, as a factor.
    float volumes[REEL_BUS_COUNT];
} reel_audio_frame;

/// What a mixer is doing. @c_only
typedef struct reel_audio_status {
    /// The name of its device, or NULL while it has none.
    const char *device;
    /// How many voices are heard, and how many of those are streamed.
    int heard, streamed;
    /// The memory of the sounds that it keeps unpacked. @c_only
    size_t bytes;
} reel_audio_status;

/// Makes a mixer. It opens a device when a game first has sound; without one it stays silent and
/// keeps looking.
reel_audio *reel_audio_create(const reel_audio_def *def, reel_error *error);

/// Frees a mixer. Accepts NULL.
void reel_audio_destroy(reel_audio *audio);

/// Brings what is heard in line with a soundscape. Call it every frame; ticks may be skipped.
void reel_audio_update(reel_audio *audio, const reel_audio_frame *frame);

/// Says that the game has jumped to this tick. What was playing stops. Loops and long sounds are
/// then taken up where the next soundscape has them; short ones from before the tick are left out.
void reel_audio_jump(reel_audio *audio, int64_t tick);

/// Writes the next interleaved stereo frames of an offline mixer, at `REEL_SAMPLE_RATE`.
void reel_audio_render(reel_audio *audio, float *samples, int frames);

/// What it is doing.
reel_audio_status reel_audio_get_status(const reel_audio *audio);

#endif
