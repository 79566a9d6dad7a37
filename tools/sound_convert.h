// Writes any sound, MIDI too, as WAV, FLAC or Ogg.
#ifndef REEL_TOOL_SOUND_CONVERT_H
#define REEL_TOOL_SOUND_CONVERT_H

#include <reel/sound_data.h>

// MIDI's last notes ring on past its end, or with `loop` over its start.
bool sound_convert(const reel_sound *sound, const char *output, bool loop, reel_error *error);

#endif
