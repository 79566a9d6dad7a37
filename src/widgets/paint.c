// What widgets are drawn with. Each call enters its box's scope and leaves it again, so that the
// drawing can be used for other things between two widgets.
#include "widgets.h"

#include <stdio.h>
#include <string.h>

#define DISABLED_OPACITY 0.45f
#define DOTS "\u2026"

enum {
    LONGEST_LINE = 2048
};

widget_rect rect_overlap(widget_rect a, widget_rect b) {
    float left = reel_max(a.x, b.x), top = reel_max(a.y, b.y);
    float right = reel_min(a.x + a.width, b.x + b.width);
    float bottom = reel_min(a.y + a.height, b.y + b.height);
    return (widget_rect){left, top, reel_max(right - left, 0), reel_max(bottom - top, 0)};
}

widget_rect rect_inset(widget_rect rect, float x, float y) {
    return (widget_rect){rect.x + x, rect.y + y, reel_max(rect.width - 2 * x, 0),
                         reel_max(rect.height - 2 * y, 0)};
}

widget_rect rect_cut(widget_rect *rect, float width) {
    widget_rect piece = *rect;
    piece.width = reel_min(fabsf(width), rect->width);
    rect->width -= piece.width;
    if (width < 0)
        piece.x += rect->width;
    else
        rect->x += piece.width;
    return piece;
}

void widgets_make_scope(reel_widgets *widgets, widget_box *box) {
    reel_drawing *drawing = widgets->frame.drawing;
    int outer = drawing->scope;
    widget_rect clip = box->clip;
    drawing->scope = DRAWING_NONE;
    reel_drawing_push(
        drawing, &(reel_scope_def){
                     .scale = widgets->frame.scale,
                     .opacity = box->is_disabled ? DISABLED_OPACITY : 1,
                     .layer = widgets->frame.layer + box->layer,
                     .anchor = REEL_ANCHOR_SCREEN,
                     .clip = {clip.x, clip.y, clip.width > 0 ? clip.width : REEL_ZERO, clip.height},
                 });
    box->scope = drawing->scope;
    drawing->scope = outer;
}

static bool is_seen(reel_widgets *widgets, widget_rect rect) {
    widget_rect seen = rect_overlap(rect, widgets_box(widgets)->clip);
    return seen.width > 0 && seen.height > 0;
}

static int enter(reel_widgets *widgets) {
    int outer = widgets->frame.drawing->scope;
    widgets->frame.drawing->scope = widgets_box(widgets)->scope;
    return outer;
}

void widgets_figure(reel_widgets *widgets, widget_rect rect, const reel_figure_def *def) {
    if (!is_seen(widgets, rect))
        return;
    int outer = enter(widgets);
    // A turned rectangle is described as it lies on the screen.
    bool is_turned = def->rotation != 0;
    reel_drawing_rect(
        widgets->frame.drawing, (reel_vec2){rect.x, is_turned ? rect.y + rect.height : rect.y},
        is_turned ? (reel_vec2){rect.height, rect.width} : (reel_vec2){rect.width, rect.height},
        def);
    widgets->frame.drawing->scope = outer;
}

void widgets_fill(reel_widgets *widgets, widget_rect rect, reel_color color) {
    widgets_figure(widgets, rect, &(reel_figure_def){.color = color, .radius = CORNER});
}

void widgets_ground(reel_widgets *widgets, widget_rect rect, const reel_widget_state *state) {
    widgets_fill(widgets, rect,
                 (reel_color){0.8f, 0.86f, 1,
                              state->held      ? 0.24f
                              : state->hovered ? 0.17f
                                               : 0.1f});
}

void widgets_path(reel_widgets *widgets, const reel_vec2 *points, int count, reel_color color) {
    if (widgets_box(widgets)->clip.height == 0)
        return;
    int outer = enter(widgets);
    reel_drawing_path(widgets->frame.drawing, points, count,
                      &(reel_figure_def){.color = color, .thickness = 1.5f, .radius = 1});
    widgets->frame.drawing->scope = outer;
}

void widgets_arrow(reel_widgets *widgets, widget_rect rect, bool points_down) {
    float x = rect.x + rect.width / 2, y = rect.y + rect.height / 2;
    reel_vec2 down[] = {{x - 4, y - 2}, {x, y + 2}, {x + 4, y - 2}};
    reel_vec2 right[] = {{x - 2, y - 4}, {x + 2, y}, {x - 2, y + 4}};
    if (is_seen(widgets, rect))
        widgets_path(widgets, points_down ? down : right, 3, FAINT_INK);
}

void widgets_write(reel_widgets *widgets, widget_rect rect, const char *text, int length,
                   const reel_label_def *style) {
    reel_label_def given = style ? *style : (reel_label_def){0};
    if (!text || !is_seen(widgets, rect))
        return;
    length = length < 0 ? (int)strcspn(text, "\n") : length;
    bool is_cut = widgets_text_fit(text, length, given.font, rect.width) < length;
    if (is_cut)
        length = widgets_text_fit(text, length, given.font, rect.width - TEXT_SIZE);
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "%.*s%s", length, text, is_cut ? DOTS : "");
    float along = given.align == REEL_ALIGN_RIGHT ? 1 : given.align == REEL_ALIGN_CENTER ? 0.5f : 0;
    int outer = enter(widgets);
    reel_drawing_text(widgets->frame.drawing, line,
                      (reel_vec2){rect.x + rect.width * along, rect.y + rect.height / 2},
                      &(reel_text_def){.size = TEXT_SIZE,
                                       .color = given.color.a > 0 ? given.color
                                                : given.faint     ? FAINT_INK
                                                                  : INK,
                                       .font = given.font,
                                       .align = given.align ? given.align : REEL_ALIGN_LEFT,
                                       .valign = REEL_VALIGN_MIDDLE});
    widgets->frame.drawing->scope = outer;
}

// How many bytes go on this line: whole words if there are any, and at least one character.
static int break_line(const char *text, int length, reel_font font, float width) {
    int fitting = widgets_text_fit(text, length, font, width);
    for (int end = fitting; end > 0; end--)
        if (end == length || text[end] == ' ')
            return end;
    const char *next = text;
    if (length > 0)
        reel_utf8_next(&next);
    return fitting > 0 ? fitting : (int)(next - text);
}

float widgets_paragraph(reel_widgets *widgets, const reel_vec2 *origin, float width,
                        const char *text, const reel_label_def *style) {
    float height = 0;
    for (int rest = (int)strcspn(text, "\n");;) {
        int length = style->wrap ? break_line(text, rest, style->font, width) : rest;
        if (origin)
            widgets_write(widgets, (widget_rect){origin->x, origin->y + height, width, LINE_HEIGHT},
                          text, length, style);
        height += LINE_HEIGHT;
        length += length < rest && text[length] == ' ';
        text += length;
        rest -= length;
        if (rest > 0)
            continue;
        if (!*text || !*++text)
            return height;
        rest = (int)strcspn(text, "\n");
    }
}
