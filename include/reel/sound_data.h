/// Sounds as data: WAV, Ogg, FLAC, MP3 and MIDI files, and samples in memory. A file stays packed,
/// and a reader unpacks it piece by piece. A frame is one sample for each channel.
#ifndef REEL_SOUND_DATA_H
#define REEL_SOUND_DATA_H

#include <reel/file.h>

/// The frames a second of what Reel synthesises, MIDI included.
#define REEL_SAMPLE_RATE 44100

/// A sound, which never changes.
typedef struct reel_sound reel_sound;

/// What a sound is. @c_only
typedef struct reel_sound_facts {
    /// Its path, or the name that it was given.
    const char *name;
    /// "wav", "ogg", "flac", "mp3", "midi", "samples" or "other".
    const char *format;
    /// How many frames it has.
    int64_t frames;
    /// How long it lasts. @unit s
    double seconds;
    /// Frames a second.
    int sample_rate;
    /// How many channels it has.
    int channels;
    /// How many notes a MIDI file has.
    int notes;
    /// Whether it needs a `reel_midi_synth` to be heard.
    bool is_midi;
    /// The memory that it takes. @c_only
    size_t bytes;
} reel_sound_facts;

/// Reads a sound file. Its content says what format it has, whatever its name.
reel_sound *reel_sound_load(reel_source source, const char *path, reel_error *error);

/// Makes a sound from a copy of interleaved samples between -1 and 1.
reel_sound *reel_sound_from_samples(const char *name, const float *samples, int64_t frames,
                                    int channels, int sample_rate, reel_error *error);

/// Lets go of a sound, which is freed when its last reader has closed. Accepts NULL.
void reel_sound_destroy(reel_sound *sound);

/// What it is. The text lasts as long as the sound.
reel_sound_facts reel_sound_describe(const reel_sound *sound);

/// Instruments for MIDI. The library has none: the `reel` program lends it FluidSynth's. @c_only
typedef struct reel_midi_synth {
    /// Returns a silent General MIDI synthesiser, or NULL. `programs` says which of the 128
    /// instruments, and then which of the 128 drum kits, the song uses.
    void *(*open)(void *context, const bool *programs, reel_error *error);
    /// Whether its instruments have loaded; until then, the calls below wait. May be NULL.
    bool (*is_ready)(void *synth);
    /// Acts on a channel message of three bytes.
    void (*send)(void *synth, const uint8_t *message);
    /// Writes the next stereo frames, at `REEL_SAMPLE_RATE`.
    void (*render)(void *synth, float *samples, int frames);
    /// Takes a synthesiser back.
    void (*close)(void *context, void *synth);
    /// Passed to `open` and `close`.
    void *context;
    /// In place of all those: a folder in which each song, such as `theme.mid`, has a recording
    /// that lasts at least as long, `theme.mid.ogg`.
    const char *recordings;
} reel_midi_synth;

/// A place in a sound.
typedef struct reel_sound_reader reel_sound_reader;

/// Opens a sound at its start, to read it with 1 or 2 channels, whatever it has itself. `midi` may
/// be NULL unless the sound is MIDI.
reel_sound_reader *reel_sound_reader_open(const reel_sound *sound, int channels,
                                          const reel_midi_synth *midi, reel_error *error);

/// Writes the next frames, interleaved. What is damaged or past the end is silence, but for the
/// last notes of MIDI, which ring on.
void reel_sound_reader_read(reel_sound_reader *reader, float *samples, int frames);

/// Goes to a frame. MIDI notes that are held there are struck again.
void reel_sound_reader_seek(reel_sound_reader *reader, int64_t frame);

/// Closes a reader. Accepts NULL.
void reel_sound_reader_close(reel_sound_reader *reader);

/// A sound file that is being written.
typedef struct reel_sound_writer reel_sound_writer;

/// Starts a file whose name ends in `.wav`, `.flac` or `.ogg`.
reel_sound_writer *reel_sound_writer_open(const char *path, int channels, int sample_rate,
                                          reel_error *error);

/// Adds interleaved frames.
void reel_sound_writer_add(reel_sound_writer *writer, const float *samples, int frames);

/// Writes the file, atomically. Nothing may be added after this.
bool reel_sound_writer_finish(reel_sound_writer *writer, reel_error *error);

/// Frees a writer, finished or not. Accepts NULL.
void reel_sound_writer_destroy(reel_sound_writer *writer);

#endif
