// The statements of an event.
#include "gui/tokens.h"

#include <string.h>

enum {
    MANY = 1000
};

static const struct verb_form {
    const char *name;
    gui_verb verb;
    int fewest, most;
    // For a statement that only sends the game a command, how that starts.
    const char *command;
} forms[] = {
    {"set", GUI_SET, 2, MANY},
    {"transition", GUI_TRANSITION, 4, 6},
    {"stopTransitions", GUI_STOP_TRANSITIONS, 0, 1},
    {"resetTime", GUI_RESET_TIME, 0, 2},
    {"setFocus", GUI_SET_FOCUS, 1, 1},
    {"namedEvent", GUI_NAMED_EVENT, 1, 1},
    {"showCursor", GUI_SHOW_CURSOR, 1, 1},
    {"nonInteractive", GUI_NON_INTERACTIVE, 1, 1},
    {"evalRegs", GUI_EVALUATE, 0, 0},
    {"localSound", GUI_SEND, 1, 1, "play"},
    {"runScript", GUI_SEND, 1, MANY, "runScript"},
    {"endGame", GUI_SEND, 0, 0, "endGame"},
    {"consoleCmd", GUI_SEND, 1, MANY, ""},
};

static const struct verb_form *find_form(const gui_parser *parser, const gui_token *token) {
    for (int i = 0; i < REEL_COUNT(forms); i++)
        if (parser_is(parser, token, forms[i].name))
            return &forms[i];
    return NULL;
}

// Existing scripts leave semicolons out, so a word that starts a line ends a statement too.
static bool is_at_end_of_statement(const gui_parser *parser) {
    const gui_token *token = parser_peek(parser);
    return token->kind == REEL_TOKEN_KIND_END || parser_is(parser, token, ";") ||
           parser_is(parser, token, "}") || parser_is(parser, token, "if") ||
           find_form(parser, token) || (token->kind == REEL_TOKEN_KIND_WORD && token->starts_line);
}

static int add_statement(gui_parser *parser, gui_statement statement) {
    int index = parser->has_failed ? GUI_NONE : GUI_ADD(parser->gui, statements);
    if (parser_has_room(parser, index))
        parser->gui->statements.items[index] = statement;
    return index;
}

static gui_statement new_statement(const gui_parser *parser, gui_verb verb, gui_place place) {
    return (gui_statement){verb,     GUI_NONE,       GUI_NONE, GUI_NONE,
                           GUI_NONE, parser->window, NULL,     place};
}

static void append_argument(gui_parser *parser, gui_statement *statement, int node) {
    int *last = &statement->first_argument;
    while (*last != GUI_NONE)
        last = &parser->gui->nodes.items[*last].next;
    *last = node;
}

// Reads the first argument if it says what the statement acts on, and returns whether it did.
static bool parse_subject(gui_parser *parser, gui_statement *statement) {
    const gui_token *token = parser_peek(parser);
    const char *text = parser_text(parser, token), *divider = strstr(text, "::");
    if (token->kind != REEL_TOKEN_KIND_STRING && token->kind != REEL_TOKEN_KIND_WORD)
        return false;
    bool is_number;
    gui_parse_numbers(text, &(double){0}, 1, &is_number);
    bool names_window = statement->verb == GUI_SET_FOCUS ||
                        statement->verb == GUI_STOP_TRANSITIONS ||
                        (statement->verb == GUI_RESET_TIME && !is_number);
    if (statement->verb == GUI_SET &&
        (gui_same_name(text, "cmd") || gui_same_name(text, "gui::cmd"))) {
        statement->verb = GUI_SEND;
    } else if (statement->verb == GUI_SET || statement->verb == GUI_TRANSITION) {
        append_argument(parser, statement, parser_add_text(parser, GUI_NAME, text, token->place));
    } else if (statement->verb == GUI_NAMED_EVENT && divider && !gui_after_prefix(text, "gui::")) {
        reel_bytes owner = {0};
        reel_bytes_append(&owner, text, (size_t)(divider - text));
        statement->window_name = gui_keep(parser->gui, gui_bytes_text(&owner));
        reel_bytes_free(&owner);
        append_argument(parser, statement,
                        parser_add_text(parser, GUI_LITERAL, divider + 2, token->place));
    } else if (names_window) {
        statement->window_name = gui_keep(parser->gui, text);
    } else {
        return false;
    }
    parser_take(parser);
    return true;
}

static int parse_call(gui_parser *parser, const struct verb_form *form) {
    gui_statement statement = new_statement(parser, form->verb, parser_take(parser)->place);
    if (form->command)
        append_argument(parser, &statement,
                        parser_add_text(parser, GUI_LITERAL, form->command, statement.place));
    int count = !is_at_end_of_statement(parser) && parse_subject(parser, &statement);
    for (; !is_at_end_of_statement(parser) && count <= form->most; count++) {
        parser_accept(parser, ",");
        append_argument(parser, &statement, parse_argument(parser));
    }
    if (count < form->fewest)
        parser_fail(parser, statement.place, "'%s' needs %d values, and has %d", form->name,
                    form->fewest, count);
    if (count > form->most)
        parser_fail(parser, statement.place, "'%s' takes at most %d values; is a ';' missing?",
                    form->name, form->most);
    return add_statement(parser, statement);
}

static void skip_unknown(gui_parser *parser) {
    const gui_token *keyword = parser_take(parser);
    reel_suggestion nearest = {.wanted = parser_text(parser, keyword)};
    for (int i = 0; i < REEL_COUNT(forms); i++)
        reel_suggestion_offer(&nearest, forms[i].name);
    parser_pass_over(parser, keyword, nearest.hint);
    while (!is_at_end_of_statement(parser) && !parser_is(parser, parser_peek(parser), "{"))
        parser_take(parser);
}

static int parse_if(gui_parser *parser, gui_place place) {
    gui_statement statement = new_statement(parser, GUI_IF, place);
    if (!parser_descend(parser))
        return GUI_NONE;
    parser_expect(parser, "(");
    statement.first_argument = parse_expression(parser);
    parser_expect(parser, ")");
    statement.then = parse_block(parser);
    if (parser_accept(parser, "else")) {
        place = parser_peek(parser)->place;
        statement.otherwise =
            parser_accept(parser, "if") ? parse_if(parser, place) : parse_block(parser);
    }
    parser->depth--;
    return add_statement(parser, statement);
}

static int parse_statement(gui_parser *parser) {
    const gui_token *token = parser_peek(parser);
    const struct verb_form *form = find_form(parser, token);
    if (form)
        return parse_call(parser, form);
    if (parser_accept(parser, "if"))
        return parse_if(parser, token->place);
    if (token->kind == REEL_TOKEN_KIND_WORD && !parser_is(parser, token, "else"))
        skip_unknown(parser);
    else if (!parser_accept(parser, ";"))
        parser_fail_expecting(parser, "a statement or '}'");
    return GUI_NONE;
}

int parse_block(gui_parser *parser) {
    int first = GUI_NONE, last = GUI_NONE;
    parser_expect(parser, "{");
    while (!parser->has_failed && !parser_accept(parser, "}")) {
        int statement = parse_statement(parser);
        if (statement == GUI_NONE)
            continue;
        *(last == GUI_NONE ? &first : &parser->gui->statements.items[last].next) = statement;
        last = statement;
    }
    return first;
}

static bool is_first_mention(const reel_gui_state *gui, const gui_statement *statement) {
    for (const gui_statement *other = gui->statements.items; other < statement; other++)
        if (other->window == GUI_NONE && gui_same_name(other->window_name, statement->window_name))
            return false;
    return true;
}

void parser_link_statements(gui_parser *parser) {
    reel_gui_state *gui = parser->gui;
    for (int i = 0; i < gui->statements.count; i++) {
        gui_statement *statement = &gui->statements.items[i];
        if (!statement->window_name)
            continue;
        reel_error problem;
        statement->window = gui_find_window(gui, statement->window_name);
        if (statement->window == GUI_NONE && is_first_mention(gui, statement) &&
            gui_require_window(gui, statement->window_name, &problem) == GUI_NONE)
            gui_warn(gui, statement->place, "%s", problem.message);
    }
}
