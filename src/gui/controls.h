// The edit, choice, slider, list and bind windows.
#ifndef REEL_GUI_CONTROLS_H
#define REEL_GUI_CONTROLS_H

#include "gui/gui.h"

// Design units.
#define GUI_TEXT_MARGIN 2.0f
#define GUI_SCROLLBAR_WIDTH 8.0f

// A list as it is now.
typedef struct gui_rows {
    int count, selected, top;
    // How many fit, from 1.
    int shown;
    float height;
} gui_rows;

// The line that the middle of a slider's thumb moves along, from `low` to `high`.
typedef struct gui_track {
    reel_vec2 from, to;
    float thumb_radius;
} gui_track;

// controls.c

// Gives the controls that update live the values of their settings and `gui::` variables.
void gui_read_controls(reel_gui_state *gui);
// Acts on "cvar read GROUP" and "cvar write GROUP"; false for any other event.
bool gui_sync_group(reel_gui_state *gui, const char *event);
// Hands a control's new value to its `gui::` variable and its setting.
void gui_control_changed(reel_gui_state *gui, int window);
// These return whether the control has used the key.
bool gui_control_key(reel_gui_state *gui, int window, reel_gui_key key);
// The pointer is pressed on a control, or dragged after that.
void gui_control_point(reel_gui_state *gui, int window, bool is_press);
gui_track gui_slider_track(const reel_gui_state *gui, int window);
// The game's name for a bind's action.
const char *gui_bind_action(const reel_gui_state *gui, int window);
float gui_font_size(const reel_gui_state *gui, int window);

// edit.c

// The text as it was typed, and where the caret is in it, in bytes.
const char *gui_edit_text(const reel_gui_state *gui, int window, size_t *caret);
bool gui_edit_key(reel_gui_state *gui, int window, reel_gui_key key);

// list.c

gui_rows gui_list_rows(const reel_gui_state *gui, int window);
const char *gui_list_row(const reel_gui_state *gui, int window, int row);
// Gives a list whose selection was never set none.
void gui_list_prepare(reel_gui_state *gui, int window);
bool gui_list_key(reel_gui_state *gui, int window, reel_gui_key key);
void gui_list_point(reel_gui_state *gui, int window, bool is_press);

#endif
