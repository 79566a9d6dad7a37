// Scrolling, and lists that are too long to lay out whole.
#include "widgets.h"

#include "reel_fields.h"

#define BAR_WIDTH 10.0f
#define SHORTEST_THUMB 24.0f
#define WHEEL_STEP (2 * (ROW_HEIGHT + GAP))

void widgets_start_scrolling(reel_widgets *widgets, widget_box *box, widget_rect view,
                             float padding) {
    widget_memory *memory = widgets_recall(widgets, box->id);
    float most = reel_max(memory->content_height - view.height, 0);
    memory->scroll = reel_clamp(memory->scroll, 0, most);
    box->view = view;
    box->padding = padding;
    box->clip = rect_overlap(box->clip, view);
    box->left = view.x + padding;
    box->width = reel_max(view.width - padding - (most > 0 ? BAR_WIDTH + GAP : padding), 0);
    box->top = box->next_top = box->bottom = view.y + padding - roundf(memory->scroll);
    widgets_make_scope(widgets, box);
}

static float run_bar(reel_widgets *widgets, const widget_box *box, float scroll, float most) {
    widget_rect view = box->view, track = rect_inset(rect_cut(&view, -BAR_WIDTH), 0, GAP);
    float length = reel_max(track.height * view.height / (view.height + most), SHORTEST_THUMB);
    float travel = reel_max(track.height - length, 1);
    widget_id id = widget_part(box->id, "bar");
    reel_widget_state state = widgets_touch(widgets, id, track);
    if (state.held && widgets->input.went_down) {
        float grip = state.pointer.y - travel * scroll / most;
        widgets->held_values[0] = grip >= 0 && grip <= length ? grip : length / 2;
    }
    if (widgets->held == id)
        scroll =
            reel_clamp((state.pointer.y - (float)widgets->held_values[0]) / travel, 0, 1) * most;
    widget_rect thumb = {track.x + 2, track.y + travel * scroll / most, 5, length};
    widgets_fill(widgets, thumb, (reel_color){1, 1, 1, state.hovered || state.held ? 0.5f : 0.22f});
    return scroll;
}

void widgets_finish_scrolling(reel_widgets *widgets, widget_box *box) {
    widget_memory before = *widgets_recall(widgets, box->id);
    float height = box->bottom - box->top + 2 * box->padding;
    float most = reel_max(height - box->view.height, 0), scroll = before.scroll;
    if (box->follows_end && !before.is_held_back)
        scroll = most;
    if (most > 0 && widgets_points_at(widgets, box->view)) {
        scroll -= widgets->input.wheel * WHEEL_STEP;
        widgets->input.wheel = 0;
    }
    scroll = reel_clamp(scroll, 0, most);
    if (most > 0)
        scroll = run_bar(widgets, box, scroll, most);
    widget_memory *memory = widgets_recall(widgets, box->id);
    memory->scroll = scroll;
    memory->content_height = height;
    memory->is_held_back = scroll < most - 1;
    widgets->is_busy |= scroll != before.scroll || fabsf(height - before.content_height) > 0.5f;
}

void reel_widgets_scroll(reel_widgets *widgets, const char *name, const reel_scroll_def *def) {
    reel_scroll_def given;
    widgets_resolve(widgets, &reel_scroll_def_fields, def, &given);
    const widget_box *outer = widgets_box(widgets);
    widget_rect rect = widgets_cell(widgets, given.height);
    if (given.height <= 0)
        rect.height += outer->view.y + outer->view.height - outer->padding - rect.y;
    rect.height = reel_max(rect.height, ROW_HEIGHT);
    widgets_fill(widgets, rect, WELL);
    widgets->last = widgets_watch(widgets, rect);
    widget_box *box = widgets_nest(widgets, BOX_SCROLL, widgets_id(widgets, name), 0);
    box->frame = rect;
    box->follows_end = given.follows_end;
    widgets_start_scrolling(widgets, box, rect, GAP);
}

static void reveal(reel_widgets *widgets, float top, float bottom) {
    const widget_box *box = widgets_box(widgets);
    while (box > widgets->boxes && box->kind > BOX_SCROLL)
        box--;
    float above = box->view.y + GAP - top, below = bottom + GAP - box->view.y - box->view.height;
    widgets_recall(widgets, box->id)->scroll += above > 0 ? -above : reel_max(below, 0);
    widgets->is_busy = true;
}

reel_row_range reel_widgets_rows(reel_widgets *widgets, int count, int shown) {
    const float pitch = ROW_HEIGHT + GAP;
    widget_id id = widgets_id(widgets, "rows");
    widget_box *box = widgets_nest(widgets, BOX_ROWS, id, 0);
    count = count > 0 ? count : 0;
    box->frame.height = reel_max((float)count * pitch - GAP, 0);
    widget_memory *memory = widgets_recall(widgets, id);
    if (shown >= 0 && shown < count && memory->number != shown + 1) {
        memory->number = shown + 1;
        float top = box->top + (float)shown * pitch;
        reveal(widgets, top, top + ROW_HEIGHT);
    }
    double first = floorf((box->clip.y - box->top) / pitch);
    double end = ceilf((box->clip.y + box->clip.height - box->top) / pitch);
    reel_row_range range = {(int)fmin(fmax(first, 0), count), (int)fmin(fmax(end, 0), count) - 1};
    box->next_top += (float)range.first * pitch;
    // Lua would get nil for a last row of -1, and could not loop over it.
    return range.last < 0 ? (reel_row_range){1, 0} : range;
}

int reel_widgets_list(reel_widgets *widgets, const char *name, int chosen, const char *const *names,
                      int count, int rows) {
    float height = (float)(rows > 0 ? rows : 1) * (ROW_HEIGHT + GAP) + GAP;
    reel_widgets_scroll(widgets, name, &(reel_scroll_def){.height = height});
    reel_widget_state state = widgets->last;
    int next = chosen;
    if (state.hovered && !reel_widgets_want_keys(widgets) && !widgets_box(widgets)->is_disabled)
        next += (reel_widgets_key(widgets, "key:down") && chosen < count - 1) -
                (reel_widgets_key(widgets, "key:up") && chosen > 0);
    reel_row_range range = reel_widgets_rows(widgets, count, next);
    for (int i = range.first; i <= range.last; i++) {
        if (reel_widgets_item(widgets, names[i], i == next, NULL))
            next = i;
        state.clicked |= widgets->last.clicked;
        state.double_clicked |= widgets->last.double_clicked;
    }
    reel_widgets_pop(widgets);
    reel_widgets_pop(widgets);
    state.changed = state.finished = next != chosen;
    widgets->last = state;
    return next;
}
