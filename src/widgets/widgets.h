// The inside of the widgets. Lengths are in their own units, before the frame's scale.
#ifndef REEL_WIDGETS_PRIVATE_H
#define REEL_WIDGETS_PRIVATE_H

#include <reel/file.h>
#include <reel/hash.h>
#include <reel/widgets.h>

#include "drawing/drawing.h"

#define ROW_HEIGHT REEL_WIDGET_HEIGHT
#define GAP REEL_WIDGET_GAP
#define PADDING 10.0f
#define INSET 7.0f
#define CORNER 4.0f
#define TEXT_SIZE 13.0f
#define LINE_HEIGHT 17.0f

#define PANEL ((reel_color){0.07f, 0.08f, 0.11f, 0.95f})
#define RAISED ((reel_color){0.13f, 0.145f, 0.19f, 1})
#define WELL ((reel_color){0, 0, 0, 0.35f})
#define EDGE ((reel_color){1, 1, 1, 0.1f})
#define INK ((reel_color){0.93f, 0.94f, 0.96f, 1})
#define FAINT_INK ((reel_color){0.64f, 0.68f, 0.75f, 1})
#define ACCENT ((reel_color){1, 0.76f, 0.26f, 1})
#define SELECTION ((reel_color){1, 0.76f, 0.26f, 0.3f})
#define ALARM ((reel_color){1, 0.42f, 0.38f, 1})

enum {
    MAX_BOXES = 64,
    MAX_COLUMNS = 16,
    MAX_POPUPS = 8,
    MAX_STROKES = 32,
};

// Never 0, which is no widget.
typedef uint64_t widget_id;

typedef struct widget_rect {
    float x, y, width, height;
} widget_rect;

// What is remembered of one widget.
typedef struct widget_memory {
    widget_id id;
    float scroll, content_height;
    // How often its label has been used in this frame; or the row that a list last showed.
    int number;
    bool is_flipped, is_held_back;
} widget_memory;

typedef struct widget_table {
    widget_memory *slots;
    int count, capacity;
} widget_table;

// A window or a popup.
typedef struct widget_surface {
    widget_id id;
    widget_rect rect;
    // The height that it was given, or 0 to fit its content.
    float height;
    int64_t shown_in;
    bool is_fixed, is_collapsed, is_placed;
} widget_surface;

// The first three scroll.
typedef enum box_kind {
    BOX_WINDOW,
    BOX_POPUP,
    BOX_SCROLL,
    BOX_GROUP,
    BOX_ROW,
    BOX_ROWS,
    BOX_AREA,
} box_kind;

// Something that holds widgets, up to its pop.
typedef struct widget_box {
    box_kind kind;
    widget_id id, surface;
    // All of it. The content of one that scrolls lies in `view`.
    widget_rect frame, view, clip;
    float layer, padding;
    // The drawing's scope for its widgets, and for an area the one to go back to.
    int scope, outer_scope;
    float left, width, indent, top, next_top, bottom;
    // The right edge of each column.
    float edges[MAX_COLUMNS];
    int column, column_count;
    // The index of its window, and how many popups it is inside.
    int window, popup_depth;
    bool is_disabled, is_implied, follows_end;
} widget_box;

// A key or some typed text.
typedef struct widget_stroke {
    char control[REEL_INPUT_NAME_SIZE], text[REEL_INPUT_NAME_SIZE];
    bool shift, ctrl;
} widget_stroke;

typedef struct widget_input {
    DRAWING_LIST(reel_device_event) queue;
    // As of the last event that was queued, in the drawing's units.
    reel_vec2 newest_pointer;
    reel_vec2 pointer, press_point;
    double press_time, move_time;
    float wheel;
    bool is_down, went_down, went_up, is_double, went_right, has_moved;
    // A bit for each of the two keys.
    unsigned shift, ctrl;
    widget_stroke strokes[MAX_STROKES];
    int stroke_count;
} widget_input;

typedef struct widget_text {
    char *chars;
    int length, capacity;
} widget_text;

// The one field that has the keyboard.
typedef struct widget_editor {
    widget_id id, previous_field, wanted_field;
    widget_text text, original;
    // Byte offsets. The selection lies between them.
    int caret, anchor;
    float scroll;
    // Of the text that the caller gave in the last frame.
    uint64_t given_hash;
    // Whether the caller's text counts even if it is the same as in the last frame.
    bool must_reload;
    bool is_shown, wants_next, is_handing_back;
} widget_editor;

struct reel_widgets {
    reel_widgets_def def;
    reel_widgets_frame frame;
    reel_vec2 screen;
    int64_t frame_number;
    widget_input input;
    widget_editor editor;
    widget_text clipboard;
    widget_table memories, labels;
    // Stands in when a table cannot grow.
    widget_memory spare_memory;
    // From the back to the front.
    DRAWING_LIST(widget_surface) windows;
    widget_surface popups[MAX_POPUPS];
    int popup_count;
    // Text that inspectors have put into defs.
    DRAWING_LIST(widget_text) kept_texts;
    widget_box boxes[MAX_BOXES];
    // Boxes beyond the limit share this one, and are counted so that their pops match.
    widget_box spare_box;
    int box_count, lost_boxes;
    widget_id hovered_surface, held;
    // The popup that the last press closed, which that click must not open again.
    widget_id dismissed_popup;
    // What the held widget had when it was pressed.
    double held_values[2];
    // The open picker's hue, saturation and value, which a grey would forget.
    reel_vec3 picked;
    reel_widget_state last;
    bool is_busy;
    float next_window_left;
    char failure[160];
};

// widgets.c

// Keeps the first message, and returns false.
bool widgets_fail(reel_widgets *widgets, const char *format, ...) REEL_PRINTF(2);
#define WIDGETS_ROOM(widgets, items, capacity, count)                                              \
    (REEL_RESERVE((widgets)->def.arena, items, capacity, count) ||                                 \
     widgets_fail(widgets, "out of memory"))
bool widgets_resolve(reel_widgets *widgets, const reel_fields *fields, const void *def,
                     void *resolved);
// Replaces the bytes from `start` to `end`. `chars` may not point into the text.
bool widgets_splice(reel_widgets *widgets, widget_text *text, int start, int end,
                    const char *chars);
static inline const char *widget_chars(const widget_text *text) {
    return text->chars ? text->chars : "";
}
static inline widget_id widget_part(widget_id whole, const char *part) {
    return reel_hash_text(whole, part) | 1;
}
// The id of the next widget with this label in the current box.
widget_id widgets_id(reel_widgets *widgets, const char *label);
// Never NULL, and valid until the next call.
widget_memory *widgets_recall(reel_widgets *widgets, widget_id id);

// input.c

void widgets_read_input(reel_widgets *widgets);
// Whether the pointer is on this part of the current box.
bool widgets_points_at(reel_widgets *widgets, widget_rect rect);
reel_widget_state widgets_touch(reel_widgets *widgets, widget_id id, widget_rect rect);
// A state with no clicks.
reel_widget_state widgets_watch(reel_widgets *widgets, widget_rect rect);
// Makes this the last widget's state, spread over `whole`.
void widgets_report(reel_widgets *widgets, reel_widget_state state, widget_rect whole);

// layout.c

// The current box. Never NULL.
widget_box *widgets_box(reel_widgets *widgets);
// Opens a box that starts as a copy of `model`.
widget_box *widgets_open(reel_widgets *widgets, const widget_box *model);
// Where the next widget would go.
widget_rect widgets_cell(reel_widgets *widgets, float height);
widget_rect widgets_place(reel_widgets *widgets, float height);
// Places a row and writes its label. Returns the room that is left for the control.
widget_rect widgets_place_labelled(reel_widgets *widgets, const char *label, widget_rect *whole);
// Opens a box in the next cell.
widget_box *widgets_nest(reel_widgets *widgets, box_kind kind, widget_id id, float indent);

// scroll.c

// Lays out the box's content inside `view`, where it scrolls.
void widgets_start_scrolling(reel_widgets *widgets, widget_box *box, widget_rect view,
                             float padding);
void widgets_finish_scrolling(reel_widgets *widgets, widget_box *box);

// windows.c

// The surface that was on top at this point in the last frame, or 0.
widget_id widgets_surface_at(const reel_widgets *widgets, reel_vec2 point);
void widgets_arrange_surfaces(reel_widgets *widgets);
void widgets_finish_surface(reel_widgets *widgets, widget_box *box);
// A popup that opens, or closes again, below `source` when `toggles` is true.
bool widgets_drop_down(reel_widgets *widgets, widget_id id, bool toggles, widget_rect source,
                       float width);

// paint.c

static inline bool rect_holds(widget_rect rect, reel_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}
widget_rect rect_overlap(widget_rect a, widget_rect b);
widget_rect rect_inset(widget_rect rect, float x, float y);
// Cuts a piece off the left of a rectangle, or for a negative width off its right.
widget_rect rect_cut(widget_rect *rect, float width);
// Gives a box a scope for its clip, layer and state.
void widgets_make_scope(reel_widgets *widgets, widget_box *box);
void widgets_figure(reel_widgets *widgets, widget_rect rect, const reel_figure_def *def);
void widgets_fill(reel_widgets *widgets, widget_rect rect, reel_color color);
// The ground of a control, which lights up under the pointer.
void widgets_ground(reel_widgets *widgets, widget_rect rect, const reel_widget_state *state);
void widgets_path(reel_widgets *widgets, const reel_vec2 *points, int count, reel_color color);
void widgets_arrow(reel_widgets *widgets, widget_rect rect, bool points_down);
// One line, half way down the rectangle. What does not fit ends in dots.
void widgets_write(reel_widgets *widgets, widget_rect rect, const char *text, int length,
                   const reel_label_def *style);
// Returns the height. With a NULL `origin` it only measures.
float widgets_paragraph(reel_widgets *widgets, const reel_vec2 *origin, float width,
                        const char *text, const reel_label_def *style);

// metrics.c

float widgets_text_width(const char *text, int length, reel_font font);
// How many bytes fit.
int widgets_text_fit(const char *text, int length, reel_font font, float width);

// numbers.c

double widgets_slider(reel_widgets *widgets, const char *label, double value,
                      const reel_number_def *def);

// editor.c

// Gives a field the keyboard, with all its text selected.
void widgets_focus(reel_widgets *widgets, widget_id id, const char *text);
// Whether Tab has come to this field. Every field asks, in order.
bool widgets_tabbed_to(reel_widgets *widgets, widget_id id);
// Runs and draws the field that has the keyboard. Its text is `editor.text`.
void widgets_edit(reel_widgets *widgets, widget_rect rect, bool keeps_focus,
                  reel_widget_state *state);
const char *widgets_text_in(reel_widgets *widgets, widget_id id, widget_rect rect, const char *text,
                            const reel_text_field_def *def, reel_widget_state *state);

#endif
