// BMFont, as text, XML or binary.
#include "fuzz.h"

#include <reel/typeface.h>

static bool is_on_page(const reel_typeface *font, const reel_bitmap_glyph *glyph) {
    if (glyph->width == 0 || glyph->height == 0)
        return true;
    bool has_page = glyph->page >= 0 && glyph->page < font->page_count;
    const reel_image *page = has_page ? font->pages[glyph->page] : NULL;
    return page && glyph->left >= 0 && glyph->top >= 0 && glyph->width > 0 && glyph->height > 0 &&
           glyph->left + glyph->width <= page->width && glyph->top + glyph->height <= page->height;
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_typeface *font = reel_typeface_load(fuzz_source("a.fnt", data, size), "a.fnt", error);
    for (int i = 0; font && i < font->glyph_count; i++) {
        fuzz_expect(is_on_page(font, &font->glyphs[i]), "a glyph lies on its page");
        fuzz_expect(reel_typeface_find(font, font->glyphs[i].character) >= 0, "a glyph is found");
        reel_typeface_kerning(font, font->glyphs[i].character, 'A');
    }
    reel_typeface_destroy(font);
    return font != NULL;
}

const fuzz_target fuzz_bitmap_font = {read_input};
