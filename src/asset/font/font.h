// What the makers of fonts share.
#ifndef REEL_FONT_PRIVATE_H
#define REEL_FONT_PRIVATE_H

#include <reel/typeface.h>

// A BMFont file on its way into `font`.
typedef struct bmfont_reader {
    reel_source source;
    const char *path;
    reel_error *error;
    reel_typeface *font;
    int glyph_capacity, pair_capacity, page_capacity;
    // From 1; 0 in a binary file.
    int line;
    // Of the elements of XML.
    int depth;
    // Whether characters are numbered as in Windows-1252.
    bool is_ansi;
} bmfont_reader;

// typeface.c

// Sorts the glyphs and pairs of a bitmap font, and works out its hash.
void typeface_finish(reel_typeface *font);
bool typeface_is_opaque(const reel_image *image);

// bmfont.c

// `file` may be changed.
bool bmfont_read(bmfont_reader *reader, reel_bytes *file);
bool bmfont_fail(const bmfont_reader *reader, const char *format, ...) REEL_PRINTF(2);
bool bmfont_add_page(bmfont_reader *reader, int id, const char *name);
// `glyph.channel` holds the file's bits: 1 for blue, 2 for green, 4 for red and 8 for alpha.
bool bmfont_add_glyph(bmfont_reader *reader, reel_bitmap_glyph glyph);
bool bmfont_add_pair(bmfont_reader *reader, reel_kerning_pair pair);

// bmfont_binary.c, bmfont_text.c

bool bmfont_read_binary(bmfont_reader *reader, const uint8_t *data, size_t size);
bool bmfont_read_text(bmfont_reader *reader, char *text);
bool bmfont_read_xml(bmfont_reader *reader, const char *text);

#endif
