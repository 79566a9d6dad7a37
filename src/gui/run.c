// Runs the statements of events.
#include "gui/controls.h"

#include <string.h>

enum {
    // Events can start each other, so what one from outside sets off has limits.
    MOST_EVENT_DEPTH = 16,
    MOST_STEPS = 100000,
    MOST_TEXT = 1 << 16,
    // A game that reads none loses the oldest.
    MOST_COMMANDS = 256,
};

static int next_argument(const reel_gui_state *gui, int node) {
    return node == GUI_NONE ? GUI_NONE : gui->nodes.items[node].next;
}

const char *reel_gui_state_take_command(reel_gui_state *gui) {
    gui_replace_text(gui, &gui->taken_command, NULL);
    if (gui->commands.count == 0)
        return NULL;
    char **commands = gui->commands.items;
    gui->taken_command = commands[0];
    memmove((void *)commands, (void *)(commands + 1),
            (size_t)--gui->commands.count * sizeof *commands);
    commands[gui->commands.count] = NULL;
    return gui->taken_command ? gui->taken_command : "";
}

// Sends the text without the spaces around it, and empties it.
static void send_command(reel_gui_state *gui, reel_bytes *command) {
    while (!command->failed && command->size > 0 && command->data[command->size - 1] == ' ')
        command->data[--command->size] = '\0';
    const char *text = gui_bytes_text(command);
    text += strspn(text, " ");
    if (*text && gui->commands.count == MOST_COMMANDS)
        reel_gui_state_take_command(gui);
    int index = *text ? GUI_ADD(gui, commands) : GUI_NONE;
    if (index != GUI_NONE)
        gui_replace_text(gui, &gui->commands.items[index], text);
    command->size = 0;
}

// Only the script's own semicolons divide commands: what a player has typed stays in one.
static void send(reel_gui_state *gui, int argument) {
    reel_bytes command = {0};
    for (; argument != GUI_NONE; argument = next_argument(gui, argument)) {
        char buffer[GUI_NUMBERS_SIZE];
        const char *text = gui_evaluate_text(gui, argument, buffer);
        if (command.size > 0 && command.data[command.size - 1] != ' ')
            reel_bytes_append(&command, " ", 1);
        while (gui->nodes.items[argument].operation == GUI_LITERAL && strchr(text, ';')) {
            reel_bytes_append(&command, text, strcspn(text, ";"));
            send_command(gui, &command);
            text = strchr(text, ';') + 1;
        }
        reel_bytes_append(&command, text, strlen(text));
    }
    send_command(gui, &command);
    reel_bytes_free(&command);
}

// Several values are joined: as they are for text, and with spaces for a vector.
static void set(reel_gui_state *gui, gui_target target, int argument) {
    bool is_text = gui->variables.items[target.variable].width == 0;
    gui_stop_transition(gui, target);
    if (!is_text && next_argument(gui, argument) == GUI_NONE) {
        double numbers[4];
        int count = gui_evaluate_numbers(gui, argument, numbers);
        gui_write_numbers(gui, target, numbers, count);
        return;
    }
    reel_bytes text = {0};
    for (; argument != GUI_NONE; argument = next_argument(gui, argument)) {
        char buffer[GUI_NUMBERS_SIZE];
        const char *part = gui_evaluate_text(gui, argument, buffer);
        if (text.size + strlen(part) <= MOST_TEXT)
            reel_bytes_print(&text, is_text ? "%s" : "%s ", part);
    }
    gui_write_text(gui, target, gui_bytes_text(&text));
    reel_bytes_free(&text);
}

static void transition(reel_gui_state *gui, gui_target target, int argument) {
    gui_transition made = {target, .start = gui->time};
    gui_evaluate_numbers(gui, argument, made.from);
    argument = next_argument(gui, argument);
    gui_evaluate_numbers(gui, argument, made.to);
    double *timing[] = {&made.duration, &made.speeding, &made.slowing};
    for (int i = 0; i < REEL_COUNT(timing); i++) {
        argument = next_argument(gui, argument);
        *timing[i] = fmax(gui_evaluate(gui, argument), 0);
    }
    gui_start_transition(gui, made);
}

static void assign(reel_gui_state *gui, const gui_statement *statement) {
    const gui_node *subject = &gui->nodes.items[statement->first_argument];
    if (subject->operation != GUI_VARIABLE)
        return;
    if (statement->verb == GUI_SET)
        set(gui, subject->target, subject->next);
    else
        transition(gui, subject->target, subject->next);
}

static void run_named_event(reel_gui_state *gui, const gui_statement *statement) {
    char buffer[GUI_NUMBERS_SIZE];
    // The event may change the variable that names it.
    reel_bytes name = {0};
    reel_bytes_print(&name, "%s", gui_evaluate_text(gui, statement->first_argument, buffer));
    gui_fire_named(gui, statement->window_name ? statement->window : GUI_NONE,
                   gui_bytes_text(&name));
    reel_bytes_free(&name);
}

static void run_block(reel_gui_state *gui, int first);

static void run_statement(reel_gui_state *gui, const gui_statement *statement) {
    int argument = statement->first_argument;
    switch (statement->verb) {
    case GUI_IF:
        run_block(gui, gui_evaluate(gui, argument) != 0 ? statement->then : statement->otherwise);
        break;
    case GUI_SET:
    case GUI_TRANSITION:
        assign(gui, statement);
        break;
    case GUI_SEND:
        send(gui, argument);
        break;
    case GUI_STOP_TRANSITIONS:
        gui_stop_transitions(gui, statement->window);
        break;
    case GUI_RESET_TIME:
        gui_reset_time(gui, statement->window, gui_evaluate(gui, argument));
        break;
    case GUI_SET_FOCUS:
        gui_move_focus(gui, statement->window);
        break;
    case GUI_NAMED_EVENT:
        run_named_event(gui, statement);
        break;
    case GUI_SHOW_CURSOR:
        gui_put_number(gui, 0, PROPERTY_NO_CURSOR, gui_evaluate(gui, argument) == 0);
        break;
    case GUI_NON_INTERACTIVE:
        gui->is_deaf = gui_evaluate(gui, argument) != 0;
        gui->is_settled = false;
        break;
    case GUI_EVALUATE:
        gui_settle(gui);
        break;
    }
}

static void run_away(reel_gui_state *gui, gui_place place) {
    if (!gui->has_run_away)
        gui_warn(gui, place, "events start each other without end, and were stopped here");
    gui->has_run_away = true;
    gui->steps_left = 0;
}

static void run_block(reel_gui_state *gui, int first) {
    for (int at = first; at != GUI_NONE && gui->steps_left > 0;
         at = gui->statements.items[at].next) {
        const gui_statement *statement = &gui->statements.items[at];
        if (--gui->steps_left == 0 || gui->event_depth > MOST_EVENT_DEPTH)
            run_away(gui, statement->place);
        else if (statement->window != GUI_NONE)
            run_statement(gui, statement);
    }
}

void gui_run_handler(reel_gui_state *gui, int handler) {
    if (gui->event_depth++ == 0)
        gui->steps_left = MOST_STEPS;
    run_block(gui, gui->handlers.items[handler].first_statement);
    gui->event_depth--;
}

static bool fire(reel_gui_state *gui, int window, gui_event event, const char *name) {
    bool is_heard = false;
    int end = window == GUI_NONE ? gui->windows.count : window + 1;
    for (int i = window == GUI_NONE ? 0 : window; i < end; i++) {
        int at = gui_handles(gui, i, event) ? gui->windows.items[i].first_handler : GUI_NONE;
        for (; at != GUI_NONE; at = gui->handlers.items[at].next) {
            const gui_handler *handler = &gui->handlers.items[at];
            if (handler->event == event && (!name || gui_same_name(handler->name, name))) {
                gui_run_handler(gui, at);
                is_heard = true;
            }
        }
    }
    return is_heard;
}

void gui_fire(reel_gui_state *gui, int window, gui_event event) {
    fire(gui, window, event, NULL);
}

bool gui_fire_named(reel_gui_state *gui, int window, const char *name) {
    bool is_for_group = gui_sync_group(gui, name);
    return fire(gui, window, GUI_ON_NAMED_EVENT, name) || is_for_group;
}
