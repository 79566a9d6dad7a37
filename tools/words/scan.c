// Cuts Lua, C and data files into names, texts and symbols, and sets their comments aside.
#include "scan.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void move_to(source_scan *scan, const char *end) {
    for (; scan->next < end; scan->next++)
        scan->line += *scan->next == '\n';
}

// The length of a bracket such as [==[, or 0.
static size_t long_bracket(const char *text) {
    size_t length = *text == '[' ? 1 + strspn(text + 1, "=") : 0;
    return length && text[length] == '[' ? length + 1 : 0;
}

// Where the bracket that closes it starts, or the end of the text.
static const char *long_close(const char *text, size_t length) {
    for (text += length; *text; text++)
        if (*text == ']' && strspn(text + 1, "=") == length - 2 && text[length - 1] == ']')
            break;
    return text;
}

static bool skip_comment(source_scan *scan) {
    const char *text = scan->next, *start = text + 2, *end;
    size_t closing = 0;
    if (scan->kind != SOURCE_LUA && strncmp(text, "/*", 2) == 0) {
        end = strstr(start, "*/");
        closing = end ? 2 : 0;
        end = end ? end : start + strlen(start);
    } else if (strncmp(text, scan->kind == SOURCE_LUA ? "--" : "//", 2) != 0) {
        return false;
    } else if (scan->kind == SOURCE_LUA && (closing = long_bracket(start))) {
        end = long_close(start, closing);
        start += closing;
    } else {
        end = start + strcspn(start, "\n");
    }
    move_to(scan, *end ? end + closing : end);
    if (REEL_RESERVE(NULL, scan->comments, scan->comment_capacity, scan->comment_count + 1))
        scan->comments[scan->comment_count++] =
            (source_comment){start, (int)(end - start), scan->line};
    else
        scan->texts.failed = true;
    return true;
}

static const char *read_digits(const char *text, int most, int base, uint32_t *value) {
    char digits[12], *end;
    snprintf(digits, sizeof digits, "%.*s", most, text);
    *value = (uint32_t)strtoul(digits, &end, base);
    return text + (end - digits);
}

// `text` is after the backslash. Returns where the escape ends.
static const char *read_escape(source_scan *scan, const char *text) {
    static const char names[] = "ntrabfv", values[] = "\n\t\r\a\b\f\v";
    bool is_lua = scan->kind == SOURCE_LUA;
    uint32_t value = (uint8_t)*text;
    const char *end = text + 1, *name = strchr(names, *text);
    if (*text == 'u' || *text == 'U') {
        bool has_braces = text[1] == '{';
        end = read_digits(end + has_braces, has_braces || *text == 'U' ? 8 : 4, 16, &value);
        reel_utf8_append(&scan->texts, value);
        return end + (has_braces && *end == '}');
    }
    if (is_lua && *text == 'z')
        return end + strspn(end, " \t\n");
    if (!is_lua && *text == '\n')
        return end;
    if (*text == 'x')
        end = read_digits(end, 2, 16, &value);
    else if (isdigit((unsigned char)*text))
        end = read_digits(text, 3, is_lua ? 10 : 8, &value);
    else if (name)
        value = (uint8_t)values[name - names];
    reel_bytes_append(&scan->texts, &(uint8_t){(uint8_t)value}, 1);
    return end;
}

static const char *read_quoted(source_scan *scan, const char *text) {
    char quote = *text++;
    while (*text && *text != quote && *text != '\n') {
        if (*text == '\\' && text[1])
            text = read_escape(scan, text + 1);
        else
            reel_bytes_append(&scan->texts, text++, 1);
    }
    return text + (*text == quote);
}

static piece_kind read_piece(source_scan *scan) {
    const char *text = scan->next, *end = text;
    size_t bracket = scan->kind == SOURCE_LUA ? long_bracket(text) : 0;
    if (*text == '"' || (*text == '\'' && scan->kind != SOURCE_DATA)) {
        move_to(scan, read_quoted(scan, text));
        return *text == '"' || scan->kind == SOURCE_LUA ? PIECE_TEXT : PIECE_NAME;
    }
    if (bracket) {
        end = long_close(text, bracket);
        text += bracket + (text[bracket] == '\n');
        reel_bytes_append(&scan->texts, text, (size_t)(end - text));
        move_to(scan, *end ? end + bracket : end);
        return PIECE_TEXT;
    }
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    piece_kind kind = end > text ? PIECE_NAME : *text ? PIECE_SYMBOL : PIECE_END;
    if (kind == PIECE_SYMBOL)
        end += strncmp(text, "..", 2) == 0 ? 2 : 1;
    reel_bytes_append(&scan->texts, text, (size_t)(end - text));
    move_to(scan, end);
    return kind;
}

bool source_scan_text(source_scan *scan, source_kind kind, const char *text) {
    *scan = (source_scan){kind, text, .line = 1};
    for (;;) {
        move_to(scan, scan->next + strspn(scan->next, " \t\n"));
        if (skip_comment(scan))
            continue;
        source_piece piece = {.line = scan->line, .start = scan->texts.size};
        piece.kind = read_piece(scan);
        reel_bytes_append(&scan->texts, "", 1);
        if (!REEL_RESERVE(NULL, scan->pieces, scan->piece_capacity, scan->piece_count + 1))
            return false;
        scan->pieces[scan->piece_count++] = piece;
        if (piece.kind == PIECE_END)
            return !scan->texts.failed;
    }
}

void source_scan_free(source_scan *scan) {
    free(scan->pieces);
    free(scan->comments);
    reel_bytes_free(&scan->texts);
}
