// Graphs: a line, or stacked bars.
#include "widgets.h"

#include <stdio.h>

#include "reel_fields.h"
#include "widgets/internal.h"

enum {
    // Longer graphs are thinned, keeping their peaks.
    MAX_PLACES = 512
};

typedef struct graph {
    reel_graph_def def;
    const float *values;
    int places;
    widget_rect plot;
} graph;

reel_color reel_widgets_series_color(int series) {
    static const uint32_t colors[] = {0xffc242, 0x5aa9f2, 0x6fcf8a, 0xf07f6e, 0xb68cf0,
                                      0x4fd0cf, 0xf08fc4, 0xc3d35a, 0xd9a077, 0x9aa6bd};
    return reel_rgb(colors[(unsigned)series % REEL_COUNT(colors)]);
}

// The sum of the first `count` series at one place.
static float total(const graph *shown, int place, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += shown->values[place * shown->def.series + i];
    return isfinite(sum) ? sum : 0;
}

static void fit_range(graph *shown) {
    reel_graph_def *def = &shown->def;
    if (def->low < def->high)
        return;
    def->low = 0;
    def->high = def->goal;
    for (int i = 0; i < shown->places; i++) {
        def->low = reel_min(def->low, total(shown, i, def->series));
        def->high = reel_max(def->high, total(shown, i, def->series));
    }
    def->high = def->high > def->low ? def->high : def->low + 1;
}

static float level(const graph *shown, float value) {
    double along = ((double)value - shown->def.low) / ((double)shown->def.high - shown->def.low);
    return shown->plot.y + shown->plot.height * (1 - (float)fmin(fmax(along, 0), 1));
}

static float across(const graph *shown, float place) {
    return shown->plot.x + shown->plot.width * place / (float)shown->places;
}

static int peak(const graph *shown, int first, int end) {
    int highest = first, series = shown->def.series;
    for (int i = first + 1; i < end && i < shown->places; i++)
        if (fabsf(total(shown, i, series)) > fabsf(total(shown, highest, series)))
            highest = i;
    return highest;
}

static void draw_bar(reel_widgets *widgets, const graph *shown, int place, widget_rect bar) {
    for (int i = 0; i < shown->def.series; i++) {
        bar.y = level(shown, total(shown, place, i + 1));
        bar.height = level(shown, total(shown, place, i)) - bar.y;
        if (bar.height > 0.1f)
            widgets_figure(widgets, bar, &(reel_figure_def){.color = reel_widgets_series_color(i)});
    }
}

static void draw_values(reel_widgets *widgets, const graph *shown) {
    reel_vec2 points[MAX_PLACES];
    int stride = shown->places / MAX_PLACES + 1, count = 0;
    for (int first = 0; first < shown->places; first += stride) {
        int place = peak(shown, first, first + stride);
        float left = roundf(across(shown, (float)first));
        float right =
            roundf(across(shown, reel_min((float)(first + stride), (float)shown->places)));
        if (shown->def.series > 1)
            draw_bar(widgets, shown, place, (widget_rect){left, 0, right - left});
        else
            points[count++] = (reel_vec2){across(shown, (float)place + 0.5f),
                                          level(shown, total(shown, place, 1))};
    }
    widgets_path(widgets, points, count, ACCENT);
}

static void draw_upright(reel_widgets *widgets, const graph *shown, int place, reel_color color) {
    if (place >= 0 && place < shown->places)
        widgets_figure(widgets,
                       (widget_rect){floorf(across(shown, (float)place + 0.5f)), shown->plot.y, 1,
                                     shown->plot.height},
                       &(reel_figure_def){.color = color});
}

static void write_caption(reel_widgets *widgets, const graph *shown, widget_rect room,
                          const char *label, int place) {
    char text[96] = "";
    if (place >= 0) {
        float value = total(shown, place, shown->def.series);
        snprintf(text, sizeof text, fabsf(value) < 1000 ? "%.3g%s%s" : "%.0f%s%s", value,
                 shown->def.unit ? " " : "", shown->def.unit ? shown->def.unit : "");
    }
    widgets_write(widgets, rect_cut(&room, -widgets_text_width(text, -1, REEL_FONT_SANS) - INSET),
                  text, -1, &(reel_label_def){.align = REEL_ALIGN_RIGHT});
    widgets_write(widgets, room, label, -1, &(reel_label_def){.faint = true});
}

int reel_widgets_graph(reel_widgets *widgets, const char *label, const float *values, int count,
                       const reel_graph_def *def) {
    graph shown = {.values = values};
    widgets_resolve(widgets, &reel_graph_def_fields, def, &shown.def);
    shown.places = values && count > 0 ? count / shown.def.series : 0;
    fit_range(&shown);
    widget_rect whole = widgets_place(widgets, reel_max(shown.def.height, 2 * LINE_HEIGHT));
    widget_rect caption = {whole.x + INSET, whole.y + 1, whole.width - 2 * INSET, LINE_HEIGHT};
    shown.plot = (widget_rect){whole.x + GAP, whole.y + LINE_HEIGHT + 2, whole.width - 2 * GAP,
                               whole.height - LINE_HEIGHT - 2 - GAP};
    reel_widget_state state = widgets_touch(widgets, widgets_id(widgets, label), whole);
    int pointed = -1;
    if ((state.hovered || state.held) && shown.places > 0)
        pointed = (int)reel_clamp((state.pointer.x - GAP) / reel_max(shown.plot.width, 1) *
                                      (float)shown.places,
                                  0, (float)shown.places - 1);
    widgets_fill(widgets, whole, WELL);
    for (int i = 0; i < shown.def.mark_count; i++)
        draw_upright(widgets, &shown, shown.def.marks[i], ALARM);
    if (rect_overlap(whole, widgets_box(widgets)->clip).height > 0)
        draw_values(widgets, &shown);
    if (shown.def.goal != 0)
        widgets_figure(
            widgets,
            (widget_rect){shown.plot.x, floorf(level(&shown, shown.def.goal)), shown.plot.width, 1},
            &(reel_figure_def){.color = {1, 1, 1, 0.35f}});
    draw_upright(widgets, &shown, pointed, INK);
    write_caption(widgets, &shown, caption, label, pointed >= 0 ? pointed : shown.places - 1);
    widgets->last = state;
    return pointed;
}
