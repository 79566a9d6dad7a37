// Opens fonts, and chooses one for each character.
#include "text/typesetter.h"

#include <stdlib.h>

#include <hb-ft.h>
#include <linebreak.h>

#include "embedded/font_bold.h"
#include "embedded/font_mono.h"
#include "embedded/font_sans.h"

enum {
    MOST_OPEN_FACES = 64
};

bool text_face_adopt(text_face *face, FT_Face outlines) {
    if (!outlines || !FT_IS_SCALABLE(outlines) || outlines->units_per_EM == 0) {
        FT_Done_Face(outlines);
        return false;
    }
    hb_face_t *tables = hb_ft_face_create(outlines, NULL);
    face->outlines = outlines;
    face->shaper = hb_font_create(tables);
    hb_font_set_scale(face->shaper, outlines->units_per_EM, outlines->units_per_EM);
    hb_face_destroy(tables);
    return true;
}

void text_face_close(text_face *face) {
    hb_font_destroy(face->shaper);
    FT_Done_Face(face->outlines);
    reel_bytes_free(&face->file);
}

static bool open_memory(reel_typesetter *self, text_face *face, const void *data, size_t size) {
    FT_Face outlines = NULL;
    return FT_New_Memory_Face(self->library, data, (FT_Long)size, 0, &outlines) == 0 &&
           text_face_adopt(face, outlines);
}

reel_typesetter *reel_typesetter_create(reel_error *error) {
    const char *files[] = {font_sans, font_bold, font_mono};
    size_t sizes[] = {font_sans_size, font_bold_size, font_mono_size};
    reel_typesetter *self = calloc(1, sizeof *self);
    bool is_ready = self && FT_Init_FreeType(&self->library) == 0 &&
                    FT_Stroker_New(self->library, &self->stroker) == 0;
    for (int i = 0; is_ready && i < REEL_COUNT(files); i++)
        is_ready = open_memory(self, &self->built_in[i], files[i], sizes[i]);
    if (is_ready)
        self->pixel_font = text_make_pixel_font();
    if (!is_ready || !self->pixel_font) {
        reel_typesetter_destroy(self);
        reel_fail(error, "the built-in fonts cannot be opened");
        return NULL;
    }
    self->built_in[REEL_FONT_PIXEL].bitmap = self->pixel_font;
    for (int i = 0; i < TEXT_BUILT_IN_FACES; i++)
        self->built_in[i].key = (uint64_t)i + 1;
    self->buffer = hb_buffer_create();
    init_linebreak();
    return self;
}

static void free_layout(text_layout *layout) {
    free(layout->glyphs.items);
    free(layout->characters.items);
    free(layout->lines.items);
    *layout = (text_layout){0};
}

static void close_opened(reel_typesetter *self) {
    for (int i = 0; i < self->opened.count; i++) {
        text_face_close(self->opened.items[i]);
        free(self->opened.items[i]);
    }
    self->opened.count = 0;
    for (int i = 0; i < TEXT_KEPT_LAYOUTS; i++)
        free_layout(&self->layouts[i]);
    free_layout(&self->long_layout);
}

void reel_typesetter_destroy(reel_typesetter *typesetter) {
    reel_typesetter *self = typesetter;
    if (!self)
        return;
    close_opened(self);
    text_close_system(self);
    for (int i = 0; i < TEXT_BUILT_IN_FACES; i++)
        text_face_close(&self->built_in[i]);
    reel_typeface_destroy(self->pixel_font);
    hb_buffer_destroy(self->buffer);
    FT_Stroker_Done(self->stroker);
    FT_Done_FreeType(self->library);
    void *lists[] = {
        (void *)self->opened.items, self->codes.items,    self->items.items,  self->types.items,
        self->levels.items,         self->brackets.items, self->breaks.items, self->runs.items,
        self->pixels.items,         self->rim.items};
    for (int i = 0; i < REEL_COUNT(lists); i++)
        free(lists[i]);
    free(self);
}

void text_start(reel_typesetter *self) {
    if (self->opened.count > MOST_OPEN_FACES)
        close_opened(self);
}

text_face *text_built_in(reel_typesetter *self, reel_font font) {
    return &self->built_in[font];
}

static text_face *add_face(reel_typesetter *self, const reel_typeface *typeface) {
    text_face *face =
        TEXT_ROOM(self->opened, self->opened.count + 1) ? calloc(1, sizeof *face) : NULL;
    if (!face)
        return NULL;
    self->opened.items[self->opened.count++] = face;
    face->key = typeface->hash;
    if (typeface->outlines.size > 0) {
        reel_bytes_append(&face->file, typeface->outlines.data, typeface->outlines.size);
        if (!face->file.failed)
            open_memory(self, face, face->file.data, face->file.size);
    }
    return face;
}

text_face *text_open(reel_typesetter *self, const reel_typeface *typeface) {
    int index = 0;
    while (index < self->opened.count && self->opened.items[index]->key != typeface->hash)
        index++;
    text_face *face =
        index < self->opened.count ? self->opened.items[index] : add_face(self, typeface);
    if (!face)
        return NULL;
    face->bitmap = typeface->glyph_count > 0 ? typeface : NULL;
    return face->outlines || face->bitmap ? face : NULL;
}

uint64_t text_face_key(const text_face *face) {
    return face->key;
}

bool text_face_is_crisp(const text_face *face) {
    return face->bitmap && !face->bitmap->is_smooth;
}

bool text_face_has(const text_face *face, uint32_t character) {
    return face->bitmap ? reel_typeface_find(face->bitmap, character) >= 0
                        : FT_Get_Char_Index(face->outlines, character) != 0;
}

text_face *text_choose_face(reel_typesetter *self, const text_style *style, uint32_t character) {
    for (int i = 0; i < style->face_count; i++) {
        if (text_face_has(style->faces[i], character))
            return style->faces[i];
    }
    text_face *sans = &self->built_in[REEL_FONT_SANS], *mono = &self->built_in[REEL_FONT_MONO];
    if (text_face_has(sans, character))
        return sans;
    text_face *other = text_face_has(mono, character) ? mono : text_system_face(self, character);
    if (other)
        return other;
    // A box as wide as the other characters keeps columns straight.
    return style->faces[0] == mono ? mono : sans;
}

float text_bitmap_scale(const reel_typeface *bitmap, float size, bool is_hard) {
    float scale = size / (float)bitmap->size;
    return is_hard && !bitmap->is_smooth ? reel_max(roundf(scale), 1) : scale;
}
