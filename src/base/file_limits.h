// The largest file that each reader takes; docs/limits.md states them. A larger one is refused
// unread. Models, images, sounds and takes may have REEL_MAX_FILE_SIZE.
#ifndef REEL_BASE_FILE_LIMITS_H
#define REEL_BASE_FILE_LIMITS_H

#include <stddef.h>

#define MIB ((size_t)1 << 20)

// The data syntax, GUIs, shaders and MIDI.
#define LARGEST_DATA_FILE (16 * MIB)
// Scripts and the texts that they read, translations, and Tiled's files.
#define LARGEST_TEXT_FILE (64 * MIB)
// MD5, BVH, fonts, sprite sets, and a terrain's changes.
#define LARGEST_ASSET_FILE (256 * MIB)
// What a saved game may hold, with room for its header and for data that does not compress.
#define LARGEST_SAVE_FILE (260 * MIB)

#endif
