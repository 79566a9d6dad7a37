// The inside of a GUI. Its parts name each other by index.
#ifndef REEL_GUI_PRIVATE_H
#define REEL_GUI_PRIVATE_H

#include <reel/gui_state.h>

#include "gui/properties.h"

enum {
    GUI_NONE = -1,
    GUI_BUCKETS = 1024,
    GUI_MOST_WINDOWS = 16384,
    GUI_MOST_TABLES = 256,
    // Of one window.
    GUI_MOST_HANDLERS = 4096,
    GUI_KEY_COUNT = REEL_GUI_KEY_SCROLL_DOWN + 1,
    // Room for four numbers as text.
    GUI_NUMBERS_SIZE = 128,
};

#define GUI_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

// Adds a zeroed item to one of the GUI's lists and gives its index, or GUI_NONE if memory runs out.
#define GUI_ADD(gui, list)                                                                         \
    (REEL_RESERVE((gui)->arena, (gui)->list.items, (gui)->list.capacity, (gui)->list.count + 1)    \
         ? (gui)->list.count++                                                                     \
         : gui_run_out(gui))

typedef struct gui_place {
    const char *file;
    int line, column;
} gui_place;

typedef struct gui_box {
    float x, y, width, height;
} gui_box;

// A `gui::` variable, a window's property or a window's own variable.
typedef struct gui_variable {
    const char *name;
    // GUI_NONE for a `gui::` variable.
    int window;
    int next_in_bucket;
    // How many numbers it is; 0 for text, whose numbers are those that it starts with.
    int width;
    double numbers[4];
    char *text;
    // The nodes that its numbers follow until it is set.
    int formulas[4];
    // A node that names the variable whose text it shares.
    int link;
    bool is_declared;
} gui_variable;

// A whole variable, or one of its numbers.
typedef struct gui_target {
    int variable, component;
} gui_target;

typedef enum gui_operation {
    GUI_NUMBER,
    GUI_LITERAL,
    // Becomes GUI_VARIABLE, GUI_LITERAL or GUI_UNKNOWN once all windows are known.
    GUI_NAME,
    GUI_VARIABLE,
    GUI_UNKNOWN,
    GUI_TIME,
    GUI_LOOKUP,
    GUI_SINE,
    GUI_COSINE,
    GUI_NEGATE,
    GUI_NOT,
    GUI_MULTIPLY,
    GUI_DIVIDE,
    GUI_REMAINDER,
    GUI_PLUS,
    GUI_MINUS,
    GUI_LESS,
    GUI_AT_MOST,
    GUI_GREATER,
    GUI_AT_LEAST,
    GUI_EQUAL,
    GUI_UNEQUAL,
    GUI_AND,
    GUI_OR,
    GUI_CHOOSE,
} gui_operation;

// One step of an expression, or one argument of a statement.
typedef struct gui_node {
    gui_operation operation;
    int operands[3];
    double number;
    const char *text;
    gui_target target;
    int window, table;
    // The statement's next argument.
    int next;
    // Whether a name that is no variable's stands for itself.
    bool may_be_literal;
    gui_place place;
} gui_node;

typedef struct gui_table {
    const char *name;
    int first, count;
    bool snaps, clamps;
} gui_table;

typedef enum gui_verb {
    GUI_IF,
    GUI_SET,
    GUI_SEND,
    GUI_TRANSITION,
    GUI_STOP_TRANSITIONS,
    GUI_RESET_TIME,
    GUI_SET_FOCUS,
    GUI_NAMED_EVENT,
    GUI_SHOW_CURSOR,
    GUI_NON_INTERACTIVE,
    GUI_EVALUATE,
} gui_verb;

typedef struct gui_statement {
    gui_verb verb;
    int first_argument;
    int next, then, otherwise;
    // The window that it acts on, if `window_name` is NULL or has been found.
    int window;
    const char *window_name;
    gui_place place;
} gui_statement;

typedef enum gui_event {
    GUI_ON_TIME,
    GUI_ON_NAMED_EVENT,
    GUI_ON_INIT,
    GUI_ON_ACTIVATE,
    GUI_ON_DEACTIVATE,
    GUI_ON_FRAME,
    GUI_ON_MOUSE_ENTER,
    GUI_ON_MOUSE_EXIT,
    GUI_ON_ACTION,
    GUI_ON_ACTION_RELEASE,
    GUI_ON_ENTER,
    GUI_ON_ENTER_RELEASE,
    GUI_ON_ESCAPE,
    GUI_ON_GAIN_FOCUS,
    GUI_ON_LOSE_FOCUS,
    GUI_ON_SELECTION,
} gui_event;

typedef struct gui_handler {
    gui_event event;
    int window, first_statement;
    // The window's next handler. Those of a timeline are in the order of their times.
    int next;
    const char *name;
    double time;
    bool is_done;
} gui_handler;

typedef enum gui_window_kind {
    GUI_WINDOW,
    GUI_EDIT,
    GUI_CHOICE,
    GUI_SLIDER,
    GUI_LIST_WINDOW,
    GUI_BIND,
} gui_window_kind;

// Windows are in the order of the script, so those inside one follow it, up to its `end`.
typedef struct gui_window {
    const char *name;
    gui_window_kind kind;
    int parent, end, next_in_bucket, first_handler, handler_count;
    gui_place place;
    // A bit for each gui_event that it handles.
    unsigned events;
    // Variables; GUI_NONE while a property has its default.
    int properties[GUI_PROPERTY_COUNT];
    // Its timeline's milliseconds.
    double clock;
    // An edit's caret, in bytes. A list's first row on show.
    int position;
    bool has_warned;

    // What gui_settle finds. Boxes are in the design's coordinates.
    gui_box box, clip;
    reel_anchor anchor;
    bool is_shown, is_reachable, is_in_anchor, holds_anchor;
} gui_window;

typedef struct gui_transition {
    gui_target target;
    double from[4], to[4];
    double start, duration, speeding, slowing;
} gui_transition;

// A name that the script has for an image, font or shader.
typedef struct gui_file {
    const char *name;
    reel_gui_file_kind kind;
    // NULL if it is missing.
    const char *path;
    bool is_sought, has_warned;
} gui_file;

typedef struct gui_input {
    reel_vec2 pointer;
    bool has_pointer, is_pointing;
    // Whether the last thing that moved the focus was a key.
    bool is_by_keys;
    int hover, focus, pressed, rebinding;
    bool keys[GUI_KEY_COUNT];
    int repeating;
    double repeat_time, click_time, caret_time;
    bool is_on_scrollbar;
} gui_input;

struct reel_gui_state {
    reel_arena *arena;
    reel_gui_host host;
    reel_gui_layout layout;
    reel_vec2 size;
    // Texts that last as long as the GUI.
    GUI_LIST(char *) kept;
    // The first is the file that it was loaded from.
    GUI_LIST(const char *) scripts;
    GUI_LIST(gui_window) windows;
    GUI_LIST(gui_variable) variables;
    GUI_LIST(gui_node) nodes;
    GUI_LIST(gui_statement) statements;
    GUI_LIST(gui_handler) handlers;
    GUI_LIST(gui_table) tables;
    GUI_LIST(double) table_values;
    GUI_LIST(gui_transition) transitions;
    GUI_LIST(gui_file) files;
    GUI_LIST(char *) commands;
    // The variables that follow an expression or another variable, and the `gui::` variables.
    GUI_LIST(int) followers, globals;
    int window_buckets[GUI_BUCKETS], variable_buckets[GUI_BUCKETS];
    char *taken_command;
    char answer[GUI_NUMBERS_SIZE];
    // Milliseconds.
    double time;
    gui_input input;
    int event_depth, steps_left;
    bool is_active, is_settled, is_full, is_deaf, is_interactive, has_run_away, has_broken_edit;
};

// memory.c

// Notes that memory has run out, and returns GUI_NONE.
int gui_run_out(reel_gui_state *gui);
// A copy that lasts as long as the GUI; empty if memory runs out.
const char *gui_keep(reel_gui_state *gui, const char *text);
// Replaces `*text`, which is in the arena, by a copy of `value`. Empty text is stored as NULL.
void gui_replace_text(reel_gui_state *gui, char **text, const char *value);
// Frees all that the GUI holds, but not the struct.
void gui_free_parts(reel_gui_state *gui);
void gui_warn(const reel_gui_state *gui, gui_place place, const char *format, ...) REEL_PRINTF(3);

// text.c

// Whether two names are equal but for the case of ASCII letters, in any locale.
bool gui_same_name(const char *first, const char *second);
// What follows `prefix`, in any letter case, or NULL if the text starts otherwise.
const char *gui_after_prefix(const char *text, const char *prefix);
unsigned gui_bucket_of(const char *name, int window);
// Reads up to `most` numbers, a flag such as "on" or a colour such as "#ff8800", and returns how
// many it found. `is_all`, unless NULL, is told whether the text holds nothing else.
int gui_parse_numbers(const char *text, double *numbers, int most, bool *is_all);
void gui_format_numbers(const double *numbers, int count, char text[GUI_NUMBERS_SIZE]);
// The text of a buffer, which may be empty or have failed.
const char *gui_bytes_text(const reel_bytes *bytes);
// Appends one of the parts that `separator` divides a text into. False if there are too few.
bool gui_append_part(reel_bytes *part, const char *text, char separator, int index);

// variables.c

int gui_find_window(const reel_gui_state *gui, const char *name);
// As above, with an error that names the nearest window.
int gui_require_window(const reel_gui_state *gui, const char *name, reel_error *error);
int gui_find_variable(const reel_gui_state *gui, int window, const char *name);
// These find a variable or make it. They give GUI_NONE only if memory runs out.
int gui_open_variable(reel_gui_state *gui, int window, const char *name, int width);
int gui_open_property(reel_gui_state *gui, int window, gui_property property);
// Finds what a name means inside a window. Outside any, a plain name is a `gui::` variable.
bool gui_find_target(reel_gui_state *gui, int window, const char *name, gui_target *target,
                     reel_error *error);
const char *gui_read_text(const reel_gui_state *gui, gui_target target,
                          char buffer[GUI_NUMBERS_SIZE]);
// Writing ends a variable's expression; storing does not.
void gui_write_text(reel_gui_state *gui, gui_target target, const char *text);
void gui_write_numbers(reel_gui_state *gui, gui_target target, const double *numbers, int count);
void gui_store_text(reel_gui_state *gui, gui_target target, const char *text);

static inline gui_target gui_whole(int variable) {
    return (gui_target){variable, GUI_NONE};
}

// properties.c

// GUI_PROPERTY_COUNT if there is none.
gui_property gui_find_property(const char *name);
// A property's numbers, each within what can be drawn.
float gui_number(const reel_gui_state *gui, int window, gui_property property);
reel_vec4 gui_vector(const reel_gui_state *gui, int window, gui_property property);
bool gui_flag(const reel_gui_state *gui, int window, gui_property property);
// A property's text, never NULL, and with a "#str_" key replaced if a variable has that name.
const char *gui_text(const reel_gui_state *gui, int window, gui_property property);
bool gui_is_declared(const reel_gui_state *gui, int window, gui_property property);
void gui_put_number(reel_gui_state *gui, int window, gui_property property, double number);
void gui_put_text(reel_gui_state *gui, int window, gui_property property, const char *text);

// parse.c

bool gui_parse(reel_gui_state *gui, const char *path, reel_error *error);

// evaluate.c

// Always finite.
double gui_evaluate(const reel_gui_state *gui, int node);
// Writes an argument's numbers, and returns how many it has.
int gui_evaluate_numbers(const reel_gui_state *gui, int node, double numbers[4]);
const char *gui_evaluate_text(const reel_gui_state *gui, int node, char buffer[GUI_NUMBERS_SIZE]);

// layout.c

// Brings expressions and the windows' places up to date, if anything has changed.
void gui_settle(reel_gui_state *gui);
// From the design's coordinates to the drawing's.
reel_drawing_fit gui_fit(const reel_gui_state *gui);
// The layout's area, in the design's coordinates.
gui_box gui_screen_box(const reel_gui_state *gui);
// From 0 at the left or top to 1 at the right or bottom.
reel_vec2 gui_anchor_side(reel_anchor anchor);
// A window's box without its border.
gui_box gui_inner_box(const reel_gui_state *gui, int window);
bool gui_clips_children(const reel_gui_state *gui, int window);
bool gui_box_holds(gui_box box, reel_vec2 point);

// run.c

// Runs a window's handlers of an event, or for GUI_NONE those of all windows.
void gui_fire(reel_gui_state *gui, int window, gui_event event);
// Returns whether anything listens to it.
bool gui_fire_named(reel_gui_state *gui, int window, const char *name);
void gui_run_handler(reel_gui_state *gui, int handler);

static inline bool gui_handles(const reel_gui_state *gui, int window, gui_event event) {
    return gui->windows.items[window].events >> event & 1;
}

// time.c

void gui_start_transition(reel_gui_state *gui, gui_transition transition);
// Ends the transitions that change any part of a target, or of a window.
void gui_stop_transition(reel_gui_state *gui, gui_target target);
void gui_stop_transitions(reel_gui_state *gui, int window);
void gui_reset_time(reel_gui_state *gui, int window, double time);

// input.c

void gui_move_focus(reel_gui_state *gui, int window);
void gui_update_input(reel_gui_state *gui);
// Lets go of everything, without pressing anything.
void gui_drop_input(reel_gui_state *gui);

// navigate.c

bool gui_is_pressable(const reel_gui_state *gui, int window);
// The top window at a point that can be pressed, or unless `must_press` one that only notices.
int gui_window_at(const reel_gui_state *gui, reel_vec2 point, bool must_press);
// The window that a key moves the focus to, or GUI_NONE.
int gui_neighbour(const reel_gui_state *gui, int window, reel_gui_key key);

// files.c

// The path that a window's name for a file stands for; or NULL, with one warning.
const char *gui_find_file(reel_gui_state *gui, int window, reel_gui_file_kind kind,
                          const char *name);
// Writes one of the places where a script's name for a file may lead. False after the last.
bool gui_file_candidate(const char *script, const char *name, int index, char path[REEL_PATH_SIZE]);

#endif
