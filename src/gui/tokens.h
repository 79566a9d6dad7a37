// A script as tokens, after #include and #define, and the parser that reads them.
#ifndef REEL_GUI_TOKENS_H
#define REEL_GUI_TOKENS_H

#include <reel/data.h>

#include "gui/gui.h"

typedef struct gui_token {
    reel_token_kind kind;
    // An offset into the parser's `chars`. A string has lost its quotes.
    size_t text;
    double number;
    gui_place place;
    // Whether it is the first of its line, and whether it touches the token before.
    bool starts_line, is_joined;
} gui_token;

// On the C heap.
typedef GUI_LIST(gui_token) gui_tokens;

// After the first failure, it reads only the end.
typedef struct gui_parser {
    reel_gui_state *gui;
    // The last is the end.
    gui_tokens tokens;
    reel_bytes chars;
    int next;
    // The window that is being read.
    int window;
    int depth;
    // The keywords that have had their warning.
    GUI_LIST(const char *) passed_over;
    bool has_failed;
    reel_error *error;
} gui_parser;

// preprocess.c

bool gui_preprocess(gui_parser *parser, const char *path);

// tokens.c

// Keeps the first failure, and returns false.
bool parser_fail(gui_parser *parser, gui_place place, const char *format, ...) REEL_PRINTF(3);
// Fails with "expected WANTED, not ...".
bool parser_fail_expecting(gui_parser *parser, const char *wanted);
// Takes what GUI_ADD gave, and fails if that is GUI_NONE.
bool parser_has_room(gui_parser *parser, int index);
// Goes one level deeper, or fails. The caller takes 1 from `depth` afterwards.
bool parser_descend(gui_parser *parser);
const char *parser_text(const gui_parser *parser, const gui_token *token);
// Whether it is this word, in any letter case, or this symbol.
bool parser_is(const gui_parser *parser, const gui_token *token, const char *text);
const gui_token *parser_peek(const gui_parser *parser);
const gui_token *parser_take(gui_parser *parser);
bool parser_accept(gui_parser *parser, const char *text);
bool parser_expect(gui_parser *parser, const char *symbol);
// Takes a word, a string or a number, and keeps its text in the GUI.
const char *parser_take_name(gui_parser *parser, const char *wanted);
// Warns of a keyword the first time that it is seen.
void parser_pass_over(gui_parser *parser, const gui_token *keyword, const char *hint);

// parse_expression.c

int parser_add_text(gui_parser *parser, gui_operation operation, const char *text, gui_place place);
int parse_expression(gui_parser *parser);
// A value that is text unless it starts with "gui::" or "$", or is in brackets.
int parse_argument(gui_parser *parser);
// After the keyword `table`.
void parse_table(gui_parser *parser);
// Finds what the names in all nodes stand for.
void parser_link_nodes(gui_parser *parser);

// parse_statement.c

// The first statement of a block in braces, or GUI_NONE.
int parse_block(gui_parser *parser);
void parser_link_statements(gui_parser *parser);

#endif
