// What the renderer needs of a typesetter: layouts, and the pixels of their glyphs. Lengths are in
// pixels, with Y down.
#ifndef REEL_TEXT_H
#define REEL_TEXT_H

#include <reel/typesetter.h>

#include "drawing/drawing.h"

// Larger text is enlarged from glyphs of this many pixels.
#define TEXT_LARGEST_SIZE 384.0f

typedef struct text_face text_face;

// Faces last until the next `text_start`.
typedef struct text_style {
    // Tried in order, before the built-in faces and those of the system.
    text_face *faces[DRAWING_MAX_FALLBACKS + 2];
    int face_count;
    float size, wrap, spacing;
    reel_direction direction;
    // Whether each pixel is either on or off, and advances are whole.
    bool is_hard;
} text_style;

typedef struct text_glyph {
    text_face *face;
    unsigned index;
    // From the left end of its line's baseline.
    reel_vec2 position;
} text_glyph;

// One character, in the order of the text. A last one stands for the end.
typedef struct text_character {
    uint32_t code;
    int offset, line;
    // From the left end of its line: where a caret before it is, and one after it.
    float before, after;
    // Whether it belongs to the one before, as an accent does.
    bool is_attached;
} text_character;

typedef struct text_line {
    int first_glyph, end_glyph, first_character, end_character;
    float width;
    // Whether its paragraph runs from right to left.
    bool is_reversed;
} text_line;

// It has at least one line.
typedef struct text_layout {
    uint64_t key;
    DRAWING_LIST(text_glyph) glyphs;
    DRAWING_LIST(text_character) characters;
    DRAWING_LIST(text_line) lines;
    // The lines that count for its height: not an empty one after a last line break.
    int row_count;
    float width;
    // How far the baseline is below the middle of a line.
    float baseline;
} text_layout;

typedef struct text_raster_style {
    // In 64ths of a pixel. `phase` is where in its pixel the pen is.
    int size, outline, phase;
    // Whether to fit it to the rows of pixels; and whether each pixel is either on or off.
    bool is_hinted, is_hard;
} text_raster_style;

typedef struct text_raster {
    // From the pen to its top left.
    int left, top;
    int width, height;
    // Multiplied by their alpha, with a clear border. Valid until the next call.
    uint8_t *pixels;
} text_raster;

// faces.c

// Call it before gathering the faces of a text: it closes them all when too many are open.
void text_start(reel_typesetter *self);
text_face *text_built_in(reel_typesetter *self, reel_font font);
// NULL if the font is damaged or empty.
text_face *text_open(reel_typesetter *self, const reel_typeface *typeface);
// Equal only for equal faces.
uint64_t text_face_key(const text_face *face);
// Whether it is a bitmap font whose pixels must not blur.
bool text_face_is_crisp(const text_face *face);

// layout.c

// Valid until the next call; NULL if memory runs out.
const text_layout *text_lay_out(reel_typesetter *self, const char *text, const text_style *style);

// measure.c

// How far a line starts from the left of the widest one. `align` is from 0 for the left to 1 for
// the right; if `follows_direction`, lines that run from right to left are flush right instead.
float text_line_indent(const text_layout *layout, int line, float align, bool follows_direction);
// The character that starts at, or else after, so many bytes.
const text_character *text_character_at(const text_layout *layout, int offset);

// raster.c

// Empty if there is nothing to see, or memory runs out.
text_raster text_rasterize(reel_typesetter *self, text_face *face, unsigned index,
                           text_raster_style style);

#endif
