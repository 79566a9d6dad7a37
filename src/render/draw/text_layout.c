#include "text_layout.h"

#include <stdlib.h>

enum {
    TAB_SPACES = 4,
    SOFT_HYPHEN = 0xad,
    ZERO_WIDTH_SPACE = 0x200b,
};

bool text_is_space(uint32_t character) {
    return character == ' ' || character == '\t' || character == '\n' ||
           character == ZERO_WIDTH_SPACE;
}

// Control characters, marks of direction, variation selectors and the byte order mark.
static bool is_ignored(uint32_t character) {
    return (character < ' ' && !text_is_space(character)) || character == 0x7f ||
           character == SOFT_HYPHEN || (character >= 0x200c && character <= 0x200f) ||
           (character >= 0xfe00 && character <= 0xfe0f) || character == 0xfeff;
}

static bool is_combining(uint32_t character) {
    return character >= 0x300 && character <= 0x36f;
}

// Scripts without spaces may break after any character.
static bool may_break_after(uint32_t character) {
    return text_is_space(character) || character == '-' || character == 0x2013 ||
           character == 0x2014 || (character >= 0x3000 && character <= 0x9fff);
}

static void measure(layout_glyph *item, const layout_glyph *before, paint_fonts *fonts,
                    layout_style style) {
    if (item->character == ZERO_WIDTH_SPACE)
        return;
    if (style.is_hard && style.size <= FONT_LARGEST_SIZE) {
        font_style hard = {.size = style.size, .is_hard = true};
        item->advance = roundf(fonts_image(fonts, item->glyph, hard)->advance);
        return;
    }
    item->advance = fonts_advance(fonts, item->glyph) * style.size;
    item->kerning = before ? fonts_kerning(fonts, before->glyph, item->glyph) * style.size : 0;
}

static bool shape(text_layout *layout, paint_fonts *fonts, const char *text, layout_style style) {
    while (*text) {
        uint32_t character = reel_utf8_next(&text);
        if (is_ignored(character))
            continue;
        int count = layout->glyphs.count;
        if (!REEL_RESERVE(NULL, layout->glyphs.items, layout->glyphs.capacity, count + 1))
            return false;
        layout_glyph *item = &layout->glyphs.items[layout->glyphs.count++];
        uint32_t shown = text_is_space(character) ? ' ' : character;
        *item = (layout_glyph){fonts_find(fonts, style.face, style.fallback, shown), character};
        measure(item, count ? item - 1 : NULL, fonts, style);
    }
    return true;
}

// Places the glyphs of the line that starts at `first`, and returns where the next one starts.
static int fill_line(text_layout *layout, int first, float wrap, layout_line *line) {
    *line = (layout_line){first, first, 0};
    layout_line at_break = *line;
    float pen = 0, ink = 0;
    for (int i = first; i < layout->glyphs.count; i++) {
        layout_glyph *item = &layout->glyphs.items[i];
        if (item->character == '\n')
            return i + 1;
        bool is_mark = is_combining(item->character) && i > first;
        // A monospaced face draws its marks over a whole cell, so they go back one.
        item->x = is_mark ? pen - item->advance : pen + (i > first ? item->kerning : 0);
        float end = item->x + item->advance;
        if (item->character == '\t' && item->advance > 0) {
            float stop = item->advance * TAB_SPACES;
            end = (floorf((pen + 0.9f * item->advance) / stop) + 1) * stop;
        }
        bool is_space = text_is_space(item->character);
        if (wrap > 0 && end > wrap * 1.0001f && i > first && !is_space && !is_mark) {
            *line = at_break.end > first ? at_break : *line;
            return line->end;
        }
        pen = end;
        ink = is_space ? ink : pen;
        *line = (layout_line){first, i + 1, pen};
        if (may_break_after(item->character) && ink > 0)
            at_break = (layout_line){first, i + 1, ink};
    }
    return layout->glyphs.count;
}

bool text_layout_fill(text_layout *layout, paint_fonts *fonts, const char *text,
                      layout_style style) {
    layout->glyphs.count = layout->lines.count = 0;
    layout->width = 0;
    if (!shape(layout, fonts, text, style))
        return false;
    for (int first = 0; first < layout->glyphs.count;) {
        int count = layout->lines.count;
        if (!REEL_RESERVE(NULL, layout->lines.items, layout->lines.capacity, count + 1))
            return false;
        layout_line *line = &layout->lines.items[layout->lines.count++];
        first = fill_line(layout, first, style.wrap, line);
        layout->width = reel_max(layout->width, line->width);
    }
    return true;
}

void text_layout_free(text_layout *layout) {
    free(layout->glyphs.items);
    free(layout->lines.items);
}
