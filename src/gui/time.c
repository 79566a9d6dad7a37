// Timelines and transitions.
#include "gui/controls.h"

#include <string.h>

// A sum of ticks can fall just short of the millisecond at which something is due.
#define TIME_SLACK 0.01

// The speed rises evenly over the first `speeding` of the time, and falls over the last `slowing`.
static double distance_covered(const gui_transition *transition, double time) {
    double both = fmax(transition->speeding + transition->slowing, 1);
    double speeding = transition->speeding / both, slowing = transition->slowing / both;
    double top_speed = 1 / (1 - (speeding + slowing) / 2);
    if (time < speeding)
        return top_speed * time * time / (2 * speeding);
    if (time > 1 - slowing)
        return 1 - top_speed * (1 - time) * (1 - time) / (2 * slowing);
    return top_speed * (time - speeding / 2);
}

// Returns whether it goes on.
static bool apply_transition(reel_gui_state *gui, const gui_transition *transition) {
    double elapsed = gui->time - transition->start, values[4];
    bool is_over = elapsed + TIME_SLACK >= transition->duration;
    double part = is_over ? 1 : distance_covered(transition, elapsed / transition->duration);
    for (int i = 0; i < 4; i++) {
        double between = transition->from[i] + (transition->to[i] - transition->from[i]) * part;
        values[i] = is_over || !isfinite(between) ? transition->to[i] : between;
    }
    int width = gui->variables.items[transition->target.variable].width;
    bool is_vector = false;
    for (int i = 1; i < 4; i++)
        is_vector |= transition->from[i] != 0 || transition->to[i] != 0;
    gui_write_numbers(gui, transition->target, values, width > 0 || is_vector ? 4 : 1);
    return !is_over;
}

void gui_stop_transition(reel_gui_state *gui, gui_target target) {
    int kept = 0;
    for (int i = 0; i < gui->transitions.count; i++) {
        gui_target other = gui->transitions.items[i].target;
        bool are_apart = target.component != GUI_NONE && other.component != target.component;
        if (other.variable != target.variable || are_apart)
            gui->transitions.items[kept++] = gui->transitions.items[i];
    }
    gui->transitions.count = kept;
}

void gui_stop_transitions(reel_gui_state *gui, int window) {
    int kept = 0;
    for (int i = 0; i < gui->transitions.count; i++)
        if (gui->variables.items[gui->transitions.items[i].target.variable].window != window)
            gui->transitions.items[kept++] = gui->transitions.items[i];
    gui->transitions.count = kept;
}

void gui_start_transition(reel_gui_state *gui, gui_transition transition) {
    gui_stop_transition(gui, transition.target);
    int index = apply_transition(gui, &transition) ? GUI_ADD(gui, transitions) : GUI_NONE;
    if (index != GUI_NONE)
        gui->transitions.items[index] = transition;
}

static void run_transitions(reel_gui_state *gui) {
    int kept = 0;
    for (int i = 0; i < gui->transitions.count; i++)
        if (apply_transition(gui, &gui->transitions.items[i]))
            gui->transitions.items[kept++] = gui->transitions.items[i];
    gui->transitions.count = kept;
}

void gui_reset_time(reel_gui_state *gui, int window, double time) {
    gui->windows.items[window].clock = time;
    for (int at = gui->windows.items[window].first_handler; at != GUI_NONE;
         at = gui->handlers.items[at].next)
        gui->handlers.items[at].is_done = gui->handlers.items[at].time < time;
    if (gui_flag(gui, window, PROPERTY_NO_TIME))
        gui_put_number(gui, window, PROPERTY_NO_TIME, 0);
}

// One pass, so that a timeline which resets itself goes on in the next update.
static void run_timeline(reel_gui_state *gui, int window) {
    for (int at = gui->windows.items[window].first_handler;
         at != GUI_NONE && !gui_flag(gui, window, PROPERTY_NO_TIME);
         at = gui->handlers.items[at].next) {
        gui_handler *handler = &gui->handlers.items[at];
        if (handler->event == GUI_ON_TIME && !handler->is_done &&
            handler->time <= gui->windows.items[window].clock + TIME_SLACK) {
            handler->is_done = true;
            gui_run_handler(gui, at);
        }
    }
}

void reel_gui_state_update(reel_gui_state *gui, double seconds) {
    double elapsed = seconds > 0 && isfinite(seconds) ? seconds * 1000 : 0;
    gui->time += elapsed;
    gui->is_settled = false;
    run_transitions(gui);
    gui_settle(gui);
    for (int i = 0; i < gui->windows.count; i++)
        if (gui_handles(gui, i, GUI_ON_TIME) && !gui_flag(gui, i, PROPERTY_NO_TIME))
            gui->windows.items[i].clock += elapsed;
    for (int i = 0; i < gui->windows.count; i++)
        if (gui_handles(gui, i, GUI_ON_TIME))
            run_timeline(gui, i);
    gui_fire(gui, GUI_NONE, GUI_ON_FRAME);
    gui_read_controls(gui);
    gui_update_input(gui);
}
