// Windows, popups and tips: what floats, and in which order.
#include "widgets.h"

#include <string.h>

#include "reel_fields.h"

#define TITLE_HEIGHT 28.0f
#define WINDOW_CORNER 9.0f
#define MARGIN 14.0f
#define GRIP 14.0f
#define LEAST_WIDTH 140.0f
#define MENU_WIDTH 190.0f
#define TIP_WIDTH 300.0f
#define TIP_DELAY 0.5

enum {
    MAX_WINDOWS = 1000,
    // Each surface has two layers: its ground, and its widgets.
    FLOATING_LAYER = 2 * MAX_WINDOWS,
    POPUP_LAYER = 4 * MAX_WINDOWS,
    TIP_LAYER = POPUP_LAYER + 2 * MAX_POPUPS,
};

widget_id widgets_surface_at(const reel_widgets *widgets, reel_vec2 point) {
    for (int i = widgets->popup_count - 1; i >= 0; i--)
        if (rect_holds(widgets->popups[i].rect, point))
            return widgets->popups[i].id;
    widget_id fixed = 0;
    for (int i = widgets->windows.count - 1; i >= 0; i--) {
        const widget_surface *window = &widgets->windows.items[i];
        if (window->shown_in != widgets->frame_number || !rect_holds(window->rect, point))
            continue;
        if (!window->is_fixed)
            return window->id;
        fixed = fixed ? fixed : window->id;
    }
    return fixed;
}

static int find_window(const reel_widgets *widgets, widget_id id) {
    for (int i = 0; i < widgets->windows.count; i++)
        if (widgets->windows.items[i].id == id)
            return i;
    return -1;
}

static void bring_to_front(reel_widgets *widgets, int index) {
    widget_surface *windows = widgets->windows.items, window = windows[index];
    int last = widgets->windows.count - 1;
    memmove(windows + index, windows + index + 1, (size_t)(last - index) * sizeof window);
    windows[last] = window;
}

void widgets_arrange_surfaces(reel_widgets *widgets) {
    for (int i = 0; i < widgets->popup_count; i++)
        if (widgets->popups[i].shown_in != widgets->frame_number)
            widgets->popup_count = i;
    if (widgets->popup_count > 0 && reel_widgets_key(widgets, "key:escape"))
        widgets->popup_count--;
    widgets->hovered_surface = widgets_surface_at(widgets, widgets->input.pointer);
    if (!widgets->input.went_down && !widgets->input.went_right)
        return;
    widgets->dismissed_popup = 0;
    while (widgets->popup_count > 0 &&
           widgets->popups[widgets->popup_count - 1].id != widgets->hovered_surface)
        widgets->dismissed_popup = widgets->popups[--widgets->popup_count].id;
    int index = find_window(widgets, widgets->hovered_surface);
    if (index >= 0)
        bring_to_front(widgets, index);
}

// Opens a box on a surface of its own, in which anything on the screen can be drawn.
static widget_box *open_surface(reel_widgets *widgets, box_kind kind, widget_id id, int layer) {
    widget_box *box =
        widgets_open(widgets, &(widget_box){
                                  .kind = kind,
                                  .id = id,
                                  .surface = id,
                                  .clip = {0, 0, widgets->screen.x, widgets->screen.y},
                                  .layer = (float)layer,
                              });
    widgets_make_scope(widgets, box);
    return box;
}

static void draw_ground(reel_widgets *widgets, widget_rect rect, reel_color color, float corner) {
    widgets_figure(widgets, rect,
                   &(reel_figure_def){.color = color, .radius = corner, .layer = -1});
    widgets_figure(
        widgets, rect,
        &(reel_figure_def){.color = EDGE, .radius = corner, .thickness = 1, .layer = -1});
}

static void place_window(reel_widgets *widgets, widget_surface *window, const reel_panel_def *def) {
    reel_vec2 at = def->position, screen = widgets->screen;
    if (at.x == 0 && at.y == 0 && !def->fixed)
        at = (reel_vec2){widgets->next_window_left + MARGIN, MARGIN};
    window->rect.x = at.x < 0 ? screen.x + at.x - def->width : at.x;
    window->rect.y = at.y < 0 ? screen.y + at.y - window->rect.height : at.y;
    window->rect.width = def->width;
    window->height = def->height;
}

// Drags a pair of numbers along with the pointer.
static reel_widget_state drag(reel_widgets *widgets, widget_id id, widget_rect handle, float *x,
                              float *y) {
    const widget_input *input = &widgets->input;
    reel_widget_state state = widgets_touch(widgets, id, handle);
    if (state.held && input->went_down) {
        widgets->held_values[0] = *x - input->pointer.x;
        widgets->held_values[1] = *y - input->pointer.y;
    }
    state.changed = widgets->held == id && input->has_moved;
    if (state.changed) {
        *x = roundf((float)widgets->held_values[0] + input->pointer.x);
        *y = roundf((float)widgets->held_values[1] + input->pointer.y);
    }
    return state;
}

static widget_rect grip_of(widget_rect rect) {
    return (widget_rect){rect.x + rect.width - GRIP, rect.y + rect.height - GRIP, GRIP, GRIP};
}

// Returns whether the cross was clicked.
static bool handle_window(reel_widgets *widgets, widget_surface *window,
                          const reel_panel_def *def) {
    widget_rect *rect = &window->rect, bar = {rect->x, rect->y, rect->width, TITLE_HEIGHT};
    float height = rect->height;
    if (!def->fixed && !window->is_collapsed &&
        drag(widgets, widget_part(window->id, "grip"), grip_of(*rect), &rect->width, &height)
            .changed) {
        rect->width = reel_max(rect->width, LEAST_WIDTH);
        window->height = reel_max(height, 2 * TITLE_HEIGHT);
        window->is_placed = true;
    }
    if (def->bare)
        return false;
    widget_rect cross = rect_cut(&bar, def->closable ? -TITLE_HEIGHT : 0);
    if (!def->fixed) {
        widget_rect arrow = rect_cut(&bar, TITLE_HEIGHT);
        reel_widget_state move = drag(widgets, window->id, bar, &rect->x, &rect->y);
        window->is_placed |= move.changed;
        window->is_collapsed ^=
            move.double_clicked ||
            widgets_touch(widgets, widget_part(window->id, "arrow"), arrow).clicked;
    }
    return widgets_touch(widgets, widget_part(window->id, "cross"), cross).clicked;
}

static void fit_window(reel_widgets *widgets, widget_surface *window, float title_height) {
    widget_rect *rect = &window->rect;
    reel_vec2 screen = widgets->screen;
    float content = widgets_recall(widgets, window->id)->content_height;
    if (!window->is_fixed) {
        float least_left = window->is_placed ? LEAST_WIDTH - rect->width : 0;
        float most_left = screen.x - (window->is_placed ? LEAST_WIDTH / 2 : rect->width);
        rect->x = reel_max(reel_min(rect->x, most_left), least_left);
        rect->y = reel_max(reel_min(rect->y, screen.y - TITLE_HEIGHT), 0);
    }
    float room = reel_max(screen.y - rect->y - MARGIN, 3 * TITLE_HEIGHT);
    // Until its content has been measured, it may need all the room.
    float fitted = content > 0 ? reel_min(title_height + content, room) : room;
    rect->height = window->is_collapsed ? title_height
                   : window->height > 0 ? window->height
                                        : fitted;
}

static void draw_title(reel_widgets *widgets, const widget_surface *window, const char *title,
                       const reel_panel_def *def) {
    widget_rect bar = {window->rect.x, window->rect.y, window->rect.width, TITLE_HEIGHT};
    if (!window->is_collapsed)
        widgets_figure(widgets, (widget_rect){bar.x + 1, bar.y + bar.height - 1, bar.width - 2, 1},
                       &(reel_figure_def){.color = EDGE});
    widget_rect arrow = rect_cut(&bar, def->fixed ? PADDING : TITLE_HEIGHT);
    if (!def->fixed)
        widgets_arrow(widgets, arrow, !window->is_collapsed);
    if (def->closable) {
        widget_rect cross = rect_cut(&bar, -TITLE_HEIGHT), mark = rect_inset(cross, 10, 10);
        reel_color color = widgets_points_at(widgets, cross) ? ALARM : FAINT_INK;
        float right = mark.x + mark.width, bottom = mark.y + mark.height;
        widgets_path(widgets, (reel_vec2[]){{mark.x, mark.y}, {right, bottom}}, 2, color);
        widgets_path(widgets, (reel_vec2[]){{mark.x, bottom}, {right, mark.y}}, 2, color);
    }
    widgets_write(widgets, bar, title, -1, &(reel_label_def){ACCENT, REEL_FONT_BOLD});
}

// Windows that are not on show are forgotten only when there are too many.
static int add_window(reel_widgets *widgets, widget_id id, float height) {
    int count = widgets->windows.count;
    if (count == MAX_WINDOWS)
        bring_to_front(widgets, 0);
    else if (WIDGETS_ROOM(widgets, widgets->windows.items, widgets->windows.capacity, count + 1))
        widgets->windows.count++;
    else
        return -1;
    widgets->windows.items[widgets->windows.count - 1] =
        (widget_surface){.id = id, .rect.height = height};
    return widgets->windows.count - 1;
}

bool reel_widgets_window(reel_widgets *widgets, const char *title, const reel_panel_def *def) {
    reel_panel_def given;
    widgets_resolve(widgets, &reel_panel_def_fields, def, &given);
    widget_id id = widget_part(0, title);
    int index = find_window(widgets, id);
    index = index >= 0 ? index : add_window(widgets, id, given.height);
    if (widgets->box_count == MAX_BOXES)
        return widgets_fail(widgets, "too many windows are open at once; is a pop missing?");
    if (index < 0)
        return false;
    widget_surface *window = &widgets->windows.items[index];
    window->is_fixed = given.fixed;
    window->is_collapsed &= !given.fixed && !given.bare;
    window->shown_in = widgets->frame_number;
    if (given.fixed || !window->is_placed)
        place_window(widgets, window, &given);
    if (given.position.x == 0 && given.position.y == 0 && !given.fixed)
        widgets->next_window_left += given.width + MARGIN;
    widget_box *box =
        open_surface(widgets, BOX_WINDOW, id, 2 * index + 1 + (given.fixed ? 0 : FLOATING_LAYER));
    float title_height = given.bare ? 0 : TITLE_HEIGHT;
    fit_window(widgets, window, title_height);
    bool is_closed = handle_window(widgets, window, &given);
    fit_window(widgets, window, title_height);
    if (!given.bare)
        draw_title(widgets, window, title, &given);
    box->window = index;
    widget_rect view = box->frame = window->rect;
    widgets->last = widgets_watch(widgets, view);
    widgets->last.closed = is_closed;
    if (window->is_collapsed) {
        draw_ground(widgets, view, PANEL, WINDOW_CORNER);
        widgets->box_count--;
        return false;
    }
    view.y += title_height;
    view.height -= title_height;
    widgets_start_scrolling(widgets, box, view, PADDING);
    return true;
}

void widgets_finish_surface(reel_widgets *widgets, widget_box *box) {
    bool is_popup = box->kind == BOX_POPUP;
    widget_surface *surface =
        is_popup ? &widgets->popups[box->popup_depth - 1] : &widgets->windows.items[box->window];
    float content = box->bottom - box->top + 2 * box->padding;
    if (surface->height == 0 && content < box->view.height)
        box->frame.height -= box->view.height - content;
    surface->rect.height = box->frame.height;
    box->clip = (widget_rect){0, 0, widgets->screen.x, widgets->screen.y};
    widgets_make_scope(widgets, box);
    draw_ground(widgets, box->frame, is_popup ? RAISED : PANEL,
                is_popup ? CORNER + 2 : WINDOW_CORNER);
    widget_rect grip = rect_inset(grip_of(box->frame), 4, 4);
    if (!is_popup && !surface->is_fixed && widgets->hovered_surface == box->id)
        widgets_path(widgets,
                     (reel_vec2[]){{grip.x, grip.y + grip.height}, {grip.x + grip.width, grip.y}},
                     2, FAINT_INK);
}

static bool show_popup(reel_widgets *widgets, widget_id id, bool opens, widget_rect wanted) {
    int depth = widgets_box(widgets)->popup_depth;
    if (opens && depth < MAX_POPUPS) {
        widgets->popups[depth] = (widget_surface){.id = id, .rect = wanted};
        widgets->popup_count = depth + 1;
    }
    if (depth >= widgets->popup_count || widgets->popups[depth].id != id ||
        widgets->box_count == MAX_BOXES)
        return false;
    widget_surface *popup = &widgets->popups[depth];
    widget_rect *rect = &popup->rect;
    float content = widgets_recall(widgets, id)->content_height;
    popup->shown_in = widgets->frame_number;
    rect->height = reel_min(reel_max(content, ROW_HEIGHT), widgets->screen.y * 0.7f);
    rect->x = reel_max(reel_min(rect->x, widgets->screen.x - rect->width), 0);
    rect->y = reel_max(reel_min(rect->y, widgets->screen.y - rect->height), 0);
    widget_box *box = open_surface(widgets, BOX_POPUP, id, POPUP_LAYER + 2 * depth + 1);
    box->popup_depth = depth + 1;
    box->frame = *rect;
    widgets_start_scrolling(widgets, box, *rect, GAP + 2);
    return true;
}

bool widgets_drop_down(reel_widgets *widgets, widget_id id, bool toggles, widget_rect source,
                       float width) {
    widget_rect below = {source.x, source.y + source.height + 2, width};
    return show_popup(widgets, id, toggles && widgets->dismissed_popup != id, below);
}

bool reel_widgets_popup(reel_widgets *widgets, const char *name, bool open) {
    reel_vec2 pointer = widgets->input.pointer;
    return show_popup(widgets, widgets_id(widgets, name), open,
                      (widget_rect){roundf(pointer.x), roundf(pointer.y), MENU_WIDTH});
}

bool reel_widgets_menu(reel_widgets *widgets, const char *label) {
    widget_rect rect = widgets_cell(widgets, ROW_HEIGHT);
    bool is_clicked = reel_widgets_button(widgets, label);
    return widgets_drop_down(widgets, widgets_id(widgets, label), is_clicked, rect,
                             reel_max(rect.width, MENU_WIDTH));
}

void reel_widgets_tip(reel_widgets *widgets, const char *text) {
    if (!widgets->last.hovered || widgets->held || !text || !text[0] ||
        widgets->box_count == MAX_BOXES)
        return;
    if (widgets->frame.time - widgets->input.move_time < TIP_DELAY) {
        widgets->is_busy = true;
        return;
    }
    reel_label_def style = {.wrap = true};
    float width = reel_min(widgets_text_width(text, -1, REEL_FONT_SANS) + 1, TIP_WIDTH);
    widget_rect rect = {widgets->input.pointer.x + 12, widgets->input.pointer.y + 18,
                        width + 2 * INSET,
                        widgets_paragraph(widgets, NULL, width, text, &style) + 2 * GAP};
    rect.x = roundf(reel_max(reel_min(rect.x, widgets->screen.x - rect.width), 0));
    rect.y = roundf(reel_max(reel_min(rect.y, widgets->screen.y - rect.height), 0));
    open_surface(widgets, BOX_POPUP, 1, TIP_LAYER + 1);
    draw_ground(widgets, rect, RAISED, CORNER);
    widgets_paragraph(widgets, &(reel_vec2){rect.x + INSET, rect.y + GAP}, width, text, &style);
    widgets->box_count--;
}
