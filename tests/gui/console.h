// A GUI in a scratch folder, with a host that keeps its warnings and one setting.
#ifndef REEL_TEST_GUI_CONSOLE_H
#define REEL_TEST_GUI_CONSOLE_H

#include <reel/gui_state.h>

#include "testing.h"

typedef struct console {
    char folder[REEL_PATH_SIZE];
    reel_arena *arena;
    reel_gui_state *gui;
    reel_error error;
    reel_bytes warnings, commands;
    char setting[64], rebound[64];
} console;

// For cmocka_unit_test_setup_teardown. The second checks that the GUI frees all that it took.
int console_set_up(void **state);
int console_tear_down(void **state);
#define console_test(test) cmocka_unit_test_setup_teardown(test, console_set_up, console_tear_down)

// Writes and loads "a.gui". False if it is refused, with the cause in `error`.
bool console_try(console *self, const char *script);
// Loads and activates a script that is `members` inside a Desktop of 640 x 480.
console *console_open(void **state, const char *members);

// Runs updates of a sixtieth of a second.
void console_run(console *self, int ticks);
void console_tap(console *self, reel_gui_key key);
void console_point(console *self, float x, float y);
void console_click(console *self, float x, float y);
void console_set(console *self, const char *name, const char *text);
const char *console_text(console *self, const char *name);
double console_number(console *self, const char *name);
// The commands since the last call, each followed by "|".
const char *console_commands(console *self);
const char *console_warnings(const console *self);

#endif
