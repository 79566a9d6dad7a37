// Reading a script's tokens one by one.
#include "gui/tokens.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_DEPTH = 200
};

bool parser_fail(gui_parser *parser, gui_place place, const char *format, ...) {
    if (parser->has_failed)
        return false;
    parser->has_failed = true;
    reel_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    return reel_fail(parser->error, "%s:%d:%d: %s", place.file, place.line, place.column,
                     cause.message);
}

bool parser_fail_expecting(gui_parser *parser, const char *wanted) {
    const gui_token *found = parser_peek(parser);
    if (found->kind == REEL_TOKEN_KIND_END)
        return parser_fail(parser, found->place, "expected %s, but the file ends", wanted);
    return parser_fail(parser, found->place, "expected %s, not '%.60s'", wanted,
                       parser_text(parser, found));
}

bool parser_has_room(gui_parser *parser, int index) {
    return index != GUI_NONE || parser_fail(parser, parser_peek(parser)->place, "out of memory");
}

bool parser_descend(gui_parser *parser) {
    return ++parser->depth <= MOST_DEPTH || parser_fail(parser, parser_peek(parser)->place,
                                                        "this nests more than %d deep", MOST_DEPTH);
}

const char *parser_text(const gui_parser *parser, const gui_token *token) {
    bool has_text = token->kind != REEL_TOKEN_KIND_END && !parser->chars.failed;
    return has_text ? (const char *)parser->chars.data + token->text : "";
}

bool parser_is(const gui_parser *parser, const gui_token *token, const char *text) {
    return token->kind != REEL_TOKEN_KIND_STRING && gui_same_name(parser_text(parser, token), text);
}

const gui_token *parser_peek(const gui_parser *parser) {
    return &parser->tokens.items[parser->has_failed ? parser->tokens.count - 1 : parser->next];
}

const gui_token *parser_take(gui_parser *parser) {
    const gui_token *token = parser_peek(parser);
    parser->next += token->kind != REEL_TOKEN_KIND_END;
    return token;
}

bool parser_accept(gui_parser *parser, const char *text) {
    return parser_is(parser, parser_peek(parser), text) && parser_take(parser);
}

bool parser_expect(gui_parser *parser, const char *symbol) {
    char quoted[8];
    snprintf(quoted, sizeof quoted, "'%s'", symbol);
    return parser_accept(parser, symbol) || parser_fail_expecting(parser, quoted);
}

const char *parser_take_name(gui_parser *parser, const char *wanted) {
    reel_token_kind kind = parser_peek(parser)->kind;
    if (kind == REEL_TOKEN_KIND_SYMBOL || kind == REEL_TOKEN_KIND_END)
        parser_fail_expecting(parser, wanted);
    return gui_keep(parser->gui, parser_text(parser, parser_take(parser)));
}

void parser_pass_over(gui_parser *parser, const gui_token *keyword, const char *hint) {
    const char *name = parser_text(parser, keyword);
    for (int i = 0; i < parser->passed_over.count; i++)
        if (gui_same_name(parser->passed_over.items[i], name))
            return;
    if (REEL_RESERVE(NULL, parser->passed_over.items, parser->passed_over.capacity,
                     parser->passed_over.count + 1))
        parser->passed_over.items[parser->passed_over.count++] = name;
    gui_warn(parser->gui, keyword->place, "Reel does not act on '%.60s'%s", name, hint);
}
