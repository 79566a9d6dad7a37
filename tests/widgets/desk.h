// A screen of widgets with a mouse and a keyboard. Each action runs frames until all is still.
#ifndef REEL_TEST_WIDGETS_DESK_H
#define REEL_TEST_WIDGETS_DESK_H

#include <reel/widgets.h>

#include "testing.h"

typedef struct desk {
    reel_widgets *widgets;
    reel_drawing *drawing;
    // Adds one frame's widgets.
    void (*page)(reel_widgets *widgets, void *values);
    void *values;
    double time;
} desk;

desk desk_open(void (*page)(reel_widgets *widgets, void *values), void *values);
void desk_close(desk *screen);
void desk_settle(desk *screen);

// The position of the first text on show that starts like this. Fails the test if there is none.
reel_vec2 desk_find(const desk *screen, const char *text);
bool desk_shows(const desk *screen, const char *text);

// These two only queue their events. The result is whether the widgets took it.
bool desk_control(desk *screen, const char *control, float value);
void desk_point(desk *screen, reel_vec2 point);

void desk_click(desk *screen, reel_vec2 point);
void desk_drag(desk *screen, reel_vec2 from, reel_vec2 to);
void desk_type(desk *screen, const char *text);
// Presses keys such as "ctrl a" in order, and lets them go.
void desk_press(desk *screen, const char *keys);

// A point across a widget, from 0 at its left to 1.
reel_vec2 along(reel_vec4 rect, float amount);

#endif
