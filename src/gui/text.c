// Names, and numbers as text.
#include "gui/gui.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>

#define LARGEST_EXACT_WHOLE 9e15

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

const char *gui_after_prefix(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++)
        if (lower(*text) != lower(*prefix))
            return NULL;
    return text;
}

bool gui_same_name(const char *first, const char *second) {
    const char *rest = gui_after_prefix(first, second);
    return rest && !*rest;
}

unsigned gui_bucket_of(const char *name, int window) {
    unsigned hash = (unsigned)window;
    for (; *name; name++)
        hash = hash * 31 + (unsigned)lower(*name);
    return hash % GUI_BUCKETS;
}

static int parse_color(const char *text, double *numbers) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits])
        return 0;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | 0xff : bits;
    for (int i = 0; i < 4; i++)
        numbers[i] = (double)(bits >> (24 - 8 * i) & 0xff) / 255;
    return 4;
}

static int parse_flag(const char *text, double *number) {
    static const char *const words[] = {"off", "on", "false", "true"};
    for (int i = 0; i < REEL_COUNT(words); i++) {
        if (gui_same_name(text, words[i])) {
            *number = i % 2;
            return 1;
        }
    }
    return 0;
}

int gui_parse_numbers(const char *text, double *numbers, int most, bool *is_all) {
    int count = most >= 4 ? parse_color(text, numbers) : 0;
    count = count ? count : parse_flag(text, numbers);
    reel_lexer lexer = {.file = "", .text = count ? "" : text};
    reel_token token;
    bool is_read;
    while ((is_read = reel_lexer_next(&lexer, &token, NULL))) {
        if (token.kind == REEL_TOKEN_KIND_NUMBER && count < most)
            numbers[count++] = token.number;
        else if (token.kind != REEL_TOKEN_KIND_SYMBOL || token.start[0] != ',')
            break;
    }
    if (is_all)
        *is_all = is_read && count > 0 && token.kind == REEL_TOKEN_KIND_END;
    return count;
}

void gui_format_numbers(const double *numbers, int count, char text[GUI_NUMBERS_SIZE]) {
    size_t used = 0;
    text[0] = '\0';
    for (int i = 0; i < count; i++) {
        const char *space = i ? " " : "";
        size_t room = GUI_NUMBERS_SIZE - used;
        bool is_small = fabs(numbers[i]) < LARGEST_EXACT_WHOLE;
        if (is_small && numbers[i] == floor(numbers[i])) {
            used += (size_t)snprintf(text + used, room, "%s%" PRId64, space, (int64_t)numbers[i]);
            continue;
        }
        reel_bytes digits = {0};
        reel_data_print_number(&digits, numbers[i], is_small);
        used += (size_t)snprintf(text + used, room, "%s%s", space, gui_bytes_text(&digits));
        reel_bytes_free(&digits);
    }
}

const char *gui_bytes_text(const reel_bytes *bytes) {
    return bytes->size > 0 && !bytes->failed ? (const char *)bytes->data : "";
}

bool gui_append_part(reel_bytes *part, const char *text, char separator, int index) {
    const char separators[] = {separator, '\0'};
    for (; index > 0 && *text; index--) {
        text += strcspn(text, separators);
        text += *text != '\0';
    }
    reel_bytes_append(part, text, strcspn(text, separators));
    return index == 0 && *text;
}
