// A font from an image that is cut into a grid.
#include "font.h"

#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

static void remove_background(reel_image *page) {
    uint8_t key[4];
    memcpy(key, page->pixels, sizeof key);
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        if (memcmp(page->pixels + 4 * i, key, sizeof key) == 0)
            memset(page->pixels + 4 * i, 0, sizeof key);
    }
}

// The row below the lowest ink in a column of the glyph, or 0 if the column is empty.
static int ink_depth(const reel_image *page, const reel_bitmap_glyph *glyph, int column) {
    for (int row = glyph->height; row > 0; row--) {
        size_t pixel = (size_t)(glyph->top + row - 1) * page->width + glyph->left + column;
        if (page->pixels[4 * pixel + 3] > 0)
            return row;
    }
    return 0;
}

static void trim(const reel_image *page, reel_bitmap_glyph *glyph) {
    while (glyph->width > 0 && !ink_depth(page, glyph, glyph->width - 1))
        glyph->width--;
    while (glyph->width > 0 && !ink_depth(page, glyph, 0)) {
        glyph->left++;
        glyph->width--;
    }
    glyph->advance = glyph->width > 0 ? glyph->width + 1 : (glyph->advance + 1) / 2;
}

// The foot of a letter or digit that has no tail.
static int find_base(const reel_typeface *font) {
    int base = 0;
    for (const char *letter = "HE1"; *letter && base == 0; letter++) {
        int index = reel_typeface_find(font, (uint32_t)*letter);
        for (int column = 0; index >= 0 && column < font->glyphs[index].width; column++) {
            int depth = ink_depth(font->pages[0], &font->glyphs[index], column);
            base = depth > base ? depth : base;
        }
    }
    return base ? base : font->size;
}

static int cells_along(const reel_font_sheet_def *def, int length, int cell) {
    int count = (length - def->margin + def->spacing) / (cell + def->spacing);
    return count > 0 ? count : 0;
}

static bool add_glyph(reel_typeface *font, int *capacity, reel_bitmap_glyph glyph,
                      reel_error *error) {
    if (!REEL_RESERVE(NULL, font->glyphs, *capacity, font->glyph_count + 1))
        return reel_fail(error, "out of memory");
    font->glyphs[font->glyph_count++] = glyph;
    return true;
}

static bool cut_cells(reel_typeface *font, const reel_font_sheet_def *def, reel_error *error) {
    const reel_image *page = font->pages[0];
    int width = (int)def->cell_size.x, height = (int)def->cell_size.y, capacity = 0;
    int columns = cells_along(def, page->width, width);
    int count = columns * cells_along(def, page->height, height);
    const char *next = def->characters && def->characters[0] ? def->characters : NULL;
    bool has_space = false;
    for (int cell = 0; next ? *next : cell < count || cell == 0;) {
        uint32_t character = next ? reel_utf8_next(&next) : (uint32_t)(def->first + cell);
        if (next && character == '\n' && columns > 0) {
            cell += (columns - cell % columns) % columns;
            continue;
        }
        if (cell >= count)
            return reel_fail(error, "its %d x %d pixels hold only %d cells of %d x %d", page->width,
                             page->height, count, width, height);
        reel_bitmap_glyph glyph = {.character = character,
                                   .left = def->margin + cell % columns * (width + def->spacing),
                                   .top = def->margin + cell / columns * (height + def->spacing),
                                   .width = width,
                                   .height = height,
                                   .advance = width,
                                   .channel = -1};
        if (def->proportional)
            trim(page, &glyph);
        if (!add_glyph(font, &capacity, glyph, error))
            return false;
        has_space |= character == ' ';
        cell++;
    }
    reel_bitmap_glyph space = {' ', .advance = def->proportional ? (width + 1) / 2 : width};
    return has_space || add_glyph(font, &capacity, space, error);
}

static bool copy_page(reel_typeface *font, const reel_image *image, reel_error *error) {
    int capacity = 0;
    if (!font || !REEL_RESERVE(NULL, font->pages, capacity, 1))
        return reel_fail(error, "out of memory");
    reel_image *page = reel_image_create(image->width, image->height, error);
    if (!page)
        return false;
    font->pages[font->page_count++] = page;
    memcpy(page->pixels, image->pixels, (size_t)image->width * image->height * 4);
    if (typeface_is_opaque(page))
        remove_background(page);
    return true;
}

reel_typeface *reel_typeface_from_sheet(const reel_image *image, const reel_font_sheet_def *def,
                                        reel_error *error) {
    reel_font_sheet_def cuts = def ? *def : (reel_font_sheet_def){0};
    if (!reel_fields_resolve(&reel_font_sheet_def_fields, &cuts, error))
        return NULL;
    reel_typeface *font = calloc(1, sizeof *font);
    if (!copy_page(font, image, error) || !cut_cells(font, &cuts, error)) {
        reel_typeface_destroy(font);
        return NULL;
    }
    font->size = font->line_height = (int)cuts.cell_size.y;
    font->is_smooth = cuts.smooth;
    typeface_finish(font);
    font->base = find_base(font);
    return font;
}
