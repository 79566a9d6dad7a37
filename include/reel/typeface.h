/// Font files: TrueType and OpenType, BMFont in text, XML and binary, and images cut into a grid.
#ifndef REEL_TYPEFACE_H
#define REEL_TYPEFACE_H

#include <reel/image.h>
#include <reel/math.h>

/// One character of a bitmap font. Lengths are in pixels.
typedef struct reel_bitmap_glyph {
    /// Its Unicode number.
    uint32_t character;
    /// Its page, and the part of that page, which lies inside it.
    int page, left, top, width, height;
    /// From the pen, at the top of the line, to its top left.
    int offset_x, offset_y;
    /// How far it moves the pen.
    int advance;
    /// The one channel that holds it, from 0 for red to 3 for alpha; or -1 for all four.
    int channel;
} reel_bitmap_glyph;

/// What is added to the space between two characters of a bitmap font.
typedef struct reel_kerning_pair {
    /// The character on the left, and the one on the right.
    uint32_t first, second;
    /// In pixels.
    int amount;
} reel_kerning_pair;

/// A font: either outlines or bitmap glyphs. With neither, it stands in for a missing file.
typedef struct reel_typeface {
    /// Equal for equal fonts, so that what is made from one can be kept.
    uint64_t hash;
    /// The whole TrueType or OpenType file.
    reel_bytes outlines;
    /// The name of a bitmap font.
    char name[64];
    /// The size that it was made for, the distance between its lines, and that from the top of a
    /// line to the baseline, in pixels.
    int size, line_height, base;
    /// Whether its pixels blur when it is enlarged.
    bool is_smooth;
    /// The sizes of the arrays below.
    int glyph_count, pair_count, page_count;
    /// Sorted by character.
    reel_bitmap_glyph *glyphs;
    /// Sorted by first, then second.
    reel_kerning_pair *pairs;
    /// The images.
    reel_image **pages;
} reel_typeface;

/// How an image is cut into characters.
typedef struct reel_font_sheet_def {
    /// The size of one cell, in pixels. @range 1..1024
    reel_vec2 cell_size;
    /// The characters of the cells, along the rows; `\n` skips the rest of a row. Without them,
    /// the cells count up from `first`.
    const char *characters;
    /// The Unicode number of the first cell. @default 32 @range 0..1114111
    int first;
    /// The pixels around all the cells, and those between two of them. @range 0..1024
    int margin, spacing;
    /// Makes each character as wide as its ink and one pixel more, in place of a whole cell.
    bool proportional;
    /// Blurs its pixels when it is enlarged.
    bool smooth;
} reel_font_sheet_def;

/// Reads a font, which is known by its content, and the pages that it names.
reel_typeface *reel_typeface_load(reel_source source, const char *path, reel_error *error);

/// Makes a font from a copy of an image. If no pixel is transparent, those with the colour of the
/// top left one become so.
reel_typeface *reel_typeface_from_sheet(const reel_image *image, const reel_font_sheet_def *def,
                                        reel_error *error);

/// Frees a font. Accepts NULL.
void reel_typeface_destroy(reel_typeface *typeface);

/// The index of a character's bitmap glyph, or -1.
int reel_typeface_find(const reel_typeface *typeface, uint32_t character);

/// The pixels to add between two characters of a bitmap font.
int reel_typeface_kerning(const reel_typeface *typeface, uint32_t first, uint32_t second);

#endif
