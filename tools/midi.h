// General MIDI instruments from FluidSynth, which only the `reel` program links.
#ifndef REEL_TOOL_MIDI_H
#define REEL_TOOL_MIDI_H

#include <reel/sound_data.h>

enum {
    MIDI_SPARE_SYNTHS = 3
};

// Synthesisers that are not playing, kept for the instruments that they have unpacked. It starts
// zeroed.
typedef struct midi_rack {
    void *spares[MIDI_SPARE_SYNTHS];
    int spare_count;
} midi_rack;

reel_midi_synth midi_rack_synth(midi_rack *rack);
// After every reader that used it has closed.
void midi_rack_free(midi_rack *rack);

#endif
