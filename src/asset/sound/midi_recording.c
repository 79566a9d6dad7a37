// Plays a recording of a song in place of instruments. The song itself still gives its length.
#include "asset/sound/sound.h"

#include <stdio.h>

enum {
    PIECE_FRAMES = 512
};

bool midi_recording_open(midi_recording *recording, const reel_sound *song, const char *folder,
                         reel_error *error) {
    char path[REEL_PATH_SIZE + sizeof MIDI_RECORDING_ENDING];
    snprintf(path, sizeof path, "%s" MIDI_RECORDING_ENDING, song->facts.name);
    reel_sound *sound = reel_sound_load(reel_source_folder(folder), path, error);
    if (!sound)
        return reel_fail_within(
            error, "%s: this program has no MIDI instruments; `reel sound` makes a recording",
            song->facts.name);
    *recording = (midi_recording){.song_frames = song->facts.frames,
                                  .ring_frames = sound->facts.frames - song->facts.frames};
    if (sound->facts.sample_rate == song->facts.sample_rate)
        recording->playing = reel_sound_reader_open(sound, 2, NULL, error);
    else
        reel_fail(error, "%s: must have %d samples a second", path, song->facts.sample_rate);
    recording->ringing = recording->playing ? reel_sound_reader_open(sound, 2, NULL, error) : NULL;
    reel_sound_destroy(sound);
    return recording->ringing != NULL;
}

void midi_recording_read(midi_recording *recording, float *samples, int frames) {
    reel_sound_reader_read(recording->playing, samples, frames);
    for (int done = 0; done < frames && recording->ring_left > 0; done += PIECE_FRAMES) {
        float piece[2 * PIECE_FRAMES];
        int count = frames - done < PIECE_FRAMES ? frames - done : PIECE_FRAMES;
        reel_sound_reader_read(recording->ringing, piece, count);
        for (int i = 0; i < 2 * count; i++)
            samples[2 * done + i] += piece[i];
        recording->ring_left -= count;
    }
}

void midi_recording_seek(midi_recording *recording, int64_t from, int64_t to) {
    recording->ring_left = 0;
    if (from == recording->song_frames) {
        reel_sound_reader *ended = recording->playing;
        recording->playing = recording->ringing;
        recording->ringing = ended;
        recording->ring_left = recording->ring_frames;
    }
    reel_sound_reader_seek(recording->playing, to);
}

void midi_recording_close(midi_recording *recording) {
    reel_sound_reader_close(recording->playing);
    reel_sound_reader_close(recording->ringing);
}
