// Typefaces, and an atlas of their glyphs at the sizes at which they reach the screen.
#ifndef REEL_RENDER_FONTS_H
#define REEL_RENDER_FONTS_H

#include "render/draw/batch.h"

// Larger text is enlarged from glyphs of this many pixels.
#define FONT_LARGEST_SIZE 384.0f

typedef struct paint_fonts paint_fonts;

// Faces are numbered: first the values of `reel_font`, then files.
typedef struct font_glyph {
    int face;
    unsigned index;
} font_glyph;

typedef struct font_style {
    // In pixels.
    float size, outline;
    // Where in its pixel the pen is, from 0 to 1.
    float phase;
    // Whether to fit it to the rows of pixels; and whether each pixel is either on or off.
    bool is_hinted, is_hard;
} font_style;

typedef struct glyph_image {
    // Empty if there is nothing to see.
    drawing_source source;
    // From the pen to its top left.
    reel_vec2 offset;
    float advance;
} glyph_image;

// The batch is flushed before glyphs that it uses are thrown out.
paint_fonts *fonts_create(paint_batch *batch, reel_error *error);
void fonts_destroy(paint_fonts *fonts);

// The face of a font file, or DRAWING_NONE if it cannot be read.
int fonts_open(paint_fonts *fonts, reel_asset_id id, const reel_bytes *file);
// Closes the files that the store no longer holds.
void fonts_sweep(paint_fonts *fonts, const reel_assets *assets);

// Looks in `face`, then `fallback`, then the built-in faces; or gives the box for a missing glyph.
font_glyph fonts_find(const paint_fonts *fonts, int face, int fallback, uint32_t character);

// These three are for a size of 1. The last is how far the baseline is below the middle of a line.
float fonts_advance(const paint_fonts *fonts, font_glyph glyph);
float fonts_kerning(const paint_fonts *fonts, font_glyph left, font_glyph right);
float fonts_baseline(const paint_fonts *fonts, int face);

// Valid until the next call.
const glyph_image *fonts_image(paint_fonts *fonts, font_glyph glyph, font_style style);
GLuint fonts_texture(const paint_fonts *fonts);

#endif
