// What controls have in common, and choices, sliders and binds.
#include "gui/controls.h"

#include <string.h>

// The size of the font at a `textscale` of 1.
#define FULL_FONT_SIZE 48
#define LARGEST_FONT_SIZE 10000
// A slider without a `step` moves by this part of its range for a key.
#define SMOOTH_STEP 0.05

float gui_font_size(const reel_gui_state *gui, int window) {
    float size = FULL_FONT_SIZE * gui_number(gui, window, PROPERTY_TEXT_SCALE);
    return reel_clamp(size, 0, LARGEST_FONT_SIZE);
}

static gui_property value_property(const reel_gui_state *gui, int window) {
    switch (gui->windows.items[window].kind) {
    case GUI_EDIT:
        return PROPERTY_TEXT;
    case GUI_CHOICE:
        return PROPERTY_CURRENT_CHOICE;
    case GUI_SLIDER:
        return PROPERTY_VALUE;
    default:
        return GUI_PROPERTY_COUNT;
    }
}

// Numbers count as they are, not as the floats that are drawn.
static double exact_number(reel_gui_state *gui, int window, gui_property property) {
    int variable = gui_open_property(gui, window, property);
    return variable == GUI_NONE ? 0 : gui->variables.items[variable].numbers[0];
}

static bool stores_words(const reel_gui_state *gui, int window) {
    return gui->windows.items[window].kind == GUI_CHOICE &&
           gui_flag(gui, window, PROPERTY_CHOICE_TYPE);
}

static bool append_choice_value(const reel_gui_state *gui, int window, int index,
                                reel_bytes *value) {
    const char *values = gui_text(gui, window, PROPERTY_VALUES);
    return gui_append_part(value, *values ? values : gui_text(gui, window, PROPERTY_CHOICES), ';',
                           index);
}

// "on" is the same value as "1".
static bool are_same_value(const char *first, const char *second) {
    double numbers[2];
    bool are_numbers[2];
    gui_parse_numbers(first, &numbers[0], 1, &are_numbers[0]);
    gui_parse_numbers(second, &numbers[1], 1, &are_numbers[1]);
    return are_numbers[0] && are_numbers[1] ? numbers[0] == numbers[1]
                                            : gui_same_name(first, second);
}

static void choose_value(reel_gui_state *gui, int window, const char *wanted) {
    reel_bytes value = {0};
    for (int i = 0; append_choice_value(gui, window, i, &value); i++, value.size = 0) {
        if (are_same_value(gui_bytes_text(&value), wanted)) {
            gui_put_number(gui, window, PROPERTY_CURRENT_CHOICE, i);
            break;
        }
    }
    reel_bytes_free(&value);
}

static int open_shared_variable(reel_gui_state *gui, int window) {
    const char *name = gui_text(gui, window, PROPERTY_GUI);
    return *name ? gui_open_variable(gui, GUI_NONE, name, 0) : GUI_NONE;
}

static const char *value_as_text(reel_gui_state *gui, int window, char buffer[GUI_NUMBERS_SIZE]) {
    int variable = gui_open_property(gui, window, value_property(gui, window));
    return variable == GUI_NONE ? "" : gui_read_text(gui, gui_whole(variable), buffer);
}

static void share_value(reel_gui_state *gui, int window) {
    char buffer[GUI_NUMBERS_SIZE];
    int shared = open_shared_variable(gui, window);
    gui_write_text(gui, gui_whole(shared), value_as_text(gui, window, buffer));
}

static bool read_setting(reel_gui_state *gui, int window) {
    const char *name = gui_text(gui, window, PROPERTY_CVAR);
    const char *value =
        *name && gui->host.setting ? gui->host.setting(gui->host.context, name) : NULL;
    if (!value)
        return false;
    if (stores_words(gui, window))
        choose_value(gui, window, value);
    else
        gui_put_text(gui, window, value_property(gui, window), value);
    share_value(gui, window);
    return true;
}

static void warn_once(reel_gui_state *gui, int window, const reel_error *problem) {
    gui_window *self = &gui->windows.items[window];
    if (!self->has_warned)
        gui_warn(gui, self->place, "%s", problem->message);
    self->has_warned = true;
}

static void write_setting(reel_gui_state *gui, int window) {
    if (!*gui_text(gui, window, PROPERTY_CVAR) || !gui->host.set_setting)
        return;
    char buffer[GUI_NUMBERS_SIZE];
    reel_bytes value = {0};
    if (stores_words(gui, window))
        append_choice_value(gui, window, (int)gui_number(gui, window, PROPERTY_CURRENT_CHOICE),
                            &value);
    else
        reel_bytes_print(&value, "%s", value_as_text(gui, window, buffer));
    reel_error problem;
    // Half of a number, while it is being typed, is no mistake.
    if (!gui->host.set_setting(gui->host.context, gui_text(gui, window, PROPERTY_CVAR),
                               gui_bytes_text(&value), &problem) &&
        gui->windows.items[window].kind != GUI_EDIT)
        warn_once(gui, window, &problem);
    reel_bytes_free(&value);
}

static void start_within_range(reel_gui_state *gui, int window) {
    double low = exact_number(gui, window, PROPERTY_LOW);
    double high = exact_number(gui, window, PROPERTY_HIGH);
    double value = exact_number(gui, window, PROPERTY_VALUE);
    if (low < high && (value < low || value > high))
        gui_put_number(gui, window, PROPERTY_VALUE, value < low ? low : high);
}

static void read_control(reel_gui_state *gui, int window) {
    if (gui->windows.items[window].kind == GUI_SLIDER && !gui->is_active)
        start_within_range(gui, window);
    bool is_typed_in = gui->windows.items[window].kind == GUI_EDIT && gui->input.focus == window;
    bool wants_setting =
        !gui->is_active || (gui_flag(gui, window, PROPERTY_LIVE_UPDATE) && !is_typed_in);
    if (wants_setting && read_setting(gui, window))
        return;
    int shared = open_shared_variable(gui, window);
    if (shared == GUI_NONE)
        return;
    const gui_variable *variable = &gui->variables.items[shared];
    if (variable->is_declared)
        gui_put_text(gui, window, value_property(gui, window),
                     variable->text ? variable->text : "");
    else
        share_value(gui, window);
}

void gui_read_controls(reel_gui_state *gui) {
    for (int i = 0; i < gui->windows.count; i++) {
        if (value_property(gui, i) != GUI_PROPERTY_COUNT)
            read_control(gui, i);
        else if (gui->windows.items[i].kind == GUI_LIST_WINDOW)
            gui_list_prepare(gui, i);
    }
}

bool gui_sync_group(reel_gui_state *gui, const char *event) {
    const char *to_read = gui_after_prefix(event, "cvar read ");
    const char *group = to_read ? to_read : gui_after_prefix(event, "cvar write ");
    for (int i = 0; group && i < gui->windows.count; i++) {
        if (value_property(gui, i) == GUI_PROPERTY_COUNT ||
            !gui_same_name(gui_text(gui, i, PROPERTY_UPDATE_GROUP), group))
            continue;
        if (to_read)
            read_setting(gui, i);
        else
            write_setting(gui, i);
    }
    return group != NULL;
}

void gui_control_changed(reel_gui_state *gui, int window) {
    share_value(gui, window);
    if (gui_flag(gui, window, PROPERTY_LIVE_UPDATE))
        write_setting(gui, window);
    gui_fire(gui, window, GUI_ON_ACTION);
}

static void turn_choice(reel_gui_state *gui, int window, int step) {
    const char *choices = gui_text(gui, window, PROPERTY_CHOICES);
    int count = 0;
    for (const char *at = choices; *at; at++)
        count += *at == ';' || !at[1];
    if (count == 0)
        return;
    int current = (int)gui_number(gui, window, PROPERTY_CURRENT_CHOICE);
    gui_put_number(gui, window, PROPERTY_CURRENT_CHOICE,
                   ((current + step) % count + count) % count);
    gui_control_changed(gui, window);
}

gui_track gui_slider_track(const reel_gui_state *gui, int window) {
    gui_box box = gui_inner_box(gui, window);
    float radius = reel_clamp(reel_min(box.width, box.height) * 0.32f, 0, 10);
    reel_vec2 middle = {box.x + box.width / 2, box.y + box.height / 2};
    if (gui_flag(gui, window, PROPERTY_VERTICAL))
        return (gui_track){
            {middle.x, box.y + radius}, {middle.x, box.y + box.height - radius}, radius};
    return (gui_track){{box.x + radius, middle.y}, {box.x + box.width - radius, middle.y}, radius};
}

static void slide_to(reel_gui_state *gui, int window, double value) {
    double low = exact_number(gui, window, PROPERTY_LOW);
    double high = exact_number(gui, window, PROPERTY_HIGH);
    double step = exact_number(gui, window, PROPERTY_STEP);
    if (step > 0)
        value = low + round((value - low) / step) * step;
    // Three steps of 0.1 should be 0.3, and 0 should not be a hair beside it.
    value = round(value * 1e6) / 1e6;
    // Adding zero turns a negative zero, on which compilers differ here, into a plain one.
    value = fmin(fmax(value, fmin(low, high)), fmax(low, high)) + 0.0;
    if (value == exact_number(gui, window, PROPERTY_VALUE))
        return;
    gui_put_number(gui, window, PROPERTY_VALUE, value);
    gui_control_changed(gui, window);
}

static double slider_range(reel_gui_state *gui, int window) {
    return exact_number(gui, window, PROPERTY_HIGH) - exact_number(gui, window, PROPERTY_LOW);
}

static bool slider_key(reel_gui_state *gui, int window, reel_gui_key key) {
    bool is_vertical = gui_flag(gui, window, PROPERTY_VERTICAL);
    int way = is_vertical ? (key == REEL_GUI_KEY_DOWN) - (key == REEL_GUI_KEY_UP)
                          : (key == REEL_GUI_KEY_RIGHT) - (key == REEL_GUI_KEY_LEFT);
    double step = exact_number(gui, window, PROPERTY_STEP), range = slider_range(gui, window);
    step = step > 0 ? copysign(step, range) : range * SMOOTH_STEP;
    if (way != 0)
        slide_to(gui, window, exact_number(gui, window, PROPERTY_VALUE) + way * step);
    return way != 0 || key == REEL_GUI_KEY_CONFIRM;
}

static void drag_slider(reel_gui_state *gui, int window) {
    gui_track track = gui_slider_track(gui, window);
    reel_vec2 pointer = gui->input.pointer;
    bool is_vertical = gui_flag(gui, window, PROPERTY_VERTICAL);
    float length = is_vertical ? track.to.y - track.from.y : track.to.x - track.from.x;
    float along = is_vertical ? pointer.y - track.from.y : pointer.x - track.from.x;
    if (length > 0)
        slide_to(gui, window,
                 exact_number(gui, window, PROPERTY_LOW) +
                     slider_range(gui, window) * along / length);
}

const char *gui_bind_action(const reel_gui_state *gui, int window) {
    static const char *const doom_actions[][2] = {
        {"_forward", "+move_y"},   {"_back", "-move_y"}, {"_moveLeft", "-move_x"},
        {"_moveRight", "+move_x"}, {"_moveUp", "jump"},  {"_attack", "fire"},
        {"_speed", "run"}};
    const char *action = gui_text(gui, window, PROPERTY_BIND);
    for (int i = 0; i < REEL_COUNT(doom_actions); i++)
        if (gui_same_name(action, doom_actions[i][0]))
            return doom_actions[i][1];
    return action + (*action == '_');
}

static void start_rebinding(reel_gui_state *gui, int window) {
    reel_error problem;
    if (!gui->host.rebind)
        return;
    if (gui->host.rebind(gui->host.context, gui_bind_action(gui, window), &problem))
        gui->input.rebinding = window;
    else
        warn_once(gui, window, &problem);
}

void reel_gui_state_end_rebinding(reel_gui_state *gui) {
    int window = gui->input.rebinding;
    gui->input.rebinding = GUI_NONE;
    if (window != GUI_NONE)
        gui_fire(gui, window, GUI_ON_ACTION);
}

bool gui_control_key(reel_gui_state *gui, int window, reel_gui_key key) {
    bool is_forward = key == REEL_GUI_KEY_RIGHT || key == REEL_GUI_KEY_CONFIRM;
    switch (gui->windows.items[window].kind) {
    case GUI_EDIT:
        return gui_edit_key(gui, window, key);
    case GUI_CHOICE:
        if (is_forward || key == REEL_GUI_KEY_LEFT)
            turn_choice(gui, window, is_forward ? 1 : -1);
        return is_forward || key == REEL_GUI_KEY_LEFT;
    case GUI_SLIDER:
        return slider_key(gui, window, key);
    case GUI_LIST_WINDOW:
        return gui_list_key(gui, window, key);
    case GUI_BIND:
        if (key == REEL_GUI_KEY_CONFIRM)
            start_rebinding(gui, window);
        return key == REEL_GUI_KEY_CONFIRM;
    default:
        return false;
    }
}

void gui_control_point(reel_gui_state *gui, int window, bool is_press) {
    gui_window_kind kind = gui->windows.items[window].kind;
    if (kind == GUI_SLIDER)
        drag_slider(gui, window);
    else if (kind == GUI_LIST_WINDOW)
        gui_list_point(gui, window, is_press);
    else if (is_press)
        gui_control_key(gui, window, kind == GUI_EDIT ? REEL_GUI_KEY_END : REEL_GUI_KEY_CONFIRM);
}
