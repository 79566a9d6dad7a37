/// What the widgets of `reel/widgets.h` and `reel/ui.h` are made from, and what they report.
#ifndef REEL_WIDGET_DEFS_H
#define REEL_WIDGET_DEFS_H

#include <reel/drawing.h>

/// A window of widgets. Unless it is `fixed`, the user moves and resizes it from here.
typedef struct reel_panel_def {
    /// Its top left corner. A negative number places its far side that far from the far edge.
    /// Without one, it opens beside the windows before it.
    reel_vec2 position;
    /// Its width. @default 300 @range 0..100000
    float width;
    /// Its height; 0 to fit what is in it. @range 0..100000
    float height;
    /// Whether it always has this place and size, and stays under the other windows.
    bool fixed;
    /// Whether it has no title bar.
    bool bare;
    /// Whether it has a cross, a click on which sets `closed` in its state.
    bool closable;
} reel_panel_def;

/// A box whose content scrolls.
typedef struct reel_scroll_def {
    /// Its height. With 0 it fills the window, and below 0 it leaves that much of it free.
    float height;
    /// Whether it keeps showing its end as it grows, as a log does, until the user scrolls away.
    bool follows_end;
} reel_scroll_def;

/// How a label is written.
typedef struct reel_label_def {
    /// Its colour; without one, that of the other widgets.
    reel_color color;
    /// Its typeface.
    reel_font font;
    /// The side of its room that it keeps to.
    reel_align align;
    /// Whether it is dimmer.
    bool faint;
    /// Whether long lines break; otherwise they end in dots.
    bool wrap;
} reel_label_def;

/// A number that is dragged or typed.
typedef struct reel_number_def {
    /// The least and the most that it may be; no limits if they are equal.
    double low, high;
    /// Dragging gives multiples of this. If it is 1, typing does too. @range 0..1000000000
    double step;
    /// Shown after it.
    const char *unit;
} reel_number_def;

/// A field for one line of text.
typedef struct reel_text_field_def {
    /// Shown while it is empty.
    const char *hint;
    /// Whether it takes the keyboard whenever no other field has it, and keeps it after Enter.
    bool keeps_focus;
} reel_text_field_def;

/// A row of a tree.
typedef struct reel_tree_def {
    /// Whether it starts open.
    bool open;
    /// Whether it has nothing under it.
    bool leaf;
    /// Whether a click on its name is only reported, so that just its arrow opens it.
    bool selectable;
    /// Whether it is marked as chosen.
    bool selected;
} reel_tree_def;

/// A graph of recent values.
typedef struct reel_graph_def {
    /// Its height. @default 56 @range 1..100000
    float height;
    /// The values at its bottom and top; it fits the values if they are equal.
    float low, high;
    /// Draws a level line at this value, unless it is 0.
    float goal;
    /// Shown after each number.
    const char *unit;
    /// Above 1, each run of this many values is one stacked bar. @default 1 @range 1..64
    int series;
    /// The places to flag. @count mark_count @index
    const int *marks;
    /// How many places are flagged.
    int mark_count;
} reel_graph_def;

/// What the user is doing to a widget.
typedef struct reel_widget_state {
    /// Where it is: left, top, width and height.
    reel_vec4 rect;
    /// The pointer, from its top left corner.
    reel_vec2 pointer;
    /// Whether the pointer is on it, and whether the left button went down on it and is still down.
    bool hovered, held;
    /// Whether it was clicked in this frame.
    bool clicked, double_clicked, right_clicked;
    /// Whether its value changed in this frame.
    bool changed;
    /// Whether an edit ended in this frame: the moment for one step of undo.
    bool finished;
    /// Whether it has the keyboard, and whether Enter was pressed in it.
    bool focused, submitted;
    /// Whether a window's cross was clicked.
    bool closed;
} reel_widget_state;

/// The rows of a long list that can be seen.
typedef struct reel_row_range {
    /// The first and the last; none if `last` is below `first`. @index
    int first, last;
} reel_row_range;

#endif
