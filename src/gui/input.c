// The pointer, the keys and the focus. Keys move the hover with the focus, so that a menu that was
// written for a mouse lights up for a pad too.
#include "gui/controls.h"

#include <limits.h>

// Milliseconds.
#define REPEAT_DELAY 400
#define REPEAT_INTERVAL 70

static void move_mark(reel_gui_state *gui, int *mark, int window, gui_property property) {
    if (*mark != GUI_NONE)
        gui_put_number(gui, *mark, property, 0);
    if (window != GUI_NONE)
        gui_put_number(gui, window, property, 1);
    *mark = window;
}

static void move_hover(reel_gui_state *gui, int window) {
    int old = gui->input.hover;
    if (old == window)
        return;
    move_mark(gui, &gui->input.hover, window, PROPERTY_HOVER);
    if (old != GUI_NONE)
        gui_fire(gui, old, GUI_ON_MOUSE_EXIT);
    if (window != GUI_NONE)
        gui_fire(gui, window, GUI_ON_MOUSE_ENTER);
}

void gui_move_focus(reel_gui_state *gui, int window) {
    int old = gui->input.focus;
    gui->input.focus = window;
    if (!gui->input.is_pointing)
        move_hover(gui, window);
    if (old == window)
        return;
    gui->input.caret_time = gui->time;
    if (window != GUI_NONE && gui->windows.items[window].kind == GUI_EDIT)
        gui->windows.items[window].position = INT_MAX;
    if (old != GUI_NONE)
        gui_fire(gui, old, GUI_ON_LOSE_FOCUS);
    if (window != GUI_NONE)
        gui_fire(gui, window, GUI_ON_GAIN_FOCUS);
}

static bool is_reachable(const reel_gui_state *gui, int window) {
    return window != GUI_NONE && gui->windows.items[window].is_reachable;
}

// Windows come and go under the pointer and the focus.
static void follow_windows(reel_gui_state *gui) {
    gui_input *input = &gui->input;
    gui_settle(gui);
    if (input->pressed != GUI_NONE && !is_reachable(gui, input->pressed))
        move_mark(gui, &input->pressed, GUI_NONE, PROPERTY_PRESSED);
    if (input->focus != GUI_NONE && !is_reachable(gui, input->focus))
        gui_move_focus(gui, input->is_by_keys ? gui_neighbour(gui, GUI_NONE, REEL_GUI_KEY_NEXT)
                                              : GUI_NONE);
    if (input->is_pointing)
        move_hover(gui, input->has_pointer ? gui_window_at(gui, input->pointer, false) : GUI_NONE);
    gui_settle(gui);
}

void reel_gui_state_point(reel_gui_state *gui, const reel_vec2 *point) {
    gui_input *input = &gui->input;
    bool is_there = point && isfinite(point->x) && isfinite(point->y);
    reel_vec2 pointer = input->pointer;
    if (is_there) {
        reel_drawing_fit fit = gui_fit(gui);
        pointer = (reel_vec2){reel_clamp((point->x - fit.offset.x) / fit.scale, -1e7f, 1e7f),
                              reel_clamp((point->y - fit.offset.y) / fit.scale, -1e7f, 1e7f)};
    }
    if (is_there == input->has_pointer && pointer.x == input->pointer.x &&
        pointer.y == input->pointer.y)
        return;
    input->pointer = pointer;
    input->has_pointer = is_there;
    input->is_pointing = true;
    input->is_by_keys = false;
    follow_windows(gui);
    if (is_there && input->pressed != GUI_NONE && input->keys[REEL_GUI_KEY_CLICK])
        gui_control_point(gui, input->pressed, false);
}

bool reel_gui_state_is_pointed_at(const reel_gui_state *gui) {
    return gui->input.has_pointer && gui_window_at(gui, gui->input.pointer, false) != GUI_NONE;
}

static int window_under_pointer(const reel_gui_state *gui) {
    return gui->input.has_pointer ? gui_window_at(gui, gui->input.pointer, true) : GUI_NONE;
}

static void click(reel_gui_state *gui) {
    int window = window_under_pointer(gui);
    gui->input.is_pointing = true;
    gui->input.is_by_keys = false;
    gui_move_focus(gui, window);
    move_mark(gui, &gui->input.pressed, window, PROPERTY_PRESSED);
    if (window == GUI_NONE)
        return;
    if (gui->windows.items[window].kind == GUI_WINDOW)
        gui_fire(gui, window, GUI_ON_ACTION);
    else
        gui_control_point(gui, window, true);
}

// Letting go somewhere else is how a player changes their mind.
static void release(reel_gui_state *gui, reel_gui_key key) {
    int window = gui->input.pressed;
    move_mark(gui, &gui->input.pressed, GUI_NONE, PROPERTY_PRESSED);
    if (window == GUI_NONE)
        return;
    bool is_kept = key == REEL_GUI_KEY_CONFIRM || gui->windows.items[window].kind == GUI_SLIDER ||
                   window_under_pointer(gui) == window;
    if (is_kept)
        gui_fire(gui, window, GUI_ON_ACTION_RELEASE);
    if (key == REEL_GUI_KEY_CONFIRM)
        gui_fire(gui, window, GUI_ON_ENTER_RELEASE);
}

// The focus has the first claim, then the window that is drawn last.
static void cancel(reel_gui_state *gui) {
    int window = gui->input.focus;
    if (window == GUI_NONE || !gui_handles(gui, window, GUI_ON_ESCAPE))
        window = gui->windows.count - 1;
    while (window >= 0 && !(is_reachable(gui, window) && gui_handles(gui, window, GUI_ON_ESCAPE)))
        window--;
    if (window >= 0)
        gui_fire(gui, window, GUI_ON_ESCAPE);
}

static void confirm(reel_gui_state *gui, int window) {
    move_mark(gui, &gui->input.pressed, window, PROPERTY_PRESSED);
    if (!gui_control_key(gui, window, REEL_GUI_KEY_CONFIRM))
        gui_fire(gui, window, GUI_ON_ACTION);
    gui_fire(gui, window, GUI_ON_ENTER);
}

// Keys go on from where the pointer is, unless the player is typing.
static void steer(reel_gui_state *gui, reel_gui_key key) {
    gui_input *input = &gui->input;
    int window = input->focus;
    if (input->hover != GUI_NONE && gui_is_pressable(gui, input->hover) &&
        !reel_gui_state_describe(gui).is_typing)
        window = input->hover;
    input->is_pointing = false;
    input->is_by_keys = true;
    gui_move_focus(gui, window);
    if (window != GUI_NONE && key == REEL_GUI_KEY_CONFIRM) {
        confirm(gui, window);
    } else if (window == GUI_NONE || !gui_control_key(gui, window, key)) {
        int next =
            gui_neighbour(gui, window, key == REEL_GUI_KEY_CONFIRM ? REEL_GUI_KEY_NEXT : key);
        if (next != GUI_NONE)
            gui_move_focus(gui, next);
    }
}

static void press(reel_gui_state *gui, reel_gui_key key) {
    if (key == REEL_GUI_KEY_CLICK) {
        click(gui);
    } else if (key == REEL_GUI_KEY_CANCEL) {
        cancel(gui);
    } else if (key != REEL_GUI_KEY_SCROLL_UP && key != REEL_GUI_KEY_SCROLL_DOWN) {
        steer(gui, key);
    } else if (window_under_pointer(gui) != GUI_NONE) {
        gui_control_key(gui, window_under_pointer(gui), key);
    }
}

void reel_gui_state_key(reel_gui_state *gui, reel_gui_key key, bool is_down) {
    gui_input *input = &gui->input;
    if ((unsigned)key >= GUI_KEY_COUNT || input->keys[key] == is_down)
        return;
    input->keys[key] = is_down;
    follow_windows(gui);
    if (is_down && key >= REEL_GUI_KEY_UP && key <= REEL_GUI_KEY_DELETE) {
        input->repeating = (int)key;
        input->repeat_time = gui->time + REPEAT_DELAY;
    } else if (input->repeating == (int)key) {
        input->repeating = GUI_NONE;
    }
    if (is_down && input->rebinding == GUI_NONE)
        press(gui, key);
    else if (!is_down && (key == REEL_GUI_KEY_CLICK || key == REEL_GUI_KEY_CONFIRM))
        release(gui, key);
    follow_windows(gui);
}

void gui_update_input(reel_gui_state *gui) {
    gui_input *input = &gui->input;
    follow_windows(gui);
    if (input->repeating != GUI_NONE && gui->time >= input->repeat_time &&
        input->rebinding == GUI_NONE) {
        input->repeat_time = gui->time + REPEAT_INTERVAL;
        press(gui, (reel_gui_key)input->repeating);
    }
}

void gui_drop_input(reel_gui_state *gui) {
    gui_input *input = &gui->input;
    move_mark(gui, &input->pressed, GUI_NONE, PROPERTY_PRESSED);
    input->has_pointer = input->is_pointing = false;
    gui_move_focus(gui, GUI_NONE);
    input->repeating = input->rebinding = GUI_NONE;
    for (int key = 0; key < GUI_KEY_COUNT; key++)
        input->keys[key] = false;
}

const char *reel_gui_state_focus(const reel_gui_state *gui) {
    return gui->input.focus == GUI_NONE ? "" : gui->windows.items[gui->input.focus].name;
}

bool reel_gui_state_set_focus(reel_gui_state *gui, const char *name, reel_error *error) {
    int window = *name ? gui_require_window(gui, name, error) : GUI_NONE;
    if (*name && window == GUI_NONE)
        return false;
    gui_move_focus(gui, window);
    return true;
}
