// Data documents: from tokens to a tree of entries.
#include "base/data_private.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file_limits.h"
#include "base/file_private.h"
#include "base/internal.h"

#define MAX_DEPTH 64

typedef struct parser {
    reel_data *data;
    reel_lexer lexer;
    reel_token token;
    reel_error *error;
} parser;

static bool parse_entries(parser *reader, reel_data_entry *block, int depth);

static bool next(parser *reader) {
    return reel_lexer_next(&reader->lexer, &reader->token, reader->error);
}

static bool at_symbol(const parser *reader, char symbol) {
    return reader->token.kind == REEL_TOKEN_KIND_SYMBOL && reader->token.start[0] == symbol;
}

static bool at_value(const parser *reader) {
    reel_token_kind kind = reader->token.kind;
    return kind == REEL_TOKEN_KIND_WORD || kind == REEL_TOKEN_KIND_NUMBER ||
           kind == REEL_TOKEN_KIND_STRING;
}

static bool fail_here(const parser *reader, const char *cause) {
    return reel_fail(reader->error, "%s:%d:%d: %s", reader->data->file, reader->token.line,
                     reader->token.column, cause);
}

static bool fail_unexpected(const parser *reader) {
    const reel_token *token = &reader->token;
    const char *advice = "a name should come here";
    if (token->start[0] == '#') {
        advice = "comments start with //";
    } else if (at_symbol(reader, '=') || at_symbol(reader, ':')) {
        advice = "a value comes straight after its name";
    } else if (at_symbol(reader, '%') || at_symbol(reader, '$')) {
        advice = "a number goes without it, and text that holds it in double quotes";
    } else if (at_symbol(reader, '}')) {
        advice = "no block is open";
    } else if (token->kind == REEL_TOKEN_KIND_SYMBOL && !at_symbol(reader, '{')) {
        advice = "put text that holds it in double quotes";
    }
    char cause[200];
    snprintf(cause, sizeof cause, "unexpected '%.*s': %s", token->length < 60 ? token->length : 60,
             token->start, advice);
    return fail_here(reader, cause);
}

static reel_data_value take_value(parser *reader) {
    reel_bytes *strings = &reader->data->strings;
    reel_data_value value = {reader->token, (const char *)strings->data + strings->size};
    reel_token_append(&reader->token, strings);
    reel_bytes_append(strings, "", 1);
    return value;
}

static bool parse_values(parser *reader, reel_data_entry *entry) {
    reel_data *data = reader->data;
    entry->values = data->values + data->value_count;
    bool has_tight_comma = false, has_bare_space = false;
    const char *number_end = NULL;
    while (at_value(reader) || at_symbol(reader, ',')) {
        const reel_token *token = &reader->token;
        if (token->kind == REEL_TOKEN_KIND_NUMBER && number_end) {
            size_t gap = (size_t)(token->start - number_end);
            has_tight_comma |= gap == 1 && number_end[0] == ',';
            has_bare_space |= !memchr(number_end, ',', gap);
        }
        if (has_tight_comma && has_bare_space) { // "0,5 0,5" is not meant as four numbers.
            return fail_here(reader, "write decimals with a point, as in 0.5");
        }
        if (at_value(reader)) {
            number_end =
                token->kind == REEL_TOKEN_KIND_NUMBER ? token->start + token->length : NULL;
            data->values[data->value_count++] = take_value(reader);
            entry->value_count++;
        }
        if (!next(reader)) {
            return false;
        }
    }
    return true;
}

static bool parse_block(parser *reader, reel_data_entry *entry, int depth) {
    if (depth == MAX_DEPTH) {
        return fail_here(reader, "blocks are nested too deeply: the most is 64");
    }
    if (!next(reader) || !parse_entries(reader, entry, depth + 1)) {
        return false;
    }
    if (!at_symbol(reader, '}')) {
        return reel_data_fail(entry, NULL, reader->error, "the block of '%s' has no closing }",
                              entry->name.text);
    }
    return next(reader);
}

static bool parse_entry(parser *reader, reel_data_entry *entry, int depth) {
    if (reader->token.kind != REEL_TOKEN_KIND_WORD || reader->token.start[0] == '#') {
        return fail_unexpected(reader);
    }
    *entry = (reel_data_entry){.file = reader->data->file, .name = take_value(reader)};
    if (!next(reader) || !parse_values(reader, entry)) {
        return false;
    }
    while (reader->token.kind == REEL_TOKEN_KIND_NEWLINE) { // A brace may start the next line.
        if (!next(reader)) {
            return false;
        }
    }
    return !at_symbol(reader, '{') || parse_block(reader, entry, depth);
}

// Stops at the end of the text or at a closing brace.
static bool parse_entries(parser *reader, reel_data_entry *block, int depth) {
    const reel_data_entry **link = &block->first;
    while (reader->token.kind != REEL_TOKEN_KIND_END && !at_symbol(reader, '}')) {
        if (reader->token.kind == REEL_TOKEN_KIND_NEWLINE || at_symbol(reader, ';')) {
            if (!next(reader)) {
                return false;
            }
            continue;
        }
        reel_data_entry *entry = &reader->data->entries[reader->data->entry_count++];
        if (!parse_entry(reader, entry, depth)) {
            return false;
        }
        *link = entry;
        link = &entry->next;
    }
    block->block_end = reader->token.start;
    return true;
}

// Makes all the room first, so that entries can point at each other as they are read.
static bool reserve(reel_data *data, reel_lexer lexer) {
    size_t words = 0, values = 0;
    reel_token token;
    while (reel_lexer_next(&lexer, &token, NULL) && token.kind != REEL_TOKEN_KIND_END) {
        words += token.kind == REEL_TOKEN_KIND_WORD;
        values += token.kind != REEL_TOKEN_KIND_NEWLINE && token.kind != REEL_TOKEN_KIND_SYMBOL;
    }
    data->entries = calloc(words + 2, sizeof *data->entries);
    data->values = calloc(values + 1, sizeof *data->values);
    reel_bytes_extend(&data->strings, data->text.size + values);
    data->strings.size = 0;
    return data->entries && data->values && !data->strings.failed;
}

static bool parse_document(reel_data *data, reel_error *error) {
    const char *text = (const char *)data->text.data;
    if (strlen(text) != data->text.size) {
        return reel_fail(error, "%s: is not a text file", data->file);
    }
    parser reader = {.data = data, .lexer = {.file = data->file, .text = text}, .error = error};
    if (!reserve(data, reader.lexer)) {
        return reel_fail(error, "%s: out of memory", data->file);
    }
    reel_data_entry *root = &data->entries[data->entry_count++];
    *root = (reel_data_entry){.file = data->file,
                              .name = {{.start = text, .line = 1, .column = 1}, ""}};
    return next(&reader) && parse_entries(&reader, root, 0) &&
           (reader.token.kind == REEL_TOKEN_KIND_END || fail_unexpected(&reader));
}

reel_data *reel_data_parse(const char *file, const void *text, size_t size, reel_error *error) {
    if (!file_check_size(file, size, LARGEST_DATA_FILE, error)) {
        return NULL;
    }
    reel_data *data = calloc(1, sizeof *data);
    if (data) {
        data->file = strdup(file);
        data->has_crlf = size > 0 && memchr(text, '\r', size);
        reel_bytes_append(&data->text, text, size);
    }
    if (!data || !data->file || data->text.failed || !reel_text_normalize(&data->text)) {
        reel_fail(error, "%s: out of memory", file);
    } else if (parse_document(data, error)) {
        return data;
    }
    reel_data_destroy(data);
    return NULL;
}

reel_data *reel_data_load(reel_source source, const char *path, reel_error *error) {
    reel_bytes bytes;
    if (!reel_source_read_at_most(source, path, LARGEST_DATA_FILE, &bytes, error)) {
        return NULL;
    }
    reel_data *data = reel_data_parse(path, bytes.data, bytes.size, error);
    reel_bytes_free(&bytes);
    return data;
}

bool reel_data_save(const reel_data *data, const char *path, reel_error *error) {
    reel_bytes bytes = {0};
    for (const char *text = reel_data_text(data); *text; text++) {
        if (*text == '\n' && data->has_crlf) {
            reel_bytes_append(&bytes, "\r", 1);
        }
        reel_bytes_append(&bytes, text, 1);
    }
    bool saved = bytes.failed ? reel_fail(error, "%s: out of memory", path)
                              : reel_file_write(path, bytes.data, bytes.size, error);
    reel_bytes_free(&bytes);
    return saved;
}

void reel_data_destroy(reel_data *data) {
    if (data) {
        reel_bytes_free(&data->text);
        reel_bytes_free(&data->strings);
        free(data->file);
        free(data->entries);
        free(data->values);
        free(data);
    }
}

void data_adopt(reel_data *data, reel_data *fresh) {
    reel_data old = *data;
    *data = *fresh;
    data->has_crlf = old.has_crlf;
    *fresh = old;
    reel_data_destroy(fresh);
}

const char *reel_data_text(const reel_data *data) {
    return (const char *)data->text.data;
}

const reel_data_entry *reel_data_root(const reel_data *data) {
    return data->entries;
}

bool reel_data_is(const reel_data_entry *entry, const char *name) {
    return strcasecmp(entry->name.text, name) == 0;
}

bool reel_data_fail(const reel_data_entry *entry, const reel_data_value *value, reel_error *error,
                    const char *format, ...) {
    reel_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    const reel_token *place = value ? &value->token : &entry->name.token;
    return reel_fail(error, "%s:%d:%d: %s", entry->file, place->line, place->column, cause.message);
}

bool reel_data_flag(const reel_data_value *value, bool *flag) {
    static const char *const spellings[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
    for (int index = 0; index < REEL_COUNT(spellings); index++) {
        if (strcasecmp(value->text, spellings[index]) == 0) {
            *flag = index % 2 == 1;
            return true;
        }
    }
    return false;
}
