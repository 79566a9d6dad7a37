// Which window a pointer or a direction leads to.
#include "gui/gui.h"

// How much more a step to the side counts than one in the direction that was asked for.
#define SIDEWAYS_COST 4
#define OFF_CENTER_COST 0.01f

bool gui_is_pressable(const reel_gui_state *gui, int window) {
    const unsigned presses = 1U << GUI_ON_ACTION | 1U << GUI_ON_ACTION_RELEASE |
                             1U << GUI_ON_ENTER | 1U << GUI_ON_ENTER_RELEASE;
    const gui_window *self = &gui->windows.items[window];
    return self->kind != GUI_WINDOW || self->events & presses;
}

static bool notices_pointer(const reel_gui_state *gui, int window) {
    return gui_handles(gui, window, GUI_ON_MOUSE_ENTER) ||
           gui_handles(gui, window, GUI_ON_MOUSE_EXIT);
}

int gui_window_at(const reel_gui_state *gui, reel_vec2 point, bool must_press) {
    for (int i = gui->windows.count - 1; i >= 0; i--) {
        const gui_window *window = &gui->windows.items[i];
        bool covers = window->anchor == REEL_ANCHOR_SCREEN ||
                      (gui_box_holds(window->box, point) && gui_box_holds(window->clip, point));
        if (window->is_reachable && covers &&
            (gui_is_pressable(gui, i) || (!must_press && notices_pointer(gui, i))))
            return i;
    }
    return GUI_NONE;
}

// How far apart two stretches of a line are; 0 if they touch.
static float gap(float first, float first_length, float second, float second_length) {
    return reel_max(reel_max(second - first - first_length, first - second - second_length), 0);
}

static bool can_take_focus(const reel_gui_state *gui, int index) {
    const gui_window *window = &gui->windows.items[index];
    gui_box box = window->box, clip = window->clip;
    return window->is_reachable && gui_is_pressable(gui, index) && box.width > 0 &&
           box.height > 0 && clip.width > 0 && clip.height > 0 &&
           gap(box.x, box.width, clip.x, clip.width) == 0 &&
           gap(box.y, box.height, clip.y, clip.height) == 0;
}

static int next_in_script(const reel_gui_state *gui, int window, int step) {
    int count = gui->windows.count, at = window == GUI_NONE && step < 0 ? 0 : window;
    for (int tried = 0; tried < count; tried++) {
        at = (at + step + count) % count;
        if (can_take_focus(gui, at))
            return at;
    }
    return GUI_NONE;
}

// Mirrors a box, so that a key's direction is always to the right.
static gui_box as_if_rightwards(gui_box box, reel_gui_key key) {
    if (key == REEL_GUI_KEY_UP || key == REEL_GUI_KEY_DOWN)
        box = (gui_box){box.y, box.x, box.height, box.width};
    if (key == REEL_GUI_KEY_UP || key == REEL_GUI_KEY_LEFT)
        box.x = -box.x - box.width;
    return box;
}

// With nothing ahead, up and down come round from the far side.
static int nearest_towards(const reel_gui_state *gui, int window, reel_gui_key key) {
    gui_box from = as_if_rightwards(gui->windows.items[window].box, key);
    int best[2] = {GUI_NONE, GUI_NONE};
    float costs[2] = {INFINITY, INFINITY};
    for (int i = 0; i < gui->windows.count; i++) {
        if (i == window || !can_take_focus(gui, i))
            continue;
        gui_box to = as_if_rightwards(gui->windows.items[i].box, key);
        bool is_ahead = to.x >= from.x + from.width / 2;
        bool is_behind = to.x + to.width <= from.x + from.width / 2;
        float cost = to.x - from.x + SIDEWAYS_COST * gap(from.y, from.height, to.y, to.height) +
                     OFF_CENTER_COST * fabsf(to.y + to.height / 2 - from.y - from.height / 2);
        if ((is_ahead || is_behind) && cost < costs[is_behind]) {
            costs[is_behind] = cost;
            best[is_behind] = i;
        }
    }
    bool wraps = key == REEL_GUI_KEY_UP || key == REEL_GUI_KEY_DOWN;
    return best[0] == GUI_NONE && wraps ? best[1] : best[0];
}

int gui_neighbour(const reel_gui_state *gui, int window, reel_gui_key key) {
    if (key < REEL_GUI_KEY_UP || key > REEL_GUI_KEY_PREVIOUS)
        return GUI_NONE;
    if (window == GUI_NONE || key == REEL_GUI_KEY_NEXT || key == REEL_GUI_KEY_PREVIOUS)
        return next_in_script(gui, window, key == REEL_GUI_KEY_PREVIOUS ? -1 : 1);
    return nearest_towards(gui, window, key);
}
