// The widths of text. They come from a table, so that layout is the same on every machine.
#include "widgets.h"

#include <string.h>

// In hundredths of the size.
#define MONO_WIDTH 60.2f
#define OTHER_WIDTH 68.0f
#define FULL_WIDTH 100.0f
#define BOLD_FACTOR 1.14f

static float advance(uint32_t character, reel_font font) {
    // DejaVu Sans, from the space to the tilde.
    static const uint8_t sans[] = {32,  40, 46, 84, 64, 95, 78, 27, 39, 39, 50, 84, 32, 36, 32, 34,
                                   64,  64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84, 84, 84, 53,
                                   100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75, 79,
                                   60,  79, 69, 63, 61, 73, 68, 99, 69, 61, 69, 39, 34, 39, 84, 50,
                                   50,  61, 63, 55, 63, 62, 35, 63, 63, 28, 28, 58, 28, 97, 63, 61,
                                   63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84};
    if (character == '\t')
        return 4 * advance(' ', font);
    if (character < ' ' || (character >= 0x300 && character <= 0x36f))
        return 0;
    if (character >= 0x2e80)
        return FULL_WIDTH;
    if (font == REEL_FONT_MONO)
        return MONO_WIDTH;
    float width = character <= '~' ? (float)sans[character - ' '] : OTHER_WIDTH;
    return font == REEL_FONT_BOLD ? width * BOLD_FACTOR : width;
}

float widgets_text_width(const char *text, int length, reel_font font) {
    const char *end = text + (length < 0 ? strlen(text) : (size_t)length);
    float width = 0;
    while (text < end)
        width += advance(reel_utf8_next(&text), font);
    return width * TEXT_SIZE / 100;
}

int widgets_text_fit(const char *text, int length, reel_font font, float width) {
    float room = width * 100 / TEXT_SIZE + 0.5f;
    for (const char *next = text; next < text + length;) {
        const char *start = next;
        room -= advance(reel_utf8_next(&next), font);
        if (room < 0)
            return (int)(start - text);
    }
    return length;
}
