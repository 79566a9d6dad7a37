// What the engine's other modules need of this one, and games do not.
#ifndef REEL_ASSET_INTERNAL_H
#define REEL_ASSET_INTERNAL_H

#include <reel/assets.h>
#include <reel/sound_data.h>
#include <reel/translation.h>

// How many assets have been freed so far. When it changes, caches drop what is gone.
uint64_t reel_assets_freed(const reel_assets *assets);

// False while MIDI instruments are loading, which a read or a seek would wait for.
bool reel_sound_reader_is_ready(const reel_sound_reader *reader);

// A number that changes when one of a language's files does.
uint64_t reel_translation_stamp(const char *folder, const char *language);

#endif
