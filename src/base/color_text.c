#include "base/color_text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <reel/fields.h>

enum {
    CLEAR = -1
};

static const reel_choice named_colors[] = {
    {"white", 0xffffff},   {"black", 0x000000},  {"gray", 0x8a8f98},
    {"grey", 0x8a8f98},    {"red", 0xe5484d},    {"orange", 0xf7882f},
    {"yellow", 0xfad643},  {"green", 0x46b35e},  {"cyan", 0x3cc8dc},
    {"blue", 0x3e7be8},    {"purple", 0x8e55d6}, {"pink", 0xf28ab8},
    {"brown", 0x8c5e3c},   {"tan", 0xd2b48c},    {"gold", 0xe8b230},
    {"magenta", 0xd6409f}, {"clear", CLEAR},     {0},
};

static bool parse_hex(const char *digits, double channels[4]) {
    size_t length = strlen(digits);
    bool is_short = length == 3 || length == 4;
    if (strspn(digits, "0123456789abcdefABCDEF") != length ||
        !(is_short || length == 6 || length == 8)) {
        return false;
    }
    size_t width = is_short ? 1 : 2;
    channels[3] = 1;
    for (size_t i = 0; i < length / width; i++) {
        char pair[] = {digits[i * width], digits[i * width + width - 1], '\0'};
        channels[i] = (double)strtol(pair, NULL, 16) / 255;
    }
    return true;
}

bool color_text_read(const char *text, double channels[4], reel_error *error) {
    if (text[0] == '#') {
        return parse_hex(text + 1, channels) ||
               reel_fail(error, "'%s' is not a colour: write 3, 4, 6 or 8 hex digits", text);
    }
    for (const reel_choice *color = named_colors; color->name; color++) {
        text = strcasecmp(color->name, text) == 0 ? color->name : text;
    }
    int value = 0;
    if (!reel_choice_find(named_colors, text, &value, error)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        channels[i] = value == CLEAR ? 0 : ((value >> (16 - 8 * i)) & 0xff) / 255.0;
    }
    channels[3] = value == CLEAR ? 0 : 1;
    return true;
}
