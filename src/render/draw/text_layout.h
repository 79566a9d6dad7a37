// Lays text out in two steps: characters become glyphs with advances, then those fill lines. The
// first step is one glyph a character, left to right, with kerning.
#ifndef REEL_RENDER_TEXT_LAYOUT_H
#define REEL_RENDER_TEXT_LAYOUT_H

#include "render/draw/fonts.h"

typedef struct layout_glyph {
    font_glyph glyph;
    // The character that it stands for.
    uint32_t character;
    // `x` is from the start of its line.
    float advance, kerning, x;
} layout_glyph;

typedef struct layout_line {
    int first, end;
    float width;
} layout_line;

// Lengths are in pixels.
typedef struct layout_style {
    int face, fallback;
    float size, wrap;
    // Whether advances are whole pixels.
    bool is_hard;
} layout_style;

// Starts zeroed, and can be filled again.
typedef struct text_layout {
    DRAWING_LIST(layout_glyph) glyphs;
    DRAWING_LIST(layout_line) lines;
    float width;
} text_layout;

// False if memory runs out.
bool text_layout_fill(text_layout *layout, paint_fonts *fonts, const char *text,
                      layout_style style);

void text_layout_free(text_layout *layout);

bool text_is_space(uint32_t character);

#endif
