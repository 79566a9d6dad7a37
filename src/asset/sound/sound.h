// The inside of a sound.
#ifndef REEL_ASSET_SOUND_H
#define REEL_ASSET_SOUND_H

#include <sndfile.h>
#include <stdatomic.h>

#include <reel/sound_data.h>

typedef struct midi_event {
    int64_t frame;
    uint8_t message[3];
} midi_event;

enum {
    LONGEST_HOURS = 24,
    MIDI_NOTE_OFF = 0x80,
    MIDI_NOTE_ON = 0x90,
    MIDI_PROGRAM = 0xc0,
    MIDI_CHANNELS = 16,
    MIDI_KEYS = 128
};

static inline bool midi_starts_note(const uint8_t *message) {
    return (message[0] & 0xf0) == MIDI_NOTE_ON && message[2] > 0;
}

// It has one of a file, samples and events.
struct reel_sound {
    atomic_int users;
    reel_sound_facts facts;
    reel_bytes file;
    bool is_lossy;
    float *samples;
    midi_event *events;
    int event_count;
};

// sound.c

// memory_file.c

// What libsndfile takes for a file.
typedef struct memory_file {
    reel_bytes bytes;
    size_t at;
} memory_file;

SNDFILE *memory_file_open(memory_file *file, int mode, SF_INFO *info);

// midi_file.c

bool midi_is_file(const reel_bytes *file);
// Fills in the events and the facts.
bool midi_read(reel_sound *sound, const reel_bytes *file, reel_error *error);

// midi_player.c

typedef struct midi_player {
    const reel_sound *song;
    reel_midi_synth instruments;
    void *synth;
    int next_event;
    // The velocity of each key that is down.
    uint8_t held[MIDI_CHANNELS][MIDI_KEYS];
} midi_player;

bool midi_player_open(midi_player *player, const reel_sound *song, const reel_midi_synth *midi,
                      reel_error *error);
// `frame` is where the last call, of either, ended.
void midi_player_read(midi_player *player, int64_t frame, float *samples, int frames);
void midi_player_seek(midi_player *player, int64_t frame);
void midi_player_close(midi_player *player);

// midi_recording.c

#define MIDI_RECORDING_ENDING ".ogg"

typedef struct midi_recording {
    // When the song goes back from its end, the reader that was playing rings out.
    reel_sound_reader *playing, *ringing;
    int64_t song_frames, ring_frames, ring_left;
} midi_recording;

bool midi_recording_open(midi_recording *recording, const reel_sound *song, const char *folder,
                         reel_error *error);
void midi_recording_read(midi_recording *recording, float *samples, int frames);
void midi_recording_seek(midi_recording *recording, int64_t from, int64_t to);
void midi_recording_close(midi_recording *recording);

#endif
