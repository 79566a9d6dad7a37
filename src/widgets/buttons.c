// The plain widgets: text to read, and things to click.
#include "widgets.h"

#include <stdarg.h>
#include <stdio.h>

#define SWITCH_WIDTH 32.0f

void reel_widgets_label(reel_widgets *widgets, const char *text, const reel_label_def *def) {
    reel_label_def style = def ? *def : (reel_label_def){0};
    text = text ? text : "";
    float width = widgets_cell(widgets, 0).width;
    // Beside other widgets it takes a whole row; lines under each other stand closer.
    box_kind kind = widgets_box(widgets)->kind;
    float margin = kind == BOX_ROW || kind == BOX_ROWS ? (ROW_HEIGHT - LINE_HEIGHT) / 2 : 0;
    float height = widgets_paragraph(widgets, NULL, width, text, &style) + 2 * margin;
    widget_rect rect = widgets_place(widgets, height);
    widgets_paragraph(widgets, &(reel_vec2){rect.x, rect.y + margin}, width, text, &style);
    widgets->last = widgets_watch(widgets, rect);
}

void reel_widgets_value(reel_widgets *widgets, const char *label, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole);
    widgets_write(widgets, rect, text, -1, NULL);
    widgets->last = widgets_watch(widgets, whole);
}

void reel_widgets_heading(reel_widgets *widgets, const char *text) {
    bool has_text = text && text[0];
    widget_rect whole = widgets_place(widgets, has_text ? ROW_HEIGHT : GAP + 1), rest = whole;
    if (has_text)
        widgets_write(widgets,
                      rect_cut(&rest, widgets_text_width(text, -1, REEL_FONT_BOLD) + INSET), text,
                      -1, &(reel_label_def){.font = REEL_FONT_BOLD});
    widgets_figure(widgets, (widget_rect){rest.x, floorf(rest.y + rest.height / 2), rest.width, 1},
                   &(reel_figure_def){.color = EDGE});
    widgets->last = widgets_watch(widgets, whole);
}

bool reel_widgets_button(reel_widgets *widgets, const char *label) {
    widget_rect rect = widgets_place(widgets, ROW_HEIGHT);
    widgets->last = widgets_touch(widgets, widgets_id(widgets, label), rect);
    widgets_ground(widgets, rect, &widgets->last);
    widgets_write(widgets, rect_inset(rect, 2, 0), label, -1,
                  &(reel_label_def){.align = REEL_ALIGN_CENTER});
    return widgets->last.clicked;
}

bool reel_widgets_item(reel_widgets *widgets, const char *label, bool selected,
                       const char *detail) {
    widget_rect rect = widgets_place(widgets, ROW_HEIGHT), room = rect_inset(rect, INSET, 0);
    widgets->last = widgets_touch(widgets, widgets_id(widgets, label), rect);
    if (selected || widgets->last.hovered)
        widgets_fill(widgets, rect, selected ? SELECTION : EDGE);
    if (detail && detail[0])
        widgets_write(widgets,
                      rect_cut(&room, -widgets_text_width(detail, -1, REEL_FONT_SANS) - INSET),
                      detail, -1, &(reel_label_def){.align = REEL_ALIGN_RIGHT, .faint = true});
    widgets_write(widgets, room, label, -1, NULL);
    if (widgets->last.clicked && widgets_box(widgets)->kind == BOX_POPUP)
        widgets->popup_count = 0;
    return widgets->last.clicked;
}

bool reel_widgets_toggle(reel_widgets *widgets, const char *label, bool value) {
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole);
    reel_widget_state state = widgets_touch(widgets, widgets_id(widgets, label), whole);
    state.changed = state.finished = state.clicked;
    value ^= state.clicked;
    widget_rect track = rect_inset(rect_cut(&rect, SWITCH_WIDTH), 0, 3),
                inner = rect_inset(track, 2, 2);
    reel_color off = {1, 1, 1, state.hovered ? 0.28f : 0.2f};
    widgets_figure(widgets, track, &(reel_figure_def){.color = value ? ACCENT : off, .radius = 8});
    widgets_figure(widgets, rect_cut(&inner, value ? -inner.height : inner.height),
                   &(reel_figure_def){.color = value ? RAISED : INK, .radius = 6});
    widgets->last = state;
    return value;
}

int reel_widgets_choice(reel_widgets *widgets, const char *label, int chosen,
                        const char *const *names, int count) {
    widget_id id = widgets_id(widgets, label);
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole), room = rect;
    reel_widget_state state = widgets_touch(widgets, id, rect);
    int next = chosen;
    if (widgets_drop_down(widgets, id, state.clicked, rect, reel_max(rect.width, 120))) {
        int outer_popups = widgets_box(widgets)->popup_depth - 1;
        reel_row_range range = reel_widgets_rows(widgets, count, chosen);
        for (int i = range.first; i <= range.last; i++) {
            if (reel_widgets_item(widgets, names[i], i == chosen, NULL)) {
                next = i;
                widgets->popup_count = outer_popups;
            }
        }
        reel_widgets_pop(widgets);
        reel_widgets_pop(widgets);
    }
    widgets_ground(widgets, rect, &state);
    widgets_arrow(widgets, rect_cut(&room, -ROW_HEIGHT), true);
    rect_cut(&room, INSET);
    widgets_write(widgets, room, next >= 0 && next < count ? names[next] : "", -1, NULL);
    state.changed = state.finished = next != chosen;
    widgets_report(widgets, state, whole);
    return next;
}

int reel_widgets_tabs(reel_widgets *widgets, int chosen, const char *const *names, int count) {
    widget_rect whole = widgets_place(widgets, ROW_HEIGHT + 2), rest = whole;
    float needed = 0;
    for (int i = 0; i < count; i++)
        needed += widgets_text_width(names[i], -1, REEL_FONT_SANS);
    widgets_figure(widgets, (widget_rect){whole.x, whole.y + ROW_HEIGHT + 1, whole.width, 1},
                   &(reel_figure_def){.color = EDGE});
    int next = chosen;
    for (int i = 0; i < count; i++) {
        float width = widgets_text_width(names[i], -1, REEL_FONT_SANS);
        widget_rect tab =
            rect_cut(&rest, reel_max(width + (whole.width - needed) / (float)count, 1));
        reel_widget_state state = widgets_touch(widgets, widgets_id(widgets, names[i]), tab);
        next = state.clicked ? i : next;
        if (i == chosen)
            widgets_fill(widgets, (widget_rect){tab.x, tab.y + ROW_HEIGHT, tab.width, 2}, ACCENT);
        widgets_write(
            widgets, tab, names[i], -1,
            &(reel_label_def){.align = REEL_ALIGN_CENTER, .faint = i != chosen && !state.hovered});
    }
    widgets_report(widgets, (reel_widget_state){.changed = next != chosen}, whole);
    return next;
}

void reel_widgets_progress(reel_widgets *widgets, const char *label, float amount,
                           const char *text) {
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole), rest = rect;
    amount = amount > 0 ? reel_min(amount, 1) : 0;
    char percentage[8];
    snprintf(percentage, sizeof percentage, "%.0f%%", amount * 100);
    widgets_fill(widgets, rect, WELL);
    widgets_fill(widgets, rect_cut(&rest, rect.width * amount), SELECTION);
    widgets_write(widgets, rect, text ? text : percentage, -1,
                  &(reel_label_def){.align = REEL_ALIGN_CENTER});
    widgets->last = widgets_watch(widgets, whole);
}
