// What the three forms of BMFont share: pages, glyphs, pairs and their checks.
#include "font.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PAGES = 256,
    LAST_CHARACTER = 0x10ffff,
};

bool bmfont_fail(const bmfont_reader *reader, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return reader->line ? reel_fail(reader->error, "%s:%d: %s", reader->path, reader->line, cause)
                        : reel_fail(reader->error, "%s: %s", reader->path, cause);
}

// A page without alpha has white letters on black.
static void make_transparent(reel_image *page) {
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        uint8_t *pixel = page->pixels + 4 * i;
        int brightest = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
        brightest = brightest > pixel[2] ? brightest : pixel[2];
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = brightest ? pixel[channel] * 255 / brightest : 255;
        pixel[3] = brightest;
    }
}

bool bmfont_add_page(bmfont_reader *reader, int id, const char *name) {
    reel_typeface *font = reader->font;
    if (id < 0 || id >= MAX_PAGES)
        return bmfont_fail(reader, "a page's id must be from 0 to %d, not %d", MAX_PAGES - 1, id);
    if (!REEL_RESERVE(NULL, font->pages, reader->page_capacity, id + 1))
        return bmfont_fail(reader, "out of memory");
    font->page_count = id < font->page_count ? font->page_count : id + 1;
    if (font->pages[id])
        return bmfont_fail(reader, "there are two pages with the id %d", id);
    char path[REEL_PATH_SIZE];
    reel_error cause;
    if (reel_path_beside(reader->path, name, path, &cause))
        font->pages[id] = reel_image_load(reader->source, path, &cause);
    return font->pages[id] || bmfont_fail(reader, "page %d: %.900s", id, cause.message);
}

static uint32_t to_unicode(const bmfont_reader *reader, uint32_t character) {
    if (!reader->is_ansi || character < 0x80 || character > 0x9f)
        return character;
    reel_bytes text = {0};
    reel_bytes_append(&text, &(uint8_t){character}, 1);
    if (!text.failed && reel_text_normalize(&text))
        character = reel_utf8_next(&(const char *){(const char *)text.data});
    reel_bytes_free(&text);
    return character;
}

bool bmfont_add_glyph(bmfont_reader *reader, reel_bitmap_glyph glyph) {
    reel_typeface *font = reader->font;
    // The id -1 is the tool's own box for missing characters.
    if (glyph.character > LAST_CHARACTER)
        return true;
    const reel_image *page =
        glyph.page >= 0 && glyph.page < font->page_count ? font->pages[glyph.page] : NULL;
    if (!page)
        return bmfont_fail(reader, "character %u is on page %d, which the font does not have",
                           glyph.character, glyph.page);
    if (glyph.width == 0 || glyph.height == 0)
        glyph.left = glyph.top = glyph.width = glyph.height = 0;
    if (glyph.left < 0 || glyph.top < 0 || glyph.width < 0 || glyph.height < 0 ||
        glyph.left + glyph.width > page->width || glyph.top + glyph.height > page->height)
        return bmfont_fail(reader, "character %u lies outside its page of %d x %d pixels",
                           glyph.character, page->width, page->height);
    if (!REEL_RESERVE(NULL, font->glyphs, reader->glyph_capacity, font->glyph_count + 1))
        return bmfont_fail(reader, "out of memory");
    int bits = glyph.channel;
    glyph.channel = bits == 4 ? 0 : bits == 2 ? 1 : bits == 1 ? 2 : bits == 8 ? 3 : -1;
    glyph.character = to_unicode(reader, glyph.character);
    font->glyphs[font->glyph_count++] = glyph;
    return true;
}

bool bmfont_add_pair(bmfont_reader *reader, reel_kerning_pair pair) {
    reel_typeface *font = reader->font;
    if (!REEL_RESERVE(NULL, font->pairs, reader->pair_capacity, font->pair_count + 1))
        return bmfont_fail(reader, "out of memory");
    font->pairs[font->pair_count++] = (reel_kerning_pair){
        to_unicode(reader, pair.first), to_unicode(reader, pair.second), pair.amount};
    return true;
}

static bool read_any_form(bmfont_reader *reader, reel_bytes *file) {
    if (file->size >= 4 && memcmp(file->data, "BMF", 3) == 0)
        return bmfont_read_binary(reader, file->data, file->size);
    if (!reel_text_normalize(file))
        return bmfont_fail(reader, "out of memory");
    char *text = file->data ? (char *)file->data : (char[]){""};
    const char *start = text + strspn(text, " \t\n");
    if (*start == '<')
        return bmfont_read_xml(reader, start);
    if (strncmp(start, "info", 4) == 0 || strncmp(start, "common", 6) == 0)
        return bmfont_read_text(reader, text);
    return bmfont_fail(reader, "not a TrueType, OpenType or BMFont font");
}

bool bmfont_read(bmfont_reader *reader, reel_bytes *file) {
    reel_typeface *font = reader->font;
    if (!read_any_form(reader, file))
        return false;
    reader->line = 0;
    if (font->line_height <= 0)
        return bmfont_fail(reader, "it gives no lineHeight");
    if (font->glyph_count == 0)
        return bmfont_fail(reader, "it has no characters");
    font->size = font->size ? abs(font->size) : font->line_height;
    bool is_packed = false;
    for (int i = 0; i < font->glyph_count; i++)
        is_packed |= font->glyphs[i].channel >= 0;
    for (int i = 0; i < font->page_count && !is_packed; i++) {
        if (font->pages[i] && typeface_is_opaque(font->pages[i]))
            make_transparent(font->pages[i]);
    }
    typeface_finish(font);
    return true;
}
