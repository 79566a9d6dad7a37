// Expressions, arguments and tables.
#include "gui/tokens.h"

#include <string.h>

#include "base/hash_index.h"

#define MOST_WARNINGS 256

static const struct binary_operator {
    const char *symbol;
    gui_operation operation;
    int strength;
} binary_operators[] = {
    {"||", GUI_OR, 1},       {"&&", GUI_AND, 2},      {"==", GUI_EQUAL, 3},
    {"!=", GUI_UNEQUAL, 3},  {"<", GUI_LESS, 4},      {"<=", GUI_AT_MOST, 4},
    {">", GUI_GREATER, 4},   {">=", GUI_AT_LEAST, 4}, {"+", GUI_PLUS, 5},
    {"-", GUI_MINUS, 5},     {"*", GUI_MULTIPLY, 6},  {"/", GUI_DIVIDE, 6},
    {"%", GUI_REMAINDER, 6},
};

// These give a node, or GUI_NONE after a failure.
static int parser_add_node(gui_parser *parser, gui_operation operation, gui_place place) {
    int index = parser->has_failed ? GUI_NONE : GUI_ADD(parser->gui, nodes);
    if (parser_has_room(parser, index))
        parser->gui->nodes.items[index] = (gui_node){.operation = operation,
                                                     .operands = {GUI_NONE, GUI_NONE, GUI_NONE},
                                                     .text = "",
                                                     .target = gui_whole(GUI_NONE),
                                                     .window = parser->window,
                                                     .table = GUI_NONE,
                                                     .next = GUI_NONE,
                                                     .place = place};
    return index;
}

int parser_add_text(gui_parser *parser, gui_operation operation, const char *text,
                    gui_place place) {
    int index = parser_add_node(parser, operation, place);
    if (index != GUI_NONE) {
        gui_node *node = &parser->gui->nodes.items[index];
        node->text = gui_keep(parser->gui, text);
        gui_parse_numbers(text, &node->number, 1, NULL);
    }
    return index;
}

static int combine(gui_parser *parser, gui_operation operation, int first, int second, int third) {
    int index = parser_add_node(parser, operation, parser_peek(parser)->place);
    if (index != GUI_NONE)
        memcpy(parser->gui->nodes.items[index].operands, (int[]){first, second, third},
               3 * sizeof(int));
    return index;
}

// A name with an index is a vector's number or a table's value; which, is found later.
static int parse_name(gui_parser *parser) {
    const gui_token *token = parser_take(parser);
    const char *text = parser_text(parser, token);
    bool is_number;
    gui_parse_numbers(text, (double[4]){0}, 4, &is_number);
    if (is_number || !*text)
        return parser_add_text(parser, GUI_LITERAL, text, token->place);
    if (gui_same_name(text, "time"))
        return parser_add_node(parser, GUI_TIME, token->place);
    int name = parser_add_text(parser, GUI_NAME, text + (*text == '$'), token->place);
    int index = GUI_NONE;
    if (parser_accept(parser, "[")) {
        index = parse_expression(parser);
        parser_expect(parser, "]");
    }
    if (parser->has_failed)
        return GUI_NONE;
    parser->gui->nodes.items[name].operands[0] = index;
    return name;
}

static int parse_term(gui_parser *parser) {
    const gui_token *token = parser_peek(parser);
    int node = GUI_NONE;
    if (!parser_descend(parser))
        return GUI_NONE;
    if (parser_accept(parser, "(")) {
        node = parse_expression(parser);
        parser_expect(parser, ")");
    } else if (parser_accept(parser, "-") || parser_accept(parser, "!")) {
        gui_operation operation = parser_is(parser, token, "-") ? GUI_NEGATE : GUI_NOT;
        node = combine(parser, operation, parse_term(parser), GUI_NONE, GUI_NONE);
    } else if (parser_accept(parser, "+") || parser_accept(parser, "$")) {
        node = parse_term(parser);
    } else if (token->kind == REEL_TOKEN_KIND_NUMBER) {
        node = parser_add_node(parser, GUI_NUMBER, parser_take(parser)->place);
        if (node != GUI_NONE)
            parser->gui->nodes.items[node].number = token->number;
    } else if (token->kind == REEL_TOKEN_KIND_WORD || token->kind == REEL_TOKEN_KIND_STRING) {
        node = parse_name(parser);
    } else {
        parser_fail_expecting(parser, "a number or a variable");
    }
    parser->depth--;
    return parser->has_failed ? GUI_NONE : node;
}

static const struct binary_operator *next_operator(const gui_parser *parser, int strength) {
    for (int i = 0; i < REEL_COUNT(binary_operators); i++)
        if (binary_operators[i].strength >= strength &&
            parser_is(parser, parser_peek(parser), binary_operators[i].symbol))
            return &binary_operators[i];
    return NULL;
}

static void allow_literal(gui_parser *parser, int node) {
    if (node != GUI_NONE)
        parser->gui->nodes.items[node].may_be_literal = true;
}

// Each operator counts as a level, because it is one when the expression is worked out.
static int parse_operators(gui_parser *parser, int strength) {
    int depth = parser->depth, left = parse_term(parser);
    const struct binary_operator *found;
    while ((found = next_operator(parser, strength)) && parser_descend(parser)) {
        parser_take(parser);
        int right = parse_operators(parser, found->strength + 1);
        if (found->operation == GUI_EQUAL || found->operation == GUI_UNEQUAL) {
            allow_literal(parser, left);
            allow_literal(parser, right);
        }
        left = combine(parser, found->operation, left, right, GUI_NONE);
    }
    parser->depth = depth;
    return left;
}

int parse_expression(gui_parser *parser) {
    int condition = parse_operators(parser, 0);
    if (!parser_accept(parser, "?") || !parser_descend(parser))
        return parser->has_failed ? GUI_NONE : condition;
    int then = parse_expression(parser);
    parser_expect(parser, ":");
    int otherwise = parse_expression(parser);
    parser->depth--;
    return combine(parser, GUI_CHOOSE, condition, then, otherwise);
}

int parse_argument(gui_parser *parser) {
    const gui_token *token = parser_peek(parser);
    const char *text = parser_text(parser, token);
    if (token->kind == REEL_TOKEN_KIND_SYMBOL && strchr("(-+$", *text))
        return parse_term(parser);
    if (token->kind == REEL_TOKEN_KIND_SYMBOL || token->kind == REEL_TOKEN_KIND_END) {
        parser_fail_expecting(parser, "a value");
        return GUI_NONE;
    }
    parser_take(parser);
    if (gui_after_prefix(text, "gui::") || (*text == '$' && strstr(text, "::")))
        return parser_add_text(parser, GUI_NAME, text + (*text == '$'), token->place);
    // "$5" is a price, unless the window has such a variable.
    int node = parser_add_text(parser, *text == '$' ? GUI_NAME : GUI_LITERAL, text, token->place);
    allow_literal(parser, node);
    return node;
}

void parse_table(gui_parser *parser) {
    reel_gui_state *gui = parser->gui;
    gui_table table = {parser_take_name(parser, "the name of a table"), gui->table_values.count};
    parser_expect(parser, "{");
    while (!parser->has_failed && !parser_accept(parser, "{")) {
        if (parser_accept(parser, "snap"))
            table.snaps = true;
        else if (parser_accept(parser, "clamp"))
            table.clamps = true;
        else
            parser_fail_expecting(parser, "snap, clamp or '{'");
    }
    do {
        double sign = parser_accept(parser, "-") ? -1 : 1;
        if (parser_peek(parser)->kind != REEL_TOKEN_KIND_NUMBER)
            parser_fail_expecting(parser, "a number");
        int value = GUI_ADD(gui, table_values);
        if (parser_has_room(parser, value))
            gui->table_values.items[value] = sign * parser_take(parser)->number;
        table.count++;
    } while (parser_accept(parser, ","));
    parser_expect(parser, "}");
    parser_expect(parser, "}");
    int index = GUI_ADD(gui, tables);
    if (parser_has_room(parser, index))
        gui->tables.items[index] = table;
}

static bool link_table(reel_gui_state *gui, gui_node *node) {
    for (int i = 0; i < gui->tables.count; i++)
        if (gui_same_name(gui->tables.items[i].name, node->text))
            node->table = i;
    if (node->table != GUI_NONE)
        node->operation = GUI_LOOKUP;
    else if (gui_same_name(node->text, "sinTable"))
        node->operation = GUI_SINE;
    else if (gui_same_name(node->text, "cosTable"))
        node->operation = GUI_COSINE;
    return node->operation != GUI_NAME;
}

// Each unknown name gets one warning, up to a number that someone would read.
static bool deserves_warning(hash_index *warned, const char *name) {
    uint64_t hash = hash_any_case(0, name);
    return warned->count < MOST_WARNINGS && hash_index_get(warned, hash) < 0 &&
           hash_index_put(warned, hash, 0);
}

static void link_name(reel_gui_state *gui, gui_node *node, hash_index *warned) {
    bool has_index = node->operands[0] != GUI_NONE;
    if (has_index && link_table(gui, node))
        return;
    const char *name = node->text + (node->text[0] == '$');
    int component = node->target.component;
    if (gui_find_target(gui, node->window, name, &node->target, NULL)) {
        node->operation = GUI_VARIABLE;
        node->target.component = component == GUI_NONE ? node->target.component : component;
        return;
    }
    bool is_literal = node->may_be_literal && !has_index && !strstr(name, "::");
    node->operation = is_literal ? GUI_LITERAL : GUI_UNKNOWN;
    if (is_literal || !deserves_warning(warned, node->text))
        return;
    reel_error problem;
    gui_find_target(gui, node->window, name, &node->target, &problem);
    if (has_index && !strstr(name, "::"))
        reel_fail(&problem, "there is no table '%s'", name);
    gui_warn(gui, node->place, "%s", problem.message);
}

void parser_link_nodes(gui_parser *parser) {
    hash_index warned = {0};
    reel_gui_state *gui = parser->gui;
    for (int i = 0; i < gui->nodes.count; i++)
        if (gui->nodes.items[i].operation == GUI_NAME)
            link_name(gui, &gui->nodes.items[i], &warned);
    hash_index_free(&warned);
}
