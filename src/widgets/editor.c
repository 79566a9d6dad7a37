// Typing: the caret, the selection and the clipboard of the field that has the keyboard.
#include "widgets.h"

#include <ctype.h>
#include <string.h>

static int selection_start(const widget_editor *editor) {
    return editor->caret < editor->anchor ? editor->caret : editor->anchor;
}

static int selection_end(const widget_editor *editor) {
    return editor->caret + editor->anchor - selection_start(editor);
}

static void load(reel_widgets *widgets, const char *text) {
    widget_editor *editor = &widgets->editor;
    if (text != editor->text.chars)
        widgets_splice(widgets, &editor->text, 0, editor->text.length, text);
    editor->caret = editor->anchor = editor->text.length;
}

void widgets_focus(reel_widgets *widgets, widget_id id, const char *text) {
    widget_editor *editor = &widgets->editor;
    load(widgets, text);
    widgets_splice(widgets, &editor->original, 0, editor->original.length,
                   widget_chars(&editor->text));
    editor->id = id;
    editor->anchor = 0;
    editor->scroll = 0;
    editor->is_shown = widgets->is_busy = true;
    editor->must_reload = false;
    editor->given_hash = reel_hash_text(0, editor->text.chars);
}

bool widgets_tabbed_to(reel_widgets *widgets, widget_id id) {
    widget_editor *editor = &widgets->editor;
    if (widgets_box(widgets)->is_disabled || editor->id == id)
        return false;
    editor->previous_field = id;
    if (editor->id || !(editor->wants_next || editor->wanted_field == id))
        return false;
    editor->wants_next = false;
    editor->wanted_field = 0;
    return true;
}

static bool is_word_byte(char byte) {
    return (byte & 0x80) || isalnum((unsigned char)byte) || byte == '_';
}

// The place one character or word to the left (-1) or right (1).
static int step(const widget_editor *editor, int from, int direction, bool by_word) {
    const char *text = widget_chars(&editor->text);
    int end = direction < 0 ? 0 : editor->text.length, ahead = direction < 0 ? -1 : 0;
    if (!by_word && from != end) {
        do
            from += direction;
        while (from != end && (text[from] & 0xc0) == 0x80);
    }
    while (by_word && from != end && !is_word_byte(text[from + ahead]))
        from += direction;
    while (by_word && from != end && is_word_byte(text[from + ahead]))
        from += direction;
    return from;
}

static void replace_selection(reel_widgets *widgets, const char *text) {
    widget_editor *editor = &widgets->editor;
    int start = selection_start(editor);
    if (widgets_splice(widgets, &editor->text, start, selection_end(editor), text))
        editor->caret = editor->anchor = start + (int)strlen(text);
}

void reel_widgets_copy(reel_widgets *widgets, const char *text) {
    if (widgets->def.copy)
        widgets->def.copy(widgets->def.context, text);
    else
        widgets_splice(widgets, &widgets->clipboard, 0, widgets->clipboard.length, text);
}

static void copy_selection(reel_widgets *widgets) {
    const widget_editor *editor = &widgets->editor;
    int start = selection_start(editor);
    reel_bytes text = {0};
    reel_bytes_append(&text, widget_chars(&editor->text) + start, selection_end(editor) - start);
    if (text.size > 0 && !text.failed)
        reel_widgets_copy(widgets, (const char *)text.data);
    reel_bytes_free(&text);
}

static void paste(reel_widgets *widgets) {
    reel_bytes text = {0};
    if (widgets->def.paste)
        widgets->def.paste(widgets->def.context, &text);
    else
        reel_bytes_print(&text, "%s", widget_chars(&widgets->clipboard));
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] < ' ' ? ' ' : text.data[i];
    if (text.size > 0 && !text.failed)
        replace_selection(widgets, (const char *)text.data);
    reel_bytes_free(&text);
}

static bool is_key(const widget_stroke *stroke, const char *name) {
    return stroke->control[0] && strcmp(stroke->control + strlen("key:"), name) == 0;
}

static void move_caret(widget_editor *editor, const widget_stroke *stroke) {
    int direction = is_key(stroke, "right") - is_key(stroke, "left");
    if (direction && editor->caret != editor->anchor && !stroke->shift)
        editor->caret = direction < 0 ? selection_start(editor) : selection_end(editor);
    else if (direction)
        editor->caret = step(editor, editor->caret, direction, stroke->ctrl);
    else if (is_key(stroke, "home") || is_key(stroke, "end"))
        editor->caret = is_key(stroke, "end") ? editor->text.length : 0;
    else
        return;
    editor->anchor = stroke->shift ? editor->anchor : editor->caret;
}

static void type(reel_widgets *widgets, const widget_stroke *stroke) {
    widget_editor *editor = &widgets->editor;
    int erased = is_key(stroke, "delete") - is_key(stroke, "backspace");
    if (stroke->text[0]) {
        replace_selection(widgets, stroke->text);
    } else if (erased) {
        if (editor->caret == editor->anchor)
            editor->caret = step(editor, editor->caret, erased, stroke->ctrl);
        replace_selection(widgets, "");
    } else if (stroke->ctrl && is_key(stroke, "a")) {
        editor->anchor = 0;
        editor->caret = editor->text.length;
    } else if (stroke->ctrl && (is_key(stroke, "c") || is_key(stroke, "x"))) {
        copy_selection(widgets);
        if (is_key(stroke, "x"))
            replace_selection(widgets, "");
    } else if (stroke->ctrl && is_key(stroke, "v")) {
        paste(widgets);
    } else if (stroke->ctrl && is_key(stroke, "z")) {
        load(widgets, widget_chars(&editor->original));
    } else {
        move_caret(editor, stroke);
    }
}

// Returns whether the field keeps the keyboard.
static bool read_strokes(reel_widgets *widgets, bool keeps_focus, reel_widget_state *state) {
    widget_editor *editor = &widgets->editor;
    bool stays = true;
    for (int i = 0; i < widgets->input.stroke_count; i++) {
        const widget_stroke *stroke = &widgets->input.strokes[i];
        if (is_key(stroke, "enter") || is_key(stroke, "keypad_enter")) {
            state->submitted = state->finished = true;
            stays = keeps_focus;
        } else if (is_key(stroke, "escape") && !keeps_focus) {
            load(widgets, widget_chars(&editor->original));
            stays = false;
        } else if (is_key(stroke, "tab") && !keeps_focus) {
            editor->wants_next = !stroke->shift;
            editor->is_handing_back = stroke->shift;
            editor->wanted_field = stroke->shift ? editor->previous_field : 0;
            stays = false;
        } else {
            type(widgets, stroke);
        }
    }
    // The next field must not hear the same keys.
    if (!stays)
        widgets->input.stroke_count = 0;
    return stays;
}

static void follow_pointer(reel_widgets *widgets, const reel_widget_state *state) {
    widget_editor *editor = &widgets->editor;
    const widget_input *input = &widgets->input;
    if (state->held && input->is_double) {
        editor->anchor = 0;
        editor->caret = editor->text.length;
    } else if (state->held || (state->clicked && !input->is_double)) {
        float x = state->pointer.x - INSET + editor->scroll + TEXT_SIZE * 0.3f;
        editor->caret =
            widgets_text_fit(widget_chars(&editor->text), editor->text.length, REEL_FONT_MONO, x);
        if (input->went_down && !input->shift)
            editor->anchor = editor->caret;
    }
}

static void draw(reel_widgets *widgets, widget_rect rect) {
    widget_editor *editor = &widgets->editor;
    const char *text = widget_chars(&editor->text);
    widget_rect room = rect_inset(rect, INSET, 3);
    float caret = widgets_text_width(text, editor->caret, REEL_FONT_MONO);
    float anchor = widgets_text_width(text, editor->anchor, REEL_FONT_MONO);
    float excess = widgets_text_width(text, -1, REEL_FONT_MONO) - room.width;
    editor->scroll = reel_min(editor->scroll, reel_max(excess, 0));
    editor->scroll = reel_clamp(editor->scroll, caret - room.width, caret);
    float left = room.x - editor->scroll;
    widgets_fill(widgets, rect, WELL);
    widgets_figure(widgets, rect,
                   &(reel_figure_def){.color = ACCENT, .radius = CORNER, .thickness = 1});
    widget_rect selection = {left + reel_min(caret, anchor), room.y, fabsf(caret - anchor),
                             room.height};
    widgets_figure(widgets, rect_overlap(selection, room), &(reel_figure_def){.color = SELECTION});
    int first =
        widgets_text_fit(text, editor->text.length, REEL_FONT_MONO, editor->scroll + INSET - 2);
    widget_rect line = rect;
    line.x = left + widgets_text_width(text, first, REEL_FONT_MONO);
    line.width = rect.x + rect.width - line.x - 2;
    widgets_write(
        widgets, line, text + first,
        widgets_text_fit(text + first, editor->text.length - first, REEL_FONT_MONO, line.width),
        &(reel_label_def){.font = REEL_FONT_MONO});
    widgets_figure(widgets, (widget_rect){roundf(left + caret), room.y, 1, room.height},
                   &(reel_figure_def){.color = ACCENT});
}

void widgets_edit(reel_widgets *widgets, widget_rect rect, bool keeps_focus,
                  reel_widget_state *state) {
    widget_editor *editor = &widgets->editor;
    uint64_t before = reel_hash_text(0, editor->text.chars);
    follow_pointer(widgets, state);
    bool stays = read_strokes(widgets, keeps_focus, state);
    if (!stays || (widgets->input.went_down && !state->held)) {
        state->finished = true;
        editor->id = 0;
    }
    state->changed = reel_hash_text(0, editor->text.chars) != before;
    state->focused = editor->id != 0;
    editor->is_shown = true;
    draw(widgets, rect);
}

const char *widgets_text_in(reel_widgets *widgets, widget_id id, widget_rect rect, const char *text,
                            const reel_text_field_def *def, reel_widget_state *state) {
    widget_editor *editor = &widgets->editor;
    *state = widgets_touch(widgets, id, rect);
    // A field that has the keyboard gives it up in this frame, so this one takes it in the next.
    bool is_pressed = state->held || state->clicked;
    bool is_idle = !widgets->input.is_down && !widgets->input.went_up && !editor->wanted_field;
    bool is_wanted = (is_pressed || (def->keeps_focus && is_idle)) && !editor->id;
    if (widgets_tabbed_to(widgets, id) || is_wanted) {
        widgets_focus(widgets, id, text);
        follow_pointer(widgets, state);
        editor->anchor = is_wanted ? editor->caret : 0;
    }
    uint64_t hash = reel_hash_text(0, text);
    if (editor->id == id) {
        if ((hash != editor->given_hash || editor->must_reload) &&
            strcmp(text, widget_chars(&editor->text)) != 0)
            load(widgets, text);
        editor->given_hash = hash;
        widgets_edit(widgets, rect, def->keeps_focus, state);
        editor->must_reload = def->keeps_focus;
        text = widget_chars(&editor->text);
    } else {
        widgets_ground(widgets, rect, state);
        widgets_write(widgets, rect_inset(rect, INSET, 0), text, -1,
                      &(reel_label_def){.font = REEL_FONT_MONO});
    }
    if (!text[0])
        widgets_write(widgets, rect_inset(rect, INSET + 3, 0), def->hint, -1,
                      &(reel_label_def){.color = {0.64f, 0.68f, 0.75f, 0.6f}});
    return text;
}

const char *reel_widgets_text(reel_widgets *widgets, const char *label, const char *text,
                              const reel_text_field_def *def) {
    reel_widget_state state;
    widget_id id = widgets_id(widgets, label);
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole);
    text = widgets_text_in(widgets, id, rect, text ? text : "",
                           def ? def : &(reel_text_field_def){0}, &state);
    widgets_report(widgets, state, whole);
    return text;
}
