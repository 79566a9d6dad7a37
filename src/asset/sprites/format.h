// A `.sprites` file is the signature, the version and the size of the rest once it is unpacked, and
// then one zstd frame with a checksum. Numbers are little-endian, of 32 bits unless they say.
//
//   density, pitch and turn as floats; directions; 1 if mirrored; the number of colours, and
//   those, 4 bytes each; the number of clips; for each its name's length, its name, its rate as a
//   float and its frames in one direction; and then every frame:
//
//   1 for a delta, or 0; left, top, width and height; the number of runs; for each how many pixels
//   stay and how many are given; the colours of all that are given, as indices or as 4 bytes each;
//   and how much each one's depth differs from that of the one given before, in 16 bits.
//
// A key frame starts out clear. A delta starts as the frame before it, with their origins together.
#ifndef REEL_SPRITE_FORMAT_H
#define REEL_SPRITE_FORMAT_H

#include <reel/sprite_set.h>

#define SPRITE_SIGNATURE "REELSPRT"

enum {
    SPRITE_VERSION = 1,
    SPRITE_HEADER_SIZE = 16,
    SPRITE_MOST_FRAMES = 1 << 16,
    SPRITE_MOST_DIRECTIONS = 64,
    // Of a frame's corner from the origin.
    SPRITE_FARTHEST = 1 << 15
};

// Gives `frame`, which has its size and is clear, the pixels that `before` has in the same places.
void sprite_frame_inherit(reel_sprite_frame *frame, const reel_sprite_frame *before);

// Gives a frame that has its size clear pixels. False if memory runs out.
bool sprite_frame_allocate(reel_sprite_frame *frame);

#endif
