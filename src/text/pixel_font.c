// Builds the pixel font from its drawing in pixel_font.txt.
#include "text/typesetter.h"

#include <stdlib.h>
#include <string.h>

#include "embedded/font_pixel.h"

enum {
    MOST_GLYPHS = 512,
    CELL_WIDTH = 8,
    // Rows for the accents of capitals, then those that are drawn.
    HEADROOM = 3,
    DRAWN_ROWS = 9,
    CELL_HEIGHT = HEADROOM + DRAWN_ROWS,
    BASELINE = HEADROOM + 7,
    SPACE_WIDTH = 3,
    DOTLESS_I = 0x131,
    CYRILLIC_I = 0x456,
    FIRST_MARK = 0x300,
    LAST_MARK = 0x36f,
    LAST_COMPOSED = 0x45f,
};

// Glyphs lie below each other on the page.
static uint8_t *pixel_at(const reel_typeface *font, const reel_bitmap_glyph *glyph, int x, int y) {
    return font->pages[0]->pixels + 4 * ((size_t)(glyph->top + y) * CELL_WIDTH + x);
}

static reel_bitmap_glyph *add_glyph(reel_typeface *font, uint32_t character, int width) {
    int index = font->glyph_count++;
    font->glyphs[index] = (reel_bitmap_glyph){.character = character,
                                              .top = index * CELL_HEIGHT,
                                              .width = width,
                                              .height = CELL_HEIGHT,
                                              .offset_y = -1,
                                              .advance = width + 1,
                                              .channel = -1};
    return &font->glyphs[index];
}

static const reel_bitmap_glyph *find_glyph(const reel_typeface *font, uint32_t character) {
    for (int i = 0; i < font->glyph_count; i++) {
        if (font->glyphs[i].character == character)
            return &font->glyphs[i];
    }
    return NULL;
}

static void read_block(reel_typeface *font, const char *characters) {
    const char *rows = strchr(characters, '\n') + 1;
    size_t stride = strcspn(rows, "\n") + 1;
    while (*characters++ == ' ') {
        int width = (int)strcspn(rows, " \n");
        const reel_bitmap_glyph *glyph = add_glyph(font, reel_utf8_next(&characters), width);
        for (int i = 0; i < width * DRAWN_ROWS; i++) {
            if (rows[i / width * stride + i % width] == '#')
                memset(pixel_at(font, glyph, i % width, HEADROOM + i / width), 255, 4);
        }
        rows += width + 1;
    }
}

static void read_twins(reel_typeface *font, const char *pairs) {
    while (*pairs++ == ' ') {
        uint32_t character = reel_utf8_next(&pairs);
        reel_bitmap_glyph twin = *find_glyph(font, reel_utf8_next(&pairs));
        twin.character = character;
        font->glyphs[font->glyph_count++] = twin;
    }
}

static int first_row(const reel_typeface *font, const reel_bitmap_glyph *glyph) {
    int pixel = 0;
    while (!*pixel_at(font, glyph, pixel % glyph->width, pixel / glyph->width))
        pixel++;
    return pixel / glyph->width;
}

static void stamp(reel_typeface *font, const reel_bitmap_glyph *to, const reel_bitmap_glyph *from,
                  int down) {
    for (int y = HEADROOM; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < from->width; x++) {
            if (*pixel_at(font, from, x, y))
                memset(pixel_at(font, to, x + (to->width - from->width + 1) / 2, y + down), 255, 4);
        }
    }
}

static void compose(reel_typeface *font, uint32_t character) {
    hb_codepoint_t letter_code, mark_code;
    if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &letter_code, &mark_code))
        return;
    const reel_bitmap_glyph *mark = find_glyph(font, mark_code);
    if (!mark)
        return;
    bool is_above = first_row(font, mark) < BASELINE;
    bool loses_dot = is_above && (letter_code == 'i' || letter_code == CYRILLIC_I);
    const reel_bitmap_glyph *letter = find_glyph(font, loses_dot ? DOTLESS_I : letter_code);
    if (!letter || first_row(font, letter) < HEADROOM)
        return;
    int width = letter->width > mark->width ? letter->width : mark->width;
    const reel_bitmap_glyph *glyph = add_glyph(font, character, width);
    stamp(font, glyph, letter, 0);
    stamp(font, glyph, mark, is_above ? first_row(font, letter) - 2 * HEADROOM : 0);
}

static int compare_glyphs(const void *left, const void *right) {
    const reel_bitmap_glyph *a = left, *b = right;
    return (int)a->character - (int)b->character;
}

static void fill(reel_typeface *font) {
    for (const char *line = font_pixel; *line; line = strchr(line, '\n') + 1) {
        if (line[0] == ':')
            read_block(font, line + 1);
        else if (line[0] == '=')
            read_twins(font, line + 1);
    }
    add_glyph(font, ' ', 0)->advance = SPACE_WIDTH;
    add_glyph(font, 0xa0, 0)->advance = SPACE_WIDTH;
    for (uint32_t character = 0xc0; character <= LAST_COMPOSED; character++) {
        if (font->glyph_count < MOST_GLYPHS)
            compose(font, character);
    }
    for (int i = 0; i < font->glyph_count; i++) {
        reel_bitmap_glyph *glyph = &font->glyphs[i];
        if (glyph->character >= FIRST_MARK && glyph->character <= LAST_MARK) {
            glyph->offset_x = -glyph->advance - 1;
            glyph->offset_y--;
            glyph->advance = 0;
        }
    }
    qsort(font->glyphs, (size_t)font->glyph_count, sizeof *font->glyphs, compare_glyphs);
}

reel_typeface *text_make_pixel_font(void) {
    reel_typeface *font = malloc(sizeof *font);
    if (!font)
        return NULL;
    *font = (reel_typeface){.name = "Reel Pixel",
                            .size = REEL_PIXEL_FONT_SIZE,
                            .line_height = CELL_HEIGHT,
                            .base = BASELINE - 1,
                            .glyphs = calloc(MOST_GLYPHS, sizeof *font->glyphs),
                            .pages = (reel_image **)calloc(1, sizeof(reel_image *))};
    if (font->glyphs && font->pages)
        font->pages[font->page_count++] =
            reel_image_create(CELL_WIDTH, MOST_GLYPHS * CELL_HEIGHT, NULL);
    if (font->page_count == 0 || !font->pages[0]) {
        reel_typeface_destroy(font);
        return NULL;
    }
    fill(font);
    return font;
}
