// BMFont's text and XML forms, which have the same records with the same attributes.
#include "font.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <expat.h>

enum {
    MAX_ATTRIBUTES = 32,
    MOST_DEPTH = 64,
    LARGEST_NUMBER = 1 << 24,
};

typedef struct record {
    bmfont_reader *reader;
    // Names and values in turn, then NULL.
    const char **attributes;
    bool failed;
} record;

static const char *text_of(const record *item, const char *name) {
    for (const char **pair = item->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    }
    return NULL;
}

static int number_or(record *item, const char *name, int otherwise) {
    const char *text = text_of(item, name);
    if (!text || item->failed)
        return otherwise;
    char *end;
    long number = strtol(text, &end, 10);
    // Some tools write fractions of a pixel.
    if (*end == '.')
        end += 1 + strspn(end + 1, "0123456789");
    if (end == text || *end || labs(number) > LARGEST_NUMBER) {
        item->failed = !bmfont_fail(item->reader, "%s must be a number, not '%.40s'", name, text);
        return otherwise;
    }
    return (int)number;
}

static int number_of(record *item, const char *name) {
    if (!item->failed && !text_of(item, name))
        item->failed = !bmfont_fail(item->reader, "%s is missing", name);
    return number_or(item, name, 0);
}

static bool read_glyph(record *item) {
    reel_bitmap_glyph glyph = {.character = (uint32_t)number_of(item, "id")};
    glyph.left = number_of(item, "x");
    glyph.top = number_of(item, "y");
    glyph.width = number_of(item, "width");
    glyph.height = number_of(item, "height");
    glyph.offset_x = number_or(item, "xoffset", 0);
    glyph.offset_y = number_or(item, "yoffset", 0);
    glyph.advance = number_of(item, "xadvance");
    glyph.page = number_or(item, "page", 0);
    glyph.channel = number_or(item, "chnl", 15);
    return !item->failed && bmfont_add_glyph(item->reader, glyph);
}

static bool read_record(bmfont_reader *reader, const char *tag, const char **attributes) {
    record item = {reader, attributes};
    reel_typeface *font = reader->font;
    if (strcmp(tag, "char") == 0)
        return read_glyph(&item);
    if (strcmp(tag, "kerning") == 0) {
        reel_kerning_pair pair = {.first = (uint32_t)number_of(&item, "first")};
        pair.second = (uint32_t)number_of(&item, "second");
        pair.amount = number_of(&item, "amount");
        return !item.failed && bmfont_add_pair(reader, pair);
    }
    if (strcmp(tag, "page") == 0) {
        int id = number_of(&item, "id");
        const char *file = text_of(&item, "file");
        return !item.failed &&
               (file ? bmfont_add_page(reader, id, file) : bmfont_fail(reader, "file is missing"));
    }
    if (strcmp(tag, "info") == 0) {
        const char *name = text_of(&item, "face"), *unicode = text_of(&item, "unicode");
        snprintf(font->name, sizeof font->name, "%s", name ? name : "");
        font->size = number_or(&item, "size", 0);
        font->is_smooth = number_or(&item, "smooth", 1) != 0;
        reader->is_ansi = unicode && strcmp(unicode, "0") == 0;
    } else if (strcmp(tag, "common") == 0) {
        font->line_height = number_of(&item, "lineHeight");
        font->base = number_or(&item, "base", font->line_height);
    }
    return !item.failed;
}

// Ends the text at the first of `ends`, and returns what follows.
static char *cut_at(char *text, const char *ends) {
    text += strcspn(text, ends);
    if (*text)
        *text++ = '\0';
    return text;
}

static bool read_line(bmfont_reader *reader, char *line) {
    const char *attributes[2 * MAX_ATTRIBUTES + 1];
    int count = 0;
    char *tag = line + strspn(line, " \t");
    line = cut_at(tag, " \t");
    while (count < 2 * MAX_ATTRIBUTES && strchr(line, '=')) {
        line += strspn(line, " \t");
        attributes[count++] = line;
        line = cut_at(line, "=");
        bool is_quoted = *line == '"';
        attributes[count++] = line + is_quoted;
        line = cut_at(line + is_quoted, is_quoted ? "\"" : " \t");
    }
    attributes[count] = NULL;
    return read_record(reader, tag, attributes);
}

bool bmfont_read_text(bmfont_reader *reader, char *text) {
    while (*text) {
        char *line = text;
        text = cut_at(text, "\n");
        reader->line++;
        if (!read_line(reader, line))
            return false;
    }
    return true;
}

static void start_element(void *parser, const char *tag, const char **attributes) {
    bmfont_reader *reader = XML_GetUserData((XML_Parser)parser);
    reader->line = (int)XML_GetCurrentLineNumber(parser);
    bool is_read = ++reader->depth > MOST_DEPTH
                       ? bmfont_fail(reader, "its elements nest too deeply")
                       : read_record(reader, tag, attributes);
    if (!is_read)
        XML_StopParser(parser, XML_FALSE);
}

static void end_element(void *parser, const char *tag) {
    (void)tag;
    ((bmfont_reader *)XML_GetUserData((XML_Parser)parser))->depth--;
}

bool bmfont_read_xml(bmfont_reader *reader, const char *text) {
    XML_Parser parser = XML_ParserCreate("UTF-8");
    if (!parser)
        return bmfont_fail(reader, "out of memory");
    XML_SetUserData(parser, reader);
    XML_UseParserAsHandlerArg(parser);
    XML_SetElementHandler(parser, start_element, end_element);
    bool is_read = XML_Parse(parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    if (!is_read && XML_GetErrorCode(parser) != XML_ERROR_ABORTED) {
        reader->line = (int)XML_GetCurrentLineNumber(parser);
        bmfont_fail(reader, "its XML is broken: %s", XML_ErrorString(XML_GetErrorCode(parser)));
    }
    XML_ParserFree(parser);
    return is_read;
}
