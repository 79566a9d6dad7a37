// Turns one run of characters into placed glyphs.
#include "text/typesetter.h"

enum {
    TAB_SPACES = 4
};

bool text_is_invisible(uint32_t character) {
    return (character < ' ' && character != '\t') || (character >= 0x7f && character <= 0x9f) ||
           character == 0xad || character == 0x61c ||
           (character >= 0x200b && character <= 0x200f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2060 && character <= 0x2069) ||
           (character >= 0xfe00 && character <= 0xfe0f) || character == 0xfeff;
}

static void add_glyph(text_job *job, text_face *face, unsigned index, float x, float y) {
    text_layout *layout = job->layout;
    if (TEXT_ROOM(layout->glyphs, layout->glyphs.count + 1))
        layout->glyphs.items[layout->glyphs.count++] = (text_glyph){face, index, {x, y}};
    else
        job->is_out_of_memory = true;
}

// The letters of a ligature share its width, so that a caret can stand between them.
static void place_cluster(text_job *job, text_run cluster, float left, float right) {
    text_character *characters = job->layout->characters.items;
    int parts = 0, part = 0;
    for (int i = cluster.first; i < cluster.end; i++)
        parts += i == cluster.first || !characters[i].is_attached;
    float start = cluster.level % 2 ? right : left, end = cluster.level % 2 ? left : right;
    for (int i = cluster.first; i < cluster.end; i++) {
        characters[i].before = reel_lerp(start, end, (float)part / (float)parts);
        part += i == cluster.first || !characters[i].is_attached;
        characters[i].after = reel_lerp(start, end, (float)part / (float)parts);
        job->self->items.items[i].starts_cluster = i == cluster.first;
        job->self->items.items[i].advance = i == cluster.first ? right - left : 0;
    }
}

static float whole_if_hard(const text_job *job, float length) {
    return job->style->is_hard ? roundf(length) : length;
}

static float shape_bitmap(text_job *job, text_run run, text_face *face, float pen) {
    const reel_typeface *font = face->bitmap;
    float scale = text_bitmap_scale(font, job->style->size, job->style->is_hard);
    uint32_t previous = 0;
    for (int step = 0; step < run.end - run.first; step++) {
        int at = run.level % 2 ? run.end - 1 - step : run.first + step;
        uint32_t code = job->self->codes.items[at], mirrored;
        if (run.level % 2 && fribidi_get_mirror_char(code, &mirrored) &&
            text_face_has(face, mirrored))
            code = mirrored;
        int index = text_is_invisible(code) ? -1 : reel_typeface_find(font, code);
        float left = pen;
        if (index >= 0) {
            int advance = font->glyphs[index].advance;
            pen += whole_if_hard(job, (float)reel_typeface_kerning(font, previous, code) * scale);
            add_glyph(job, face, (unsigned)index, pen, 0);
            pen += whole_if_hard(job, (float)advance * scale + (advance ? job->style->spacing : 0));
            previous = code;
        }
        place_cluster(job, (text_run){at, at + 1, run.level}, left, pen);
    }
    return pen;
}

// With hard pixels, letters are as wide as FreeType has made them.
static float advance_of(const text_job *job, const text_face *face, unsigned index, float shaped) {
    const text_style *style = job->style;
    if (!style->is_hard || shaped == 0 || style->size > TEXT_LARGEST_SIZE ||
        FT_Set_Char_Size(face->outlines, 0, 64 * (int)reel_max(roundf(style->size), 1), 72, 72) ||
        FT_Load_Glyph(face->outlines, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_MONO))
        return shaped;
    return roundf((float)face->outlines->glyph->advance.x / 64);
}

static void fill_buffer(text_job *job, text_run run, text_run context, const text_face *face) {
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}};
    reel_typesetter *self = job->self;
    hb_buffer_t *buffer = self->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, self->codes.items + context.first, context.end - context.first,
                        (unsigned)(run.first - context.first), run.end - run.first);
    hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, self->items.items[run.first].script);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    bool keeps_apart = self->items.items[run.first].script == HB_SCRIPT_LATIN &&
                       (job->style->spacing != 0 || job->style->is_hard ||
                        face == &self->built_in[REEL_FONT_MONO]);
    hb_shape(face->shaper, buffer, no_ligatures, keeps_apart ? REEL_COUNT(no_ligatures) : 0);
    job->is_out_of_memory |= !hb_buffer_allocation_successful(buffer);
}

static float shape_outlines(text_job *job, text_run run, text_run context, text_face *face,
                            float pen) {
    fill_buffer(job, run, context, face);
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(job->self->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(job->self->buffer, NULL);
    float scale = job->style->size / (float)face->outlines->units_per_EM;
    // Space would tear joined letters apart.
    bool is_joined = job->self->items.items[run.first].script == HB_SCRIPT_ARABIC;
    float spacing = is_joined ? 0 : whole_if_hard(job, job->style->spacing);
    text_run rest = run;
    for (unsigned i = 0; i < count;) {
        unsigned id = infos[i].cluster;
        float left = pen;
        for (; i < count && infos[i].cluster == id; i++) {
            add_glyph(job, face, infos[i].codepoint, pen + (float)places[i].x_offset * scale,
                      (float)-places[i].y_offset * scale);
            pen += advance_of(job, face, infos[i].codepoint, (float)places[i].x_advance * scale);
        }
        pen += pen != left ? spacing : 0;
        text_run cluster = rest;
        if (i < count && run.level % 2)
            cluster.first = rest.end = context.first + (int)id;
        else if (i < count)
            cluster.end = rest.first = context.first + (int)infos[i].cluster;
        place_cluster(job, cluster, left, pen);
    }
    if (count == 0)
        place_cluster(job, run, pen, pen);
    return pen;
}

static float shape_tab(text_job *job, text_run run, const text_face *face, float pen) {
    const text_style *style = job->style;
    float space;
    if (face->bitmap) {
        space = (float)face->bitmap->glyphs[reel_typeface_find(face->bitmap, ' ')].advance *
                text_bitmap_scale(face->bitmap, style->size, style->is_hard);
    } else {
        unsigned index = FT_Get_Char_Index(face->outlines, ' ');
        float units = (float)hb_font_get_glyph_h_advance(face->shaper, index);
        space = advance_of(job, face, index, units * style->size / face->outlines->units_per_EM);
    }
    float stop = space * TAB_SPACES;
    float end = stop > 0 ? (floorf((pen + 0.9f * space) / stop) + 1) * stop : pen;
    place_cluster(job, run, pen, end);
    return end;
}

float text_shape(text_job *job, text_run run, text_run context, float pen) {
    text_face *face = job->self->items.items[run.first].face;
    if (job->self->codes.items[run.first] == '\t')
        return shape_tab(job, run, face, pen);
    return face->bitmap ? shape_bitmap(job, run, face, pen)
                        : shape_outlines(job, run, context, face, pen);
}
