// From device events to what one frame sees, and to what each widget feels.
#include "widgets.h"

#include <string.h>

#define DOUBLE_CLICK_SECONDS 0.35
#define CLICK_REACH 4.0f

enum {
    MAX_QUEUE = 4096
};

static bool is_control(const reel_device_event *event, const char *control) {
    return event->kind == REEL_DEVICE_EVENT_KIND_CONTROL && strcmp(event->control, control) == 0;
}

static bool is_key(const reel_device_event *event) {
    return strncmp(event->control, "key:", 4) == 0 && event->kind != REEL_DEVICE_EVENT_KIND_LABEL;
}

static bool is_button(const reel_device_event *event) {
    return is_control(event, "mouse:left") || is_control(event, "mouse:right");
}

static reel_vec2 unscaled(const reel_widgets *widgets, reel_vec2 point) {
    return (reel_vec2){point.x / widgets->frame.scale, point.y / widgets->frame.scale};
}

bool reel_widgets_want_pointer(const reel_widgets *widgets) {
    return widgets->held || widgets->popup_count > 0 ||
           widgets_surface_at(widgets, unscaled(widgets, widgets->input.newest_pointer));
}

bool reel_widgets_want_keys(const reel_widgets *widgets) {
    return widgets->editor.id != 0;
}

bool reel_widgets_feed(reel_widgets *widgets, const reel_device_event *event) {
    widget_input *input = &widgets->input;
    bool is_move = event->kind == REEL_DEVICE_EVENT_KIND_POINTER;
    bool is_mouse = is_button(event) || is_control(event, "mouse:wheel");
    bool is_text = event->kind == REEL_DEVICE_EVENT_KIND_TEXT;
    if (!is_move && !is_mouse && !is_text && !is_key(event) &&
        event->kind != REEL_DEVICE_EVENT_KIND_FOCUS)
        return false;
    if (is_move && !(isfinite(event->position.x) && isfinite(event->position.y)))
        return false;
    int count = input->queue.count;
    if (is_move) {
        input->newest_pointer = event->position;
        count -= count > 0 && input->queue.items[count - 1].kind == event->kind;
    }
    if (count < MAX_QUEUE &&
        WIDGETS_ROOM(widgets, input->queue.items, input->queue.capacity, count + 1)) {
        input->queue.items[count] = *event;
        input->queue.count = count + 1;
    }
    if (event->kind == REEL_DEVICE_EVENT_KIND_CONTROL && event->value == 0)
        return false;
    if (is_mouse)
        return reel_widgets_want_pointer(widgets);
    bool closes_popup = widgets->popup_count > 0 && is_control(event, "key:escape");
    return closes_popup || ((is_text || is_key(event)) && reel_widgets_want_keys(widgets));
}

static bool is_near(reel_vec2 a, reel_vec2 b) {
    return fabsf(a.x - b.x) < CLICK_REACH && fabsf(a.y - b.y) < CLICK_REACH;
}

static void set_button(reel_widgets *widgets, bool is_down) {
    widget_input *input = &widgets->input;
    input->went_down = is_down && !input->is_down;
    input->went_up = !is_down && input->is_down;
    input->is_down = is_down;
    if (!input->went_down)
        return;
    input->is_double = !input->is_double && is_near(input->pointer, input->press_point) &&
                       widgets->frame.time - input->press_time < DOUBLE_CLICK_SECONDS;
    input->press_point = input->pointer;
    input->press_time = widgets->frame.time;
    input->has_moved = false;
}

static bool set_modifier(unsigned *held, const reel_device_event *event, const char *name) {
    if (!strstr(event->control, name))
        return false;
    unsigned bit = strstr(event->control, "right_") ? 2 : 1;
    *held = event->value != 0 ? *held | bit : *held & ~bit;
    return true;
}

// False if what follows must wait, because the caller may act on this key.
static bool add_stroke(widget_input *input, const reel_device_event *event) {
    static const char *const final_keys[] = {"key:enter",  "key:keypad_enter", "key:tab",
                                             "key:escape", "key:up",           "key:down"};
    if (set_modifier(&input->shift, event, "shift") || set_modifier(&input->ctrl, event, "ctrl") ||
        (event->kind == REEL_DEVICE_EVENT_KIND_CONTROL && event->value == 0))
        return true;
    widget_stroke *stroke = &input->strokes[input->stroke_count++];
    *stroke = (widget_stroke){.shift = input->shift, .ctrl = input->ctrl};
    memcpy(stroke->control, event->control, sizeof stroke->control - 1);
    memcpy(stroke->text, event->text, sizeof stroke->text - 1);
    for (int i = 0; i < REEL_COUNT(final_keys); i++)
        if (strcmp(stroke->control, final_keys[i]) == 0)
            return false;
    return input->stroke_count < MAX_STROKES;
}

// False if the frame can take no more.
static bool apply(reel_widgets *widgets, const reel_device_event *event) {
    widget_input *input = &widgets->input;
    if (event->kind == REEL_DEVICE_EVENT_KIND_POINTER) {
        input->pointer = unscaled(widgets, event->position);
        input->move_time = widgets->frame.time;
        input->has_moved |= !is_near(input->pointer, input->press_point);
    } else if (event->kind == REEL_DEVICE_EVENT_KIND_FOCUS) {
        input->shift = input->ctrl = 0;
        input->has_moved = true;
        set_button(widgets, false);
    } else if (is_control(event, "mouse:left")) {
        set_button(widgets, event->value != 0);
        return false;
    } else if (is_control(event, "mouse:right")) {
        input->went_right = event->value != 0;
        return !input->went_right;
    } else if (is_control(event, "mouse:wheel")) {
        input->wheel += isfinite(event->value) ? event->value : 0;
    } else {
        return add_stroke(input, event);
    }
    return true;
}

void widgets_read_input(reel_widgets *widgets) {
    widget_input *input = &widgets->input;
    input->went_down = input->went_up = input->went_right = false;
    input->wheel = 0;
    input->stroke_count = 0;
    int used = 0;
    for (bool takes_more = true; takes_more && used < input->queue.count; used++) {
        const reel_device_event *event = &input->queue.items[used];
        if (is_button(event) && input->stroke_count > 0)
            break;
        takes_more = apply(widgets, event);
    }
    if (used == 0)
        return;
    input->queue.count -= used;
    memmove(input->queue.items, input->queue.items + used,
            (size_t)input->queue.count * sizeof *input->queue.items);
    widgets->is_busy = true;
}

bool reel_widgets_key(const reel_widgets *widgets, const char *control) {
    for (int i = 0; i < widgets->input.stroke_count; i++)
        if (strcmp(widgets->input.strokes[i].control, control) == 0)
            return true;
    return false;
}

bool widgets_points_at(reel_widgets *widgets, widget_rect rect) {
    const widget_box *box = widgets_box(widgets);
    return box->surface == widgets->hovered_surface &&
           rect_holds(rect_overlap(rect, box->clip), widgets->input.pointer);
}

reel_widget_state widgets_watch(reel_widgets *widgets, widget_rect rect) {
    reel_vec2 pointer = widgets->input.pointer;
    bool is_on = widgets_points_at(widgets, rect);
    return (reel_widget_state){.rect = {rect.x, rect.y, rect.width, rect.height},
                               .pointer = {pointer.x - rect.x, pointer.y - rect.y},
                               .hovered = is_on && !widgets->held,
                               .right_clicked = is_on && widgets->input.went_right &&
                                                !widgets_box(widgets)->is_disabled};
}

reel_widget_state widgets_touch(reel_widgets *widgets, widget_id id, widget_rect rect) {
    const widget_input *input = &widgets->input;
    reel_widget_state state = widgets_watch(widgets, rect);
    state.hovered &= !widgets_box(widgets)->is_disabled;
    if (state.hovered && input->went_down)
        widgets->held = id;
    if (widgets->held != id)
        return state;
    state.hovered = widgets_points_at(widgets, rect);
    state.held = input->is_down;
    state.clicked = state.hovered && input->went_up;
    state.double_clicked = input->went_down && input->is_double;
    return state;
}

void widgets_report(reel_widgets *widgets, reel_widget_state state, widget_rect whole) {
    reel_widget_state outer = widgets_watch(widgets, whole);
    state.rect = outer.rect;
    state.pointer = outer.pointer;
    state.hovered |= outer.hovered;
    state.right_clicked |= outer.right_clicked;
    widgets->last = state;
}
