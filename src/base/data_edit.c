// Data documents: finding entries by path, and changing the text around them.
#include "base/data_private.h"
#include "base/internal.h"

#include <string.h>
#include <strings.h>

#define INDENT 4
#define MAX_KEY_TOKENS 8

// One step of a path: a name and the first values.
typedef struct path_step {
    reel_token tokens[MAX_KEY_TOKENS];
    int count;
} path_step;

// How far a path leads.
typedef struct path_walk {
    const reel_data_entry *entry; // The deepest that exists.
    int depth, matched_values;
    const char *rest; // The steps that do not exist; empty if all do.
} path_walk;

static const char *token_end(const reel_token *token) {
    return token->start + token->length;
}

static bool read_step(const char **path, path_step *step) {
    reel_lexer lexer = {.file = "", .text = *path};
    reel_token token;
    step->count = 0;
    while (reel_lexer_next(&lexer, &token, NULL)) {
        if (token.kind == REEL_TOKEN_KIND_END || token.start[0] == '>') {
            *path = lexer.text;
            return step->count > 0;
        }
        if (step->count == MAX_KEY_TOKENS) {
            break;
        }
        step->tokens[step->count++] = token;
    }
    return false;
}

static bool token_says(const reel_token *token, const char *text) {
    reel_bytes said = {0};
    reel_token_append(token, &said);
    bool same = !said.failed && strcmp((const char *)said.data, text) == 0;
    reel_bytes_free(&said);
    return same;
}

static bool step_matches(const path_step *step, const reel_data_entry *entry) {
    const reel_token *name = &step->tokens[0];
    bool matches = entry->value_count >= step->count - 1 &&
                   entry->name.token.length == name->length &&
                   strncasecmp(entry->name.text, name->start, (size_t)name->length) == 0;
    for (int index = 1; matches && index < step->count; index++) {
        matches = token_says(&step->tokens[index], entry->values[index - 1].text);
    }
    return matches;
}

static path_walk walk_path(const reel_data *data, const char *path) {
    path_walk walk = {.entry = reel_data_root(data), .rest = path};
    path_step step;
    while (read_step(&path, &step)) {
        const reel_data_entry *last = NULL;
        for (const reel_data_entry *entry = walk.entry->first; entry; entry = entry->next) {
            last = step_matches(&step, entry) ? entry : last;
        }
        if (!last) {
            break;
        }
        walk = (path_walk){last, walk.depth + 1, step.count - 1, path};
    }
    return walk;
}

const reel_data_entry *reel_data_find(const reel_data *data, const char *path) {
    path_walk walk = walk_path(data, path);
    return walk.rest[0] ? NULL : walk.entry;
}

// Where the entry's name and first `count` values end.
static const char *values_end(const reel_data_entry *entry, int count) {
    return token_end(count > 0 ? &entry->values[count - 1].token : &entry->name.token);
}

// Replaces a part of the text, and frees `insert`. If the result is broken, nothing changes.
static bool splice(reel_data *data, const char *from, const char *to, reel_bytes *insert,
                   reel_error *error) {
    reel_bytes text = {.failed = insert->failed};
    reel_bytes_append(&text, data->text.data, (size_t)(from - reel_data_text(data)));
    reel_bytes_append(&text, insert->data, insert->size);
    reel_bytes_append(&text, to, strlen(to));
    reel_data *fresh = NULL;
    if (text.failed) {
        reel_fail(error, "%s: out of memory", data->file);
    } else {
        fresh = reel_data_parse(data->file, text.data, text.size, error);
    }
    reel_bytes_free(&text);
    reel_bytes_free(insert);
    if (!fresh) {
        return false;
    }
    data_adopt(data, fresh);
    return true;
}

static const char *before_spaces(const reel_data *data, const char *place) {
    while (place > reel_data_text(data) && (place[-1] == ' ' || place[-1] == '\t')) {
        place--;
    }
    return place;
}

static bool starts_line(const reel_data *data, const char *place) {
    return place == reel_data_text(data) || place[-1] == '\n';
}

static bool remove_entry(reel_data *data, const reel_data_entry *entry, reel_error *error) {
    const char *from = entry->name.token.start;
    const char *to =
        entry->block_end ? entry->block_end + 1 : values_end(entry, entry->value_count);
    to += strspn(to, " \t,;");
    if ((to[0] == '\n' || to[0] == '\0') && starts_line(data, before_spaces(data, from))) {
        from = before_spaces(data, from);
        to += to[0] == '\n';
    }
    return splice(data, from, to, &(reel_bytes){0}, error);
}

// Prints the steps of `path` as blocks inside each other, with `values` after the last.
static bool print_entries(reel_bytes *text, const char *path, const char *values, int indent) {
    path_step step;
    if (!read_step(&path, &step)) {
        return false;
    }
    const char *start = step.tokens[0].start;
    int length = (int)(token_end(&step.tokens[step.count - 1]) - start);
    reel_bytes_print(text, "%*s%.*s", indent, "", length, start);
    if (!path[0]) {
        reel_bytes_print(text, "%s%s\n", values[0] ? " " : "", values);
        return true;
    }
    reel_bytes_print(text, " {\n");
    bool printed = print_entries(text, path, values, indent + INDENT);
    reel_bytes_print(text, "%*s}\n", indent, "");
    return printed;
}

static bool add_entry(reel_data *data, path_walk walk, const char *values, reel_error *error) {
    const reel_data_entry *block = walk.entry;
    const char *place = block->block_end ? before_spaces(data, block->block_end)
                                         : values_end(block, block->value_count);
    bool breaks_line = !starts_line(data, place);
    reel_bytes text = {0};
    reel_bytes_print(&text, "%s%s", block->block_end ? "" : " {", breaks_line ? "\n" : "");
    if (!print_entries(&text, walk.rest, values, walk.depth * INDENT)) {
        reel_bytes_free(&text);
        return reel_fail(error, "%s: '%s' is not the path of an entry", data->file, walk.rest);
    }
    if (breaks_line && walk.depth > 0) {
        reel_bytes_print(&text, "%*s%s", (walk.depth - 1) * INDENT, "",
                         block->block_end ? "" : "}");
    }
    return splice(data, place, breaks_line && block->block_end ? block->block_end : place, &text,
                  error);
}

bool reel_data_set(reel_data *data, const char *path, const char *values, reel_error *error) {
    path_walk walk = walk_path(data, path);
    if (walk.rest[0] || walk.depth == 0) {
        return !values || add_entry(data, walk, values, error);
    }
    if (!values) {
        return remove_entry(data, walk.entry, error);
    }
    const char *from = values_end(walk.entry, walk.matched_values);
    reel_bytes text = {0};
    bool has_gap = walk.entry->value_count > walk.matched_values &&
                   walk.entry->values[walk.matched_values].token.start > from;
    if (has_gap && values[0]) {
        from = walk.entry->values[walk.matched_values].token.start; // Keeps aligned columns.
    } else if (values[0]) {
        reel_bytes_print(&text, " ");
    }
    reel_bytes_print(&text, "%s", values);
    return splice(data, from, values_end(walk.entry, walk.entry->value_count), &text, error);
}
