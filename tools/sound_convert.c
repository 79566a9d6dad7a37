#include "sound_convert.h"

#include "midi.h"

enum {
    PIECE_FRAMES = 4096,
    MIDI_RING_SECONDS = 3
};

// With no writer, the frames are read and dropped.
static void copy_frames(reel_sound_reader *reader, reel_sound_writer *writer, int64_t frames) {
    for (; frames > 0; frames -= PIECE_FRAMES) {
        float samples[2 * PIECE_FRAMES];
        int count = frames < PIECE_FRAMES ? (int)frames : PIECE_FRAMES;
        reel_sound_reader_read(reader, samples, count);
        if (writer)
            reel_sound_writer_add(writer, samples, count);
    }
}

bool sound_convert(const reel_sound *sound, const char *output, bool loop, reel_error *error) {
    reel_sound_facts facts = reel_sound_describe(sound);
    int channels = facts.channels == 2 ? 2 : 1;
    midi_rack rack = {0};
    reel_midi_synth midi = midi_rack_synth(&rack);
    reel_sound_writer *writer = reel_sound_writer_open(output, channels, facts.sample_rate, error);
    reel_sound_reader *reader =
        writer ? reel_sound_reader_open(sound, channels, &midi, error) : NULL;
    int64_t ring = facts.is_midi ? MIDI_RING_SECONDS * facts.sample_rate : 0;
    // In a loop, the last notes ring over the first.
    if (reader && ring && loop) {
        int64_t lead = facts.frames < 2 * ring ? facts.frames : 2 * ring;
        reel_sound_reader_seek(reader, facts.frames - lead);
        copy_frames(reader, NULL, lead);
        reel_sound_reader_seek(reader, 0);
    }
    if (reader)
        copy_frames(reader, writer, facts.frames + (loop ? 0 : ring));
    bool is_written = reader && reel_sound_writer_finish(writer, error);
    reel_sound_reader_close(reader);
    reel_sound_writer_destroy(writer);
    midi_rack_free(&rack);
    return is_written;
}
