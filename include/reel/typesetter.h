/// Measures text exactly as it is drawn, with no graphics. It is for tools and other view code: the
/// results depend on the machine's fonts, so they must not reach a world.
#ifndef REEL_TYPESETTER_H
#define REEL_TYPESETTER_H

#include <reel/drawing.h>
#include <reel/typeface.h>

/// Open fonts and recent layouts. One thread uses it at a time.
typedef struct reel_typesetter reel_typesetter;

/// Some text and its looks.
typedef struct reel_passage {
    /// UTF-8.
    const char *text;
    /// Only `size`, `font`, `wrap`, `line_height`, `spacing`, `direction` and `align` count.
    reel_text_def style;
    /// Stands for the style's `font_file`, unless NULL.
    const reel_typeface *typeface;
} reel_passage;

/// What a font file holds.
typedef struct reel_typeface_facts {
    /// Its family and style.
    char name[128];
    /// How many glyphs it has, and how many characters they show.
    int glyph_count, character_count;
    /// The distance between lines that it asks for, as a multiple of the size.
    float line_height;
} reel_typeface_facts;

/// Makes a typesetter.
reel_typesetter *reel_typesetter_create(reel_error *error);

/// Frees a typesetter. Accepts NULL.
void reel_typesetter_destroy(reel_typesetter *typesetter);

/// The width of the widest line, and the height of all lines.
reel_vec2 reel_typesetter_measure(reel_typesetter *typesetter, const reel_passage *passage);

/// The top of a caret that has `offset` bytes before it, from the top left of the text.
reel_vec2 reel_typesetter_caret(reel_typesetter *typesetter, const reel_passage *passage,
                                int offset);

/// The bytes before the caret that is nearest to a point, given from the top left of the text.
int reel_typesetter_offset_at(reel_typesetter *typesetter, const reel_passage *passage,
                              reel_vec2 point);

/// Describes a font, and writes up to `capacity` of its characters in order. Fails if it is
/// damaged.
bool reel_typesetter_describe(reel_typesetter *typesetter, const reel_typeface *typeface,
                              reel_typeface_facts *facts, uint32_t *characters, int capacity,
                              reel_error *error);

#endif
