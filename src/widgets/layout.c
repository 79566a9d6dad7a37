// Boxes, and where each widget goes in them.
#include "widgets.h"

#define LABEL_SHARE 0.4f
#define WIDEST_LABEL 170.0f
#define INDENT 14.0f

widget_box *widgets_box(reel_widgets *widgets) {
    if (widgets->box_count == 0) {
        // If that window is collapsed, a box with no room hides the widgets.
        if (!reel_widgets_window(widgets, "Tools", NULL))
            widgets_open(widgets, &(widget_box){.kind = BOX_GROUP});
        widgets->boxes[0].is_implied = true;
    }
    return &widgets->boxes[widgets->box_count - 1];
}

widget_box *widgets_open(reel_widgets *widgets, const widget_box *model) {
    if (widgets->box_count == MAX_BOXES) {
        widgets_fail(widgets, "widgets are nested more than %d deep; is a pop missing?", MAX_BOXES);
        widgets->lost_boxes++;
        widgets->spare_box = *model;
        return &widgets->spare_box;
    }
    widgets->boxes[widgets->box_count] = *model;
    return &widgets->boxes[widgets->box_count++];
}

widget_rect widgets_cell(reel_widgets *widgets, float height) {
    const widget_box *box = widgets_box(widgets);
    if (box->kind != BOX_ROW)
        return (widget_rect){box->left, box->next_top, box->width, height};
    float left = box->column > 0 ? box->edges[box->column - 1] + GAP : box->left;
    return (widget_rect){left, box->next_top, box->edges[box->column] - left, height};
}

widget_rect widgets_place(reel_widgets *widgets, float height) {
    widget_rect cell = widgets_cell(widgets, height);
    widget_box *box = widgets_box(widgets);
    box->bottom = reel_max(box->bottom, cell.y + height);
    box->column = box->kind == BOX_ROW ? (box->column + 1) % box->column_count : 0;
    if (box->column == 0)
        box->next_top = box->bottom + GAP;
    return cell;
}

widget_rect widgets_place_labelled(reel_widgets *widgets, const char *label, widget_rect *whole) {
    widget_rect rest = *whole = widgets_place(widgets, ROW_HEIGHT);
    if (!label || !label[0])
        return rest;
    // Controls line up however far their labels are indented.
    float indent = widgets_box(widgets)->indent;
    float width = floorf(reel_min((rest.width + indent) * LABEL_SHARE, WIDEST_LABEL)) - indent;
    widget_rect room = rect_cut(&rest, reel_max(width, 2 * ROW_HEIGHT));
    room.width -= GAP;
    widgets_write(widgets, room, label, -1, &(reel_label_def){.faint = true});
    return rest;
}

widget_box *widgets_nest(reel_widgets *widgets, box_kind kind, widget_id id, float indent) {
    widget_rect cell = widgets_cell(widgets, 0);
    widget_box box = *widgets_box(widgets);
    box.kind = kind;
    box.id = id;
    box.frame = cell;
    box.left = cell.x + indent;
    box.width = reel_max(cell.width - indent, 0);
    box.indent = kind == BOX_ROW || kind == BOX_SCROLL ? 0 : box.indent + indent;
    box.top = box.next_top = box.bottom = cell.y;
    box.column = 0;
    box.is_implied = false;
    return widgets_open(widgets, &box);
}

void reel_widgets_row(reel_widgets *widgets, const float *widths, int count) {
    widget_box *row = widgets_nest(widgets, BOX_ROW, widgets_box(widgets)->id, 0);
    if (count < 1 || count > MAX_COLUMNS) {
        widgets_fail(widgets, "a row has 1 to %d columns, not %d", MAX_COLUMNS, count);
        row->kind = BOX_GROUP;
        return;
    }
    float rest = row->width - GAP * (float)(count - 1), edge = row->left - GAP;
    int sharers = 0;
    for (int i = 0; i < count; i++) {
        sharers += !(widths[i] > 0);
        rest -= widths[i] > 0 ? widths[i] : 0;
    }
    for (int i = 0; i < count; i++) {
        edge += GAP + (widths[i] > 0 ? widths[i] : reel_max(rest, 0) / (float)sharers);
        row->edges[i] = roundf(reel_min(edge, row->left + row->width));
    }
    row->column_count = count;
}

void reel_widgets_group(reel_widgets *widgets, const char *key, bool disabled) {
    widget_box *group = widgets_nest(widgets, BOX_GROUP, widgets_id(widgets, key), 0);
    if (disabled && !group->is_disabled) {
        group->is_disabled = true;
        widgets_make_scope(widgets, group);
    }
}

bool reel_widgets_tree(reel_widgets *widgets, const char *label, const reel_tree_def *def) {
    reel_tree_def tree = def ? *def : (reel_tree_def){0};
    widget_id id = widgets_id(widgets, label);
    widget_rect whole = widgets_place(widgets, ROW_HEIGHT), name = whole;
    widget_rect arrow = rect_cut(&name, INDENT + GAP);
    reel_widget_state state = widgets_touch(widgets, id, whole);
    bool is_on_arrow = !tree.leaf && rect_holds(arrow, widgets->input.pointer);
    state.changed = state.clicked && !tree.leaf && (is_on_arrow || !tree.selectable);
    state.clicked &= !is_on_arrow;
    bool is_open =
        !tree.leaf && tree.open != (widgets_recall(widgets, id)->is_flipped ^= state.changed);
    if (tree.selected || state.hovered)
        widgets_fill(widgets, whole, tree.selected ? SELECTION : EDGE);
    if (!tree.leaf)
        widgets_arrow(widgets, arrow, is_open);
    widgets_write(widgets, name, label, -1, NULL);
    widgets->last = state;
    if (is_open)
        widgets_nest(widgets, BOX_GROUP, id, INDENT);
    return is_open;
}

reel_widget_state reel_widgets_area(reel_widgets *widgets, const char *name, float height) {
    widget_id id = widgets_id(widgets, name);
    widget_rect rect = widgets_cell(widgets, isfinite(height) ? reel_max(height, 0) : 0);
    widgets->last = widgets_touch(widgets, id, rect);
    widget_box *area = widgets_nest(widgets, BOX_AREA, id, 0);
    area->bottom = rect.y + rect.height;
    area->clip = rect_overlap(area->clip, rect);
    widgets_make_scope(widgets, area);
    reel_drawing *drawing = widgets->frame.drawing;
    area->outer_scope = drawing->scope;
    drawing->scope = area->scope;
    reel_drawing_push(drawing, &(reel_scope_def){.position = {rect.x, rect.y}});
    return widgets->last;
}

void reel_widgets_pop(reel_widgets *widgets) {
    if (widgets->lost_boxes > 0) {
        widgets->lost_boxes--;
        return;
    }
    if (widgets->box_count == 0 || widgets_box(widgets)->is_implied) {
        widgets_fail(widgets, "a pop has nothing to end; pop a window, menu or tree only if it "
                              "returned true");
        return;
    }
    widget_box *box = widgets_box(widgets);
    bool is_surface = box->kind == BOX_WINDOW || box->kind == BOX_POPUP;
    if (is_surface || box->kind == BOX_SCROLL)
        widgets_finish_scrolling(widgets, box);
    if (is_surface)
        widgets_finish_surface(widgets, box);
    if (box->kind == BOX_AREA)
        widgets->frame.drawing->scope = box->outer_scope;
    float height =
        reel_max(box->frame.height, box->kind == BOX_SCROLL ? 0 : box->bottom - box->top);
    widgets->box_count--;
    if (!is_surface && widgets->box_count > 0 &&
        (height > 0 || widgets_box(widgets)->kind == BOX_ROW))
        widgets_place(widgets, height);
}
