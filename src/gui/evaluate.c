// Works out expressions.
#include "gui/gui.h"

#include <string.h>

// One turn of the index, from 0 to 1, covers a table.
static double look_up(const reel_gui_state *gui, const gui_table *table, double index) {
    const double *values = gui->table_values.items + table->first;
    double place = table->clamps ? fmin(fmax(index, 0), 1) * (table->count - 1)
                                 : (index - floor(index)) * table->count;
    int before = (int)place % table->count, after = (before + 1) % table->count;
    double part = table->snaps ? 0 : place - floor(place);
    return values[before] + (values[after] - values[before]) * part;
}

static double read_number(const reel_gui_state *gui, const gui_node *node) {
    int component = node->target.component == GUI_NONE ? 0 : node->target.component;
    if (node->operands[0] != GUI_NONE)
        component = (int)fmin(fmax(gui_evaluate(gui, node->operands[0]), 0), 3);
    return gui->variables.items[node->target.variable].numbers[component];
}

static bool is_word(const reel_gui_state *gui, int node) {
    const gui_node *step = &gui->nodes.items[node];
    return step->operation == GUI_LITERAL && !gui_parse_numbers(step->text, &(double){0}, 1, NULL);
}

// Against a word, or empty text, the comparison is of texts.
static bool are_equal(const reel_gui_state *gui, int first, int second) {
    if (!is_word(gui, first) && !is_word(gui, second))
        return gui_evaluate(gui, first) == gui_evaluate(gui, second);
    char buffers[2][GUI_NUMBERS_SIZE];
    return strcmp(gui_evaluate_text(gui, first, buffers[0]),
                  gui_evaluate_text(gui, second, buffers[1])) == 0;
}

static double apply(gui_operation operation, double a, double b) {
    switch (operation) {
    case GUI_SINE:
        return reel_sin((a - floor(a)) * 2 * REEL_PI);
    case GUI_COSINE:
        return reel_cos((a - floor(a)) * 2 * REEL_PI);
    case GUI_NEGATE:
        return 0 - a;
    case GUI_NOT:
        return a == 0;
    case GUI_MULTIPLY:
        return a * b;
    case GUI_DIVIDE:
        return b == 0 ? 0 : a / b;
    case GUI_REMAINDER:
        return trunc(b) == 0 ? 0 : fmod(trunc(a), trunc(b));
    case GUI_PLUS:
        return a + b;
    case GUI_MINUS:
        return a - b;
    case GUI_LESS:
        return a < b;
    case GUI_AT_MOST:
        return a <= b;
    case GUI_GREATER:
        return a > b;
    case GUI_AT_LEAST:
        return a >= b;
    case GUI_AND:
        return a != 0 && b != 0;
    default:
        return a != 0 || b != 0;
    }
}

static double evaluate(const reel_gui_state *gui, const gui_node *node) {
    const int *operands = node->operands;
    switch (node->operation) {
    case GUI_NUMBER:
    case GUI_LITERAL:
        return node->number;
    case GUI_VARIABLE:
        return read_number(gui, node);
    case GUI_NAME:
    case GUI_UNKNOWN:
        // A missing table mostly makes something flicker, which is better shown than hidden.
        return operands[0] != GUI_NONE;
    case GUI_TIME:
        return gui->time;
    case GUI_LOOKUP:
        return look_up(gui, &gui->tables.items[node->table], gui_evaluate(gui, operands[0]));
    case GUI_EQUAL:
    case GUI_UNEQUAL:
        return are_equal(gui, operands[0], operands[1]) == (node->operation == GUI_EQUAL);
    case GUI_CHOOSE:
        return gui_evaluate(gui, operands[gui_evaluate(gui, operands[0]) != 0 ? 1 : 2]);
    default:
        return apply(node->operation, gui_evaluate(gui, operands[0]),
                     gui_evaluate(gui, operands[1]));
    }
}

double gui_evaluate(const reel_gui_state *gui, int node) {
    double value = node == GUI_NONE ? 0 : evaluate(gui, &gui->nodes.items[node]);
    return isfinite(value) ? value : 0;
}

static bool is_whole_variable(const gui_node *node) {
    return node->operation == GUI_VARIABLE && node->operands[0] == GUI_NONE &&
           node->target.component == GUI_NONE;
}

int gui_evaluate_numbers(const reel_gui_state *gui, int node, double numbers[4]) {
    const gui_node *step = &gui->nodes.items[node];
    memset(numbers, 0, 4 * sizeof *numbers);
    int count = 1;
    if (step->operation == GUI_LITERAL) {
        count = gui_parse_numbers(step->text, numbers, 4, NULL);
    } else if (is_whole_variable(step)) {
        const gui_variable *variable = &gui->variables.items[step->target.variable];
        count = variable->width || !variable->text
                    ? variable->width
                    : gui_parse_numbers(variable->text, numbers, 4, NULL);
        memcpy(numbers, variable->numbers, sizeof variable->numbers);
    } else {
        numbers[0] = gui_evaluate(gui, node);
    }
    return count > 0 ? count : 1;
}

const char *gui_evaluate_text(const reel_gui_state *gui, int node, char buffer[GUI_NUMBERS_SIZE]) {
    const gui_node *step = &gui->nodes.items[node];
    if (step->operation == GUI_LITERAL)
        return step->text;
    if (step->operation == GUI_UNKNOWN)
        return "";
    if (is_whole_variable(step))
        return gui_read_text(gui, step->target, buffer);
    gui_format_numbers(&(double){gui_evaluate(gui, node)}, 1, buffer);
    return buffer;
}
