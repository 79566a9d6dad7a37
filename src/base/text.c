// Text encodings.
#include <reel/file.h>

#include <string.h>

enum {
    REPLACEMENT = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff
};

// Windows-1252 differs from Latin-1 only from 0x80 to 0x9f.
static const uint16_t windows_1252[32] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};

static bool is_surrogate(uint32_t unit) {
    return unit >= 0xd800 && unit < 0xe000;
}

uint32_t reel_utf8_next(const char **text) {
    static const uint32_t least_with_extra[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return REPLACEMENT;
    int extra = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (character < least_with_extra[extra] || character > 0x10ffff || is_surrogate(character))
        return REPLACEMENT;
    *text += extra;
    return character;
}

void reel_utf8_append(reel_bytes *bytes, uint32_t character) {
    static const uint8_t lead_with_extra[] = {0, 0xc0, 0xe0, 0xf0};
    if (character > 0x10ffff || is_surrogate(character))
        character = REPLACEMENT;
    int extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    uint8_t encoded[4];
    for (int i = extra; i > 0; i--, character >>= 6)
        encoded[i] = (uint8_t)(0x80 | (character & 0x3f));
    encoded[0] = (uint8_t)(lead_with_extra[extra] | character);
    reel_bytes_append(bytes, encoded, (size_t)extra + 1);
}

static uint32_t utf16_unit(const reel_bytes *text, size_t at) {
    int high = text->data[0] == 0xff;
    return at + 1 < text->size ? (uint32_t)text->data[at + high] << 8 | text->data[at + !high] : 0;
}

static uint32_t next_utf16(const reel_bytes *text, size_t *at) {
    uint32_t first = utf16_unit(text, *at), second = utf16_unit(text, *at + 2);
    bool is_pair = (first & 0xfc00) == 0xd800 && (second & 0xfc00) == 0xdc00;
    *at += is_pair ? 4 : 2;
    return is_pair ? 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff)) : first;
}

static uint32_t next_utf8_or_1252(const reel_bytes *text, size_t *at) {
    const char *start = (const char *)text->data + *at, *end = start;
    uint32_t character = reel_utf8_next(&end);
    uint8_t first = text->data[*at];
    *at += (size_t)(end - start);
    if (first < 0x80 || end - start > 1)
        return character;
    return first < 0xa0 ? windows_1252[first - 0x80] : first;
}

bool reel_text_normalize(reel_bytes *text) {
    bool is_utf16 = text->size >= 2 && (memcmp(text->data, "\xff\xfe", 2) == 0 ||
                                        memcmp(text->data, "\xfe\xff", 2) == 0);
    reel_bytes result = {0};
    reel_bytes_extend(&result, 0);
    uint32_t before = 0;
    for (size_t at = 0; at < text->size;) {
        uint32_t character = is_utf16 ? next_utf16(text, &at) : next_utf8_or_1252(text, &at);
        bool is_dropped = (character == BYTE_ORDER_MARK && result.size == 0) ||
                          (character == '\n' && before == '\r');
        if (!is_dropped)
            reel_utf8_append(&result, character == '\r' ? '\n' : character);
        before = character;
    }
    if (result.failed) {
        reel_bytes_free(&result);
        return false;
    }
    reel_bytes_free(text);
    *text = result;
    return true;
}
