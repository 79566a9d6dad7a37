// Windows, with their properties and events.
#include "gui/tokens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const window_keywords[] = {
    [GUI_WINDOW] = "windowDef", [GUI_EDIT] = "editDef",        [GUI_CHOICE] = "choiceDef",
    [GUI_SLIDER] = "sliderDef", [GUI_LIST_WINDOW] = "listDef", [GUI_BIND] = "bindDef"};

static const char *const event_keywords[] = {
    [GUI_ON_TIME] = "onTime",
    [GUI_ON_NAMED_EVENT] = "onNamedEvent",
    [GUI_ON_INIT] = "onInit",
    [GUI_ON_ACTIVATE] = "onActivate",
    [GUI_ON_DEACTIVATE] = "onDeactivate",
    [GUI_ON_FRAME] = "onEvent",
    [GUI_ON_MOUSE_ENTER] = "onMouseEnter",
    [GUI_ON_MOUSE_EXIT] = "onMouseExit",
    [GUI_ON_ACTION] = "onAction",
    [GUI_ON_ACTION_RELEASE] = "onActionRelease",
    [GUI_ON_ENTER] = "onEnter",
    [GUI_ON_ENTER_RELEASE] = "onEnterRelease",
    [GUI_ON_ESCAPE] = "onESC",
    [GUI_ON_GAIN_FOCUS] = "onGainFocus",
    [GUI_ON_LOSE_FOCUS] = "onLoseFocus",
    [GUI_ON_SELECTION] = "onSelChange",
};

static int find_keyword(const gui_parser *parser, const gui_token *token,
                        const char *const *keywords, int count) {
    for (int i = 0; i < count; i++)
        if (parser_is(parser, token, keywords[i]))
            return i;
    return GUI_NONE;
}

// Other kinds, such as renderDef, are plain windows here.
static bool starts_window(const gui_parser *parser, const gui_token *token) {
    const char *text = parser_text(parser, token);
    size_t length = strlen(text);
    return token->kind == REEL_TOKEN_KIND_WORD && length > 3 &&
           gui_same_name(text + length - 3, "def");
}

static bool is_keyword(const gui_parser *parser, const gui_token *token) {
    return token->kind == REEL_TOKEN_KIND_WORD &&
           (starts_window(parser, token) ||
            gui_find_property(parser_text(parser, token)) != GUI_PROPERTY_COUNT ||
            find_keyword(parser, token, event_keywords, REEL_COUNT(event_keywords)) != GUI_NONE);
}

static void follow(gui_parser *parser, int variable) {
    int entry = GUI_ADD(parser->gui, followers);
    if (parser_has_room(parser, entry))
        parser->gui->followers.items[entry] = variable;
}

static bool is_constant(const reel_gui_state *gui, int node) {
    const gui_node *step = &gui->nodes.items[node];
    if (step->operation == GUI_NAME || step->operation == GUI_TIME)
        return false;
    for (int i = 0; i < REEL_COUNT(step->operands); i++)
        if (step->operands[i] != GUI_NONE && !is_constant(gui, step->operands[i]))
            return false;
    return true;
}

static void assign_number(gui_parser *parser, gui_target target, int node) {
    reel_gui_state *gui = parser->gui;
    if (node == GUI_NONE)
        return;
    if (is_constant(gui, node)) {
        gui_write_numbers(gui, target, &(double){gui_evaluate(gui, node)}, 1);
    } else {
        gui->variables.items[target.variable].formulas[target.component] = node;
        follow(parser, target.variable);
    }
}

// One value may stand for a whole vector: "1 0 0 1", "#ff0000" or "gui::tint".
static bool assign_vector(gui_parser *parser, int variable, int node) {
    gui_node value = parser->gui->nodes.items[node];
    if (value.operation == GUI_LITERAL &&
        gui_parse_numbers(value.text, (double[4]){0}, 4, NULL) > 2) {
        gui_write_text(parser->gui, gui_whole(variable), value.text);
        return true;
    }
    if (value.operation != GUI_NAME || value.operands[0] != GUI_NONE)
        return false;
    for (int i = 0; i < 4; i++) {
        int part = parser_add_text(parser, GUI_NAME, value.text, value.place);
        if (part != GUI_NONE)
            parser->gui->nodes.items[part].target.component = i;
        assign_number(parser, (gui_target){variable, i}, part);
    }
    return true;
}

static bool accept_separator(gui_parser *parser) {
    return parser_accept(parser, ",") || parser_peek(parser)->kind == REEL_TOKEN_KIND_NUMBER;
}

static void parse_vector(gui_parser *parser, int variable, const gui_token *keyword) {
    int count = 1, node = parse_expression(parser);
    bool has_more = accept_separator(parser);
    if (node == GUI_NONE || (!has_more && assign_vector(parser, variable, node)))
        return;
    assign_number(parser, (gui_target){variable, 0}, node);
    for (; has_more && count < 4; count++) {
        assign_number(parser, (gui_target){variable, count}, parse_expression(parser));
        has_more = accept_separator(parser);
    }
    if (count < 4 || has_more)
        parser_fail(parser, keyword->place, "'%s' takes 4 numbers", parser_text(parser, keyword));
}

static void parse_text(gui_parser *parser, int variable) {
    reel_gui_state *gui = parser->gui;
    int node = parse_argument(parser);
    if (node == GUI_NONE)
        return;
    gui->variables.items[variable].link = GUI_NONE;
    if (gui->nodes.items[node].operation == GUI_LITERAL) {
        gui_write_text(gui, gui_whole(variable), gui->nodes.items[node].text);
    } else {
        gui->variables.items[variable].link = node;
        follow(parser, variable);
    }
}

static void parse_value(gui_parser *parser, int variable, const gui_token *keyword) {
    if (!parser_has_room(parser, variable))
        return;
    const gui_token *first = parser_peek(parser);
    if (first->starts_line && is_keyword(parser, first))
        parser_fail(parser, keyword->place, "'%s' has no value", parser_text(parser, keyword));
    int width = parser->gui->variables.items[variable].width;
    parser->gui->variables.items[variable].is_declared = true;
    if (width == 0)
        parse_text(parser, variable);
    else if (width == 1)
        assign_number(parser, (gui_target){variable, 0}, parse_expression(parser));
    else
        parse_vector(parser, variable, keyword);
}

static void parse_definition(gui_parser *parser, int width) {
    const gui_token *keyword = parser_peek(parser);
    const char *name = parser_take_name(parser, "the name of a variable");
    int variable = gui_open_variable(parser->gui, parser->window, name, width);
    const gui_token *next = parser_peek(parser);
    if (!next->starts_line && !parser_is(parser, next, ";") && !parser_is(parser, next, "}"))
        parse_value(parser, variable, keyword);
}

// `last` is the time of the window's onTime before, which "+N" counts from.
static double parse_time(gui_parser *parser, double last) {
    bool is_relative = parser_accept(parser, "+");
    const char *text = parser_text(parser, parser_peek(parser));
    double time = 0;
    bool is_number;
    gui_parse_numbers(text, &time, 1, &is_number);
    if (!is_number || time < 0)
        parser_fail_expecting(parser, "a time in milliseconds");
    parser_take(parser);
    return is_relative || *text == '+' ? last + time : time;
}

static void add_handler(gui_parser *parser, gui_handler handler) {
    reel_gui_state *gui = parser->gui;
    if (++gui->windows.items[parser->window].handler_count > GUI_MOST_HANDLERS)
        parser_fail(parser, parser_peek(parser)->place, "a window has at most %d events",
                    GUI_MOST_HANDLERS);
    handler.window = parser->window;
    handler.first_statement = parse_block(parser);
    int index = GUI_ADD(gui, handlers);
    if (!parser_has_room(parser, index))
        return;
    gui_window *window = &gui->windows.items[parser->window];
    int *before = &window->first_handler;
    while (*before != GUI_NONE && gui->handlers.items[*before].time <= handler.time)
        before = &gui->handlers.items[*before].next;
    handler.next = *before;
    *before = index;
    gui->handlers.items[index] = handler;
    window->events |= 1U << handler.event;
}

static void parse_handler(gui_parser *parser, gui_event event, double *last_time) {
    gui_handler handler = {event};
    if (event == GUI_ON_TIME)
        handler.time = *last_time = parse_time(parser, *last_time);
    else if (event == GUI_ON_NAMED_EVENT)
        handler.name = parser_take_name(parser, "the name of an event");
    add_handler(parser, handler);
}

static void skip_block(gui_parser *parser) {
    for (int depth = 1; depth > 0 && !parser->has_failed;) {
        if (parser_peek(parser)->kind == REEL_TOKEN_KIND_END)
            parser_fail_expecting(parser, "'}'");
        const gui_token *token = parser_take(parser);
        depth += parser_is(parser, token, "{") - parser_is(parser, token, "}");
    }
}

// Its value is the rest of its line, up to a known keyword, and perhaps a block.
static void skip_unknown(gui_parser *parser, const gui_token *keyword) {
    reel_suggestion nearest = {.wanted = parser_text(parser, keyword)};
    for (int i = 0; i < GUI_PROPERTY_COUNT; i++)
        reel_suggestion_offer(&nearest, gui_properties[i].name);
    for (int i = 0; i < REEL_COUNT(event_keywords); i++)
        reel_suggestion_offer(&nearest, event_keywords[i]);
    parser_pass_over(parser, keyword, nearest.hint);
    for (const gui_token *token = parser_peek(parser);; token = parser_peek(parser)) {
        if (token->kind == REEL_TOKEN_KIND_END || token->starts_line || is_keyword(parser, token) ||
            parser_is(parser, token, "{") || parser_is(parser, token, "}"))
            break;
        parser_take(parser);
    }
    if (parser_accept(parser, "{"))
        skip_block(parser);
}

static void parse_member(gui_parser *parser, double *last_time) {
    const gui_token *keyword = parser_take(parser);
    gui_property property = gui_find_property(parser_text(parser, keyword));
    int event = find_keyword(parser, keyword, event_keywords, REEL_COUNT(event_keywords));
    if (property != GUI_PROPERTY_COUNT)
        parse_value(parser, gui_open_property(parser->gui, parser->window, property), keyword);
    else if (event != GUI_NONE)
        parse_handler(parser, (gui_event)event, last_time);
    else if (parser_is(parser, keyword, "onTrigger"))
        add_handler(parser, (gui_handler){GUI_ON_NAMED_EVENT, .name = "trigger"});
    else if (parser_is(parser, keyword, "float") || parser_is(parser, keyword, "definefloat"))
        parse_definition(parser, 1);
    else if (parser_is(parser, keyword, "definevec4"))
        parse_definition(parser, 4);
    else
        skip_unknown(parser, keyword);
}

static int add_window(gui_parser *parser) {
    reel_gui_state *gui = parser->gui;
    const gui_token *keyword = parser_take(parser);
    int kind = find_keyword(parser, keyword, window_keywords, REEL_COUNT(window_keywords));
    if (kind == GUI_NONE)
        parser_pass_over(parser, keyword, "; it is a plain window");
    const char *name = parser_take_name(parser, "the name of a window");
    int index = GUI_ADD(gui, windows);
    if (!parser_has_room(parser, index))
        return GUI_NONE;
    int *bucket = &gui->window_buckets[gui_bucket_of(name, 0)];
    gui_window *window = &gui->windows.items[index];
    *window = (gui_window){.name = name,
                           .kind = kind == GUI_NONE ? GUI_WINDOW : (gui_window_kind)kind,
                           .parent = parser->window,
                           .next_in_bucket = *bucket,
                           .first_handler = GUI_NONE,
                           .place = keyword->place};
    *bucket = index;
    for (int i = 0; i < GUI_PROPERTY_COUNT; i++)
        window->properties[i] = GUI_NONE;
    return index;
}

static void parse_window(gui_parser *parser, int depth) {
    reel_gui_state *gui = parser->gui;
    gui_place place = parser_peek(parser)->place;
    if (depth > REEL_GUI_MAX_DEPTH)
        parser_fail(parser, place, "windows nest more than %d deep", REEL_GUI_MAX_DEPTH);
    if (gui->windows.count == GUI_MOST_WINDOWS)
        parser_fail(parser, place, "a GUI has at most %d windows", GUI_MOST_WINDOWS);
    int parent = parser->window, window = parser->has_failed ? GUI_NONE : add_window(parser);
    if (window == GUI_NONE || !parser_expect(parser, "{"))
        return;
    parser->window = window;
    double last_time = 0;
    while (!parser->has_failed && !parser_accept(parser, "}")) {
        const gui_token *token = parser_peek(parser);
        if (token->kind == REEL_TOKEN_KIND_END)
            parser_fail(parser, place, "the window '%s' has no closing '}'",
                        gui->windows.items[window].name);
        else if (starts_window(parser, token))
            parse_window(parser, depth + 1);
        else if (token->kind == REEL_TOKEN_KIND_WORD)
            parse_member(parser, &last_time);
        else if (!parser_accept(parser, ";"))
            parser_fail_expecting(parser, "a property, an event, a window or '}'");
    }
    gui->windows.items[window].end = gui->windows.count;
    parser->window = parent;
}

static void parse_tables(gui_parser *parser) {
    while (parser_accept(parser, "table")) {
        if (parser->gui->tables.count == GUI_MOST_TABLES)
            parser_fail(parser, parser_peek(parser)->place, "a GUI has at most %d tables",
                        GUI_MOST_TABLES);
        parse_table(parser);
    }
}

// As in the data syntax.
static void parse_version(gui_parser *parser) {
    if (!parser_accept(parser, "version"))
        return;
    const gui_token *number = parser_peek(parser);
    if (number->number < 1 || number->number != floor(number->number))
        parser_fail_expecting(parser, "the version of the file's format, as in: version 1");
    else if (number->number > 1)
        parser_fail(parser, number->place,
                    "this file has version %s, and this Reel reads up to 1: update Reel",
                    parser_text(parser, number));
    parser_take(parser);
    parser_accept(parser, ";");
}

static void parse_script(gui_parser *parser) {
    parse_version(parser);
    parse_tables(parser);
    if (!starts_window(parser, parser_peek(parser)))
        parser_fail_expecting(parser, "windowDef");
    parse_window(parser, 1);
    parse_tables(parser);
    const gui_token *rest = parser_peek(parser);
    if (rest->kind != REEL_TOKEN_KIND_END)
        gui_warn(parser->gui, rest->place, "the top window has ended, so the rest is left out");
    if (parser->has_failed)
        return;
    parser_link_nodes(parser);
    parser_link_statements(parser);
    if (parser->gui->is_full)
        parser_fail(parser, rest->place, "out of memory");
}

bool gui_parse(reel_gui_state *gui, const char *path, reel_error *error) {
    gui_parser parser = {.gui = gui, .window = GUI_NONE, .error = error};
    bool is_read = gui_preprocess(&parser, path);
    if (is_read)
        parse_script(&parser);
    free(parser.tokens.items);
    free((void *)parser.passed_over.items);
    reel_bytes_free(&parser.chars);
    return is_read && !parser.has_failed;
}
