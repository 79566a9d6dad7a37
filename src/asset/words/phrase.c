// Puts phrases into words.
#include "asset/words/phrase.h"

#include <stdlib.h>
#include <string.h>

#include "asset/words/translation.h"

enum {
    FIELD_CONTEXT,
    FIELD_TEXT,
    FIELD_PLURAL,
    FIELD_COUNT,
    FIELD_VALUES,
    MOST_FIELDS = FIELD_VALUES + 2 * 32,
    MOST_DEPTH = 8,
    // Values that repeat within values could otherwise grow without end.
    MOST_BYTES = 1 << 20
};

typedef struct phrase_writer {
    const reel_translation *translation;
    bool verbatim;
    reel_bytes *shown;
    size_t limit;
    int depth;
} phrase_writer;

typedef struct phrase {
    const char *fields[MOST_FIELDS];
    int field_count;
} phrase;

static void write_text(phrase_writer *writer, const char *text);

static const char *find_value(const phrase *read, const char *name, size_t length) {
    for (int i = FIELD_VALUES; i + 1 < read->field_count; i += 2)
        if (strncmp(read->fields[i], name, length) == 0 && !read->fields[i][length])
            return read->fields[i + 1];
    bool is_count = read->field_count && length == 1 && *name == 'n' && *read->fields[FIELD_COUNT];
    return is_count ? read->fields[FIELD_COUNT] : NULL;
}

static void write_letter(phrase_writer *writer, char letter, bool is_pseudo) {
    static const char plain[] = "aceinouyACEINOUY";
    static const uint8_t accented[] = {0xe5, 0xe7, 0xe9, 0xee, 0xf1, 0xf6, 0xfc, 0xfd,
                                       0xc5, 0xc7, 0xc9, 0xce, 0xd1, 0xd6, 0xdc, 0xdd};
    const char *found = is_pseudo ? strchr(plain, letter) : NULL;
    if (found)
        reel_utf8_append(writer->shown, accented[found - plain]);
    else
        reel_bytes_append(writer->shown, &letter, 1);
}

// Text that the template lacks would reach no translator, so it is left plain to be noticed.
static bool is_for_pseudo(const reel_translation *translation, const phrase *read) {
    if (!translation || !translation->is_pseudo)
        return false;
    if (read->field_count == 0 || translation->layers[0].count == 0)
        return true;
    const char *context = read->fields[FIELD_CONTEXT];
    return catalog_find(&translation->layers[0], *context ? context : NULL,
                        read->fields[FIELD_TEXT]);
}

// Braces around anything but a value are left for the names of controls.
static void write_words(phrase_writer *writer, const char *words, const phrase *read) {
    bool is_pseudo = is_for_pseudo(writer->translation, read);
    int letters = 0;
    reel_bytes_append(writer->shown, "[", is_pseudo);
    while (*words && writer->shown->size < writer->limit) {
        size_t length = *words == '{' ? strcspn(words + 1, "{}") : 0;
        if (length > 0 && words[length + 1] == '}') {
            const char *value = find_value(read, words + 1, length);
            if (value)
                write_text(writer, value);
            else
                reel_bytes_append(writer->shown, words, length + 2);
            words += length + 2;
        } else if (words[0] == '{' && words[1] == '{') {
            reel_bytes_append(writer->shown, words, writer->verbatim ? 1 : 2);
            words += 2;
        } else {
            letters += (*words & 0xc0) != 0x80;
            write_letter(writer, *words++, is_pseudo);
        }
    }
    // Translations run up to two fifths longer.
    for (int i = 0; is_pseudo && i < (2 * letters + 4) / 5; i++)
        reel_bytes_append(writer->shown, i % 6 ? "~" : " ", 1);
    reel_bytes_append(writer->shown, "]", is_pseudo);
}

// Cuts up what follows a start mark, in place. Returns how many bytes that phrase takes.
static size_t split(char *text, phrase *read) {
    read->fields[read->field_count++] = text;
    char *next = text;
    for (int depth = 0; *next && (depth > 0 || *next != *PHRASE_END); next++) {
        depth += (*next == *PHRASE_START) - (*next == *PHRASE_END);
        if (depth == 0 && *next == *PHRASE_FIELD) {
            *next = '\0';
            if (read->field_count < MOST_FIELDS)
                read->fields[read->field_count++] = next + 1;
        }
    }
    while (read->field_count < FIELD_VALUES)
        read->fields[read->field_count++] = "";
    size_t length = (size_t)(next - text) + (*next != '\0');
    *next = '\0';
    return length;
}

static void write_phrase(phrase_writer *writer, const phrase *read) {
    const char *const *fields = read->fields;
    uint64_t count = strtoull(fields[FIELD_COUNT] + (*fields[FIELD_COUNT] == '-'), NULL, 10);
    bool is_counted = *fields[FIELD_PLURAL];
    const char *words =
        translation_find(writer->translation, *fields[FIELD_CONTEXT] ? fields[FIELD_CONTEXT] : NULL,
                         fields[FIELD_TEXT], is_counted ? &count : NULL);
    if (!words)
        words = fields[is_counted && count != 1 ? FIELD_PLURAL : FIELD_TEXT];
    writer->depth++;
    write_words(writer, words, read);
    writer->depth--;
}

static void write_text(phrase_writer *writer, const char *text) {
    char *copy = strdup(text);
    writer->shown->failed |= !copy;
    for (char *next = copy; copy && *next;) {
        char letter = *next++;
        if (letter == *PHRASE_START) {
            phrase read = {0};
            next += split(next, &read);
            if (writer->depth < MOST_DEPTH)
                write_phrase(writer, &read);
            continue;
        }
        write_letter(writer, letter, false);
        if (letter == '{' && writer->depth > 0 && !writer->verbatim)
            write_letter(writer, letter, false);
    }
    free(copy);
}

void reel_translation_apply(const reel_translation *translation, const char *text, bool verbatim,
                            reel_bytes *shown) {
    phrase_writer writer = {translation, verbatim, shown, shown->size + MOST_BYTES};
    if (strchr(text, *PHRASE_START)) {
        write_text(&writer, text);
    } else if (verbatim || !translation || !*text) {
        reel_bytes_append(shown, text, strlen(text));
    } else if (translation->is_pseudo && catalog_find(&translation->layers[0], NULL, text)) {
        write_words(&writer, text, &(phrase){0});
    } else {
        const char *words = translation_find(translation, NULL, text, NULL);
        reel_bytes_append(shown, words ? words : text, strlen(words ? words : text));
    }
}
