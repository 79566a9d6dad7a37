// MIDI files. Other sounds are libsndfile's to read. Seeds: *.mid
#include "fuzz.h"

#include "asset/sound/sound.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    if (!midi_is_file(&(reel_bytes){(uint8_t *)data, size}))
        return reel_fail(error, "it is not a MIDI file");
    reel_sound *song = reel_sound_load(fuzz_source("a.mid", data, size), "a.mid", error);
    for (int i = 0; song && i < song->event_count; i++) {
        const midi_event *event = &song->events[i];
        fuzz_expect(event->frame >= (i > 0 ? event[-1].frame : 0), "events are in order");
        fuzz_expect(event->message[1] < MIDI_KEYS, "a key is one of 128");
    }
    reel_sound_destroy(song);
    return song != NULL;
}

static void write_example(reel_bytes *input) {
    static const char song[] = "MThd\0\0\0\6\0\1\0\1\0\x60"
                               "MTrk\0\0\0\x19"
                               "\0\xff\x51\3\7\xa1\x20\0\xc0\5\0\x90\x3c\x40\x60\x3c\0"
                               "\0\xf0\1\xf7\0\xff\x2f\0";
    reel_bytes_append(input, song, sizeof song - 1);
}

const fuzz_target fuzz_midi = {read_input, write_example};
