// A texture of glyphs, at the sizes at which they reach the screen.
#ifndef REEL_RENDER_ATLAS_H
#define REEL_RENDER_ATLAS_H

#include "render/draw/batch.h"
#include "text/text.h"

typedef struct glyph_atlas glyph_atlas;

typedef struct glyph_style {
    // In pixels.
    float size, outline;
    // Where in its pixel the pen is, from 0 to 1.
    float phase;
    // Whether to fit it to the rows of pixels; and whether each pixel is either on or off.
    bool is_hinted, is_hard;
} glyph_style;

typedef struct glyph_image {
    // Empty if there is nothing to see.
    drawing_source source;
    // From the pen to its top left.
    reel_vec2 offset;
} glyph_image;

// The batch is flushed before glyphs that it uses are thrown out. NULL if memory runs out.
glyph_atlas *atlas_create(paint_batch *batch, reel_typesetter *typesetter);
void atlas_destroy(glyph_atlas *atlas);

// Valid until the next call.
const glyph_image *atlas_image(glyph_atlas *atlas, const text_glyph *glyph, glyph_style style);
GLuint atlas_texture(const glyph_atlas *atlas);

#endif
