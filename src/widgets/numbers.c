// Numbers that are dragged or typed.
#include "widgets.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

#define DEGREES (180 / REEL_PI)

// Shift makes dragging this much slower.
enum {
    FINE = 10
};

static double limited(double value, const reel_number_def *def) {
    return def->low < def->high ? fmin(fmax(value, def->low), def->high) : value;
}

// A multiple of the step, or else of the largest power of ten that is no more than `grain`.
static double rounded(double value, double grain, double step) {
    if (step == 0) {
        step = 1e-9;
        while (step * 10 <= grain * 1.001 && step < 1e15)
            step *= 10;
    }
    // Printing leaves the number that a person would write: 0.3, not 0.30000000000000004.
    char text[32];
    snprintf(text, sizeof text, "%.12g", round(value / step) * step);
    return strtod(text, NULL) + 0.0;
}

static double typed_value(const reel_widgets *widgets, double value, const reel_number_def *def) {
    char text[64], *end;
    const widget_editor *editor = &widgets->editor;
    snprintf(text, sizeof text, "%s", widget_chars(&editor->text));
    if (strcmp(text, widget_chars(&editor->original)) == 0)
        return value;
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    double typed = strtod(text, &end);
    bool has_unit = def->unit && strcmp(end + strspn(end, " "), def->unit) == 0;
    if (end == text || !(fabs(typed) <= FLT_MAX) || (end[strspn(end, " ")] && !has_unit))
        return value;
    return limited(def->step == 1 ? round(typed) : typed, def);
}

static double dragged_value(reel_widgets *widgets, double value, const reel_number_def *def) {
    const widget_input *input = &widgets->input;
    double *start = widgets->held_values;
    if (input->went_down)
        start[0] = value;
    if (!input->has_moved)
        return value;
    double grain = def->step > 0 ? def->step / 4 : fabs(start[0]) / 200;
    if (def->step == 0 && grain < 1e-6)
        grain = 0.01;
    grain = fmax(grain, fabs(start[0]) / 200) / (input->shift ? FINE : 1);
    double moved = start[0] + (input->pointer.x - input->press_point.x) * grain;
    return limited(rounded(moved, grain, def->step), def);
}

static double slid_value(const reel_widget_state *state, const reel_number_def *def) {
    double span = def->high - def->low, along = state->pointer.x / reel_max(state->rect.z, 1);
    double value = def->low + span * along;
    return along <= 0 || along >= 1 ? limited(value, def)
                                    : limited(rounded(value, span / 100, def->step), def);
}

static void draw_number(reel_widgets *widgets, widget_rect rect, double value,
                        const reel_number_def *def) {
    char text[96];
    const char *unit = def->unit ? def->unit : "";
    for (int digits = value == round(value) ? 15 : 6; digits >= 2; digits--) {
        snprintf(text, sizeof text, "%.*g%s%s", digits, value, unit[0] ? " " : "", unit);
        if (widgets_text_width(text, -1, REEL_FONT_SANS) <= rect.width)
            break;
    }
    widgets_write(widgets, rect, text, -1, &(reel_label_def){.align = REEL_ALIGN_CENTER});
}

static double run_number(reel_widgets *widgets, widget_id id, widget_rect rect, double value,
                         const reel_number_def *def, bool is_slider, reel_widget_state *state) {
    const widget_input *input = &widgets->input;
    double before = value;
    *state = widgets_touch(widgets, id, rect);
    bool is_still_click = state->clicked && !input->has_moved;
    bool asks_to_type = is_still_click && (!is_slider || input->ctrl || input->is_double);
    if (widgets_tabbed_to(widgets, id) || (asks_to_type && !widgets->editor.id)) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", value == round(value) ? 15 : 7, value);
        widgets_focus(widgets, id, text);
        state->clicked = false; // or it would move the caret, and leave only a part selected
    }
    if (widgets->editor.id == id) {
        widgets_edit(widgets, rect, false, state);
        value = state->finished ? typed_value(widgets, value, def) : value;
    } else {
        if (widgets->held == id && !input->ctrl)
            value = is_slider ? slid_value(state, def) : dragged_value(widgets, value, def);
        state->finished = widgets->held == id && input->went_up;
        widgets_ground(widgets, rect, state);
        widget_rect rest = rect;
        double along = is_slider ? (limited(value, def) - def->low) / (def->high - def->low) : 0;
        widgets_fill(widgets, rect_cut(&rest, rect.width * (float)along), SELECTION);
        if (is_slider)
            widgets_fill(widgets,
                         (widget_rect){reel_clamp(rest.x - 1, rect.x, rect.x + rect.width - 2),
                                       rect.y + ROW_HEIGHT - 5, 2, 5},
                         ACCENT);
        draw_number(widgets, rect_inset(rect, 6, 0), value, def);
    }
    state->changed = value != before && !isnan(value);
    return value;
}

static double labelled_number(reel_widgets *widgets, const char *label, double value,
                              const reel_number_def *def, bool is_slider) {
    reel_number_def given;
    reel_widget_state state;
    widgets_resolve(widgets, &reel_number_def_fields, def, &given);
    widget_id id = widgets_id(widgets, label);
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole);
    value =
        run_number(widgets, id, rect, value, &given, is_slider && given.low < given.high, &state);
    widgets_report(widgets, state, whole);
    return value;
}

double widgets_slider(reel_widgets *widgets, const char *label, double value,
                      const reel_number_def *def) {
    if (!(def->low < def->high))
        widgets_fail(widgets, "a slider's low, %g, must be below its high, %g", def->low,
                     def->high);
    return labelled_number(widgets, label, value, def, true);
}

double reel_widgets_slider(reel_widgets *widgets, const char *label, double value, double low,
                           double high, double step) {
    return widgets_slider(widgets, label, value, &(reel_number_def){low, high, step});
}

double reel_widgets_number(reel_widgets *widgets, const char *label, double value,
                           const reel_number_def *def) {
    return labelled_number(widgets, label, value, def, false);
}

bool reel_widgets_vector(reel_widgets *widgets, const char *label, float *values, int count,
                         const reel_number_def *def) {
    static const reel_color axes[] = {{0.95f, 0.42f, 0.4f, 1},
                                      {0.5f, 0.8f, 0.42f, 1},
                                      {0.4f, 0.62f, 1, 1},
                                      {0.7f, 0.7f, 0.7f, 1}};
    reel_number_def given;
    widgets_resolve(widgets, &reel_number_def_fields, def, &given);
    if (count < 1 || count > REEL_COUNT(axes))
        return widgets_fail(widgets, "a vector has 1 to 4 numbers, not %d", count);
    widget_id id = widgets_id(widgets, label);
    widget_rect whole, rest = widgets_place_labelled(widgets, label, &whole);
    reel_widget_state all = {0}, state;
    for (int i = 0; i < count; i++) {
        float left = (float)(count - i);
        widget_rect rect = rect_cut(&rest, reel_max(roundf((rest.width + 2) / left) - 2, 0));
        rect_cut(&rest, 2);
        values[i] = (float)run_number(widgets, reel_hash_number(id, i) | 1, rect, values[i], &given,
                                      false, &state);
        widgets_fill(widgets, (widget_rect){rect.x, rect.y + 5, 2, rect.height - 10}, axes[i]);
        all.held |= state.held;
        all.focused |= state.focused;
        all.changed |= state.changed;
        all.finished |= state.finished;
        all.submitted |= state.submitted;
    }
    widgets_report(widgets, all, whole);
    return all.changed;
}

reel_quat reel_widgets_rotation(reel_widgets *widgets, const char *label, reel_quat value) {
    reel_vec3 back = reel_quat_rotate(value, reel_v3(0, 0, 1));
    reel_vec3 right = reel_quat_rotate(value, reel_v3(1, 0, 0));
    reel_vec3 up = reel_quat_rotate(value, reel_v3(0, 1, 0));
    // Straight up or down, yaw and roll are the same turn.
    bool is_vertical = fabsf(back.y) > 0.999999f;
    double radians[] = {is_vertical ? reel_atan2(-right.z, right.x) : reel_atan2(back.x, back.z),
                        reel_atan2(-back.y, sqrtf(back.x * back.x + back.z * back.z)),
                        is_vertical ? 0 : reel_atan2(right.y, up.y)};
    float angles[3];
    for (int i = 0; i < 3; i++)
        angles[i] = (float)rounded(radians[i] * DEGREES, 0, 0.01);
    if (!reel_widgets_vector(widgets, label, angles, 3, &(reel_number_def){.step = 0.5}))
        return value;
    return reel_quat_euler((float)(angles[0] / DEGREES),
                           (float)(reel_clamp(angles[1], -90, 90) / DEGREES),
                           (float)(angles[2] / DEGREES));
}
