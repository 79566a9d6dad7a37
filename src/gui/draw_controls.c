// Draws what is inside edits, choices, sliders, lists and binds.
#include "gui/draw.h"

#include <string.h>

#define BLINK_TIME 530

enum {
    MOST_COLUMNS = 16,
    BULLET = 0x2022,
};

static reel_color faded(reel_color color, float factor) {
    color.a *= factor;
    return color;
}

// Writes a dot for each character, and returns where the caret is among them.
static size_t conceal(const char *text, size_t caret, reel_bytes *dots) {
    size_t dots_before = 0;
    for (const char *next = text; *next;) {
        reel_utf8_next(&next);
        reel_utf8_append(dots, BULLET);
        dots_before = next <= text + caret ? dots->size : dots_before;
    }
    return dots_before;
}

static void draw_edit(const gui_pen *pen, gui_box box, reel_text_def style) {
    const reel_gui_state *gui = pen->gui;
    size_t caret;
    const char *text = gui_edit_text(gui, pen->window, &caret);
    reel_bytes dots = {0};
    if (gui_flag(gui, pen->window, PROPERTY_PASSWORD)) {
        caret = conceal(text, caret, &dots);
        text = gui_bytes_text(&dots);
    }
    float inset = GUI_TEXT_MARGIN + fabsf(gui_number(gui, pen->window, PROPERTY_TEXT_ALIGN_X));
    float width = reel_max(box.width - 2 * inset, 0);
    style.wrap = gui_flag(gui, pen->window, PROPERTY_WRAP) ? width : 0;
    style.controls = false;
    if (gui->input.focus == pen->window) {
        style.caret = (int)caret;
        style.visible_width = width;
        if (fmod(gui->time - gui->input.caret_time, 2 * BLINK_TIME) < BLINK_TIME)
            style.caret_color = style.color;
    }
    gui_draw_text(pen, text, box, style);
    reel_bytes_free(&dots);
}

static void draw_choice(const gui_pen *pen, gui_box box, reel_text_def style) {
    reel_bytes choice = {0};
    int current = (int)gui_number(pen->gui, pen->window, PROPERTY_CURRENT_CHOICE);
    if (gui_append_part(&choice, gui_text(pen->gui, pen->window, PROPERTY_CHOICES), ';', current))
        gui_draw_text(pen, gui_bytes_text(&choice), box, style);
    reel_bytes_free(&choice);
}

static gui_box box_around(reel_vec2 first, reel_vec2 last, float margin) {
    return (gui_box){first.x - margin, first.y - margin, last.x - first.x + 2 * margin,
                     last.y - first.y + 2 * margin};
}

static void draw_slider(const gui_pen *pen) {
    const reel_gui_state *gui = pen->gui;
    gui_track track = gui_slider_track(gui, pen->window);
    float low = gui_number(gui, pen->window, PROPERTY_LOW);
    float range = gui_number(gui, pen->window, PROPERTY_HIGH) - low;
    float value = gui_number(gui, pen->window, PROPERTY_VALUE);
    float part = range == 0 ? 0 : reel_clamp((value - low) / range, 0, 1);
    reel_vec2 thumb = {reel_lerp(track.from.x, track.to.x, part),
                       reel_lerp(track.from.y, track.to.y, part)};
    reel_color ink = gui_ink(pen);
    float half_width = track.thumb_radius * 0.3f;
    if (!*gui_text(gui, pen->window, PROPERTY_BACKGROUND)) {
        gui_draw_box(pen, box_around(track.from, track.to, half_width), faded(ink, 0.25f),
                     half_width);
        gui_draw_box(pen, box_around(track.from, thumb, half_width), ink, half_width);
    }
    const char *image = gui_text(gui, pen->window, PROPERTY_THUMB_SHADER);
    gui_box knob = box_around(thumb, thumb, track.thumb_radius);
    if (*image)
        gui_draw_image(pen, image, knob, (reel_sprite_def){.color = ink});
    else
        gui_draw_box(pen, knob, ink, track.thumb_radius);
}

static void draw_row(const gui_pen *pen, const char *row, gui_box box, reel_text_def style) {
    double stops[MOST_COLUMNS] = {0}, aligns[MOST_COLUMNS] = {0};
    int stop_count = gui_parse_numbers(gui_text(pen->gui, pen->window, PROPERTY_TAB_STOPS), stops,
                                       MOST_COLUMNS, NULL);
    int align_count = gui_parse_numbers(gui_text(pen->gui, pen->window, PROPERTY_TAB_ALIGNS),
                                        aligns, MOST_COLUMNS, NULL);
    reel_bytes cell = {0};
    for (int i = 0; i < (stop_count ? stop_count : 1); i++, cell.size = 0) {
        float left = (float)fmin(fmax(stops[i], 0), box.width);
        float right =
            i + 1 < stop_count ? (float)fmin(fmax(stops[i + 1], left), box.width) : box.width;
        if (i < align_count)
            style.align = (reel_align)(REEL_ALIGN_LEFT + (int)fmin(fmax(aligns[i], 0), 2));
        gui_append_part(&cell, row, stop_count ? '\t' : '\n', i);
        gui_draw_text(pen, gui_bytes_text(&cell),
                      (gui_box){box.x + left, box.y, right - left, box.height}, style);
    }
    reel_bytes_free(&cell);
}

static void draw_scrollbar(const gui_pen *pen, gui_box box, gui_rows rows, reel_color color) {
    float width = GUI_SCROLLBAR_WIDTH / 2, per_row = box.height / (float)rows.count;
    float length = reel_max(per_row * (float)rows.shown, GUI_SCROLLBAR_WIDTH);
    float start = (box.height - length) * (float)rows.top / (float)(rows.count - rows.shown);
    gui_box bar = {box.x + box.width - 1.5f * width, box.y, width, box.height};
    gui_draw_box(pen, bar, faded(color, 0.15f), width / 2);
    gui_draw_box(pen, (gui_box){bar.x, bar.y + start, width, length}, faded(color, 0.7f),
                 width / 2);
}

static void draw_list(const gui_pen *pen, gui_box box, reel_text_def style) {
    const reel_gui_state *gui = pen->gui;
    gui_rows rows = gui_list_rows(gui, pen->window);
    reel_color plain = gui_color(pen, PROPERTY_FORE_COLOR),
               lit = gui_color(pen, PROPERTY_HOVER_COLOR);
    if (rows.count > rows.shown) {
        draw_scrollbar(pen, box, rows, plain);
        box.width -= GUI_SCROLLBAR_WIDTH;
    }
    style.valign = REEL_VALIGN_MIDDLE;
    style.controls = false;
    for (int i = 0; i < rows.shown && rows.top + i < rows.count; i++) {
        gui_box line = {box.x, box.y + (float)i * rows.height, box.width, rows.height};
        bool is_selected = rows.top + i == rows.selected;
        bool is_under_pointer = gui->input.is_pointing && gui->input.hover == pen->window &&
                                gui_box_holds(line, gui->input.pointer);
        if (is_selected)
            gui_draw_box(pen, line, faded(plain, 0.25f),
                         gui_number(gui, pen->window, PROPERTY_RADIUS));
        style.color = is_selected || is_under_pointer ? lit : plain;
        draw_row(pen, gui_list_row(gui, pen->window, rows.top + i), line, style);
    }
}

// The renderer puts the player's control in place of the braces.
static void draw_bind(const gui_pen *pen, gui_box box, reel_text_def style) {
    const char *prompt = gui_text(pen->gui, pen->window, PROPERTY_TEXT);
    reel_bytes label = {0};
    if (pen->gui->input.rebinding == pen->window)
        reel_bytes_print(&label, "%s", *prompt ? prompt : "Press a key\u2026");
    else
        reel_bytes_print(&label, "{%s}", gui_bind_action(pen->gui, pen->window));
    gui_draw_text(pen, gui_bytes_text(&label), box, style);
    reel_bytes_free(&label);
}

void gui_draw_control(const gui_pen *pen) {
    gui_box box = gui_inner_box(pen->gui, pen->window);
    switch (pen->gui->windows.items[pen->window].kind) {
    case GUI_EDIT:
        draw_edit(pen, box, gui_text_style(pen));
        break;
    case GUI_CHOICE:
        draw_choice(pen, box, gui_text_style(pen));
        break;
    case GUI_SLIDER:
        draw_slider(pen);
        break;
    case GUI_LIST_WINDOW:
        draw_list(pen, box, gui_text_style(pen));
        break;
    default:
        draw_bind(pen, box, gui_text_style(pen));
        break;
    }
}
