// From files to tokens: #include, #define and #ifdef, as in C.
#include "gui/tokens.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "base/file_limits.h"
#include "base/hash_index.h"
#include "base/internal.h"

enum {
    // Of all that is read and expanded, so that a small file cannot take for ever.
    MOST_TOKENS = 2000000,
    MOST_TEXT = 64 << 20,
    MOST_INCLUDES = 4096,
    MOST_EXPANSION_DEPTH = 64,
    MOST_PARAMETERS = 32,
};

typedef struct token_range {
    const gui_token *first, *end;
} token_range;

typedef struct macro {
    // The parameters, then the body.
    gui_tokens tokens;
    // GUI_NONE for a macro without brackets.
    int parameter_count;
    bool is_expanding;
} macro;

typedef struct preprocessor {
    gui_parser *parser;
    GUI_LIST(macro) macros;
    hash_index by_name;
    const char *open_files[REEL_GUI_MAX_INCLUDE_DEPTH + 1];
    int open_count, include_count, expansion_depth, token_count;
} preprocessor;

// The #if directives that are open in one file.
typedef struct conditions {
    int depth;
    // The depth of the one whose lines are left out, or 0.
    int skipping;
    gui_place outermost;
} conditions;

static bool add(preprocessor *self, gui_tokens *tokens, gui_token token) {
    if (++self->token_count > MOST_TOKENS || self->parser->chars.size > MOST_TEXT)
        return parser_fail(self->parser, token.place, "the script expands to more than %d words",
                           MOST_TOKENS);
    if (self->parser->chars.failed ||
        !REEL_RESERVE(NULL, tokens->items, tokens->capacity, tokens->count + 1))
        return parser_fail(self->parser, token.place, "out of memory");
    tokens->items[tokens->count++] = token;
    return true;
}

static token_range range_of(const gui_tokens *tokens) {
    return (token_range){tokens->items, tokens->items ? tokens->items + tokens->count : NULL};
}

// Gives `first` the text of both.
static void join(gui_parser *parser, gui_token *first, const gui_token *second) {
    reel_bytes both = {0};
    reel_bytes_print(&both, "%s%s", parser_text(parser, first), parser_text(parser, second));
    const char *text = gui_bytes_text(&both);
    first->text = parser->chars.size;
    reel_bytes_append(&parser->chars, text, strlen(text) + 1);
    if (first->kind == REEL_TOKEN_KIND_NUMBER && second->kind == REEL_TOKEN_KIND_NUMBER)
        gui_parse_numbers(text, &first->number, 1, NULL);
    else if (first->kind == REEL_TOKEN_KIND_NUMBER)
        first->kind = REEL_TOKEN_KIND_WORD;
    reel_bytes_free(&both);
}

static bool are_one_symbol(const gui_parser *parser, const gui_token *first,
                           const gui_token *second) {
    static const char pairs[][3] = {"<=", ">=", "==", "!=", "&&", "||", "##"};
    if (first->kind != REEL_TOKEN_KIND_SYMBOL || second->kind != REEL_TOKEN_KIND_SYMBOL ||
        !second->is_joined || parser_text(parser, first)[1])
        return false;
    for (int i = 0; i < REEL_COUNT(pairs); i++)
        if (*parser_text(parser, first) == pairs[i][0] &&
            *parser_text(parser, second) == pairs[i][1])
            return true;
    return false;
}

// A backslash joins two lines, and two strings.
static bool cut_into_tokens(preprocessor *self, reel_lexer *lexer, gui_tokens *tokens) {
    gui_parser *parser = self->parser;
    bool starts_line = true, is_continued = false;
    for (;;) {
        const char *end_of_last = lexer->text;
        reel_token read;
        if (!reel_lexer_next(lexer, &read, parser->error)) {
            parser->has_failed = true;
            return false;
        }
        if (read.kind == REEL_TOKEN_KIND_END)
            return true;
        is_continued |= read.start[0] == '\\';
        starts_line |= read.kind == REEL_TOKEN_KIND_NEWLINE && !is_continued;
        if (read.kind == REEL_TOKEN_KIND_NEWLINE || read.start[0] == '\\')
            continue;
        gui_token token = {read.kind,   parser->chars.size,
                           read.number, {lexer->file, read.line, read.column},
                           starts_line, read.start == end_of_last};
        reel_token_append(&read, &parser->chars);
        reel_bytes_append(&parser->chars, "", 1);
        gui_token *last = tokens->count ? &tokens->items[tokens->count - 1] : NULL;
        bool are_strings =
            last && last->kind == REEL_TOKEN_KIND_STRING && token.kind == REEL_TOKEN_KIND_STRING;
        if (last && ((are_strings && is_continued) || are_one_symbol(parser, last, &token)))
            join(parser, last, &token);
        else if (!add(self, tokens, token))
            return false;
        starts_line = is_continued = false;
    }
}

static uint64_t hash_name(const preprocessor *self, const gui_token *name) {
    return reel_hash_text(0, parser_text(self->parser, name));
}

static macro *find_macro(const preprocessor *self, const gui_token *name) {
    int found = name->kind == REEL_TOKEN_KIND_WORD
                    ? hash_index_get(&self->by_name, hash_name(self, name))
                    : -1;
    return found >= 0 ? &self->macros.items[found] : NULL;
}

static int find_parameter(const gui_parser *parser, const macro *used, const gui_token *token) {
    for (int i = 0; token->kind == REEL_TOKEN_KIND_WORD && i < used->parameter_count; i++)
        if (strcmp(parser_text(parser, &used->tokens.items[i]), parser_text(parser, token)) == 0)
            return i;
    return GUI_NONE;
}

// `input` starts at the opening bracket, and is moved past the closing one.
static bool read_arguments(gui_parser *parser, const macro *used, const gui_token *name,
                           token_range *input, token_range *arguments) {
    const gui_token *start = ++input->first;
    int count = 0, depth = 0;
    for (; input->first < input->end; input->first++) {
        depth += parser_is(parser, input->first, "(") - parser_is(parser, input->first, ")");
        if (depth > 0 || (depth == 0 && !parser_is(parser, input->first, ",")))
            continue;
        bool is_empty_call = depth < 0 && used->parameter_count == 0 && start == input->first;
        if (!is_empty_call && count++ < MOST_PARAMETERS)
            arguments[count - 1] = (token_range){start, input->first};
        start = input->first + 1;
        if (depth < 0) {
            input->first++;
            return count == used->parameter_count ||
                   parser_fail(parser, name->place, "'%s' takes %d arguments, not %d",
                               parser_text(parser, name), used->parameter_count, count);
        }
    }
    return parser_fail(parser, name->place, "'%s' has no closing ')'", parser_text(parser, name));
}

static bool expand(preprocessor *self, token_range input, gui_tokens *output);

static bool add_quoted(preprocessor *self, token_range words, gui_token quoted,
                       gui_tokens *output) {
    quoted.kind = REEL_TOKEN_KIND_STRING;
    quoted.text = self->parser->chars.size;
    reel_bytes_append(&self->parser->chars, "", 1);
    for (; words.first < words.end && self->parser->chars.size <= MOST_TEXT; words.first++)
        join(self->parser, &quoted, words.first);
    return add(self, output, quoted);
}

static void paste(gui_parser *parser, gui_tokens *tokens, int second) {
    if (second < 1 || second >= tokens->count)
        return;
    join(parser, &tokens->items[second - 1], &tokens->items[second]);
    tokens->count--;
    memmove(tokens->items + second, tokens->items + second + 1,
            (size_t)(tokens->count - second) * sizeof *tokens->items);
}

// Writes a macro's body with its arguments in place of its parameters.
static bool substitute(preprocessor *self, const macro *used, const token_range *arguments,
                       gui_tokens *body) {
    gui_parser *parser = self->parser;
    const gui_token *tokens = used->tokens.items;
    bool is_pasted = false, is_sound = true;
    for (int i = used->parameter_count > 0 ? used->parameter_count : 0;
         i < used->tokens.count && is_sound; i++) {
        if (parser_is(parser, &tokens[i], "##")) {
            is_pasted = true;
            continue;
        }
        int start = body->count, parameter = find_parameter(parser, used, &tokens[i]);
        bool is_quoted = parser_is(parser, &tokens[i], "#") && i + 1 < used->tokens.count &&
                         find_parameter(parser, used, &tokens[i + 1]) != GUI_NONE;
        if (is_quoted) {
            i++;
            parameter = find_parameter(parser, used, &tokens[i]);
            is_sound = add_quoted(self, arguments[parameter], tokens[i], body);
        } else if (parameter != GUI_NONE) {
            is_sound = expand(self, arguments[parameter], body);
        } else {
            is_sound = add(self, body, tokens[i]);
        }
        if (is_pasted)
            paste(parser, body, start);
        is_pasted = false;
    }
    return is_sound;
}

static bool expand_macro(preprocessor *self, macro *used, const gui_token *name, token_range *input,
                         gui_tokens *output) {
    token_range arguments[MOST_PARAMETERS] = {0};
    if (used->parameter_count != GUI_NONE &&
        !read_arguments(self->parser, used, name, input, arguments))
        return false;
    if (self->expansion_depth == MOST_EXPANSION_DEPTH)
        return parser_fail(self->parser, name->place, "macros nest more than %d deep",
                           MOST_EXPANSION_DEPTH);
    self->expansion_depth++;
    gui_tokens body = {0};
    int start = output->count;
    bool is_sound = substitute(self, used, arguments, &body);
    used->is_expanding = true;
    is_sound = is_sound && expand(self, range_of(&body), output);
    used->is_expanding = false;
    if (output->count > start)
        output->items[start].starts_line = name->starts_line;
    self->expansion_depth--;
    free(body.items);
    return is_sound;
}

static bool expand(preprocessor *self, token_range input, gui_tokens *output) {
    bool is_sound = true;
    while (input.first != input.end && is_sound) {
        const gui_token *token = input.first++;
        macro *used = find_macro(self, token);
        bool has_brackets = input.first < input.end && parser_is(self->parser, input.first, "(");
        if (used && !used->is_expanding && (used->parameter_count == GUI_NONE || has_brackets))
            is_sound = expand_macro(self, used, token, &input, output);
        else
            is_sound = add(self, output, *token);
    }
    return is_sound;
}

static void undefine(preprocessor *self, const gui_token *name) {
    macro *known = find_macro(self, name);
    if (known) {
        free(known->tokens.items);
        *known = (macro){0};
        hash_index_put(&self->by_name, hash_name(self, name), -1);
    }
}

static bool read_parameters(preprocessor *self, macro *made, token_range *line) {
    gui_parser *parser = self->parser;
    gui_place place = line->first->place;
    for (line->first++; line->first < line->end; line->first++) {
        made->parameter_count = made->tokens.count;
        if (parser_is(parser, line->first, ")")) {
            line->first++;
            return true;
        }
        if (parser_is(parser, line->first, ","))
            continue;
        if (line->first->kind != REEL_TOKEN_KIND_WORD || made->tokens.count == MOST_PARAMETERS ||
            !add(self, &made->tokens, *line->first))
            break;
    }
    return parser_fail(parser, place, "expected up to %d names and ')'", MOST_PARAMETERS);
}

static bool define(preprocessor *self, token_range line) {
    gui_parser *parser = self->parser;
    const gui_token *name = line.first++;
    if (name->kind != REEL_TOKEN_KIND_WORD)
        return parser_fail(parser, name->place, "expected the name of a macro");
    undefine(self, name);
    if (!REEL_RESERVE(NULL, self->macros.items, self->macros.capacity, self->macros.count + 1) ||
        !hash_index_put(&self->by_name, hash_name(self, name), self->macros.count))
        return parser_fail(parser, name->place, "out of memory");
    macro *made = &self->macros.items[self->macros.count++];
    *made = (macro){.parameter_count = GUI_NONE};
    bool has_parameters =
        line.first < line.end && line.first->is_joined && parser_is(parser, line.first, "(");
    bool is_sound = !has_parameters || read_parameters(self, made, &line);
    for (; line.first < line.end && is_sound; line.first++)
        is_sound = add(self, &made->tokens, *line.first);
    return is_sound;
}

static bool read_script(preprocessor *self, const char *path, reel_bytes *text);

static bool check_include(preprocessor *self, const char *path, gui_place place) {
    for (int i = 0; i < self->open_count; i++)
        if (gui_same_name(self->open_files[i], path))
            return parser_fail(self->parser, place, "%s includes itself", path);
    if (self->open_count > REEL_GUI_MAX_INCLUDE_DEPTH)
        return parser_fail(self->parser, place, "includes nest more than %d deep",
                           REEL_GUI_MAX_INCLUDE_DEPTH);
    return ++self->include_count <= MOST_INCLUDES ||
           parser_fail(self->parser, place, "there are more than %d includes", MOST_INCLUDES);
}

static bool include(preprocessor *self, const gui_token *name) {
    gui_parser *parser = self->parser;
    if (name->kind != REEL_TOKEN_KIND_STRING)
        return parser_fail(parser, name->place, "expected the name of a file in quotes");
    char path[REEL_PATH_SIZE];
    reel_bytes text = {0};
    for (int i = 0; gui_file_candidate(name->place.file, parser_text(parser, name), i, path); i++) {
        if (!reel_source_read_at_most(parser->gui->host.source, path, LARGEST_DATA_FILE, &text,
                                      NULL))
            continue;
        bool is_sound = check_include(self, path, name->place) && read_script(self, path, &text);
        reel_bytes_free(&text);
        return is_sound;
    }
    return parser_fail(parser, name->place, "%s: no such file", parser_text(parser, name));
}

static bool is_true(preprocessor *self, token_range line) {
    gui_tokens value = {0};
    bool is_number = expand(self, line, &value) && value.count == 1;
    if (!is_number)
        parser_fail(self->parser, line.first->place, "#if takes one number or macro");
    bool is_set = is_number && value.items[0].number != 0;
    free(value.items);
    return is_set;
}

// `line` starts after the directive's name.
static bool obey(preprocessor *self, const gui_token *directive, token_range line,
                 conditions *open) {
    gui_parser *parser = self->parser;
    const char *name = parser_text(parser, directive);
    bool is_else = strcmp(name, "else") == 0, opens = gui_after_prefix(name, "if");
    if (is_else || strcmp(name, "endif") == 0) {
        if (open->depth == 0)
            return parser_fail(parser, directive->place, "#%s has no #if", name);
        if (open->skipping == open->depth)
            open->skipping = 0;
        else if (is_else && !open->skipping)
            open->skipping = open->depth;
        open->depth -= !is_else;
        return true;
    }
    if (opens && open->depth++ == 0)
        open->outermost = directive->place;
    if (open->skipping)
        return true;
    if (line.first == line.end)
        return parser_fail(parser, directive->place, "#%s needs more on its line", name);
    if (strcmp(name, "include") == 0)
        return include(self, line.first);
    if (strcmp(name, "define") == 0)
        return define(self, line);
    if (strcmp(name, "undef") == 0)
        undefine(self, line.first);
    else if (strcmp(name, "if") == 0)
        open->skipping = is_true(self, line) ? 0 : open->depth;
    else if (strcmp(name, "ifdef") == 0)
        open->skipping = find_macro(self, line.first) ? 0 : open->depth;
    else if (strcmp(name, "ifndef") == 0)
        open->skipping = find_macro(self, line.first) ? open->depth : 0;
    else
        parser_fail(parser, directive->place, "there is no directive #%s", name);
    return !parser->has_failed;
}

static bool starts_directive(const gui_parser *parser, const gui_token *token,
                             const gui_token *end) {
    return token->starts_line && parser_is(parser, token, "#") && token + 1 < end &&
           !token[1].starts_line;
}

static bool process(preprocessor *self, token_range rest) {
    gui_parser *parser = self->parser;
    conditions open = {0};
    while (rest.first != rest.end && !parser->has_failed) {
        const gui_token *first = rest.first++;
        bool is_directive = starts_directive(parser, first, rest.end);
        while (rest.first < rest.end &&
               !(is_directive ? rest.first->starts_line
                              : starts_directive(parser, rest.first, rest.end)))
            rest.first++;
        if (is_directive)
            obey(self, first + 1, (token_range){first + 2, rest.first}, &open);
        else if (!open.skipping)
            expand(self, (token_range){first, rest.first}, &parser->tokens);
    }
    if (open.depth > 0)
        parser_fail(parser, open.outermost, "this has no #endif");
    return !parser->has_failed;
}

static bool read_script(preprocessor *self, const char *path, reel_bytes *text) {
    gui_parser *parser = self->parser;
    reel_gui_state *gui = parser->gui;
    int script = GUI_ADD(gui, scripts);
    if (script == GUI_NONE || !reel_text_normalize(text))
        return parser_fail(parser, (gui_place){path, 1, 1}, "out of memory");
    path = gui->scripts.items[script] = gui_keep(gui, path);
    if (strlen(gui_bytes_text(text)) != text->size)
        return parser_fail(parser, (gui_place){path, 1, 1}, "this is not a text file");
    reel_lexer lexer = {.file = path, .text = gui_bytes_text(text), .is_code = true};
    gui_tokens tokens = {0};
    self->open_files[self->open_count++] = path;
    bool is_sound = cut_into_tokens(self, &lexer, &tokens) && process(self, range_of(&tokens));
    free(tokens.items);
    if (--self->open_count > 0 || !is_sound)
        return is_sound;
    gui_token end = {.place = {path, lexer.lines_read + 1, lexer.columns_read + 1}};
    return add(self, &parser->tokens, end);
}

bool gui_preprocess(gui_parser *parser, const char *path) {
    preprocessor self = {parser};
    reel_bytes text = {0};
    if (!reel_source_read_at_most(parser->gui->host.source, path, LARGEST_DATA_FILE, &text,
                                  parser->error))
        return false;
    bool is_sound = read_script(&self, path, &text);
    reel_bytes_free(&text);
    for (int i = 0; i < self.macros.count; i++)
        free(self.macros.items[i].tokens.items);
    free(self.macros.items);
    hash_index_free(&self.by_name);
    return is_sound;
}
