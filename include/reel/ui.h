/// Widgets for a game's own tools. Call them in every `draw`: each takes a value and returns it,
/// changed or not. They are part of the world, so they are recorded and rewound with it. A widget
/// is known by its label and by what it is inside.
/// @namespace ui
#ifndef REEL_UI_H
#define REEL_UI_H

#include <reel/game.h>
#include <reel/widgets.h>

/// Starts a window. If it returns true, add its widgets and pop. Widgets outside every window go
/// into one called "Tools". @optional def
bool reel_ui_window(reel_world *world, const char *title, const reel_panel_def *def);

/// Starts a popup, which opens at the pointer when `open` is true. If it returns true, add its
/// widgets and pop. @optional open
bool reel_ui_popup(reel_world *world, const char *name, bool open);

/// A button that opens a popup below it. If it returns true, add items and pop.
bool reel_ui_menu(reel_world *world, const char *label);

/// Puts widgets side by side, in up to 16 columns, until a pop. Columns of width 0 share what is
/// left, and further widgets start another line.
void reel_ui_row(reel_world *world, const float *widths, int count);

/// Stacks widgets as one, until a pop. The key tells them from others with the same labels.
/// @optional disabled
void reel_ui_group(reel_world *world, const char *key, bool disabled);

/// Starts a box that scrolls, until a pop. @optional def
void reel_ui_scroll(reel_world *world, const char *name, const reel_scroll_def *def);

/// Starts `count` rows of the usual height: add only those in the result, then pop. It scrolls to
/// the row `shown` whenever that number changes. @index shown @default shown=-1
reel_row_range reel_ui_rows(reel_world *world, int count, int shown);

/// A row of a tree. If it returns true, add what is under it and pop. @optional def
bool reel_ui_tree(reel_world *world, const char *label, const reel_tree_def *def);

/// Reserves room to draw in: until a pop, 2D drawing is clipped to it and starts at its corner.
reel_widget_state reel_ui_area(reel_world *world, const char *name, float height);

/// Ends the last window, popup, menu, row, group, scroll, rows, tree or area.
void reel_ui_pop(reel_world *world);

/// Text, in which `\n` starts a line. @optional def
void reel_ui_label(reel_world *world, const char *text, const reel_label_def *def);

/// A label, and beside it text that cannot be changed.
void reel_ui_value(reel_world *world, const char *label, const char *text);

/// A line across, which starts with a heading if there is one. @optional text
void reel_ui_heading(reel_world *world, const char *text);

/// Shows text while the pointer rests on the last widget.
void reel_ui_tip(reel_world *world, const char *text);

/// A button. True if it was clicked.
bool reel_ui_button(reel_world *world, const char *label);

/// A row of a list or a menu, with `detail` at its right. True if it was clicked.
/// @optional selected detail
bool reel_ui_item(reel_world *world, const char *label, bool selected, const char *detail);

/// A switch.
bool reel_ui_toggle(reel_world *world, const char *label, bool value);

/// A slider. A double click, or Ctrl and a click, types a value. @optional step
double reel_ui_slider(reel_world *world, const char *label, double value, double low, double high,
                      double step);

/// A whole number: a slider if it has limits, or else one to drag or type. @optional low high
int64_t reel_ui_integer(reel_world *world, const char *label, int64_t value, int64_t low,
                        int64_t high);

/// A number: drag it sideways, or click it and type. @optional def
double reel_ui_number(reel_world *world, const char *label, double value,
                      const reel_number_def *def);

/// Two numbers. @optional def
reel_vec2 reel_ui_vec2(reel_world *world, const char *label, reel_vec2 value,
                       const reel_number_def *def);

/// Three numbers. @optional def
reel_vec3 reel_ui_vec3(reel_world *world, const char *label, reel_vec3 value,
                       const reel_number_def *def);

/// Four numbers. @optional def
reel_vec4 reel_ui_vec4(reel_world *world, const char *label, reel_vec4 value,
                       const reel_number_def *def);

/// A rotation, as yaw, pitch and roll in degrees.
reel_quat reel_ui_rotation(reel_world *world, const char *label, reel_quat value);

/// A line of text. In C, copy the result before the next widget. @optional def
const char *reel_ui_text(reel_world *world, const char *label, const char *text,
                         const reel_text_field_def *def);

/// A colour, typed as `#rrggbb` or chosen in a picker.
reel_color reel_ui_color(reel_world *world, const char *label, reel_color value);

/// One of several names, from a list that drops down. @index chosen result
int reel_ui_choice(reel_world *world, const char *label, int chosen, const char *const *names,
                   int count);

/// One of several names, as tabs. @index chosen result
int reel_ui_tabs(reel_world *world, int chosen, const char *const *names, int count);

/// One of any number of names, in a box that scrolls. @index chosen result @default rows=6
int reel_ui_list(reel_world *world, const char *name, int chosen, const char *const *names,
                 int count, int rows);

/// A bar that is filled from 0 to 1, with `text` on it or else a percentage. @optional text
void reel_ui_progress(reel_world *world, const char *label, float amount, const char *text);

/// A graph. @optional def
void reel_ui_graph(reel_world *world, const char *label, const float *values, int count,
                   const reel_graph_def *def);

/// A widget for each field of a resolved def, which is changed in place. True if it changed.
/// @c_only
bool reel_ui_inspect(reel_world *world, const reel_fields *fields, void *def);

/// What the user is doing to the last widget.
reel_widget_state reel_ui_last(reel_world *world);

/// Whether the pointer is over a window or drags a widget, so that the game should ignore it.
bool reel_ui_wants_pointer(reel_world *world);

/// Whether a field has the keyboard, so that the game should ignore it.
bool reel_ui_wants_keys(reel_world *world);

#endif
