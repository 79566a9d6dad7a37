// Questions about laid-out text, and about fonts.
#include "text/typesetter.h"

#include <stdio.h>

float text_line_indent(const text_layout *layout, int line, float align, bool follows_direction) {
    const text_line *placed = &layout->lines.items[line];
    return (layout->width - placed->width) *
           (follows_direction && placed->is_reversed && align == 0 ? 1 : align);
}

const text_character *text_character_at(const text_layout *layout, int offset) {
    int low = 0, high = layout->characters.count - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (layout->characters.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &layout->characters.items[low];
}

typedef struct measured {
    // NULL if the style is invalid or memory runs out.
    const text_layout *layout;
    reel_text_def def;
} measured;

static measured lay_out(reel_typesetter *self, const reel_passage *passage) {
    measured result = {0};
    if (!drawing_resolve_text(&passage->style, passage->typeface, &result.def, NULL))
        return result;
    const reel_text_def *def = &result.def;
    text_style style = {
        .size = def->size, .wrap = def->wrap, .spacing = def->spacing, .direction = def->direction};
    text_start(self);
    text_face *own = passage->typeface ? text_open(self, passage->typeface) : NULL;
    if (own)
        style.faces[style.face_count++] = own;
    style.faces[style.face_count++] = text_built_in(self, def->font);
    result.layout = text_lay_out(self, passage->text ? passage->text : "", &style);
    return result;
}

static float indent_of(const measured *text, int line) {
    reel_align align = text->def.align;
    return text_line_indent(text->layout, line, align ? (float)(align - REEL_ALIGN_LEFT) / 2 : 0,
                            !align);
}

reel_vec2 reel_typesetter_measure(reel_typesetter *typesetter, const reel_passage *passage) {
    measured text = lay_out(typesetter, passage);
    if (!text.layout)
        return (reel_vec2){0, 0};
    return (reel_vec2){text.layout->width,
                       (float)text.layout->row_count * text.def.size * text.def.line_height};
}

reel_vec2 reel_typesetter_caret(reel_typesetter *typesetter, const reel_passage *passage,
                                int offset) {
    measured text = lay_out(typesetter, passage);
    if (!text.layout)
        return (reel_vec2){0, 0};
    const text_character *character = text_character_at(text.layout, offset);
    return (reel_vec2){indent_of(&text, character->line) + character->before,
                       (float)character->line * text.def.size * text.def.line_height};
}

int reel_typesetter_offset_at(reel_typesetter *typesetter, const reel_passage *passage,
                              reel_vec2 point) {
    measured text = lay_out(typesetter, passage);
    if (!text.layout)
        return 0;
    float rows = point.y / (text.def.size * text.def.line_height);
    int row = (int)reel_clamp(rows, 0, (float)(text.layout->lines.count - 1));
    const text_line *line = &text.layout->lines.items[row];
    float x = reel_clamp(point.x - indent_of(&text, row), 0, line->width);
    const text_character *characters = text.layout->characters.items;
    const text_character *best = &characters[line->first_character];
    for (int i = line->first_character; i < line->end_character; i++) {
        if (!characters[i].is_attached && fabsf(characters[i].before - x) < fabsf(best->before - x))
            best = &characters[i];
    }
    return best->offset;
}

bool reel_typesetter_describe(reel_typesetter *typesetter, const reel_typeface *typeface,
                              reel_typeface_facts *facts, uint32_t *characters, int capacity,
                              reel_error *error) {
    text_start(typesetter);
    const text_face *face = text_open(typesetter, typeface);
    if (!face)
        return reel_fail(error, "the font is damaged, or has no outlines");
    *facts = (reel_typeface_facts){0};
    if (face->bitmap) {
        snprintf(facts->name, sizeof facts->name, "%s", typeface->name);
        facts->glyph_count = facts->character_count = typeface->glyph_count;
        facts->line_height = (float)typeface->line_height / (float)typeface->size;
        for (int i = 0; i < capacity && i < typeface->glyph_count; i++)
            characters[i] = typeface->glyphs[i].character;
        return true;
    }
    FT_Face font = face->outlines;
    snprintf(facts->name, sizeof facts->name, "%s %s", font->family_name ? font->family_name : "",
             font->style_name ? font->style_name : "");
    facts->glyph_count = (int)font->num_glyphs;
    facts->line_height = (float)font->height / (float)font->units_per_EM;
    FT_UInt index;
    for (FT_ULong code = FT_Get_First_Char(font, &index); index;
         code = FT_Get_Next_Char(font, code, &index)) {
        if (facts->character_count < capacity)
            characters[facts->character_count] = (uint32_t)code;
        facts->character_count++;
    }
    return true;
}
