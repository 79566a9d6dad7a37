// A game's widgets: each call goes to the world's own set.
#include "ui.h"

// Runs a call on `widgets`, unless the world has no room for them.
#define WITH_WIDGETS(world, call)                                                                  \
    do {                                                                                           \
        reel_widgets *widgets = ui_open(world);                                                    \
        if (widgets) {                                                                             \
            call;                                                                                  \
            ui_check(world);                                                                       \
        }                                                                                          \
    } while (0)

bool reel_ui_window(reel_world *world, const char *title, const reel_panel_def *def) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_window(widgets, title, def));
    return result;
}

bool reel_ui_popup(reel_world *world, const char *name, bool open) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_popup(widgets, name, open));
    return result;
}

bool reel_ui_menu(reel_world *world, const char *label) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_menu(widgets, label));
    return result;
}

void reel_ui_row(reel_world *world, const float *widths, int count) {
    WITH_WIDGETS(world, reel_widgets_row(widgets, widths, count));
}

void reel_ui_group(reel_world *world, const char *key, bool disabled) {
    WITH_WIDGETS(world, reel_widgets_group(widgets, key, disabled));
}

void reel_ui_scroll(reel_world *world, const char *name, const reel_scroll_def *def) {
    WITH_WIDGETS(world, reel_widgets_scroll(widgets, name, def));
}

reel_row_range reel_ui_rows(reel_world *world, int count, int shown) {
    reel_row_range result = {0, -1};
    WITH_WIDGETS(world, result = reel_widgets_rows(widgets, count, shown));
    return result;
}

bool reel_ui_tree(reel_world *world, const char *label, const reel_tree_def *def) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_tree(widgets, label, def));
    return result;
}

reel_widget_state reel_ui_area(reel_world *world, const char *name, float height) {
    reel_widget_state result = {0};
    WITH_WIDGETS(world, result = reel_widgets_area(widgets, name, height));
    return result;
}

void reel_ui_pop(reel_world *world) {
    WITH_WIDGETS(world, reel_widgets_pop(widgets));
}

void reel_ui_label(reel_world *world, const char *text, const reel_label_def *def) {
    WITH_WIDGETS(world, reel_widgets_label(widgets, text, def));
}

void reel_ui_value(reel_world *world, const char *label, const char *text) {
    WITH_WIDGETS(world, reel_widgets_value(widgets, label, "%s", text ? text : ""));
}

void reel_ui_heading(reel_world *world, const char *text) {
    WITH_WIDGETS(world, reel_widgets_heading(widgets, text));
}

void reel_ui_tip(reel_world *world, const char *text) {
    WITH_WIDGETS(world, reel_widgets_tip(widgets, text));
}

bool reel_ui_button(reel_world *world, const char *label) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_button(widgets, label));
    return result;
}

bool reel_ui_item(reel_world *world, const char *label, bool selected, const char *detail) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_item(widgets, label, selected, detail));
    return result;
}

bool reel_ui_toggle(reel_world *world, const char *label, bool value) {
    WITH_WIDGETS(world, value = reel_widgets_toggle(widgets, label, value));
    return value;
}

double reel_ui_slider(reel_world *world, const char *label, double value, double low, double high,
                      double step) {
    WITH_WIDGETS(world, value = reel_widgets_slider(widgets, label, value, low, high, step));
    return value;
}

int64_t reel_ui_integer(reel_world *world, const char *label, int64_t value, int64_t low,
                        int64_t high) {
    const double most_exact = 9007199254740992.0;
    double next = low != high
                      ? reel_ui_slider(world, label, (double)value, (double)low, (double)high, 1)
                      : reel_ui_number(world, label, (double)value,
                                       &(reel_number_def){-most_exact, most_exact, 1});
    return next == (double)value ? value : (int64_t)fmin(fmax(next, -most_exact), most_exact);
}

double reel_ui_number(reel_world *world, const char *label, double value,
                      const reel_number_def *def) {
    WITH_WIDGETS(world, value = reel_widgets_number(widgets, label, value, def));
    return value;
}

reel_vec2 reel_ui_vec2(reel_world *world, const char *label, reel_vec2 value,
                       const reel_number_def *def) {
    float values[] = {value.x, value.y};
    WITH_WIDGETS(world, reel_widgets_vector(widgets, label, values, 2, def));
    return (reel_vec2){values[0], values[1]};
}

reel_vec3 reel_ui_vec3(reel_world *world, const char *label, reel_vec3 value,
                       const reel_number_def *def) {
    float values[] = {value.x, value.y, value.z};
    WITH_WIDGETS(world, reel_widgets_vector(widgets, label, values, 3, def));
    return (reel_vec3){values[0], values[1], values[2]};
}

reel_vec4 reel_ui_vec4(reel_world *world, const char *label, reel_vec4 value,
                       const reel_number_def *def) {
    float values[] = {value.x, value.y, value.z, value.w};
    WITH_WIDGETS(world, reel_widgets_vector(widgets, label, values, 4, def));
    return (reel_vec4){values[0], values[1], values[2], values[3]};
}

reel_quat reel_ui_rotation(reel_world *world, const char *label, reel_quat value) {
    WITH_WIDGETS(world, value = reel_widgets_rotation(widgets, label, value));
    return value;
}

const char *reel_ui_text(reel_world *world, const char *label, const char *text,
                         const reel_text_field_def *def) {
    WITH_WIDGETS(world, text = reel_widgets_text(widgets, label, text, def));
    return text;
}

reel_color reel_ui_color(reel_world *world, const char *label, reel_color value) {
    WITH_WIDGETS(world, value = reel_widgets_color(widgets, label, value));
    return value;
}

int reel_ui_choice(reel_world *world, const char *label, int chosen, const char *const *names,
                   int count) {
    WITH_WIDGETS(world, chosen = reel_widgets_choice(widgets, label, chosen, names, count));
    return chosen;
}

int reel_ui_tabs(reel_world *world, int chosen, const char *const *names, int count) {
    WITH_WIDGETS(world, chosen = reel_widgets_tabs(widgets, chosen, names, count));
    return chosen;
}

int reel_ui_list(reel_world *world, const char *name, int chosen, const char *const *names,
                 int count, int rows) {
    WITH_WIDGETS(world, chosen = reel_widgets_list(widgets, name, chosen, names, count, rows));
    return chosen;
}

void reel_ui_progress(reel_world *world, const char *label, float amount, const char *text) {
    WITH_WIDGETS(world, reel_widgets_progress(widgets, label, amount, text));
}

void reel_ui_graph(reel_world *world, const char *label, const float *values, int count,
                   const reel_graph_def *def) {
    WITH_WIDGETS(world, reel_widgets_graph(widgets, label, values, count, def));
}

bool reel_ui_inspect(reel_world *world, const reel_fields *fields, void *def) {
    bool result = false;
    WITH_WIDGETS(world, result = reel_widgets_inspect(widgets, fields, def).field != NULL);
    return result;
}

reel_widget_state reel_ui_last(reel_world *world) {
    reel_widget_state result = {0};
    WITH_WIDGETS(world, result = reel_widgets_last(widgets));
    return result;
}
