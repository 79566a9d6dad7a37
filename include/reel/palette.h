/// Palettes: the few colours that best stand for all those of many images.
#ifndef REEL_PALETTE_H
#define REEL_PALETTE_H

#include <reel/image.h>

/// The most colours that a palette has.
#define REEL_MAX_PALETTE 256

/// Some colours. @c_only
typedef struct reel_palette {
    /// How many there are.
    int count;
    /// Red, green, blue and straight alpha of each. The first is clear. @c_only
    uint8_t colors[4 * REEL_MAX_PALETTE];
} reel_palette;

/// Chooses at most `colors` colours for the images, from 2 up, with the clear one. If the images
/// have no more than that, the palette has exactly theirs.
bool reel_palette_reduce(const reel_image *const *images, int image_count, int colors,
                         reel_palette *palette, reel_error *error);

/// The index of the colour that is nearest to a pixel. Only a clear pixel gets the clear one.
int reel_palette_nearest(const reel_palette *palette, const uint8_t *pixel);

/// Gives each pixel of an image its nearest colour. With `dither`, an ordered pattern mixes
/// colours; it is the same in each frame of an animation whose corner is at `left` and `top`.
void reel_palette_apply(const reel_palette *palette, reel_image *image, bool dither, int left,
                        int top);

#endif
