/// Immediate-mode widgets for tools. They need only a drawing and device events; games reach the
/// same set through `reel/ui.h`. Each frame, call a function for each widget: it takes the value
/// and returns it, changed or not. A widget is known by its label and by what it is inside. Any def
/// may be NULL.
#ifndef REEL_WIDGETS_H
#define REEL_WIDGETS_H

#include <reel/device_event.h>
#include <reel/widget_defs.h>

/// The height of most widgets.
#define REEL_WIDGET_HEIGHT 22.0f

/// The space between two widgets.
#define REEL_WIDGET_GAP 4.0f

/// What outlasts a frame: the windows' places, what is open, and the text that is being typed.
typedef struct reel_widgets reel_widgets;

/// What makes a set of widgets. @c_only
typedef struct reel_widgets_def {
    /// Where all its state is kept; NULL for the C heap. @c_only
    reel_arena *arena;
    /// Puts text on the desktop's clipboard. Without it the widgets have their own.
    void (*copy)(void *context, const char *text);
    /// Appends the text of the desktop's clipboard.
    void (*paste)(void *context, reel_bytes *text);
    /// Passed to both.
    void *context;
} reel_widgets_def;

/// One frame of widgets. @c_only
typedef struct reel_widgets_frame {
    /// Where they are drawn. @c_only
    reel_drawing *drawing;
    /// The size of the screen, in the units of the drawing and of the pointer.
    reel_vec2 size;
    /// How much they are enlarged; 0 stands for 1.
    float scale;
    /// The lowest of the layers that they use.
    float layer;
    /// Seconds since any moment.
    double time;
} reel_widgets_frame;

/// What an inspector changed. @c_only
typedef struct reel_inspection {
    /// The field; NULL if nothing changed. @c_only
    const reel_field *field;
    /// The struct that holds it. @c_only
    void *owner;
    /// Its name, after those of the structs around it and any numbers from 1, as in
    /// "wheels.2.radius".
    char path[128];
} reel_inspection;

/// Makes a set of widgets, or returns NULL if memory runs out.
reel_widgets *reel_widgets_create(const reel_widgets_def *def);

/// Frees a set of widgets. Accepts NULL.
void reel_widgets_destroy(reel_widgets *widgets);

/// Queues an event, between frames. True if it is meant for the widgets and for nobody else, which
/// a release or a move of the pointer never is. A quick run of clicks takes several frames.
bool reel_widgets_feed(reel_widgets *widgets, const reel_device_event *event);

/// Starts a frame.
void reel_widgets_begin(reel_widgets *widgets, const reel_widgets_frame *frame);

/// Ends a frame. False if a widget was misused in it, or memory ran out.
bool reel_widgets_end(reel_widgets *widgets, reel_error *error);

/// Fails with the first misuse since the last check, and forgets it.
bool reel_widgets_check(reel_widgets *widgets, reel_error *error);

/// Whether another frame would look different even without new events.
bool reel_widgets_are_busy(const reel_widgets *widgets);

/// Whether the pointer is over a window, or is dragging a widget.
bool reel_widgets_want_pointer(const reel_widgets *widgets);

/// Whether a field has the keyboard.
bool reel_widgets_want_keys(const reel_widgets *widgets);

/// Whether a key, such as "key:up", was pressed or repeated in this frame.
bool reel_widgets_key(const reel_widgets *widgets, const char *control);

/// Puts text on the clipboard.
void reel_widgets_copy(reel_widgets *widgets, const char *text);

/// Folds all that the user has arranged or typed into a running hash.
uint64_t reel_widgets_hash(const reel_widgets *widgets, uint64_t hash);

/// The state of the last widget.
reel_widget_state reel_widgets_last(const reel_widgets *widgets);

/// Starts a window. If it returns true, add its widgets and pop. Widgets outside every window go
/// into one called "Tools".
bool reel_widgets_window(reel_widgets *widgets, const char *title, const reel_panel_def *def);

/// Starts a popup, which opens at the pointer when `open` is true. If it returns true, add its
/// widgets and pop. A click elsewhere, Escape or one of its items closes it.
bool reel_widgets_popup(reel_widgets *widgets, const char *name, bool open);

/// A button that opens a popup below it. If it returns true, add items and pop.
bool reel_widgets_menu(reel_widgets *widgets, const char *label);

/// Puts widgets side by side, in up to 16 columns, until a pop. Columns of width 0 share what is
/// left, and further widgets start another line.
void reel_widgets_row(reel_widgets *widgets, const float *widths, int count);

/// Stacks widgets as one, until a pop. The key tells them from others with the same labels.
void reel_widgets_group(reel_widgets *widgets, const char *key, bool disabled);

/// Starts a box that scrolls, until a pop.
void reel_widgets_scroll(reel_widgets *widgets, const char *name, const reel_scroll_def *def);

/// Starts `count` rows of the usual height: add only those in the result, then pop. It scrolls to
/// the row `shown` whenever that number changes, unless it is below 0.
reel_row_range reel_widgets_rows(reel_widgets *widgets, int count, int shown);

/// A row of a tree. If it returns true, add what is under it and pop.
bool reel_widgets_tree(reel_widgets *widgets, const char *label, const reel_tree_def *def);

/// Reserves room to draw in: until a pop, the drawing is clipped to it and starts at its corner.
reel_widget_state reel_widgets_area(reel_widgets *widgets, const char *name, float height);

/// Ends the last window, popup, menu, row, group, scroll, rows, tree or area.
void reel_widgets_pop(reel_widgets *widgets);

/// Text, in which `\n` starts a line.
void reel_widgets_label(reel_widgets *widgets, const char *text, const reel_label_def *def);

/// A label, and beside it a value that cannot be changed.
void reel_widgets_value(reel_widgets *widgets, const char *label, const char *format, ...)
    REEL_PRINTF(3);

/// A line across, which starts with a heading unless that is empty.
void reel_widgets_heading(reel_widgets *widgets, const char *text);

/// Shows text while the pointer rests on the last widget.
void reel_widgets_tip(reel_widgets *widgets, const char *text);

/// A button. True if it was clicked.
bool reel_widgets_button(reel_widgets *widgets, const char *label);

/// A row of a list or a menu, with `detail`, which may be NULL, at its right. True if clicked.
bool reel_widgets_item(reel_widgets *widgets, const char *label, bool selected, const char *detail);

/// A switch.
bool reel_widgets_toggle(reel_widgets *widgets, const char *label, bool value);

/// A slider. A `step` of 0 is a fine one. A double click, or Ctrl and a click, types a value.
double reel_widgets_slider(reel_widgets *widgets, const char *label, double value, double low,
                           double high, double step);

/// A number: drag it sideways, or click it and type.
double reel_widgets_number(reel_widgets *widgets, const char *label, double value,
                           const reel_number_def *def);

/// Up to four numbers side by side, changed in place. True if one changed.
bool reel_widgets_vector(reel_widgets *widgets, const char *label, float *values, int count,
                         const reel_number_def *def);

/// A rotation, as yaw, pitch and roll in degrees.
reel_quat reel_widgets_rotation(reel_widgets *widgets, const char *label, reel_quat value);

/// A line of text. Copy the result before the next widget.
const char *reel_widgets_text(reel_widgets *widgets, const char *label, const char *text,
                              const reel_text_field_def *def);

/// A colour, typed as `#rrggbb` or chosen in a picker.
reel_color reel_widgets_color(reel_widgets *widgets, const char *label, reel_color value);

/// One of several names, from a list that drops down.
int reel_widgets_choice(reel_widgets *widgets, const char *label, int chosen,
                        const char *const *names, int count);

/// One of several names, as tabs.
int reel_widgets_tabs(reel_widgets *widgets, int chosen, const char *const *names, int count);

/// One of any number of names, in a box of `rows` rows that scrolls.
int reel_widgets_list(reel_widgets *widgets, const char *name, int chosen, const char *const *names,
                      int count, int rows);

/// A bar that is filled from 0 to 1, with `text` on it or, for NULL, a percentage.
void reel_widgets_progress(reel_widgets *widgets, const char *label, float amount,
                           const char *text);

/// A graph. Returns the place that the pointer is on, or -1.
int reel_widgets_graph(reel_widgets *widgets, const char *label, const float *values, int count,
                       const reel_graph_def *def);

/// A widget for each field of a resolved def, which is changed in place. A right click puts a field
/// back to its default. New text lasts as long as the widgets; what is behind other pointers is
/// only shown.
reel_inspection reel_widgets_inspect(reel_widgets *widgets, const reel_fields *fields, void *def);

#endif
