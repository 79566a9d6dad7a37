#include "tuned_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/math.h>

#include "tokens.h"

#define TAG "@tune"

enum {
    DEEPEST_TABLE = 8
};

// What the comment at the end of a line says.
typedef struct remark {
    char doc[TUNED_TEXT_SIZE];
    double low, high;
    bool is_tagged, is_whole, has_bad_range;
} remark;

typedef struct finder {
    scanner scan;
    tuned_list *found;
    bool is_full;
} finder;

static void read_range(char *text, remark *said) {
    char *dots = strstr(text, ".."), *end;
    said->is_whole = strstr(text, "whole") != NULL;
    if (!dots)
        return;
    *dots = 0;
    double low = strtod(text, &end);
    bool has_low = end != text;
    double high = strtod(dots + 2, &end);
    said->has_bad_range = !has_low || end == dots + 2 || !(low < high) || !isfinite(high - low);
    said->low = said->has_bad_range ? 0 : low;
    said->high = said->has_bad_range ? 0 : high;
}

// The comment on the line of the token that was passed last.
static remark read_remark(scanner scan) {
    remark said = {0};
    const char *at = scan.previous.start + scan.previous.length;
    while (scan.current.kind != TOKEN_END && !memchr(at, '\n', (size_t)(scan.current.start - at))) {
        at = scan.current.start + scan.current.length;
        scan_advance(&scan);
    }
    at += strspn(at, " \t-");
    char comment[2 * TUNED_TEXT_SIZE];
    snprintf(comment, sizeof comment, "%.*s", (int)strcspn(at, "\r\n"), at);
    char *tag = strstr(comment, TAG);
    said.is_tagged = tag != NULL;
    snprintf(said.doc, sizeof said.doc, "%.*s", tag ? (int)(tag - comment) : TUNED_TEXT_SIZE - 1,
             comment);
    if (tag)
        read_range(tag + strlen(TAG), &said);
    return said;
}

static bool is_string(token word) {
    return word.kind == TOKEN_LITERAL && (*word.start == '"' || *word.start == '\'');
}

static bool accept_number(scanner *scan) {
    scan_accept(scan, "- ");
    token number = scan->current;
    if (number.kind != TOKEN_LITERAL || is_string(number) || *number.start == '[')
        return false;
    char *end;
    (void)strtod(number.start, &end);
    // The sign of an exponent is a token of its own.
    while (scan->current.kind != TOKEN_END && scan->current.start < end)
        scan_advance(scan);
    return true;
}

// Returns how many numbers come before the closing bracket, or 0 if there is anything else.
static int accept_numbers(scanner *scan, const char *closing) {
    for (int count = 1; accept_number(scan); count++) {
        bool has_comma = scan_accept(scan, ", ");
        if (scan_accept(scan, closing))
            return count;
        if (!has_comma)
            break;
    }
    return 0;
}

static reel_field_type vector_of(int size) {
    return size >= 2 && size <= 4 ? REEL_FIELD_TYPE_VEC2 + size - 2 : REEL_FIELD_TYPE_OPAQUE;
}

static reel_field_type accept_call(scanner *scan) {
    token name = scan->current;
    if (!scan_accept(scan, "vec2 vec3 vec4 color ") || !scan_accept(scan, "( "))
        return REEL_FIELD_TYPE_OPAQUE;
    if (*name.start == 'v')
        return accept_numbers(scan, ") ") ? vector_of(name.start[3] - '0') : REEL_FIELD_TYPE_OPAQUE;
    bool is_named = is_string(scan->current);
    if (is_named)
        scan_advance(scan);
    bool is_closed = is_named ? scan_accept(scan, ") ") : accept_numbers(scan, ") ") > 0;
    return is_closed ? REEL_FIELD_TYPE_COLOR : REEL_FIELD_TYPE_OPAQUE;
}

static reel_field_type accept_literal(scanner *scan) {
    token first = scan->current;
    if (scan_accept(scan, "true false "))
        return REEL_FIELD_TYPE_BOOL;
    if (scan_accept(scan, "{ "))
        return vector_of(accept_numbers(scan, "} "));
    if (scan_accept(scan, "reel "))
        return scan_accept(scan, ". ") ? accept_call(scan) : REEL_FIELD_TYPE_OPAQUE;
    if (!is_string(first))
        return accept_number(scan) ? REEL_FIELD_TYPE_DOUBLE : REEL_FIELD_TYPE_OPAQUE;
    scan_advance(scan);
    size_t digits = first.start[1] == '#' ? strspn(first.start + 2, "0123456789abcdefABCDEF") : 0;
    if (digits + 3 == first.length && (digits == 3 || digits == 6 || digits == 8))
        return REEL_FIELD_TYPE_COLOR;
    return first.length < TUNED_TEXT_SIZE ? REEL_FIELD_TYPE_CHARS : REEL_FIELD_TYPE_OPAQUE;
}

static bool ends_value(token next) {
    return next.kind == TOKEN_SYMBOL ? token_is(next, ", ; } ") : !token_is(next, "and or ");
}

static int line_at(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

static void add_variable(finder *self, const char *path, token first, reel_field_type type,
                         const remark *said) {
    const scanner *scan = &self->scan;
    tuned_list *found = self->found;
    const char *dot = strrchr(path, '.'), *name = dot ? dot + 1 : path;
    const char *end = scan->previous.start + scan->previous.length;
    if (strlen(name) >= TUNED_NAME_SIZE)
        return;
    if (!REEL_RESERVE(NULL, found->items, found->capacity, found->count + 1)) {
        self->is_full = true;
        return;
    }
    tuned_variable *variable = &found->items[found->count++];
    *variable = (tuned_variable){
        .type = type == REEL_FIELD_TYPE_DOUBLE && said->is_whole ? REEL_FIELD_TYPE_INT : type,
        .low = said->low,
        .high = said->high,
        .line = line_at(scan->text, first.start),
        .start = (size_t)(first.start - scan->text),
        .end = (size_t)(end - scan->text),
        .has_point = memchr(first.start, '.', (size_t)(end - first.start)) != NULL,
        .is_call = token_is(first, "reel "),
        .has_bad_range = said->has_bad_range};
    snprintf(variable->owner, sizeof variable->owner, "%.*s", dot ? (int)(dot - path) : 0, path);
    memcpy(variable->name, name, strlen(name));
    memcpy(variable->doc, said->doc, sizeof variable->doc);
}

static void scan_block(finder *self, const char *owner, bool takes_all, int depth);

static void scan_value(finder *self, const char *path, bool takes_all, int depth) {
    scanner start = self->scan;
    reel_field_type type = accept_literal(&self->scan);
    if (type != REEL_FIELD_TYPE_OPAQUE && ends_value(self->scan.current)) {
        remark said = read_remark(self->scan);
        if ((takes_all || said.is_tagged) && strcmp(path, TUNED_RESULT) != 0)
            add_variable(self, path, start.current, type, &said);
        return;
    }
    self->scan = start;
    if (depth < DEEPEST_TABLE && scan_accept(&self->scan, "{ "))
        scan_block(self, path, takes_all || read_remark(self->scan).is_tagged, depth + 1);
}

// Reads `name.name =`, and says whether it was that.
static bool accept_target(scanner *scan, const char *owner, char path[TUNED_PATH_SIZE]) {
    int length = snprintf(path, TUNED_PATH_SIZE, "%s", owner);
    do {
        if (scan->current.kind != TOKEN_NAME || length >= TUNED_PATH_SIZE)
            return false;
        length += snprintf(path + length, (size_t)(TUNED_PATH_SIZE - length), "%s%.*s",
                           length ? "." : "", (int)scan->current.length, scan->current.start);
        scan_advance(scan);
    } while (scan_accept(scan, ". "));
    if (scan_accept(scan, "< ") && !(scan_accept(scan, "const ") && scan_accept(scan, "> ")))
        return false;
    return length < TUNED_PATH_SIZE && scan_accept(scan, "= ");
}

// Reads the file's top level, or a table up to its brace. What is nested in other ways is skipped.
static void scan_block(finder *self, const char *owner, bool takes_all, int depth) {
    scanner *scan = &self->scan;
    char path[TUNED_PATH_SIZE];
    for (int nesting = 0; scan->current.kind != TOKEN_END;) {
        bool follows_comma = depth == 0 && token_is(scan->previous, ", for ");
        if (nesting == 0 && scan->current.kind == TOKEN_NAME && !follows_comma &&
            !token_is(scan->previous, ". : ")) {
            if (accept_target(scan, owner, path))
                scan_value(self, path, takes_all, depth);
        } else if (nesting == 0 && scan_accept(scan, "return ")) {
            scan_value(self, TUNED_RESULT, false, depth);
        } else if (nesting == 0 && depth > 0 && scan_accept(scan, "} ")) {
            return;
        } else {
            nesting += token_is(scan->current, "function do if repeat { ( [ ");
            nesting -= nesting > 0 && token_is(scan->current, "end until } ) ] ");
            scan_advance(scan);
        }
    }
}

bool tuned_source_scan(const char *text, size_t size, tuned_list *found) {
    finder self = {{text, text + size, {.start = text}, token_read(text, text + size)}, found};
    if (strstr(text, TAG))
        scan_block(&self, "", false, 0);
    return !self.is_full;
}

static void print_color(reel_bytes *text, const float *channels) {
    reel_bytes_print(text, "\"#");
    for (int i = 0; i < (channels[3] < 1 ? 4 : 3); i++)
        reel_bytes_print(text, "%02x", (unsigned)(reel_clamp(channels[i], 0, 1) * 255 + 0.5f));
    reel_bytes_print(text, "\"");
}

static void print_string(reel_bytes *text, const char *value) {
    reel_bytes_print(text, "\"");
    for (; *value; value++) {
        if ((unsigned char)*value < ' ')
            reel_bytes_print(text, "\\%03d", *value);
        else
            reel_bytes_print(text, "%s%c", *value == '"' || *value == '\\' ? "\\" : "", *value);
    }
    reel_bytes_print(text, "\"");
}

static void print_vector(reel_bytes *text, const tuned_variable *variable, const float *items) {
    int size = (int)(variable->type - REEL_FIELD_TYPE_VEC2) + 2;
    if (variable->is_call)
        reel_bytes_print(text, "reel.vec%d(", size);
    for (int i = 0; i < size; i++) {
        reel_bytes_print(text, "%s", i ? ", " : variable->is_call ? "" : "{ ");
        reel_data_print_number(text, items[i], true);
    }
    reel_bytes_print(text, "%s", variable->is_call ? ")" : " }");
}

void tuned_source_print(reel_bytes *text, const tuned_variable *variable, const void *value) {
    size_t start = text->size;
    switch (variable->type) {
    case REEL_FIELD_TYPE_BOOL:
        reel_bytes_print(text, "%s", *(const bool *)value ? "true" : "false");
        break;
    case REEL_FIELD_TYPE_INT:
        reel_bytes_print(text, "%d", *(const int *)value);
        break;
    case REEL_FIELD_TYPE_DOUBLE:
        reel_data_print_number(text, *(const double *)value, false);
        if (variable->has_point && !text->failed && !strpbrk((char *)text->data + start, ".e"))
            reel_bytes_print(text, ".0");
        break;
    case REEL_FIELD_TYPE_CHARS:
        print_string(text, value);
        break;
    case REEL_FIELD_TYPE_COLOR:
        reel_bytes_print(text, "%s", variable->is_call ? "reel.color(" : "");
        print_color(text, value);
        reel_bytes_print(text, "%s", variable->is_call ? ")" : "");
        break;
    default:
        print_vector(text, variable, value);
    }
}
