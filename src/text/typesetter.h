// The inside of a typesetter.
#ifndef REEL_TEXT_TYPESETTER_H
#define REEL_TEXT_TYPESETTER_H

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftstroke.h>
#include <fribidi.h>
#include <hb.h>

#include "text/text.h"

enum {
    TEXT_BUILT_IN_FACES = REEL_FONT_PIXEL + 1,
    TEXT_KEPT_LAYOUTS = 1024,
    TEXT_KEPT_SEARCHES = 256,
};

// It has outlines, or a bitmap, or neither if it could not be read.
struct text_face {
    uint64_t key;
    FT_Face outlines;
    hb_font_t *shaper;
    // FreeType reads a file for as long as its face lives, which may be longer than the typeface.
    reel_bytes file;
    // Set each time that it is opened.
    const reel_typeface *bitmap;
};

// What the system had for a character.
typedef struct text_search {
    uint32_t character;
    text_face *face;
} text_search;

// What is known of a character while it is laid out.
typedef struct text_item {
    text_face *face;
    hb_script_t script;
    // Of the whole cluster, at its first character.
    float advance;
    bool starts_cluster;
} text_item;

// Characters of one face, script and direction.
typedef struct text_run {
    int first, end, level;
} text_run;

struct reel_typesetter {
    FT_Library library;
    FT_Stroker stroker;
    hb_buffer_t *buffer;
    text_face built_in[TEXT_BUILT_IN_FACES];
    reel_typeface *pixel_font;
    DRAWING_LIST(text_face *) opened;
    // The system's fonts, best first. They are listed when a character is first missing.
    FcConfig *system;
    FcFontSet *system_fonts;
    text_face **system_faces;
    bool has_asked_system;
    text_search searches[TEXT_KEPT_SEARCHES];
    text_layout layouts[TEXT_KEPT_LAYOUTS];
    // Where long texts go, so that what is kept stays small.
    text_layout long_layout;
    // Room for the text that is being laid out: one item of each for a character.
    DRAWING_LIST(uint32_t) codes;
    DRAWING_LIST(text_item) items;
    DRAWING_LIST(FriBidiCharType) types;
    DRAWING_LIST(FriBidiBracketType) brackets;
    DRAWING_LIST(FriBidiLevel) levels;
    DRAWING_LIST(char) breaks;
    DRAWING_LIST(text_run) runs;
    DRAWING_LIST(uint8_t) pixels, rim;
};

// One text on its way into a layout.
typedef struct text_job {
    reel_typesetter *self;
    const text_style *style;
    text_layout *layout;
    bool is_out_of_memory;
} text_job;

#define TEXT_ROOM(list, total) REEL_RESERVE(NULL, (list).items, (list).capacity, total)

// faces.c

// Takes over `outlines`, which may be NULL. False, with the face left empty, if it is unusable.
bool text_face_adopt(text_face *face, FT_Face outlines);
void text_face_close(text_face *face);
bool text_face_has(const text_face *face, uint32_t character);
// The first face that has the character; or else a built-in one, which shows a box.
text_face *text_choose_face(reel_typesetter *self, const text_style *style, uint32_t character);
// Pixels on the screen for one of a bitmap font's.
float text_bitmap_scale(const reel_typeface *bitmap, float size, bool is_hard);

// system_fonts.c

// NULL if no installed font has the character.
text_face *text_system_face(reel_typesetter *self, uint32_t character);
void text_close_system(reel_typesetter *self);

// pixel_font.c

// NULL if memory runs out.
reel_typeface *text_make_pixel_font(void);

// shape.c

// Whether it takes no room and has no glyph.
bool text_is_invisible(uint32_t character);
// Adds the glyphs of a run from left to right, starting at `pen`, and places its characters.
// `context` is the text that it may join with. Returns where the pen ends.
float text_shape(text_job *job, text_run run, text_run context, float pen);

#endif
