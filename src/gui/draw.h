// Drawing a GUI. Everything is placed in the design's coordinates.
#ifndef REEL_GUI_DRAW_H
#define REEL_GUI_DRAW_H

#include "gui/controls.h"

typedef struct gui_pen {
    reel_gui_state *gui;
    reel_drawing *drawing;
    int window;
} gui_pen;

// draw.c

// Each number is from 0 to 1.
reel_color gui_color(const gui_pen *pen, gui_property property);
// The colour of the window's text, which may change under the pointer.
reel_color gui_ink(const gui_pen *pen);
void gui_draw_box(const gui_pen *pen, gui_box box, reel_color color, float radius);
// A missing image gets a placeholder.
void gui_draw_image(const gui_pen *pen, const char *name, gui_box box, reel_sprite_def def);
reel_text_def gui_text_style(const gui_pen *pen);
// Draws text where its style puts it in a box, and clips it.
void gui_draw_text(const gui_pen *pen, const char *text, gui_box box, reel_text_def style);

// draw_controls.c

void gui_draw_control(const gui_pen *pen);

#endif
